//! The walk of a partition with its weights left out, and what each of its states says of the rest of the walk.
//!
//! Weights multiply the states thousands of times, and most of those lead nowhere. The outline is small, and knows
//! which states have a solution, which components are bound to end in one part, and what each part can still gain.

use pleach_base::{Map, ones};
use pleach_core::{Charge, Error, Limits, Result, Step};

use super::super::spec::Rule;
use super::{Partition, Sizes, Turn};

/// In place of a node.
pub(super) const DEAD: u32 = u32::MAX;

/// A wider frontier has no outline. The classes of a state, with the two that close, must fit the 32 bits of a mask.
pub(super) const MAX_SLOTS: usize = 24;

/// In place of a slot or a class: the part of an edge's first end closes. One more is for its second end.
pub(super) const CLOSED: u8 = MAX_SLOTS as u8;

/// Of each slot or class, and of the two parts that may close.
pub(super) type Weights = [u32; MAX_SLOTS + 2];

/// About the bytes of an entry in a map of short vectors, without their items.
const ENTRY_BYTES: usize = 96;

/// The least and the most that a weight can be. All vertices together weigh no more than 32 bits hold.
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    pub(super) least: u32,
    pub(super) most: u32,
}

impl Span {
    const EMPTY: Self = Self { least: u32::MAX, most: 0 };

    fn exactly(weight: u64) -> Self {
        Self { least: weight as u32, most: weight as u32 }
    }

    fn add(&mut self, other: Self) {
        self.least += other.least;
        self.most = self.most.saturating_add(other.most);
    }

    fn include(&mut self, other: Self) {
        *self = Self { least: self.least.min(other.least), most: self.most.max(other.most) };
    }
}

/// The components of a state that every solution puts in one part.
#[derive(Clone, Copy)]
pub(super) struct Class {
    /// What it becomes if the edge is left out, and if it is chosen.
    pub(super) to: [u8; 2],
    /// The classes that some solution puts in its part, itself too.
    pub(super) mates: u32,
    /// The weight that its part gets from vertices that have not entered.
    pub(super) gain: Span,
}

/// The states that have a solution, and that treat their classes alike from here on.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    /// If the edge is left out, and if it is chosen.
    pub(super) next: [u32; 2],
    /// In each case, the classes of the edge's ends.
    pub(super) ends: [[u8; 2]; 2],
    /// The parts that are not closed yet.
    pub(super) open: u8,
    class_count: u8,
    first_class: u32,
}

pub(super) struct Outline {
    /// The first is the end of the walk.
    pub(super) nodes: Vec<Node>,
    classes: Vec<Class>,
    pub(super) root: u32,
    charge: Charge,
}

/// Both moves from each state before an edge.
struct Layer {
    /// The slots that have a vertex.
    occupied: u64,
    /// The state that each leads to.
    targets: Vec<u32>,
    /// For each, where every slot's component goes.
    destinations: Vec<u8>,
}

/// The weights of the components in each slot after a move, and of the parts that it closes.
fn carry(before: &[Span], destinations: &[u8], turn: &Turn, after: &mut [Span]) -> [Span; 2] {
    let mut closed = [Span::default(); 2];
    let entering = turn.ends.iter().zip(turn.weights);
    let entering = entering.map(|(end, weight)| (Span::exactly(weight), destinations[end.slot]));
    after.fill(Span::default());
    for (weight, to) in before.iter().copied().zip(destinations.iter().copied()).chain(entering) {
        match to.checked_sub(CLOSED) {
            Some(end) => closed[usize::from(end)].add(weight),
            None => after[usize::from(to)].add(weight),
        }
    }
    closed
}

