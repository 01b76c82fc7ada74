//! Floating-point numbers whose exponent does not run out.

use std::fmt;
use std::ops::{Add, Div, Mul, Sub};

use super::FineFloat;

/// A number with the precision of an `f64` and an exponent of 64 bits. It prints like an `f64`, in
/// scientific notation where it is very large or small, and to 15 digits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WideFloat {
    /// 0, or between 1 and 2 in size.
    pub(super) mantissa: f64,
    pub(super) exponent: i64,
}

/// 2 to a power of −1022 to 1023.
pub(super) fn power_of_two(exponent: i64) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

impl WideFloat {
    /// 0.
    pub const ZERO: Self = Self { mantissa: 0.0, exponent: 0 };
    /// 1.
    pub const ONE: Self = Self { mantissa: 1.0, exponent: 0 };

    /// A finite `number` times 2 to the `exponent`.
    #[inline]
    #[doc(hidden)]
    pub fn new(number: f64, exponent: i64) -> Self {
        const FIELD: u64 = 0x7ff << 52;
        match (number.to_bits() & FIELD) >> 52 {
            0 if number == 0.0 => Self::ZERO,
            0 => Self::new(number * power_of_two(64), exponent - 64),
            biased => {
                let mantissa = f64::from_bits(number.to_bits() & !FIELD | 1023 << 52);
                Self { mantissa, exponent: exponent + biased as i64 - 1023 }
            }
        }
    }

    /// `digits` times 10 to the power `tens`. It is `None` unless `digits` is finite and `tens` is
    /// at most a million in size, which keeps every product of weights within the exponent's range.
    pub fn from_decimal(digits: f64, tens: i64) -> Option<Self> {
        if !digits.is_finite() || tens.unsigned_abs() > crate::decimal::MOST_TENS as u64 {
            return None;
        }
        Some((FineFloat::from(Self::new(digits, 0)) * FineFloat::power_of_ten(tens)).rounded())
    }

    /// The nearest `f64`, which is 0 or infinite past that type's range.
    pub fn to_f64(self) -> f64 {
        let exponent = self.exponent.clamp(-2000, 2000);
        self.mantissa * power_of_two(exponent / 2) * power_of_two(exponent - exponent / 2)
    }

    /// Whether it is below 0.
    pub fn is_negative(self) -> bool {
        self.mantissa < 0.0
    }

    /// The natural logarithm.
    pub fn ln(self) -> f64 {
        self.mantissa.ln() + self.exponent as f64 * std::f64::consts::LN_2
    }
}

impl Add for WideFloat {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let is_larger =
            other.mantissa == 0.0 || (self.mantissa != 0.0 && self.exponent >= other.exponent);
        let (large, small) = if is_larger { (self, other) } else { (other, self) };
        Self::new(
            large.mantissa
                + small.mantissa * power_of_two((small.exponent - large.exponent).clamp(-999, 0)),
            large.exponent,
        )
    }
}

impl Sub for WideFloat {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + Self { mantissa: -other.mantissa, ..other }
    }
}

impl Mul for WideFloat {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::new(self.mantissa * other.mantissa, self.exponent + other.exponent)
    }
}

impl Div for WideFloat {
    type Output = Self;

    /// Panics if `other` is zero.
    #[inline]
    fn div(self, other: Self) -> Self {
        assert!(other.mantissa != 0.0, "attempt to divide by zero");
        Self::new(self.mantissa / other.mantissa, self.exponent - other.exponent)
    }
}

impl fmt::Display for WideFloat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (digits, tens) = FineFloat::from(*self).digits();
        if (-5..15).contains(&tens) {
            return format!("{digits}e{}", tens - 14).parse::<f64>().unwrap_or(0.0).fmt(f);
        }
        write!(f, "{}e{tens}", digits as f64 / 1e14)
    }
}
