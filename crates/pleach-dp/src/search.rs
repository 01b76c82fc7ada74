//! What a user runs. The searches share the best solution and the best bound, and take turns until those meet.

use std::time::Duration;

use pleach_base::{Limits, Race, SHORT_TURN, Stop, work_done};
use pleach_core::{Error, Manager, Result};

use crate::beams::Beams;
use crate::best_first::BestFirst;
use crate::branching::Branching;
use crate::costs::{BEST, Costs, WORST};
use crate::near::{Near, near};
use crate::program::Program;
use crate::ranked::best_solutions;
use crate::replay::replay;

/// The steps that the beams get before any other search starts, in which they mostly find a good solution: about 5 ms.
const BEAMS_HEAD_START: f64 = 1e6;

/// A way to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// All that suit the program take turns.
    #[default]
    Auto,
    /// Restricted diagrams of growing width.
    Beams,
    /// Best-first search, which remembers every state.
    BestFirst,
    /// Branch and bound on relaxed diagrams. It needs [`Program::merge`].
    Relaxation,
}

/// The moves from the root to a finished state, and their cost with that of the finish.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution<M> {
    /// Its cost.
    pub cost: i64,
    /// Its moves, first to last.
    pub moves: Vec<M>,
}

/// What a search has found and proved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome<M> {
    /// The best solution that it has found.
    pub best: Option<Solution<M>>,
    /// No solution is better than this. There is none while nothing is known, or if there is no solution.
    pub bound: Option<i64>,
    /// Whether `best` is an optimum. If there is no `best`, it is then proved that there is no solution.
    pub is_proved: bool,
}

/// The best solution so far.
pub(crate) struct Incumbent<M> {
    costs: Costs,
    /// The cost to beat, which may be that of a rival's solution. It is `WORST` while there is none.
    pub(crate) cost: i64,
    best: Option<Solution<M>>,
}

impl<M: Clone> Incumbent<M> {
    pub(crate) fn offer(&mut self, cost: i64, moves: impl FnOnce() -> Vec<M>) {
        if cost < self.cost {
            (self.cost, self.best) =
                (cost, Some(Solution { cost: self.costs.signed(cost), moves: moves() }));
        }
    }

    fn outcome(&self, bound: i64) -> Outcome<M> {
        let is_proved = bound >= self.cost;
        let bound = Some(bound.min(self.cost)).filter(|bound| bound.abs() < WORST);
        Outcome {
            best: self.best.clone(),
            bound: bound.map(|bound| self.costs.signed(bound)),
            is_proved,
        }
    }
}

pub(crate) trait Searcher<P: Program> {
    /// Works for a moment.
    fn advance(&mut self, incumbent: &mut Incumbent<P::Move>) -> Result<()>;

    /// No solution is better than both this and the incumbent. It holds after each call that has succeeded.
    fn bound(&self) -> i64;

    /// Its share of the work, given the best bound of any search.
    fn share(&self, _best_bound: i64) -> f64 {
        1.0
    }
}

/// Where the searches change their ways. Tests move these to force each path.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// That of the first beam, and of every relaxed diagram.
    pub(crate) width: Option<usize>,
    /// A beam this wide is shared between threads. A narrower one has too little work between two meetings.
    pub(crate) shared_width: usize,
}

type Listener<'a, M> = Box<dyn FnMut(&Outcome<M>) -> bool + Send + 'a>;

/// A search for an optimum of a [`Program`], with its options. By default it uses all cores, and has no limit on time.
#[must_use]
pub struct Search<'a, P: Program> {
    program: &'a P,
    limits: Option<Limits>,
    time_limit: Option<Duration>,
    method: Method,
    pub(crate) tuning: Tuning,
    start: Option<Vec<P::Move>>,
    listener: Option<Listener<'a, P::Move>>,
    rival: &'a (dyn Fn() -> Option<i64> + Sync),
}

impl<P: Program> std::fmt::Debug for Search<'_, P> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Search").field("method", &self.method).finish_non_exhaustive()
    }
}

impl<'a, P: Program> Search<'a, P> {
    /// A search with the default options.
    pub fn new(program: &'a P) -> Self {
        let tuning = Tuning { width: None, shared_width: 256 };
        Self {
            program,
            limits: None,
            time_limit: None,
            method: Method::Auto,
            tuning,
            start: None,
            listener: None,
            rival: &|| None,
        }
    }

    /// Has it keep to the threads, the memory limit and any budget of `manager`.
    pub fn limits_of(self, manager: &Manager) -> Self {
        self.under(manager.limits())
    }

    /// The same with no manager.
    #[doc(hidden)]
    pub fn under(self, limits: &Limits) -> Self {
        Self { limits: Some(limits.clone()), ..self }
    }

    /// Has it seek only what beats the cost that `rival` gives, which it asks for before each turn. A proof then says that nothing
    /// beats both that and its own best solution.
    #[doc(hidden)]
    pub fn beside(self, rival: &'a (dyn Fn() -> Option<i64> + Sync)) -> Self {
        Self { rival, ..self }
    }

    /// Has it end after so long.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Has it use only one method.
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Sets the width of the first beam and of all relaxed diagrams, which is at least 1.
    pub fn width(mut self, width: usize) -> Self {
        self.tuning.width = Some(width.clamp(1, 1 << 24));
        self
    }

    /// Gives it a solution to beat. The search fails if that is none.
    #[doc(alias = "warm start")]
    pub fn start_from(self, moves: &[P::Move]) -> Self {
        Self { start: Some(moves.to_vec()), ..self }
    }

