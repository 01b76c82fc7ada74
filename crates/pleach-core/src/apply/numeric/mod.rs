//! Operations on diagrams with numeric leaves.

mod arithmetic;
mod elimination;
mod products;
mod walks;

pub(crate) use arithmetic::Calculation;
pub(crate) use elimination::Elimination;
use pleach_base::Result;

use super::Applier;
use super::fork::Fork;
use super::recursion::Next;
use crate::kind::{BddKind, MddKind};
use crate::store::Edge;

/// A [`Fork`] of the kind that its level's nodes have.
#[derive(Clone, Copy, Default)]
pub(super) struct Split {
    fork: Fork,
    is_pair: bool,
}

impl Split {
    #[inline(always)]
    fn new(applier: &Applier<'_>, operands: [Edge; 2], level: u32) -> (Self, [Edge; 2]) {
        let is_pair = applier.order.is_boolean() || applier.order.size(level) == 2;
        let (fork, first) = if is_pair {
            Fork::new::<BddKind, 2>(applier, operands, level)
        } else {
            Fork::new::<MddKind, 2>(applier, operands, level)
        };
        (Self { fork, is_pair }, first)
    }

    #[inline(always)]
    fn next(&mut self, applier: &Applier<'_>, operands: [Edge; 2]) -> Option<[Edge; 2]> {
        if self.is_pair {
            self.fork.next::<BddKind, 2>(applier, operands)
        } else {
            self.fork.next::<MddKind, 2>(applier, operands)
        }
    }

    #[inline(always)]
    fn build(
        &mut self,
        applier: &mut Applier<'_>,
        operands: [Edge; 2],
        answer: Edge,
    ) -> Result<Next<[Edge; 2]>> {
        if self.is_pair {
            self.fork.build::<BddKind, 2>(applier, operands, answer, self.fork.level)
        } else {
            self.build_runs(applier, operands, answer)
        }
    }

    #[inline(never)]
    fn build_runs(
        &mut self,
        applier: &mut Applier<'_>,
        operands: [Edge; 2],
        answer: Edge,
    ) -> Result<Next<[Edge; 2]>> {
        self.fork.build::<MddKind, 2>(applier, operands, answer, self.fork.level)
    }
}
