//! Deadlines, cancellation and progress for every long job.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::scopes::Scopes;

/// Why a job ended before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// The budget's deadline passed.
    #[error("the time limit was reached")]
    Deadline,
    /// [`Budget::cancel`] was called.
    #[error("the job was cancelled")]
    Cancelled,
}

/// How far a job has come, as it last reported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What the job is doing, in a word or two. Empty before the first report.
    pub phase: &'static str,
    /// Steps of this phase that are done.
    pub done: u64,
    /// Steps of this phase in all, or zero where that is unknown.
    pub total: u64,
}

#[derive(Debug, Default)]
struct Signals {
    cancelled: AtomicBool,
    progress: Mutex<Progress>,
}

/// The deadline, the cancel switch and the progress of one job.
///
/// Clones share the switch and the progress, so another thread can stop or watch the job.
/// Progress is polled and not called back, which keeps the caller's code out of Pleach's locks.
///
/// ```
/// # use pleach_base::{Budget, Stop};
/// let budget = Budget::new().time_limit(std::time::Duration::from_secs(60));
/// budget.clone().cancel();
/// assert_eq!(budget.check(), Err(Stop::Cancelled));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Budget {
    deadline: Option<Instant>,
    signals: Arc<Signals>,
}

impl Budget {
    /// A budget with no deadline, which only [`cancel`](Self::cancel) ends.
    pub fn new() -> Self {
        Self::default()
    }

    /// Ends the job at `deadline`, or at the deadline already set if that is earlier.
    #[must_use]
    pub fn deadline(mut self, deadline: Instant) -> Self {
        self.deadline = Some(self.deadline.map_or(deadline, |set| set.min(deadline)));
        self
    }

    /// Ends the job `limit` from now, or at the deadline already set if that is earlier.
    #[must_use]
    pub fn time_limit(self, limit: Duration) -> Self {
        match Instant::now().checked_add(limit) {
            Some(deadline) => self.deadline(deadline),
            None => self,
        }
    }

    /// The time left until the deadline, if there is one.
    pub fn remaining(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Stops every job that runs under this budget or a clone of it.
    pub fn cancel(&self) {
        self.signals.cancelled.store(true, Relaxed);
    }

    /// Runs `block` with this budget over every call that it makes, on any manager, diagram or
    /// solver, beside any budget that those have. Threads that `block` starts are not covered.
    ///
    /// Operators such as `&` panic on any error, so use the methods here.
    ///
    /// ```
    /// # use pleach_base::{Budget, Limits};
    /// # let (limits, budget) = (Limits::new(1, usize::MAX), Budget::new());
    /// budget.cancel();
    /// assert!(budget.scope(|| limits.check()).is_err());
    /// assert!(limits.check().is_ok());
    /// ```
    pub fn scope<T>(&self, block: impl FnOnce() -> T) -> T {
        Scopes::current().with(self.clone()).run(block)
    }

    /// Says whether a job may go on, under this budget and any [`scope`](Self::scope) around the call.
    #[inline]
    pub fn check(&self) -> Result<(), Stop> {
        self.check_alone()?;
        Scopes::check()
    }

    /// This budget, ending no later than `other` does.
    pub(crate) fn by_deadline_of(self, other: &Self) -> Self {
        match other.deadline {
            Some(deadline) => self.deadline(deadline),
            None => self,
        }
    }

    #[inline]
    pub(crate) fn check_alone(&self) -> Result<(), Stop> {
        if self.signals.cancelled.load(Relaxed) {
            Err(Stop::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::Deadline)
        } else {
            Ok(())
        }
    }

    /// Records how far the job has come.
    pub fn report(&self, phase: &'static str, done: u64, total: u64) {
        // A report that meets a reader is dropped: the next one says the same and more.
        if let Ok(mut progress) = self.signals.progress.try_lock() {
            *progress = Progress { phase, done, total };
        }
    }

    /// The job's last report.
    pub fn progress(&self) -> Progress {
        *crate::lock(&self.signals.progress)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_earlier_deadline_holds() {
        let budget = Budget::new().time_limit(Duration::ZERO).time_limit(Duration::from_secs(99));
        assert_eq!(budget.check(), Err(Stop::Deadline));
        assert_eq!(Budget::new().time_limit(Duration::MAX).check(), Ok(()));
    }

    #[test]
    fn clones_share_the_switch_and_the_progress() {
        let budget = Budget::new();
        let watcher = budget.clone();
        budget.report("building", 1, 4);
        watcher.cancel();
        assert_eq!(watcher.progress(), Progress { phase: "building", done: 1, total: 4 });
        assert_eq!(budget.check(), Err(Stop::Cancelled));
    }
}
