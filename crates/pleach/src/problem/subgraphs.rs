//! A graph, and the family that the options pick on it.

use pleach_base::{Set, ones};
use pleach_core::{BigUint, Error, Manager, Var};
use pleach_formats::Network;
use pleach_frontier::Order;
use pleach_frontier::graph::Family;
use pleach_frontier::graph::Graph;

use super::error::{ProblemError, Result};

/// A family of edge sets. It prints as the command line spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FamilyName {
    /// Simple paths.
    Paths,
    /// Simple cycles.
    Cycles,
    /// Paths through every vertex.
    HamiltonianPaths,
    /// Cycles through every vertex.
    HamiltonianCycles,
    /// Spanning trees.
    SpanningTrees,
    /// Sets with no cycle.
    Forests,
    /// Sets that join all vertices, or the terminals.
    Connected,
    /// Sets in which no two edges meet.
    Matchings,
    /// Matchings that cover every vertex.
    PerfectMatchings,
}

impl FamilyName {
    /// Every family.
    pub const ALL: &[Self] = &[
        Self::Paths,
        Self::Cycles,
        Self::HamiltonianPaths,
        Self::HamiltonianCycles,
        Self::SpanningTrees,
        Self::Forests,
        Self::Connected,
        Self::Matchings,
        Self::PerfectMatchings,
    ];

    /// Such as `spanning-trees`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Paths => "paths",
            Self::Cycles => "cycles",
            Self::HamiltonianPaths => "hamiltonian-paths",
            Self::HamiltonianCycles => "hamiltonian-cycles",
            Self::SpanningTrees => "spanning-trees",
            Self::Forests => "forests",
            Self::Connected => "connected",
            Self::Matchings => "matchings",
            Self::PerfectMatchings => "perfect-matchings",
        }
    }
}

impl std::fmt::Display for FamilyName {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}

/// Which edge sets of a graph are the solutions. Vertices go by their names in the source. In a
/// list, an entry that is no name is taken as names with commas between them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Subgraphs {
    family: Option<FamilyName>,
    from: Option<String>,
    to: Option<String>,
    roots: Vec<String>,
    terminals: Vec<String>,
    max_edges: Option<usize>,
    through: Vec<String>,
    avoid: Vec<String>,
}

impl Subgraphs {
    /// The sets of a family. The default has none, and suits a file that asks for paths itself.
    pub fn new(family: FamilyName) -> Self {
        Self { family: Some(family), ..Self::default() }
    }

    /// One end of each path.
    pub fn from(self, vertex: impl ToString) -> Self {
        Self { from: Some(vertex.to_string()), ..self }
    }

    /// The other end of each path.
    pub fn to(self, vertex: impl ToString) -> Self {
        Self { to: Some(vertex.to_string()), ..self }
    }

    /// Adds a root of the forests. Every vertex is then joined to exactly one root.
    pub fn root(mut self, vertex: impl ToString) -> Self {
        self.roots.push(vertex.to_string());
        self
    }

    /// Adds a terminal of the connected sets. Only the terminals must then be joined.
    pub fn terminal(mut self, vertex: impl ToString) -> Self {
        self.terminals.push(vertex.to_string());
        self
    }

    /// Keeps the sets of at most so many edges.
    pub fn max_edges(self, edges: usize) -> Self {
        Self { max_edges: Some(edges), ..self }
    }

    /// Keeps the sets with an edge at a vertex.
    pub fn through(mut self, vertex: impl ToString) -> Self {
        self.through.push(vertex.to_string());
        self
    }

    /// Keeps the sets with no edge at a vertex.
    pub fn avoid(mut self, vertex: impl ToString) -> Self {
        self.avoid.push(vertex.to_string());
        self
    }

    fn check_suits(&self, name: FamilyName) -> Result<()> {
        let has_ends = matches!(name, FamilyName::Paths | FamilyName::HamiltonianPaths);
        let check = |option: &str, is_given: bool, suits: bool| {
            if is_given && !suits {
                return Err(ProblemError::Misuse(format!(
                    "{option} has no meaning for --family {name}"
                )));
            }
            Ok(())
        };
        check("--from", self.from.is_some(), has_ends)?;
        check("--to", self.to.is_some(), has_ends)?;
        check("--roots", !self.roots.is_empty(), name == FamilyName::Forests)?;
        check("--terminals", !self.terminals.is_empty(), name == FamilyName::Connected)
    }

