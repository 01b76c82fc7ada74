//! The sweeps of a model take turns with a search, and with each other.
//!
//! A sweep can tell early what it is likely to cost, because its later layers are seldom much narrower than its present one. So it
//! gets turns only while the search has spent a fair part of that. A sweep that widens thus stops after a few layers, and one that
//! stays narrow runs to its end.

use std::rc::Rc;
use std::sync::Arc;
use std::thread::Scope;

use pleach_base::{Job, Race, Set, job, work_done};
use pleach_core::{Error, Result};

use super::net::Net;
use super::plan::TRACKER_STEPS;
use super::strategy::{Prepared, Strategy};
use super::sweeper::{Outlook, Sweeper, Swept};
use super::{Purpose, Request};
use crate::model::Model;

/// A sweep is finished once the search has spent this part of its likely cost.
const SWEEP_SHARE: f64 = 4.0;

/// The same for the first solution of a ranking. The search then has sweeps of its own, which drop the states that cannot win.
const OPTIMUM_SHARE: f64 = 0.5;

/// A search that has not ended in so many steps is ever less likely to end soon. The sweeps' share then grows in proportion, by up
/// to the second factor.
const LONG_SEARCH: f64 = 5e7;
const MAX_BOOST: f64 = 3.0;

/// The steps that the search has to itself: about 20 ms, in which it answers the small models as it always orders them.
const SEARCH_HEAD_START: f64 = 4e6;

/// A search pays for all variables at each step. So from so many on, it has no head start.
pub(crate) const LONG_MODEL: usize = 128;

/// How far a sweep is trusted to stay as narrow as it is.
struct Trust {
    /// Its likely cost is raised by this factor, as far as its plan allows more states than it has had so far.
    doubt: f64,
    /// It is never taken to cost more than so many times what it has spent, as one wide layer may be followed by many narrow ones.
    patience: f64,
}

/// The favourite is the sweep whose plan allows the least work. It gets at least a 32nd of the search's steps.
const FAVOURITE: Trust = Trust { doubt: 4.0, patience: 128.0 };
const OUTSIDER: Trust = Trust { doubt: 16.0, patience: 1024.0 };

/// A sweep that is still widening is taken to do so once more, by up to this factor.
const MAX_GROWTH: f64 = 3.0;

/// Planning takes some ten trackers' steps for each argument. It is put off as if it took so many times that, and again so many
/// for each earlier strategy, so that all planning costs a search that wins only a few per cent.
const PLANNING_DOUBT: f64 = 8.0;

