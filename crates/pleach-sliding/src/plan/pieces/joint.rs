//! Searches board and moves together: a step picks the tiles of the next piece, and brings them.

use pleach_core::Result;
use pleach_search::{Offers, Path, Space, key_of};

use super::corner::{Corner, Order, SOLVED};
use super::table::{MAX_CELLS, Table};
use super::{lines, near};
use crate::plan::goals::manhattan;
use crate::symmetry::Symmetry;
use crate::trees::arms::{Arms, Crossing, tiles_within};
use crate::{Board, Move};

/// Up to this size a table covers all free cells. On larger boards it reaches `REACH` cells,
/// because its size is the cube of its region.
const WHOLE_TABLES: usize = 10;
const REACH: usize = 4;

/// A piece has three cells only where at most this many are free: its table has up to 30⁴ bytes.
const FREE_FOR_THREE: usize = 30;

/// The nearest tiles of a kind that are tried, and how many more moves than the fewest they may take.
const TRIED: usize = 3;
const DETOUR: u8 = 8;

/// The units of a rank in a move.
const RANK_SCALE: f32 = 16.0;

/// What it costs, in moves, to have one standard deviation too many or too few of a tile left.
const IMBALANCE: f32 = 1.0;

struct Piece {
    cells: Vec<usize>,
    table: Table,
    /// The table's cells, nearest first.
    by_distance: Vec<usize>,
    /// Takes the blank into the table's reach, if it can be out of it.
    approach: Option<Table>,
    cells_after: usize,
}

#[derive(Clone)]
pub(crate) struct State {
    tiles: [u8; 256],
    blank: usize,
    arms: Arms<4>,
    /// The tiles of each kind that are not fixed yet.
    left: [u8; 16],
    pieces: usize,
    moves: i32,
    root: usize,
    key: u64,
}

pub(crate) struct Joint {
    size: usize,
    pieces: Vec<Piece>,
    corner: Corner,
    within: Vec<u16>,
    /// The board in each symmetry.
    boards: Vec<Board>,
    /// By root, then by piece: how many tiles of each kind the later cells should get.
    expected: Vec<Vec<[f32; 16]>>,
}

/// How likely each kind is on each cell, given the walls and the stock, by proportional fitting.
fn chances(board: &Board, within: &[u16]) -> Vec<[f32; 16]> {
    let fits = |&tiles: &u16| std::array::from_fn(|tile| f32::from(tiles >> tile & 1));
    let mut chances: Vec<[f32; 16]> = within.iter().map(fits).collect();
    for _ in 0..20 {
        for (tile, count) in board.stock().into_iter().enumerate() {
            let sum: f32 = chances.iter().map(|cell| cell[tile]).sum();
            for cell in chances.iter_mut() {
                cell[tile] *= f32::from(count) / sum.max(1e-9);
            }
        }
        for cell in &mut chances {
            let sum: f32 = cell.iter().sum();
            *cell = cell.map(|chance| chance / sum.max(1e-9));
        }
    }
    chances
}

impl Joint {
    /// Makes the tables. `spend` is told the entries of each, and can stop the work.
    pub(crate) fn new(board: &Board, mut spend: impl FnMut(usize) -> Result<()>) -> Result<Self> {
        let size = board.size;
        let (mut free, mut pieces) = (Vec::from_iter(0..size * size), Vec::new());
        for line in lines(size) {
            let mut rest = &line[..];
            while !rest.is_empty() {
                let count = match rest.len() {
                    3 if free.len() <= FREE_FOR_THREE => 3,
                    3 => 1,
                    _ => 2,
                };
                let cells = rest.split_off(..count).unwrap_or_default().to_vec();
                let reach = if size <= WHOLE_TABLES { size } else { REACH };
                let table = Table::new(size, &near(size, &free, cells[0], reach), &cells, None);
                spend(table.len())?;
                let mut by_distance = table.region.clone();
                by_distance.sort_by_key(|&at| {
                    cells.iter().map(|&to| manhattan(size, at, to)).sum::<u32>()
                });
                let approach = || Table::new(size, &free, &[], Some(cells[0]));
                let approach = (table.region.len() < free.len()).then(approach);
                free.retain(|cell| !cells.contains(cell));
                pieces.push(Piece { cells, table, by_distance, approach, cells_after: free.len() });
            }
        }
        // Made now, the corner's tables cannot hold up a pass at its deadline.
        let corner = Corner::new(size);
        if size > 3 {
            (0..corner.cells.len()).try_for_each(|home| spend(corner.table(home).len()))?;
        }
        let within: Vec<u16> = (0..size * size).map(|cell| tiles_within(size, cell)).collect();
        let boards: Vec<Board> = Symmetry::ALL.iter().map(|turn| turn.board(board)).collect();
        let expected = |board: &Board| {
            let (chances, mut later) = (chances(board, &within), board.stock().map(f32::from));
            let after = |piece: &Piece| {
                for &cell in &piece.cells {
                    later =
                        std::array::from_fn(|tile| (later[tile] - chances[cell][tile]).max(0.0));
                }
                later
            };
            pieces.iter().map(after).collect()
        };
        let expected = boards.iter().map(expected).collect();
        Ok(Self { size, pieces, corner, within, boards, expected })
    }

