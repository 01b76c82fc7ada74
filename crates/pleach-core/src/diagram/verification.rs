//! What checking netlists and systems takes: substitution, care sets, images and minimal solutions.

use pleach_base::{Map, Result};

use super::{Bdd, Diagram, Zdd};
use crate::apply::CareOp;
use crate::kind::{FreeKind, Kind, ZddKind};
use crate::var::{Var, check_distinct};

fn check_pairs(pairs: &[(Var, Var)]) -> Result<()> {
    pairs.iter().try_for_each(|&(present, next)| present.check_same_size(next))?;
    check_distinct(&Vec::from_iter(pairs.iter().flat_map(|&(present, next)| [present, next])))
}

impl<K: Kind> Diagram<K> {
    /// The same states with any values for `copies`, which a ZDD that does not mention them would take to be 0.
    fn with_free(&self, copies: &[Var]) -> Result<Self> {
        let any = self.any();
        let Some(sets) = any.as_kind::<ZddKind>() else { return Ok(self.clone()) };
        let freed = sets
            .exists(copies)?
            .under(&self.manager)
            .join(&Diagram::all(&self.manager, copies)?)?;
        Ok(freed.any().into_kind())
    }

    /// The states that one step of `relation` leads to from these. Each pair is a variable and its copy in the next
    /// state. A variable that is in no pair keeps its value.
    ///
    /// It is one pass where each copy is next to its variable, as after [`Manager::keep_together`](crate::Manager::keep_together).
    #[doc(alias("relnext", "post"))]
    pub fn image(&self, relation: &Self, pairs: &[(Var, Var)]) -> Result<Self> {
        self.manager.check_same(&relation.manager)?;
        let (present, next): (Vec<Var>, Vec<Var>) = pairs.iter().copied().unzip();
        let is_renamed = std::cell::Cell::new(false);
        check_pairs(pairs)?;
        let states = self.with_free(&next)?;
        let product: Self = self.manager.operate(|applier| {
            let mut from = applier.order.levels_for::<K>(&present)?;
            let to = applier.order.levels_for::<K>(&next)?;
            let operands = [states.root.edge(), relation.root.edge()];
            let mut moves = Vec::from_iter(to.into_iter().zip(from.iter().copied()));
            moves.sort_unstable();
            from.sort_unstable();
            is_renamed.set(moves.iter().all(|&(to, from)| to.abs_diff(from) == 1));
            let moves = if is_renamed.get() { &moves[..] } else { &[] };
            applier.quantify::<K>(operands, &from, false, moves)
        })?;
        if is_renamed.get() {
            return Ok(product);
        }
        product.under(&self.manager).rename(&Vec::from_iter(next.into_iter().zip(present)))
    }

    /// The states from which one step of `relation` can lead to these. The pairs are those of [`image`](Self::image).
    #[doc(alias("relprev", "pre"))]
    pub fn preimage(&self, relation: &Self, pairs: &[(Var, Var)]) -> Result<Self> {
        check_pairs(pairs)?;
        let (present, next): (Vec<Var>, Vec<Var>) = pairs.iter().copied().unzip();
        let states = self.rename(pairs)?.under(&self.manager).with_free(&present)?;
        states.under(&self.manager).and_exists(relation, &next)
    }
}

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
