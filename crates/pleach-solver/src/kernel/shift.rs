//! The mask-and-shift kernel, for diagrams whose edges fall into few groups.
//!
//! A layer is a bitset of live nodes. Edges with one value that move a node's bit by one distance
//! are a group, and a whole group is followed by a mask and a rotation. Little has to be undone.

use std::collections::BTreeMap;

use pleach_core::Layered;

use super::{Lanes, Scratch};
use crate::domains::Domains;

/// A quad costs about as much as the incremental kernel spends on this many edges.
const EDGES_PER_QUAD: usize = 12;

/// Four groups between one word of a layer and one word of the next.
#[derive(Default)]
struct Quad {
    sources: [u64; 4],
    /// The slot of each group, as a bit.
    slots: [u64; 4],
    /// The rotation, as a shift to the left and one to the right.
    left: [u64; 4],
    right: [u64; 4],
    from: u32,
    to: u32,
}

/// The only quad of a layer, packed for plain registers.
struct Narrow {
    sources: [u64; 4],
    slots: [u8; 4],
    turns: [u8; 4],
}

pub(crate) struct ShiftTable {
    /// Every layer, if each is one quad. Otherwise none.
    narrow: Vec<Narrow>,
    quads: Vec<Quad>,
    /// Each layer's first quad, and the end.
    starts: Vec<usize>,
    /// The words of all layers. The last is the sink's.
    words: usize,
}

impl ShiftTable {
    /// The table, if the diagram suits this kernel or `forced` says to use it.
    pub(crate) fn new(diagram: &Layered, forced: Option<bool>) -> Option<Self> {
        if forced == Some(false) || diagram.sizes().iter().any(|&size| size > 64) {
            return None;
        }
        let most = 3 * diagram.sizes().len() + diagram.edges().len() / EDGES_PER_QUAD;
        let (mut quads, mut starts, mut first_word) = (Vec::new(), vec![0], 0);
        for layer in 0..diagram.sizes().len() {
            let nodes = diagram.nodes(layer);
            let next_word = first_word + (nodes.end - nodes.start).div_ceil(64);
            let mut groups = BTreeMap::<_, u64>::new();
            for edge in &diagram.edges()[diagram.layer(layer)] {
                let (from, to) = (edge.from - nodes.start, edge.to - nodes.end);
                let words = (first_word + from / 64, next_word + to / 64);
                *groups.entry((words, edge.value, to.wrapping_sub(from) % 64)).or_default() |=
                    1 << (from % 64);
            }
            let groups: Vec<_> = groups.into_iter().collect();
            for four in groups.chunk_by(|a, b| a.0.0 == b.0.0).flat_map(|block| block.chunks(4)) {
                let (from, to) = four[0].0.0;
                let mut quad = Quad { from, to, ..Quad::default() };
                for (lane, &((_, slot, turn), sources)) in four.iter().enumerate() {
                    (quad.sources[lane], quad.slots[lane]) = (sources, 1 << slot);
                    (quad.left[lane], quad.right[lane]) = (turn.into(), (64 - turn).into());
                }
                quads.push(quad);
            }
            if quads.len() > most && forced.is_none() {
                return None;
            }
            starts.push(quads.len());
            first_word = next_word;
        }
        let pack = |quad: &Quad| Narrow {
            sources: quad.sources,
            slots: quad.slots.map(|slot| slot.trailing_zeros() as u8 % 64),
            turns: quad.left.map(|turn| turn as u8),
        };
        let narrow = if quads.len() == diagram.sizes().len() {
            std::mem::take(&mut quads).iter().map(pack).collect()
        } else {
            Vec::new()
        };
        Some(Self { narrow, quads, starts, words: first_word as usize + 1 })
    }

    pub(crate) fn is_narrow(&self) -> bool {
        !self.narrow.is_empty()
    }

