//! What checking netlists and systems takes: substitution, care sets and minimal solutions.

use pleach_base::{Map, Result};

use super::{Bdd, Diagram, Zdd};
use crate::apply::CareOp;
use crate::kind::FreeKind;
use crate::var::{Var, check_distinct};

impl<K: FreeKind> Diagram<K> {
    /// This diagram with each listed Boolean variable replaced by its function, all at once.
    #[doc(alias = "vector compose")]
    pub fn substitute(&self, functions: &[(Var, Self)]) -> Result<Self> {
        check_distinct(&Vec::from_iter(functions.iter().map(|&(var, _)| var)))?;
        for (var, function) in functions {
            self.manager.check_same(&function.manager)?;
            var.check_replaceable()?;
        }
        self.manager.operate(|applier| {
            let mut by_level = Map::default();
            for (var, function) in functions {
                by_level.insert(applier.order.level(*var)?, function.root.edge());
            }
            applier.substitute::<K>(self.root.edge(), &by_level)
        })
    }
}

impl Bdd {
    fn care_for(&self, op: CareOp, care: &Self) -> Result<Self> {
        self.manager.check_same(&care.manager)?;
        self.manager.operate(|applier| applier.care_for(op, self.root.edge(), care.root.edge()))
    }

    /// The generalised cofactor: each assignment gets this function's value at the nearest solution of `care`, where
    /// a higher level weighs more than all below it. If `care` has none, it is this function.
    pub fn constrain(&self, care: &Self) -> Result<Self> {
        self.care_for(CareOp::Constrain, care)
    }

    /// A function that agrees with this one wherever `care` holds. It has no other variables, and no more nodes.
    #[doc(alias = "minimize")]
    pub fn simplify(&self, care: &Self) -> Result<Self> {
        let restricted = self.care_for(CareOp::Restrict, care)?;
        let nodes = |f: &Self| Self::shared_nodes(&self.manager, [f]).map(|shared| shared.nodes());
        let is_no_larger = nodes(&restricted)? <= nodes(self)?;
        Ok(if is_no_larger { restricted } else { self.manager.handle(self.root.clone()) })
    }

    /// The solutions, as sets of true variables, that have no other solution within them. Of a fault tree, which is
    /// monotone, those are the minimal cut sets.
    pub fn minimal_solutions(&self) -> Result<Zdd> {
        self.manager.operate(|applier| applier.minimal_solutions(self.root.edge(), false))
    }

    /// The same, sooner, for a function that is known to be monotone.
    #[doc(hidden)]
    pub fn minimal_solutions_of_monotone(&self) -> Result<Zdd> {
        self.manager.operate(|applier| applier.minimal_solutions(self.root.edge(), true))
    }
}
