//! Edge lists: two names on each row, and perhaps numbers.

use pleach_base::{Message, Set, Setting, message};

use super::columns::{self, Columns};
use super::draft::{Direction, Edge, Reader};
use super::header::named_ends;
use super::spelling::{marks_missing_value, mend_float_ids};
use crate::numbers::{is_number, pointed_number};
use crate::rows::{Row, Rows};
use crate::{Result, excerpt};

const COMMENT_MARKS: [&str; 3] = ["#", "%", "//"];
const ARROWS: [(&str, Direction); 6] = [
    ("<->", Direction::Both),
    ("↔", Direction::Both),
    ("->", Direction::Forwards),
    ("→", Direction::Forwards),
    ("<-", Direction::Backwards),
    ("←", Direction::Backwards),
];

/// Whether a line starts with a word such as `#jazz`.
fn starts_with_tag(line: &str) -> bool {
    let mut rests = COMMENT_MARKS.iter().filter_map(|mark| line.strip_prefix(mark));
    rests.any(|rest| rest.starts_with(|c: char| c.is_alphanumeric() || c == '_'))
}

fn is_comment(line: &str) -> bool {
    // A sheet's first column may be headed `#`.
    let is_header = ["#,", "#;"].iter().any(|start| line.starts_with(start))
        && line.contains(char::is_alphabetic);
    !is_header && COMMENT_MARKS.iter().any(|mark| line.starts_with(mark))
}

/// The entries of a Python dictionary, which commas in a string or in brackets do not split.
fn entries(dictionary: &str) -> Vec<&str> {
    let text = dictionary.strip_prefix('{').unwrap_or(dictionary);
    let text = text.strip_suffix('}').unwrap_or(text);
    let mut entries = Vec::new();
    let (mut start, mut depth, mut quote) = (0, 0usize, None);
    let mut chars = text.char_indices();
    while let Some((place, c)) = chars.next() {
        match c {
            '\\' => drop(chars.next()),
            _ if quote == Some(c) => quote = None,
            _ if quote.is_some() => {}
            '\'' | '"' => quote = Some(c),
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            ',' if depth == 0 && !text[place + 1..].starts_with(|c: char| c.is_ascii_digit()) => {
                entries.push(&text[start..place]);
                start = place + 1;
            }
            _ => {}
        }
    }
    entries.push(&text[start..]);
    entries
}

/// A number as Python prints it, which may be `2.5`, `'2.5'` or `np.float64(2.5)`.
fn python_number(text: &str) -> Option<f64> {
    let wrapped = text.strip_suffix(')').and_then(|call| call.split_once('('));
    let text = match wrapped {
        Some((kind, number)) if kind.starts_with("np.") || kind == "Decimal" => number,
        _ => text,
    };
    pointed_number(text.trim_matches(['\'', '"']))
}

