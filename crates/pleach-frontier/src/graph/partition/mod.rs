//! The rule for cutting the vertices into connected parts. An edge is chosen just where its ends are in one part, so two
//! components with an edge left out between them must stay apart.

mod fields;
mod outline;
mod weighed;

use fields::{Field, Fields};
use outline::{CLOSED, MAX_SLOTS};
use pleach_base::ones;
use pleach_core::{Error, Limits, Result, Step};
use weighed::Weighed;

use super::family::Parts;
use super::frontier::{End, Frontier};
use super::spec::Rule;

/// A set of slots is one word.
const MAX_WIDTH: usize = 64;

/// What a part may weigh.
#[derive(Clone, Copy)]
struct Sizes {
    least: u64,
    most: u64,
    /// Weights past this are alike.
    cap: u64,
}

impl Sizes {
    const ANY: Self = Self { least: 0, most: u64::MAX, cap: 0 };

    /// The least and the most that one of so many parts may weigh, if they weigh `total` together.
    #[inline(always)]
    fn of_one_among(self, parts: u64, total: u64) -> (u64, u64) {
        if self.cap < self.most || parts == 0 {
            return (self.least, self.most);
        }
        let left_by = |each: u64| total.checked_sub((parts - 1).saturating_mul(each));
        match left_by(self.least) {
            Some(most) => (self.least.max(left_by(self.most).unwrap_or(0)), self.most.min(most)),
            None => (1, 0),
        }
    }
}

/// A component is known by its first slot, which alone has the last two fields. A slot with no vertex is all zeros.
#[derive(Clone, Copy)]
struct Slot {
    /// How far before it the first slot of its component is.
    back: Field,
    /// The first slots of those that it must stay apart from.
    apart: Field,
    weight: Field,
}

struct Turn {
    ends: [End; 2],
    /// Of each end that enters.
    weights: [u64; 2],
    /// Of the vertices that have not entered after it.
    weight_ahead: u64,
}

pub(super) struct Partition {
    turns: Vec<Turn>,
    slots: Vec<Slot>,
    /// The parts that are not closed yet.
    open: Field,
    words: usize,
    /// The parts of the vertices that have edges, unless the others, or their total weight, rule out every solution.
    parts: Option<u64>,
    sizes: Sizes,
}

impl Partition {
    pub(super) fn new(frontier: &Frontier, vertices: usize, parts: &Parts) -> Result<Self> {
        if frontier.width > MAX_WIDTH {
            let what = "vertices on the frontier of a partition";
            return Err(Error::too_large(what, MAX_WIDTH as u64));
        }
        let weight =
            |vertex: usize| parts.weights.as_ref().map_or(1, |weights| u64::from(weights[vertex]));
        let (mut turns, mut is_alone, mut ahead) = (Vec::new(), vec![true; vertices], 0);
        for &ends in frontier.edges.iter().rev() {
            let weights = ends.map(|end| if end.enters { weight(end.vertex) } else { 0 });
            turns.push(Turn { ends, weights, weight_ahead: ahead });
            ahead += weights[0] + weights[1];
            (is_alone[ends[0].vertex], is_alone[ends[1].vertex]) = (false, false);
        }
        turns.reverse();
        let alone = Vec::from_iter((0..vertices).filter(|&vertex| is_alone[vertex]).map(weight));
        let (least, most) = (*parts.sizes.start(), *parts.sizes.end());
        let left = parts.count.checked_sub(alone.len()).filter(|&left| {
            let of_all = |each: u64| each.saturating_mul(left as u64);
            left <= vertices
                && (left > 0) != turns.is_empty()
                && (of_all(least)..=of_all(most)).contains(&ahead)
                && alone.iter().all(|weight| parts.sizes.contains(weight))
        });
        let cap = if most >= ahead { least.min(ahead) } else { most };

        let mut fields = Fields::default();
        let open = fields.add(left.unwrap_or(0) as u64);
        let all = u64::MAX.unbounded_shr(64 - frontier.width as u32);
        let slots = Vec::from_iter((0..frontier.width as u64).map(|slot| Slot {
            back: fields.add(slot),
            apart: fields.add(all),
            weight: fields.add(cap),
        }));
        let (parts, sizes) = (left.map(|left| left as u64), Sizes { least, most, cap });
        Ok(Self { turns, slots, open, words: fields.words(), parts, sizes })
    }

    /// Whether the parts have sizes, and are so few that their number rules much out. Small parts are pruned better by
    /// their weights alone.
    pub(super) fn gains_by_outline(&self) -> bool {
        let width = self.slots.len();
        let total: u64 = self.turns.iter().flat_map(|turn| turn.weights).sum();
        self.sizes.cap > 0
            && total <= u32::MAX.into()
            && (1..=MAX_SLOTS).contains(&width)
            && self.parts.is_some_and(|parts| parts < width as u64)
    }

    /// The same rule, by way of its outline.
    pub(super) fn outlined(self, limits: &Limits) -> Result<Weighed> {
        let sizes = self.sizes;
        Weighed::new(Self { sizes: Sizes::ANY, ..self }, sizes, limits)
    }

