//! How much is spent on what. Most formulas are easy, so each costly step waits until the cheap ones have failed.
//!
//! 1. Gates are resolved away, and the search gets a short trial.
//! 2. The backbone and the other defined variables are found by search, and so is a narrower decomposition.
//! 3. The search runs to its end, in a [contest](crate::contest) with other methods.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use pleach_base::{Team, attempt_while};
use pleach_core::{Budget, Error, Result};
use pleach_frontier::order::Decomposition;

use crate::counter::Tuning;
use crate::pace::Pace;
use crate::prepared::Prepared;
use crate::reduce::Reduced;

/// Up to this width, the states of two decompositions tell which search is the shorter.
const NARROW: usize = 32;

/// The trial of a dissected formula is longer by so many steps for each literal. Its search takes nearly linear time, and so
/// gains nothing from the costly steps.
const DISSECTED_STEPS: u64 = 2000;

/// Which steps are taken. Tests turn them off, and make the sizes small.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strategy {
    pub(crate) uses_gates: bool,
    pub(crate) trial_steps: u64,
    pub(crate) uses_searches: bool,
    /// Whether the builders of diagrams have the first turns on a small core.
    pub(crate) starts_builders_early: bool,
    /// Whether the search races them. If not, whatever the trial leaves is theirs to answer.
    pub(crate) races_search: bool,
    /// The counted variables that one search of a network settles.
    pub(crate) batch: usize,
    pub(crate) tuning: Tuning,
}

impl Default for Strategy {
    fn default() -> Self {
        Self {
            uses_gates: true,
            trial_steps: 15_000_000,
            uses_searches: true,
            starts_builders_early: true,
            races_search: true,
            batch: 8,
            tuning: Tuning::default(),
        }
    }
}

/// What the search makes of a formula.
pub(crate) type Search<'a, T> = &'a (dyn Fn(&Prepared, Tuning, &mut Pace<'_>) -> Result<T> + Sync);

/// Where the first two steps end.
pub(crate) enum Trial<T> {
    Answered(T),
    /// With the part of its steps that the trial spent on finding solutions.
    Hard(Prepared, f64),
}

impl Strategy {
    /// The answer of a short search, if it has one. It goes on past its steps while `is_waiting` is set.
    fn try_briefly<T: Send>(
        self,
        reduced: &Reduced,
        search: Search<'_, T>,
        is_waiting: &AtomicBool,
        pace: &mut Pace<'_>,
    ) -> Result<Option<T>> {
        if self.trial_steps == 0 {
            return Ok(None);
        }
        let prepared = Prepared::new(reduced, Decomposition::quick, pace.limits)?;
        let tuning = Tuning { lone_steps: None, ..self.tuning };
        let literals = if prepared.is_dissected { prepared.core.literal_count() } else { 0 };
        let steps = self.trial_steps + DISSECTED_STEPS * literals as u64;
        attempt_while(
            |spent| spent < steps || is_waiting.load(Relaxed),
            || search(&prepared, tuning, pace),
        )
    }

    /// Where the search may use threads, the second step runs beside the trial, which goes on at least until that ends.
    pub(crate) fn trial<T: Send>(
        self,
        mut reduced: Reduced,
        search: Search<'_, T>,
        pace: &mut Pace<'_>,
    ) -> Result<Trial<T>> {
        if self.uses_gates {
            reduced.by_gates(pace)?;
        }
        let (limits, team) = (pace.limits, Team::of(pace.limits));
        let (trial, is_reducing) = (&mut Pace::new(limits), &AtomicBool::new(false));
        if team.size() == 1 || self.tuning.lone_steps.is_none() {
            return Ok(match self.try_briefly(&reduced, search, is_reducing, trial)? {
                Some(answer) => Trial::Answered(answer),
                None => Trial::Hard(self.prepare(reduced, pace)?, trial.solving_part()),
            });
        }
        let doubt = Budget::new();
        let try_briefly = || {
            let tried = self.try_briefly(&reduced, search, is_reducing, trial);
            if !matches!(tried, Ok(None)) {
                doubt.cancel();
            }
            tried
        };
        let reduce = || {
            let mut further = reduced.clone();
            is_reducing.store(true, Relaxed);
            let outcome = doubt.scope(|| self.reduce(&mut further, &mut Pace::new(limits)));
            is_reducing.store(false, Relaxed);
            outcome.map(|()| further)
        };
        let (tried, further) = team.join(try_briefly, reduce);
        let reduced = match (tried?, further) {
            (Some(answer), _) => return Ok(Trial::Answered(answer)),
            (None, Err(Error::MemoryLimit { .. })) => {
                self.reduce(&mut reduced, pace).map(|()| reduced)?
            }
            (None, further) => further?,
        };
        Ok(Trial::Hard(self.decompose(&reduced, pace)?, trial.solving_part()))
    }

    fn reduce(self, reduced: &mut Reduced, pace: &mut Pace<'_>) -> Result<()> {
        if self.uses_searches { reduced.by_search(pace) } else { Ok(()) }
    }

    /// The formula or a denser one, whichever has the better decomposition. A second thread starts on that one at once.
    fn decompose(self, reduced: &Reduced, pace: &mut Pace<'_>) -> Result<Prepared> {
        let (limits, doubt) = (pace.limits, Budget::new());
        let first = || {
            let prepared = Prepared::new(reduced, Decomposition::thorough, limits);
            if !matches!(&prepared, Ok(prepared) if prepared.decomposition.width <= NARROW && self.uses_searches)
            {
                doubt.cancel();
            }
            prepared
        };
        let second = || {
            limits.check()?;
            let denser = reduced.denser(&mut Pace::new(limits))?;
            denser.map(|denser| Prepared::new(&denser, Decomposition::thorough, limits)).transpose()
        };
        let (prepared, other) = Team::of(limits).join(first, || doubt.scope(second));
        let prepared = prepared?;
        if doubt.check().is_err() {
            return Ok(prepared);
        }
        Ok(other?
            .filter(|other| other.decomposition.states < prepared.decomposition.states)
            .unwrap_or(prepared))
    }

    pub(crate) fn prepare(self, mut reduced: Reduced, pace: &mut Pace<'_>) -> Result<Prepared> {
        self.reduce(&mut reduced, pace)?;
        self.decompose(&reduced, pace)
    }
}
