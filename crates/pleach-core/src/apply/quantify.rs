//! Quantifying a conjunction without building it.

use std::marker::PhantomData;

use pleach_base::Result;

use super::cache::Key;
use super::codes::{EXISTS, FORALL};
use super::fork::Fork;
use super::layout::Layout;
use super::nested::{Join, Product, split_in_two};
use super::operator::{And, Both, Operands, Operator};
use super::recursion::{self, Glance, Next, Recursion};
use super::{Applier, Reach};
use crate::kind::Kind;
use crate::store::{Edge, View};

/// A call that is under way.
#[derive(Clone, Copy)]
struct Frame {
    fork: Fork,
    /// On a level that is quantified, the answers so far, combined.
    so_far: Option<Edge>,
}

/// `UNIVERSAL` says whether every value must do, and not just one. Only a ZDD needs that, having no complement.
struct Quantify<'a, K, const UNIVERSAL: bool> {
    layout: &'a Layout,
    kind: PhantomData<K>,
}

impl<K: Kind, const UNIVERSAL: bool> Quantify<'_, K, UNIVERSAL> {
    /// `call`, as it is reached from above the level `from`. In a ZDD, a variable that is skipped on
    /// the way cannot be 1, so not every value of it will do.
    #[inline(always)]
    fn reached(&self, applier: &Applier<'_>, from: u32, call: [Edge; 2]) -> [Edge; 2] {
        let level = || applier.arena.view().level(call[0]);
        let skips = || self.layout.first_from(from).is_some_and(|next| next < level());
        if UNIVERSAL && skips() { [Edge::FALSE; 2] } else { call }
    }

    fn run(mut self, applier: &mut Applier<'_>, operands: [Edge; 2]) -> Result<Edge> {
        let first = self.reached(applier, 0, operands);
        if K::BINARY && !UNIVERSAL {
            applier.product::<K, _>(self.layout, &mut self, first)
        } else {
            recursion::run(&mut self, applier, first)
        }
    }
}

impl<K: Kind, const UNIVERSAL: bool> Recursion for Quantify<'_, K, UNIVERSAL> {
    type Call = [Edge; 2];
    type Frame = Frame;
    const REACH: Reach = Reach::Far;

    #[inline(always)]
    fn glance(&self, view: View<'_>, operands: [Edge; 2]) -> Glance {
        let call = if K::ZERO_SUPPRESSED { Both::call(operands) } else { And::call(operands) };
        let code = self.layout.code + if UNIVERSAL { FORALL } else { EXISTS };
        if call.is_open {
            Glance::Open(Key::new(code, call.operands.0), Edge::FALSE)
        } else if view.level(call.edge) >= self.layout.end {
            Glance::Known(call.edge)
        } else {
            Glance::Open(Key::new(code, [call.edge; 2]), Edge::FALSE)
        }
    }

    #[inline(always)]
    fn open(&mut self, applier: &mut Applier<'_>, key: Key) -> Result<(Frame, Next<[Edge; 2]>)> {
        let (view, operands) = (applier.arena.view(), key.operands);
        let level = view.level(operands[0]).min(view.level(operands[1]));
        let (fork, first) = Fork::new::<K, 2>(applier, operands, level);
        let next = if level >= self.layout.end {
            Next::Done(applier.both::<K>(operands)?)
        } else {
            Next::Ask(self.reached(applier, level + 1, first))
        };
        Ok((Frame { fork, so_far: None }, next))
    }

    #[inline(always)]
    fn resume(
        &self,
        applier: &mut Applier<'_>,
        key: Key,
        frame: &mut Frame,
        answer: Edge,
    ) -> Result<Next<[Edge; 2]>> {
        let level = frame.fork.level;
        let next = if self.layout.role(level).is_listed() {
            let all = match frame.so_far {
                Some(so_far) if UNIVERSAL => applier.both::<K>([so_far, answer])?,
                Some(so_far) => applier.either::<K>([so_far, answer])?,
                None => answer,
            };
            frame.so_far = Some(all);
            let is_settled = !K::ZERO_SUPPRESSED && all == Edge::TRUE;
            let children = frame.fork.next::<K, 2>(applier, key.operands);
            children.filter(|_| !is_settled).map_or(Next::Done(all), Next::Ask)
        } else {
            frame.fork.build::<K, 2>(applier, key.operands, answer, level)?
        };
        Ok(match next {
            Next::Ask(children) => Next::Ask(self.reached(applier, level + 1, children)),
            done => done,
        })
    }
}

impl<K: Kind, const UNIVERSAL: bool> Product for Quantify<'_, K, UNIVERSAL> {
    #[inline(always)]
    fn key(&self, [f, g]: [Edge; 2]) -> Key {
        Key::new(self.layout.code + EXISTS, [f.min(g), f.max(g)])
    }

    #[inline(always)]
    fn level(&self, view: View<'_>, [f, g]: [Edge; 2]) -> Result<u32> {
        Ok(view.level(f).min(view.level(g)))
    }

    fn join(&self, level: u32) -> Join {
        if self.layout.role(level).is_listed() { Join::Union } else { Join::Node }
    }

    #[inline(always)]
    fn split(&self, view: View<'_>, level: u32, rows: &[Operands<2>], calls: &mut Vec<[Edge; 2]>) {
        split_in_two::<K>(view, level, rows, calls);
    }
}

impl Applier<'_> {
    /// The conjunction of `operands`, with the variables of a set quantified existentially.
    #[inline]
    pub(crate) fn and_exists<K: Kind>(
        &mut self,
        operands: [Edge; 2],
        layout: &Layout,
    ) -> Result<Edge> {
        if !layout.levels.is_empty() {
            Quantify::<K, false> { layout, kind: PhantomData }.run(self, operands)
        } else if K::ZERO_SUPPRESSED {
            self.apply::<K, Both, 2>(operands)
        } else {
            self.apply::<K, And, 2>(operands)
        }
    }

    /// `f` with the variables of a set quantified universally.
    #[inline]
    pub(crate) fn forall<K: Kind>(&mut self, f: Edge, layout: &Layout) -> Result<Edge> {
        if K::ZERO_SUPPRESSED {
            Quantify::<K, true> { layout, kind: PhantomData }.run(self, [f; 2])
        } else {
            Ok(!self.and_exists::<K>([!f; 2], layout)?)
        }
    }
}
