//! Edge lists: two names on each row, and perhaps numbers.

use pleach_core::internal::{Map, Set};
use unicode_normalization::UnicodeNormalization;

use super::{DIRECTED, Reader};
use crate::rows::{Row, Rows, has_thousands, number};
use crate::{ReadError, excerpt};

/// What headers call the two ends, with everything but letters and digits left out.
const END_NAMES: [[&str; 2]; 17] = [
    ["source", "target"],
    ["source", "destination"],
    ["source", "dest"],
    ["source", "sink"],
    ["from", "to"],
    ["src", "dst"],
    ["src", "dest"],
    ["origin", "destination"],
    ["start", "end"],
    ["tail", "head"],
    ["node1", "node2"],
    ["nodea", "nodeb"],
    ["vertex1", "vertex2"],
    ["fromnodeid", "tonodeid"],
    ["fromnode", "tonode"],
    ["id1", "id2"],
    ["u", "v"],
];

/// Which column holds what.
struct Columns {
    ends: [usize; 2],
    names: Vec<String>,
}

fn is_comment(line: &str) -> bool {
    // A sheet's first column may be headed `#`.
    let is_header = ["#,", "#;"].iter().any(|start| line.starts_with(start))
        && line.contains(char::is_alphabetic);
    !is_header && (line.starts_with(['#', '%']) || line.starts_with("//"))
}

fn is_number(text: &str) -> bool {
    number(text).is_some()
}

/// How many of the first row's two names are those of vertices in other rows.
fn names_again(first: &Row, rest: &[Row]) -> usize {
    let comes_again =
        |name: &&String| rest.iter().any(|row| row.fields.iter().take(2).any(|own| own == *name));
    first.fields.iter().take(2).filter(comes_again).count()
}

/// The columns that the first row names, if it is a header.
fn header(first: &Row, rest: &[Row]) -> Option<Columns> {
    let plain = |field: &String| field.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let (fields, titles) = (&first.fields, Vec::from_iter(first.fields.iter().map(plain)));
    let place = |name: &str| titles.iter().position(|title| title == name);
    let named = END_NAMES
        .iter()
        .filter_map(|&[a, b]| Some([place(a)?, place(b)?]))
        .min_by_key(|&[a, b]| a.min(b));
    // A column of numbers under a word.
    let is_titled = |column: usize| {
        let mut below = rest
            .iter()
            .filter_map(|row| row.fields.get(column))
            .filter(|f| !f.is_empty())
            .peekable();
        !is_number(&fields[column])
            && !fields[column].is_empty()
            && below.peek().is_some()
            && below.all(|f| is_number(f))
    };
    let is_alone = fields.len() >= 2 && names_again(first, rest) == 0;
    // R and pandas number the rows in a first column.
    let is_numbered = fields.len() > 2
        && ["", "id", "index", "no", "nr"].contains(&&*titles[0])
        && (titles[0].is_empty()
            && !rest.is_empty()
            && rest.iter().all(|row| row.fields.first().is_some_and(|field| is_number(field)))
            || is_titled(0));
    let is_header = match named {
        _ if fields.iter().any(|field| field.starts_with('{')) => false,
        Some([0, 1] | [1, 0]) if fields.len() == 2 && titles[0].len() == 1 => {
            is_alone && !rest.is_empty()
        }
        Some([0, 1] | [1, 0]) if fields.len() == 2 => names_again(first, rest) < 2,
        Some(ends) => {
            (0..fields.len()).all(|column| ends.contains(&column) || !is_number(&fields[column]))
        }
        None => {
            is_numbered
                || is_alone && ((is_titled(0) && is_titled(1)) || (2..fields.len()).any(is_titled))
        }
    };
    let first_end = usize::from(is_numbered);
    is_header.then(|| Columns {
        ends: named.unwrap_or([first_end, first_end + 1]),
        names: fields.clone(),
    })
}

/// Whether a first row that is read as an edge may be a header, or the numbers of vertices and edges.
fn is_doubtful(first: &Row, rest: &[Row]) -> bool {
    let names: Set<&String> = rest.iter().flat_map(|row| row.fields.iter().take(2)).collect();
    let has_counts = first.fields == [names.len(), rest.len()].map(|count| count.to_string());
    let has_titles = END_NAMES.iter().any(|pair| pair[0].len() > 1 && first.fields == pair);
    rest.len() > 1
        && first.fields.len() >= 2
        && (has_counts || has_titles || names_again(first, rest) == 0)
}

