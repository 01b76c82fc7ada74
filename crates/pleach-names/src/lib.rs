//! The one table of names: what a source calls its variables and their values, and the numbers that it gives those.
//!
//! A variable is known by its *place* in the source's order, and a value by its *number* in the source. In a diagram, a
//! value is known by its *slot*: its place among the values of its variable.
//!
//! This crate is internal to Pleach. Depend on `pleach`, which re-exports what is stable.

mod distinct;
mod family;
mod index;
mod label;
mod multiplier;
mod names;
mod suggest;
mod weights;

pub use distinct::distinct;
pub use family::{Ends, FamilyName};
pub use label::{Label, Value, Values};
pub use multiplier::Multiplier;
pub use names::{Array, Meaning, Names};
pub use suggest::{charset_advice, unknown};
pub use weights::{LiteralWeights, Objective, Sense, Weights, WeightsUse};
