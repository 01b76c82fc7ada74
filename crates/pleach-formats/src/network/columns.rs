//! Which column of an edge list holds what, and whether its first row says so.
//!
//! Where the rows could be read in another way as well, a warning names the option that settles it.

use pleach_base::Set;

use crate::numbers::{double, is_number, is_whole};
use crate::rows::Row;
use crate::suggest::unknown;
use crate::{Lines, ReadError, excerpt};

/// What headers call the two ends, as [`plain`] titles.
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

/// Titles of columns that hold no vertices.
const MEASURES: [&str; 7] = ["weight", "cost", "length", "distance", "km", "capacity", "value"];

pub(super) struct Columns {
    pub(super) ends: [usize; 2],
    /// The header's fields, if there is one.
    pub(super) titles: Vec<String>,
    /// The most fields that a row may have.
    pub(super) width: usize,
    /// Whether a field beside the ends may be text.
    pub(super) has_text: bool,
}

impl Columns {
    /// The attribute that a column gives. The first after the ends needs no title to be `weight`.
    pub(super) fn attribute(&self, column: usize) -> String {
        match self.titles.get(column) {
            Some(title) => title.clone(),
            None if column == self.ends[0].max(self.ends[1]) + 1 => "weight".into(),
            None => format!("column{}", column + 1),
        }
    }
}

