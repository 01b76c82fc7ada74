//! Calls whose new nodes are counted: for a limit on those, or to interrupt them for a reordering.

use pleach_base::{Error, Result};

use crate::apply::{Applier, NEW_NODES};
use crate::job::{Job, Tuning};
use crate::locked::Locked;
use crate::store::Edge;

/// A call may make this many times as many nodes after each interruption, so all wasted tries cost less than the last.
const GROWTH: usize = 4;

/// An interrupted call makes one in so many of its allowance again, for the reordering to see. At first that is as many
/// nodes as make a reordering due.
const SAMPLE: usize = 8;

type Call<'a> = &'a dyn Fn(&mut Applier<'_>) -> Result<Edge>;

impl Locked {
    /// The result, unless it takes over `nodes` new ones.
    fn run_up_to(&mut self, job: Job<'_>, nodes: usize, call: Call<'_>) -> Result<Option<Edge>> {
        let mut applier = self.applier(job);
        let ceiling = applier.arena.len().saturating_add(nodes);
        applier.ceiling = ceiling;
        match call(&mut applier) {
            Err(Error::TooLarge { what: NEW_NODES, .. }) => Ok(None),
            result => Ok(Some(result?).filter(|_| self.store.arena.len() <= ceiling)),
        }
    }

    /// Runs an operation under the job's limit on nodes, and reorders before or amid it if that is on.
    #[inline(never)]
    pub(crate) fn run_watched(&mut self, job: Job<'_>, call: Call<'_>) -> Result<Edge> {
        let (limit, mut allowance) = (pleach_base::node_limit(job.limits), usize::MAX);
        if job.tuning.reorders {
            if self.store.is_due_to_reorder(&job) {
                self.store.reorder_now(&job)?;
            }
            allowance = self.store.allowance(&job);
        }
        loop {
            if let Some(edge) = self.run_up_to(job, allowance.min(limit), call)? {
                return Ok(edge);
            } else if allowance >= limit {
                return Err(Error::too_large(NEW_NODES, limit as u64));
            }
            // The order should suit the result, and a sweep makes no node until it ends. A recursion does.
            self.shrink();
            let tuning = Tuning { steps: job.tuning.steps.max(1), sweeps: false, ..*job.tuning };
            self.run_up_to(Job { tuning: &tuning, ..job }, allowance / SAMPLE, call)?;
            self.store.reorder_now(&job)?;
            allowance = allowance.max(1).saturating_mul(GROWTH);
        }
    }
}
