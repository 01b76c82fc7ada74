//! The kinds of source, and which of them a name or a file is. A new kind is a module, and an entry in [`KINDS`].

pub(super) mod circuit;
pub(super) mod cnf;
mod fault_tree;
mod features;
pub(super) mod graph;
mod kind;
#[cfg(feature = "minizinc")]
mod minizinc;
pub(super) mod model;
pub(super) mod net;
#[cfg(feature = "puzzles")]
mod puzzles;
pub(super) mod saved;
mod walks;

use kind::{Kind, Opener};
use pleach_base::{Setting, excerpt};
use pleach_formats::{Format, Start};

use super::error::{ProblemError, Result, misuse};
use super::options::ProblemBuilder;
use super::source::Source;

/// Where the start of a file suits several, the first is taken.
const KINDS: &[&[Kind]] = &[
    saved::KINDS,
    circuit::KINDS,
    net::KINDS,
    features::KINDS,
    fault_tree::KINDS,
    #[cfg(feature = "minizinc")]
    minizinc::KINDS,
    graph::KINDS,
    cnf::KINDS,
    #[cfg(feature = "puzzles")]
    puzzles::KINDS,
];

fn kinds() -> impl Iterator<Item = &'static Kind> {
    KINDS.iter().copied().flatten()
}

fn files() -> impl Iterator<Item = &'static Kind> {
    kinds().filter(|kind| !matches!(kind.opener, Opener::Named(_)))
}

/// Each format of a file, with its other names.
pub(super) fn formats() -> impl Iterator<Item = (Format, &'static [&'static str])> {
    files().map(|kind| (Format(kind.name), kind.aliases))
}

fn of_format(format: Format) -> Result<&'static Kind> {
    let known = || Vec::from_iter(files().map(|kind| kind.name)).join(", ");
    let kind = files().find(|kind| kind.name == format.0);
    kind.ok_or_else(|| {
        misuse!("{}: expected one of {}, found {}", Setting::Format, known(), excerpt(format.0))
    })
}

/// In lower case, and before any `.gz` or `.xz`.
fn extension(options: &ProblemBuilder) -> String {
    let name = options.source.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let unpacked = name.trim_end_matches(".gz").trim_end_matches(".xz");
    unpacked.rsplit_once('.').map_or("", |(_, extension)| extension).into()
}

/// The kind that the options or the file's extension say.
fn stated(options: &ProblemBuilder) -> Result<Option<&'static Kind>> {
    let by_extension = || files().find(|kind| kind.extensions.contains(&&*extension(options)));
    Ok(options.format.map(of_format).transpose()?.or_else(by_extension))
}

/// Whether opening the source runs another program.
pub(super) fn runs_program(options: &ProblemBuilder) -> bool {
    matches!(stated(options), Ok(Some(Kind { opener: Opener::Program(_), .. })))
}

/// The source of the form `name:text`, if it is one. A file wins over a source of its name only if a format is given.
fn named(options: &ProblemBuilder) -> Result<Option<Source>> {
    let is_file =
        options.content.is_some() || (options.source.exists() && options.format.is_some());
    let parts = options.source.to_str().and_then(|text| text.split_once(':'));
    let Some((name, text)) = parts.filter(|_| !is_file) else { return Ok(None) };
    for kind in kinds().filter(|kind| kind.name == name) {
        let Opener::Named(make) = kind.opener else { continue };
        if options.format.is_some() {
            let reason = format!("the source is {}", kind.what);
            return Err(ProblemError::misplaced(Setting::Format, reason));
        }
        options.check_suits(kind.what, kind.settings)?;
        return make(text, options).map(Some);
    }
    let is_word = name.len() > 1 && name.chars().all(char::is_alphabetic);
    if is_word && !options.source.exists() {
        Err(ProblemError::UnknownSource(name.into()))
    } else {
        Ok(None)
    }
}

/// The source, and its format if it is a file.
pub(super) fn open(options: &ProblemBuilder) -> Result<(Source, Option<Format>)> {
    if let Some(source) = named(options)? {
        return Ok((source, None));
    }
    let (mut kind, mut input) = (stated(options)?, None);
    if options.format.is_none() && !runs_program(options) {
        let input = input.insert(options.input(&options.source)?);
        let start = Start::of(input)?;
        let shown = files().find(|kind| (kind.is_shown_by)(&start, Format(kind.name)));
        if let (None, Some(refusal)) = (shown, start.refusal(&extension(options), input)) {
            return Err(refusal.into());
        }
        kind = kind.or(shown);
    }
    // Only an edge list has no mark of its own, and that needs a family. Anything else is told what a CNF lacks.
    let is_graph = extension(options) == "txt" || options.subgraphs.given().next().is_some();
    let kind =
        kind.map_or_else(|| of_format(if is_graph { Format::Edges } else { Format::Cnf }), Ok)?;
    // A family is refused only after reading, whose error may name a format that was taken for a graph.
    options.check_suits(kind.what, &[kind.settings, &[Setting::Family]].concat())?;
    let source = match kind.opener {
        Opener::File(read) => {
            let input = input.map_or_else(|| options.input(&options.source), Ok)?;
            read(input, Format(kind.name), options)?
        }
        Opener::Program(run) => run(options)?,
        Opener::Named(_) => unreachable!("the kind is that of a file"),
    };
    options.check_suits(kind.what, kind.settings)?;
    Ok((source, Some(Format(kind.name))))
}
