//! The reduced edge of each row of a draft, for as long as a row above it may still need that.

use std::ops::Range;

use pleach_base::{Buffer, Memory, Result};

use crate::job::Job;
use crate::store::Edge;

/// One thread's rows of one level, up to the start of that thread's next band. The bands of a
/// level belong to the first threads, in order.
#[derive(Clone, Copy)]
pub(crate) struct Band {
    pub(crate) level: u32,
    pub(crate) first_link: u32,
    pub(crate) rows: u32,
    /// No row of this level or above it leads to a level below this one.
    pub(super) reach: u32,
}

/// A level's rows, and the end of the rows that it and the levels above it lead to.
pub(super) struct Needed {
    pub(super) rows: Range<usize>,
    end: usize,
}

/// The bands of each level with what they need, from the bottom up.
pub(super) fn levels(bands: &[Band], rows: usize) -> impl Iterator<Item = (&[Band], Needed)> {
    let (mut start, mut end, mut reached) = (rows, rows, bands);
    bands.chunk_by(|a, b| a.level == b.level).rev().map(move |level_bands| {
        while let [above @ .., last] = reached
            && last.level > level_bands[0].reach
        {
            (reached, end) = (above, end - last.rows as usize);
        }
        let width: usize = level_bands.iter().map(|band| band.rows as usize).sum();
        start -= width;
        (level_bands, Needed { rows: start..start + width, end })
    })
}

/// A window that slides up the rows.
pub(super) struct Results {
    /// False, and then the results of the rows from `first` on.
    edges: Buffer<Edge>,
    first: usize,
    len: usize,
}

impl Results {
    pub(super) fn new(memory: &Memory) -> Self {
        Self { edges: Buffer::new(memory), first: 0, len: 0 }
    }

    /// Makes room for the last rows of a draft.
    pub(super) fn start(&mut self, job: &Job<'_>, bands: &[Band], rows: usize) -> Result<()> {
        self.len = rows;
        if rows >= job.tuning.wide && rows >= self.edges.len() {
            let most = levels(bands, rows).map(|(_, needed)| needed.end - needed.rows.start).max();
            self.len = rows.min(most.unwrap_or(0) * 3 / 2);
        }
        self.first = rows - self.len;
        self.edges.grow_together(self.len + 1, job.team())
    }

    /// Moves the window, if it must, to hold what a level needs.
    pub(super) fn slide(&mut self, needed: &Needed) {
        if needed.rows.start < self.first {
            let first = needed.end.saturating_sub(self.len);
            let kept = 1 + needed.rows.end - self.first..1 + needed.end - self.first;
            self.edges.copy_within(kept, 1 + needed.rows.end - first);
            self.first = first;
        }
    }

    pub(super) fn of(&mut self, rows: Range<usize>) -> &mut [Edge] {
        &mut self.edges[1 + rows.start - self.first..1 + rows.end - self.first]
    }

    /// Replaces each edge to a row by that row's result, where the first row is the node `base`. For an
    /// edge into the store it reads the false in front: with no branch, the loads overlap unaided.
    #[inline(never)]
    pub(super) fn resolve(&self, edges: &mut [Edge], base: u32) {
        let (results, base) = (&*self.edges, base + self.first as u32);
        for edge in edges {
            let place = (edge.node() + 1).saturating_sub(base) as usize;
            let kept = std::hint::select_unpredictable(place == 0, *edge, edge.complement());
            *edge = results[place] ^ kept;
        }
    }

    /// Gives back all but about so many bytes.
    pub(super) fn release(&mut self, bytes: usize) {
        self.edges.truncate(bytes / size_of::<Edge>());
        self.edges.release(bytes);
    }
}
