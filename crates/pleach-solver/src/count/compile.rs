//! A whole model as one diagram: a search that makes a node of each distinct subproblem.
//!
//! A variable that is not shown gets no level. It is determined, or comes after all that it is tied
//! to, so each of its branches that has a solution leads to the same node.

use std::sync::Arc;

use pleach_base::{Key, Memo, Ticket};
use pleach_core::{DiagramBuilder, Error, Manager, Mdd, NodeId, Result, Var};

use super::Shortcuts;
use super::constraints::Remainder;
use super::sweep::Sweep;
use crate::engine::Engine;
use crate::network::Network;
use crate::slots::Slots;
use crate::variable::IntVar;

/// The result of [`Solver::compile`](crate::Solver::compile) or [`Model::compile`](crate::Model::compile).
#[derive(Clone)]
pub struct CompiledModel {
    diagram: Mdd,
    /// For each variable of the network that is shown.
    levels: Vec<Option<Var>>,
    network: Arc<Network>,
}

impl std::fmt::Debug for CompiledModel {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("CompiledModel").field(&self.diagram).finish()
    }
}

impl CompiledModel {
    /// The solutions.
    pub fn diagram(&self) -> &Mdd {
        &self.diagram
    }

    /// The diagram's variable for one of the model's, and what its values stand for.
    pub(crate) fn find(&self, var: IntVar) -> Option<(Var, &Slots)> {
        let number = (*self.network.numbers.get(var.index())?)? as usize;
        Some((self.levels[number]?, self.network.values[number].slots()?))
    }

    /// The diagram's variable for one of the model's that is shown.
    pub fn var(&self, var: IntVar) -> Option<Var> {
        Some(self.find(var)?.0)
    }

    /// What a value of that diagram variable stands for in the model.
    pub fn value(&self, var: IntVar, value: u32) -> Option<i64> {
        let (_, slots) = self.find(var)?;
        (value < slots.len()).then(|| slots.value(value))
    }
}

/// A node that is being made.
struct Frame {
    place: u32,
    /// Only a subproblem that starts with a choice is remembered.
    ticket: Option<Ticket>,
    edges: Vec<(u32, NodeId)>,
    /// The branch after the one that is being tried.
    next: u32,
}

/// `levels` has an entry for each place.
fn search(remainder: &mut Remainder<'_>, levels: &[Option<Var>], manager: &Manager) -> Result<Mdd> {
    let places: Vec<u32> = (0..levels.len() as u32).collect();
    let mut builder = DiagramBuilder::new(manager);
    let mut memo = Memo::new(manager.limits().memory());
    let mut frames: Vec<Frame> = Vec::new();
    let mut key = Key::default();
    loop {
        remainder.engine.report_work();
        manager.limits().check()?;
        remainder.engine.manager.limits().check()?;
        // Half of an interval may be open still.
        let is_done = |place: u32| remainder.size(place) == 1;
        let mut place =
            frames.last().map_or(0, |frame| frame.place + u32::from(is_done(frame.place)));
        while levels.get(place as usize) == Some(&None) && is_done(place) {
            place += 1;
        }
        let mut done = (place as usize == levels.len()).then_some(NodeId::TRUE);
        let mut ticket = None;
        if done.is_none() && !is_done(place) {
            key.clear();
            remainder.describe(&places[place as usize..], &mut key)?;
            match memo.find(&key.words)? {
                Ok(&node) => done = Some(node),
                Err(new) => ticket = Some(new),
            }
        }
        if done.is_none() {
            frames.push(Frame { place, ticket, edges: Vec::new(), next: 0 });
        }
        // Hand each finished node up, until some frame has a branch with no conflict.
        loop {
            let Some(frame) = frames.last_mut() else {
                return builder.finish(done.unwrap_or(NodeId::FALSE));
            };
            if let Some(child) = done.take() {
                if child != NodeId::FALSE {
                    frame.edges.push((frame.next - 1, child));
                }
                remainder.leave();
            }
            let level = levels[frame.place as usize];
            let has_witness = level.is_none() && !frame.edges.is_empty();
            if !has_witness
                && let Some((branch, is_consistent)) = remainder.enter(frame.place, frame.next)?
            {
                frame.next = branch + 1;
                if is_consistent {
                    break;
                }
                done = Some(NodeId::FALSE);
                continue;
            }
            let node = match (level, frame.edges.first()) {
                (_, None) => NodeId::FALSE,
                (None, Some(&(_, child))) => child,
                (Some(level), Some(_)) => builder.node(level, frame.edges.drain(..))?,
            };
            if let Some(Frame { ticket: Some(ticket), .. }) = frames.pop() {
                memo.insert(ticket, node, 0)?;
            }
            done = Some(node);
        }
    }
}

/// Compiles the solutions below a fixpoint, which `is_consistent` unless it failed. A variable that is
/// shown must have slots, as those of up to `methods.max_slots` values do.
pub(crate) fn compile_model(
    engine: &mut Engine,
    is_consistent: bool,
    manager: &Manager,
) -> Result<CompiledModel> {
    manager.limits().report("compiling", 0, 0);
    let (network, methods) = (Arc::clone(&engine.network), engine.methods);
    let order = network.natural_order();
    let shown = || order.iter().filter(|&&var| network.is_shown(var));
    let size = |&var: &u32| network.values[var as usize].slots().map(Slots::len);
    let too_wide = Error::too_large("values of a variable in a diagram", methods.max_slots as u64);
    let sizes = shown().map(size).collect::<Option<Vec<_>>>().ok_or(too_wide)?;
    let mut levels = vec![None; order.len()];
    for (&var, level) in shown().zip(manager.add_vars(&sizes)?) {
        levels[var as usize] = Some(level);
    }
    let by_place: Vec<Option<Var>> = order.iter().map(|&var| levels[var as usize]).collect();
    let diagram = if !is_consistent {
        Mdd::empty(manager)
    } else if order.len() >= methods.sweep_from
        && let Some(sweep) =
            Sweep::new(engine, &order, |_| by_place.iter().flatten().copied().collect())
        && let Some(diagram) = sweep.attempt(|sweep| {
            engine.manager.limits().budget().scope(|| Mdd::build(manager, sweep))
        })?
    {
        diagram
    } else {
        let shortcuts = Shortcuts { symmetry: false, ..Shortcuts::ALL };
        search(&mut Remainder::new(engine, order, shortcuts), &by_place, manager)?
    };
    Ok(CompiledModel { diagram, levels, network })
}
