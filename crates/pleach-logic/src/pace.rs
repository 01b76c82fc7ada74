//! Work in counted steps, with pauses for the limits and for rivals.

use pleach_core::{Error, Limits, Result};
use pleach_sat::{Goal, Lit, Outcome, Solver};

/// The steps between two pauses: a millisecond or two.
const STRETCH: u64 = 200_000;

/// Is told the steps so far at each pause. It ends the job by failing.
pub(crate) type Rival<'a> = dyn FnMut(u64) -> Result<()> + Send + 'a;

/// The steps that a job has taken. A step is about a visit to a watched literal.
pub(crate) struct Pace<'a> {
    pub(crate) limits: &'a Limits,
    rival: Option<&'a mut Rival<'a>>,
    steps: u64,
    next_pause: u64,
    /// Past these steps the job fails.
    most: u64,
}

impl<'a> Pace<'a> {
    pub(crate) fn new(limits: &'a Limits) -> Self {
        Self { limits, rival: None, steps: 0, next_pause: 0, most: u64::MAX }
    }

    pub(crate) fn against(limits: &'a Limits, rival: &'a mut Rival<'a>) -> Self {
        Self { rival: Some(rival), ..Self::new(limits) }
    }

    /// Runs a job that may take so many more steps, and gives `None` if it needs more.
    pub(crate) fn within<T>(
        &mut self,
        steps: u64,
        job: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        let outer = self.most;
        self.most = outer.min(self.steps.saturating_add(steps));
        self.next_pause = self.next_pause.min(self.most);
        let outcome = job(self);
        let is_spent = self.steps > std::mem::replace(&mut self.most, outer);
        match outcome {
            Err(Error::TooLarge { .. }) if is_spent && self.steps <= outer => Ok(None),
            outcome => outcome.map(Some),
        }
    }

    #[inline]
    pub(crate) fn steps(&self) -> u64 {
        self.steps
    }

    #[inline]
    pub(crate) fn spend(&mut self, steps: u64) -> Result<()> {
        self.steps += steps;
        if self.steps < self.next_pause { Ok(()) } else { self.pause() }
    }

    #[cold]
    fn pause(&mut self) -> Result<()> {
        self.next_pause = self.steps + STRETCH;
        self.limits.check()?;
        if self.steps > self.most {
            return Err(Error::too_large("steps", self.most));
        }
        self.rival.as_mut().map_or(Ok(()), |rival| rival(self.steps))
    }

    /// [`Solver::search`], with pauses. The solver's memory is held to the limit at each.
    pub(crate) fn search(&mut self, solver: &mut Solver, goal: Goal<'_>) -> Result<Outcome> {
        let (end, bytes) = (self.steps.saturating_add(goal.steps), solver.bytes());
        loop {
            let before = solver.work();
            let steps = (10 * STRETCH).min(end - self.steps);
            let outcome = solver.search(Goal { steps, ..goal });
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
