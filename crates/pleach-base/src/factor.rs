//! The numbers that weigh the solutions of a CNF, exactly as they were written. They may be far beyond the range of a double.

use std::fmt;
use std::ops::{Add, Mul};

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Pow, Signed, Zero};

use crate::decimal::{Decimal, MOST_TENS, digits_and_tens};
use crate::number::reduced;
use crate::{FineFloat, WideFloat};

/// A decimal with more zeros than this is printed with an exponent. A fraction has many more first, as few tools read one with that.
const MOST_ZEROS: u64 = 30;
const MOST_ZEROS_OF_FRACTION: u64 = 100_000;

/// A fraction times a power of ten.
#[derive(Clone, Debug)]
pub struct Factor {
    above: BigInt,
    /// It is positive.
    below: BigInt,
    tens: i64,
}

fn power_of_ten(power: i64) -> BigInt {
    BigInt::from(10).pow(power.max(0).unsigned_abs())
}

impl Factor {
    /// A decimal number or a fraction of two, with a power of ten of up to a million in size.
    pub fn parse(text: &str) -> Option<Self> {
        let (above, below) = text.split_once('/').unwrap_or((text, "1"));
        let (above, below) = (digits_and_tens(above)?, digits_and_tens(below)?);
        let tens = above.1.checked_sub(below.1)?;
        let is_valid = !below.0.is_zero() && (-MOST_TENS..=MOST_TENS).contains(&tens);
        is_valid.then(|| Self { above: above.0 * below.0.signum(), below: below.0.abs(), tens })
    }

    /// The shortest decimal that gives a double, times a power of ten.
    pub fn of_double(digits: f64, tens: i64) -> Option<Self> {
        let decimal = (digits.is_finite() && (-MOST_TENS..=MOST_TENS).contains(&tens))
            .then(|| Decimal::of(digits))?;
        Some(Self {
            above: decimal.digits().clone(),
            below: 1.into(),
            tens: tens + i64::from(decimal.tens()),
        })
    }

    /// The number, to about 30 digits.
    pub fn fine(&self) -> FineFloat {
        FineFloat::of_fraction(&self.above, &self.below) * FineFloat::power_of_ten(self.tens)
    }

    /// The number, to the precision of a double.
    pub fn wide(&self) -> WideFloat {
        self.fine().printable()
    }

    /// The number in lowest terms.
    pub fn fraction(&self) -> BigRational {
        reduced(&self.above * power_of_ten(self.tens), &self.below * power_of_ten(-self.tens))
    }

    /// About the bits of that fraction.
    pub fn bits(&self) -> u64 {
        self.above.bits() + self.below.bits() + self.tens.unsigned_abs() * 10 / 3
    }

    /// About the bytes that it has allocated.
    pub fn heap_bytes(&self) -> usize {
        48 + (self.above.bits() + self.below.bits()) as usize / 8
    }

    /// Whether it is below 0.
    pub fn is_negative(&self) -> bool {
        self.above.is_negative()
    }

    /// The rest of 1 after it, if it is between 0 and 1.
    pub fn complement(&self) -> Option<Self> {
        let may_be_within = !self.is_negative() && self.wide().to_f64() < 2.0;
        let rest = may_be_within
            .then(|| &Self::default() + &Self { above: -&self.above, ..self.clone() })?;
        (!rest.is_negative()).then_some(rest)
    }

    /// The numerators of both over one denominator and one power of ten.
    fn aligned(&self, other: &Self) -> [BigInt; 2] {
        [(self, other), (other, self)]
            .map(|(own, other)| &own.above * &other.below * power_of_ten(own.tens - other.tens))
    }
}

/// The factor 1.
impl Default for Factor {
    fn default() -> Self {
        BigInt::one().into()
    }
}

impl From<BigInt> for Factor {
    fn from(above: BigInt) -> Self {
        Self { above, below: 1.into(), tens: 0 }
    }
}

impl PartialEq for Factor {
    fn eq(&self, other: &Self) -> bool {
        let [own, other] = self.aligned(other);
        own == other
    }
}

impl Add for &Factor {
    type Output = Factor;

    fn add(self, other: Self) -> Factor {
        let above = self.aligned(other).into_iter().sum();
        Factor { above, below: (&self.below).mul(&other.below), tens: self.tens.min(other.tens) }
    }
}

impl Mul for &Factor {
    type Output = Factor;

    fn mul(self, other: Self) -> Factor {
        Factor {
            above: &self.above * &other.above,
            below: &self.below * &other.below,
            tens: self.tens + other.tens,
        }
    }
}

/// It prints exactly, in a form that [`parse`](Factor::parse) reads.
impl fmt::Display for Factor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { above, below, tens } = self;
        let (digits, sign) =
            (above.magnitude().to_string(), if above.is_negative() { "-" } else { "" });
        let (decimals, is_decimal) = (tens.unsigned_abs() as usize, below.is_one());
        let most_zeros = if is_decimal { MOST_ZEROS } else { MOST_ZEROS_OF_FRACTION };
        if above.is_zero() {
            f.write_str("0")
        } else if tens.unsigned_abs() > most_zeros + if *tens < 0 { digits.len() as u64 } else { 0 }
        {
            write!(f, "{above}e{tens}")?;
            if is_decimal { Ok(()) } else { write!(f, "/{below}") }
        } else if !is_decimal || *tens >= 0 || above.is_multiple_of(&power_of_ten(-tens)) {
            self.fraction().fmt(f)
        } else {
            let padded = "0".repeat((decimals + 1).saturating_sub(digits.len())) + &digits;
            let (whole, fraction) = padded.split_at(padded.len() - decimals);
            write!(f, "{sign}{whole}.{}", fraction.trim_end_matches('0'))
        }
    }
}

#[test]
fn a_factor_is_read_and_printed_exactly() {
    let factor = |text: &str| Factor::parse(text).unwrap();
    for (text, printed) in [
        ("0.250", "0.25"),
        ("-.5e1", "-5"),
        ("+2/-6", "-1/3"),
        ("1200", "1200"),
        ("0e99999999", "0"),
        ("3e-400000/7", "3e-400000/7"),
        (
            "0.1000000000000000000000000000000000000001",
            "0.1000000000000000000000000000000000000001",
        ),
    ] {
        assert_eq!((factor(text).to_string(), factor(printed)), (printed.into(), factor(text)));
    }
    for text in ["", "1/0", "1e1000001", "1_0", "--1", "nan", "1.2.3"] {
        assert_eq!(Factor::parse(text), None, "{text}");
    }
    assert_eq!(factor("0.999999999").complement(), Some(factor("1e-9")));
    assert_eq!(factor("1/3").complement(), Some(factor("2/3")));
    assert_eq!([factor("1.5").complement(), factor("-0.1").complement()], [None, None]);
}
