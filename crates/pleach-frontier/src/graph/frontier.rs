//! Which slot of the state each vertex has while it is on the frontier.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use pleach_core::{Result, require};

use super::Graph;
use crate::adjacency::{Edge, degrees};

/// One end of an edge, at that edge's turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct End {
    /// The vertex.
    pub vertex: usize,
    /// Its place in the state, which no other vertex has while it is on the frontier.
    pub slot: usize,
    /// Whether this is its first edge. Of a loop, only the first end says so.
    pub enters: bool,
    /// What later edges can add to its degree. At 0 it leaves the frontier, and a spec should clear
    /// its slot so that states merge.
    pub later: usize,
}

/// The bookkeeping for a [`Spec`](pleach_core::Spec) of your own over a graph's edges: a state needs
/// [`width`](Self::width) slots, and each vertex has one from its first edge to its last.
///
/// ```
/// # use pleach_core::{Manager, Spec, Step, Var};
/// # use pleach_frontier::graph::{Frontier, Graph};
/// /// The edge sets in which every vertex has an even degree.
/// struct Even(Vec<Var>, Frontier);
///
/// impl Spec for Even {
///     type State = u64; // A bit for each slot: is the degree odd?
///
///     fn variables(&self) -> &[Var] {
///         &self.0
///     }
///
///     fn root(&self) -> u64 {
///         0
///     }
///
///     fn child(&self, position: usize, odd: &mut u64, chosen: u32) -> Step {
///         let ends = self.1.ends(position);
///         for end in ends {
///             *odd ^= u64::from(chosen) << end.slot;
///         }
///         Step::next_if(ends.iter().all(|end| end.later > 0 || *odd >> end.slot & 1 == 0))
///     }
/// }
///
/// let (dd, grid) = (Manager::new(), Graph::grid(4, 4)?);
/// let order = grid.edge_order(&dd)?;
/// let even = Even(dd.add_vars(&vec![2; order.len()])?, Frontier::new(&grid, &order)?);
/// assert_eq!(dd.count(&even)?, 512u32.into());
/// # Ok::<(), pleach_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Frontier {
    pub(super) edges: Vec<[End; 2]>,
    pub(super) width: usize,
}

/// The first and the last edge of a vertex, and the slot that it has from one to the other.
#[derive(Clone, Copy, Default)]
pub(super) struct Stay {
    pub(super) enters: usize,
    pub(super) leaves: usize,
    pub(super) slot: usize,
}

/// The slots that have been used, and those of them that are free again.
#[derive(Default)]
pub(super) struct Pool {
    pub(super) used: usize,
    free: BinaryHeap<Reverse<usize>>,
}

impl Pool {
    pub(super) fn give_back(&mut self, slot: usize) {
        self.free.push(Reverse(slot));
    }

    pub(super) fn take(&mut self) -> usize {
        if let Some(Reverse(slot)) = self.free.pop() {
            return slot;
        }
        self.used += 1;
        self.used - 1
    }
}

impl Frontier {
    /// The frontier of a walk that takes these edges in turn, each by its place in [`Graph::edges`].
    pub fn new(graph: &Graph, order: &[usize]) -> Result<Self> {
        let (all, mut edges) = (graph.edges(), Vec::new());
        for &edge in order {
            require!(edge < all.len(), "there is no edge {edge} among {}", all.len());
            edges.push(all[edge]);
        }
        Ok(Self::of_edges(graph.vertex_count(), &edges, false))
    }

    /// The slots that a state needs.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The ends of the edge at a position of the walk. If just one leaves the frontier, it is the first.
    #[inline]
    pub fn ends(&self, position: usize) -> &[End; 2] {
        &self.edges[position]
    }

    /// The stay of each vertex. One with no edge has zeros.
    pub(super) fn stays(&self, vertices: usize) -> Vec<Stay> {
        let mut stays = vec![Stay::default(); vertices];
        for (edge, ends) in self.edges.iter().enumerate() {
            for &End { vertex, slot, enters, .. } in ends {
                let enters = if enters { edge } else { stays[vertex].enters };
                stays[vertex] = Stay { enters, leaves: edge, slot };
            }
        }
        stays
    }

    /// With `hands_over`, a vertex that enters may take the slot of one that leaves at that edge.
    pub(super) fn of_edges(vertices: usize, edges: &[Edge], hands_over: bool) -> Self {
        let mut later = degrees(vertices, edges);
        let (mut slots, mut pool, mut all_ends) =
            (vec![None; vertices], Pool::default(), Vec::new());
        for &(a, b) in edges {
            later[a] -= 1;
            later[b] -= 1;
            let (a, b) = if later[b] == 0 { (b, a) } else { (a, b) };
            let mut handed = slots[a].filter(|_| hands_over && later[a] == 0 && slots[b].is_none());
            let [first, second] = [a, b].map(|vertex| {
                let enters = slots[vertex].is_none();
                let slot = *slots[vertex]
                    .get_or_insert_with(|| handed.take().unwrap_or_else(|| pool.take()));
                End { vertex, slot, enters, later: later[vertex] }
            });
            if first.later == 0 && first.slot != second.slot {
                pool.give_back(first.slot);
            }
            if second.later == 0 {
                pool.give_back(second.slot);
            }
            all_ends.push([first, second]);
        }
        debug_assert_eq!(pool.free.len(), pool.used, "each slot is given back once");
        Self { edges: all_ends, width: pool.used }
    }
}
