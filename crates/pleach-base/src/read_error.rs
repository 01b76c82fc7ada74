//! What is wrong with an input, and where.

use crate::message::Message;

/// A fault in an input. It prints as `name:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {cause}", self.place())]
pub struct ReadError {
    name: String,
    line: Option<u64>,
    cause: Message,
    is_limit: bool,
}

impl ReadError {
    /// A fault in the input of this name.
    #[doc(hidden)]
    pub fn new(name: &str, line: Option<u64>, cause: Message, is_limit: bool) -> Self {
        Self { name: name.into(), line, cause, is_limit }
    }

    /// The line, counted from 1, unless the fault is in the input as a whole.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// The input's name, and any line after a colon.
    pub fn place(&self) -> String {
        self.line.map_or_else(|| self.name.clone(), |line| format!("{}:{line}", self.name))
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &Message {
        &self.cause
    }

    /// Whether the input may be sound, but is too large.
    pub fn is_limit(&self) -> bool {
        self.is_limit
    }
}

impl From<ReadError> for Message {
    fn from(error: ReadError) -> Self {
        crate::message!("{}: {}", error.place(), error.cause)
    }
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
