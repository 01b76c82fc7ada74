//! The optimum of a model. Branch and bound finds good solutions early, but proves little where the
//! objective is a long sum. The cheapest path of the model's diagram is a proof, if that is small.

use std::time::Duration;

use pleach_base::Map;
use pleach_core::{Error, Manager, Result};
use pleach_frontier::Order;

use crate::answer::Answer;
use crate::domain::Domain;
use crate::problem::FlatZinc;
use crate::solve::{SolveOptions, Verdict};

/// How long branch and bound runs before the diagram is tried.
const FIRST_SEARCH: Duration = Duration::from_millis(250);

/// The diagram gets a third of the time that is left, and at most this.
const MAX_COMPILE: Duration = Duration::from_secs(5);

impl FlatZinc {
    /// The model with its outputs fixed to those of an optimum, or `None` if it has no solution.
    fn at_optimum(&self, manager: &Manager, is_maximum: bool) -> Result<Option<Self>> {
        // As a level of its own, a named objective would put its partial sums into every other level.
        let mut bare = self.clone();
        bare.outputs.retain(|output| self.goal.is_none_or(|goal| output.vars != [goal.0]));
        let (archive, cells) = bare.compile_cells(manager, Order::Auto)?;
        let sign = if is_maximum { -1.0 } else { 1.0 };
        let weights = archive.weights.get(Self::OBJECTIVE).into_iter().flat_map(|own| own.iter());
        let costs: Map<_, _> =
            weights.map(|(var, value, cost)| ((var, value), sign * cost)).collect();
        let query = archive.roots()[0].1.query()?;
        let best =
            query.cheapest(|var, value| costs.get(&(var, value)).copied().unwrap_or(0.0))?.next();
        let Some((_, slots)) = best.transpose()? else { return Ok(None) };
        let mut model = self.clone();
        for ((.., own), (var, values)) in bare.cells().zip(cells) {
            model.domains[own] = Domain::of([values[slots[var.index()] as usize]]);
        }
        Ok(Some(model))
    }

    /// Calls `visit` with each better solution. Returns whether the last is the best.
    pub(crate) fn find_optimum<'a>(
        &'a self,
        manager: &Manager,
        (options, is_maximum): (&SolveOptions, bool),
        visit: &mut dyn FnMut(Answer<'a>) -> bool,
        verdict: &mut Verdict,
    ) -> Result<bool> {
        let mut best = None;
        let mut search = |model: &Self, manager: &Manager| {
            let mut improve = |Answer { values, objective, .. }: Answer<'_>| {
                let worth = objective.map(|value| if is_maximum { value } else { -value });
                let is_better = worth > best;
                best = best.max(worth);
                !is_better || visit(Answer { model: self, values, objective })
            };
            model.run_search(manager, options, &mut improve, verdict)
        };
        let for_at_most = |time: Duration| {
            let whole = manager.limits().budget();
            let time = whole.remaining().map_or(time, |left| time.min(left / 3));
            manager.within(&whole.time_limit(time))
        };
        match search(self, &for_at_most(FIRST_SEARCH)) {
            Err(Error::Stopped(_)) => manager.limits().check()?,
            ended => return ended,
        }
        match self.at_optimum(&for_at_most(MAX_COMPILE), is_maximum) {
            Ok(Some(fixed)) => search(&fixed, manager),
            Ok(None) => Ok(true),
            Err(_) => search(self, manager),
        }
    }
}
