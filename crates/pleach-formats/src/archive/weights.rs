//! Numbers for the values of variables, and files of them.

use pleach_base::Map;
use pleach_core::Var;

use super::{Finder, Values};
use crate::numbers::{Cell, is_number, read_column};
use crate::rows::{Row, Rows};
use crate::{Input, Lines, ReadError, excerpt, foreign};

/// A number for some values of some variables. It is NaN where a file has text in its place.
#[derive(Clone, Debug, Default)]
pub struct Weights(pub(super) Vec<(Var, u32, f64)>);

impl FromIterator<(Var, u32, f64)> for Weights {
    fn from_iter<I: IntoIterator<Item = (Var, u32, f64)>>(entries: I) -> Self {
        Self(entries.into_iter().collect())
    }
}

/// `#12` is a name, and no comment. Nor is a line that starts with a name such as `#jazz--Ann`.
fn is_comment(line: &str, finder: &Finder<'_>) -> bool {
    let is_marked = line.starts_with("//")
        || line
            .strip_prefix('#')
            .is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()));
    let starts_with_name = |separator: char| {
        let name = line.split(separator).next().unwrap_or(line);
        name.len() > 2 && finder.knows(name.split('=').next().unwrap_or(name))
    };
    is_marked && ![',', ';', '\t', ' '].into_iter().any(starts_with_name)
}

/// The variable and the value of a row's name, which needs a value unless it is Boolean.
pub fn select(finder: &Finder<'_>, name: &str) -> Result<(Var, u32), String> {
    match finder.label(name) {
        Ok(label) if label.values == Values::Boolean => Ok((label.var, 1)),
        Ok(_) => Err(format!("{} has many values: expected NAME=VALUE", excerpt(name))),
        Err(error) if !name.contains('=') => Err(error.to_string()),
        Err(_) => finder.assignment(name).map_err(|error| error.to_string()),
    }
}

/// A row's name and what stands last. A name may have the separator in it, with or without quotes.
fn name_and_last<'a>(row: &'a Row, separator: char, finder: &Finder<'_>) -> (&'a str, &'a str) {
    let by_comma = row
        .text
        .rsplit_once(',')
        .filter(|split| separator == ' ' && split.0.contains(' ') && finder.label(split.0).is_ok());
    match &row.fields[..] {
        _ if let Some(split) = by_comma => split,
        [name, last] => (name, last),
        [_, .., last] => {
            let split = row.text.trim_end_matches(separator).rsplit_once(separator);
            (split.map_or("", |split| split.0), last)
        }
        [name] if separator != ' ' => (name, ""),
        _ => (&row.text, ""),
    }
}

/// Under a header: the first column of names, and the other one that has numbers, if just one has.
fn columns(header: &Row, rows: &[Row], finder: &Finder<'_>) -> Option<[usize; 2]> {
    let titled = || (0..header.fields.len()).filter(|&column| !header.fields[column].is_empty());
    let all = |column: usize, test: &dyn Fn(&str) -> bool| {
        rows.iter().all(|row| {
            row.fields.len() <= header.fields.len()
                && row.fields.get(column).is_some_and(|field| test(field))
        })
    };
    let names = titled().find(|&column| all(column, &|name| select(finder, name).is_ok()))?;
    let has_numbers = |&column: &usize| column != names && all(column, &is_number);
    let [numbers] = titled().filter(has_numbers).collect::<Vec<_>>()[..] else { return None };
    Some([names, numbers])
}

impl Weights {
    /// Each variable, value and number.
    pub fn iter(&self) -> impl Iterator<Item = (Var, u32, f64)> {
        self.0.iter().copied()
    }

    /// Reads rows of `NAME[=VALUE],NUMBER`, in the forms that an edge list may have. Under a header,
    /// the two columns may be in any order, and among others that have no numbers.
    pub fn read(mut input: Input<'_>, finder: &Finder<'_>) -> Result<Self, ReadError> {
        let other_format = foreign::of_content(&input.peek()?).map(|format| input.foreign(format));
        Self::read_rows(input, finder).map_err(|error| other_format.unwrap_or(error))
    }

    fn read_rows(input: Input<'_>, finder: &Finder<'_>) -> Result<Self, ReadError> {
        let mut input = Lines::new(input);
        let Rows { rows, separator, .. } =
            Rows::read(&mut input, 1, |line| is_comment(line, finder))?;
        let is_heading = |row: &&Row| {
            let (name, last) = name_and_last(row, separator, finder);
            !last.contains(|c: char| c.is_ascii_digit())
                && row.fields.iter().all(|field| !is_number(field))
                && select(finder, name.trim()).is_err()
        };
        let Some((_, before_last)) = rows.split_last() else {
            return Err(input.fault("expected a name and a number, but the file ends"));
        };
        let (headings, rows) = rows.split_at(before_last.iter().take_while(is_heading).count());
        let columns = headings.last().and_then(|header| columns(header, rows, finder));
        let (mut selected, mut cells, mut lines) = (Vec::new(), Vec::new(), Map::default());
        for row @ Row { line, fields, text } in rows {
            let fault = |cause: String| input.fault_at(Some(*line), cause);
            let (name, last) = match columns {
                Some([name, number]) => (&*fields[name], &*fields[number]),
                None => name_and_last(row, separator, finder),
            };
            let last = last.trim();
            if !is_number(last) {
                let is_too_wide = last.parse::<f64>().is_ok_and(|number| !number.is_nan());
                let range = if is_too_wide { " that a double holds" } else { "" };
                let found = excerpt(text);
                return Err(fault(format!("expected a name and a number{range}, found {found}")));
            }
            let (var, value) = select(finder, name.trim()).map_err(fault)?;
            if let Some(first) = lines.insert((var, value), line) {
                return Err(fault(format!(
                    "{} has a number on line {first} already",
                    excerpt(name)
                )));
            }
            selected.push((var, value));
            cells.push(Cell { line: *line, text: last.to_owned() });
        }
        let numbers = read_column(&input, &cells, separator)?;
        let entries = selected.into_iter().zip(numbers);
        Ok(entries.map(|((var, value), number)| (var, value, number)).collect())
    }
}
