//! One thread of the search: it branches, splits, and adds up.

use pleach_base::{Charge, with_bit_instructions};
use pleach_core::Result;
use pleach_sat::Solver;

use super::Shared;
use super::branching::Branching;
use super::split::Splitter;
use super::strand::{Loan, Stage, Strand};
use super::witness::Witness;
use crate::measure::Measure;
use crate::pace::Pace;

/// What a branch costs beside its propagation and its split, in steps.
const BRANCH_STEPS: u64 = 60;

/// Why a worker stopped on a strand.
pub(super) enum Halt<V> {
    /// It has its value, or no solution.
    Done(Option<V>),
    Needs(Loan),
    /// The steps are spent, or the pool is closed.
    Paused,
}

/// What each thread has of its own.
#[derive(Clone)]
pub(super) struct Tools {
    pub(super) solver: Solver,
    pub(super) splitter: Splitter,
    pub(super) witness: Witness,
    pub(super) branching: Branching,
}

pub(super) struct Worker<'a, M: Measure> {
    shared: &'a Shared<'a, M>,
    pub(super) tools: Tools,
    charge: Charge,
}

impl<'a, M: Measure> Worker<'a, M> {
    pub(super) fn new(shared: &'a Shared<'a, M>, tools: Tools) -> Self {
        Self { shared, tools, charge: shared.limits.memory().charge() }
    }

    /// Makes the solver's trail that of a strand that was put aside.
    pub(super) fn take_up(&mut self, strand: &mut Strand<M::Value>) {
        let (solver, mut next) = (&mut self.tools.solver, 0);
        solver.backtrack(0);
        for frame in &mut strand.frames {
            for &literal in &strand.trail[std::mem::replace(&mut next, frame.level)..frame.level] {
                if !solver.trail().is_true(literal) {
                    let is_consistent = solver.decide(literal);
                    assert!(is_consistent, "a branch that has a solution has no conflict");
                }
            }
            frame.level = solver.trail().level();
        }
    }

    /// Works on a strand, and on whatever the pool has after it, until that closes. Returns the value of
    /// the first strand if that ends here.
    pub(super) fn serve(
        &mut self,
        mut present: Option<Strand<M::Value>>,
        pace: &mut Pace<'_>,
    ) -> Result<Option<Option<M::Value>>> {
        let pool = &self.shared.pool;
        let mut next = None;
        loop {
            let mut strand = match present.take() {
                Some(strand) => strand,
                None => {
                    let Some(mut strand) = next.take().or_else(|| pool.take()) else {
                        return Ok(None);
                    };
                    self.take_up(&mut strand);
                    strand
                }
            };
            next = match (self.run(&mut strand, pace, u64::MAX)?, strand.loan) {
                (Halt::Paused, _) => return Ok(None),
                (Halt::Done(value), None) => return Ok(Some(value)),
                (Halt::Done(value), Some(loan)) => pool.answer(loan, value),
                (Halt::Needs(loan), _) => {
                    strand.put_aside(self.tools.solver.trail());
                    pool.keep(strand, loan)
                }
            };
        }
    }

    /// Works on a strand that it has taken up, until `pace` has taken `steps` at the most.
    pub(super) fn run(
        &mut self,
        strand: &mut Strand<M::Value>,
        pace: &mut Pace<'_>,
        steps: u64,
    ) -> Result<Halt<M::Value>> {
        let Shared { pool, tuning, .. } = self.shared;
        loop {
            let end = steps.min(pace.steps() + tuning.lending_steps);
            let halt = with_bit_instructions(
                #[inline(always)]
                || self.advance(strand, pace, end),
            )?;
            if !matches!(halt, Halt::Paused) || pace.steps() >= steps || pool.is_closed() {
                return Ok(halt);
            }
            self.charge.set(self.tools.solver.bytes())?;
            if pool.wants_work() {
                pool.borrow_from(strand, self.tools.solver.trail())?;
            }
        }
    }

