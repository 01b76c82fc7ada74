//! Apply for calls that are small or narrow: a recursion, which gives up where another way is quicker.

use std::marker::PhantomData;

use pleach_base::Result;

use super::cache::Key;
use super::chain;
use super::fork::Fork;
use super::operator::{Operands, Operator};
use super::recursion::{Glance, Next, Recursion};
use super::{Applier, Reach, top_level};
use crate::kind::Kind;
use crate::store::{Edge, View};

/// A level of a sweep costs about as much as this many steps, before it has any node.
pub(super) const STEPS_PER_LEVEL: usize = 12;

/// A call may take this many times its first steps, however few levels it has, as a sweep has a fixed cost too.
pub(super) const MORE_STEPS: usize = 16;

/// The same within another operation. It is far more, as later calls share what a recursion caches, and a sweep caches
/// one result.
pub(super) const MORE_INNER_STEPS: usize = 4096;

/// The most steps between two checks of the budget: enough to hide their cost, and too few to delay a stop.
const STRETCH: usize = 4096;

/// The steps that a recursion with no other way may take for each node below its ceiling. Many steps make no new node.
const STEPS_PER_NODE: usize = 16;

/// The key of operands in their normal form.
#[inline(always)]
pub(super) fn key_of<O: Operator<N>, const N: usize>(Operands(operands): Operands<N>) -> Key {
    debug_assert!(N == 2 || (operands[0].complement() == Edge::FALSE && operands[0].node() > 0));
    let last = [operands[N - 2], operands[N - 1]];
    if N == 3 { Key { operands: last, third: operands[0].0 } } else { Key::new(O::CODE, last) }
}

#[inline(always)]
fn operands_of<const N: usize>(Key { operands: [g, h], third }: Key) -> [Edge; N] {
    std::array::from_fn(|place| [Edge(third), g, h][place + 3 - N])
}

/// `INNER` says whether the call is within another operation.
pub(super) struct DepthFirst<K, O, const N: usize, const INNER: bool> {
    pub(super) first: Operands<N>,
    /// The deepest level that was split.
    pub(super) deepest: u32,
    pub(super) operator: PhantomData<(K, O)>,
}

impl<K: Kind, O: Operator<N>, const N: usize, const INNER: bool> Recursion
    for DepthFirst<K, O, N, INNER>
{
    type Call = [Edge; N];
    type Frame = Fork;
    const REACH: Reach = if INNER { Reach::Far } else { Reach::Near };

    #[inline(always)]
    fn glance(&self, _: View<'_>, operands: [Edge; N]) -> Glance {
        let call = O::call(operands);
        if call.is_open {
            Glance::Open(key_of::<O, N>(call.operands), call.edge)
        } else {
            Glance::Known(call.edge)
        }
    }

    #[inline(always)]
    fn open(&mut self, applier: &mut Applier<'_>, key: Key) -> Result<(Fork, Next<[Edge; N]>)> {
        let operands = operands_of(key);
        let level = top_level(applier.arena.view(), Operands(operands));
        self.deepest = self.deepest.max(level);
        let (fork, first) = Fork::new::<K, N>(applier, operands, level);
        Ok((fork, Next::Ask(first)))
    }

    #[inline(always)]
    fn resume(
        &self,
        applier: &mut Applier<'_>,
        key: Key,
        fork: &mut Fork,
        answer: Edge,
    ) -> Result<Next<[Edge; N]>> {
        fork.build::<K, N>(applier, operands_of(key), answer, fork.level)
    }

    /// A sweep pays where there are many steps for each level, so that is what ends the recursion.
    #[inline(never)]
    fn pause(&self, applier: &mut Applier<'_>, steps: usize) -> Result<Option<usize>> {
        let first_steps = applier.job.tuning.steps;
        let may_scan = !INNER && steps <= first_steps;
        if may_scan && chain::find::<K, O, N>(applier, self.first, steps).is_some() {
            return Ok(None);
        }
        applier.tend(Self::REACH)?;
        if !applier.job.tuning.sweeps {
            // Steps count as nodes here, or a cache that is too small could make this endless.
            applier.ceiling = applier.ceiling.saturating_sub(STRETCH / STEPS_PER_NODE);
            return Ok(Some(steps + STRETCH));
        }
        let top = top_level(applier.arena.view(), self.first);
        let levels = self.deepest.saturating_sub(top) as usize;
        let more = if INNER { MORE_INNER_STEPS } else { MORE_STEPS };
        let allowed = first_steps.saturating_mul(more).saturating_add(STEPS_PER_LEVEL * levels);
        Ok((steps < allowed).then_some(allowed.min(steps + STRETCH)))
    }
}
