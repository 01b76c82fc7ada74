//! When a learning search restarts, and how it then decides.
//!
//! The plain ways take turns of equal numbers of conflicts. Each of the others then gets a share of the steps that those took.

use crate::search::luby;

/// The conflicts of the first turns, and of the longest. They grow by half with each round, so that an easy
/// model soon meets every way, and a hard one is seldom interrupted.
const FIRST_TURN: u64 = 100;
const LONGEST_TURN: u64 = 10_000;

/// A turn also ends after so many steps for each of its conflicts, and a few descents.
const STEPS_PER_CONFLICT: u64 = 30_000;
const DESCENTS: u64 = 4;

/// The conflicts of the shortest run between restarts on Luby's schedule.
const RUN: u64 = 100;

/// How many such runs a search by the model's phases takes in one. It is many, as a restart would repeat its decisions.
const RUNS_BY_PHASES: u64 = 100;

/// A way's luck stops rising here.
const MOST_LUCK: i32 = 4;

/// How a learner searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// The phases first, always.
    Strict,
    /// Every way by turns.
    Alternating,
    /// Never by the phases, nor towards the best solution. It is for proofs.
    Restless,
    /// From one solution to another nearby, which may be worse. It proves nothing.
    Roaming,
}

/// How decisions are made for a while.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Phases,
    /// By activity, with restarts on Luby's schedule.
    Steady,
    /// By activity, with a restart whenever the clauses get poor.
    Quick,
    /// With the linear relaxation.
    Relaxed,
    Cores,
    /// Most variables first take their values of the best solution.
    Neighbourhoods,
    Probing,
}

impl Way {
    fn is_plain(self) -> bool {
        matches!(self, Self::Phases | Self::Steady | Self::Quick)
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Effort {
    pub(super) conflicts: u64,
    pub(super) steps: u64,
}

/// What the shares of a way go by.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub(super) way: Way,
    /// The steps that it is owed. A turn that ran over leaves a debt.
    credit: f64,
    /// It rises with each of its turns that finds a better solution, and falls with each other.
    pub(super) luck: i32,
    has_improved: bool,
}

pub(super) struct Schedule {
    /// The ways of a round, and the place of the present one.
    slots: Vec<Slot>,
    place: usize,
    /// When the turn began, and when it ends.
    start: Effort,
    end: Effort,
    /// The conflicts of a plain turn, and the steps of those of this round.
    turn: u64,
    plain_steps: u64,
    /// About the steps of one descent.
    descent: u64,
    /// The conflicts at which the run ends.
    run_end: u64,
    runs: u64,
    /// A way that gets a large share however it does.
    forced: Option<Way>,
}

impl Schedule {
    pub(super) fn new(style: Style, has_phases: bool, forced: Option<Way>, descent: u64) -> Self {
        use Way::*;
        let ways: &[Way] = match (style, &forced) {
            (Style::Roaming, _) => &[Neighbourhoods],
            (_, Some(forced)) => &[*forced, Quick],
            (Style::Strict, _) if has_phases => &[Phases],
            (Style::Restless, _) => &[Quick, Relaxed, Cores, Probing],
            _ => &[Phases, Steady, Quick, Neighbourhoods, Relaxed, Cores, Probing],
        };
        let slots = ways
            .iter()
            .map(|&way| Slot { way, credit: 0.0, luck: 0, has_improved: false })
            .collect();
        let start = Effort::default();
        let mut schedule = Self {
            slots,
            place: 0,
            start,
            end: start,
            turn: FIRST_TURN,
            plain_steps: 0,
            descent,
            run_end: 10 * RUN,
            runs: 0,
            forced: None,
        };
        schedule.start_plain_turn();
        schedule.forced = forced;
        if ways.len() == 1 {
            schedule.end = Effort { conflicts: u64::MAX, steps: u64::MAX };
        }
        schedule
    }

    pub(super) fn way(&self) -> Way {
        self.slots[self.place].way
    }

    pub(super) fn note_improvement(&mut self) {
        self.slots[self.place].has_improved = true;
    }

    /// Has a way wait until it is owed so many steps more.
    pub(super) fn charge(&mut self, way: Way, steps: u64) {
        for slot in self.slots.iter_mut().filter(|slot| slot.way == way) {
            slot.credit -= steps as f64;
        }
    }

    fn start_plain_turn(&mut self) {
        let steps = self.turn * STEPS_PER_CONFLICT + DESCENTS * self.descent;
        self.end =
            Effort { conflicts: self.start.conflicts + self.turn, steps: self.start.steps + steps };
    }

    /// How much of the turn's steps has been taken.
    pub(super) fn part_done(&self, steps: u64) -> f64 {
        (steps - self.start.steps) as f64 / (self.end.steps - self.start.steps).max(1) as f64
    }

    #[inline]
    pub(super) fn is_turn_over(&self, now: Effort) -> bool {
        now.conflicts >= self.end.conflicts || now.steps >= self.end.steps
    }

    /// Whether even a neighbourhood has to end.
    pub(super) fn is_far_over(&self, now: Effort) -> bool {
        now.steps > self.end.steps.saturating_add(self.plain_steps + 4 * DESCENTS * self.descent)
    }

    /// Goes on to the next way that is owed any steps.
    pub(super) fn next_turn(&mut self, now: Effort, share_of: impl Fn(Slot) -> f64) {
        let (slot, steps) = (&mut self.slots[self.place], now.steps - self.start.steps);
        slot.credit = (slot.credit - steps as f64).min(0.0);
        let has_improved = std::mem::take(&mut slot.has_improved);
        slot.luck = if has_improved { slot.luck.max(0) + 1 } else { (slot.luck - 1).min(1) }
            .clamp(-10, MOST_LUCK);
        self.plain_steps += if slot.way.is_plain() { steps } else { 0 };
        self.start = now;
        loop {
            self.place = (self.place + 1) % self.slots.len();
            if self.place == 0 {
                self.turn = LONGEST_TURN.min(self.turn + self.turn / 2);
            }
            let is_first_plain =
                self.slots.iter().position(|it| it.way.is_plain()) == Some(self.place);
            self.plain_steps = if is_first_plain { 0 } else { self.plain_steps };
            let slot = &mut self.slots[self.place];
            if slot.way.is_plain() {
                return self.start_plain_turn();
            }
            let share = if self.forced == Some(slot.way) { 10.0 } else { share_of(*slot) };
            slot.credit += share * self.plain_steps as f64;
            if slot.credit > 0.0 {
                return self.end =
                    Effort { conflicts: u64::MAX, steps: now.steps + slot.credit as u64 };
            }
        }
    }

    /// Whether to restart now within a turn. `is_stale` says whether the last clauses were poor.
    #[inline]
    pub(super) fn takes_restart(
        &mut self,
        conflicts: u64,
        is_stale: impl FnOnce() -> bool,
    ) -> bool {
        match self.way() {
            Way::Quick => is_stale(),
            Way::Neighbourhoods | Way::Probing => false,
            _ if conflicts < self.run_end => false,
            way => {
                self.runs += u64::from(way != Way::Phases);
                // The phases would make the same decisions again, so their restart is only a chance to tidy up.
                self.run_end = conflicts
                    + RUN * if way == Way::Phases { RUNS_BY_PHASES } else { luby(self.runs) };
                true
            }
        }
    }

    /// Starts the first run of a turn.
    pub(super) fn start_run(&mut self, conflicts: u64) {
        self.run_end = 0;
        self.takes_restart(conflicts, || false);
    }
}
