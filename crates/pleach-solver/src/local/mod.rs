//! A local search on violations. Every variable has a value at all times, and the defined ones follow the free ones.
//!
//! Each constraint is one of the `nodes`, and has a weight that grows while it stays broken. A move of the `assignment` gives a
//! free variable the value that `repairs` a broken constraint, as in feasibility jump, and goes on to repair what that breaks.
//! With an objective, moves that cost more are taken as in simulated annealing.
//!
//! It finds solutions, and never shows that there is none.

mod assignment;
mod nodes;
mod repairs;

use assignment::Assignment;
use nodes::Arg;
use pleach_base::{Charge, Limits};
use pleach_core::{Result, Sense};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use repairs::{Change, Repairer};

use crate::model::Model;
use crate::reduced::Reduced;
use crate::solution::Goal;

/// So many repairs of a broken constraint are compared.
const TRIES: usize = 4;

/// A move makes up to so many changes, and goes on for the second number of them without getting any better.
const LONGEST_CHAIN: usize = 40;
const CHAIN_PATIENCE: usize = 3;

/// After a better solution, only gains are taken for so many moves. It is then handed over.
const HOLD: u32 = 32;

/// The moves of the first cooling for each free variable, and the factor by which each is longer than the last.
const FIRST_COOLING: f64 = 100.0;
const COOLING_GROWTH: f64 = 1.3;

/// A cooling starts at a part of the usual rise in cost between these two, and ends at the last.
const HEATS: (f64, f64) = (0.03, 0.5);
const COLDEST: f64 = 0.01;

/// The limits are checked after so many steps.
const REPORT_STEPS: u64 = 20_000;

pub(crate) struct LocalSearch {
    now: Assignment,
    free: Vec<u32>,
    shown: Vec<Arg>,
    /// The sign that the model's objective has in the cost, the least cost so far, and the shown values that have it.
    sign: i64,
    record: Option<i64>,
    home: Vec<i64>,
    hold: u32,
    /// The usual rise in cost of a move that has one.
    unit: f64,
    /// As a part of that: the temperature, and what each move leaves of it. Then the moves of a cooling.
    heat: f64,
    cooling: f64,
    length: f64,
    rng: Pcg64Mcg,
    limits: Limits,
    _charge: Charge,
}

impl LocalSearch {
    /// `None` if the model has a constraint that it cannot judge or mend, or plainly no solution.
    pub(crate) fn new(model: &Model, goal: Option<Goal>, seed: u64) -> Result<Option<Self>> {
        let limits = model.manager.limits().clone();
        let Ok(reduced) = Reduced::of(model, goal)? else { return Ok(None) };
        let mut charge = limits.memory().reserve(model.bytes() + 2 * reduced.graph.bytes())?;
        let shown = model
            .numbers(&model.shown)?
            .into_iter()
            .map(|var| Arg::of(var, &reduced.vars))
            .collect();
        let free = Vec::from_iter(reduced.graph.free().map(|root| root as u32));
        let Some(now) =
            Assignment::new(reduced, &model.statement, &mut charge)?.filter(|_| !free.is_empty())
        else {
            return Ok(None);
        };
        Ok(Some(Self {
            now,
            length: FIRST_COOLING * free.len() as f64,
            free,
            shown,
            sign: if goal.is_some_and(|goal| goal.sense == Sense::Maximize) { -1 } else { 1 },
            record: None,
            home: Vec::new(),
            hold: 0,
            unit: 1.0,
            heat: 0.0,
            cooling: 1.0,
            rng: Pcg64Mcg::seed_from_u64(seed),
            limits,
            _charge: charge,
        }))
    }

    /// Takes the shown values of a solution that another method has found. If it is the best, the next cooling starts there.
    pub(crate) fn hear_solution(&mut self, value: i64, values: &[i64]) {
        if self.record.is_none_or(|record| self.sign * value < record) {
            (self.record, self.home, self.hold) = (Some(self.sign * value), values.to_vec(), 0);
        }
    }

    fn start_cooling(&mut self) {
        self.now.adopt(self.shown.iter().copied().zip(self.home.iter().copied()));
        self.heat = HEATS.0 * (HEATS.1 / HEATS.0).powf(self.rng.random());
        self.cooling = (COLDEST / self.heat).powf(1.0 / self.length);
        self.length *= COOLING_GROWTH;
    }

    /// What the changes since the last commit have added to the weighted violations and the cost, in usual rises.
    fn loss(&self) -> f64 {
        self.now.penalty_change()
            + if self.record.is_some() { self.now.cost_change() as f64 / self.unit } else { 0.0 }
    }