/// Finds the states of `rule`, which has no sizes. A state knows the spans of its weights over all ways to it, which
/// keeps the outline of small parts small.
fn explore(
    rule: &Partition,
    sizes: Sizes,
    limits: &Limits,
    charge: &mut Charge,
) -> Result<Vec<Layer>> {
    let (width, mut words) = (rule.slots.len(), vec![0; rule.words]);
    rule.start(&mut words);
    let (mut states, mut spans) = (words.clone(), vec![Span::default(); width]);
    let (mut layers, mut occupied, mut after) = (Vec::new(), 0, spans.clone());
    let state_bytes = ENTRY_BYTES + 2 * (size_of_val(&words[..]) + size_of_val(&after[..]));
    let mut level_charge = limits.memory().charge();
    for (edge, turn) in rule.turns.iter().enumerate() {
        let moves = 2 * states.len() / rule.words;
        charge.add(size_of::<Layer>() + moves * (size_of::<u32>() + width))?;
        let (mut targets, mut destinations) = (vec![DEAD; moves], vec![0; moves * width]);
        let mut places: Map<Vec<u64>, u32> = Map::default();
        let (mut next_states, mut next_spans) = (Vec::new(), Vec::new());
        for (number, of_move) in destinations.chunks_exact_mut(width).enumerate() {
            if number % 1024 == 0 {
                limits.check()?;
                level_charge.set((moves / 2 + places.len()) * state_bytes)?;
            }
            let (before, is_chosen) =
                (&states[number / 2 * rule.words..][..rule.words], number % 2 == 1);
            words.copy_from_slice(before);
            if is_chosen && rule.is_blocked(edge, before)
                || rule.step(edge, &mut words, is_chosen) == Step::Reject
            {
                continue;
            }
            rule.destinations(edge, before, is_chosen, of_move);
            let closed = carry(&spans[number / 2 * width..][..width], of_move, turn, &mut after);
            let closes = |end: u8| of_move.contains(&(CLOSED + end));
            let is_light = |end: u8| u64::from(closed[usize::from(end)].most) < sizes.least;
            let is_heavy = after.iter().chain(&closed).any(|s| u64::from(s.least) > sizes.most);
            if is_heavy || (0..2).any(|end| closes(end) && is_light(end)) {
                continue;
            }
            let fresh = places.len() as u32;
            targets[number] = *places.entry_ref(&words[..]).or_insert(fresh);
            if targets[number] == fresh {
                next_states.extend_from_slice(&words);
                next_spans.extend_from_slice(&after);
            }
            let of_target = &mut next_spans[targets[number] as usize * width..];
            for (span, &more) in of_target.iter_mut().zip(&after) {
                span.include(more);
            }
        }
        layers.push(Layer { occupied, targets, destinations });
        for end in turn.ends {
            occupied = occupied & !(1 << end.slot) | u64::from(end.later > 0) << end.slot;
        }
        (states, spans) = (next_states, next_spans);
    }
    Ok(layers)
}

/// The node of each state before an edge, and the class of each of its slots.
struct Settled {
    nodes: Vec<u32>,
    classes: Vec<u8>,
}

/// All that tells two nodes apart.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Moves {
    next: [u32; 2],
    ends: [[u8; 2]; 2],
    classes: Vec<[u8; 2]>,
}

impl Outline {
    /// The outline of `rule`, which has no sizes, at least one edge and a first state that it does not reject.
    pub(super) fn new(rule: &Partition, sizes: Sizes, limits: &Limits) -> Result<Self> {
        let (width, mut of_layers) = (rule.slots.len(), limits.memory().charge());
        let layers = explore(rule, sizes, limits, &mut of_layers)?;
        let nodes = vec![Node { next: [DEAD; 2], ..Node::default() }];
        let charge = limits.memory().charge();
        let mut outline = Self { nodes, classes: Vec::new(), root: DEAD, charge };
        let mut below = Settled { nodes: vec![0], classes: vec![0; width] };
        for (layer, turn) in layers.iter().zip(&rule.turns).rev() {
            below = outline.settle(layer, turn, &below, width, limits)?;
        }
        outline.root = below.nodes[0];
        Ok(outline)
    }

    #[inline(always)]
    pub(super) fn classes(&self, node: &Node) -> &[Class] {
        &self.classes[node.first_class as usize..][..node.class_count.into()]
    }

