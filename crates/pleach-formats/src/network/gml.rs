//! GML: nested lists of keys and values.

use pleach_base::Set;

use super::{Reader, doubtful_name};
use crate::numbers::pointed_number;
use crate::{Lines, ReadError, VertexNames, excerpt};

enum Token {
    Open,
    Close,
    Word(String),
    Text(String),
}

/// Cuts an input into tokens. A string may span lines.
#[derive(Default)]
struct Tokens {
    /// How much of the present line is used up.
    used: usize,
}

impl Tokens {
    fn next(&mut self, input: &mut Lines<'_>) -> Result<Option<Token>, ReadError> {
        loop {
            let rest = input.line()[self.used..].trim_start();
            self.used = input.line().len() - rest.len();
            let (token, length) = match rest.chars().next() {
                None | Some('#') => {
                    self.used = 0;
                    if input.advance()? {
                        continue;
                    }
                    return Ok(None);
                }
                Some('"') => return self.text(input).map(Some),
                Some('[') => (Token::Open, 1),
                Some(']') => (Token::Close, 1),
                Some(_) => {
                    let length = rest
                        .find(|c: char| c.is_whitespace() || "[]\"".contains(c))
                        .unwrap_or(rest.len());
                    (Token::Word(rest[..length].into()), length)
                }
            };
            self.used += length;
            return Ok(Some(token));
        }
    }

    fn text(&mut self, input: &mut Lines<'_>) -> Result<Token, ReadError> {
        let (mut text, first_line) = (String::new(), input.number());
        self.used += 1;
        loop {
            let rest = &input.line()[self.used..];
            if let Some(length) = rest.find('"') {
                text += &rest[..length];
                self.used += length + 1;
                return Ok(Token::Text(html_escape::decode_html_entities(&text).into_owned()));
            }
            text += rest;
            text.push(' ');
            self.used = 0;
            input.check_size(text.len())?;
            if !input.advance()? {
                return Err(input.fault_at(Some(first_line), "a quotation mark is not closed"));
            }
        }
    }
}

/// The keys and values of a node or an edge, and the line where it starts.
struct Record {
    line: u64,
    pairs: Vec<(String, String)>,
}

impl Record {
    fn get(&self, key: &str) -> Option<&str> {
        self.pairs.iter().find(|pair| pair.0.eq_ignore_ascii_case(key)).map(|pair| pair.1.as_str())
    }
}

/// The nodes and the edges of the file's one graph.
fn records(reader: &mut Reader<'_>) -> Result<[Vec<Record>; 2], ReadError> {
    let (mut tokens, mut records) = (Tokens::default(), [Vec::new(), Vec::new()]);
    let (mut depth, mut graphs, mut in_graph, mut open) = (0usize, 0, false, None::<usize>);
    while let Some(token) = tokens.next(&mut reader.input)? {
        let key = match token {
            Token::Word(key) if key.starts_with(|c: char| c.is_alphabetic() || c == '_') => key,
            Token::Close if depth > 0 => {
                depth -= 1;
                open = open.filter(|_| depth >= 2);
                continue;
            }
            Token::Word(found) | Token::Text(found) => {
                return Err(reader
                    .input
                    .fault(format!("expected a key, found {}", excerpt(&found))));
            }
            _ => return Err(reader.input.fault("expected a key, found a bracket")),
        };
        let (name, line) = (key.to_lowercase(), reader.input.number());
        match tokens.next(&mut reader.input)? {
            Some(Token::Open) => {
                if depth == 0 {
                    in_graph = name == "graph";
                    graphs += usize::from(in_graph);
                } else if depth == 1 && in_graph {
                    open = ["node", "edge"].iter().position(|&kind| kind == name);
                    open.inspect(|&kind| records[kind].push(Record { line, pairs: Vec::new() }));
                    reader.grow("")?;
                }
                depth += 1;
                if graphs > 1 {
                    return Err(reader.input.fault("expected one graph, found a second"));
                }
            }
            Some(Token::Word(value) | Token::Text(value)) => {
                let is_own = in_graph && (depth == 1 || (depth == 2 && open == Some(1)));
                let is_true = || !["0", "false"].contains(&&*value.to_lowercase());
                if is_own && name == "directed" && is_true() {
                    reader.allow_arcs(line)?;
                } else if is_own && name == "multigraph" {
                    reader.draft.is_multigraph = is_true();
                }
                if let Some(record) =
                    open.filter(|_| depth == 2).and_then(|kind| records[kind].last_mut())
                {
                    reader.grow(&value)?;
                    record.pairs.push((key, value));
                }
            }
            _ => {
                return Err(reader
                    .input
                    .fault(format!("expected a value after {}", excerpt(&key))));
            }
        }
    }
    match (graphs, depth) {
        (0, _) => Err(reader.input.fault("expected `graph [`, but the file ends")),
        (_, 0) => Ok(records),
        _ => Err(reader.input.fault("expected `]`, but the file ends: is it cut off?")),
    }
}

