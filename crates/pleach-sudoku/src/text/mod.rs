//! Reading puzzles in the forms that collections and programs use.

mod cells;
mod line;
mod rows;
mod sheet;

use std::collections::{BTreeSet, VecDeque};

use line::{Line, Row, WIDEST};
use pleach_core::{Setting, message};
use pleach_formats::{Input, Lines, ReadError};
use rows::Fault;
use sheet::{Sheet, Stack};

use crate::grid::{box_rows, check_box, size_with};
use crate::{Grid, Rules};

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
    /// The rows and the columns of a box, if the user gave them.
    box_shape: Option<(usize, usize)>,
    /// Whether a title stands right above the paragraph, and whether the last line was a rule or blank.
    is_titled: bool,
    follows_break: bool,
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

/// Whether a row may be a whole 4×4 puzzle: about 16 cells, with no value past 4.
fn may_be_small_puzzle(row: &Row) -> bool {
    row.chars().count() <= 17 && row.chars().all(|c| !c.is_alphanumeric() || "01234xX".contains(c))
}

/// Drops the rows of dashes that are rules. They are cells only as wide as the other rows, where those have dashes.
fn drop_rules(rows: &mut Vec<Row>, bands: &[Row]) {
    let others = || rows.iter().chain(bands).filter(|row| !row.is_dashes);
    let uses_dashes = others().any(|row| row.chars().any(|c| c == '-'));
    let widths = BTreeSet::from_iter(others().filter(|_| uses_dashes).map(Row::width));
    let mut follows_rule = false;
    rows.retain_mut(|row| {
        row.follows_break |= follows_rule;
        follows_rule = row.is_dashes && !widths.contains(&row.width());
        !follows_rule
    });
}

impl<'a> Puzzles<'a> {
    /// Starts to read.
    pub fn new(input: Input<'a>) -> Self {
        Self {
            lines: Lines::new(input),
            paragraph: Vec::new(),
            bands: Vec::new(),
            ready: VecDeque::new(),
            box_shape: None,
            is_titled: false,
            follows_break: false,
            in_puzzle_section: true,
            has_begun: false,
            has_ended: false,
        }
    }

    /// Says that every puzzle has boxes of so many rows and columns. That also settles its size, where the text
    /// could be read in two ways.
    pub fn with_boxes(self, rows: usize, columns: usize) -> pleach_core::Result<Self> {
        check_box(rows, columns)?;
        Ok(Self { box_shape: Some((rows, columns)), ..self })
    }

    fn given_size(&self) -> Option<usize> {
        self.box_shape.map(|(rows, columns)| rows * columns)
    }

    fn emit(&mut self, puzzle: Result<Grid, Fault>) {
        let puzzle = puzzle.and_then(|grid| {
            let Some((rows, columns)) = self.box_shape else { return Ok(grid) };
            if rows * columns == grid.size {
                return Ok(Grid { box_rows: Some(rows), ..grid });
            }
            let cause = format!("a {0}×{0} grid cannot have boxes of {rows}x{columns}", grid.size);
            Err((grid.line.unwrap_or(1), cause.into()))
        });
        self.has_begun = true;
        let puzzle = puzzle.map_err(|(line, cause)| self.lines.fault_at(Some(line), cause));
        self.ready.push_back(puzzle);
    }

    /// Reads each row as a whole puzzle.
    fn emit_each(&mut self, size: usize, rows: &[Row]) {
        for row in rows.chunks(1).filter(|row| !row[0].is_empty) {
            self.emit(rows::grid(size, size * size, row));
        }
    }

    /// Reads the rows of one grid. Sixteen cells with no value past 4 may instead be a puzzle each.
    fn emit_grid(&mut self, size: usize, rows: &[Row]) {
        let grid = rows::grid(size, size, rows);
        if size != 16 || self.given_size() == Some(16) || !rows.iter().all(may_be_small_puzzle) {
            return self.emit(grid);
        }
        let has_no_clash =
            |grid: &Grid| Rules::for_puzzle(grid).is_ok_and(|rules| rules.clash(grid).is_none());
        if self.box_shape.is_some() || !grid.as_ref().is_ok_and(has_no_clash) {
            self.emit_each(4, rows);
        } else if rows::band_height(rows).is_some() {
            self.emit(grid);
        } else {
            let cause = message!(
                "these rows may be one 16×16 grid or sixteen 4×4 puzzles: give `pleach sudoku` {} or {}",
                Setting::Box.to("4x4"),
                Setting::Box.to("2x2")
            );
            self.emit(Err((rows[0].line, cause)));
        }
    }

