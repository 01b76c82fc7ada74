//! Searching, with the model's annotations and its objective.

use std::borrow::Cow;

use pleach_base::{Map, Set};
use pleach_core::{Error, Manager, Result};
use pleach_solver::{Branching, SearchStats, Solution, Solver, ValueOrder};

use crate::answer::Answer;
use crate::domain::{Domain, ENDLESS, Span};
use crate::fold::{Folded, NARROW};
use crate::post::Posted;
use crate::problem::FlatZinc;

/// A reach that leaves out no value.
const WHOLE_REACH: i128 = 1 << 64;

/// How far from 0, or from the bound that it has, each search in turn takes an integer that lacks one.
/// Small values come first, as they leave room for the arithmetic of a model's output item.
const REACHES: [i128; 3] = [i32::MAX as i128, 1 << 47, WHOLE_REACH];

/// How [`FlatZinc::solve`] searches.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SolveOptions {
    /// Whether to pass over the model's search annotations.
    pub is_free: bool,
    /// The seed of random choices.
    pub seed: Option<u64>,
}

/// How a search ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether there is no other solution, or no better one.
    pub is_complete: bool,
    /// Whether the budget ended it.
    pub was_stopped: bool,
    /// Whether an integer had no bound, and only some of its values were searched. Such a search is
    /// never complete.
    pub was_clamped: bool,
    /// Its work.
    pub stats: SearchStats,
}

impl FlatZinc {
    /// The annotations that a search follows.
    fn followed(&self, options: &SolveOptions) -> &[(Vec<usize>, Branching, ValueOrder)] {
        if options.is_free { &[] } else { &self.phases }
    }

    fn solver(&self, posted: &mut Posted, options: &SolveOptions) -> Result<Solver> {
        let phases = self.followed(options);
        let mut branched = Vec::new();
        for (vars, branching, _) in phases {
            let is_by_value =
                matches!(branching, Branching::SmallestValue | Branching::LargestValue);
            let mut own = Vec::new();
            for &var in vars {
                own.extend(posted.branch_vars(var, is_by_value)?);
            }
            branched.push(own);
        }
        let mut solver = posted.model.solver()?;
        // A seed brings restarts, which only help a search that changes from one run to the next.
        if phases.iter().any(|phase| phase.2 == ValueOrder::Random)
            || (phases.is_empty() && (options.is_free || options.seed.is_some()))
        {
            solver = solver.seed(options.seed.unwrap_or(0));
        }
        for (vars, (_, branching, values)) in branched.iter().zip(phases) {
            solver.branch_first(vars, *branching, *values)?;
        }
        Ok(solver)
    }

    /// Calls `visit` with each solution, or with each better one if there is an objective, until it
    /// returns false. A budget that ends is no error.
    pub fn solve<'a>(
        &'a self,
        manager: &Manager,
        options: &SolveOptions,
        mut visit: impl FnMut(Answer<'a>) -> bool,
    ) -> Result<Verdict> {
        let mut verdict = Verdict {
            is_complete: false,
            was_stopped: false,
            was_clamped: false,
            stats: SearchStats::default(),
        };
        let outcome = match self.goal {
            Some((_, is_maximum)) => {
                self.find_optimum(manager, (options, is_maximum), &mut visit, &mut verdict)
            }
            None => self.run_search(manager, options, &mut visit, &mut verdict),
        };
        match outcome {
            Ok(true) => Ok(Verdict { is_complete: true, was_clamped: false, ..verdict }),
            Ok(false) => Ok(verdict),
            Err(Error::Stopped(_)) => Ok(Verdict { was_stopped: true, ..verdict }),
            Err(error) => Err(error),
        }
    }

