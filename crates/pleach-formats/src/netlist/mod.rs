//! Netlists in AIGER, BLIF and BENCH.

mod aiger;
mod bench;
mod blif;
mod clocks;
mod draft;

use pleach_logic::netlist::Netlist;

use crate::{Format, Input, Lines, ReadError};

/// Reads a netlist in one of those three formats.
pub fn read_netlist(input: Input<'_>, format: Format) -> Result<Netlist, ReadError> {
    let lines = &mut Lines::new(input);
    let draft = match format {
        Format::Aiger => aiger::read(lines),
        Format::Blif => blif::read(lines),
        _ => bench::read(lines),
    };
    draft?.finish(lines)
}
