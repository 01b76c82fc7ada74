//! The numbers that weigh the solutions of a CNF, which may be beyond the range of a double.

use std::fmt;

use pleach_base::decimal::{Decimal, double, is_whole};
use pleach_base::{BigUint, WideFloat};

/// A multiplier stands for free variables, and no formula has more than this.
const MOST_TWOS: usize = 1 << 24;

/// `digits` times 10 to the power `tens`, which is 0 for all that a double holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Factor {
    /// The number itself, or its first digits.
    pub digits: f64,
    /// The power of ten.
    pub tens: i64,
}

impl Factor {
    /// A decimal number or a fraction, in the range of [`WideFloat::from_decimal`].
    pub fn parse(text: &str) -> Option<Self> {
        let (above, below) = text.split_once('/').unwrap_or((text, "1"));
        if let (Some(above), Some(below)) = (double(above), double(below)) {
            let digits = above / below;
            if digits.is_normal() || (above == 0.0 && below != 0.0) {
                return Some(Self { digits, tens: 0 });
            }
        }
        let (above, below) = (Self::scientific(above)?, Self::scientific(below)?);
        let factor =
            Self { digits: above.digits / below.digits, tens: above.tens.checked_sub(below.tens)? };
        let nearest = factor.wide()?.to_f64();
        if nearest.is_normal() || factor.digits == 0.0 {
            return Some(Self { digits: nearest, tens: 0 });
        }
        Some(factor)
    }

    /// A decimal number of any length, with its first digit just after the point.
    fn scientific(text: &str) -> Option<Self> {
        let (number, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let unsigned = number.strip_prefix(['-', '+']).unwrap_or(number);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let all = format!("{whole}{fraction}");
        if !is_whole(&all) {
            return None;
        }
        let significant = all.trim_start_matches('0');
        let size: f64 = format!("0.{significant}0").parse().ok()?;
        let shift = significant.len() as i64 - fraction.len() as i64;
        Some(Self {
            digits: if number.starts_with('-') { -size } else { size },
            tens: exponent.parse::<i64>().ok()?.checked_add(shift)?,
        })
    }

    /// The number, unless it is past the range of that type.
    pub fn wide(self) -> Option<WideFloat> {
        WideFloat::from_decimal(self.digits, self.tens)
    }

    /// The number, or NaN if no double holds it.
    pub fn double(self) -> f64 {
        if self.tens == 0 { self.digits } else { f64::NAN }
    }

    /// The rest of 1 after the number of this text, if that is between 0 and 1. It is worked out in decimals, as
    /// doubles would lose the digits of 1 − 0.999999999.
    pub fn complement(text: &str) -> Option<Self> {
        let size = Self::parse(text)?.wide()?.to_f64();
        if size.is_sign_negative() || size > 1.0 {
            return None;
        } else if size < 0.5 {
            return Some(Self { digits: 1.0 - size, tens: 0 });
        }
        let (above, below) = text.split_once('/').unwrap_or((text, "1"));
        let rest = Decimal::parse(below)? - Decimal::parse(above)?;
        Self::parse(&format!("{}e{}/{below}", rest.digits(), rest.tens()))
            .filter(|rest| rest.digits >= 0.0)
    }
}

/// What a preprocessor took out of a CNF's count, from a line such as `c MUST MULTIPLY BY 2**4`. It
/// prints as it was written.
#[derive(Clone, Debug, PartialEq)]
pub struct Multiplier {
    text: String,
    whole: Option<BigUint>,
    pub(crate) wide: WideFloat,
}

impl Multiplier {
    /// A whole number, a power of two, a decimal number or a fraction.
    pub fn parse(text: &str) -> Option<Self> {
        if let Some(power) = text.strip_prefix("2**").or(text.strip_prefix("2^")) {
            let power = power.parse::<usize>().ok().filter(|&power| power <= MOST_TWOS)?;
            let (whole, wide) = (BigUint::from(1u8) << power, WideFloat::new(1.0, power as i64));
            return Some(Self { text: text.into(), whole: Some(whole), wide });
        }
        let wide = Factor::parse(text)?.wide()?;
        let digits = match text.split_once('.') {
            Some((whole, fraction)) if fraction.bytes().all(|byte| byte == b'0') => whole,
            _ => text.strip_suffix("/1").unwrap_or(text),
        };
        Some(Self { text: text.into(), whole: digits.parse().ok(), wide })
    }

    /// The number, if it is written as a whole one. Any other is part of a weighted count only.
    pub fn whole(&self) -> Option<&BigUint> {
        self.whole.as_ref()
    }

    /// Whether the two are one number, however they are written.
    pub fn is_equal_to(&self, other: &Self) -> bool {
        match (&self.whole, &other.whole) {
            (Some(first), Some(second)) => first == second,
            _ => self.wide == other.wide,
        }
    }
}

/// The multiplier 1.
impl Default for Multiplier {
    fn default() -> Self {
        Self { text: "1".into(), whole: Some(1u8.into()), wide: WideFloat::ONE }
    }
}

impl fmt::Display for Multiplier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
