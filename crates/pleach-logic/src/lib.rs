//! Propositional logic: CNF formulas, their builders, the search that counts them, its decision-DNNFs, and
//! netlists.
//!
//! This crate is internal to Pleach. Depend on `pleach`, which re-exports what is stable.

mod cnf;
mod counter;
mod cover;
mod dissection;
pub mod dnnf;
mod explain;
mod footprint;
mod formula;
mod measure;
pub mod netlist;
mod pace;
mod prepared;
mod probe;
mod reduce;
mod strategy;
#[cfg(test)]
mod tests;
mod transitions;

pub use cnf::{Cnf, CompiledCnf};
pub use cover::{Covering, Sample};
pub use dnnf::Dnnf;
pub use explain::{Clash, Explainer, solve_without};
pub use formula::{Compiled, Formula, count};
pub use probe::Probe;
pub use transitions::{Reached, Transitions};