    #[inline(always)]
    fn advance(
        &mut self,
        strand: &mut Strand<M::Value>,
        pace: &mut Pace<'_>,
        steps: u64,
    ) -> Result<Halt<M::Value>> {
        let Shared { graph, measure, cache, pool, .. } = self.shared;
        while pace.steps() < steps {
            let depth = strand.frames.len() - 1;
            let frame = &mut strand.frames[depth];
            let floor = frame.floor;
            let branch = match frame.stage {
                Stage::Due => {
                    if self.enter(strand, pace)? {
                        continue;
                    }
                    None
                }
                Stage::Lent(loan) => match pool.collect(loan) {
                    Some(answer) => answer,
                    None => return Ok(Halt::Needs(loan)),
                },
                Stage::Open if strand.waiting.len() > floor.waiting => {
                    if let Some(part) = strand.waiting.pop().filter(|part| !part.is_empty()) {
                        let Tools { solver, witness, branching, .. } = &mut self.tools;
                        let var = branching.choose(graph, solver, &strand.words[part.clone()]);
                        let level = solver.trail().level();
                        strand.open(part, Some(witness.literal(var)), Some(Stage::Due), level);
                    }
                    continue;
                }
                Stage::Open => {
                    while let Some(&loan) = frame.lent.last() {
                        let Some(answer) = pool.collect(loan) else { return Ok(Halt::Needs(loan)) };
                        strand.values.push(answer.expect("a part that waits has a solution"));
                        frame.lent.pop();
                    }
                    let (literals, free) =
                        (&strand.literals[floor.literals..], &strand.free[floor.free..]);
                    Some(measure.product(literals, free, strand.values[floor.values..].iter())?)
                }
            };
            strand.truncate(floor);
            let frame = &mut strand.frames[depth];
            self.tools.solver.backtrack(frame.level);
            let sum = match (frame.sum.take(), branch) {
                (Some(first), Some(second)) => Some(measure.sum([&first, &second].into_iter())?),
                (first, second) => first.or(second),
            };
            if let Some(next) = frame.next.take() {
                (frame.stage, frame.literal, frame.sum) =
                    (next, frame.literal.map(|own| !own), sum);
            } else if depth == 0 {
                return Ok(Halt::Done(sum));
            } else {
                let value = sum.expect("a part that waits has a solution");
                cache.put(&strand.words[frame.part.clone()], value.clone());
                strand.frames.pop();
                strand.values.push(value);
            }
        }
        Ok(Halt::Paused)
    }

    /// Makes the last frame's literal true, and splits its part. Returns false if that has no solution.
    #[inline(always)]
    fn enter(&mut self, strand: &mut Strand<M::Value>, pace: &mut Pace<'_>) -> Result<bool> {
        let Shared { graph, cache, .. } = self.shared;
        let Tools { solver, splitter, witness, branching } = &mut self.tools;
        let depth = strand.frames.len() - 1;
        let is_fresh = depth > 0 && strand.frames[depth - 1].is_fresh;
        let frame = &strand.frames[depth];
        let (part, floor) = (frame.part.clone(), frame.floor);
        let mut is_witnessed = is_fresh && frame.next.is_some();
        let start = if is_fresh { solver.trail().literals().len() } else { 0 };
        let before = solver.work();
        let is_consistent = frame.literal.is_none_or(|literal| solver.decide(literal));
        pace.spend(solver.work() - before + BRANCH_STEPS + std::mem::take(&mut branching.work))?;
        if !is_consistent {
            return Ok(false);
        }
        loop {
            let assigned = &solver.trail().literals()[start..];
            splitter.split(graph, &strand.words[part.clone()], assigned, is_fresh);
            pace.spend(std::mem::take(&mut splitter.work))?;
            for smaller in splitter.parts() {
                if let Some(value) = cache.get(smaller) {
                    strand.values.push(value);
                } else {
                    let start = strand.words.len();
                    strand.words.extend(smaller.iter().copied())?;
                    strand.waiting.push(start..strand.words.len());
                }
            }
            // A part that is in the cache has a solution.
            if is_witnessed || (strand.waiting.len() == floor.waiting && !splitter.has_hidden_part)
            {
                break;
            }
            let (whole, assigned) = (&strand.words[part.clone()], solver.trail().literals().len());
            if !witness.renew(graph, solver, whole, is_fresh.then_some(start), pace)? {
                return Ok(false);
            }
            if solver.trail().literals().len() == assigned {
                break;
            }
            is_witnessed = true;
            strand.truncate(floor);
        }
        strand.literals.extend(&splitter.literals);
        strand.free.extend(&splitter.free);
        let frame = &mut strand.frames[depth];
        (frame.stage, frame.is_fresh) = (Stage::Open, true);
        Ok(true)
    }
}
