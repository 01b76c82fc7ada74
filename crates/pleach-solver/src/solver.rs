//! The solver that users hold: choices, questions and searches over one model.

use std::sync::Arc;

use pleach_base::{Charge, Set, Span};
use pleach_core::{BigUint, Budget, Error, Manager, Result, Sense, make_room};

use crate::branching::{Branching, Phase, ValueOrder};
use crate::count::{self, CompiledModel, Shortcuts};
use crate::engine::{Engine, SearchStats};
use crate::network::{Methods, Network};
use crate::search::{Choices, Cutoff, Search, Strategy};
use crate::slots::MAX_VALUES;
use crate::solution::{Optimum, Solution};
use crate::variable::IntVar;

/// After so many better values of an objective that is an interval, each next one must be better
/// by twice as much as the last.
const STEADY_IMPROVEMENTS: u32 = 32;

/// A point that [`Solver::pop`] returns to.
#[derive(Clone, Copy)]
struct Saved {
    mark: usize,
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
    max_slots: u128,
    first_weights: Vec<f32>,
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").field("stats", &self.stats()).finish_non_exhaustive()
    }
}

impl Solver {
    pub(crate) fn new(network: Arc<Network>, manager: &Manager, methods: Methods) -> Result<Self> {
        let engine = Engine::new(network, manager, methods.vectors)?;
        let mut solver = Self {
            strategy: Strategy::new(&engine),
            is_consistent: !engine.network.is_refuted,
            saved: Vec::new(),
            max_slots: methods.max_slots,
            first_weights: engine.weights.clone(),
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
        let vars =
            vars.iter().map(|&var| self.engine.network.number(var)).collect::<Result<_>>()?;
        self.strategy.add_phase(&Phase { vars, branching, values });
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
        let var = self.engine.network.number(var)?;
        self.is_consistent =
            self.is_consistent && self.engine.domains.keep_value(var, value, is_taken);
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
        self.saved.push(Saved { mark: self.engine.domains.mark(), is_consistent });
        Ok(())
    }

    /// Takes back the choices since the last [`push`](Self::push), or all if there was none.
    pub fn pop(&mut self) {
        let last = self.saved.len() - 1;
        self.is_consistent = self.saved[last].is_consistent;
        self.engine.domains.undo(self.saved[last].mark);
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
        let (search, error) =
            match Search::start(&mut self.engine, &self.strategy, &mut self.is_consistent) {
                Ok(search) => (Some(search), None),
                Err(error) => (None, Some(error)),
            };
        let charge = || self.engine.manager.limits().memory().charge();
        let met = self
            .engine
            .network
            .has_witnesses
            .then(|| Met { solutions: Set::default(), charge: charge() });
        Solutions { solver: self, search, error, met }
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
        let is_consistent = self.propagate()?;
        count::compile_model(&mut self.engine, is_consistent, self.max_slots, manager)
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
        let sense = if is_maximum { Sense::Maximize } else { Sense::Minimize };
        let mut best = None;
        let ended =
            self.branch_and_bound(objective, sense, &mut |solution| visit(best.insert(solution)));
        let is_proved = match ended {
            Err(Error::Stopped(_)) if best.is_some() => false,
            ended => ended?,
        };
        Ok(best.map(|solution| Optimum { solution, is_proved }))
    }

    /// Calls `visit` with each better solution, until it returns false. Returns whether the last is the best.
    pub(crate) fn branch_and_bound(
        &mut self,
        objective: IntVar,
        sense: Sense,
        visit: &mut dyn FnMut(Solution) -> bool,
    ) -> Result<bool> {
        let var = self.engine.network.number(objective)?;
        let sign = if sense == Sense::Maximize { 1 } else { -1 };
        // The values times `sign` that are better than the best so far, and not known to be out of reach.
        let mut unknown = Span::ENDLESS;
        let mut improvements = 0u32;
        loop {
            let mut wanted = unknown;
            let mut solutions = self.solutions();
            solutions.met = None;
            while solutions.advance_within(Cutoff { var, better: wanted.scaled(sign), sense })? {
                let engine = &solutions.solver.engine;
                let value = sign * i128::from(engine.domains.least(var));
                // The first descent of a search is made before any cutoff is imposed.
                if !unknown.contains(value) {
                    continue;
                } else if !visit(Solution::of(engine)) {
                    return Ok(false);
                }
                improvements += u32::from(engine.domains.is_interval(var));
                unknown.least = value + 1;
                wanted.least =
                    value + (1 << improvements.saturating_sub(STEADY_IMPROVEMENTS).min(64));
                if wanted.is_empty() {
                    break;
                }
            }
            if wanted.least == unknown.least || unknown.is_empty() {
                return Ok(true);
            }
            unknown.most = unknown.most.min(wanted.least - 1);
            improvements = STEADY_IMPROVEMENTS - 1;
        }
    }
}

/// The solutions so far, where variables that are not shown can give one in several ways.
struct Met {
    solutions: Set<Vec<i64>>,
    charge: Charge,
}

/// The iterator of [`Solver::solutions`].
#[must_use]
pub struct Solutions<'a> {
    solver: &'a mut Solver,
    search: Option<Search>,
    /// What kept the search from starting.
    error: Option<Error>,
    met: Option<Met>,
}

impl Solutions<'_> {
    fn find_new(&mut self) -> Result<bool> {
        let Solver { engine, strategy, .. } = &mut *self.solver;
        let Some(search) = &mut self.search else {
            return self.error.take().map_or(Ok(false), Err);
        };
        let Some(met) = &mut self.met else { return search.next(engine, strategy) };
        loop {
            search.skip_alike(&mut engine.domains, &engine.network.shown);
            if !search.next(engine, strategy)? {
                return Ok(false);
            }
            let values = Solution::of(engine).values().to_vec();
            met.charge.set(met.solutions.len() * (size_of_val(&values[..]) + 64))?;
            if met.solutions.insert(values) {
                return Ok(true);
            }
        }
    }

    fn advance(&mut self) -> Result<bool> {
        let found = self.find_new();
        if found != Ok(true) {
            self.finish();
        }
        found
    }

    fn advance_within(&mut self, cutoff: Cutoff) -> Result<bool> {
        if let Some(search) = &mut self.search {
            search.cutoff = Some(cutoff);
        }
        self.advance()
    }

    fn finish(&mut self) {
        if let Some(search) = self.search.take() {
            search.end(&mut self.solver.engine);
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
