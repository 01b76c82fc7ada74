//! Edge lists: two names on each row, and perhaps numbers.

use pleach_base::Map;
use unicode_normalization::UnicodeNormalization;

use super::Reader;
use super::columns::{self, Columns, named_ends};
use crate::numbers::{double, is_number, pointed_number};
use crate::rows::{Row, Rows};
use crate::{ReadError, excerpt};

const COMMENT_MARKS: [&str; 3] = ["#", "%", "//"];
const ARROWS: [&str; 3] = ["<->", "->", "→"];

/// Characters that take no room, and come along when a name is pasted.
const INVISIBLE: [char; 6] = ['\u{ad}', '\u{200b}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{feff}'];

/// What programs write where a value is missing, in lower case.
const MISSING: [&str; 8] = ["nan", "n/a", "null", "<na>", "#n/a", "#ref!", "#value!", "#div/0!"];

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

/// What is left of a name when the ways to type it are set aside. Short ones such as `a` and `A` are
/// meant to differ.
fn spelling_aside(name: &str) -> String {
    // A long number is an id, and a double would round it.
    if let Some(number) = double(name).filter(|number| number.abs() < 1e15) {
        return number.to_string();
    }
    let visible = name.replace(INVISIBLE, "");
    if visible.len() <= 2 {
        return visible;
    }
    let words: Vec<&str> = visible.trim_end_matches('.').split_whitespace().collect();
    words.join(" ").replace('’', "'").nfkc().flat_map(char::to_lowercase).collect()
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
    /// A name that is typed in two ways makes two vertices.
    fn warn_of_twins(&mut self) {
        let mut met = Map::default();
        for name in &self.draft.names {
            if let Some(first) = met.insert(spelling_aside(name), name) {
                let (a, b) = (excerpt(first), excerpt(name));
                let cause =
                    format!("{a} and {b} are written differently, so they are two vertices");
                return self.input.warn(None, cause);
            }
        }
    }

    /// The mark of a missing value joins all the edges that lack an end.
    fn warn_of_missing_ends(&mut self) {
        let names = &self.draft.names;
        // R's `NA` is also the code of a country.
        let are_numbered = names.iter().all(|name| name == "NA" || is_number(name));
        let is_missing = |name: &&String| {
            MISSING.iter().any(|mark| name.eq_ignore_ascii_case(mark))
                || (are_numbered && *name == "NA")
        };
        if let Some(name) = names.iter().find(is_missing) {
            let cause =
                format!("{} is read as a vertex, but may mark a missing value", excerpt(name));
            self.input.warn(None, cause);
        }
    }

    /// Reads attributes as NetworkX writes them: `{'weight': 2.5}`.
    fn braced_attributes(&mut self, text: &str) -> Result<(), ReadError> {
        for entry in entries(text) {
            if let Some((key, value)) = entry.split_once(": ").or(entry.split_once(':')) {
                let number = python_number(value.trim()).unwrap_or(f64::NAN);
                self.set_attribute(key.trim().trim_matches(['\'', '"']), number)?;
            }
        }
        Ok(())
    }

    /// A row's fields, without any line or arrow that is drawn between its ends.
    fn edge_fields<'r>(
        &mut self,
        row: &'r Row,
        columns: &Columns,
    ) -> Result<Vec<&'r str>, ReadError> {
        let mut fields: Vec<&str> = row.fields.iter().map(String::as_str).collect();
        for (column, field) in fields.iter().enumerate() {
            let is_type =
                columns.titles.get(column).is_some_and(|own| own.eq_ignore_ascii_case("type"));
            if field.contains("<->") || (is_type && field.eq_ignore_ascii_case("undirected")) {
                self.note_direction(false, row.line)?;
            } else if ARROWS.iter().any(|arrow| field.contains(arrow))
                || (is_type && field.eq_ignore_ascii_case("directed"))
            {
                self.note_direction(true, row.line)?;
            }
        }
        if fields.len() > 2 && self.separator == ' ' && ["--", "-"].contains(&fields[1]) {
            self.note_direction(false, row.line)?;
            fields.remove(1);
        } else if fields.len() > 2 && ARROWS.contains(&fields[1]) {
            fields.remove(1);
        } else if let Some(first) = fields.first()
            && columns.ends == [0, 1]
            && let Some((a, b)) = ARROWS.iter().find_map(|arrow| first.split_once(arrow))
        {
            fields.splice(..1, [a.trim(), b.trim()]);
        }
        Ok(fields)
    }

    fn edge_row(&mut self, row: &Row, columns: &Columns) -> Result<(), ReadError> {
        let mut fields = self.edge_fields(row, columns)?;
        let mut braced = None;
        if fields.len() > 2 && fields.last().is_some_and(|last| last.starts_with('{')) {
            braced = fields.pop();
        }
        let unexpected = |expected: &str, hint: &str| {
            let cause = format!("expected {expected}, found {}{hint}", excerpt(&row.text));
            Err(self.input.fault_at(Some(row.line), cause))
        };
        let is_name = |name: &&&str| !name.is_empty() && **name != "{}" && !name.starts_with("{'");
        let [Some(a), Some(b)] = columns.ends.map(|end| fields.get(end).filter(is_name)) else {
            return unexpected("the names of two vertices", "");
        };
        let mut others: Vec<(usize, &str)> = fields.iter().copied().enumerate().collect();
        others.retain(|(column, field)| !columns.ends.contains(column) && !field.is_empty());
        let hint = ": quote a name that has a separator in it, or pick the columns with --ends A,B";
        if fields.len() > columns.width {
            return unexpected(&format!("{} fields at most", columns.width), hint);
        }
        if !columns.has_text && others.iter().any(|(_, field)| !is_number(field)) {
            return unexpected("two names and perhaps a weight", hint);
        }
        let (a, b) = (self.vertex(a)?, self.vertex(b)?);
        self.add_edge(a, b)?;
        for (column, field) in others {
            self.set_written(columns.attribute(column), row.line, field)?;
        }
        braced.map_or(Ok(()), |text| self.braced_attributes(text))
    }

    /// Heeds what the collections of graphs say in comments.
    fn check_comment(&mut self, comment: &Row) -> Result<(), ReadError> {
        let text = comment.text.to_lowercase();
        let words = text.trim_start_matches(['#', '%', '/', ' ']);
        if words.starts_with("directed graph") || words.starts_with("asym ") {
            self.note_arc(comment.line)?;
        } else if words.starts_with("matrixmarket") || words.starts_with("bip ") {
            return Err(self.input.fault_at(
                Some(comment.line),
                "Matrix Market and bipartite KONECT files are not supported",
            ));
        }
        Ok(())
    }

    /// Whether a comment has the form of the rows, and is no header that was made a comment.
    fn may_be_edge(&self, comment: &Row, rows: &[Row]) -> bool {
        let text = comment.text.split('{').next().unwrap_or_default();
        let mut fields: Vec<&str> = match self.separator {
            ' ' => text.split_whitespace().collect(),
            _ if rows.is_empty() => text.split([' ', '\t', ',', ';']).collect(),
            separator => text.split(separator).map(str::trim).collect(),
        };
        fields.retain(|field| !field.is_empty());
        let width = rows.first().map_or(0, |row| row.fields.len());
        starts_with_tag(text)
            && fields.len() >= 2
            && (fields.len() == width || fields[2..].iter().all(|field| is_number(field)))
            && named_ends(&fields).is_empty()
    }
}

