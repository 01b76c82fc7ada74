//! Graphs, each with the family that the options pick.

use std::sync::{Arc, OnceLock};

use pleach_base::Setting::{
    self, Avoid, Colours, Directed, Ends, ExactNames, From, HashComments, HashNames, IgnoreHeader,
    MaxEdges, Multigraph, Names, PartSize, Parts, Roots, Simple, Terminals, Through, Titles, To,
    Undirected, VertexWeights,
};
use pleach_base::{excerpt, message};
use pleach_formats::{Format, Input, Network};
use pleach_frontier::graph::{AnyFamily, Family, Graph, VertexFamily};
use pleach_names::{FamilyName, Values};

use super::kind::{Kind, Opener};
use super::walks::{EdgeSets, vertex_forms};
use crate::problem::error::{ProblemError, Result, bad_weights, misuse};
use crate::problem::options::ProblemBuilder;
use crate::problem::source::{Forms, GraphFamily, Source};
use crate::problem::subgraphs::{Subgraphs, for_vertices};
use crate::problem::weights::named_weights;

/// A vertex of a grid, with its name and its edges.
const GRID_VERTEX_BYTES: usize = 128;

/// The options of every graph file, and these.
macro_rules! graph_settings {
    ($($more:ident),*) => { &[Setting::Family, ExactNames, Simple, Multigraph, Undirected, Directed $(, $more)*] };
}

pub(super) const KINDS: &[Kind] = &[
    Kind::file(Format::GraphMl, "a GraphML file", &["graphml"], graph_settings!(Names), read),
    Kind::file(Format::NodeLink, "a graph in JSON", &[], graph_settings!(Names), read)
        .or_called(&["node-link"]),
    Kind::file(Format::Col, "a DIMACS graph", &["col"], graph_settings!(IgnoreHeader), read)
        .or_called(&["gr"]),
    Kind::file(Format::Gml, "a GML file", &["gml"], graph_settings!(Names), read),
    Kind::file(
        Format::Edges,
        "an edge list",
        &["edges", "edgelist", "csv", "tsv"],
        graph_settings!(Ends, Titles, HashNames, HashComments),
        read,
    )
    .or_called(&["csv", "txt", "edgelist"]),
    Kind {
        settings: &[Setting::Family, Directed],
        ..Kind::new("grid", "a grid", Opener::Named(grid))
    },
];

fn read(input: Input<'_>, format: Format, options: &ProblemBuilder) -> Result<Source> {
    source(Network::read(input, format)?, options)
}

/// Digits as a number, which is the greatest there is if it would be greater.
pub(super) fn whole_number(text: &str) -> Option<usize> {
    let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| text.parse().unwrap_or(usize::MAX))
}

fn grid(text: &str, options: &ProblemBuilder) -> Result<Source> {
    let sides = text.split_once(['x', 'X', '×']);
    let sides = sides.and_then(|(rows, columns)| whole_number(rows).zip(whole_number(columns)));
    let Some((rows, columns)) = sides else {
        let text = excerpt(text);
        return Err(misuse!(
            "expected rows and columns after `grid:`, such as 4x5, found {}",
            text
        ));
    };
    let bytes = rows.saturating_mul(columns).saturating_mul(GRID_VERTEX_BYTES);
    options.manager.limits().memory().reserve(bytes)?;
    let mut network = Network::grid(rows, columns)?;
    if options.reading.directed {
        let grid = std::mem::replace(&mut network.graph, Graph::directed(rows * columns)?);
        for &(a, b) in grid.edges() {
            network.graph.add_edge(a, b)?;
        }
    }
    source(network, options)
}

/// Fails if an option has no meaning for the family, or that does not follow the arcs of a directed graph.
fn check_suits(subgraphs: &Subgraphs, name: FamilyName, graph: &Graph) -> Result<()> {
    use FamilyName::*;
    let suits = |setting: &Setting| match setting {
        From | To => matches!(name, Paths | HamiltonianPaths),
        Roots => name == Forests,
        Terminals => matches!(name, Connected | Trees | ConnectedSubgraphs),
        Parts | PartSize | VertexWeights => name == Partitions,
        Colours => name == Colourings,
        MaxEdges | Through | Avoid => !name.is_of_vertices(),
        _ => true,
    };
    let follows_arcs = matches!(name, Paths | Cycles | HamiltonianPaths | HamiltonianCycles)
        || !subgraphs.roots.is_empty();
    if let Some(setting) = subgraphs.given().find(|setting| !suits(setting)) {
        return Err(misuse!("{} has no meaning for {}", setting, Setting::Family.to(name)));
    } else if graph.is_directed() && !follows_arcs {
        return Err(misuse!(
            "the graph is directed, and only paths, cycles and forests with {} follow arcs: for {}, give {} to read them as edges",
            Roots,
            Setting::Family.to(name),
            Undirected
        ));
    }
    Ok(())
}

fn partitions(network: &Network, options: &ProblemBuilder) -> Result<Family> {
    let Subgraphs { parts, part_size, vertex_weights, .. } = &options.subgraphs;
    let parts =
        parts.ok_or_else(|| misuse!("{} needs {}", Setting::Family.to("partitions"), Parts))?;
    let sizes = part_size.clone().unwrap_or(0..=u64::MAX);
    let Some(name) = vertex_weights else { return Ok(Family::partitions(parts, sizes)) };
    if part_size.is_none() {
        return Err(ProblemError::misplaced(VertexWeights, message!("add {}", PartSize)));
    }
    let weights =
        named_weights(VertexWeights, &network.names_of_vertices(&Values::Boolean), name, options)?;
    let whole = |(vertex, name): (usize, &String)| match weights.entries.get(&(vertex, 1)) {
        Some(&number) if f64::from(number as u32) == number => Ok(number as u32),
        _ => Err(bad_weights!(
            "{}: the vertex {} needs a whole number from 0 to {}",
            VertexWeights,
            excerpt(name),
            u32::MAX.to_string()
        )),
    };
    let weights = network.names().iter().enumerate().map(whole).collect::<Result<_>>()?;
    Ok(Family::weighted_partitions(parts, sizes, weights))
}

