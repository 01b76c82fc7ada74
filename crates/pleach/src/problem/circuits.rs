//! What a circuit's file is asked: its outputs' diagrams, and the states that it reaches.

use pleach_core::{Bdd, Manager, Var};
use pleach_formats::{Archive, Label, Values, excerpt};
use pleach_frontier::Order;
use pleach_logic::netlist::{Clock, Netlist, Start};

use super::error::{ProblemError, Result};
use super::source::Source;
use super::{Engine, Problem};

/// Sifting is repeated while a pass leaves less than this share of the nodes.
const WORTH_ANOTHER_PASS: f64 = 0.9;

/// The states that a circuit's latches reach.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reachable {
    /// Its solutions are those states, under the circuit's assumptions, conditions and projection.
    pub states: Problem,
    /// The most steps that any reachable state needs.
    pub depth: u64,
}

/// An archive with no diagram, in which the variables of `manager` are the circuit's from the `first` on.
pub(super) fn named_variables(
    netlist: &Netlist,
    first: usize,
    manager: &Manager,
) -> Result<Archive> {
    let vars = Var::list(vec![2; netlist.names.len() - first]);
    let label = |(var, number): (Var, usize)| {
        let mut label = Label::new(var, &netlist.names[number], Values::Boolean);
        label.aliases.clone_from(&netlist.aliases[number]);
        label
    };
    Ok(Archive::with_labels(manager, vars.into_iter().zip(first..).map(label).collect())?)
}

/// A BDD for each output, in a new manager.
pub(super) fn build(netlist: &Netlist, manager: &Manager, order: Order) -> Result<Archive> {
    let (names, wires): (Vec<String>, Vec<_>) =
        netlist.outputs.iter().map(|(name, output)| (name.clone(), output.wire)).unzip();
    let roots = netlist.gates.compile(manager, &wires, order)?.into_iter().map(Into::into);
    Ok(named_variables(netlist, 0, manager)?.with_roots(names.into_iter().zip(roots))?)
}

/// Fails unless all latches step together. `alternative` is more advice, for the end of the message.
pub(super) fn check_common_step(netlist: &Netlist, alternative: &str) -> Result<()> {
    let Clock::Irregular(cause) = &netlist.clock else { return Ok(()) };
    Err(ProblemError::Misuse(format!(
        "{cause}. One common step cannot express that: add --ignore-clocks to step all latches together anyway{alternative}"
    )))
}

/// Sifts until that gains little.
pub(super) fn shrink(manager: &Manager) -> Result<()> {
    manager.collect_garbage();
    loop {
        let before = manager.stats().nodes as f64;
        manager.sift()?;
        if manager.stats().nodes as f64 >= WORTH_ANOTHER_PASS * before {
            return Ok(());
        }
    }
}

/// The states in a new manager that has only the latches, in the order that they had.
fn states_alone(netlist: &Netlist, states: &Bdd, target: &Manager) -> Result<Archive> {
    let (first, own) = (netlist.input_count(), target.add_vars(&vec![2; netlist.latches.len()])?);
    let partner = |var: Var| Some((var, *own.get(var.index().checked_sub(first)?)?));
    let pairs = Vec::from_iter(states.manager().variables().into_iter().filter_map(partner));
    target.reorder(&Vec::from_iter(pairs.iter().map(|pair| pair.1)))?;
    let mut archive = named_variables(netlist, first, target)?;
    archive.add_root("", states.copy_to(target, &pairs)?)?;
    Ok(archive)
}

impl Problem {
    /// The error for a latch, by the number of its variable, whose first value the answer depends on.
    pub(super) fn unstated_start(&self, netlist: &Netlist, number: usize) -> ProblemError {
        let line = netlist.latches[number - netlist.input_count()].line;
        ProblemError::Misuse(format!(
            "{}{}: the cell of the latch {} has no initial value: add --initial zero or --initial any, or keep the \
             design's own by running `dffunmap` in Yosys before `write_blif`",
            self.opened.options.source.display(),
            line.map_or_else(String::new, |line| format!(":{line}")),
            excerpt(&netlist.names[number]),
        ))
    }

    /// The states that a circuit's latches reach from their initial values, under any inputs that meet its constraints.
    /// It fails if the latches do not all step on one edge of one clock.
    pub fn reach(&self) -> Result<Reachable> {
        let Source::Netlist(netlist) = self.source() else {
            return Err(ProblemError::misplaced("reach", "the source is not a circuit"));
        };
        check_common_step(netlist, "")?;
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
        let archive = states_alone(netlist, &reached.states, &self.manager().sibling())?;
        Ok(Reachable { states: self.with_source(Source::Saved(archive)), depth: reached.depth })
    }
}
