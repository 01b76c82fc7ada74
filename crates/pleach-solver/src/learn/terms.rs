//! Integers as a learning search sees them, and the facts that its reasons are made of.

use std::ops::Neg;

use pleach_sat::Lit;

use super::store::History;

/// The literal that always holds.
pub(super) const TRUE: Lit = Lit::at(1);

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

/// What a sum is made of. A Boolean needs no view there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Atom {
    View(SignedView),
    /// A positive literal counts 1 where it is true and else 0. A negative one counts the negation of that.
    Bit(Lit),
}

/// What a literal counts as an atom where it is false. It is one more where it is true.
#[inline(always)]
pub(super) fn base_of(literal: Lit) -> i64 {
    i64::from(literal.value()) - 1
}

impl Atom {
    /// That it is at least a value, which is above its least.
    #[inline(always)]
    pub(super) fn at_least(self, value: i64) -> Fact {
        match self {
            Self::View(view) => Fact::AtLeast(view, value),
            Self::Bit(literal) => Fact::True(literal),
        }
    }

    /// Whether it is the negation of a variable.
    pub(super) fn is_negated(self) -> bool {
        match self {
            Self::View(view) => view.0 % 2 == 1,
            Self::Bit(literal) => !literal.value(),
        }
    }
}

impl Neg for Atom {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        match self {
            Self::View(view) => Self::View(-view),
            Self::Bit(literal) => Self::Bit(!literal),
        }
    }
}

/// A sum over `(factor, atom)`, plus a constant.
#[derive(Clone, Default)]
pub(super) struct Weighted {
    pub(super) terms: Vec<(i64, Atom)>,
    pub(super) constant: i128,
}

impl Weighted {
    /// Its least value by the bounds of level 0.
    pub(super) fn least(&self, now: History<'_>) -> i128 {
        let least = |&(factor, atom): &(i64, Atom)| {
            i128::from(factor.abs())
                * i128::from(now.root_of(if factor < 0 { -atom } else { atom }))
        };
        self.constant + self.terms.iter().map(least).sum::<i128>()
    }

    /// Adds `factor` where a literal is true.
    pub(super) fn add_literal(&mut self, factor: i64, literal: Lit) {
        self.terms.push((factor, Atom::Bit(literal)));
        self.constant -= i128::from(factor) * i128::from(base_of(literal));
    }

    /// The number of these literals that are true.
    pub(super) fn count_of(literals: impl IntoIterator<Item = Lit>) -> Self {
        let mut sum = Self::default();
        for literal in literals {
            sum.add_literal(1, literal);
        }
        sum
    }
}

/// Something that holds. A bound needs no literal of its own: analysis takes the weakest that implies it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fact {
    True(Lit),
    AtLeast(SignedView, i64),
}
