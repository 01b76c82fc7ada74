//! GML: nested lists of keys and values.

use super::draft::{Direction, Reader};
use super::records::Record;
use crate::error::mismatch;
use crate::{Lines, Result, excerpt};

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
    fn next(&mut self, input: &mut Lines<'_>) -> Result<Option<Token>> {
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
                    let ends_word = |c: char| c.is_whitespace() || "[]\"".contains(c);
                    let length = rest.find(ends_word).unwrap_or(rest.len());
                    (Token::Word(rest[..length].into()), length)
                }
            };
            self.used += length;
            return Ok(Some(token));
        }
    }

    fn text(&mut self, input: &mut Lines<'_>) -> Result<Token> {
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
                return Err(input.fault_on(first_line, "a quotation mark is not closed"));
            }
        }
    }
}

fn is_true(value: &str) -> bool {
    !["0", "false"].contains(&&*value.to_lowercase())
}

/// Whether an edge has a head at its source and at its target, after one more entry of its `graphics`.
fn with_arrow([at_source, at_target]: [bool; 2], key: &str, value: &str) -> [bool; 2] {
    match key {
        "sourcearrow" => [value != "none", at_target],
        "targetarrow" => [at_source, value != "none"],
        "arrow" => [matches!(value, "first" | "both"), matches!(value, "last" | "both")],
        _ => [at_source, at_target],
    }
}

/// The nodes and the edges of the file's one graph.
fn records(reader: &mut Reader<'_>) -> Result<[Vec<Record>; 2]> {
    let (mut tokens, mut records) = (Tokens::default(), [Vec::<Record>::new(), Vec::new()]);
    let (mut depth, mut graphs, mut in_graph, mut open) = (0usize, 0, false, None::<usize>);
    // yEd leaves out the arrows of an edge that has none. Other programs may leave out all.
    let (mut is_from_yed, mut heads) = (false, None::<[bool; 2]>);
    while let Some(token) = tokens.next(&mut reader.input)? {
        let key = match token {
            Token::Word(key) if key.starts_with(|c: char| c.is_alphabetic() || c == '_') => key,
            Token::Close if depth > 0 => {
                depth -= 1;
                open = open.filter(|_| depth >= 2);
                if depth == 2
                    && let Some([at_source, at_target]) = heads.take()
                    && let Some(edge) = records[1].last_mut()
                {
                    edge.drawn = Some(Direction::of_heads(at_source, at_target));
                }
                continue;
            }
            Token::Word(found) | Token::Text(found) => {
                return Err(reader.input.fault(mismatch("a key", &found)));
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
                    open.inspect(|&kind| records[kind].push(Record::new(line, Vec::new())));
                    reader.grow("")?;
                } else if depth == 2 && open == Some(1) && name == "graphics" && is_from_yed {
                    heads = Some([false; 2]);
                }
                depth += 1;
                if graphs > 1 {
                    return Err(reader.input.fault("expected one graph, found a second"));
                }
            }
            Some(Token::Word(value) | Token::Text(value)) => {
                match (depth, &*name) {
                    (0, "creator") => is_from_yed = value.starts_with("yFiles"),
                    (1, "directed") if in_graph => {
                        reader.draft.directed_at = is_true(&value).then_some(line)
                    }
                    (1, "multigraph") if in_graph => {
                        reader.draft.is_multigraph = Some(is_true(&value))
                    }
                    (3, "sourcearrow" | "targetarrow" | "arrow") if open == Some(1) => {
                        heads = Some(with_arrow(heads.unwrap_or_default(), &name, &value));
                    }
                    _ => {}
                }
                let kind = open.filter(|_| depth == 2);
                if let Some(record) = kind.and_then(|kind| records[kind].last_mut()) {
                    reader.grow(&value)?;
                    record.pairs.push((key, value));
                }
            }
            _ => {
                let cause = format!("expected a value after {}", excerpt(&key));
                return Err(reader.input.fault(cause));
            }
        }
    }
    match (graphs, depth) {
        (0, _) => Err(reader.input.fault("expected `graph [`, but the file ends")),
        (_, 0) => Ok(records),
        _ => Err(reader.input.fault("expected `]`, but the file ends: is it cut off?")),
    }
}

pub(super) fn read(reader: &mut Reader<'_>) -> Result<()> {
    let [nodes, mut edges] = records(reader)?;
    let is_directed = reader.draft.directed_at.is_some();
    for edge in &mut edges {
        edge.declared = Some(Direction::of_flag(edge.get("directed").map_or(is_directed, is_true)));
    }
    reader.add_records(&nodes, &edges)
}
