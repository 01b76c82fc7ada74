//! A graph while it is read: what the readers of its formats share.

use std::collections::BTreeMap;

use pleach_base::Map;
use pleach_frontier::graph::Graph;

use super::{Network, link, plain_ends};
use crate::numbers::{Cell, read_column};
use crate::{Input, Lines, ReadError, excerpt};

/// The bytes that a vertex, an edge or a number takes beside its text.
pub(super) const ITEM_BYTES: usize = 96;

/// An attribute whose numbers wait for the rest of their column.
#[derive(Default)]
struct Written {
    edges: Vec<usize>,
    cells: Vec<Cell>,
}

/// What has been read so far.
#[derive(Default)]
pub(super) struct Draft {
    pub(super) names: Vec<String>,
    pub(super) vertices: Map<String, usize>,
    pub(super) labels: Vec<(String, usize)>,
    pub(super) edges: Vec<(usize, usize)>,
    pub(super) max_edges: Option<usize>,
    pub(super) ends: Option<(usize, usize)>,
    /// Whether the file says that its parallel edges are meant.
    pub(super) is_multigraph: bool,
    pub(super) has_arcs: bool,
    /// The first line that has an edge which goes both ways.
    two_way: Option<u64>,
    pub(super) bytes: usize,
    vertex_attributes: BTreeMap<String, Vec<(usize, f64)>>,
    attributes: BTreeMap<String, Vec<(usize, f64)>>,
    written: BTreeMap<String, Written>,
}

pub(super) struct Reader<'a> {
    pub(super) input: Lines<'a>,
    pub(super) draft: Draft,
    /// What separates fields. A space stands for any white space.
    pub(super) separator: char,
}

impl<'a> Reader<'a> {
    pub(super) fn new(input: Input<'a>) -> Self {
        Self { input: Lines::new(input), draft: Draft::default(), separator: ' ' }
    }

    pub(super) fn grow(&mut self, text: &str) -> Result<(), ReadError> {
        self.draft.bytes += ITEM_BYTES + 2 * text.len();
        self.input.check_size(self.draft.bytes)
    }

    /// The vertex of a name, which is added if it is new.
    pub(super) fn vertex(&mut self, name: &str) -> Result<usize, ReadError> {
        if let Some(&vertex) = self.draft.vertices.get(name) {
            return Ok(vertex);
        }
        self.grow(name)?;
        self.draft.vertices.insert(name.to_owned(), self.draft.names.len());
        self.draft.names.push(name.to_owned());
        Ok(self.draft.names.len() - 1)
    }

    pub(super) fn add_edge(&mut self, a: usize, b: usize) -> Result<(), ReadError> {
        self.draft.edges.push((a, b));
        self.grow("")
    }

    /// Gives the last edge a number.
    pub(super) fn set_attribute(&mut self, name: &str, number: f64) -> Result<(), ReadError> {
        let edge = self.draft.edges.len() - 1;
        self.draft.attributes.entry(name.to_owned()).or_default().push((edge, number));
        self.grow("")
    }

    /// Gives the last edge a number as someone wrote it, with either decimal mark.
    pub(super) fn set_written(
        &mut self,
        name: String,
        line: u64,
        text: &str,
    ) -> Result<(), ReadError> {
        let written = self.draft.written.entry(name).or_default();
        written.edges.push(self.draft.edges.len() - 1);
        written.cells.push(Cell { line, text: text.to_owned() });
        self.grow(text)
    }

    pub(super) fn set_vertex_attribute(
        &mut self,
        name: &str,
        vertex: usize,
        number: f64,
    ) -> Result<(), ReadError> {
        self.draft.vertex_attributes.entry(name.to_owned()).or_default().push((vertex, number));
        self.grow("")
    }

    /// The rest of the input, for a parser that takes it whole.
    pub(super) fn whole_text(&mut self) -> Result<String, ReadError> {
        let mut text = String::new();
        while self.input.advance()? {
            text += self.input.raw_line();
            text.push('\n');
            self.input.check_size(text.len())?;
        }
        text.pop();
        Ok(text)
    }

    /// Heeds a line that speaks of arcs.
    pub(super) fn note_arc(&mut self, line: u64) -> Result<(), ReadError> {
        let options = self.input.options();
        self.draft.has_arcs = true;
        if options.undirected || options.directed || options.allows_arcs {
            return Ok(());
        }
        let cause =
            "the graph is directed: give --directed, or --undirected to read its arcs as edges";
        Err(self.input.fault_at(Some(line), cause))
    }

