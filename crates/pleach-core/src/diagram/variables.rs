//! The operations that act on variables: quantifiers, substitution and assumptions.

use pleach_base::{Map, Result};

use super::{AnyDiagram, Diagram};
use crate::apply::List;
use crate::kind::{Kind, MddKind};
use crate::manager::Manager;
use crate::on_any;
use crate::var::{Var, check_distinct};

impl AnyDiagram {
    /// [`Diagram::copy_to`].
    pub fn copy_to(&self, target: &Manager, pairs: &[(Var, Var)]) -> Result<Self> {
        on_any!(self, diagram => diagram.renamed_into(target, pairs).map(Into::into))
    }
}

impl<K: Kind> Diagram<K> {
    #[inline]
    pub(super) fn and_exists_in(&self, other: &Self, vars: List<'_, Var>) -> Result<Self> {
        self.manager.check_same(&other.manager)?;
        self.manager.operate(|applier| {
            let layout = applier.layout::<K, _>(vars)?;
            applier.and_exists::<K>([self.root.edge(), other.root.edge()], &layout)
        })
    }

    #[inline]
    pub(super) fn forall_in(&self, vars: List<'_, Var>) -> Result<Self> {
        self.manager.operate(|applier| {
            let layout = applier.layout::<K, _>(vars)?;
            applier.forall::<K>(self.root.edge(), &layout)
        })
    }

    pub(super) fn pick_in(&self, vars: List<'_, Var>) -> Result<Self> {
        self.manager.operate(|applier| {
            let layout = applier.layout::<K, _>(vars)?;
            applier.pick::<K>(self.root.edge(), &layout)
        })
    }

    /// One solution as a diagram, which is empty if there is none. It is the same one that [`solution`](Self::solution) gives.
    ///
    /// In a BDD or MDD, the result fixes each of `vars`, and any other variable that the solution's path tests. In a ZDD
    /// it is one set.
    #[doc(alias("satone", "pick_one_minterm"))]
    pub fn pick(&self, vars: &[Var]) -> Result<Self> {
        self.pick_in(List::of(vars))
    }

    /// The assignments that some values of `vars` make a solution. Those variables are left out of the
    /// result.
    #[doc(alias = "project")]
    pub fn exists(&self, vars: &[Var]) -> Result<Self> {
        self.and_exists(self, vars)
    }

    /// The assignments that all values of `vars` make a solution. Those variables are left out of the
    /// result.
    pub fn forall(&self, vars: &[Var]) -> Result<Self> {
        self.forall_in(List::of(vars))
    }

    /// [`and`](Self::and) and then [`exists`](Self::exists), without the diagram in between.
    #[doc(alias = "relational product")]
    pub fn and_exists(&self, other: &Self, vars: &[Var]) -> Result<Self> {
        self.and_exists_in(other, List::of(vars))
    }

    /// This diagram with the Boolean `var` replaced by whether `other` holds. Of a ZDD that is the sets
    /// without `var` that are in the family once `var` is added to those that `other` has.
    pub fn compose(&self, var: Var, other: &Self) -> Result<Self> {
        var.check_replaceable()?;
        let [without, with] =
            [0, 1].map(|value| self.restrict(&[(var, value)]).map(|f| f.under(&self.manager)));
        with?.and(other)?.under(&self.manager).or(&without?.difference(other)?)
    }

    /// This diagram with each first variable of `pairs` replaced by the second, all at once. It is
    /// quickest where that keeps their order. Fails if two variables of the diagram would become one.
    pub fn rename(&self, pairs: &[(Var, Var)]) -> Result<Self> {
        self.copy_to(&self.manager, pairs)
    }

    /// The renamed diagram, if the manager has all the variables and those of the diagram keep their order.
    fn rename_in_order(&self, pairs: &[(Var, Var)]) -> Result<Option<Self>> {
        let mut locked = self.manager.lock()?;
        locked.begin_call();
        let order = &locked.store.order;
        let levels =
            pairs.iter().map(|&(old, new)| order.level(old).ok().zip(order.level(new).ok()));
        let Some(levels) = levels.collect::<Option<Vec<_>>>() else { return Ok(None) };
        let renamed =
            locked.applier(self.manager.job()).rename_in_order::<K>(self.root.edge(), &levels)?;
        renamed.map(|edge| self.manager.wrap(&mut locked.store, edge)).transpose()
    }

    /// Like [`rename`](Self::rename), into `target` and under its budget.
    pub fn copy_to(&self, target: &Manager, pairs: &[(Var, Var)]) -> Result<Self> {
        self.any().copy_to(target, pairs).map(AnyDiagram::into_kind)
    }

    fn renamed_into(&self, target: &Manager, pairs: &[(Var, Var)]) -> Result<Self> {
        check_distinct(&pairs.iter().map(|pair| pair.0).collect::<Vec<_>>())?;
        pairs.iter().try_for_each(|&(old, new)| old.check_same_size(new))?;
        let source = self.under(&self.manager.with_budget_of(target));
        if self.manager.check_same(target).is_ok()
            && let Some(renamed) = target.retrying(|| source.rename_in_order(pairs))?
        {
            return Ok(renamed);
        }
        let partners = Map::from_iter(pairs.iter().copied());
        let mut snapshot = source.snapshot_over(&source.support()?)?;
        for var in &mut snapshot.vars {
            *var = *partners.get(var).unwrap_or(var);
        }
        let mut met = pleach_base::Set::default();
        if let Some(var) = snapshot.vars.iter().find(|&&var| !met.insert(var)) {
            let cause = format!(
                "two variables of the diagram would become {var}: to merge them, substitute"
            );
            return Err(pleach_base::Error::InvalidArgument(cause));
        }
        Self::build(target, &snapshot)
    }

    /// The solutions in which each listed variable has its value. Unlike [`restrict`](Self::restrict),
    /// this keeps those variables. Two values for one variable leave no solution.
    pub fn assume(&self, assignment: &[(Var, u32)]) -> Result<Self> {
        let mut values = Map::default();
        let mut is_consistent = true;
        for &(var, value) in assignment {
            var.check_kind::<K>().and(var.check_value(value))?;
            is_consistent &= *values.entry(var).or_insert(value) == value;
        }
        if !is_consistent {
            return Ok(Self::empty(&self.manager));
        } else if !K::ZERO_SUPPRESSED {
            return self.and(&Self::cube(&self.manager, assignment)?);
        }
        let cube = Diagram::<MddKind>::cube(&self.manager, assignment)?.under(&self.manager);
        self.subset(&cube.snapshot_over(&values.into_keys().collect::<Vec<_>>())?)
    }
}
