//! Floating-point numbers whose exponent does not run out.

use std::fmt;
use std::ops::{Add, Div, Mul, Sub};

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
        if !digits.is_finite() || tens.unsigned_abs() > 1_000_000 {
            return None;
        }
        let digits = Self::new(digits, 0);
        if tens == 0 {
            return Some(digits);
        }
        let power = Self::power_of_ten(tens.unsigned_abs());
        Some(if tens < 0 { digits / power } else { digits * power })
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

    /// 10 to a power, by squaring in 64-bit fixed point so that errors stay below an `f64`'s.
    fn power_of_ten(power: u64) -> Self {
        let times = |a: (u64, i64), b: (u64, i64)| {
            let product = u128::from(a.0) * u128::from(b.0);
            let shift = 64 - product.leading_zeros();
            ((product >> shift) as u64, a.1 + b.1 + i64::from(shift))
        };
        let (mantissa, exponent) =
            (0..64 - power.leading_zeros()).rev().fold((1 << 63, -63), |so_far, bit| {
                times(
                    times(so_far, so_far),
                    if power >> bit & 1 == 1 { (10 << 60, -60) } else { (1 << 63, -63) },
                )
            });
        Self::new(mantissa as f64, exponent)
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
        let tens = if self.exponent.abs() < 1000 {
            0
        } else {
            (self.exponent as f64 * std::f64::consts::LOG10_2) as i64
        };
        let power = Self::power_of_ten(tens.unsigned_abs());
        let text =
            format!("{:.14e}", if tens < 0 { *self * power } else { *self / power }.to_f64());
        let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
        match tens + exponent.parse::<i64>().unwrap_or(0) {
            -5..15 => text.parse::<f64>().unwrap_or(0.0).fmt(f),
            exponent => {
                write!(f, "{}e{exponent}", digits.trim_end_matches('0').trim_end_matches('.'))
            }
        }
    }
}
