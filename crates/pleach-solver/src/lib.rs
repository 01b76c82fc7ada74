//! The constraint language, its presolve, propagation on diagrams, search and counting.
//!
//! Each layer uses only those before it: the language (`variable`, `domain`, `view`, `rule`), the state
//! of a search (`slots`, `domains`), the `kernel`s, a `network` of them, its `engine`, `search` and
//! `count`, the `solver`, and the `model`, whose `statement` goes through `presolve` and `lower` to
//! become a network.
//!
//! This crate is internal to Pleach. Depend on `pleach`, which re-exports what is stable.

mod branching;
mod costs;
mod count;
mod domain;
mod domains;
mod engine;
mod kernel;
mod lower;
mod model;
mod network;
mod optimum;
mod presolve;
mod rule;
mod search;
mod slots;
mod solution;
mod solver;
mod statement;
#[cfg(test)]
mod tests;
mod variable;
mod view;

pub use branching::{Branching, ValueOrder};
pub use costs::{Costs, compile_with_costs};
pub use count::CompiledModel;
pub use domain::Domain;
pub use engine::SearchStats;
pub use model::{Model, inferred_bounds};
pub use optimum::{Goal, optimize};
pub use search::Choices;
pub use solution::{Optimum, Solution};
pub use solver::{Solutions, Solver};
pub use variable::{IntVar, Term};
