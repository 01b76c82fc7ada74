//! The way up: the one pass that turns a draft into stored, reduced nodes.

use pleach_base::{Charge, Map, Result};

use super::draft::{Band, Draft, Pad, Rows};
use crate::job::{BLOCK, Job};
use crate::kind::Kind;
use crate::store::{Arena, Batch, Edge, Run};
use crate::var::Order;

/// A draft keeps this many bytes of each buffer for the next call, and gives back the rest as the
/// nodes that replace it are made.
const KEPT_BYTES: usize = 16 << 20;

/// Where a draft's nodes go.
struct Target<'a, L> {
    arena: &'a mut Arena,
    order: &'a Order,
    /// The level of each of the draft's positions.
    level_of: L,
    /// For an edge and the position that it was padded to: the top of its chain so far, and the
    /// edge into it. Levels come bottom up, so a chain only ever grows.
    chains: Map<(Edge, u32), (u32, Edge)>,
    chain_charge: Charge,
}

impl<L: Fn(u32) -> u32> Target<'_, L> {
    /// Gives the padded links from `first_link` on their nodes, up to position `from`.
    fn pad<K: Kind>(&mut self, rows: &mut Rows, first_link: u32, from: u32) -> Result<()> {
        while let Some(Pad { link, to }) =
            rows.pads.last().copied().filter(|p| p.link >= first_link)
        {
            rows.pads.pop();
            self.chain_charge.set(self.chains.capacity() * 32)?;
            let edge = &mut rows.edges[link as usize];
            let (top, chain) = self.chains.entry((*edge, to)).or_insert((to, *edge));
            while *top > from {
                *top -= 1;
                let level = (self.level_of)(*top);
                let size = self.order.size(level);
                let values = if K::ZERO_SUPPRESSED { 0..size } else { 0..1 };
                *chain = self.arena.make_guard::<K>(level, size, values, *chain)?;
            }
            *edge = *chain;
        }
        Ok(())
    }

    fn make_runs<K: Kind>(
        &mut self,
        job: &Job<'_>,
        band: Band,
        rows: &Rows,
        results: &mut [Edge],
        row: &mut Vec<Run>,
    ) -> Result<()> {
        let level = (self.level_of)(band.level);
        let size = self.order.size(level);
        let start = band.first_link as usize;
        let mut made = 0;
        for (&end, &child) in rows.ends[start..].iter().zip(&rows.edges[start..]) {
            row.push(Run { end, child });
            if end == size {
                results[made] = self.arena.make::<K>(level, row)?;
                row.clear();
                made += 1;
                if made % BLOCK == 0 {
                    job.check()?;
                }
            }
        }
        Ok(())
    }
}

/// Replaces each edge to a row by that row's result. `results[0]` is false, and is read for
/// edges into the store: with no branch in the loop, its loads overlap without prefetching.
#[inline(never)]
fn resolve(edges: &mut [Edge], base: u32, results: &[Edge]) {
    for edge in edges {
        let place = (edge.node() + 1).saturating_sub(base) as usize;
        let kept = std::hint::select_unpredictable(place == 0, *edge, edge.complement());
        *edge = results[place] ^ kept;
    }
}

impl Draft {
    /// Stores the draft as a diagram of kind `K`, and returns its root.
    pub(crate) fn reduce<K: Kind>(
        &mut self,
        job: &Job<'_>,
        arena: &mut Arena,
        order: &Order,
        level_of: impl Fn(u32) -> u32,
    ) -> Result<Edge> {
        let (chains, chain_charge) = (Map::default(), job.memory().charge());
        let mut target = Target { arena, order, level_of, chains, chain_charge };
        self.results.grow_together(self.row_count + 1, job.team())?;
        let (base, mut done, mut row) = (self.base, self.row_count + 1, Vec::new());
        for bands in self.bands.chunk_by(|a, b| a.level == b.level).rev() {
            job.check()?;
            let width: usize = bands.iter().map(|band| band.rows as usize).sum();
            let wide = bands.len() > 1;
            let results = &*self.results;
            job.team().run(wide, bands.iter().zip(&mut self.rows), |(band, rows)| {
                resolve(&mut rows.edges[band.first_link as usize..], base, results);
                Ok(())
            })?;
            for (band, rows) in bands.iter().zip(&mut self.rows) {
                target.pad::<K>(rows, band.first_link, band.level + 1)?;
            }

            let mut unfilled = &mut self.results[done - width..done];
            done -= width;
            let mut shares = bands.iter().zip(&mut self.rows).map(|(band, rows)| {
                (*band, rows, unfilled.split_off_mut(..band.rows as usize).unwrap_or_default())
            });
            if K::BINARY {
                let level = (target.level_of)(bands[0].level);
                let mut batches = shares.map(|(band, rows, results)| {
                    let pairs = rows.edges[band.first_link as usize..].as_chunks().0;
                    Batch { pairs, results, deferred: &mut rows.deferred }
                });
                if wide {
                    let batches = &mut batches.collect::<Vec<_>>();
                    target.arena.make_level::<K, true>(level, batches, job.team())?;
                } else {
                    let batch = &mut batches.next();
                    target.arena.make_level::<K, false>(level, batch.as_mut_slice(), job.team())?;
                }
            } else {
                shares.try_for_each(|(band, rows, results)| {
                    target.make_runs::<K>(job, band, rows, results, &mut row)
                })?;
            }
            for (band, rows) in bands.iter().zip(&mut self.rows) {
                rows.edges.truncate(band.first_link as usize);
                rows.ends.truncate(band.first_link as usize);
                rows.edges.release(KEPT_BYTES);
                rows.ends.release(KEPT_BYTES);
            }
        }
        let root = &mut self.rows[0];
        resolve(&mut root.edges[..1], base, &self.results);
        target.pad::<K>(root, 0, 0)?;
        self.results.truncate(KEPT_BYTES / size_of::<Edge>());
        self.results.release(KEPT_BYTES);
        Ok(root.edges[0])
    }
}
