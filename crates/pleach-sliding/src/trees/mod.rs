//! "The board is a spanning tree", as a spec with a level for each cell and a value for each tile.

pub(crate) mod arms;
mod relaxed;
mod stock;

use arms::{Arms, Crossing, tiles_with, tiles_within};
use pleach_core::{BigUint, Manager, Mdd, Result, Spec, Step, Var, require};
use pleach_solver::Model;
pub(crate) use relaxed::MeetingArms;
use stock::count_with_stock;

use crate::board::check_size;
use crate::source::Searched;
use crate::{Board, Move};

const TILES: u32 = 16;

/// Up to this size the diagram with a stock of tiles is small, and the search builds it whole.
const BUILT_WHOLE: usize = 4;

/// The tiles, a bit each, that fit the left, right and bottom walls, the bottom corners, and either
/// of two walls. A stock that runs short of one of these sets is rejected at once.
const WALL_TILES: [u16; 7] = [0x5555, 0x0f0f, 0x00ff, 0x0055, 0x000f, 0x55ff, 0x0fff];

/// How many tiles of a stock are among `tiles`.
#[inline(always)]
fn count_among(stock: [u8; TILES as usize], tiles: u16) -> usize {
    (0..).zip(stock).map(|(tile, count)| usize::from(tiles >> tile & 1) * usize::from(count)).sum()
}

/// Where a perfect board may have its blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Blank {
    /// On any cell.
    Anywhere,
    /// On the last cell, at the bottom right.
    Corner,
}

/// The perfect boards of any tiles.
#[derive(Clone, Debug)]
pub(crate) struct Trees {
    size: usize,
    cells: Vec<Var>,
    /// For each cell: its slots, and the tiles that it may have, a bit each.
    places: Vec<(Crossing, u16)>,
}

impl Trees {
    pub(crate) fn new(manager: &Manager, size: usize, blank: Blank) -> Result<Self> {
        check_size(size)?;
        let place = |cell: usize| {
            let no_blank = blank == Blank::Corner && cell + 1 < size * size;
            let tiles = tiles_within(size, cell) & !u16::from(no_blank);
            (Crossing { column: cell % size, row: size }, tiles)
        };
        let places = (0..size * size).map(place).collect();
        Ok(Self { size, cells: manager.add_vars(&vec![TILES; size * size])?, places })
    }
}

impl Spec for Trees {
    type State = Arms<2>;

    fn variables(&self) -> &[Var] {
        &self.cells
    }

    fn root(&self) -> Arms<2> {
        Arms::NONE
    }

    #[inline(always)]
    fn child(&self, cell: usize, arms: &mut Arms<2>, tile: u32) -> Step {
        let (at, tiles) = self.places[cell];
        if tiles >> tile & 1 == 0 {
            return Step::Reject;
        }
        let after = arms.place(at, tile as u8, self.cells.len() - 1 - cell);
        Step::next_if(after.map(|after| *arms = after).is_some())
    }

    /// Three tiles in four have the wrong arms to the left and up.
    #[inline]
    fn same_until(&self, cell: usize, arms: &Arms<2>, tile: u32) -> u32 {
        tile + u32::from(arms.required(self.places[cell].0)).wrapping_sub(tile) % 4
    }
}

/// The perfect boards of one size: those whose tiles form one tree.
#[derive(Clone, Debug)]
pub struct TreeBoards {
    trees: Trees,
    /// How many there are of each tile, if that is limited.
    stock: Option<[u8; TILES as usize]>,
    /// The tile of each pinned cell.
    pins: Vec<Option<u8>>,
    /// For each cell: how many later ones that are not pinned can take only tiles of each of
    /// [`WALL_TILES`].
    needs: Vec<[u8; WALL_TILES.len()]>,
}

impl TreeBoards {
    /// Boards of any tiles. This declares a variable for each cell in `manager`, row by row.
    pub fn new(manager: &Manager, size: usize, blank: Blank) -> Result<Self> {
        let trees = Trees::new(manager, size, blank)?;
        let pins = vec![None; size * size];
        let mut boards = Self { pins, trees, stock: None, needs: Vec::new() };
        boards.count_needs();
        Ok(boards)
    }

    /// [`Mdd::build`] of this spec.
    pub fn diagram(&self, manager: &Manager) -> Result<Mdd> {
        Mdd::build(manager, self)
    }

    fn count_needs(&mut self) {
        let mut needs = [0u8; WALL_TILES.len()];
        self.needs.clear();
        for (&(_, tiles), pin) in self.trees.places.iter().zip(&self.pins).rev() {
            self.needs.push(needs);
            for (need, wall) in needs.iter_mut().zip(WALL_TILES) {
                *need = need.saturating_add((pin.is_none() && tiles & !wall == 0).into());
            }
        }
        self.needs.reverse();
    }

