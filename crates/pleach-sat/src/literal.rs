//! Literals.

use std::ops::Not;

/// A variable, counted from 0, or its negation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lit(pub(crate) u32);

impl Lit {
    /// Sorts a clause and drops its repeats. Returns false if it has a literal and its negation, and so says nothing.
    pub fn tidy(clause: &mut Vec<Self>) -> bool {
        clause.sort_unstable();
        clause.dedup();
        clause.windows(2).all(|pair| pair[0] != !pair[1])
    }

    /// The literal that is true where `var` has `value`.
    #[inline]
    pub fn new(var: usize, value: bool) -> Self {
        Self((var as u32) << 1 | u32::from(value))
    }

    /// The literal with this [`index`](Self::index).
    #[inline]
    pub const fn at(index: u32) -> Self {
        Self(index)
    }

    /// The literal of a DIMACS number, which is not 0.
    #[inline]
    pub fn from_dimacs(number: i32) -> Self {
        Self::new(number.unsigned_abs() as usize - 1, number > 0)
    }

    /// Its DIMACS number.
    #[inline]
    pub fn to_dimacs(self) -> i32 {
        let number = self.var() as i32 + 1;
        if self.value() { number } else { -number }
    }

    /// The variable.
    #[inline]
    pub fn var(self) -> usize {
        self.0 as usize >> 1
    }

    /// The variable's value where the literal is true.
    #[inline]
    pub fn value(self) -> bool {
        self.0 & 1 == 1
    }

    /// A dense number, below twice the number of variables.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// This literal if `same`, else its negation.
    #[inline]
    #[must_use]
    pub fn signed(self, same: bool) -> Self {
        if same { self } else { !self }
    }
}

impl Not for Lit {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}