pub(super) fn read(reader: &mut Reader<'_>) -> Result<(), ReadError> {
    let has_tags = reader.input.options().hash_names;
    let is_comment = |line: &str| is_comment(line) && !(has_tags && starts_with_tag(line));
    let Rows { rows, comments, separator, bytes } = Rows::read(&mut reader.input, 2, is_comment)?;
    reader.separator = separator;
    reader.draft.bytes = bytes;
    for comment in &comments {
        reader.check_comment(comment)?;
    }
    if let Some(comment) = comments.iter().find(|comment| reader.may_be_edge(comment, &rows)) {
        let found = excerpt(&comment.text);
        reader.input.warn(
            Some(comment.line),
            format!("{found} is read as a comment: if it is an edge, give --hash-names"),
        );
    }
    if rows.is_empty() {
        reader.input.warn(None, "the file has no edge");
        return Ok(());
    }
    let is_numbers = |field: &String| field.contains(' ') && field.split(' ').all(is_number);
    if rows.iter().all(|row| row.fields.first().is_some_and(is_numbers)) {
        reader
            .input
            .warn(Some(rows[0].line), "the numbers before the separator are read as one name");
    }
    let (columns, rows) = columns::find(&mut reader.input, &rows, separator)?;
    for row in rows {
        // Files that were joined repeat their header. Numbers as titles could be an edge, though.
        let is_header =
            row.fields == columns.titles && !row.fields.iter().any(|own| is_number(own));
        if !is_header {
            reader.edge_row(row, &columns)?;
        }
    }
    reader.warn_of_twins();
    reader.warn_of_missing_ends();
    Ok(())
}
