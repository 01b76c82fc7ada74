//! Diagrams and specs. The kernels of the plain search run on a copy of the domains, and know nothing of
//! reasons: those are worked out from the diagram when analysis asks.

use std::sync::Arc;

use pleach_base::ones;
use pleach_core::{Manager, Result};
use pleach_sat::Lit;

use super::reasons::{Past, Reasons};
use super::{Fact, Held, Now, Then};
use crate::engine::Engine;
use crate::learn::store::Why;
use crate::network::{Body, Network};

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
    engine: Engine,
    /// For each variable: the literal of each slot.
    literals: Vec<Vec<Lit>>,
    /// For each word of the domains: its variable. A slot is known by its bit among all words.
    owners: Vec<u32>,
    deductions: Vec<Deduction>,
    marks: Vec<Mark>,
    last: usize,
    reasons: Reasons,
}

impl Diagrams {
    pub(in crate::learn) fn report_work(&mut self) {
        self.engine.report_work();
    }

    pub(in crate::learn) fn new(
        network: Network,
        literals: Vec<Vec<Lit>>,
        manager: &Manager,
        vectors: bool,
    ) -> Result<Self> {
        let engine = Engine::new(Arc::new(network), manager, vectors)?;
        let own = |var: u32| engine.domains.span(var).map(move |_| var);
        let owners = (0..literals.len() as u32).flat_map(own).collect();
        let (deductions, marks) = (Vec::new(), Vec::new());
        Ok(Self {
            engine,
            literals,
            owners,
            deductions,
            marks,
            last: 0,
            reasons: Reasons::default(),
        })
    }

    /// Each slot, and the literal that says that its variable has it.
    pub(in crate::learn) fn slots(&self) -> impl Iterator<Item = (u32, Lit)> {
        let own =
            |(var, literals)| (64 * self.engine.domains.first_word(var) as u32..).zip(literals);
        (0..).zip(self.literals.iter().map(|own| own.iter().copied())).flat_map(own)
    }

    /// The variable that has a slot, and the slot's number there.
    fn locate(&self, slot: u32) -> (u32, u32) {
        let var = self.owners[slot as usize / 64];
        (var, slot - 64 * self.engine.domains.first_word(var) as u32)
    }

    fn tag(&mut self, constraint: usize, slot: Option<u32>) -> Why<'static> {
        self.deductions.push(Deduction { constraint: constraint as u32, slot });
        Why::Ask(self.deductions.len() as u32 - 1)
    }

    /// Runs one constraint, unless none is pending. The clauses have implied all that they can.
    pub(in crate::learn) fn propagate_next(&mut self, now: &mut Now<'_>) -> Result<Option<Held>> {
        let domains = &mut self.engine.domains;
        if let Some(below) = now.trail.level().checked_sub(1) {
            let place = now.trail.up_to(below).len();
            if self.marks.last().is_none_or(|mark| mark.place < place) {
                self.marks.push(Mark {
                    place,
                    domains: domains.mark(),
                    deductions: self.deductions.len(),
                });
            }
        }
        for slot in now.store.removed.drain(..) {
            let (word, bit) = (slot as usize / 64, 1 << (slot % 64));
            if domains.word(word) & bit != 0 {
                domains.narrow(word, domains.word(word) & !bit);
            }
        }
        let mark = domains.mark();
        let Some((constraint, holds)) = self.engine.propagate_next(self.last)? else {
            return Ok(None);
        };
        self.last = constraint;
        Ok(Some(if holds {
            self.export(constraint, mark, now)
        } else {
            now.fail(self.tag(constraint, None))
        }))
    }

    /// Makes the literals false whose slots were removed since `mark`.
    fn export(&mut self, constraint: usize, mark: usize, now: &mut Now<'_>) -> Held {
        for change in mark..self.engine.domains.mark() {
            let (word, before) = self.engine.domains.change(change);
            if word >= self.owners.len() {
                continue;
            }
            for bit in ones(before & !self.engine.domains.word(word)) {
                let slot = 64 * word as u32 + bit;
                let (var, own) = self.locate(slot);
                let literal = self.literals[var as usize][own as usize];
                if !now.is_false(literal) {
                    now.assert(!literal, self.tag(constraint, Some(slot)))?;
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

    pub(in crate::learn) fn explain(&mut self, then: Then<'_>, tag: u32, facts: &mut Vec<Fact>) {
        let Deduction { constraint, slot } = self.deductions[tag as usize];
        let assumed = slot.map(|slot| self.locate(slot));
        let constraint = &self.engine.network.constraints[constraint as usize];
        let past = Past { then, literals: &self.literals, vars: &constraint.vars, assumed };
        match &constraint.body {
            Body::Diagram(shape) => self.reasons.of_diagram(&shape.layered, &past, facts),
            Body::Lazy { spec, .. } => Reasons::of_spec(spec, &past, facts),
            Body::Distinct(_) | Body::Bounds(_) => {
                unreachable!("those have propagators of their own")
            }
        }
    }
}
