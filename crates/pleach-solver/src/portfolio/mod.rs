//! A search by whichever method suits the model. No feature of a model tells that in advance, so they take
//! turns, and each gets time by how it has done: learning, plain backtracking, and for an optimum the model's
//! diagram. Each thread has a learner of its own. They share the best value and their short clauses.

mod entrants;

use std::sync::Arc;
use std::time::{Duration, Instant};

use entrants::{End, Entrant, Method, Round};
use pleach_base::{Charge, Set, Team};
use pleach_core::{Error, Result};

use crate::engine::SearchStats;
use crate::learn::Style;
use crate::model::{HOPELESS_DIAGRAM, Model};
use crate::solution::{Goal, Solution, places_of};

/// The length of a turn.
const TURN: Duration = Duration::from_millis(20);

/// The time that a method gets beside a learner's: where it promises little, and where it promises more.
const SMALL_SHARE: f64 = 0.08;
const LARGE_SHARE: f64 = 3.0;

/// Learning pays while its clauses rest on less than this share of the decisions.
const MAX_BLAMED: f64 = 0.95;

/// A diagram promises much if the logarithm of its estimated states is below this.
const SMALL_DIAGRAM: f64 = 30.0;

/// Learners leave a list of solutions to the plain search once they have found this many, unless each took
/// them so many conflicts.
const MANY_SOLUTIONS: usize = 16;
const SPARSE_SOLUTIONS: u64 = 200;

/// What a search is to find, and how.
#[derive(Clone, Copy, Debug)]
pub struct Wanted {
    /// What is to be best. The model must show it.
    pub goal: Option<Goal>,
    /// Whether the model's phases are only advice.
    pub is_free: bool,
    /// The seed of random choices.
    pub seed: Option<u64>,
}

