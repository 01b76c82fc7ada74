//! How each state of a beam was reached. Branches that died out are dropped now and then.

use super::Path;

/// The depths between two prunings. Each walks up the history, but more depths take more memory.
pub(super) const PRUNE_EVERY: usize = 16;

#[derive(Debug)]
pub(super) struct History<M> {
    /// For each state of each depth after the roots: its parent's place, and the move.
    depths: Vec<Vec<(u32, M)>>,
    spare: Vec<Vec<(u32, M)>>,
    places: Vec<u32>,
}

impl<M: Copy> History<M> {
    pub(super) fn new() -> Self {
        Self { depths: Vec::new(), spare: Vec::new(), places: Vec::new() }
    }

    pub(super) fn depth(&self) -> usize {
        self.depths.len()
    }

    pub(super) fn push(&mut self, links: impl Iterator<Item = (u32, M)>) {
        let mut depth = self.spare.pop().unwrap_or_default();
        depth.clear();
        depth.extend(links);
        self.depths.push(depth);
        if self.depths.len().is_multiple_of(PRUNE_EVERY) {
            self.prune();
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
            let roomy = std::mem::replace(parents, parents[..kept as usize].to_vec());
            if self.spare.len() < PRUNE_EVERY {
                self.spare.push(roomy);
            }
            // Far up, every branch but one has died, and an earlier pruning saw to that.
            if self.places.len() == 1 && depth + PRUNE_EVERY < self.depths.len() {
                return;
            }
        }
    }

    pub(super) fn path(&self, mut place: usize) -> Path<M> {
        let mut moves = Vec::with_capacity(self.depths.len());
        for depth in self.depths.iter().rev() {
            moves.push(depth[place].1);
            place = depth[place].0 as usize;
        }
        moves.reverse();
        Path { root: place, moves }
    }
}
