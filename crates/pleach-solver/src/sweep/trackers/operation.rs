//! An operation holds its first operand until the second comes. From then on it remembers only their result.

use pleach_base::Span;
use pleach_core::Result;

use super::only;
use crate::rule::Operation;
use crate::sweep::cells::{Cell, Operand, Step, Tracker, Verdict};
use crate::sweep::net::{Argument, Image};
use crate::sweep::plan::Planner;

struct Compute {
    operation: Operation,
    operands: [Operand; 2],
    /// The result that it must have, if that is known by now.
    result: Option<Operand>,
    bounds: Span,
    to: Cell,
}

impl Tracker for Compute {
    fn step(&self, step: &mut Step<'_>) -> Verdict {
        let [a, b] = self.operands.each_ref().map(|operand| i128::from(step.read(operand)));
        let wanted = self.result.as_ref().map_or(self.bounds, |result| Span::of(step.read(result)));
        let result = self.operation.of(a, b).filter(|&result| wanted.contains(result));
        if let Some(result) = result {
            step.set(self.to, result as i64);
        }
        let image = only(self.operands.iter().chain(&self.result).filter_map(Operand::varying));
        // A product is linear in either operand.
        let other = match (self.operation, self.operands.each_ref().map(Operand::varying)) {
            (Operation::Times, [Some(_), None]) if step.is_wide => b,
            (Operation::Times, [None, Some(_)]) if step.is_wide => a,
            _ => return step.verdict(result.is_some()),
        };
        let fitting = if other == 0 { Span::WORD } else { wanted.divided(other) };
        step.verdict_by(result.is_some(), image, fitting.least as i64, fitting.most as i64)
    }

    fn cost(&self) -> usize {
        6
    }
}

/// The result comes after both operands.
struct Compare {
    computed: Cell,
    result: Image,
}

impl Tracker for Compare {
    fn step(&self, step: &mut Step<'_>) -> Verdict {
        let computed = step.get(self.computed);
        step.verdict_by(
            self.result.at(step.choice) == computed,
            Some(&self.result),
            computed,
            computed,
        )
    }
}

pub(super) fn plan(
    planner: &mut Planner<'_>,
    operation: Operation,
    args: &[Argument; 3],
) -> Result<()> {
    let (nodes, results) = (planner.nodes_of(args), planner.net.range(&args[2]));
    let (node, bounds) = (nodes[0].max(nodes[1]), results.hull());
    let operands = [planner.operand(node, &args[0])?, planner.operand(node, &args[1])?];
    let to = planner.write(node, bounds, results.size() as f64);
    let result = (nodes[2] <= node).then(|| planner.operand(node, &args[2])).transpose()?;
    if result.is_none() {
        let computed = planner.read(nodes[2], to);
        planner.add(nodes[2], Compare { computed, result: args[2].image.clone() })?;
    }
    planner.add(node, Compute { operation, operands, result, bounds, to })
}
