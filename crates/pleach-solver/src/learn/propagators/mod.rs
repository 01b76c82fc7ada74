//! The propagators that give reasons. Each need only fail where its variables are fixed to no solution.

mod apart;
mod cardinality;
mod choice;
mod circuit;
mod cumulative;
mod diagrams;
mod differences;
mod differs;
mod inverse;
mod linear;
mod narrowed;
mod product;
mod reasons;

pub(super) use apart::Apart;
pub(super) use cardinality::Cardinality;
pub(super) use choice::SomeItemAtLeast;
pub(super) use circuit::Circuit;
pub(super) use cumulative::{Cumulative, Task};
pub(super) use diagrams::Diagrams;
pub(super) use differences::{Difference, Differences};
pub(super) use differs::Differs;
pub(super) use inverse::Inverse;
pub(super) use linear::Linear;
pub(super) use narrowed::Narrowed;
use pleach_sat::Lit;
pub(super) use product::Product;

use super::queue::Cost;
use super::store::{History, State, Status};
use super::terms::{Fact, SignedView};

/// What wakes a propagator.
pub(super) enum Watch {
    Least(SignedView),
    Fixed(SignedView),
    True(Lit),
}

/// `target` is at least `source` plus `gap`.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) source: SignedView,
    pub(super) target: SignedView,
    pub(super) gap: i128,
}

pub(super) trait Propagator: Send {
    fn cost(&self) -> Cost;

    fn watches(&self) -> Vec<Watch>;

    /// It is run again if it changes what it watches.
    fn propagate(&mut self, state: &mut State<'_>) -> Status;

    /// Adds the facts behind a deduction that was made with `Reason::Lazy(tag)`. If that raised a term, they
    /// need only show that it is `bound` or more.
    fn explain(&mut self, _history: History<'_>, _tag: u32, _bound: i64, _facts: &mut Vec<Fact>) {
        unreachable!("it gives its reasons at once");
    }

    fn is_quick_to_explain(&self) -> bool {
        true
    }

    /// The difference that such a deduction followed from, if it was one. It adds the facts under which that holds.
    fn link(&self, _history: History<'_>, _tag: u32, _facts: &mut Vec<Fact>) -> Option<Link> {
        None
    }
}
