//! What is wrong with an input, and where.

use crate::message::Message;
use crate::{Error, Stop};

/// A fault in an input. It prints as `name:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {cause}", self.place())]
pub struct ReadError {
    name: String,
    line: Option<u64>,
    cause: Message,
    is_limit: bool,
    stop: Option<Stop>,
}

impl ReadError {
    /// A fault in the input of this name.
    #[doc(hidden)]
    pub fn new(name: &str, line: Option<u64>, cause: Message, is_limit: bool) -> Self {
        Self { name: name.into(), line, cause, is_limit, stop: None }
    }

    /// The same, which remembers if the error that it reports was a [`Stop`].
    #[doc(hidden)]
    #[must_use]
    pub fn caused_by(self, error: Error) -> Self {
        Self { stop: if let Error::Stopped(stop) = error { Some(stop) } else { None }, ..self }
    }

    /// The deadline or the cancellation that ended the reading, if one did.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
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

    /// Whether the input may be sound, but is too large, or was [stopped](Self::stop).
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
