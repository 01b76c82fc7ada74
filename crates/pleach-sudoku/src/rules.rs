//! Which cells must differ.

use std::fmt;

use pleach_core::{Manager, Result, require};
use pleach_solver::{IntVar, Model};

use crate::Grid;
use crate::grid::{check_box, check_size};

/// The regions of a grid, in each of which no value may repeat. Cells count row by row from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    size: usize,
    regions: Vec<Vec<usize>>,
}

/// Two clues of one region that have the same value. It prints as a sentence that names them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clash {
    cells: [usize; 2],
    size: usize,
}

impl Clash {
    /// The two cells.
    pub fn cells(&self) -> [usize; 2] {
        self.cells
    }
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b] =
            self.cells.map(|cell| format!("r{}c{}", cell / self.size + 1, cell % self.size + 1));
        write!(f, "the clues at {a} and {b} clash")
    }
}

impl Rules {
    /// Rows, columns and boxes, for a size of 4, 6, 8, 9, 10, 12, 16 or 25. The boxes that are not square are
    /// 2×3, 2×4, 2×5 and 3×4, in rows and columns.
    pub fn standard(size: usize) -> Result<Self> {
        let rows = check_size(size)?;
        Self::with_boxes(rows, size / rows)
    }

    /// The standard rules for a puzzle, with its boxes lying as [`Grid::box_shape`] says.
    pub fn for_puzzle(puzzle: &Grid) -> Result<Self> {
        let (rows, columns) = puzzle.box_shape();
        Self::with_boxes(rows, columns)
    }

    /// Rows, columns and boxes of so many rows and columns: those of [`standard`](Self::standard), or turned.
    pub fn with_boxes(rows: usize, columns: usize) -> Result<Self> {
        let size = check_box(rows, columns)?;
        let box_of = |cell: usize| cell / size / rows * rows + cell % size / columns;
        Self::irregular(size, &(0..size * size).map(box_of).collect::<Vec<_>>())
    }

    /// Rows, columns and boxes of any shape: `boxes` gives each cell the number of its box, from 0.
    pub fn irregular(size: usize, boxes: &[usize]) -> Result<Self> {
        check_size(size)?;
        let (given, cells) = (boxes.len(), size * size);
        require!(given == cells, "{given} boxes were given for {cells} cells");
        let last = size - 1;
        let mut regions = vec![Vec::new(); 3 * size];
        for (cell, &number) in boxes.iter().enumerate() {
            require!(number <= last, "cell {cell} is in box {number}, but the last box is {last}");
            for region in [cell / size, size + cell % size, 2 * size + number] {
                regions[region].push(cell);
            }
        }
        for (number, cells) in regions[2 * size..].iter().enumerate() {
            require!(cells.len() == size, "box {number} has {} cells, not {size}", cells.len());
        }
        Ok(Self { size, regions })
    }

    /// Adds a region.
    pub fn with_region(mut self, cells: impl IntoIterator<Item = usize>) -> Result<Self> {
        let cells: Vec<usize> = cells.into_iter().collect();
        for (place, cell) in cells.iter().enumerate() {
            require!(*cell < self.size * self.size, "cell {cell} is not in the grid");
            require!(!cells[..place].contains(cell), "cell {cell} is listed twice");
        }
        self.regions.push(cells);
        Ok(self)
    }

    /// Adds the two long diagonals.
    #[must_use]
    pub fn with_diagonals(mut self) -> Self {
        let size = self.size;
        self.regions.push((0..size).map(|row| row * size + row).collect());
        self.regions.push((0..size).map(|row| row * size + size - 1 - row).collect());
        self
    }

    /// The regions: the rows, the columns, the boxes, then any that were added.
    pub fn regions(&self) -> impl Iterator<Item = &[usize]> {
        self.regions.iter().map(Vec::as_slice)
    }

    /// Two clues that break these rules, if there are any.
    pub fn clash(&self, puzzle: &Grid) -> Option<Clash> {
        self.regions().find_map(|region| {
            let mut first = [None; 32];
            region.iter().find_map(|&cell| {
                let earlier = first[usize::from(puzzle.value(cell)?)].replace(cell)?;
                Some(Clash { cells: [earlier, cell], size: self.size })
            })
        })
    }

    pub(crate) fn check(&self, puzzle: &Grid) -> Result<()> {
        let (size, other) = (self.size, puzzle.size);
        require!(
            size == other,
            "the puzzle is {other}×{other}, but the rules are for {size}×{size}"
        );
        Ok(())
    }

    /// The model of the empty grid and its variable for each cell, under the limits of `manager`.
    pub fn model(&self, manager: &Manager) -> Result<(Model, Vec<IntVar>)> {
        let mut model = Model::with_limits_of(manager);
        let cells = model.int_vars(self.size * self.size, 1..=self.size as i64)?;
        for region in self.regions() {
            model.all_different(region.iter().map(|&cell| cells[cell]))?;
        }
        Ok((model, cells))
    }
}
