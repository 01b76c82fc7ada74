//! Which edge sets are wanted.

use std::ops::{Bound, RangeBounds, RangeInclusive};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Any,
    Path,
    Cycle,
    Forest,
    SpanningTree,
    RootedForest(Vec<usize>),
    /// These terminals, or all vertices.
    Connected(Option<Vec<usize>>),
    /// One component, of the vertices that have edges.
    Single {
        is_acyclic: bool,
    },
    Partition(Parts),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Parts {
    pub(super) count: usize,
    pub(super) sizes: RangeInclusive<u64>,
    /// Of each vertex, unless all are 1.
    pub(super) weights: Option<Vec<u32>>,
}

/// The fewest and the most chosen edges at a vertex.
pub(super) type Degree = (usize, usize);

/// A family of edge sets: a shape, and any filters on it.
///
/// A loop adds 2 to its vertex's degree. It is a cycle, as are two parallel edges, so no path, tree,
/// forest or matching has one.
///
/// ```
/// # use pleach_core::Manager;
/// # use pleach_frontier::Order;
/// # use pleach_frontier::graph::{Family, Graph};
/// let around_the_middle = Family::paths().end_at(0).end_at(8).avoid(4);
/// let count = Graph::grid(3, 3)?.count(&Manager::new(), &around_the_middle, Order::Auto)?;
/// assert_eq!(count, 2u8.into());
/// # Ok::<(), pleach_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Family {
    pub(super) shape: Shape,
    /// Whether a path or cycle visits every vertex.
    pub(super) is_hamiltonian: bool,
    pub(super) ends: Vec<usize>,
    /// Those of the ends that no arc may lead to, and those that none may leave.
    pub(super) sources: Vec<usize>,
    pub(super) targets: Vec<usize>,
    pub(super) every_degree: Degree,
    pub(super) degrees: Vec<(usize, Degree)>,
    pub(super) max_edges: usize,
}

impl Family {
    fn of(shape: Shape) -> Self {
        Self {
            shape,
            is_hamiltonian: false,
            ends: vec![],
            sources: vec![],
            targets: vec![],
            every_degree: (0, usize::MAX),
            degrees: vec![],
            max_edges: usize::MAX,
        }
    }

    /// Whether it asks more of a set than its shape does.
    pub(super) fn has_filters(&self) -> bool {
        *self != Self::of(self.shape.clone())
    }

    /// Every edge set.
    pub fn all() -> Self {
        Self::of(Shape::Any)
    }

    /// Every path with at least one edge, once. [`end_at`](Self::end_at) fixes its ends.
    pub fn paths() -> Self {
        Self::of(Shape::Path)
    }

    /// Every cycle.
    pub fn cycles() -> Self {
        Self::of(Shape::Cycle)
    }

    /// The paths that visit every vertex. A graph of one vertex has one, with no edge.
    pub fn hamiltonian_paths() -> Self {
        Self { is_hamiltonian: true, ..Self::paths() }
    }

    /// The cycles that visit every vertex.
    pub fn hamiltonian_cycles() -> Self {
        Self { is_hamiltonian: true, ..Self::cycles() }
    }

    /// The edge sets with no cycle that join all vertices.
    pub fn spanning_trees() -> Self {
        Self::of(Shape::SpanningTree)
    }

    /// The edge sets with no cycle, the empty one too.
    pub fn forests() -> Self {
        Self::of(Shape::Forest)
    }

    /// The forests in which every vertex is joined to exactly one of `roots`.
    pub fn rooted_forests(roots: impl IntoIterator<Item = usize>) -> Self {
        Self::of(Shape::RootedForest(roots.into_iter().collect()))
    }

    /// The edge sets that join all vertices.
    pub fn connected() -> Self {
        Self::of(Shape::Connected(None))
    }

    /// The edge sets that join `terminals`, whatever the other edges do.
    pub fn connecting(terminals: impl IntoIterator<Item = usize>) -> Self {
        Self::of(Shape::Connected(Some(terminals.into_iter().collect())))
    }

    /// The edge sets that are one tree, with at least one edge. [`through`](Self::through) gives it terminals.
    pub fn trees() -> Self {
        Self::of(Shape::Single { is_acyclic: true })
    }

    /// The edge sets that are one component, with at least one edge.
    pub fn connected_subgraphs() -> Self {
        Self::of(Shape::Single { is_acyclic: false })
    }

    /// The ways to cut the vertices into so many connected parts, each as all the edges within its parts. The number of
    /// vertices in each part is in `sizes`, such as `1..=u64::MAX`.
    pub fn partitions(parts: usize, sizes: RangeInclusive<u64>) -> Self {
        Self::of(Shape::Partition(Parts { count: parts, sizes, weights: None }))
    }

    /// The same, where the size of a part is the sum of `weights`, which has one for each vertex.
    pub fn weighted_partitions(
        parts: usize,
        sizes: RangeInclusive<u64>,
        weights: Vec<u32>,
    ) -> Self {
        Self::of(Shape::Partition(Parts { count: parts, sizes, weights: Some(weights) }))
    }

    /// The edge sets in which no two edges meet, the empty one too.
    pub fn matchings() -> Self {
        Self { every_degree: (0, 1), ..Self::all() }
    }

    /// The matchings that cover every vertex.
    pub fn perfect_matchings() -> Self {
        Self { every_degree: (1, 1), ..Self::all() }
    }

    /// Keeps the sets in which one chosen edge is at `vertex`, as at the end of a path. A path that
    /// is given the same end twice is the one with no edge.
    #[must_use]
    pub fn end_at(mut self, vertex: usize) -> Self {
        self.ends.push(vertex);
        self
    }

    /// [`end_at`](Self::end_at), where a path that follows arcs starts.
    #[must_use]
    pub fn source(mut self, vertex: usize) -> Self {
        self.sources.push(vertex);
        self.end_at(vertex)
    }

    /// [`end_at`](Self::end_at), where a path that follows arcs arrives.
    #[must_use]
    pub fn target(mut self, vertex: usize) -> Self {
        self.targets.push(vertex);
        self.end_at(vertex)
    }

    /// Keeps the sets in which the number of chosen edges at `vertex` is within `range`.
    #[must_use]
    pub fn degree(mut self, vertex: usize, range: impl RangeBounds<usize>) -> Self {
        let least = match range.start_bound() {
            Bound::Included(&least) => least,
            Bound::Excluded(&below) => below.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let degree = match range.end_bound() {
            Bound::Included(&most) => (least, most),
            Bound::Excluded(&above) => above.checked_sub(1).map_or((1, 0), |most| (least, most)),
            Bound::Unbounded => (least, usize::MAX),
        };
        self.degrees.push((vertex, degree));
        self
    }

    /// Keeps the sets with a chosen edge at `vertex`.
    #[must_use]
    pub fn through(self, vertex: usize) -> Self {
        self.degree(vertex, 1..)
    }

    /// Keeps the sets with no chosen edge at `vertex`.
    #[must_use]
    pub fn avoid(self, vertex: usize) -> Self {
        self.degree(vertex, ..=0)
    }

    /// Keeps the sets of at most this many edges.
    #[must_use]
    pub fn max_edges(mut self, edges: usize) -> Self {
        self.max_edges = self.max_edges.min(edges);
        self
    }
}
