//! The sweep: go down the levels merging equal states, then come up reducing.
//!
//! Apply, the frontier builder, counting and snapshots are all this one walk. Each level has a
//! queue of requests, which is complete when its turn comes. Every loop runs over an array, so it
//! can prefetch, and nothing recurses.
//!
//! On a wide level, requests are dealt into lanes by their state, so equal ones meet in one lane.
//! A thread merges one lane and expands it into buffers of its own, without locks.

mod assignments;
mod draft;
mod frontier;
mod numbering;
mod outbox;
mod reduce;
mod results;
pub(crate) mod spread;
mod tally;

pub(crate) use assignments::Assignments;
pub(crate) use draft::{Draft, Expand, Rows};
pub(crate) use frontier::Frontier;
pub(crate) use numbering::Numbering;
pub(crate) use outbox::{Locality, Outbox, Request};
pub(crate) use reduce::Ascent;
pub(crate) use results::Band;
pub(crate) use tally::{Tally, Weight, tally};
