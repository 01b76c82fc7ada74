//! A diagram in which every edge goes down exactly one layer.

use std::ops::Range;

use pleach_base::{Map, Result, require};

use super::{NodeId, Snapshot};
use crate::job::check_at_most;
use crate::spec::Fill;

/// An edge of a [`Layered`] diagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct LayeredEdge {
    /// The node that it leaves.
    pub from: u32,
    /// The value of that layer's variable.
    pub value: u32,
    /// A node of the next layer.
    pub to: u32,
}

/// A diagram with a layer for each variable and an edge for each value, in flat arrays. That suits
/// passes that weigh or filter its paths again and again.
///
/// Every node lies on a path from the root, node 0, to the sink, the last node. Nodes are numbered
/// in the order that a walk from the top finds them, so equal sets give equal values.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Layered {
    sizes: Vec<u32>,
    /// The first node of each layer, then the sink, then the number of nodes.
    first_nodes: Vec<u32>,
    /// The first edge of each node, and the end.
    first_edges: Vec<u32>,
    edges: Vec<LayeredEdge>,
    is_true: Vec<bool>,
}

impl Layered {
    /// An upper bound on the memory for each edge, with its node and the room to grow.
    #[doc(hidden)]
    pub const BYTES_PER_EDGE: usize = 48;

    /// Spreads out a snapshot. Fails if it has no solution, or would have over `max_edges`.
    pub fn new(snapshot: &Snapshot, max_edges: usize) -> Result<Self> {
        require!(snapshot.root() != NodeId::FALSE, "a diagram with no solution has no layers");
        let max_edges = max_edges.min(u32::MAX as usize);
        let is_free = snapshot.fill() == Fill::Free;
        let sizes: Vec<u32> = snapshot.variables().iter().map(|var| var.size()).collect();
        let (mut nodes, mut first_nodes) = (vec![snapshot.root()], vec![0, 1]);
        let (mut edges, mut first_edges, mut found) = (Vec::new(), Vec::new(), Map::default());
        for (layer, &size) in sizes.iter().enumerate() {
            found.clear();
            let skipped_values = 0..if is_free { size } else { 1 };
            for from in first_nodes[layer]..first_nodes[layer + 1] {
                first_edges.push(edges.len() as u32);
                let node = nodes[from as usize];
                let mut add = |values: Range<u32>, child: NodeId| -> Result<()> {
                    check_at_most("edges in layers", edges.len() + values.len(), max_edges)?;
                    let to = *found.entry(child).or_insert_with(|| {
                        nodes.push(child);
                        nodes.len() as u32 - 1
                    });
                    edges.extend(values.map(|value| LayeredEdge { from, value, to }));
                    Ok(())
                };
                if snapshot.position(node) > layer {
                    add(skipped_values.clone(), node)?;
                } else {
                    for (values, child) in snapshot.runs(node) {
                        add(values, child)?;
                    }
                }
            }
            first_nodes.push(nodes.len() as u32);
        }
        first_edges.extend([edges.len() as u32; 2]);
        let is_true = nodes.iter().map(|&node| node == NodeId::TRUE).collect();
        Ok(Self { sizes, first_nodes, first_edges, edges, is_true })
    }

    /// The number of values of each layer's variable.
    #[inline]
    pub fn sizes(&self) -> &[u32] {
        &self.sizes
    }

    /// The number of nodes, the sink included.
    #[inline]
    pub fn node_count(&self) -> usize {
        self.is_true.len()
    }

    /// The nodes of a layer. The one after the last variable's has the sink.
    #[inline]
    pub fn nodes(&self, layer: usize) -> Range<u32> {
        self.first_nodes[layer]..self.first_nodes[layer + 1]
    }

    /// Whether a node stands for the accepting terminal, so that no variable below it is tested.
    #[inline]
    pub fn is_true(&self, node: u32) -> bool {
        self.is_true[node as usize]
    }

    /// All edges: by the node that they leave, then by value.
    #[inline]
    pub fn edges(&self) -> &[LayeredEdge] {
        &self.edges
    }

    /// The places in [`edges`](Self::edges) of those that leave a layer.
    #[inline]
    pub fn layer(&self, layer: usize) -> Range<usize> {
        let Range { start, end } = self.nodes(layer);
        self.first_edges[start as usize] as usize..self.first_edges[end as usize] as usize
    }

    /// The edges that leave a node.
    #[inline]
    pub fn edges_from(&self, node: u32) -> &[LayeredEdge] {
        let node = node as usize;
        &self.edges[self.first_edges[node] as usize..self.first_edges[node + 1] as usize]
    }

    /// The node that a value leads to, unless it rejects.
    #[inline]
    pub fn child(&self, node: u32, value: u32) -> Option<u32> {
        let edges = self.edges_from(node);
        edges.binary_search_by_key(&value, |edge| edge.value).ok().map(|place| edges[place].to)
    }
}
