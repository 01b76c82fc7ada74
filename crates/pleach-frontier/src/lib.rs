//! Ready-made specs, graph families and every heuristic for ordering variables.
//!
//! This crate is internal to Pleach. Depend on `pleach`, which re-exports what is stable.

mod adjacency;
mod blocks;
pub mod constraints;
pub mod graph;
pub mod order;
mod queens;
mod strong;

pub use order::Order;
pub use queens::Queens;
pub use strong::strong_components;
