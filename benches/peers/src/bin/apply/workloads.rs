//! Sequences of calls that every engine is given alike.

use std::path::Path;
use std::time::Instant;

use pleach::cnf::Cnf;
use pleach::formats::{Dimacs, Input};

use crate::engines::{Engine, Op};

pub enum Workload {
    /// A cube for each cell; each row's cubes ORed; the rows ANDed in order.
    Queens(usize),
    /// Clause by clause in file order, with variable i on level i.
    Clauses(Cnf),
    /// Shift and add with ripple carry, in the order a0 b0 a1 b1 …, keeping every output.
    Multiplier(usize),
    /// A million operations on functions of three of 64 variables.
    Tiny,
    /// The positions of the 8-puzzle after each of so many moves, by and-exists with one relation.
    Images(usize),
    /// And-exists of neighbouring outputs of a multiplier, over one of its factors.
    Exists(usize),
    /// Each output of a multiplier, moved to as many variables below its own.
    Rename(usize),
}

impl Workload {
    pub fn named(name: &str) -> Self {
        match name.split_once('-').and_then(|(kind, size)| Some((kind, size.parse().ok()?))) {
            Some(("queens", size)) => return Self::Queens(size),
            Some(("multiplier", bits)) => return Self::Multiplier(bits),
            Some(("images", moves)) => return Self::Images(moves),
            Some(("exists", bits)) => return Self::Exists(bits),
            Some(("rename", bits)) => return Self::Rename(bits),
            _ if name == "tiny" => return Self::Tiny,
            _ => {}
        }
        let corpus = std::env::var_os("PLEACH_CORPUS").expect("PLEACH_CORPUS names the corpus");
        let path = Path::new(&corpus).join(format!("cnf/{name}.cnf"));
        Self::Clauses(Input::open(path).and_then(Dimacs::read).expect("a CNF of the corpus").cnf)
    }

    pub fn variables(&self) -> usize {
        match self {
            Self::Queens(n) => n * n,
            Self::Clauses(cnf) => cnf.variable_count(),
            Self::Multiplier(bits) | Self::Exists(bits) => 2 * bits,
            Self::Rename(bits) => 4 * bits,
            Self::Images(_) => 2 * 9 * TILE_BITS,
            Self::Tiny => 64,
        }
    }

    /// The results, unless the engine lacks a call. `start` is moved past the making of any operands.
    pub fn run<E: Engine>(&self, engine: &mut E, start: &mut Instant) -> Option<Vec<E::Bdd>> {
        Some(match *self {
            Self::Queens(n) => vec![queens(engine, n)],
            Self::Clauses(ref cnf) => vec![clauses(engine, cnf)],
            Self::Multiplier(bits) => multiplier(engine, bits),
            Self::Tiny => tiny(engine),
            Self::Images(moves) => vec![images(engine, moves, start)],
            Self::Exists(bits) => {
                let (outputs, factor) =
                    (multiplier(engine, bits), Vec::from_iter((0..bits).map(|bit| 2 * bit)));
                *start = Instant::now();
                outputs
                    .windows(2)
                    .map(|pair| engine.and_exists(&pair[0], &pair[1], &factor))
                    .collect()
            }
            Self::Rename(bits) => {
                let outputs = multiplier(engine, bits);
                let pairs = Vec::from_iter((0..2 * bits).map(|var| (var, 2 * bits + var)));
                *start = Instant::now();
                outputs.iter().map(|output| engine.rename(output, &pairs)).collect::<Option<_>>()?
            }
        })
    }
}

/// The bits of a cell of the 8-puzzle.
const TILE_BITS: usize = 4;

/// A bit of a cell, in the first or the second copy of the board.
fn bit_of(copy: usize, cell: usize, bit: usize) -> usize {
    2 * (cell * TILE_BITS + bit) + copy
}

fn has_tile<E: Engine>(engine: &mut E, copy: usize, cell: usize, tile: usize) -> E::Bdd {
    fold(engine, Op::And, 0..TILE_BITS, |engine, bit| {
        engine.literal(bit_of(copy, cell, bit), tile >> bit & 1 == 1)
    })
}

