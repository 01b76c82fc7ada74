//! A whole model as one diagram: a search that makes a node of each distinct subproblem.

use std::sync::Arc;

use pleach_core::{DiagramBuilder, Manager, Mdd, NodeId, Result, Var};
use pleach_logic::components::{Decompose, Key, Memo, Ticket};

use super::constraints::Remainder;
use crate::IntVar;
use crate::engine::Engine;
use crate::model::Problem;

/// The result of [`Solver::compile`](crate::Solver::compile).
#[derive(Clone)]
pub struct CompiledModel {
    diagram: Mdd,
    vars: Vec<Var>,
    problem: Arc<Problem>,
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

    /// The diagram's variable for one of the model's.
    pub fn var(&self, var: IntVar) -> Option<Var> {
        self.vars.get(var.index()).copied()
    }

    /// What a value of that diagram variable stands for in the model.
    pub fn value(&self, var: IntVar, value: u32) -> Option<i64> {
        self.problem
            .slots
            .get(var.index())
            .filter(|slots| value < slots.len())
            .map(|slots| slots.value(value))
    }
}

/// A node that is being made. The frame at depth `d` is that of place `d`.
struct Frame {
    /// Only a subproblem that starts with a choice is remembered.
    ticket: Option<Ticket>,
    edges: Vec<(u32, NodeId)>,
    /// The slot after the one that is being tried.
    next: u32,
}

fn search(remainder: &mut Remainder<'_>, levels: &[Var], manager: &Manager) -> Result<Mdd> {
    let places: Vec<u32> = (0..levels.len() as u32).collect();
    let (mut builder, mut memo) =
        (DiagramBuilder::new(manager), Memo::new(manager.limits().memory()));
    let (mut frames, mut key) = (Vec::<Frame>::new(), Key::default());
    loop {
        manager.limits().check()?;
        remainder.engine.manager.limits().check()?;
        let (depth, mut ticket) = (frames.len(), None);
        let mut done = (depth == levels.len()).then_some(NodeId::TRUE);
        if done.is_none() && remainder.size(depth as u32) > 1 {
            key.clear();
            remainder.describe(&places[depth..], &mut key)?;
            match memo.find(&key.words)? {
                Ok(&node) => done = Some(node),
                Err(new) => ticket = Some(new),
            }
        }
        frames.extend(done.is_none().then_some(Frame { ticket, edges: Vec::new(), next: 0 }));
        // Hand each finished node up, until some frame has a value that holds.
        loop {
            let depth = frames.len().saturating_sub(1);
            let Some(frame) = frames.last_mut() else {
                return builder.finish(done.unwrap_or(NodeId::FALSE));
            };
            if let Some(child) = done.take() {
                frame.edges.extend((child != NodeId::FALSE).then_some((frame.next - 1, child)));
                remainder.leave();
            }
            if let Some((slot, holds)) = remainder.enter(depth as u32, frame.next)? {
                frame.next = slot + 1;
                if holds {
                    break;
                }
                done = Some(NodeId::FALSE);
                continue;
            }
            let edges = std::mem::take(&mut frame.edges);
            let node = if edges.is_empty() {
                NodeId::FALSE
            } else {
                builder.node(levels[depth], edges)?
            };
            frames
                .pop()
                .and_then(|frame| frame.ticket)
                .map_or(Ok(()), |ticket| memo.insert(ticket, node, 0))?;
            done = Some(node);
        }
    }
}

/// Compiles the solutions below a fixpoint, which `holds` unless it failed.
pub(crate) fn compile_model(
    engine: &mut Engine,
    holds: bool,
    manager: &Manager,
) -> Result<CompiledModel> {
    manager.limits().report("compiling", 0, 0);
    let problem = Arc::clone(&engine.problem);
    let remainder = &mut Remainder::new(engine, false);
    let sizes: Vec<u32> =
        remainder.order.iter().map(|&var| problem.slots[var as usize].len()).collect();
    let levels = manager.add_vars(&sizes)?;
    let mut vars = levels.clone();
    remainder.order.iter().zip(&levels).for_each(|(&var, &level)| vars[var as usize] = level);
    let diagram = if holds { search(remainder, &levels, manager)? } else { Mdd::empty(manager) };
    Ok(CompiledModel { diagram, vars, problem })
}
