//! Why a problem gave no answer.

use pleach_base::{Error, Message, ReadError, Setting, message};
use pleach_formats::{ExpressionError, WriteError};

/// Why a [`Problem`](crate::Problem) was not opened, or gave no answer. It prints as its [`message`](Self::message).
#[derive(Debug, thiserror::Error)]
#[error("{}", self.message())]
#[non_exhaustive]
pub enum ProblemError {
    /// A file cannot be read. It has the line and the cause.
    Read(ReadError),
    /// MiniZinc is missing, or refused the model.
    Flatten(Message),
    /// The engine reached a limit, or cannot take the problem.
    Engine(Error),
    /// There is no file of this name, and no source of the form `name:…`.
    UnknownSource(String),
    /// A source such as `queens:N` has a size that could never be finished.
    #[non_exhaustive]
    TooLarge {
        /// Such as `queens`.
        source_name: String,
        /// The greatest size.
        limit: u32,
    },
    /// An option names a variable, a value, a vertex, a root or weights that the source lacks, or
    /// has more than one of.
    #[non_exhaustive]
    UnknownName {
        /// The option.
        option: Setting,
        /// The name, and some that are near it.
        cause: Message,
    },
    /// An option or a question has no meaning for the source, or lacks something that it needs.
    Misuse(Message),
    /// A condition cannot be read, or names what the source lacks. It has the column.
    Expression(ExpressionError),
    /// The weights are not what the question needs, such as chances that do not add up to 1.
    BadWeights(Message),
}

pub(super) type Result<T, E = ProblemError> = std::result::Result<T, E>;

/// A [`ProblemError::Misuse`] with a `message!`.
macro_rules! misuse {
    ($($message:tt)+) => {
        $crate::ProblemError::Misuse(pleach_base::message!($($message)+))
    };
}
pub(super) use misuse;

/// A [`ProblemError::BadWeights`] with a `message!`.
macro_rules! bad_weights {
    ($($message:tt)+) => {
        $crate::ProblemError::BadWeights(pleach_base::message!($($message)+))
    };
}
pub(super) use bad_weights;

impl ProblemError {
    /// What went wrong. The options in it are typed, so that a program can spell them as its users know them.
    pub fn message(&self) -> Message {
        match self {
            Self::Read(error) => error.clone().into(),
            Self::Engine(error) => error.clone().into(),
            Self::UnknownSource(name) => message!("unknown source `{name}:`"),
            Self::TooLarge { source_name, limit } => {
                message!("the limit of {limit} for N in {source_name}:N was reached")
            }
            Self::UnknownName { option, cause } => message!("{}: {}", *option, cause.clone()),
            Self::Expression(error) => message!("{}: {}", Setting::Where, error.clone()),
            Self::Flatten(message) | Self::Misuse(message) | Self::BadWeights(message) => {
                message.clone()
            }
        }
    }

    /// Whether memory, time or size ended the job, as opposed to a fault in the input.
    pub fn is_limit(&self) -> bool {
        match self {
            Self::Read(error) => error.is_limit(),
            Self::Engine(error) => error.is_limit(),
            Self::TooLarge { .. } => true,
            _ => false,
        }
    }

    /// Makes the error of a failed look-up for `option`.
    pub(super) fn unknown(option: Setting) -> impl Fn(Error) -> Self {
        move |error| Self::UnknownName { option, cause: error.into() }
    }

    pub(super) fn misplaced(option: impl Into<Message>, reason: impl Into<Message>) -> Self {
        misuse!("{} has no meaning here: {}", option, reason)
    }
}

impl From<ReadError> for ProblemError {
    fn from(error: ReadError) -> Self {
        error.stop().map_or(Self::Read(error), |stop| Self::Engine(stop.into()))
    }
}

impl From<Error> for ProblemError {
    fn from(error: Error) -> Self {
        Self::Engine(error)
    }
}

impl From<WriteError> for ProblemError {
    fn from(error: WriteError) -> Self {
        match error {
            WriteError::Engine(error) => error.into(),
            WriteError::Refused(cause) => Self::Misuse(cause),
            other => misuse!("{other}"),
        }
    }
}

impl From<ExpressionError> for ProblemError {
    fn from(error: ExpressionError) -> Self {
        match error {
            ExpressionError::Engine(error) => error.into(),
            other => Self::Expression(other),
        }
    }
}
