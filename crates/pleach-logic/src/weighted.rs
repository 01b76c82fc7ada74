//! A weighted count by weights as they were written: exactly, or rounded so that each digit which is printed is right.

use std::collections::BTreeMap;

use pleach_base::decimal::BigInt;
use pleach_base::{Factor, FineFloat, Semiring, reduced};
use pleach_core::{BigRational, Error, Limits, Query, Result, Var, WideFloat};

use crate::measure::Weighing;
use crate::{Dnnf, Formula};

/// Rounding loses less than 2 to this power of what the solutions weigh without their signs. That allows for 2^30 operations on the way
/// to each term.
const LOST: i64 = -70;

/// The bits of all weights together, in an exact count. A product of longer numbers would take too long to keep to a time limit.
const MOST_BITS: u64 = 1 << 26;

/// For each variable, the weights of false and true. A variable past the last has 1 for both.
pub enum Weights {
    /// To about 30 digits.
    Fine(Vec<[FineFloat; 2]>),
    /// Whole numbers.
    Whole(Vec<[BigInt; 2]>),
}

/// A sum over solutions of the products of their [`Weights`].
pub enum Weight {
    /// Of [`Weights::Fine`].
    Fine(FineFloat),
    /// Of [`Weights::Whole`].
    Whole(BigInt),
}

pub(crate) fn weight_of<S: Semiring>(pairs: &[[S; 2]], place: usize, value: bool) -> S {
    pairs.get(place).map_or_else(S::one, |pair| pair[usize::from(value)].clone())
}

/// The [`Weight`] that `$sum` makes of the pairs of either kind.
macro_rules! weigh {
    ($weights:expr, |$pairs:ident| $sum:expr) => {
        Ok(match $weights {
            Weights::Fine($pairs) => Weight::Fine($sum),
            Weights::Whole($pairs) => Weight::Whole($sum),
        })
    };
}

impl Weights {
    /// The weight of a formula's solutions, by the places of its shown variables.
    pub fn of_formula(
        &self,
        formula: &Formula<'_>,
        manager: &pleach_core::Manager,
    ) -> Result<Weight> {
        weigh!(self, |pairs| formula.weigh(manager, pairs)?)
    }

    /// That of a decision-DNNF's.
    pub fn of_dnnf(&self, dnnf: &Dnnf) -> Result<Weight> {
        let places = 0..dnnf.variable_count();
        weigh!(self, |pairs| dnnf.weigh(&Weighing::new(
            places.map(|place| [false, true].map(|value| weight_of(pairs, place, value)))
        ))?)
    }

    /// That of a diagram's. `literal` gives the place and the number of a value.
    pub fn of_diagram(
        &self,
        query: &Query,
        literal: impl Fn(Var, u32) -> (usize, i64),
    ) -> Result<Weight> {
        weigh!(self, |pairs| query.sum_of_products(|var, slot| {
            let (place, number) = literal(var, slot);
            weight_of(pairs, place, number != 0)
        })?)
    }
}

impl Weight {
    /// The number, to about 30 digits.
    pub fn fine(self) -> FineFloat {
        match self {
            Self::Fine(fine) => fine,
            Self::Whole(whole) => Factor::from(whole).fine(),
        }
    }
}

/// The weights of a formula's literals, and a multiplier.
pub struct Weighted {
    /// For each variable, the weights of false and true, if it has any.
    pub pairs: Vec<Option<[Factor; 2]>>,
    /// What the sum is multiplied by.
    pub multiplier: Factor,
}

/// What gives the weight of the solutions.
type Sum<'a, E> = &'a dyn Fn(&Weights) -> Result<Weight, E>;

impl Weighted {
    /// The weighted count as a numerator, and the factors of its denominator with their powers. Each variable's weights are
    /// scaled to whole numbers, so that the search needs no fraction.
    fn scaled<E: From<Error>>(
        &self,
        sum: Sum<'_, E>,
        limits: &Limits,
    ) -> Result<(BigInt, BTreeMap<BigInt, u32>), E> {
        let all = self.pairs.iter().flatten().flatten().chain([&self.multiplier]);
        if all.map(Factor::bits).sum::<u64>() > MOST_BITS {
            return Err(Error::too_large("bits in the weights of an exact count", MOST_BITS).into());
        }
        let (multiplier, below) = self.multiplier.fraction().into_raw();
        let (mut pairs, mut denominators) = (Vec::new(), BTreeMap::from([(below, 1)]));
        for pair in &self.pairs {
            limits.check()?;
            let [low, high] = pair.clone().unwrap_or_default().map(|weight| weight.fraction());
            let (for_high, for_low) = reduced(low.denom().clone(), high.denom().clone()).into_raw();
            *denominators.entry(low.denom() * &for_low).or_default() += 1;
            pairs.push([low.numer() * for_low, high.numer() * for_high]);
        }
        let Weight::Whole(above) = sum(&Weights::Whole(pairs))? else {
            unreachable!("whole weights have a whole sum")
        };
        Ok((above * multiplier, denominators))
    }

    /// The weighted count in lowest terms.
    pub fn exact<E: From<Error>>(
        &self,
        sum: Sum<'_, E>,
        limits: &Limits,
    ) -> Result<BigRational, E> {
        let ((mut above, denominators), mut below) = (self.scaled(sum, limits)?, BigInt::from(1));
        // The divisor of two long numbers would take quadratic time. Those of the short factors take linear time.
        for (factor, mut power) in denominators {
            let mut left = BigInt::ZERO;
            while power > 0 && left != factor {
                limits.check()?;
                (above, left) = reduced(above, factor.clone()).into_raw();
                (below, power) = (below * &left, power - 1);
            }
            below *= factor.pow(power);
        }
        Ok(BigRational::new_raw(above, below))
    }

    /// The weighted count, to the 15 digits that it prints. If rounding leaves any of those in doubt, as where terms cancel, it is
    /// worked out exactly.
    pub fn rounded<E: From<Error>>(
        &self,
        sum: Sum<'_, E>,
        limits: &Limits,
    ) -> Result<WideFloat, E> {
        let fine = |pair: &Option<[Factor; 2]>| {
            pair.as_ref().map_or([FineFloat::ONE; 2], |pair| pair.each_ref().map(Factor::fine))
        };
        let weigh = |pairs| Ok::<_, E>(sum(&Weights::Fine(pairs))?.fine() * self.multiplier.fine());
        let signed = weigh(self.pairs.iter().map(fine).collect())?;
        let unsigned = if self.pairs.iter().flatten().flatten().any(Factor::is_negative) {
            weigh(self.pairs.iter().map(|pair| fine(pair).map(FineFloat::abs)).collect())?
        } else {
            signed
        };
        if !signed.is_in_doubt(unsigned.rounded() * WideFloat::new(1.0, LOST)) {
            return Ok(signed.printable());
        }
        let (above, denominators) = self.scaled(sum, limits)?;
        let below = denominators.into_iter().map(|(factor, power)| factor.pow(power)).product();
        Ok(FineFloat::printable_fraction(&above, &below))
    }
}
