//! A goal cell for every tile of a board.

use crate::Board;
use crate::source::{Assignment, Item};
use crate::symmetry::Symmetry;

/// What it costs, on a board of a size, to take a tile from one cell to another.
type Cost = fn(usize, usize, usize) -> u32;

/// The rows and the columns from one cell to another.
pub(crate) fn offset(size: usize, from: usize, to: usize) -> (i32, i32) {
    ((to / size) as i32 - (from / size) as i32, (to % size) as i32 - (from % size) as i32)
}

pub(crate) fn manhattan(size: usize, from: usize, to: usize) -> u32 {
    let (rows, columns) = offset(size, from, to);
    rows.unsigned_abs() + columns.unsigned_abs()
}

/// The square predicts the moves of a route better than the distance does.
pub(super) fn squared(size: usize, from: usize, to: usize) -> u32 {
    let (rows, columns) = offset(size, from, to);
    (rows * rows + columns * columns) as u32
}

/// An item for each cell's tile, as it is seen through `symmetry`. The blank travels free.
pub(crate) fn items(board: &Board, symmetry: Symmetry, cost: Cost) -> Vec<Item> {
    let item = |(cell, &tile): (usize, &u8)| {
        let (from, cells) = (symmetry.cell(cell, board.size), 0..board.tiles.len());
        let costs = cells.map(|to| u32::from(tile != 0) * cost(board.size, from, to));
        Item { value: symmetry.tile(tile).into(), costs: costs.collect() }
    };
    board.tiles.iter().enumerate().map(item).collect()
}

/// A board whose tiles know where they go.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Goals {
    pub(crate) board: Board,
    /// For each cell, the goal of its tile or of the blank.
    pub(crate) goals: Vec<usize>,
}

impl Goals {
    /// The cheapest goals that make `target`, if it has the same tiles.
    pub(crate) fn new(board: &Board, target: &Board) -> Option<Self> {
        let values: Vec<u32> = target.tiles.iter().map(|&tile| tile.into()).collect();
        let assignment = Assignment::cheapest(&items(board, Symmetry::ALL[0], squared), &values)?;
        Some(Self { board: board.clone(), goals: assignment.positions })
    }

    pub(crate) fn cost(&self) -> u32 {
        let tiles = self.goals.iter().enumerate().filter(|&(cell, _)| cell != self.board.blank);
        tiles.map(|(cell, &goal)| squared(self.board.size, cell, goal)).sum()
    }

    /// Whether no route takes every tile to its goal. A move flips both the parity of the
    /// permutation and that of the blank's distance.
    pub(crate) fn is_odd(&self) -> bool {
        let (mut goals, blank) = (self.goals.clone(), self.board.blank);
        let mut swaps = manhattan(self.board.size, blank, goals[blank]);
        for cell in 0..goals.len() {
            while goals[cell] != cell {
                let goal = goals[cell];
                goals.swap(cell, goal);
                swaps += 1;
            }
        }
        swaps % 2 == 1
    }

    /// These goals if a route reaches them, else those after the cheapest trade between like tiles.
    /// There is none if all tiles differ.
    pub(crate) fn even(&self) -> Option<Self> {
        let (mut even, tiles, goals) = (self.clone(), &self.board.tiles, &self.goals);
        if self.is_odd() {
            let cost =
                |cell: usize, of: usize| i64::from(squared(self.board.size, cell, goals[of]));
            let pairs = (0..tiles.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
            let (a, b) = pairs
                .filter(|&(a, b)| tiles[a] == tiles[b])
                .min_by_key(|&(a, b)| cost(a, b) + cost(b, a) - cost(a, a) - cost(b, b))?;
            even.goals.swap(a, b);
            debug_assert!(!even.is_odd());
        }
        Some(even)
    }
}
