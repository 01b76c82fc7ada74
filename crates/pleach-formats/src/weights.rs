//! Files of costs or chances.

use pleach_base::{Map, message};
use pleach_names::{Names, Weights};

use crate::numbers::{Cell, is_number, read_column};
use crate::rows::{Row, Rows};
use crate::{Input, Lines, ReadError, Result, excerpt, foreign};

/// `#12` is a name, and no comment. Nor is a line that starts with a name such as `#jazz--Ann`.
fn is_comment(line: &str, names: &Names) -> bool {
    let is_word = |rest: &str| !rest.starts_with(|c: char| c.is_ascii_digit());
    let is_marked = line.starts_with("//") || line.strip_prefix('#').is_some_and(is_word);
    let starts_with_name = |separator: char| {
        let name = line.split(separator).next().unwrap_or(line);
        name.len() > 2 && names.knows(name.split('=').next().unwrap_or(name))
    };
    is_marked && ![',', ';', '\t', ' '].into_iter().any(starts_with_name)
}

/// A row's name and what stands last. A name may have the separator in it, with or without quotes.
fn name_and_last<'a>(row: &'a Row, separator: char, names: &Names) -> (&'a str, &'a str) {
    let is_name = |name: &str| name.contains(' ') && names.find(name).is_ok();
    let by_comma = row.text.rsplit_once(',').filter(|(name, _)| separator == ' ' && is_name(name));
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
fn columns(header: &Row, rows: &[Row], names: &Names) -> Option<[usize; 2]> {
    let titled = || (0..header.fields.len()).filter(|&column| !header.fields[column].is_empty());
    let all = |column: usize, test: &dyn Fn(&str) -> bool| {
        let passes = |row: &Row| row.fields.get(column).is_some_and(|field| test(field));
        rows.iter().all(|row| row.fields.len() <= header.fields.len() && passes(row))
    };
    let named = titled().find(|&column| all(column, &|name| names.find_weighed(name).is_ok()))?;
    let has_numbers = |&column: &usize| column != named && all(column, &is_number);
    let [numbers] = titled().filter(has_numbers).collect::<Vec<_>>()[..] else { return None };
    Some([named, numbers])
}

/// Reads rows of `NAME[=VALUE],NUMBER`, in the forms that an edge list may have. Under a header,
/// the two columns may be in any order, and among others that have no numbers.
pub fn read_weights(mut input: Input<'_>, names: &Names) -> Result<Weights, ReadError> {
    let other_format = foreign::of_content(&input.peek()?).map(|format| input.foreign(format));
    read_rows(input, names).map_err(|error| other_format.unwrap_or(error))
}

fn read_rows(input: Input<'_>, names: &Names) -> Result<Weights> {
    let mut input = Lines::new(input);
    let Rows { rows, separator, .. } = Rows::read(&mut input, 1, |line| is_comment(line, names))?;
    let is_heading = |row: &&Row| {
        let (name, last) = name_and_last(row, separator, names);
        !last.contains(|c: char| c.is_ascii_digit())
            && row.fields.iter().all(|field| !is_number(field))
            && names.find_weighed(name.trim()).is_err()
    };
    let Some((_, before_last)) = rows.split_last() else {
        return Err(input.fault("expected a name and a number, but the file ends"));
    };
    let (headings, rows) = rows.split_at(before_last.iter().take_while(is_heading).count());
    let columns = headings.last().and_then(|header| columns(header, rows, names));
    let (mut selected, mut cells, mut lines) = (Vec::new(), Vec::new(), Map::default());
    for row @ Row { line, fields, text } in rows {
        let fault = |cause: pleach_base::Message| input.fault_on(*line, cause);
        let (name, last) = match columns {
            Some([name, number]) => (&*fields[name], &*fields[number]),
            None => name_and_last(row, separator, names),
        };
        let last = last.trim();
        if !is_number(last) {
            let is_too_wide = last.parse::<f64>().is_ok_and(|number| !number.is_nan());
            let range = if is_too_wide { " that a double holds" } else { "" };
            let found = excerpt(text);
            return Err(fault(message!("expected a name and a number{range}, found {found}")));
        }
        let entry = names.find_weighed(name.trim()).map_err(|error| fault(error.into()))?;
        if let Some(first) = lines.insert(entry, line) {
            return Err(fault(message!("{} has a number on line {first} already", excerpt(name))));
        }
        selected.push(entry);
        cells.push(Cell { line: *line, text: last.to_owned() });
    }
    let numbers = read_column(&input, &cells, separator)?;
    Ok(selected.into_iter().zip(numbers).collect())
}
