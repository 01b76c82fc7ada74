//! The space of single moves, in which each tile carries its goal and ranks change move by move.

use std::hint::{black_box, select_unpredictable};

use pleach_search::{Offers, Space, key_of};

use super::features::{BLANK, WALL};
use super::weights::Tables;
use crate::Move;
use crate::plan::goals::{Goals, manhattan};

/// A tile that has moved may trade goals with the tiles of this many like goals nearby.
const TRADES: usize = 4;

/// A trade is ranked in full unless it makes the two tiles worse by this much by themselves.
const TRADE_MARGIN: i32 = 100;

/// `CELLS` is at least the cells, and `WALLED` the length of a board with a wall around it.
#[derive(Clone)]
#[repr(C)]
pub(super) struct State<const CELLS: usize, const WALLED: usize> {
    key: u64,
    pub(super) rank: i32,
    /// The steps of all tiles to their goals.
    pub(super) distance: u16,
    pub(super) root: u16,
    pub(super) blank: u8,
    /// The blank's goal.
    pub(super) home: u8,
    /// The moves that stay on the board and do not undo the last, a bit each.
    ways: u8,
    pub(super) is_odd: bool,
    /// Rows share the wall between them.
    looks: [u8; WALLED],
    /// The goal of each cell's tile, and the cell of each goal's tile.
    pub(super) goals: [u8; CELLS],
    cells: [u8; CELLS],
}

/// What stays the same through a run.
pub(super) struct Layout {
    pub(super) size: usize,
    /// Each cell's place among the looks, and the moves from it.
    walled: [u16; 256],
    ways: [u8; 256],
    /// A state's key is the sum over its tiles of one number for the goal times one for the cell.
    goal_keys: [u64; 256],
    cell_keys: [u64; 256],
    /// For each root, for each goal: the nearest goals of like tiles, filled up with itself.
    alike: Vec<[[u8; TRADES]; 256]>,
}

impl Layout {
    pub(super) fn new(size: usize, roots: &[Goals]) -> Self {
        let alike = |root: &Goals| {
            let mut by_tile: [Vec<usize>; 16] = Default::default();
            for (&tile, &goal) in root.board.tiles.iter().zip(&root.goals) {
                by_tile[usize::from(tile)].push(goal);
            }
            let mut alike = std::array::from_fn(|goal| [goal as u8; TRADES]);
            for goals in &by_tile {
                let mut others = goals.clone();
                for &goal in goals {
                    others.sort_unstable_by_key(|&other| (manhattan(size, goal, other), other));
                    for (to, &of) in alike[goal].iter_mut().zip(&others[1..]) {
                        *to = of as u8;
                    }
                }
            }
            alike
        };
        let ways = |cell: usize| {
            let open = Move::ALL.iter().filter(|way| way.beside(cell, size).is_some());
            open.map(|way| way.arm()).sum()
        };
        Self {
            size,
            walled: std::array::from_fn(|cell| (cell + cell / size + size + 2) as u16),
            ways: std::array::from_fn(ways),
            goal_keys: std::array::from_fn(|goal| key_of(&key_of(&(goal + 1))) | 1),
            cell_keys: std::array::from_fn(|cell| key_of(&key_of(&(cell + 257)))),
            alike: roots.iter().map(alike).collect(),
        }
    }

    #[inline(always)]
    fn key(&self, goal: u8, cell: u8) -> u64 {
        self.goal_keys[usize::from(goal)].wrapping_mul(self.cell_keys[usize::from(cell)])
    }

    #[inline(always)]
    fn walled(&self, cell: u8) -> usize {
        self.walled[usize::from(cell)].into()
    }

    #[inline(always)]
    fn beside(&self, cell: u8, way: Move) -> u8 {
        let size = self.size as u8;
        let steps = u32::from_le_bytes([u8::MAX, size.wrapping_neg(), 1, size]);
        cell.wrapping_add((steps >> (8 * way as u32)) as u8)
    }
}

pub(super) struct Slides<'a, const CELLS: usize, const WALLED: usize> {
    pub(super) layout: &'a Layout,
    pub(super) tables: &'a Tables,
    /// Whether the states were ranked with other tables than these.
    pub(super) is_new_phase: bool,
}

/// Four looks of a row.
#[inline(always)]
fn row(looks: &[u8], start: usize) -> u32 {
    // The start is always in range. Saying so this way saves a branch.
    let start = start.min(looks.len() - 4);
    looks[start..].first_chunk().map_or(0, |&four| u32::from_le_bytes(four))
}

