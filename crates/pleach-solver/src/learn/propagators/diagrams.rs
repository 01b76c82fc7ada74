//! Diagrams and specs. The kernels of the plain search run on a copy of the domains, and know nothing of
//! reasons: those are worked out from the diagram when analysis asks.

use pleach_base::ones;
use pleach_core::{Layered, Result};
use pleach_sat::Lit;

use super::reasons::{Explainer, Past};
use super::{Fact, History, State, Status};
use crate::engine::Engine;
use crate::learn::store::Reason;
use crate::network::Body;

/// A spec costs about as much as a diagram of so many edges.
const SPEC_EDGES: usize = 8000;

/// A slot that a constraint removed, or none if it failed.
struct Deduction {
    constraint: u32,
    slot: Option<u32>,
}

/// Where a level started: on the trail of literals, that of the domains, and among the deductions.
struct Mark {
    place: usize,
    domains: usize,
    deductions: usize,
}

pub(in crate::learn) struct Diagrams {
    pub(in crate::learn) engine: Engine,
    /// For each variable: the literal of each slot.
    literals: Vec<Vec<Lit>>,
    /// For each word of the domains: its variable. A slot is known by its bit among all words.
    owners: Vec<u32>,
    deductions: Vec<Deduction>,
    marks: Vec<Mark>,
    last: usize,
    explainer: Explainer,
    pub(in crate::learn) steps: u64,
}

impl Diagrams {
    pub(in crate::learn) fn new(engine: Engine, literals: Vec<Vec<Lit>>) -> Self {
        let words_of = |var: u32| engine.domains.span(var).map(move |_| var);
        let owners = (0..literals.len() as u32).flat_map(words_of).collect();
        let (deductions, marks) = (Vec::new(), Vec::new());
        let explainer = Explainer::default();
        Self { engine, literals, owners, deductions, marks, last: 0, explainer, steps: 0 }
    }

    /// Each slot, and the literal that says that its variable has it.
    pub(in crate::learn) fn slots(&self) -> impl Iterator<Item = (u32, Lit)> {
        let first = |var: u32| 64 * self.engine.domains.first_word(var) as u32;
        let vars = (0..).zip(&self.literals);
        vars.flat_map(move |(var, literals)| (first(var)..).zip(literals.iter().copied()))
    }

    /// Each diagram that is built, with the literals of each of its layers.
    pub(in crate::learn) fn built(&self) -> impl Iterator<Item = (&Layered, Vec<&[Lit]>)> {
        self.engine.network.constraints.iter().filter_map(|constraint| {
            let Body::Diagram(shape) = &constraint.body else { return None };
            let literals = constraint.vars.iter().map(|&var| &self.literals[var as usize][..]);
            Some((&shape.layered, literals.collect()))
        })
    }

    /// The variable that has a slot, and the slot's number there.
    fn locate(&self, slot: u32) -> (u32, u32) {
        let var = self.owners[slot as usize / 64];
        (var, slot - 64 * self.engine.domains.first_word(var) as u32)
    }

    /// About the edges of a constraint.
    fn size_of(&self, constraint: usize) -> u64 {
        let constraint = &self.engine.network.constraints[constraint];
        let edges = if let Body::Diagram(shape) = &constraint.body {
            shape.layered.edges().len()
        } else {
            SPEC_EDGES
        };
        (edges + 32 * constraint.vars.len()) as u64
    }

    fn tag(&mut self, constraint: usize, slot: Option<u32>) -> Reason<'static> {
        self.deductions.push(Deduction { constraint: constraint as u32, slot });
        Reason::Lazy(self.deductions.len() as u32 - 1)
    }

    /// Runs one constraint, unless none is pending. The clauses have implied all that they can.
    pub(in crate::learn) fn propagate(&mut self, state: &mut State<'_>) -> Result<Option<Status>> {
        let domains = &mut self.engine.domains;
        if let Some(below) = state.trail.level().checked_sub(1) {
            let place = state.trail.up_to(below).len();
            if self.marks.last().is_none_or(|mark| mark.place < place) {
                let deductions = self.deductions.len();
                self.marks.push(Mark { place, domains: domains.mark(), deductions });
            }
        }
        for slot in state.store.removed.drain(..) {
            let (word, bit) = (slot as usize / 64, 1 << (slot % 64));
            if domains.word(word) & bit != 0 {
                domains.narrow(word, domains.word(word) & !bit);
            }
        }
        let mark = domains.mark();
        let Some((constraint, holds)) = self.engine.propagate_next(self.last)? else {
            return Ok(None);
        };
        (self.last, self.steps) = (constraint, self.steps + self.size_of(constraint) / 8);
        if !holds {
            return Ok(Some(state.fail(self.tag(constraint, None))));
        }
        Ok(Some(self.export(constraint, mark, state)))
    }

    /// Makes the literals false whose slots were removed since `mark`.
    fn export(&mut self, constraint: usize, mark: usize, state: &mut State<'_>) -> Status {
        for change in mark..self.engine.domains.mark() {
            let (word, before) = self.engine.domains.change(change);
            if word >= self.owners.len() {
                continue;
            }
            for bit in ones(before & !self.engine.domains.word(word)) {
                let slot = 64 * word as u32 + bit;
                let (var, number) = self.locate(slot);
                let literal = self.literals[var as usize][number as usize];
                if !state.is_false(literal) {
                    state.assert(!literal, self.tag(constraint, Some(slot)))?;
                }
            }
        }
        Ok(())
    }

    pub(in crate::learn) fn undo(&mut self, kept: usize) {
        while let Some(mark) = self.marks.pop_if(|mark| mark.place >= kept) {
            self.engine.domains.undo(mark.domains);
            self.deductions.truncate(mark.deductions);
        }
    }

    pub(in crate::learn) fn explain(
        &mut self,
        history: History<'_>,
        tag: u32,
        facts: &mut Vec<Fact>,
    ) {
        let Deduction { constraint, slot } = self.deductions[tag as usize];
        self.steps += self.size_of(constraint as usize) / 2;
        let assumed = slot.map(|slot| self.locate(slot));
        let constraint = &self.engine.network.constraints[constraint as usize];
        let past = Past { history, literals: &self.literals, vars: &constraint.vars, assumed };
        match &constraint.body {
            Body::Diagram(shape) => self.explainer.of_diagram(&shape.layered, &past, facts),
            Body::Lazy { spec, .. } => Explainer::of_spec(spec, &past, facts),
            Body::Distinct(_) | Body::Bounds(_) | Body::Global(_) => {
                unreachable!("those have propagators of their own")
            }
        }
    }
}
