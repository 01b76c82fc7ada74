//! A recursion with a cache, whose depth has no limit.
//!
//! The first calls nest on the thread's stack, where the processor predicts each return. Deeper ones wait on a stack of
//! their own.

use pleach_base::{Buffer, Error, Result, report_work};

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

/// The most of the thread's stack that the recursions of one operation take. That is some hundreds of calls, and little
/// beside the smallest stacks that threads have.
const STACK_BYTES: usize = 64 << 10;

/// About where the thread's stack ends now.
#[inline(always)]
pub(super) fn stack_top() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(&marker).addr()
}

/// A call that waits, with the complement bit for the answer that it waits for.
#[derive(Clone, Copy)]
struct Waiting<F> {
    key: Key,
    frame: F,
    complement: Edge,
}

/// A recursion that is under way. Its methods give `None` once it has failed or given up, which fits in registers.
struct Descent<'a, R: Recursion> {
    operation: &'a mut R,
    /// The steps at which the next pause comes, and those that are left until then.
    pause_at: usize,
    left: usize,
    failure: Option<Error>,
    stack: Option<Buffer<Waiting<R::Frame>>>,
}

impl<R: Recursion> Descent<'_, R> {
    #[inline(always)]
    fn unless_failed<T>(&mut self, outcome: Result<T>) -> Option<T> {
        outcome.map_err(|error| self.fail(error)).ok()
    }

    #[cold]
    #[inline(never)]
    fn fail(&mut self, error: Error) {
        self.failure = Some(error);
    }

    #[cold]
    #[inline(never)]
    fn pause(&mut self, applier: &mut Applier<'_>) -> Option<()> {
        let next = self.operation.pause(applier, self.pause_at);
        let next = self.unless_failed(next)??;
        (self.left, self.pause_at) = (next - self.pause_at, next);
        report_work(CALL_STEPS * self.left as u64);
        Some(())
    }

    #[inline(always)]
    fn open(&mut self, applier: &mut Applier<'_>, key: Key) -> Option<(R::Frame, Next<R::Call>)> {
        if self.left == 0 {
            self.pause(applier)?;
        }
        self.left -= 1;
        let opened = self.operation.open(applier, key);
        self.unless_failed(opened)
    }

    /// Answers the question of a call that is under way, and goes on with that call.
    #[inline(always)]
    fn serve(
        &mut self,
        applier: &mut Applier<'_>,
        key: Key,
        frame: &mut R::Frame,
        question: R::Call,
    ) -> Option<Next<R::Call>> {
        let answer = match look_up(self.operation, applier, question) {
            Glance::Known(answer) => answer,
            Glance::Open(asked, complement) => self.nested(applier, asked)? ^ complement,
        };
        let next = self.operation.resume(applier, key, frame, answer);
        self.unless_failed(next)
    }

    /// The answer for a key that is not in the cache.
    fn nested(&mut self, applier: &mut Applier<'_>, key: Key) -> Option<Edge> {
        if stack_top().abs_diff(applier.stack_base) > STACK_BYTES {
            return self.stacked(applier, key);
        }
        let (mut frame, mut next) = self.open(applier, key)?;
        // Most calls ask twice. Written out, each question gets its own code, and that knows how far the call has come.
        if let Next::Ask(first) = next {
            next = self.serve(applier, key, &mut frame, first)?;
            if let Next::Ask(second) = next {
                next = self.serve(applier, key, &mut frame, second)?;
            }
        }
        loop {
            match next {
                Next::Ask(further) => next = self.serve(applier, key, &mut frame, further)?,
                Next::Done(answer) => {
                    applier.cache(R::REACH).set(key, answer);
                    return Some(answer);
                }
            }
        }
    }

    /// The same without nesting.
    #[inline(never)]
    fn stacked(&mut self, applier: &mut Applier<'_>, mut key: Key) -> Option<Edge> {
        let mut stack = self.stack.take().unwrap_or_else(|| Buffer::new(applier.job.memory()));
        'open: loop {
            let (mut frame, mut next) = self.open(applier, key)?;
            loop {
                let answer = match next {
                    Next::Ask(question) => match look_up(self.operation, applier, question) {
                        Glance::Known(answer) => answer,
                        Glance::Open(asked, complement) => {
                            self.unless_failed(stack.push(Waiting { key, frame, complement }))?;
                            key = asked;
                            continue 'open;
                        }
                    },
                    Next::Done(answer) => {
                        applier.cache(R::REACH).set(key, answer);
                        let Some(waiting) = stack.pop() else {
                            self.stack = Some(stack);
                            return Some(answer);
                        };
                        (key, frame) = (waiting.key, waiting.frame);
                        answer ^ waiting.complement
                    }
                };
                let resumed = self.operation.resume(applier, key, &mut frame, answer);
                next = self.unless_failed(resumed)?;
            }
        }
    }
}

/// A glance, and then a look in the cache.
#[inline(always)]
fn look_up<R: Recursion>(operation: &R, applier: &mut Applier<'_>, call: R::Call) -> Glance {
    let glance = operation.glance(applier.arena.view(), call);
    match glance {
        Glance::Open(key, complement) => match applier.cache(R::REACH).get(key) {
            Some(answer) => Glance::Known(answer ^ complement),
            None => glance,
        },
        known => known,
    }
}

/// The answer for a key that is not in the cache, unless the operation gives up. Its first pause is
/// after `pause_at` steps.
#[inline(always)]
pub(super) fn descend<R: Recursion>(
    operation: &mut R,
    applier: &mut Applier<'_>,
    key: Key,
    pause_at: usize,
) -> Result<Option<Edge>> {
    let mut descent = Descent { operation, pause_at, left: pause_at, failure: None, stack: None };
    let answer = descent.nested(applier, key);
    descent.failure.map_or(Ok(answer), Err)
}

/// Runs an operation that has no other way, and so never gives up.
#[inline]
pub(super) fn run<R: Recursion>(
    operation: &mut R,
    applier: &mut Applier<'_>,
    call: R::Call,
) -> Result<Edge> {
    applier.cache(R::REACH).prepare()?;
    match look_up(operation, applier, call) {
        Glance::Known(answer) => Ok(answer),
        Glance::Open(key, complement) => {
            let answer = descend(operation, applier, key, 0)?;
            Ok(answer.expect("the operation never gives up") ^ complement)
        }
    }
}
