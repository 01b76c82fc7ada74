//! Searching, with the model's annotations and its objective.

use std::ops::RangeInclusive;

use pleach_core::{Error, Result};

use super::{Assignment, NamedModel};
use crate::engine::SearchStats;
use crate::portfolio::{Wanted, search, search_from};
use crate::solution::{Bounds, Goal, News, Solution};
use crate::variable::IntVar;

/// A reach that leaves out no value.
const WHOLE_REACH: i128 = 1 << 64;

/// How far from 0, or from the bound that it has, each search in turn takes an integer that lacks one.
/// Small values come first, as they leave room for the arithmetic of a model's output item.
const REACHES: [i128; 3] = [i32::MAX as i128, 1 << 47, WHOLE_REACH];

/// How a model is searched.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SolveOptions {
    /// Whether the model's search annotations are only advice.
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
    /// Whether an integer had no bound, or none within 64 bits, so that only some of its values were
    /// searched. Such a search is never complete.
    pub was_clamped: bool,
    /// Where the optimum lies, if there is an objective and no integer was cut short.
    pub bounds: Option<Bounds>,
    /// Its work.
    pub stats: SearchStats,
    /// Which integer that was, and what to do about it.
    complaint: String,
}

impl Verdict {
    /// Fails with the name of the integer if the search [was clamped](Self::was_clamped). Its last solution is
    /// then no proved optimum, and a lack of solutions shows nothing.
    pub fn check_bounded(&self) -> Result<()> {
        if self.was_clamped { Err(Error::InvalidArgument(self.complaint.clone())) } else { Ok(()) }
    }
}

impl NamedModel {
    /// Calls `visit` with each solution, or with each better one if there is an objective, until it
    /// returns false. A budget that ends is no error.
    pub fn solve(
        &self,
        options: &SolveOptions,
        visit: &mut dyn FnMut(Assignment) -> bool,
    ) -> Result<Verdict> {
        self.solve_watching(options, visit, &mut drop)
    }

    /// The same, with a call of `watch` whenever the best value or the bound improves. For a solution, that comes first.
    pub fn solve_watching(
        &self,
        options: &SolveOptions,
        visit: &mut dyn FnMut(Assignment) -> bool,
        watch: &mut dyn FnMut(Bounds),
    ) -> Result<Verdict> {
        let mut verdict = Verdict {
            is_complete: false,
            was_stopped: false,
            was_clamped: false,
            bounds: None,
            stats: SearchStats::default(),
            complaint: String::new(),
        };
        // A bound on integers of 64 bits says nothing where larger ones could do better.
        let may_bound =
            self.goal.is_some() && self.find_overflow(&self.model).is_ok_and(|it| it.is_none());
        let values =
            |goal: Goal| self.model.domain(goal.objective).map(|values| goal.first_bounds(&values));
        let (mut bounds, mut is_bounded) = (self.goal.map(values).transpose()?, false);
        let mut hear = |news: News<'_>| {
            is_bounded |= may_bound && matches!(news, News::Bound(_));
            if let (Some(goal), Some(bounds)) = (self.goal, &mut bounds)
                && goal.narrow(bounds, &news)
                && is_bounded
            {
                watch(*bounds);
            }
            let News::Solution(solution) = news else { return true };
            visit(self.assignment(solution))
        };
        let ended = self.search_in_windows(options, &mut hear, &mut verdict);
        let best = bounds.and_then(|bounds| bounds.best);
        verdict.bounds = bounds.filter(|_| is_bounded);
        let judge =
            |is_exhausted| if is_exhausted { self.judge(best, &mut verdict) } else { Ok(()) };
        match ended.and_then(judge) {
            Ok(()) => Ok(verdict),
            Err(Error::Stopped(_)) => Ok(Verdict { was_stopped: true, ..verdict }),
            Err(error) => Err(error),
        }
    }

    /// A search that has run out is complete, unless a further or better solution could need over 64 bits.
    fn judge(&self, best: Option<i64>, verdict: &mut Verdict) -> Result<()> {
        let mut model = self.model.clone();
        let mut overflow = self.find_overflow(&model)?;
        if let (Some(_), Some(goal), Some(best)) = (&overflow, self.goal, best) {
            model.sum_in(&[(1, goal.objective)], goal.better_than(best))?;
            overflow = self.find_overflow(&model)?;
        }
        (verdict.is_complete, verdict.was_clamped) = (overflow.is_none(), overflow.is_some());
        verdict.complaint = overflow.unwrap_or_default();
        verdict.bounds = best
            .filter(|_| verdict.is_complete)
            .map(|best| Bounds { best: Some(best), bound: best });
        Ok(())
    }

    /// Searches in ever wider windows while an integer lacks a bound. Returns whether the search is
    /// complete, which the end of a window never shows. It is where no bound is lacking, perhaps once
    /// the objective has to beat the best so far, or where all 64 bits give nothing new.
    fn search_in_windows(
        &self,
        options: &SolveOptions,
        hear: &mut dyn FnMut(News<'_>) -> bool,
        verdict: &mut Verdict,
    ) -> Result<bool> {
        let (mut model, shown) = self.for_search()?;
        let wanted = Wanted { goal: self.goal, is_free: options.is_free, seed: options.seed };
        // The windows of the search before, whose solutions have been visited.
        let mut searched: Option<Vec<(IntVar, RangeInclusive<i64>)>> = None;
        for reach in REACHES {
            let open = self.find_open(&model, &shown)?;
            if open.is_empty() {
                return search_from(&model, wanted, None, &mut verdict.stats, hear);
            }
            verdict.was_clamped = true;
            verdict.complaint = match self.find_overflow(&model)? {
                Some(overflow) => overflow,
                None => self.lacks_bounds(open[0].var),
            };
            let windows = Vec::from_iter(open.iter().map(|open| (open.var, open.window(reach))));
            let mut clamped = model.clone();
            for (var, window) in &windows {
                clamped.restrict(*var, window.clone())?;
            }
            let mut best = None;
            let mut visit_new = |solution: &Solution| {
                if let Some(goal) = self.goal {
                    best = Some(goal.better_than(solution[goal.objective]));
                } else if let Some(old) = &searched
                    && old.iter().all(|(var, window)| window.contains(&solution[*var]))
                {
                    return true;
                }
                // From here on it is the size of integers that would end the search, not the model.
                hear(News::Solution(solution)) && reach < WHOLE_REACH
            };
            if !search(&clamped, wanted, &mut verdict.stats, &mut visit_new)? {
                return Ok(false);
            }
            searched = Some(windows);
            if let (Some(goal), Some(better)) = (self.goal, best) {
                model.restrict(goal.objective, better)?;
            }
        }
        Ok(true)
    }
}
