//! The ways a run can end without an answer, and their exit codes.

use std::io::{self, Write};

use pleach::formats::{ReadError, WriteError};
use pleach::{Error, Message, ProblemError, Setting, Stop};

use crate::args::SOURCES;
use crate::shown;

/// The exit code of a run that reached a limit.
pub(crate) const LIMIT_CODE: u8 = 3;

pub(crate) enum Failure {
    /// Bad usage or input.
    Bad(String),
    Limit {
        /// The place in the input with a colon after it, or nothing.
        place: String,
        /// Which limit was reached.
        limit: String,
        advice: String,
    },
    /// Nobody reads the output any more.
    ClosedPipe,
}

pub(crate) type Result<T = (), E = Failure> = std::result::Result<T, E>;

/// Fails for bad usage or input.
pub(crate) fn refuse<T>(cause: impl Into<String>) -> Result<T> {
    Err(Failure::Bad(cause.into()))
}

/// A message of the library, with its options as flags.
pub(crate) fn worded(message: impl Into<Message>) -> String {
    message.into().worded(|setting, value| {
        let flag = match setting {
            Setting::Define => "-D".into(),
            Setting::Data => "a data file".into(),
            _ => format!("--{}", setting.name().replace('_', "-")),
        };
        value.map_or_else(|| flag.clone(), |value| format!("{flag} {value}"))
    })
}

impl Failure {
    pub(crate) fn limit(limit: String, advice: &'static str) -> Self {
        Self::Limit { place: String::new(), limit, advice: advice.into() }
    }

    /// The same failure, with the place in the input that led to it.
    pub(crate) fn at(self, place: &str) -> Self {
        match self {
            Self::Bad(message) => Self::Bad(format!("{place}: {message}")),
            Self::Limit { limit, advice, .. } => {
                Self::Limit { place: format!("{place}: "), limit, advice }
            }
            Self::ClosedPipe => self,
        }
    }

    /// The same failure. If it is a limit, it goes on to say what `cause` finds.
    pub(crate) fn explained(mut self, cause: impl FnOnce() -> Option<String>) -> Self {
        if let Self::Limit { advice, .. } = &mut self
            && let Some(cause) = cause()
        {
            *advice = format!("{advice}. {cause}");
        }
        self
    }

    /// Says what happened, and returns the exit code.
    pub(crate) fn report(&self) -> u8 {
        let (message, code) = match self {
            Self::Bad(message) => (message.clone(), 2),
            Self::Limit { place, limit, advice } => {
                (format!("{place}{limit}: {advice}"), LIMIT_CODE)
            }
            Self::ClosedPipe => return 0,
        };
        let _nowhere_to_complain = writeln!(io::stderr(), "error: {}", shown::message(&message));
        code
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let advice = match error {
            // A manager's memory limit is less than the user's, so its size is left out.
            Error::MemoryLimit { .. } => {
                let advice = "raise --memory-limit, or try a smaller problem";
                return Self::limit("the memory limit was reached".into(), advice);
            }
            Error::Stopped(Stop::Cancelled) => "it was interrupted before it had an answer",
            Error::Stopped(_) => "raise --time-limit, or try a smaller problem",
            _ if error.is_limit() => "try a smaller problem",
            _ => return Self::Bad(worded(error)),
        };
        Self::limit(error.to_string(), advice)
    }
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        if !error.is_limit() {
            return Self::Bad(worded(error));
        }
        let advice = "check the file, or try a smaller one";
        Self::limit(worded(error.cause().clone()), advice).at(&error.place())
    }
}

impl From<ProblemError> for Failure {
    fn from(error: ProblemError) -> Self {
        match error {
            ProblemError::Read(error) => error.into(),
            ProblemError::Engine(error) => error.into(),
            ProblemError::UnknownSource(_) => Self::Bad(format!("{error}\n\n{SOURCES}")),
            _ if error.is_limit() => Self::limit(error.to_string(), "try a smaller problem"),
            _ => Self::Bad(worded(error.message())),
        }
    }
}

impl From<WriteError> for Failure {
    fn from(error: WriteError) -> Self {
        ProblemError::from(error).into()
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
