//! The seam between the clauses and constraints of any other sort.

use crate::{Lit, Trail};

/// A constraint that takes part in a search, and gives its reasons as clauses only when they are needed.
pub trait Propagator {
    /// Runs whenever the clauses imply no more. The first `unchanged` literals of the trail have stood
    /// since the end of its last run, and any others that were there then have been taken back.
    ///
    /// It may [`imply`](Trail::imply) literals. If the constraint cannot hold, it returns false, and fills
    /// `conflict` with a clause that the constraint implies and whose literals are all false.
    fn propagate(&mut self, trail: &mut Trail, unchanged: usize, conflict: &mut Vec<Lit>) -> bool;

    /// Adds to `reason` the other literals of a clause that implied `literal`. All of them must have
    /// become false before it became true.
    fn explain(&mut self, trail: &Trail, literal: Lit, reason: &mut Vec<Lit>);

    /// Whether the reason of `literal` is cheap enough to ask for just to shorten a clause.
    fn is_quick_to_explain(&self, _trail: &Trail, _literal: Lit) -> bool {
        false
    }

    /// Sees each clause before it is learnt, and may drop literals that others imply, but for the first.
    fn revise(&mut self, _clause: &mut Vec<Lit>) {}

    /// The steps since the last call that are to count as the solver's.
    fn take_work(&mut self) -> u64 {
        0
    }
}

/// No constraint.
impl Propagator for () {
    #[inline(always)]
    fn propagate(&mut self, _: &mut Trail, _: usize, _: &mut Vec<Lit>) -> bool {
        true
    }

    fn explain(&mut self, _: &Trail, _: Lit, _: &mut Vec<Lit>) {}
}
