//! DIMACS graphs, with the lines `l` and `t` of path-counting instances, and PACE's `.gr` form.

use pleach_base::{Setting, message};
use pleach_frontier::graph::Graph;

use super::draft::{Direction, Edge, ITEM_BYTES, Reader};
use crate::Result;
use crate::numbers::{is_number, pointed_number};

const HEADER: &str = "the header `p edge VERTICES EDGES`";

/// How a file lists its edges, by the word after the `p` of its header.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// `e U V`
    Edges,
    /// `a U V`
    Arcs,
    /// `U V`
    Pace,
}

impl Form {
    fn of(problem: &str) -> Option<Self> {
        match problem {
            "edge" | "edges" | "col" => Some(Self::Edges),
            "sp" | "max" | "min" | "arc" => Some(Self::Arcs),
            "tw" | "td" | "tdp" | "tww" | "cep" | "ds" | "vc" => Some(Self::Pace),
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
struct Header {
    line: u64,
    form: Form,
    edges: usize,
}

impl Reader<'_> {
    fn whole_number(&self, word: &str) -> Result<usize> {
        word.parse().map_err(|_| self.input.unexpected("whole numbers"))
    }

    fn numbered_vertex(&self, word: &str) -> Result<usize> {
        let (vertex, last) = (self.whole_number(word)?, self.draft.names.len());
        let fault =
            || self.input.fault(format!("there is no vertex {vertex}: they go from 1 to {last}"));
        (1..=last).contains(&vertex).then(|| vertex - 1).ok_or_else(fault)
    }

    /// Makes the vertices, once it is known that they fit.
    fn header(&mut self, form: Form, vertices: &str, edges: &str) -> Result<Header> {
        let line = self.input.number();
        self.draft.directed_at = (form == Form::Arcs).then_some(line);
        let vertices = self.whole_number(vertices)?;
        Graph::new(vertices).map_err(|error| self.input.too_large(error.to_string()))?;
        self.draft.bytes += vertices * ITEM_BYTES;
        self.input.check_size(self.draft.bytes)?;
        self.draft.names = (1..=vertices).map(|vertex| vertex.to_string()).collect();
        Ok(Header { line, form, edges: self.whole_number(edges)? })
    }

    /// Reads two vertices, and perhaps a weight.
    fn numbered_edge(&mut self, words: &[&str], direction: Option<Direction>) -> Result<()> {
        let (a, b, weight) = match *words {
            [a, b] => (a, b, None),
            [a, b, weight] if is_number(weight) => (a, b, Some(weight)),
            _ => return Err(self.input.unexpected("two vertices and perhaps a weight")),
        };
        let ends = (self.numbered_vertex(a)?, self.numbered_vertex(b)?);
        self.add_edge(Edge { ends, line: self.input.number(), direction, key: None })?;
        weight.map_or(Ok(()), |text| self.set_written("weight", self.input.number(), text))
    }

    fn check_edge_count(&mut self, header: Header) -> Result<()> {
        let (found, declared) = (self.draft.edges.len(), header.edges);
        if found == declared || self.input.options().ignore_header {
            return Ok(());
        }
        if found < declared {
            return Err(self.input.fault(message!(
                "the file ends after {found} of {declared} edges: is it cut off? If it is whole, give {}",
                Setting::IgnoreHeader
            )));
        }
        // A header that counts once what is listed from both ends shows that no parallel edges are meant.
        let distinct =
            self.first_edges(false).into_iter().enumerate().filter(|(edge, first)| edge == first);
        if header.form != Form::Arcs && distinct.count() == declared {
            self.draft.is_multigraph = Some(false);
            return Ok(());
        }
        let cause = format!("the header says {declared} edges, but {found} were read");
        self.input.warn(Some(header.line), cause);
        Ok(())
    }
}

pub(super) fn read(reader: &mut Reader<'_>) -> Result<()> {
    let mut header: Option<Header> = None;
    while reader.input.advance()? {
        let line = reader.input.line().to_lowercase();
        let words: Vec<&str> = line.split_whitespace().collect();
        match (&words[..], header.map(|header| header.form)) {
            _ if line.is_empty() || line.starts_with(['c', '#', '%']) => {}
            (["p", problem, vertices, edges], None) if let Some(form) = Form::of(problem) => {
                header = Some(reader.header(form, vertices, edges)?);
            }
            ([kind @ ("a" | "e"), rest @ ..], Some(_)) => {
                reader.numbered_edge(rest, Some(Direction::of_flag(*kind == "a")))?;
            }
            (["l", edges], _) if reader.draft.max_edges.is_none() => {
                reader.draft.max_edges = Some(reader.whole_number(edges)?);
            }
            (["t", a, b], Some(_)) if reader.draft.ends.is_none() => {
                reader.draft.ends = Some((reader.numbered_vertex(a)?, reader.numbered_vertex(b)?));
            }
            (["n", vertex, weight], Some(_)) => {
                let weight = pointed_number(weight).unwrap_or(f64::NAN);
                reader.set_vertex_attribute("weight", reader.numbered_vertex(vertex)?, weight)?;
            }
            (_, Some(Form::Pace)) => reader.numbered_edge(&words, None)?,
            (_, Some(_)) => {
                return Err(reader
                    .input
                    .unexpected("`e U V`, or one each of `l LENGTH` and `t U V`"));
            }
            (_, None) => return Err(reader.input.unexpected(HEADER)),
        }
    }
    match header {
        Some(header) => reader.check_edge_count(header),
        None => Err(reader.input.fault(format!("expected {HEADER}, but the file ends"))),
    }
}
