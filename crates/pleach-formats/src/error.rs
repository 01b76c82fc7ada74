//! What is wrong with an input and where, and why an output failed.

/// A fault in an input. It prints as `name:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {cause}", self.place())]
pub struct ReadError {
    pub(crate) name: String,
    pub(crate) line: Option<u64>,
    pub(crate) cause: String,
    pub(crate) is_limit: bool,
}

impl ReadError {
    /// The line, counted from 1, unless the fault is in the input as a whole.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// The input's name, and any line after a colon.
    pub fn place(&self) -> String {
        self.line.map_or_else(|| self.name.clone(), |line| format!("{}:{line}", self.name))
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// Whether the input may be sound, but is too large.
    pub fn is_limit(&self) -> bool {
        self.is_limit
    }
}

/// Why a file was not written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The format cannot hold what it was given. The text says why.
    #[error("{0}")]
    Refused(String),
    /// A limit was reached.
    #[error(transparent)]
    Engine(#[from] pleach_core::Error),
    /// The output failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

/// The start of a user's text for a message, in quotes and as it was written. Only what does not
/// print, such as a control character, is escaped.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 80;
    const PRINTED: [char; 3] = ['"', '\'', '\\'];
    let start: String = text.chars().take(LONGEST).collect();
    let mut shown = String::new();
    for part in start.split_inclusive(PRINTED) {
        let plain = part.trim_end_matches(PRINTED);
        shown.extend(plain.escape_debug());
        shown.push_str(&part[plain.len()..]);
    }
    format!("\"{shown}\"{}", if start.len() < text.len() { "…" } else { "" })
}
