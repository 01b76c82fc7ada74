//! Apply for small calls: a recursion with the cache, which gives up when it grows long or deep.

use std::marker::PhantomData;

use super::cache::Cache;
use super::operator::{Call, Operands, Operator};
use super::{next_run, top_level};
use crate::kind::Kind;
use crate::store::{Arena, Edge, Run};
use crate::var::Order;

/// The deepest recursion. It keeps a call within a few dozen KiB of stack.
const MAX_DEPTH: u32 = 192;

pub(super) struct DepthFirst<'a, K, O> {
    pub(super) arena: &'a mut Arena,
    pub(super) order: &'a Order,
    pub(super) cache: &'a mut Cache,
    /// The rows of the MDD calls that are under way.
    pub(super) runs: &'a mut Vec<Run>,
    pub(super) steps_left: usize,
    pub(super) operator: PhantomData<(K, O)>,
}

impl<K: Kind, O> DepthFirst<'_, K, O> {
    /// The result of `call`, or `None` if steps, depth or memory ran out.
    #[inline(always)]
    pub(super) fn answer<const N: usize>(&mut self, call: Call<N>, depth: u32) -> Option<Edge>
    where
        O: Operator<N>,
    {
        if !call.is_open {
            return Some(call.edge);
        }
        let key = Cache::key(O::CODE, call.operands);
        let bucket = self.cache.bucket(key);
        let result = match self.cache.get(bucket, key) {
            Some(result) => result,
            None => {
                let result = self.split(call.operands, depth)?;
                self.cache.set(bucket, key, result);
                result
            }
        };
        Some(result ^ call.edge)
    }

    fn split<const N: usize>(&mut self, operands: Operands<N>, depth: u32) -> Option<Edge>
    where
        O: Operator<N>,
    {
        self.steps_left = self.steps_left.checked_sub(1).filter(|_| depth < MAX_DEPTH)?;
        let level = top_level(self.arena.view(), operands);
        if K::BINARY {
            let pairs = operands.0.map(|edge| self.arena.view().cofactors::<K>(edge, level));
            let [low, high] = [0, 1].map(|value| pairs.map(|pair| pair[value]));
            let low = self.answer(O::call(low), depth + 1)?;
            let high = self.answer(O::call(high), depth + 1)?;
            return self.arena.make_pair::<K>(level, [low, high]).ok();
        }
        let (size, start) = (self.order.size(level), self.runs.len());
        let (mut cursors, mut end) = ([0; N], 0);
        while end < size {
            self.steps_left = self.steps_left.checked_sub(1)?;
            let view = self.arena.view();
            let branches = operands.0.map(|edge| view.branches::<K>(edge, level, size));
            let children;
            (end, children) = next_run(&branches, &mut cursors);
            let child = self.answer(O::call(children), depth + 1)?;
            self.runs.push(Run { end, child });
        }
        let result = self.arena.make::<K>(level, &mut self.runs[start..]).ok();
        self.runs.truncate(start);
        result
    }
}
