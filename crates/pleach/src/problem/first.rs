//! The first few solutions, or the best few, for which searches race the builders.
//!
//! A search is asked for a number of solutions. If the caller wants more than that, a new race is for several times as many,
//! and those that were handed out before are passed over. Once a builder wins, its result gives all the rest.

use std::sync::Arc;

use pleach_base::Set;
use pleach_core::Charge;

use super::Problem;
use super::engines::first::{Sparse, Wanted, dense, sparse};
use super::engines::offer::{Answer, Task};
use super::error::Result;
use super::prices::Prices;
use super::solution::{Solution, Solutions};

/// Each race is for so many times the solutions of the last. All races together then cost little more than the last one.
const GROWTH: usize = 4;

struct Races {
    problem: Problem,
    prices: Option<Arc<Prices>>,
    /// How many solutions the last race was for, what it gave, and whether that is all there are.
    count: usize,
    solutions: Solutions,
    is_complete: bool,
    handed_out: Set<Sparse>,
    charge: Charge,
}

impl Races {
    fn run(&mut self) -> Result<()> {
        let (problem, prices) = (&self.problem, self.prices.clone());
        let wanted = Wanted { count: self.count, prices: prices.as_deref() };
        (self.solutions, self.is_complete) = match problem.answer(Task::First(wanted))? {
            Answer::First(found, rest) => {
                let names = problem.question()?.names(problem.source_names()?);
                let (variables, is_complete) =
                    (names.shown().len(), rest.is_some() || found.len() < self.count);
                let priced = move |found: Sparse| {
                    let numbers = dense(&found, variables);
                    (prices.as_ref().map(|prices| prices.cost(&numbers)), numbers)
                };
                let all = found.into_iter().map(Ok).chain(rest.into_iter().flatten());
                let all = all.map(move |found| found.map(&priced));
                (Solutions::new(&names, Box::new(all)), is_complete)
            }
            other => {
                let compiled = other.compiled();
                let solutions = match &prices {
                    Some(prices) => {
                        problem.cheapest(&compiled, Some(prices.costs.clone()), prices.sense)?
                    }
                    None => Solutions::new(compiled.names(), compiled.solutions()?),
                };
                (solutions, true)
            }
        };
        Ok(())
    }

    fn next(&mut self) -> Result<Option<Solution>> {
        loop {
            match self.solutions.next().transpose()? {
                found if self.is_complete && self.handed_out.is_empty() => return Ok(found),
                None if self.is_complete => return Ok(None),
                None => {
                    self.count = self.count.saturating_mul(GROWTH);
                    self.run()?;
                }
                Some(solution) => {
                    let key = sparse(&solution.numbers[..solution.names.shown().len()]);
                    let is_new = if self.is_complete {
                        !self.handed_out.remove(&key)
                    } else {
                        self.charge.add(2 * size_of::<Sparse>() + size_of_val(&key[..]))?;
                        self.handed_out.insert(key)
                    };
                    if is_new {
                        return Ok(Some(solution));
                    }
                }
            }
        }
    }
}

impl Problem {
    /// Every solution, from the best on if there are prices. The caller expects to take `count` of them.
    pub(super) fn raced(&self, count: usize, prices: Option<Prices>) -> Result<Solutions> {
        let mut races = Races {
            problem: self.clone(),
            prices: prices.map(Arc::new),
            count: count.max(1),
            solutions: Solutions { found: Box::new(std::iter::empty()) },
            is_complete: false,
            handed_out: Set::default(),
            charge: self.manager().limits().memory().charge(),
        };
        races.run()?;
        if races.is_complete {
            return Ok(races.solutions);
        }
        let mut races = Some(races);
        let found = std::iter::from_fn(move || {
            let found = races.as_mut()?.next().transpose();
            races.take_if(|_| !matches!(found, Some(Ok(_))));
            found
        });
        Ok(Solutions { found: Box::new(found) })
    }

    /// So many solutions, or all if there are fewer. A search races the builders for them, so they may come where
    /// [`solutions`](Self::solutions) would take too long, and then need not be the first of those.
    pub fn first_solutions(&self, count: usize) -> Result<Solutions> {
        self.check_names()?;
        Ok(Solutions { found: Box::new(self.raced(count, None)?.take(count)) })
    }
}
