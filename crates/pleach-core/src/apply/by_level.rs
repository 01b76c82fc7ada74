//! Apply for large calls: tuples of operands are the states of a sweep.

use std::marker::PhantomData;

use pleach_base::{Result, with_bit_instructions};

use super::operator::{Operands, Operator};
use super::{next_run, top_level};
use crate::job::{AHEAD, BLOCK};
use crate::kind::Kind;
use crate::store::{BOTTOM, Edge, View, cofactors};
use crate::sweep::{Expand, Outbox, Rows};
use crate::var::Order;

pub(super) struct ByLevel<'a, K, O, const N: usize> {
    pub(super) view: View<'a>,
    pub(super) order: &'a Order,
    /// Sorted levels that get a row even for operands that both skip them.
    pub(super) stops: &'a [u32],
    pub(super) operator: PhantomData<(K, O)>,
}

/// A block of calls, as one array for each field.
pub(super) struct Block<const N: usize> {
    /// For each operand: its edge, and its node's tag and two words.
    nodes: [[[u32; BLOCK]; 4]; N],
    /// For each value: the child's edge, whether it is open, and its operands.
    edges: [[Edge; BLOCK]; 2],
    is_open: [[u32; BLOCK]; 2],
    operands: [[[Edge; BLOCK]; N]; 2],
    /// The children that are open, with their links.
    open: [(Operands<N>, u32); 2 * BLOCK],
}

/// Neighbouring nodes share a lane, so that each thread reads a part of the arena of its own.
#[inline(always)]
pub(super) fn lane_hash<const N: usize>(operands: Operands<N>) -> u32 {
    const NEIGHBOURS: u32 = 256; // A page of 4 KiB.
    let blocks: u32 = operands.0.iter().map(|edge| edge.node() / NEIGHBOURS).sum();
    blocks.wrapping_mul(0x9e37_79b9)
}

impl<K: Kind, O: Operator<N>, const N: usize> ByLevel<'_, K, O, N> {
    #[inline(always)]
    pub(super) fn request(
        &self,
        outbox: &mut Outbox<Operands<N>, u32>,
        operands: Operands<N>,
        link: u32,
        stop: u32,
    ) -> Result<()> {
        outbox.request_flat(top_level(self.view, operands).min(stop), operands, link, lane_hash)
    }

    /// The first of the stops from `level` on.
    #[inline(always)]
    pub(super) fn stop(&self, level: u32) -> u32 {
        self.stops.get(self.stops.partition_point(|&stop| stop < level)).copied().unwrap_or(BOTTOM)
    }

    /// Splits a block in four short loops with no branch that depends on the data. The second is
    /// plain arithmetic on arrays, which the compiler turns into vector code.
    #[inline(always)]
    fn expand_pairs(
        &self,
        block: &mut Block<N>,
        level: u32,
        keys: &[Operands<N>],
        rows: &mut Rows,
        outbox: &mut Outbox<Operands<N>, u32>,
    ) -> Result<()> {
        let (view, first_link) = (self.view, rows.edges.len());
        let keys = &keys[..keys.len().min(BLOCK)];
        for (index, key) in keys.iter().enumerate() {
            for (&edge, [edges, tags, lows, highs]) in key.0.iter().zip(&mut block.nodes) {
                let content = view.node(edge).content();
                (edges[index], tags[index]) = (edge.0, content.tag);
                [lows[index], highs[index]] = content.words();
            }
        }
        for index in 0..keys.len().next_multiple_of(8).min(BLOCK) {
            let mut children = [[Edge::FALSE; N]; 2];
            for (place, [edges, tags, lows, highs]) in block.nodes.iter().enumerate() {
                let (edge, words) = (Edge(edges[index]), [lows[index], highs[index]]);
                [children[0][place], children[1][place]] =
                    cofactors::<K>(edge, tags[index], words, level);
            }
            for (value, operands) in children.into_iter().enumerate() {
                let call = O::call(operands);
                block.edges[value][index] = call.edge;
                block.is_open[value][index] = call.is_open.into();
                for place in 0..N {
                    block.operands[value][place][index] = call.operands.0[place];
                }
            }
        }
        rows.edges.grow_to(first_link + 2 * keys.len())?;
        let pairs = &mut rows.edges[first_link..].as_chunks_mut::<2>().0[..keys.len()];
        let mut count = 0;
        for (index, pair) in pairs.iter_mut().enumerate() {
            for (value, edge) in pair.iter_mut().enumerate() {
                let operands = std::array::from_fn(|place| block.operands[value][place][index]);
                for &edge in operands.iter() {
                    view.prefetch(edge);
                }
                *edge = block.edges[value][index];
                block.open[count % (2 * BLOCK)] =
                    (Operands(operands), (first_link + 2 * index + value) as u32);
                count += block.is_open[value][index] as usize;
            }
        }
        let stop = self.stop(level + 1);
        for &(operands, link) in &block.open[..count] {
            outbox.request_flat(top_level(view, operands).min(stop), operands, link, lane_hash)?;
        }
        Ok(())
    }
}

impl<K: Kind, O: Operator<N>, const N: usize> Expand for ByLevel<'_, K, O, N> {
    type State = Operands<N>;
    type Local = Block<N>;

    fn local(&self) -> Block<N> {
        Block {
            nodes: [[[0; _]; _]; _],
            edges: [[Edge::FALSE; _]; _],
            is_open: [[0; _]; _],
            operands: [[[Edge::FALSE; _]; _]; _],
            open: [(Operands([Edge::FALSE; N]), 0); _],
        }
    }

    fn expand(
        &self,
        block: &mut Block<N>,
        level: u32,
        keys: &[Operands<N>],
        rows: &mut Rows,
        outbox: &mut Outbox<Operands<N>, u32>,
    ) -> Result<()> {
        if level == BOTTOM {
            // Each row is its two numeric leaves, which are combined on the way up.
            return keys.iter().try_for_each(|key| rows.edges.extend(key.0.into_iter()));
        } else if K::BINARY {
            return with_bit_instructions(
                #[inline(always)]
                || self.expand_pairs(block, level, keys, rows, outbox),
            );
        }
        let (size, stop) = (self.order.size(level), self.stop(level + 1));
        for (index, key) in keys.iter().enumerate() {
            if let Some(far) = keys.get(index + AHEAD) {
                for &edge in far.0.iter() {
                    self.view.prefetch(edge);
                }
            }
            let branches = key.0.map(|edge| self.view.branches::<K>(edge, level, size));
            let (mut cursors, mut end) = ([0; N], 0);
            while end < size {
                let children;
                (end, children) = next_run(&branches, &mut cursors);
                let call = O::call(children);
                let link = rows.push(false, end, call.edge)?;
                if call.is_open {
                    self.request(outbox, call.operands, link, stop)?;
                }
            }
        }
        Ok(())
    }
}
