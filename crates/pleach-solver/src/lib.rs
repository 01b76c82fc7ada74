//! Constraint models: MDD propagation, backtracking, and counting without enumerating.
//!
//! This crate is internal to Pleach. Depend on `pleach`, which re-exports what is stable.

mod choices;
mod count;
mod domains;
mod engine;
mod kernel;
mod model;
mod phases;
mod search;
mod solver;
#[cfg(test)]
mod tests;

pub use choices::Choices;
pub use count::CompiledModel;
pub use kernel::BoundsRule;
pub use model::{IntVar, Model, Term};
pub use phases::ValueOrder;
pub use search::Branching;
pub use solver::{Optimum, SearchStats, Solution, Solutions, Solver};
