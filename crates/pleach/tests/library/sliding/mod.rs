//! The sliding tree puzzle, against shortest routes by brute force.

mod boards;
mod hints;
mod planning;

use std::collections::HashSet;

use pleach::sliding::{Board, Move};

pub(crate) const WAYS: [Move; 4] = [Move::Left, Move::Up, Move::Right, Move::Down];

/// The fewest moves to a perfect board.
pub(crate) fn breadth_first(board: &Board) -> Option<usize> {
    let (size, start) = (board.size(), board.tiles().to_vec());
    let (mut seen, mut layer, mut moves) = (HashSet::from([start.clone()]), vec![start], 0);
    // Most boards have a tile that points off the top, which is quicker to see than the largest tree.
    let is_perfect = |tiles: &Vec<u8>| {
        tiles[..size].iter().all(|tile| tile & 2 == 0) && Board::new(tiles).unwrap().is_perfect()
    };
    while !layer.iter().any(is_perfect) {
        for tiles in std::mem::take(&mut layer) {
            let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
            let (row, column) = (blank / size, blank % size);
            for (row, column) in [
                (row, column + 1),
                (row + 1, column),
                (row, column.wrapping_sub(1)),
                (row.wrapping_sub(1), column),
            ] {
                if row < size && column < size {
                    let mut next = tiles.clone();
                    next.swap(blank, row * size + column);
                    layer.extend(seen.insert(next.clone()).then_some(next));
                }
            }
        }
        moves += layer.first().map(|_| 1)?;
    }
    Some(moves)
}
