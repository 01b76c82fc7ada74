//! The rule for one path or one cycle: each open end of a fragment knows the slot of the other.
//!
//! A slot is 0 while its vertex has no chosen edge, `FULL` once it can have no more, and otherwise
//! its mate's slot plus one, or `TIED` if the fragment's other end is an end of the path.

use std::cmp::Reverse;
use std::hint::select_unpredictable;

use pleach_core::{Fill, Step};

use super::Labels;
use super::distances::Distances;
use super::family::Shape;
use super::frontier::{End, Frontier, Stay};
use super::reduced::Reduced;
use super::spec::{Rule, UNBOUNDED};

/// What becomes of a vertex after an edge.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Stays,
    /// It can have no more edges, and needs none.
    Done,
    Fails,
}

#[derive(Clone, Copy, PartialEq)]
struct Side {
    slot: u32,
    /// All ones, or 0 for a vertex that enters and so finds another's label in its slot.
    mask: u32,
    /// What its slot holds once it is done.
    done: u32,
    /// By its degree after the edge, for 0 and 1.
    fates: [Fate; 2],
}

pub(super) struct Mates<const BITS: usize, const MAY_BE_BOUNDED: bool = UNBOUNDED> {
    edges: Vec<[Side; 2]>,
    width: usize,
    is_cycle: bool,
    /// Whether more than two vertices could be ends.
    has_free_ends: bool,
    /// The vertices that must be visited, with the last to leave first.
    needed: Vec<Stay>,
    /// The first edge after which every needed vertex has entered.
    may_finish: usize,
    /// With a bound on the length, the last word is the edges that may still be chosen.
    bound: Option<(u64, Distances)>,
}

impl<const BITS: usize, const MAY_BE_BOUNDED: bool> Mates<BITS, MAY_BE_BOUNDED> {
    const FULL: u64 = Labels::<BITS>::MAX;
    const TIED: u64 = Self::FULL - 1;

    /// Whether the length has a bound. Only a state with a word for it can.
    #[inline(always)]
    fn is_bounded(&self) -> bool {
        MAY_BE_BOUNDED && self.bound.is_some()
    }

    /// Whether so many slots have a label each, in so many words.
    pub(super) fn fits(width: usize, words: usize, is_cycle: bool) -> bool {
        width < (Self::TIED + u64::from(is_cycle)) as usize
            && width.div_ceil(Labels::<BITS>::PER_WORD) <= words
    }

    /// `problem` is that of a path or a cycle.
    pub(super) fn new(problem: &Reduced<'_>, frontier: &Frontier) -> Self {
        let Reduced { degrees, bound, .. } = problem;
        let (terminals, is_cycle) = (problem.terminals(), problem.shape == Shape::Cycle);
        let may_end = Vec::from_iter((0..degrees.len()).map(|v| problem.may_end(v, &terminals)));
        let side = |end: End| {
            let (least, most) = degrees[end.vertex];
            let allows = |degree: usize| {
                (least..=most).contains(&degree) && (degree != 1 || may_end[end.vertex])
            };
            let fate = |degree: usize| {
                if (degree + 1..=2.min(degree + end.later)).any(allows) {
                    Fate::Stays
                } else if allows(degree) {
                    Fate::Done
                } else {
                    Fate::Fails
                }
            };
            let done = if end.later == 0 { 0 } else { Self::FULL as u32 };
            let mask = if end.enters { 0 } else { u32::MAX };
            Side { slot: end.slot as u32, mask, done, fates: [fate(0), fate(1)] }
        };
        let stays = frontier.stays(degrees.len());
        let is_needed = |&vertex: &usize| degrees[vertex].0 > 0;
        let mut needed = Vec::from_iter((0..stays.len()).filter(is_needed).map(|v| stays[v]));
        needed.sort_unstable_by_key(|stay| Reverse(stay.leaves));
        Self {
            edges: frontier.edges.iter().map(|ends| ends.map(side)).collect(),
            width: frontier.width,
            is_cycle,
            has_free_ends: may_end.iter().filter(|&&may_end| may_end).count() > 2,
            may_finish: needed.iter().map(|vertex| vertex.enters).max().unwrap_or(0),
            needed,
            bound: bound.map(|edges| (edges as u64, Distances::new(frontier, degrees, is_cycle))),
        }
    }

