//! The operations that act on variables: eliminating, fixing and renaming them, and the products of matrices.

use pleach_base::{Arithmetic, Map, Result};

use super::Mtdd;
use crate::apply::{Applier, Calculation, Elimination, Item, List};
use crate::kind::MddKind;
use crate::store::{Edge, Leaves, Run};
use crate::var::{Var, check_distinct};

impl Mtdd {
    fn without(&self, operator: Arithmetic, vars: &[Var]) -> Result<Self> {
        Self::made(&self.manager, self.leaves, &|applier| {
            let operands = [self.root.edge(), applier.arena.make_word(self.leaves.one())?];
            let (layout, join) = (
                applier.layout::<MddKind, _>(List::of(vars))?,
                Calculation { operator, leaves: self.leaves },
            );
            applier.eliminate(Elimination { layout: &layout, join }, operands)
        })
    }

    /// The sum over all values of `vars`, as a function of the other variables.
    ///
    /// How a sum of doubles is rounded depends on the order of the variables.
    #[doc(alias("marginalize", "exist_abstract"))]
    pub fn sum_out(&self, vars: &[Var]) -> Result<Self> {
        self.without(Arithmetic::Add, vars)
    }

    /// The least number over all values of `vars`, as a function of the other variables.
    pub fn min_out(&self, vars: &[Var]) -> Result<Self> {
        self.without(Arithmetic::Min, vars)
    }

    /// The greatest number over all values of `vars`, as a function of the other variables.
    pub fn max_out(&self, vars: &[Var]) -> Result<Self> {
        self.without(Arithmetic::Max, vars)
    }

    /// [`times`](Self::times) and then [`sum_out`](Self::sum_out), without the diagram in between.
    ///
    /// That is the product of two matrices, if `vars` are the columns of this one and the rows of `other`.
    #[doc(alias = "matrix_multiply")]
    pub fn sum_of_products(&self, other: &Self, vars: &[Var]) -> Result<Self> {
        self.with(other, &|applier, leaves, operands| {
            let layout = applier.layout::<MddKind, _>(List::of(vars))?;
            applier.sum_of_products(
                &layout,
                Calculation { operator: Arithmetic::Add, leaves },
                operands,
            )
        })
    }

    /// This matrix times a column vector. Each pair is a variable of the rows and its copy in the columns. `vector` and the
    /// result are both in terms of the rows' variables.
    ///
    /// It is quickest where each copy is next to its variable.
    pub fn times_vector(&self, vector: &Self, pairs: &[(Var, Var)]) -> Result<Self> {
        self.manager.check_same(&vector.manager)?;
        <(Var, Var)>::check(pairs)?;
        let columns = Vec::from_iter(pairs.iter().map(|pair| pair.1));
        self.sum_of_products(&vector.under(&self.manager).rename(pairs)?, &columns)
    }

    /// This row vector times a matrix. The pairs are those of [`times_vector`](Self::times_vector). For a Markov chain, that
    /// takes a distribution one step on.
    pub fn times_matrix(&self, matrix: &Self, pairs: &[(Var, Var)]) -> Result<Self> {
        <(Var, Var)>::check(pairs)?;
        let rows = Vec::from_iter(pairs.iter().map(|pair| pair.0));
        let back = Vec::from_iter(pairs.iter().map(|&(row, column)| (column, row)));
        self.sum_of_products(matrix, &rows)?.under(&self.manager).rename(&back)
    }

    /// The diagram with the same leaves, and what `node` makes of each node's level and runs.
    #[inline(always)]
    fn with_nodes<T>(
        &self,
        prepare: impl Fn(&Applier<'_>) -> Result<T>,
        node: impl Fn(&mut Applier<'_>, &T, Leaves, u32, &mut [Run]) -> Result<Edge>,
    ) -> Result<Self> {
        Self::made(&self.manager, self.leaves, &|applier| {
            let prepared = prepare(applier)?;
            applier.rebuild(
                self.root.edge(),
                |_, leaf| Ok(leaf),
                |applier, level, runs| node(applier, &prepared, self.leaves, level, runs),
            )
        })
    }

    /// What is left when each listed variable has its value.
    pub fn restrict(&self, assignment: &[(Var, u32)]) -> Result<Self> {
        self.with_nodes(
            |applier| applier.order.place(assignment).map(Map::from_iter),
            |applier, values, _, level, runs| match values.get(&level) {
                Some(&value) => Ok(runs[runs.partition_point(|run| run.end <= value)].child),
                None => applier.arena.make_numeric(level, runs),
            },
        )
    }

    /// This diagram with each first variable of `pairs` replaced by the second, all at once. Exchanging the rows and the
    /// columns transposes a matrix. Where two variables become one, the result is the diagonal.
    pub fn rename(&self, pairs: &[(Var, Var)]) -> Result<Self> {
        check_distinct(&Vec::from_iter(pairs.iter().map(|pair| pair.0)))?;
        let targets = |applier: &Applier<'_>| {
            let mut targets = Vec::new();
            for &(old, new) in pairs {
                old.check_same_size(new)?;
                let level = applier.order.level(old)?;
                targets.extend(targets.len() as u32..=level);
                targets[level as usize] = applier.order.level(new)?;
            }
            Ok(targets)
        };
        self.with_nodes(targets, |applier, targets, leaves, level, runs| {
            applier.choose(leaves, *targets.get(level as usize).unwrap_or(&level), runs)
        })
    }
}
