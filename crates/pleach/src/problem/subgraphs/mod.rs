//! The options that pick a family on a graph.

mod family;
mod names;
mod saved;

use std::ops::RangeInclusive;
use std::path::PathBuf;

pub(super) use family::{GraphFamily, Sets};
pub use names::FamilyName;
use pleach_core::Manager;
use pleach_formats::Network;
use pleach_frontier::graph::{Family, VertexFamily};

use super::error::{ProblemError, Result};
use super::open::ProblemBuilder;
use super::weights::Weighting;

/// Which sets of a graph are the solutions. Vertices go by their names in the source. In a
/// list, an entry that is no name is taken as names with commas between them.
#[derive(Clone, Debug, Default, PartialEq)]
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
    parts: Option<usize>,
    part_size: Option<RangeInclusive<u64>>,
    vertex_weights: Option<Weighting>,
    colours: Option<u32>,
}

impl Subgraphs {
    /// The sets of a family. The default has none, and suits a file that asks for paths itself.
    pub fn new(family: FamilyName) -> Self {
        Self { family: Some(family), ..Self::default() }
    }

    /// One end of each path, where it starts if the graph is directed.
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

    /// Adds a vertex that each tree or connected subgraph has. Of connected sets, only the terminals must then be joined.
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

    /// The number of parts of a partition.
    pub fn parts(self, parts: usize) -> Self {
        Self { parts: Some(parts), ..self }
    }

    /// The least and the most vertices of each part.
    pub fn part_size(self, sizes: RangeInclusive<u64>) -> Self {
        Self { part_size: Some(sizes), ..self }
    }

    /// Measures a part by whole numbers on its vertices: an attribute of them, or else a file of names and numbers.
    pub fn vertex_weights(self, attribute_or_file: impl Into<PathBuf>) -> Self {
        Self { vertex_weights: Some(Weighting::Named(attribute_or_file.into())), ..self }
    }

    /// The number of colours of a colouring.
    pub fn colours(self, colours: u32) -> Self {
        Self { colours: Some(colours), ..self }
    }

    pub(super) fn are_of_vertices(&self) -> bool {
        self.family.is_some_and(FamilyName::is_of_vertices)
    }

    fn check_suits(&self, name: FamilyName) -> Result<()> {
        use FamilyName::{
            Colourings, Connected, ConnectedSubgraphs, Forests, HamiltonianPaths, Partitions,
            Paths, Trees,
        };
        let check = |option: &str, is_given: bool, suits: bool| {
            if is_given && !suits {
                return Err(ProblemError::Misuse(format!(
                    "{option} has no meaning for --family {name}"
                )));
            }
            Ok(())
        };
        check("--from", self.from.is_some(), matches!(name, Paths | HamiltonianPaths))?;
        check("--to", self.to.is_some(), matches!(name, Paths | HamiltonianPaths))?;
        check("--roots", !self.roots.is_empty(), name == Forests)?;
        check(
            "--terminals",
            !self.terminals.is_empty(),
            matches!(name, Connected | Trees | ConnectedSubgraphs),
        )?;
        check("--parts", self.parts.is_some(), name == Partitions)?;
        check("--part-size", self.part_size.is_some(), name == Partitions)?;
        check("--vertex-weights", self.vertex_weights.is_some(), name == Partitions)?;
        check("--colours", self.colours.is_some(), name == Colourings)?;
        check("--max-edges", self.max_edges.is_some(), !name.is_of_vertices())?;
        check("--through", !self.through.is_empty(), !name.is_of_vertices())?;
        check("--avoid", !self.avoid.is_empty(), !name.is_of_vertices())
    }

    fn check_follows_arcs(&self, name: FamilyName) -> Result<()> {
        use FamilyName::{Cycles, Forests, HamiltonianCycles, HamiltonianPaths, Paths};
        match name {
            Paths | Cycles | HamiltonianPaths | HamiltonianCycles => Ok(()),
            Forests if !self.roots.is_empty() => Ok(()),
            _ => Err(ProblemError::Misuse(format!(
                "the graph is directed, and only paths, cycles and forests with --roots follow arcs: for --family {name}, give --undirected to read them as edges"
            ))),
        }
    }

    fn partitions(&self, network: &Network, options: &ProblemBuilder) -> Result<Family> {
        let parts = self
            .parts
            .ok_or_else(|| ProblemError::Misuse("--family partitions needs --parts".into()))?;
        let sizes = self.part_size.clone().unwrap_or(0..=u64::MAX);
        let Some(weighting) = &self.vertex_weights else {
            return Ok(Family::partitions(parts, sizes));
        };
        if self.part_size.is_none() {
            return Err(ProblemError::misplaced("--vertex-weights", "add --part-size"));
        }
        let dd: Manager = options.manager.sibling();
        let names = pleach_formats::names_of_vertices(
            network,
            &dd.add_vars(&vec![2; network.names().len()])?,
            false,
            &dd,
        )?;
        weighting.check(options)?;
        let mut numbers = vec![f64::NAN; names.labels().len()];
        for (var, _, number) in
            weighting.find("--vertex-weights", &names, options)?.iter().filter(|own| own.1 == 1)
        {
            numbers[var.index()] = number;
        }
        let whole = |(number, name): (f64, &String)| {
            let cause = || {
                format!(
                    "--vertex-weights: the vertex {name:?} needs a whole number from 0 to {}",
                    u32::MAX
                )
            };
            Some(number as u32)
                .filter(|&own| f64::from(own) == number)
                .ok_or_else(|| ProblemError::BadWeights(cause()))
        };
        let weights = numbers.into_iter().zip(network.names()).map(whole).collect::<Result<_>>()?;
        Ok(Family::weighted_partitions(parts, sizes, weights))
    }

