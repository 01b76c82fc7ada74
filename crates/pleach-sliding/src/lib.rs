//! The sliding tree puzzle: slide tiles until their lines form one spanning tree.
//!
//! This crate is internal to Pleach. Depend on `pleach`, which re-exports what is stable.

mod board;
mod generate;
mod hint;
mod instance;
mod picture;
mod plan;
mod source;
mod symmetry;
mod text;
mod trees;

pub use board::{Board, Move};
pub use hint::Hint;
pub use instance::{IllegalRoute, Instance};
pub use plan::beam::train::train;
pub use plan::{Boards, Method, Outcome, Planner, Route};
pub use text::read_moves;
pub use trees::{Blank, TreeBoards};
