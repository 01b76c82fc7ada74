//! From the SOURCE argument to what it names.

use std::path::Path;

use pleach::formats::{Archive, Dimacs, Format, Network, ReadOptions};
use pleach::minizinc::FlatZinc;
use pleach::sliding::Instance;
use pleach::sudoku::{Grid, Puzzles, Rules};

use super::Source;
use super::graph::{self, Subgraphs};
use super::puzzle::Puzzle;
use crate::args::graph::GraphArgs;
use crate::args::{SOURCES, SourceArgs};
use crate::context::Context;
use crate::failure::Failure;

/// No problem of the form `name:N` could be finished past this size, and setting one up takes time.
const LARGEST_SIZE: u32 = 256;

fn size(name: &str, text: &str) -> Result<u32, Failure> {
    if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Failure::Bad(format!(
            "expected a whole number after `{name}:`, found {text:?}"
        )));
    }
    let size = text.parse().ok().filter(|&size| size <= LARGEST_SIZE);
    size.ok_or_else(|| {
        Failure::Limit(format!(
            "the limit of {LARGEST_SIZE} for N in {name}:N was reached: try a smaller problem"
        ))
    })
}

fn one_puzzle(path: &Path, context: &Context) -> Result<Grid, Failure> {
    let puzzles: Vec<Grid> = Puzzles::new(context.open(path)?).take(2).collect::<Result<_, _>>()?;
    let [puzzle] = &puzzles[..] else {
        let place = puzzles.last().map_or_else(String::new, |second| place_of(second, path));
        return Err(Failure::Bad(format!(
            "{place}: expected one puzzle, found a second: `pleach sudoku count` takes many"
        )));
    };
    if let Some(clash) = Rules::standard(puzzle.size())?.clash(puzzle) {
        context.warn(format_args!("{}: {clash}", place_of(puzzle, path)));
    }
    Ok(puzzle.clone())
}

/// Where a puzzle is, for a message.
pub(crate) fn place_of(puzzle: &Grid, path: &Path) -> String {
    format!("{}:{}", Context::input_name(path), puzzle.line().unwrap_or(1))
}

fn named(
    name: &str,
    text: &str,
    args: &SourceArgs,
    context: &Context,
) -> Result<Option<Source>, Failure> {
    let puzzle = match name {
        "queens" => Puzzle::Queens(size(name, text)?),
        "alldiff" => Puzzle::AllDifferent(size(name, text)?),
        "latin" => Puzzle::Latin(size(name, text)?),
        "trees" => Puzzle::Trees(size(name, text)?),
        "sudoku" => Puzzle::Sudoku(one_puzzle(text.as_ref(), context)?),
        "sliding" => Puzzle::Sliding(Instance::read(context.open(text.as_ref())?)?),
        "grid" => {
            return Ok(Some(Source::Graph(
                Subgraphs::new(graph::grid(text, context)?, &args.graph)?.into(),
            )));
        }
        _ if name.len() > 1 && name.chars().all(char::is_alphabetic) && !args.source.exists() => {
            return Err(Failure::Bad(format!("unknown source `{name}:`\n\n{SOURCES}")));
        }
        _ => return Ok(None),
    };
    Ok(Some(Source::Puzzle(puzzle)))
}

fn is_minizinc(args: &SourceArgs) -> bool {
    args.format.is_none() && Format::of_path(&args.source) == Some(Format::MiniZinc)
}

fn model(model: FlatZinc, was_flat: bool, context: &Context) -> Source {
    model.warnings().iter().for_each(|warning| context.warn(warning));
    Source::Model { model: model.into(), was_flat }
}

/// Fails if an option for reading was given that has no meaning for a file of this format, or for a
/// source that is no file.
fn check_reading(options: &ReadOptions, format: Option<Format>) -> Result<(), Failure> {
    use Format::{Cnf, Col, Edges, Gml};
    let check = |option: &str, is_given: bool, formats: &[Format], wanted: &str| {
        if is_given && !format.is_some_and(|format| formats.contains(&format)) {
            let cause = format!("{option} has no meaning here: the source is not {wanted}");
            return Err(Failure::Bad(cause));
        }
        Ok(())
    };
    check("--names", options.names.is_some(), &[Gml], "a GML file")?;
    check("--ends", options.ends.is_some(), &[Edges], "an edge list")?;
    check("--titles", options.titles.is_some(), &[Edges], "an edge list")?;
    check("--hash-names", options.hash_names, &[Edges], "an edge list")?;
    check("--simple", options.simple, &[Gml, Col, Edges], "a graph file")?;
    check("--undirected", options.undirected, &[Gml, Col, Edges], "a graph file")?;
    check("--ignore-header", options.ignore_header, &[Cnf, Col], "a DIMACS file")?;
    check("--project", options.project.is_some(), &[Cnf], "a CNF")
}

