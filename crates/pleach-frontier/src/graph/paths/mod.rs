//! Two more ways to count paths, for graphs that are too dense for a frontier of single vertices.

mod classes;
mod source;

pub(super) use classes::ByClasses;
pub(super) use source::FromSource;

/// Past so many vertices, neither is tried: the search from the source keeps tables of a bit for each two of them.
pub(super) const MAX_VERTICES: usize = 4096;

/// The paths of a graph with no loop and no parallel edges.
pub(super) struct Paths {
    /// For each vertex: where its edges lead, and where they come from. Both are sorted, and the same unless the graph is
    /// directed.
    pub(super) out: Vec<Vec<usize>>,
    pub(super) into: Vec<Vec<usize>>,
    pub(super) is_directed: bool,
    /// There is a target only if there is a source.
    pub(super) source: Option<usize>,
    pub(super) target: Option<usize>,
    /// What an edge costs: 1, or 0 if lengths do not matter.
    pub(super) cost: u64,
}

impl Paths {
    /// Whether classes may be far fewer than the vertices on a frontier: there are many edges, or twins.
    pub(super) fn is_dense(&self) -> bool {
        let distinct = pleach_base::Set::from_iter(&self.out).len();
        self.out.iter().map(Vec::len).sum::<usize>() > 5 * self.out.len()
            || 10 * distinct < 9 * self.out.len()
    }
}
