//! Which of a solver's choices and of its model's constraints remove a value, or leave no solution.

use pleach_base::minimal_subset;
use pleach_core::Result;

use super::Solver;
use crate::domain::Domain;
use crate::engine::Engine;
use crate::model::Model;
use crate::variable::IntVar;

/// So many of the constraints that are nearest to a variable are each tried alone, as a reason of one is the clearest. Each try
/// builds a solver.
const LONE_TRIES: usize = 16;

/// One call of [`Solver::assign`] or [`Solver::exclude`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Choice {
    /// The variable.
    pub var: IntVar,
    /// The value.
    pub value: i64,
    /// Whether that was assigned, and not excluded.
    pub is_taken: bool,
}

/// Constraints and choices that together rule something out. None of them can be left out.
///
/// Only the constraints that have a name from [`Model::named`] are listed. The others, and the values that the variables
/// have in the model, are taken for granted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reason {
    /// The names of the constraints.
    pub constraints: Vec<String>,
    /// The choices, in the order in which they were made.
    pub choices: Vec<Choice>,
}

impl Choice {
    pub(super) fn domain(self) -> Domain {
        let single = Domain::from(self.value);
        if self.is_taken { single } else { single.complement() }
    }
}

impl Solver {
    /// If there is no solution: some of the present choices that have none together, but have one without any
    /// one of them. They are in the order in which they were made, and there are none if the model has no solution.
    pub fn explain(&mut self) -> Result<Option<Vec<Choice>>> {
        if self.solve()?.is_some() {
            return Ok(None);
        }
        let Engine { network, manager, methods, .. } = &self.engine;
        let mut trial = Self::new(network.clone(), manager, *methods)?;
        trial.model.clone_from(&self.model);
        let clash = minimal_subset(self.choices.clone(), |choices| {
            Ok(trial.choosing(choices)?.solve()?.is_none())
        });
        self.engine.stats += trial.stats();
        clash.map(Some)
    }

    /// Like [`explain`](Self::explain), with the named constraints that those choices clash with. If the model itself has no
    /// solution, that is a minimal set of constraints that contradict each other.
    #[doc(alias("unsatisfiable core", "conflict"))]
    pub fn why_unsolvable(&mut self) -> Result<Option<Reason>> {
        let Some(choices) = self.explain()? else { return Ok(None) };
        let model = self.model_in_use();
        let names = model.names_from(&Vec::from_iter(choices.iter().map(|choice| choice.var)))?;
        let names = minimal_subset(names, |names| -> Result<bool> {
            Ok(model.with_only(names)?.solver()?.choosing(&choices)?.solve()?.is_none())
        })?;
        Ok(Some(Reason { constraints: names.into_iter().map(Into::into).collect(), choices }))
    }

    /// Why [`domain`](Self::domain) lacks a value, or `None` if it has it. The reason's constraints start with the one nearest
    /// to the variable. The reason is empty if the variable never had the value.
    ///
    /// ```
    /// # use pleach_solver::Model;
    /// let mut model = Model::new();
    /// let [a, b, c] = model.int_vars(3, 1..=3)?[..] else { unreachable!() };
    /// model.named("row", |model| model.all_different([a, b]))?;
    /// model.named("column", |model| model.all_different([a, c]))?;
    /// let mut solver = model.solver()?;
    /// solver.assign(c, 2)?;
    /// assert_eq!(solver.why_not(a, 2)?.unwrap().constraints, ["column"]);
    /// assert_eq!(solver.why_not(a, 1)?, None);
    /// # Ok::<(), pleach_core::Error>(())
    /// ```
    pub fn why_not(&mut self, var: IntVar, value: i64) -> Result<Option<Reason>> {
        if !self.rules_out(var, value)? {
            return Ok(None);
        }
        let model = self.model_in_use();
        if !model.domain(var)?.contains(value) {
            let constraints = Vec::from_iter(model.removed_by(var, value)?.map(Into::into));
            return Ok(Some(Reason { constraints, choices: Vec::new() }));
        }
        let is_enough = |names: &[&str]| {
            model.with_only(names)?.solver()?.choosing(&self.choices)?.rules_out(var, value)
        };
        let mut names = model.names_from(&[var])?;
        for name in Vec::from_iter(names.iter().copied().take(LONE_TRIES)) {
            if is_enough(&[name])? {
                names = vec![name];
                break;
            }
        }
        let names = minimal_subset(names, is_enough)?;
        let mut trial = model.with_only(&names)?.solver()?;
        let choices = minimal_subset(self.choices.clone(), |choices| {
            trial.choosing(choices)?.rules_out(var, value)
        })?;
        Ok(Some(Reason { constraints: names.into_iter().map(Into::into).collect(), choices }))
    }

    /// The model under this solver's limits.
    fn model_in_use(&self) -> Model {
        self.model.as_ref().expect("a user's solver has its model").within(&self.engine.manager)
    }

    /// Makes these choices in place of all before. There must have been no [`push`](Self::push).
    fn choosing(&mut self, choices: &[Choice]) -> Result<&mut Self> {
        self.pop();
        for choice in choices {
            self.choose(choice.var, choice.value, choice.is_taken)?;
        }
        Ok(self)
    }

    fn rules_out(&mut self, var: IntVar, value: i64) -> Result<bool> {
        let var = self.engine.network.number(var)?;
        Ok(!self.propagate()? || !self.engine.domains.contains(var, value))
    }
}
