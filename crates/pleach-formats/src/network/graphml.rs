//! GraphML, with the labels and the groups of yEd.

use pleach_base::{Map, Set};
use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use super::Reader;
use super::directions::Direction;
use super::records::Record;
use crate::{ReadError, excerpt};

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

/// Deeper elements are refused, as each one looks at those around it.
const DEEPEST: usize = 1000;

fn attributes(tag: &BytesStart<'_>) -> Result<Map<String, String>, quick_xml::Error> {
    let mut all = Map::default();
    for attribute in tag.attributes() {
        let attribute = attribute?;
        let value = attribute.normalized_value(XmlVersion::Explicit1_0)?.into_owned();
        all.insert(attribute.key.as_ref().to_owned(), value);
    }
    Ok(all)
}

impl Document {
    fn start(
        &mut self,
        tag: &BytesStart<'_>,
        line: u64,
        reader: &Reader<'_>,
    ) -> Result<Open, ReadError> {
        let fault = |cause: String| reader.input.fault_at(Some(line), cause);
        let given = attributes(tag).map_err(|error| fault(error.to_string()))?;
        let get = |name: &str| given.get(name).map(String::as_str);
        let record = |names: &[&str]| {
            let pairs = names.iter().filter_map(|&name| Some((name.into(), get(name)?.into())));
            Record::new(line, pairs.collect())
        };
        Ok(match (tag.local_name().as_ref(), self.open.last()) {
            _ if self.open.len() > DEEPEST => {
                return Err(fault(format!("the elements are nested over {DEEPEST} deep")));
            }
            ("graphml", None) => Open::Other,
            (other, None) => {
                return Err(fault(format!("expected <graphml>, found {}", excerpt(other))));
            }
            ("key", _) if self.open.len() == 1 => {
                let id = get("id").ok_or_else(|| fault("this key has no id".into()))?;
                let (name, domain) =
                    (get("attr.name").unwrap_or(id).into(), get("for").unwrap_or("all").into());
                self.keys.insert(id.into(), Key { name, domain, default: None });
                Open::Key(id.into())
            }
            ("default", Some(Open::Key(_))) => Open::Default,
            ("graph", around)
                if self.open.len() == 1
                    || matches!(around, Some(Open::Node(_) | Open::Edge(_))) =>
            {
                if let Some(&Open::Node(node)) = around {
                    self.groups.insert(node);
                } else if self.open.len() == 1 && std::mem::replace(&mut self.has_graph, true) {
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
                    get("directed").map_or(is_directed, |flag| flag == "true" || flag == "1");
                let declared = Some(Direction::of_flag(is_arc));
                self.edges.push(Record { declared, ..record(&["source", "target"]) });
                // NetworkX gives the key as the id, so only the edges between two vertices need differ in it.
                if get("id").is_some() {
                    self.identified
                        .insert(["source", "target", "id"].map(|name| given.get(name).cloned()));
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
                if let Some(&Open::Edge(edge)) =
                    self.open.iter().rfind(|open| matches!(open, Open::Edge(_)))
                {
                    self.edges[edge].drawn =
                        Some(Direction::of_heads(has_head("source"), has_head("target")));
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
                let record =
                    match around.iter().rfind(|own| matches!(own, Open::Node(_) | Open::Edge(_))) {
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

    fn parse(text: &str, reader: &mut Reader<'_>) -> Result<Self, ReadError> {
        let (mut xml, mut document) = (quick_xml::Reader::from_str(text), Self::default());
        xml.config_mut().expand_empty_elements = true;
        let (mut line, mut counted) = (1, 0);
        loop {
            let start = xml.buffer_position() as usize;
            line += text.as_bytes()[counted..start].iter().filter(|&&byte| byte == b'\n').count()
                as u64;
            counted = start;
            let fault = |cause: String| reader.input.fault_at(Some(line), cause);
            match xml.read_event().map_err(|error| fault(error.to_string()))? {
                Event::Start(tag) => {
                    document.flush();
                    let open = document.start(&tag, line, reader)?;
                    document.open.push(open);
                    reader.grow("")?;
                }
                Event::End(_) => {
                    document.flush();
                    document.open.pop();
                }
                Event::Text(own) => document.text += &own,
                Event::CData(own) => document.text += &own,
                Event::GeneralRef(name) => {
                    let written = format!("&{};", &*name);
                    document.text += &quick_xml::escape::unescape(&written)
                        .map_err(|error| fault(error.to_string()))?;
                }
                Event::Eof if !document.open.is_empty() => {
                    return Err(reader
                        .input
                        .fault("expected </graphml>, but the file ends: is it cut off?"));
                }
                Event::Eof if !document.has_graph => {
                    return Err(reader.input.fault("expected <graph>, but the file ends"));
                }
                Event::Eof => return Ok(document),
                _ => {}
            }
        }
    }

    fn fill_in_defaults(&mut self, reader: &mut Reader<'_>) -> Result<(), ReadError> {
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
        let ends = Set::from_iter(
            self.edges.iter().flat_map(|edge| [edge.get("source"), edge.get("target")]),
        );
        let nodes = std::mem::take(&mut self.nodes).into_iter().enumerate();
        let kept = nodes
            .filter(|(place, node)| !self.groups.contains(place) || ends.contains(&node.get("id")));
        self.nodes = kept.map(|own| own.1).collect();
    }
}

pub(super) fn read(reader: &mut Reader<'_>) -> Result<(), ReadError> {
    reader.input.heed_xml_declaration()?;
    let mut document = Document::parse(&reader.whole_text()?, reader)?;
    document.fill_in_defaults(reader)?;
    document.drop_groups();
    // Edges with ids of their own are meant to be as many.
    reader.draft.is_multigraph =
        (document.identified.len() == document.edges.len()).then_some(true);
    reader.add_records(&document.nodes, &document.edges)
}
