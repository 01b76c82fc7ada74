//! The sliding tree puzzle, against shortest routes by brute force.

mod boards;
mod hints;
mod planning;

use std::collections::HashSet;

use pleach::sliding::{Board, Move};

pub(crate) const WAYS: [Move; 4] = [Move::Left, Move::Up, Move::Right, Move::Down];

/// The fewest moves to a perfect board.
pub(crate) fn breadth_first(board: &Board) -> Option<usize> {
    let (mut layer, mut seen, mut moves) = (vec![board.clone()], HashSet::from([board.clone()]), 0);
    // Most boards have a tile that points off the top, which is quicker to see than the largest tree.
    let may_be_perfect =
        |board: &&Board| board.tiles()[..board.size()].iter().all(|tile| tile & 2 == 0);
    while !layer.iter().filter(may_be_perfect).any(Board::is_perfect) {
        let next =
            layer.iter().flat_map(|board| WAYS.iter().filter_map(|&way| board.after(&[way]).ok()));
        layer = next.filter(|board| seen.insert(board.clone())).collect();
        moves += layer.first().map(|_| 1)?;
    }
    Some(moves)
}
