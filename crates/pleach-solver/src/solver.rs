//! The solver that users hold: choices, questions and searches over one model.

use std::ops::Index;

use pleach_core::{BigUint, Budget, Error, Manager, Result, make_room};

use crate::choices::Choices;
use crate::count::{self, CompiledModel, Shortcuts};
use crate::engine::Engine;
use crate::model::{IntVar, Model};
use crate::phases::ValueOrder;
use crate::search::{Bound, Branching, Search, Strategy};

/// The work of a [`Solver`] since it was made or reset.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SearchStats {
    /// The nodes of the search trees, their roots included.
    pub nodes: u64,
    /// The nodes at which propagation found that there is no solution.
    pub failures: u64,
    /// The times that a constraint was propagated.
    pub propagations: u64,
    /// The restarts.
    pub restarts: u64,
}

/// A value for every variable. Index it by an [`IntVar`], of which only the index counts.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Solution(Vec<i64>);

impl Solution {
    /// The values, by [`IntVar::index`].
    pub fn values(&self) -> &[i64] {
        &self.0
    }
}

impl Index<IntVar> for Solution {
    type Output = i64;

    fn index(&self, var: IntVar) -> &i64 {
        &self.0[var.index()]
    }
}

/// The best solution that [`Solver::minimize`] or [`Solver::maximize`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Optimum {
    /// The solution.
    pub solution: Solution,
    /// Whether none is better. If not, the budget ended the search first.
    pub is_proved: bool,
}

/// Searches a [`Model`], under choices that can be made and taken back.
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
    holds: bool,
    /// The trail's mark and `holds` at the start, then at each [`push`](Self::push).
    saved: Vec<(usize, bool)>,
    first_weights: Vec<f32>,
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").field("stats", &self.stats()).finish_non_exhaustive()
    }
}

impl Solver {
    pub(crate) fn new(model: &Model) -> Result<Self> {
        let engine = Engine::new(model)?;
        let (strategy, first_weights) = (Strategy::new(&engine), engine.weights.clone());
        let holds = !engine.problem.is_refuted;
        let mut solver = Self { engine, strategy, holds, saved: Vec::new(), first_weights };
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
        vars.iter().try_for_each(|&var| self.engine.problem.check(var))?;
        let phases = &mut self.strategy.phases;
        phases.vars.extend(vars.iter().map(|var| var.index));
        phases.ends.push((phases.vars.len(), branching, values));
        Ok(())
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

    /// The work so far.
    pub fn stats(&self) -> SearchStats {
        self.engine.stats
    }

    #[inline]
    fn choose(&mut self, var: IntVar, value: i64, is_taken: bool) -> Result<()> {
        self.engine.problem.check(var)?;
        let slots =
            self.engine.problem.slots[var.index()].slot(value).map_or(0..0, |slot| slot..slot + 1);
        self.holds = self.holds && self.engine.domains.keep_range(var.index, slots, is_taken);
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
        let holds = self.propagate()?;
        self.saved.push((self.engine.domains.mark(), holds));
        Ok(())
    }

    /// Takes back the choices since the last [`push`](Self::push), or all if there was none.
    pub fn pop(&mut self) {
        let last = self.saved.len() - 1;
        let mark;
        (mark, self.holds) = self.saved[last];
        self.engine.domains.undo(mark);
        self.saved.truncate(last.max(1));
    }

    /// Takes back every choice, and forgets the statistics and the failure weights.
    pub fn reset(&mut self) {
        self.saved.truncate(1);
        self.pop();
        self.engine.weights.copy_from_slice(&self.first_weights);
        self.engine.stats = SearchStats::default();
    }

    /// Removes every value that a single constraint rules out, until none is left to remove.
    /// Returns false if that shows that there is no solution.
    pub fn propagate(&mut self) -> Result<bool> {
        self.engine.manager.limits().check()?;
        self.holds = self.holds && self.engine.propagate()?;
        Ok(self.holds)
    }

    /// The values that a variable has after propagation, in increasing order. There are none if
    /// propagation fails.
    pub fn domain(&mut self, var: IntVar) -> Result<Vec<i64>> {
        self.engine.problem.check(var)?;
        let holds = self.propagate()?;
        let (slots, domains) = (&self.engine.problem.slots[var.index()], &self.engine.domains);
        Ok(domains.slots(var.index).filter(|_| holds).map(|slot| slots.value(slot)).collect())
    }

    /// Every solution, each found only when it is asked for. An error is the last item.
    pub fn solutions(&mut self) -> Solutions<'_> {
        let started =
            self.propagate().map(|holds| Search::new(&mut self.engine, &self.strategy, holds));
        let (search, error) =
            started.map_or_else(|error| (None, Some(error)), |search| (Some(search), None));
        Solutions { solver: self, search, error }
    }

