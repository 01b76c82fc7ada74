//! The one error type of the engine.

use crate::budget::Stop;
use crate::message::Message;

/// Why a call gave no result. The manager and every handle stay usable after any of these.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The job needs more memory than the manager's limit allows.
    #[error("the memory limit of {:.1} MiB was reached", *limit as f64 / 1048576.0)]
    #[non_exhaustive]
    MemoryLimit {
        /// The limit, in bytes.
        limit: usize,
    },
    /// The operating system refused to give more memory.
    #[error("the system is out of memory")]
    OutOfMemory,
    /// The call's deadline passed, or it was cancelled.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// The job is past a size that is built into Pleach, or past a limit of nodes that the caller has set.
    #[error("the limit of {limit} {what} was reached")]
    #[non_exhaustive]
    TooLarge {
        /// What there are too many of.
        what: &'static str,
        /// How many there may be.
        limit: u64,
    },
    /// One call was given handles of two managers.
    #[error("the diagrams belong to different managers")]
    DifferentManagers,
    /// An argument makes no sense. The text says which, and why.
    #[error("{0}")]
    InvalidArgument(String),
    /// The answer depends on something that the source leaves in doubt. The message names the option that settles it.
    #[error("{0}")]
    Unsettled(Message),
}

impl From<Error> for Message {
    fn from(error: Error) -> Self {
        match error {
            Error::Unsettled(message) => message,
            other => other.to_string().into(),
        }
    }
}

impl Error {
    /// An [`Error::TooLarge`]: there may be only `limit` of `what`.
    #[doc(hidden)]
    pub fn too_large(what: &'static str, limit: u64) -> Self {
        Self::TooLarge { what, limit }
    }

    /// Whether memory or size ended the job, which another way to the same answer might get round.
    #[doc(hidden)]
    pub fn is_size(&self) -> bool {
        self.is_limit() && !matches!(self, Self::Stopped(_))
    }

    /// Whether memory, time or size ended the job, as opposed to a fault in its arguments.
    pub fn is_limit(&self) -> bool {
        !matches!(self, Self::DifferentManagers | Self::InvalidArgument(_) | Self::Unsettled(_))
    }
}

/// The engine's result type.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Returns an [`Error::InvalidArgument`] with a formatted message unless the condition holds.
#[macro_export]
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::Error::InvalidArgument(format!($($message)+)));
        }
    };
}
