//! The questions that a problem answers.

use std::sync::Arc;

use pleach_base::Map;
use pleach_core::{Error, Sense, Stop, Var, WideFloat};
use pleach_formats::{Archive, LiteralWeights, Objective, Values};
use pleach_minizinc::{
    Answer, FlatZinc, Ranking, SolveOptions, Verdict, assuming, cell_names, is_narrowed,
};

use super::error::{ProblemError, Result};
use super::puzzle::Puzzle;
use super::question::Question;
use super::solution::{Column, Marginals, Solution, Solutions};
use super::source::{FAMILY_NOTE, Source};
use super::weights::{Numbers, chances, check_numbers};
use super::{Engine, FamilyName, Problem, engine};

/// The chance of each value of each variable.
type Chances = Map<Var, Vec<WideFloat>>;

impl Problem {
    pub(super) fn warn_of_objective(&self) {
        if self.has_objective() {
            self.warn("the objective is ignored: only `best` and `solve` use it");
        }
    }

    /// The diagram for a question whose answer has names in it.
    fn ask(&self) -> Result<Arc<Question>> {
        self.check_names()?;
        self.question()
    }

    /// Fails if the source left the names of its variables in doubt.
    pub(super) fn check_names(&self) -> Result<()> {
        match self.source() {
            Source::Cnf(_) | Source::Graph(_) => Ok(self.own_names()?.check_names()?),
            source => Ok(source.saved().map_or(Ok(()), Archive::check_names)?),
        }
    }

    /// The names of a solution's variables, in the source's order.
    pub fn names(&self) -> Result<Vec<String>> {
        self.check_names()?;
        let columns = match self.source() {
            Source::Puzzle(puzzle) if self.narrowing.over.is_none() && !self.whole.is_there() => {
                Column::of(puzzle.declare(&self.manager().sibling())?.labels())
            }
            Source::Model(model) if self.narrowing.over.is_none() && !self.whole.is_there() => {
                return Ok(cell_names(model));
            }
            Source::Cnf(_) | Source::Dnnf(_) => self.bare_question()?.columns(),
            _ => self.question()?.columns(),
        };
        Ok(Column::names(&columns))
    }

    /// Every solution, in the order of the diagram or the circuit.
    pub fn solutions(&self) -> Result<Solutions> {
        self.ask()?.solutions()
    }

    /// Solutions without end, each drawn independently and exactly uniformly, or none if there is none.
    /// The same seed gives the same ones.
    pub fn samples(&self, seed: u64) -> Result<Solutions> {
        self.check_weights_are_used("samples are drawn uniformly")?;
        self.check_unweighted("a uniform sample")?;
        self.warn_of_objective();
        self.ask()?.samples(seed)
    }

    /// How many solutions have each value of each variable.
    pub fn marginals(&self) -> Result<Marginals> {
        self.check_weights_are_used(
            "these marginals are counts, and the weighted ones are chances",
        )?;
        self.check_unweighted("marginals without --weighted")?;
        let (mut marginals, factor) = (self.ask()?.marginals()?, self.factor()?);
        for count in marginals.counts.iter_mut().flatten().chain([&mut marginals.total]) {
            *count *= &factor;
        }
        Ok(marginals)
    }

    /// What the solutions weigh that have each value of each variable. They are weighed by their chances, as in
    /// [`probability`](Self::probability), if the problem has [weights](Self::weighted) or `each` is given, and
    /// else by a CNF's `c p weight` lines.
    pub fn weighted_marginals(&self, each: Option<f64>) -> Result<Marginals<WideFloat>> {
        if (self.weighting.is_some() && !self.weighs_costs) || each.is_some() {
            self.check_names()?;
            let (question, chances) = self.ask_with_chances(each)?;
            return question.weighted_marginals(|var, value| chances[&var][value as usize]);
        } else if !self.source().has_literal_weights() {
            return Err(ProblemError::misplaced(
                "--weighted",
                "the source has no `c p weight` lines",
            ));
        }
        let question = self.ask()?;
        let weights = LiteralWeights::new(&question.archive)?;
        question.weighted_marginals(|var, value| weights.of(var, value))
    }

