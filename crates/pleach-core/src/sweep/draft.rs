//! The way down: an unreduced diagram, with a row of edges for each distinct state.

use pleach_base::{Buffer, Memory, Result};

use super::results::{Band, Results};
use super::{Frontier, Outbox};
use crate::job::{BLOCK, Job, check_at_most};
use crate::spec::state::Keep;
use crate::store::{Edge, MAX_NODES};

/// An edge that skips down to position `to`, over variables that do not have its kind's fill.
#[derive(Clone, Copy)]
pub(crate) struct Pad {
    pub(crate) link: u32,
    pub(crate) to: u32,
}

/// The rows that one thread wrote. An index into `edges` is a link.
#[repr(align(128))]
pub(crate) struct Rows {
    /// A request leaves its link false or true, to say whether its answer is to be complemented.
    pub(crate) edges: Buffer<Edge>,
    /// The end of each edge's run, unless rows are pairs. A row ends with its variable's values.
    pub(crate) ends: Buffer<u32>,
    pub(crate) pads: Buffer<Pad>,
    /// Scratch for the way up.
    pub(super) deferred: Buffer<u32>,
}

impl Rows {
    fn new(memory: &Memory) -> Self {
        let (edges, ends) = (Buffer::new(memory), Buffer::new(memory));
        Self { edges, ends, pads: Buffer::new(memory), deferred: Buffer::new(memory) }
    }

    /// Appends an edge for the values up to `end`, and returns its link.
    #[inline(always)]
    pub(crate) fn push(&mut self, pairs: bool, end: u32, edge: Edge) -> Result<u32> {
        self.edges.push(edge)?;
        if !pairs {
            self.ends.push(end)?;
        }
        Ok(self.edges.len() as u32 - 1)
    }

    /// Marks the edge in `link` as one that needs nodes for the positions before `to`.
    #[cold]
    pub(crate) fn pad(&mut self, link: u32, to: u32) -> Result<()> {
        self.pads.push(Pad { link, to })
    }
}

/// Writes the rows of a sweep.
pub(crate) trait Expand: Sync {
    /// What a request asks for.
    type State: Keep;
    /// One thread's working space.
    type Local: Send;

    fn local(&self) -> Self::Local;

    /// Appends a row for each of up to [`BLOCK`] keys, and requests the children with their links.
    fn expand(
        &self,
        local: &mut Self::Local,
        level: u32,
        keys: &[<Self::State as Keep>::Kept],
        rows: &mut Rows,
        outbox: &mut Outbox<Self::State, u32>,
    ) -> Result<()>;
}

/// An unreduced diagram. Its roots are the first links of the first thread.
pub(crate) struct Draft {
    /// Edges to nodes below this lead into the store; the others lead to row `node - base`.
    pub(super) base: u32,
    pub(crate) rows: Vec<Rows>,
    pub(crate) bands: Buffer<Band>,
    pub(crate) row_count: usize,
    /// Scratch for the way up: the reduced edge of each row.
    pub(super) results: Results,
    /// The bytes of each buffer that are kept for the next call. The rest are given back as the nodes
    /// that replace them are made.
    pub(crate) kept_bytes: usize,
}

impl Draft {
    pub(crate) fn new(memory: &Memory) -> Self {
        let (bands, results) = (Buffer::new(memory), Results::new(memory));
        Self { base: 1, rows: Vec::new(), bands, row_count: 0, results, kept_bytes: 2 << 20 }
    }

    /// Starts a diagram whose edges may lead to the first `stored` nodes of the store, and
    /// returns the rows to write its root into.
    pub(crate) fn start(&mut self, stored: usize) -> &mut Rows {
        (self.base, self.row_count) = (stored as u32, 0);
        self.bands.clear();
        self.staff(1);
        for rows in &mut self.rows {
            rows.edges.clear();
            rows.ends.clear();
            rows.pads.clear();
        }
        &mut self.rows[0]
    }

    fn staff(&mut self, threads: usize) {
        while self.rows.len() < threads {
            self.rows.push(Rows::new(self.bands.memory()));
        }
    }

    /// Announces `rows` rows of `thread` on `level`, and returns the node of the first.
    pub(crate) fn open_band(&mut self, level: u32, thread: usize, rows: usize) -> Result<u32> {
        debug_assert!(self.bands.last().is_none_or(|above| above.level <= level));
        let first = self.base as usize + self.row_count;
        check_at_most("nodes", first + rows, MAX_NODES)?;
        let first_link = self.rows[thread].edges.len() as u32;
        self.bands.push(Band { level, first_link, rows: rows as u32, reach: u32::MAX })?;
        self.row_count += rows;
        Ok(first as u32)
    }

    /// Fails if links have outgrown their 32 bits.
    pub(crate) fn check_links(&self) -> Result<()> {
        let most = self.rows.iter().map(|rows| rows.edges.len()).max().unwrap_or(0);
        check_at_most("edges", most, u32::MAX as usize)
    }

    /// Writes the rows of the next level that has requests, and returns that level.
    pub(crate) fn descend<E: Expand + ?Sized>(
        &mut self,
        job: &Job<'_>,
        frontier: &mut Frontier<E::State, u32>,
        expander: &E,
        locals: &mut Vec<E::Local>,
    ) -> Result<Option<u32>> {
        let Some(level) = frontier.advance(job)? else { return Ok(None) };
        let Frontier { outboxes, merged } = frontier;
        self.staff(outboxes.len());
        locals.resize_with(outboxes.len(), || expander.local());
        let mut first_nodes = [0; pleach_base::MAX_THREADS];
        for (thread, part) in merged.parts().iter().enumerate() {
            first_nodes[thread] = self.open_band(level, thread, part.keys().len())?;
        }
        let merged = &*merged;
        let threads = outboxes.iter_mut().zip(&mut self.rows).zip(locals).enumerate();
        job.team().run(merged.is_wide, threads, |(thread, ((outbox, rows), local))| {
            let edges = &mut *rows.edges;
            for lane in merged.lanes() {
                let first = first_nodes[merged.part_of(lane)];
                for (requests, places) in merged.answers(thread, outbox, lane) {
                    for (request, place) in requests.iter().zip(places) {
                        let edge = &mut edges[request.payload as usize];
                        *edge = edge.redirect(first + place);
                    }
                }
            }
            outbox.recycle();
            let keys = merged.parts().get(thread).map_or(&[][..], |part| part.keys());
            keys.chunks(BLOCK).try_for_each(|keys| {
                job.check()?;
                expander.expand(local, level, keys, rows, outbox)
            })
        })?;
        self.check_links()?;
        let first_band = self.bands.len() - merged.parts().len();
        self.bands[first_band].reach =
            outboxes.iter().filter_map(Outbox::last_level).fold(level, u32::max);
        Ok(Some(level))
    }

    /// Writes the rows of every level that has requests, now or later, and frees the frontier's memory.
    pub(crate) fn descend_fully<E: Expand + ?Sized>(
        &mut self,
        job: &Job<'_>,
        mut frontier: Frontier<E::State, u32>,
        expander: &E,
    ) -> Result<()> {
        let mut locals = Vec::new();
        while self.descend(job, &mut frontier, expander, &mut locals)?.is_some() {}
        Ok(())
    }
}
