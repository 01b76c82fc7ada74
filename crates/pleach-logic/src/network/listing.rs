//! Lists the assignments of the counted variables that have a solution.
//!
//! It branches on those variables, and enters only the branches that have one. The last few variables are a [`Batch`].

use std::collections::VecDeque;
use std::sync::Mutex;

use pleach_base::{Team, lock};
use pleach_core::{Limits, Result};
use pleach_sat::Lit;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;

use super::arcs::{Arcs, Domains};
use super::batch::{Batch, Boolean};
use super::search::Searcher;
use super::{Lister, Network, Visit};
use crate::pace::Pace;

/// The pieces of work for each thread: enough that the last ends soon after the others.
const PIECES: usize = 128;

/// The paths of a forecast.
const MOST_PATHS: u32 = 200;

/// Consistent domains, and a solution within them.
#[derive(Clone, Copy)]
struct Branch<const W: usize> {
    domains: Domains<W>,
    solution: Domains<W>,
}

pub(super) struct Listing<const W: usize> {
    arcs: Box<Arcs<W>>,
    start: Option<Domains<W>>,
    counted: Vec<Boolean>,
    /// The most variables of a batch.
    batch: usize,
}

/// Has the threads do these pieces. Each keeps one searcher, as what that learns of the variables saves most of its steps.
fn share<T: Send, const W: usize>(
    pieces: Vec<T>,
    searcher: &Searcher<'_, W>,
    limits: &Limits,
    work: impl Fn(T, &mut Searcher<'_, W>, &mut Pace<'_>) -> Result<()> + Sync,
) -> Result<()> {
    let (team, pieces) = (Team::of(limits), Mutex::new(pieces));
    team.run(true, 0..team.size(), |_| {
        let (mut searcher, mut pace) = (searcher.clone(), Pace::new(limits));
        std::iter::from_fn(|| lock(&pieces).pop())
            .try_for_each(|piece| work(piece, &mut searcher, &mut pace))
    })
}

impl<const W: usize> Listing<W> {
    pub(super) fn boxed(network: Network<'_>) -> Result<Box<dyn Lister>> {
        let Network { encoding, counted, batch, charge } = network;
        charge.set(size_of::<Arcs<W>>())?;
        let arcs = Arcs::new(&encoding);
        Ok(Box::new(Self { start: arcs.start(&encoding.allowed), arcs, counted, batch }))
    }

    /// The branch of all solutions, if there is any.
    fn top(
        &self,
        searcher: &mut Searcher<'_, W>,
        pace: &mut Pace<'_>,
    ) -> Result<Option<Branch<W>>> {
        let Some(domains) = self.start else { return Ok(None) };
        Ok(searcher.solve(domains, pace)?.map(|solution| Branch { domains, solution }))
    }

    fn open(&self, domains: &Domains<W>) -> impl Iterator<Item = &Boolean> {
        self.counted.iter().filter(move |boolean| boolean.is_open(domains))
    }

    fn is_batch(&self, domains: &Domains<W>) -> bool {
        self.open(domains).nth(self.batch).is_none()
    }

    /// The branches of the most urgent counted variable that have a solution.
    fn split(
        &self,
        branch: &Branch<W>,
        searcher: &mut Searcher<'_, W>,
        pace: &mut Pace<'_>,
    ) -> Result<Vec<Branch<W>>> {
        let chosen = searcher
            .look_ahead(&branch.domains, self.open(&branch.domains).collect())
            .expect("it is no batch");
        pace.spend(2 * self.counted.len() as u64)?;
        let mut branches = Vec::new();
        for value in [false, true] {
            let mut domains = branch.domains;
            if searcher.remove(&mut domains, chosen.values[usize::from(!value)]) {
                searcher.solution = branch.solution;
                let is_solved = chosen.may_be(value, &branch.solution);
                let solution = if is_solved {
                    Some(branch.solution)
                } else {
                    searcher.solve(domains, pace)?
                };
                branches.extend(solution.map(|solution| Branch { domains, solution }));
            }
        }
        Ok(branches)
    }

    fn batch_of(&self, branch: &Branch<W>) -> Batch {
        let batch = Batch::new(self.open(&branch.domains).copied().collect());
        batch.note(batch.cube(&branch.solution)[1]);
        batch
    }

