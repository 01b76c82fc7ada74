//! What every engine stands on: errors, limits, threads, the scheduler, buffers, hashing and numbers.
//!
//! This crate is internal to Pleach. Depend on `pleach`, which re-exports what is stable.

pub mod bits;
mod budget;
pub mod count;
pub mod decimal;
mod error;
mod factor;
mod float;
mod hash;
mod limits;
mod lists;
mod memo;
mod memory;
mod message;
mod number;
mod packed;
mod pooled;
mod race;
mod ranges;
mod read_error;
mod scopes;
mod semiring;
mod subset;
mod team;
mod walks;
mod work;

pub use bits::{has_bit_instructions, members, ones, with_bit_instructions};
pub use budget::{Budget, Progress, Stop};
pub use error::{Error, Result};
pub use factor::Factor;
pub use float::{FineFloat, RangeSums, WideFloat, for_each_covering};
pub use hash::{Map, Set, hash_of, high_hash, mix, scale};
pub use limits::{Limits, node_limit, own_budget, with_node_limit, without_limits};
pub use lists::Lists;
pub use memo::{Key, Memo, Ticket};
pub use memory::{
    ArenaWords, Buffer, Charge, Memory, WordArena, default_memory_limit, prefetch, prefetch_at,
    spare_memory,
};
pub use message::{Message, MessageDraft, Setting};
pub use num_bigint::BigUint;
pub use number::{Arithmetic, Number, reduced};
pub use packed::Packed;
pub use pooled::Pooled;
pub use race::{Entrant, Race, SHORT_TURN, Stepper, TURN};
pub use ranges::{Cover, Ranges, Span};
pub use read_error::{ReadError, excerpt};
pub use semiring::{Least, Semiring};
pub use subset::minimal_subset;
pub use team::{MAX_THREADS, Team, lock, try_lock};
pub use walks::{Detours, Odometer};
pub use work::{Job, attempt, attempt_while, job, report_work, work_done};
