//! The rule for one tree, or one component: a slot is 0 until its vertex has an edge, and then has the label of its
//! component, which is that one's first slot plus one.

use pleach_core::{Fill, Step};

use super::Labels;
use super::family::Degree;
use super::frontier::{End, Frontier};
use super::spec::Rule;

#[derive(Clone, Copy, PartialEq)]
struct Side {
    slot: usize,
    leaves: bool,
    /// Whether it leaves, and must have an edge.
    is_due: bool,
}

pub(super) struct Single<const BITS: usize> {
    edges: Vec<[Side; 2]>,
    width: usize,
    is_acyclic: bool,
    /// The first edge after which every vertex that must have an edge has left.
    may_finish: usize,
}

impl<const BITS: usize> Single<BITS> {
    /// Whether so many slots have a label each, in so many words.
    pub(super) fn fits(width: usize, words: usize) -> bool {
        width <= Labels::<BITS>::MAX as usize && width.div_ceil(Labels::<BITS>::PER_WORD) <= words
    }

    /// Of the degrees, it only sees to it that a vertex has an edge where it must.
    pub(super) fn new(frontier: &Frontier, degrees: &[Degree], is_acyclic: bool) -> Self {
        let side = |End { vertex, slot, later, .. }: End| {
            let leaves = later == 0;
            Side { slot, leaves, is_due: leaves && degrees[vertex].0 > 0 }
        };
        let edges = Vec::from_iter(frontier.edges.iter().map(|ends| ends.map(side)));
        let may_finish = edges.iter().rposition(|[a, b]| a.is_due || b.is_due).unwrap_or(0);
        Self { edges, width: frontier.width, is_acyclic, may_finish }
    }

    /// Takes a vertex off the frontier. Returns whether its component ends with it.
    #[inline(always)]
    fn leave(words: &mut [u64], side: Side) -> bool {
        let label = Labels::<BITS>::get(words, side.slot);
        Labels::<BITS>::set(words, side.slot, 0);
        label != 0 && !Labels::<BITS>::rename(words, label)
    }
}

impl<const BITS: usize> Rule for Single<BITS> {
    fn words(&self) -> usize {
        self.width.div_ceil(Labels::<BITS>::PER_WORD)
    }

    #[inline(always)]
    fn is_blocked(&self, edge: usize, words: &[u64]) -> bool {
        let [a, b] = self.edges[edge];
        let label = Labels::<BITS>::get(words, a.slot);
        self.is_acyclic && label != 0 && label == Labels::<BITS>::get(words, b.slot)
    }

    #[inline(always)]
    fn step(&self, edge: usize, words: &mut [u64], is_chosen: bool) -> Step {
        let [a, b] = self.edges[edge];
        let (of_a, of_b) = (Labels::<BITS>::get(words, a.slot), Labels::<BITS>::get(words, b.slot));
        if is_chosen {
            let of_a = if of_a == 0 { a.slot as u64 + 1 } else { of_a };
            let of_b = if of_b == 0 { b.slot as u64 + 1 } else { of_b };
            Labels::<BITS>::set(words, a.slot, of_a);
            Labels::<BITS>::set(words, b.slot, of_b);
            Labels::<BITS>::replace(words, of_a.max(of_b), of_a.min(of_b));
        } else if (a.is_due && of_a == 0) || (b.is_due && of_b == 0) {
            return Step::Reject;
        }
        match (a.leaves && Self::leave(words, a), b.leaves && Self::leave(words, b)) {
            (false, false) => Step::Next,
            _ if edge < self.may_finish => Step::Reject,
            (true, false) | (false, true) if Labels::<BITS>::is_clear(words) => {
                Step::Accept(Fill::Zero)
            }
            _ => Step::Reject,
        }
    }

    fn steps_alike(&self, earlier: usize, later: usize) -> bool {
        self.edges[earlier] == self.edges[later]
            && !(earlier + 1..=later).contains(&self.may_finish)
    }

    fn accepts_at_end(&self) -> bool {
        false
    }
}