impl<const CELLS: usize, const WALLED: usize> Slides<'_, CELLS, WALLED> {
    pub(super) fn root(&self, root: usize, goals: &Goals) -> State<CELLS, WALLED> {
        let (layout, blank) = (self.layout, goals.board.blank as u8);
        let mut state = State {
            key: 0,
            rank: 0,
            distance: 0,
            root: root as u16,
            blank,
            home: goals.goals[goals.board.blank] as u8,
            ways: layout.ways[goals.board.blank],
            is_odd: goals.is_odd(),
            looks: [WALL; WALLED],
            goals: [0; CELLS],
            cells: [0; CELLS],
        };
        state.looks[layout.walled(blank)] = BLANK;
        for (cell, &goal) in goals.goals.iter().enumerate().filter(|tile| tile.0 != blank.into()) {
            self.put(&mut state, goal as u8, cell as u8);
        }
        State { rank: self.rank(&state), ..state }
    }

    /// The code of every window.
    pub(super) fn windows(&self, state: &State<CELLS, WALLED>) -> impl Iterator<Item = u16> {
        let stride = self.layout.size + 1;
        let pairs = move |at| row(&state.looks, at) | row(&state.looks, at + stride) << 4;
        (0..stride * stride).map(move |at| pairs(at) as u16)
    }

    /// The cell and the goal of every tile.
    pub(super) fn tiles(&self, state: &State<CELLS, WALLED>) -> impl Iterator<Item = (u8, u8)> {
        let cells = (0..=u8::MAX).zip(state.goals).take(self.layout.size.pow(2));
        cells.filter(|&(cell, _)| cell != state.blank)
    }

    pub(super) fn rank(&self, state: &State<CELLS, WALLED>) -> i32 {
        let tables = self.tables;
        let windows = self.windows(state).map(|code| i32::from(tables.windows[usize::from(code)]));
        let tiles = self.tiles(state).map(|(cell, goal)| tables.tile(goal, cell, state.home));
        let rest = tables.blank(state.home, state.blank) + i32::from(state.is_odd) * tables.odd;
        windows.sum::<i32>() + tiles.sum::<i32>() + rest
    }

    #[inline(always)]
    fn put(&self, state: &mut State<CELLS, WALLED>, goal: u8, cell: u8) {
        let errand = self.tables.errand(goal, cell);
        state.looks[self.layout.walled(cell)] = errand.look;
        (state.goals[usize::from(cell)], state.cells[usize::from(goal)]) = (goal, cell);
        state.distance += u16::from(errand.steps);
        state.key = state.key.wrapping_add(self.layout.key(goal, cell));
    }

    #[inline(always)]
    fn lift(&self, state: &mut State<CELLS, WALLED>, goal: u8, cell: u8) {
        state.distance -= u16::from(self.tables.errand(goal, cell).steps);
        state.key = state.key.wrapping_sub(self.layout.key(goal, cell));
    }

    /// The weights of the first `COUNT` windows of two rows.
    #[inline(always)]
    fn strip<const COUNT: usize>(&self, upper: u32, lower: u32) -> i32 {
        let code = |place: usize| ((upper | lower << 4) >> (8 * place)) as u16;
        (0..COUNT).map(|place| i32::from(self.tables.windows[usize::from(code(place))])).sum()
    }

    /// What the windows gain if the look at `at` and the next one across become `new`.
    #[inline(always)]
    fn across(&self, looks: &[u8; WALLED], at: usize, new: [u8; 2]) -> i32 {
        let stride = self.layout.size + 1;
        let (above, before) = (row(looks, at - stride - 1), row(looks, at - 1));
        let below = row(looks, at + stride - 1);
        let after = before & 0xff00_00ff | u32::from(u16::from_le_bytes(new)) << 8;
        let sum = |middle: u32| self.strip::<3>(above, middle) + self.strip::<3>(middle, below);
        sum(after) - sum(before)
    }

    /// Like [`across`](Self::across), for the next one down.
    #[inline(always)]
    fn down(&self, looks: &[u8; WALLED], at: usize, new: [u8; 2]) -> i32 {
        let stride = self.layout.size + 1;
        let (above, upper) = (row(looks, at - stride - 1), row(looks, at - 1));
        let (lower, below) = (row(looks, at + stride - 1), row(looks, at + 2 * stride - 1));
        let sum = |upper: u32, lower: u32| {
            self.strip::<2>(above, upper)
                + self.strip::<2>(upper, lower)
                + self.strip::<2>(lower, below)
        };
        let with = |row: u32, look: u8| row & !0xff00 | u32::from(look) << 8;
        sum(with(upper, new[0]), with(lower, new[1])) - sum(upper, lower)
    }

    #[inline(always)]
    fn offer_way(&self, state: &State<CELLS, WALLED>, way: Move, offers: &mut Offers<Move>) {
        if state.ways & way.arm() == 0 {
            return;
        }
        let Self { layout, tables, .. } = self;
        let (to, from, home) = (state.blank, layout.beside(state.blank, way), state.home);
        let goal = state.goals[usize::from(from)];
        let look = tables.errand(goal, to).look;
        let windows = match way {
            Move::Left => self.across(&state.looks, layout.walled(from), [BLANK, look]),
            Move::Up => self.down(&state.looks, layout.walled(from), [BLANK, look]),
            Move::Right => self.across(&state.looks, layout.walled(to), [look, BLANK]),
            Move::Down => self.down(&state.looks, layout.walled(to), [look, BLANK]),
        };
        let tile = tables.tile(goal, to, home) - tables.tile(goal, from, home);
        let blank = tables.blank(home, from) - tables.blank(home, to);
        let key = state.key.wrapping_add(layout.key(goal, to)).wrapping_sub(layout.key(goal, from));
        offers.push_in(from, way, state.rank + windows + tile + blank, key);
    }

    /// Lets the tile on `cell` trade goals with a like one, if that lowers the rank.
    #[inline(always)]
    fn trade(&self, state: &mut State<CELLS, WALLED>, cell: u8, goal: u8) {
        let tables = self.tables;
        let rank = |goal: u8, cell: u8| i32::from(tables.errand(goal, cell).rank);
        let mut best = i32::MAX;
        for other in self.layout.alike[usize::from(state.root)][usize::from(goal)] {
            let at = state.cells[usize::from(other)];
            let loss = rank(other, cell) + rank(goal, at) - rank(other, at);
            let packed = loss << 8 | i32::from(other);
            best = best.min(select_unpredictable(other == goal, i32::MAX, packed));
        }
        let parity = if state.is_odd { -tables.odd } else { tables.odd };
        if (best >> 8) - rank(goal, cell) + parity < TRADE_MARGIN {
            self.try_trade(state, [goal, best as u8], parity);
        }
    }

    #[inline(never)]
    fn try_trade(&self, state: &mut State<CELLS, WALLED>, goals: [u8; 2], mut loss: i32) {
        let cells = goals.map(|goal| state.cells[usize::from(goal)]);
        let places = cells.map(|cell| self.layout.walled(cell));
        let before = places.map(|at| state.looks[at]);
        for (this, other) in [(0, 1), (1, 0)] {
            let (cell, at, home) = (cells[this], places[this], state.home);
            let look = self.tables.errand(goals[other], cell).look;
            loss += self.across(&state.looks, at, [look, state.looks[at + 1]]);
            loss += self.tables.tile(goals[other], cell, home)
                - self.tables.tile(goals[this], cell, home);
            state.looks[at] = look;
        }
        if loss >= 0 {
            [state.looks[places[0]], state.looks[places[1]]] = before;
            return;
        }
        for (this, other) in [(0, 1), (1, 0)] {
            self.lift(state, goals[this], cells[this]);
            self.put(state, goals[other], cells[this]);
        }
        (state.rank, state.is_odd) = (state.rank + loss, !state.is_odd);
    }
}

