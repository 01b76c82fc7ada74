//! The solver that users hold: choices, questions and searches over one model.

mod clash;
mod hints;
mod walk;

use std::sync::Arc;

pub use clash::{Choice, Reason};
pub(crate) use hints::HINT_FAILURES;
use pleach_base::Span;
use pleach_core::{BigUint, Budget, Error, Manager, Result, Sense, make_room};
use pleach_frontier::Order;
pub(crate) use walk::Walk;

use crate::branching::{Branching, Phase, ValueOrder};
use crate::count::{CompiledModel, Draft, Shortcuts, compile_model, count_model};
use crate::engine::{Engine, SearchStats};
use crate::model::Model;
use crate::network::{Body, Methods, Network};
use crate::portfolio::{self, Wanted};
use crate::search::{Choices, Pause, Step, Strategy};
use crate::slots::MAX_VALUES;
use crate::solution::{Bounds, Goal, News, Optimum, Solution};
use crate::sweep::{self, LONG_MODEL};
use crate::variable::IntVar;

/// With more edges than this in a diagram, a few steps of the search cost as much as planning a sweep does.
const WIDE_DIAGRAM: usize = 1 << 12;

/// A search goes on to learn after so many steps, however few its failures. That is about a quarter of a second.
const PLAIN_STEPS: u64 = 50_000_000;

/// A point that [`Solver::pop`] returns to.
#[derive(Clone, Copy)]
struct Saved {
    mark: usize,
    choices: usize,
    is_consistent: bool,
}

/// Searches a [`Model`](crate::Model), under choices that can be made and taken back.
///
/// Every question is about the solutions that the present choices allow, and leaves those choices
/// as they were, also when it ends with an error.
///
/// ```
/// # use pleach_solver::Model;
/// let mut model = Model::new();
/// let [a, b, c] = model.int_vars(3, 1..=3)?[..] else { unreachable!() };
/// model.all_different([a, b, c])?;
/// let mut solver = model.solver()?;
/// solver.exclude(a, 3)?;
/// solver.exclude(b, 3)?;
/// assert_eq!(solver.domain(c)?, [3]);
/// assert_eq!(solver.solutions().count(), 2);
/// # Ok::<(), pleach_core::Error>(())
/// ```
pub struct Solver {
    pub(crate) engine: Engine,
    pub(crate) strategy: Strategy,
    /// Whether the choices may have a solution, as far as they have been propagated.
    is_consistent: bool,
    /// The start, then each [`push`](Self::push).
    saved: Vec<Saved>,
    /// The model with this solver's phases, for a search that is to learn.
    pub(crate) model: Option<Box<Model>>,
    choices: Vec<Choice>,
    watcher: Option<Box<dyn FnMut(Bounds) + Send + Sync>>,
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").field("stats", &self.stats()).finish_non_exhaustive()
    }
}

impl Solver {
    pub(crate) fn new(network: Arc<Network>, manager: &Manager, methods: Methods) -> Result<Self> {
        let engine = Engine::new(network, manager, methods)?;
        let mut solver = Self {
            strategy: Strategy::new(&engine),
            is_consistent: !engine.network.is_refuted,
            saved: Vec::new(),
            model: None,
            choices: Vec::new(),
            watcher: None,
            engine,
        };
        solver.push()?;
        Ok(solver)
    }

    /// Sets how the search chooses variables.
    #[must_use]
    pub fn branching(mut self, branching: Branching) -> Self {
        self.strategy.set_branching(&self.engine, branching);
        self
    }

    /// Has the search fix `vars` in these ways before all others, but after those of earlier calls.
    pub fn branch_first(
        &mut self,
        vars: &[IntVar],
        branching: Branching,
        values: ValueOrder,
    ) -> Result<()> {
        let numbers =
            vars.iter().map(|&var| self.engine.network.number(var)).collect::<Result<_>>()?;
        self.strategy.add_phase(&Phase { vars: numbers, branching, values });
        self.model.as_mut().map_or(Ok(()), |model| model.branch_first(vars, branching, values))
    }

