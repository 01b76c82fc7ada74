//! From the graph of a line to an MDD over its shown variables.

use pleach_base::Buffer;
use pleach_core::{DiagramBuilder, Error, Manager, MddKind, NodeId, Result, Var};

use super::{Graph, Layer};
use crate::count::{Draft, Nodes};
use crate::lower::MAX_SHOWN_VALUES;
use crate::sweep::net::{Meaning, Net, Role};

/// A helper has no level where each state leaves it one value. Any other gets one, which is then quantified away. Only the states
/// that it leads to matter there, so its values are just numbered.
pub(in crate::sweep) fn draft(graph: &Graph, net: &Net, target: &Manager) -> Result<Draft> {
    let mut choices = Vec::new();
    let (mut sizes, mut levels, mut shown, mut hidden) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for layer in graph.layers() {
        let Layer::Choice { meaning: Meaning::Same(var), edges } = layer else { continue };
        let (variable, level) = (&net.variables[*var], sizes.len());
        if let Role::Shown(var, slots) = &variable.role {
            let too_wide =
                Error::too_large("values of a variable in a diagram", MAX_SHOWN_VALUES as u64);
            let slots = slots.clone().ok_or(too_wide)?;
            sizes.push(slots.len());
            levels.push((*var, slots));
            shown.push(level);
        } else {
            let targets = |state| {
                edges
                    .of(state)
                    .iter()
                    .map(|edge| if edge.is_diagonal() { edge.len() } else { 1 })
                    .sum()
            };
            let most: usize = (0..layer.states()).map(targets).max().unwrap_or(0);
            if most > 1 {
                sizes.push(
                    u32::try_from(most)
                        .map_err(|_| Error::too_large("values of a helper", u32::MAX.into()))?,
                );
                hidden.push(level);
            }
        }
        choices.push((variable, edges, (level < sizes.len()).then_some(level)));
    }
    let scratch = (!hidden.is_empty()).then(|| target.sibling());
    let vars = match &scratch {
        Some(scratch) => scratch.add_vars(&sizes)?,
        None => Var::list(sizes),
    };
    let mut builder = DiagramBuilder::<MddKind>::new(scratch.as_ref().unwrap_or(target));
    let (mut below, mut runs) = (Buffer::new(graph.limits.memory()), Vec::new());
    below.push(NodeId::TRUE)?;
    for (variable, edges, level) in choices.into_iter().rev() {
        let mut nodes = Buffer::new(graph.limits.memory());
        for state in 0..edges.ends.len() {
            runs.clear();
            for &edge in edges.of(state) {
                let (targets, length) =
                    if edge.is_diagonal() { (edge.len(), 1) } else { (1, edge.len() as u32) };
                let first = match &variable.role {
                    Role::Shown(_, slots) => slots
                        .as_ref()
                        .and_then(|slots| slots.slot(variable.values.of_rank(edge.rank).value)),
                    _ => None,
                };
                for offset in 0..targets {
                    let (start, length) = first
                        .map_or((runs.len() as u32, 1), |first| (first + offset as u32, length));
                    let child = below[edges.target(edge, offset)];
                    runs.extend((child != NodeId::FALSE).then_some((start..start + length, child)));
                }
            }
            graph.limits.spend(10 + 4 * runs.len())?;
            nodes.push(match (level, runs.first()) {
                (_, None) => NodeId::FALSE,
                (None, Some(&(_, child))) => child,
                (Some(level), Some(_)) => builder.node_with_runs(vars[level], runs.drain(..))?,
            })?;
        }
        below = nodes;
    }
    let root =
        below.first().copied().filter(|_| graph.layers()[0].states() > 0).unwrap_or(NodeId::FALSE);
    if scratch.is_none() {
        return Ok(Draft { levels, nodes: Nodes::Unreduced(builder, root) });
    }
    let at = |levels: Vec<usize>| Vec::from_iter(levels.into_iter().map(|level| vars[level]));
    let snapshot = builder.finish(root)?.exists(&at(hidden))?.snapshot_over(&at(shown))?;
    Ok(Draft { levels, nodes: Nodes::Snapshot(snapshot) })
}
