//! An order in which to eliminate the vertices, which is a tree decomposition.
//!
//! It is by the least degree, and gives up at the first bag that is too large, so it is quick on any graph. It also keeps
//! the tree shallow. Along a chain, each count would be a little longer than the last, and the time would be quadratic.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use pleach_base::Set;
use pleach_core::{Limits, Result};

use crate::graph::Graph;

/// A leaf that stands for more vertices than this has counts of several words. It then waits its turn among the vertices of
/// degree two, whose bags cost more, but which halve a chain in each round.
const LIGHT: u32 = 64;

/// What it costs to eliminate a vertex of a sparse graph, and what a vertex or an edge takes meanwhile.
const VERTEX_STEPS: usize = 100;
const ITEM_BYTES: usize = 96;

/// An order whose bags have at most `most` vertices, if the heuristic finds one.
pub(super) fn order(graph: &Graph, most: usize, limits: &Limits) -> Result<Option<Vec<usize>>> {
    // Each vertex takes fewer than `most` edges with it, so a graph with more has no such order, or many parallel edges.
    if graph.edges.len() > most * graph.vertices.max(most) {
        return Ok(None);
    }
    let _charge = limits.memory().reserve((graph.vertices + graph.edges.len()) * ITEM_BYTES)?;
    let mut around = vec![Set::<u32>::default(); graph.vertices];
    for &(a, b) in graph.edges.iter().filter(|(a, b)| a != b) {
        around[a].insert(b as u32);
        around[b].insert(a as u32);
    }
    let mut weights = vec![1u32; graph.vertices];
    let rank = |degree: usize, weight: u32, vertex: u32| {
        let degree = if degree == 1 && weight > LIGHT { 2 } else { degree };
        Reverse((degree as u32, weight, vertex))
    };
    let small = (0..).zip(&around).filter(|(_, next)| next.len() < most);
    let mut queue = BinaryHeap::from_iter(small.map(|(v, next)| rank(next.len(), 1, v)));
    let mut order = Vec::new();
    while let Some(entry @ Reverse((_, weight, vertex))) = queue.pop() {
        let place = vertex as usize;
        if entry != rank(around[place].len(), weights[place], vertex) {
            continue;
        }
        limits.spend(VERTEX_STEPS)?;
        // No entry has the weight 0, so the vertex has no further turn.
        weights[place] = 0;
        let bag = std::mem::take(&mut around[place]);
        order.push(place);
        for &next in &bag {
            let (others, heavier) = (&mut around[next as usize], &mut weights[next as usize]);
            others.remove(&vertex);
            others.extend(bag.iter().filter(|&&other| other != next));
            *heavier = heavier.saturating_add(weight);
            queue.extend((others.len() < most).then(|| rank(others.len(), *heavier, next)));
        }
    }
    Ok((order.len() == graph.vertices).then_some(order))
}
