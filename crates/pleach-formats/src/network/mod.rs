//! Graphs with names, and their file formats.

mod col;
mod columns;
mod directions;
mod draft;
mod edge_list;
mod gml;
mod graphml;
mod header;
mod labels;
mod node_link;
mod records;
mod repeats;
mod spelling;

use std::collections::BTreeMap;

use draft::Reader;
use pleach_base::{Map, Setting, message};
use pleach_core::{Error, Result, require};
use pleach_frontier::graph::Graph;
use pleach_names::unknown;

use crate::options::either;
use crate::{Format, Input, ReadError, excerpt};

/// What stands between the ends in an edge's name.
fn link(is_directed: bool) -> &'static str {
    if is_directed { "->" } else { "--" }
}

/// What parallel edges have in common.
fn plain_ends((a, b): (usize, usize), is_directed: bool) -> (usize, usize) {
    if is_directed { (a, b) } else { (a.min(b), a.max(b)) }
}

/// For each name, the edges or vertices that have it with their numbers, or NaN for text.
type Attributes = BTreeMap<String, Vec<(usize, f64)>>;

/// The first label that is the id of another vertex than its own.
fn doubtful_name<'a>(ids: &[String], labels: &'a [(String, usize)]) -> Option<&'a str> {
    if labels.is_empty() {
        return None;
    }
    let vertices: Map<&String, usize> = ids.iter().zip(0..).collect();
    let mut doubtful =
        labels.iter().filter(|(label, vertex)| vertices.get(label).is_some_and(|id| id != vertex));
    doubtful.next().map(|(label, _)| label.as_str())
}

/// A graph whose vertices have names, and whose edges may have numbers.
///
/// ```
/// # use pleach_formats::{Format, Input, Network};
/// let text = "from,to,km\nMill,Harbour,12\nHarbour,Quay,3.5\n";
/// let network = Network::read(Input::new("roads.csv", text.as_bytes()), Format::Edges)?;
/// assert_eq!(network.vertex("Quay")?, 2);
/// assert_eq!(network.attribute("km")?, [Some(12.0), Some(3.5)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Network {
    /// The graph, with its vertices and edges in the file's order.
    pub graph: Graph,
    /// The most edges of a path, from the `l` line of a `.col` file.
    pub max_edges: Option<usize>,
    /// The two ends of a path, from its `t` line.
    pub ends: Option<(usize, usize)>,
    /// What was odd in the file, but could be read.
    pub warnings: Vec<ReadError>,
    names: Vec<String>,
    /// A second name for some vertices, which need not be unique.
    labels: Vec<(String, usize)>,
    attributes: Attributes,
    vertex_attributes: Attributes,
    /// The attributes of edges that can be read in two ways, which matters only to a question that uses them.
    doubts: BTreeMap<String, ReadError>,
    /// Why the names of the vertices may not be those that were meant.
    doubt_about_names: Option<ReadError>,
}

/// Its vertices are named by their numbers.
impl From<Graph> for Network {
    fn from(graph: Graph) -> Self {
        Self::numbered(graph, 0)
    }
}

impl Network {
    /// Reads a file in one of the graph formats, under the [options](Input::options) of `input`.
    pub fn read(input: Input<'_>, format: Format) -> Result<Self, ReadError> {
        let mut reader = Reader::new(input);
        match format {
            Format::Gml => gml::read(&mut reader)?,
            Format::GraphMl => graphml::read(&mut reader)?,
            Format::NodeLink => node_link::read(&mut reader)?,
            Format::Col => col::read(&mut reader)?,
            Format::Edges => edge_list::read(&mut reader)?,
            _ => return Err(reader.input.fault("this format holds no graph")),
        }
        reader.finish()
    }

    /// [`Graph::grid`], with the vertices named 1 to `rows` × `columns`.
    pub fn grid(rows: usize, columns: usize) -> Result<Self> {
        Graph::grid(rows, columns).map(|graph| Self::numbered(graph, 1))
    }

