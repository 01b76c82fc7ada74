//! The blocks of a graph: the greatest sets of edges that no one vertex cuts apart.

use crate::adjacency::Edge;

/// A vertex on the search's path: the edge that led to it, and the next of its own.
struct Visit {
    vertex: usize,
    entry: Option<usize>,
    next: usize,
}

/// For each vertex: each of its edges that is no loop, and the other end.
pub(crate) fn incidences(vertices: usize, edges: &[Edge]) -> Vec<Vec<(usize, usize)>> {
    let mut around = vec![Vec::new(); vertices];
    for (edge, &(a, b)) in edges.iter().enumerate().filter(|(_, (a, b))| a != b) {
        around[a].push((edge, b));
        around[b].push((edge, a));
    }
    around
}

/// The places of each block's edges, in order. A bridge is a block of its own, and so is a loop.
pub(crate) fn blocks(vertices: usize, edges: &[Edge]) -> Vec<Vec<usize>> {
    let around = incidences(vertices, edges);
    let loops = (0..edges.len()).filter(|&edge| edges[edge].0 == edges[edge].1);
    let mut blocks = Vec::from_iter(loops.map(|edge| vec![edge]));
    // Depths count from 1. `lowest` is the least that an edge from a vertex's subtree leads to.
    let (mut depths, mut lowest) = (vec![0; vertices], vec![usize::MAX; vertices]);
    let (mut path, mut open) = (Vec::new(), Vec::new());
    for root in 0..vertices {
        if depths[root] == 0 {
            depths[root] = 1;
            path.push(Visit { vertex: root, entry: None, next: 0 });
        }
        while let Some(Visit { vertex, entry, next }) = path.pop() {
            if let Some(&(edge, other)) = around[vertex].get(next) {
                path.push(Visit { vertex, entry, next: next + 1 });
                if depths[other] == 0 {
                    depths[other] = depths[vertex] + 1;
                    open.push(edge);
                    path.push(Visit { vertex: other, entry: Some(edge), next: 0 });
                } else if depths[other] < depths[vertex] && entry != Some(edge) {
                    lowest[vertex] = lowest[vertex].min(depths[other]);
                    open.push(edge);
                }
            } else if let Some(parent) = path.last().map(|visit| visit.vertex) {
                lowest[parent] = lowest[parent].min(lowest[vertex]);
                if lowest[vertex] >= depths[parent] {
                    let start = open.iter().rposition(|&edge| entry == Some(edge));
                    let mut block = open.split_off(start.unwrap_or(0));
                    block.sort_unstable();
                    blocks.push(block);
                }
            }
        }
    }
    blocks
}

/// The edges with their vertices numbered anew from 0, in the same order, and how many those are.
pub(crate) fn renumbered(edges: impl Iterator<Item = Edge> + Clone) -> (usize, Vec<Edge>) {
    let mut vertices = Vec::from_iter(edges.clone().flat_map(|(a, b)| [a, b]));
    vertices.sort_unstable();
    vertices.dedup();
    let number = |vertex: usize| vertices.partition_point(|&other| other < vertex);
    (vertices.len(), edges.map(|(a, b)| (number(a), number(b))).collect())
}
