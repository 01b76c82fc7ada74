//! One thread of the search: it branches, splits, and adds up.

use std::ops::Not;

use pleach_base::{Charge, Packed, with_bit_instructions};
use pleach_core::Result;
use pleach_sat::{Lit, Solver};

use super::Shared;
use super::branching::Branching;
use super::split::Splitter;
use super::task::{Frame, Loan, Stage, Task};
use super::witness::Witness;
use crate::measure::Measure;
use crate::pace::Pace;

/// What a branch costs beside its propagation and its split, in steps.
const BRANCH_STEPS: u64 = 60;

/// Why a worker stopped on a task.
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

impl<'a, V: Clone + Packed, M: Measure<Value = V>> Worker<'a, M> {
    pub(super) fn new(shared: &'a Shared<'a, M>, tools: Tools) -> Self {
        Self { shared, tools, charge: shared.limits.memory().charge() }
    }

    /// Makes the solver's trail that of a task that was put aside: `next`, or else one from the pool.
    fn take_up(&mut self, next: Option<Task<V>>) -> Option<Task<V>> {
        let mut task = next.or_else(|| self.shared.pool.take())?;
        let (solver, mut next) = (&mut self.tools.solver, 0);
        solver.backtrack(0);
        for frame in &mut task.frames {
            for &literal in &task.trail[std::mem::replace(&mut next, frame.level)..frame.level] {
                if !solver.trail().is_true(literal) {
                    let is_consistent = solver.decide(literal);
                    assert!(is_consistent, "a branch that has a solution has no conflict");
                }
            }
            frame.level = solver.trail().level();
        }
        Some(task)
    }

    /// Works on a task, and on whatever the pool has after it, until that closes. Returns the value of
    /// the first task if that ends here.
    pub(super) fn serve(
        &mut self,
        first: Option<Task<V>>,
        pace: &mut Pace<'_>,
    ) -> Result<Option<Option<V>>> {
        let pool = &self.shared.pool;
        let mut present = first.or_else(|| self.take_up(None));
        while let Some(mut task) = present {
            let next = match (self.run(&mut task, pace, u64::MAX)?, task.loan) {
                (Halt::Paused, _) => return Ok(None),
                (Halt::Done(value), None) => return Ok(Some(value)),
                (Halt::Done(value), Some(loan)) => pool.answer(loan, value),
                (Halt::Needs(loan), _) => {
                    task.put_aside(self.tools.solver.trail());
                    pool.keep(task, loan)
                }
            };
            present = self.take_up(next);
        }
        Ok(None)
    }

    /// Works on a task that it has taken up, until `pace` has taken `steps` at the most.
    pub(super) fn run(
        &mut self,
        task: &mut Task<V>,
        pace: &mut Pace<'_>,
        steps: u64,
    ) -> Result<Halt<V>> {
        let Shared { pool, tuning, .. } = self.shared;
        loop {
            let end = steps.min(pace.steps() + tuning.lending_steps);
            let halt = with_bit_instructions(
                #[inline(always)]
                || self.advance(task, pace, end),
            )?;
            if !matches!(halt, Halt::Paused) || pace.steps() >= steps || pool.is_closed() {
                return Ok(halt);
            }
            self.charge.set(self.tools.solver.bytes())?;
            if pool.wants_work() {
                pool.borrow_from(task, self.tools.solver.trail())?;
            }
        }
    }

    #[inline(always)]
    fn advance(&mut self, task: &mut Task<V>, pace: &mut Pace<'_>, steps: u64) -> Result<Halt<V>> {
        let Shared { graph, measure, cache, pool, .. } = self.shared;
        while pace.steps() < steps {
            let depth = task.frames.len() - 1;
            let Frame { stage, floor, .. } = task.frames[depth];
            let branch = match stage {
                Stage::Due if self.enter(task, pace)? => continue,
                Stage::Due => None,
                Stage::Lent(loan) => match pool.collect(loan) {
                    Some(answer) => answer,
                    None => return Ok(Halt::Needs(loan)),
                },
                Stage::Open if task.waiting.len() > floor.waiting => {
                    if let Some(part) = task.waiting.pop().filter(|part| !part.is_empty()) {
                        let Tools { solver, witness, branching, .. } = &mut self.tools;
                        let var = branching.choose(graph, solver, &task.words[part.clone()]);
                        task.open(part, Some(witness.literal(var)), solver.trail().level());
                    }
                    continue;
                }
                Stage::Open => {
                    let frame = &mut task.frames[depth];
                    while let Some(&loan) = frame.lent.last() {
                        let Some(answer) = pool.collect(loan) else { return Ok(Halt::Needs(loan)) };
                        task.values.push(answer.expect("a part that waits has a solution"));
                        frame.lent.pop();
                    }
                    let (literals, free) =
                        (&task.literals[floor.literals..], &task.free[floor.free..]);
                    Some(measure.product(literals, free, task.values[floor.values..].iter())?)
                }
            };
            task.truncate(floor);
            let frame = &mut task.frames[depth];
            self.tools.solver.backtrack(frame.level);
            self.tools.witness.undo_to(frame.changes);
            let sum = match (frame.sum.take(), branch) {
                (Some(first), Some(second)) => Some(measure.sum([&first, &second].into_iter())?),
                (first, second) => first.or(second),
            };
            if let Some(next) = frame.next.take() {
                (frame.stage, frame.literal, frame.sum) = (next, frame.literal.map(Lit::not), sum);
            } else if depth == 0 {
                return Ok(Halt::Done(sum));
            } else {
                let value = sum.expect("a part that waits has a solution");
                cache.put(&task.words[frame.part.clone()], &value);
                task.frames.pop();
                task.values.push(value);
            }
        }
        Ok(Halt::Paused)
    }

    /// Makes the last frame's literal true, and splits its part. Returns false if that has no solution.
    #[inline(always)]
    fn enter(&mut self, task: &mut Task<V>, pace: &mut Pace<'_>) -> Result<bool> {
        let Shared { graph, cache, .. } = self.shared;
        let Tools { solver, splitter, witness, branching } = &mut self.tools;
        let depth = task.frames.len() - 1;
        let is_fresh = depth > 0 && task.frames[depth - 1].is_fresh;
        let frame = &mut task.frames[depth];
        frame.changes = witness.changes.len();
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
            splitter.split(graph, &task.words[part.clone()], assigned, is_fresh);
            pace.spend(std::mem::take(&mut splitter.work))?;
            for smaller in splitter.parts() {
                if let Some(value) = cache.get(smaller) {
                    task.values.push(value);
                } else {
                    let start = task.words.len();
                    task.words.extend(smaller.iter().copied())?;
                    task.waiting.push(start..task.words.len());
                }
            }
            // A part that is in the cache has a solution.
            let is_cached = task.waiting.len() == floor.waiting && !splitter.has_hidden_part;
            // A clause that was dropped still propagates, and may do so against the witness.
            is_witnessed &= graph.blocking.is_none()
                || splitter.literals.iter().all(|&literal| witness.has(literal));
            if is_witnessed || is_cached {
                break;
            }
            let (whole, assigned) = (&task.words[part.clone()], solver.trail().literals().len());
            if !witness.renew(graph, solver, whole, is_fresh.then_some(start), pace)? {
                return Ok(false);
            }
            if solver.trail().literals().len() == assigned {
                break;
            }
            is_witnessed = true;
            task.truncate(floor);
        }
        task.literals.extend(&splitter.literals);
        task.free.extend(&splitter.free);
        let frame = &mut task.frames[depth];
        (frame.stage, frame.is_fresh) = (Stage::Open, true);
        Ok(true)
    }
}
