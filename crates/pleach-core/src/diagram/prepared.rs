//! Sets and pairings of variables that are checked once, for loops of many calls.

use std::sync::Arc;

use num_bigint::BigUint;
use pleach_base::Result;

use super::Diagram;
use crate::apply::{Item, List, Prepared};
use crate::kind::{Kind, MddKind};
use crate::manager::Manager;
use crate::var::Var;

/// A list and the manager that it was checked in.
#[derive(Clone, Debug)]
struct Checked<T>(Manager, Arc<Prepared<T>>);

impl<T: Item> Checked<T> {
    fn new(manager: &Manager, items: &[T]) -> Result<Self> {
        let prepared = Arc::new(Prepared::new(items));
        manager.inspect(|applier| applier.layout::<MddKind, _>(prepared.list()))?;
        Ok(Self(manager.clone(), prepared))
    }

    #[inline]
    fn list_for(&self, manager: &Manager) -> Result<List<'_, T>> {
        self.0.check_same(manager)?;
        Ok(self.1.list())
    }
}

/// A set of variables that is prepared once. A call with it takes no time for its size, where one with a slice has to
/// read the slice. It stays valid when the manager reorders.
///
/// ```
/// # use pleach_core::{Bdd, Manager, VarSet};
/// let dd = Manager::new();
/// let vars = dd.add_vars(&[2; 3])?;
/// let inputs = VarSet::new(&dd, &vars[..2])?;
/// let all_set = Bdd::cube(&dd, &[(vars[0], 1), (vars[1], 1), (vars[2], 1)])?;
/// assert_eq!(inputs.exists(&all_set)?, Bdd::literal(&dd, vars[2], 1)?);
/// # Ok::<(), pleach_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct VarSet(Checked<Var>);

impl VarSet {
    /// The set of these variables of `manager`. One that is listed twice counts once.
    pub fn new(manager: &Manager, vars: &[Var]) -> Result<Self> {
        let mut vars = vars.to_vec();
        vars.sort_unstable();
        vars.dedup();
        Checked::new(manager, &vars).map(Self)
    }

    /// The variables, in the order of their declaration.
    pub fn variables(&self) -> &[Var] {
        &self.0.1.items
    }

    /// [`Diagram::exists`] over this set.
    pub fn exists<K: Kind>(&self, f: &Diagram<K>) -> Result<Diagram<K>> {
        self.and_exists(f, f)
    }

    /// [`Diagram::forall`] over this set.
    pub fn forall<K: Kind>(&self, f: &Diagram<K>) -> Result<Diagram<K>> {
        f.forall_in(self.0.list_for(&f.manager)?)
    }

    /// [`Diagram::and_exists`] over this set.
    pub fn and_exists<K: Kind>(&self, f: &Diagram<K>, g: &Diagram<K>) -> Result<Diagram<K>> {
        f.and_exists_in(g, self.0.list_for(&f.manager)?)
    }

    /// [`Diagram::pick`] over this set.
    pub fn pick<K: Kind>(&self, f: &Diagram<K>) -> Result<Diagram<K>> {
        f.pick_in(self.0.list_for(&f.manager)?)
    }

    /// [`Diagram::count_over`] this set.
    pub fn count<K: Kind>(&self, f: &Diagram<K>) -> Result<BigUint> {
        f.count_in(Some(self.0.list_for(&f.manager)?))
    }
}

/// Variables with their copies in the next state, prepared once like a [`VarSet`].
///
/// ```
/// # use pleach_core::{Manager, Pairing};
/// let dd = Manager::new();
/// let ((var, on), (next_var, next_on)) = (dd.bool_var()?, dd.bool_var()?);
/// let (pairing, toggle) = (Pairing::new(&dd, &[(var, next_var)])?, &on ^ &next_on);
/// assert_eq!(pairing.image(&on, &toggle)?, !&on);
/// # Ok::<(), pleach_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pairing(Checked<(Var, Var)>);

impl Pairing {
    /// Each pair is a variable of `manager` and its copy, which has as many values. No variable may be listed twice.
    pub fn new(manager: &Manager, pairs: &[(Var, Var)]) -> Result<Self> {
        Checked::new(manager, pairs).map(Self)
    }

    /// The pairs, as they were given.
    pub fn pairs(&self) -> &[(Var, Var)] {
        &self.0.1.items
    }

    /// [`Diagram::image`] with these pairs.
    pub fn image<K: Kind>(&self, states: &Diagram<K>, relation: &Diagram<K>) -> Result<Diagram<K>> {
        states.step::<false>(relation, self.0.list_for(&states.manager)?)
    }

    /// [`Diagram::preimage`] with these pairs.
    pub fn preimage<K: Kind>(
        &self,
        states: &Diagram<K>,
        relation: &Diagram<K>,
    ) -> Result<Diagram<K>> {
        states.step::<true>(relation, self.0.list_for(&states.manager)?)
    }
}
