//! Where the grids of a spreadsheet are.
//!
//! An empty field is a blank cell, or else part of a margin or of a gap between grids. Every way to place grids
//! over the filled fields is tried, and the sheet is read only if it shows which is meant.

use std::collections::BTreeSet;
use std::ops::Range;

use pleach_core::{Message, Setting, message};

use super::cells::{fit, is_open};
use super::line::Row;
use crate::grid::{box_rows, sizes};

/// The most empty rows between two grids. With the largest grids, the rows that are held back still have three.
const WIDEST_GAP: usize = 8;

/// Rows of a spreadsheet with no break between them.
pub(super) struct Sheet<'a> {
    pub(super) rows: &'a [Row],
    /// Whether a title stands right above them, which an empty row may set off.
    pub(super) is_titled: bool,
    /// Whether more rows follow.
    pub(super) goes_on: bool,
    /// The size of the grids, if the user gave it.
    pub(super) size: Option<usize>,
}

/// Grids one below the other, with the same gap between each two.
#[derive(Clone, Copy)]
pub(super) struct Stack {
    pub(super) size: usize,
    pub(super) first_row: usize,
    /// From the first row of a grid to that of the next.
    pub(super) stride: usize,
    pub(super) grids: usize,
}

impl Stack {
    fn end(self) -> usize {
        self.first_row + (self.grids - 1) * self.stride + self.size
    }
}

impl Sheet<'_> {
    fn filled_rows(&self) -> impl Iterator<Item = &Row> + Clone {
        self.rows.iter().filter(|row| !row.is_empty)
    }

    /// The stacks that cover all filled rows. Some run past the end, as programs leave out the last empty rows.
    fn stacks(&self, size: usize) -> Vec<Stack> {
        let top = self.rows.iter().position(|row| !row.is_empty).unwrap_or(0);
        let bottom = self.rows.iter().rposition(|row| !row.is_empty).unwrap_or(0);
        let mut stacks = Vec::new();
        for first_row in top.saturating_sub(size - 1)..=top {
            for stride in size..=size + WIDEST_GAP {
                let grids = (bottom - first_row) / stride + 1;
                let mut rows = self.rows[first_row..].iter().enumerate();
                if (grids > 1 || stride == size)
                    && rows.all(|(place, row)| row.is_empty || place % stride < size)
                {
                    stacks.push(Stack { size, first_row, stride, grids });
                }
            }
        }
        stacks
    }

    /// The stacks that may be meant. Empty rows in all the gaps are no chance, so those with the fewest grids win.
    fn likely_stacks(&self, size: usize) -> Vec<Stack> {
        let (mut stacks, length) = (self.stacks(size), self.rows.len());
        let whole = stacks.iter().filter(|stack| self.goes_on || stack.end() <= length);
        let Some(fewest) = whole.map(|stack| stack.grids).min() else { return Vec::new() };
        stacks.retain(|stack| stack.grids <= fewest);
        let has_no_margins = |stack: &&Stack| {
            let end = stack.end();
            let reaches_end =
                if self.goes_on { end + stack.stride > length } else { end == length };
            // With a wider gap, some stack would fit by chance.
            stack.first_row == 0 && reaches_end && stack.stride <= size + 1
        };
        match stacks.iter().rfind(has_no_margins) {
            Some(&stack) if !self.is_titled || !self.rows[0].is_empty => vec![stack],
            _ => stacks,
        }
    }

    /// The sizes that may be meant, for rows of `width` fields of which these are filled.
    fn likely_sizes(&self, width: usize, filled: &Range<usize>) -> Vec<usize> {
        let has_room = |&size: &usize| {
            let fits = filled.len() <= size && size <= width && filled.end <= width;
            fits && !self.likely_stacks(size).is_empty()
        };
        let exactly = |wanted: usize| sizes().find(|&size| size == wanted).filter(has_room);
        if self.size.is_some() || filled.len() == width {
            return Vec::from_iter(exactly(self.size.unwrap_or(width)));
        }
        let cells = || self.filled_rows().flat_map(Row::words);
        let values = BTreeSet::from_iter(cells().filter(|cell| !is_open(cell))).len();
        // A puzzle with one solution lacks at most one value. Rows may also end with a separator, but nine
        // fields are far more often nine cells than eight.
        let is_likely = |&size: &usize| values + 1 >= size || (size + 1 == width && width != 9);
        let mut likely = sizes().filter(has_room).filter(is_likely);
        let narrower = likely.find(|&size| size < width && fit(size, cells()));
        // An empty column is no chance in several grids, nor where all other blanks are written out.
        let is_margin = self.rows.len() >= 2 * width || !self.rows.iter().any(|row| row.has_holes);
        let is_margin = is_margin && narrower.is_some_and(|size| filled.len() == size);
        narrower.into_iter().chain(exactly(width).filter(|_| !is_margin)).collect()
    }

    /// The grids and their columns, or `None` if the rows hold no whole grids. The error says what is in doubt.
    pub(super) fn layout(&self) -> Result<Option<(Stack, Range<usize>)>, Message> {
        let Some(width) = self.filled_rows().map(Row::width).min() else { return Ok(None) };
        if !self.rows.iter().all(|row| row.has_fields) {
            return Ok(None);
        }
        let spans = self.filled_rows().map(|row| row.filled.clone());
        let filled =
            spans.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default();
        let size = match self.likely_sizes(width, &filled)[..] {
            [] => return Ok(None),
            [size] => size,
            [smaller, larger, ..] => {
                let [small_box, large_box] = [smaller, larger].map(|size| {
                    let rows = box_rows(size).unwrap_or(1);
                    Setting::Box.to(format!("{rows}x{}", size / rows))
                });
                return Err(message!(
                    "this may be a {smaller}×{smaller} grid with empty margins or a {larger}×{larger} grid: give \
                     `pleach sudoku` {} or {}",
                    small_box,
                    large_box
                ));
            }
        };
        let doubt = |line: &str| {
            message!(
                "an empty {line} may be part of the grid or lie outside it: write a dot in the grid's first and \
                 last {line}, where that is empty"
            )
        };
        let [stack] = self.likely_stacks(size)[..] else { return Err(doubt("row")) };
        let first_column = filled.end.saturating_sub(size);
        if first_column != filled.start.min(width - size) {
            return Err(doubt("column"));
        }
        Ok(Some((stack, first_column..first_column + size)))
    }
}
