//! The library, through its public API. The tests are one program, so that they share what the
//! generic code compiles to.

mod beams;
mod circuits;
mod cnf;
mod expressions;
mod flatzinc;
mod formats;
mod graph_questions;
mod graphs;
mod hard_use;
mod layout;
mod pictures;
mod problem;
mod queries;
mod reasons;
mod regex;
mod sliding;
mod solver;
mod specs;
mod stops;
mod sudoku;
mod sweeps;
mod verbs;
