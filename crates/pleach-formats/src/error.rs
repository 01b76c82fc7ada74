//! Why an input or an output failed.

use pleach_base::{Message, ReadError, excerpt};

/// The result of a step of reading.
pub(crate) type Result<T, E = ReadError> = std::result::Result<T, E>;

/// The cause of a fault, where a file has `found` in place of what was `expected`.
pub(crate) fn mismatch(expected: &str, found: &str) -> String {
    format!("expected {expected}, found {}", excerpt(found))
}

/// Why a file was not written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The format cannot hold what it was given. The text says why.
    #[error("{0}")]
    Refused(Message),
    /// A limit was reached.
    #[error(transparent)]
    Engine(#[from] pleach_core::Error),
    /// The output failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}
