//! Reading the files that people have, saving and drawing.
//!
//! This crate is internal to Pleach. Depend on `pleach`, which re-exports what is stable.

mod archive;
mod dddmp;
mod dimacs;
mod dimacs_comments;
mod dimacs_names;
mod error;
mod expression;
mod factor;
mod foreign;
mod format;
mod input;
mod netlist;
mod network;
mod nnf;
mod numbers;
mod options;
mod parity;
mod picture;
mod rows;
mod suggest;
mod unpack;

pub use archive::{
    AnyDiagram, Archive, DnnfArchive, Finder, Label, LiteralWeights, OBJECTIVE, Objective, Saved,
    Values, Weights, costing_at_most, edges_at, names_of_dimacs, names_of_network,
    names_of_vertices, satisfying, select, value_named,
};
pub use dimacs::{Dimacs, Task, WeightsUse};
pub use error::{ReadError, WriteError, excerpt};
pub use expression::{Expression, ExpressionError, expression_over};
pub use factor::Multiplier;
pub use format::Format;
pub use input::{CHARSET_ADVICE, Input, Lines};
pub use netlist::read_netlist;
pub use network::Network;
pub use options::{Charset, DecimalMark, InitialValue, ReadOptions, VertexNames};
pub use picture::chart::{Bar, bar_chart};
