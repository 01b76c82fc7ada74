//! Propositional logic: CNF formulas, their builders, the search that counts them, and its circuits.
//!
//! This crate is internal to Pleach. Depend on `pleach`, which re-exports what is stable.

mod cnf;
pub mod components;
mod counter;
pub mod dnnf;
mod explain;
mod formula;
mod measure;
mod pace;
mod prepared;
mod reduce;
mod strategy;
#[cfg(test)]
mod tests;

pub use cnf::{Cnf, CompiledCnf};
pub use dnnf::Dnnf;
pub use explain::{Clash, explain, solve};
pub use formula::{Compiled, Formula, count};
