//! Making a whole level of MDD nodes.
//!
//! Runs lie in the order of their nodes, and threads cannot know that order beforehand. So each puts its
//! rows on a stage, the nodes are made with their runs there, and only those of new nodes move in.

use pleach_base::{Buffer, Result};

use super::arena::{Arena, Reduced, merge_runs, runs_hash};
use super::batch::{Batch, Place, Rows};
use super::marks::Marks;
use super::node::{Content, Edge, Run};
use crate::job::{BLOCK, Job, check_at_most};
use crate::kind::MddKind;

/// A row after the rules of reduction.
#[derive(Clone, Copy, Default)]
struct Row {
    /// Its runs, counted as if the stage came after the arena's. They are none if it needs no node.
    bounds: [u32; 2],
    /// The complement bit of the edge to its node, or else the edge that takes its place.
    edge: Edge,
    owner: u32,
}

#[derive(Clone, Copy)]
struct Staged<'a> {
    level: u32,
    rows: &'a [Row],
    stage: &'a [Run],
    /// How many runs the arena has.
    stored: usize,
}

impl<'a> Staged<'a> {
    #[inline(always)]
    fn runs(self, content: Content) -> &'a [Run] {
        let [start, end] = content.words().map(|word| word as usize - self.stored);
        &self.stage[start..end]
    }
}

impl Rows for Staged<'_> {
    #[inline(always)]
    fn reduced(self, index: usize) -> Reduced {
        let Row { bounds, edge, .. } = self.rows[index];
        if bounds[0] == bounds[1] {
            return Reduced::Skipped(edge);
        }
        Reduced::Node(Content::new::<MddKind>(self.level, bounds), edge)
    }

    #[inline(always)]
    fn owner(self, index: usize) -> u32 {
        self.rows.get(index).map_or(0, |row| row.owner)
    }

    #[inline(always)]
    fn hash(self, content: Content) -> u32 {
        runs_hash(content.tag, self.runs(content))
    }

    #[inline(always)]
    fn is_same(self, content: Content, other: Content, runs: &[Run]) -> bool {
        let others = || runs.get(other.run_range()).unwrap_or_else(|| self.runs(other));
        content == other || (content.tag == other.tag && self.runs(content) == others())
    }
}

/// Fills `stage`, whose first run has the number `first`, and a row for each node of the batch.
fn put_on_stage(batch: &Batch<'_>, size: u32, first: usize, stage: &mut [Run], rows: &mut [Row]) {
    for (run, (&end, &child)) in stage.iter_mut().zip(batch.ends.iter().zip(batch.edges)) {
        *run = Run { end, child };
    }
    let mut start = first as u32;
    for (row, unmerged) in rows.iter_mut().zip(stage.split_inclusive_mut(|run| run.end == size)) {
        let len = unmerged.len() as u32;
        *row = match merge_runs(unmerged) {
            ([only], complement) => Row { edge: only.child ^ complement, ..Row::default() },
            (runs, edge) => {
                let owner = runs.iter().fold(0, |newest, run| run.child.node().max(newest));
                Row { bounds: [start, start + runs.len() as u32], edge, owner }
            }
        };
        start += len;
    }
}

impl Arena {
    /// On one thread, the runs can go straight to their places.
    pub(super) fn make_in_turn(
        &mut self,
        job: &Job<'_>,
        place: Place,
        batch: &mut Batch<'_>,
    ) -> Result<()> {
        let (mut row, mut made) = (Vec::with_capacity(16), 0);
        for (&end, &child) in batch.ends.iter().zip(batch.edges) {
            row.push(Run { end, child });
            if end == place.size {
                batch.results[made] = self.make::<MddKind>(place.level, &mut row)?;
                row.clear();
                made += 1;
                if made % BLOCK == 0 {
                    job.check()?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn make_staged(
        &mut self,
        job: &Job<'_>,
        place: Place,
        batches: &mut [Batch<'_>],
    ) -> Result<()> {
        let (stored, before) = (self.runs.len(), self.len);
        let edges: usize = batches.iter().map(|batch| batch.edges.len()).sum();
        let nodes: usize = batches.iter().map(|batch| batch.results.len()).sum();
        check_at_most("edges", stored + edges, u32::MAX as usize)?;
        let (mut stage, mut rows) = (Buffer::new(job.memory()), Buffer::new(job.memory()));
        stage.grow_together(edges, job.team())?;
        rows.grow_together(nodes, job.team())?;
        // Once a node is linked, its runs must move in.
        self.runs.reserve(edges)?;

        let (mut free_stage, mut free_rows) = (&mut stage[..edges], &mut rows[..nodes]);
        let (mut shares, mut first_rows) = (Vec::new(), Vec::new());
        for batch in batches.iter() {
            let first = stored + edges - free_stage.len();
            first_rows.push(nodes - free_rows.len());
            let stage = free_stage.split_off_mut(..batch.edges.len()).unwrap_or_default();
            let rows = free_rows.split_off_mut(..batch.results.len()).unwrap_or_default();
            shares.push((batch, first, stage, rows));
        }
        job.team().run(true, shares.into_iter(), |(batch, first, stage, rows)| {
            put_on_stage(batch, place.size, first, stage, rows);
            Ok(())
        })?;

        for batch in batches.iter_mut() {
            batch.results.fill(Edge::FALSE);
        }
        let all = Staged { level: place.level, rows: &rows, stage: &stage, stored };
        let staged = |number: usize| Staged { rows: &rows[first_rows[number]..], ..all };
        let made = self.make_rows::<_, true>(job, false, batches, |number, _| staged(number));

        let mut is_new = Marks::new(self.len - before);
        for result in batches.iter().flat_map(|batch| batch.results.iter()) {
            if let Some(place) = result.node().checked_sub(before as u32) {
                is_new.set(place, true);
            }
        }
        for node in is_new.iter().map(|place| &self.nodes[before + place]) {
            let start = self.runs.len() as u32;
            self.runs.extend(all.runs(node.content()).iter().copied())?;
            node.set_words([start, self.runs.len() as u32]);
        }
        made
    }
}
