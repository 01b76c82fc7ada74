//! What two rows have to do with each other: whether any root has both, and whether they are symmetric.

use pleach_base::{Buffer, Result};

use super::swap::{Levels, Movable};
use crate::store::Edge;

/// A bit for each root that reaches something. Where there are more roots than bits, several share one.
#[derive(Clone, Copy, Default)]
pub(super) struct RootSet([u64; 4]);

/// Every node has a set while rows get theirs, so more bits would cost over twice the memory of the nodes.
const ROOT_BITS: usize = 256;

impl RootSet {
    #[inline]
    pub(super) fn with(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    #[inline]
    pub(super) fn meets(self, other: Self) -> bool {
        self.0.iter().zip(other.0).any(|(word, other)| word & other != 0)
    }
}

impl Levels<'_> {
    /// Gives each row its roots. No swap has been made, so the nodes lie after their children.
    pub(super) fn find_roots(&mut self) -> Result<()> {
        let mut sets = Buffer::<RootSet>::new(self.job.memory());
        sets.reset(self.nodes.len())?;
        let mut roots = 0;
        for id in (1..self.nodes.len()).rev() {
            let node = self.nodes[id];
            if node.is_leaf() {
                continue;
            }
            if !sets[id].meets(sets[id]) {
                sets[id].0[roots % ROOT_BITS / 64] = 1 << (roots % 64);
                roots += 1;
            }
            let set = sets[id];
            let mut reach = |child: Edge| {
                let below = &mut sets[child.node() as usize];
                *below = below.with(set);
            };
            if node.has_runs() {
                for run in self.runs(node) {
                    reach(run.child);
                }
            } else {
                node.edges.into_iter().for_each(reach);
            }
            let row = &mut self.rows[self.places[node.tag as usize >> 2] as usize];
            row.roots = row.roots.with(set);
        }
        Ok(())
    }

    /// Whether the two variables at `place` and below it only occur together, and each node stays the same when
    /// they trade values, as they are or negated. A literal that is only held by a handle does not count.
    pub(super) fn are_symmetric(&self, place: usize) -> bool {
        let (upper, lower) = (&self.rows[place], &self.rows[place + 1]);
        let is_literal = |node: Movable| node.edges.iter().all(|edge| edge.is_terminal());
        let mut arcs = 0;
        for node in upper.nodes.iter().map(|&id| self.nodes[id as usize]) {
            if node.has_runs() || lower.size != 2 {
                return false;
            } else if is_literal(node) && node.references == 1 {
                continue;
            }
            let [low, high] = node.edges.map(|edge| self.cofactors(edge, node.tag, lower.name));
            let node_arcs = node.edges.iter().filter(|&&edge| self.is_in(edge, lower.name)).count();
            if node_arcs == 0 || (low[1] != high[0] && low[0] != high[1]) {
                return false;
            }
            arcs += node_arcs;
        }
        let below = || lower.nodes.iter().map(|&id| self.nodes[id as usize]);
        let references: usize = below().map(|node| node.references as usize).sum();
        arcs > 0 && references <= arcs + usize::from(below().any(is_literal))
    }
}
