//! Integers as a learning search sees them, and the facts that its reasons are made of.

use std::ops::{Add, Neg};

use pleach_sat::Lit;

/// The literal that always holds.
pub(super) const TRUE: Lit = Lit::at(1);

/// Values stay within this of 0, so that a sum of up to eight fits 64 bits.
pub(super) const MAX_VALUE: i128 = 1 << 59;

/// A variable or its negation. Only lower bounds are kept: an upper bound is that of the other side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Side(pub(super) u32);

impl Side {
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Neg for Side {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// A side plus a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Term {
    pub(super) side: Side,
    pub(super) offset: i64,
}

impl Term {
    #[inline(always)]
    pub(super) fn at_least(self, value: i64) -> Fact {
        Fact::AtLeast(self.side, value - self.offset)
    }

    #[inline(always)]
    pub(super) fn at_most(self, value: i64) -> Fact {
        (-self).at_least(-value)
    }
}

impl From<Side> for Term {
    #[inline(always)]
    fn from(side: Side) -> Self {
        Self { side, offset: 0 }
    }
}

impl Neg for Term {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { side: -self.side, offset: -self.offset }
    }
}

impl Add<i64> for Term {
    type Output = Self;

    #[inline(always)]
    fn add(self, more: i64) -> Self {
        Self { offset: self.offset + more, ..self }
    }
}

/// Something that holds. A bound needs no literal of its own: analysis takes the weakest that implies it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fact {
    True(Lit),
    AtLeast(Side, i64),
}
