//! Graphs with names, and their three file formats.

mod col;
mod edge_list;
mod gml;

use pleach_core::internal::Map;
use pleach_core::{Error, Result};
use pleach_frontier::graph::Graph;

use crate::suggest::unknown;
use crate::{Format, Input, Lines, ReadError};

const DIRECTED: &str = "the graph is directed, and only undirected graphs are supported";

/// The bytes that a vertex or an edge takes beside its name.
const ITEM_BYTES: usize = 96;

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
#[derive(Clone, Debug)]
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
    /// Each attribute's name, and the edges that have it with their numbers, or NaN for text.
    attributes: Vec<(String, Vec<(usize, f64)>)>,
}

impl Network {
    /// Reads a file in one of the graph formats.
    pub fn read(input: Input<'_>, format: Format) -> Result<Self, ReadError> {
        let mut reader = Reader { input: Lines::new(input), draft: Draft::default() };
        match format {
            Format::Gml => gml::read(&mut reader)?,
            Format::Col => col::read(&mut reader)?,
            Format::Edges => edge_list::read(&mut reader)?,
            _ => return Err(reader.input.fault("this format holds no graph")),
        }
        reader.warn_of_both_ways();
        let Reader { input, draft } = reader;
        draft.finish().map_err(|error| input.too_large(error.to_string()))
    }

    /// [`Graph::grid`], with the vertices named 1 to `rows` × `columns`.
    pub fn grid(rows: usize, columns: usize) -> Result<Self> {
        let graph = Graph::grid(rows, columns)?;
        let names = (1..=graph.vertex_count()).map(|vertex| vertex.to_string()).collect();
        Ok(Self { graph, names, ..Draft::default().finish()? })
    }

    /// The name of each vertex.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The vertex of a name or, failing that, of a GML label that only one has. The error suggests
    /// names that are near.
    pub fn vertex(&self, name: &str) -> Result<usize> {
        if let Some(vertex) = self.names.iter().position(|own| own == name) {
            return Ok(vertex);
        }
        let labelled = self.labels.iter().filter(|(label, _)| label == name);
        match labelled.map(|&(_, vertex)| vertex).collect::<Vec<_>>()[..] {
            [vertex] => Ok(vertex),
            [a, b, ..] => {
                let (a, b) = (&self.names[a], &self.names[b]);
                Err(Error::InvalidArgument(format!(
                    "the vertices {a} and {b} both have the label {name:?}: give an id"
                )))
            }
            [] => {
                let known = self.names.iter().chain(self.labels.iter().map(|(label, _)| label));
                Err(Error::InvalidArgument(unknown("vertex", name, known.map(String::as_str))))
            }
        }
    }

    /// For each vertex, its label if that selects it.
    pub(crate) fn unique_labels(&self) -> Vec<Option<&str>> {
        let (mut uses, mut unique) = (Map::<&str, usize>::default(), vec![None; self.names.len()]);
        // An id wins over a label.
        let texts = self.labels.iter().map(|(label, _)| label).chain(&self.names);
        texts.for_each(|text| *uses.entry(text).or_default() += 1);
        self.labels
            .iter()
            .filter(|(label, _)| uses[label.as_str()] == 1)
            .for_each(|(label, vertex)| unique[*vertex] = Some(label.as_str()));
        unique
    }

    pub(crate) fn attributes(&self) -> &[(String, Vec<(usize, f64)>)] {
        &self.attributes
    }

    /// Each edge's number under an attribute or column of this name, in any letter case. A weight
    /// column with no header is named `weight`.
    pub fn attribute(&self, name: &str) -> Result<Vec<Option<f64>>> {
        let exact = self.attributes.iter().find(|(own, _)| own == name);
        let found = exact
            .or(self.attributes.iter().find(|(own, _)| own.to_lowercase() == name.to_lowercase()));
        let known = self.attributes.iter().map(|(own, _)| own.as_str());
        let (_, given) =
            found.ok_or_else(|| Error::InvalidArgument(unknown("edge attribute", name, known)))?;
        if let Some(&(edge, _)) = given.iter().find(|(_, number)| number.is_nan()) {
            let [a, b] =
                <[usize; 2]>::from(self.graph.edges()[edge]).map(|vertex| &self.names[vertex]);
            return Err(Error::InvalidArgument(format!(
                "the {name} of the edge {a}--{b} is not a number"
            )));
        }
        let mut numbers = vec![None; self.graph.edges().len()];
        given.iter().for_each(|&(edge, number)| numbers[edge] = Some(number));
        Ok(numbers)
    }
}

/// What has been read so far.
#[derive(Default)]
struct Draft {
    names: Vec<String>,
    vertices: Map<String, usize>,
    labels: Vec<(String, usize)>,
    edges: Vec<(usize, usize)>,
    attributes: std::collections::BTreeMap<String, Vec<(usize, f64)>>,
    max_edges: Option<usize>,
    ends: Option<(usize, usize)>,
    warnings: Vec<ReadError>,
    bytes: usize,
}

impl Draft {
    fn finish(self) -> Result<Network> {
        let Self { names, labels, max_edges, ends, warnings, .. } = self;
        let mut graph = Graph::new(names.len())?;
        self.edges.into_iter().try_for_each(|(a, b)| graph.add_edge(a, b).map(drop))?;
        let attributes = self.attributes.into_iter().collect();
        Ok(Network { graph, max_edges, ends, warnings, names, labels, attributes })
    }
}

struct Reader<'a> {
    input: Lines<'a>,
    draft: Draft,
}

impl Reader<'_> {
    fn grow(&mut self, text: &str) -> Result<(), ReadError> {
        self.draft.bytes += ITEM_BYTES + 2 * text.len();
        self.input.check_size(self.draft.bytes)
    }

    /// The vertex of a name, which is added if it is new.
    fn vertex(&mut self, name: &str) -> Result<usize, ReadError> {
        if let Some(&vertex) = self.draft.vertices.get(name) {
            return Ok(vertex);
        }
        self.grow(name)?;
        self.draft.vertices.insert(name.to_owned(), self.draft.names.len());
        self.draft.names.push(name.to_owned());
        Ok(self.draft.names.len() - 1)
    }

    fn add_edge(&mut self, a: usize, b: usize) -> Result<(), ReadError> {
        self.draft.edges.push((a, b));
        self.grow("")
    }

    /// Gives the last edge a number.
    fn set_attribute(&mut self, name: &str, number: f64) -> Result<(), ReadError> {
        let edge = self.draft.edges.len() - 1;
        self.draft.attributes.entry(name.to_owned()).or_default().push((edge, number));
        self.grow("")
    }

    fn warn(&mut self, line: Option<u64>, cause: impl Into<String>) {
        self.draft.warnings.push(self.input.fault_at(line, cause));
    }

    /// Some programs write each edge from both of its ends.
    fn warn_of_both_ways(&mut self) {
        let mut edges: Vec<_> = self.draft.edges.iter().copied().filter(|(a, b)| a != b).collect();
        let mut reversed: Vec<_> = edges.iter().map(|&(a, b)| (b, a)).collect();
        edges.sort_unstable();
        reversed.sort_unstable();
        if edges.len() > 2 && edges == reversed {
            self.warn(
                None,
                "every edge is listed both ways, and each such pair is read as two parallel edges",
            );
        }
    }
}
