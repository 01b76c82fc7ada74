//! Options whose value is one of a few words.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Command, Error};

/// Each word, with what it stands for. It is the parser of an option that takes them.
#[derive(Clone)]
pub(crate) struct Words<T: 'static>(pub(super) &'static [(&'static str, T)]);

impl<T: PartialEq> Words<T> {
    /// A value as the user types it.
    pub(crate) fn spelling(&self, value: T) -> &'static str {
        self.0.iter().find(|(_, known)| *known == value).map_or("", |&(word, _)| word)
    }
}

impl<T: Copy + Send + Sync> TypedValueParser for Words<T> {
    type Value = T;

    fn parse_ref(&self, command: &Command, arg: Option<&Arg>, text: &OsStr) -> Result<T, Error> {
        let words = PossibleValuesParser::new(self.0.iter().map(|&(word, _)| word));
        let text = words.parse(command, arg, text.to_string_lossy().into_owned().into())?;
        let found = self.0.iter().find(|(word, _)| word.eq_ignore_ascii_case(&text));
        Ok(found.expect("clap has found the word").1)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(|&(word, _)| word.into())))
    }
}
