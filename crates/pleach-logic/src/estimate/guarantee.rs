//! How large a cell is, and how many rounds there are, for an error and a chance of missing it.

use std::f64::consts::SQRT_2;

use pleach_core::{BigUint, Result, require};

/// An estimate is between the count over 1 + ε and the count times 1 + ε, but for a chance of at most δ.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guarantee {
    epsilon: f64,
    delta: f64,
    pub(super) seed: u64,
}

/// An ε of 0.8, a δ of 0.2, and the seed 0.
impl Default for Guarantee {
    fn default() -> Self {
        Self { epsilon: 0.8, delta: 0.2, seed: 0 }
    }
}

/// The chance that most of an odd number of rounds fail, if each does so with this chance.
fn of_majority(rounds: u32, chance: f64) -> f64 {
    let step = |failures: u32| {
        (f64::from(failures) / f64::from(rounds - failures + 1) * (1.0 - chance) / chance).ln()
    };
    let (mut logarithm, mut sum) = (f64::from(rounds) * chance.ln(), 0.0);
    for failures in (rounds.div_ceil(2)..=rounds).rev() {
        sum += logarithm.exp();
        logarithm += step(failures);
    }
    sum
}

impl Guarantee {
    /// Fails unless ε is at least 0.001, and δ is between 0 and 1. The time grows with 1/ε², and with the logarithm of 1/δ.
    pub fn new(epsilon: f64, delta: f64) -> Result<Self> {
        require!(
            epsilon >= 0.001 && epsilon.is_finite(),
            "epsilon must be a number of at least 0.001, but is {epsilon}"
        );
        require!(delta > 0.0 && delta < 1.0, "delta must be above 0 and below 1, but is {delta}");
        Ok(Self { epsilon, delta, seed: 0 })
    }

    /// The same with other random numbers. Estimates with different seeds are independent.
    #[must_use]
    pub fn seeded(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Its ε.
    pub fn epsilon(self) -> f64 {
        self.epsilon
    }

    /// Its δ.
    pub fn delta(self) -> f64 {
        self.delta
    }

    /// The ε that is worked to. A larger one would save little, and the paper then rounds every cell to one size.
    fn tolerance(self) -> f64 {
        self.epsilon.min(2.0)
    }

    fn pivot(self) -> f64 {
        9.84 * (1.0 + 1.0 / self.tolerance()).powi(2)
    }

    /// A cell is small enough if it has fewer solutions than this.
    pub(super) fn threshold(self) -> usize {
        (self.pivot() * (1.0 + self.tolerance() / (1.0 + self.tolerance()))).ceil() as usize
    }

    /// The size to which a smaller cell is rounded up, and a bound on the chance that a round is too low all the same.
    fn rounding(self) -> (f64, f64) {
        match self.tolerance() {
            epsilon if epsilon < SQRT_2 - 1.0 => {
                ((1.0 + 2.0 * epsilon).sqrt() / 2.0 * self.pivot(), 0.262)
            }
            ..1.0 => (self.pivot() / SQRT_2, 0.157),
            _ => (self.pivot(), 0.085),
        }
    }

    pub(super) fn rounds(self) -> u32 {
        const TOO_HIGH: f64 = 0.169;
        let is_enough = |&rounds: &u32| {
            of_majority(rounds, self.rounding().1) + of_majority(rounds, TOO_HIGH) <= self.delta
        };
        (1..u32::MAX).step_by(2).find(is_enough).expect("the chance falls to 0")
    }

    /// The estimate from a cell of so many XORs and solutions.
    pub(super) fn of_cell(self, xors: usize, solutions: usize) -> BigUint {
        const FRACTION: usize = 24;
        let size = (solutions as f64).max(self.rounding().0) * f64::from(1 << FRACTION);
        ((BigUint::from(size as u64) << xors) + (1u32 << (FRACTION - 1))) >> FRACTION
    }
}

#[test]
fn the_sizes_are_those_of_the_paper() {
    let sizes =
        |epsilon, delta| Guarantee::new(epsilon, delta).map(|it| (it.threshold(), it.rounds()));
    assert_eq!([sizes(0.8, 0.2), sizes(0.8, 0.001)], [Ok((72, 3)), Ok((72, 19))]);
    assert!(sizes(0.0, 0.2).is_err() && sizes(0.8, 1.0).is_err() && sizes(f64::NAN, 0.2).is_err());
}