enum Candidate<'a, T> {
    Search(Job<'a, T>),
    Untranslated,
    /// It has its place among the strategies.
    Unplanned(Rc<Prepared>, Strategy, usize),
    Sweeping(Arc<Net>, Box<Sweeper>),
    Finishing(Job<'a, T>),
}

/// About the most steps that a sweep can still take.
fn bound(sweeper: &Sweeper) -> f64 {
    let outlook = sweeper.outlook();
    outlook.present + outlook.at_most
}

/// The steps that a sweep is likely to need yet.
fn likely_steps(sweeper: &Sweeper, spent: u64, trust: &Trust) -> f64 {
    let Outlook { present, if_level, at_most, growth, .. } = sweeper.outlook();
    let doubt = trust.doubt * growth.clamp(1.0, MAX_GROWTH);
    present + (if_level * doubt).min(at_most).min(trust.patience * (spent as f64 + present))
}

/// What makes the answer of a finished sweep.
pub(super) type Finish<'a, T> = &'a (dyn Fn(Swept, &Arc<Net>) -> Result<T> + Sync);

struct Contest<'scope, 'env, T> {
    scope: &'scope Scope<'scope, 'env>,
    model: &'env Model,
    request: &'env Request<'env>,
    finish: Finish<'env, T>,
    tried: Set<Vec<usize>>,
    /// The bounds of the plans so far. Two with the same are taken to be mirror images, of which one is enough.
    bounds: Vec<f64>,
    /// The steps that planning is likely to take.
    planning: f64,
    /// The candidates that the last turn has brought.
    new: Vec<Candidate<'scope, T>>,
}

enum Outcome<T> {
    Answer(T),
    GoesOn,
    Leaves,
}

impl<'scope, T: Send + 'scope> Contest<'scope, '_, T> {
    fn prepare(&mut self) -> Result<()> {
        let (request, methods) = (self.request, self.model.methods);
        let prepared = Rc::new(Prepared::new(self.model, request)?);
        if prepared.net.has_witnesses()
            && matches!(request.purpose, Purpose::Queries | Purpose::Ranking { .. })
        {
            return Ok(());
        }
        let arguments: usize = prepared.incidence.scopes.iter().map(Vec::len).sum();
        self.planning = ((arguments + prepared.net.variables.len()) * 10 * TRACKER_STEPS) as f64;
        let mut strategies = prepared.strategies(request.keeps_order);
        if let Some(place) =
            strategies.iter().position(|&strategy| Some(strategy) == methods.forced_sweep)
        {
            strategies.swap(0, place);
        }
        let unplanned =
            |(place, strategy)| Candidate::Unplanned(Rc::clone(&prepared), strategy, place);
        self.new.extend(strategies.into_iter().enumerate().map(unplanned));
        Ok(())
    }

    /// Lets a candidate work until so much [`work_done`], or until `is_due` says that its turn is over.
    fn turn(
        &mut self,
        candidate: &mut Candidate<'scope, T>,
        end: u64,
        is_due: impl Fn(&Sweeper) -> bool,
    ) -> Result<Outcome<T>> {
        let limits = self.model.manager.limits();
        match candidate {
            Candidate::Search(job) | Candidate::Finishing(job) => {
                return Ok(job()?.map_or(Outcome::GoesOn, Outcome::Answer));
            }
            Candidate::Untranslated => return self.prepare().map(|()| Outcome::Leaves),
            Candidate::Unplanned(prepared, strategy, _) => {
                let Some(plan) = prepared.plan(*strategy, &mut self.tried)? else {
                    return Ok(Outcome::Leaves);
                };
                let sweeper = Sweeper::new(plan, prepared.only_counts(), limits)?;
                let bound = bound(&sweeper);
                if self.bounds.iter().any(|other| (other / bound - 1.0).abs() < 1e-9) {
                    return Ok(Outcome::Leaves);
                }
                self.bounds.push(bound);
                *candidate = Candidate::Sweeping(Arc::clone(&prepared.net), sweeper.into());
            }
            Candidate::Sweeping(net, sweeper) => loop {
                if let Some(swept) = sweeper.advance()? {
                    let (net, finish) = (Arc::clone(net), self.finish);
                    *candidate = Candidate::Finishing(job(self.scope, move || finish(swept, &net)));
                    break;
                } else if work_done() >= end {
                    limits.report("sweeping", sweeper.stage, sweeper.plan.stages.len());
                    break;
                } else if !is_due(sweeper) {
                    break;
                }
            },
        }
        Ok(Outcome::GoesOn)
    }

    /// Has each candidate wait for as many steps as it is likely to need yet.
    fn schedule(&self, race: &mut Race<Candidate<'scope, T>>) {
        let bounds = race.entrants.iter().filter_map(|entrant| match &entrant.candidate {
            Candidate::Sweeping(_, sweeper) => Some(bound(sweeper)),
            _ => None,
        });
        let least_bound = bounds.fold(f64::INFINITY, f64::min);
        let is_forced = self.model.methods.forced_sweep.is_some();
        let search =
            race.entrants.iter().find(|entrant| matches!(entrant.candidate, Candidate::Search(_)));
        let boost =
            search.map_or(1.0, |search| (search.spent as f64 / LONG_SEARCH).clamp(1.0, MAX_BOOST));
        let seeks_optimum =
            matches!(self.request.purpose, Purpose::Ranking { .. }) && self.request.credit == 0;
        for entrant in &mut race.entrants {
            entrant.head_start = -match &entrant.candidate {
                Candidate::Search(_) => continue,
                Candidate::Unplanned(.., place) if is_forced => 1e9 * *place as f64,
                _ if is_forced => 0.0,
                Candidate::Untranslated => self.model.bytes() as f64 * PLANNING_DOUBT,
                Candidate::Unplanned(.., place) => self.planning * PLANNING_DOUBT * *place as f64,
                Candidate::Sweeping(_, sweeper) => {
                    let trust = if bound(sweeper) <= least_bound { FAVOURITE } else { OUTSIDER };
                    likely_steps(sweeper, entrant.spent, &trust)
                }
                Candidate::Finishing(_) => 0.0,
            };
            entrant.share = if seeks_optimum { OPTIMUM_SHARE } else { SWEEP_SHARE * boost };
        }
    }
}

/// The answer of `search`, or else what `finish` makes of a sweep that ends first. Any error is that of the search, unless a
/// sweep meets the time limit or a fault of the model.
pub(super) fn race<T: Send>(
    model: &Model,
    request: &Request<'_>,
    search: impl FnOnce() -> Result<T> + Send,
    finish: Finish<'_, T>,
) -> Result<T> {
    if !model.methods.sweeps {
        return search();
    }
    std::thread::scope(|scope| {
        run(
            Contest {
                scope,
                model,
                request,
                finish,
                tried: Set::default(),
                bounds: Vec::new(),
                planning: 0.0,
                new: Vec::new(),
            },
            job(scope, search),
        )
    })
}

fn run<'scope, T: Send + 'scope>(
    mut contest: Contest<'scope, '_, T>,
    search: Job<'scope, T>,
) -> Result<T> {
    let (model, request) = (contest.model, contest.request);
    let (mut race, mut failure) = (Race::new(model.manager.limits().memory()), Error::OutOfMemory);
    race.enter(Candidate::Search(search), 1.0).head_start = match model.methods.forced_sweep {
        Some(_) => -1e12,
        None if request.shown.len() >= LONG_MODEL => -(request.credit as f64),
        None => SEARCH_HEAD_START - request.credit as f64,
    };
    race.enter(Candidate::Untranslated, SWEEP_SHARE);
    loop {
        race.spare_memory();
        contest.schedule(&mut race);
        let [place] = race.furthest_behind(1)[..] else { return Err(failure) };
        let entrant = &mut race.entrants[place];
        // A turn ends early if the sweep turns out to be much wider than it seemed.
        let width = if let Candidate::Sweeping(_, sweeper) = &entrant.candidate {
            sweeper.outlook().width
        } else {
            0
        };
        let is_due = |sweeper: &Sweeper| sweeper.outlook().width <= 2 * width + 16;
        match entrant.take_turn(|candidate, end| contest.turn(candidate, end, is_due)) {
            Ok(Outcome::Answer(answer)) => return Ok(answer),
            Ok(Outcome::GoesOn) => continue,
            Err(error) if !error.is_size() => return Err(error),
            Err(error) if matches!(entrant.candidate, Candidate::Search(_)) => failure = error,
            Ok(Outcome::Leaves) | Err(_) => {}
        }
        race.entrants.remove(place);
        for candidate in contest.new.drain(..) {
            race.enter(candidate, SWEEP_SHARE).is_dispensable = true;
        }
    }
}
