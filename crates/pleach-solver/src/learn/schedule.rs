//! When a learning search restarts, and how it then decides.

use crate::search::luby;

/// The conflicts of the first turns, and of the longest. They grow by half with each round, so that an easy
/// model soon meets every way, and a hard one is seldom interrupted.
const FIRST_TURN: u64 = 100;
const LONGEST_TURN: u64 = 10_000;

/// The conflicts of the shortest run between restarts on Luby's schedule.
const RUN: u64 = 100;

/// How many such runs a search by the model's phases takes in one. It is many, as a restart would repeat its decisions.
const RUNS_BY_PHASES: u64 = 100;

/// The length of a turn of neighbourhoods, in eighths of the others: at first, and at most. It doubles after one
/// that found a better solution, and halves after any other.
const FIRST_EIGHTHS: u64 = 2;
const MOST_EIGHTHS: u64 = 64;

/// How a learner searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// The phases first, always.
    Strict,
    /// Every way by turns.
    Alternating,
    /// Never by the phases, nor towards the best solution.
    Restless,
}

/// How decisions are made for a while.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    Phases,
    /// By activity, with restarts on Luby's schedule.
    Steady,
    /// By activity, with a restart whenever the clauses get poor.
    Quick,
    /// Most variables first take their values of the best solution.
    Neighbourhoods,
}

#[derive(Default)]
pub(super) struct Schedule {
    /// The ways of a round, and the place of the present one.
    ways: &'static [Way],
    place: usize,
    /// Whether activity takes the values of the best solution.
    pub(super) is_guided: bool,
    /// The effort at which the turn ends, and the run.
    turn_end: u64,
    run_end: u64,
    turn: u64,
    runs: u64,
    eighths: u64,
    /// Whether an objective has a value yet, and whether that got better in this turn.
    has_best: bool,
    has_improved: bool,
}

impl Schedule {
    pub(super) fn new(style: Style, has_phases: bool) -> Self {
        let ways: &[Way] = match style {
            Style::Strict if has_phases => &[Way::Phases],
            Style::Restless => &[Way::Quick, Way::Neighbourhoods],
            _ => &[Way::Phases, Way::Steady, Way::Quick, Way::Neighbourhoods],
        };
        Self {
            ways,
            is_guided: style != Style::Restless,
            turn_end: if ways.len() > 1 { FIRST_TURN } else { u64::MAX },
            run_end: 10 * RUN,
            turn: FIRST_TURN,
            eighths: FIRST_EIGHTHS,
            ..Self::default()
        }
    }

    pub(super) fn way(&self) -> Way {
        self.ways[self.place]
    }

    pub(super) fn note_improvement(&mut self) {
        (self.has_best, self.has_improved) = (true, true);
    }

    fn next_turn(&mut self, effort: u64) {
        if self.way() == Way::Neighbourhoods && self.has_best {
            let eighths = if self.has_improved { 2 * self.eighths } else { self.eighths / 2 };
            self.eighths = eighths.clamp(1, MOST_EIGHTHS);
        }
        self.place = (self.place + 1) % self.ways.len();
        if self.place == 0 {
            self.turn = LONGEST_TURN.min(self.turn + self.turn / 2);
        }
        (self.turn_end, self.has_improved) = (effort + self.turn, false);
        match self.way() {
            Way::Neighbourhoods if !self.has_best => self.next_turn(effort),
            Way::Neighbourhoods => self.turn_end = effort + self.turn * self.eighths / 8,
            _ => {}
        }
    }

    /// Whether to restart now. `effort` is about the conflicts so far, and `is_stale` says whether the last clauses
    /// were poor.
    #[inline]
    pub(super) fn takes_restart(&mut self, effort: u64, is_stale: impl FnOnce() -> bool) -> bool {
        if effort >= self.turn_end {
            self.next_turn(effort);
        } else if self.way() == Way::Quick {
            return is_stale();
        } else if effort < self.run_end {
            return false;
        }
        self.runs += u64::from(self.way() == Way::Steady);
        // The phases would make the same decisions again, so their restart is only a chance to tidy up.
        let run = if self.way() == Way::Steady { luby(self.runs) } else { RUNS_BY_PHASES };
        self.run_end = effort + RUN * run;
        true
    }
}
