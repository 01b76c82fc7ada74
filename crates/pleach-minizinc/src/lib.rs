//! MiniZinc models: flattening them, reading FlatZinc as a model of the solver, and answering in its names.
//!
//! This crate is internal to Pleach. Depend on `pleach`, which re-exports what is stable.

mod answer;
mod compile;
mod flat;
mod flatten;
mod install;
mod narrowed;
mod ranked;
mod read;
mod solve;
mod unbounded;
mod widen;

pub use answer::{Answer, Cell};
pub use compile::is_narrowed;
pub use flat::FlatZinc;
pub use flatten::FlattenError;
pub use install::{install, user_folder};
pub use narrowed::{assuming, cell_names, count_narrowed, declared_names, satisfying};
pub use ranked::{Ranking, too_wide};
pub use solve::{SolveOptions, Verdict};
