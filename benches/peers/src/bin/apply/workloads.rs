//! Sequences of calls that every engine is given alike.

use std::path::Path;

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
}

impl Workload {
    pub fn named(name: &str) -> Self {
        if let Some(size) = name.strip_prefix("queens-") {
            return Self::Queens(size.parse().expect("a board size"));
        }
        if let Some(bits) = name.strip_prefix("multiplier-") {
            return Self::Multiplier(bits.parse().expect("a number of bits"));
        }
        if name == "tiny" {
            return Self::Tiny;
        }
        let corpus = std::env::var_os("PLEACH_CORPUS").expect("PLEACH_CORPUS names the corpus");
        let path = Path::new(&corpus).join(format!("cnf/{name}.cnf"));
        Self::Clauses(Input::open(path).and_then(Dimacs::read).expect("a CNF of the corpus").cnf)
    }

    pub fn variables(&self) -> usize {
        match self {
            Self::Queens(n) => n * n,
            Self::Clauses(cnf) => cnf.variable_count(),
            Self::Multiplier(bits) => 2 * bits,
            Self::Tiny => 64,
        }
    }

    pub fn run<E: Engine>(&self, engine: &mut E) -> Vec<E::Bdd> {
        match self {
            Self::Queens(n) => vec![queens(engine, *n)],
            Self::Clauses(cnf) => vec![clauses(engine, cnf)],
            Self::Multiplier(bits) => multiplier(engine, *bits),
            Self::Tiny => tiny(engine),
        }
    }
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
        kept.extend((round % 50_000 == 0).then_some(outer));
    }
    kept
}
