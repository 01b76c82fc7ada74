//! Whether the first row of an edge list is a header, and which of its titles are those of the ends.

use pleach_base::Set;

use crate::numbers::is_number;
use crate::rows::Row;

/// What headers call the two ends, as [`plain`] titles.
const END_NAMES: [[&str; 2]; 18] = [
    ["source", "target"],
    ["source", "destination"],
    ["source", "dest"],
    ["source", "sink"],
    ["from", "to"],
    ["src", "dst"],
    ["src", "dest"],
    ["origin", "destination"],
    ["origin", "dest"],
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

/// What the first row of a table is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FirstRow {
    Header,
    Edge,
    /// Nothing in the file says which.
    Either,
}

/// A title in lower case, with only its letters and digits.
pub(super) fn plain(title: &str) -> String {
    title.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// Whether two plain titles are the same but for the words of a pair of ends, as `sourceid` and `targetid` are.
fn are_ends(first: &str, second: &str, [from, to]: [&str; 2]) -> bool {
    let is_word = from.len() > 2 && !from.contains(['1', '2']);
    let by_start =
        first.strip_prefix(from).is_some_and(|rest| second.strip_prefix(to) == Some(rest));
    let by_end = first.strip_suffix(from).is_some_and(|rest| second.strip_suffix(to) == Some(rest));
    [first, second] == [from, to] || (is_word && (by_start || by_end))
}

/// The pairs of columns whose titles are those of ends, from the left.
pub(super) fn named_ends(titles: &[impl AsRef<str>]) -> Vec<[usize; 2]> {
    /// No header has its ends further right, and each title is compared with each other.
    const MOST_TITLES: usize = 200;
    let titles = Vec::from_iter(titles.iter().take(MOST_TITLES).map(|title| plain(title.as_ref())));
    let mut pairs = Vec::new();
    for (a, first) in titles.iter().enumerate() {
        for (b, second) in titles.iter().enumerate() {
            if END_NAMES.iter().any(|&words| are_ends(first, second, words)) {
                pairs.push([a, b]);
            }
        }
    }
    pairs.sort_by_key(|&[a, b]| a.min(b));
    pairs
}

/// Whether the titles of two columns differ only in a last digit or letter, as `city1` and `city2` do.
pub(super) fn are_partners(a: &str, b: &str) -> bool {
    let (a, b) = (plain(a), plain(b));
    let stem = a.strip_suffix(['1', 'a']);
    stem.is_some() && stem == b.strip_suffix(['2', 'b'])
}

/// The fields of a column that are not empty.
pub(super) fn column(rows: &[Row], column: usize) -> impl Iterator<Item = &str> + Clone {
    let fields = rows.iter().filter_map(move |row| row.fields.get(column));
    fields.map(String::as_str).filter(|field| !field.is_empty())
}

/// How many of the first row's two names are those of vertices in other rows.
fn names_again(first: &Row, rest: &[Row]) -> usize {
    let comes_again = |name: &&String| {
        let mut others = rest.iter().filter(|row| row.fields != first.fields);
        others.any(|row| row.fields.iter().take(2).any(|field| field == *name))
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
pub(super) fn is_numbered(first: &Row, rest: &[Row]) -> bool {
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

/// The number of vertices, if the first row may be that and the number of edges, as in a programming contest's input or
/// a matrix of coordinates.
pub(super) fn counted_vertices(first: &Row, rest: &[Row]) -> Option<usize> {
    let (vertices, edges) = match &first.fields[..] {
        [vertices, edges] => (vertices, edges),
        [vertices, again, edges] if vertices == again => (vertices, edges),
        _ => return None,
    };
    let count = vertices.parse::<usize>().ok().filter(|_| *edges == rest.len().to_string())?;
    let names: Set<&str> = column(rest, 0).chain(column(rest, 1)).collect();
    // Vertices with no edge are counted too.
    let is_within = |name: &&str| name.parse::<usize>().is_ok_and(|number| number <= count);
    let has_words = names.iter().all(|name| !is_number(name));
    (count == names.len() || names.iter().all(is_within) || (has_words && count > names.len()))
        .then_some(count)
}

/// For a first row that has the titles of ends. Vertices can have such names too.
fn under_titles_of_ends(first: &Row, rest: &[Row], ends: [usize; 2]) -> FirstRow {
    let fields = &first.fields;
    if fields.len() > 2 {
        let is_title = |place: usize| ends.contains(&place) || !is_number(&fields[place]);
        return if (0..fields.len()).all(is_title) { FirstRow::Header } else { FirstRow::Edge };
    }
    // Below `node1 node2`, a vertex `node3` shows that those may be vertices.
    let stem = |name: &str| plain(name.trim_end_matches(|c: char| c.is_ascii_digit()));
    let is_letter = plain(&fields[0]).len() == 1;
    let has_kin =
        fields[0].ends_with('1') && column(rest, 0).any(|name| stem(name) == stem(&fields[0]));
    match names_again(first, rest) {
        0 if is_letter && rest.is_empty() => FirstRow::Edge,
        0 if !has_kin => FirstRow::Header,
        1.. if is_letter || has_kin => FirstRow::Edge,
        _ => FirstRow::Either,
    }
}

/// Whether a first row whose names are in no other row is written as the others are, and not as titles would be.
fn is_like_the_rest(first: &Row, rest: &[Row]) -> bool {
    let (ends, mut others) = (&first.fields[..2], column(rest, 0).chain(column(rest, 1)));
    let is_letter = |name: &str| name.chars().count() == 1 && !is_number(name);
    let is_tuple = |name: &String| name.starts_with('(');
    (ends.iter().all(|name| is_number(name)) && others.clone().any(is_number))
        || ends.iter().all(is_tuple)
        || (ends.iter().all(|name| is_letter(name))
            && others.all(is_letter)
            && plain(&ends[0]) != "x")
}

pub(super) fn first_row(first: &Row, rest: &[Row], separator: char) -> FirstRow {
    let fields = &first.fields;
    if fields.len() < 2 || fields.iter().any(|field| field.starts_with('{')) {
        return FirstRow::Edge;
    } else if let Some(&ends) = named_ends(fields).first() {
        return under_titles_of_ends(first, rest, ends);
    } else if is_numbered(first, rest) {
        return FirstRow::Header;
    } else if rest.is_empty() {
        return FirstRow::Edge;
    }
    let is_alone = names_again(first, rest) == 0;
    let is_titled = |place| is_titled(first, rest, place);
    let has_third_word = fields.get(2).is_some_and(|third| !is_number(third));
    let has_titled_ends = || is_titled(0) && (is_titled(1) || has_third_word);
    if is_alone && (has_titled_ends() || (2..fields.len()).any(is_titled)) {
        return FirstRow::Header;
    }
    // pandas calls columns 0, 1 and so on.
    let has_places = separator == ','
        && !column(rest, 0).chain(column(rest, 1)).any(|name| name == "0")
        && (0..).zip(fields).all(|(place, field): (usize, _)| *field == place.to_string());
    // No title is a number or an arrow.
    let is_arrow = |field: &String| field.contains(['>', '<', '→', '←', '↔']) || field == "--";
    let is_marked =
        fields[2..].iter().any(|field| is_number(field)) || fields[..2].iter().any(is_arrow);
    let may_be_titles = is_alone && !is_marked && !is_like_the_rest(first, rest);
    let is_doubtful = may_be_titles || has_places || counted_vertices(first, rest).is_some();
    if is_doubtful { FirstRow::Either } else { FirstRow::Edge }
}
