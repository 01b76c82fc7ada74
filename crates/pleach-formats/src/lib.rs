//! Reading the files that people have, saving and drawing.
//!
//! This crate is internal to Pleach. Depend on `pleach`, which re-exports what is stable.

mod archive;
mod dddmp;
mod dimacs;
mod error;
mod expression;
mod foreign;
mod format;
mod input;
mod netlist;
mod network;
mod nnf;
mod numbers;
mod options;
mod pnml;
mod rows;
mod unpack;
mod weights;
mod xml;

pub use archive::{Archive, DnnfArchive, Saved};
pub use dimacs::{Dimacs, Task};
use error::Result;
pub use error::WriteError;
pub use expression::{Condition, Expression, ExpressionError};
pub use format::{Format, Start};
pub use input::{Input, Lines};
pub use netlist::read_netlist;
pub use network::Network;
pub use options::{Charset, DecimalMark, InitialValue, ReadOptions, VertexNames};
pub use pleach_base::{ReadError, excerpt};
pub use pnml::{PetriNet, read_pnml};
pub use weights::read_weights;