/// A move is its own inverse, so the copies take turns as the source, and no engine needs to rename.
fn images<E: Engine>(engine: &mut E, moves: usize, start: &mut Instant) -> E::Bdd {
    let is_beside =
        |&(a, b): &(usize, usize)| (a / 3).abs_diff(b / 3) + (a % 3).abs_diff(b % 3) == 1;
    let pairs = (0..81).map(|pair| (pair / 9, pair % 9)).filter(is_beside);
    let relation = fold(engine, Op::Or, pairs, |engine, (blank, from)| {
        let swapped = |cell: usize| {
            if cell == blank {
                from
            } else if cell == from {
                blank
            } else {
                cell
            }
        };
        let copied = fold(engine, Op::And, 0..9 * TILE_BITS, |engine, place| {
            let (cell, bit) = (place / TILE_BITS, place % TILE_BITS);
            let before = engine.literal(bit_of(0, cell, bit), true);
            let not_after = engine.literal(bit_of(1, swapped(cell), bit), false);
            engine.apply(Op::Xor, &before, &not_after)
        });
        let is_blank = has_tile(engine, 0, blank, 0);
        engine.apply(Op::And, &copied, &is_blank)
    });
    let mut positions = fold(engine, Op::And, 0..9, |engine, cell| has_tile(engine, 0, cell, cell));
    *start = Instant::now();
    for step in 0..moves {
        let source = Vec::from_iter((0..9 * TILE_BITS).map(|place| 2 * place + step % 2));
        positions = engine.and_exists(&positions, &relation, &source);
    }
    positions
}

/// Combines the items from left to right, making each only when its turn comes.
fn fold<E: Engine, T>(
    engine: &mut E,
    op: Op,
    items: impl IntoIterator<Item = T>,
    mut make: impl FnMut(&mut E, T) -> E::Bdd,
) -> E::Bdd {
    let unit = engine.constant(matches!(op, Op::And));
    items.into_iter().fold(unit, |so_far, item| {
        let next = make(engine, item);
        engine.apply(op, &so_far, &next)
    })
}

fn queens<E: Engine>(engine: &mut E, n: usize) -> E::Bdd {
    fold(engine, Op::And, 0..n, |engine, row| {
        fold(engine, Op::Or, 0..n, |engine, column| {
            let in_line = (0..n * n).rev().filter(|cell| {
                let (down, across) = (row.abs_diff(cell / n), column.abs_diff(cell % n));
                down == 0 || across == 0 || down == across
            });
            fold(engine, Op::And, in_line, |engine, cell| {
                engine.literal(cell, cell == row * n + column)
            })
        })
    })
}

fn clauses<E: Engine>(engine: &mut E, cnf: &Cnf) -> E::Bdd {
    fold(engine, Op::And, cnf.clauses(), |engine, clause| {
        fold(engine, Op::Or, clause, |engine, &l| {
            engine.literal(l.unsigned_abs() as usize - 1, l > 0)
        })
    })
}

fn multiplier<E: Engine>(engine: &mut E, bits: usize) -> Vec<E::Bdd> {
    let mut product = vec![engine.constant(false); 2 * bits];
    for shift in 0..bits {
        let (b, mut carry) = (engine.literal(2 * shift + 1, true), engine.constant(false));
        for place in 0..bits {
            let a = engine.literal(2 * place, true);
            let (addend, sum) = (engine.apply(Op::And, &a, &b), &mut product[shift + place]);
            let (half, both) =
                (engine.apply(Op::Xor, sum, &addend), engine.apply(Op::And, sum, &addend));
            *sum = engine.apply(Op::Xor, &half, &carry);
            let passed = engine.apply(Op::And, &half, &carry);
            carry = engine.apply(Op::Or, &both, &passed);
        }
        product[shift + bits] = carry;
    }
    product
}

fn tiny<E: Engine>(engine: &mut E) -> Vec<E::Bdd> {
    let literals: Vec<E::Bdd> = (0..128).map(|i| engine.literal(i / 2, i % 2 == 0)).collect();
    let (mut dice, mut kept) = (1u64, Vec::new());
    for round in 0..500_000 {
        dice = dice.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        let [a, b, c] = [57, 50, 43].map(|shift| &literals[(dice >> shift) as usize % 128]);
        let [first, second] =
            [32, 24].map(|shift| [Op::And, Op::Or, Op::Xor][(dice >> shift) as usize % 3]);
        let inner = engine.apply(first, a, b);
        let outer = engine.apply(second, &inner, c);
        if round % 50_000 == 0 {
            kept.push(outer);
        }
    }
    kept
}
