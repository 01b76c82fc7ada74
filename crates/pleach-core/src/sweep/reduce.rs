//! The way up: the one pass that turns a draft into stored, reduced nodes.

use pleach_base::{Charge, Map, Result};

use super::draft::{Draft, Pad, Rows};
use super::results::{Band, levels};
use crate::job::Job;
use crate::kind::{DiagramKind, Kind};
use crate::store::{Arena, Batch, Edge, Place};
use crate::var::Order;

/// What a sweep does on its way up, beside making nodes.
pub(crate) trait Ascent {
    /// Turns the rows of a level, whose edges all lead into the store by now, into rows of nodes. Each thread's start at
    /// its band's first link. Returns the level of those nodes.
    fn combine(&mut self, arena: &mut Arena, bands: &[Band], rows: &mut [Rows]) -> Result<u32>;

    /// Learns the edges of those nodes, band after band.
    fn learn(&mut self, _bands: &[Band], _results: &[Edge]) {}

    /// The sorted levels on which it needs a row for each path, even for one that skips them.
    fn stops(&self) -> &[u32] {
        &[]
    }
}

/// Where a draft's nodes go.
struct Target<'a> {
    arena: &'a mut Arena,
    order: &'a Order,
    /// The level of each of the draft's positions, unless they are the same.
    levels: Option<&'a [u32]>,
    /// For an edge and the position that it was padded to: the top of its chain so far, and the
    /// edge into it. Levels come bottom up, so a chain only ever grows.
    chains: Map<(Edge, u32), (u32, Edge)>,
    chain_charge: Charge,
}

impl<'a> Target<'a> {
    fn new(
        job: &Job<'_>,
        arena: &'a mut Arena,
        order: &'a Order,
        levels: Option<&'a [u32]>,
    ) -> Self {
        Self { arena, order, levels, chains: Map::default(), chain_charge: job.memory().charge() }
    }

    fn level_of(levels: Option<&[u32]>, position: u32) -> u32 {
        levels.map_or(position, |levels| levels[position as usize])
    }

    /// Gives the padded links from `first_link` on their nodes, up to position `from`.
    fn pad<K: Kind>(&mut self, rows: &mut Rows, first_link: u32, from: u32) -> Result<()> {
        while let Some(&Pad { link, to }) = rows.pads.last()
            && link >= first_link
        {
            rows.pads.pop();
            self.chain_charge.set(self.chains.capacity() * 32)?;
            let edge = &mut rows.edges[link as usize];
            let (top, chain) = self.chains.entry((*edge, to)).or_insert((to, *edge));
            while *top > from {
                *top -= 1;
                let level = Self::level_of(self.levels, *top);
                let size = self.order.size(level);
                let values = if K::ZERO_SUPPRESSED { 0..size } else { 0..1 };
                *chain = self.arena.make_guard::<K>(level, size, values, *chain)?;
            }
            *edge = *chain;
        }
        Ok(())
    }
}

impl Draft {
    /// Stores the draft as a diagram of this kind, and returns its root. `levels` has the level of each position.
    pub(crate) fn reduce(
        &mut self,
        kind: DiagramKind,
        job: &Job<'_>,
        arena: &mut Arena,
        order: &Order,
        levels: Option<&[u32]>,
    ) -> Result<Edge> {
        debug_assert!(levels.is_none_or(|levels| levels.is_sorted()));
        let target = Target::new(job, arena, order, levels);
        crate::with_kind!(kind, self.reduce_into::<K>(job, target, None))
    }

    /// The same for a draft over levels, whose rows `ascent` has to work on first.
    pub(crate) fn reduce_with<K: Kind>(
        &mut self,
        job: &Job<'_>,
        arena: &mut Arena,
        order: &Order,
        ascent: &mut dyn Ascent,
    ) -> Result<Edge> {
        self.reduce_into::<K>(job, Target::new(job, arena, order, None), Some(ascent))
    }

    /// The roots of a draft that has been reduced.
    pub(crate) fn roots(&self) -> &[Edge] {
        &self.rows[0].edges
    }

    fn reduce_into<K: Kind>(
        &mut self,
        job: &Job<'_>,
        mut target: Target<'_>,
        mut ascent: Option<&mut dyn Ascent>,
    ) -> Result<Edge> {
        let is_plain = ascent.is_none() && self.rows.iter().all(|rows| rows.pads.is_empty());
        let is_fresh =
            self.row_count >= job.tuning.wide && is_plain && target.arena.has_empty_table();
        self.results.start(job, &self.bands, self.row_count)?;
        for (bands, needed) in levels(&self.bands, self.row_count) {
            job.check()?;
            let wide = bands.len() > 1;
            self.results.slide(&needed);
            job.team().run(wide, bands.iter().zip(&mut self.rows), |(band, rows)| {
                self.results.resolve(&mut rows.edges[band.first_link as usize..], self.base);
                Ok(())
            })?;
            for (band, rows) in bands.iter().zip(&mut self.rows) {
                target.pad::<K>(rows, band.first_link, band.level + 1)?;
            }
            let level = match &mut ascent {
                Some(ascent) => ascent.combine(target.arena, bands, &mut self.rows)?,
                None => Target::level_of(target.levels, bands[0].level),
            };

            let mut unfilled = self.results.of(needed.rows.clone());
            let mut batches = bands.iter().zip(&mut self.rows).map(|(band, rows)| Batch {
                edges: &rows.edges[band.first_link as usize..],
                ends: rows.ends.get(band.first_link as usize..).unwrap_or_default(),
                results: unfilled.split_off_mut(..band.rows as usize).unwrap_or_default(),
                deferred: &mut rows.deferred,
            });
            let place = Place { level, size: target.order.size(level), is_fresh };
            if wide {
                target.arena.make_level::<K, true>(job, place, &mut batches.collect::<Vec<_>>())?;
            } else {
                target.arena.make_level::<K, false>(job, place, batches.next().as_mut_slice())?;
            }
            if let Some(ascent) = &mut ascent {
                ascent.learn(bands, self.results.of(needed.rows));
            }
            for (band, rows) in bands.iter().zip(&mut self.rows) {
                rows.edges.truncate(band.first_link as usize);
                rows.ends.truncate(band.first_link as usize);
                rows.edges.release(self.kept_bytes);
                rows.ends.release(self.kept_bytes);
            }
        }
        let root = &mut self.rows[0];
        self.results.resolve(&mut root.edges, self.base);
        target.pad::<K>(root, 0, 0)?;
        self.results.release(self.kept_bytes);
        Ok(root.edges[0])
    }
}
