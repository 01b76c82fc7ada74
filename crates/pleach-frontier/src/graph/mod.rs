//! Families of subgraphs, as sets of edges, and families of vertices.
//!
//! A walk takes the edges in turn. Each vertex keeps one slot of the state from its first edge to
//! its last, and a rule says what a slot holds.

mod acyclic;
mod arcs;
mod bags;
mod components;
mod counting;
mod degrees;
mod distances;
mod family;
mod frontier;
mod independent;
mod kirchhoff;
mod labels;
mod mates;
mod partition;
mod paths;
mod ranking;
mod reduced;
mod rules;
mod single;
mod spec;
mod subgraphs;
mod tabulated;
mod vertices;
mod wilson;

pub use bags::{Algebra, AnyFamily, Bags, Weighted};
pub use family::Family;
pub use frontier::{End, Frontier};
pub use independent::VertexRanker;
pub use kirchhoff::Laplacian;
pub use labels::Labels;
use pleach_core::{Error, MAX_VARS, Result, require};
pub use ranking::{EdgeSets, Ranker};
pub use subgraphs::CompiledGraph;
pub use vertices::VertexFamily;
pub use wilson::Wilson;

/// Ends a vertex's list of edges.
const NO_EDGE: u32 = u32::MAX;

/// A graph on the vertices `0..n`, undirected unless it is made [`directed`](Self::directed). It may have loops and parallel edges.
///
/// ```
/// # use pleach_core::Manager;
/// # use pleach_frontier::{Order, graph::{Family, Graph}};
/// let grid = Graph::grid(3, 3)?;
/// let paths = Family::paths().end_at(0).end_at(8);
/// assert_eq!(grid.count(&Manager::new(), &paths, Order::Auto)?, 12u8.into());
/// # Ok::<(), pleach_core::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Graph {
    vertices: usize,
    is_directed: bool,
    edges: Vec<(usize, usize)>,
    /// Each vertex's newest edge, as far as any has one.
    newest: Vec<u32>,
    /// For each end of each edge, the edge that its vertex got before.
    older: Vec<[u32; 2]>,
}

impl std::fmt::Debug for Graph {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Graph")
            .field("vertices", &self.vertices)
            .field(if self.is_directed { "arcs" } else { "edges" }, &self.edges)
            .finish()
    }
}

impl Graph {
    /// A graph with no edges. Fails if there are more vertices than a manager has variables.
    pub fn new(vertices: usize) -> Result<Self> {
        if vertices > MAX_VARS {
            return Err(Error::too_large("vertices", MAX_VARS as u64));
        }
        Ok(Self { vertices, ..Self::default() })
    }

    /// The same, but each edge will be an arc from its first vertex to its second. Paths and cycles follow those, and in a
    /// rooted forest they lead away from the roots. All other families, degrees and look-ups pay no heed to them.
    pub fn directed(vertices: usize) -> Result<Self> {
        Ok(Self { is_directed: true, ..Self::new(vertices)? })
    }

    /// Whether its edges are arcs.
    pub fn is_directed(&self) -> bool {
        self.is_directed
    }

    /// A graph of the same sort, with other vertices and edges.
    fn with_edges(&self, vertices: usize, edges: Vec<(usize, usize)>) -> Result<Self> {
        let mut graph = Self { is_directed: self.is_directed, ..Self::new(vertices)? };
        for (a, b) in edges {
            graph.add_edge(a, b)?;
        }
        Ok(graph)
    }

    /// The graph with only the edges whose places pass a test.
    #[doc(hidden)]
    pub fn filtered(&self, is_kept: &dyn Fn(usize) -> bool) -> Result<Self> {
        let kept = (0..self.edges.len()).filter(|&edge| is_kept(edge));
        self.with_edges(self.vertices, kept.map(|edge| self.edges[edge]).collect())
    }

    /// A grid, numbered row by row. Each vertex in turn has its edge to the right, then down.
    pub fn grid(rows: usize, columns: usize) -> Result<Self> {
        let mut grid = Self::new(rows.saturating_mul(columns))?;
        for vertex in 0..grid.vertices {
            if !(vertex + 1).is_multiple_of(columns) {
                grid.add_edge(vertex, vertex + 1)?;
            }
            if vertex + columns < grid.vertices {
                grid.add_edge(vertex, vertex + columns)?;
            }
        }
        Ok(grid)
    }

    /// Adds an edge, and returns its place in [`edges`](Self::edges).
    pub fn add_edge(&mut self, a: usize, b: usize) -> Result<usize> {
        self.check_vertex(a.max(b))?;
        if self.edges.len() == MAX_VARS {
            return Err(Error::too_large("edges", MAX_VARS as u64));
        }
        let edge = self.edges.len();
        self.newest.resize(self.newest.len().max(a.max(b) + 1), NO_EDGE);
        self.older.push([self.newest[a], self.newest[b]]);
        self.newest[a] = edge as u32;
        self.newest[b] = edge as u32;
        self.edges.push((a, b));
        Ok(edge)
    }

    fn check_vertex(&self, vertex: usize) -> Result<()> {
        require!(vertex < self.vertices, "there is no vertex {vertex} among {}", self.vertices);
        Ok(())
    }

    /// The number of vertices, those with no edge included.
    pub fn vertex_count(&self) -> usize {
        self.vertices
    }

    /// The edges, as they were added.
    pub fn edges(&self) -> &[(usize, usize)] {
        &self.edges
    }

    /// The edges at a vertex, by their places in [`edges`](Self::edges) and in that order. A loop
    /// comes once.
    pub fn edges_at(&self, vertex: usize) -> Vec<usize> {
        let mut edge = self.newest.get(vertex).copied().unwrap_or(NO_EDGE);
        let mut found = Vec::new();
        while edge != NO_EDGE {
            let place = edge as usize;
            found.push(place);
            edge = self.older[place][usize::from(self.edges[place].0 != vertex)];
        }
        found.reverse();
        found
    }

    /// The vertices that an edge joins to this one, each once and in increasing order.
    pub fn neighbours(&self, vertex: usize) -> Vec<usize> {
        let other_end = |edge| self.other_end(edge, vertex);
        let mut found = Vec::from_iter(self.edges_at(vertex).into_iter().map(other_end));
        found.sort_unstable();
        found.dedup();
        found
    }

    /// The first edge that joins two vertices, either way round.
    pub fn edge_between(&self, a: usize, b: usize) -> Option<usize> {
        self.edges_at(a).into_iter().find(|&edge| self.other_end(edge, a) == b)
    }

    fn other_end(&self, edge: usize, vertex: usize) -> usize {
        let (a, b) = self.edges[edge];
        if a == vertex { b } else { a }
    }
}
