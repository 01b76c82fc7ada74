//! The cheapest matching of a bipartite graph, by shortest augmenting paths.
//!
//! The vertices of one side are the rows, and those of the other are the columns. If a matching need not be perfect, each
//! row also has its own vertex as a column, which stands for no partner.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use pleach_base::Map;
use pleach_core::Result;

use super::Terms;
use super::murty::{Arc, Murty, Part};
use crate::adjacency::{UNREACHED, breadth_first, neighbours};
use crate::graph::{Family, Graph};

/// About what it costs to follow an arc in a search.
const ARC_STEPS: usize = 8;

/// The two sides of a graph whose family is its matchings.
pub(super) struct Sides {
    is_row: Vec<bool>,
    is_perfect: bool,
}

impl Sides {
    pub(super) fn new(graph: &Graph, family: &Family) -> Option<Self> {
        let is_perfect = *family == Family::perfect_matchings();
        if !is_perfect && *family != Family::matchings() {
            return None;
        }
        let around = neighbours(graph.vertices, graph.edges.iter().copied());
        let mut distances = vec![UNREACHED; graph.vertices];
        for vertex in 0..graph.vertices {
            if distances[vertex] == UNREACHED {
                breadth_first(&around, &[vertex], &mut distances);
            }
        }
        let is_row = Vec::from_iter(distances.iter().map(|distance| distance % 2 == 0));
        let is_bipartite = graph.edges.iter().all(|&(a, b)| is_row[a] != is_row[b]);
        is_bipartite.then_some(Self { is_row, is_perfect })
    }

    pub(super) fn matchings(&self, graph: &Graph, terms: &Terms<'_>) -> Result<Murty> {
        let vertices = graph.vertices;
        let rows = Vec::from_iter((0..vertices).filter(|&vertex| self.is_row[vertex]));
        let mut arcs =
            Vec::from_iter(graph.edges.iter().zip(&terms.costs).map(|(&(a, b), &cost)| {
                let (row, column) = if self.is_row[a] { (a, b) } else { (b, a) };
                Arc { row: rows.partition_point(|&vertex| vertex < row), column, cost }
            }));
        let singles = rows.iter().enumerate().filter(|_| !self.is_perfect);
        arcs.extend(singles.map(|(row, &column)| Arc { row, column, cost: 0 }));
        let is_possible = !self.is_perfect || 2 * rows.len() == vertices;
        let solver =
            move |part: Part<'_>| if is_possible { assign(part, vertices) } else { Ok(None) };
        Murty::new(rows.len(), arcs, terms, Box::new(solver))
    }
}

/// Gives each row in turn a column, by Dijkstra's method from it to the nearest that is free.
fn assign(part: Part<'_>, columns: usize) -> Result<Option<Vec<usize>>> {
    let Part { arcs, shared, limits, .. } = part;
    limits.spend(columns)?;
    let (mut chosen, mut owners) = (shared.to_vec(), vec![None; columns]);
    for (row, &arc) in shared.iter().enumerate() {
        owners[arcs[arc].column] = Some(row);
    }
    // Less its column's potential, no arc of a row costs less than the one that it has.
    let mut potentials = vec![0; columns];
    for new_row in shared.len()..part.rows {
        // The distance of each column that has been met, and the arc that leads to it.
        let mut reached = Map::<usize, (i128, usize)>::default();
        let (mut queue, mut row, mut offset) = (BinaryHeap::new(), new_row, 0);
        let (mut column, length) = loop {
            limits.spend(ARC_STEPS * (1 + part.arcs_of(row).count()))?;
            for arc in part.arcs_of(row) {
                let Arc { column, cost, .. } = arcs[arc];
                let distance = offset + cost - potentials[column];
                if reached.get(&column).is_none_or(|known| distance < known.0) {
                    reached.insert(column, (distance, arc));
                    queue.push(Reverse((distance, owners[column], column)));
                }
            }
            let mut nearest = std::iter::from_fn(|| queue.pop().map(|entry| entry.0));
            match nearest.find(|(distance, _, column)| *distance == reached[column].0) {
                None => return Ok(None),
                Some((distance, None, column)) => break (column, distance),
                Some((distance, Some(owner), column)) => {
                    let own = arcs[chosen[owner]].cost - potentials[column];
                    (row, offset) = (owner, distance - own);
                }
            }
        };
        for (&column, &(distance, _)) in &reached {
            potentials[column] += (distance - length).min(0);
        }
        loop {
            let arc = reached[&column].1;
            owners[column] = Some(arcs[arc].row);
            let Some(old) = chosen.get_mut(arcs[arc].row) else {
                chosen.push(arc);
                break;
            };
            column = arcs[std::mem::replace(old, arc)].column;
        }
    }
    Ok(Some(chosen))
}