    fn numbered(graph: Graph, first: usize) -> Self {
        let names = (0..graph.vertex_count()).map(|vertex| (first + vertex).to_string()).collect();
        Self { graph, names, ..Self::default() }
    }

    /// A graph with a name for each vertex.
    pub fn new(graph: Graph, names: Vec<String>) -> Result<Self> {
        let (given, wanted) = (names.len(), graph.vertex_count());
        require!(given == wanted, "{given} names were given for {wanted} vertices");
        Ok(Self { graph, names, ..Self::default() })
    }

    /// Gives some edges, by their places, a number under this name.
    pub fn set_attribute(
        &mut self,
        name: impl Into<String>,
        numbers: Vec<(usize, f64)>,
    ) -> Result<()> {
        let edges = self.graph.edges().len();
        require!(numbers.iter().all(|&(edge, _)| edge < edges), "there is no such edge");
        self.attributes.insert(name.into(), numbers);
        Ok(())
    }

    /// The same for vertices.
    pub fn set_vertex_attribute(
        &mut self,
        name: impl Into<String>,
        numbers: Vec<(usize, f64)>,
    ) -> Result<()> {
        let vertices = self.names.len();
        require!(numbers.iter().all(|&(vertex, _)| vertex < vertices), "there is no such vertex");
        self.vertex_attributes.insert(name.into(), numbers);
        Ok(())
    }

    /// The name of each vertex.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The vertex of a name, or of a label that only one has. A name that is one vertex's id and
    /// another's label is an error. So is an unknown one, for which names that are near are suggested.
    pub fn vertex(&self, name: &str) -> Result<usize> {
        let labelled = self.labels.iter().filter(|(label, _)| label == name);
        let labelled: Vec<usize> = labelled.map(|&(_, vertex)| vertex).collect();
        if let Some(vertex) = self.names.iter().position(|id| id == name) {
            let Some(&other) = labelled.iter().find(|&&other| other != vertex) else {
                return Ok(vertex);
            };
            let mut aside = String::new();
            if let Some((label, _)) = self.labels.iter().find(|label| label.1 == vertex) {
                aside = format!(", whose label is {},", excerpt(label));
            }
            return Err(Error::Unsettled(message!(
                "{} is the id of one vertex{aside} and the label of another, whose id is {}: give {}",
                excerpt(name),
                excerpt(&self.names[other]),
                either(Setting::Names, "id", "label")
            )));
        }
        match labelled[..] {
            [vertex] => Ok(vertex),
            [a, b, ..] => {
                let (a, b) = (&self.names[a], &self.names[b]);
                let cause =
                    format!("the vertices {a} and {b} both have the label {name:?}: give an id");
                Err(Error::InvalidArgument(cause))
            }
            [] => {
                let known = self.names.iter().chain(self.labels.iter().map(|(label, _)| label));
                Err(unknown("vertex", name, known.map(String::as_str)))
            }
        }
    }

    /// Each edge's number under an attribute or column of this name, in any letter case. A weight
    /// column with no header is named `weight`.
    pub fn attribute(&self, name: &str) -> Result<Vec<Option<f64>>> {
        let is_alike = |(title, _): &(&String, _)| title.to_lowercase() == name.to_lowercase();
        let found = self.attributes.get_key_value(name).or(self.attributes.iter().find(is_alike));
        let known = self.attributes.keys().map(String::as_str);
        let (title, given) = found.ok_or_else(|| unknown("edge attribute", name, known))?;
        if let Some(doubt) = self.doubts.get(title) {
            return Err(Error::Unsettled(doubt.clone().into()));
        }
        if let Some(&(edge, _)) = given.iter().find(|(_, number)| number.is_nan()) {
            let (a, b) = self.graph.edges()[edge];
            let (a, link, b) = (&self.names[a], link(self.graph.is_directed()), &self.names[b]);
            let cause = format!("the {name} of the edge {a}{link}{b} is not a number");
            return Err(Error::InvalidArgument(cause));
        }
        let mut numbers = vec![None; self.graph.edges().len()];
        for &(edge, number) in given.iter() {
            numbers[edge] = Some(number);
        }
        Ok(numbers)
    }
}