    #[inline(always)]
    fn get(words: &[u64], side: Side) -> u64 {
        Labels::<BITS>::get(words, side.slot as usize) & u64::from(side.mask)
    }

    #[inline(always)]
    fn is_tied(&self, label: u64) -> bool {
        label == Self::TIED && !self.is_cycle
    }

    /// The path or cycle is whole after `edge`. It counts if nothing else is open or needed.
    #[cold]
    fn finish(&self, edge: usize, words: &[u64]) -> Step {
        let label = |slot: usize| Labels::<BITS>::get(words, slot);
        let mut waiting = self.needed.iter().take_while(|vertex| vertex.leaves > edge);
        let is_whole = edge >= self.may_finish
            && (0..self.width).all(|slot| label(slot) == 0 || label(slot) == Self::FULL)
            && waiting.all(|vertex| label(vertex.slot) == Self::FULL);
        if is_whole { Step::Accept(Fill::Zero) } else { Step::Reject }
    }

    /// Settles one end of an edge that is left out. Returns whether that fails, and whether it makes
    /// the second end of a path.
    #[inline(always)]
    fn settle(words: &mut [u64], side: Side) -> (bool, bool) {
        let label = Self::get(words, side);
        let (is_new, is_full) = (label == 0, label == Self::FULL);
        let is_open = !is_new & !is_full;
        let has_fate =
            |fate: Fate| is_new & (side.fates[0] == fate) | is_open & (side.fates[1] == fate);
        let after = select_unpredictable(is_full | has_fate(Fate::Done), side.done.into(), label);
        Labels::<BITS>::set(words, side.slot as usize, after);
        if side.fates[1] == Fate::Done && is_open {
            if label == Self::TIED {
                return (false, true);
            }
            Labels::<BITS>::set(words, label as usize - 1, Self::TIED);
        }
        (has_fate(Fate::Fails), false)
    }

    #[inline(always)]
    fn leave_out(&self, edge: usize, words: &mut [u64]) -> Option<bool> {
        let [a, b] = self.edges[edge];
        let first = Self::settle(words, a);
        let second =
            if a.slot == b.slot && b.mask != 0 { (false, false) } else { Self::settle(words, b) };
        let fails = first.0 | second.0 | (first.1 & second.1);
        (fails | !(first.1 | second.1)).then_some(!fails)
    }

    #[inline(always)]
    fn choose(&self, edge: usize, words: &mut [u64]) -> Option<bool> {
        let [a, b] = self.edges[edge];
        let (of_a, of_b) = (Self::get(words, a), Self::get(words, b));
        // The far end of each side's fragment. A vertex with no edge so far is its own.
        let far = |side: Side, label: u64| {
            let itself = u64::from(side.slot) + 1;
            let if_new = if side.fates[1] == Fate::Done { Self::TIED } else { itself };
            select_unpredictable(label == 0, if_new, label)
        };
        let (far_a, far_b) = (far(a, of_a), far(b, of_b));
        Labels::<BITS>::set(words, a.slot as usize, a.done.into());
        Labels::<BITS>::set(words, b.slot as usize, b.done.into());
        let closes = b.mask != 0 && far_a == u64::from(b.slot) + 1;
        if closes | (self.is_tied(far_a) & self.is_tied(far_b)) {
            return None;
        }
        // A tied end has no slot, so its write repeats that of the other end.
        let (one, other) = (far_a.min(far_b), far_a.max(far_b));
        let last = select_unpredictable(self.is_tied(other), (one, other), (other, one));
        Labels::<BITS>::set(words, one as usize - 1, other);
        Labels::<BITS>::set(words, last.0 as usize - 1, last.1);
        Some(true)
    }

    /// The part of a step that looks only at the edge's ends and their mates. Returns whether the walk
    /// goes on, or `None` if the path or cycle is whole.
    #[inline(always)]
    pub(super) fn local_step(&self, edge: usize, words: &mut [u64], chosen: bool) -> Option<bool> {
        if chosen { self.choose(edge, words) } else { self.leave_out(edge, words) }
    }

    /// Whether that is all there is to a step that goes on.
    pub(super) fn is_local(&self) -> bool {
        !self.has_free_ends && self.bound.is_none()
    }

    pub(super) fn slots(&self, edge: usize) -> [u32; 2] {
        self.edges[edge].map(|side| side.slot)
    }

