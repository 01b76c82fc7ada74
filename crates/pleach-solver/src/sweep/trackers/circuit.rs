//! A circuit remembers its paths so far: for each node that has no successor yet, the start of the path that ends there.

use std::collections::BTreeMap;

use pleach_base::Span;
use pleach_core::Result;

use crate::sweep::cells::{Cell, Step, Tracker, Verdict};
use crate::sweep::net::{Argument, Image};
use crate::sweep::plan::Planner;

/// In place of a start, for a node that has its successor.
const LINKED: i64 = -1;

/// A node of the circuit that some arc so far may enter.
struct End {
    node: i64,
    /// Its start before and after. With none before, that is the node itself, and with none after, it is linked here.
    from: Option<Cell>,
    to: Option<Cell>,
}

struct Link {
    ends: Vec<End>,
    /// The places among those of the nodes that get their successors here.
    arcs: Vec<(usize, Image)>,
    /// Whether the cycle is closed, before and after.
    closed: [Cell; 2],
    /// Whether all later nodes could be left out of the cycle.
    may_close: bool,
}

impl Link {
    /// Links the ends, and returns whether the cycle is closed then, unless an arc is not allowed.
    fn link(&self, starts: &mut [i64], step: &Step<'_>) -> Option<bool> {
        let mut is_closed = step.get(self.closed[0]) == 1;
        for (place, successor) in &self.arcs {
            let (node, next) = (self.ends[*place].node, successor.at(step.choice));
            let start = std::mem::replace(&mut starts[*place], LINKED);
            let is_alone = |(end, &start): (&End, &i64)| start == LINKED || start == end.node;
            match (next == node, next == start) {
                (true, true) => {}
                (false, true) if !is_closed && self.ends.iter().zip(&*starts).all(is_alone) => {
                    is_closed = true
                }
                (false, false) if !is_closed && next >= 0 => {
                    *starts.iter_mut().find(|start| **start == next)? = start
                }
                _ => return None,
            }
        }
        (self.may_close || !is_closed).then_some(is_closed)
    }
}

impl Tracker for Link {
    fn step(&self, step: &mut Step<'_>) -> Verdict {
        let mut starts = std::mem::take(step.scratch);
        starts.clear();
        starts.extend(self.ends.iter().map(|end| end.from.map_or(end.node, |cell| step.get(cell))));
        let linked = self.link(&mut starts, step);
        if let Some(is_closed) = linked {
            step.set(self.closed[1], is_closed.into());
            for (cell, &start) in
                self.ends.iter().zip(&starts).filter_map(|(end, start)| Some((end.to?, start)))
            {
                step.set(cell, start);
            }
        }
        *step.scratch = starts;
        step.verdict(linked.is_some())
    }

    fn cost(&self) -> usize {
        2 + self.ends.len()
    }
}

pub(super) fn plan(planner: &mut Planner<'_>, successors: &[Argument]) -> Result<()> {
    let all = Span::new(0, successors.len() as i128 - 1);
    let ranges = Vec::from_iter(successors.iter().map(|arg| planner.net.range(arg)));
    let must_move = |node: usize| !ranges[node].contains(node as i128);
    let mut movers = (0..successors.len()).filter(|&node| must_move(node)).count();
    let (mut open, mut is_linked) =
        (BTreeMap::<usize, Option<Cell>>::new(), vec![false; successors.len()]);
    let mut was_closed = Cell::ZERO;
    for (node, linked) in planner.by_node(successors) {
        let entered = linked.iter().flat_map(|&tail| ranges[tail].within(all));
        let entered = entered.flat_map(|span| span.least as usize..=span.most as usize);
        for end in entered.chain(linked.iter().copied()).filter(|&end| !is_linked[end]) {
            open.entry(end).or_default();
        }
        for &tail in &linked {
            is_linked[tail] = true;
            movers -= usize::from(must_move(tail));
        }
        let (mut ends, mut arcs, size) = (Vec::new(), Vec::new(), open.len() as f64);
        for (&end, cell) in &mut open {
            let from = cell.map(|cell| planner.read(node, cell));
            *cell = (!is_linked[end]).then(|| planner.write(node, all, size));
            if is_linked[end] {
                arcs.push((ends.len(), successors[end].image.clone()));
            }
            ends.push(End { node: end as i64, from, to: *cell });
        }
        open.retain(|_, cell| cell.is_some());
        let may_close = movers == 0;
        let closed = [
            planner.read(node, was_closed),
            planner.write(node, Span::new(0, may_close.into()), 2.0),
        ];
        was_closed = closed[1];
        planner.add(node, Link { ends, arcs, closed, may_close })?;
    }
    Ok(())
}
