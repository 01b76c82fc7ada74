//! Floating-point numbers of twice the precision, for sums whose order is not fixed.

use std::ops::{Add, Mul};

use super::wide::{WideFloat, power_of_two};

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
}

impl From<WideFloat> for FineFloat {
    fn from(nearest: WideFloat) -> Self {
        Self { nearest, error: 0.0 }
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
