//! The strong components of a directed graph.

use crate::adjacency::Edge;

/// For each of `count` vertices, the heads of its arcs.
pub(crate) fn successors(count: usize, arcs: impl Iterator<Item = Edge>) -> Vec<Vec<usize>> {
    let mut successors = vec![Vec::new(); count];
    for (tail, head) in arcs {
        successors[tail].push(head);
    }
    successors
}

/// The number of each vertex's strong component, by Kosaraju's method. No arc leads to a lower number.
pub fn strong_components(count: usize, arcs: &[Edge]) -> Vec<usize> {
    let mut untried = successors(count, arcs.iter().copied());
    let (mut is_met, mut finished, mut path) = (vec![false; count], Vec::new(), Vec::new());
    // From the last vertex back, so that vertices which are in a topological order stay in it.
    for root in (0..count).rev() {
        path.extend((!std::mem::replace(&mut is_met[root], true)).then_some(root));
        while let Some(&vertex) = path.last() {
            match untried[vertex].pop() {
                Some(next) if std::mem::replace(&mut is_met[next], true) => {}
                Some(next) => path.push(next),
                None => finished.extend(path.pop()),
            }
        }
    }
    let predecessors = successors(count, arcs.iter().map(|&(tail, head)| (head, tail)));
    let mut components = vec![usize::MAX; count];
    for (number, &root) in finished.iter().rev().enumerate() {
        path.push(root);
        while let Some(vertex) = path.pop() {
            if components[vertex] == usize::MAX {
                components[vertex] = number;
                path.extend(&predecessors[vertex]);
            }
        }
    }
    components
}
