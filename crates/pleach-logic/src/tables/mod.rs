//! Counting from the bottom up, over a tree of variables. Each finished subtree is replaced by a table of its values, with one for
//! each assignment of the variables that it shares with the rest.
//!
//! An entry costs a hundredth of a branch of the search. So this wins where the clauses are too loose for that to prune. Its
//! steps are known before it starts.

mod pass;

use pass::BLOCK_VARS;
use pleach_base::Semiring;
use pleach_core::{Limits, Result};
use pleach_sat::Lit;

use crate::measure::Weighing;
use crate::prepared::Prepared;

/// The most variables of a node and its separator: an assignment is the bits of a `u32`.
const WIDEST: usize = 32;

/// A table keeps so many variables rather than be summed in its parent, so that threads can share its entries.
const FEWEST_KEPT: usize = 12;

/// About the steps of an entry that has allocated so many bytes.
fn entry_steps<S>(heap_bytes: usize) -> f64 {
    if size_of::<S>() <= 16 && heap_bytes == 0 { 1.0 } else { 6.0 + heap_bytes as f64 / 4.0 }
}

/// The tree in which the variables are eliminated from the last to the first.
pub(crate) struct Tree<'a> {
    /// For each variable: the earlier ones that it or those below it share a clause with. The last is its parent.
    separators: Vec<Vec<u32>>,
    /// For each variable: the clauses in which it is the last.
    clauses: Vec<Vec<&'a [Lit]>>,
    /// One more list has the roots.
    children: Vec<Vec<usize>>,
    /// For each variable: whether its parent is summed out in the same pass, so that it needs no table.
    is_fused: Vec<bool>,
}

impl<'a> Tree<'a> {
    /// `None` if a variable is hidden, or the tree is too wide.
    pub(crate) fn new(prepared: &'a Prepared) -> Option<Self> {
        let (count, all) = (prepared.counted.len(), &prepared.core.clauses);
        if prepared.counted.contains(&false) || all.iter().any(Vec::is_empty) {
            return None;
        }
        let separators = prepared.core.separators(WIDEST - 1)?;
        let (mut clauses, mut children, mut is_fused) =
            (vec![Vec::new(); count], vec![Vec::<usize>::new(); count + 1], vec![false; count]);
        for clause in all {
            clauses[clause[0].var()].push(&clause[..]);
        }
        for (var, separator) in separators.iter().enumerate().rev() {
            let parent = separator.last().map_or(count, |&parent| parent as usize);
            is_fused[var] = separator.len() > FEWEST_KEPT
                && separator.len() == separators[parent].len() + 1
                && children[parent].iter().all(|&other| !is_fused[other]);
            children[parent].push(var);
        }
        Some(Self { separators, clauses, children, is_fused })
    }

    /// About the steps of [`sum`](Self::sum), unless its tables would take over half of the memory that is left. `heap_bytes` is
    /// what an entry allocates, by the number of variables below it.
    pub(crate) fn forecast<S>(
        &self,
        heap_bytes: impl Fn(usize) -> usize,
        limits: &Limits,
    ) -> Option<f64> {
        let count = self.separators.len();
        let (mut sizes, mut table_bytes, mut bytes, mut steps) =
            (vec![0; count], vec![0.0; count], 0.0, 0.0);
        for (var, separator) in self.separators.iter().enumerate().rev() {
            sizes[var] = 1 + self.children[var].iter().map(|&child| sizes[child]).sum::<usize>();
            let (entries, heap_bytes) = (2f64.powi(separator.len() as i32), heap_bytes(sizes[var]));
            let outer = self.within(&separator[..separator.len().saturating_sub(BLOCK_VARS)]);
            let passing: f64 = outer.map(|clause| 1.0 - 0.5f64.powi(clause.len() as i32)).product();
            steps += entries * passing * entry_steps::<S>(heap_bytes);
            if !self.is_fused[var] {
                table_bytes[var] = entries * (size_of::<S>() as f64 + passing * heap_bytes as f64);
                (steps, bytes) = (steps + table_bytes[var] / 8.0, bytes + table_bytes[var]);
                if bytes > limits.memory().available() as f64 / 2.0 {
                    return None;
                }
                bytes -= self
                    .pass(var)
                    .flat_map(|var| &self.children[var])
                    .map(|&child| table_bytes[child])
                    .sum::<f64>();
            }
        }
        Some(steps)
    }

    /// The clauses that have only these variables.
    fn within(&self, vars: &[u32]) -> impl Iterator<Item = &'a [Lit]> {
        let clauses = vars.iter().flat_map(|&var| self.clauses[var as usize].iter().copied());
        clauses.filter(|clause| {
            clause.iter().all(|literal| vars.binary_search(&(literal.var() as u32)).is_ok())
        })
    }

    /// The variables that are summed out for the table of `top`.
    fn pass(&self, top: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(top), |&var| {
            self.children[var].iter().copied().find(|&child| self.is_fused[child])
        })
    }

    /// The weight of the core.
    pub(crate) fn sum<S: Semiring + PartialEq>(
        &self,
        weighing: &Weighing<S>,
        limits: &Limits,
    ) -> Result<S> {
        let count = self.separators.len();
        let mut tables = Vec::from_iter((0..count).map(|_| None));
        for var in (0..count).rev().filter(|&var| !self.is_fused[var]) {
            tables[var] = Some(self.table(weighing, var, &mut tables, limits)?);
        }
        // Only the roots are left.
        let mut product = S::one();
        tables.iter().flatten().for_each(|root| product.multiply(&root.entries[0]));
        Ok(product)
    }
}
