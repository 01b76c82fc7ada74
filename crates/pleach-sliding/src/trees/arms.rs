//! The arms that cross a frontier, each labelled with its component.

use pleach_frontier::graph::Labels;

use crate::Move;

type Slots = Labels<6>;

/// The label of the component that a tile is joining, until it is renamed.
const JOINING: u64 = Slots::MAX;

/// The tiles, a bit each, that have an arm pointing `way`.
pub(crate) fn tiles_with(way: Move) -> u16 {
    [0xaaaa, 0xcccc, 0xf0f0, 0xff00][way as usize]
}

/// The tiles, a bit each, that have no arm off the board when they are on `cell`.
pub(crate) fn tiles_within(size: usize, cell: usize) -> u16 {
    let walls = Move::ALL.into_iter().filter(|way| way.beside(cell, size).is_none());
    walls.fold(u16::MAX, |tiles, way| tiles & !tiles_with(way))
}

/// The slots of the arm that passes a cell downwards, and of the one that passes it to the right.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing {
    pub(crate) column: usize,
    pub(crate) row: usize,
}

/// Ten slots for each word, and whether the blank is placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Arms<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Arms<WORDS> {
    pub(crate) const NONE: Self = Self([0; WORDS]);

    const BLANK_PLACED: u64 = 1 << 63;

    /// The arms to the left and up that the next tile must have.
    #[inline(always)]
    pub(crate) fn required(&self, at: Crossing) -> u8 {
        u8::from(Slots::get(&self.0, at.row) != 0)
            | u8::from(Slots::get(&self.0, at.column) != 0) << 1
    }

    /// The arms after `tile` is placed, with `cells_after` still to come. Joining two arms of one
    /// component makes a cycle, and a component that loses its last arm too early is cut off.
    #[inline(always)]
    pub(crate) fn place(self, at: Crossing, tile: u8, cells_after: usize) -> Option<Self> {
        let Self(mut words) = self;
        let (left, up) = (Slots::get(&words, at.row), Slots::get(&words, at.column));
        let has_blank = words[0] & Self::BLANK_PLACED != 0;
        if tile & 3 != self.required(at) || (left == up && left != 0) {
            return None;
        } else if tile == 0 {
            words[0] |= Self::BLANK_PLACED;
            return (!has_blank).then_some(Self(words));
        }
        for label in [left, up] {
            Slots::replace(&mut words, if label == 0 { JOINING } else { label }, JOINING);
        }
        let label = |way: Move| if tile & way.arm() != 0 { JOINING } else { 0 };
        Slots::set(&mut words, at.row, label(Move::Right));
        Slots::set(&mut words, at.column, label(Move::Down));
        let goes_on = Slots::rename(&mut words, JOINING);
        let is_whole = || cells_after == usize::from(!has_blank) && Slots::is_clear(&words);
        (goes_on || is_whole()).then_some(Self(words))
    }
}