    /// Each layer waits for the one before, and plain registers have the shorter delay. The trailed
    /// cell `top` has how many variables are fixed from the top, and the node that they lead to.
    // Inlined where AVX2 is on, it would be turned back into vectors.
    #[inline(never)]
    pub(crate) fn propagate_narrow(
        &self,
        top: usize,
        vars: &[u32],
        domains: &mut Domains,
        scratch: &mut Scratch,
    ) -> bool {
        let (mut fixed, mut nodes) =
            ((domains.word(top) / 64) as usize, 1u64 << (domains.word(top) % 64));
        let down = |layer: &Narrow, domain: u64, nodes: u64| {
            let taken: [u64; 4] = std::array::from_fn(|lane| {
                let has_slot = domain.wrapping_shr(layer.slots[lane].into()) & 1;
                nodes & layer.sources[lane] & has_slot.wrapping_neg()
            });
            let moved = |lane: usize| taken[lane].rotate_left(layer.turns[lane].into());
            (taken, (0..4).fold(0, |next, lane| next | moved(lane)))
        };
        let domain = |domains: &Domains, var: u32| domains.word(domains.first_word(var));
        while let Some(&var) = vars.get(fixed)
            && domain(domains, var).is_power_of_two()
        {
            (fixed, nodes) = (fixed + 1, down(&self.narrow[fixed], domain(domains, var), nodes).1);
        }
        if nodes != 0 && fixed as u64 != domains.word(top) / 64 {
            domains.set(top, fixed as u64 * 64 + u64::from(nodes.ilog2()));
        }
        scratch.quads.resize(scratch.quads.len().max(vars.len()), [0; 4]);
        let layers = || vars[fixed..].iter().zip(&self.narrow[fixed..]);
        for ((&var, layer), taken) in layers().zip(&mut scratch.quads) {
            (*taken, nodes) = down(layer, domain(domains, var), nodes);
        }
        if nodes == 0 {
            return false;
        }
        for ((&var, layer), taken) in layers().zip(&scratch.quads).rev() {
            let sources: [u64; 4] = std::array::from_fn(|lane| {
                taken[lane] & nodes.rotate_right(layer.turns[lane].into())
            });
            nodes = sources.iter().fold(0, |all, lane| all | lane);
            let supported = (0..4).fold(0, |all, lane| {
                all | u64::from(sources[lane] != 0).wrapping_shl(layer.slots[lane].into())
            });
            if supported != domain(domains, var) {
                domains.narrow(domains.first_word(var), supported);
            }
        }
        true
    }

    #[inline(always)]
    pub(crate) fn propagate<L: Lanes>(
        &self,
        l: L,
        vars: &[u32],
        domains: &mut Domains,
        scratch: &mut Scratch,
    ) -> bool {
        let Scratch { words: nodes, quads: taken, .. } = scratch;
        taken.resize(taken.len().max(self.quads.len()), [0; 4]);
        nodes.clear();
        nodes.resize(2 * self.words, 0);
        let (reached, alive) = nodes.split_at_mut(self.words);
        reached[0] = 1;
        for (&var, span) in vars.iter().zip(self.starts.windows(2)) {
            let domain = l.splat(domains.word(domains.first_word(var)));
            for (quad, taken) in self.quads[span[0]..span[1]].iter().zip(&mut taken[span[0]..]) {
                let allowed =
                    l.unless_zero(l.load(&quad.sources), l.and(domain, l.load(&quad.slots)));
                let sources = l.and(allowed, l.splat(reached[quad.from as usize]));
                *taken = l.store(sources);
                let (left, right) = (l.load(&quad.left), l.load(&quad.right));
                let moved = l.or(l.shift_left(sources, left), l.shift_right(sources, right));
                reached[quad.to as usize] |= l.union(moved);
            }
        }
        alive[self.words - 1] = reached[self.words - 1];
        if alive[self.words - 1] == 0 {
            return false;
        }
        for (&var, span) in vars.iter().zip(self.starts.windows(2)).rev() {
            let mut supported = l.splat(0);
            for (quad, taken) in self.quads[span[0]..span[1]].iter().zip(&taken[span[0]..]) {
                let below = l.splat(alive[quad.to as usize]);
                let (left, right) = (l.load(&quad.left), l.load(&quad.right));
                let moved = l.or(l.shift_right(below, left), l.shift_left(below, right));
                let sources = l.and(moved, l.load(taken));
                alive[quad.from as usize] |= l.union(sources);
                supported = l.or(supported, l.unless_zero(l.load(&quad.slots), sources));
            }
            let (word, supported) = (domains.first_word(var), l.union(supported));
            if supported != domains.word(word) {
                domains.narrow(word, supported);
            }
        }
        true
    }
}
