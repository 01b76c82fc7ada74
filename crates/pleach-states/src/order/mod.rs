//! Choosing the order of the variables. No measure of an order tells well what saturation will cost in it, so many take turns on the
//! scheduler, and the first to finish gives the states.
//!
//! The `recipes` make orders of the events, the units and the `invariants`. Each gets a *trial* in both directions. The `tuner`
//! improves on them.

mod invariants;
mod recipes;
mod tuner;

use std::thread::Scope;

use pleach_base::{Job, Limits, Race, SHORT_TURN, Set, job, work_done};
use pleach_core::{Error, Result};
use recipes::{Planner, RECIPES};
use tuner::Tuner;

use crate::engine::{Engine, Progress};
use crate::forest::Node;
use crate::pump::Walker;
use crate::relations::Layout;
use crate::space::started;
use crate::system::System;

/// A trial's share is one over its rank to this power. The first then has about half of all trials' work.
const RANK_POWER: f64 = 1.5;

/// The shares of the others, where the best trial has 1.
const PLANNING_SHARE: f64 = 2.0;
const TUNING_SHARE: f64 = 1.0;
const WALKING_SHARE: f64 = 1.0 / 16.0;

/// The first trials get so many steps for each update of the system before anything else starts. That is enough if their order is good.
const HEAD_START: usize = 200;

/// Saturation in one order.
struct Trial {
    layout: Layout,
    engine: Option<Box<Engine>>,
    /// Its progress after one turn, after two, after four and so on.
    progress: Vec<Progress>,
    is_tuned: bool,
}

enum Candidate<'a> {
    Trial(Trial),
    /// It has the place of its recipe.
    Planning(usize, Job<'a, (Planner<'a>, Result<Layout>)>),
    Tuning(Box<Tuner<'a>>),
    Walking(Box<Walker<'a>>),
}

struct Contest<'a> {
    system: &'a System,
    limits: &'a Limits,
    race: Race<Candidate<'a>>,
    planned: Set<Layout>,
}

/// What a turn has brought.
enum News<'a> {
    None,
    Saturated(Box<Engine>, Node),
    Planned(usize, Planner<'a>, Result<Layout>),
    Tuned(Layout),
}

impl<'a> Candidate<'a> {
    /// Works until so much [`work_done`]. It had `spent` so many steps before.
    fn turn(&mut self, system: &System, limits: &Limits, spent: u64, end: u64) -> Result<News<'a>> {
        while work_done() < end {
            match self {
                Self::Trial(Trial { layout, engine: engine @ None, .. }) => {
                    *engine = Some(started(system, layout, limits)?.into())
                }
                Self::Trial(Trial { engine: slot @ Some(_), .. }) => {
                    let mut engine = slot.take().expect("it has started");
                    if let Some(node) = engine.advance(SHORT_TURN as usize)? {
                        return Ok(News::Saturated(engine, node));
                    }
                    *slot = Some(engine);
                }
                Self::Planning(recipe, job) => {
                    return Ok(job()?.map_or(News::None, |(planner, layout)| {
                        News::Planned(*recipe, planner, layout)
                    }));
                }
                Self::Tuning(tuner) => {
                    if let Some(layout) = tuner.advance()? {
                        return Ok(News::Tuned(layout));
                    }
                }
                Self::Walking(walker) => walker.advance(SHORT_TURN as usize, limits)?,
            }
        }
        if let Self::Trial(Trial { engine: Some(engine), progress, .. }) = self
            && spent + SHORT_TURN >= SHORT_TURN << progress.len()
        {
            progress.push(engine.progress());
        }
        Ok(News::None)
    }
}

impl<'a> Contest<'a> {
    fn trials(&self) -> impl Iterator<Item = &Trial> {
        self.race.entrants.iter().filter_map(|entrant| {
            if let Candidate::Trial(trial) = &entrant.candidate { Some(trial) } else { None }
        })
    }

    fn add_trial(&mut self, layout: Layout, is_tuned: bool) {
        self.race.enter(
            Candidate::Trial(Trial { layout, engine: None, progress: Vec::new(), is_tuned }),
            1.0,
        );
    }

    fn add_planned(&mut self, layout: Layout) {
        for layout in [layout.clone(), layout.into_iter().rev().collect()] {
            if self.planned.insert(layout.clone()) {
                for entrant in &mut self.race.entrants {
                    if let Candidate::Tuning(tuner) = &mut entrant.candidate {
                        tuner.add(layout.clone());
                    }
                }
                self.add_trial(layout, false);
            }
        }
    }

