//! The library, through its public API. The tests are one program, so that they share what the
//! generic code compiles to.

mod beams;
mod cnf;
mod graphs;
mod hard_use;
mod queries;
mod released;
mod sliding;
mod specs;
mod stops;
mod sudoku;
