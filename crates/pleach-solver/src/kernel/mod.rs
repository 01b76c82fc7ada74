//! The propagators. Each removes values that no solution of its constraint has, and returns false if none is left. Most remove
//! all such values, but those on bounds, on lazy diagrams, on cliques and on repeats may leave some.

#[macro_use]
mod methods;

mod bounds;
mod cardinality;
mod cliques;
mod distinct;
mod edges;
mod flow;
mod inverse;
mod lanes;
mod lattice;
mod lazy;
mod matching;
mod matrix;
mod repeats;
mod shift;
mod singles;

pub(crate) use bounds::{Argument, Bounds};
pub(crate) use cardinality::Cardinality;
pub(crate) use cliques::{Cliques, EXACT_AFTER, Surfaced};
pub(crate) use distinct::{Alignment, Distinct, Shifted, Takers};
pub(crate) use edges::Edges;
pub(crate) use inverse::Inverse;
pub(crate) use lanes::{Lanes, Portable, Vectors};
pub(crate) use lazy::{Lazy, LazySpec, REJECTED, Unfolding};
use pleach_base::Span;
pub(crate) use shift::ShiftTable;
pub(crate) use singles::Singles;

/// The budget is checked after this many propagations, nodes or lazy steps, beside which a check costs little.
pub(crate) const CHECK_EVERY: u64 = 256;

/// Working space that all of a solver's kernels share.
#[derive(Default)]
pub(crate) struct Scratch {
    words: Vec<u64>,
    quads: Vec<[u64; 4]>,
    /// For each node, the last pass that met it.
    stamps: Vec<u64>,
    stamp: u64,
    touched: Vec<bool>,
    open: distinct::Open,
    guesses: Vec<u32>,
    matching: matching::Workspace,
    /// The bounds of a constraint's variables, and of its arguments.
    bounds: Vec<Span>,
    spans: Vec<Span>,
}
