//! The largest tree within the move limit, for when no perfect board is in reach.

use pleach_search::{Offers, Space, key_of};

use crate::{Board, Move};

/// Single moves, ranked by the largest tree and then by the arms that meet.
pub(super) struct Growing;

impl Space for Growing {
    /// A board, and its rank.
    type State = (Board, i32);
    type Move = Move;

    fn offer(&self, (board, _): &Self::State, offers: &mut Offers<Move>) {
        for way in Move::ALL {
            let Ok(after) = board.after(&[way]) else { continue };
            let meeting: usize =
                (0..after.tiles.len()).map(|cell| after.joined(cell).count()).sum();
            let rank = -((2 * after.largest_tree() + meeting) as i32);
            offers.push_in(after.blank as u8, way, rank, key_of(&after.tiles));
        }
    }

    fn apply(&self, state: &mut Self::State, way: Move, rank: i32) {
        if state.0.slide(way) {
            state.1 = rank;
        }
    }
}
