//! All the propagators, as the one that the clause solver knows.

use pleach_base::Limits;
use pleach_core::Error;
use pleach_sat::{Lit, Solver, Trail};

use super::cycles::refute_cycle;
use super::propagators::{Diagrams, Linear, Propagator, Watch};
use super::queue::Cost;
use super::relaxation::Relaxation;
use super::store::{Cause, Effect, History, Reason, State, Status, Store};
use super::terms::{Atom, Fact, TRUE};

/// The budget is checked after this many runs. Most take only a few steps, so it is many.
const CHECK_EVERY: u64 = 4096;

/// The steps of a run, beside those for its watches, and of each fact of a reason.
const RUN_STEPS: u32 = 8;
const FACT_STEPS: u64 = 6;

/// The numbers of the two that are not among the propagators.
const DIAGRAMS: u32 = u32::MAX;
pub(super) const RELAXATION: u32 = u32::MAX - 1;

pub(super) struct Theory {
    pub(super) store: Store,
    pub(super) propagators: Vec<Box<dyn Propagator>>,
    /// These run in turn when no other waits.
    pub(super) diagrams: Option<Diagrams>,
    pub(super) relaxation: Option<Box<Relaxation>>,
    pub(super) limits: Limits,
    /// What ended propagation before its fixpoint.
    pub(super) error: Option<Error>,
    pub(super) runs: u64,
    /// What those have taken, and about what a run of each propagator takes.
    steps: u64,
    run_steps: Vec<u32>,
    /// The steps that a search for a cycle may take. Each run of a propagator earns one.
    cycle_steps: u64,
    /// About the bytes of the propagators.
    pub(super) fixed_bytes: usize,
    /// The literals that the last clause took from among those borrowed.
    pub(super) kept: Vec<Lit>,
    /// What is to be imposed on level 0.
    pub(super) demands: Vec<Fact>,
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
            relaxation: None,
            limits: limits.clone(),
            error: None,
            runs: 0,
            steps: 0,
            run_steps: Vec::new(),
            cycle_steps: 0,
            fixed_bytes: 0,
            kept: Vec::new(),
            demands: Vec::new(),
            facts: Vec::new(),
            places: Vec::new(),
        }
    }

    /// What a learner takes. Most of that is many short lists, which the allocator and their room to grow about double.
    pub(super) fn bytes_with(&self, sat: &Solver) -> usize {
        let relaxation = self.relaxation.as_ref().map_or(0, |relaxation| relaxation.bytes());
        self.fixed_bytes + relaxation + 2 * (self.store.bytes() + sat.bytes())
    }

    pub(super) fn steps(&self) -> u64 {
        let relaxed = self.relaxation.as_ref().map_or(0, |relaxation| relaxation.steps());
        self.steps + self.store.steps + relaxed + self.diagrams.as_ref().map_or(0, |it| it.steps)
    }

    /// Has the propagator `number` woken by these.
    fn watch(&mut self, number: u32, watches: Vec<Watch>) {
        let store = &mut self.store;
        self.fixed_bytes += 64 + 48 * watches.len();
        for watch in watches {
            match watch {
                Watch::Least(view) => store.queue.watch_bound(view, number),
                Watch::Fixed(view) => store.queue.watch_fixed(view, number),
                Watch::True(literal) if literal.var() == TRUE.var() => {}
                Watch::True(literal) => store.literals.add_effect(literal, Effect::Wake(number)),
            }
        }
    }

    /// On level 0.
    pub(super) fn add(&mut self, propagator: impl Propagator + 'static) {
        self.store.queue.add(propagator.cost());
        let watches = propagator.watches();
        let per_watch = if propagator.cost() == Cost::Higher { 4 } else { 1 };
        self.run_steps.push(RUN_STEPS + (per_watch * watches.len() / 4) as u32);
        self.watch(self.propagators.len() as u32, watches);
        self.propagators.push(Box::new(propagator));
    }

    /// On level 0: where `guard` holds, the sum over `(factor, atom)` is at most `most`.
    pub(super) fn add_linear(
        &mut self,
        terms: Vec<(i64, Atom)>,
        most: i128,
        guard: Lit,
        trail: &Trail,
    ) {
        self.fixed_bytes += 64 * terms.len();
        let mut linear = Linear::new(terms, most, guard, self.store.present(trail));
        linear.keep_tally(self.propagators.len() as u32, &mut self.store, trail);
        self.add(linear);
    }

    /// On level 0: takes back an inequality on these atoms, all of whose factors were above 0.
    pub(super) fn remove_linear(&mut self, number: u32, atoms: &[Atom], trail: &Trail) {
        self.store.drop_tally(number, atoms);
        self.fixed_bytes -= 64 * atoms.len();
        self.propagators[number as usize] =
            Box::new(Linear::new([], 0, TRUE, self.store.present(trail)));
    }

    /// Runs propagators until one has added literals, or none waits.
    fn run(&mut self, trail: &mut Trail) -> Status {
        let before = trail.literals().len();
        let mut state = State { store: &mut self.store, trail };
        state.absorb()?;
        while let Some(demand) = self.demands.pop() {
            state.store.patience += 1;
            match demand {
                Fact::True(literal) => state.assert(literal, Reason::Eager(&[]))?,
                Fact::AtLeast(view, value) => state.raise(view, value, Reason::Eager(&[]))?,
            }
        }
        while state.trail.literals().len() == before && self.error.is_none() {
            if let Some(view) = state.store.suspect.take() {
                refute_cycle(view, &self.propagators, &mut state, &mut self.cycle_steps)?;
            }
            (self.runs, self.cycle_steps) = (self.runs + 1, self.cycle_steps + 1);
            if self.runs.is_multiple_of(CHECK_EVERY) {
                self.error = self.limits.check().err();
            }
            if let Some(next) = state.store.queue.next() {
                state.store.running = next;
                self.steps += u64::from(self.run_steps[next as usize]);
                self.propagators[next as usize].propagate(&mut state)?;
                continue;
            }
            state.store.running = DIAGRAMS;
            match self.diagrams.as_mut().map_or(Ok(None), |all| all.propagate(&mut state)) {
                Ok(Some(status)) => status?,
                Ok(None) => {
                    state.store.running = RELAXATION;
                    match self.relaxation.as_mut().and_then(|lp| lp.propagate(&mut state)) {
                        Some(status) => status?,
                        None => break,
                    }
                }
                Err(error) => self.error = Some(error),
            }
        }
        Ok(())
    }

    /// The facts behind what was deduced at `place`.
    pub(super) fn facts_of(&mut self, cause: Cause, trail: &Trail, place: usize) -> &[Fact] {
        let (propagator, tag, bound) = match cause {
            Cause::Facts { start, end } => return &self.store.facts[start as usize..end as usize],
            Cause::Lazy { propagator, tag, bound } => (propagator, tag, bound),
        };
        let history = History { store: &self.store, trail, place };
        self.facts.clear();
        match (propagator, &mut self.diagrams, &mut self.relaxation) {
            (DIAGRAMS, Some(diagrams), _) => diagrams.explain(history, tag, &mut self.facts),
            (RELAXATION, _, Some(lp)) => lp.explain(history, tag, bound, &mut self.facts),
            _ => {
                self.propagators[propagator as usize].explain(history, tag, bound, &mut self.facts)
            }
        }
        &self.facts
    }

    /// Adds to `clause` a false literal for each of those facts.
    fn add_negations(&mut self, cause: Cause, trail: &Trail, place: usize, clause: &mut Vec<Lit>) {
        let count = self.facts_of(cause, trail, place).len();
        self.steps += FACT_STEPS * (2 + count as u64);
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
        if self.store.undo(unchanged) {
            if let Some(diagrams) = &mut self.diagrams {
                diagrams.undo(unchanged);
            }
            if let Some(relaxation) = &mut self.relaxation {
                relaxation.undo(unchanged);
            }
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
        let bound_of = |literal: Lit| literals.bound_of(!literal);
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
            if let Some((view, _)) = literals.bound_of(!literal) {
                self.places[view.index()] = 0;
            }
            if literals.keep(literal) {
                self.kept.push(literal);
            }
        }
    }
}
