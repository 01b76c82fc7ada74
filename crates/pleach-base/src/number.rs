//! A number that is an integer, an exact fraction or a double.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::error::{Error, Result};
use crate::require;

/// An integer of any size, an exact fraction, or a double.
///
/// `From` makes one of an integer or an `f64`. Numbers compare by their exact values, so the integer 1 equals the double 1.0.
/// A double has one zero and one NaN: -0.0 becomes 0.0.
///
/// ```
/// # use pleach_base::Number;
/// let third = Number::fraction(2, 6)?;
/// assert_eq!(third.to_string(), "1/3");
/// assert!(third.is_exact() && third > Number::from(0.333));
/// assert_eq!(Number::fraction(6, 2)?, 3.into());
/// # Ok::<(), pleach_base::Error>(())
/// ```
#[derive(Clone)]
pub struct Number(Form);

#[derive(Clone)]
enum Form {
    Small(i64),
    /// In lowest terms, and no `i64`.
    Large(Box<BigRational>),
    Float(f64),
}

/// An operator on two numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
}

impl Arithmetic {
    /// The result for doubles. Zero times anything is zero, and the least or greatest of NaN and anything is NaN.
    #[inline(always)]
    pub fn on_floats(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply if a == 0.0 || b == 0.0 => 0.0,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            _ if a.is_nan() || b.is_nan() => f64::NAN,
            Self::Min => a.min(b),
            Self::Max => a.max(b),
        }
    }

    /// The result for small integers, if it is one too.
    #[inline(always)]
    pub fn on_small(self, a: i64, b: i64) -> Option<i64> {
        match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide => a.checked_div(b).filter(|quotient| quotient * b == a),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
        }
    }

    /// The exact result. Fails on a division by zero.
    pub fn on_fractions(self, a: &BigRational, b: &BigRational) -> Result<BigRational> {
        let ([a_top, b_top], [a_bottom, b_bottom]) =
            ([a, b].map(BigRational::numer), [a, b].map(BigRational::denom));
        Ok(match self {
            Self::Add => reduced(a_top * b_bottom + b_top * a_bottom, a_bottom * b_bottom),
            Self::Subtract => reduced(a_top * b_bottom - b_top * a_bottom, a_bottom * b_bottom),
            Self::Multiply => reduced(a_top * b_top, a_bottom * b_bottom),
            Self::Divide if b.is_zero() => {
                return Err(Error::InvalidArgument("an exact number is divided by zero".into()));
            }
            Self::Divide => reduced(a_top * b_bottom, a_bottom * b_top),
            Self::Min => std::cmp::min_by(a, b, |a, b| compare(a, b)).clone(),
            Self::Max => std::cmp::max_by(a, b, |a, b| compare(a, b)).clone(),
        })
    }
}

/// A fraction in lowest terms. The library's own takes quadratic time even where one part is short, as a denominator of 1 is.
pub fn reduced(numerator: BigInt, denominator: BigInt) -> BigRational {
    if numerator.is_zero() || denominator.is_one() {
        return numerator.into();
    }
    let [shorter, longer] = if numerator.bits() < denominator.bits() {
        [&numerator, &denominator]
    } else {
        [&denominator, &numerator]
    };
    let divisor = shorter.gcd(&(longer % shorter)) * denominator.signum();
    BigRational::new_raw(numerator / &divisor, denominator / divisor)
}

/// The library's own comparison recurses once for each term that two continued fractions share, which can fill the stack.
fn compare(a: &BigRational, b: &BigRational) -> Ordering {
    (a.numer() * b.denom()).cmp(&(b.numer() * a.denom()))
}

impl Number {
    /// The exact quotient. Fails if `denominator` is 0.
    pub fn fraction(numerator: impl Into<BigInt>, denominator: impl Into<BigInt>) -> Result<Self> {
        let denominator = denominator.into();
        require!(!denominator.is_zero(), "a fraction has the denominator 0");
        Ok(reduced(numerator.into(), denominator).into())
    }