    /// Where a step takes the component of each slot: to a slot that it keeps, or to its close.
    fn destinations(&self, edge: usize, words: &[u64], is_chosen: bool, destinations: &mut [u8]) {
        let ends = self.turns[edge].ends;
        let [of_a, of_b] = ends.map(|end| self.head(words, end.slot));
        let joined = |head: usize| if is_chosen && head == of_b { of_a } else { head };
        let mut of_heads = [CLOSED + 1; MAX_SLOTS];
        of_heads[of_a] = CLOSED;
        for (slot, destination) in destinations.iter_mut().enumerate().rev() {
            *destination = joined(self.head(words, slot)) as u8;
            if !ends.iter().any(|end| end.slot == slot && end.later == 0) {
                of_heads[usize::from(*destination)] = slot as u8;
            }
        }
        for destination in destinations {
            *destination = of_heads[usize::from(*destination)];
        }
    }

    #[inline(always)]
    fn head(&self, words: &[u64], slot: usize) -> usize {
        slot - self.slots[slot].back.get(words) as usize
    }

    /// Returns false if the component at `head` gets too heavy.
    #[inline(always)]
    fn add_weight(&self, words: &mut [u64], head: usize, more: u64) -> bool {
        let weight = self.slots[head].weight.get(words) + more;
        self.slots[head].weight.set(words, weight.min(self.sizes.cap));
        weight <= self.sizes.most
    }

    /// Takes the fields from the first slot of a component, and gives them to another slot, if any. Returns false if that
    /// gets too heavy.
    fn hand_over(&self, words: &mut [u64], from: usize, to: Option<usize>) -> bool {
        let Slot { apart, weight, .. } = self.slots[from];
        let (others, carried) = (apart.get(words), weight.get(words));
        apart.set(words, 0);
        weight.set(words, 0);
        for field in ones(others).map(|other| self.slots[other as usize].apart) {
            field.set(words, field.get(words) & !(1 << from) | to.map_or(0, |to| 1 << to));
        }
        let Some(to) = to else { return true };
        for slot in from.max(to)..self.slots.len() {
            if self.head(words, slot) == from {
                self.slots[slot].back.set(words, (slot - to) as u64);
            }
        }
        self.slots[to].apart.set(words, self.slots[to].apart.get(words) | others);
        self.add_weight(words, to, carried)
    }

    /// Takes a vertex off the frontier. Returns false if that closes a part which may not be.
    fn leave(&self, words: &mut [u64], slot: usize, is_last: bool) -> bool {
        if self.head(words, slot) != slot {
            self.slots[slot].back.set(words, 0);
            return true;
        }
        let next = (slot + 1..self.slots.len()).find(|&other| self.head(words, other) == slot);
        if next.is_none() {
            let open = self.open.get(words) - 1;
            if self.slots[slot].weight.get(words) < self.sizes.least || (open == 0) != is_last {
                return false;
            }
            self.open.set(words, open);
        }
        self.hand_over(words, slot, next)
    }

    /// Whether the parts that are open can still be as many, and as heavy, as they must.
    fn has_hope(&self, words: &[u64], turn: &Turn) -> bool {
        let open = self.open.get(words);
        if open == 1 && self.slots.iter().any(|slot| slot.apart.get(words) != 0) {
            return false;
        }
        let weight: u64 = self.slots.iter().map(|slot| slot.weight.get(words)).sum();
        let (least, most) = self.sizes.of_one_among(open, weight + turn.weight_ahead);
        least <= most
    }
}

impl Rule for Partition {
    fn words(&self) -> usize {
        self.words
    }

    fn start(&self, words: &mut [u64]) -> Step {
        self.open.set(words, self.parts.unwrap_or(0));
        Step::next_if(self.parts.is_some())
    }

    #[inline]
    fn is_blocked(&self, edge: usize, words: &[u64]) -> bool {
        let [a, b] = self.turns[edge].ends;
        self.slots[self.head(words, a.slot)].apart.get(words) >> self.head(words, b.slot) & 1 == 1
    }

    fn step(&self, edge: usize, words: &mut [u64], is_chosen: bool) -> Step {
        let turn @ Turn { ends: [a, b], weights, .. } = &self.turns[edge];
        let (of_a, of_b) = (self.head(words, a.slot), self.head(words, b.slot));
        let mut holds =
            self.add_weight(words, of_a, weights[0]) & self.add_weight(words, of_b, weights[1]);
        if of_a == of_b {
            holds &= is_chosen;
        } else if is_chosen {
            holds &= self.hand_over(words, of_a.max(of_b), Some(of_a.min(of_b)));
        } else {
            for (head, other) in [(of_a, of_b), (of_b, of_a)] {
                self.slots[head].apart.set(words, self.slots[head].apart.get(words) | 1 << other);
            }
        }
        holds = holds && (a.later > 0 || a.slot == b.slot || self.leave(words, a.slot, false));
        holds = holds && (b.later > 0 || self.leave(words, b.slot, edge + 1 == self.turns.len()));
        Step::next_if(holds && self.has_hope(words, turn))
    }
}