    /// Tries values in a random order, and restarts on Luby's schedule until it has a solution, or
    /// an optimum if it looks for one. Without a seed it tries the smallest value first and never
    /// restarts.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.set_seed(seed);
        self
    }

    /// Like [`seed`](Self::seed), for the later searches of a solver that is in use.
    pub fn set_seed(&mut self, seed: u64) {
        self.strategy.seed = Some(seed);
    }

    /// Has a search with a seed try values in proportion to `weight`, which gets what is left, a
    /// variable and one of its values. That changes the order of the solutions, and loses none.
    pub fn weigh_values(
        &mut self,
        weight: impl Fn(Choices<'_>, IntVar, i64) -> f64 + Send + 'static,
    ) {
        self.strategy.value_weight = Some(Box::new(weight));
    }

    /// Ends later searches with [`Error::TooLarge`] soon after [`SearchStats::nodes`] reaches `nodes`.
    /// Unlike a budget of time, that is the same on every machine.
    pub fn set_node_limit(&mut self, nodes: u64) {
        self.strategy.node_limit = nodes;
    }

    /// Stops later calls when `budget` does, in place of any budget before.
    pub fn set_budget(&mut self, budget: &Budget) {
        self.engine.manager = self.engine.manager.within(budget);
    }

    /// Has later searches for an optimum call `watch` whenever their best value or their bound improves. For a new solution,
    /// that comes before the visit to it.
    #[doc(alias = "gap", alias = "progress")]
    pub fn on_bounds(&mut self, watch: impl FnMut(Bounds) + Send + Sync + 'static) {
        self.watcher = Some(Box::new(watch));
    }

    /// The work so far.
    pub fn stats(&self) -> SearchStats {
        self.engine.stats
    }

    #[inline]
    fn choose(&mut self, var: IntVar, value: i64, is_taken: bool) -> Result<()> {
        let number = self.engine.network.number(var)?;
        self.choices.push(Choice { var, value, is_taken });
        self.is_consistent =
            self.is_consistent && self.engine.domains.keep_value(number, value, is_taken);
        Ok(())
    }

    /// Gives a variable a value. One that it does not have leaves no solution.
    pub fn assign(&mut self, var: IntVar, value: i64) -> Result<()> {
        self.choose(var, value, true)
    }

    /// Takes a value from a variable.
    pub fn exclude(&mut self, var: IntVar, value: i64) -> Result<()> {
        self.choose(var, value, false)
    }

    /// Remembers the present choices, for [`pop`](Self::pop) to return to.
    pub fn push(&mut self) -> Result<()> {
        let is_consistent = self.propagate()?;
        let mark = self.engine.domains.mark();
        self.saved.push(Saved { mark, choices: self.choices.len(), is_consistent });
        Ok(())
    }

    /// Takes back the choices since the last [`push`](Self::push), or all if there was none.
    pub fn pop(&mut self) {
        let last = self.saved.len() - 1;
        self.is_consistent = self.saved[last].is_consistent;
        self.engine.domains.undo(self.saved[last].mark);
        self.choices.truncate(self.saved[last].choices);
        self.saved.truncate(last.max(1));
    }

    /// Takes back every choice, and forgets the statistics and the failure weights.
    pub fn reset(&mut self) {
        self.saved.truncate(1);
        self.pop();
        self.engine.weights.copy_from_slice(&self.engine.degrees);
        self.engine.stats = SearchStats::default();
    }

    /// Removes every value that a single constraint rules out, until none is left to remove.
    /// Returns false if that shows that there is no solution.
    pub fn propagate(&mut self) -> Result<bool> {
        self.engine.manager.limits().check()?;
        self.is_consistent = self.is_consistent && self.engine.propagate()?;
        Ok(self.is_consistent)
    }

    /// The values that a variable has after propagation, in increasing order. There are none if
    /// propagation fails, and an error if there are over 2^24.
    pub fn domain(&mut self, var: IntVar) -> Result<Vec<i64>> {
        let var = self.engine.network.number(var)?;
        if !self.propagate()? {
            Ok(Vec::new())
        } else if self.engine.domains.count(var) > MAX_VALUES as u128 {
            Err(Error::too_large("values in a list", MAX_VALUES as u64))
        } else {
            Ok(self.engine.domains.list(var))
        }
    }

    /// The least and the greatest value that a variable has after propagation, unless that fails.
    pub fn bounds(&mut self, var: IntVar) -> Result<Option<(i64, i64)>> {
        let var = self.engine.network.number(var)?;
        if !self.propagate()? {
            return Ok(None);
        }
        let Span { least, most } = self.engine.domains.bounds(var);
        Ok(Some((least as i64, most as i64)))
    }

    /// Every solution, each found only when it is asked for. An error is the last item.
    pub fn solutions(&mut self) -> Solutions<'_> {
        Solutions { walk: Some(Walk::new(self)), solver: self }
    }

    /// One solution, if there is any.
    pub fn solve(&mut self) -> Result<Option<Solution>> {
        let mut found = None;
        self.search(None, &mut |solution| found.replace(solution).is_some())?;
        Ok(found)
    }

    /// The number of solutions, or `limit` if there are more, by visiting each.
    pub fn count_up_to(&mut self, limit: u64) -> Result<u64> {
        let (mut solutions, mut count) = (self.solutions(), 0);
        while count < limit && solutions.advance()? {
            count += 1;
        }
        Ok(count)
    }

    /// The exact number of solutions, without visiting each.
    ///
    /// Equal subproblems are counted once, independent parts apart, and values that every
    /// constraint treats alike as one. Variables are taken in the order of their declaration, so
    /// declare those that constrain each other close together.
    pub fn count(&mut self) -> Result<BigUint> {
        make_room(&self.engine.manager);
        match self.model_to_sweep()? {
            Some(model) => sweep::count(&model, Order::Auto, || self.count_with(Shortcuts::ALL)),
            None => self.count_with(Shortcuts::ALL),
        }
    }

    /// The model under the present choices, if it is long or has a wide constraint. The search is at its
    /// best on any other, and a solver may be asked for millions of quick counts.
    fn model_to_sweep(&self) -> Result<Option<Model>> {
        let Network { shown, constraints, .. } = &*self.engine.network;
        let is_wide = constraints.iter().any(|constraint| match &constraint.body {
            Body::Diagram(shape) => shape.layered.edges().len() > WIDE_DIAGRAM,
            body => matches!(body, Body::Bounds(_)),
        });
        let model = self.model.as_deref().filter(|_| is_wide || shown.len() >= LONG_MODEL);
        model.map(|model| self.chosen_model(model)).transpose()
    }

    pub(crate) fn count_with(&mut self, shortcuts: Shortcuts) -> Result<BigUint> {
        if self.propagate()? { count_model(&mut self.engine, shortcuts) } else { Ok(BigUint::ZERO) }
    }

    /// All solutions as one diagram, over new variables in `manager`. They may stay declared if a limit
    /// stops the call, so try again in a new manager, or count with `count_over`.
    pub fn compile(&mut self, manager: &Manager) -> Result<CompiledModel> {
        let draft = match self.model_to_sweep()? {
            Some(model) => {
                sweep::compile(&model, &model.shown, Order::Input, manager, || self.draft(manager))
            }
            None => self.draft(manager),
        };
        draft?.finish(manager)
    }

    pub(crate) fn draft(&mut self, manager: &Manager) -> Result<Draft> {
        let is_consistent = self.propagate()?;
        compile_model(&mut self.engine, is_consistent, manager)
    }

    /// A solution with the least value of `objective`. If the budget ends after a solution was
    /// found, that one is returned, as not proved.
    pub fn minimize(&mut self, objective: IntVar) -> Result<Option<Optimum>> {
        self.optimize(Sense::Minimize, objective, |_| true)
    }

    /// Like [`minimize`](Self::minimize), for the greatest value.
    pub fn maximize(&mut self, objective: IntVar) -> Result<Option<Optimum>> {
        self.optimize(Sense::Maximize, objective, |_| true)
    }

    /// Like [`minimize`](Self::minimize) or [`maximize`](Self::maximize), with a call of `visit` on each
    /// better solution, as soon as it is found. If that returns false, the search ends, and its result is not proved.
    #[doc(alias = "callback")]
    pub fn optimize(
        &mut self,
        sense: Sense,
        objective: IntVar,
        mut visit: impl FnMut(&Solution) -> bool,
    ) -> Result<Option<Optimum>> {
        let (goal, Some((least, most))) = (Goal { objective, sense }, self.bounds(objective)?)
        else {
            return Ok(None);
        };
        let (mut best, mut bounds, mut watcher) =
            (None, goal.first_bounds(&(least..=most).into()), self.watcher.take());
        let ended = self.search_for_news(Some(goal), &mut |news| {
            if goal.narrow(&mut bounds, &news)
                && let Some(watch) = &mut watcher
            {
                watch(bounds);
            }
            let News::Solution(solution) = news else { return true };
            visit(best.insert(solution.clone()))
        });
        self.watcher = watcher;
        let is_proved = match ended {
            Err(Error::Stopped(_)) if best.is_some() => false,
            ended => ended?,
        };
        Ok(best.map(|solution| Optimum { solution, is_proved, bounds }))
    }

    /// The model under the present choices, limits and branching.
    fn chosen_model(&self, model: &Model) -> Result<Model> {
        let mut model = model.within(&self.engine.manager);
        for choice in &self.choices {
            model.restrict(choice.var, choice.domain())?;
        }
        if self.strategy.asked != Branching::Auto {
            model.branch_first(&model.shown.clone(), self.strategy.asked, ValueOrder::Smallest)?;
        }
        Ok(model)
    }

    /// Calls `visit` with one solution, or with each better one until it returns false. Returns whether there
    /// is no further one.
    pub(crate) fn search(
        &mut self,
        goal: Option<Goal>,
        visit: &mut dyn FnMut(Solution) -> bool,
    ) -> Result<bool> {
        self.search_for_news(goal, &mut |news| match news {
            News::Solution(solution) => visit(solution.clone()),
            News::Bound(_) => true,
        })
    }

    /// The same with all news. A search that is not soon over, and need not be the same on every run, goes on to learn.
    fn search_for_news(
        &mut self,
        goal: Option<Goal>,
        hear: &mut dyn FnMut(News<'_>) -> bool,
    ) -> Result<bool> {
        let mut walk = Walk::towards(self, goal)?;
        let (hints, mut best) = (self.model.as_deref().map_or_else(Vec::new, Model::hints), None);
        if !hints.is_empty()
            && let Some(solution) = self.follow_hints(&hints)?
        {
            if !hear(News::Solution(&solution)) {
                return Ok(false);
            } else if let Some(goal) = goal {
                walk.beat(best.insert(solution)[goal.objective]);
            }
        }
        let may_learn = self.model.is_some() && !self.strategy.is_repeatable();
        let pause_at = Pause::after(&self.engine, self.engine.methods.plain_failures, PLAIN_STEPS);
        let ended = loop {
            match walk.advance(self, if may_learn { pause_at } else { Pause::NEVER }) {
                Ok(Step::Solution)
                    if hear(News::Solution(best.insert(Solution::of(&self.engine)))) => {}
                ended => break ended,
            }
        };
        walk.finish(self);
        match (ended?, &self.model, goal.zip(best.as_ref())) {
            (Step::Paused, Some(model), known) => {
                let (model, wanted) =
                    (self.chosen_model(model)?, Wanted { goal, is_free: false, seed: None });
                portfolio::search_from(
                    &model,
                    wanted,
                    known.map(|it| it.1),
                    &mut self.engine.stats,
                    hear,
                )
            }
            (Step::Exhausted, _, Some((goal, best))) => {
                hear(News::Bound(best[goal.objective]));
                Ok(true)
            }
            (step, ..) => Ok(step == Step::Exhausted),
        }
    }
}

/// The iterator of [`Solver::solutions`].
#[must_use]
pub struct Solutions<'a> {
    solver: &'a mut Solver,
    /// There is none after the end or an error.
    walk: Option<Walk>,
}

impl Solutions<'_> {
    fn advance(&mut self) -> Result<bool> {
        let Some(walk) = &mut self.walk else { return Ok(false) };
        let found = walk.advance(self.solver, Pause::NEVER).map(|step| step == Step::Solution);
        if found != Ok(true) {
            self.finish();
        }
        found
    }

    fn finish(&mut self) {
        if let Some(mut walk) = self.walk.take() {
            walk.finish(self.solver);
        }
    }
}

impl std::fmt::Debug for Solutions<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Solutions").field(&self.solver).finish()
    }
}

impl Iterator for Solutions<'_> {
    type Item = Result<Solution>;

    fn next(&mut self) -> Option<Result<Solution>> {
        self.advance().map(|found| found.then(|| Solution::of(&self.solver.engine))).transpose()
    }
}

impl Drop for Solutions<'_> {
    fn drop(&mut self) {
        self.finish();
    }
}
