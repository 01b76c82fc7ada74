//! A model's solutions from the best on, by a search for each, or all by a sweep if that ends first. That serves where a
//! diagram would be too large.

use pleach_base::{Charge, Map, Set, work_done};
use pleach_core::{Error, Result};

use super::{Assignment, NamedModel};
use crate::domain::Domain;
use crate::engine::SearchStats;
use crate::model::{HOPELESS_DIAGRAM, Model};
use crate::portfolio::{Wanted, search};
use crate::solution::Goal;
use crate::sweep::{self, Listing};

use crate::costs::EXACT_COSTS;

/// The solutions that have not been given yet.
pub struct Ranking {
    named: NamedModel,
    /// Without those before the last.
    model: Model,
    goal: Goal,
    /// What [`started`](Self::started) has found.
    first: Option<Option<Assignment>>,
    last: Option<Assignment>,
    /// The labels' values in those that have been given, and the steps that it took to find them.
    given: Set<Vec<i64>>,
    steps: u64,
    charge: Charge,
    /// All solutions, as the values of the variables that the model shows.
    swept: Option<Listing<Result<Vec<i64>>>>,
}

impl std::fmt::Debug for Ranking {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Ranking").field("given", &self.given.len()).finish_non_exhaustive()
    }
}

/// What ends first.
enum Found {
    Next(Option<Assignment>),
    All(Listing<Result<Vec<i64>>>),
}

impl NamedModel {
    /// Whether the diagram, with the costs of the objective, promises to be of a size that can be built.
    pub fn suits_diagram(&self) -> Result<bool> {
        Ok(self.too_wide()?.is_none() && self.for_search()?.0.log_states()? < HOPELESS_DIAGRAM)
    }

    /// A ranking by the objective, unless there is none, or it has no bounds.
    pub fn ranking(&self) -> Result<Option<Ranking>> {
        self.check_bounded()?;
        let (model, _) = self.for_search()?;
        let Some(goal) = self.goal else { return Ok(None) };
        let is_bounded = self.find_open(&model, &[goal.objective])?.is_empty();
        let (named, given, charge) =
            (self.clone(), Set::default(), model.manager.limits().memory().charge());
        Ok(is_bounded.then(|| Ranking {
            named,
            model,
            goal,
            first: None,
            last: None,
            given,
            steps: 0,
            charge,
            swept: None,
        }))
    }
}

impl Ranking {
    /// Leaves only the solutions that differ from this one in some labelled variable. None of those is better.
    fn rule_out(&mut self, solution: &Assignment) -> Result<()> {
        let (mut differences, shown) = (Vec::new(), self.model.shown.clone());
        for (&var, &value) in self.named.vars.iter().zip(&solution.values) {
            let differs = self.model.bool_var()?;
            self.model.sum_iff(&[(1, var)], Domain::from(value).complement(), differs)?;
            differences.push((1, differs));
        }
        self.model.sum_in(&differences, 1..)?;
        if let Some(objective) = solution.objective {
            self.model
                .restrict(self.goal.objective, self.goal.better_than(objective).complement())?;
        }
        self.model.show_only(&shown)
    }

    fn search_next(&self) -> Result<Found> {
        let (wanted, mut best) =
            (Wanted { goal: Some(self.goal), is_free: true, seed: None }, None);
        search(&self.model, wanted, &mut SearchStats::default(), &mut |solution| {
            best = Some(self.named.assignment(solution));
            true
        })?;
        Ok(Found::Next(best))
    }

    /// The sweeps start again for the first solution, the second, the fourth and so on, each time with the credit of all searches
    /// so far.
    fn race_next(&self) -> Result<Found> {
        if !(self.given.len() + 1).is_power_of_two() {
            return self.search_next();
        }
        let (whole, sense) = (self.named.for_search()?.0, self.goal.sense);
        let objective = whole
            .shown
            .iter()
            .position(|&var| var == self.goal.objective)
            .expect("the objective is shown");
        let found = |answers: sweep::Answers| answers.ranked(sense).map(Found::All);
        sweep::rank(&whole, objective, self.steps, || self.search_next(), found)
    }

    /// The next that a sweep has found, and that has not been given.
    fn next_swept(&mut self) -> Result<Option<Assignment>> {
        for values in self.swept.iter_mut().flatten() {
            let values = Map::from_iter(self.model.shown.iter().zip(values?));
            let labelled = Vec::from_iter(self.named.vars.iter().map(|var| values[var]));
            if !self.given.contains(&labelled) {
                return Ok(Some(Assignment {
                    values: labelled,
                    objective: Some(values[&self.goal.objective]),
                }));
            }
        }
        Ok(None)
    }

    fn find_next(&mut self) -> Result<Option<Assignment>> {
        if self.swept.is_none() {
            if let Some(last) = self.last.take() {
                self.rule_out(&last)?;
            }
            let start = work_done();
            match self.race_next()? {
                Found::All(all) => self.swept = Some(all),
                Found::Next(next) => {
                    self.steps += work_done() - start;
                    return Ok(next);
                }
            }
        }
        self.next_swept()
    }

    /// Finds the best solution, so that the first call of [`next_best`](Self::next_best) has nothing to wait for.
    pub fn started(mut self) -> Result<Self> {
        self.first = Some(self.find_next()?);
        Ok(self)
    }

    /// The best of the solutions that are left, if any is.
    pub fn next_best(&mut self) -> Result<Option<Assignment>> {
        let Some(next) = self.first.take().map_or_else(|| self.find_next(), Ok)? else {
            return Ok(None);
        };
        if next.objective.is_some_and(|cost| cost.unsigned_abs() > EXACT_COSTS) {
            return Err(Error::too_large("for the size of a cost", EXACT_COSTS));
        }
        self.charge.add(size_of_val(&next.values[..]) + 4 * size_of::<Vec<i64>>())?;
        self.given.insert(next.values.clone());
        Ok(Some(self.last.insert(next).clone()))
    }
}
