//! The rule for bounds on degrees and on the number of edges: each slot counts its chosen edges.

use std::hint::select_unpredictable;

use pleach_core::Step;

use super::Labels;
use super::family::Degree;
use super::frontier::{End, Frontier};
use super::spec::{Rule, UNBOUNDED};

/// What one end asks of its count after an edge.
#[derive(Clone, Copy, PartialEq)]
struct Side {
    slot: u32,
    /// All ones, or 0 for a vertex that enters and so may find another's count in its slot.
    mask: u32,
    /// What choosing the edge adds. The first end of a loop adds 2, and the second is ignored.
    adds: u32,
    most: u32,
    /// Less than this cannot reach the least degree any more.
    least_now: u32,
    /// Counts in this range can no longer miss their bounds, so they all become its start.
    safe: (u32, u32),
    leaves: bool,
}

pub(super) struct Degrees<const BITS: usize, const MAY_BE_BOUNDED: bool = UNBOUNDED> {
    edges: Vec<[Side; 2]>,
    width: usize,
    /// With a bound on the edges, the last word is how many may still be chosen.
    bound: Option<u64>,
}

impl<const BITS: usize, const MAY_BE_BOUNDED: bool> Degrees<BITS, MAY_BE_BOUNDED> {
    /// Whether every count fits a slot, and so many slots fit so many words. A vertex whose most is
    /// `u32::MAX` or more counts only up to its least.
    pub(super) fn fits(width: usize, words: usize, degrees: &[Degree]) -> bool {
        let greatest =
            |&(least, most): &Degree| if most < u32::MAX as usize { most } else { least };
        degrees.iter().all(|degree| greatest(degree) as u64 <= Labels::<BITS>::MAX)
            && width.div_ceil(Labels::<BITS>::PER_WORD) <= words
    }

    pub(super) fn new(frontier: &Frontier, degrees: &[Degree], bound: Option<usize>) -> Self {
        let side = |end: &End, adds: u32| {
            let (least, most) = degrees[end.vertex];
            let [least, most, later] =
                [least, most, end.later].map(|n| n.min(u32::MAX as usize) as u32);
            let safe = most.checked_sub(later).map_or((1, 0), |greatest| (least, greatest));
            let (slot, least_now) = (end.slot as u32, least.saturating_sub(later));
            let mask = if end.enters { 0 } else { u32::MAX };
            Side { slot, mask, adds, most, least_now, safe, leaves: later == 0 }
        };
        let sides = |[a, b]: &[End; 2]| {
            let loops = u32::from(a.vertex == b.vertex);
            [side(a, 1 + loops), side(b, 1 - loops)]
        };
        let edges = frontier.edges.iter().map(sides).collect();
        Self { edges, width: frontier.width, bound: bound.map(|edges| edges as u64) }
    }

    #[inline(always)]
    fn count(words: &[u64], side: Side) -> u32 {
        Labels::<BITS>::get(words, side.slot as usize) as u32 & side.mask
    }

    #[inline(always)]
    fn settle(words: &mut [u64], side: Side, is_chosen: bool) -> bool {
        let count = Self::count(words, side) + side.adds * u32::from(is_chosen);
        let is_safe = (side.safe.0 <= count) & (count <= side.safe.1);
        let kept = select_unpredictable(is_safe, side.safe.0, count) * u32::from(!side.leaves);
        Labels::<BITS>::set(words, side.slot as usize, kept.into());
        count >= side.least_now
    }
}

impl<const BITS: usize, const MAY_BE_BOUNDED: bool> Rule for Degrees<BITS, MAY_BE_BOUNDED> {
    fn words(&self) -> usize {
        self.width.div_ceil(Labels::<BITS>::PER_WORD) + usize::from(self.bound.is_some())
    }

    fn start(&self, words: &mut [u64]) -> Step {
        if let (Some(left), Some(edges)) = (words.last_mut(), self.bound) {
            *left = edges;
        }
        Step::Next
    }

    fn steps_alike(&self, earlier: usize, later: usize) -> bool {
        self.edges[earlier] == self.edges[later] && self.bound.is_none()
    }

    #[inline(always)]
    fn is_blocked(&self, edge: usize, words: &[u64]) -> bool {
        self.blocker(edge)(words)
    }

    #[inline(always)]
    fn step(&self, edge: usize, words: &mut [u64], is_chosen: bool) -> Step {
        Step::next_if(self.stepper(edge)(words, is_chosen) == Some(true))
    }

    #[inline(always)]
    fn blocker(&self, edge: usize) -> impl Fn(&[u64]) -> bool {
        let ([a, b], is_bounded) = (self.edges[edge], MAY_BE_BOUNDED && self.bound.is_some());
        #[inline(always)]
        move |words| {
            let is_full = |side: Side| Self::count(words, side) + side.adds > side.most;
            is_full(a) | is_full(b) | (is_bounded && words.last() == Some(&0))
        }
    }

    #[inline(always)]
    fn stepper(&self, edge: usize) -> impl Fn(&mut [u64], bool) -> Option<bool> {
        let ([a, b], is_bounded) = (self.edges[edge], MAY_BE_BOUNDED && self.bound.is_some());
        let later = (self.edges.len() - 1 - edge) as u64;
        #[inline(always)]
        move |words, is_chosen| {
            if let Some(left) = words.last_mut().filter(|_| is_bounded) {
                *left = (*left - u64::from(is_chosen)).min(later);
            }
            let holds = Self::settle(words, a, is_chosen);
            Some(holds & (b.adds == 0 || Self::settle(words, b, is_chosen)))
        }
    }
}
