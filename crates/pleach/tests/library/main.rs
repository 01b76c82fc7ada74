//! The library, through its public API. The tests are one program, so that they share what the
//! generic code compiles to.

mod beams;
mod brute_force;
mod circuits;
mod cnf;
mod expressions;
mod fault_trees;
mod feature_models;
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