    /// The steps from a root to a goal.
    pub(crate) fn depth(&self) -> usize {
        self.pieces.len() + 1
    }

    pub(crate) fn roots(&self) -> Vec<State> {
        (0..self.boards.len()).map(|root| self.root(root, |_| ())).collect()
    }

    fn root(&self, root: usize, mut record: impl FnMut(Move)) -> State {
        let (board, mut tiles) = (&self.boards[root], [0; 256]);
        tiles[..board.tiles.len()].copy_from_slice(&board.tiles);
        let (blank, arms, left) = (board.blank, Arms::NONE, board.stock());
        let mut state =
            State { tiles, blank, arms, left, pieces: 0, moves: 0, root, key: root as u64 };
        self.approach(&mut state, &mut record);
        state
    }

    /// The moves of a path, on the board as it was given.
    pub(crate) fn route(&self, path: &Path<Order>) -> Vec<Move> {
        let (mut moves, back) = (Vec::new(), Symmetry::ALL[path.root].inverse());
        let mut record = |way: Move| moves.push(back.way(way));
        let mut state = self.root(path.root, &mut record);
        for &step in path.moves.iter() {
            self.advance(&mut state, step, &mut record);
        }
        moves
    }

    #[inline]
    fn crossing(&self, cell: usize) -> Crossing {
        Crossing { column: cell % self.size, row: self.size + cell / self.size }
    }

    /// The arms after `tile` is fixed on `cell`, if it fits there.
    #[inline]
    fn place(&self, arms: Arms<4>, cell: usize, tile: u8, cells_after: usize) -> Option<Arms<4>> {
        (self.within[cell] >> tile & 1 != 0)
            .then(|| arms.place(self.crossing(cell), tile, cells_after))?
    }

    #[inline]
    fn slide(&self, state: &mut State, way: Move, record: &mut impl FnMut(Move)) {
        let steps = [usize::MAX, self.size.wrapping_neg(), 1, self.size];
        let next = state.blank.wrapping_add(steps[way as usize]);
        state.tiles.swap(std::mem::replace(&mut state.blank, next), next);
        state.moves += 1;
        record(way);
    }

    fn approach(&self, state: &mut State, record: &mut impl FnMut(Move)) {
        let Some(piece) = self.pieces.get(state.pieces) else { return };
        let Some(approach) = &piece.approach else { return };
        for way in approach.route(state.blank, &[]) {
            if piece.table.covers(state.blank) {
                break;
            }
            self.slide(state, way, record);
        }
    }

    #[inline]
    fn advance(&self, state: &mut State, step: Order, record: &mut impl FnMut(Move)) {
        if let Some(piece) = self.pieces.get(state.pieces) {
            let from: [usize; MAX_CELLS] = std::array::from_fn(|place| step[place].into());
            for way in piece.table.route(state.blank, &from) {
                self.slide(state, way, record);
            }
            for &cell in &piece.cells {
                state.left[usize::from(state.tiles[cell])] -= 1;
                let arms = self.place(state.arms, cell, state.tiles[cell], piece.cells_after);
                state.arms = arms.unwrap_or(state.arms);
            }
        } else {
            for way in self.corner.route(step, self.corner.place(state.blank).unwrap_or(0)) {
                self.slide(state, way, record);
            }
        }
        (state.pieces, state.key) = (state.pieces + 1, key_of(&(state.key, step)));
        self.approach(state, record);
    }

