//! A spec with a cost for each value, as a program.

use pleach_core::stepping::{Stepwise, Target, start, state_bytes};
use pleach_core::{Sense, Spec, Var};

use crate::children::Children;
use crate::program::Program;

/// A [`Spec`] with a cost for each value of each variable. A solution has a move for each position in turn, which is the value
/// there. Its bound takes the best value at every position that is left.
pub struct Weighted<S: Spec> {
    spec: Stepwise<S>,
    sense: Sense,
    costs: Vec<Vec<i64>>,
    /// From each position on, and from the end.
    best_rests: Vec<i64>,
}

impl<S: Spec> std::fmt::Debug for Weighted<S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Weighted").field("sense", &self.sense).finish_non_exhaustive()
    }
}

impl<S: Spec> Weighted<S> {
    /// `cost` takes a position and a value.
    pub fn new(spec: S, sense: Sense, cost: impl Fn(usize, u32) -> i64) -> Self {
        let row = |(position, var): (usize, &Var)| {
            Vec::from_iter((0..var.size()).map(|value| cost(position, value)))
        };
        let costs = Vec::from_iter(spec.variables().iter().enumerate().map(row));
        let mut best_rests = vec![0i64; costs.len() + 1];
        for (position, row) in costs.iter().enumerate().rev() {
            let best = if sense == Sense::Maximize { row.iter().max() } else { row.iter().min() };
            best_rests[position] =
                best_rests[position + 1].saturating_add(best.copied().unwrap_or(0));
        }
        Self { spec: Stepwise::new(spec), sense, costs, best_rests }
    }
}

impl<S: Spec> Program for Weighted<S> {
    /// A position and the spec's state there, unless the spec rejects its root.
    type State = Option<(usize, <Stepwise<S> as Spec>::State)>;
    type Move = u32;

    fn root(&self) -> Self::State {
        start(&self.spec)
            .ok()
            .filter(|(_, target)| *target != Target::Reject)
            .map(|(state, _)| (0, state))
    }

    fn children(&self, state: &Self::State, children: &mut Children<'_, Self>) {
        let &Some((position, ref state)) = state else { return };
        for (value, &cost) in (0..).zip(self.costs.get(position).into_iter().flatten()) {
            children.spend(1);
            if children.admits(cost, self.best_rests[position + 1]) {
                let mut child = state.clone();
                children.spend(state_bytes(state) / 8);
                match Target::of(
                    self.spec.child(position, &mut child, value),
                    position + 1,
                    self.costs.len(),
                ) {
                    Ok(Target::Reject) => {}
                    Ok(_) => children.push(value, cost, Some((position + 1, child))),
                    Err(error) => children.fail(error),
                }
            }
        }
    }

    fn finish(&self, state: &Self::State) -> Option<i64> {
        (state.as_ref()?.0 == self.costs.len()).then_some(0)
    }

    fn sense(&self) -> Sense {
        self.sense
    }

    fn bound(&self, state: &Self::State) -> Option<i64> {
        Some(state.as_ref().map_or(0, |&(position, _)| self.best_rests[position]))
    }

    fn heap_bytes(&self, state: &Self::State) -> usize {
        state.as_ref().map_or(0, |(_, state)| state_bytes(state))
    }
}
