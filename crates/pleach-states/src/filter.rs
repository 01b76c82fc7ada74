//! The states of a set that a machine accepts, where the machine reads the levels in turn.

use pleach_base::{Buffer, Map};
use pleach_core::Result;

use crate::engine::Engine;
use crate::forest::{EMPTY, Edge, Node, TERMINAL};
use crate::layers::{EDGE_STEPS, ENTRY_BYTES};
use crate::relations::Level;

/// `step` takes a level, the machine's state there and a local state, and gives the machine's next state or `None`.
pub(crate) fn accepted(
    engine: &mut Engine,
    root: Node,
    start: u32,
    step: impl Fn(&Level, u32, u32) -> Option<u32>,
) -> Result<Node> {
    let Engine { limits, forest, relations, .. } = engine;
    // The edges of each pair of a node and a state, level after level. A child is a place among the next level's pairs.
    let (mut edges, mut starts, mut sizes) =
        (Buffer::new(limits.memory()), Buffer::new(limits.memory()), Vec::new());
    let (mut present, mut charge) =
        (Vec::from_iter((root != EMPTY).then_some((root, start))), limits.memory().charge());
    for level in &relations.levels {
        let (mut next, mut places) = (Vec::new(), Map::default());
        for &(node, state) in &present {
            limits.spend(EDGE_STEPS * forest.edges(node).len())?;
            charge.set((present.len() + next.len()) * ENTRY_BYTES / 2)?;
            starts.push(edges.len())?;
            for &Edge { value, child } in forest.edges(node) {
                let Some(state) = step(level, state, value) else { continue };
                let child = *places.entry((child, state)).or_insert_with_key(|&pair| {
                    next.push(pair);
                    next.len() as u32 - 1
                });
                edges.push(Edge { value, child })?;
            }
        }
        sizes.push(std::mem::replace(&mut present, next).len());
    }
    let mut below = vec![TERMINAL; present.len()];
    for size in sizes.into_iter().rev() {
        let mut nodes = vec![EMPTY; size];
        for node in nodes.iter_mut().rev() {
            let start = starts.pop().expect("each pair has one");
            let made = edges[start..]
                .iter()
                .map(|edge| Edge { child: below[edge.child as usize], ..*edge });
            forest.new_edges.clear();
            forest.new_edges.extend(made.filter(|edge| edge.child != EMPTY));
            *node = forest.make(0)?;
            edges.truncate(start);
        }
        limits.check()?;
        below = nodes;
    }
    Ok(below.pop().unwrap_or(EMPTY))
}
