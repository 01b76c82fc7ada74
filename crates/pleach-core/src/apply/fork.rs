//! One call of a recursion, on its way through the values of a level.

use pleach_base::Result;

use super::recursion::Next;
use super::{Applier, next_run};
use crate::kind::Kind;
use crate::store::{Edge, Run};

#[derive(Clone, Copy, Default)]
pub(super) struct Fork {
    pub(super) level: u32,
    /// Of an MDD: the level on which the first operand is split in place of that one.
    lead: u32,
    /// The end of the values that were asked about.
    pub(super) end: u32,
    /// Of a binary kind: the operands for the value 1. Of an MDD: each operand's next run.
    later: [u32; 3],
    /// Of a binary kind: the answer for the value 0. Of an MDD: where its runs start in the workspace.
    earlier: u32,
}

impl Fork {
    /// A level that no node has.
    pub(super) const NO_LEVEL: u32 = u32::MAX;

    /// Splits the operands on `level`, and gives them for its first values.
    #[inline(always)]
    pub(super) fn new<K: Kind, const N: usize>(
        applier: &Applier<'_>,
        operands: [Edge; N],
        level: u32,
    ) -> (Self, [Edge; N]) {
        Self::with_lead::<K, N>(applier, operands, level, level)
    }

    /// The same for MDDs of which the first is split on the level `lead`, whose variable has as many values.
    #[inline(always)]
    pub(super) fn with_lead<K: Kind, const N: usize>(
        applier: &Applier<'_>,
        operands: [Edge; N],
        level: u32,
        lead: u32,
    ) -> (Self, [Edge; N]) {
        let mut fork = Self { level, lead, end: 1, later: [0; 3], earlier: 0 };
        if !K::BINARY {
            fork.earlier = applier.workspace.runs.len() as u32;
            let first = fork.next_runs::<K, N>(applier, operands);
            return (fork, first);
        }
        let mut first = operands;
        for place in 0..N {
            let [low, high] = applier.arena.view().cofactors::<K>(operands[place], level);
            (first[place], fork.later[place]) = (low, high.0);
        }
        (fork, first)
    }

    #[inline(always)]
    fn next_runs<K: Kind, const N: usize>(
        &mut self,
        applier: &Applier<'_>,
        operands: [Edge; N],
    ) -> [Edge; N] {
        let size = applier.order.size(self.level);
        let branches = std::array::from_fn(|place| {
            let level = if place == 0 { self.lead } else { self.level };
            applier.arena.view().branches::<K>(operands[place], level, size)
        });
        let mut cursors = std::array::from_fn(|place| self.later[place] as usize);
        let children;
        (self.end, children) = next_run(&branches, &mut cursors);
        for (later, cursor) in self.later.iter_mut().zip(cursors) {
            *later = cursor as u32;
        }
        children
    }

    /// The operands for the next values, if there are any.
    #[inline(always)]
    pub(super) fn next<K: Kind, const N: usize>(
        &mut self,
        applier: &Applier<'_>,
        operands: [Edge; N],
    ) -> Option<[Edge; N]> {
        if !K::BINARY {
            (self.end < applier.order.size(self.level))
                .then(|| self.next_runs::<K, N>(applier, operands))
        } else if self.end == 1 {
            self.end = 2;
            Some(std::array::from_fn(|place| Edge(self.later[place])))
        } else {
            None
        }
    }

    /// Takes the answer for the last values as a child. Asks about the next, or makes the node on `level`.
    #[inline(always)]
    pub(super) fn build<K: Kind, const N: usize>(
        &mut self,
        applier: &mut Applier<'_>,
        operands: [Edge; N],
        answer: Edge,
        level: u32,
    ) -> Result<Next<[Edge; N]>> {
        if !K::BINARY {
            applier.workspace.runs.push(Run { end: self.end, child: answer })?;
        }
        if let Some(children) = self.next::<K, N>(applier, operands) {
            if K::BINARY {
                self.earlier = answer.0;
            }
            return Ok(Next::Ask(children));
        }
        if K::BINARY {
            let pair = [Edge(self.earlier), answer];
            return applier.arena.make_pair::<K>(level, pair).map(Next::Done);
        }
        let (runs, start) = (&mut applier.workspace.runs, self.earlier as usize);
        let made = applier.arena.make::<K>(level, &mut runs[start..]);
        runs.truncate(start);
        made.map(Next::Done)
    }
}
