//! Which column of an edge list holds what.
//!
//! Where the rows could be read in another way as well, the error names the option that settles it.

use std::borrow::Cow;

use pleach_base::decimal::{double, is_whole};
use pleach_base::{Message, Set, Setting, message};
use pleach_names::unknown;

use super::header::{
    FirstRow, are_partners, column, counted_vertices, first_row, is_numbered, named_ends, plain,
};
use crate::numbers::is_number;
use crate::options::either;
use crate::rows::Row;
use crate::{Lines, ReadError, Result, excerpt};

/// Titles of columns that hold no vertices.
const MEASURES: [&str; 7] = ["weight", "cost", "length", "distance", "km", "capacity", "value"];

#[derive(Default)]
pub(super) struct Columns {
    pub(super) ends: [usize; 2],
    /// The header's fields, if there is one.
    pub(super) titles: Vec<String>,
    /// The most fields that a row may have.
    pub(super) width: usize,
    /// Whether a field beside the ends may be text.
    pub(super) has_text: bool,
    /// The number of rows before the first edge.
    pub(super) first_edge: usize,
    /// The number of vertices, if the header has it.
    pub(super) vertices: Option<usize>,
}

impl Columns {
    /// The attribute that a column gives. The first after the ends needs no title to be `weight`.
    pub(super) fn attribute(&self, column: usize) -> Cow<'_, str> {
        match self.titles.get(column) {
            Some(title) => title.into(),
            None if column == self.ends[0].max(self.ends[1]) + 1 => "weight".into(),
            None => format!("column{}", column + 1).into(),
        }
    }
}

/// Whether the first column counts the rows, from 0 or from 1.
fn counts_rows(rows: &[Row]) -> bool {
    let counts_from = |start: usize| {
        (start..).zip(rows).all(|(number, row)| row.fields.first() == Some(&number.to_string()))
    };
    rows.len() > 1 && (counts_from(0) || counts_from(1))
}

/// Whether the first column is the index of a data frame that was sorted, or filtered.
fn is_old_index(rows: &[Row]) -> bool {
    let numbers = Vec::from_iter(column(rows, 0).filter_map(|field| field.parse::<usize>().ok()));
    let is_sorted = numbers.iter().all(|&number| number < rows.len());
    let gaps = numbers.windows(2).filter(|pair| pair[1] > pair[0] + 1).count();
    let is_filtered = numbers.is_sorted() && gaps > 1;
    numbers.len() == rows.len() && is_key(rows, 0) && (is_sorted || is_filtered)
}

/// Whether a name is in both columns, as most graphs have a vertex at either end of some edge.
fn share_a_name(rows: &[Row], a: usize, b: usize) -> bool {
    let names: Set<&str> = column(rows, a).collect();
    column(rows, b).any(|name| names.contains(name))
}

/// Whether no two rows have the same in a column.
fn is_key(rows: &[Row], place: usize) -> bool {
    Set::from_iter(column(rows, place)).len() == rows.len()
}

/// Whether the rows are a square of numbers with zeros down its diagonal, with or without names.
fn is_matrix(rows: &[Row]) -> bool {
    let has_names = rows[0].fields.len() == rows.len()
        && rows[0].fields[1..].iter().map(String::as_str).eq(column(&rows[1..], 0));
    is_square(rows, false) || (has_names && is_square(rows, true))
}

/// Whether the rows are such a square, apart from a first row and column if it `has_names`.
fn is_square(rows: &[Row], has_names: bool) -> bool {
    let skipped = usize::from(has_names);
    let size = rows.len() - skipped;
    let entry = |row: usize, place: usize| match rows[row + skipped].fields.get(place + skipped) {
        Some(field) if !field.is_empty() => double(field),
        _ => has_names.then_some(0.0),
    };
    let fits = |a: usize, b: usize| match entry(a, b) {
        Some(number) if a == b => number == 0.0,
        Some(number) => has_names || number == 0.0 || number == 1.0 || entry(b, a) == Some(number),
        None => false,
    };
    size > 2
        && rows.iter().all(|row| row.fields.len() <= rows.len())
        && (0..size).all(|a| (0..size).all(|b| fits(a, b)))
}