impl<const CELLS: usize, const WALLED: usize> Space for Slides<'_, CELLS, WALLED> {
    type State = State<CELLS, WALLED>;
    type Move = Move;

    #[inline(always)]
    fn offer(&self, state: &Self::State, offers: &mut Offers<Move>) {
        if state.distance == 0 {
            offers.finish(0);
        }
        self.offer_way(state, Move::Left, offers);
        self.offer_way(state, Move::Up, offers);
        self.offer_way(state, Move::Right, offers);
        self.offer_way(state, Move::Down, offers);
    }

    #[inline(always)]
    fn apply(&self, state: &mut Self::State, way: Move, rank: i32) {
        let (to, from) = (state.blank, self.layout.beside(state.blank, way));
        let goal = state.goals[usize::from(from)];
        self.lift(state, goal, from);
        self.put(state, goal, to);
        state.looks[self.layout.walled(from)] = BLANK;
        state.blank = from;
        state.ways = self.layout.ways[usize::from(from)] & !way.opposite().arm();
        state.rank = if self.is_new_phase { self.rank(state) } else { rank };
        self.trade(state, to, goal);
    }

    #[inline(always)]
    fn prefetch(&self, state: &Self::State) {
        let lines = [&state.looks[..], &state.goals, &state.cells]
            .map(|bytes| bytes[0] ^ bytes[bytes.len() / 2]);
        black_box(lines[0] ^ lines[1] ^ lines[2]);
    }
}
