//! Everything behind a manager's lock: the nodes, and what one operation leaves for the next.

use pleach_base::Limits;

use crate::apply::{Applier, Workspace};
use crate::job::{Job, Tuning};
use crate::store::Store;

pub(crate) struct Locked {
    pub(crate) store: Store,
    pub(crate) workspace: Workspace,
}

impl Locked {
    pub(crate) fn new(limits: &Limits, tuning: &Tuning) -> Self {
        Self { store: Store::new(limits, tuning.wide), workspace: Workspace::new(limits.memory()) }
    }

    /// Collects if it is time. Call it before reading any root, as it moves nodes.
    #[inline]
    pub(crate) fn begin_call(&mut self) {
        self.workspace.end_call();
        if self.store.is_due(|| self.workspace.is_dear()) && self.store.collect_in_time() {
            self.workspace.release();
        }
    }

    /// Collects, and gives back all the memory that live diagrams do not need.
    pub(crate) fn shrink(&mut self) {
        self.workspace.release();
        self.store.shrink();
    }

    #[inline]
    pub(crate) fn applier<'a>(&'a mut self, job: Job<'a>) -> Applier<'a> {
        Applier::new(&mut self.store, &mut self.workspace, job)
    }
}
