//! The methods that take turns on a model.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread::Scope;

use pleach_base::{Job, job, lock, work_done};
use pleach_core::{Result, Sense};
use pleach_frontier::Order;

use super::Wanted;
use crate::costs::compile_with_costs;
use crate::engine::SearchStats;
use crate::learn::{Learner, Style};
use crate::local::LocalSearch;
use crate::model::Model;
use crate::reduced::Obstacle;
use crate::search::{Pause, Step};
use crate::solution::{Goal, Solution};
use crate::solver::{Solver, Walk};
use crate::sweep::{self, Exchange};
use crate::variable::IntVar;

/// The plain search looks whether its turn is over after so many failures or steps, which take well under a millisecond.
const FAILURES_AT_ONCE: u64 = 16;
const STEPS_AT_ONCE: u64 = 100_000;

/// The values of some solutions.
type Found = Vec<Vec<i64>>;

/// A backtracking search that is under way.
type Plain = (Solver, Walk);

pub(super) enum Method<'a> {
    /// A learner with this style and seed, which is made in its first turn.
    Learning(Style, Option<u64>, Option<Box<Learner>>),
    /// The local search, which is made in its first turn.
    Local(Option<Box<LocalSearch>>),
    /// Backtracking, once the job has prepared it.
    Plain(Job<'a, Plain>, Option<Box<Plain>>),
    /// The cheapest path of the model's diagram, once the first job has estimated its states, as a logarithm.
    Diagram { estimate: Job<'a, f64>, log_states: Option<f64>, optimum: Job<'a, Found> },
    /// The model's sweep as a dynamic program, with diagrams of growing width.
    Beams(Job<'a, ()>, Arc<Mutex<Exchange>>),
}

impl<'a> Method<'a> {
    pub(super) fn plain(scope: &'a Scope<'a, '_>, model: &'a Model, wanted: Wanted) -> Self {
        Self::Plain(job(scope, move || start_plain(model.clone(), wanted)), None)
    }

    pub(super) fn diagram(scope: &'a Scope<'a, '_>, model: &'a Model, goal: Goal) -> Self {
        let estimate = job(scope, || model.log_states());
        let optimum = job(scope, move || optima(model.clone(), goal));
        Self::Diagram { estimate, log_states: None, optimum }
    }

    pub(super) fn beams(scope: &'a Scope<'a, '_>, model: &'a Model, goal: Goal) -> Self {
        let exchange = Arc::<Mutex<Exchange>>::default();
        let shared = Arc::clone(&exchange);
        Self::Beams(job(scope, move || sweep::optimize(model, goal, &shared)), exchange)
    }
}

/// How a turn ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Paused,
    /// The method does not suit the model.
    Unfit,
    /// There is no further solution.
    Exhausted,
}

/// What all methods that have a turn at once are given.
pub(super) struct Round<'a> {
    pub(super) model: &'a Model,
    pub(super) wanted: Wanted,
    /// The objective's best value so far, the values of that solution, and the bound on any better one.
    pub(super) best: Option<i64>,
    pub(super) solution: &'a [i64],
    pub(super) bound: Option<i64>,
    /// Set by the first to end its turn, so that no thread waits for the others.
    pub(super) is_over: AtomicBool,
    pub(super) shares_clauses: bool,
}

impl Round<'_> {
    /// Whether a turn that lasts until so much [`work_done`] is over.
    fn ends_at(&self, end: u64) -> bool {
        self.is_over.load(Relaxed) || work_done() >= end
    }
}

pub(super) struct Candidate<'a> {
    pub(super) method: Method<'a>,
    /// The steps that it had taken when it last brought a new solution.
    pub(super) improved_at: u64,
    /// The steps that it is due so far.
    pub(super) due: f64,
    /// The values of the solutions of its last turn, and how that ended.
    pub(super) found: Found,
    pub(super) end: Result<End>,
    /// How many of the solutions so far it has ruled out.
    pub(super) blocked: usize,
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

/// Solutions of which the last is an optimum, from the model's diagram.
fn optima(mut model: Model, goal: Goal) -> Result<Found> {
    let mut found = Vec::new();
    if let Some(values) = by_diagram(model.clone(), goal)? {
        for (var, value) in values {
            model.restrict(var, value)?;
        }
        model.plain_solver()?.search(Some(goal), &mut |solution| {
            found.push(solution.into_values());
            true
        })?;
    }
    Ok(found)
}

impl<'a> Candidate<'a> {
    pub(super) fn new(method: Method<'a>) -> Self {
        Self {
            method,
            improved_at: 0,
            due: 0.0,
            found: Vec::new(),
            end: Ok(End::Paused),
            blocked: 0,
        }
    }

    pub(super) fn learner(&mut self) -> Option<&mut Learner> {
        let Method::Learning(.., learner) = &mut self.method else { return None };
        learner.as_deref_mut()
    }