impl Reader<'_> {
    /// A name that is typed in two ways makes two vertices. Short ones such as `a` and `A` are meant to.
    fn warn_of_twins(&mut self) {
        let mut met = Map::default();
        let twins = self.draft.names.iter().filter(|name| name.len() > 2).find_map(|name| {
            let plain = name.trim_end_matches('.').nfkc().flat_map(char::to_lowercase);
            met.insert(String::from_iter(plain), name)
                .map(|first| [first, name].map(|name| excerpt(name)))
        });
        let cause = twins
            .map(|[a, b]| format!("{a} and {b} are written differently, so they are two vertices"));
        self.draft.warnings.extend(cause.map(|cause| self.input.fault_at(None, cause)));
    }

    /// Reads attributes as NetworkX writes them: `{'weight': 2.5}`.
    fn braced_attributes(&mut self, text: &str) -> Result<(), ReadError> {
        for (key, value) in
            text.trim_matches(['{', '}']).split(", ").filter_map(|pair| pair.split_once(':'))
        {
            number(value.trim())
                .map_or(Ok(()), |value| self.set_attribute(key.trim_matches('\''), value))?;
        }
        Ok(())
    }

    fn edge_row(&mut self, row: &Row, columns: &Columns, separator: char) -> Result<(), ReadError> {
        let is_spaced = separator == ' ';
        let fault = |cause: String| Err(self.input.fault_at(Some(row.line), cause));
        let mut fields: Vec<&str> = row.fields.iter().map(String::as_str).collect();
        let is_typed = |column: usize| {
            columns.names.get(column).is_some_and(|name| name.eq_ignore_ascii_case("type"))
        };
        let says_directed = |(column, field): (usize, &&str)| {
            field.contains("->")
                || field.contains('→')
                || (is_typed(column) && field.eq_ignore_ascii_case("directed"))
        };
        if fields.iter().enumerate().any(says_directed) {
            return fault(DIRECTED.into());
        } else if is_spaced && fields.len() > 2 && ["--", "-"].contains(&fields[1]) {
            fields.remove(1);
        }
        let braced = fields.iter().skip(2).position(|field| field.starts_with('{'));
        let braced = braced
            .map(|place| fields.split_off(place + 2).join(if is_spaced { " " } else { ", " }));
        let found = || excerpt(&row.fields.join(" "));
        let [Some(a), Some(b)] =
            columns.ends.map(|end| fields.get(end).filter(|name| !name.is_empty()))
        else {
            return fault(format!("expected the names of two vertices, found {}", found()));
        };
        let mut others =
            fields.iter().enumerate().filter(|(column, _)| !columns.ends.contains(column));
        if fields.len() > columns.names.len().max(3) {
            let hint =
                "quote a name that has a separator in it, and give a header for more columns";
            return fault(format!(
                "expected {} fields at most, found {}: {hint}",
                columns.names.len().max(3),
                found()
            ));
        } else if columns.names.len() < 3
            && others.clone().any(|(_, field)| !field.is_empty() && !is_number(field))
        {
            return fault(format!("expected two names and perhaps a weight, found {}", found()));
        }
        let (a, b) = (self.vertex(a)?, self.vertex(b)?);
        self.add_edge(a, b)?;
        others.try_for_each(|(column, field)| {
            let name = columns.names.get(column).map_or("weight", String::as_str);
            if separator == ',' && has_thousands(field) {
                return Err(self.input.fault_at(Some(row.line), format!("{} has a comma that may group thousands: write it without, or with a point", excerpt(field))));
            }
            match number(field) {
                Some(number) => self.set_attribute(name, number),
                None if field.is_empty() => Ok(()),
                None => self.set_attribute(name, f64::NAN),
            }
        })?;
        braced.map_or(Ok(()), |text| self.braced_attributes(&text))
    }
}

pub(super) fn read(reader: &mut Reader<'_>) -> Result<(), ReadError> {
    let Rows { rows, comments, separator } = Rows::read(&mut reader.input, 2, is_comment)?;
    let mut looks_like_edge = None;
    for (line, comment) in comments {
        let fields: Vec<&str> = comment.split(separator).collect();
        let is_tag = fields[0]
            .strip_prefix('#')
            .is_some_and(|name| name.starts_with(char::is_alphanumeric) && !name.contains(' '));
        if is_tag
            && rows.first().is_some_and(|row| row.line < line && row.fields.len() == fields.len())
        {
            looks_like_edge.get_or_insert(line);
        }
        let comment = comment.to_lowercase();
        let words = comment.trim_start_matches(['#', '%', '/', ' ']);
        if words.starts_with("directed graph") || words.starts_with("asym ") {
            return Err(reader.input.fault_at(Some(line), DIRECTED));
        } else if words.starts_with("matrixmarket") || words.starts_with("bip ") {
            return Err(reader.input.fault_at(
                Some(line),
                "Matrix Market and bipartite KONECT files are not supported",
            ));
        }
    }
    if looks_like_edge.is_some() {
        reader.warn(
            looks_like_edge,
            "this line is read as a comment: if it is an edge, quote its first name",
        );
    }
    let is_numbers = |field: &String| field.contains(' ') && field.split(' ').all(is_number);
    if rows.is_empty() {
        reader.warn(None, "the file has no edge");
    } else if rows.iter().all(|row| row.fields.first().is_some_and(is_numbers)) {
        reader.warn(Some(rows[0].line), "the numbers before the separator are read as one name");
    }
    let mut rows = &rows[..];
    if let [title, next, rest @ ..] = rows
        && title.fields.len() == 1
        && header(next, rest).is_some()
    {
        rows = &rows[1..];
    }
    let mut columns = Columns { ends: [0, 1], names: Vec::new() };
    if let [first, rest @ ..] = rows {
        if let Some(named) = header(first, rest) {
            (columns, rows) = (named, rest);
        } else if is_doubtful(first, rest) {
            reader.warn(
                Some(first.line),
                "this row is read as an edge: if it is a header, start it with #",
            );
        }
    }
    rows.iter().try_for_each(|row| reader.edge_row(row, &columns, separator))?;
    reader.warn_of_twins();
    Ok(())
}
