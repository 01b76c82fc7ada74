//! Connect Four on 7 columns and 6 rows, as a game for the provers.

use pleach::search::{Bounds, Game, Player};

const CELLS: i32 = 42;

/// A column has seven bits, from the bottom up. The top one stays empty.
const BOTTOMS: u64 = 0x0408_1020_4081;
const BOARD: u64 = BOTTOMS * 0x3f;

/// The middle columns are the likeliest to be good.
const COLUMNS: [u8; 7] = [4, 3, 5, 2, 6, 1, 7];

/// A position. Its score is for the side to move: 22 less the stones that the winner will have played.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    own: u64,
    taken: u64,
    stones: i32,
    is_lost: bool,
}

impl Position {
    /// The position after these columns, which count from 1.
    pub(crate) fn parse(columns: &str) -> Option<Self> {
        columns
            .bytes()
            .try_fold(Self::default(), |position, digit| position.after(digit.wrapping_sub(b'0')))
    }

    /// The empty cells that would give `stones` four in a row.
    fn threats(self, stones: u64) -> u64 {
        let along = |step: u32| {
            let (before, after) = (stones << step, stones >> step);
            let (two_before, two_after) = (before & before << step, after & after >> step);
            two_before & (stones << (3 * step) | after)
                | two_after & (stones >> (3 * step) | before)
        };
        (along(1) | along(6) | along(7) | along(8)) & BOARD & !self.taken
    }

    fn playable(self) -> u64 {
        (self.taken + BOTTOMS) & BOARD
    }

    pub(crate) fn after(self, column: u8) -> Option<Self> {
        let cell = self.playable() & 0x3f << (7 * column.checked_sub(1).filter(|&c| c < 7)?);
        let (own, is_lost) = (self.own ^ self.taken, self.threats(self.own) & cell != 0);
        let after = Self { own, taken: self.taken | cell, stones: self.stones + 1, is_lost };
        (cell != 0 && !self.is_lost).then_some(after)
    }

    pub(crate) fn children(self) -> impl Iterator<Item = (u8, Self)> {
        COLUMNS.into_iter().filter_map(move |column| Some((column, self.after(column)?)))
    }

    /// The least and the greatest score.
    pub(crate) fn range(self) -> (i32, i32) {
        let left = CELLS - self.stones;
        if self.is_lost {
            (-(left + 2) / 2, -(left + 2) / 2)
        } else if self.threats(self.own) & self.playable() != 0 {
            ((left + 1) / 2, (left + 1) / 2)
        } else {
            (-left / 2, (left - 1).max(0) / 2)
        }
    }

    /// 1 if the first player is to move, else −1.
    pub(crate) fn sign(self) -> i32 {
        1 - self.stones % 2 * 2
    }
}

pub(crate) struct ConnectFour;

impl Game for ConnectFour {
    type State = Position;
    type Move = u8;

    fn moves(&self, position: &Position, mut visit: impl FnMut(u8, Position, i32)) {
        for (column, child) in position.children() {
            visit(column, child, 0);
        }
    }

    fn bounds(&self, position: &Position) -> Bounds {
        let [own, other] = [position.own, position.own ^ position.taken]
            .map(|of| position.threats(of).count_ones());
        let ((least, most), sign) = (position.range(), position.sign());
        let (lower, upper) = if sign > 0 { (least, most) } else { (-most, -least) };
        Bounds { lower, estimate: sign * (own as i32 - other as i32), upper }
    }

    fn player(&self, position: &Position) -> Player {
        if position.sign() > 0 { Player::Max } else { Player::Min }
    }
}