    /// Has it call `listener` whenever the best solution or the bound gets better. If that returns false, the search ends.
    pub fn on_progress(self, listener: impl FnMut(&Outcome<P::Move>) -> bool + Send + 'a) -> Self {
        Self { listener: Some(Box::new(listener)), ..self }
    }

    /// Their time counts from now.
    fn start_limits(&self) -> Limits {
        let limits = self.limits.clone().unwrap_or_else(|| Manager::new().limits().clone());
        self.time_limit
            .map_or(limits.clone(), |limit| limits.within(&limits.budget().time_limit(limit)))
    }

    fn searchers<'b>(&self, limits: &'b Limits) -> Result<Race<Box<dyn Searcher<P> + 'b>>>
    where
        'a: 'b,
    {
        let (program, mut race) =
            (self.program, Race::<Box<dyn Searcher<P>>>::with_short_turns(limits.memory()));
        let is_wanted = |method: Method| [Method::Auto, method].contains(&self.method);
        if is_wanted(Method::Beams) {
            race.enter(Box::new(Beams::new(program, limits, self.tuning)), 1.0).head_start =
                BEAMS_HEAD_START;
        }
        if is_wanted(Method::Relaxation)
            && let Some(branching) = Branching::new(program, limits, self.tuning)
        {
            race.enter(Box::new(branching), 1.0);
        }
        if is_wanted(Method::BestFirst) {
            let entrant = race.enter(Box::new(BestFirst::new(program, limits)), 1.0);
            // One turn mostly shows whether the program has cycles, on which a beam never ends.
            (entrant.is_dispensable, entrant.head_start) = (true, SHORT_TURN as f64);
        }
        pleach_core::require!(
            !race.entrants.is_empty(),
            "relaxed diagrams need a program that can merge its states"
        );
        Ok(race)
    }

    fn first_incumbent(&self) -> Result<Incumbent<P::Move>> {
        let mut incumbent = Incumbent { costs: Costs::of(self.program), cost: WORST, best: None };
        if let Some(moves) = &self.start {
            let cost = replay(self.program, moves).map_err(|error| {
                Error::InvalidArgument(format!("the start is no solution: {error}"))
            })?;
            incumbent.offer(incumbent.costs.signed(cost), || moves.clone());
        }
        Ok(incumbent)
    }

    /// The outcome, and the limit that ended the search before it had a proof, if any did.
    fn race(&mut self, limits: &Limits) -> Result<(Outcome<P::Move>, Option<Error>)> {
        let (costs, mut race, mut incumbent) =
            (Costs::of(self.program), self.searchers(limits)?, self.first_incumbent()?);
        let mut bound = costs.proved(costs.estimate(self.program, &self.program.root()));
        let (mut told, mut stop) = ((WORST, BEST), None);
        limits.report("searching", 0, 0);
        while bound < incumbent.cost && !matches!(stop, Some(Error::Stopped(_))) {
            race.spare_memory();
            race.entrants
                .iter_mut()
                .for_each(|entrant| entrant.share = entrant.candidate.share(bound));
            let [place] = race.furthest_behind(1)[..] else { break };
            incumbent.cost =
                (self.rival)().map_or(WORST, |cost| costs.signed(cost)).min(incumbent.cost);
            let turn = race.entrants[place].take_turn(|searcher, end| {
                let before = incumbent.cost;
                while bound < incumbent.cost && incumbent.cost == before && work_done() < end {
                    searcher.advance(&mut incumbent)?;
                    bound = bound.max(searcher.bound());
                }
                Ok(())
            });
            match turn {
                Ok(()) => {}
                Err(
                    error @ (Error::MemoryLimit { .. } | Error::OutOfMemory | Error::Stopped(_)),
                ) => {
                    race.entrants.remove(place);
                    stop = Some(error);
                }
                Err(error) => return Err(error),
            }
            let known = (incumbent.cost, bound.min(incumbent.cost));
            let is_news = std::mem::replace(&mut told, known) != known;
            if is_news
                && self
                    .listener
                    .as_mut()
                    .is_some_and(|listener| !listener(&incumbent.outcome(bound)))
            {
                stop = Some(Stop::Cancelled.into());
            }
        }
        Ok((incumbent.outcome(bound), stop.filter(|_| bound < incumbent.cost)))
    }

    /// Searches until it has proved an optimum, or has met a limit. A limit is no error: the outcome then has the best solution and
    /// the best bound so far.
    pub fn run(mut self) -> Result<Outcome<P::Move>> {
        Ok(self.race(&self.start_limits())?.0)
    }

    /// An optimum, unless there is no solution.
    fn optimum(&mut self, limits: &Limits) -> Result<Option<Solution<P::Move>>> {
        let (outcome, stop) = self.race(limits)?;
        stop.map_or(Ok(outcome.best), Err)
    }

    /// All solutions whose cost is within `gap` of the optimum, to count, list or sample. With a gap of 0 those are the optima.
    /// No tie and no dominated state is lost. A limit is an error here, and so is a cycle that gives no end of such solutions.
    pub fn within(mut self, gap: u64) -> Result<Near<P::Move>> {
        let (limits, costs) = (self.start_limits(), Costs::of(self.program));
        let optimum = self.optimum(&limits)?.map_or(WORST, |best| costs.signed(best.cost));
        near(self.program, optimum, gap, &limits)
    }

    /// The best so many solutions, from the best on, or all if there are fewer. A limit is an error here.
    pub fn best(mut self, count: usize) -> Result<Vec<Solution<P::Move>>> {
        let (limits, costs) = (self.start_limits(), Costs::of(self.program));
        match self.optimum(&limits)? {
            Some(best) if count > 1 => {
                best_solutions(self.program, costs.signed(best.cost), count, &limits)
            }
            best => Ok(best.into_iter().take(count).collect()),
        }
    }
}
