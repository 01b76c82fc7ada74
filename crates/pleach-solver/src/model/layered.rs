//! The form of diagram that the kernels work on: every edge goes down exactly one layer.

use std::ops::Range;

use pleach_base::Map;
use pleach_core::{NodeId, Snapshot};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Arc {
    pub(crate) from: u32,
    pub(crate) slot: u32,
    pub(crate) to: u32,
}

/// Every node lies on a path from the root, node 0, to the sink, the last node. Nodes are numbered
/// in the order that a walk from the top finds them, so equal relations give equal values.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Layered {
    /// The slots of each layer's variable.
    pub(crate) sizes: Vec<u32>,
    /// The first node of each layer, then the sink, then the number of nodes.
    pub(crate) first_nodes: Vec<u32>,
    /// The first arc of each node, and the end.
    first_arcs: Vec<u32>,
    /// By node, then by slot.
    pub(crate) arcs: Vec<Arc>,
    /// Whether every way on from a node is accepted.
    pub(crate) is_true: Vec<bool>,
}

impl Layered {
    /// An upper bound on the memory for each arc, with its node and the room to grow.
    pub(crate) const BYTES_PER_ARC: usize = 48;

    /// Spreads out the snapshot of an MDD that has solutions, unless that takes over `max_arcs`.
    pub(crate) fn new(snapshot: &Snapshot, max_arcs: usize) -> Option<Self> {
        let sizes: Vec<u32> = snapshot.variables().iter().map(|var| var.size()).collect();
        let (mut nodes, mut first_nodes) = (vec![snapshot.root()], vec![0, 1]);
        let (mut arcs, mut first_arcs, mut found) = (Vec::new(), Vec::new(), Map::default());
        for (layer, &size) in sizes.iter().enumerate() {
            found.clear();
            for from in first_nodes[layer]..first_nodes[layer + 1] {
                first_arcs.push(arcs.len() as u32);
                let node = nodes[from as usize];
                let skips = snapshot.position(node) > layer;
                let own = snapshot.runs(node).filter(|_| !skips);
                for (slots, child) in own.chain(skips.then_some((0..size, node))) {
                    if arcs.len() + slots.len() > max_arcs.min(u32::MAX as usize) {
                        return None;
                    }
                    let to = *found.entry(child).or_insert_with(|| {
                        nodes.push(child);
                        nodes.len() as u32 - 1
                    });
                    arcs.extend(slots.map(|slot| Arc { from, slot, to }));
                }
            }
            first_nodes.push(nodes.len() as u32);
        }
        first_arcs.extend([arcs.len() as u32; 2]);
        let is_true = nodes.iter().map(|&node| node == NodeId::TRUE).collect();
        Some(Self { sizes, first_nodes, first_arcs, arcs, is_true })
    }

    pub(crate) fn node_count(&self) -> usize {
        self.is_true.len()
    }

    /// The places in `arcs` of those that leave a layer.
    #[inline]
    pub(crate) fn layer(&self, layer: usize) -> Range<usize> {
        let first_arc = |layer: usize| self.first_arcs[self.first_nodes[layer] as usize] as usize;
        first_arc(layer)..first_arc(layer + 1)
    }

    #[inline]
    pub(crate) fn arcs_from(&self, node: u32) -> &[Arc] {
        &self.arcs
            [self.first_arcs[node as usize] as usize..self.first_arcs[node as usize + 1] as usize]
    }

    #[inline]
    pub(crate) fn child(&self, node: u32, slot: u32) -> Option<u32> {
        let arcs = self.arcs_from(node);
        arcs.binary_search_by_key(&slot, |arc| arc.slot).ok().map(|place| arcs[place].to)
    }

    /// Whether this is all-different on up to 64 values: the lattice of subsets.
    pub(super) fn is_lattice(&self) -> bool {
        let Some(&size) = self.sizes.first() else { return false };
        let sink = self.node_count() as u32 - 1;
        let mut used = vec![None; self.node_count()];
        used[0] = Some(0u64);
        let has_every_free_value = |node: u32| {
            let (before, arcs) = (used[node as usize].unwrap_or(0), self.arcs_from(node));
            let mut fits = |arc: &Arc| {
                let after = before | 1 << arc.slot;
                after != before
                    && (arc.to == sink || *used[arc.to as usize].get_or_insert(after) == after)
            };
            arcs.len() as u32 + before.count_ones() == size && arcs.iter().all(&mut fits)
        };
        size <= 64
            && self.sizes.iter().all(|&other| other == size)
            && (0..sink).all(has_every_free_value)
    }

    /// Whether exchanging two slots in every layer leaves the relation as it is.
    pub(crate) fn is_symmetric_in(&self, a: u32, b: u32) -> bool {
        let mut images = vec![None; self.node_count()];
        images[0] = Some(0);
        self.arcs.iter().all(|arc| {
            let slot = if arc.slot == a {
                b
            } else if arc.slot == b {
                a
            } else {
                arc.slot
            };
            let image = images[arc.from as usize].and_then(|from| self.child(from, slot));
            image.is_some_and(|image| *images[arc.to as usize].get_or_insert(image) == image)
        })
    }
}
