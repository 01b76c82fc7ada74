//! Engines that count the same sets, by turns.

use std::time::{Duration, Instant};

use pleach_core::stepping::{Process, Spread};
use pleach_core::{BigUint, Error, Manager, Result, State};

/// An engine's next level, which gives the counts by cost after the last.
pub(super) type Stepper<'a> = Box<dyn FnMut() -> Result<Option<Vec<BigUint>>> + 'a>;

pub(super) fn stepper<'a, S: State + 'a>(
    manager: &'a Manager,
    process: impl Process<State = S> + 'a,
    most: u64,
) -> Result<Stepper<'a>> {
    let mut spread = Spread::new(manager, Box::new(process), most)?;
    Ok(Box::new(move || spread.step()))
}

pub(super) struct Racer<'a> {
    step: Stepper<'a>,
    pub(super) share: f64,
    spent: Duration,
}

/// Engines that take turns, each by its share of the time.
#[derive(Default)]
pub(super) struct Race<'a> {
    pub(super) racers: Vec<Racer<'a>>,
    failure: Option<Error>,
}

impl<'a> Race<'a> {
    pub(super) fn enter(&mut self, step: Stepper<'a>) {
        self.racers.push(Racer { step, share: 1.0, spent: Duration::ZERO });
    }

    /// Gives a turn to the one that is furthest behind. One that reaches a limit of size leaves the rest its memory.
    pub(super) fn turn(&mut self) -> Result<Option<Vec<BigUint>>> {
        let lead = |place: &usize| self.racers[*place].spent.div_f64(self.racers[*place].share);
        let Some(place) = (0..self.racers.len()).min_by_key(lead) else {
            return Err(self.failure.take().unwrap_or(Error::OutOfMemory));
        };
        let (racer, start) = (&mut self.racers[place], Instant::now());
        let outcome = (racer.step)();
        racer.spent += start.elapsed();
        match outcome {
            Err(error) if error.is_limit() && !matches!(error, Error::Stopped(_)) => {
                self.racers.remove(place);
                self.failure = Some(error);
                Ok(None)
            }
            outcome => outcome,
        }
    }

    pub(super) fn finish(mut self) -> Result<Vec<BigUint>> {
        loop {
            if let Some(counts) = self.turn()? {
                return Ok(counts);
            }
        }
    }
}
