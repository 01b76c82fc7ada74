//! The sliding tree puzzle: slide tiles until their lines form one spanning tree.
//!
//! This crate is internal to Pleach. Depend on `pleach`, which re-exports what is stable.

mod board;
mod generate;
mod instance;
mod picture;
mod text;
mod tree_spec;

pub use board::{Board, Move};
pub use instance::{IllegalRoute, Instance};
pub use text::read_moves;
pub use tree_spec::{Blank, TreeBoards};
