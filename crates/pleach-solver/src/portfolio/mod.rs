//! A search by whichever method suits the model. No feature of a model tells that in advance, so they take turns, and each gets a
//! share of the work by how it has done: learning, plain backtracking and a local search, and for an optimum a roaming learner, the
//! model's diagram and the beams of its sweep. Each thread has a learner of its own. They share the best solution, the bound and
//! their short clauses.

mod entrants;
mod shares;

use std::sync::Arc;
use std::thread::Scope;

use entrants::{Candidate, End, Method, Round};
use pleach_base::{Charge, Race, Set, Team};
use pleach_core::{Error, Result, Sense};

use crate::engine::SearchStats;
use crate::learn::{Learner, Style};
use crate::model::{HOPELESS_DIAGRAM, Model};
use crate::solution::{Goal, News, Solution, places_of};

/// Learners leave a list of solutions to the plain search once they have found this many, unless each took
/// them so many conflicts. Each solution costs a learner a clause and a restart, and backtracking nothing.
const MANY_SOLUTIONS: usize = 16;
const SPARSE_SOLUTIONS: u64 = 200;

/// What a search is to find, and how.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wanted {
    /// What is to be best. The model must show it.
    pub(crate) goal: Option<Goal>,
    /// Whether the model's phases are only advice.
    pub(crate) is_free: bool,
    /// The seed of random choices.
    pub(crate) seed: Option<u64>,
}

struct Portfolio<'a> {
    model: &'a Model,
    wanted: Wanted,
    race: Race<Candidate<'a>>,
    places: Option<Arc<[usize]>>,
    /// The objective's best value so far, the values of that solution, and a value that no better solution passes.
    best: Option<i64>,
    solution: Vec<i64>,
    bound: Option<i64>,
    /// Without an objective: the solutions from while there were several methods, in turn and as a set.
    listed: Vec<Vec<i64>>,
    met: Set<Vec<i64>>,
    charge: Charge,
    /// The steps of the first method when the shares were last set.
    lead: f64,
    /// The work of the methods that have left.
    stats: SearchStats,
}

impl<'a> Portfolio<'a> {
    fn new(scope: &'a Scope<'a, '_>, model: &'a Model, wanted: Wanted) -> Self {
        let is_strict = !wanted.is_free && !model.phases.is_empty();
        let first = if is_strict { Style::Strict } else { Style::Alternating };
        let mut methods =
            vec![Method::Learning(first, wanted.seed, None), Method::plain(scope, model, wanted)];
        if let Some(goal) = wanted.goal {
            methods.push(Method::diagram(scope, model, goal));
            methods.extend(model.methods.sweeps.then(|| Method::beams(scope, model, goal)));
        }
        // Only the first solution in the model's own order will do, unless a better one is sought anyway.
        if !is_strict || wanted.goal.is_some() {
            let seed = |number: u64| Some(wanted.seed.unwrap_or(0).wrapping_add(number));
            let threads = Team::of(model.manager.limits()).size() as u64;
            for number in 1..threads.max(1 + u64::from(is_strict)) {
                let is_restless = (number % 2 == 1) != is_strict;
                let style = if is_restless { Style::Restless } else { Style::Alternating };
                methods.push(Method::Learning(style, seed(number), None));
            }
            methods.push(Method::Local(None));
            methods.extend(wanted.goal.map(|_| Method::Learning(Style::Roaming, seed(0), None)));
        }
        let mut race = Race::new(model.manager.limits().memory());
        for method in methods {
            let entrant = race.enter(Candidate::new(method), 1.0);
            (entrant.is_dispensable, entrant.head_start) = match entrant.candidate.method {
                Method::Diagram { .. } => (true, model.methods.diagram_head_start),
                Method::Beams(..) => (true, model.methods.beams_head_start),
                Method::Local(_) => (true, model.methods.local_head_start),
                Method::Learning(Style::Roaming, ..) => (true, model.methods.roaming_head_start),
                _ => (false, 0.0),
            };
        }
        Self {
            model,
            wanted,
            race,
            places: places_of(&model.shown, model.statement.declared.len()),
            best: None,
            solution: Vec::new(),
            bound: None,
            lead: 0.0,
            listed: Vec::new(),
            met: Set::default(),
            charge: model.manager.limits().memory().charge(),
            stats: SearchStats::default(),
        }
    }