    /// A word in which an edge's ends have these labels, and their mates point back at them.
    pub(super) fn example(&self, edge: usize, labels: [u64; 2]) -> u64 {
        let (mut words, ends) = ([0], self.slots(edge).into_iter().zip(labels));
        let has_mate = |label: u64| label != 0 && label != Self::FULL && !self.is_tied(label);
        for (slot, label) in ends.clone().filter(|&(_, label)| has_mate(label)) {
            Labels::<BITS>::set(&mut words, label as usize - 1, u64::from(slot) + 1);
        }
        for (slot, label) in ends {
            Labels::<BITS>::set(&mut words, slot as usize, label);
        }
        words[0]
    }

    /// The ends of the path so far.
    #[inline(always)]
    fn tied(&self, words: &[u64]) -> usize {
        (0..self.width).filter(|&slot| self.is_tied(Labels::<BITS>::get(words, slot))).count()
    }

    /// Checks the limits on ends and on length, after an edge that neither rejected nor finished.
    #[inline(never)]
    fn check_limits(&self, edge: usize, words: &mut [u64], is_chosen: bool) -> Step {
        let tied = self.tied(words);
        let (Some((_, distances)), 0..=2) = (&self.bound, tied) else {
            return Step::next_if(tied <= 2);
        };
        let left = words[words.len() - 1] - u64::from(is_chosen);
        let is_enough = u64::from(self.least_to_go(distances, edge, words)) <= left;
        words[words.len() - 1] = left.min(distances.most_to_go(edge));
        Step::next_if(is_enough)
    }
}

impl<const BITS: usize, const MAY_BE_BOUNDED: bool> Rule for Mates<BITS, MAY_BE_BOUNDED> {
    fn words(&self) -> usize {
        self.width.div_ceil(Labels::<BITS>::PER_WORD) + usize::from(self.bound.is_some())
    }

    fn start(&self, words: &mut [u64]) -> Step {
        if let (Some(left), Some((edges, _))) = (words.last_mut(), &self.bound) {
            *left = *edges;
        }
        Step::Next
    }

    #[inline(always)]
    fn is_blocked(&self, edge: usize, words: &[u64]) -> bool {
        let [a, b] = self.edges[edge];
        let (of_a, of_b) = (Self::get(words, a), Self::get(words, b));
        if self.is_bounded() && words.last() == Some(&0) {
            return true;
        } else if a.slot == b.slot && b.mask != 0 {
            return of_a != 0;
        }
        let is_stuck = |side: Side, label: u64| {
            (label == Self::FULL) | (label == 0) & (side.fates[1] == Fate::Fails)
        };
        let closes = (of_a == u64::from(b.slot) + 1) & (b.mask != 0);
        is_stuck(a, of_a) | is_stuck(b, of_b) | closes & (!self.is_cycle | (edge < self.may_finish))
    }

    #[inline(always)]
    fn step(&self, edge: usize, words: &mut [u64], is_chosen: bool) -> Step {
        let labelled = words.len() - usize::from(self.is_bounded());
        let labels = &mut words[..labelled];
        let goes_on = self.local_step(edge, labels, is_chosen);
        let step = goes_on.map_or_else(|| self.finish(edge, labels), Step::next_if);
        if step == Step::Next && (self.has_free_ends || self.is_bounded()) {
            return self.check_limits(edge, words, is_chosen);
        }
        step
    }

    fn steps_alike(&self, earlier: usize, later: usize) -> bool {
        let waits = |vertex: &Stay| vertex.leaves > earlier;
        let finishes_alike = later < self.may_finish
            || earlier >= self.may_finish && !self.needed.first().is_some_and(waits);
        self.edges[earlier] == self.edges[later] && finishes_alike && self.bound.is_none()
    }

    fn accepts_at_end(&self) -> bool {
        false
    }

    #[inline]
    fn least_to_go(&self, distances: &Distances, edge: usize, words: &[u64]) -> u32 {
        let label = |slot: usize| Labels::<BITS>::get(words, slot);
        let mate = |slot: usize| Some(label(slot)).filter(|&mate| mate != 0 && mate != Self::FULL);
        distances.least_to_go(edge, self.tied(words), mate, |slot| label(slot) == 0)
    }
}
