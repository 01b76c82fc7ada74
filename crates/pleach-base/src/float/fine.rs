//! Floating-point numbers of twice the precision, for sums whose order is not fixed.

use std::ops::{Add, Mul};

use num_bigint::BigInt;
use num_traits::{FromPrimitive, Pow, ToPrimitive, Zero};

use super::wide::{WideFloat, power_of_two};
use crate::{Buffer, Packed, Result};

/// A [`WideFloat`] and its rounding error. Threads that add up the same terms in different orders get
/// results that differ only far past the digits that are printed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FineFloat {
    nearest: WideFloat,
    /// At the exponent of `nearest`.
    error: f64,
}

/// The rounded sum, and what the rounding lost.
#[inline]
fn exact_sum(a: f64, b: f64) -> (f64, f64) {
    let sum = a + b;
    let from_b = sum - a;
    (sum, (a - (sum - from_b)) + (b - from_b))
}

impl FineFloat {
    /// 0.
    pub const ZERO: Self = Self { nearest: WideFloat::ZERO, error: 0.0 };
    /// 1.
    pub const ONE: Self = Self { nearest: WideFloat::ONE, error: 0.0 };

    /// `large + small`, times 2 to the `exponent`.
    #[inline]
    fn new(large: f64, small: f64, exponent: i64) -> Self {
        let (sum, error) = exact_sum(large, small);
        let nearest = WideFloat::new(sum, exponent);
        let scale = power_of_two((exponent - nearest.exponent).clamp(-999, 999));
        Self { nearest, error: error * scale }
    }

    /// The nearest number of the usual precision.
    pub fn rounded(self) -> WideFloat {
        self.nearest
    }

    /// The same, or its neighbour if only that prints these digits.
    fn printing(self, digits: (i64, i64)) -> WideFloat {
        let WideFloat { mantissa, exponent } = self.nearest;
        let near = [mantissa, mantissa.next_up(), mantissa.next_down()]
            .map(|it| WideFloat::new(it, exponent));
        near.into_iter().find(|&near| Self::from(near).digits() == digits).unwrap_or(self.nearest)
    }

    /// The nearest number of the usual precision that prints the same digits.
    pub fn printable(self) -> WideFloat {
        self.printing(self.digits())
    }

    /// The same of a fraction whose denominator is positive. Half of the last digit is rounded away from 0.
    pub fn printable_fraction(above: &BigInt, below: &BigInt) -> WideFloat {
        let fine = Self::of_fraction(above, below);
        let at = |tens: i64| {
            let power = BigInt::from(10).pow((14 - tens).unsigned_abs());
            let halves =
                if tens < 14 { 2 * above * power / below } else { 2 * above / (below * power) };
            let halves = BigInt::to_i64(&halves)?;
            Some(((halves + halves.signum()) / 2, tens))
                .filter(|(digits, _)| digits.abs() < 10i64.pow(15))
        };
        let tens = fine.digits().1;
        fine.printing((tens - 1..=tens + 1).find_map(at).unwrap_or_default())
    }

    /// Whether a number that differs by this much could print other digits.
    pub fn is_in_doubt(self, error: WideFloat) -> bool {
        (self + error.into()).digits() != (self + (WideFloat::ZERO - error).into()).digits()
    }

    /// Its size.
    #[must_use]
    pub fn abs(self) -> Self {
        if self.nearest.is_negative() { self * WideFloat::new(-1.0, 0).into() } else { self }
    }

    /// A fraction whose denominator is not 0.
    pub fn of_fraction(above: &BigInt, below: &BigInt) -> Self {
        if above.is_zero() {
            return Self::ZERO;
        }
        let exponent = above.bits() as i64 - below.bits() as i64 - 120;
        let quotient =
            if exponent < 0 { (above << -exponent) / below } else { (above >> exponent) / below };
        let large = quotient.to_f64().unwrap_or_default();
        let small = quotient - BigInt::from_f64(large).unwrap_or_default();
        Self::new(large, small.to_f64().unwrap_or_default(), exponent)
    }

    /// 10 to a power.
    pub fn power_of_ten(power: i64) -> Self {
        const TENTH: (f64, f64) = (0.1, -5.551115123125783e-18);
        let base = if power < 0 { Self::new(TENTH.0, TENTH.1, 0) } else { Self::new(10.0, 0.0, 0) };
        let power = power.unsigned_abs();
        let step = |so_far: Self, bit: u32| {
            so_far * so_far * if power >> bit & 1 == 1 { base } else { Self::ONE }
        };
        (0..u64::BITS - power.leading_zeros()).rev().fold(Self::ONE, step)
    }