    /// Searches in ever wider windows while an integer lacks a bound. Returns whether the search is
    /// complete, which the end of a window never shows. It is where no bound is lacking, perhaps once
    /// the objective has to beat the best so far, or where all 64 bits give nothing new.
    pub(crate) fn run_search<'a>(
        &'a self,
        manager: &Manager,
        options: &SolveOptions,
        visit: &mut dyn FnMut(Answer<'a>) -> bool,
        verdict: &mut Verdict,
    ) -> Result<bool> {
        let objective = self.goal.map(|goal| goal.0);
        let branched =
            Vec::from_iter(self.followed(options).iter().flat_map(|own| &own.0).copied());
        let mut model = Cow::Borrowed(self);
        // The windows of the search before, whose solutions have been visited.
        let mut searched: Option<Map<usize, Span>> = None;
        for reach in REACHES {
            let mut folded = Folded::new(&model, objective, &branched, manager)?;
            if folded.is_refuted() {
                return Ok(true);
            } else if folded.open.is_empty() {
                return self.search_folded(folded, manager, options, visit, &mut verdict.stats);
            }
            verdict.was_clamped = true;
            let mut windows = Map::default();
            for open in &folded.open {
                let domain = &mut folded.domains[open.var];
                let (least, most) = open.window(domain.span(), reach);
                *domain = domain.intersection(&Domain::range(least, most));
                windows.insert(open.var, (least, most));
            }
            let mut best = None;
            let mut visit_new = |answer: Answer<'a>| {
                if objective.is_none() && searched.as_ref().is_some_and(|old| answer.is_within(old))
                {
                    return true;
                }
                best = answer.objective;
                // From here on it is the size of integers that would end the search, not the model.
                visit(answer) && reach < WHOLE_REACH
            };
            if !self.search_folded(folded, manager, options, &mut visit_new, &mut verdict.stats)? {
                return Ok(false);
            }
            searched = Some(windows);
            if let (Some((objective, is_maximum)), Some(best)) = (self.goal, best) {
                let (least, most) =
                    if is_maximum { (best + 1, ENDLESS) } else { (-ENDLESS, best - 1) };
                let domain = &mut model.to_mut().domains[objective];
                *domain = domain.intersection(&Domain::range(least, most));
            }
        }
        Ok(true)
    }

    /// Returns whether the search went through all of `folded`.
    fn search_folded<'a>(
        &'a self,
        mut folded: Folded,
        manager: &Manager,
        options: &SolveOptions,
        visit: &mut dyn FnMut(Answer<'a>) -> bool,
        all: &mut SearchStats,
    ) -> Result<bool> {
        let objective = self.goal.map(|goal| goal.0);
        folded.drop_named_sums(false);
        let arrangement = folded.arrange(self, false);
        let mut posted = Posted::new(folded, &arrangement.roots, NARROW, manager)?;
        let mut solver = self.solver(&mut posted, options)?;
        let answer = |solution: &Solution| {
            let value = |&var: &usize| posted.value(var, solution.values());
            Answer {
                model: self,
                values: self.outputs.iter().flat_map(|output| &output.vars).map(value).collect(),
                objective: objective.as_ref().map(value),
            }
        };
        let outcome = match self.goal {
            Some((objective, is_maximum)) => {
                optimize(&mut solver, &posted, (objective, is_maximum), &mut |solution| {
                    visit(answer(solution))
                })
            }
            None => {
                // Helpers that are not determined can give one solution in several ways.
                let (mut met, mut charge) = (Set::default(), manager.limits().memory().charge());
                let mut goes_on = |solution: Result<Solution>| {
                    let answer = answer(&solution?);
                    charge.set(met.len() * (size_of_val(&answer.values[..]) + 64))?;
                    Ok((!arrangement.is_determined && !met.insert(answer.values.clone()))
                        || visit(answer))
                };
                solver
                    .solutions()
                    .map(&mut goes_on)
                    .find(|goes_on| *goes_on != Ok(true))
                    .unwrap_or(Ok(true))
            }
        };
        let own = solver.stats();
        all.nodes += own.nodes;
        all.failures += own.failures;
        all.propagations += own.propagations;
        all.restarts += own.restarts;
        outcome
    }
}

/// Settles the objective's digits one after another, each by branch and bound.
fn optimize(
    solver: &mut Solver,
    posted: &Posted,
    (objective, is_maximum): (usize, bool),
    visit: &mut dyn FnMut(&Solution) -> bool,
) -> Result<bool> {
    let (mut best, mut goes_on) = (None, true);
    for digit in posted.vars_of(objective) {
        let optimum = solver.improve(digit, is_maximum, |solution| {
            let value =
                posted.value(objective, solution.values()) * if is_maximum { 1 } else { -1 };
            goes_on = best >= Some(value) || visit(solution);
            best = best.max(Some(value));
            goes_on
        })?;
        match optimum {
            None => return Ok(true),
            Some(optimum) if optimum.is_proved => solver.assign(digit, optimum.solution[digit])?,
            Some(_) if goes_on => return Err(pleach_core::Stop::Deadline.into()),
            Some(_) => return Ok(false),
        }
    }
    Ok(true)
}
