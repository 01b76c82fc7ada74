//! The ways a run can end without an answer, and their exit codes.

use std::io::{self, Write};

use pleach::formats::{ReadError, WriteError};
use pleach::minizinc::FlattenError;
use pleach::{Error, Stop};

use crate::shown;

/// The exit code of a run that reached a limit.
pub(crate) const LIMIT_CODE: u8 = 3;

pub(crate) enum Failure {
    /// Bad usage or input.
    Bad(String),
    /// A limit was reached. The text names it and says what to try.
    Limit(String),
    /// Nobody reads the output any more.
    ClosedPipe,
}

impl Failure {
    /// The same failure, with the place in the input that led to it.
    pub(crate) fn at(self, place: &str) -> Self {
        match self {
            Self::Bad(message) => Self::Bad(format!("{place}: {message}")),
            Self::Limit(message) => Self::Limit(format!("{place}: {message}")),
            Self::ClosedPipe => self,
        }
    }

    /// Says what happened, and returns the exit code.
    pub(crate) fn report(&self) -> u8 {
        let (message, code) = match self {
            Self::Bad(message) => (message, 2),
            Self::Limit(message) => (message, LIMIT_CODE),
            Self::ClosedPipe => return 0,
        };
        let _nowhere_to_complain = writeln!(io::stderr(), "error: {}", shown::message(message));
        code
    }
}

/// Names a limit. A manager's memory limit is less than the user's, so its size is left out.
fn limit_text(error: &Error) -> String {
    match error {
        Error::MemoryLimit { .. } => "the memory limit was reached".into(),
        other => other.to_string(),
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let advice = match error {
            Error::MemoryLimit { .. } => "raise --memory-limit, or try a smaller problem",
            Error::Stopped(Stop::Cancelled) => "it was interrupted before it had an answer",
            Error::Stopped(_) => "raise --time-limit, or try a smaller problem",
            _ if error.is_limit() => "try a smaller problem",
            _ => return Self::Bad(error.to_string()),
        };
        Self::Limit(format!("{}: {advice}", limit_text(&error)))
    }
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        if error.is_limit() {
            Self::Limit(format!("{error}: check the file, or try a smaller one"))
        } else {
            Self::Bad(error.to_string())
        }
    }
}

impl From<FlattenError> for Failure {
    fn from(error: FlattenError) -> Self {
        match error {
            FlattenError::Read(error) => error.into(),
            FlattenError::Stopped(stop) => Error::from(stop).into(),
            FlattenError::Memory(error) => error.into(),
            other => Self::Bad(other.to_string()),
        }
    }
}

impl From<WriteError> for Failure {
    fn from(error: WriteError) -> Self {
        match error {
            WriteError::Engine(error) => error.into(),
            other => Self::Bad(other.to_string()),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Bad(format!("cannot write the output: {error}")),
        }
    }
}
