//! The two ways in which a search holds a variable: a bit for each value, or two bounds.

use std::ops::Range;
use std::sync::Arc;

use pleach_base::{Ranges, Span};

/// The most values of a variable that has slots.
pub(crate) const MAX_VALUES: usize = 1 << 24;

#[derive(Clone, Debug)]
pub(crate) enum Values {
    Slots(Slots),
    /// Too many values for a bit each. The search keeps the least and the greatest that are left.
    Interval(Ranges),
}

impl Values {
    #[inline]
    pub(crate) fn slots(&self) -> Option<&Slots> {
        match self {
            Self::Slots(slots) => Some(slots),
            Self::Interval(_) => None,
        }
    }

    /// The bits of a domain. Those of an interval only tell its size, up to 64.
    #[inline]
    pub(crate) fn bits(&self) -> u32 {
        self.slots().map_or(u64::BITS, Slots::len)
    }

    /// The words of the domain that has these values.
    pub(crate) fn words(&self, domain: &Ranges) -> Vec<u64> {
        let Self::Slots(slots) = self else { return vec![size_word(domain.size())] };
        let mut words = vec![0; slots.len().div_ceil(64) as usize];
        for &span in domain.spans() {
            let taken = slots.between(span);
            for index in taken.start / 64..taken.end.div_ceil(64) {
                words[index as usize] |= range_word(&taken, index as usize);
            }
        }
        words
    }
}

/// The word that stands in for an interval of so many values.
pub(crate) fn size_word(size: u128) -> u64 {
    !u64::MAX.unbounded_shl(size.min(64) as u32)
}

/// One word of the set that has a range of slots.
#[inline(always)]
pub(crate) fn range_word(slots: &Range<u32>, index: usize) -> u64 {
    let from = |slot: u32| u64::MAX.unbounded_shl(slot.saturating_sub(index as u32 * 64));
    from(slots.start) & !from(slots.end)
}

/// The value of each slot of a variable, in increasing order. A domain has a bit for each slot.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Slots {
    /// Every number of a range, holes included, so that variables with one range look alike.
    Range { min: i64, len: u32 },
    /// Values that lie too far apart for that.
    List(Arc<[i64]>),
}

impl Slots {
    /// Slots for up to 2^24 values of 64 bits.
    pub(crate) fn new(values: &Ranges) -> Self {
        let hull = values.hull();
        if values.is_empty() {
            Self::Range { min: 0, len: 1 }
        } else if hull.size() <= (2 * values.size()).max(64) {
            Self::Range { min: hull.least as i64, len: hull.size() as u32 }
        } else {
            Self::List(values.values().map(|value| value as i64).collect())
        }
    }

    #[inline]
    pub(crate) fn len(&self) -> u32 {
        match self {
            Self::Range { len, .. } => *len,
            Self::List(values) => values.len() as u32,
        }
    }

    #[inline]
    pub(crate) fn value(&self, slot: u32) -> i64 {
        match self {
            Self::Range { min, .. } => min + i64::from(slot),
            Self::List(values) => values[slot as usize],
        }
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = i64> {
        (0..self.len()).map(|slot| self.value(slot))
    }

    /// From the first slot's value to the last one's.
    pub(crate) fn hull(&self) -> Span {
        Span::new(self.value(0).into(), self.value(self.len() - 1).into())
    }

    /// The slots whose values are within the span.
    #[inline]
    pub(crate) fn between(&self, span: Span) -> Range<u32> {
        let below = |bound: i128| match self {
            Self::Range { min, len } => {
                bound.saturating_sub((*min).into()).clamp(0, (*len).into()) as u32
            }
            Self::List(values) => values.partition_point(|&value| i128::from(value) < bound) as u32,
        };
        below(span.least)..below(span.most.saturating_add(1))
    }

    #[inline]
    pub(crate) fn slot(&self, value: i64) -> Option<u32> {
        match self {
            Self::Range { min, len } => {
                u32::try_from(value.checked_sub(*min)?).ok().filter(|slot| slot < len)
            }
            Self::List(values) => values.binary_search(&value).ok().map(|slot| slot as u32),
        }
    }
}
