//! Reading the files that people have, saving and drawing.
//!
//! This crate is internal to Pleach. Depend on `pleach`, which re-exports what is stable.

mod archive;
mod dddmp;
mod dimacs;
mod error;
mod expression;
mod fault_tree;
mod features;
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
mod table;
mod unpack;
mod weights;
mod xml;

pub use archive::{Archive, DnnfArchive, Saved};
pub use dimacs::{Dimacs, Task};
use error::Result;
pub use error::WriteError;
pub use expression::{Condition, Expression, ExpressionError};
pub use fault_tree::FaultTrees;
pub use features::{FeatureModel, Rule, read_feature_ide, read_uvl};
pub use format::{Format, Start};
pub use input::{Input, Lines};
pub use netlist::read_netlist;
pub use network::Network;
pub use options::{Charset, DecimalMark, InitialValue, ReadOptions, VertexNames};
pub use pleach_base::{ReadError, excerpt};
pub use pnml::{PetriNet, read_pnml};
pub use table::read_table;
pub use weights::read_weights;
