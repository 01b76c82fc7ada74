//! The values of a sweep's variable, and functions of those.

use std::sync::Arc;

use pleach_base::{Ranges, Span};
use pleach_core::{Error, Result};

/// Every value, term and sum of a sweep is smaller than this, so that the sum of any few fits in a word.
const LARGEST: i128 = 1 << 60;

/// A linear image of up to so many values is listed exactly. Of more, only the ends of each span are.
const MAX_LISTED: i64 = 64;

/// Fails unless a sweep can hold the numbers of a span.
pub(in crate::sweep) fn check_fits(span: Span) -> Result<()> {
    let fits = span.is_empty() || (-LARGEST < span.least && span.most < LARGEST);
    if fits { Ok(()) } else { Err(Error::too_large("bits in a number of a sweep", 60)) }
}

/// A value, and its rank: how many of the variable's values are smaller.
#[derive(Clone, Copy, Debug)]
pub(in crate::sweep) struct RankedValue {
    pub(in crate::sweep) value: i64,
    pub(in crate::sweep) rank: i64,
}

impl RankedValue {
    /// The one so many further, within the same span.
    #[inline]
    pub(in crate::sweep) fn plus(self, steps: i64) -> Self {
        Self { value: self.value + steps, rank: self.rank + steps }
    }
}

/// A set that is not empty, as the first choice and the last value of each span.
#[derive(Clone, Debug)]
pub(in crate::sweep) struct Values(Arc<[(RankedValue, i64)]>);

impl Values {
    pub(in crate::sweep) fn new(ranges: &Ranges) -> Result<Self> {
        check_fits(ranges.hull())?;
        let mut next_rank = 0;
        let ranked = |span: &Span| {
            let first = RankedValue { value: span.least as i64, rank: next_rank };
            next_rank += span.size() as i64;
            (first, span.most as i64)
        };
        Ok(Self(ranges.spans().iter().map(ranked).collect()))
    }

    /// The numbers from 0 to just below `size`.
    pub(in crate::sweep) fn below(size: usize) -> Self {
        Self([(RankedValue { value: 0, rank: 0 }, size as i64 - 1)].into())
    }

    pub(in crate::sweep) fn first(&self) -> RankedValue {
        self.0[0].0
    }

    pub(in crate::sweep) fn last(&self) -> RankedValue {
        let (first, most) = self.0[self.0.len() - 1];
        first.plus(most - first.value)
    }

    pub(in crate::sweep) fn size(&self) -> i64 {
        self.last().rank + 1
    }

    pub(in crate::sweep) fn spans(&self) -> impl Iterator<Item = Span> {
        self.0.iter().map(|&(first, most)| Span::new(first.value.into(), most.into()))
    }

    pub(in crate::sweep) fn iter(&self) -> impl Iterator<Item = RankedValue> + Clone {
        self.0
            .iter()
            .flat_map(|&(first, most)| (0..=most - first.value).map(move |n| first.plus(n)))
    }

    /// The least that is `value` or more, and the last value of its span.
    #[inline]
    pub(in crate::sweep) fn at_least(&self, value: i64) -> Option<(RankedValue, i64)> {
        let &(first, most) = self.0.get(self.0.partition_point(|span| span.1 < value))?;
        Some((first.plus(value.max(first.value) - first.value), most))
    }

    pub(in crate::sweep) fn find(&self, value: i64) -> Option<RankedValue> {
        self.at_least(value).map(|found| found.0).filter(|choice| choice.value == value)
    }

    pub(in crate::sweep) fn of_rank(&self, rank: i64) -> RankedValue {
        let first = self.0[self.0.partition_point(|span| span.0.rank <= rank) - 1].0;
        first.plus(rank - first.rank)
    }
}

/// A function of a variable's value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::sweep) enum Image {
    /// The offset may have wrapped, but no result does.
    Linear { factor: i64, offset: i64 },
    /// By rank: the result, and the last value up to which that stays the same.
    Table(Arc<[(i64, i64)]>),
}

impl Image {
    pub(in crate::sweep) const SAME: Self = Self::Linear { factor: 1, offset: 0 };

