//! A graph while it is read: what the readers of its formats share.

use std::collections::BTreeMap;

use pleach_base::Map;
use pleach_frontier::graph::Graph;

use super::{Attributes, Network, link};
use crate::numbers::{Cell, read_column};
use crate::{Input, Lines, ReadError, Result, excerpt};

/// The bytes that a vertex, an edge or a number takes beside its text.
pub(super) const ITEM_BYTES: usize = 96;

/// An attribute whose numbers wait for the rest of their column.
#[derive(Default)]
struct Written {
    edges: Vec<usize>,
    cells: Vec<Cell>,
}

/// Which way one edge goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    /// From its first vertex to its second.
    Forwards,
    /// From its second vertex to its first, as an arrow with its head at the source.
    Backwards,
    /// No way in particular: a plain line.
    Neither,
    /// An arrow with two heads.
    Both,
}

impl Direction {
    pub(super) fn of_flag(is_directed: bool) -> Self {
        if is_directed { Self::Forwards } else { Self::Neither }
    }

    /// That of an arrow with a head at its source, at its target, or at both.
    pub(super) fn of_heads(at_source: bool, at_target: bool) -> Self {
        match (at_source, at_target) {
            (false, true) => Self::Forwards,
            (true, false) => Self::Backwards,
            (false, false) => Self::Neither,
            (true, true) => Self::Both,
        }
    }

    pub(super) fn is_arc(self) -> bool {
        matches!(self, Self::Forwards | Self::Backwards)
    }
}

/// An edge as the file lists it.
#[derive(Clone)]
pub(super) struct Edge {
    pub(super) ends: (usize, usize),
    pub(super) line: u64,
    /// Unless it is that of the whole graph.
    pub(super) direction: Option<Direction>,
    /// What tells it from the others between its ends.
    pub(super) key: Option<String>,
}

/// What has been read so far.
#[derive(Default)]
pub(super) struct Draft {
    pub(super) names: Vec<String>,
    pub(super) vertices: Map<String, usize>,
    pub(super) labels: Vec<(String, usize)>,
    pub(super) edges: Vec<Edge>,
    pub(super) max_edges: Option<usize>,
    pub(super) ends: Option<(usize, usize)>,
    /// Whether an edge that is listed twice is two, if the file says.
    pub(super) is_multigraph: Option<bool>,
    /// The line that says that the whole graph is directed.
    pub(super) directed_at: Option<u64>,
    pub(super) bytes: usize,
    pub(super) doubts: BTreeMap<String, ReadError>,
    pub(super) doubt_about_names: Option<ReadError>,
    vertex_attributes: Attributes,
    pub(super) attributes: Attributes,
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

    pub(super) fn grow(&mut self, text: &str) -> Result<()> {
        self.draft.bytes += ITEM_BYTES + 2 * text.len();
        self.input.check_size(self.draft.bytes)
    }

    /// The vertex of a name on a line, which is added if it is new.
    pub(super) fn vertex(&mut self, name: &str, line: u64) -> Result<usize> {
        if let Some(&vertex) = self.draft.vertices.get(name) {
            return Ok(vertex);
        }
        self.input.check_name(name, Some(line))?;
        self.grow(name)?;
        self.draft.vertices.insert(name.to_owned(), self.draft.names.len());
        self.draft.names.push(name.to_owned());
        Ok(self.draft.names.len() - 1)
    }

    pub(super) fn add_edge(&mut self, edge: Edge) -> Result<()> {
        self.draft.edges.push(edge);
        self.grow("")
    }

    /// Gives the last edge a number.
    pub(super) fn set_attribute(&mut self, name: &str, number: f64) -> Result<()> {
        let edge = self.draft.edges.len() - 1;
        self.draft.attributes.entry(name.to_owned()).or_default().push((edge, number));
        self.grow("")
    }

    /// Gives the last edge a number as someone wrote it, with either decimal mark.
    pub(super) fn set_written(&mut self, name: &str, line: u64, text: &str) -> Result<()> {
        let written = match self.draft.written.get_mut(name) {
            Some(written) => written,
            None => self.draft.written.entry(name.to_owned()).or_default(),
        };
        written.edges.push(self.draft.edges.len() - 1);
        written.cells.push(Cell { line, text: text.to_owned() });
        self.grow(text)
    }

    pub(super) fn set_vertex_attribute(
        &mut self,
        name: &str,
        vertex: usize,
        number: f64,
    ) -> Result<()> {
        self.draft.vertex_attributes.entry(name.to_owned()).or_default().push((vertex, number));
        self.grow("")
    }

    pub(super) fn edge_name(&self, edge: usize, is_directed: bool) -> String {
        let ((a, b), names) = (self.draft.edges[edge].ends, &self.draft.names);
        excerpt(&format!("{}{}{}", names[a], link(is_directed), names[b]))
    }

    fn read_written_numbers(&mut self) {
        for (name, written) in std::mem::take(&mut self.draft.written) {
            let numbers = read_column(&self.input, &written.cells, self.separator);
            let numbers = numbers.unwrap_or_else(|doubt| {
                self.draft.doubts.insert(name.clone(), doubt);
                vec![f64::NAN; written.cells.len()]
            });
            let attribute = self.draft.attributes.entry(name).or_default();
            attribute.extend(written.edges.into_iter().zip(numbers));
        }
    }

    pub(super) fn finish(mut self) -> Result<Network> {
        self.read_written_numbers();
        let is_directed = self.settle_directions()?;
        self.settle_repeats(is_directed)?;
        let Self { mut input, mut draft, .. } = self;
        let too_large = |error: pleach_core::Error| input.too_large(error.to_string());
        let empty = if is_directed { Graph::directed } else { Graph::new };
        let mut graph = empty(draft.names.len()).map_err(too_large)?;
        for Edge { ends: (a, b), .. } in draft.edges {
            graph.add_edge(a, b).map_err(too_large)?;
        }
        let doubted =
            draft.attributes.iter_mut().filter(|(name, _)| draft.doubts.contains_key(*name));
        for (_, number) in doubted.flat_map(|(_, numbers)| numbers) {
            *number = f64::NAN;
        }
        Ok(Network {
            graph,
            max_edges: draft.max_edges,
            ends: draft.ends,
            warnings: input.take_warnings(),
            names: draft.names,
            labels: draft.labels,
            attributes: draft.attributes,
            vertex_attributes: draft.vertex_attributes,
            doubts: draft.doubts,
            doubt_about_names: draft.doubt_about_names,
        })
    }
}