impl Reader<'_> {
    /// Reads attributes as NetworkX writes them: `{'weight': 2.5}`.
    fn braced_attributes(&mut self, text: &str) -> Result<()> {
        for entry in entries(text) {
            if let Some((key, value)) = entry.split_once(": ").or(entry.split_once(':')) {
                let number = python_number(value.trim()).unwrap_or(f64::NAN);
                self.set_attribute(key.trim().trim_matches(['\'', '"']), number)?;
            }
        }
        Ok(())
    }

    /// A row's fields, without any line or arrow that is drawn between its ends, and the direction that it states.
    fn edge_fields<'r>(
        &self,
        row: &'r Row,
        columns: &Columns,
    ) -> (Vec<&'r str>, Option<Direction>) {
        let mut fields: Vec<&str> = row.fields.iter().map(String::as_str).collect();
        let is_type = |title: &String| title.eq_ignore_ascii_case("type");
        let kind = columns.titles.iter().position(is_type).and_then(|column| fields.get(column));
        let mut direction = match kind.map(|kind| kind.to_lowercase()).as_deref() {
            Some("directed") => Some(Direction::Forwards),
            Some("undirected") => Some(Direction::Neither),
            Some("mutual") => Some(Direction::Both),
            _ => None,
        };
        let between = fields.get(1).filter(|_| fields.len() > 2);
        if between.is_some_and(|mark| self.separator == ' ' && ["--", "-"].contains(mark)) {
            direction = Some(Direction::Neither);
            fields.remove(1);
        } else if let Some(&(_, way)) = ARROWS.iter().find(|(arrow, _)| between == Some(arrow)) {
            direction = Some(way);
            fields.remove(1);
        } else if let Some(first) = fields.first()
            && columns.ends == [0, 1]
            && first.contains(['<', '>', '↔', '→', '←'])
            && let Some(((a, b), way)) =
                ARROWS.iter().find_map(|&(arrow, way)| Some((first.split_once(arrow)?, way)))
        {
            direction = Some(way);
            fields.splice(..1, [a.trim(), b.trim()]);
        }
        (fields, direction)
    }

    fn edge_row(&mut self, row: &Row, columns: &Columns) -> Result<()> {
        let (mut fields, direction) = self.edge_fields(row, columns);
        let has_third = fields.len() > 2;
        let braced = fields.pop_if(|last| has_third && last.starts_with('{'));
        let unexpected = |expected: &str, hint: Message| {
            let cause = message!("expected {expected}, found {}{}", excerpt(&row.text), hint);
            Err(self.input.fault_on(row.line, cause))
        };
        let is_name = |name: &&&str| !name.is_empty() && **name != "{}" && !name.starts_with("{'");
        let [Some(a), Some(b)] = columns.ends.map(|end| fields.get(end).filter(is_name)) else {
            return unexpected("the names of two vertices", Message::default());
        };
        let mut others: Vec<(usize, &str)> = fields.iter().copied().enumerate().collect();
        others.retain(|(column, field)| !columns.ends.contains(column) && !field.is_empty());
        let hint = || {
            let ends = Setting::Ends.to("A,B");
            message!(": quote a name that has a separator in it, or pick the columns with {}", ends)
        };
        if fields.len() > columns.width {
            return unexpected(&format!("{} fields at most", columns.width), hint());
        }
        if !columns.has_text && others.iter().any(|(_, field)| !is_number(field)) {
            return unexpected("two names and perhaps a weight", hint());
        }
        let ends = (self.typed_vertex(a, row.line)?, self.typed_vertex(b, row.line)?);
        self.add_edge(Edge { ends, line: row.line, direction, key: None })?;
        for (column, field) in others.into_iter().filter(|(_, field)| !marks_missing_value(field)) {
            self.set_written(&columns.attribute(column), row.line, field)?;
        }
        braced.map_or(Ok(()), |text| self.braced_attributes(text))
    }

    /// Heeds what the collections of graphs say in comments.
    fn check_comment(&mut self, comment: &Row) -> Result<()> {
        let text = comment.text.to_lowercase();
        let words = text.trim_start_matches(['#', '%', '/', ' ']);
        if words.starts_with("directed graph") || words.starts_with("asym ") {
            self.draft.directed_at.get_or_insert(comment.line);
        } else if words.starts_with("matrixmarket") || words.starts_with("bip ") {
            let cause = "Matrix Market and bipartite KONECT files are not supported";
            return Err(self.input.fault_on(comment.line, cause));
        }
        Ok(())
    }

    /// Fails at a comment that has the form of the rows, unless it is a header or an edge that was made a comment.
    fn check_no_comment_is_an_edge(&self, comments: &[Row], rows: &[Row]) -> Result<()> {
        let tagged =
            Vec::from_iter(comments.iter().filter(|comment| starts_with_tag(&comment.text)));
        if tagged.is_empty() {
            return Ok(());
        }
        let names: Set<&str> =
            rows.iter().flat_map(|row| row.fields.iter().take(2)).map(String::as_str).collect();
        let has_tags = names.iter().any(|name| starts_with_tag(name));
        let width = rows.first().map_or(0, |row| row.fields.len());
        for comment in tagged {
            let text = comment.text.split('{').next().unwrap_or_default();
            let mut fields: Vec<&str> = match self.separator {
                ' ' => text.split_whitespace().collect(),
                _ if rows.is_empty() => text.split([' ', '\t', ',', ';']).collect(),
                separator => text.split(separator).map(str::trim).collect(),
            };
            fields.retain(|field| !field.is_empty());
            let [first, second, rest @ ..] = &fields[..] else { continue };
            let is_like_a_row = fields.len() == width || rest.iter().all(|field| is_number(field));
            let is_struck_out = names.contains(first.trim_start_matches(['#', '%', '/']))
                && !has_tags
                && !starts_with_tag(second);
            if is_like_a_row && !is_struck_out && named_ends(&fields).is_empty() {
                let text = excerpt(&comment.text);
                let cause = message!(
                    "{text} may be a comment or an edge: give {} or {}",
                    Setting::HashComments,
                    Setting::HashNames
                );
                return Err(self.input.fault_on(comment.line, cause));
            }
        }
        Ok(())
    }

    /// Adds the vertices with no edge that a first row of counts has, under the numbers that no other has.
    fn add_counted_vertices(&mut self, count: usize, line: u64) -> Result<()> {
        let mut number = usize::from(!self.draft.vertices.contains_key("0"));
        while self.draft.names.len() < count {
            self.vertex(&number.to_string(), line)?;
            number += 1;
        }
        Ok(())
    }

    /// Puts each attribute in doubt that two columns are titled with.
    fn doubt_repeated_titles(&mut self, titles: &[String], line: u64) {
        let mut met = Set::default();
        for title in titles.iter().filter(|title| !title.is_empty() && !met.insert(*title)) {
            let cause = format!("two columns have the title {}: rename one", excerpt(title));
            self.draft.doubts.insert(title.clone(), self.input.fault_on(line, cause));
        }
    }
}