    /// Like [`new`](Self::new), for the boards that the tiles of `board` make.
    pub fn with_tiles_of(manager: &Manager, board: &Board, blank: Blank) -> Result<Self> {
        Ok(Self { stock: Some(board.stock()), ..Self::new(manager, board.size, blank)? })
    }

    /// Keeps only the boards that have `tile` on `cell`. Cells count from 0, row by row.
    pub fn pin(&mut self, cell: usize, tile: u8) -> Result<()> {
        let Trees { size, places, .. } = &mut self.trees;
        require!(cell < places.len(), "there is no cell {cell} on a board of size {size}");
        require!(u32::from(tile) < TILES, "there is no tile {tile}: tiles end at 15");
        self.pins[cell] = Some(tile);
        places[cell].1 &= 1 << tile;
        for way in Move::ALL {
            let Some(next) = way.beside(cell, *size) else { continue };
            let facing = tiles_with(way.opposite());
            places[next].1 &= if tile & way.arm() != 0 { facing } else { !facing };
        }
        self.count_needs();
        Ok(())
    }

    /// The number of these boards. `manager` must be the one that has the variables.
    ///
    /// With a stock of tiles, this reaches 7×7, which is further than [`Manager::count`] does.
    pub fn count(&self, manager: &Manager) -> Result<BigUint> {
        let Some(stock) = self.stock else { return manager.count(&self.trees) };
        if !self.may_suffice(stock) {
            return Ok(BigUint::ZERO);
        }
        count_with_stock(manager, &self.trees, &stock.map(u32::from))
    }

    /// Calls `visit` with one board after another, each once, until it returns false or there is no
    /// other. They come from propagation and backtracking, in an order that depends on `seed`.
    pub fn search(
        &self,
        manager: &Manager,
        seed: u64,
        mut visit: impl FnMut(Board) -> bool,
    ) -> Result<()> {
        for tiles in self.source(manager, seed)?.draw(u64::MAX) {
            if !visit(Board::from_values(&tiles?)?) {
                break;
            }
        }
        Ok(())
    }

    pub(crate) fn source(&self, manager: &Manager, seed: u64) -> Result<Searched> {
        let mut model = Model::with_limits_of(manager);
        let cells = self.trees.places.iter().map(|&(_, tiles)| {
            model.int_var((0..TILES.into()).filter(|tile| tiles >> tile & 1 != 0))
        });
        let cells = cells.collect::<Result<Vec<_>>>()?;
        if self.trees.size <= BUILT_WHOLE {
            model.post_spec(self.clone(), &cells)?;
        } else {
            model.post_lazily(self.clone(), &cells)?;
        }
        let stock: Vec<u32> = self.stock.iter().flatten().map(|&count| count.into()).collect();
        Ok(Searched::new(model.solver()?, cells, stock, seed))
    }

    /// Whether the stock has the arms of a tree.
    fn may_suffice(&self, stock: [u8; TILES as usize]) -> bool {
        let [left, up, right, down] = Move::ALL.map(|way| count_among(stock, tiles_with(way)));
        left == right && up == down && left + up + 2 == self.trees.cells.len()
    }
}

impl Spec for TreeBoards {
    /// The labelled arms, and the tiles that are left for the cells that are not pinned.
    type State = (Arms<2>, [u8; TILES as usize]);

    fn variables(&self) -> &[Var] {
        &self.trees.cells
    }

    fn root(&self) -> Self::State {
        (Arms::NONE, self.stock.unwrap_or_default())
    }

    fn start(&self, (_, left): &mut Self::State) -> Step {
        let mut take = |&tile: &u8| {
            let left = &mut left[usize::from(tile)];
            left.checked_sub(1).map(|fewer| *left = fewer).is_some()
        };
        Step::next_if(self.stock.is_none_or(|stock| {
            self.may_suffice(stock) && self.pins.iter().flatten().all(&mut take)
        }))
    }

    #[inline]
    fn child(&self, cell: usize, (arms, left): &mut Self::State, tile: u32) -> Step {
        let step = self.trees.child(cell, arms, tile);
        if step == Step::Reject || self.stock.is_none() || self.pins[cell].is_some() {
            return step;
        }
        let Some(fewer) = left[tile as usize].checked_sub(1) else { return Step::Reject };
        left[tile as usize] = fewer;
        let mut walls = WALL_TILES.into_iter().zip(self.needs[cell]);
        Step::next_if(walls.all(|(tiles, need)| count_among(*left, tiles) >= need.into()))
    }

    #[inline]
    fn same_until(&self, cell: usize, (arms, _): &Self::State, tile: u32) -> u32 {
        self.trees.same_until(cell, arms, tile)
    }
}
