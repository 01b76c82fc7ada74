//! The bound up to 4×4: the least matching cost over all perfect boards, of which there are few.

use foldhash::HashMap;
use pleach_core::{Manager, Result};

use super::Distance;
use crate::{Blank, Board, Move, TreeBoards};

/// A board of this size fills a `u64`, at four bits a cell.
pub(super) const LARGEST: usize = 4;

/// Boards are taken this many at a time, so that their costs add up on vectors.
const LANES: usize = 32;

/// For each set of cells that one kind of tile can have, its cost to each perfect board.
struct Kind {
    tile: usize,
    /// The row of each set.
    rows: Vec<u16>,
    costs: Vec<[u8; LANES]>,
}

pub(super) struct Matchings {
    /// For each cell, the next one each way.
    beside: Vec<[Option<usize>; 4]>,
    kinds: Vec<Kind>,
    /// The vectors in a row.
    vectors: usize,
}

fn cells_of(board: &Board, tile: usize) -> u16 {
    board.tiles.iter().rfold(0, |cells, &held| cells << 1 | u16::from(usize::from(held) == tile))
}

impl Matchings {
    /// The bound, and `board` with four bits for each cell.
    pub(super) fn new(manager: &Manager, board: &Board) -> Result<(Self, u64)> {
        let mut perfect = Vec::new();
        let boards = TreeBoards::with_tiles_of(&manager.sibling(), board, Blank::Anywhere)?;
        boards.search(manager, 0, |found| {
            perfect.push(found);
            true
        })?;
        let cells = board.tiles.len();
        let beside =
            (0..cells).map(|cell| Move::ALL.map(|way| way.beside(cell, board.size))).collect();
        let mut bound = Self { beside, kinds: Vec::new(), vectors: perfect.len().div_ceil(LANES) };
        let stock = board.stock().into_iter().enumerate().skip(1);
        for (tile, count) in stock.filter(|kind| kind.1 > 0) {
            let has_count = |set: &usize| set.count_ones() == count.into();
            let sets = Vec::from_iter((0..1 << cells).filter(has_count));
            let mut rows = vec![0; 1 << cells];
            let mut costs = vec![[0; LANES]; sets.len() * bound.vectors];
            for (row, &set) in sets.iter().enumerate() {
                rows[set] = row as u16;
            }
            let mut known = HashMap::default();
            // The lanes that are left over repeat the first boards.
            for (place, target) in perfect.iter().cycle().take(bound.vectors * LANES).enumerate() {
                manager.limits().check()?;
                let goal = cells_of(target, tile);
                let search = || bound.costs_to(goal, &rows, sets.len());
                for (row, &cost) in known.entry(goal).or_insert_with(search).iter().enumerate() {
                    costs[row * bound.vectors + place / LANES][place % LANES] = cost;
                }
            }
            bound.kinds.push(Kind { tile, rows, costs });
        }
        let empty = u64::MAX.checked_shl(4 * cells as u32).unwrap_or(0);
        let tiles = board.tiles.iter().rfold(0, |tiles, &tile| tiles << 4 | u64::from(tile));
        Ok((bound, tiles | empty))
    }

    /// The least matching cost from each set of cells to `goal`. Like tiles need not pass each other,
    /// so that is the fewest steps of one tile at a time, which a breadth-first search finds.
    fn costs_to(&self, goal: u16, rows: &[u16], count: usize) -> Vec<u8> {
        let row = |set: u16| usize::from(rows[usize::from(set)]);
        let (mut costs, mut queue, mut done) = (vec![u8::MAX; count], vec![goal], 0);
        costs[row(goal)] = 0;
        while let Some(&set) = queue.get(done) {
            for cell in (0..16).filter(|cell| set >> cell & 1 == 1) {
                let neighbours = self.beside[cell as usize].into_iter().flatten();
                for next in neighbours.filter(|next| set >> next & 1 == 0) {
                    let after = set ^ 1 << cell ^ 1 << next;
                    if costs[row(after)] == u8::MAX {
                        costs[row(after)] = costs[row(set)] + 1;
                        queue.push(after);
                    }
                }
            }
            done += 1;
        }
        costs
    }
}

impl Distance for Matchings {
    /// Four bits for each cell, and ones after the last.
    type State = u64;

    #[inline]
    fn after(&self, &tiles: &u64, way: Move) -> Option<u64> {
        let is_tile = tiles | tiles >> 1 | tiles >> 2 | tiles >> 3;
        let blank = (!is_tile & 0x1111_1111_1111_1111).trailing_zeros() as usize / 4;
        let next = self.beside[blank][way as usize]?;
        let tile = tiles >> (4 * next) & 15;
        Some(tiles ^ tile << (4 * next) ^ tile << (4 * blank))
    }

    #[inline]
    fn least_moves(&self, &tiles: &u64) -> i32 {
        let mut sets = [0u16; 16];
        for cell in 0..self.beside.len() {
            sets[(tiles >> (4 * cell)) as usize % 16] |= 1 << cell;
        }
        let mut least = [u8::MAX; LANES];
        for vector in 0..self.vectors {
            let mut sums = [0u8; LANES];
            for kind in &self.kinds {
                let row = usize::from(kind.rows[usize::from(sets[kind.tile])]);
                for (sum, cost) in sums.iter_mut().zip(&kind.costs[row * self.vectors + vector]) {
                    *sum += cost;
                }
            }
            for (least, sum) in least.iter_mut().zip(sums) {
                *least = sum.min(*least);
            }
        }
        least.into_iter().min().unwrap_or(0).into()
    }

    fn heap_bytes(&self) -> usize {
        0
    }
}
