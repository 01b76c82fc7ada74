//! The cheapest forest whose arcs lead away from its roots, by the method of Chu, Liu and Edmonds.
//!
//! Each vertex but the roots is a row, and an arc's column is the row of its tail. The roots share the row after the last.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use pleach_core::Result;

use super::Terms;
use super::murty::{Arc, Murty, Part};
use super::parents::Parents;
use crate::graph::Graph;

/// About what an arc costs, with its moves between queues.
const ARC_STEPS: usize = 20;

/// The arcs into a vertex, or into a cycle that stands for one.
#[derive(Default)]
struct Entries {
    queue: BinaryHeap<Reverse<(i128, usize)>>,
    /// What is to be taken off each cost in the queue.
    paid: i128,
}

impl Entries {
    fn absorb(&mut self, mut other: Self) {
        if self.queue.len() < other.queue.len() {
            std::mem::swap(self, &mut other);
        }
        let shift = self.paid - other.paid;
        self.queue.extend(
            other.queue.into_iter().map(|Reverse((cost, arc))| Reverse((cost + shift, arc))),
        );
    }
}

pub(super) fn arborescences(graph: &Graph, roots: &[usize], terms: &Terms<'_>) -> Result<Murty> {
    let mut is_root = vec![false; graph.vertices];
    for &root in roots {
        is_root[root] = true;
    }
    let others = Vec::from_iter((0..graph.vertices).filter(|&vertex| !is_root[vertex]));
    let row = |vertex: usize| others.binary_search(&vertex).unwrap_or(others.len());
    let arcs = graph.edges.iter().zip(&terms.costs);
    let arcs = arcs.map(|(&(tail, head), &cost)| Arc { row: row(head), column: row(tail), cost });
    Murty::new(others.len(), arcs.collect(), terms, Box::new(cheapest))
}

/// Follows the cheapest arcs backwards from each row until they come from a root. A cycle that they close becomes a new
/// node, whose arcs cost what they would add.
fn cheapest(part: Part<'_>) -> Result<Option<Vec<usize>>> {
    let Part { arcs, rows, limits, .. } = part;
    limits.spend(ARC_STEPS * arcs.len())?;
    let entries = |row: usize| {
        let queue = part.arcs_of(row).map(|arc| Reverse((arcs[arc].cost, arc))).collect();
        Entries { queue, paid: 0 }
    };
    let mut entries = Vec::from_iter((0..rows).map(entries).chain([Entries::default()]));
    // For each node: its cheapest arc, the cycle that it is part of, and the row whose walk has met it.
    let (nodes, roots) = (2 * rows + 1, rows);
    let (mut entering, mut cycles, mut walks) =
        (vec![0; nodes], vec![None; nodes], vec![None; nodes]);
    let mut outermost = Parents::new(nodes);
    walks[roots] = Some(roots);
    for start in 0..rows {
        let (mut node, mut path) = (outermost.find(start), Vec::new());
        while walks[node].is_none() {
            limits.spend(ARC_STEPS)?;
            let mut left = std::iter::from_fn(|| entries[node].queue.pop().map(|entry| entry.0));
            let Some((cost, arc)) = left.find(|&(_, arc)| outermost.find(arcs[arc].column) != node)
            else {
                return Ok(None);
            };
            (entries[node].paid, entering[node], walks[node]) = (cost, arc, Some(start));
            path.push(node);
            node = outermost.find(arcs[arc].column);
            if walks[node] == Some(start) {
                let (cycle, mut all) = (entries.len(), Entries::default());
                while let Some(member) = path.pop_if(|_| cycles[node].is_none()) {
                    all.absorb(std::mem::take(&mut entries[member]));
                    cycles[member] = Some(cycle);
                    outermost.hang(member, cycle);
                }
                entries.push(all);
                node = cycle;
            }
        }
    }
    // An arc into a cycle takes the place of those into the nodes that it enters.
    let (mut chosen, mut is_entered) = (vec![0; rows], vec![false; nodes]);
    for node in (0..entries.len()).rev().filter(|&node| node != roots) {
        if is_entered[node] {
            continue;
        }
        let row = arcs[entering[node]].row;
        chosen[row] = entering[node];
        let mut inner = Some(row);
        while let Some(entered) = inner.filter(|&entered| entered != node) {
            (is_entered[entered], inner) = (true, cycles[entered]);
        }
    }
    Ok(Some(chosen))
}
