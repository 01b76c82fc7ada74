//! Numbers as the decimals that people wrote, which add up with no rounding.

use std::ops::{Add, Sub};

pub use num_bigint::BigInt;
use num_traits::Zero;

/// The largest power of ten that is read. It keeps every product of weights within the range of a [`WideFloat`](crate::WideFloat).
pub const MOST_TENS: i64 = 1_000_000;

/// A decimal number as its digits, and the power of ten of the last.
pub(crate) fn digits_and_tens(text: &str) -> Option<(BigInt, i64)> {
    let (number, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let unsigned = number.strip_prefix(['-', '+']).unwrap_or(number);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let all = Some(format!("{whole}{fraction}")).filter(|all| is_whole(all))?;
    let significant = all.trim_end_matches('0');
    let (size, exponent) =
        (format!("0{significant}").parse::<BigInt>().ok()?, exponent.parse::<i64>().ok()?);
    let tens = if size.is_zero() {
        0
    } else {
        exponent
            .checked_add(significant.len().abs_diff(all.len()) as i64 - fraction.len() as i64)?
    };
    Some((if number.starts_with('-') { -size } else { size }, tens))
}

/// A whole number times a power of ten.
#[derive(Clone, Debug, Default)]
pub struct Decimal {
    digits: BigInt,
    tens: i32,
}

impl Decimal {
    /// `digits` times ten to the power `tens`.
    pub fn new(digits: impl Into<BigInt>, tens: i32) -> Self {
        Self { digits: digits.into(), tens }
    }

    /// The shortest decimal that gives a finite double. That is what was written, if it had at most 15 digits.
    pub fn of(number: f64) -> Self {
        // Most have only a few decimals, which arithmetic finds ten times as quickly as printing does.
        for (decimals, power) in (0..).zip([1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6]) {
            let digits = (number * power).round();
            if digits.abs() < 1e15 && digits / power == number {
                return Self::new(digits as i64, -decimals);
            }
        }
        let (digits, tens) = digits_and_tens(&format!("{number:e}")).unwrap_or_default();
        Self::new(digits, tens as i32)
    }

    /// The whole number that [`tens`](Self::tens) scales.
    pub fn digits(&self) -> &BigInt {
        &self.digits
    }

    /// The power of ten of its last digit.
    pub fn tens(&self) -> i32 {
        self.tens
    }

    /// How many times ten to the power `tens` it is. That must be no more than its own [`tens`](Self::tens).
    pub fn in_units(&self, tens: i32) -> BigInt {
        debug_assert!(tens <= self.tens);
        let zeros = self.tens.abs_diff(tens);
        match 10u64.checked_pow(zeros) {
            Some(power) => &self.digits * power,
            None => &self.digits * BigInt::from(10).pow(zeros),
        }
    }

    /// The nearest double.
    pub fn to_f64(&self) -> f64 {
        format!("{}e{}", self.digits, self.tens).parse().unwrap_or(f64::NAN)
    }
}

impl Add for Decimal {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let tens = self.tens.min(other.tens);
        Self { digits: self.in_units(tens) + other.in_units(tens), tens }
    }
}

impl Sub for Decimal {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + Self { digits: -other.digits, tens: other.tens }
    }
}

/// A number in the form of Rust and C, if a double holds it with its full precision.
pub fn double(text: &str) -> Option<f64> {
    let number: f64 = text.parse().ok()?;
    let digits = text.split(['e', 'E']).next()?;
    let is_zero = number == 0.0 && !digits.contains(|c| matches!(c, '1'..='9'));
    (number.is_normal() || is_zero).then_some(number)
}

/// Whether a text is digits alone.
pub fn is_whole(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The rest of 1 after a chance. In doubles, 1 − 0.999999999 would be wrong from its eighth digit.
pub fn complement(chance: f64) -> f64 {
    if chance.is_finite() { (Decimal::of(1.0) - Decimal::of(chance)).to_f64() } else { f64::NAN }
}

/// A whole number of a [`Scale`]'s unit.
pub trait Units:
    Clone
    + Ord
    + Default
    + Add<Output = Self>
    + Sub<Output = Self>
    + Into<BigInt>
    + Send
    + Sync
    + 'static
{
    /// The number, which the scale has shown to fit.
    fn fitting(number: BigInt) -> Self;
}

impl Units for i128 {
    fn fitting(number: BigInt) -> Self {
        number.try_into().expect("the scale is narrow")
    }
}

impl Units for BigInt {
    fn fitting(number: BigInt) -> Self {
        number
    }
}

/// A power of ten of which each of some costs is a whole multiple, so that their sums are compared exactly.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    tens: i32,
    /// No sum of the costs has more bits than this, in units.
    bits: usize,
}

impl Scale {
    /// The scale of these costs, which are finite.
    pub fn of(costs: impl Iterator<Item = f64>) -> Self {
        let (mut tens, mut sum) = (0, 1.0);
        for cost in costs.filter(|&cost| cost != 0.0) {
            tens = tens.min(Decimal::of(cost).tens);
            sum += cost.abs();
        }
        let bits = sum.min(f64::MAX).log2() - f64::from(tens) * std::f64::consts::LOG2_10;
        Self { tens, bits: bits.ceil() as usize }
    }

    /// Whether an `i128` holds every sum, with room for the differences between a few of them.
    pub fn is_narrow(self) -> bool {
        self.bits <= 120
    }

    /// About what one sum takes in memory.
    pub fn bytes(self) -> usize {
        if self.is_narrow() { size_of::<i128>() } else { 2 * size_of::<BigInt>() + self.bits / 8 }
    }

    /// One of the costs, in units.
    pub fn units<T: Units>(self, cost: f64) -> T {
        if cost == 0.0 { T::default() } else { T::fitting(Decimal::of(cost).in_units(self.tens)) }
    }

    /// The double that is nearest to so many units.
    pub fn cost(self, units: impl Units) -> f64 {
        Decimal::new(units, self.tens).to_f64()
    }
}
