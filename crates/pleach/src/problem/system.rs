//! A system of events as a form of a source. Its solutions are the states that it can reach.

use std::sync::OnceLock;

use pleach_core::{Manager, Result};
use pleach_names::Names;
use pleach_states::{StateSpace, States, System};

use super::kept::once;
use super::question::Question;

pub(super) struct SystemForm {
    pub(super) system: System,
    /// Whether only the states in which no event can happen are solutions.
    pub(super) wants_deadlocks: bool,
    /// A plain count does without it.
    pub(super) space: OnceLock<StateSpace>,
}

impl SystemForm {
    pub(super) fn space(&self, limits: &Manager) -> Result<&StateSpace> {
        once(&self.space, || self.system.explore(&limits.sibling()))
    }

    /// The solutions that meet a question's assumptions and conditions.
    pub(super) fn states(
        &self,
        question: &Question,
        names: &Names,
        limits: &Manager,
    ) -> Result<States> {
        let mut states = self.space(limits)?.reachable();
        if !question.assumed.is_empty() || !question.conditions.is_empty() {
            let (dd, labels) = (limits.sibling(), names.labels());
            states = states.in_diagram(
                &question.filter(&dd, &states.declare_in(&dd, labels)?, labels)?,
                labels,
            )?;
        }
        if self.wants_deadlocks { states.deadlocks() } else { Ok(states) }
    }
}
