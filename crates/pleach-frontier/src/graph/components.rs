//! The rule for trees, forests and connected sets: each slot has the label of its component.
//!
//! A component is named by its first slot plus one, and a slot with no vertex is a component of its
//! own, so a vertex enters at no cost. All that is joined to a root has label 0. Where there are
//! terminals, a label has one more bit below, which says that the component has one.

use pleach_core::{Fill, Step};

use super::Labels;
use super::family::Shape;
use super::frontier::{End, Frontier};
use super::spec::Rule;

#[derive(Clone, Copy, PartialEq)]
struct Side {
    slot: u32,
    /// The label of a root or a terminal that enters.
    entry: Option<u32>,
    leaves: bool,
    /// Whether its component may end with it.
    may_close: bool,
}

pub(super) struct Components<const BITS: usize> {
    edges: Vec<[Side; 2]>,
    width: usize,
    is_acyclic: bool,
    /// 1 if labels say whether they have a terminal, else 0.
    shift: u32,
    /// The first edge after which every terminal has entered.
    may_finish: usize,
}

impl<const BITS: usize> Components<BITS> {
    /// Whether so many slots have a label each, in so many words.
    pub(super) fn fits(width: usize, words: usize, shape: &Shape) -> bool {
        let shift = u32::from(matches!(shape, Shape::Connected(Some(_))));
        width <= (Labels::<BITS>::MAX >> shift) as usize
            && width.div_ceil(Labels::<BITS>::PER_WORD) <= words
    }

    pub(super) fn new(frontier: &Frontier, vertices: usize, shape: &Shape) -> Self {
        let (listed, shift) = match shape {
            Shape::RootedForest(roots) => (&roots[..], 0),
            Shape::Connected(Some(terminals)) => (&terminals[..], 1),
            _ => (&[][..], 0),
        };
        let mut is_listed = vec![false; vertices];
        for &vertex in listed {
            is_listed[vertex] = true;
        }
        let enters = |end: &End| end.enters && is_listed[end.vertex];
        let side = |end: &End, is_last: bool| Side {
            slot: end.slot as u32,
            entry: enters(end).then_some(shift * (2 * end.slot as u32 + 3)),
            leaves: end.later == 0,
            may_close: match shape {
                Shape::SpanningTree | Shape::Connected(None) => is_last,
                Shape::RootedForest(_) => false,
                _ => true,
            },
        };
        let sides = |(edge, [a, b]): (usize, &[End; 2])| {
            let first = Side { leaves: a.later == 0 && a.slot != b.slot, ..side(a, false) };
            [first, side(b, edge + 1 == frontier.edges.len())]
        };
        let edges = frontier.edges.iter().enumerate().map(sides).collect();
        let is_acyclic = !matches!(shape, Shape::Connected(_));
        let last_entry = frontier.edges.iter().rposition(|ends| ends.iter().any(enters));
        Self {
            edges,
            width: frontier.width,
            is_acyclic,
            shift,
            may_finish: last_entry.unwrap_or(0),
        }
    }

    #[inline(always)]
    fn label(words: &[u64], side: Side) -> u64 {
        side.entry.map_or(Labels::<BITS>::get(words, side.slot as usize), u64::from)
    }

    #[inline(always)]
    fn name(&self, slot: usize) -> u64 {
        (slot as u64 + 1) << self.shift
    }

    /// Takes a vertex off the frontier. Returns false if that cuts off what must stay joined.
    #[inline(always)]
    fn leave(&self, words: &mut [u64], side: Side) -> bool {
        let slot = side.slot as usize;
        let label = Labels::<BITS>::get(words, slot);
        Labels::<BITS>::set(words, slot, 0);
        let (mark, first) = (label & u64::from(self.shift), Labels::<BITS>::first(words, label));
        if label != 0 {
            Labels::<BITS>::replace(words, label, self.name(first.unwrap_or(0)) | mark);
        }
        Labels::<BITS>::set(words, slot, self.name(slot));
        first.is_some() | (side.may_close & (mark == 0))
    }

    fn joins_all_terminals(&self, words: &[u64]) -> bool {
        let is_head = |&slot: &usize| Labels::<BITS>::get(words, slot) == self.name(slot) | 1;
        (0..self.width).filter(is_head).count() == 1
    }
}

impl<const BITS: usize> Rule for Components<BITS> {
    fn words(&self) -> usize {
        self.width.div_ceil(Labels::<BITS>::PER_WORD)
    }

    fn start(&self, words: &mut [u64]) -> Step {
        for slot in 0..self.width {
            Labels::<BITS>::set(words, slot, self.name(slot));
        }
        Step::Next
    }

    fn steps_alike(&self, earlier: usize, later: usize) -> bool {
        self.edges[earlier] == self.edges[later]
            && !(earlier + 1..=later).contains(&self.may_finish)
    }

    #[inline(always)]
    fn is_blocked(&self, edge: usize, words: &[u64]) -> bool {
        let [a, b] = self.edges[edge];
        self.is_acyclic && Self::label(words, a) == Self::label(words, b)
    }

    #[inline(always)]
    fn step(&self, edge: usize, words: &mut [u64], is_chosen: bool) -> Step {
        let [a, b] = self.edges[edge];
        for side in [a, b] {
            if let Some(label) = side.entry {
                Labels::<BITS>::set(words, side.slot as usize, label.into());
            }
        }
        if is_chosen {
            let (of_a, of_b) = (Self::label(words, a), Self::label(words, b));
            let (first, second) = (of_a.min(of_b), of_a.max(of_b));
            Labels::<BITS>::replace(words, second, first);
            if self.shift == 1 {
                Labels::<BITS>::replace(words, first, first | second & 1);
                if edge >= self.may_finish && self.joins_all_terminals(words) {
                    return Step::Accept(Fill::Free);
                }
            }
        }
        Step::next_if((!a.leaves || self.leave(words, a)) && (!b.leaves || self.leave(words, b)))
    }
}
