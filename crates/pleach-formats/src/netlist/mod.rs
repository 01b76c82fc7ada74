//! Circuits in AIGER, BLIF and BENCH.

mod aiger;
mod bench;
mod blif;
mod clocks;
mod draft;

use pleach_logic::netlist::Netlist;

use crate::{Format, Input, Lines, ReadError};

/// Reads a circuit in one of those three formats.
pub fn read_netlist(input: Input<'_>, format: Format) -> Result<Netlist, ReadError> {
    let lines = &mut Lines::new(input);
    let draft = match format {
        Format::Aiger => aiger::read(lines),
        Format::Blif => blif::read(lines),
        _ => bench::read(lines),
    };
    draft?.finish(lines)
}

/// The format whose first line, in lower case and after any comments, this is.
pub(crate) fn of_first_line(line: &str) -> Option<Format> {
    let words = Vec::from_iter(line.split_whitespace());
    let are_whole = |words: &[&str]| words.iter().all(|word| word.parse::<u64>().is_ok());
    let declared =
        line.split('#').next()?.trim_end().strip_suffix(')').and_then(|own| own.split_once('('));
    match (&words[..], declared) {
        (["aag" | "aig", sizes @ ..], _) if sizes.len() >= 5 && are_whole(sizes) => {
            Some(Format::Aiger)
        }
        ([".model" | ".inputs", ..], _) => Some(Format::Blif),
        (_, Some((word, name)))
            if matches!(word.trim(), "input" | "output") && !name.contains('(') =>
        {
            Some(Format::Bench)
        }
        _ => None,
    }
}
