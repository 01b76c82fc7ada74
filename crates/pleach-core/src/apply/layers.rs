//! The upper levels of the last conjunction with a chain, kept as a flat array for the next.
//!
//! Clauses are often conjoined one by one. Most of that work is on the levels above the clause, where each node is only
//! made anew over its new children. In this array that takes one plain loop, and no search for those nodes.

use pleach_base::{Buffer, Memory, Result};

use crate::kind::BddKind;
use crate::store::{Arena, Edge};

/// The level of an entry whose children are not listed.
const UNLISTED: u32 = u32::MAX;

/// A function of the diagram, with the places of its two children, which come before it.
#[derive(Clone, Copy)]
struct Entry {
    edge: Edge,
    level: u32,
    children: [u32; 2],
}

/// The next array, while it is being written.
pub(super) struct Draft {
    entries: Buffer<Entry>,
    /// The entries that have children, and about how many of them stand for the same node as another.
    nodes: usize,
    repeats: usize,
}

impl Draft {
    /// Lists a function without its children, and returns its place.
    #[inline(always)]
    pub(super) fn add_edge(&mut self, edge: Edge) -> Result<u32> {
        self.entries.push(Entry { edge, level: UNLISTED, children: [0; 2] })?;
        Ok(self.entries.len() as u32 - 1)
    }

    /// Lists what becomes of the node `edge`, which had the children `pair`, and returns its place.
    #[inline(always)]
    pub(super) fn add_node(
        &mut self,
        arena: &mut Arena,
        (mut edge, level, pair): (Edge, u32, [Edge; 2]),
        children: [u32; 2],
    ) -> Result<u32> {
        let (low, high) = (self.edge(children[0]), self.edge(children[1]));
        if low == high {
            return Ok(children[0]);
        } else if [low, high] != pair {
            let before = arena.len();
            edge = arena.make_pair::<BddKind>(level, [low, high])?;
            self.repeats += usize::from(arena.len() == before);
        }
        self.entries.push(Entry { edge, level, children })?;
        self.nodes += 1;
        Ok(self.entries.len() as u32 - 1)
    }

    #[inline(always)]
    pub(super) fn edge(&self, place: u32) -> Edge {
        self.entries[place as usize].edge
    }
}

pub(super) struct Layers {
    /// The root is the last. They are none if nothing is kept.
    entries: Buffer<Entry>,
    /// For each entry, first whether a node above the cut leads to it, and then its place in the draft.
    places: Buffer<u32>,
    /// The places of those that are led to, and are not themselves listed above the cut.
    boundary: Buffer<u32>,
    pub(super) draft: Draft,
}

impl Layers {
    pub(super) fn new(memory: &Memory) -> Self {
        let draft = Draft { entries: Buffer::new(memory), nodes: 0, repeats: 0 };
        let (places, boundary) = (Buffer::new(memory), Buffer::new(memory));
        Self { entries: Buffer::new(memory), places, boundary, draft }
    }

    #[inline]
    pub(super) fn root(&self) -> Option<Edge> {
        self.entries.last().map(|last| last.edge)
    }

    pub(super) fn forget(&mut self) {
        self.entries.clear();
    }

    /// Starts on `root`, and finds the functions that its listed nodes above the level `cut` lead to.
    #[inline(always)]
    pub(super) fn start(&mut self, root: Edge, cut: u32) -> Result<()> {
        if self.root() != Some(root) || self.draft.repeats > self.entries.len() / 2 {
            self.entries.clear();
            self.entries.push(Entry { edge: root, level: UNLISTED, children: [0; 2] })?;
            self.draft.repeats = 0;
        }
        self.draft.entries.clear();
        self.draft.nodes = 0;
        self.boundary.clear();
        self.places.reset(self.entries.len())?;
        let places = &mut self.places[..];
        places[places.len() - 1] = 1;
        for (place, entry) in self.entries.iter().enumerate().rev() {
            if entry.level < cut {
                places[entry.children[0] as usize] = 1;
                places[entry.children[1] as usize] = 1;
            } else if places[place] == 1 {
                self.boundary.push(place as u32)?;
            }
        }
        Ok(())
    }

    /// Those functions.
    pub(super) fn boundary(&self) -> impl Iterator<Item = Edge> + Clone {
        self.boundary.iter().map(|&place| self.entries[place as usize].edge)
    }

    /// The root with each of those functions replaced. `replace` lists the new one in the draft, and gives its place.
    #[inline(always)]
    pub(super) fn finish(
        &mut self,
        arena: &mut Arena,
        cut: u32,
        mut replace: impl FnMut(&mut Arena, &mut Draft, Edge) -> Result<u32>,
    ) -> Result<Edge> {
        let Self { entries, places, boundary, draft } = self;
        let (old, places, mut is_same) = (&entries[..], &mut places[..], draft.nodes == 0);
        for &place in boundary.iter() {
            let edge = old[place as usize].edge;
            places[place as usize] = replace(arena, draft, edge)?;
            is_same &= draft.edge(places[place as usize]) == edge;
        }
        if is_same {
            return Ok(old[old.len() - 1].edge);
        }
        for (place, entry) in old.iter().enumerate().filter(|(_, entry)| entry.level < cut) {
            let [low, high] = entry.children.map(|child| child as usize);
            let node = (entry.edge, entry.level, [old[low].edge, old[high].edge]);
            places[place] = draft.add_node(arena, node, [places[low], places[high]])?;
        }
        draft.entries.truncate(places[old.len() - 1] as usize + 1);
        std::mem::swap(entries, &mut draft.entries);
        Ok(entries[entries.len() - 1].edge)
    }
}
