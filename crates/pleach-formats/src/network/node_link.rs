//! Node-link JSON, as NetworkX and D3 have it.

use jsonc_parser::ast::{Array, Value};
use jsonc_parser::common::Ranged;

use super::draft::{Direction, Reader};
use super::records::Record;
use crate::Result;

/// About how many bytes a parsed document takes for each byte of its text.
const BYTES_PER_BYTE: usize = 16;

struct Document<'a> {
    text: &'a str,
    /// The place of each line break.
    breaks: Vec<usize>,
}

impl Document<'_> {
    fn line(&self, value: &Value<'_>) -> u64 {
        1 + self.breaks.partition_point(|&place| place < value.start()) as u64
    }

    /// A list is written as Python writes a tuple, which is what it was.
    fn text_of(&self, value: &Value<'_>) -> String {
        match value {
            Value::StringLit(text) => text.value.to_string(),
            Value::Array(list) => {
                let items = list.elements.iter().map(|item| self.text_of(item));
                format!("({})", Vec::from_iter(items).join(", "))
            }
            other => other.text(self.text).into(),
        }
    }

    fn records(&self, list: &Array<'_>, reader: &Reader<'_>) -> Result<Vec<Record>> {
        let record = |entry: &Value<'_>| {
            let line = self.line(entry);
            let cause = "expected an object for each node and each edge";
            let object = entry.as_object().ok_or_else(|| reader.input.fault_on(line, cause))?;
            let given =
                object.properties.iter().filter(|pair| pair.value.as_null_keyword().is_none());
            let pairs = given.map(|pair| (pair.name.as_str().into(), self.text_of(&pair.value)));
            Ok(Record::new(line, pairs.collect()))
        };
        list.elements.iter().map(record).collect()
    }
}

pub(super) fn read(reader: &mut Reader<'_>) -> Result<()> {
    let text = &reader.input.whole_text()?;
    reader.input.check_size(text.len().saturating_mul(BYTES_PER_BYTE))?;
    let parsed = jsonc_parser::parse_to_ast(text, &Default::default(), &Default::default());
    let parsed = parsed.map_err(|error| {
        let (kind, column) = (error.kind(), error.column_display());
        let cause = format!("this is no whole JSON document: {kind} at column {column}");
        reader.input.fault_on(error.line_display() as u64, cause)
    })?;
    let fault = |cause: &str| Err(reader.input.fault_at(None, cause));
    let top = parsed.value.as_ref().and_then(Value::as_object);
    let (nodes, edges) = match ["nodes", "edges", "links"].map(|key| top?.get_array(key)) {
        [Some(nodes), Some(edges), None] | [Some(nodes), None, Some(edges)] => (nodes, edges),
        [_, Some(_), Some(_)] => return fault(r#"there are both "edges" and "links": remove one"#),
        _ => {
            return fault(
                r#"expected node-link JSON, with a list of "nodes" and one of "edges" or "links""#,
            );
        }
    };
    let breaks = text.match_indices('\n').map(|(place, _)| place).collect();
    let document = Document { text, breaks };
    let mut nodes = document.records(nodes, reader)?;
    let mut edges = document.records(edges, reader)?;
    // With no ids, D3 means a node's place.
    if nodes.iter().all(|node| node.get("id").is_none()) {
        for (place, node) in nodes.iter_mut().enumerate() {
            node.pairs.push(("id".into(), place.to_string()));
        }
    }
    if let Some(flag) = top.and_then(|top| top.get("directed")) {
        let line = document.line(&flag.value);
        let fault = || reader.input.fault_on(line, r#"expected true or false for "directed""#);
        let is_directed = flag.value.as_boolean_lit().ok_or_else(fault)?.value;
        reader.draft.directed_at = is_directed.then_some(line);
        for edge in &mut edges {
            edge.declared = Some(Direction::of_flag(is_directed));
        }
    }
    reader.draft.is_multigraph =
        top.and_then(|top| top.get_boolean("multigraph")).map(|flag| flag.value);
    reader.add_records(&nodes, &edges)
}
