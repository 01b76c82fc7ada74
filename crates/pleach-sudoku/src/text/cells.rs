//! From the cells as they were written to a grid.

use pleach_formats::excerpt;

use super::line::{PENCIL_MARKS, characters, is_blank_mark};
use crate::Grid;
use crate::grid::{Symbols, size_with};

/// `X` as a digit. No grid that is written from 0 has it as a value, so there it is a blank.
const CROSS: u32 = 33;

/// Why a cell could not be read, and which.
pub(super) struct Fault {
    pub(super) cell: usize,
    pub(super) cause: String,
}

fn digit(cell: &str) -> Option<u32> {
    match cell.as_bytes() {
        &[byte] => char::from(byte).to_digit(36),
        _ => None,
    }
}

fn is_blank(cell: &str) -> bool {
    cell.chars().all(is_blank_mark)
}

/// Large grids are written from 1, from 0, from A, or in decimal. The cells show which.
fn symbols<'a>(size: usize, cells: impl Iterator<Item = &'a str> + Clone) -> Symbols {
    let has = |wanted: std::ops::RangeInclusive<u32>| {
        cells.clone().filter_map(digit).filter(|d| wanted.contains(d)).count()
    };
    if size <= 9 {
        Symbols::From(1)
    } else if cells.clone().any(|cell| cell.len() > 1 && !is_blank(cell)) {
        Symbols::Numbers
    } else if has(1..=9) == 0
        && has(10..=35) > 0
        && (has(size as u32 + 1..=35) > 0 || has(0..=0) == 0 || has(0..=0) > size)
    {
        Symbols::From(10)
    } else if (1..=size).contains(&has(0..=0)) && has(size as u32..=35) == has(CROSS..=CROSS) {
        Symbols::From(0)
    } else {
        Symbols::From(1)
    }
}

/// The candidates that a cell stands for.
fn candidates(size: usize, symbols: Symbols, cell: &str) -> Option<u32> {
    let value = |number: u32, first: u32| {
        number.checked_sub(first).filter(|&bit| bit < size as u32).map(|bit| 1 << bit)
    };
    let written = match (symbols, digit(cell)) {
        (Symbols::Numbers, _) => cell.parse().ok().and_then(|number| value(number, 1)),
        (Symbols::From(first), Some(digit)) => value(digit, first),
        (Symbols::From(_), None) => {
            cell.chars().try_fold(0, |all, c| Some(all | value(c.to_digit(10)?, 1)?))
        }
    };
    written.or_else(|| is_open(cell).then_some((1 << size) - 1))
}

/// The place and the cause of a mark that is taken as a blank, but may be the one value that the grid lacks. That
/// is so where other blanks are written in another way.
fn doubtful_blank<'a>(
    size: usize,
    symbols: Symbols,
    mut cells: impl Iterator<Item = &'a str> + Clone,
) -> Option<Fault> {
    let last = 1 << (size - 1);
    let has_last = || cells.clone().any(|cell| candidates(size, symbols, cell) == Some(last));
    let is_mark = |cell: &str| cell == "0" || size == 10 && cell.eq_ignore_ascii_case("x");
    let marks = cells.clone().filter(|cell| is_mark(cell)).count();
    let is_from_one = matches!(symbols, Symbols::From(1) | Symbols::Numbers);
    if !is_from_one || !(1..=size).contains(&marks) || has_last() || !cells.clone().any(is_blank) {
        return None;
    }
    let cause = format!(
        "blanks are written in two ways, so one of them may be a value: write all blanks alike, and the values \
         from 1 to {size}"
    );
    Some(Fault { cell: cells.position(is_mark)?, cause })
}

/// Whether a grid of this size has a value for each of the cells.
pub(super) fn fit<'a>(size: usize, mut cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    let symbols = symbols(size, cells.clone());
    cells.all(|cell| candidates(size, symbols, cell).is_some())
}

/// Whether a cell is no clue.
pub(super) fn is_open(cell: &str) -> bool {
    is_blank(cell) || matches!(cell, "0" | "00" | "x" | "X")
}

/// Reads the `size * size` cells of a grid that began on `line`.
pub(super) fn grid<'a>(
    size: usize,
    line: u64,
    cells: impl Iterator<Item = &'a str> + Clone,
) -> Result<Grid, Fault> {
    let symbols = symbols(size, cells.clone());
    let mut read = Vec::with_capacity(size * size);
    for (cell, text) in cells.clone().enumerate() {
        let Some(candidates) = candidates(size, symbols, text) else {
            let (row, column) = (cell / size + 1, cell % size + 1);
            let expected = format!("a blank or one of {size} values at r{row}c{column}");
            let cause = format!("expected {expected}, found {}", excerpt(text));
            return Err(Fault { cell, cause });
        };
        read.push(candidates);
    }
    let grid = Grid { size, cells: read, symbols, line: Some(line), box_rows: None };
    doubtful_blank(size, symbols, cells).map_or(Ok(grid), Err)
}

/// Reads a puzzle that has a character for each cell, or one for each candidate.
pub(super) fn whole_puzzle(line: u64, text: &str) -> Result<Grid, String> {
    let length = text.chars().count();
    if length != PENCIL_MARKS {
        let cause =
            || format!("expected 81 cells (or 16, 36, 64, 100, 144, 256 or 625), found {length}");
        let size = size_with(length).ok_or_else(cause)?;
        return grid(size, line, characters(text)).map_err(|fault| fault.cause);
    }
    let mut cells = vec![0; 81];
    for (place, mark) in characters(text).enumerate() {
        let value = place as u32 % 9 + 1;
        if digit(mark) == Some(value) {
            cells[place / 9] |= 1 << (value - 1);
        } else if !is_blank(mark) && mark != "0" {
            let expected = format!("a blank or the candidate {value} at character {}", place + 1);
            return Err(format!("expected {expected}, found {}", excerpt(mark)));
        }
    }
    Ok(Grid { size: 9, cells, symbols: Symbols::From(1), line: Some(line), box_rows: None })
}
