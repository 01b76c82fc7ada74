//! Why a problem gave no answer.

use pleach_core::Error;
use pleach_formats::{ExpressionError, ReadError, WriteError};
use pleach_minizinc::FlattenError;

/// Why a [`Problem`](crate::Problem) was not opened, or gave no answer. Its text names an option as
/// the command line spells it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProblemError {
    /// A file cannot be read. It has the line and the cause.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// MiniZinc is missing, or refused the model.
    #[error(transparent)]
    Flatten(FlattenError),
    /// The engine reached a limit, or cannot take the problem.
    #[error(transparent)]
    Engine(#[from] Error),
    /// There is no file of this name, and no source of the form `name:…`.
    #[error("unknown source `{0}:`")]
    UnknownSource(String),
    /// A source such as `queens:N` has a size that could never be finished.
    #[error("the limit of {limit} for N in {source_name}:N was reached")]
    #[non_exhaustive]
    TooLarge {
        /// Such as `queens`.
        source_name: String,
        /// The greatest size.
        limit: u32,
    },
    /// An option names a variable, a value, a vertex, a root or weights that the source lacks, or
    /// has more than one of.
    #[error("{option}: {cause}")]
    #[non_exhaustive]
    UnknownName {
        /// Such as `--assume`.
        option: &'static str,
        /// The name, and some that are near it.
        cause: String,
    },
    /// An option or a question has no meaning for the source, or lacks something that it needs.
    #[error("{0}")]
    Misuse(String),
    /// A condition cannot be read, or names what the source lacks. It has the column.
    #[error("--where: {0}")]
    Expression(ExpressionError),
    /// The weights are not what the question needs, such as chances that do not add up to 1.
    #[error("{0}")]
    BadWeights(String),
}

pub(super) type Result<T> = std::result::Result<T, ProblemError>;

impl ProblemError {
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
    pub(super) fn unknown(option: &'static str) -> impl Fn(Error) -> Self {
        move |error| Self::UnknownName { option, cause: error.to_string() }
    }

    pub(super) fn misplaced(option: &str, reason: &str) -> Self {
        Self::Misuse(format!("{option} has no meaning here: {reason}"))
    }

    /// The error of saving an archive to memory.
    pub(super) fn of_copy(error: WriteError) -> Self {
        match error {
            WriteError::Engine(error) => error.into(),
            other => Error::InvalidArgument(other.to_string()).into(),
        }
    }
}

impl From<FlattenError> for ProblemError {
    fn from(error: FlattenError) -> Self {
        match error {
            FlattenError::Read(error) => error.into(),
            FlattenError::Stopped(stop) => Error::from(stop).into(),
            FlattenError::Memory(error) => error.into(),
            other => Self::Flatten(other),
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
