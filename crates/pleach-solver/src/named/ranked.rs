//! A model's solutions from the best on, by a search for each. That serves where a diagram would be too large.

use pleach_core::{Error, Result};

use super::{Assignment, NamedModel};
use crate::domain::Domain;
use crate::engine::SearchStats;
use crate::model::{HOPELESS_DIAGRAM, Model};
use crate::portfolio::{Wanted, search};
use crate::solution::{Goal, Solution};
use crate::variable::IntVar;

/// A cost is a double, which holds every whole number up to this.
const EXACT_COSTS: u64 = 1 << 53;

/// The solutions that have not been given yet.
#[derive(Debug)]
pub struct Ranking {
    named: NamedModel,
    /// Without those before the last.
    model: Model,
    goal: Goal,
    shown: Vec<IntVar>,
    last: Option<Solution>,
}

impl NamedModel {
    /// Whether the diagram, with the costs of the objective, promises to be of a size that can be built.
    pub fn suits_diagram(&self) -> Result<bool> {
        Ok(self.too_wide()?.is_none() && self.for_search()?.0.log_states()? < HOPELESS_DIAGRAM)
    }

    /// A ranking by the objective, unless there is none, or it has no bounds.
    pub fn ranking(&self) -> Result<Option<Ranking>> {
        self.check_bounded()?;
        let (model, shown) = self.for_search()?;
        let Some(goal) = self.goal else { return Ok(None) };
        let is_bounded = self.find_open(&model, &[goal.objective])?.is_empty();
        Ok(is_bounded.then(|| Ranking { named: self.clone(), model, goal, shown, last: None }))
    }
}

impl Ranking {
    /// Leaves only the solutions that differ from this one in some labelled variable. None of those is better.
    fn rule_out(&mut self, solution: &Solution) -> Result<()> {
        let mut differences = Vec::new();
        for &var in &self.named.vars {
            let differs = self.model.bool_var()?;
            self.model.sum_iff(&[(1, var)], Domain::from(solution[var]).complement(), differs)?;
            differences.push((1, differs));
        }
        self.model.sum_in(&differences, 1..)?;
        let better = self.goal.better_than(solution[self.goal.objective]);
        self.model.restrict(self.goal.objective, better.complement())?;
        self.model.show_only(&self.shown)
    }

    /// The best of the solutions that are left, if any is.
    pub fn next_best(&mut self) -> Result<Option<Assignment>> {
        if let Some(last) = self.last.take() {
            self.rule_out(&last)?;
        }
        let wanted = Wanted { goal: Some(self.goal), is_free: true, seed: None };
        let mut best = None;
        search(&self.model, wanted, &mut SearchStats::default(), &mut |solution| {
            best = Some(solution.clone());
            true
        })?;
        if best.as_ref().is_some_and(|best| best[self.goal.objective].unsigned_abs() > EXACT_COSTS)
        {
            return Err(Error::too_large("for the size of a cost", EXACT_COSTS));
        }
        self.last = best;
        Ok(self.last.as_ref().map(|solution| self.named.assignment(solution)))
    }
}
