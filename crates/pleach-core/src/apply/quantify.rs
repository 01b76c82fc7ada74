//! Quantifying a conjunction without building it.

use std::marker::PhantomData;

use pleach_base::{Map, Result};

use super::cache::Key;
use super::care::CODES_END;
use super::fork::Fork;
use super::operator::{And, Both, Either, Operator};
use super::recursion::{self, Glance, Next, Recursion};
use super::{Applier, Reach};
use crate::kind::Kind;
use crate::store::{Edge, View};

/// The cache is emptied when the sets of levels that its keys name have so many members together. They are not charged
/// to the memory limit, so they must stay small.
const MAX_MEMBERS: usize = 1 << 16;

#[derive(PartialEq, Eq, Hash)]
struct Name {
    levels: Vec<u32>,
    is_universal: bool,
    moves: Vec<(u32, u32)>,
}

/// The quantifiers that the cache has results of, each with its code.
#[derive(Default)]
pub(super) struct Quantifiers {
    codes: Map<Name, u32>,
    members: usize,
}

/// A call that is under way.
#[derive(Clone, Copy)]
struct Frame {
    fork: Fork,
    /// On a level that is quantified, the answers so far, combined.
    so_far: Option<Edge>,
}

struct Quantify<'a, K> {
    /// Sorted.
    levels: &'a [u32],
    /// A bit for each of those.
    bits: Vec<u64>,
    /// For each level up to the last, if any moves: the one that its nodes go to.
    targets: Vec<u32>,
    /// The last level that is quantified or moves.
    last: u32,
    code: u32,
    /// Whether every value must do, and not just one. Only a ZDD needs this, having no complement.
    is_universal: bool,
    kind: PhantomData<K>,
}

impl<K: Kind> Quantify<'_, K> {
    fn and(&self, applier: &mut Applier<'_>, operands: [Edge; 2]) -> Result<Edge> {
        if K::ZERO_SUPPRESSED {
            applier.apply_within::<K, Both>(operands)
        } else {
            applier.apply_within::<K, And>(operands)
        }
    }

    fn combine(&self, applier: &mut Applier<'_>, [f, g]: [Edge; 2]) -> Result<Edge> {
        match (self.is_universal, K::ZERO_SUPPRESSED) {
            (true, _) => self.and(applier, [f, g]),
            (false, true) => applier.apply_within::<K, Either>([f, g]),
            (false, false) => Ok(!self.and(applier, [!f, !g])?),
        }
    }

    /// `call`, as it is reached from above the level `from`. In a ZDD, a variable that is skipped on
    /// the way cannot be 1, so not every value of it will do.
    #[inline(always)]
    fn reached(&self, applier: &Applier<'_>, from: u32, call: [Edge; 2]) -> [Edge; 2] {
        let skips = || {
            let next = self.levels.get(self.levels.partition_point(|&level| level < from));
            next.is_some_and(|&next| next < applier.arena.view().level(call[0]))
        };
        if K::ZERO_SUPPRESSED && self.is_universal && skips() { [Edge::FALSE; 2] } else { call }
    }
}

impl<K: Kind> Recursion for Quantify<'_, K> {
    type Call = [Edge; 2];
    type Frame = Frame;
    const REACH: Reach = Reach::Far;

    #[inline(always)]
    fn glance(&self, view: View<'_>, operands: [Edge; 2]) -> Glance {
        let call = if K::ZERO_SUPPRESSED { Both::call(operands) } else { And::call(operands) };
        if call.is_open {
            Glance::Open(Key::new(self.code, call.operands.0), Edge::FALSE)
        } else if view.level(call.edge) > self.last {
            Glance::Known(call.edge)
        } else {
            Glance::Open(Key::new(self.code, [call.edge; 2]), Edge::FALSE)
        }
    }

    #[inline(always)]
    fn open(&mut self, applier: &mut Applier<'_>, key: Key) -> Result<(Frame, Next<[Edge; 2]>)> {
        let (view, operands) = (applier.arena.view(), key.operands);
        let level = view.level(operands[0]).min(view.level(operands[1]));
        let (fork, first) = Fork::new::<K, 2>(applier, operands, level);
        let next = if level > self.last {
            Next::Done(self.and(applier, operands)?)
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
        let next = if self.bits[level as usize / 64] >> (level % 64) & 1 == 0 {
            let target = self.targets.get(level as usize).copied().unwrap_or(level);
            frame.fork.build::<K, 2>(applier, key.operands, answer, target)?
        } else {
            let all = match frame.so_far {
                Some(so_far) => self.combine(applier, [so_far, answer])?,
                None => answer,
            };
            frame.so_far = Some(all);
            let is_settled = !K::ZERO_SUPPRESSED && all == Edge::TRUE;
            let children = frame.fork.next::<K, 2>(applier, key.operands).filter(|_| !is_settled);
            children.map_or(Next::Done(all), Next::Ask)
        };
        Ok(match next {
            Next::Ask(children) => Next::Ask(self.reached(applier, level + 1, children)),
            done => done,
        })
    }
}

impl Applier<'_> {
    /// The code under which the cache keeps the results of a quantifier.
    fn code_of(&mut self, name: Name) -> u32 {
        let Quantifiers { codes, members } = &mut self.workspace.quantifiers;
        if let Some(&code) = codes.get(&name) {
            return code;
        } else if *members > MAX_MEMBERS {
            self.workspace.far.clear();
            (*codes, *members) = Default::default();
        }
        let code = CODES_END + codes.len() as u32;
        *members += name.levels.len() + name.moves.len() + 16;
        codes.insert(name, code);
        code
    }

    /// The conjunction of `operands`, with the variables on the sorted `levels` quantified. Each of the sorted `moves`
    /// takes the nodes of a level to its neighbour, which is one of those.
    pub(crate) fn quantify<K: Kind>(
        &mut self,
        operands: [Edge; 2],
        levels: &[u32],
        is_universal: bool,
        moves: &[(u32, u32)],
    ) -> Result<Edge> {
        debug_assert!(levels.is_sorted() && moves.is_sorted());
        let Some(&last) = levels.last() else {
            return if K::ZERO_SUPPRESSED {
                self.apply::<K, Both, 2>(operands)
            } else {
                self.apply::<K, And, 2>(operands)
            };
        };
        let flip = Edge((is_universal && !K::ZERO_SUPPRESSED).into());
        let is_universal = is_universal && K::ZERO_SUPPRESSED;
        let last = moves.last().map_or(last, |&(from, _)| from.max(last));
        let mut targets = Vec::from_iter(if moves.is_empty() { 0..0 } else { 0..last + 1 });
        for &(from, to) in moves {
            targets[from as usize] = to;
        }
        let mut bits = vec![0; last as usize / 64 + 1];
        for level in levels {
            bits[*level as usize / 64] |= 1 << (level % 64);
        }
        let code =
            self.code_of(Name { levels: levels.to_vec(), is_universal, moves: moves.to_vec() });
        let mut quantify =
            Quantify { levels, bits, targets, last, code, is_universal, kind: PhantomData::<K> };
        let first = quantify.reached(self, 0, operands.map(|edge| edge ^ flip));
        Ok(recursion::run(&mut quantify, self, first)? ^ flip)
    }
}