    fn report(
        &self,
        branch: &Branch<W>,
        batch: &Batch,
        visit: Visit<'_>,
        pace: &mut Pace<'_>,
    ) -> Result<()> {
        let fixed = self.counted.iter().filter(|boolean| !boolean.is_open(&branch.domains));
        let fixed = Vec::from_iter(fixed.map(|boolean| boolean.literal(&branch.domains)));
        let literals =
            Vec::from_iter(batch.booleans.iter().map(|boolean| Lit::new(boolean.var, true)));
        let found = Vec::from_iter(batch.found());
        pace.spend((2 * self.counted.len() + 10 * found.len()) as u64)?;
        visit(&fixed, &literals, &found)
    }

    /// Lists a branch on one thread.
    fn list_alone(
        &self,
        top: Branch<W>,
        searcher: &mut Searcher<'_, W>,
        visit: Visit<'_>,
        pace: &mut Pace<'_>,
    ) -> Result<()> {
        let mut stack = vec![top];
        while let Some(branch) = stack.pop() {
            if self.is_batch(&branch.domains) {
                let batch = self.batch_of(&branch);
                searcher.cover(branch.domains, &batch, pace)?;
                self.report(&branch, &batch, visit, pace)?;
            } else {
                stack.extend(self.split(&branch, searcher, pace)?);
            }
        }
        Ok(())
    }

    /// Domains that together have the solutions of these, and are about so many.
    fn divide(
        domains: Domains<W>,
        count: usize,
        searcher: &mut Searcher<'_, W>,
    ) -> Vec<Domains<W>> {
        let (mut open, mut solved) = (VecDeque::from([domains]), Vec::new());
        while let Some(domains) = open.pop_front() {
            match searcher.choose(&domains).filter(|_| open.len() + solved.len() < count) {
                None => solved.push(domains),
                Some(sides) => open.extend(sides.into_iter().filter_map(|values| {
                    let mut side = domains;
                    searcher.remove(&mut side, values).then_some(side)
                })),
            }
        }
        solved
    }
}

impl<const W: usize> Lister for Listing<W> {
    /// Knuth's estimate: a random path down the tree stands for all like it.
    fn forecast(&self, steps: u64, pace: &mut Pace<'_>, forecast: &mut Option<f64>) -> Result<()> {
        let (mut searcher, mut rng) = (Searcher::new(&self.arcs), Pcg64Mcg::seed_from_u64(0));
        let (end, mut total) = (pace.steps() + steps, 0.0);
        let Some(top) = self.top(&mut searcher, pace)? else {
            *forecast = Some(pace.steps() as f64);
            return Ok(());
        };
        for paths in 1..=MOST_PATHS {
            let (mut branches, mut alike) = (vec![top], 1.0);
            while let Some(&branch) = branches.choose(&mut rng) {
                let before = pace.steps();
                alike *= branches.len() as f64;
                if self.is_batch(&branch.domains) {
                    searcher.cover(branch.domains, &self.batch_of(&branch), pace)?;
                    branches.clear();
                } else {
                    branches = self.split(&branch, &mut searcher, pace)?;
                }
                total += alike * (pace.steps() - before) as f64;
            }
            *forecast = Some(total / f64::from(paths));
            if pace.steps() >= end {
                break;
            }
        }
        Ok(())
    }

    fn list(&self, visit: Visit<'_>, pace: &mut Pace<'_>) -> Result<()> {
        let (limits, mut searcher) = (pace.limits, Searcher::new(&self.arcs));
        let Some(top) = self.top(&mut searcher, pace)? else { return Ok(()) };
        let team = Team::of(limits);
        if team.size() == 1 {
            return self.list_alone(top, &mut searcher, visit, pace);
        }
        let (mut branches, mut batches, pieces) =
            (VecDeque::from([top]), Vec::new(), PIECES * team.size());
        while branches.len() + batches.len() < pieces
            && let Some(branch) = branches.pop_front()
        {
            if self.is_batch(&branch.domains) {
                batches.push(branch);
            } else {
                branches.extend(self.split(&branch, &mut searcher, pace)?);
            }
        }
        // To share a batch costs more steps, so the threads do that only where there are too few to go round.
        if branches.is_empty() && batches.len() < 2 * team.size() {
            for branch in batches.drain(..) {
                let (batch, parts) =
                    (self.batch_of(&branch), Self::divide(branch.domains, pieces, &mut searcher));
                share(parts, &searcher, limits, |part, searcher, pace| {
                    searcher.cover(part, &batch, pace)
                })?;
                self.report(&branch, &batch, visit, pace)?;
            }
        }
        batches.extend(branches);
        share(batches, &searcher, limits, |branch, searcher, pace| {
            self.list_alone(branch, searcher, visit, pace)
        })
    }
}
