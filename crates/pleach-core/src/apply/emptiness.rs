//! Whether an operator's result would have a solution, which takes no node and ends at the first.

use std::marker::PhantomData;

use pleach_base::Result;

use super::cache::Key;
use super::codes::EMPTINESS;
use super::fork::Fork;
use super::operator::{Operands, Operator};
use super::recursion::{self, Glance, Next, Recursion};
use super::{Applier, Reach, top_level};
use crate::kind::Kind;
use crate::store::{Edge, View};

/// Its answers are the two terminals. `O` must be one that puts no complement on an open call.
struct HasSolution<K, O>(PhantomData<(K, O)>);

impl<K: Kind, O: Operator<2>> Recursion for HasSolution<K, O> {
    type Call = [Edge; 2];
    type Frame = Fork;
    const REACH: Reach = Reach::Far;

    #[inline(always)]
    fn glance(&self, _: View<'_>, operands: [Edge; 2]) -> Glance {
        let call = O::call(operands);
        if call.is_open {
            Glance::Open(Key::new(EMPTINESS + O::CODE, call.operands.0), Edge::FALSE)
        } else {
            Glance::Known(call.edge.min(Edge::TRUE))
        }
    }

    #[inline(always)]
    fn open(&mut self, applier: &mut Applier<'_>, key: Key) -> Result<(Fork, Next<[Edge; 2]>)> {
        let level = top_level(applier.arena.view(), Operands(key.operands));
        let (fork, first) = Fork::new::<K, 2>(applier, key.operands, level);
        Ok((fork, Next::Ask(first)))
    }

    #[inline(always)]
    fn resume(
        &self,
        applier: &mut Applier<'_>,
        key: Key,
        fork: &mut Fork,
        answer: Edge,
    ) -> Result<Next<[Edge; 2]>> {
        let children = fork.next::<K, 2>(applier, key.operands).filter(|_| answer == Edge::FALSE);
        Ok(children.map_or(Next::Done(answer), Next::Ask))
    }
}

impl Applier<'_> {
    /// Whether `O` makes a diagram with no solution of these operands.
    pub(crate) fn is_empty<K: Kind, O: Operator<2>>(
        &mut self,
        operands: [Edge; 2],
    ) -> Result<bool> {
        Ok(recursion::run(&mut HasSolution::<K, O>(PhantomData), self, operands)? == Edge::FALSE)
    }
}
