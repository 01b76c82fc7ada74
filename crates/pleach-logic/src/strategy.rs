//! How much is spent on what. Most formulas are easy, so each costly step waits until the cheap ones have failed.
//!
//! 1. Gates are resolved away, and the search gets a short trial.
//! 2. The backbone and the other defined variables are found by search, and so is a narrower decomposition.
//! 3. The search runs to its end. The two builders of diagrams run beside it, on a small share of the steps.

use pleach_base::{Team, attempt};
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
            tuning: Tuning::default(),
        }
    }
}

/// What the search makes of a formula.
pub(crate) type Search<'a, T> = &'a (dyn Fn(&Prepared, Tuning, &mut Pace<'_>) -> Result<T> + Sync);

/// Where the first two steps end.
pub(crate) enum Trial<T> {
    Answered(T),
    Hard(Prepared),
}

impl Strategy {
    /// The answer of a short search, if it has one.
    fn try_briefly<T: Send>(
        self,
        reduced: &Reduced,
        search: Search<'_, T>,
        pace: &mut Pace<'_>,
    ) -> Result<Option<T>> {
        if self.trial_steps == 0 {
            return Ok(None);
        }
        let prepared = Prepared::new(reduced, Decomposition::quick, pace.limits)?;
        let tuning = Tuning { lone_steps: None, ..self.tuning };
        let literals = if prepared.is_dissected { prepared.core.literal_count() } else { 0 };
        attempt(self.trial_steps + DISSECTED_STEPS * literals as u64, || {
            search(&prepared, tuning, pace)
        })
    }

    /// Where the search may use threads, the second step runs beside the trial, until that has an answer.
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
        if team.size() == 1 || self.tuning.lone_steps.is_none() {
            return Ok(match self.try_briefly(&reduced, search, pace)? {
                Some(answer) => Trial::Answered(answer),
                None => Trial::Hard(self.prepare(reduced, pace)?),
            });
        }
        let doubt = Budget::new();
        let try_briefly = || {
            let tried = self.try_briefly(&reduced, search, pace);
            if !matches!(tried, Ok(None)) {
                doubt.cancel();
            }
            tried
        };
        let prepare = || doubt.scope(|| self.prepare(reduced.clone(), &mut Pace::new(limits)));
        let (tried, prepared) = team.join(try_briefly, prepare);
        Ok(match (tried?, prepared) {
            (Some(answer), _) => Trial::Answered(answer),
            (None, Err(Error::MemoryLimit { .. })) => Trial::Hard(self.prepare(reduced, pace)?),
            (None, prepared) => Trial::Hard(prepared?),
        })
    }

    pub(crate) fn prepare(self, mut reduced: Reduced, pace: &mut Pace<'_>) -> Result<Prepared> {
        if self.uses_searches {
            reduced.by_search(pace)?;
        }
        let mut prepared = Prepared::new(&reduced, Decomposition::thorough, pace.limits)?;
        if self.uses_searches
            && prepared.decomposition.width <= NARROW
            && let Some(denser) = reduced.denser(pace)?
        {
            let other = Prepared::new(&denser, Decomposition::thorough, pace.limits)?;
            if other.decomposition.states < prepared.decomposition.states {
                prepared = other;
            }
        }
        Ok(prepared)
    }
}