pub(super) fn read(reader: &mut Reader<'_>) -> Result<()> {
    let options = reader.input.options().clone();
    let is_comment =
        |line: &str| is_comment(line) && !(options.hash_names && starts_with_tag(line));
    let Rows { mut rows, comments, separator, bytes } =
        Rows::read(&mut reader.input, 2, is_comment)?;
    reader.separator = separator;
    reader.draft.bytes = bytes;
    for comment in &comments {
        reader.check_comment(comment)?;
    }
    if !options.hash_comments {
        reader.check_no_comment_is_an_edge(&comments, &rows)?;
    }
    if rows.is_empty() {
        reader.input.warn(None, "the file has no edge");
        return Ok(());
    }
    let is_numbers = |field: &String| field.contains(' ') && field.split(' ').all(is_number);
    if options.ends.is_none() && rows.iter().all(|row| row.fields.first().is_some_and(is_numbers)) {
        let cause = message!(
            "the numbers before the separator may be two ends or one name: use one separator, or for one name give {}",
            Setting::Ends.to("1,2")
        );
        return Err(reader.input.fault_on(rows[0].line, cause));
    }
    let columns = columns::find(&reader.input, &rows, separator)?;
    let header_line = rows[columns.first_edge.saturating_sub(1)].line;
    rows.drain(..columns.first_edge);
    // Files that were joined repeat their header. Numbers as titles could be an edge, though.
    let has_number = |row: &Row| row.fields.iter().any(|field| is_number(field));
    rows.retain(|row| row.fields != columns.titles || has_number(row));
    if !options.exact_names {
        mend_float_ids(&mut rows, columns.ends);
    }
    for row in &rows {
        reader.edge_row(row, &columns)?;
    }
    reader.doubt_repeated_titles(&columns.titles, header_line);
    reader.add_counted_vertices(columns.vertices.unwrap_or(0), header_line)?;
    if options.exact_names { Ok(()) } else { reader.check_spellings() }
}
