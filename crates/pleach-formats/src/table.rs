//! Tables of solutions, with a column for each variable.

use pleach_base::{Map, message};
use pleach_names::Names;

use crate::rows::{Row, Rows};
use crate::{Input, Lines, ReadError, excerpt};

/// The line of a row, and for each cell that is not empty, the place of its variable and the number of its value.
type Assignment = (u64, Vec<(usize, i64)>);

/// Reads a header of names and then rows of values, in the forms that an edge list may have.
pub fn read_table(input: Input<'_>, names: &Names) -> Result<Vec<Assignment>, ReadError> {
    let mut input = Lines::new(input);
    let Rows { rows, .. } = Rows::read(&mut input, 1, |line| line.starts_with("# "))?;
    let [header, _, ..] = &rows[..] else {
        return Err(
            input.fault("expected a header of names and then rows of values, as in a CSV file")
        );
    };
    let (mut places, mut columns) = (Vec::new(), Map::default());
    for (column, title) in (1..).zip(&header.fields) {
        // An apostrophe keeps a spreadsheet from taking a name for a formula.
        let name = title.strip_prefix('\'').filter(|_| !names.knows(title)).unwrap_or(title);
        let place = names.find(name).map_err(|error| input.fault_on(header.line, error))?;
        if let Some(first) = columns.insert(place, column) {
            let cause = message!("columns {first} and {column} are both {}", excerpt(name));
            return Err(input.fault_on(header.line, cause));
        }
        places.push(place);
    }
    let assignment = |Row { line, fields, .. }: &Row| {
        if fields.len() > places.len() {
            let (found, most) = (fields.len(), places.len());
            return Err(
                input.fault_on(*line, format!("the row has {found} cells, and the header {most}"))
            );
        }
        let cells = places.iter().zip(fields).filter(|(_, text)| !text.is_empty());
        let values =
            cells.map(|(&place, text)| Ok((place, names.labels()[place].number_named(text)?)));
        let values = values.collect::<pleach_base::Result<_>>();
        Ok((*line, values.map_err(|error| input.fault_on(*line, error))?))
    };
    rows[1..].iter().map(assignment).collect()
}
