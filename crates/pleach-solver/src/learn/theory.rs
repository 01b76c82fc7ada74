//! All the propagators, as the one that the clause solver knows.

use pleach_base::Limits;
use pleach_core::Error;
use pleach_sat::{Lit, Solver, Trail};

use super::propagators::{Diagrams, Propagator};
use super::store::{Cause, History, Reason, State, Status, Store};
use super::terms::Fact;

/// The budget is checked after this many runs. Most take only a few steps, so it is many.
const CHECK_EVERY: u64 = 4096;

pub(super) struct Theory {
    pub(super) store: Store,
    pub(super) propagators: Vec<Box<dyn Propagator>>,
    /// It is the one after the last of the others.
    pub(super) diagrams: Option<Diagrams>,
    pub(super) limits: Limits,
    /// What ended propagation before its fixpoint.
    pub(super) error: Option<Error>,
    pub(super) runs: u64,
    /// About the bytes of the propagators.
    pub(super) fixed_bytes: usize,
    /// The literals that the last clause took from among those borrowed.
    pub(super) kept: Vec<Lit>,
    /// A bound to impose on level 0.
    pub(super) demand: Option<Fact>,
    facts: Vec<Fact>,
    /// For each view, while a clause is revised: the place of its literal there from 1, or 0.
    places: Vec<u32>,
}

impl Theory {
    pub(super) fn new(limits: &Limits) -> Self {
        Self {
            store: Store::default(),
            propagators: Vec::new(),
            diagrams: None,
            limits: limits.clone(),
            error: None,
            runs: 0,
            fixed_bytes: 0,
            kept: Vec::new(),
            demand: None,
            facts: Vec::new(),
            places: Vec::new(),
        }
    }

    /// What a learner takes. Most of that is many short lists, which the allocator and their room to grow about double.
    pub(super) fn bytes_with(&self, sat: &Solver) -> usize {
        self.fixed_bytes + 2 * (self.store.bytes() + sat.bytes())
    }

    /// Runs propagators until one has added literals, or none waits.
    fn run(&mut self, trail: &mut Trail) -> Status {
        let before = trail.literals().len();
        let mut state = State { store: &mut self.store, trail };
        state.absorb()?;
        if let Some(Fact::AtLeast(view, value)) = self.demand.take() {
            state.store.patience += 1;
            state.raise(view, value, Reason::Eager(&[]))?;
        }
        while state.trail.literals().len() == before && self.error.is_none() {
            self.runs += 1;
            if self.runs.is_multiple_of(CHECK_EVERY) {
                self.error = self.limits.check().err();
            }
            if let Some(next) = state.store.queue.next() {
                state.store.running = next;
                self.propagators[next as usize].propagate(&mut state)?;
                continue;
            }
            let Some(diagrams) = &mut self.diagrams else { break };
            state.store.running = self.propagators.len() as u32;
            match diagrams.propagate(&mut state) {
                Ok(Some(status)) => status?,
                Ok(None) => break,
                Err(error) => self.error = Some(error),
            }
        }
        Ok(())
    }

    /// The facts behind what was deduced at `place`.
    pub(super) fn facts_of(&mut self, cause: Cause, trail: &Trail, place: usize) -> &[Fact] {
        let (propagator, tag, bound) = match cause {
            Cause::Facts { start, end } => return &self.store.facts[start as usize..end as usize],
            Cause::Lazy { propagator, tag, bound } => (propagator as usize, tag, bound),
        };
        let history = History { store: &self.store, trail, place };
        self.facts.clear();
        if let Some(propagator) = self.propagators.get_mut(propagator) {
            propagator.explain(history, tag, bound, &mut self.facts);
        } else if let Some(diagrams) = &mut self.diagrams {
            diagrams.explain(history, tag, &mut self.facts);
        }
        &self.facts
    }

    /// Adds to `clause` a false literal for each of those facts.
    fn add_negations(&mut self, cause: Cause, trail: &Trail, place: usize, clause: &mut Vec<Lit>) {
        let count = self.facts_of(cause, trail, place).len();
        let facts = match cause {
            Cause::Facts { start, .. } => &self.store.facts[start as usize..][..count],
            Cause::Lazy { .. } => &self.facts[..],
        };
        for literal in facts.iter().filter_map(|&fact| self.store.literal_for(fact)) {
            debug_assert!(trail.is_true(literal) && trail.place_of(literal) < place);
            clause.push(!literal);
        }
    }
}

impl pleach_sat::Propagator for Theory {
    fn propagate(&mut self, trail: &mut Trail, unchanged: usize, conflict: &mut Vec<Lit>) -> bool {
        if self.store.undo(unchanged)
            && let Some(diagrams) = &mut self.diagrams
        {
            diagrams.undo(unchanged);
        }
        if self.run(trail).is_ok() {
            return true;
        }
        if trail.level() > 0 {
            let (cause, fact) = self.store.failure;
            self.add_negations(cause, trail, trail.literals().len(), conflict);
            conflict.extend(fact.and_then(|fact| self.store.literal_for(fact)).map(|lit| !lit));
        }
        false
    }

    fn explain(&mut self, trail: &Trail, literal: Lit, reason: &mut Vec<Lit>) {
        let place = trail.place_of(literal);
        self.add_negations(self.store.causes[place], trail, place, reason);
    }

    fn is_quick_to_explain(&self, trail: &Trail, literal: Lit) -> bool {
        match self.store.causes[trail.place_of(literal)] {
            Cause::Facts { .. } => true,
            Cause::Lazy { propagator, .. } => {
                let propagator = self.propagators.get(propagator as usize);
                propagator.is_some_and(|propagator| propagator.is_quick_to_explain())
            }
        }
    }

    /// Of several bounds on one view, the strongest is enough.
    fn revise(&mut self, clause: &mut Vec<Lit>) {
        self.places.resize(self.store.view_count(), 0);
        let literals = &mut self.store.literals;
        let bound_of = |literal: Lit| literals.meaning(!literal).0;
        let mut kept = 0;
        for at in 0..clause.len() {
            let literal = clause[at];
            if let Some((view, value)) = bound_of(literal) {
                if let Some(earlier) = self.places[view.index()].checked_sub(1) {
                    let earlier = earlier as usize;
                    if bound_of(clause[earlier]).is_some_and(|bound| bound.1 >= value) {
                        continue;
                    } else if earlier > 0 {
                        clause[earlier] = literal;
                        continue;
                    }
                }
                self.places[view.index()] = kept as u32 + 1;
            }
            clause[kept] = literal;
            kept += 1;
        }
        clause.truncate(kept);
        for &literal in clause.iter() {
            if let Some((view, _)) = literals.meaning(!literal).0 {
                self.places[view.index()] = 0;
            }
            if literals.keep(literal) {
                self.kept.push(literal);
            }
        }
    }
}