    /// Every solution with its cost, from the best on. The costs are the problem's [weights](Self::weighted),
    /// or else its objective, or else 1 for each Boolean that is true. With no `sense`, the best is as the
    /// objective says, or else the cheapest.
    pub fn best(&self, sense: Option<Sense>) -> Result<Solutions> {
        if self.weighting.is_none() && self.has_objective() && self.narrowing.over.is_some() {
            return Err(ProblemError::Misuse(
                "--over would drop part of the objective: give --weights too".into(),
            ));
        }
        if let Some(solutions) = self.best_by_search(sense)? {
            return Ok(solutions);
        }
        let (given, question) = (self.given_costs()?, self.ask()?);
        let objective = if given.is_none() { Objective::of(&question.archive)? } else { None };
        let (costs, constant) = match (given, &objective) {
            (Some(given), _) => {
                question.check_keeps(&given)?;
                (question.numbers(&given), given.constant)
            }
            (None, Some(Objective { costs, constant, .. })) => {
                (costs.iter().map(|(var, value, cost)| ((var, value), cost)).collect(), *constant)
            }
            (None, None) => (question.numbers(&self.sizes(&question.whole)), 0.0),
        };
        let sign = match sense.or(objective.map(|own| own.sense)).unwrap_or_default() {
            Sense::Minimize => 1.0,
            Sense::Maximize => -1.0,
        };
        question.best(costs, sign, constant)
    }

    /// For a model whose own objective is asked about, and whose diagram would be too large.
    fn best_by_search(&self, sense: Option<Sense>) -> Result<Option<Solutions>> {
        let engine = engine::for_solve(self.source(), self.situation(), self.manager())?;
        let (Engine::Search, Source::Model(model), None) = (engine, self.source(), &self.weighting)
        else {
            return Ok(None);
        };
        let Some(ranking) = Ranking::new(
            &assuming(model, &self.resolved()?.assumed, true)?,
            self.manager(),
            sense,
        )?
        else {
            return Ok(None);
        };
        self.start(Engine::Search);
        let mut ranking = Some(ranking);
        let found = std::iter::from_fn(move || {
            let next = ranking
                .as_mut()?
                .next_best()
                .map(|best| best.as_ref().map(Solution::from))
                .transpose();
            ranking.take_if(|_| !matches!(next, Some(Ok(_))));
            Some(next?.map_err(Into::into))
        });
        Ok(Some(Solutions { variables: cell_names(model).len(), found: Box::new(found) }))
    }

    /// The chance that independently drawn values are a solution. The chances are the problem's
    /// [weights](Self::weighted), and `each` for a Boolean that has none. An assumed value is certain.
    pub fn probability(&self, each: Option<f64>) -> Result<WideFloat> {
        let (question, chances) = self.ask_with_chances(each)?;
        if let Some(family) = question.archive.notes.get(FAMILY_NOTE)
            && FamilyName::named(family)
                .is_some_and(|own| own != FamilyName::Connected && !own.is_of_vertices())
        {
            self.warn(format_args!(
                "this is the chance that the edges drawn are exactly one of the {family}; reliability is that of --family connected"
            ));
        }
        question.weighted_count(|var, value| chances[&var][value as usize])
    }