    /// Calls `visit` with each choice of kinds for the cells of `piece` from `done` on.
    fn each_fit(
        &self,
        piece: &Piece,
        arms: Arms<4>,
        left: [u8; 16],
        (kinds, done): (&mut [u8; MAX_CELLS], usize),
        visit: &mut impl FnMut(&[u8], [u8; 16]),
    ) {
        let Some(&cell) = piece.cells.get(done) else { return visit(&kinds[..done], left) };
        for tile in (arms.required(self.crossing(cell))..16).step_by(4) {
            if tile != 0
                && left[usize::from(tile)] > 0
                && let Some(arms) = self.place(arms, cell, tile, piece.cells_after)
            {
                let mut left = left;
                left[usize::from(tile)] -= 1;
                kinds[done] = tile;
                self.each_fit(piece, arms, left, (kinds, done + 1), visit);
            }
        }
    }

    fn offer_piece(&self, state: &State, piece: &Piece, offers: &mut Offers<Order>) {
        let (mut nearest, mut found) = ([[0; TRIED + 1]; 16], [0; 16]);
        for &cell in &piece.by_distance {
            let tile = usize::from(state.tiles[cell] % 16);
            nearest[tile][found[tile]] = cell;
            found[tile] = TRIED.min(found[tile] + 1);
        }
        let expected = &self.expected[state.root][state.pieces];
        let nearest_of = |&tile: &u8| &nearest[usize::from(tile)][..found[usize::from(tile)]];
        let mut offer_fit = |kinds: &[u8], left: [u8; 16]| {
            let of = |place: usize| kinds.get(place).map_or(&[0][..], nearest_of);
            let off = |(&left, expected): (&u8, &f32)| {
                (f32::from(left) - expected).powi(2) / (expected + 0.5)
            };
            let imbalance: f32 = left.iter().zip(expected).skip(1).map(off).sum();
            let rank = (RANK_SCALE * (state.moves as f32 + IMBALANCE * imbalance)) as i32;
            let mut choices = [(0, SOLVED); TRIED.pow(MAX_CELLS as u32)];
            let (mut count, mut fewest) = (0, u8::MAX);
            for &a in of(0) {
                for &b in of(1) {
                    for &c in of(2) {
                        if let Some(moves) = piece.table.moves(state.blank, &[a, b, c]) {
                            choices[count] = (moves, [a as u8, b as u8, c as u8, 0, 0, 0, 0, 0, 0]);
                            (count, fewest) = (count + 1, fewest.min(moves));
                        }
                    }
                }
            }
            let short = choices[..count].iter().filter(|choice| choice.0 - fewest <= DETOUR);
            for &(moves, step) in short {
                let rank = rank + i32::from(moves) * RANK_SCALE as i32;
                offers.push(step, rank, key_of(&(state.key, step)));
            }
        };
        self.each_fit(piece, state.arms, state.left, (&mut [0; MAX_CELLS], 0), &mut offer_fit);
    }

    /// The cheapest way to fill the corner's cells from `done` on, with the tiles not in `used`.
    fn fill_corner(
        &self,
        state: &State,
        arms: Arms<4>,
        (order, used): (Order, u16),
        done: usize,
    ) -> Option<(u8, Order)> {
        let cells = &self.corner.cells;
        let Some(&cell) = cells.get(done) else {
            let blank = self.corner.place(state.blank).unwrap_or(0);
            return Some((self.corner.moves(order, blank)?, order));
        };
        let fill = |place: usize| {
            let (tile, mut order) = (state.tiles[cells[place]], order);
            order[place] = done as u8;
            let arms = self.place(arms, cell, tile, cells.len() - 1 - done)?;
            self.fill_corner(state, arms, (order, used | 1 << place), done + 1)
        };
        (0..cells.len()).filter(|place| used >> place & 1 == 0).filter_map(fill).min()
    }
}

impl Space for Joint {
    type State = State;
    /// The cells of the tiles that a piece takes, or the goals of those in the corner.
    type Move = Order;

    fn offer(&self, state: &State, offers: &mut Offers<Order>) {
        if let Some(piece) = self.pieces.get(state.pieces) {
            self.offer_piece(state, piece, offers);
        } else if state.pieces > self.pieces.len() {
            offers.finish(state.moves);
        } else if let Some((moves, order)) = self.fill_corner(state, state.arms, (SOLVED, 0), 0) {
            offers.push(order, state.moves + i32::from(moves), key_of(&(state.key, order)));
        }
    }

    fn apply(&self, state: &mut State, step: Order, _rank: i32) {
        self.advance(state, step, &mut |_| ());
    }
}