struct Portfolio<'a> {
    model: &'a Model,
    wanted: Wanted,
    entrants: Vec<Entrant>,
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
    fn new(model: &'a Model, wanted: Wanted) -> Self {
        let is_strict = !wanted.is_free && !model.phases.is_empty();
        let first = if is_strict { Style::Strict } else { Style::Alternating };
        let mut methods = vec![Method::Learning(first, wanted.seed, None), Method::Plain(None)];
        methods.extend(wanted.goal.map(|_| Method::Diagram(None)));
        // Only the first solution in the model's own order will do, unless a better one is sought anyway.
        if !is_strict || wanted.goal.is_some() {
            for number in 1..Team::of(model.manager.limits()).size() as u64 {
                let style = if (number % 2 == 1) != is_strict {
                    Style::Restless
                } else {
                    Style::Alternating
                };
                methods.push(Method::Learning(
                    style,
                    Some(wanted.seed.unwrap_or(0).wrapping_add(number)),
                    None,
                ));
            }
        }
        Self {
            model,
            wanted,
            entrants: methods.into_iter().map(|method| Entrant::new(method, TURN)).collect(),
            places: places_of(model.shown.iter().copied(), model.statement.declared.len()),
            best: None,
            listed: Vec::new(),
            met: Set::default(),
            charge: model.manager.limits().memory().charge(),
            stats: SearchStats::default(),
        }
    }

    /// For each method: how far ahead of its share it would be after its next turn.
    fn leads(&mut self) -> Vec<f64> {
        let blamed = self
            .entrants
            .iter_mut()
            .find_map(Entrant::learner)
            .map_or(0.0, |own| own.blamed_share());
        let has_learner =
            self.entrants.iter().any(|own| matches!(own.method, Method::Learning(..)));
        let share = |entrant: &Entrant| match entrant.method {
            Method::Learning(..) => 1.0,
            Method::Plain(_) if blamed > MAX_BLAMED || !has_learner => LARGE_SHARE,
            Method::Diagram(Some(log_states)) if log_states < SMALL_DIAGRAM || !has_learner => {
                LARGE_SHARE
            }
            Method::Plain(_) if entrant.spent < 2 * entrant.improved_at => 1.0,
            Method::Plain(_) | Method::Diagram(_) => SMALL_SHARE,
        };
        self.entrants.iter().map(|own| (own.spent + own.turn).as_secs_f64() / share(own)).collect()
    }

    /// Gives a turn to those that are furthest behind, one for each thread. Returns their places.
    fn run_round(&mut self) -> Result<Vec<usize>> {
        let (team, leads) = (Team::of(self.model.manager.limits()), self.leads());
        let mut chosen = Vec::from_iter(0..leads.len());
        chosen.sort_by(|&a, &b| leads[a].total_cmp(&leads[b]));
        // Most searches end in their first turn, and more threads would only delay that.
        let is_first = self.entrants.iter().all(|own| own.spent < TURN);
        chosen.truncate(if is_first { 1 } else { team.size() });
        let turn = chosen.iter().map(|&place| self.entrants[place].turn).max().unwrap_or(TURN);
        let is_alone = matches!(self.entrants[..], [Entrant { method: Method::Plain(None), .. }]);
        let round = Round {
            model: self.model,
            wanted: self.wanted,
            best: self.best,
            end: (!is_alone).then(|| Instant::now() + turn),
            is_decided: false.into(),
            shares_clauses: team.size() > 1,
        };
        let entrants = self.entrants.iter_mut().enumerate().filter(|own| chosen.contains(&own.0));
        team.run(chosen.len() > 1, entrants, |(_, entrant)| {
            entrant.take_turn(&round);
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
        if is_new && !matches!(self.entrants[..], [Entrant { method: Method::Plain(_), .. }]) {
            self.charge.add(2 * size_of_val(solution.values()) + 96)?;
            self.met.insert(solution.values().to_vec());
            self.listed.push(solution.values().to_vec());
        }
        Ok(is_new)
    }

    /// Tells each learner the solutions and the short clauses of the others.
    fn share(&mut self) {
        for from in 0..self.entrants.len() {
            let clauses = self.entrants[from]
                .learner()
                .and_then(|own| own.exports.take())
                .unwrap_or_default();
            let others = self.entrants.iter_mut().enumerate().filter(|own| own.0 != from);
            for learner in others.filter_map(|own| own.1.learner()) {
                for clause in &clauses {
                    learner.import(clause);
                }
            }
        }
        for entrant in &mut self.entrants {
            let unheard = &self.listed[entrant.blocked..];
            if let Some(learner) = entrant.learner() {
                for values in unheard {
                    learner.block(values);
                }
                entrant.blocked = self.listed.len();
            }
        }
    }

    /// Drops the methods that cannot go on or have no chance. An error ends the search if no other could finish it.
    fn retire(&mut self) -> Result<()> {
        let has_plain = |own: &Entrant| matches!(own.method, Method::Plain(_)) && own.end.is_ok();
        let has_plain = self.entrants.iter().any(has_plain);
        let conflicts = self
            .entrants
            .iter_mut()
            .find_map(Entrant::learner)
            .map_or(0, |own| own.stats().failures);
        let is_dense = self.listed.len() >= MANY_SOLUTIONS
            && conflicts < SPARSE_SOLUTIONS * self.listed.len() as u64;
        let is_unfit =
            |own: &Entrant| matches!(own.method, Method::Learning(..)) && own.end == Ok(End::Unfit);
        let drops_learners = (is_dense && has_plain) || self.entrants.iter().any(is_unfit);
        let mut error = None;
        self.entrants.retain_mut(|entrant| {
            let stays = match (&entrant.end, &entrant.method) {
                (Err(own), Method::Learning(..) | Method::Plain(_)) => {
                    error = Some(own.clone());
                    false
                }
                (Err(_) | Ok(End::Unfit), _) => false,
                (_, Method::Learning(..)) => !drops_learners,
                (_, Method::Diagram(Some(log_states))) => *log_states < HOPELESS_DIAGRAM,
                _ => true,
            };
            if std::mem::replace(&mut entrant.end, Ok(End::Paused)) == Ok(End::Unprepared) {
                entrant.turn *= 3;
            }
            if !stays {
                self.stats += entrant.stats();
            }
            stays
        });
        let can_finish = self.entrants.iter().any(|own| !matches!(own.method, Method::Diagram(_)));
        match error {
            Some(error @ Error::Stopped(_)) => Err(error),
            Some(error) if !can_finish => Err(error),
            _ => Ok(()),
        }
    }

    fn run(&mut self, visit: &mut dyn FnMut(&Solution) -> bool) -> Result<bool> {
        loop {
            let chosen = self.run_round()?;
            for &place in &chosen {
                for values in std::mem::take(&mut self.entrants[place].found) {
                    let solution = Solution::new(values, self.places.clone());
                    if !self.is_news(&solution)? {
                        continue;
                    } else if !visit(&solution) {
                        return Ok(false);
                    }
                    self.entrants[place].improved_at = self.entrants[place].spent;
                }
            }
            if self.entrants.iter().any(|own| own.end == Ok(End::Exhausted)) {
                return Ok(true);
            }
            self.retire()?;
            self.share();
        }
    }
}

/// Calls `visit` with each solution, or with each better one, until it returns false. Returns whether there is
/// no further one. The work is added to `stats`, also when the budget ends.
pub fn search(
    model: &Model,
    wanted: Wanted,
    stats: &mut SearchStats,
    visit: &mut dyn FnMut(&Solution) -> bool,
) -> Result<bool> {
    let mut portfolio = Portfolio::new(model, wanted);
    let ended = portfolio.run(visit);
    *stats += portfolio.stats;
    for entrant in &portfolio.entrants {
        *stats += entrant.stats();
    }
    ended
}
