//! The questions whose answers are solutions.

use std::sync::Arc;

use pleach_base::Setting;
use pleach_solver::{Bounds, SolveOptions, Verdict};

use super::Problem;
use super::compiled::Compiled;
use super::engines::first::dense;
use super::engines::model;
use super::engines::offer::{Answer, Engine, Task};
use super::error::{Result, misuse};
use super::solution::{Solution, Solutions};
use super::weights::Weighting;

impl Problem {
    pub(super) fn warn_of_objective(&self) {
        if self.has_objective() && !self.weighting.as_ref().is_some_and(Weighting::is_objective) {
            self.warn("the objective is ignored: only `best` and `solve` use it");
        }
    }

    /// Fails if the source left the names of its variables in doubt.
    pub(super) fn check_names(&self) -> Result<()> {
        Ok(self.source_names()?.check()?)
    }

    /// The compiled form, for a question whose answer has names in it.
    pub(super) fn named_solutions(&self) -> Result<Arc<Compiled>> {
        self.check_names()?;
        Ok(self.answer(Task::Compile)?.compiled())
    }

    /// The names of a solution's variables, in the source's order.
    pub fn names(&self) -> Result<Vec<String>> {
        self.check_names()?;
        let names = self.question()?.names(self.source_names()?);
        Ok(names.shown().iter().map(|label| label.name.clone()).collect())
    }

    /// Every solution, in the order of the diagram or the decision-DNNF.
    pub fn solutions(&self) -> Result<Solutions> {
        let compiled = self.named_solutions()?;
        Ok(Solutions::new(compiled.names(), compiled.solutions()?))
    }

    /// Solutions without end, each drawn independently and exactly uniformly, or none if there is none.
    /// The same seed gives the same ones.
    pub fn samples(&self, seed: u64) -> Result<Solutions> {
        self.check_weights_are_used("samples are drawn uniformly")?;
        self.check_unweighted("a uniform sample")?;
        self.warn_of_objective();
        self.check_names()?;
        match self.answer(Task::Sample(seed))? {
            Answer::Samples(drawn) => {
                let variables = self.source().variables;
                let drawn = drawn.map(move |drawn| Ok((None, dense(&drawn?, variables))));
                Ok(Solutions::new(self.source_names()?, Box::new(drawn)))
            }
            other => {
                let compiled = other.compiled();
                Ok(Solutions::new(compiled.names(), compiled.samples(seed)?))
            }
        }
    }

    /// One solution, if there is any, or an optimum if the source has an objective.
    pub fn solve(&self) -> Result<Option<Solution>> {
        self.check_names()?;
        if self.over.is_none() || self.source().shown.is_some() {
            return self.one_solution(Task::Solve);
        }
        // A projection changes neither whether there is a solution nor which is best.
        let (question, whole) = (self.question()?, Self { over: None, ..self.asked_anew() });
        let names = question.names(self.source_names()?);
        Ok(whole.one_solution(Task::Solve)?.map(|found| {
            let numbers =
                question.kept.iter().flatten().map(|&place| found.numbers[place]).collect();
            Solution { names, numbers, ..found }
        }))
    }

    pub(super) fn one_solution(&self, task: Task<'_>) -> Result<Option<Solution>> {
        let question = self.question()?;
        match (self.answer(task)?, self.source().sense.filter(|_| matches!(task, Task::Solve))) {
            (Answer::Found(None), _) => Ok(None),
            (Answer::Found(Some(mut found)), _) => {
                if let Some(kept) = &question.kept {
                    found.values = kept.iter().map(|&place| found.values[place]).collect();
                }
                Ok(Some(Solution::of_search(&question.names(self.source_names()?), found)))
            }
            (other, Some(sense)) => {
                self.cheapest(&other.compiled(), None, sense)?.next().transpose()
            }
            (other, None) => {
                let compiled = other.compiled();
                Solutions::new(compiled.names(), compiled.solutions()?).next().transpose()
            }
        }
    }

    /// Searches a model: `visit` gets each solution, or each better one, as it is found, until it returns false.
    #[doc(hidden)]
    pub fn search(
        &self,
        options: &SolveOptions,
        visit: &mut dyn FnMut(Solution) -> bool,
    ) -> Result<Verdict> {
        self.search_watching(options, visit, &mut drop)
    }

    /// The same, and `watch` gets the bounds on the optimum as they improve.
    #[doc(hidden)]
    pub fn search_watching(
        &self,
        options: &SolveOptions,
        visit: &mut dyn FnMut(Solution) -> bool,
        watch: &mut dyn FnMut(Bounds),
    ) -> Result<Verdict> {
        let question = self.question()?;
        let is_plain = question.kept.is_none() && question.bounds.is_empty();
        if self.source().forms.model.is_none() || !is_plain {
            return Err(misuse!(
                "a search needs a model, and neither {} nor {}",
                Setting::Over,
                Setting::MaxCost
            ));
        }
        self.start(Engine::Search);
        let model = model::narrowed(self.source(), question, self.manager())?;
        let visit = &mut |found| visit(Solution::of_search(&model.names, found));
        Ok(model.solve_watching(options, visit, watch)?)
    }
}
