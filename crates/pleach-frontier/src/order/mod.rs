//! Orders for the vertices of a hypergraph, such as the variables of a set of constraints.

mod bisection;
mod hypergraph;
mod min_fill;
mod moves;

pub(crate) use hypergraph::Hypergraph;
pub(crate) use min_fill::by_min_fill;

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

/// The vertices that go on top because they would pull every cut wide.
const HUBS: usize = 8;

/// An order with small cuts: the most connected vertices, then the rest by recursive bisection,
/// improved by single moves. `check` is called now and then, and its error ends the work.
pub(crate) fn by_bisection<E>(
    graph: &Hypergraph,
    check: &impl Fn() -> Result<(), E>,
) -> Result<Vec<u32>, E> {
    let mut order: Vec<u32> = (0..graph.vertex_count() as u32).collect();
    order.sort_by_key(|&vertex| std::cmp::Reverse(graph.nets_of(vertex).len()));
    let mut rest = order.split_off(HUBS.min(order.len()));
    rest.sort_unstable();
    let mut renamed = vec![None; graph.vertex_count()];
    (0..).zip(&rest).for_each(|(new, &vertex)| renamed[vertex as usize] = Some(new));
    let nets = graph.nets().map(|net| net.iter().filter_map(|&vertex| renamed[vertex as usize]));
    let graph = Hypergraph::new(rest.len(), nets);
    let mut inner = bisection::arrange(&graph, check)?;
    moves::improve(&graph, &mut inner, check)?;
    order.extend(inner.into_iter().map(|new| rest[new as usize]));
    Ok(order)
}
