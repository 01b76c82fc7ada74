//! MiniZinc models: reading FlatZinc, folding it back into diagrams, and answering.
//!
//! This crate is internal to Pleach. Depend on `pleach`, which re-exports what is stable.

mod answer;
mod compile;
mod count;
mod domain;
mod flatten;
mod fold;
mod install;
mod narrow;
mod optimum;
mod post;
mod problem;
mod read;
mod rule;
mod solve;
mod unbounded;

pub use answer::{Answer, Cell};
pub use flatten::FlattenError;
pub use install::{install, user_folder};
pub use problem::FlatZinc;
pub use solve::{SolveOptions, Verdict};