    /// The sets before any filter.
    fn sets(&self, name: FamilyName, network: &Network, options: &ProblemBuilder) -> Result<Sets> {
        let (roots, terminals) = (
            vertices(network, "--roots", &self.roots)?,
            vertices(network, "--terminals", &self.terminals)?,
        );
        Ok(match name {
            FamilyName::Paths => Sets::Edges(Family::paths()),
            FamilyName::Cycles => Sets::Edges(Family::cycles()),
            FamilyName::HamiltonianPaths => Sets::Edges(Family::hamiltonian_paths()),
            FamilyName::HamiltonianCycles => Sets::Edges(Family::hamiltonian_cycles()),
            FamilyName::SpanningTrees => Sets::Edges(Family::spanning_trees()),
            FamilyName::Forests if roots.is_empty() => Sets::Edges(Family::forests()),
            FamilyName::Forests => Sets::Edges(Family::rooted_forests(roots)),
            FamilyName::Connected if terminals.is_empty() => Sets::Edges(Family::connected()),
            FamilyName::Connected => Sets::Edges(Family::connecting(terminals)),
            FamilyName::Matchings => Sets::Edges(Family::matchings()),
            FamilyName::PerfectMatchings => Sets::Edges(Family::perfect_matchings()),
            FamilyName::Trees => {
                Sets::Edges(terminals.into_iter().fold(Family::trees(), Family::through))
            }
            FamilyName::ConnectedSubgraphs => Sets::Edges(
                terminals.into_iter().fold(Family::connected_subgraphs(), Family::through),
            ),
            FamilyName::Partitions => Sets::Edges(self.partitions(network, options)?),
            FamilyName::IndependentSets => Sets::Vertices(VertexFamily::IndependentSets),
            FamilyName::VertexCovers => Sets::Vertices(VertexFamily::VertexCovers),
            FamilyName::DominatingSets => Sets::Vertices(VertexFamily::DominatingSets),
            FamilyName::Cliques => Sets::Vertices(VertexFamily::Cliques),
            FamilyName::Colourings => match self.colours {
                Some(colours @ 1..) => Sets::Vertices(VertexFamily::Colourings(colours)),
                _ => {
                    return Err(ProblemError::Misuse(
                        "--family colourings needs --colours, of 1 or more".into(),
                    ));
                }
            },
        })
    }

    /// The lines `l` and `t` of a file stand for options of paths that are not given.
    fn filter(&self, mut family: Family, is_paths: bool, network: &Network) -> Result<Family> {
        let end = |option: &'static str, given: &Option<String>| {
            given
                .as_ref()
                .map(|name| network.vertex(name))
                .transpose()
                .map_err(ProblemError::unknown(option))
        };
        let (first, last) = network.ends.filter(|_| is_paths).unzip();
        if let Some(vertex) = end("--from", &self.from)?.or(first) {
            family = family.source(vertex);
        }
        if let Some(vertex) = end("--to", &self.to)?.or(last) {
            family = family.target(vertex);
        }
        if let Some(edges) = self.max_edges.or(network.max_edges.filter(|_| is_paths)) {
            family = family.max_edges(edges);
        }
        family = vertices(network, "--through", &self.through)?
            .into_iter()
            .fold(family, Family::through);
        Ok(vertices(network, "--avoid", &self.avoid)?.into_iter().fold(family, Family::avoid))
    }

    pub(super) fn on(&self, network: Network, options: &ProblemBuilder) -> Result<GraphFamily> {
        let is_instance = network.max_edges.is_some() || network.ends.is_some();
        let Some(name) = self.family.or(is_instance.then_some(FamilyName::Paths)) else {
            let names =
                Vec::from_iter(FamilyName::ALL.iter().map(|family| family.name())).join(", ");
            return Err(ProblemError::Misuse(format!(
                "a graph needs --family, which is one of {names}"
            )));
        };
        self.check_suits(name)?;
        if network.graph.is_directed() {
            self.check_follows_arcs(name)?;
        }
        let sets = match self.sets(name, &network, options)? {
            Sets::Edges(family) => {
                Sets::Edges(self.filter(family, name == FamilyName::Paths, &network)?)
            }
            sets => sets,
        };
        Ok(GraphFamily { network, sets, name })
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
