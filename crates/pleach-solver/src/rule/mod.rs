//! What each constraint of the language says of its arguments.

mod narrow;
mod walk;

use std::sync::Arc;

pub(crate) use narrow::reach;
use pleach_base::{Cover, Ranges, Span};
pub(crate) use walk::Walk;

use crate::lists::sorted_set;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operation {
    Times,
    Quotient,
    Remainder,
    Power,
    /// Of the first operand.
    Absolute,
}

impl Operation {
    /// The result, unless it is undefined or past 128 bits. Division truncates towards zero.
    pub(crate) fn of(self, a: i128, b: i128) -> Option<i128> {
        match self {
            Self::Times => a.checked_mul(b),
            Self::Quotient => a.checked_div(b),
            Self::Remainder => a.checked_rem(b),
            Self::Absolute => Some(a.abs()),
            Self::Power if a.abs() == 1 => Some(if b % 2 == 0 { 1 } else { a }),
            Self::Power if b < 0 => (a != 0).then_some(0),
            Self::Power => a.checked_pow(b.min(200) as u32),
        }
    }
}

/// A weighted sum, and a last argument that is 1 just where the sum is allowed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Sum {
    pub(crate) factors: Vec<i64>,
    allowed: Ranges,
    ruled_out: Ranges,
}

impl Sum {
    pub(crate) fn new(factors: Vec<i64>, allowed: Ranges) -> Self {
        Self { factors, ruled_out: allowed.complement(), allowed }
    }

    /// The sums that go with a value of the last argument.
    pub(crate) fn sums_for(&self, bit: i128) -> &Ranges {
        if bit == 1 { &self.allowed } else { &self.ruled_out }
    }

    /// The bounds of the sum, where the terms have these.
    pub(crate) fn reach(&self, spans: &[Span]) -> Span {
        let terms = self.factors.iter().zip(spans);
        terms.fold(Span::of(0), |sum, (&factor, span)| sum.plus(span.scaled(factor.into())))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Transition {
    pub(crate) from: u32,
    pub(crate) value: i128,
    pub(crate) to: u32,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Automaton {
    pub(crate) start: u32,
    /// Sorted, with one at most for a state and a value.
    pub(crate) transitions: Vec<Transition>,
    pub(crate) accepting: Vec<u32>,
}

impl Automaton {
    pub(crate) fn alphabet(&self) -> Ranges {
        Ranges::of(self.transitions.iter().map(|transition| transition.value))
    }

    fn accepts(&self, mut word: impl Iterator<Item = i128>) -> bool {
        let step = |state: u32, value: i128| {
            let found =
                self.transitions.binary_search_by_key(&(state, value), |t| (t.from, t.value));
            Some(self.transitions[found.ok()?].to)
        };
        word.try_fold(self.start, step).is_some_and(|end| self.accepting.contains(&end))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Rule {
    /// The terms, then the Boolean.
    Sum(Sum),
    /// Two operands, then the result.
    Operation(Operation),
    /// The greatest of the items if the sign is 1, or the least if it is −1; then the items.
    Extreme { sign: i128 },
    /// An index that counts from `first`, the item there, then the items.
    Element { first: i128 },
    /// Sorted rows.
    Table(Arc<[Vec<i128>]>),
    /// The arguments spell a word that it accepts.
    Automaton(Arc<Automaton>),
    /// The sum of any `length` neighbours is within `sums`. There are up to 16 neighbours, whose
    /// domains lie within the up to 256 `values`.
    Window { length: usize, sums: Span, values: Span },
    /// No two arguments are equal once each has its offset.
    Distinct(Vec<i128>),
}

impl Rule {
    pub(crate) fn table(rows: Vec<Vec<i128>>) -> Self {
        Self::Table(sorted_set(rows).into())
    }

    /// Whether the constraint holds, where each span is one value.
    pub(crate) fn holds(&self, spans: &[Span]) -> bool {
        let values = || spans.iter().map(|span| span.least);
        match self {
            Self::Sum(_) => self.is_entailed(spans),
            Self::Operation(operation) => {
                operation.of(spans[0].least, spans[1].least) == Some(spans[2].least)
            }
            Self::Extreme { sign } => {
                values().skip(1).map(|item| sign * item).max() == Some(sign * spans[0].least)
            }
            Self::Element { first } => {
                let place = usize::try_from(spans[0].least - first).ok();
                place.and_then(|place| spans[2..].get(place)) == Some(&spans[1])
            }
            Self::Table(rows) => {
                rows.binary_search_by(|row| row.iter().copied().cmp(values())).is_ok()
            }
            Self::Automaton(automaton) => automaton.accepts(values()),
            Self::Window { length, sums, .. } => {
                let total = |window: &[Span]| window.iter().map(|span| span.least).sum();
                spans.windows(*length).all(|window| sums.contains(total(window)))
            }
            Self::Distinct(offsets) => {
                let terms = values().zip(offsets).map(|(value, offset)| value + offset);
                Ranges::of(terms).size() == spans.len() as u128
            }
        }
    }

    /// Whether the bounds alone show that all values within them are solutions. Only sums can tell.
    pub(crate) fn is_entailed(&self, spans: &[Span]) -> bool {
        let Self::Sum(sum) = self else { return false };
        let bit = spans[sum.factors.len()].value();
        bit.is_some_and(|bit| sum.sums_for(bit).cover(sum.reach(spans)) == Cover::Whole)
    }
}
