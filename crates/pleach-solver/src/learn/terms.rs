//! Integers as a learning search sees them, and the facts that its reasons are made of.

use std::ops::Neg;

use pleach_sat::Lit;

/// The literal that always holds.
pub(super) const TRUE: Lit = Lit::at(1);

/// Values stay within this of 0, so that a sum of up to eight fits 64 bits.
pub(super) const MAX_VALUE: i128 = 1 << 59;

/// A variable or its negation. Only lower bounds are kept: an upper bound is that of the negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct SignedView(pub(super) u32);

impl SignedView {
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Neg for SignedView {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// A view plus a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Term {
    pub(super) view: SignedView,
    pub(super) offset: i64,
}

impl Term {
    #[inline(always)]
    pub(super) fn at_least(self, value: i64) -> Fact {
        Fact::AtLeast(self.view, value - self.offset)
    }

    #[inline(always)]
    pub(super) fn at_most(self, value: i64) -> Fact {
        (-self).at_least(-value)
    }
}

impl From<SignedView> for Term {
    #[inline(always)]
    fn from(view: SignedView) -> Self {
        Self { view, offset: 0 }
    }
}

impl Neg for Term {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { view: -self.view, offset: -self.offset }
    }
}

/// Something that holds. A bound needs no literal of its own: analysis takes the weakest that implies it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fact {
    True(Lit),
    AtLeast(SignedView, i64),
}
