//! The steps of a search, with pauses for the limits and for the scheduler.

use pleach_base::report_work;
use pleach_core::{Limits, Result};
use pleach_sat::{Goal, Lit, Outcome, Solver};

/// The steps between two pauses: a millisecond or two, so that a deadline is met closely and the clock costs nothing.
const STRETCH: u64 = 200_000;

/// The steps that a job has taken.
pub(crate) struct Pace<'a> {
    pub(crate) limits: &'a Limits,
    steps: u64,
    /// Those at the last pause.
    reported: u64,
    /// Those that a solver took in a search of its own.
    solving: u64,
}

impl Drop for Pace<'_> {
    fn drop(&mut self) {
        report_work(self.steps - self.reported);
    }
}

impl<'a> Pace<'a> {
    pub(crate) fn new(limits: &'a Limits) -> Self {
        Self { limits, steps: 0, reported: 0, solving: 0 }
    }

    #[inline]
    pub(crate) fn steps(&self) -> u64 {
        self.steps
    }

    /// The part of its steps that a solver took in a search of its own.
    pub(crate) fn solving_part(&self) -> f64 {
        self.solving as f64 / self.steps.max(1) as f64
    }

    #[inline]
    pub(crate) fn spend(&mut self, steps: u64) -> Result<()> {
        self.steps += steps;
        if self.steps < self.reported + STRETCH { Ok(()) } else { self.pause() }
    }

    #[cold]
    fn pause(&mut self) -> Result<()> {
        report_work(self.steps - std::mem::replace(&mut self.reported, self.steps));
        self.limits.check()
    }

    /// [`Solver::search`], with pauses. The solver's memory is held to the limit at each.
    pub(crate) fn search(&mut self, solver: &mut Solver, goal: Goal<'_>) -> Result<Outcome> {
        let (end, bytes) = (self.steps.saturating_add(goal.steps), solver.bytes());
        loop {
            let before = solver.work();
            let steps = (10 * STRETCH).min(end - self.steps);
            let outcome = solver.search(Goal { steps, ..goal });
            self.solving += solver.work() - before;
            self.spend(solver.work() - before)?;
            if outcome != Outcome::Unknown || self.steps >= end {
                return Ok(outcome);
            }
            self.limits.memory().reserve(solver.bytes().saturating_sub(bytes))?;
        }
    }

    /// Whether there are values for `variables`, however long that takes.
    pub(crate) fn solve(
        &mut self,
        solver: &mut Solver,
        variables: &[u32],
        assumptions: &[Lit],
    ) -> Result<bool> {
        let goal = Goal { variables, assumptions, steps: u64::MAX };
        Ok(self.search(solver, goal)? == Outcome::Satisfiable)
    }
}