    /// The tuner's last order takes the place of the one before.
    fn add_tuned(&mut self, layout: Layout) {
        self.race.entrants.retain(|entrant| {
            !matches!(entrant.candidate, Candidate::Trial(Trial { is_tuned: true, .. }))
        });
        self.add_trial(layout, true);
    }

    /// A trial is ranked among those that have had as many steps, by how far each had come after those. Neither the states nor the
    /// variables tell that reliably, so the ranks by each alternate. The tuned trial needs no rank.
    fn share_out(&mut self) {
        let rank = |trial: &Trial| {
            let Some((&own, earlier)) = trial.progress.split_last().filter(|_| !trial.is_tuned)
            else {
                return 0;
            };
            let rivals = || {
                self.trials()
                    .filter_map(|other| Some((other.progress.get(earlier.len())?, &other.layout)))
            };
            let own_key = (own.log_states, &trial.layout);
            let by_states =
                rivals().filter(|(other, layout)| (other.log_states, *layout) > own_key).count();
            let by_variables = rivals()
                .filter(|(other, layout)| {
                    (other.variables, (other.log_states, *layout)) > (own.variables, own_key)
                })
                .count();
            (2 * by_states).min(2 * by_variables + 1)
        };
        let ranks = Vec::from_iter(self.trials().map(rank));
        let trials = self
            .race
            .entrants
            .iter_mut()
            .filter(|entrant| matches!(entrant.candidate, Candidate::Trial(_)));
        for (entrant, rank) in trials.zip(ranks) {
            (entrant.share, entrant.is_dispensable) =
                (((1 + rank) as f64).powf(-RANK_POWER), rank > 0);
        }
    }

    fn run<'env: 'a>(mut self, scope: &'a Scope<'a, 'env>) -> Result<(Engine, Node)> {
        let (system, limits) = (self.system, self.limits);
        let planning = |recipe: usize, mut planner: Planner<'a>| {
            let plan = move || {
                let layout = planner.layout(RECIPES[recipe]);
                Ok((planner, layout))
            };
            Candidate::Planning(recipe, job(scope, plan))
        };
        let (mut planner, delay) =
            (Planner::new(system, limits), -((HEAD_START * system.size()) as f64));
        if let Some(tuner) = Tuner::new(system, limits) {
            let entrant = self.race.enter(Candidate::Tuning(tuner.into()), TUNING_SHARE);
            (entrant.head_start, entrant.is_dispensable) = (delay - SHORT_TURN as f64, true);
        }
        self.add_planned(planner.layout(RECIPES[0])?);
        self.race.enter(planning(1, planner), PLANNING_SHARE).head_start =
            PLANNING_SHARE * (delay - SHORT_TURN as f64);
        if let Some(walker) = Walker::new(system) {
            self.race.enter(Candidate::Walking(walker.into()), WALKING_SHARE).head_start =
                SHORT_TURN as f64 * (1.0 - 2.0 * WALKING_SHARE);
        }
        let mut failure = Error::OutOfMemory;
        while self.trials().next().is_some() {
            self.share_out();
            self.race.spare_memory();
            let place = self.race.furthest_behind(1)[0];
            let (spent, head_start) =
                (self.race.entrants[place].spent, self.race.entrants[place].head_start);
            match self.race.entrants[place]
                .take_turn(|candidate, end| candidate.turn(system, limits, spent, end))
            {
                Ok(News::None) => {}
                Ok(News::Saturated(engine, node)) => return Ok((*engine, node)),
                Ok(News::Tuned(layout)) => self.add_tuned(layout),
                Ok(News::Planned(recipe, planner, layout)) => {
                    let spent = self.race.entrants.remove(place).spent;
                    if recipe + 1 < RECIPES.len() {
                        self.race.enter(planning(recipe + 1, planner), PLANNING_SHARE).head_start =
                            head_start - spent as f64;
                    }
                    match layout {
                        Ok(layout) => self.add_planned(layout),
                        Err(error) if error.is_size() => {}
                        Err(error) => return Err(error),
                    }
                }
                Err(error) if error.is_size() => {
                    self.race.entrants.remove(place);
                    failure = error;
                }
                Err(error) => return Err(error),
            }
        }
        Err(failure)
    }
}

/// The engine of the first trial to finish, and its reachable states.
pub(crate) fn saturate_in_some_order(system: &System, limits: &Limits) -> Result<(Engine, Node)> {
    limits.report("saturating", 0, 0);
    std::thread::scope(|scope| {
        Contest {
            system,
            limits,
            race: Race::with_short_turns(limits.memory()),
            planned: Set::default(),
        }
        .run(scope)
    })
}
