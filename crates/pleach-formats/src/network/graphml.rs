//! GraphML, with the labels and the groups of yEd.

use pleach_base::{Map, Set};

use super::draft::{Direction, Reader};
use super::records::Record;
use crate::Result;
use crate::xml::{Tag, Token, Xml};

/// A declared attribute.
struct Key {
    name: String,
    /// `node`, `edge` or `all`.
    domain: String,
    default: Option<String>,
}

/// An element that is open.
enum Open {
    /// Whether its edges are arcs, unless they say otherwise.
    Graph(bool),
    Node(usize),
    Edge(usize),
    Key(String),
    Default,
    /// Its text is the value of this key for the node or edge around it.
    Value(String),
    Other,
}

#[derive(Default)]
struct Document {
    open: Vec<Open>,
    /// The text since the last tag.
    text: String,
    keys: Map<String, Key>,
    nodes: Vec<Record>,
    edges: Vec<Record>,
    /// The nodes that have a graph within.
    groups: Set<usize>,
    has_graph: bool,
    /// The ends and the id of each edge that has one.
    identified: Set<[Option<String>; 3]>,
}

impl Document {
    fn start(&mut self, tag: &Tag, reader: &Reader<'_>) -> Result<Open> {
        let (line, given, get) = (tag.line, &tag.attributes, |name: &str| tag.get(name));
        let fault = |cause: String| reader.input.fault_on(line, cause);
        let record = |names: &[&str]| {
            let pairs = names.iter().filter_map(|&name| Some((name.into(), get(name)?.into())));
            Record::new(line, pairs.collect())
        };
        let is_top = self.open.len() == 1;
        Ok(match (&*tag.name, self.open.last()) {
            ("key", _) if is_top => {
                let id = get("id").ok_or_else(|| fault("this key has no id".into()))?;
                let name = get("attr.name").unwrap_or(id).into();
                let domain = get("for").unwrap_or("all").into();
                self.keys.insert(id.into(), Key { name, domain, default: None });
                Open::Key(id.into())
            }
            ("default", Some(Open::Key(_))) => Open::Default,
            ("graph", around)
                if is_top || matches!(around, Some(Open::Node(_) | Open::Edge(_))) =>
            {
                if let Some(&Open::Node(node)) = around {
                    self.groups.insert(node);
                } else if is_top && std::mem::replace(&mut self.has_graph, true) {
                    return Err(fault("expected one graph, found a second".into()));
                }
                Open::Graph(get("edgedefault") == Some("directed"))
            }
            ("node", Some(Open::Graph(_))) => {
                self.nodes.push(record(&["id"]));
                Open::Node(self.nodes.len() - 1)
            }
            ("edge", Some(&Open::Graph(is_directed))) => {
                let is_arc =
                    get("directed").map_or(is_directed, |flag| matches!(flag, "true" | "1"));
                let declared = Some(Direction::of_flag(is_arc));
                self.edges.push(Record { declared, ..record(&["source", "target"]) });
                // NetworkX gives the key as the id, so only the edges between two vertices need differ in it.
                if get("id").is_some() {
                    let identity = ["source", "target", "id"].map(|name| given.get(name).cloned());
                    self.identified.insert(identity);
                }
                Open::Edge(self.edges.len() - 1)
            }
            ("hyperedge", Some(Open::Graph(_))) => {
                return Err(fault("hyperedges are not supported".into()));
            }
            ("data", Some(Open::Node(_) | Open::Edge(_))) => {
                let id = get("key").ok_or_else(|| fault("these data have no key".into()))?;
                Open::Value(self.keys.get(id).map_or(id, |key| &key.name).into())
            }
            ("NodeLabel" | "EdgeLabel", _) => Open::Value("label".into()),
            ("Arrows", _) => {
                let has_head = |end: &str| get(end).is_some_and(|head| head != "none");
                let drawn = Direction::of_heads(has_head("source"), has_head("target"));
                let innermost = self.open.iter().rfind(|open| matches!(open, Open::Edge(_)));
                if let Some(&Open::Edge(edge)) = innermost {
                    self.edges[edge].drawn = Some(drawn);
                }
                Open::Other
            }
            _ => Open::Other,
        })
    }

    /// Gives the text so far to the element that it is in. The first value of a key counts.
    fn flush(&mut self) {
        let text = std::mem::take(&mut self.text).trim().to_owned();
        match &self.open[..] {
            _ if text.is_empty() => {}
            [.., Open::Key(id), Open::Default] => {
                if let Some(key) = self.keys.get_mut(id) {
                    key.default = Some(text);
                }
            }
            [around @ .., Open::Value(key)] => {
                let is_record = |open: &&Open| matches!(open, Open::Node(_) | Open::Edge(_));
                let record = match around.iter().rfind(is_record) {
                    Some(&Open::Node(node)) => &mut self.nodes[node],
                    Some(&Open::Edge(edge)) => &mut self.edges[edge],
                    _ => return,
                };
                if record.pairs.iter().all(|pair| pair.0 != *key) {
                    record.pairs.push((key.clone(), text));
                }
            }
            _ => {}
        }
    }

    fn parse(text: &str, reader: &mut Reader<'_>) -> Result<Self> {
        let (mut xml, mut document) = (Xml::new(text, &["graphml"]), Self::default());
        while let Some(token) = xml.next(&reader.input)? {
            match token {
                Token::Start(tag) => {
                    document.flush();
                    let open = document.start(&tag, reader)?;
                    document.open.push(open);
                    reader.grow("")?;
                }
                Token::End => {
                    document.flush();
                    document.open.pop();
                }
                Token::Text(part) => document.text += &part,
            }
        }
        if document.has_graph {
            Ok(document)
        } else {
            Err(reader.input.fault("expected <graph>, but the file ends"))
        }
    }

    fn fill_in_defaults(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        for Key { name, domain, default } in self.keys.values() {
            let Some(default) = default else { continue };
            for (kind, records) in [("node", &mut self.nodes), ("edge", &mut self.edges)] {
                for record in records.iter_mut().filter(|_| domain == kind || domain == "all") {
                    if record.pairs.iter().all(|pair| pair.0 != *name) {
                        reader.grow(default)?;
                        record.pairs.push((name.clone(), default.clone()));
                    }
                }
            }
        }
        Ok(())
    }

    /// Leaves out the groups that no edge ends at.
    fn drop_groups(&mut self) {
        let ends = self.edges.iter().flat_map(|edge| [edge.get("source"), edge.get("target")]);
        let ends = Set::from_iter(ends);
        let nodes = std::mem::take(&mut self.nodes).into_iter().enumerate();
        let kept = nodes
            .filter(|(place, node)| !self.groups.contains(place) || ends.contains(&node.get("id")));
        self.nodes = kept.map(|(_, node)| node).collect();
    }
}

pub(super) fn read(reader: &mut Reader<'_>) -> Result<()> {
    reader.input.heed_xml_declaration()?;
    let mut document = Document::parse(&reader.input.whole_text()?, reader)?;
    document.fill_in_defaults(reader)?;
    document.drop_groups();
    // Edges with ids of their own are meant to be as many.
    reader.draft.is_multigraph =
        (document.identified.len() == document.edges.len()).then_some(true);
    reader.add_records(&document.nodes, &document.edges)
}
