//! Integer variables, and the slots that stand for their values.

use std::ops::{Add, Sub};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// Tells a model's variables from those of the 2^32 models that were made around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct ModelId(u32);

impl Default for ModelId {
    /// A new id.
    fn default() -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        Self(NEXT.fetch_add(1, Relaxed))
    }
}

/// A variable of one [`Model`](crate::Model). Any other model, or solver of one, refuses it.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct IntVar {
    pub(crate) index: u32,
    pub(crate) model: ModelId,
}

impl std::fmt::Debug for IntVar {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("IntVar").field(&self.index).finish()
    }
}

impl IntVar {
    /// How many variables the model had before this one.
    #[inline]
    pub fn index(self) -> usize {
        self.index as usize
    }
}

/// A variable plus a constant, written `x + 3` or `x - 1`. A variable alone is a term too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Term {
    pub(crate) var: IntVar,
    /// Wider than values, so that no sum of offsets wraps.
    pub(crate) offset: i128,
}

impl From<IntVar> for Term {
    fn from(var: IntVar) -> Self {
        Self { var, offset: 0 }
    }
}

impl<T: Into<Term> + Copy> From<&T> for Term {
    fn from(term: &T) -> Self {
        (*term).into()
    }
}

macro_rules! offsets {
    ($($from:ty),+) => {$(
        impl Add<i64> for $from {
            type Output = Term;

            fn add(self, offset: i64) -> Term {
                let term = Term::from(self);
                Term { offset: term.offset + i128::from(offset), ..term }
            }
        }

        impl Sub<i64> for $from {
            type Output = Term;

            fn sub(self, offset: i64) -> Term {
                let term = Term::from(self);
                Term { offset: term.offset - i128::from(offset), ..term }
            }
        }
    )+};
}

offsets!(IntVar, Term);

/// The value of each slot of a variable, in increasing order. A domain has a bit for each slot.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Slots {
    /// Every number of a range, holes included, so that variables with one range look alike.
    Range {
        min: i64,
        len: u32,
    },
    List(Arc<[i64]>),
}

impl Slots {
    /// Slots for sorted, distinct values.
    pub(super) fn new(values: &[i64]) -> Self {
        let (Some(&min), Some(&max)) = (values.first(), values.last()) else {
            return Self::Range { min: 0, len: 1 };
        };
        if max.abs_diff(min) < (2 * values.len() as u64).max(64) {
            Self::Range { min, len: max.abs_diff(min) as u32 + 1 }
        } else {
            Self::List(values.into())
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

    /// The slots whose values are within the bounds.
    pub(crate) fn between(&self, (least, most): (i64, i64)) -> std::ops::Range<u32> {
        let below = |bound: i128| match self {
            Self::Range { min, len } => (bound - i128::from(*min)).clamp(0, (*len).into()) as u32,
            Self::List(values) => values.partition_point(|&value| i128::from(value) < bound) as u32,
        };
        below(least.into())..below(i128::from(most) + 1)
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
