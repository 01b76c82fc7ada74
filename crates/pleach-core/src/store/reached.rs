//! A walk over a diagram by two scans of the arena, with no stack and no table.
//!
//! Children lie before their parents. So a scan down meets each edge once, after all that lead to it,
//! and a scan up meets it after its children. Hardly a branch depends on the diagram's shape.

use pleach_base::{Buffer, Memory, Result, ones};

use super::node::Edge;
use crate::job::Job;

/// The words between two checks of the budget. A word may have a single mark, so a check hides only behind many.
const STRETCH: usize = 1024;

/// The words of a region. A scan passes over an empty region at once, so a small diagram in a large arena is quick too.
const REGION: usize = 256;

/// 64 edges in a row.
#[derive(Clone, Copy, Default)]
struct Word {
    marks: u64,
    /// How many edges above these are marked.
    above: u32,
}

/// The edges that were reached from some roots. It is kept for its memory, and is all zeros between uses.
pub(crate) struct Reached {
    words: Buffer<Word>,
    /// A byte for each word, which is set if that has any mark.
    is_used: Buffer<u8>,
    /// The same for each region.
    regions: Buffer<u8>,
    /// The places of those words, from the top down.
    used: Buffer<u32>,
}

/// Where a scan down marks the children of an edge.
pub(crate) struct Marker<'a> {
    words: &'a mut [Word],
    is_used: &'a mut [u8],
    regions: &'a mut [u8],
}

impl Marker<'_> {
    #[inline(always)]
    pub(crate) fn mark(&mut self, edge: Edge) {
        let place = edge.0 as usize / 64;
        self.words[place].marks |= 1 << (edge.0 % 64);
        self.is_used[place] = 1;
        self.regions[place / REGION] = 1;
    }

    /// The last word with any mark, up to `place`. The first always has.
    #[inline(always)]
    fn last_used(&self, mut place: usize) -> usize {
        loop {
            let region = place / REGION;
            if let Some(found) = last_set(&self.is_used[region * REGION..], place % REGION) {
                return region * REGION + found;
            }
            place = (last_set(self.regions, region - 1).unwrap_or(0) + 1) * REGION - 1;
        }
    }
}

/// The place of the last byte that is set, up to `place`. The bytes come in whole groups of eight.
#[inline(always)]
fn last_set(bytes: &[u8], place: usize) -> Option<usize> {
    let (groups, mut group) = (bytes.as_chunks::<8>().0, place / 8);
    let mut set = u64::from_le_bytes(groups[group]) & u64::MAX >> (56 - 8 * (place % 8));
    while set == 0 {
        group = group.checked_sub(1)?;
        set = u64::from_le_bytes(groups[group]);
    }
    Some(8 * group + set.ilog2() as usize / 8)
}

/// Numbers the marked edges from 1 at the newest, down to the two terminals.
#[derive(Clone, Copy)]
pub(crate) struct Ranks<'a>(&'a [Word]);

impl Ranks<'_> {
    #[inline(always)]
    pub(crate) fn of(self, edge: Edge) -> usize {
        let word = &self.0[edge.0 as usize / 64];
        debug_assert!(word.marks >> (edge.0 % 64) & 1 == 1, "the edge was reached");
        (word.above + (word.marks >> (edge.0 % 64)).count_ones()) as usize
    }
}

impl Reached {
    pub(crate) fn new(memory: &Memory) -> Self {
        let (is_used, regions) = (Buffer::new(memory), Buffer::new(memory));
        Self { words: Buffer::new(memory), is_used, regions, used: Buffer::new(memory) }
    }

    /// Forgets the last scan, whether or not that ended.
    fn clear(&mut self) {
        if self.used.last().is_some_and(|&last| last > 0) {
            self.words.fill(Word::default());
            self.is_used.fill(0);
            self.regions.fill(0);
        }
        for &place in self.used.iter() {
            (self.words[place as usize], self.is_used[place as usize]) = (Word::default(), 0);
            self.regions[place as usize / REGION] = 0;
        }
        self.used.clear();
    }

    /// Calls `visit` on the roots and on each edge that it marks, but for the terminals. Returns how
    /// many edges are marked, which both terminals are.
    #[inline(always)]
    pub(crate) fn scan_down(
        &mut self,
        job: &Job<'_>,
        roots: impl Iterator<Item = Edge> + Clone,
        mut visit: impl FnMut(Edge, &mut Marker<'_>),
    ) -> Result<usize> {
        self.clear();
        let mut place = roots.clone().max().unwrap_or_default().0 as usize / 64;
        self.words.grow_to(place + 8)?;
        self.is_used.grow_to(place + 8)?;
        self.regions.grow_to(place / REGION + 8)?;
        self.used.reserve(place + 1)?;
        let mut marker = Marker {
            words: &mut self.words,
            is_used: &mut self.is_used,
            regions: &mut self.regions,
        };
        for edge in roots.chain([Edge::FALSE, Edge::TRUE]) {
            marker.mark(edge);
        }
        let mut count = 0;
        loop {
            self.used.push(place as u32)?;
            let nodes = if place == 0 { !0b11 } else { u64::MAX };
            // A visit can mark more of the same word. Those that are marked already need not wait for it.
            let mut seen = !nodes;
            while let todo @ 1.. = marker.words[place].marks & !seen {
                seen |= todo;
                for bit in ones(todo) {
                    visit(Edge(64 * place as u32 + bit), &mut marker);
                }
            }
            marker.words[place].above = count;
            count += marker.words[place].marks.count_ones();
            if place == 0 {
                return Ok(count as usize);
            } else if self.used.len().is_multiple_of(STRETCH) {
                job.check()?;
            }
            place = marker.last_used(place - 1);
        }
    }

    #[inline(always)]
    pub(crate) fn ranks(&self) -> Ranks<'_> {
        Ranks(&self.words)
    }

    /// Calls `visit` on those same edges the other way round, each with its rank.
    #[inline(always)]
    pub(crate) fn scan_up(
        &self,
        job: &Job<'_>,
        mut visit: impl FnMut(Edge, usize, Ranks<'_>) -> Result<()>,
    ) -> Result<()> {
        let ranks = self.ranks();
        let mut rank = ranks.of(Edge::TRUE);
        for (left, &place) in self.used.iter().enumerate().rev() {
            if left % STRETCH == STRETCH - 1 {
                job.check()?;
            }
            let nodes = if place == 0 { !0b11 } else { u64::MAX };
            for bit in ones(self.words[place as usize].marks & nodes) {
                rank -= 1;
                visit(Edge(64 * place + bit), rank, ranks)?;
            }
        }
        Ok(())
    }
}
