//! Conflict-driven clause learning. It knows no diagrams.
//!
//! A [`Solver`] is also a propagator that a caller can drive: the caller makes decisions of its own, and
//! a search then runs below them and leaves them standing. All work is counted in steps, and a search ends
//! when its steps are spent, so that the caller can look at its limits and go on.
//!
//! This crate is internal to Pleach. Depend on `pleach`, which re-exports what is stable.

mod activity;
mod analysis;
mod clauses;
mod literal;
mod parity;
mod propagator;
mod solver;
mod steering;
#[cfg(test)]
mod tests;
mod trail;

pub use clauses::ClauseId;
pub use literal::Lit;
pub use propagator::Propagator;
pub use solver::{Goal, Outcome, Solver};
pub use trail::Trail;