fn read(args: &SourceArgs, context: &Context) -> Result<Source, Failure> {
    let options = args.reading.options();
    if is_minizinc(args) {
        check_reading(&options, Some(Format::MiniZinc))?;
        let files = [std::slice::from_ref(&args.source), &args.data].concat();
        let flatten = || FlatZinc::flatten_within(&files, &args.define, &context.manager());
        return Ok(model(context.signals.deferred(flatten)?, false, context));
    }
    let mut input = context.open(&args.source)?;
    let format = match args.format {
        Some(format) => Some(format.into()),
        None => Format::of_file(&args.source, &mut input)?,
    };
    // Only an edge list has no mark of its own, and that needs --family.
    let is_plain = args.source.extension().is_some_and(|extension| extension == "txt");
    let unmarked =
        if is_plain || args.graph != GraphArgs::default() { Format::Edges } else { Format::Cnf };
    let format = format.unwrap_or(unmarked);
    check_reading(&options, Some(format))?;
    let input = input.options(options);
    Ok(match format {
        Format::Cnf => Source::Cnf(Dimacs::read(input)?.into()),
        Format::FlatZinc => model(FlatZinc::read(input)?, true, context),
        Format::Pleach => Source::Saved(Archive::load(input, &context.manager())?.into()),
        Format::Dddmp => Source::Saved(Archive::read_dddmp(input, &context.manager())?.into()),
        format => Source::Graph(Subgraphs::new(Network::read(input, format)?, &args.graph)?.into()),
    })
}

/// The archive with only the root of this name, or of this number after a `#`.
fn with_root(archive: Archive, name: &str) -> Result<Archive, Failure> {
    let numbered =
        name.strip_prefix('#').and_then(|number| number.parse::<usize>().ok()?.checked_sub(1));
    let root = archive
        .roots()
        .iter()
        .find(|root| root.0 == name)
        .or(numbered.and_then(|place| archive.roots().get(place)));
    let root = root.cloned().ok_or_else(|| {
        Failure::Bad(format!("--root: there is no root {name:?}: {}", super::roots(&archive)))
    })?;
    Ok(archive.with_roots([root])?)
}

impl Source {
    /// Opens the source for a verb that has no use for a multiplier.
    pub(crate) fn open(args: &SourceArgs, context: &Context) -> Result<Self, Failure> {
        let source = Self::open_to_count(args, context)?;
        if let Some(multiplier) = source.multiplier()? {
            context.warn(format_args!(
                "the multiplier {multiplier} of the `c MUST MULTIPLY BY` line is left out: only `count` uses it"
            ));
        }
        Ok(source)
    }

    /// Opens the source, and leaves any multiplier to the caller.
    pub(crate) fn open_to_count(args: &SourceArgs, context: &Context) -> Result<Self, Failure> {
        if !is_minizinc(args) && (!args.data.is_empty() || !args.define.is_empty()) {
            return Err(Failure::Bad(
                "data files and -D have no meaning here: the source is not a .mzn model".into(),
            ));
        }
        // A file wins over a source of its name only if a format is given, or there is no such source.
        let parts = args.source.to_str().and_then(|text| text.split_once(':'));
        let parts = parts.filter(|_| !(args.source.exists() && args.format.is_some()));
        let source =
            match parts.map(|(name, text)| named(name, text, args, context)).transpose()?.flatten()
            {
                Some(_) if args.format.is_some() => {
                    return Err(Failure::Bad("--format has no meaning for this source".into()));
                }
                Some(source) => {
                    check_reading(&args.reading.options(), None)?;
                    source
                }
                None => read(args, context)?,
            };
        if !matches!(source, Self::Graph(_)) && args.graph != GraphArgs::default() {
            return Err(Failure::Bad(
                "--family and its options have no meaning here: the source is not a graph".into(),
            ));
        }
        match (source, &args.root) {
            (Self::Saved(archive), Some(name)) => {
                Ok(Self::Saved(with_root(*archive, name)?.into()))
            }
            (_, Some(_)) => Err(Failure::Bad(
                "--root has no meaning here: the source is not a saved file".into(),
            )),
            (source, None) => Ok(source),
        }
    }
}
