//! The best few solutions. They are the cheapest paths of [`Layers`], whose limit and width grow until nothing that they lack could
//! be better.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use pleach_base::Limits;
use pleach_core::Result;

use crate::costs::{Costs, LARGEST, WORST};
use crate::layers::{Layers, NO_MOVE};
use crate::program::Program;
use crate::search::Solution;
use crate::ways::way_to;

/// The first layers are this wide, and each that were too narrow are followed by some so many times as wide.
const FIRST_WIDTH: usize = 16;
const GROWTH: usize = 4;

/// What it costs to extend a path by the edges of a node.
const PATH_STEPS: usize = 50;

#[derive(Clone, Copy)]
struct Path {
    /// The place of the path that it extends, and the value that it adds.
    before: usize,
    value: u32,
    /// There is none once it is finished.
    node: Option<u32>,
    spent: i64,
}

/// The best so many solutions within the limit, and the least cost of those that are left. This is a best-first search that knows
/// each node's least rest, and takes the newest of equal paths that are nearest to their end. So it goes straight to each solution.
fn cheapest<M: Copy>(
    layers: &Layers<M>,
    count: usize,
    limits: &Limits,
) -> Result<(Vec<Solution<M>>, i64)> {
    let costs = layers.costs;
    let mut paths = vec![Path { before: 0, value: NO_MOVE, node: Some(0), spent: costs.nothing() }];
    let mut open = BinaryHeap::from([(Reverse((layers.rest(0), 0)), 0)]);
    let (mut found, mut charge) = (Vec::new(), limits.memory().charge());
    while found.len() < count
        && let Some(&(Reverse((cost, _)), place)) =
            open.peek().filter(|next| next.0.0.0 <= layers.limit)
    {
        open.pop();
        limits.spend(PATH_STEPS)?;
        charge.add(
            3 * size_of::<Path>()
                * paths[place].node.map_or(0, |node| 1 + layers.edges_of(node).len()),
        )?;
        let Path { node: Some(node), spent, .. } = paths[place] else {
            let way = way_to(place, |place| paths[place].before);
            let values = Vec::from_iter(way.map(|place| paths[place].value));
            charge.add(2 * size_of::<Solution<M>>() + values.len() * size_of::<M>())?;
            limits.spend(values.len())?;
            found.push(layers.solution(cost, values.into_iter().rev()));
            continue;
        };
        for edge in layers.edges_of(node).iter().rev().filter(|edge| layers.rest(edge.to) < WORST) {
            let spent = costs.join(spent, edge.cost);
            open.push((
                Reverse((costs.then(spent, layers.rest(edge.to)), layers.steps_left(edge.to))),
                paths.len(),
            ));
            paths.push(Path { before: place, value: edge.value, node: Some(edge.to), spent });
        }
        open.push((Reverse((costs.then(spent, layers.finish(node)), 0)), paths.len()));
        paths.push(Path { before: place, value: NO_MOVE, node: None, spent });
    }
    Ok((found, open.peek().map_or(WORST, |next| next.0.0.0).min(layers.least_pruned)))
}

/// The best so many solutions of a program that has an optimum of this cost. At least one is wanted.
pub(crate) fn best_solutions<P: Program>(
    program: &P,
    optimum: i64,
    count: usize,
    limits: &Limits,
) -> Result<Vec<Solution<P::Move>>> {
    let costs = Costs::of(program);
    let (mut limit, mut width, mut is_enough) =
        (if costs.has_bound { optimum } else { LARGEST }, FIRST_WIDTH, false);
    loop {
        let layers = Layers::new(program, limit, width, limits)?;
        let (found, next) = cheapest(&layers, count, limits)?;
        if let Some(last) = found.get(count - 1) {
            (limit, is_enough) = (costs.signed(last.cost), true);
            if limit <= layers.least_cut.max(optimum) {
                return Ok(found);
            }
        } else if next.min(layers.least_cut) == WORST {
            return Ok(found);
        } else if next < WORST && !is_enough {
            limit = next.max(limit + 1 + (limit - optimum)).min(LARGEST);
        }
        if layers.least_cut < WORST {
            width = width.saturating_mul(GROWTH);
        }
    }
}
