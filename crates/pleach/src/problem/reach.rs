//! The states that a circuit's latches reach.

use pleach_base::{Message, Setting, excerpt};
use pleach_core::Var;
use pleach_formats::Archive;
use pleach_logic::netlist::{Clock, Netlist, Start};

use super::error::{ProblemError, Result, misuse};
use super::{Engine, Problem, sources};

/// The states that a circuit's latches reach.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reachable {
    /// Its solutions are those states, under the circuit's assumptions, conditions and projection.
    pub states: Problem,
    /// The most steps that any reachable state needs.
    pub depth: u64,
}

/// Fails unless all latches step together. `alternative` is more advice, for the end of the message.
pub(super) fn check_common_step(netlist: &Netlist, alternative: Message) -> Result<()> {
    let Clock::Irregular(cause) = &netlist.clock else { return Ok(()) };
    Err(misuse!(
        "{cause}. One common step cannot express that: add {} to step all latches together anyway{}",
        Setting::IgnoreClocks,
        alternative
    ))
}

impl Problem {
    /// The error for a latch, by the number of its variable, whose first value the answer depends on.
    pub(super) fn unstated_start(&self, netlist: &Netlist, number: usize) -> ProblemError {
        let line = netlist.latches[number - netlist.input_count()].line;
        misuse!(
            "{}{}: the cell of the latch {} has no initial value: add {} or {}, or keep the \
             design's own by running `dffunmap` in Yosys before `write_blif`",
            self.opened.options.source.display().to_string(),
            line.map_or_else(String::new, |line| format!(":{line}")),
            excerpt(&netlist.names[number]),
            Setting::Initial.to("zero"),
            Setting::Initial.to("any")
        )
    }

    /// The states that a circuit's latches reach from their initial values, under any inputs that meet its constraints.
    /// It fails if the latches do not all step on one edge of one clock.
    pub fn reach(&self) -> Result<Reachable> {
        let Some(netlist) = &self.source().forms.netlist else {
            return Err(ProblemError::misplaced("reach", "the source is not a circuit"));
        };
        check_common_step(netlist, Message::default())?;
        let unknown = Start::Unstated { reset_value: None };
        if let Some((number, _)) =
            netlist.numbered_latches().find(|(_, latch)| latch.start == unknown)
        {
            return Err(self.unstated_start(netlist, number));
        } else if netlist.latches.is_empty() {
            self.warn("the circuit has no latch, so it has one state");
        }
        self.start(Engine::Diagram);
        let reached = netlist.reach(&self.manager().sibling(), self.order)?;

        // The states move to a manager that has only the latches, in the order that they had.
        let (target, first) = (self.manager().sibling(), netlist.input_count());
        let vars = target.add_vars(&vec![2; netlist.latches.len()])?;
        let partner = |var: Var| Some((var, *vars.get(var.index().checked_sub(first)?)?));
        let pairs =
            Vec::from_iter(reached.states.manager().variables().into_iter().filter_map(partner));
        target.reorder(&Vec::from_iter(pairs.iter().map(|&(_, latch)| latch)))?;
        let names = self.source_names()?.over(&Vec::from_iter(first..netlist.names.len()));
        let mut archive = Archive::named(&target, &vars, names)?;
        archive.add_root("", reached.states.copy_to(&target, &pairs)?)?;
        let states =
            self.with_source(sources::saved::source(archive), |place| place.checked_sub(first))?;
        Ok(Reachable { states, depth: reached.depth })
    }
}
