//! The last corner of up to 3×3 cells, which is solved whole.

use std::cell::OnceCell;

use crate::Move;

/// For each cell of the corner, row by row, the goal of its tile or of the blank. A 2×2 corner has
/// the last five at home.
pub(super) type Order = [u8; 9];

pub(super) const SOLVED: Order = [0, 1, 2, 3, 4, 5, 6, 7, 8];

const UNREACHED: u8 = u8::MAX;

/// The place of an order among all 9! of them.
fn rank(order: Order) -> usize {
    // Nibble `goal` holds how many smaller goals have not come yet.
    let mut smaller = 0x8_7654_3210u64;
    (0..8).fold(0, |rank, cell| {
        let digit = smaller >> (4 * order[cell]) & 15;
        smaller = smaller.wrapping_sub(0x1_1111_1110 << (4 * order[cell]));
        rank * (9 - cell) + digit as usize
    })
}

pub(super) struct Corner {
    side: usize,
    /// The cells of the board, row by row.
    pub(super) cells: Vec<usize>,
    /// For each goal of the blank, the fewest moves from each order. Each is made when it is needed.
    tables: [OnceCell<Vec<u8>>; 9],
}

impl Corner {
    /// The bottom right corner of a board.
    pub(super) fn new(size: usize) -> Self {
        let side = size.min(3);
        let cells = (0..size * size).filter(|cell| (cell / size).min(cell % size) + side >= size);
        Self { side, cells: cells.collect(), tables: Default::default() }
    }

    /// The place among the corner's cells of a cell of the board.
    pub(super) fn place(&self, cell: usize) -> Option<usize> {
        self.cells.iter().position(|&other| other == cell)
    }

    fn slides(&self, order: Order, blank: usize) -> impl Iterator<Item = (Move, Order, usize)> {
        Move::ALL.into_iter().filter_map(move |way| {
            let (next, mut after) = (way.beside(blank, self.side)?, order);
            after.swap(blank, next);
            Some((way, after, next))
        })
    }

    pub(super) fn table(&self, home: usize) -> &[u8] {
        self.tables[home].get_or_init(|| {
            let mut table = vec![UNREACHED; (1..=9).product()];
            let (mut queue, mut done) = (vec![(SOLVED, home as u8, 0)], 0);
            table[rank(SOLVED)] = 0;
            while let Some(&(order, blank, moves)) = queue.get(done) {
                for (_, after, next) in self.slides(order, blank.into()) {
                    let entry = &mut table[rank(after)];
                    if *entry == UNREACHED {
                        *entry = moves + 1;
                        queue.push((after, next as u8, moves + 1));
                    }
                }
                done += 1;
            }
            table
        })
    }

    /// The fewest moves that solve an order with the blank on the corner's cell `blank`, if any do.
    pub(super) fn moves(&self, order: Order, blank: usize) -> Option<u8> {
        Some(self.table(order[blank].into())[rank(order)]).filter(|&moves| moves != UNREACHED)
    }

    /// Those moves, or none.
    pub(super) fn route(&self, mut order: Order, mut blank: usize) -> impl Iterator<Item = Move> {
        (0..self.moves(order, blank).unwrap_or(0)).rev().map_while(move |left| {
            let is_nearer = |&(_, after, next): &_| self.moves(after, next) == Some(left);
            let way;
            (way, order, blank) = self.slides(order, blank).find(is_nearer)?;
            Some(way)
        })
    }
}
