//! Time, cancellation, memory and threads, as one value.

use std::sync::Arc;

use crate::budget::Budget;
use crate::error::Result;
use crate::memory::Memory;
use crate::scopes::Scopes;
use crate::team::Team;

/// What a job may use: a budget of time, an account of memory, and threads. A clone draws on the same.
///
/// A long job of your own can keep to a manager's limits by calling [`check`](Self::check) now and
/// then, and by charging its large tables to [`memory`](Self::memory).
#[derive(Clone)]
pub struct Limits {
    budget: Option<Budget>,
    memory: Memory,
    /// The most nodes that one call may make.
    nodes: usize,
    pub(crate) team: Arc<Team>,
}

impl std::fmt::Debug for Limits {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Limits")
            .field("time", &self.budget().remaining())
            .field("bytes", &self.memory.limit())
            .field("threads", &self.team.size())
            .finish()
    }
}

impl Limits {
    /// Up to 16 threads and so many bytes, with no end in time.
    #[doc(hidden)]
    pub fn new(threads: usize, bytes: usize) -> Self {
        let team = Arc::new(Team::new(threads));
        Self { budget: None, memory: Memory::new(bytes), nodes: usize::MAX, team }
    }

    /// The same memory and threads, under `budget` in place of any other.
    #[must_use]
    pub fn within(&self, budget: &Budget) -> Self {
        Self { budget: Some(budget.clone()), ..self.clone() }
    }

    /// Fails once the budget has ended, or that of a [`Budget::scope`] around the call.
    #[inline]
    pub fn check(&self) -> Result<()> {
        match &self.budget {
            Some(budget) => Ok(budget.check()?),
            None => Ok(Scopes::check()?),
        }
    }

    /// [`check`](Self::check), after it has told the scheduler of so many steps of work.
    #[inline]
    #[doc(hidden)]
    pub fn spend(&self, steps: usize) -> Result<()> {
        crate::report_work(steps as u64);
        self.check()
    }

    /// Whether [`check`](Self::check) can ever fail.
    #[inline]
    #[doc(hidden)]
    pub fn has_budget(&self) -> bool {
        self.budget.is_some() || Scopes::any()
    }

    /// The budget, or else that of the innermost scope, or else one with no end. Its deadline is the
    /// earliest that applies.
    pub fn budget(&self) -> Budget {
        let scopes = Scopes::current().0;
        let innermost = self.budget.as_ref().or(scopes.last()).cloned().unwrap_or_default();
        scopes.iter().fold(innermost, Budget::by_deadline_of)
    }

    /// Tells whoever watches the budget how far the job has come. A `total` of zero is unknown.
    #[inline]
    pub fn report(&self, phase: &'static str, done: usize, total: usize) {
        if let Some(budget) = &self.budget {
            budget.report(phase, done as u64, total as u64);
        } else if Scopes::any() {
            self.budget().report(phase, done as u64, total as u64);
        }
    }

    /// The account that the memory limit applies to.
    #[inline]
    pub fn memory(&self) -> &Memory {
        &self.memory
    }
}

/// The budget of `limits` without that of any scope, for a handle that outlives the call.
pub fn own_budget(limits: &Limits) -> Budget {
    limits.budget.clone().unwrap_or_default()
}

/// The most nodes that one call may make.
#[inline]
pub fn node_limit(limits: &Limits) -> usize {
    limits.nodes
}

/// The same limits, with that one changed.
pub fn with_node_limit(limits: &Limits, nodes: usize) -> Limits {
    Limits { nodes, ..limits.clone() }
}

/// Runs a job that has no way to fail: on the threads of `limits`, outside every budget and account.
pub fn without_limits<T>(limits: &Limits, job: impl FnOnce(&Limits) -> T) -> T {
    let lifted = Limits { budget: None, memory: Memory::new(usize::MAX), ..limits.clone() };
    Scopes::NONE.run(|| job(&lifted))
}
