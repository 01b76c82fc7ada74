//! Apply for large calls: tuples of operands are the states of a sweep.

use std::marker::PhantomData;

use super::operator::{Operands, Operator};
use super::{next_run, split_pair, top_level};
use crate::error::Result;
use crate::kind::Kind;
use crate::store::{Edge, View};
use crate::sweep::{AHEAD, BLOCK, Expand, Outbox, Rows};
use crate::var::Order;

pub(super) struct ByLevel<'a, K, O, const N: usize> {
    pub(super) view: View<'a>,
    pub(super) order: &'a Order,
    pub(super) operator: PhantomData<(K, O)>,
}

/// Neighbouring nodes share a lane, so that each thread reads a part of the arena of its own.
#[inline(always)]
fn lane_hash<const N: usize>(operands: &Operands<N>) -> u32 {
    const NEIGHBOURS: u32 = 256;
    let blocks: u32 = operands.0.iter().map(|edge| edge.node() / NEIGHBOURS).sum();
    blocks.wrapping_mul(0x9e37_79b9)
}

impl<K: Kind, O: Operator<N>, const N: usize> ByLevel<'_, K, O, N> {
    #[inline(always)]
    pub(super) fn request(
        &self,
        outbox: &mut Outbox<Operands<N>, u32>,
        operands: Operands<N>,
        slot: u32,
    ) -> Result<()> {
        outbox.request_in(top_level(self.view, operands), &operands, slot, lane_hash)
    }

    /// Splits a whole block before it requests anything. That first loop has no branch that
    /// depends on the data, and the children's levels arrive while it runs.
    #[inline(always)]
    fn expand_pairs(
        &self,
        open: &mut [(Operands<N>, u32); 2 * BLOCK],
        level: u32,
        keys: &[Operands<N>],
        rows: &mut Rows,
        outbox: &mut Outbox<Operands<N>, u32>,
    ) -> Result<()> {
        let (view, first_slot) = (self.view, rows.edges.len());
        let prefetch = |operands: &Operands<N>| operands.0.iter().for_each(|&e| view.prefetch(e));
        keys.iter().take(AHEAD).for_each(prefetch);
        rows.edges.grow_to(first_slot + 2 * keys.len())?;
        let pairs = rows.edges[first_slot..].as_chunks_mut::<2>().0;
        let mut count = 0;
        for (index, (&key, pair)) in keys.iter().zip(pairs).enumerate() {
            keys.get(index + AHEAD).map(prefetch);
            let children = split_pair::<K, N>(view, key, level);
            for value in 0..2 {
                let call = O::call(children[value]);
                prefetch(&call.operands);
                pair[value] = call.edge;
                open[count % (2 * BLOCK)] =
                    (call.operands, (first_slot + 2 * index + value) as u32);
                count += usize::from(call.is_open);
            }
        }
        open[..count].iter().try_for_each(|&(operands, slot)| self.request(outbox, operands, slot))
    }
}

impl<K: Kind, O: Operator<N>, const N: usize> Expand for ByLevel<'_, K, O, N> {
    type State = Operands<N>;
    type Local = [(Operands<N>, u32); 2 * BLOCK];

    fn local(&self) -> Self::Local {
        [(Operands([Edge::FALSE; N]), 0); 2 * BLOCK]
    }

    fn expand(
        &self,
        open: &mut Self::Local,
        level: u32,
        keys: &[Operands<N>],
        rows: &mut Rows,
        outbox: &mut Outbox<Operands<N>, u32>,
    ) -> Result<()> {
        if K::BINARY {
            return self.expand_pairs(open, level, keys, rows, outbox);
        }
        let size = self.order.size(level);
        for (index, key) in keys.iter().enumerate() {
            if let Some(far) = keys.get(index + AHEAD) {
                far.0.iter().for_each(|&edge| self.view.prefetch(edge));
            }
            let branches = key.0.map(|edge| self.view.branches::<K>(edge, level, size));
            let (mut cursors, mut end) = ([0; N], 0);
            while end < size {
                let children;
                (end, children) = next_run(&branches, &mut cursors);
                let call = O::call(children);
                let slot = rows.push(false, end, call.edge)?;
                if call.is_open {
                    self.request(outbox, call.operands, slot)?;
                }
            }
        }
        Ok(())
    }
}