/// A title in lower case, with only its letters and digits.
fn plain(title: &str) -> String {
    title.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// The pairs of columns whose titles are those of ends, from the left.
pub(super) fn named_ends(titles: &[impl AsRef<str>]) -> Vec<[usize; 2]> {
    let titles: Vec<String> = titles.iter().map(|title| plain(title.as_ref())).collect();
    let place = |name: &str| titles.iter().position(|title| title == name);
    let mut pairs: Vec<[usize; 2]> =
        END_NAMES.iter().filter_map(|&[a, b]| Some([place(a)?, place(b)?])).collect();
    pairs.sort_by_key(|&[a, b]| a.min(b));
    pairs
}

/// The fields of a column that are not empty.
fn column(rows: &[Row], column: usize) -> impl Iterator<Item = &str> + Clone {
    let fields = rows.iter().filter_map(move |row| row.fields.get(column));
    fields.map(String::as_str).filter(|field| !field.is_empty())
}

/// How many of the first row's two names are those of vertices in other rows.
fn names_again(first: &Row, rest: &[Row]) -> usize {
    let comes_again = |name: &&String| {
        let mut others = rest.iter().filter(|row| row.fields != first.fields);
        others.any(|row| row.fields.iter().take(2).any(|own| own == *name))
    };
    first.fields.iter().take(2).filter(comes_again).count()
}

/// Whether a column has numbers under a word.
fn is_titled(first: &Row, rest: &[Row], place: usize) -> bool {
    let title = &first.fields[place];
    let mut below = column(rest, place).filter(|field| field != title).peekable();
    !is_number(title) && !title.is_empty() && below.peek().is_some() && below.all(is_number)
}

/// Whether a header's first column numbers the rows, as those of R and pandas do.
fn is_numbered(first: &Row, rest: &[Row]) -> bool {
    if first.fields.len() < 3 {
        return false;
    }
    match &*plain(&first.fields[0]) {
        "" => {
            let has_number = |row: &Row| row.fields.first().is_some_and(|field| is_number(field));
            !rest.is_empty() && rest.iter().all(has_number)
        }
        "id" | "index" | "no" | "nr" => is_titled(first, rest, 0),
        _ => false,
    }
}

/// Whether the first column counts the rows, from 0 or from 1.
fn counts_rows(rows: &[Row]) -> bool {
    let counts_from = |start: usize| {
        (start..).zip(rows).all(|(number, row)| row.fields.first() == Some(&number.to_string()))
    };
    rows.len() > 1 && (counts_from(0) || counts_from(1))
}

fn is_header(first: &Row, rest: &[Row]) -> bool {
    let fields = &first.fields;
    if fields.iter().any(|field| field.starts_with('{')) {
        return false;
    }
    let is_alone = fields.len() >= 2 && names_again(first, rest) == 0;
    let is_titled = |place| is_titled(first, rest, place);
    match named_ends(fields).first() {
        Some(_) if fields.len() == 2 && plain(&fields[0]).len() == 1 => {
            is_alone && !rest.is_empty()
        }
        Some(_) if fields.len() == 2 => names_again(first, rest) < 2,
        Some(ends) => {
            (0..fields.len()).all(|place| ends.contains(&place) || !is_number(&fields[place]))
        }
        None if is_numbered(first, rest) => true,
        None if !is_alone => false,
        None => {
            let has_third_word = fields.get(2).is_some_and(|third| !is_number(third));
            (is_titled(0) && (is_titled(1) || has_third_word)) || (2..fields.len()).any(is_titled)
        }
    }
}

/// Whether a first row that is read as an edge may be a header, or the numbers of vertices and edges.
fn may_be_header(first: &Row, rest: &[Row], separator: char) -> bool {
    if rest.len() < 2 || first.fields.len() < 2 {
        return false;
    }
    let names: Set<&str> = column(rest, 0).chain(column(rest, 1)).collect();
    // Vertices with no edge are counted too.
    let has_counts = first.fields.len() == 2
        && first.fields[1] == rest.len().to_string()
        && first.fields[0].parse::<usize>().is_ok_and(|count| {
            let is_within = |name: &&str| name.parse::<usize>().is_ok_and(|own| own <= count);
            count == names.len() || names.iter().all(is_within)
        });
    let has_titles = END_NAMES.iter().any(|pair| pair[0].len() > 1 && first.fields == pair);
    // pandas calls columns 0, 1 and so on.
    let has_places = separator == ','
        && !names.contains("0")
        && (0..).zip(&first.fields).all(|(place, field): (usize, _)| *field == place.to_string());
    has_counts || has_titles || has_places || names_again(first, rest) == 0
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

/// Whether the titles of two columns differ only in a last digit or letter, as `city1` and `city2` do.
fn are_partners(a: &str, b: &str) -> bool {
    let (a, b) = (plain(a), plain(b));
    let stem = a.strip_suffix(['1', 'a']);
    stem.is_some() && stem == b.strip_suffix(['2', 'b'])
}

/// Whether another column than `ends` could hold vertices just as well.
fn has_other_ends(titles: &[String], ends: [usize; 2], rows: &[Row]) -> bool {
    let named = named_ends(titles);
    if !named.is_empty() {
        // Beside other ends, `start` and `end` are times.
        let is_rival = |pair: &[usize; 2]| *pair != ends && plain(&titles[pair[0]]) != "start";
        return named.iter().any(is_rival);
    }
    if are_partners(&titles[ends[0]], &titles[ends[1]]) {
        return false;
    }
    let has_numbered_ends = ends.iter().any(|&end| column(rows, end).all(is_number));
    (ends[1] + 1..titles.len()).any(|place| {
        let mut fields = column(rows, place);
        let may_name = |field: &str| !is_number(field) || (has_numbered_ends && is_whole(field));
        !MEASURES.contains(&&*plain(&titles[place]))
            && fields.clone().count() == rows.len()
            && fields.all(may_name)
    })
}

/// The place of a column that the user gives by its number, or by its title in any letter case.
fn given_column(name: &str, titles: &[String]) -> Result<usize, String> {
    if let Ok(number) = name.parse::<usize>() {
        return number.checked_sub(1).ok_or_else(|| "columns are numbered from 1".into());
    }
    let exact = titles.iter().position(|title| title == name);
    let alike = || titles.iter().position(|title| title.to_lowercase() == name.to_lowercase());
    exact.or_else(alike).ok_or_else(|| unknown("column", name, titles.iter().map(String::as_str)))
}

/// Finds the columns of one table.
struct Layout<'a, 'b> {
    input: &'a mut Lines<'b>,
    separator: char,
}

impl Layout<'_, '_> {
    fn given_ends(&self, first: &Row, titles: &[String]) -> Result<Option<[usize; 2]>, ReadError> {
        let Some([a, b]) = &self.input.options().ends else { return Ok(None) };
        let fault = |cause| self.input.fault_at(Some(first.line), format!("--ends: {cause}"));
        let ends =
            [given_column(a, titles).map_err(fault)?, given_column(b, titles).map_err(fault)?];
        if ends[0] == ends[1] {
            return Err(fault("expected two different columns".into()));
        }
        Ok(Some(ends))
    }

    fn under_header(&mut self, header: &Row, rows: &[Row]) -> Result<Columns, ReadError> {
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
            self.warn_of_row_numbers(header);
        } else if given.is_none() && titles.len() > 2 && has_other_ends(&titles, ends, rows) {
            let [a, b] = ends.map(|end| excerpt(&titles[end]));
            self.input.warn(
                Some(header.line),
                format!("the columns {a} and {b} are read as the ends: name the right two with --ends A,B"),
            );
        }
        let mut met = Set::default();
        if let Some(twice) =
            titles.iter().find(|title| !title.is_empty() && !met.insert(title.to_string()))
        {
            let cause = format!("two columns have the title {}: rename one", excerpt(twice));
            self.input.warn(Some(header.line), cause);
        }
        Ok(Columns { ends, width: titles.len().max(3), has_text: titles.len() > 2, titles })
    }

    fn warn_of_row_numbers(&mut self, first: &Row) {
        self.input.warn(
            Some(first.line),
            "the first column is read as an end, but may number the rows: give --ends 1,2 or --ends 2,3",
        );
    }

    fn without_header(&mut self, rows: &[Row]) -> Result<Columns, ReadError> {
        let first = &rows[0];
        if let Some(ends) = self.given_ends(first, &[])? {
            let width = first.fields.len().max(3);
            return Ok(Columns { ends, titles: Vec::new(), width, has_text: true });
        }
        let is_even = rows.iter().all(|row| row.fields.len() == first.fields.len());
        let width = if is_even { first.fields.len().max(3) } else { 3 };
        let are_whole = |place: usize| column(rows, place).all(is_whole);
        // A path that is listed in order counts its rows too.
        let is_path = || column(rows, 1).zip(column(&rows[1..], 0)).all(|(end, next)| end == next);
        if is_even && first.fields.len() > 2 && are_whole(2) && counts_rows(rows) && !is_path() {
            self.warn_of_row_numbers(first);
        } else if width > 3 && are_whole(2) && are_whole(3) {
            self.input.warn(
                Some(first.line),
                "each row is read as one edge and its numbers, not as a list of neighbours: if that is right, give --ends 1,2",
            );
        }
        Ok(Columns { ends: [0, 1], titles: Vec::new(), width, has_text: false })
    }
}

/// The columns of `rows`, which are not empty, and the rows that come after any header.
pub(super) fn find<'r>(
    input: &mut Lines<'_>,
    mut rows: &'r [Row],
    separator: char,
) -> Result<(Columns, &'r [Row]), ReadError> {
    let options = input.options().clone();
    if options.ends.is_none() && is_matrix(rows) {
        let cause = "this is an adjacency matrix, which Pleach does not read; if each row is an edge, give --ends 1,2";
        return Err(input.fault_at(Some(rows[0].line), cause));
    }
    let gives_title = options.ends.iter().flatten().any(|name| !is_whole(name));
    let has_header = options.titles.or(gives_title.then_some(true));
    let has_header_in =
        |rows: &[Row]| has_header.unwrap_or_else(|| is_header(&rows[0], &rows[1..]));

    // Captions may stand above a header.
    let captions = rows.iter().take_while(|row| row.fields.len() == 1).count();
    if (1..rows.len()).contains(&captions) && has_header_in(&rows[captions..]) {
        rows = &rows[captions..];
    }
    let (first, rest) = (&rows[0], &rows[1..]);
    let mut layout = Layout { input, separator };
    if has_header_in(rows) {
        return Ok((layout.under_header(first, rest)?, rest));
    }
    if has_header.is_none() && may_be_header(first, rest, separator) {
        layout.input.warn(
            Some(first.line),
            "this row is read as an edge, but may be a header: give --titles yes or --titles no",
        );
    }
    Ok((layout.without_header(rows)?, rows))
}
