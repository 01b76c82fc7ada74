//! Tiles on a square, and the moves of the blank.

use std::fmt;

use pleach_core::{Result, require};

use crate::IllegalRoute;

/// The sizes of board that are supported.
pub(crate) const SIZES: std::ops::RangeInclusive<usize> = 2..=16;

pub(crate) fn check_size(size: usize) -> Result<()> {
    require!(SIZES.contains(&size), "a board is 2 to 16 cells wide, not {size}");
    Ok(())
}

/// A way that the blank goes. It prints as its first letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// `L`
    Left,
    /// `U`
    Up,
    /// `R`
    Right,
    /// `D`
    Down,
}

impl Move {
    pub(crate) const ALL: [Self; 4] = [Self::Left, Self::Up, Self::Right, Self::Down];

    pub(crate) fn letter(self) -> char {
        ['L', 'U', 'R', 'D'][self as usize]
    }

    /// The bit of a tile's arm that points this way.
    pub(crate) const fn arm(self) -> u8 {
        1 << self as u8
    }

    #[inline]
    pub(crate) fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    /// The next cell this way on a board of `size`, unless that is off the board.
    pub(crate) fn beside(self, cell: usize, size: usize) -> Option<usize> {
        match self {
            Self::Left => (!cell.is_multiple_of(size)).then(|| cell - 1),
            Self::Up => cell.checked_sub(size),
            Self::Right => Some(cell + 1).filter(|next| !next.is_multiple_of(size)),
            Self::Down => Some(cell + size).filter(|&next| next < size * size),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

/// A square of tiles, row by row. A tile is the sum of its arms: 1 left, 2 up, 4 right and 8 down.
/// The blank is 0. A board prints as rows of hexadecimal digits, and with `{:#}` as drawn lines.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub(crate) size: usize,
    pub(crate) tiles: Vec<u8>,
    pub(crate) blank: usize,
}

impl Board {
    /// Fails unless the tiles fill a square of 2 to 16 cells a side, with exactly one blank.
    pub fn new(tiles: &[u8]) -> Result<Self> {
        let (size, blanks) = (tiles.len().isqrt(), tiles.iter().filter(|&&tile| tile == 0).count());
        require!(size * size == tiles.len(), "{} tiles do not fill a square", tiles.len());
        check_size(size)?;
        for (cell, tile) in tiles.iter().enumerate() {
            require!(*tile < 16, "cell {cell} is {tile}, but tiles end at 15");
        }
        require!(blanks == 1, "expected one blank (0), found {blanks}");
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap_or(0);
        Ok(Self { size, tiles: tiles.to_vec(), blank })
    }

    /// The board that a solution of the tree spec stands for.
    pub(crate) fn from_values(values: &[u32]) -> Result<Self> {
        Self::new(&values.iter().map(|&value| value as u8).collect::<Vec<_>>())
    }

    /// How many there are of each tile.
    pub(crate) fn stock(&self) -> [u8; 16] {
        let mut stock = [0; 16];
        for &tile in self.tiles.iter() {
            stock[usize::from(tile)] += 1;
        }
        stock
    }

    /// Whether all tiles form one tree.
    pub fn is_perfect(&self) -> bool {
        self.largest_tree() + 1 == self.tiles.len()
    }

    /// The cells in a row.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The tiles, row by row.
    pub fn tiles(&self) -> &[u8] {
        &self.tiles
    }

    /// Moves the blank. Returns false, and changes nothing, if that would take it off the board.
    #[must_use]
    pub(crate) fn slide(&mut self, way: Move) -> bool {
        let Some(next) = way.beside(self.blank, self.size) else { return false };
        self.tiles.swap(std::mem::replace(&mut self.blank, next), next);
        true
    }

    /// The neighbours whose arms meet those of the tile on `cell`.
    pub(crate) fn joined(&self, cell: usize) -> impl Iterator<Item = usize> {
        let arms = Move::ALL.into_iter().filter(move |way| self.tiles[cell] & way.arm() != 0);
        arms.filter_map(move |way| {
            way.beside(cell, self.size).filter(|&next| self.tiles[next] & way.opposite().arm() != 0)
        })
    }

    /// The tiles in the largest group that is joined and has no cycle.
    pub fn largest_tree(&self) -> usize {
        self.largest_tree_cells().len()
    }

    pub(crate) fn largest_tree_cells(&self) -> Vec<usize> {
        let mut seen: Vec<bool> = self.tiles.iter().map(|&tile| tile == 0).collect();
        let mut largest = Vec::new();
        while let Some(start) = seen.iter().position(|&seen| !seen) {
            seen[start] = true;
            let (mut group, mut done, mut edge_ends) = (vec![start], 0, 0);
            while let Some(&cell) = group.get(done) {
                done += 1;
                edge_ends += self.joined(cell).count();
                let is_new = |&next: &usize| !std::mem::replace(&mut seen[next], true);
                group.extend(self.joined(cell).filter(is_new));
            }
            if edge_ends == 2 * (group.len() - 1) && group.len() > largest.len() {
                largest = group;
            }
        }
        largest
    }

    /// The board after a route.
    pub fn after(&self, moves: &[Move]) -> Result<Self, IllegalRoute> {
        let mut board = self.clone();
        let illegal = moves.iter().position(|&way| !board.slide(way));
        illegal.map(IllegalRoute::OffBoard).map_or(Ok(board), Err)
    }
}

/// Each tile as a character. The blank is a dot.
const DRAWN: [char; 16] =
    ['·', '╴', '╵', '┘', '╶', '─', '└', '┴', '╷', '┐', '│', '┤', '┌', '┬', '├', '┼'];

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_drawn = f.alternate();
        let cell = |&tile: &u8| {
            let side = |way: Move| if tile & way.arm() != 0 { '─' } else { ' ' };
            let drawn = [side(Move::Left), DRAWN[usize::from(tile)], side(Move::Right)];
            if is_drawn { drawn.into_iter().collect() } else { format!("{tile:x}") }
        };
        let row = |row: &[u8]| row.iter().map(cell).collect::<String>().trim_end().to_owned();
        f.write_str(&self.tiles.chunks(self.size).map(row).collect::<Vec<_>>().join("\n"))
    }
}
