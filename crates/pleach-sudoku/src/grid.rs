//! Puzzles and their solutions.

use std::fmt::{self, Write};

use pleach_core::{Result, require};

/// Each supported size, with the rows of one of its boxes. By convention a box is no taller than it is wide.
const SIZES: [(usize, usize); 8] =
    [(4, 2), (6, 2), (8, 2), (9, 3), (10, 2), (12, 3), (16, 4), (25, 5)];

/// The supported sizes, from the least.
pub(crate) fn sizes() -> impl Iterator<Item = usize> {
    SIZES.iter().map(|known| known.0)
}

/// Whether the boxes of a grid of this size can have so many rows, lying either way.
pub(crate) fn is_box_height(size: usize, rows: usize) -> bool {
    box_rows(size).is_some_and(|usual| rows == usual || rows == size / usual)
}

/// The size of a grid whose boxes have this shape.
pub(crate) fn check_box(rows: usize, columns: usize) -> Result<usize> {
    let size = rows.saturating_mul(columns);
    require!(
        is_box_height(size, rows),
        "a box is 2x2, 2x3, 2x4, 3x3, 2x5, 3x4, 4x4 or 5x5, or one of those turned, not {rows}x{columns}"
    );
    Ok(size)
}

/// The usual rows of a box, if grids of this size are supported.
pub(crate) fn box_rows(size: usize) -> Option<usize> {
    SIZES.iter().find(|known| known.0 == size).map(|known| known.1)
}

/// The size of a grid with this many cells, if it is supported.
pub(crate) fn size_with(cells: usize) -> Option<usize> {
    sizes().find(|size| size * size == cells)
}

pub(crate) fn check_size(size: usize) -> Result<usize> {
    let rows = box_rows(size).unwrap_or(0);
    require!(rows > 0, "a Sudoku is 4, 6, 8, 9, 10, 12, 16 or 25 cells wide, not {size}");
    Ok(rows)
}

/// How a grid's values are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symbols {
    /// One character each: a digit in base 36, which is this for the value 1.
    From(u32),
    /// In decimal, with spaces between them.
    Numbers,
}

impl Symbols {
    fn write(self, f: &mut fmt::Formatter<'_>, value: Option<u8>, width: usize) -> fmt::Result {
        match (value, self) {
            (None, _) => write!(f, "{:>width$}", '.'),
            (Some(value), Self::Numbers) => write!(f, "{value:>width$}"),
            (Some(value), Self::From(first)) => {
                let digit = char::from_digit(first + u32::from(value) - 1, 36);
                f.write_char(digit.unwrap_or('?').to_ascii_uppercase())
            }
        }
    }
}

/// A square of cells, row by row, each with the values from 1 to the size that it may have.
///
/// It prints on one line in the symbols that it was read in, and with `{:#}` as a drawn grid. A
/// cell that is not decided prints as a dot. Where the symbols would read back as other values, it
/// prints in decimal.
#[derive(Clone, Debug)]
pub struct Grid {
    pub(crate) size: usize,
    /// Bit `v - 1` stands for the value `v`.
    pub(crate) cells: Vec<u32>,
    pub(crate) symbols: Symbols,
    pub(crate) line: Option<u64>,
    /// The rows of a box, if the text's borders or the user said so.
    pub(crate) box_rows: Option<usize>,
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.cells == other.cells
    }
}

impl Eq for Grid {}

impl Grid {
    /// A grid from a value for each cell, where 0 is a blank. They must fill a grid of a supported size.
    pub fn new(values: &[u8]) -> Result<Self> {
        let count = values.len();
        let size = size_with(count).unwrap_or(0);
        require!(size > 0, "a Sudoku has 16, 36, 64, 81, 100, 144, 256 or 625 cells, not {count}");
        let cell = |(cell, &value): (usize, &u8)| {
            let value = usize::from(value);
            require!(value <= size, "cell {cell} is {value}, but the values end at {size}");
            Ok(if value == 0 { (1 << size) - 1 } else { 1 << (value - 1) })
        };
        let cells = values.iter().enumerate().map(cell).collect::<Result<_>>()?;
        Ok(Self { size, cells, symbols: Symbols::From(1), line: None, box_rows: None })
    }

    /// The cells in a row.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The rows and the columns of a box. Unless the text that was read shows otherwise, a box that is not
    /// square is wider than it is tall.
    pub fn box_shape(&self) -> (usize, usize) {
        let rows = self.box_rows.or(box_rows(self.size)).unwrap_or(1);
        (rows, self.size / rows)
    }

    /// The value of a cell, unless it has several candidates or is not in the grid.
    pub fn value(&self, cell: usize) -> Option<u8> {
        let candidates = self.cells.get(cell).filter(|candidates| candidates.is_power_of_two())?;
        Some(candidates.trailing_zeros() as u8 + 1)
    }

    /// The values that a cell may have.
    pub fn candidates(&self, cell: usize) -> impl Iterator<Item = u8> + use<> {
        let candidates = self.cells.get(cell).copied().unwrap_or(0);
        (1..=self.size as u8).filter(move |value| candidates >> (value - 1) & 1 == 1)
    }

    /// The line on which the grid began, if it was read from text.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// Decimal, where a grid that is written from 1 would show only letters, and so be read as from A.
    fn printed_symbols(&self) -> Symbols {
        let mut values = (0..self.cells.len()).filter_map(|cell| self.value(cell)).peekable();
        let has_only_letters = values.peek().is_some() && values.all(|value| value > 9);
        let is_misread = self.symbols == Symbols::From(1) && has_only_letters;
        if is_misread { Symbols::Numbers } else { self.symbols }
    }

    fn draw(&self, f: &mut fmt::Formatter<'_>, symbols: Symbols) -> fmt::Result {
        let (rows, columns) = self.box_shape();
        let width = if symbols == Symbols::Numbers { 2 } else { 1 };
        let rule = |joint: &str| vec!["─".repeat(columns * (width + 1) + 1); rows].join(joint);
        writeln!(f, "┌{}┐", rule("┬"))?;
        for row in 0..self.size {
            if row > 0 && row % rows == 0 {
                writeln!(f, "├{}┤", rule("┼"))?;
            }
            for column in 0..self.size {
                f.write_str(if column % columns == 0 { "│ " } else { "" })?;
                symbols.write(f, self.value(row * self.size + column), width)?;
                f.write_char(' ')?;
            }
            writeln!(f, "│")?;
        }
        write!(f, "└{}┘", rule("┴"))
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbols = self.printed_symbols();
        if f.alternate() {
            return self.draw(f, symbols);
        }
        (0..self.cells.len()).try_for_each(|cell| {
            if cell > 0 && symbols == Symbols::Numbers {
                f.write_char(' ')?;
            }
            symbols.write(f, self.value(cell), 1)
        })
    }
}