/// Whether another column than `ends` could hold vertices just as well.
fn has_other_ends(titles: &[String], ends: [usize; 2], rows: &[Row]) -> bool {
    let named = named_ends(titles);
    if !named.is_empty() {
        // Beside other ends, `start` and `end` are times.
        let is_rival =
            |pair: &[usize; 2]| *pair != ends && !plain(&titles[pair[0]]).contains("start");
        // Columns on their left that are linked may be ends under titles of the user's own.
        let has_earlier_ends = ends[0].min(ends[1]) > 1 && share_a_name(rows, 0, 1);
        return has_earlier_ends || named.iter().any(is_rival);
    }
    if are_partners(&titles[ends[0]], &titles[ends[1]]) {
        return false;
    }
    let has_numbered_ends = ends.iter().any(|&end| column(rows, end).all(is_number));
    let are_linked = share_a_name(rows, ends[0], ends[1]);
    (ends[1] + 1..titles.len()).any(|place| {
        let mut fields = column(rows, place);
        let may_name = |field: &str| !is_number(field) || (has_numbered_ends && is_whole(field));
        !MEASURES.contains(&&*plain(&titles[place]))
            && fields.clone().count() == rows.len()
            && fields.all(may_name)
            && (!are_linked || ends.iter().any(|&end| share_a_name(rows, end, place)))
    })
}

/// The place of a column that the user gives by its number, or by its title in any letter case.
fn given_column(name: &str, titles: &[String]) -> Result<usize, Message> {
    if let Ok(number) = name.parse::<usize>() {
        return number.checked_sub(1).ok_or_else(|| "columns are numbered from 1".into());
    }
    let exact = titles.iter().position(|title| title == name);
    let alike = || titles.iter().position(|title| title.to_lowercase() == name.to_lowercase());
    let lack = || unknown("column", name, titles.iter().map(String::as_str)).into();
    exact.or_else(alike).ok_or_else(lack)
}

/// Finds the columns of one table.
struct Layout<'a, 'b> {
    input: &'a Lines<'b>,
    separator: char,
}

impl Layout<'_, '_> {
    fn given_ends(&self, first: &Row, titles: &[String]) -> Result<Option<[usize; 2]>> {
        let Some([a, b]) = &self.input.options().ends else { return Ok(None) };
        let fault = |cause| self.input.fault_on(first.line, message!("{}: {cause}", Setting::Ends));
        let ends =
            [given_column(a, titles).map_err(fault)?, given_column(b, titles).map_err(fault)?];
        if ends[0] == ends[1] {
            return Err(fault("expected two different columns".into()));
        }
        Ok(Some(ends))
    }

    fn under_header(&self, header: &Row, rows: &[Row]) -> Result<Columns> {
        if let Some(count) = counted_vertices(header, rows) {
            return Ok(Columns { vertices: Some(count), ..self.without_header(rows)? });
        }
        let mut titles = header.fields.clone();
        let mut first_end = usize::from(is_numbered(header, rows));
        // R's `write.table` and a printed data frame give the rows' numbers no title.
        let mut may_lack_title = self.separator != ','
            && counts_rows(rows)
            && rows.iter().all(|row| row.fields.len() == titles.len() + 1);
        if may_lack_title && (titles.len() > 2 || !column(rows, 2).all(is_number)) {
            titles.insert(0, String::new());
            first_end = 1;
            may_lack_title = false;
        }
        let given = self.given_ends(header, &titles)?;
        let named = named_ends(&titles).first().copied();
        let ends = given.or(named).unwrap_or([first_end, first_end + 1]);
        if given.is_none() && may_lack_title {
            return Err(self.doubt_of_row_numbers(header));
        } else if given.is_none() && titles.len() > 2 && has_other_ends(&titles, ends, rows) {
            let [a, b] = ends.map(|end| excerpt(&titles[end]));
            let cause = message!(
                "the ends may be the columns {a} and {b}, or others: name the right two with {}",
                Setting::Ends.to("A,B")
            );
            return Err(self.input.fault_on(header.line, cause));
        }
        let (width, has_text) = (titles.len().max(3), titles.len() > 2);
        Ok(Columns { ends, width, has_text, titles, ..Columns::default() })
    }

