//! From the rows of one grid to the grid: its labels, and what its borders say of its boxes.

use super::cells;
use super::line::Row;
use crate::Grid;
use crate::grid::{box_rows, is_box_height};

/// A line, and what is wrong there.
pub(super) type Fault = (u64, pleach_core::Message);

/// The rows of a box by the rules or blank lines between the rows, if those are evenly spaced.
pub(super) fn band_height(rows: &[Row]) -> Option<usize> {
    let height = (1..rows.len()).find(|&place| rows[place].follows_break)?;
    let is_even =
        (1..rows.len()).all(|place| rows[place].follows_break == place.is_multiple_of(height));
    (is_even && is_box_height(rows.len(), height)).then_some(height)
}

/// The rows of a box, if the borders show them and do not disagree. A row crosses that many boxes.
fn drawn_box_rows(rows: &[Row]) -> Option<usize> {
    let boxes = rows[0].boxes();
    let is_even = is_box_height(rows.len(), boxes) && rows.iter().all(|row| row.boxes() == boxes);
    match (band_height(rows), is_even.then_some(boxes)) {
        (Some(height), Some(boxes)) if height != boxes => None,
        (height, boxes) => height.or(boxes),
    }
}

/// Whether the cells count up from 0 or from 1.
fn are_labels<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    (0..=1).any(|first| cells.clone().zip(first..).all(|(cell, number)| cell.parse() == Ok(number)))
}

/// Whether the first row and the first column number the others. As clues they would clash in the first box.
fn is_labelled(cells: &[Vec<&str>]) -> bool {
    box_rows(cells.len() - 1).is_some()
        && are_labels(cells[0][1..].iter().copied())
        && are_labels(cells[1..].iter().map(|row| row[0]))
}

/// Reads a grid of `size` from rows that each have `width` cells. There is at least one row.
pub(super) fn grid(mut size: usize, width: usize, mut rows: &[Row]) -> Result<Grid, Fault> {
    let cells_of = |row| {
        let cause = || format!("expected a row of {width} cells, found {}", Row::width(row));
        row.cells(width).ok_or_else(|| (row.line, cause().into()))
    };
    let mut cells = rows.iter().map(cells_of).collect::<Result<Vec<_>, _>>()?;
    if rows.len() * width != size * size {
        let cause = format!("expected a grid of {size} rows, found {}", rows.len());
        return Err((rows[0].line, cause.into()));
    }
    if is_labelled(&cells) {
        cells = cells[1..].iter().map(|row| row[1..].to_vec()).collect();
        (size, rows) = (size - 1, &rows[1..]);
    }
    let grid = cells::grid(size, rows[0].line, cells.iter().flatten().copied());
    let grid =
        grid.map_err(|fault| (rows[fault.cell / cells[0].len()].line, fault.cause.into()))?;
    Ok(Grid { box_rows: drawn_box_rows(rows), ..grid })
}
