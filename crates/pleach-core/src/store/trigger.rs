//! When a manager that reorders by itself does so.

use pleach_base::{Error, Result};

use super::Store;
use crate::job::Job;

/// A reordering that removes less than this share of the nodes was hardly worth its time, and puts the next one off
/// further.
const FAIR_GAIN: f64 = 0.2;

/// The most garbage that may gather before the live nodes are counted again, in units of the first threshold.
/// By default that is 4 MiB of nodes, about what comes between two ordinary collections.
const MOST_SLACK: usize = 64;

/// A call is interrupted once it has made this many times the threshold. Its work is then lost, so only a runaway
/// should be.
const ALLOWANCE: usize = 8;

#[derive(Clone, Copy, Default)]
pub(super) struct Trigger {
    /// The live nodes at which the next reordering is due.
    threshold: usize,
    /// The live nodes at the last count, and the new ones after which the next count comes.
    live: usize,
    slack: usize,
}

impl Store {
    /// The nodes that a call may make before it is interrupted for a reordering.
    pub(crate) fn allowance(&self, job: &Job<'_>) -> usize {
        ALLOWANCE * self.trigger.threshold.max(job.tuning.reorder_at)
    }

    /// Collects if there may be enough live nodes for a reordering, and says whether there are.
    pub(crate) fn is_due_to_reorder(&mut self, job: &Job<'_>) -> bool {
        let (Trigger { threshold, live, slack }, least) = (self.trigger, job.tuning.reorder_at);
        let threshold = threshold.max(least);
        if least > 0 && self.arena.len() < threshold.max(live + slack) {
            return false;
        }
        self.collect(0);
        let now = self.arena.len();
        // While nothing grows, collecting only costs the caches their results.
        let slack = if now > live + least / 4 { slack / 2 } else { 2 * slack };
        let slack = slack.min(MOST_SLACK * least).max(least).max(now / 2);
        self.trigger = Trigger { threshold, live: now, slack };
        now >= threshold || least == 0
    }

    /// Sifts the whole arena, whatever in it no handle reaches, and sets the next threshold. A lack of memory only
    /// leaves the order as it is.
    pub(crate) fn reorder_now(&mut self, job: &Job<'_>) -> Result<()> {
        let before = self.arena.len();
        match self.sift_arena(job) {
            Ok(()) | Err(Error::MemoryLimit { .. } | Error::OutOfMemory) => {}
            Err(error) => return Err(error),
        }
        if job.tuning.reorder_at > 0 {
            let live = self.arena.len();
            let gain = 1.0 - live as f64 / before as f64;
            let growth = 2.0 * (2.0 - (gain / FAIR_GAIN).min(1.0));
            self.trigger = Trigger { threshold: (growth * live as f64) as usize, live, slack: 0 };
        }
        Ok(())
    }
}