    fn doubt_of_row_numbers(&self, first: &Row) -> ReadError {
        let choice = either(Setting::Ends, "1,2", "2,3");
        let cause =
            message!("the first column may be an end, or may number the rows: give {}", choice);
        self.input.fault_on(first.line, cause)
    }

    fn without_header(&self, rows: &[Row]) -> Result<Columns> {
        let Some(first) = rows.first() else { return Ok(Columns::default()) };
        if let Some(ends) = self.given_ends(first, &[])? {
            let width = first.fields.len().max(3);
            return Ok(Columns { ends, width, has_text: true, ..Columns::default() });
        }
        let is_even = rows.iter().all(|row| row.fields.len() == first.fields.len());
        let width = if is_even { first.fields.len().max(3) } else { 3 };
        let are_whole = |place: usize| {
            is_even && place < first.fields.len() && column(rows, place).all(is_whole)
        };
        // A path that is listed in order counts its rows too.
        let is_path = || column(rows, 1).zip(column(&rows[1..], 0)).all(|(end, next)| end == next);
        let has_key = || rows.len() > 1 && is_key(rows, 0);
        let has_ids = || has_key() && !share_a_name(rows, 0, 1) && share_a_name(rows, 1, 2);
        let has_index = || self.separator == ',' && is_old_index(rows) && share_a_name(rows, 1, 2);
        if are_whole(2) && (((counts_rows(rows) || has_index()) && !is_path()) || has_ids()) {
            return Err(self.doubt_of_row_numbers(first));
        } else if are_whole(0) && are_whole(2) && are_whole(3) && has_key() {
            let cause = message!(
                "each row may be an edge with its numbers, or a list of neighbours, which Pleach does not read: for edges, give {}",
                Setting::Ends.to("1,2")
            );
            return Err(self.input.fault_on(first.line, cause));
        }
        Ok(Columns { ends: [0, 1], width, ..Columns::default() })
    }
}

/// The columns of `rows`, which are not empty.
pub(super) fn find(input: &Lines<'_>, rows: &[Row], separator: char) -> Result<Columns> {
    let options = input.options();
    if options.ends.is_none() && is_matrix(rows) {
        let cause = message!(
            "this is an adjacency matrix, which Pleach does not read; if each row is an edge, give {}",
            Setting::Ends.to("1,2")
        );
        return Err(input.fault_on(rows[0].line, cause));
    }
    let gives_title = options.ends.iter().flatten().any(|name| !is_whole(name));
    let kind_of = |start: usize| match options.titles.or(gives_title.then_some(true)) {
        Some(true) => FirstRow::Header,
        Some(false) => FirstRow::Edge,
        None => first_row(&rows[start], &rows[start + 1..], separator),
    };

    // Captions may stand above a header.
    let captions = rows.iter().take_while(|row| row.fields.len() == 1).count();
    let has_captions = (1..rows.len()).contains(&captions) && kind_of(captions) != FirstRow::Edge;
    let start = if has_captions { captions } else { 0 };
    let layout = Layout { input, separator };
    match kind_of(start) {
        FirstRow::Header => {
            let columns = layout.under_header(&rows[start], &rows[start + 1..])?;
            Ok(Columns { first_edge: start + 1, ..columns })
        }
        FirstRow::Edge => layout.without_header(rows),
        FirstRow::Either => {
            let (row, choice) = (excerpt(&rows[start].text), either(Setting::Titles, "yes", "no"));
            let cause = message!("{row} may be a header or an edge: give {}", choice);
            Err(input.fault_on(rows[start].line, cause))
        }
    }
}
