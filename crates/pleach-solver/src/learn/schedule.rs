//! When a learning search restarts, and whether it then follows the model's phases or activity.

use crate::search::luby;

/// The conflicts of the first turn of the phases. Activity has twice as many after each.
const FIRST_TURN: u64 = 100;

/// The conflicts of the shortest run between restarts on Luby's schedule.
const RUN: u64 = 100;

/// How a learner searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// The phases first, always.
    Strict,
    /// The phases and activity by turns, near the best solution.
    Alternating,
    /// Activity alone, with the values that the variables last had, and quick restarts.
    Restless,
}

pub(super) struct Schedule {
    style: Style,
    pub(super) is_by_phases: bool,
    /// Whether activity takes the values of the best solution.
    pub(super) is_guided: bool,
    /// The conflicts at which the turn ends, and the run.
    turn_end: u64,
    run_end: u64,
    turn: u64,
    runs: u64,
}

pub(crate) fn tune(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |own| own.parse().unwrap())
}

impl Schedule {
    pub(super) fn new(style: Style, has_phases: bool) -> Self {
        let style = if style == Style::Strict && !has_phases { Style::Alternating } else { style };
        Self {
            style,
            is_by_phases: style != Style::Restless,
            is_guided: style != Style::Restless && tune("GUIDE", 1) == 1,
            turn_end: if style == Style::Alternating { FIRST_TURN } else { u64::MAX },
            run_end: RUN,
            turn: FIRST_TURN,
            runs: tune("GLUE", 0) << 40,
        }
    }

    /// Whether to restart now. `is_stale` says whether the last clauses were poor.
    #[inline]
    pub(super) fn takes_restart(
        &mut self,
        conflicts: u64,
        is_stale: impl FnOnce() -> bool,
    ) -> bool {
        if conflicts >= self.turn_end {
            self.is_by_phases = !self.is_by_phases;
            self.turn += if self.is_by_phases { self.turn / 2 } else { 0 };
            self.turn_end =
                conflicts + self.turn * if self.is_by_phases { 1 } else { tune("SHARE", 2) };
        } else if self.style == Style::Restless || (self.runs >> 40 > 0 && !self.is_by_phases) {
            return is_stale();
        } else if conflicts < self.run_end {
            return false;
        } else if self.is_by_phases {
            // The phases would make the same decisions again, so this is only a chance to tidy up.
            self.run_end = conflicts + 100 * RUN;
            return conflicts > 10 * RUN;
        }
        self.runs += 1;
        self.run_end = conflicts
            + if self.is_by_phases { 100 * RUN } else { RUN * luby(self.runs & 0xffffff) };
        true
    }
}