    /// The nearest number of 15 digits, as those and the power of ten of the first.
    pub(super) fn digits(self) -> (i64, i64) {
        if self == Self::ZERO {
            return (0, 0);
        }
        // The logarithm is rounded, so it starts below, and goes up while there are too many digits.
        let mut tens = (self.abs().nearest.ln() * std::f64::consts::LOG10_E).floor() as i64 - 1;
        loop {
            let Self { nearest, error } = self * Self::power_of_ten(14 - tens);
            let (large, small) =
                (nearest.to_f64(), error * power_of_two(nearest.exponent.clamp(0, 999)));
            let whole = large.round_ties_even();
            let is_past = |side: f64| side * (large - whole) - 0.5 + side * small > 0.0;
            let digits = whole as i64 + i64::from(is_past(1.0)) - i64::from(is_past(-1.0));
            if digits.abs() < 10i64.pow(15) {
                return (digits, tens);
            }
            tens += 1;
        }
    }
}

impl From<WideFloat> for FineFloat {
    fn from(nearest: WideFloat) -> Self {
        Self { nearest, error: 0.0 }
    }
}

#[doc(hidden)]
impl Packed for FineFloat {
    #[inline]
    fn pack(&self, words: &mut Buffer<u64>) -> Result<()> {
        let WideFloat { mantissa, exponent } = self.nearest;
        words.extend([mantissa.to_bits(), exponent as u64, self.error.to_bits()].into_iter())
    }

    #[inline]
    fn unpack(words: &[u64]) -> Self {
        let nearest = WideFloat { mantissa: f64::from_bits(words[0]), exponent: words[1] as i64 };
        Self { nearest, error: f64::from_bits(words[2]) }
    }
}

impl Add for FineFloat {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let size = |number: Self| (number.nearest.mantissa != 0.0, number.nearest.exponent);
        let (large, small) = if size(self) >= size(other) { (self, other) } else { (other, self) };
        let scale = power_of_two((small.nearest.exponent - large.nearest.exponent).clamp(-999, 0));
        let (sum, error) = exact_sum(large.nearest.mantissa, small.nearest.mantissa * scale);
        Self::new(sum, error + large.error + small.error * scale, large.nearest.exponent)
    }
}

impl Mul for FineFloat {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        let (a, b) = (self.nearest.mantissa, other.nearest.mantissa);
        let error = a.mul_add(b, -(a * b)) + (a * other.error + b * self.error);
        Self::new(a * b, error, self.nearest.exponent + other.nearest.exponent)
    }
}

#[test]
fn the_order_of_terms_does_not_show() {
    let fine = |number: f64| FineFloat::from(WideFloat::new(number, -5000));
    let terms =
        (1..2000).map(|n| fine(1.0 / f64::from(n)) * fine(if n % 2 == 0 { -0.1 } else { 0.1 }));
    let forwards = terms.clone().fold(FineFloat::ZERO, Add::add).rounded();
    assert_eq!(forwards, terms.rev().fold(FineFloat::ZERO, Add::add).rounded());
    let sum = (forwards * WideFloat::new(10.0, 10000)).to_f64();
    assert!((sum - std::f64::consts::LN_2 - 1.0 / 3999.0).abs() < 1e-9);
    assert_eq!(fine(1e20) + fine(3.0) + fine(-1e20), fine(3.0));
}

#[test]
fn digits_are_those_of_the_standard_library() {
    let mut bits = 1u64;
    for _ in 0..20_000 {
        bits = crate::mix(bits + 7);
        let number = f64::from_bits(bits);
        if number.is_normal() {
            let (digits, tens) = FineFloat::from(WideFloat::new(number, 0)).digits();
            assert_eq!(format!("{digits}e{tens}"), format!("{number:.14e}").replace('.', ""));
        }
    }
}

#[test]
fn a_number_beside_a_tie_prints_its_own_last_digit() {
    let printed = |digits: &str| {
        let below = BigInt::from(10).pow(digits.len());
        FineFloat::of_fraction(&digits.parse().unwrap(), &below).printable().to_string()
    };
    for start in 987_654_321_098_761u64..987_654_321_098_769 {
        assert_eq!(printed(&format!("{start}4999999")), format!("0.{start}"));
        assert_eq!(printed(&format!("{start}5000001")), format!("0.{}", start + 1));
    }
}
