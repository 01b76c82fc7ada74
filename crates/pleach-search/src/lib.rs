//! Searches over states and moves, which know nothing of diagrams.
//!
//! This crate is internal to Pleach. Depend on `pleach`, which re-exports what is stable.

mod plan;
mod proof;

pub use plan::{Beam, Chokudai, History, Offers, Path, Space, key_of};
pub use proof::{Bounds, Choice, Game, Player, ProofError, Prover, Strategy};
