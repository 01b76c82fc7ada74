//! Propositional logic: CNF formulas, their builders, the search that counts them, its decision-DNNFs, and
//! netlists.
//!
//! This crate is internal to Pleach. Depend on `pleach`, which re-exports what is stable.

mod cnf;
mod contest;
mod counter;
mod cover;
mod dissection;
pub mod dnnf;
mod estimate;
mod explain;
mod footprint;
mod formula;
mod listing;
mod measure;
pub mod netlist;
mod network;
mod pace;
mod parity;
mod prepared;
mod preprocessed;
mod probe;
mod reduce;
mod strategy;
mod tables;
mod tally;
#[cfg(test)]
mod tests;
mod transitions;
mod weighted;

pub use cnf::{Cnf, CompiledCnf};
pub use cover::{Covering, Sample};
pub use dnnf::Dnnf;
pub use estimate::{Estimate, Guarantee};
pub use explain::{Clash, Explainer, solve_without};
pub use formula::{Compiled, Formula, count};
pub use preprocessed::Preprocessed;
pub use probe::Probe;
pub use transitions::{Reached, Transitions};
pub use weighted::{Weight, Weighted, Weights};
