//! What one call may use, and where it changes from one method to another.

use std::sync::LazyLock;

use pleach_base::{Error, Limits, Memory, Result, Team};

/// How many items ahead a loop prefetches: enough for misses to overlap, and few enough that the lines stay in the cache.
pub(crate) const AHEAD: usize = 16;

/// States are expanded this many at a time. That spreads the cost of a check of the budget, and a block's arrays stay
/// cached.
pub(crate) const BLOCK: usize = 256;

/// A small call ends within these steps, and so never pays for setting up a scan or a sweep.
const FIRST_STEPS: usize = 24;

/// A quantifier or an image that ends within these steps is too small to pay for a nested sweep.
const PRODUCT_STEPS: usize = 4096;

/// On narrower levels, a second thread cost more than it gained on flat30-1 in `benches/peers`.
const WIDE_LEVEL: usize = 16_384;

/// Calls on fewer live nodes are quick in any order, so a reordering would not pay for itself.
const FIRST_REORDERING: usize = 4096;

/// Where the engine changes from one method to another. Tests move these to force each path.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// The steps that an apply takes depth first before any other way is considered.
    pub(crate) steps: usize,
    /// The same for a quantifier or an image.
    pub(crate) product_steps: usize,
    /// Whether a conjunction with a chain may be a scan.
    pub(crate) scans: bool,
    /// Levels with at least this many requests or nodes are shared between threads.
    pub(crate) wide: usize,
    /// Whether a large apply may be a sweep.
    pub(crate) sweeps: bool,
    /// Whether the manager reorders by itself, and at how many live nodes first. At 0 it does so in every call.
    pub(crate) reorders: bool,
    pub(crate) reorder_at: usize,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            steps: FIRST_STEPS,
            product_steps: PRODUCT_STEPS,
            scans: true,
            wide: WIDE_LEVEL,
            sweeps: true,
            reorders: false,
            reorder_at: FIRST_REORDERING,
        }
    }
}

/// Fails if `count` of `what` are more than `limit`.
#[inline]
pub(crate) fn check_at_most(what: &'static str, count: usize, limit: usize) -> Result<()> {
    if count > limit { Err(Error::too_large(what, limit as u64)) } else { Ok(()) }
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
        // Threads number the nodes by chance, and with that would go the moment of a reordering.
        static ALONE: LazyLock<Limits> = LazyLock::new(|| Limits::new(1, 0));
        Team::of(if self.tuning.reorders { &ALONE } else { self.limits })
    }

    /// Fails if the call's deadline has passed or it was cancelled.
    #[inline]
    pub(crate) fn check(&self) -> Result<()> {
        self.limits.check()
    }
}
