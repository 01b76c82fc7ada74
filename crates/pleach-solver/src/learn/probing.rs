//! Probing: a literal is tried both ways on level 0. If one fails, a clause is learnt, and what follows from both holds for good.

use pleach_base::Map;
use pleach_sat::Lit;

use super::Learner;
use super::terms::Fact;

#[derive(Default)]
pub(super) struct Probing {
    /// The next variable of the clauses.
    next: usize,
    /// The probes that have shown something.
    pub(super) finds: u64,
}

impl Learner {
    /// Returns false on a conflict, which is left for the search to learn from.
    fn try_literal(&mut self, literal: Lit) -> bool {
        self.stats.nodes += 1;
        self.sat.branch(literal);
        let holds = self.sat.propagate(&mut self.theory);
        self.probing.finds += u64::from(!holds);
        holds
    }

    /// At a fixpoint of level 0: probes the next open literal. Returns false on a conflict, or `None` at the end of a pass.
    pub(super) fn probe(&mut self) -> Option<bool> {
        let open = (self.probing.next..self.common).find(|&var| !self.sat.trail().is_assigned(var));
        self.probing.next = open.map_or(0, |var| var + 1);
        let (literal, start) = (Lit::new(open?, true), self.sat.trail().literals().len());
        if !self.try_literal(literal) {
            return Some(false);
        }
        let mut literals = self.sat.trail().literals()[start..].to_vec();
        literals.retain(|literal| literal.var() < self.common);
        let store = &self.theory.store;
        let bounds = Map::from_iter(store.risen().map(|view| (view, store.least(view))));
        self.sat.jump_back(0);
        if !self.try_literal(!literal) {
            return Some(false);
        }
        let (store, trail) = (&self.theory.store, self.sat.trail());
        literals.retain(|&literal| trail.is_true(literal));
        let both = |view| Some(Fact::AtLeast(view, store.least(view).min(*bounds.get(&view)?)));
        self.theory
            .demands
            .extend(literals.into_iter().map(Fact::True).chain(store.risen().filter_map(both)));
        self.probing.finds += u64::from(!self.theory.demands.is_empty());
        self.restart();
        Some(true)
    }
}
