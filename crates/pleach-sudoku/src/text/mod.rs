//! Reading puzzles in the forms that collections and programs use.

mod cells;
mod line;

use std::collections::VecDeque;
use std::ops::Range;

use line::{Line, Row};
use pleach_formats::{Input, Lines, ReadError};

use crate::Grid;
use crate::grid::{box_rows, size_with};

/// Rows with no break between them are held back up to this many, so that a row too many or too
/// few spoils one puzzle and is not carried into the next.
const HELD_ROWS: usize = 100;

/// The puzzles of a text, read as a stream.
///
/// A puzzle is one line, which may have other fields, or a grid of rows with any borders. A
/// malformed one is an error in its place, after which the reading goes on.
#[derive(Debug)]
pub struct Puzzles<'a> {
    lines: Lines<'a>,
    /// The rows since the last break, and the bands of a grid that blank lines cut through.
    paragraph: Vec<Row>,
    bands: Vec<Row>,
    ready: VecDeque<Result<Grid, ReadError>>,
    in_puzzle_section: bool,
    has_begun: bool,
    has_ended: bool,
}

/// The width that most of the rows have, among those that a grid can have.
fn common_width(rows: &[Row]) -> Option<usize> {
    let widths: Vec<usize> =
        rows.iter().map(Row::width).filter(|&width| box_rows(width).is_some()).collect();
    widths.iter().copied().max_by_key(|width| widths.iter().filter(|&other| other == width).count())
}

/// The rows that hold grids and how far apart the grids are, if the rows come out even.
///
/// An empty row of a spreadsheet is a row of blanks, unless there is one in every gap between the
/// grids. One before the first grid is a gap only if no grid has such a row.
fn sheet_layout(size: usize, rows: &[Row], go_on: bool) -> Option<(Range<usize>, usize)> {
    let last_filled = rows.iter().rposition(|row| !row.is_empty).unwrap_or(0);
    let layouts = [(0, size + 1), (1, size + 1), (1, size), (0, size)];
    layouts.into_iter().find_map(|(first, stride)| {
        let end = if go_on {
            rows.len()
        } else {
            first + last_filled.saturating_sub(first) / stride * stride + size
        };
        let fits = |(index, row): (usize, &Row)| {
            let is_gap = index < first || (index - first) % stride == size;
            is_gap == row.is_empty || (first == 0 && !is_gap)
        };
        (end > last_filled && rows.get(..end)?.iter().enumerate().all(fits))
            .then_some((first..end, stride))
    })
}

impl<'a> Puzzles<'a> {
    /// Starts to read.
    pub fn new(input: Input<'a>) -> Self {
        Self {
            lines: Lines::new(input),
            paragraph: Vec::new(),
            bands: Vec::new(),
            ready: VecDeque::new(),
            in_puzzle_section: true,
            has_begun: false,
            has_ended: false,
        }
    }

    fn emit(&mut self, puzzle: Result<Grid, (u64, String)>) {
        self.has_begun = true;
        self.ready
            .push_back(puzzle.map_err(|(line, cause)| self.lines.fault_at(Some(line), cause)));
    }

    /// Reads a grid of `size` whose every row has `width` cells.
    fn emit_grid(&mut self, size: usize, width: usize, rows: &[Row]) {
        let cells_of = |row| {
            Row::cells(row, width).ok_or_else(|| {
                (row.line, format!("expected a row of {width} cells, found {}", row.width()))
            })
        };
        let grid = rows.iter().map(cells_of).collect::<Result<Vec<_>, _>>().and_then(|cells| {
            if rows.len() * width != size * size {
                return Err((
                    rows[0].line,
                    format!("expected a grid of {size} rows, found {}", rows.len()),
                ));
            }
            let read = cells::grid(size, rows[0].line, cells.iter().flatten().copied());
            read.map_err(|fault| (rows[fault.cell / width].line, fault.cause))
        });
        self.emit(grid);
    }

    /// Ends a grid that was being put together from bands, whole or not.
    fn flush_bands(&mut self) {
        let bands = std::mem::take(&mut self.bands);
        if !bands.is_empty() {
            let size = common_width(&bands).unwrap_or(9);
            self.emit_grid(size, size, &bands);
        }
    }

