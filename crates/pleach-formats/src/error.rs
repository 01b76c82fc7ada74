//! Why an output failed.

use pleach_base::Message;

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
