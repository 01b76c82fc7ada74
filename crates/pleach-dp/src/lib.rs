//! Optimising a dynamic program with diagrams of bounded width.
//!
//! A `program` tells its `children`. Three searches take turns in a `search`: widening `beams`, `best_first` search, and
//! `branching` on `relaxed` diagrams. The first two merge and drop states in a `pool`. The `layers` keep every path up to some cost,
//! which gives the `ranked` solutions and those that are `near` the optimum. `check` tests a program's optional rules against
//! exact search.
//!
//! This crate is internal to Pleach. Depend on `pleach`, which re-exports what is stable.

mod beams;
mod best_first;
mod bit_set;
mod branching;
mod check;
mod children;
mod costs;
mod layers;
mod near;
mod pool;
mod program;
mod ranked;
mod relaxed;
mod replay;
mod search;
#[cfg(test)]
mod tests;
mod ways;
mod weighted;

pub use bit_set::BitSet;
pub use check::{Flaw, check, check_under};
pub use children::Children;
pub use costs::{Combine, LARGEST};
pub use near::Near;
pub use program::Program;
pub use replay::{ReplayError, replay, states};
pub use search::{Method, Outcome, Search, Solution};
pub use weighted::Weighted;
