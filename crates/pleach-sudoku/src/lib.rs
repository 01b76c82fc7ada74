//! Sudoku on the general solver: an all-different diagram for each row, column and box.
//!
//! This crate is internal to Pleach. Depend on `pleach`, which re-exports what is stable.

mod grid;
mod rules;
mod solver;
mod text;

pub use grid::Grid;
pub use rules::{Clash, Rules};
pub use solver::{Answer, SudokuSolver};
pub use text::Puzzles;