pub(super) fn read(reader: &mut Reader<'_>) -> Result<(), ReadError> {
    let [nodes, edges] = records(reader)?;
    for node in &nodes {
        let fault =
            |reader: &Reader<'_>, cause: String| reader.input.fault_at(Some(node.line), cause);
        let id = node.get("id").or(node.get("label"));
        let id = id.ok_or_else(|| fault(reader, "this node has no id".into()))?;
        if reader.draft.vertices.contains_key(id) {
            return Err(fault(reader, format!("a second node has the id {}", excerpt(id))));
        }
        let vertex = reader.vertex(id)?;
        let label = node.get("label");
        // igraph keeps a vertex's name under a key of its own.
        let name = node.get("name").filter(|&name| Some(name) != label);
        for text in [label, name].into_iter().flatten() {
            reader.draft.labels.push((text.to_owned(), vertex));
        }
    }
    for edge in &edges {
        let end = |key: &str| {
            let fault = |cause: String| reader.input.fault_at(Some(edge.line), cause);
            let id = edge.get(key).ok_or_else(|| fault(format!("this edge has no {key}")))?;
            let vertex = reader.draft.vertices.get(id).copied();
            vertex.ok_or_else(|| {
                fault(format!("this edge's {key} is {}, but no node has that id", excerpt(id)))
            })
        };
        reader.add_edge(end("source")?, end("target")?)?;
        for (key, value) in edge.pairs.iter().filter(|(key, _)| key != "source" && key != "target")
        {
            reader.set_attribute(key, pointed_number(value).unwrap_or(f64::NAN))?;
        }
    }
    match reader.input.options().names {
        Some(VertexNames::Id) => reader.draft.labels.clear(),
        Some(VertexNames::Label) => name_by_labels(reader, &nodes)?,
        None => {
            if let Some(name) = doubtful_name(&reader.draft.names, &reader.draft.labels) {
                let cause = format!(
                    "results name vertices by their ids, and the id {} is another vertex's label: give --names id or --names label",
                    excerpt(name)
                );
                reader.input.warn(None, cause);
            }
        }
    }
    Ok(())
}

/// Puts the labels in place of the ids.
fn name_by_labels(reader: &mut Reader<'_>, nodes: &[Record]) -> Result<(), ReadError> {
    let mut met = Set::default();
    for (node, name) in nodes.iter().zip(&mut reader.draft.names) {
        let fault =
            |cause: &str| reader.input.fault_at(Some(node.line), format!("--names label: {cause}"));
        let label = node.get("label").or(node.get("name"));
        let label = label.ok_or_else(|| fault("this node has no label"))?;
        if !met.insert(label) {
            return Err(fault(&format!("a second node has the label {}", excerpt(label))));
        }
        *name = label.to_owned();
    }
    reader.draft.labels.clear();
    Ok(())
}
