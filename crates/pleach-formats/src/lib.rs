//! Reading the files that people have, and drawing.
//!
//! This crate is internal to Pleach. Depend on `pleach`, which re-exports what is stable.

mod chart;
mod dimacs;
mod error;
mod input;

pub use chart::{Bar, bar_chart};
pub use dimacs::Dimacs;
pub use error::{ReadError, excerpt};
pub use input::{Input, Lines};
