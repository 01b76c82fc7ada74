//! Files, as people have them.

mod archives;
mod dimacs;
mod inputs;
mod networks;
mod sudoku;
