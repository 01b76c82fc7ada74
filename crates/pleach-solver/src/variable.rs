//! Integer variables and terms.

use std::ops::{Add, Sub};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use pleach_core::{Result, require};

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

/// A model's own id. A clone gets another, for the variables that it declares from then on.
#[derive(Default)]
pub(crate) struct UniqueId(pub(crate) ModelId);

impl Clone for UniqueId {
    fn clone(&self) -> Self {
        Self::default()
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

    /// Whether it is among the variables that these models declared in turn.
    #[inline]
    pub(crate) fn is_among(self, makers: &[ModelId]) -> bool {
        makers.get(self.index()) == Some(&self.model)
    }

    /// Fails unless it is. The variables are those of `model`, or those that it had when a solver was made.
    #[inline]
    pub(crate) fn check(self, model: ModelId, makers: &[ModelId]) -> Result<()> {
        let cause =
            if self.model == model { "is newer than this solver" } else { "is not in this model" };
        require!(self.is_among(makers), "variable {} {cause}", self.index);
        Ok(())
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
