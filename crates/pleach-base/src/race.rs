//! The scheduler. Where nothing tells in advance which engine suits a problem, several take turns.
//!
//! Each has a share of the [work](crate::report_work), and keeps what it has done between its turns. With one thread, the
//! turns fall alike on any machine.

use crate::error::{Error, Result};
use crate::memory::Memory;
use crate::work::work_done;

/// The steps of a turn: about 10 ms, beside which neither a change of threads nor a cold cache can be measured.
pub const TURN: u64 = 2_000_000;

/// About a millisecond. It suits entrants that need no thread, where many jobs take less than a usual turn.
pub const SHORT_TURN: u64 = TURN / 8;

/// Memory is short once less than this part of the limit is left, as a table that doubles would then fail.
const SHORT_OF_MEMORY: usize = 8;

/// Does a little work, and gives its answer once it has one. [`job`](crate::job) makes one of any work.
pub type Stepper<'a, T> = Box<dyn FnMut() -> Result<Option<T>> + 'a>;

/// A candidate, and the work that it is due.
pub struct Entrant<C> {
    /// What takes the turns.
    pub candidate: C,
    /// Its steps for each step of an entrant whose share is 1.
    pub share: f64,
    /// The steps that it gets before its share counts. If they are negative, it starts that much later.
    pub head_start: f64,
    /// Whether it is to leave its memory to the others once that is short.
    pub is_dispensable: bool,
    /// The steps that it has taken.
    pub spent: u64,
    turn: u64,
}

impl<C> Entrant<C> {
    /// Runs a turn, and charges it what that reports. `turn` is told the [`work_done`] at which it is to end.
    pub fn take_turn<R>(&mut self, turn: impl FnOnce(&mut C, u64) -> R) -> R {
        let start = work_done();
        let outcome = turn(&mut self.candidate, start + self.turn);
        self.spent += (work_done() - start).max(1);
        outcome
    }

    /// How far ahead of its share it would be after another turn.
    fn lead(&self) -> f64 {
        ((self.spent + self.turn) as f64 - self.head_start) / self.share
    }
}

/// Candidates for one answer.
pub struct Race<C> {
    /// Those that have not left, in the order of their entry.
    pub entrants: Vec<Entrant<C>>,
    memory: Memory,
    /// Why the last one left.
    failure: Error,
    turn: u64,
}

impl<C> Race<C> {
    /// A race with no entrant yet, within the limit of `memory`.
    pub fn new(memory: &Memory) -> Self {
        Self {
            entrants: Vec::new(),
            memory: memory.clone(),
            failure: Error::OutOfMemory,
            turn: TURN,
        }
    }

    /// The same with turns of [`SHORT_TURN`].
    pub fn with_short_turns(memory: &Memory) -> Self {
        Self { turn: SHORT_TURN, ..Self::new(memory) }
    }

    /// Adds a candidate with this share.
    pub fn enter(&mut self, candidate: C, share: f64) -> &mut Entrant<C> {
        let entrant = Entrant {
            candidate,
            share,
            head_start: 0.0,
            is_dispensable: false,
            spent: 0,
            turn: self.turn,
        };
        self.entrants.push_mut(entrant)
    }

    /// Drops the dispensable entrants if memory is short, and there are others.
    pub fn spare_memory(&mut self) {
        let is_short = self.memory.available() < self.memory.limit() / SHORT_OF_MEMORY;
        if is_short && self.entrants.iter().any(|entrant| !entrant.is_dispensable) {
            self.entrants.retain(|entrant| !entrant.is_dispensable);
        }
    }

    /// The places of so many entrants, whose turn it is. Of two that are level, the earlier goes first.
    pub fn furthest_behind(&self, count: usize) -> Vec<usize> {
        let mut places = Vec::from_iter(0..self.entrants.len());
        places.sort_by(|&a, &b| self.entrants[a].lead().total_cmp(&self.entrants[b].lead()));
        places.truncate(count);
        places
    }
}

impl<T> Race<Stepper<'_, T>> {
    /// Like [`new`](Self::new), for candidates that each want the answer first.
    pub fn of_steppers(memory: &Memory) -> Self {
        Self::new(memory)
    }

    /// Gives one turn. An entrant that reaches a limit of memory or size leaves the race, and its memory, to the others.
    pub fn turn(&mut self) -> Result<Option<T>> {
        self.spare_memory();
        let [place] = self.furthest_behind(1)[..] else { return Err(self.failure.clone()) };
        let outcome = self.entrants[place].take_turn(|step, end| {
            loop {
                match step() {
                    Ok(None) if work_done() < end => {}
                    outcome => return outcome,
                }
            }
        });
        match outcome {
            Err(error) if error.is_size() => {
                self.entrants.remove(place);
                self.failure = error;
                Ok(None)
            }
            outcome => outcome,
        }
    }

    /// The first answer, or else the error of the last entrant to leave.
    pub fn run(mut self) -> Result<T> {
        loop {
            if let Some(answer) = self.turn()? {
                return Ok(answer);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;
    use crate::{Limits, attempt, job, lock, report_work};

    /// Work of so many turns, which logs a letter for each.
    fn turns(log: &Mutex<String>, letter: char, turns: usize) -> Result<char> {
        let limits = Limits::new(1, 0);
        for _ in 0..turns {
            limits.check()?;
            lock(log).push(letter);
            report_work(TURN);
        }
        limits.check().map(|()| letter)
    }

    #[test]
    fn jobs_take_turns_by_their_shares_within_another_race_too() {
        let (log, memory) = (&Mutex::default(), &Memory::new(1 << 20));
        let inner = || {
            std::thread::scope(|scope| {
                let mut race = Race::of_steppers(memory);
                race.enter(job(scope, || turns(log, 'b', 99)), 1.0);
                race.enter(job(scope, || turns(log, 'c', 99)), 1.0);
                race.run()
            })
        };
        let winner = std::thread::scope(|scope| {
            let mut race = Race::of_steppers(memory);
            race.enter(job(scope, || turns(log, 'a', 7)), 2.0);
            race.enter(job(scope, inner), 1.0);
            race.run()
        });
        assert_eq!((winner, &**lock(log)), (Ok('a'), "aabaacaaba"));
    }

    #[test]
    fn one_that_runs_out_of_memory_leaves_the_race_to_the_others() {
        let mut race = Race::of_steppers(&Memory::new(1 << 20));
        race.enter(Box::new(|| Err(Error::OutOfMemory)), 1.0);
        race.enter(Box::new(|| Ok(Some(1))), 0.01);
        assert_eq!(race.run(), Ok(1));
    }

    #[test]
    fn an_attempt_ends_after_its_steps() {
        let log = &Mutex::default();
        assert_eq!(attempt(3 * TURN, || turns(log, 'a', 99)), Ok(None));
        assert_eq!(attempt(3 * TURN, || turns(log, 'b', 2)), Ok(Some('b')));
        assert_eq!(*lock(log), "aaabb");
    }
}