    /// Whether it only looks for solutions, and can never show that there is none.
    pub(super) fn is_incomplete(&self) -> bool {
        matches!(self.method, Method::Learning(Style::Roaming, ..) | Method::Local(_))
    }

    pub(super) fn stats(&self) -> SearchStats {
        match &self.method {
            Method::Learning(.., Some(learner)) => learner.stats(),
            Method::Plain(_, Some(search)) => search.0.stats(),
            _ => SearchStats::default(),
        }
    }

    /// Works until so much [`work_done`], and keeps what it finds. Without an objective, the first solution ends the round.
    pub(super) fn take_turn(&mut self, round: &Round<'_>, end: u64) {
        #[cfg(test)]
        (round.model.methods.watch_turn)(self.stats());
        self.end = self.advance(round, end);
        #[cfg(test)]
        (round.model.methods.watch_turn)(self.stats());
        if self.end != Ok(End::Paused) || work_done() >= end || !self.found.is_empty() {
            round.is_over.store(true, Relaxed);
        }
    }

    fn advance(&mut self, round: &Round<'_>, end: u64) -> Result<End> {
        match &mut self.method {
            Method::Learning(style, seed, learner) => {
                let learner = match learner {
                    Some(learner) => learner,
                    None => match Learner::new(round.model, round.wanted.goal, *style, *seed)? {
                        Ok(new) => learner.insert(Box::new(new)),
                        Err(Obstacle::Refuted) => return Ok(End::Exhausted),
                        Err(Obstacle::TooLarge) => return Ok(End::Unfit),
                    },
                };
                return learn(round, learner, end, &mut self.found);
            }
            Method::Local(search) => {
                if search.is_none() {
                    let Wanted { goal, seed, .. } = round.wanted;
                    *search = LocalSearch::new(round.model, goal, seed.unwrap_or(0))?.map(Box::new);
                }
                let Some(search) = search else { return Ok(End::Unfit) };
                if let Some(best) = round.best {
                    search.hear_solution(best, round.solution);
                }
                while let Some(values) = search.advance(&|| round.ends_at(end))? {
                    self.found.push(values);
                    if round.wanted.goal.is_none() || round.ends_at(end) {
                        break;
                    }
                }
            }
            Method::Plain(_, Some(plain)) => return backtrack(round, plain, end, &mut self.found),
            Method::Plain(prepare, search) => *search = prepare()?.map(Box::new),
            Method::Diagram { estimate, log_states: log_states @ None, .. } => {
                *log_states = estimate()?
            }
            Method::Diagram { optimum, .. } => {
                if let Some(found) = optimum()? {
                    self.found = found;
                    return Ok(End::Exhausted);
                }
            }
            Method::Beams(search, exchange) => {
                lock(exchange).best = round.best;
                let ended = search();
                self.found = std::mem::take(&mut lock(exchange).found);
                return Ok(ended?.map_or(End::Paused, |()| End::Exhausted));
            }
        }
        Ok(End::Paused)
    }
}

fn learn(round: &Round<'_>, learner: &mut Learner, end: u64, found: &mut Found) -> Result<End> {
    learner.exports = round.shares_clauses.then(Vec::new);
    if let Some(best) = round.best {
        learner.hear_solution(best, round.solution);
    }
    if let Some(bound) = round.bound {
        learner.hear_bound(bound);
    }
    loop {
        match learner.advance(&|| round.ends_at(end))? {
            Step::Solution => found.push(learner.values()),
            Step::Paused => return Ok(End::Paused),
            Step::Exhausted => return Ok(End::Exhausted),
        }
        if round.wanted.goal.is_none() || round.ends_at(end) {
            return Ok(End::Paused);
        }
    }
}

fn start_plain(mut model: Model, Wanted { goal, is_free, seed }: Wanted) -> Result<Plain> {
    if is_free {
        model.drop_phases();
    }
    let mut solver = model.plain_solver()?;
    // A seed brings restarts, which only help a search that changes from one run to the next.
    let is_random = match &model.phases[..] {
        [] => is_free || seed.is_some(),
        phases => phases.iter().any(|phase| phase.values.is_random()),
    };
    if is_random {
        solver.set_seed(seed.unwrap_or(0));
    }
    let walk = Walk::towards(&solver, goal)?;
    Ok((solver, walk))
}

fn backtrack(round: &Round<'_>, search: &mut Plain, end: u64, found: &mut Found) -> Result<End> {
    let (solver, walk) = search;
    solver.engine.manager = round.model.manager.clone();
    if let Some(best) = round.best {
        walk.beat(best);
    }
    loop {
        match walk.advance(solver, Pause::after(&solver.engine, FAILURES_AT_ONCE, STEPS_AT_ONCE))? {
            Step::Solution => found.push(Solution::of(&solver.engine).into_values()),
            Step::Paused => {}
            Step::Exhausted => return Ok(End::Exhausted),
        }
        solver.engine.report_work();
        if (round.wanted.goal.is_none() && !found.is_empty()) || round.ends_at(end) {
            return Ok(End::Paused);
        }
    }
}