    /// Reads the rows if they are whole grids of a spreadsheet, and else gives them back. If they `go_on`, the
    /// last few are kept for later.
    fn emit_sheet(&mut self, mut rows: Vec<Row>, is_titled: bool, go_on: bool) -> Option<Vec<Row>> {
        let sheet = Sheet { rows: &rows, is_titled, goes_on: go_on, size: self.given_size() };
        let Some(layout) = sheet.layout().transpose() else { return Some(rows) };
        self.flush_bands();
        match layout {
            Ok((Stack { size, first_row, stride, grids }, columns)) => {
                for start in (first_row..).step_by(stride).take(grids) {
                    if go_on && start + 3 * stride > rows.len() {
                        self.paragraph = rows.split_off(start);
                        break;
                    }
                    let grid = &mut rows[start..start + size];
                    for row in grid.iter_mut() {
                        row.crop(columns.clone());
                    }
                    self.emit_grid(size, grid);
                }
            }
            Err(doubt) => self.emit(Err((rows[0].line, doubt))),
        }
        None
    }

    /// Ends a grid that was being put together from bands, whole or not.
    fn flush_bands(&mut self) {
        let bands = std::mem::take(&mut self.bands);
        if let Some(bands) = self.emit_sheet(bands, false, false).filter(|bands| !bands.is_empty())
        {
            self.emit_grid(common_width(&bands).unwrap_or(9), &bands);
        }
    }

    /// Whether the rows are only the number of puzzles, at the top of a file. Four or eight digits are a row.
    fn is_header(&self, rows: &[Row]) -> bool {
        let is_count = |row: &Row| {
            let is_number = row.words().count() == 1 && row.chars().all(|c| c.is_ascii_digit());
            is_number && row.width() < 8 && row.width() != 4
        };
        !self.has_begun && self.bands.is_empty() && matches!(rows, [only] if is_count(only))
    }

    /// Reads the rows since the last break. If they `go_on`, the last few are kept for later.
    fn flush_paragraph(&mut self, go_on: bool) {
        let mut rows = std::mem::take(&mut self.paragraph);
        let is_titled = std::mem::take(&mut self.is_titled);
        drop_rules(&mut rows, &self.bands);
        let Some(mut rows) = self.emit_sheet(rows, is_titled, go_on) else { return };
        rows.iter_mut().for_each(Row::trim);
        let width = common_width(&rows);
        let size = width.unwrap_or(9);
        let is_filler =
            rows.iter().all(|row| row.is_empty) && (rows.len() != size || self.has_begun);
        if is_filler || self.is_header(&rows) {
            return;
        }
        // Long lines that no grid could have as rows are puzzles that were cut short.
        if width.is_none() && rows.iter().all(|row| row.width() >= 12) {
            self.flush_bands();
            return self.emit_each(9, &rows);
        }
        let has_small_puzzles =
            common_width(&self.bands) == Some(16) && self.bands.iter().all(may_be_small_puzzle);
        if self.bands.len() + rows.len() > size || (has_small_puzzles && size != 16) {
            self.flush_bands();
        }
        if rows.len() >= size {
            return self.emit_grids(size, rows, go_on);
        }
        self.bands.extend(rows);
        if self.bands.len() >= common_width(&self.bands).unwrap_or(size) {
            self.flush_bands();
        }
    }

    /// Reads grids that follow each other with no break in the text.
    fn emit_grids(&mut self, size: usize, mut rows: Vec<Row>, go_on: bool) {
        if rows.iter().any(|row| row.is_empty) {
            return self.emit_grid(size, &rows);
        }
        let mut start = 0;
        while start < rows.len() && !(go_on && rows.len() - start < 3 * size) {
            // A few rows that are left over are more likely this grid's than the start of another.
            let end = if 2 * (rows.len() - start) <= 3 * size { rows.len() } else { start + size };
            self.emit_grid(size, &rows[start..end]);
            start = end;
        }
        self.paragraph = rows.split_off(start);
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
            Line::Rule => self.follows_break = true,
            Line::Blank => {
                self.flush_paragraph(false);
                self.follows_break = true;
            }
            Line::Title => {
                self.flush();
                self.is_titled = true;
            }
            Line::Puzzle(text) => {
                let puzzle = cells::whole_puzzle(number, text);
                self.flush();
                self.emit(puzzle.map_err(|cause| (number, cause.into())));
            }
            Line::Row(row) if row.width() > WIDEST && !row.is_empty && !row.is_dashes => {
                self.flush();
                let size = size_with(row.width()).unwrap_or(9);
                self.emit_each(size, &[row]);
            }
            Line::Row(mut row) => {
                row.follows_break = std::mem::take(&mut self.follows_break);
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
                    let none = || self.lines.fault_at(None, "expected a Sudoku, but found none");
                    let error = end.err().or_else(|| (!self.has_begun).then(none));
                    self.ready.extend(error.map(Err));
                }
            }
        }
        self.ready.pop_front()
    }
}
