//! An estimate of a count, with a guarantee.
//!
//! Random XORs over an independent support cut the solutions into cells. One cell is halved until it has few enough to list, and
//! those are multiplied back. The estimate is the median of several such rounds. The method and its bounds are those of ApproxMC6:
//! Yang and Meel, "Rounding meets approximate model counting", CAV 2023.

mod guarantee;
mod round;

pub use guarantee::Guarantee;
use pleach_base::count::Count;
use pleach_core::{BigUint, Result};
use rand::SeedableRng;
use rand_pcg::Pcg64;
use round::Round;

use crate::measure::Counting;
use crate::pace::Pace;
use crate::prepared::Prepared;
use crate::reduce::Reduced;

/// A number of solutions that may be an estimate.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Estimate {
    /// The number.
    pub count: BigUint,
    /// Whether it is known to be the exact one.
    pub is_exact: bool,
}

impl From<BigUint> for Estimate {
    /// An exact count.
    fn from(count: BigUint) -> Self {
        Self { count, is_exact: true }
    }
}

/// It is exact where the solutions are fewer than a cell may have.
pub(crate) fn estimate(
    reduced: &Reduced,
    guarantee: Guarantee,
    pace: &mut Pace<'_>,
) -> Result<Estimate> {
    let (prepared, support) = (Prepared::plain(reduced), reduced.support(pace)?);
    let support = Vec::from_iter(
        support
            .iter()
            .map(|var| prepared.core.variables.partition_point(|other| other < var) as u32),
    );
    let outside = BigUint::from(prepared.complete(&Counting, &Count::ONE)?);
    pace.limits.report("estimating", 0, 0);
    let (mut rng, mut estimates, mut guess) =
        (Pcg64::seed_from_u64(guarantee.seed), Vec::new(), None);
    let (core, most) = (&prepared.core, guarantee.threshold());
    for _ in 0..guarantee.rounds() {
        let (xors, solutions) =
            Round::new(core, &support, &mut rng, pace)?.smallest_cell(most, guess)?;
        if xors == 0 {
            return Ok((outside * solutions).into());
        }
        guess = Some(xors);
        estimates.push(guarantee.of_cell(xors, solutions));
    }
    estimates.sort_unstable();
    Ok(Estimate { count: outside * &estimates[estimates.len() / 2], is_exact: false })
}