    /// Makes a change, and repairs what it breaks for as long as that promises anything. It leaves the best start of that chain
    /// in place, and returns it with its loss.
    fn try_chain(&mut self, first: Change, second: Option<Change>) -> (Vec<Change>, f64) {
        let released = self.now.value(first.root);
        let mut chain = Vec::from_iter([first].into_iter().chain(second));
        self.now.change(&chain);
        let (mut best, mut least_harm) =
            ((self.loss(), chain.len(), self.now.mark()), (self.now.harm(), chain.len()));
        while chain.len() < LONGEST_CHAIN.min(least_harm.1 + CHAIN_PATIENCE)
            && let Some(node) = self.now.newly_broken(&mut self.rng)
            && let Some(change) =
                Repairer::new(&self.now, &chain, Some(released), &mut self.rng).repair(node)
        {
            chain.push(change);
            self.now.change(&[change]);
            if self.now.harm() < least_harm.0
                || (self.now.harm() == least_harm.0
                    && self.now.is_mended(node)
                    && self.rng.random_ratio(7, 8))
            {
                least_harm = (self.now.harm(), chain.len());
            }
            if self.loss() < best.0 {
                best = (self.loss(), chain.len(), self.now.mark());
            }
        }
        self.now.undo(best.2);
        chain.truncate(best.1);
        (chain, best.0)
    }

    fn allowed_loss(&mut self) -> f64 {
        -self.heat * (1.0 - self.rng.random::<f64>()).ln()
    }

    /// Takes the best of a few repairs of a constraint if that is no loss, and else makes the constraint weigh more.
    fn mend(&mut self, node: u32) {
        let mut best: Option<(Vec<Change>, f64)> = None;
        for _ in 0..TRIES {
            if let Some(change) = Repairer::new(&self.now, &[], None, &mut self.rng).repair(node) {
                let tried = self.try_chain(change, None);
                self.now.undo(Default::default());
                best = best.filter(|best| best.1 <= tried.1).or(Some(tried));
            }
        }
        let (chain, loss) = best.unwrap_or((Vec::new(), f64::INFINITY));
        if loss <= self.allowed_loss() {
            self.now.change(&chain);
            self.now.commit();
        }
        if loss >= 0.0 {
            self.now.weigh_more(node);
        }
    }

    /// Tries another value for a free variable, or the value of another in exchange.
    fn wander(&mut self) {
        let &root = self.free.choose(&mut self.rng).expect("there are free variables");
        let mut repairer = Repairer::new(&self.now, &[], None, &mut self.rng);
        let (first, second) = match repairer.exchange(root) {
            Some([first, second]) => (first, Some(second)),
            None => (repairer.any_change(root), None),
        };
        let (_, loss) = self.try_chain(first, second);
        let rise = self.now.cost_change();
        if rise > 0 && self.now.harm() == 0 {
            self.unit += (rise as f64 - self.unit) / 64.0;
        }
        let is_taken = if self.hold > 0 {
            loss <= 0.0 && self.now.harm() == 0
        } else {
            loss <= self.allowed_loss()
        };
        if is_taken { self.now.commit() } else { self.now.undo(Default::default()) }
    }

    /// Searches until it has a solution that is new or better, or some time after `is_over` says so.
    pub(crate) fn advance(&mut self, is_over: &dyn Fn() -> bool) -> Result<Option<Vec<i64>>> {
        loop {
            if self.now.steps.get() >= REPORT_STEPS {
                self.limits.spend(self.now.steps.take() as usize)?;
                if is_over() {
                    return Ok(None);
                }
            }
            let broken = self.now.any_broken(&mut self.rng);
            if broken.is_none() {
                let cost = self.now.cost();
                if self.record.is_none_or(|record| cost < Some(record)) && self.hold == 0 {
                    self.hold = if self.record.is_some() { HOLD } else { 1 };
                }
                if self.hold == 1 {
                    (self.record, self.hold) = (cost, 0);
                    self.home = self.shown.iter().map(|&arg| self.now.at(arg)).collect();
                    return Ok(Some(self.home.clone()));
                }
            }
            if self.hold == 0 && self.record.is_some() && self.heat < COLDEST {
                self.start_cooling();
                continue;
            }
            match broken {
                Some(node)
                    if self.rng.random_ratio(if self.record.is_some() { 8 } else { 15 }, 16) =>
                {
                    self.mend(node)
                }
                _ => self.wander(),
            }
            (self.heat, self.hold) = (self.heat * self.cooling, self.hold.saturating_sub(1));
            self.now.age_weights();
        }
    }
}
