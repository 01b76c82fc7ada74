//! What the list of sources knows of each kind.

use pleach_base::Setting;
use pleach_formats::{Format, Input, Start};

use crate::problem::error::Result;
use crate::problem::options::ProblemBuilder;
use crate::problem::source::Source;

type Reader = fn(Input<'_>, Format, &ProblemBuilder) -> Result<Source>;

#[derive(Clone, Copy)]
pub(super) enum Opener {
    /// It reads a file.
    File(Reader),
    /// It has another program read the file.
    #[cfg_attr(not(feature = "minizinc"), expect(dead_code))]
    Program(fn(&ProblemBuilder) -> Result<Source>),
    /// It takes the text of `name:text`.
    Named(fn(&str, &ProblemBuilder) -> Result<Source>),
}

pub(super) struct Kind {
    /// That of its format, or what stands before the colon.
    pub(super) name: &'static str,
    /// Other names of the format.
    pub(super) aliases: &'static [&'static str],
    /// For messages, such as `a CNF`.
    pub(super) what: &'static str,
    /// Those that stand for no other kind.
    pub(super) extensions: &'static [&'static str],
    /// Whether the start of a file has its mark.
    pub(super) is_shown_by: fn(&Start, Format) -> bool,
    /// The options that have a meaning for it.
    pub(super) settings: &'static [Setting],
    pub(super) opener: Opener,
}

impl Kind {
    /// With no alias, no extension and no option.
    pub(super) const fn new(name: &'static str, what: &'static str, opener: Opener) -> Self {
        Self {
            name,
            aliases: &[],
            what,
            extensions: &[],
            is_shown_by: Start::shows,
            settings: &[],
            opener,
        }
    }

    pub(super) const fn file(
        format: Format,
        what: &'static str,
        extensions: &'static [&'static str],
        settings: &'static [Setting],
        read: Reader,
    ) -> Self {
        Self { extensions, settings, ..Self::new(format.0, what, Opener::File(read)) }
    }

    pub(super) const fn or_called(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }
}
