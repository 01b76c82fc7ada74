//! Operations whose steps need the results of other operations, such as quantifiers.
//!
//! Those results are not known on the way down, so they cannot be sweeps. They run depth first on a
//! stack of their own: a step that lacks an answer asks for it, and is run again once it is there.

use std::hash::Hash;

use pleach_base::{Map, Result};

use super::Applier;
use crate::job::BLOCK;
use crate::store::Edge;

/// An operation, as the answer to one call from the answers to others.
pub(super) trait Nested: Sized {
    type Call: Copy + Eq + Hash;

    /// The answer if it is plain, or else the call in its normal form.
    fn settle(&self, applier: &Applier<'_>, call: Self::Call) -> Result<Edge, Self::Call>;

    /// The answer, or `None` after asking for one that is missing.
    fn step(
        &self,
        applier: &mut Applier<'_>,
        calls: &mut Calls<Self>,
        call: Self::Call,
    ) -> Result<Option<Edge>>;
}

pub(super) struct Calls<N: Nested> {
    answers: Map<N::Call, Edge>,
    waiting: Vec<N::Call>,
}

impl<N: Nested> Calls<N> {
    /// The answer to `call`. If it is not known, it is asked for.
    #[inline]
    pub(super) fn get(
        &mut self,
        operation: &N,
        applier: &Applier<'_>,
        call: N::Call,
    ) -> Option<Edge> {
        let call = match operation.settle(applier, call) {
            Ok(answer) => return Some(answer),
            Err(call) => call,
        };
        let answer = self.answers.get(&call).copied();
        if answer.is_none() {
            self.waiting.push(call);
        }
        answer
    }
}

pub(super) fn run<N: Nested>(
    operation: &N,
    applier: &mut Applier<'_>,
    first: N::Call,
) -> Result<Edge> {
    let job = applier.job;
    let (mut calls, mut charge) =
        (Calls { answers: Map::default(), waiting: Vec::new() }, job.memory().charge());
    let mut steps = 0usize;
    loop {
        if let Some(answer) = calls.get(operation, applier, first) {
            return Ok(answer);
        }
        while let Some(&call) = calls.waiting.last() {
            steps += 1;
            if steps.is_multiple_of(BLOCK) {
                job.check()?;
                // The table may double, and is then there twice for a moment.
                charge.set(
                    (3 * calls.answers.capacity() + calls.waiting.capacity())
                        * (size_of::<N::Call>() + 5),
                )?;
            }
            if let Some(answer) = operation.step(applier, &mut calls, call)? {
                calls.answers.insert(call, answer);
                calls.waiting.pop();
            }
        }
    }
}
