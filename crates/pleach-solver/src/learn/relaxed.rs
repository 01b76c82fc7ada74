//! A learner's turns with the relaxation: it is made and tightened on level 0, and then prunes and guides the search.

use pleach_core::Result;
use pleach_sat::Lit;

use super::Learner;
use super::relaxation::{Relaxation, Rows};
use super::terms::Atom;

/// Cuts end after so many rounds in a row that each closed less than the second number of the gap.
const IDLE_ROUNDS: u32 = 3;
const PROGRESS: f64 = 0.01;

/// The same for the rounds that only take in broken rows. Many of those in a row may leave the bound as it is.
const IDLE_COMPLETIONS: u32 = 40;

/// How far the relaxation has got on level 0.
#[derive(Default)]
pub(super) struct Tightening {
    /// The encoder's rows, until the relaxation is made of them.
    pub(super) rows: Option<Rows>,
    /// The bound at the last round of cuts and at the last completion, and how many of each have made no progress.
    costs: [f64; 2],
    idle: [u32; 2],
    /// The first bound of the whole relaxation.
    first_cost: Option<f64>,
    was_complete: bool,
}

impl Tightening {
    pub(super) fn new(rows: Rows) -> Self {
        Self { rows: Some(rows), costs: [f64::NEG_INFINITY; 2], ..Self::default() }
    }

    /// Allows one more round of each sort, as the bounds of level 0 may have changed.
    pub(super) fn renew(&mut self) {
        self.idle = [self.idle[0].min(IDLE_ROUNDS - 1), self.idle[1].min(IDLE_COMPLETIONS - 4)];
    }

    /// Whether its solutions still break rows of the model, as they have from the start.
    pub(super) fn is_incomplete(&self) -> bool {
        !self.was_complete && self.idle[1] < IDLE_COMPLETIONS - 4
    }

    fn note(&mut self, sort: usize, cost: f64, gap: f64) {
        let has_progressed = cost - self.costs[sort] > PROGRESS * gap / (1 + 20 * sort) as f64;
        self.idle[sort] = if has_progressed { 0 } else { self.idle[sort] + 1 };
        self.costs[sort] = cost;
    }
}

impl Learner {
    /// At a fixpoint of level 0. Returns whether the relaxation is to be solved again before any decision.
    pub(super) fn tighten_relaxation(&mut self) -> Result<bool> {
        // The rest of the turn is for the search.
        let may_cut = self.schedule.part_done(self.steps()) < 0.5;
        let (theory, progress, Some(objective)) =
            (&mut self.theory, &mut self.tightening, &self.objective)
        else {
            return Ok(false);
        };
        let root = theory.store.present(self.sat.trail());
        if let Some(rows) = progress.rows.take() {
            let cost = (objective.term, &objective.cost);
            theory.relaxation =
                Relaxation::new(rows, theory.diagrams.as_ref(), cost, root, &theory.limits)?
                    .map(Box::new);
        }
        let Some(relaxation) = &mut theory.relaxation else { return Ok(false) };
        let (was_on, cost) = (std::mem::replace(&mut relaxation.is_on, true), relaxation.root_cost);
        let mut goes_on = !was_on || !relaxation.has_solution;
        // Without a solution, the gap is taken to be what the cuts have gained, and a little of the bound.
        let gap = match objective.record {
            Some(record) => -record as f64 - cost,
            None => 0.02 * cost.abs(),
        };
        let gap = gap.min(0.02 * cost.abs() + 10.0 * (cost - progress.first_cost.unwrap_or(cost)));
        if !goes_on && progress.idle[1] < IDLE_COMPLETIONS {
            progress.note(1, cost, gap);
            goes_on = relaxation.complete(root);
            progress.was_complete |= !goes_on;
            if !goes_on && may_cut && progress.idle[0] < IDLE_ROUNDS {
                progress.first_cost.get_or_insert(cost);
                progress.note(0, cost, gap);
                goes_on = relaxation.cut(root, &self.sat);
                progress.idle[0] = if goes_on { progress.idle[0] } else { IDLE_ROUNDS };
            }
        }
        if goes_on {
            relaxation.wake();
        }
        Ok(goes_on)
    }

    pub(super) fn switch_relaxation(&mut self, is_on: bool) {
        if let Some(relaxation) = &mut self.theory.relaxation {
            relaxation.is_on = is_on;
        }
    }

    /// An atom's value in the relaxation's solution, while that guides the search.
    pub(super) fn relaxed_value(&self, atom: Atom) -> Option<f64> {
        self.theory.relaxation.as_ref()?.value_of(atom)
    }

    pub(super) fn by_fraction(&mut self) -> Option<Lit> {
        let best = self
            .objective
            .as_ref()?
            .guide
            .as_ref()
            .filter(|_| self.stats.restarts.is_multiple_of(2));
        let relaxation = self.theory.relaxation.as_mut().filter(|it| it.is_on)?;
        let (atom, bound) = relaxation.branch(|atom| best?.value_of(atom))?;
        Some(self.atom_at_least(atom, bound))
    }
}