    /// Heeds a line that says whether its edge is an arc.
    pub(super) fn note_direction(&mut self, is_arc: bool, line: u64) -> Result<(), ReadError> {
        if is_arc {
            return self.note_arc(line);
        }
        self.draft.two_way.get_or_insert(line);
        Ok(())
    }

    fn is_directed(&self) -> bool {
        let options = self.input.options();
        (self.draft.has_arcs || options.directed) && !options.undirected
    }

    fn edge_name(&self, edge: usize) -> String {
        let (a, b) = self.draft.edges[edge];
        excerpt(&format!(
            "{}{}{}",
            self.draft.names[a],
            link(self.is_directed()),
            self.draft.names[b]
        ))
    }

    /// For each edge, the first one with the same ends.
    fn first_edges(&self) -> Vec<usize> {
        let mut firsts = Map::default();
        let edges = self.draft.edges.iter().enumerate();
        edges
            .map(|(edge, &ends)| {
                *firsts.entry(plain_ends(ends, self.is_directed())).or_insert(edge)
            })
            .collect()
    }

    /// Some programs write each edge from both of its ends, and people list one twice.
    fn warn_of_repeats(&mut self) {
        let firsts = self.first_edges();
        let mut repeats = (0..firsts.len()).filter(|&edge| firsts[edge] != edge);
        if let Some(edge) = repeats.next() {
            let cause = format!(
                "{} is listed twice, and repeats ({} of {} edges) are read as parallel edges: --simple merges them",
                self.edge_name(firsts[edge]),
                1 + repeats.count(),
                firsts.len()
            );
            self.input.warn(None, cause);
        }
    }

    /// Keeps the first of each set of parallel edges, and no loop.
    fn simplify(&mut self) {
        let firsts = self.first_edges();
        let (mut kept, mut places) = (Vec::new(), Vec::new());
        for (edge, &(a, b)) in self.draft.edges.iter().enumerate() {
            if a == b {
                places.push(None);
            } else if firsts[edge] == edge {
                places.push(Some(kept.len()));
                kept.push((a, b));
            } else {
                places.push(places[firsts[edge]]);
            }
        }
        for (name, numbers) in std::mem::take(&mut self.draft.attributes) {
            let (mut merged, mut differing) = (BTreeMap::new(), None);
            for (edge, number) in numbers {
                let Some(place) = places[edge] else { continue };
                let first: f64 = *merged.entry(place).or_insert(number);
                if first.to_bits() != number.to_bits() {
                    differing.get_or_insert(firsts[edge]);
                }
            }
            if let Some(edge) = differing {
                let (edge, name) = (self.edge_name(edge), excerpt(&name));
                let cause =
                    format!("the edges {edge} differ in {name}, and --simple keeps the first");
                self.input.warn(None, cause);
            }
            self.draft.attributes.insert(name, merged.into_iter().collect());
        }
        self.draft.edges = kept;
    }

    pub(super) fn finish(mut self) -> Result<Network, ReadError> {
        let is_directed = self.is_directed();
        if is_directed && self.draft.has_arcs && self.draft.two_way.is_some() {
            let cause = "this edge goes both ways, but others are arcs: list it as two arcs, or give --undirected";
            return Err(self.input.fault_at(self.draft.two_way, cause));
        }
        for (name, written) in std::mem::take(&mut self.draft.written) {
            let numbers = read_column(&mut self.input, &written.cells, self.separator)?;
            let numbers = numbers.into_iter().map(|number| number.unwrap_or(f64::NAN));
            let attribute = self.draft.attributes.entry(name).or_default();
            attribute.extend(written.edges.into_iter().zip(numbers));
        }
        if self.input.options().simple {
            self.simplify();
        } else if !self.draft.is_multigraph {
            self.warn_of_repeats();
        }
        let Self { mut input, draft, .. } = self;
        let too_large = |error: pleach_core::Error| input.too_large(error.to_string());
        let empty = if is_directed { Graph::directed } else { Graph::new };
        let mut graph = empty(draft.names.len()).map_err(too_large)?;
        for (a, b) in draft.edges {
            graph.add_edge(a, b).map_err(too_large)?;
        }
        Ok(Network {
            graph,
            max_edges: draft.max_edges,
            ends: draft.ends,
            warnings: input.take_warnings(),
            names: draft.names,
            labels: draft.labels,
            attributes: draft.attributes.into_iter().collect(),
            vertex_attributes: draft.vertex_attributes.into_iter().collect(),
        })
    }
}
