//! The sets of integers that users write.

use std::ops::{Range, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive};

use pleach_base::{Ranges, Span};

/// A set of integers: one number, any Rust range, or what is collected from numbers. It is kept as
/// ranges, so a billion values cost no more than ten. An open end is endless, so `..=5` suits a sum
/// of any size.
///
/// ```
/// # use pleach_solver::Domain;
/// let odd: Domain = [1, 3, 5].into_iter().collect();
/// assert!(odd.complement().contains(2));
/// assert_eq!(Domain::from(0..10).bounds(), Some((0, 9)));
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Domain(pub(crate) Ranges);

impl std::fmt::Debug for Domain {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_set().entries(self.0.within(Span::WORD).map(|span| span.least..=span.most)).finish()
    }
}

impl Domain {
    /// All the other integers.
    #[must_use]
    pub fn complement(&self) -> Self {
        Self(self.0.complement())
    }

    /// Whether it has `value`.
    pub fn contains(&self, value: i64) -> bool {
        self.0.contains(value.into())
    }

    /// Its least and its greatest value of 64 bits, unless it has none.
    pub fn bounds(&self) -> Option<(i64, i64)> {
        self.0.clip(Span::WORD).map(|span| (span.least as i64, span.most as i64))
    }

    /// Its values of 64 bits, from the least.
    pub fn values(&self) -> impl Iterator<Item = i64> {
        self.0.within(Span::WORD).flat_map(|span| span.least as i64..=span.most as i64)
    }
}

impl FromIterator<i64> for Domain {
    fn from_iter<I: IntoIterator<Item = i64>>(values: I) -> Self {
        Self(Ranges::of(values))
    }
}

impl From<i64> for Domain {
    fn from(value: i64) -> Self {
        Self(Span::of(value).into())
    }
}

impl From<RangeInclusive<i64>> for Domain {
    fn from(range: RangeInclusive<i64>) -> Self {
        Self(Span::new((*range.start()).into(), (*range.end()).into()).into())
    }
}

impl From<Range<i64>> for Domain {
    fn from(range: Range<i64>) -> Self {
        Self(Span::new(range.start.into(), i128::from(range.end) - 1).into())
    }
}

impl From<RangeFrom<i64>> for Domain {
    fn from(range: RangeFrom<i64>) -> Self {
        Self(Span::at_least(range.start).into())
    }
}

impl From<RangeTo<i64>> for Domain {
    fn from(range: RangeTo<i64>) -> Self {
        Self(Span::at_most(i128::from(range.end) - 1).into())
    }
}

impl From<RangeToInclusive<i64>> for Domain {
    fn from(range: RangeToInclusive<i64>) -> Self {
        Self(Span::at_most(range.end).into())
    }
}

impl From<RangeFull> for Domain {
    fn from(_: RangeFull) -> Self {
        Self(Span::ENDLESS.into())
    }
}