    /// Reads the rows since the last break. If they `go_on`, the last few are kept for later.
    fn flush_paragraph(&mut self, go_on: bool) {
        let mut rows = std::mem::take(&mut self.paragraph);
        let uses_dashes = rows
            .iter()
            .chain(&self.bands)
            .any(|row| !row.is_dashes && row.chars().any(|c| c == '-'));
        rows.retain(|row| uses_dashes || !row.is_dashes);
        let width = common_width(&rows);
        let size = width.unwrap_or(9);
        let is_count = |row: &Row| {
            row.width() < 9 && row.words().count() == 1 && row.chars().all(|c| c.is_ascii_digit())
        };
        let is_header = !self.has_begun
            && self.bands.is_empty()
            && matches!(&rows[..], [only] if is_count(only) && only.width() != 4);
        if is_header || rows.iter().all(|row| row.is_empty) && rows.len() != size {
            return;
        }
        // Sixteen cells with no value past 4 are a small puzzle, not a row of a large one.
        let is_small =
            |row: &Row| row.chars().all(|c| !c.is_alphanumeric() || "01234xX".contains(c));
        if size == 16
            && self.bands.is_empty()
            && rows.iter().all(is_small)
            && rows.iter().all(|row| row.chars().count() <= 17)
        {
            for row in rows.chunks(1) {
                self.emit_grid(4, 16, row);
            }
            return;
        }
        // Long lines that no grid could have as rows are puzzles that were cut short.
        if width.is_none() && rows.iter().all(|row| row.width() >= 12) {
            self.flush_bands();
            for row in rows.chunks(1) {
                self.emit_grid(9, 81, row);
            }
            return;
        }
        let is_band = rows.len() < size;
        if self.bands.len() + rows.len() > size {
            self.flush_bands();
        }
        if is_band {
            self.bands.extend(rows);
            if self.bands.len() >= common_width(&self.bands).unwrap_or(size) {
                self.flush_bands();
            }
            return;
        }
        self.emit_grids(size, rows, go_on);
    }

    /// Reads grids that follow each other with no break in the text.
    fn emit_grids(&mut self, size: usize, mut rows: Vec<Row>, go_on: bool) {
        let layout = sheet_layout(size, &rows, go_on);
        if layout.is_none() && rows.iter().any(|row| row.is_empty) {
            return self.emit_grid(size, size, &rows);
        }
        let (Range { mut start, end }, stride) = layout.clone().unwrap_or((0..rows.len(), size));
        rows.truncate(end);
        while start < rows.len() && !(go_on && rows.len() - start < 3 * size) {
            // A few rows that are left over are more likely this grid's than the start of another.
            let is_last = layout.is_none() && 2 * (rows.len() - start) <= 3 * size;
            let end = if is_last { rows.len() } else { rows.len().min(start + size) };
            self.emit_grid(size, size, &rows[start..end]);
            start = end + (stride - size);
        }
        self.paragraph = rows.split_off(start.min(rows.len()));
    }

    fn flush(&mut self) {
        if !self.paragraph.is_empty() {
            self.flush_paragraph(false);
        }
        self.flush_bands();
    }

    fn read_line(&mut self) {
        let number = self.lines.number();
        match Line::new(number, self.lines.line(), self.lines.raw_line()) {
            Line::Section(has_puzzles) => {
                self.flush();
                self.in_puzzle_section = has_puzzles;
            }
            _ if !self.in_puzzle_section => {}
            Line::Rule => {}
            Line::Blank => self.flush_paragraph(false),
            Line::Title => self.flush(),
            Line::Puzzle(text) => {
                let puzzle = cells::whole_puzzle(number, text).map_err(|cause| (number, cause));
                self.flush();
                self.emit(puzzle);
            }
            Line::Row(row) if row.width() > 25 && !row.is_empty && !row.is_dashes => {
                self.flush();
                let size = size_with(row.width()).unwrap_or(9);
                self.emit_grid(size, size * size, &[row]);
            }
            Line::Row(row) => {
                self.paragraph.push(row);
                if self.paragraph.len() >= HELD_ROWS {
                    self.flush_paragraph(true);
                }
            }
        }
    }
}

impl Iterator for Puzzles<'_> {
    type Item = Result<Grid, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && !self.has_ended {
            match self.lines.advance() {
                Ok(true) => self.read_line(),
                end => {
                    self.has_ended = true;
                    self.flush();
                    let none = || {
                        (!self.has_begun)
                            .then(|| self.lines.fault_at(None, "expected a Sudoku, but found none"))
                    };
                    self.ready.extend(end.err().or_else(none).map(Err));
                }
            }
        }
        self.ready.pop_front()
    }
}
