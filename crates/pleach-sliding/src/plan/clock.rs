//! The time that a planner has: real time, or work that is counted the same way on every machine.

use std::time::{Duration, Instant};

use pleach_core::{Budget, Result, Stop};

/// About how long each kind of step takes, in seconds.
pub(super) const BEAM_STEP: f64 = 120e-9;
pub(super) const PRICED_STEP: f64 = 250e-9;
pub(super) const SEARCH_STEP: f64 = 3e-6;
pub(super) const PIECE_STEP: f64 = 2e-6;
pub(super) const TABLE_ENTRY: f64 = 10e-9;

pub(super) struct Clock {
    pub(super) budget: Budget,
    /// When a clock of real time started.
    started: Option<Instant>,
    counted: f64,
    end: f64,
}

impl Clock {
    /// A clock that ends after `work` seconds of counted work, or else at the budget's deadline.
    pub(super) fn new(budget: Budget, work: Option<f64>) -> Self {
        let end = work.or(budget.remaining().map(|left| left.as_secs_f64())).unwrap_or(0.0);
        Self { budget, started: work.is_none().then(Instant::now), counted: 0.0, end }
    }

    pub(super) fn now(&self) -> f64 {
        self.started.map_or(self.counted, |started| started.elapsed().as_secs_f64())
    }

    pub(super) fn left(&self) -> f64 {
        (self.end - self.now()).max(0.0)
    }

    /// The budget and the steps for a job of `seconds`. One of the two has no end of its own.
    pub(super) fn allow(&self, seconds: f64, each: f64) -> (Budget, u64) {
        let budget = self.budget.clone();
        match self.started {
            Some(_) => (budget.time_limit(Duration::from_secs_f64(seconds.max(0.0))), u64::MAX),
            None => (budget, (seconds / each) as u64),
        }
    }

    /// Counts work that was done, and fails if the time is up.
    pub(super) fn spend(&mut self, steps: usize, each: f64) -> Result<()> {
        self.counted += steps as f64 * each;
        self.budget.report("planning", (100.0 * self.now() / self.end).min(100.0) as u64, 100);
        self.budget.check()?;
        if self.left() > 0.0 { Ok(()) } else { Err(Stop::Deadline.into()) }
    }
}