    fn ask_with_chances(&self, each: Option<f64>) -> Result<(Arc<Question>, Chances)> {
        let weights = if self.weighs_costs { None } else { self.placed_weights()? };
        let (question, mut given) = (self.question()?, Numbers::default());
        if let Some(weights) = weights {
            check_numbers(&question.kept(&weights), &question.whole)?;
            given = question.numbers(&weights);
        }
        let labels = question.archive.labels();
        if each.is_some()
            && !labels.is_empty()
            && labels.iter().all(|label| label.values != Values::Boolean)
        {
            return Err(ProblemError::misplaced(
                "--each",
                "the variables are not Boolean, so give --weights",
            ));
        }
        let assumed = Map::from_iter(question.own_assumed());
        let mut table = Map::default();
        for label in labels {
            let own: Vec<f64> = match assumed.get(&label.var) {
                Some(&assumed) => {
                    (0..label.var.size()).map(|value| f64::from(value == assumed)).collect()
                }
                None => chances(label, &given, each, is_narrowed(&question.archive, label))?,
            };
            let widen = |chance: f64| WideFloat::from_decimal(chance, 0).unwrap_or_default();
            table.insert(label.var, own.into_iter().map(widen).collect());
        }
        Ok((question, table))
    }

    /// One solution, if there is any, or an optimum if the source has an objective.
    pub fn solve(&self) -> Result<Option<Solution>> {
        self.check_names()?;
        if self.has_objective() && self.narrowing.over.is_some() {
            let mut whole = self.asked_anew();
            whole.narrowing.over = None;
            let (optimum, kept) = (whole.solve()?, self.bare_question()?.columns());
            return Ok(optimum.map(|optimum| optimum.over(&Column::names(&kept))));
        }
        match (engine::for_solve(self.source(), self.situation(), self.manager())?, self.source()) {
            (Engine::Search, Source::Puzzle(puzzle)) => self.solve_puzzle(puzzle),
            (Engine::Search, Source::Cnf(dimacs)) => self.solve_clauses(dimacs),
            (Engine::Search, Source::Model(model)) => self.solve_model(model, true),
            _ if self.has_objective() => {
                Self { weighting: None, ..self.clone() }.best(None)?.next().transpose()
            }
            _ => self.solutions()?.next().transpose(),
        }
    }

    fn solve_puzzle(&self, puzzle: &Puzzle) -> Result<Option<Solution>> {
        self.start(Engine::Search);
        let dd = self.manager().sibling();
        let names = puzzle.declare(&dd)?;
        let found = puzzle.search(&dd, &self.narrowing.assumed(&names.finder())?)?;
        Ok(found.map(|numbers| Solution {
            columns: Column::of(names.labels()),
            numbers,
            cost: None,
        }))
    }

    /// Any solution will do, unless it `is_to_be_best`.
    pub(super) fn solve_model(
        &self,
        model: &FlatZinc,
        is_to_be_best: bool,
    ) -> Result<Option<Solution>> {
        self.start(Engine::Search);
        let (model, mut last) = (assuming(model, &self.resolved()?.assumed, is_to_be_best)?, None);
        let mut options = SolveOptions::default();
        options.is_free = !is_to_be_best;
        let verdict = model.solve(self.manager(), &options, |answer| {
            last = Some(answer);
            model.has_objective()
        })?;
        if verdict.was_stopped {
            self.manager().limits().check()?;
            return Err(Error::from(Stop::Deadline).into());
        } else if model.has_objective() || last.is_none() {
            verdict.check_bounded()?;
        }
        Ok(last.as_ref().map(Solution::from))
    }

    /// Searches a MiniZinc model as [`FlatZinc::solve`](crate::minizinc::FlatZinc::solve) does: `visit` gets
    /// each solution, or each better one, as it is found. It takes no assumptions and no projection.
    #[doc(hidden)]
    pub fn search<'a>(
        &'a self,
        options: &SolveOptions,
        visit: impl FnMut(Answer<'a>) -> bool,
    ) -> Result<Verdict> {
        match (self.source(), &self.narrowing) {
            (Source::Model(model), narrowing) if narrowing.is_empty() => {
                self.start(Engine::Search);
                Ok(model.solve(self.manager(), options, visit)?)
            }
            (Source::Model(_), narrowing) if !narrowing.conditions.is_empty() => Err(ProblemError::Misuse(
                "--where needs a model whose outputs have at most 65,536 values each: add a constraint instead".into(),
            )),
            _ => Err(ProblemError::Misuse(
                "a search needs a model, and neither --assume nor --over".into(),
            )),
        }
    }
}
