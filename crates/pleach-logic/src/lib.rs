//! Propositional logic: CNF formulas, their builders, and the search that counts.
//!
//! This crate is internal to Pleach. Depend on `pleach`, which re-exports what is stable.

mod cnf;
pub mod components;

pub use cnf::{Cnf, CompiledCnf, count};