    fn candidates(&mut self) -> impl Iterator<Item = &mut Candidate<'a>> {
        self.race.entrants.iter_mut().map(|entrant| &mut entrant.candidate)
    }

    fn first_learner(&mut self) -> Option<&mut Learner> {
        self.candidates().find_map(Candidate::learner)
    }

    /// Gives a turn to those that are furthest behind, one for each thread. Returns their places.
    fn run_round(&mut self) -> Result<Vec<usize>> {
        self.race.spare_memory();
        self.set_shares();
        // Most searches end in their first turn, and more threads would only delay that.
        let solo_steps = self.model.methods.solo_steps;
        let is_first = self.race.entrants.iter().all(|entrant| entrant.spent < solo_steps);
        let team = Team::of(self.model.manager.limits());
        let chosen = self.race.furthest_behind(if is_first { 1 } else { team.size() });
        let Self { model, wanted, best, bound, ref solution, .. } = *self;
        let round = Round {
            model,
            wanted,
            best,
            solution,
            bound,
            is_over: false.into(),
            shares_clauses: team.size() > 1,
        };
        let entrants =
            self.race.entrants.iter_mut().enumerate().filter(|(place, _)| chosen.contains(place));
        team.run(chosen.len() > 1, entrants, |(_, entrant)| {
            entrant.take_turn(|candidate, end| candidate.take_turn(&round, end));
            Ok(())
        })?;
        Ok(chosen)
    }

    /// Whether a solution is better than all before, or else is new.
    fn is_news(&mut self, solution: &Solution) -> Result<bool> {
        if let Some(goal) = self.wanted.goal {
            let value = solution[goal.objective];
            let is_better = self.best.is_none_or(|best| goal.better_than(best).contains(value));
            if is_better {
                (self.best, self.solution) = (Some(value), solution.values().to_vec());
            }
            return Ok(is_better);
        }
        let is_new = !self.met.contains(solution.values());
        if is_new && self.candidates().any(|one| !matches!(one.method, Method::Plain(..))) {
            self.charge.add(2 * size_of_val(solution.values()) + 96)?;
            self.met.insert(solution.values().to_vec());
            self.listed.push(solution.values().to_vec());
        }
        Ok(is_new)
    }

    /// Returns the best of the learners' bounds, if that is new.
    fn gather_bounds(&mut self) -> Option<i64> {
        let (goal, known) = (self.wanted.goal?, self.bound);
        let bounds = self.candidates().filter_map(|one| one.learner()?.bound()).chain(known);
        self.bound = if goal.sense == Sense::Minimize { bounds.max() } else { bounds.min() };
        self.bound.filter(|_| self.bound != known)
    }

    /// Tells each learner the solutions and the short clauses of the others.
    fn share(&mut self) {
        for from in 0..self.race.entrants.len() {
            let learner = self.race.entrants[from].candidate.learner();
            let clauses = learner.and_then(|learner| learner.exports.take()).unwrap_or_default();
            let others = self
                .candidates()
                .enumerate()
                .filter(|(place, it)| *place != from && !it.is_incomplete());
            for learner in others.filter_map(|(_, other)| other.learner()) {
                for clause in &clauses {
                    learner.import(clause);
                }
            }
        }
        for candidate in self.race.entrants.iter_mut().map(|entrant| &mut entrant.candidate) {
            let unheard = &self.listed[candidate.blocked..];
            if let Some(learner) = candidate.learner() {
                for values in unheard {
                    learner.block(values);
                }
                candidate.blocked = self.listed.len();
            }
        }
    }

    /// Drops the methods that cannot go on or have no chance. An error ends the search if no other could finish it.
    fn retire(&mut self) -> Result<()> {
        let has_plain =
            self.candidates().any(|one| matches!(one.method, Method::Plain(..)) && one.end.is_ok());
        let conflicts = self.first_learner().map_or(0, |learner| learner.stats().failures);
        let is_dense = self.listed.len() >= MANY_SOLUTIONS
            && conflicts < SPARSE_SOLUTIONS * self.listed.len() as u64;
        let drops_learners = (is_dense && has_plain)
            || self
                .candidates()
                .any(|one| one.end == Ok(End::Unfit) && !matches!(one.method, Method::Local(_)));
        let has_listed = !self.listed.is_empty();
        let mut error = None;
        self.race.entrants.retain(|entrant| {
            let Candidate { method, end, .. } = &entrant.candidate;
            let stays = match (end, method) {
                (Err(_), _) if entrant.is_dispensable => false,
                (_, Method::Local(_)) => *end != Ok(End::Unfit) && !has_listed,
                (Err(failure), _) => {
                    error = Some(failure.clone());
                    false
                }
                (_, Method::Learning(..)) => !drops_learners,
                (_, &Method::Diagram { log_states: Some(size), .. }) => size < HOPELESS_DIAGRAM,
                _ => true,
            };
            if !stays {
                self.stats += entrant.candidate.stats();
            }
            stays
        });
        let can_finish = self.race.entrants.iter().any(|entrant| !entrant.is_dispensable);
        error.filter(|error| matches!(error, Error::Stopped(_)) || !can_finish).map_or(Ok(()), Err)
    }

    fn run(&mut self, hear: &mut dyn FnMut(News<'_>) -> bool) -> Result<bool> {
        loop {
            let places = self.run_round()?;
            // The first bound comes before the first solutions, so that each has one. A later one may rest on them.
            if let (None, Some(goal)) = (self.bound, self.wanted.goal) {
                let bound = *self
                    .bound
                    .insert(goal.first_bounds(&self.model.domain(goal.objective)?).bound);
                let first = self.first_learner().and_then(|learner| learner.first_bound());
                hear(News::Bound(first.unwrap_or(bound)));
            }
            for place in places {
                for values in std::mem::take(&mut self.race.entrants[place].candidate.found) {
                    let solution = Solution::new(values, self.places.clone());
                    if !self.is_news(&solution)? {
                        continue;
                    } else if !hear(News::Solution(&solution)) {
                        return Ok(false);
                    }
                    let entrant = &mut self.race.entrants[place];
                    entrant.candidate.improved_at = entrant.spent;
                }
            }
            if self.gather_bounds().is_some_and(|bound| !hear(News::Bound(bound))) {
                return Ok(false);
            }
            let is_tight = self
                .wanted
                .goal
                .zip(self.best.zip(self.bound))
                .is_some_and(|(goal, (best, bound))| !goal.better_than(best).contains(bound));
            if is_tight || self.candidates().any(|candidate| candidate.end == Ok(End::Exhausted)) {
                if let Some(best) = self.best {
                    hear(News::Bound(best));
                }
                return Ok(true);
            }
            self.retire()?;
            self.share();
        }
    }
}

/// Calls `visit` with each solution, or with each better one, until it returns false. Returns whether there is
/// no further one. The work is added to `stats`, also when the budget ends.
pub(crate) fn search(
    model: &Model,
    wanted: Wanted,
    stats: &mut SearchStats,
    visit: &mut dyn FnMut(&Solution) -> bool,
) -> Result<bool> {
    search_from(model, wanted, None, stats, &mut |news| match news {
        News::Solution(solution) => visit(solution),
        News::Bound(_) => true,
    })
}

/// The same with all news. For an optimum, it goes on from the best solution that is known.
pub(crate) fn search_from(
    model: &Model,
    wanted: Wanted,
    known: Option<&Solution>,
    stats: &mut SearchStats,
    hear: &mut dyn FnMut(News<'_>) -> bool,
) -> Result<bool> {
    std::thread::scope(|scope| {
        let mut portfolio = Portfolio::new(scope, model, wanted);
        if let Some(known) = known {
            portfolio.is_news(known)?;
        }
        let ended = portfolio.run(hear);
        *stats += portfolio.stats;
        for candidate in portfolio.candidates() {
            *stats += candidate.stats();
        }
        ended
    })
}
