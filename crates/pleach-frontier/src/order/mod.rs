//! Every heuristic for ordering variables: the vertices of a hypergraph, the edges of a graph, or
//! the variables of a model.

mod bisection;
mod classes;
mod decomposition;
mod edges;
mod force;
mod hypergraph;
mod min_fill;
mod moves;
mod parts;
mod states;
mod sweeps;

pub(crate) use classes::{MAX_CLASSES, by_classes};
pub use decomposition::Decomposition;
pub(crate) use edges::{EdgeList, Growth, by_breadth};
pub use force::by_force;
pub use hypergraph::Hypergraph;
pub use min_fill::by_min_fill;
use pleach_core::{Limits, Result};
pub use states::{Scope, group_parts, log_states};

/// The logarithm of a sum from those of its terms, which may be far past the range of a double.
fn log_sum(logs: &[f64]) -> f64 {
    let most = logs.iter().copied().fold(0.0, f64::max);
    most + logs.iter().map(|log| (log - most).exp()).sum::<f64>().ln()
}

/// Who chooses the order of a diagram's variables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Order {
    /// Pleach does, from the shape of the problem. This often decides whether it compiles at all.
    #[default]
    Auto,
    /// The input does.
    Input,
}

/// The place in `order` of each number below `count`, or 0 if it has none.
pub(crate) fn places_in(count: usize, order: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut places = vec![0; count];
    for (place, number) in order.enumerate() {
        places[number] = place;
    }
    places
}

/// The vertices that go on top because they would pull every cut wide.
const HUBS: usize = 8;

/// An order with small cuts: the most connected vertices, then the rest by recursive bisection,
/// improved by single moves.
pub fn by_bisection(graph: &Hypergraph, limits: &Limits) -> Result<Vec<u32>> {
    let mut order: Vec<u32> = (0..graph.vertex_count() as u32).collect();
    order.sort_by_key(|&vertex| std::cmp::Reverse(graph.nets_of(vertex).len()));
    let mut rest = order.split_off(HUBS.min(order.len()));
    rest.sort_unstable();
    let mut renamed = vec![None; graph.vertex_count()];
    for (new, &vertex) in (0..).zip(&rest) {
        renamed[vertex as usize] = Some(new);
    }
    let nets = graph.nets().map(|net| net.iter().filter_map(|&vertex| renamed[vertex as usize]));
    let graph = Hypergraph::new(rest.len(), nets);
    order.extend(by_cuts(&graph, limits)?.into_iter().map(|new| rest[new as usize]));
    Ok(order)
}

/// The same with no vertex set apart.
pub fn by_cuts(graph: &Hypergraph, limits: &Limits) -> Result<Vec<u32>> {
    by_moves(graph, bisection::arrange(graph, limits)?, limits)
}

/// An order, improved by single moves.
pub fn by_moves(graph: &Hypergraph, mut order: Vec<u32>, limits: &Limits) -> Result<Vec<u32>> {
    moves::improve(graph, &mut order, limits)?;
    Ok(order)
}
