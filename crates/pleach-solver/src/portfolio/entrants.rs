//! The methods that take turns on a model.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use pleach_core::{Error, Result, Sense};
use pleach_frontier::Order;

use super::Wanted;
use crate::costs::compile_with_costs;
use crate::engine::SearchStats;
use crate::learn::{Learner, Style};
use crate::model::Model;
use crate::search::Step;
use crate::solution::{Goal, Solution};
use crate::solver::{Solver, Walk};
use crate::variable::IntVar;

/// The plain search looks at the clock after so many failures.
const FAILURES_AT_ONCE: u64 = 16;

pub(super) enum Method {
    Learning(Style, Option<u64>, Option<Box<Learner>>),
    Plain(Option<Box<(Solver, Walk)>>),
    /// The cheapest path of the model's diagram. Its size has been estimated, or not yet.
    Diagram(Option<f64>),
}

/// How a turn ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Paused,
    /// The time was too short to get started.
    Unprepared,
    /// The method does not suit the model.
    Unfit,
    /// There is no further solution.
    Exhausted,
}

/// What all methods that have a turn at once are given.
pub(super) struct Round<'a> {
    pub(super) model: &'a Model,
    pub(super) wanted: Wanted,
    /// The objective's best value so far.
    pub(super) best: Option<i64>,
    pub(super) end: Option<Instant>,
    pub(super) is_decided: AtomicBool,
    pub(super) shares_clauses: bool,
}

impl Round<'_> {
    fn is_over(&self) -> bool {
        self.is_decided.load(Relaxed) || self.end.is_some_and(|end| Instant::now() >= end)
    }

    /// Does a job that cannot pause, unless the round ends first.
    fn hurry<T>(&self, job: impl FnOnce(Model) -> Result<T>) -> Result<Option<T>> {
        let (mut model, whole) = (self.model.clone(), &self.model.manager);
        if let Some(end) = self.end {
            model.set_limits_of(&whole.within(&whole.limits().budget().deadline(end)));
        }
        match job(model) {
            Err(Error::Stopped(_)) => Ok(whole.limits().check().map(|()| None)?),
            done => done.map(Some),
        }
    }

    /// The place of the objective among the values of a solution.
    pub(super) fn objective_place(&self) -> Option<usize> {
        let goal = self.wanted.goal?;
        self.model.shown.iter().position(|&var| var == goal.objective)
    }
}

pub(super) struct Entrant {
    pub(super) method: Method,
    pub(super) spent: Duration,
    /// What it had spent when it last brought a new solution.
    pub(super) improved_at: Duration,
    /// The length of its next turn.
    pub(super) turn: Duration,
    /// The values of the solutions of its last turn, and how that ended.
    pub(super) found: Vec<Vec<i64>>,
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

impl Entrant {
    pub(super) fn new(method: Method, turn: Duration) -> Self {
        Self {
            method,
            spent: Duration::ZERO,
            improved_at: Duration::ZERO,
            turn,
            found: Vec::new(),
            end: Ok(End::Paused),
            blocked: 0,
        }
    }

    pub(super) fn learner(&mut self) -> Option<&mut Learner> {
        if let Method::Learning(.., learner) = &mut self.method {
            learner.as_deref_mut()
        } else {
            None
        }
    }

    pub(super) fn stats(&self) -> SearchStats {
        match &self.method {
            Method::Learning(.., Some(learner)) => learner.stats(),
            Method::Plain(Some(own)) => own.0.stats(),
            _ => SearchStats::default(),
        }
    }

    /// Keeps what it finds. Without an objective, the first solution ends the round.
    pub(super) fn take_turn(&mut self, round: &Round<'_>) {
        let start = Instant::now();
        self.end = match &mut self.method {
            Method::Learning(style, seed, learner) => {
                learn(round, *style, *seed, learner, &mut self.found)
            }
            Method::Plain(search) => backtrack(round, search, &mut self.found),
            Method::Diagram(log_states) => compile(round, log_states, &mut self.found),
        };
        if self.end == Ok(End::Exhausted) || (round.wanted.goal.is_none() && !self.found.is_empty())
        {
            round.is_decided.store(true, Relaxed);
        }
        self.spent += start.elapsed();
    }
}

fn learn(
    round: &Round<'_>,
    style: Style,
    seed: Option<u64>,
    learner: &mut Option<Box<Learner>>,
    found: &mut Vec<Vec<i64>>,
) -> Result<End> {
    if learner.is_none() {
        *learner = Learner::new(round.model, round.wanted.goal, style, seed)?.map(Box::new);
    }
    let Some(learner) = learner else { return Ok(End::Unfit) };
    learner.exports = round.shares_clauses.then(Vec::new);
    let (mut best, place) = (round.best, round.objective_place());
    loop {
        if let Some(best) = best {
            learner.beat(best);
        }
        match learner.advance(&|| round.is_over())? {
            Step::Solution => found.push(learner.values()),
            Step::Paused => return Ok(End::Paused),
            Step::Exhausted => return Ok(End::Exhausted),
        }
        best = place.zip(found.last()).map(|(place, values)| values[place]);
        if best.is_none() || round.is_over() {
            return Ok(End::Paused);
        }
    }
}

fn start_plain(mut model: Model, Wanted { goal, is_free, seed }: Wanted) -> Result<(Solver, Walk)> {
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
    let own =
        |goal: Goal| Ok::<_, Error>((solver.engine.network.number(goal.objective)?, goal.sense));
    let walk = Walk::new(&solver, goal.map(own).transpose()?);
    Ok((solver, walk))
}

fn backtrack(
    round: &Round<'_>,
    search: &mut Option<Box<(Solver, Walk)>>,
    found: &mut Vec<Vec<i64>>,
) -> Result<End> {
    if search.is_none() {
        *search = round.hurry(|model| start_plain(model, round.wanted))?.map(Box::new);
    }
    let Some((solver, walk)) = search.as_deref_mut() else { return Ok(End::Unprepared) };
    solver.engine.manager = round.model.manager.clone();
    if let Some(best) = round.best {
        walk.beat(best);
    }
    loop {
        match walk.advance(solver, solver.stats().failures + FAILURES_AT_ONCE)? {
            Step::Solution => found.push(Solution::of(&solver.engine).into_values()),
            Step::Paused => {}
            Step::Exhausted => return Ok(End::Exhausted),
        }
        if (round.wanted.goal.is_none() && !found.is_empty()) || round.is_over() {
            return Ok(End::Paused);
        }
    }
}

/// Its first turn only estimates the diagram's size.
fn compile(
    round: &Round<'_>,
    log_states: &mut Option<f64>,
    found: &mut Vec<Vec<i64>>,
) -> Result<End> {
    let Some(goal) = round.wanted.goal else { return Ok(End::Unfit) };
    let ended = round.hurry(|mut model| {
        if log_states.is_none() {
            *log_states = Some(model.log_states()?);
            return Ok(End::Paused);
        }
        let Some(values) = by_diagram(model.clone(), goal)? else { return Ok(End::Exhausted) };
        model.set_limits_of(&round.model.manager);
        for (var, value) in values {
            model.restrict(var, value)?;
        }
        model.plain_solver()?.search(Some(goal), &mut |solution| {
            found.push(solution.into_values());
            true
        })?;
        Ok(End::Exhausted)
    });
    Ok(ended?.unwrap_or(End::Unprepared))
}
