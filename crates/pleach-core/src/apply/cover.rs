//! An irredundant sum of products, by the recursion of Minato and Morreale.

use pleach_base::{Map, Result};

use super::Applier;
use super::operator::And;
use crate::diagram::{Choice, CubeGraph, CubeId};
use crate::kind::BddKind;
use crate::store::Edge;

/// An entry of the memo, a node of the graph and a frame.
const CALL_BYTES: usize = 128;

/// A function must have the solutions of `lower`, and may have those of `upper`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Interval {
    lower: Edge,
    upper: Edge,
}

/// Cubes, and the function that they are together.
#[derive(Clone, Copy)]
struct Covered {
    cubes: CubeId,
    function: Edge,
}

/// A call covers what needs its variable at 0, then what needs it at 1, and then the rest.
struct Frame {
    interval: Interval,
    answers: Vec<Covered>,
}

impl Applier<'_> {
    fn both(&mut self, f: Edge, g: Edge) -> Result<Edge> {
        self.apply_within::<BddKind, And>([f, g])
    }

    fn either(&mut self, f: Edge, g: Edge) -> Result<Edge> {
        Ok(!self.both(!f, !g)?)
    }

    /// Cubes that together lie between two BDDs, of which the first implies the second.
    pub(crate) fn cover(&mut self, lower: Edge, upper: Edge) -> Result<CubeGraph> {
        let (mut graph, mut memo) = (CubeGraph::new(self.job.memory()), Map::default());
        let (mut stack, mut asked) = (Vec::<Frame>::new(), Some(Interval { lower, upper }));
        let mut answer = None;
        loop {
            if let Some(interval) = asked.take() {
                answer = match interval {
                    Interval { lower: Edge::FALSE, .. } => {
                        Some(Covered { cubes: CubeId::NONE, function: Edge::FALSE })
                    }
                    Interval { upper: Edge::TRUE, .. } => {
                        Some(Covered { cubes: CubeId::EMPTY, function: Edge::TRUE })
                    }
                    _ => memo.get(&interval).copied(),
                };
                if answer.is_none() {
                    graph.charge.add(CALL_BYTES)?;
                    self.tend(super::Reach::Far)?;
                    stack.push(Frame { interval, answers: Vec::new() });
                }
            }
            let Some(Frame { interval, answers }) = stack.last_mut() else {
                graph.root = answer.map_or(CubeId::NONE, |own| own.cubes);
                return Ok(graph);
            };
            answers.extend(answer.take());
            let view = self.arena.view();
            let level = view.level(interval.lower).min(view.level(interval.upper));
            let [lower, upper] =
                [interval.lower, interval.upper].map(|edge| view.cofactors::<BddKind>(edge, level));
            match answers[..] {
                [zero, one, rest] => {
                    let [low, high] =
                        [zero, one].map(|own| self.either(own.function, rest.function));
                    let function = self.arena.make_pair::<BddKind>(level, [low?, high?])?;
                    let var = self.order.by_level()[level as usize];
                    let cubes =
                        graph.add(Choice { var, ways: [zero.cubes, one.cubes, rest.cubes] });
                    answer = Some(Covered { cubes, function });
                    memo.insert(*interval, Covered { cubes, function });
                    stack.pop();
                }
                [zero, one] => {
                    let left =
                        [self.both(lower[0], !zero.function)?, self.both(lower[1], !one.function)?];
                    let lower = self.either(left[0], left[1])?;
                    asked = Some(Interval { lower, upper: self.both(upper[0], upper[1])? });
                }
                _ => {
                    let value = answers.len();
                    let lower = self.both(lower[value], !upper[1 - value])?;
                    asked = Some(Interval { lower, upper: upper[value] });
                }
            }
        }
    }
}
