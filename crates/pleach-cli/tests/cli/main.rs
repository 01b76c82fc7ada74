//! The command line, through its binary. The tests are one program, so that it is linked once.

mod command_line;
mod common;
mod corpus;
mod costs;
mod counting;
mod encodings;
mod files;
mod flattening;
mod graphs;
mod manual;
mod minizinc;
mod names;
mod product_lines;
mod queries;
mod questions;
mod sliding;
mod splitting;
#[cfg(target_os = "linux")]
mod stopping;
mod sudoku;
