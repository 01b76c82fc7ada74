//! The options that pick a family on a graph.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use pleach_base::{Error, Setting};
use pleach_names::FamilyName;

use super::error::{ProblemError, Result};

/// Which sets of a graph are the solutions. Vertices go by their names in the source. In a
/// list, an entry that is no name is taken as names with commas between them.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Subgraphs {
    pub(super) family: Option<FamilyName>,
    pub(super) from: Option<String>,
    pub(super) to: Option<String>,
    pub(super) roots: Vec<String>,
    pub(super) terminals: Vec<String>,
    pub(super) max_edges: Option<usize>,
    pub(super) through: Vec<String>,
    pub(super) avoid: Vec<String>,
    pub(super) parts: Option<usize>,
    pub(super) part_size: Option<RangeInclusive<u64>>,
    pub(super) vertex_weights: Option<PathBuf>,
    pub(super) colours: Option<u32>,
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
        Self { vertex_weights: Some(attribute_or_file.into()), ..self }
    }

    /// The number of colours of a colouring.
    pub fn colours(self, colours: u32) -> Self {
        Self { colours: Some(colours), ..self }
    }

    pub(super) fn are_of_vertices(&self) -> bool {
        self.family.is_some_and(FamilyName::is_of_vertices)
    }

    /// The options that are given.
    pub(super) fn given(&self) -> impl Iterator<Item = Setting> {
        let all = [
            (Setting::Family, self.family.is_some()),
            (Setting::From, self.from.is_some()),
            (Setting::To, self.to.is_some()),
            (Setting::Roots, !self.roots.is_empty()),
            (Setting::Terminals, !self.terminals.is_empty()),
            (Setting::Parts, self.parts.is_some()),
            (Setting::PartSize, self.part_size.is_some()),
            (Setting::VertexWeights, self.vertex_weights.is_some()),
            (Setting::Colours, self.colours.is_some()),
            (Setting::MaxEdges, self.max_edges.is_some()),
            (Setting::Through, !self.through.is_empty()),
            (Setting::Avoid, !self.avoid.is_empty()),
        ];
        all.into_iter().filter_map(|(setting, is_given)| is_given.then_some(setting))
    }
}

/// What `find` gives for each vertex of an option's list.
pub(super) fn for_vertices<T>(
    option: Setting,
    entries: &[String],
    find: impl Fn(&str) -> Result<T, Error>,
) -> Result<Vec<T>> {
    let mut all = Vec::new();
    for entry in entries {
        let one = find(entry).map(|found| vec![found]);
        let found = one.or_else(|_| entry.split(',').map(|name| find(name.trim())).collect());
        all.extend(found.map_err(ProblemError::unknown(option))?);
    }
    Ok(all)
}
