//! Files, as people have them.

mod archives;
mod dimacs;
mod inputs;
mod nets;
mod networks;
mod sudoku;