    /// One solution, if there is any.
    pub fn solve(&mut self) -> Result<Option<Solution>> {
        self.solutions().next().transpose()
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
        self.count_with(Shortcuts::ALL)
    }

    pub(crate) fn count_with(&mut self, shortcuts: Shortcuts) -> Result<BigUint> {
        if self.propagate()? {
            count::count_model(&mut self.engine, shortcuts)
        } else {
            Ok(BigUint::ZERO)
        }
    }

    /// All solutions as one diagram, over new variables in `manager`. They stay declared if a limit
    /// stops the call, so try again in a new manager, or count with `count_over`.
    pub fn compile(&mut self, manager: &Manager) -> Result<CompiledModel> {
        let holds = self.propagate()?;
        count::compile_model(&mut self.engine, holds, manager)
    }

    /// A solution with the least value of `objective`. If the budget ends after a solution was
    /// found, that one is returned, as not proved.
    pub fn minimize(&mut self, objective: IntVar) -> Result<Option<Optimum>> {
        self.improve(objective, false, |_| true)
    }

    /// Like [`minimize`](Self::minimize), for the greatest value.
    pub fn maximize(&mut self, objective: IntVar) -> Result<Option<Optimum>> {
        self.improve(objective, true, |_| true)
    }

    /// Like [`minimize`](Self::minimize) or [`maximize`](Self::maximize), with a call of `visit` on each
    /// better solution. The search ends if that returns false.
    #[doc(hidden)]
    pub fn improve(
        &mut self,
        objective: IntVar,
        is_maximum: bool,
        mut visit: impl FnMut(&Solution) -> bool,
    ) -> Result<Option<Optimum>> {
        self.engine.problem.check(objective)?;
        let (mut solutions, mut best, mut slots) = (self.solutions(), None, 0..u32::MAX);
        let is_proved = loop {
            if let Some(search) = &mut solutions.search {
                search.bound = Some(Bound { var: objective.index, slots, is_maximum });
            }
            match solutions.advance() {
                Ok(true) if visit(best.insert(solutions.current())) => {}
                Ok(true) => break false,
                Ok(false) => break true,
                Err(Error::Stopped(_)) if best.is_some() => break false,
                Err(error) => return Err(error),
            }
            let slot = solutions.solver.engine.domains.first(objective.index);
            slots = if is_maximum { slot + 1..u32::MAX } else { 0..slot };
        };
        Ok(best.map(|solution| Optimum { solution, is_proved }))
    }
}

/// The iterator of [`Solver::solutions`].
#[must_use]
pub struct Solutions<'a> {
    solver: &'a mut Solver,
    search: Option<Search>,
    /// What kept the search from starting.
    error: Option<Error>,
}

impl Solutions<'_> {
    fn advance(&mut self) -> Result<bool> {
        let Solver { engine, strategy, .. } = &mut *self.solver;
        let found = match &mut self.search {
            Some(search) => search.next(engine, strategy),
            None => self.error.take().map_or(Ok(false), Err),
        };
        if found != Ok(true) {
            self.finish();
        }
        found
    }

    fn finish(&mut self) {
        if let Some(search) = self.search.take() {
            self.solver.engine.domains.undo(search.base);
        }
    }

    fn current(&self) -> Solution {
        let Engine { problem, domains, .. } = &self.solver.engine;
        Solution(
            (0..).zip(&problem.slots).map(|(var, slots)| slots.value(domains.first(var))).collect(),
        )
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
        self.advance().map(|found| found.then(|| self.current())).transpose()
    }
}

impl Drop for Solutions<'_> {
    fn drop(&mut self) {
        self.finish();
    }
}
