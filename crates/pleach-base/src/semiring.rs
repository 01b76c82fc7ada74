//! What is added up over solutions. Diagrams, decision-DNNFs and the searches for components all take the union of
//! disjoint sets of assignments, and the product of sets over different variables.

use num_bigint::{BigInt, BigUint};

use crate::count::Count;
use crate::decimal::Units;
use crate::float::{FineFloat, WideFloat};

/// A value for sets of assignments.
pub trait Semiring: Clone + Send + Sync {
    /// That of no assignment.
    const ZERO: Self;

    /// That of the one assignment to no variable.
    fn one() -> Self;

    /// Takes the union with a disjoint set.
    fn add(&mut self, term: &Self);

    /// Takes the product with a set over other variables.
    fn multiply(&mut self, factor: &Self);

    /// The bytes that it has allocated.
    fn heap_bytes(&self) -> usize {
        0
    }

    /// The sum of all.
    #[inline]
    fn sum_of(terms: impl IntoIterator<Item = Self>) -> Self {
        let sum = terms.into_iter().reduce(|mut sum, term| {
            sum.add(&term);
            sum
        });
        sum.unwrap_or(Self::ZERO)
    }
}

macro_rules! numbers {
    ($($number:ty: $one:expr, $bytes:expr, |$a:ident, $b:ident| $add:expr, $multiply:expr;)+) => {$(
        impl Semiring for $number {
            const ZERO: Self = Self::ZERO;

            fn one() -> Self {
                $one
            }

            #[inline]
            fn add(&mut self, $b: &Self) {
                let $a = self;
                $add
            }

            #[inline]
            fn multiply(&mut self, $b: &Self) {
                let $a = self;
                $multiply
            }

            fn heap_bytes(&self) -> usize {
                $bytes(self)
            }
        }
    )+};
}

numbers! {
    Count: Self::ONE, Self::heap_bytes, |a, b| *a += b, *a *= b;
    // The allocator takes about 24 bytes beside the digits.
    BigUint: 1u8.into(), |number: &Self| 24 + number.bits() as usize / 8, |a, b| *a += b, *a *= b;
    BigInt: 1.into(), |number: &Self| 24 + number.bits() as usize / 8, |a, b| *a += b, *a *= b;
    WideFloat: Self::ONE, |_| 0, |a, b| *a = *a + *b, *a = *a * *b;
    FineFloat: Self::ONE, |_| 0, |a, b| *a = *a + *b, *a = *a * *b;
}

/// A count that is known to fit.
impl Semiring for u128 {
    const ZERO: Self = 0;

    fn one() -> Self {
        1
    }

    #[inline]
    fn add(&mut self, term: &Self) {
        *self += term;
    }

    #[inline]
    fn multiply(&mut self, factor: &Self) {
        *self *= factor;
    }
}

/// The least cost of any assignment, if there is one: the tropical semiring.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Least<T>(pub Option<T>);

impl<T: Units> Least<T> {
    /// The cost, where there is known to be an assignment.
    pub fn cost(&self) -> T {
        self.0.clone().unwrap_or_default()
    }
}

impl<T: Units> Semiring for Least<T> {
    const ZERO: Self = Self(None);

    fn one() -> Self {
        Self(Some(T::default()))
    }

    #[inline]
    fn add(&mut self, term: &Self) {
        if self.0.is_none() || (term.0.is_some() && term.0 < self.0) {
            self.clone_from(term);
        }
    }

    #[inline]
    fn multiply(&mut self, factor: &Self) {
        self.0 = self.0.take().zip(factor.0.clone()).map(|(a, b)| a + b);
    }
}
