//! How each state of a beam was reached. Branches that died out are dropped now and then.

use super::Path;

/// The depths between two prunings. Each walks up the history, but more depths take more memory.
pub(super) const PRUNE_EVERY: usize = 16;

/// What the list of a depth takes beside its links.
const DEPTH_BYTES: usize = 80;

/// The links of each depth of a beam.
#[derive(Debug)]
pub struct History<M> {
    /// For each state of each depth after the roots: its parent's place, and the move.
    depths: Vec<Vec<(u32, M)>>,
    spare: Vec<Vec<(u32, M)>>,
    places: Vec<u32>,
    /// The links of all depths, and those that the last pruning left.
    links: usize,
    old_links: usize,
}

impl<M: Copy> History<M> {
    /// That of the roots alone.
    #[expect(clippy::new_without_default, reason = "it is internal")]
    pub fn new() -> Self {
        Self { depths: Vec::new(), spare: Vec::new(), places: Vec::new(), links: 0, old_links: 0 }
    }

    /// What it takes.
    pub fn bytes(&self) -> usize {
        let spare: usize = self.spare.iter().map(Vec::capacity).sum();
        // A new depth may have a list with twice the room that it needs.
        let links = 2 * self.links - self.old_links + spare;
        links * size_of::<(u32, M)>() + self.depths.len() * DEPTH_BYTES
    }

    /// The moves that lead to each present state.
    pub fn depth(&self) -> usize {
        self.depths.len()
    }

    /// Adds a depth, with the place of each state's parent and its move.
    pub fn push(&mut self, links: impl Iterator<Item = (u32, M)>) {
        let mut depth = self.spare.pop().unwrap_or_default();
        depth.clear();
        depth.extend(links);
        self.links += depth.len();
        self.depths.push(depth);
        // To wait until the links have doubled keeps a deep beam from taking quadratic time.
        if self.links >= 2 * self.old_links && self.depths.len().is_multiple_of(PRUNE_EVERY) {
            self.prune();
            self.old_links = self.links;
        }
    }

    fn prune(&mut self) {
        for depth in (1..self.depths.len()).rev() {
            let [.., parents, children] = &mut self.depths[..=depth] else { return };
            self.places.clear();
            self.places.resize(parents.len(), 0);
            for &(parent, _) in children.iter() {
                self.places[parent as usize] = 1;
            }
            let mut kept = 0;
            for (index, place) in self.places.iter_mut().enumerate() {
                parents[kept as usize] = parents[index];
                kept += std::mem::replace(place, kept);
            }
            for (parent, _) in children.iter_mut() {
                *parent = self.places[*parent as usize];
            }
            self.links -= parents.len() - kept as usize;
            let roomy = std::mem::replace(parents, parents[..kept as usize].to_vec());
            if self.spare.len() < PRUNE_EVERY {
                self.spare.push(roomy);
            }
        }
    }

    /// The way to the present state at a place.
    pub fn path(&self, mut place: usize) -> Path<M> {
        let mut moves = Vec::with_capacity(self.depths.len());
        for depth in self.depths.iter().rev() {
            moves.push(depth[place].1);
            place = depth[place].0 as usize;
        }
        moves.reverse();
        Path { root: place, moves }
    }
}
