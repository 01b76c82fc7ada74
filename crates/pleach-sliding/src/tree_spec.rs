//! "The board is a spanning tree", as a spec with a level for each cell and a value for each tile.
//!
//! The state labels each arm that crosses the frontier with its component. Joining two arms of one
//! component makes a cycle, and a component that loses its last arm too early is cut off.

use pleach_core::{BigUint, Manager, Mdd, Result, Spec, Step, Var};
use pleach_solver::count_with_stock;

use crate::board::check_size;
use crate::{Board, Move};

const TILES: u32 = 16;

/// The bits of a label. There are at most 17 arms, and 0 says that there is none.
const LABEL_BITS: usize = 5;

/// The label of a tile that joins nothing before it, until the labels are renumbered.
const NEW_LABEL: u8 = 31;

const BLANK_PLACED: u128 = 1 << 127;

/// Where a perfect board may have its blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Blank {
    /// On any cell.
    Anywhere,
    /// On the last cell, at the bottom right.
    Corner,
}

/// The perfect boards of one size: those whose tiles form one tree.
#[derive(Clone, Debug)]
pub struct TreeBoards {
    size: usize,
    cells: Vec<Var>,
    blank: Blank,
    /// How many there are of each tile, if that is limited.
    stock: Option<[u8; TILES as usize]>,
}

impl TreeBoards {
    /// Boards of any tiles. This declares a variable for each cell in `manager`, row by row.
    pub fn new(manager: &Manager, size: usize, blank: Blank) -> Result<Self> {
        check_size(size)?;
        Ok(Self { size, cells: manager.add_vars(&vec![TILES; size * size])?, blank, stock: None })
    }

    /// Like [`new`](Self::new), for the boards that the tiles of `board` make.
    pub fn with_tiles_of(manager: &Manager, board: &Board, blank: Blank) -> Result<Self> {
        let mut stock = [0; TILES as usize];
        board.tiles.iter().for_each(|&tile| stock[usize::from(tile)] += 1);
        Ok(Self { stock: Some(stock), ..Self::new(manager, board.size, blank)? })
    }

    /// The number of these boards. `manager` must be the one that has the variables.
    ///
    /// With a stock of tiles, this reaches 7×7, which is further than [`Manager::count`] does.
    pub fn count(&self, manager: &Manager) -> Result<BigUint> {
        let Some(stock) = self.stock else { return manager.count(self) };
        let any_tiles = Mdd::build(manager, &Self { stock: None, ..self.clone() })?;
        count_with_stock(manager, &any_tiles, &self.cells, &stock.map(u32::from))
    }

    /// Slot `c` has the arm that crosses the frontier downwards in column `c`, and the slot after
    /// the last has the one that crosses it to the right.
    #[inline]
    fn label(arms: u128, slot: usize) -> u8 {
        (arms >> (LABEL_BITS * slot)) as u8 & ((1 << LABEL_BITS) - 1)
    }

    /// The arms to the left and up that a tile on `cell` must have.
    #[inline]
    fn required(&self, cell: usize, arms: u128) -> u32 {
        u32::from(Self::label(arms, self.size) != 0)
            | u32::from(Self::label(arms, cell % self.size) != 0) << 1
    }

    /// The arms after `tile`, which is not the blank, is put on `cell`.
    #[inline]
    fn place(&self, cell: usize, arms: u128, tile: u8) -> Option<u128> {
        let (size, column) = (self.size, cell % self.size);
        let (left, up) = (Self::label(arms, size), Self::label(arms, column));
        let leaves_board = |way: Move| tile & way.arm() != 0 && way.beside(cell, size).is_none();
        if leaves_board(Move::Right) || leaves_board(Move::Down) || (left == up && left != 0) {
            return None;
        }
        // Labels are renumbered by first appearance, so that equal frontiers are equal numbers.
        let (mut names, mut count, mut after) = ([0u8; 1 << LABEL_BITS], 0, 0);
        for slot in 0..=size {
            let own = |way: Move| if tile & way.arm() != 0 { NEW_LABEL } else { 0 };
            let label = match Self::label(arms, slot) {
                _ if slot == column => own(Move::Down),
                _ if slot == size => own(Move::Right),
                label if label != 0 && (label == left || label == up) => NEW_LABEL,
                label => label,
            };
            let name = &mut names[usize::from(label)];
            let is_first = (label != 0) & (*name == 0);
            count += u8::from(is_first);
            *name = if is_first { count } else { *name };
            after |= u128::from(*name) << (LABEL_BITS * slot);
        }
        let is_last_tile = cell + 1 + usize::from(arms & BLANK_PLACED == 0) == size * size;
        let goes_on = names[usize::from(NEW_LABEL)] != 0;
        (goes_on || (is_last_tile && count == 0)).then_some(after | arms & BLANK_PLACED)
    }
}

impl Spec for TreeBoards {
    /// The labelled arms and whether the blank is placed, then a byte of stock for each tile.
    type State = (u128, u128);

    fn variables(&self) -> &[Var] {
        &self.cells
    }

    fn root(&self) -> Self::State {
        (0, self.stock.map_or(0, u128::from_le_bytes))
    }

    #[inline]
    fn child(&self, cell: usize, (arms, stock): &mut Self::State, tile: u32) -> Step {
        let is_in_stock = self.stock.is_none() || (*stock >> (8 * tile)) as u8 > 0;
        if tile & 3 != self.required(cell, *arms) || !is_in_stock {
            return Step::Reject;
        }
        *stock -= u128::from(self.stock.is_some()) << (8 * tile);
        if tile != 0 {
            return self.place(cell, *arms, tile as u8).map_or(Step::Reject, |after| {
                *arms = after;
                Step::Next
            });
        }
        let may_be_here = self.blank == Blank::Anywhere || cell + 1 == self.cells.len();
        Step::next_if(
            std::mem::replace(arms, *arms | BLANK_PLACED) & BLANK_PLACED == 0 && may_be_here,
        )
    }

    /// Three tiles in four have the wrong arms to the left and up.
    #[inline]
    fn same_until(&self, cell: usize, (arms, _): &Self::State, tile: u32) -> u32 {
        tile + self.required(cell, *arms).wrapping_sub(tile) % 4
    }
}
