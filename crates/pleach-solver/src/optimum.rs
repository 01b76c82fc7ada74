//! The optimum of a model. Branch and bound finds good solutions early, but proves little where the
//! objective is a long sum. The cheapest path of the model's diagram is a proof, if that is small.

use std::time::Duration;

use pleach_base::Span;
use pleach_core::{Error, Result, Sense};
use pleach_frontier::Order;

use crate::costs::compile_with_costs;
use crate::domain::Domain;
use crate::engine::SearchStats;
use crate::model::Model;
use crate::solution::Solution;
use crate::variable::IntVar;

/// How long branch and bound runs before the diagram is tried.
const FIRST_SEARCH: Duration = Duration::from_millis(250);

/// The diagram gets a third of the time that is left, and at most this.
const MAX_COMPILE: Duration = Duration::from_secs(5);

/// What is to be least or greatest.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// The variable.
    pub objective: IntVar,
    /// Which of the two.
    pub sense: Sense,
}

impl Goal {
    /// The values of the objective that are better than `value`.
    pub fn better_than(self, value: i64) -> Domain {
        let value = i128::from(value);
        Domain(match self.sense {
            Sense::Minimize => Span::at_most(value - 1).into(),
            Sense::Maximize => Span::at_least(value + 1).into(),
        })
    }
}

/// The model with a third of its time, and no more than `time`.
fn hurried(model: &Model, time: Duration) -> Model {
    let whole = model.manager.limits().budget();
    let time = whole.remaining().map_or(time, |left| time.min(left / 3));
    let mut hurried = model.clone();
    hurried.set_limits_of(&model.manager.within(&whole.time_limit(time)));
    hurried
}

/// The values of the shown variables in an optimum, but for the objective's, or `None` if there is no solution.
fn by_diagram(mut model: Model, goal: Goal) -> Result<Option<Vec<(IntVar, i64)>>> {
    let others = Vec::from_iter(model.shown.iter().copied().filter(|&var| var != goal.objective));
    model.show_only(&others)?;
    let (compiled, costs) =
        compile_with_costs(&model, goal.objective, &model.manager.sibling(), Order::Auto)?;
    let sign = if goal.sense == Sense::Maximize { -1.0 } else { 1.0 };
    let query = compiled.diagram().query()?;
    let mut cheapest =
        query.cheapest(|var, value| sign * costs.values.get(&(var, value)).unwrap_or(&0.0))?;
    let Some((_, slots)) = cheapest.next().transpose()? else { return Ok(None) };
    let value = |var: IntVar| Some((var, compiled.value(var, slots[compiled.var(var)?.index()])?));
    Ok(Some(others.into_iter().filter_map(value).collect()))
}

/// Calls `visit` with each better solution of a model that shows the objective, until it returns false.
/// Returns whether the last is the best. The work is added to `stats`, also when the budget ends.
pub fn optimize(
    model: &Model,
    goal: Goal,
    seed: Option<u64>,
    stats: &mut SearchStats,
    visit: &mut dyn FnMut(&Solution) -> bool,
) -> Result<bool> {
    let mut best = None;
    let mut search = |mut model: Model| {
        if let Some(best) = best {
            model.restrict(goal.objective, goal.better_than(best))?;
        }
        let mut solver = model.solver()?;
        if let Some(seed) = seed {
            solver.set_seed(seed);
        }
        let ended = solver.branch_and_bound(goal.objective, goal.sense, &mut |solution| {
            best = Some(solution[goal.objective]);
            visit(&solution)
        });
        *stats += solver.stats();
        ended
    };
    match search(hurried(model, FIRST_SEARCH)) {
        Err(Error::Stopped(_)) => model.manager.limits().check()?,
        ended => return ended,
    }
    let mut rest = model.clone();
    match by_diagram(hurried(model, MAX_COMPILE), goal) {
        Ok(None) => return Ok(true),
        Ok(Some(values)) => {
            for (var, value) in values {
                rest.restrict(var, value)?;
            }
        }
        // The diagram is too large, so the search goes on.
        Err(_) => {}
    }
    search(rest)
}