    /// Whether it is an integer or a fraction, and not a double.
    pub fn is_exact(&self) -> bool {
        !matches!(self.0, Form::Float(_))
    }

    /// The nearest double.
    pub fn to_f64(&self) -> f64 {
        match &self.0 {
            Form::Small(small) => *small as f64,
            Form::Large(large) => large.to_f64().unwrap_or(f64::NAN),
            Form::Float(float) => *float,
        }
    }

    /// Its value, if it is an exact integer that fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        if let Form::Small(small) = self.0 { Some(small) } else { None }
    }

    /// Its exact value, in lowest terms. Infinity and NaN have none.
    pub fn to_fraction(&self) -> Option<BigRational> {
        self.as_fraction().map(Cow::into_owned)
    }

    fn as_fraction(&self) -> Option<Cow<'_, BigRational>> {
        match &self.0 {
            Form::Small(small) => Some(Cow::Owned(BigInt::from(*small).into())),
            Form::Large(large) => Some(Cow::Borrowed(large)),
            Form::Float(float) => BigRational::from_float(*float).map(Cow::Owned),
        }
    }

    /// The order of the values, with NaN after all others.
    pub fn total_cmp(&self, other: &Self) -> Ordering {
        let is_nan = |number: &Self| matches!(number.0, Form::Float(float) if float.is_nan());
        self.partial_cmp(other).unwrap_or_else(|| is_nan(self).cmp(&is_nan(other)))
    }

    /// The memory that it takes.
    #[doc(hidden)]
    pub fn bytes(&self) -> usize {
        let Form::Large(large) = &self.0 else { return size_of::<Self>() };
        let digits = (large.numer().bits() + large.denom().bits()) as usize / 8;
        size_of::<Self>() + 2 * size_of::<BigRational>() + digits
    }

    /// The one form of a double's value.
    #[doc(hidden)]
    #[inline(always)]
    pub fn normal(float: f64) -> f64 {
        if float.is_nan() { f64::NAN } else { float + 0.0 }
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match (&self.0, &other.0) {
            (Form::Small(a), Form::Small(b)) => a.partial_cmp(b),
            (Form::Float(a), Form::Float(b)) => a.partial_cmp(b),
            (Form::Float(a), _) if !a.is_finite() => a.partial_cmp(&0.0),
            (_, Form::Float(b)) if !b.is_finite() => 0f64.partial_cmp(b),
            (Form::Float(a), &Form::Small(b)) if b.unsigned_abs() >> f64::MANTISSA_DIGITS == 0 => {
                a.partial_cmp(&(b as f64))
            }
            _ => Some(compare(&*self.as_fraction()?, &*other.as_fraction()?)),
        }
    }
}

/// `3`, `1/3` or `0.5`. A double always has a point or an exponent, unless it is `inf` or `NaN`.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Form::Small(small) => small.fmt(f),
            Form::Large(large) => large.fmt(f),
            Form::Float(float) => fmt::Debug::fmt(float, f),
        }
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl From<f64> for Number {
    #[inline]
    fn from(float: f64) -> Self {
        Self(Form::Float(Self::normal(float)))
    }
}

impl From<BigRational> for Number {
    fn from(fraction: BigRational) -> Self {
        let small = fraction.numer().to_i64().filter(|_| fraction.denom().is_one());
        Self(small.map_or_else(|| Form::Large(Box::new(fraction)), Form::Small))
    }
}

impl From<&Self> for Number {
    fn from(number: &Self) -> Self {
        number.clone()
    }
}

macro_rules! from_integers {
    ($($small:ty),*; $($large:ty),*) => {
        $(impl From<$small> for Number {
            #[inline]
            fn from(integer: $small) -> Self {
                Self(Form::Small(integer.into()))
            }
        })*
        $(impl From<$large> for Number {
            fn from(integer: $large) -> Self {
                BigRational::from(BigInt::from(integer)).into()
            }
        })*
    };
}

from_integers!(i8, u8, i16, u16, i32, u32, i64; u64, usize, i128, u128, BigInt, BigUint);