    pub(in crate::sweep) const fn constant(value: i64) -> Self {
        Self::Linear { factor: 0, offset: value }
    }

    /// The function that has these results, by rank.
    pub(in crate::sweep) fn listed(
        values: &Values,
        results: impl IntoIterator<Item = i128>,
    ) -> Result<Self> {
        let mut table = Vec::new();
        for (result, choice) in results.into_iter().zip(values.iter()) {
            check_fits(Span::of(result))?;
            table.push((result as i64, choice.value));
        }
        let (first, second) = (table[0], table[1.min(table.len() - 1)]);
        let factor = (second.0 - first.0).checked_div(second.1 - first.1).unwrap_or(0);
        let is_on_line = |&(result, value): &(i64, i64)| {
            factor.checked_mul(value - first.1) == Some(result - first.0)
        };
        if table.iter().all(is_on_line) {
            let offset = first.0.wrapping_sub(factor.wrapping_mul(first.1));
            return Ok(Self::Linear { factor, offset });
        }
        for rank in (1..table.len()).rev() {
            if table[rank - 1].0 == table[rank].0 {
                table[rank - 1].1 = table[rank].1;
            }
        }
        Ok(Self::Table(table.into()))
    }

    /// The sum over `(factor, function)`, plus a constant.
    pub(in crate::sweep) fn sum(
        values: &Values,
        terms: &[(i128, &Self)],
        constant: i128,
    ) -> Result<Self> {
        let at = |choice: RankedValue| {
            let scaled =
                terms.iter().map(|(factor, image)| factor.saturating_mul(image.at(choice).into()));
            scaled.fold(constant, i128::saturating_add)
        };
        if terms.iter().any(|(_, image)| image.slope().is_none()) {
            return Self::listed(values, values.iter().map(at));
        }
        let (first, last) = (values.first(), values.last());
        check_fits(Span::of(at(first)).hull(Span::of(at(last))))?;
        let rise = (at(last) - at(first)) as i64;
        let factor = rise.checked_div(last.value - first.value).unwrap_or(0);
        let offset = (at(first) as i64).wrapping_sub(factor.wrapping_mul(first.value));
        Ok(Self::Linear { factor, offset })
    }

    #[inline]
    pub(in crate::sweep) fn at(&self, choice: RankedValue) -> i64 {
        match self {
            Self::Linear { factor, offset } => {
                factor.wrapping_mul(choice.value).wrapping_add(*offset)
            }
            Self::Table(table) => table[choice.rank as usize].0,
        }
    }

    pub(in crate::sweep) fn slope(&self) -> Option<i64> {
        match self {
            Self::Linear { factor, .. } => Some(*factor),
            Self::Table(_) => None,
        }
    }

    /// The last value up to which the result is linear and stays from `least` to `most`, where it is at `choice`.
    #[inline]
    pub(in crate::sweep) fn stays_within(&self, choice: RankedValue, least: i64, most: i64) -> i64 {
        let (room, pace) = match *self {
            Self::Table(ref table) => return table[choice.rank as usize].1,
            Self::Linear { factor: 0, .. } => return i64::MAX,
            Self::Linear { factor: pace @ 1.., .. } => (most.saturating_sub(self.at(choice)), pace),
            Self::Linear { factor, .. } => (self.at(choice).saturating_sub(least), -factor),
        };
        choice.value.saturating_add(if pace == 1 { room } else { room / pace })
    }

    /// Its results, and perhaps some numbers between them.
    pub(in crate::sweep) fn range(&self, values: &Values) -> Ranges {
        if self.slope().is_none_or(|slope| slope.abs() > 1 && values.size() <= MAX_LISTED) {
            return Ranges::of(values.iter().map(|choice| self.at(choice)));
        }
        let at = |value: i128| Span::of(self.at(RankedValue { value: value as i64, rank: 0 }));
        values.spans().map(|span| at(span.least).hull(at(span.most))).collect()
    }

    /// What it takes on the heap.
    pub(in crate::sweep) fn bytes(&self) -> usize {
        match self {
            Self::Linear { .. } => 0,
            Self::Table(table) => size_of_val(&table[..]),
        }
    }
}