    /// Makes the nodes of a layer from those of the next.
    fn settle(
        &mut self,
        layer: &Layer,
        turn: &Turn,
        below: &Settled,
        width: usize,
        limits: &Limits,
    ) -> Result<Settled> {
        let states = layer.targets.len() / 2;
        let _charge = limits.memory().reserve(states * (ENTRY_BYTES + 3 * width))?;
        let mut settled = Settled { nodes: vec![DEAD; states], classes: vec![0; states * width] };
        let (mut known, mut moves) = (Map::<Moves, u32>::default(), Moves::default());
        for (state, targets) in layer.targets.as_chunks::<2>().0.iter().enumerate() {
            if state % 1024 == 0 {
                limits.check()?;
            }
            let next =
                targets.map(|target| below.nodes.get(target as usize).copied().unwrap_or(DEAD));
            if next == [DEAD; 2] {
                continue;
            }
            let goes_to = |value: usize| &layer.destinations[(2 * state + value) * width..];
            let class_after = |value: usize, slot: usize| match goes_to(value)[slot] {
                _ if next[value] == DEAD => 0,
                closed @ CLOSED.. => closed,
                to => below.classes[targets[value] as usize * width + usize::from(to)],
            };
            moves.next = next;
            moves.ends = [0, 1].map(|value| turn.ends.map(|end| class_after(value, end.slot)));
            moves.classes.clear();
            for slot in ones(layer.occupied).map(|slot| slot as usize) {
                let to = [0, 1].map(|value| class_after(value, slot));
                if !moves.classes.contains(&to) {
                    moves.classes.push(to);
                }
                let class = moves.classes.iter().take_while(|&&other| other != to).count();
                settled.classes[state * width + slot] = class as u8;
            }
            if !known.contains_key(&moves) {
                known.insert(moves.clone(), self.add(&moves, turn)?);
            }
            settled.nodes[state] = known[&moves];
        }
        Ok(settled)
    }

    fn add(&mut self, moves: &Moves, turn: &Turn) -> Result<u32> {
        self.charge.add(2 * (size_of::<Node>() + moves.classes.len() * size_of::<Class>()))?;
        let (first_class, class_count) = (self.classes.len(), moves.classes.len());
        if first_class + class_count + self.nodes.len() >= DEAD as usize {
            return Err(Error::too_large("states of a partition", DEAD.into()));
        }
        let new_class = |&to: &[u8; 2]| Class { to, mates: 0, gain: Span::EMPTY };
        self.classes.extend(moves.classes.iter().map(new_class));
        let mut open = 0;
        for value in (0..2).filter(|&value| moves.next[value] != DEAD) {
            let (next, ends) = (self.nodes[moves.next[value] as usize], moves.ends[value]);
            let closes = |end: u8| u8::from(ends.contains(&(CLOSED + end)));
            open = next.open + closes(0) + closes(1);
            for (class, to) in (first_class..).zip(moves.classes.iter().map(|to| to[value])) {
                let later = self.classes(&next).get(usize::from(to)).copied();
                let mut gain = later.map_or(Span::default(), |later| later.gain);
                let mates = later.map_or(0, |later| later.mates);
                let may_join =
                    |other: u8| other == to || mates.unbounded_shr(other.into()) & 1 == 1;
                for (&end, weight) in ends.iter().zip(turn.weights).filter(|end| may_join(*end.0)) {
                    let most = weight as u32;
                    gain.add(Span { least: if end == to { most } else { 0 }, most });
                }
                let added = &mut self.classes[class];
                added.gain.include(gain);
                for (place, other) in moves.classes.iter().enumerate() {
                    added.mates |= u32::from(may_join(other[value])) << place;
                }
            }
        }
        let (first_class, class_count) = (first_class as u32, class_count as u8);
        self.nodes.push(Node {
            next: moves.next,
            ends: moves.ends,
            open,
            first_class,
            class_count,
        });
        Ok(self.nodes.len() as u32 - 1)
    }
}
