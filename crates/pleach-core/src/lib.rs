//! The engine: one hash-consed arena for BDDs, ZDDs, MDDs and numeric diagrams, and the sweep that fills it.
//!
//! This crate is internal to Pleach. Depend on `pleach`, which re-exports what is stable.

mod apply;
mod diagram;
mod job;
mod kind;
mod locked;
mod manager;
mod mtdd;
mod names;
mod ordering;
mod periodic;
mod picture;
mod query;
mod spec;
mod store;
mod sweep;
#[cfg(test)]
mod tests;
mod turns;
mod var;
mod watched;

pub use diagram::{
    AnyDiagram, Bdd, BinaryOp, Cubes, Diagram, DiagramBuilder, Encoded, Encoding, Layered,
    LayeredEdge, Mdd, NodeId, Pairing, SharedNodes, Snapshot, Summary, Translation, VarSet, Zdd,
};
pub use kind::{BddKind, DiagramKind, FreeKind, Kind, MddKind, ZddKind};
pub use manager::{Manager, ManagerBuilder, ManagerStats, make_room, sweeping_sibling};
pub use mtdd::{Listed, Listing, Mtdd, Operand};
pub use num_bigint::{BigInt, BigUint};
pub use num_rational::BigRational;
pub use picture::chart::{Bar, bar_chart};
pub use picture::{Drawn, Picture};
pub use pleach_base::{
    Budget, Charge, Error, FineFloat, Limits, Memory, Message, Number, Progress, Result, Setting,
    Stop, WideFloat, message, require,
};
pub use pleach_names::{Sense, Values};
pub use query::{Query, uniform_below};
pub use spec::state::{State, Words};
pub use spec::{Batch, Branch, Fill, Intersection, Outcomes, Spec, Step, Union};
pub use var::{MAX_VARS, Var, check_distinct};

/// For an engine that steps a [`Spec`] itself, or wraps one in another. `pleach` exports none of it.
pub mod stepping {
    pub use crate::periodic::Periodic;
    pub use crate::spec::search::{Nonzeros, depth_first};
    pub use crate::spec::state::{Both, Scratch, state_bytes};
    pub use crate::spec::{Build, Priced, Stepwise, Target, start};
    pub use crate::sweep::spread::{Move, Moves, Process, Room, Spread};
}
