//! Whether a file's latches all take one common step, which is the only kind of time that a netlist has.

use pleach_logic::netlist::{Clock, Netlist, Wire};

use crate::{Lines, excerpt};

/// What makes a latch take its next value.
pub(super) enum Trigger {
    /// The file names no clock.
    Implicit,
    /// An edge of the signal of this name.
    Edge { clock: String, is_falling: bool },
    /// It is transparent while its control is active.
    Level,
    /// It can change between the edges of its clock.
    Asynchronous,
}

/// The clock that all latches share. `triggers` has one for each, and `wire_of` finds a signal by its name.
///
/// Clocks are compared as wires, so buffers, inverters and the ports of subcircuits do not set two apart.
pub(super) fn common_clock(
    netlist: &Netlist,
    triggers: &[&Trigger],
    wire_of: impl Fn(&str) -> Option<Wire>,
    lines: &Lines<'_>,
) -> Clock {
    let is_data = netlist.gates.support(netlist.latches.iter().map(|latch| latch.next));
    let mut first: Option<(Option<Wire>, usize)> = None;
    for ((number, latch), trigger) in netlist.numbered_latches().zip(triggers) {
        let irregular = |fault: &str| {
            let cause = format!("the latch {} {fault}", excerpt(&netlist.names[number]));
            Clock::Irregular(lines.fault_at(latch.line, cause).to_string())
        };
        let edge = match trigger {
            Trigger::Implicit => None,
            Trigger::Level => return irregular("is level-sensitive"),
            Trigger::Asynchronous => return irregular("is set or reset asynchronously"),
            Trigger::Edge { clock, is_falling } => {
                let clocked_by = |fault: &str| {
                    irregular(&format!("is clocked by {}, which {fault}", excerpt(clock)))
                };
                let Some(wire) = wire_of(clock) else { return clocked_by("is never defined") };
                match netlist.gates.variable_of(wire) {
                    None => return clocked_by("is gated or derived, and not an input"),
                    Some(source) if source >= netlist.input_count() => {
                        let source = excerpt(&netlist.names[source]);
                        let fault = format!("has a clock that is derived from the latch {source}");
                        return irregular(&fault);
                    }
                    Some(input) if is_data[input] => {
                        return clocked_by("a latch also reads as data");
                    }
                    Some(_) => Some(wire ^ *is_falling),
                }
            }
        };
        let (first_edge, first_number) = *first.get_or_insert((edge, number));
        if edge != first_edge {
            let other = excerpt(&netlist.names[first_number]);
            return irregular(&if edge.map(|wire| !wire) == first_edge {
                format!("steps on the opposite edge of the clock from {other}")
            } else {
                format!("has another clock than {other}")
            });
        }
    }
    first.and_then(|(edge, _)| edge).map_or(Clock::Implicit, Clock::Rising)
}
