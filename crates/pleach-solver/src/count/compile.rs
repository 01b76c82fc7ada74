//! A whole model as one diagram: a search that makes a node of each distinct subproblem.
//!
//! A variable that is not shown gets no level. It is determined, or comes after all that it is tied
//! to, so each of its branches that has a solution leads to the same node.

use std::sync::Arc;

use pleach_base::{Key, Memo, Ticket};
use pleach_core::{DiagramBuilder, Error, Manager, MddKind, NodeId, Result, Var};

use super::constraints::Remainder;
use super::{Draft, Nodes, Shortcuts};
use crate::engine::Engine;
use crate::network::Role;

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
fn search(
    remainder: &mut Remainder<'_>,
    levels: &[Option<Var>],
    manager: &Manager,
) -> Result<Nodes> {
    let places: Vec<u32> = (0..levels.len() as u32).collect();
    let mut builder = DiagramBuilder::<MddKind>::new(manager);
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
                Ok(node) => done = Some(node),
                Err(new) => ticket = Some(new),
            }
        }
        if done.is_none() {
            frames.push(Frame { place, ticket, edges: Vec::new(), next: 0 });
        }
        // Hand each finished node up, until some frame has a branch with no conflict.
        loop {
            let Some(frame) = frames.last_mut() else {
                return Ok(Nodes::Unreduced(builder, done.unwrap_or(NodeId::FALSE)));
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
                memo.insert(ticket, &node)?;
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
) -> Result<Draft> {
    manager.limits().report("compiling", 0, 0);
    let (network, methods) = (Arc::clone(&engine.network), engine.methods);
    let order = network.natural_order();
    let too_wide =
        || Error::too_large("values of a variable in a diagram", methods.max_slots as u64);
    let mut levels = Vec::new();
    for &var in &order {
        if let Role::Shown(shown) = network.roles[var as usize] {
            levels
                .push((shown, network.values[var as usize].slots().ok_or_else(too_wide)?.clone()));
        }
    }
    if !is_consistent {
        return Ok(Draft {
            levels,
            nodes: Nodes::Unreduced(DiagramBuilder::new(manager), NodeId::FALSE),
        });
    }
    let mut vars = Var::list(levels.iter().map(|(_, slots)| slots.len())).into_iter();
    let level = |&var: &u32| network.is_shown(var).then(|| vars.next()).flatten();
    let by_place = Vec::from_iter(order.iter().map(level));
    let shortcuts = Shortcuts { symmetry: false, ..Shortcuts::ALL };
    let nodes = search(&mut Remainder::new(engine, order, shortcuts), &by_place, manager)?;
    Ok(Draft { levels, nodes })
}
