//! MiniZinc models: flattening them, and reading FlatZinc as a named model of the solver.
//!
//! This crate is internal to Pleach. Depend on `pleach`, which re-exports what is stable.

mod flat;
mod flatten;
mod install;
mod read;

pub use flat::FlatZinc;
pub use flatten::FlattenError;
pub use install::{install, user_folder};
