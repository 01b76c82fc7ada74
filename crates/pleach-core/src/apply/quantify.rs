//! Quantifying a conjunction without building it.

use std::marker::PhantomData;

use pleach_base::Result;

use super::nested::{self, Calls, Nested};
use super::operator::{And, Both, Either, Operator};
use super::{Applier, next_run};
use crate::kind::Kind;
use crate::store::{Edge, Run};

struct Quantify<'a, K> {
    /// Sorted.
    levels: &'a [u32],
    /// Whether every value must do, and not just one. Only a ZDD needs this, having no complement.
    is_universal: bool,
    kind: PhantomData<K>,
}

impl<K: Kind> Quantify<'_, K> {
    fn and(&self, applier: &mut Applier<'_>, operands: [Edge; 2]) -> Result<Edge> {
        if K::ZERO_SUPPRESSED {
            applier.apply::<K, Both, 2>(operands)
        } else {
            applier.apply::<K, And, 2>(operands)
        }
    }

    fn combine(&self, applier: &mut Applier<'_>, [f, g]: [Edge; 2]) -> Result<Edge> {
        match (self.is_universal, K::ZERO_SUPPRESSED) {
            (true, _) => self.and(applier, [f, g]),
            (false, true) => applier.apply::<K, Either, 2>([f, g]),
            (false, false) => Ok(!self.and(applier, [!f, !g])?),
        }
    }

    /// `call`, as it is reached from above the level `from`. In a ZDD, a variable that is skipped on
    /// the way cannot be 1, so not every value of it will do.
    fn reached(&self, applier: &Applier<'_>, from: u32, call: [Edge; 2]) -> [Edge; 2] {
        let skips = || {
            let next = self.levels.get(self.levels.partition_point(|&level| level < from));
            next.is_some_and(|&next| next < applier.arena.view().level(call[0]))
        };
        if self.is_universal && skips() { [Edge::FALSE; 2] } else { call }
    }
}

impl<K: Kind> Nested for Quantify<'_, K> {
    type Call = [Edge; 2];

    #[inline]
    fn settle(&self, applier: &Applier<'_>, [f, g]: [Edge; 2]) -> Result<Edge, [Edge; 2]> {
        let call = if K::ZERO_SUPPRESSED { Both::call([f, g]) } else { And::call([f, g]) };
        if call.is_open {
            return Err(call.operands.0);
        }
        let is_past =
            self.levels.last().is_none_or(|&last| applier.arena.view().level(call.edge) > last);
        if is_past { Ok(call.edge) } else { Err([call.edge; 2]) }
    }

    fn step(
        &self,
        applier: &mut Applier<'_>,
        calls: &mut Calls<Self>,
        call: [Edge; 2],
    ) -> Result<Option<Edge>> {
        let view = applier.arena.view();
        let level = view.level(call[0]).min(view.level(call[1]));
        if self.levels.last().is_none_or(|&last| level > last) {
            return self.and(applier, call).map(Some);
        }
        let (size, is_quantified) =
            (applier.order.size(level), self.levels.binary_search(&level).is_ok());
        let branches = call.map(|edge| view.branches::<K>(edge, level, size));
        let (mut cursors, mut end, mut is_whole) = ([0; 2], 0, true);
        let (mut pair, mut many) = ([Run { end: 0, child: Edge::FALSE }; 2], Vec::new());
        while end < size {
            let children;
            (end, children) = next_run(&branches, &mut cursors);
            match calls.get(self, applier, self.reached(applier, level + 1, children)) {
                Some(Edge::TRUE) if is_quantified && is_whole && !K::ZERO_SUPPRESSED => {
                    return Ok(Some(Edge::TRUE));
                }
                Some(child) if K::BINARY => pair[end as usize - 1] = Run { end, child },
                Some(child) => many.push(Run { end, child }),
                // The first answer may make the second needless. Many are asked for all at once.
                None if K::BINARY => return Ok(None),
                None => is_whole = false,
            }
        }
        let runs = if K::BINARY { &mut pair[..] } else { &mut many[..] };
        match (is_whole, is_quantified) {
            (false, _) => Ok(None),
            (true, false) => applier.arena.make::<K>(level, runs).map(Some),
            (true, true) => runs[1..]
                .iter()
                .try_fold(runs[0].child, |so_far, run| self.combine(applier, [so_far, run.child]))
                .map(Some),
        }
    }
}

impl Applier<'_> {
    /// The conjunction of `operands`, with the variables on the sorted `levels` quantified.
    pub(crate) fn quantify<K: Kind>(
        &mut self,
        operands: [Edge; 2],
        levels: &[u32],
        is_universal: bool,
    ) -> Result<Edge> {
        let flip = Edge((is_universal && !K::ZERO_SUPPRESSED).into());
        let is_universal = is_universal && K::ZERO_SUPPRESSED;
        let quantify = Quantify { levels, is_universal, kind: PhantomData::<K> };
        let first = quantify.reached(self, 0, operands.map(|edge| edge ^ flip));
        Ok(nested::run(&quantify, self, first)? ^ flip)
    }
}
