//! Families of subgraphs, as sets of edges.
//!
//! A walk takes the edges in turn. Each vertex keeps one slot of the state from its first edge to
//! its last, and one of three rules says what a slot holds.

mod components;
mod degrees;
mod distances;
mod family;
mod mates;
mod order;
mod problem;
mod slots;
mod tabulated;
mod walk;

pub use family::Family;
use pleach_base::Charge;
use pleach_core::{BigUint, Diagram, Error, Kind, MAX_VARS, Manager, Result, Spec, Var, require};
use problem::{Job, Problem};

use crate::Order;

/// About the most bytes that setting up a walk takes for each vertex and each edge.
const TABLE_BYTES: usize = 200;

/// An undirected graph on the vertices `0..n`. It may have loops and parallel edges.
///
/// ```
/// # use pleach_core::Manager;
/// # use pleach_frontier::{Order, graph::{Family, Graph}};
/// let grid = Graph::grid(3, 3)?;
/// let paths = Family::paths().end_at(0).end_at(8);
/// assert_eq!(grid.count(&Manager::new(), &paths, Order::Auto)?, 12u8.into());
/// # Ok::<(), pleach_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Graph {
    vertices: usize,
    edges: Vec<(usize, usize)>,
}

/// The result of [`Graph::compile`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CompiledGraph<K: Kind> {
    /// The family's edge sets.
    pub diagram: Diagram<K>,
    /// The manager's variable for each edge, in the graph's order.
    pub variables: Vec<Var>,
}

impl Graph {
    /// A graph with no edges. Fails if there are more vertices than a manager has variables.
    pub fn new(vertices: usize) -> Result<Self> {
        if vertices > MAX_VARS {
            return Err(Error::too_large("vertices", MAX_VARS as u64));
        }
        Ok(Self { vertices, edges: Vec::new() })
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
        self.edges.push((a, b));
        Ok(self.edges.len() - 1)
    }

    /// Charges the tables that are made before a walk starts.
    fn charge(&self, manager: &Manager) -> Result<Charge> {
        manager.limits().memory().reserve((self.vertices + self.edges.len()) * TABLE_BYTES)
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

    /// The number of edge sets in `family`, without building their diagram.
    pub fn count(&self, manager: &Manager, family: &Family, order: Order) -> Result<BigUint> {
        struct Count<'a>(&'a Manager);

        impl Job for Count<'_> {
            type Output = BigUint;

            fn run(self, spec: &impl Spec) -> Result<BigUint> {
                self.0.count(spec)
            }
        }

        let _charge = self.charge(manager)?;
        let problem = Problem::new(self, family)?;
        let edges = problem.order(manager, order)?;
        problem.run(&edges, Var::list(edges.iter().map(|_| 2)), Count(manager))
    }

    /// Declares a variable for each edge in `manager`, below any others, and builds the diagram of
    /// `family`. They stay declared if a limit stops the call, so try again in a new manager.
    pub fn compile<K: Kind>(
        &self,
        manager: &Manager,
        family: &Family,
        order: Order,
    ) -> Result<CompiledGraph<K>> {
        let edges = self
            .charge(manager)
            .and_then(|_charge| Problem::new(self, family)?.order(manager, order))?;
        let mut variables = manager.add_vars(&vec![2; edges.len()])?;
        edges.iter().zip(variables.clone()).for_each(|(&edge, var)| variables[edge] = var);
        Ok(CompiledGraph { diagram: self.build(manager, family, &variables)?, variables })
    }

    /// The diagram of `family` over variables that are declared already, one for each edge. With
    /// those of an earlier [`compile`](Self::compile), the two diagrams can be combined.
    pub fn build<K: Kind>(
        &self,
        manager: &Manager,
        family: &Family,
        variables: &[Var],
    ) -> Result<Diagram<K>> {
        struct Build<'a, K>(&'a Manager, std::marker::PhantomData<K>);

        impl<K: Kind> Job for Build<'_, K> {
            type Output = Diagram<K>;

            fn run(self, spec: &impl Spec) -> Result<Diagram<K>> {
                Diagram::build(self.0, spec)
            }
        }

        let (edges, vars) = self.in_declared_order(variables)?;
        let _charge = self.charge(manager)?;
        Problem::new(self, family)?.run(&edges, vars, Build(manager, std::marker::PhantomData))
    }

    /// `family` as a spec over a variable for each edge, to combine with other specs. It takes them
    /// in the order of their declaration.
    pub fn spec(&self, family: &Family, variables: &[Var]) -> Result<impl Spec + Send + use<>> {
        let (edges, vars) = self.in_declared_order(variables)?;
        Problem::new(self, family)?.general(&edges, vars)
    }

    fn in_declared_order(&self, variables: &[Var]) -> Result<(Vec<usize>, Vec<Var>)> {
        let (given, wanted) = (variables.len(), self.edges.len());
        require!(given == wanted, "{given} variables were given for {wanted} edges");
        require!(variables.iter().all(|var| var.size() == 2), "an edge's variable has two values");
        let mut edges = Vec::from_iter(0..wanted);
        edges.sort_by_key(|&edge| variables[edge].index());
        let vars = edges.iter().map(|&edge| variables[edge]).collect();
        Ok((edges, vars))
    }
}

/// For each of `vertices`, the other ends of its edges.
fn neighbours(vertices: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Vec<Vec<usize>> {
    let mut neighbours = vec![Vec::new(); vertices];
    for (a, b) in edges {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    neighbours
}

/// The distance of a vertex that no path reaches. Sums of a few of these do not wrap.
const UNREACHED: u32 = u32::MAX / 8;

/// Goes breadth first from `start` over the vertices whose distance is [`UNREACHED`], and sets it.
/// Returns them in the order that they were met.
fn breadth_first(neighbours: &[Vec<usize>], start: usize, distances: &mut [u32]) -> Vec<usize> {
    let (mut met, mut done) = (vec![start], 0);
    distances[start] = 0;
    while let Some(&vertex) = met.get(done) {
        for &next in &neighbours[vertex] {
            if distances[next] == UNREACHED {
                distances[next] = distances[vertex] + 1;
                met.push(next);
            }
        }
        done += 1;
    }
    met
}

fn distances_from(neighbours: &[Vec<usize>], start: usize) -> Vec<u32> {
    let mut distances = vec![UNREACHED; neighbours.len()];
    breadth_first(neighbours, start, &mut distances);
    distances
}
