//! A board with its move limit, and the contest's score.

use std::fmt;

use crate::{Board, Move};

/// Half of the greatest score: what a perfect board earns when it takes every move allowed.
const HALF_SCORE: u128 = 500_000;

/// A puzzle to solve. It prints in the contest's input format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instance {
    pub(crate) board: Board,
    pub(crate) move_limit: usize,
}

/// Why a route scores nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalRoute {
    /// The move at this index takes the blank off the board.
    #[error("move {} takes the blank off the board", .0 + 1)]
    OffBoard(usize),
    /// There are more moves than this limit.
    #[error("there are more moves than the limit of {0}")]
    TooLong(usize),
}

impl Instance {
    /// The board with the contest's move limit, which is twice the cube of its size.
    pub fn new(board: Board) -> Self {
        Self { move_limit: 2 * board.size.pow(3), board }
    }

    /// The board before any move.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The most moves that a route may have.
    pub fn move_limit(&self) -> usize {
        self.move_limit
    }

    /// The contest's score: up to 500,000 for the share of the tiles that are in the largest tree,
    /// and for a perfect board up to as much again for the share of the moves that were not used.
    pub fn score(&self, moves: &[Move]) -> Result<u32, IllegalRoute> {
        let board = self.board.after(moves)?;
        let limit = self.move_limit;
        let spare = limit.checked_sub(moves.len()).ok_or(IllegalRoute::TooLong(limit))?;
        let (tree, tiles) = (board.largest_tree(), board.tiles.len() - 1);
        let [tree, tiles, spare, limit] = [tree, tiles, spare, limit].map(|n| n as u128);
        let (part, whole) = if tree == tiles { (limit + spare, limit) } else { (tree, tiles) };
        Ok(((2 * HALF_SCORE * part + whole) / (2 * whole)) as u32)
    }
}

impl fmt::Display for Instance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}\n{}", self.board.size, self.move_limit, self.board)
    }
}