    /// The family on a network. The lines `l` and `t` of a file stand for options of paths that are not given.
    pub(super) fn on(&self, network: Network) -> Result<GraphFamily> {
        let is_instance = network.max_edges.is_some() || network.ends.is_some();
        let Some(name) = self.family.or(is_instance.then_some(FamilyName::Paths)) else {
            let names =
                Vec::from_iter(FamilyName::ALL.iter().map(|family| family.name())).join(", ");
            return Err(ProblemError::Misuse(format!(
                "a graph needs --family, which is one of {names}"
            )));
        };
        self.check_suits(name)?;
        let mut family = match name {
            FamilyName::Paths => Family::paths(),
            FamilyName::Cycles => Family::cycles(),
            FamilyName::HamiltonianPaths => Family::hamiltonian_paths(),
            FamilyName::HamiltonianCycles => Family::hamiltonian_cycles(),
            FamilyName::SpanningTrees => Family::spanning_trees(),
            FamilyName::Forests if self.roots.is_empty() => Family::forests(),
            FamilyName::Forests => {
                Family::rooted_forests(vertices(&network, "--roots", &self.roots)?)
            }
            FamilyName::Connected if self.terminals.is_empty() => Family::connected(),
            FamilyName::Connected => {
                Family::connecting(vertices(&network, "--terminals", &self.terminals)?)
            }
            FamilyName::Matchings => Family::matchings(),
            FamilyName::PerfectMatchings => Family::perfect_matchings(),
        };
        let is_paths = name == FamilyName::Paths;
        let (first, last) = network.ends.filter(|_| is_paths).unzip();
        for (option, given, listed) in [("--from", &self.from, first), ("--to", &self.to, last)] {
            let given = given.as_ref().map(|name| network.vertex(name)).transpose();
            if let Some(end) = given.map_err(ProblemError::unknown(option))?.or(listed) {
                family = family.end_at(end);
            }
        }
        if let Some(edges) = self.max_edges.or(network.max_edges.filter(|_| is_paths)) {
            family = family.max_edges(edges);
        }
        for vertex in vertices(&network, "--through", &self.through)? {
            family = family.through(vertex);
        }
        for vertex in vertices(&network, "--avoid", &self.avoid)? {
            family = family.avoid(vertex);
        }
        Ok(GraphFamily { network, family, name })
    }
}

fn vertices(network: &Network, option: &'static str, entries: &[String]) -> Result<Vec<usize>> {
    let mut vertices = Vec::new();
    for entry in entries {
        if let Ok(vertex) = network.vertex(entry) {
            vertices.push(vertex);
            continue;
        }
        for name in entry.split(',') {
            vertices.push(network.vertex(name.trim()).map_err(ProblemError::unknown(option))?);
        }
    }
    Ok(vertices)
}

pub(super) struct GraphFamily {
    pub(super) network: Network,
    pub(super) family: Family,
    pub(super) name: FamilyName,
}

impl GraphFamily {
    /// The number of edge sets with these values. The variables' indices are the edges' places. An edge is left
    /// out by taking it from the graph, and the sets that have it are all but those without it. So each edge that
    /// is required doubles the work.
    pub(super) fn count_assuming(
        &self,
        dd: &Manager,
        assumed: &[(Var, u32)],
    ) -> std::result::Result<BigUint, Error> {
        let with = |wanted: u32| {
            assumed.iter().filter(move |own| own.1 == wanted).map(|own| own.0.index())
        };
        let (whole, required) = (&self.network.graph, Vec::from_iter(with(1)));
        // The sums over even and odd sets of the required edges that are taken out too.
        let mut sums = [BigUint::ZERO; 2];
        for set in 0u32..1 << required.len() {
            let chosen = ones(set.into()).map(|place| required[place as usize]);
            let (gone, mut graph): (Set<usize>, _) =
                (with(0).chain(chosen).collect(), Graph::new(whole.vertex_count())?);
            for (_, &(a, b)) in
                whole.edges().iter().enumerate().filter(|(edge, _)| !gone.contains(edge))
            {
                graph.add_edge(a, b)?;
            }
            sums[set.count_ones() as usize % 2] += graph.count(dd, &self.family, Order::Auto)?;
        }
        let [even, odd] = sums;
        Ok(even - odd)
    }
}
