//! The number by which a preprocessed CNF's count is to be multiplied.

use std::fmt;

use pleach_base::decimal::BigInt;
use pleach_base::{BigUint, Error, Factor, Result};

/// A multiplier stands for free variables, and no formula has more than this.
const MOST_TWOS: usize = 1 << 24;

/// What a preprocessor took out of a CNF's count, from a line such as `c MUST MULTIPLY BY 2**4`. It
/// prints as it was written.
#[derive(Clone, Debug, PartialEq)]
pub struct Multiplier {
    text: String,
    whole: Option<BigUint>,
    pub(crate) factor: Factor,
}

impl Multiplier {
    /// A whole number, a power of two, a decimal number or a fraction.
    pub fn parse(text: &str) -> Option<Self> {
        if let Some(power) = text.strip_prefix("2**").or(text.strip_prefix("2^")) {
            let power = power.parse::<usize>().ok().filter(|&power| power <= MOST_TWOS)?;
            let whole = BigUint::from(1u8) << power;
            let factor = BigInt::from(whole.clone()).into();
            return Some(Self { text: text.into(), whole: Some(whole), factor });
        }
        let factor = Factor::parse(text)?;
        let digits = match text.split_once('.') {
            Some((whole, fraction)) if fraction.bytes().all(|byte| byte == b'0') => whole,
            _ => text.strip_suffix("/1").unwrap_or(text),
        };
        Some(Self { text: text.into(), whole: digits.parse().ok(), factor })
    }

    /// That of a number. Fails if no file could hold it.
    #[doc(hidden)]
    pub fn of(factor: &Factor) -> Result<Self> {
        Self::parse(&factor.to_string()).ok_or(Error::too_large(
            "powers of ten in a multiplier",
            pleach_base::decimal::MOST_TENS as u64,
        ))
    }

    /// Itself, unless it is 1.
    #[doc(hidden)]
    pub fn unless_one(self) -> Option<Self> {
        (self.whole != Some(1u8.into())).then_some(self)
    }

    /// The number, if it is written as a whole one. Any other is part of a weighted count only.
    pub fn whole(&self) -> Option<&BigUint> {
        self.whole.as_ref()
    }

    /// Whether the two are one number, however they are written.
    pub fn is_equal_to(&self, other: &Self) -> bool {
        self.factor == other.factor
    }
}

/// The multiplier 1.
impl Default for Multiplier {
    fn default() -> Self {
        Self { text: "1".into(), whole: Some(1u8.into()), factor: Factor::default() }
    }
}

impl fmt::Display for Multiplier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
