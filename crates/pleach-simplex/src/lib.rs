//! The dual simplex method, for a linear program whose bounds keep changing. It knows no constraints but rows.
//!
//! Every column and row has two finite bounds, so any basis is dual feasible once each variable is at the right one. A solve
//! can thus start from the last basis, and stop at any time with multipliers that give a bound.
//!
//! It works in doubles, and proves nothing. A caller checks the multipliers in its own arithmetic.
//!
//! This crate is internal to Pleach. Depend on `pleach`, which re-exports what is stable.

mod inverse;
mod pivot;
mod program;
#[cfg(test)]
mod tests;

pub use pivot::Outcome;
pub use program::{Column, Simplex};