/// The sets of edges. The lines `l` and `t` of a file stand for options of paths that are not given.
fn edge_family(name: FamilyName, network: &Network, options: &ProblemBuilder) -> Result<Family> {
    let subgraphs = &options.subgraphs;
    let vertices = |option, entries| for_vertices(option, entries, |name| network.vertex(name));
    let (roots, terminals) =
        (vertices(Roots, &subgraphs.roots)?, vertices(Terminals, &subgraphs.terminals)?);
    let mut family = match name {
        FamilyName::Paths => Family::paths(),
        FamilyName::Cycles => Family::cycles(),
        FamilyName::HamiltonianPaths => Family::hamiltonian_paths(),
        FamilyName::HamiltonianCycles => Family::hamiltonian_cycles(),
        FamilyName::SpanningTrees => Family::spanning_trees(),
        FamilyName::Forests if roots.is_empty() => Family::forests(),
        FamilyName::Forests => Family::rooted_forests(roots),
        FamilyName::Connected if terminals.is_empty() => Family::connected(),
        FamilyName::Connected => Family::connecting(terminals),
        FamilyName::Matchings => Family::matchings(),
        FamilyName::PerfectMatchings => Family::perfect_matchings(),
        FamilyName::Trees => terminals.into_iter().fold(Family::trees(), Family::through),
        FamilyName::ConnectedSubgraphs => {
            terminals.into_iter().fold(Family::connected_subgraphs(), Family::through)
        }
        FamilyName::Partitions => partitions(network, options)?,
        _ => unreachable!("{name} is no family of edges"),
    };
    let end = |option, given: &Option<String>| {
        let vertex = given.as_ref().map(|name| network.vertex(name));
        vertex.transpose().map_err(ProblemError::unknown(option))
    };
    let is_paths = name == FamilyName::Paths;
    let (first, last) = network.ends.filter(|_| is_paths).unzip();
    family = end(From, &subgraphs.from)?.or(first).into_iter().fold(family, Family::source);
    family = end(To, &subgraphs.to)?.or(last).into_iter().fold(family, Family::target);
    let max_edges = subgraphs.max_edges.or(network.max_edges.filter(|_| is_paths));
    family = max_edges.into_iter().fold(family, Family::max_edges);
    family = vertices(Through, &subgraphs.through)?.into_iter().fold(family, Family::through);
    Ok(vertices(Avoid, &subgraphs.avoid)?.into_iter().fold(family, Family::avoid))
}

pub(crate) fn source(network: Network, options: &ProblemBuilder) -> Result<Source> {
    let is_instance = network.max_edges.is_some() || network.ends.is_some();
    let Some(name) = options.subgraphs.family.or(is_instance.then_some(FamilyName::Paths)) else {
        let names = Vec::from_iter(FamilyName::ALL.iter().map(|family| family.name())).join(", ");
        return Err(misuse!("a graph needs {}, which is one of {names}", Setting::Family));
    };
    check_suits(&options.subgraphs, name, &network.graph)?;
    let (of_vertices, values) = match (name, options.subgraphs.colours) {
        (FamilyName::IndependentSets, _) => (Some(VertexFamily::IndependentSets), Values::Boolean),
        (FamilyName::VertexCovers, _) => (Some(VertexFamily::VertexCovers), Values::Boolean),
        (FamilyName::DominatingSets, _) => (Some(VertexFamily::DominatingSets), Values::Boolean),
        (FamilyName::Cliques, _) => (Some(VertexFamily::Cliques), Values::Boolean),
        (FamilyName::Colourings, Some(colours @ 1..)) => {
            (Some(VertexFamily::Colourings(colours)), Values::Range(1, colours.into()))
        }
        (FamilyName::Colourings, _) => {
            return Err(misuse!("{} needs {}, of 1 or more", Setting::Family.to(name), Colours));
        }
        _ => (None, Values::Boolean),
    };
    let (network, is_boolean) = (Arc::new(network), values == Values::Boolean);
    let named = Arc::clone(&network);
    let names = move || {
        let mut names = if of_vertices.is_some() {
            named.names_of_vertices(&values)
        } else {
            named.names_of_edges()
        };
        names.family = Some(name);
        names
    };
    let shaped = Arc::clone(&network);
    let graph = |family| Some(GraphFamily { network: shaped, family, bags: OnceLock::new() });
    let (variables, forms) = if let Some(family) = of_vertices {
        let (vertices, graph) = (network.graph.vertex_count(), graph(AnyFamily::Vertices(family)));
        (vertices, Forms { graph, ..vertex_forms(network, family, names.clone()) })
    } else {
        let edges = network.graph.edges().len();
        let family = edge_family(name, &network, options)?;
        let graph = graph(AnyFamily::Edges(family.clone()));
        let sets = EdgeSets { network, family, is_hereditary: name != FamilyName::Partitions };
        (edges, Forms { spec: Some(Box::new(sets)), graph, ..Forms::default() })
    };
    Ok(Source { is_boolean, ..Source::unnamed(variables, names, forms) })
}
