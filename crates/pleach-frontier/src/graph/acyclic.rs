//! The rule for a path of an acyclic digraph, whose arcs come in a topological order.
//!
//! The walk then meets a path's arcs from first to last, and jumps from each to the arcs out of its head. So the position
//! tells where the path is, and a state says only whether it has started.

use pleach_core::{Fill, Step};

use super::reduced::Reduced;
use super::spec::Rule;

/// The words of a state: whether the path has started, and with a bound, how many more arcs it may have.
const STARTED: usize = 0;
const LEFT: usize = 1;

struct Turn {
    /// Whether the arc jumps over no vertex that the path must visit, and whether a path may also start with it.
    is_usable: bool,
    may_start: bool,
    /// How a path that has started goes on if the arc is left out, and if it is chosen.
    steps: [Step; 2],
}

pub(super) struct Acyclic {
    turns: Vec<Turn>,
    bound: Option<u64>,
}

impl Acyclic {
    /// The rule, if the family is of paths and each vertex has all arcs into it before any out of it.
    pub(super) fn new(problem: &Reduced<'_>, order: &[usize]) -> Option<Self> {
        let (ranks, degrees) = (problem.ranks.as_ref()?, &problem.degrees);
        let (arcs, vertices) = (problem.live_among(order), 0..degrees.len());
        let mut needed = Vec::from_iter(vertices.filter(|&v| degrees[v].0 > 0).map(|v| ranks[v]));
        needed.sort_unstable();
        let needed_before = |vertex: usize| needed.partition_point(|&rank| rank < ranks[vertex]);
        let needed_up_to = |vertex: usize| needed.partition_point(|&rank| rank <= ranks[vertex]);
        let may_be_end = |vertex: usize| (degrees[vertex].0..=degrees[vertex].1).contains(&1);
        // The first of the later arcs out of each vertex, as the arcs are taken from the last.
        let (mut next_out, mut has_later_in) =
            (vec![None; degrees.len()], vec![false; degrees.len()]);
        let mut turns = Vec::with_capacity(arcs.len());
        for (arc, &(tail, head)) in arcs.iter().enumerate().rev() {
            if has_later_in[tail] {
                return None;
            }
            let go_on = |vertex: usize| match next_out[vertex].filter(|_| degrees[vertex].1 > 1) {
                Some(to) => Step::Skip { to, fill: Fill::Zero },
                None if may_be_end(vertex) && needed_up_to(vertex) == needed.len() => {
                    Step::Accept(Fill::Zero)
                }
                None => Step::Reject,
            };
            let is_usable = needed_up_to(tail) == needed_before(head);
            let may_start = is_usable && may_be_end(tail) && needed_before(tail) == 0;
            turns.push(Turn { is_usable, may_start, steps: [go_on(tail), go_on(head)] });
            (next_out[tail], has_later_in[head]) = (Some(arc), true);
        }
        turns.reverse();
        Some(Self { turns, bound: problem.bound.map(|arcs| arcs as u64) })
    }
}

impl Rule for Acyclic {
    fn words(&self) -> usize {
        1 + usize::from(self.bound.is_some())
    }

    fn start(&self, words: &mut [u64]) -> Step {
        if let Some(arcs) = self.bound {
            words[LEFT] = arcs;
        }
        Step::Next
    }

    fn is_blocked(&self, arc: usize, words: &[u64]) -> bool {
        let Turn { is_usable, may_start, .. } = self.turns[arc];
        words.get(LEFT) == Some(&0) || !if words[STARTED] == 1 { is_usable } else { may_start }
    }

    fn step(&self, arc: usize, words: &mut [u64], is_chosen: bool) -> Step {
        words[STARTED] |= u64::from(is_chosen);
        if let Some(left) = words.get_mut(LEFT) {
            *left -= u64::from(is_chosen);
        }
        if words[STARTED] == 1 { self.turns[arc].steps[usize::from(is_chosen)] } else { Step::Next }
    }

    fn accepts_at_end(&self) -> bool {
        false
    }
}
