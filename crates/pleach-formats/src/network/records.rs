//! The formats that list nodes and edges, each with keys and values.

use pleach_base::{Set, Setting, message};

use super::doubtful_name;
use super::draft::{Direction, Edge, Reader};
use crate::numbers::pointed_number;
use crate::options::either;
use crate::{Result, VertexNames, excerpt};

/// The keys and values of a node or an edge, and the line where it starts.
pub(super) struct Record {
    pub(super) line: u64,
    pub(super) pairs: Vec<(String, String)>,
    /// Which way an edge goes by what the file declares.
    pub(super) declared: Option<Direction>,
    /// Which way it goes by its arrowheads, if the file has a drawing.
    pub(super) drawn: Option<Direction>,
}

impl Record {
    pub(super) fn new(line: u64, pairs: Vec<(String, String)>) -> Self {
        Self { line, pairs, declared: None, drawn: None }
    }

    /// The value of this very key, or else of one in other letter case.
    pub(super) fn get(&self, key: &str) -> Option<&str> {
        let alike = || self.pairs.iter().find(|pair| pair.0.eq_ignore_ascii_case(key));
        self.pairs.iter().find(|pair| pair.0 == key).or_else(alike).map(|pair| pair.1.as_str())
    }

    /// Each key but `others`, with its number, or NaN for text.
    fn numbers(&self, others: &[&str]) -> impl Iterator<Item = (&str, f64)> {
        let rest = self.pairs.iter().filter(|pair| !others.contains(&&*pair.0));
        rest.map(|(key, value)| (&**key, pointed_number(value).unwrap_or(f64::NAN)))
    }
}

impl Reader<'_> {
    fn add_node(&mut self, node: &Record) -> Result<()> {
        let fault = |cause: String| self.input.fault_on(node.line, cause);
        let id = node.get("id").or(node.get("label"));
        let id = id.ok_or_else(|| fault("this node has no id".into()))?;
        if self.draft.vertices.contains_key(id) {
            return Err(fault(format!("a second node has the id {}", excerpt(id))));
        }
        let vertex = self.vertex(id, node.line)?;
        let label = node.get("label");
        // igraph keeps a vertex's name under a key of its own.
        let name = node.get("name").filter(|&name| Some(name) != label);
        for text in [label, name].into_iter().flatten() {
            self.draft.labels.push((text.to_owned(), vertex));
        }
        for (key, number) in node.numbers(&["id", "label", "name"]) {
            self.set_vertex_attribute(key, vertex, number)?;
        }
        Ok(())
    }

    /// The direction of an edge that the file both declares and draws. yEd declares every edge an arc, whatever is drawn,
    /// and other programs read only the declaration.
    fn as_drawn(&self, declared: Direction, drawn: Direction, line: u64) -> Result<Direction> {
        let options = self.input.options();
        if declared.is_arc() == drawn.is_arc() || options.directed || options.undirected {
            return Ok(drawn);
        }
        let cause = match drawn {
            Direction::Neither => "the graph says that it is directed, but this edge has no arrow",
            Direction::Both => {
                "the graph says that it is directed, but this edge has two arrowheads"
            }
            _ => "the graph says that it is undirected, but this edge has an arrow",
        };
        let cause = message!("{cause}: give {} or {}", Setting::Directed, Setting::Undirected);
        Err(self.input.fault_on(line, cause))
    }

    fn add_link(&mut self, edge: &Record) -> Result<()> {
        let end = |key: &str| {
            let fault = |cause: String| self.input.fault_on(edge.line, cause);
            let id = edge.get(key).ok_or_else(|| fault(format!("this edge has no {key}")))?;
            let vertex = self.draft.vertices.get(id).copied();
            vertex.ok_or_else(|| {
                fault(format!("this edge's {key} is {}, but no node has that id", excerpt(id)))
            })
        };
        let direction = match (edge.declared, edge.drawn) {
            (Some(declared), Some(drawn)) => Some(self.as_drawn(declared, drawn, edge.line)?),
            (declared, _) => declared,
        };
        let key = edge.get("key").filter(|_| self.draft.is_multigraph == Some(true));
        let ends = (end("source")?, end("target")?);
        self.add_edge(Edge { ends, line: edge.line, direction, key: key.map(String::from) })?;
        for (key, number) in edge.numbers(&["source", "target"]) {
            self.set_attribute(key, number)?;
        }
        Ok(())
    }

    /// Puts the labels in place of the ids.
    fn name_by_labels(&mut self, nodes: &[Record]) -> Result<()> {
        let mut met = Set::default();
        for (node, name) in nodes.iter().zip(&mut self.draft.names) {
            let fault = |cause: &str| {
                let cause = message!("{}: {cause}", Setting::Names.to("label"));
                self.input.fault_on(node.line, cause)
            };
            let label = node.get("label").or(node.get("name"));
            let label = label.ok_or_else(|| fault("this node has no label"))?;
            self.input.check_name(label, Some(node.line))?;
            if !met.insert(label) {
                return Err(fault(&format!("a second node has the label {}", excerpt(label))));
            }
            *name = label.to_owned();
        }
        self.draft.labels.clear();
        Ok(())
    }

    pub(super) fn add_records(&mut self, nodes: &[Record], edges: &[Record]) -> Result<()> {
        for node in nodes {
            self.add_node(node)?;
        }
        for edge in edges {
            self.add_link(edge)?;
        }
        match self.input.options().names {
            Some(VertexNames::Id) => self.draft.labels.clear(),
            Some(VertexNames::Label) => self.name_by_labels(nodes)?,
            None if let Some(name) = doubtful_name(&self.draft.names, &self.draft.labels) => {
                let (name, choice) = (excerpt(name), either(Setting::Names, "id", "label"));
                let cause = message!(
                    "{name} is the id of one vertex and the label of another: give {}",
                    choice
                );
                self.draft.doubt_about_names = Some(self.input.fault_at(None, cause));
            }
            None => {}
        }
        Ok(())
    }
}
