//! Sets of integers, as ranges. Values have 64 bits, so their sums and products fit in 128.

use std::sync::Arc;

/// The integers from `least` to `most`, of which there may be none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    /// The first.
    pub least: i128,
    /// The last.
    pub most: i128,
}

impl Span {
    /// The whole numbers whose product with `factor`, which is not 0, is within the span.
    #[must_use]
    pub fn divided(self, factor: i128) -> Self {
        let Self { least, most } = self.scaled(factor.signum());
        Self::new(-(-least).div_euclid(factor.abs()), most.div_euclid(factor.abs()))
    }

    /// No integer.
    pub const EMPTY: Self = Self::new(1, 0);
    /// Past every sum and product, on both sides.
    pub const ENDLESS: Self = Self::new(-i128::MAX, i128::MAX);
    /// The integers of 64 bits.
    pub const WORD: Self = Self::new(i64::MIN as i128, i64::MAX as i128);

    /// From `least` to `most`.
    #[inline]
    pub const fn new(least: i128, most: i128) -> Self {
        Self { least, most }
    }

    /// One integer.
    #[inline]
    pub fn of(value: impl Into<i128>) -> Self {
        let value = value.into();
        Self::new(value, value)
    }

    /// From `least` up.
    #[inline]
    pub fn at_least(least: impl Into<i128>) -> Self {
        Self { least: least.into(), ..Self::ENDLESS }
    }

    /// From `most` down.
    #[inline]
    pub fn at_most(most: impl Into<i128>) -> Self {
        Self { most: most.into(), ..Self::ENDLESS }
    }

    /// Whether it has no integer.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.least > self.most
    }

    /// Its integer, if it has just one.
    #[inline]
    pub fn value(self) -> Option<i128> {
        (self.least == self.most).then_some(self.least)
    }

    /// How many integers it has.
    #[inline]
    pub fn size(self) -> u128 {
        if self.is_empty() { 0 } else { self.most.abs_diff(self.least).saturating_add(1) }
    }

    /// Whether it has `value`.
    #[inline]
    pub fn contains(self, value: i128) -> bool {
        self.least <= value && value <= self.most
    }

    /// What both have, if anything.
    #[inline]
    pub fn meet(self, other: Self) -> Option<Self> {
        let shared = Self::new(self.least.max(other.least), self.most.min(other.most));
        (!shared.is_empty()).then_some(shared)
    }

    /// The least span around both, neither of which is empty.
    #[inline]
    #[must_use]
    pub fn hull(self, other: Self) -> Self {
        Self::new(self.least.min(other.least), self.most.max(other.most))
    }

    /// The bounds of the sum of an integer of each.
    #[inline]
    #[must_use]
    pub fn plus(self, other: Self) -> Self {
        Self::new(self.least + other.least, self.most + other.most)
    }

    /// The bounds of its integers times `factor`.
    #[inline]
    #[must_use]
    pub fn scaled(self, factor: i128) -> Self {
        Self::of(factor * self.least).hull(Self::of(factor * self.most))
    }

    /// The values of the greater of two numbers, one from each.
    #[inline]
    #[must_use]
    pub fn greater(self, other: Self) -> Self {
        Self::new(self.least.max(other.least), self.most.max(other.most))
    }
}

/// How much of a span a set has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cover {
    /// None of it.
    Nothing,
    /// Some of it, but not all.
    Part,
    /// All of it.
    Whole,
}

/// Sorted spans with gaps between them. A clone shares them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ranges(Arc<[Span]>);

impl From<Span> for Ranges {
    fn from(span: Span) -> Self {
        if span.is_empty() { Self::default() } else { Self([span].into()) }
    }
}

impl FromIterator<Span> for Ranges {
    fn from_iter<I: IntoIterator<Item = Span>>(given: I) -> Self {
        // Most come in order, and joining those at once keeps the list short.
        let join = |next: &mut Span, kept: &mut Span| {
            let touches = kept.least <= next.least && next.least <= kept.most.saturating_add(1);
            if touches {
                kept.most = kept.most.max(next.most);
            }
            touches
        };
        let mut spans: Vec<Span> = Vec::new();
        for mut span in given {
            if !span.is_empty() && !spans.last_mut().is_some_and(|last| join(&mut span, last)) {
                spans.push(span);
            }
        }
        spans.sort_unstable();
        spans.dedup_by(join);
        Self(spans.into())
    }
}

impl Ranges {
    /// These integers.
    pub fn of(values: impl IntoIterator<Item = impl Into<i128>>) -> Self {
        values.into_iter().map(Span::of).collect()
    }

    /// The spans.
    #[inline]
    pub fn spans(&self) -> &[Span] {
        &self.0
    }

    /// Whether it has no integer.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// From the least integer to the greatest.
    #[inline]
    pub fn hull(&self) -> Span {
        match (self.0.first(), self.0.last()) {
            (Some(first), Some(last)) => Span::new(first.least, last.most),
            _ => Span::EMPTY,
        }
    }

    /// How many integers it has.
    pub fn size(&self) -> u128 {
        self.0.iter().fold(0, |size, span| span.size().saturating_add(size))
    }

    /// The integers, from the least.
    pub fn values(&self) -> impl Iterator<Item = i128> + Clone {
        self.0.iter().flat_map(|span| span.least..=span.most)
    }

    /// Its spans, cut to `outer`.
    #[inline]
    pub fn within(&self, outer: Span) -> impl DoubleEndedIterator<Item = Span> {
        let from = &self.0[self.0.partition_point(|span| span.most < outer.least)..];
        let near = &from[..from.partition_point(|span| span.least <= outer.most)];
        near.iter().filter_map(move |span| span.meet(outer))
    }

    /// The least and the greatest of its integers within `outer`, if it has any there.
    #[inline]
    pub fn clip(&self, outer: Span) -> Option<Span> {
        let mut inside = self.within(outer);
        let first = inside.next()?;
        Some(first.hull(inside.next_back().unwrap_or(first)))
    }

    /// How much it has of a span that is not empty.
    #[inline]
    pub fn cover(&self, other: Span) -> Cover {
        match self.0.get(self.0.partition_point(|span| span.most < other.least)) {
            Some(span) if span.least <= other.least && other.most <= span.most => Cover::Whole,
            Some(span) if span.least <= other.most => Cover::Part,
            _ => Cover::Nothing,
        }
    }

    /// Whether it has `value`.
    #[inline]
    pub fn contains(&self, value: i128) -> bool {
        self.cover(Span::of(value)) == Cover::Whole
    }

    /// All the other integers.
    #[must_use]
    pub fn complement(&self) -> Self {
        let mut gaps = Vec::new();
        let mut rest = Span::ENDLESS;
        for span in self.spans() {
            gaps.push(Span::new(rest.least, span.least.saturating_sub(1)));
            rest = span.most.checked_add(1).map_or(Span::EMPTY, Span::at_least);
        }
        gaps.into_iter().chain([rest]).collect()
    }

    /// What both have.
    #[must_use]
    pub fn intersection(&self, other: &Self) -> Self {
        Self(self.0.iter().flat_map(|&span| other.within(span)).collect())
    }

    /// Each integer plus `offset`. An endless side stays past every sum.
    #[must_use]
    pub fn shifted(&self, offset: i128) -> Self {
        let shift = |span: &Span| {
            Span::new(span.least.saturating_add(offset), span.most.saturating_add(offset))
        };
        self.0.iter().map(shift).collect()
    }
}
