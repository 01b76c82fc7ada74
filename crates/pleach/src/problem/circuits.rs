//! What a circuit's file is asked: its outputs' diagrams, and the states that it reaches.

use pleach_core::{Bdd, Manager, Var};
use pleach_formats::{Archive, Label, Values};
use pleach_frontier::Order;
use pleach_logic::netlist::Netlist;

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

/// An archive with no diagram, in which the variables of `manager` have these names in turn.
pub(super) fn named_booleans(names: &[String], manager: &Manager) -> Result<Archive> {
    let vars = Var::list(vec![2; names.len()]);
    let labels =
        vars.into_iter().zip(names).map(|(var, name)| Label::new(var, name, Values::Boolean));
    Ok(Archive::with_labels(manager, labels.collect())?)
}

/// A BDD for each output, in a new manager.
pub(super) fn build(netlist: &Netlist, manager: &Manager, order: Order) -> Result<Archive> {
    let (names, wires): (Vec<String>, Vec<_>) = netlist.outputs.iter().cloned().unzip();
    let roots = netlist.gates.compile(manager, &wires, order)?.into_iter().map(Into::into);
    Ok(named_booleans(&netlist.names, manager)?.with_roots(names.into_iter().zip(roots))?)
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
    let mut archive = named_booleans(&netlist.names[first..], target)?;
    archive.add_root("", states.copy_to(target, &pairs)?)?;
    Ok(archive)
}

impl Problem {
    /// The states that a circuit's latches reach from their initial values, under any inputs.
    pub fn reach(&self) -> Result<Reachable> {
        let Source::Netlist(netlist) = self.source() else {
            return Err(ProblemError::misplaced("reach", "the source is not a circuit"));
        };
        if netlist.latches.is_empty() {
            self.warn("the circuit has no latch, so it has one state");
        }
        self.start(Engine::Diagram);
        let reached = netlist.reach(&self.manager().sibling(), self.order)?;
        let archive = states_alone(netlist, &reached.states, &self.manager().sibling())?;
        Ok(Reachable { states: self.with_source(Source::Saved(archive)), depth: reached.depth })
    }
}
