//! What one call may use, and where it changes from one method to another.

use pleach_base::{Limits, Memory, Result, Team};

/// How many items ahead a loop prefetches.
pub(crate) const AHEAD: usize = 16;

/// States are expanded this many at a time, and the budget is checked in between.
pub(crate) const BLOCK: usize = 256;

/// The steps that an apply takes depth first before any other way is considered.
const FIRST_STEPS: usize = 24;

/// On narrower levels, a second thread cost more than it gained on flat30-1 in `benches/peers`.
const WIDE_LEVEL: usize = 16_384;

/// Where the engine changes from one method to another. Tests move these to force each path.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// The steps that an apply takes depth first before any other way is considered.
    pub(crate) steps: usize,
    /// Whether a conjunction with a chain may be a scan.
    pub(crate) scans: bool,
    /// Levels with at least this many requests or nodes are shared between threads.
    pub(crate) wide: usize,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { steps: FIRST_STEPS, scans: true, wide: WIDE_LEVEL }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub(crate) limits: &'a Limits,
    pub(crate) tuning: &'a Tuning,
}

impl<'a> Job<'a> {
    #[inline]
    pub(crate) fn memory(&self) -> &'a Memory {
        self.limits.memory()
    }

    #[inline]
    pub(crate) fn team(&self) -> &'a Team {
        Team::of(self.limits)
    }

    /// Fails if the call's deadline has passed or it was cancelled.
    #[inline]
    pub(crate) fn check(&self) -> Result<()> {
        self.limits.check()
    }
}
