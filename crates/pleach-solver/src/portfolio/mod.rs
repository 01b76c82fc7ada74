//! A search by whichever method suits the model. No feature of a model tells that in advance, so they take
//! turns, and each gets a share of the work by how it has done: learning, plain backtracking, and for an optimum the model's
//! diagram and the beams of its sweep. Each thread has a learner of its own. They share the best value and their short clauses.

mod entrants;

use std::sync::Arc;
use std::thread::Scope;

use entrants::{Candidate, End, Method, Round};
use pleach_base::{Charge, Race, Set, Team, lock};
use pleach_core::{Error, Result};

use crate::engine::SearchStats;
use crate::learn::{Learner, Style};
use crate::model::{HOPELESS_DIAGRAM, Model};
use crate::solution::{Goal, Solution, places_of};

/// The share of a method beside a learner's: where it promises little, and where it promises more.
const SMALL_SHARE: f64 = 0.08;
const LARGE_SHARE: f64 = 3.0;

/// Learning pays while its clauses rest on less than this share of the decisions. Nearer 1, they say what backtracking would.
const MAX_BLAMED: f64 = 0.95;

/// A diagram promises much if the logarithm of its estimated states is below this.
const SMALL_DIAGRAM: f64 = 30.0;

/// Beams promise a proof if the logarithm of the states that it could need at one depth is below this, which is some 60 million.
const NARROW_BEAMS: f64 = 18.0;

/// Otherwise they have a learner's share until they have taken so many times the steps to their last solution, as each beam takes
/// several times as long as the last. From then on they have the second number as their share.
const BEAMS_PATIENCE: u64 = 4;
const TINY_SHARE: f64 = 0.02;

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
    best: Option<i64>,
    /// Without an objective: the solutions from while there were several methods, in turn and as a set.
    listed: Vec<Vec<i64>>,
    met: Set<Vec<i64>>,
    charge: Charge,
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
            for number in 1..Team::of(model.manager.limits()).size() as u64 {
                let is_restless = (number % 2 == 1) != is_strict;
                let style = if is_restless { Style::Restless } else { Style::Alternating };
                let seed = wanted.seed.unwrap_or(0).wrapping_add(number);
                methods.push(Method::Learning(style, Some(seed), None));
            }
        }
        let mut race = Race::new(model.manager.limits().memory());
        for method in methods {
            let entrant = race.enter(Candidate::new(method), 1.0);
            (entrant.is_dispensable, entrant.head_start) = match entrant.candidate.method {
                Method::Diagram { .. } => (true, model.methods.diagram_head_start),
                Method::Beams(..) => (true, model.methods.beams_head_start),
                _ => (false, 0.0),
            };
        }
        Self {
            model,
            wanted,
            race,
            places: places_of(&model.shown, model.statement.declared.len()),
            best: None,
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

    /// Gives each method its share, by how it has done.
    fn set_shares(&mut self) {
        let blamed = self.first_learner().map_or(0.0, |learner| learner.blamed_share());
        let has_learner = self.candidates().any(|one| matches!(one.method, Method::Learning(..)));
        for entrant in &mut self.race.entrants {
            entrant.share = match entrant.candidate.method {
                Method::Learning(..) => 1.0,
                Method::Plain(..) if blamed > MAX_BLAMED || !has_learner => LARGE_SHARE,
                Method::Diagram { log_states: Some(size), .. } if size < SMALL_DIAGRAM => {
                    LARGE_SHARE
                }
                Method::Diagram { log_states: Some(_), .. } if !has_learner => LARGE_SHARE,
                Method::Plain(..) if entrant.spent < 2 * entrant.candidate.improved_at => 1.0,
                Method::Plain(..) | Method::Diagram { .. } => SMALL_SHARE,
                Method::Beams(_, ref exchange) => match lock(exchange).log_width {
                    None => SMALL_SHARE,
                    Some(width) if width < NARROW_BEAMS && entrant.candidate.improved_at > 0 => {
                        LARGE_SHARE
                    }
                    Some(width) if width < NARROW_BEAMS => 1.0,
                    Some(_) if entrant.spent < BEAMS_PATIENCE * entrant.candidate.improved_at => {
                        1.0
                    }
                    Some(_) => TINY_SHARE,
                },
            };
        }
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
        let Self { model, wanted, best, .. } = *self;
        let round =
            Round { model, wanted, best, is_over: false.into(), shares_clauses: team.size() > 1 };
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
            self.best = if is_better { Some(value) } else { self.best };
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

    /// Tells each learner the solutions and the short clauses of the others.
    fn share(&mut self) {
        for from in 0..self.race.entrants.len() {
            let learner = self.race.entrants[from].candidate.learner();
            let clauses = learner.and_then(|learner| learner.exports.take()).unwrap_or_default();
            let others = self.candidates().enumerate().filter(|&(place, _)| place != from);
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
            || self.candidates().any(|candidate| candidate.end == Ok(End::Unfit));
        let mut error = None;
        self.race.entrants.retain(|entrant| {
            let Candidate { method, end, .. } = &entrant.candidate;
            let stays = match (end, method) {
                (Err(_), Method::Diagram { .. } | Method::Beams(..)) => false,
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

    fn run(&mut self, visit: &mut dyn FnMut(&Solution) -> bool) -> Result<bool> {
        loop {
            for place in self.run_round()? {
                for values in std::mem::take(&mut self.race.entrants[place].candidate.found) {
                    let solution = Solution::new(values, self.places.clone());
                    if !self.is_news(&solution)? {
                        continue;
                    } else if !visit(&solution) {
                        return Ok(false);
                    }
                    let entrant = &mut self.race.entrants[place];
                    entrant.candidate.improved_at = entrant.spent;
                }
            }
            if self.candidates().any(|candidate| candidate.end == Ok(End::Exhausted)) {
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
    std::thread::scope(|scope| {
        let mut portfolio = Portfolio::new(scope, model, wanted);
        let ended = portfolio.run(visit);
        *stats += portfolio.stats;
        for candidate in portfolio.candidates() {
            *stats += candidate.stats();
        }
        ended
    })
}
