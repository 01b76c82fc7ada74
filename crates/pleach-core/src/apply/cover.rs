//! An irredundant sum of products, by the recursion of Minato and Morreale.

use pleach_base::{Charge, Map, Memory, Result};

use super::Applier;
use crate::kind::BddKind;
use crate::store::Edge;
use crate::var::Var;

/// An entry of the memo, a node of the graph and a frame.
const CALL_BYTES: usize = 128;

/// A set of cubes: one of the two constants, or else the place of a choice, counted from 2.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct CubeId(pub(crate) usize);

impl CubeId {
    /// No cube, and only the cube with no literal.
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const EMPTY: Self = Self(1);
}

pub(crate) struct Choice {
    pub(crate) var: Var,
    /// The rests of the cubes that have it at 0, those that have it at 1, and those that lack it.
    pub(crate) ways: [CubeId; 3],
}

/// Each choice lies after those that it leads to.
pub(crate) struct CubeGraph {
    pub(crate) choices: Vec<Choice>,
    pub(crate) root: CubeId,
    pub(crate) charge: Charge,
}

impl CubeGraph {
    pub(crate) fn new(memory: &Memory) -> Self {
        Self { choices: Vec::new(), root: CubeId::NONE, charge: memory.charge() }
    }

    pub(crate) fn add(&mut self, choice: Choice) -> CubeId {
        self.choices.push(choice);
        CubeId(self.choices.len() + 1)
    }
}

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
    /// Cubes that together lie between two BDDs, of which the first implies the second.
    pub(crate) fn cover(&mut self, lower: Edge, upper: Edge) -> Result<CubeGraph> {
        let (mut graph, mut memo) = (CubeGraph::new(self.job.memory()), Map::default());
        let (mut stack, mut asked) = (Vec::<Frame>::new(), Some(Interval { lower, upper }));
        let mut answer = None;
        loop {
            if let Some(interval) = asked.take() {
                answer = if interval.lower == Edge::FALSE {
                    Some(Covered { cubes: CubeId::NONE, function: Edge::FALSE })
                } else if interval.upper == Edge::TRUE {
                    Some(Covered { cubes: CubeId::EMPTY, function: Edge::TRUE })
                } else {
                    memo.get(&interval).copied()
                };
                if answer.is_none() {
                    graph.charge.add(CALL_BYTES)?;
                    self.tend(super::Reach::Far)?;
                    stack.push(Frame { interval, answers: Vec::new() });
                }
            }
            let Some(Frame { interval, answers }) = stack.last_mut() else {
                graph.root = answer.map_or(CubeId::NONE, |covered| covered.cubes);
                return Ok(graph);
            };
            answers.extend(answer.take());
            let view = self.arena.view();
            let level = view.level(interval.lower).min(view.level(interval.upper));
            let [lower, upper] =
                [interval.lower, interval.upper].map(|edge| view.cofactors::<BddKind>(edge, level));
            match answers[..] {
                [zero, one, rest] => {
                    let [low, high] = [zero, one]
                        .map(|half| self.either::<BddKind>([half.function, rest.function]));
                    let function = self.arena.make_pair::<BddKind>(level, [low?, high?])?;
                    let var = self.order.by_level()[level as usize];
                    let cubes =
                        graph.add(Choice { var, ways: [zero.cubes, one.cubes, rest.cubes] });
                    answer = Some(Covered { cubes, function });
                    memo.insert(*interval, Covered { cubes, function });
                    stack.pop();
                }
                [zero, one] => {
                    let low_left = self.both::<BddKind>([lower[0], !zero.function])?;
                    let high_left = self.both::<BddKind>([lower[1], !one.function])?;
                    let lower = self.either::<BddKind>([low_left, high_left])?;
                    asked = Some(Interval {
                        lower,
                        upper: self.both::<BddKind>([upper[0], upper[1]])?,
                    });
                }
                _ => {
                    let value = answers.len();
                    let lower = self.both::<BddKind>([lower[value], !upper[1 - value]])?;
                    asked = Some(Interval { lower, upper: upper[value] });
                }
            }
        }
    }
}
