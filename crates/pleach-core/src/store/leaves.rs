//! The nodes of diagrams with numeric leaves.
//!
//! Such a diagram has a BDD's nodes on Boolean variables and an MDD's on the others, and no edge is complemented. The false
//! terminal is the number zero. A double or an `i64` fills the two words of a leaf, and the diagram's handle knows which it is.
//! A larger number lies in runs that lead nowhere: its sign and the length of its numerator, and then all its digits.

use std::ops::Range;

use num_bigint::{BigInt, Sign};
use num_rational::BigRational;
use pleach_base::{Number, Result};

use super::arena::{Arena, View, pair_hash};
use super::node::{BOTTOM, Branches, Content, Edge, Run, WORD_LEAF};
use crate::kind::{BddKind, MddKind};

/// What the leaves of one diagram are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Leaves {
    Exact,
    Float,
}

impl Leaves {
    /// Those that can hold all of `numbers`.
    pub(crate) fn of<'a>(numbers: impl IntoIterator<Item = &'a Number>) -> Self {
        if numbers.into_iter().all(Number::is_exact) { Self::Exact } else { Self::Float }
    }

    /// The word of the number 1.
    #[inline(always)]
    pub(crate) fn one(self) -> u64 {
        if self == Self::Exact { 1 } else { 1f64.to_bits() }
    }
}

impl Arena {
    /// The leaf of an `i64`, or of a double in its one form.
    #[inline(always)]
    pub(crate) fn make_word(&mut self, word: u64) -> Result<Edge> {
        if word == 0 {
            return Ok(Edge::FALSE);
        }
        let content = Content { tag: WORD_LEAF, packed: word };
        Ok(Edge::to(self.intern(content, 0, |_, other| other == content)?))
    }

    /// Starts to load what [`make_word`](Self::make_word) will look at.
    #[inline(always)]
    pub(crate) fn prefetch_word(&self, word: u64) {
        self.table.prefetch(pair_hash(Content { tag: WORD_LEAF, packed: word }));
    }

    /// The leaf of a number, which is rounded if the leaves are doubles.
    pub(crate) fn make_leaf(&mut self, leaves: Leaves, number: &Number) -> Result<Edge> {
        if leaves == Leaves::Float {
            return self.make_word(Number::normal(number.to_f64()).to_bits());
        } else if let Some(small) = number.to_i64() {
            return self.make_word(small as u64);
        }
        let fraction = number.to_fraction().expect("an exact number is a fraction");
        let [numerator, denominator] =
            [fraction.numer(), fraction.denom()].map(BigInt::iter_u32_digits);
        let head = [u32::from(fraction.numer().sign() == Sign::Minus), numerator.len() as u32];
        let words = head.into_iter().chain(numerator).chain(denominator);
        let runs = Vec::from_iter(words.map(|end| Run { end, child: Edge::FALSE }));
        self.intern_runs::<MddKind>(BOTTOM, &runs)
    }

    /// The leaf that another arena has at `edge`.
    pub(super) fn copy_leaf(&mut self, from: View<'_>, edge: Edge) -> Result<Edge> {
        match from.word(edge) {
            Some(word) => self.make_word(word),
            None => self.intern_runs::<MddKind>(BOTTOM, from.digits(edge)),
        }
    }

    /// The reduced numeric function whose edges at `level` are `runs`, which it may overwrite.
    #[inline]
    pub(crate) fn make_numeric(&mut self, level: u32, runs: &mut [Run]) -> Result<Edge> {
        if runs[runs.len() - 1].end == 2 {
            self.make::<BddKind>(level, runs)
        } else {
            self.make::<MddKind>(level, runs)
        }
    }

    /// [`make_guard`](Self::make_guard) for a numeric function.
    pub(crate) fn make_numeric_guard(
        &mut self,
        level: u32,
        size: u32,
        values: Range<u32>,
        child: Edge,
    ) -> Result<Edge> {
        if size == 2 {
            self.make_guard::<BddKind>(level, size, values, child)
        } else {
            self.make_guard::<MddKind>(level, size, values, child)
        }
    }
}

impl<'a> View<'a> {
    #[inline(always)]
    pub(crate) fn is_leaf(self, edge: Edge) -> bool {
        self.level(edge) == BOTTOM
    }

    /// The word of a leaf, unless it is a larger number.
    #[inline(always)]
    pub(crate) fn word(self, leaf: Edge) -> Option<u64> {
        let content = self.node(leaf).content();
        (!content.has_runs()).then_some(content.packed)
    }

    /// Whether `edge` leads to the leaf of this word, which is not 0.
    #[inline(always)]
    pub(crate) fn is_word(self, edge: Edge, word: u64) -> bool {
        self.node(edge).content() == Content { tag: WORD_LEAF, packed: word }
    }

    fn digits(self, leaf: Edge) -> &'a [Run] {
        &self.runs[self.node(leaf).content().run_range()]
    }

    /// The number of an exact leaf.
    pub(crate) fn fraction(self, leaf: Edge) -> BigRational {
        if let Some(word) = self.word(leaf) {
            return BigInt::from(word as i64).into();
        }
        let words = Vec::from_iter(self.digits(leaf).iter().map(|run| run.end));
        let sign = if words[0] == 1 { Sign::Minus } else { Sign::Plus };
        let (numerator, denominator) = words[2..].split_at(words[1] as usize);
        let denominator = BigInt::from_slice(Sign::Plus, denominator);
        BigRational::new_raw(BigInt::from_slice(sign, numerator), denominator)
    }

    #[inline]
    pub(crate) fn number(self, leaves: Leaves, leaf: Edge) -> Number {
        match (self.word(leaf), leaves) {
            (Some(word), Leaves::Exact) => (word as i64).into(),
            (Some(word), Leaves::Float) => f64::from_bits(word).into(),
            (None, _) => self.fraction(leaf).into(),
        }
    }

    /// The edges of a function of any kind that is not constant, at its own level.
    #[inline(always)]
    pub(crate) fn any_branches(self, edge: Edge) -> Branches<'a> {
        if self.node(edge).content().is_pair() {
            self.own_branches::<BddKind>(edge)
        } else {
            self.own_branches::<MddKind>(edge)
        }
    }
}
