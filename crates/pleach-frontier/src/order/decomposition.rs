//! A tree decomposition as seen from its middle, for a search that splits a problem into parts.

use std::cmp::Reverse;

use pleach_core::{Limits, Result};

use super::Hypergraph;
use super::min_fill::{Forest, LONGEST_NET, eliminate_all};
use super::sweeps::{improve, states};

/// The vertices from the centroid of each tree outwards.
#[derive(Clone, Debug, Default)]
pub struct Decomposition {
    /// Depth first, with the smallest subtree first, so a subtree's vertices lie together.
    pub order: Vec<u32>,
    /// For each place of the order: the bags between the centroid and the first that has the vertex.
    pub depths: Vec<u32>,
    /// The vertices of the largest bag.
    pub width: usize,
    /// About the states of a search that follows it.
    pub states: f64,
}

/// The node at which a tree falls into parts of at most half its size.
fn centroid(forest: &Forest, root: usize) -> usize {
    let is_heavy = |&&child: &&usize| 2 * forest.sizes[child] > forest.sizes[root];
    let mut node = root;
    while let Some(&heavy) = forest.children[node].iter().find(is_heavy) {
        node = heavy;
    }
    node
}

/// The same with a new vertex in place of each long net, joined to the net's own. A long clause is one bit of a
/// search's state, and no clique.
fn with_hubs(hypergraph: &Hypergraph) -> Hypergraph {
    let (mut nets, mut hub) = (Vec::new(), hypergraph.vertex_count() as u32);
    for net in hypergraph.nets() {
        if net.len() <= LONGEST_NET {
            nets.push(net.to_vec());
        } else {
            nets.extend(net.iter().map(|&vertex| vec![vertex, hub]));
            hub += 1;
        }
    }
    Hypergraph::new(hub as usize, nets)
}

impl Decomposition {
    /// By the min-fill rule.
    pub fn quick(hypergraph: &Hypergraph, limits: &Limits) -> Result<Self> {
        Ok(Self::of(&eliminate_all(&with_hubs(hypergraph), limits)?, hypergraph.vertex_count()))
    }

    /// By that rule, or by a sweep where that is narrower.
    pub fn thorough(hypergraph: &Hypergraph, limits: &Limits) -> Result<Self> {
        let graph = with_hubs(hypergraph);
        let forest = improve(&graph, eliminate_all(&graph, limits)?, limits)?;
        Ok(Self::of(&forest, hypergraph.vertex_count()))
    }

    /// Only so many of the forest's vertices are kept, from the first.
    fn of(forest: &Forest, vertices: usize) -> Self {
        let Forest { steps, parents, children, sizes, .. } = forest;
        let (top, clique) = (steps.len(), steps.len() - forest.clique);
        let width = steps.iter().map(|step| step.1.len() + 1).fold(forest.clique, usize::max);
        let mut this = Self { width, states: states(forest), ..Self::default() };
        let mut is_placed = vec![false; top];
        let mut is_clique_placed = false;
        for &root in &children[top] {
            // Each node, the one that it was reached from, and its depth.
            let mut stack = vec![(centroid(forest, root), top, 0)];
            while let Some((node, from, depth)) = stack.pop() {
                let (vertex, around) = &steps[node];
                let mut bag = [&around[..], &[*vertex]].concat();
                if node >= clique && !std::mem::replace(&mut is_clique_placed, true) {
                    bag.extend(steps[clique..].iter().map(|step| step.0));
                }
                bag.retain(|&vertex| !std::mem::replace(&mut is_placed[vertex as usize], true));
                bag.retain(|&vertex| (vertex as usize) < vertices);
                bag.sort_unstable();
                this.order.extend(&bag);
                this.depths.resize(this.order.len(), depth);
                let mut onward = Vec::from_iter(children[node].iter().map(|&at| (sizes[at], at)));
                if node != root {
                    onward.push((sizes[root] - sizes[node], parents[node]));
                }
                onward.retain(|&(_, next)| next != from);
                onward.sort_unstable_by_key(|&next| Reverse(next));
                let depth = depth + u32::from(!bag.is_empty());
                stack.extend(onward.into_iter().map(|(_, next)| (next, node, depth)));
            }
        }
        debug_assert_eq!(this.order.len(), vertices, "each vertex is in some bag");
        this
    }
}

#[test]
fn a_path_is_seen_from_its_middle() {
    let path = Hypergraph::new(102, (0..100).map(|vertex| [vertex, vertex + 1]));
    let found = Decomposition::quick(&path, &Limits::new(1, usize::MAX)).unwrap();
    assert_eq!((found.width, found.order.len()), (2, 102));
    for (&vertex, &depth) in found.order.iter().zip(&found.depths) {
        let distance = if vertex == 101 { 0 } else { vertex.abs_diff(50) };
        assert!(depth.abs_diff(distance) <= 1, "{vertex} is at {depth}");
    }
}
