//! A recursion with a cache, on a stack of its own, so that its depth has no limit.

use pleach_base::{Buffer, Result, report_work};

use super::cache::Key;
use super::{Applier, Reach};
use crate::job::BLOCK;
use crate::store::{Edge, View};

/// What can be said of a call without splitting it.
pub(super) enum Glance {
    Known(Edge),
    /// Its normal form, and the complement bit to put on the answer to that.
    Open(Key, Edge),
}

/// What a call that is under way does next.
pub(super) enum Next<C> {
    Ask(C),
    Done(Edge),
}

/// An operation, as the answer to one call from the answers to others.
pub(super) trait Recursion {
    type Call: Copy;
    /// What a call keeps while it waits for an answer.
    type Frame: Copy;
    const REACH: Reach;

    fn glance(&self, view: View<'_>, call: Self::Call) -> Glance;

    fn open(
        &mut self,
        applier: &mut Applier<'_>,
        key: Key,
    ) -> Result<(Self::Frame, Next<Self::Call>)>;

    /// Goes on with the answer to the last question.
    fn resume(
        &self,
        applier: &mut Applier<'_>,
        key: Key,
        frame: &mut Self::Frame,
        answer: Edge,
    ) -> Result<Next<Self::Call>>;

    /// Is called after so many calls were opened. Says after how many to pause next, or to give up.
    fn pause(&self, applier: &mut Applier<'_>, steps: usize) -> Result<Option<usize>> {
        applier.tend(Self::REACH)?;
        Ok(Some(steps + BLOCK))
    }
}

/// What a call costs in steps of work: a look-up in the cache and one in the unique table, which often miss.
const CALL_STEPS: u64 = 8;

/// A call that waits, with the complement bit for the answer that it waits for.
#[derive(Clone, Copy)]
pub(super) struct Waiting<F> {
    key: Key,
    frame: F,
    complement: Edge,
}

/// The answer for a key that is not in the cache, unless the operation gives up. Its first pause is
/// after `pause_at` steps.
#[inline(always)]
pub(super) fn descend<R: Recursion>(
    operation: &mut R,
    applier: &mut Applier<'_>,
    stack: &mut Buffer<Waiting<R::Frame>>,
    mut key: Key,
    mut pause_at: usize,
) -> Result<Option<Edge>> {
    stack.clear();
    let mut steps = 0;
    'open: loop {
        if steps == pause_at {
            let Some(next) = operation.pause(applier, steps)? else { return Ok(None) };
            report_work(CALL_STEPS * (next - pause_at) as u64);
            pause_at = next;
        }
        steps += 1;
        let (mut frame, mut next) = operation.open(applier, key)?;
        loop {
            let answer = match next {
                Next::Ask(call) => match operation.glance(applier.arena.view(), call) {
                    Glance::Known(answer) => answer,
                    Glance::Open(asked, complement) => match applier.cache(R::REACH).get(asked) {
                        Some(answer) => answer ^ complement,
                        None => {
                            stack.push(Waiting { key, frame, complement })?;
                            key = asked;
                            continue 'open;
                        }
                    },
                },
                Next::Done(answer) => {
                    applier.cache(R::REACH).set(key, answer);
                    let Some(waiting) = stack.pop() else { return Ok(Some(answer)) };
                    (key, frame) = (waiting.key, waiting.frame);
                    answer ^ waiting.complement
                }
            };
            next = operation.resume(applier, key, &mut frame, answer)?;
        }
    }
}

/// Runs an operation that has no other way, and so never gives up.
pub(super) fn run<R: Recursion>(
    operation: &mut R,
    applier: &mut Applier<'_>,
    call: R::Call,
) -> Result<Edge> {
    let (key, complement) = match operation.glance(applier.arena.view(), call) {
        Glance::Known(answer) => return Ok(answer),
        Glance::Open(key, complement) => (key, complement),
    };
    applier.cache(R::REACH).prepare()?;
    if let Some(answer) = applier.cache(R::REACH).get(key) {
        return Ok(answer ^ complement);
    }
    let mut stack = Buffer::new(applier.job.memory());
    let answer = descend(operation, applier, &mut stack, key, 0)?;
    Ok(answer.expect("the operation never gives up") ^ complement)
}
