//! The requests that wait below the sweep, and the merging of equal ones.

use std::ops::Range;

use pleach_base::{Error, Result, report_work};

use super::numbering::Numbering;
use super::outbox::{Outbox, Request};
use crate::job::{BLOCK, Job};
use crate::spec::state::Keep;
use crate::store::MAX_NODES;

/// What a level and each of its states cost in steps of work, if the states are plain, as those of an apply are.
const LEVEL_STEPS: u64 = 40;
const STATE_STEPS: u64 = 12;

/// The distinct states of the lanes that one thread merged.
#[repr(align(128))]
pub(crate) struct Part<K> {
    states: Numbering<K>,
    /// Where each outbox's each lane starts among the places of the requests.
    starts: Vec<usize>,
}

impl<K> Part<K> {
    /// The distinct states, in the order of their first requests.
    #[inline]
    pub(crate) fn keys(&self) -> &[K] {
        self.states.keys()
    }
}

/// The merged states of the current level.
pub(crate) struct Merged<K> {
    /// One part for each lane on a wide level. On a narrow one, the first holds every lane.
    all_parts: Vec<Part<K>>,
    lane_count: usize,
    pub(crate) is_wide: bool,
}

impl<K: Copy> Merged<K> {
    #[inline]
    pub(crate) fn parts(&self) -> &[Part<K>] {
        &self.all_parts[..if self.is_wide { self.lane_count } else { 1 }]
    }

    /// The number of distinct states.
    #[inline]
    pub(crate) fn width(&self) -> usize {
        self.parts().iter().map(|part| part.keys().len()).sum()
    }

    #[inline]
    pub(crate) fn lanes(&self) -> Range<usize> {
        0..self.lane_count
    }

    /// The part that merged `lane`.
    #[inline]
    pub(crate) fn part_of(&self, lane: usize) -> usize {
        if self.is_wide { lane } else { 0 }
    }

    /// The requests in one lane of the outbox number `sender`, beside their places in its part.
    #[inline]
    pub(crate) fn answers<'a, S: Keep<Kept = K>, P: Copy>(
        &'a self,
        sender: usize,
        outbox: &'a Outbox<S, P>,
        lane: usize,
    ) -> impl Iterator<Item = (&'a [Request<K, P>], &'a [u32])> {
        let part = &self.all_parts[self.part_of(lane)];
        let mut start = part.starts.get(sender * self.lane_count + lane).copied().unwrap_or(0);
        outbox.chunks(lane).map(move |chunk| {
            start += chunk.len();
            (chunk, &part.states.places[start - chunk.len()..start])
        })
    }

    /// The same for all lanes of a part, in all outboxes.
    pub(crate) fn answers_of_part<'a, S: Keep<Kept = K>, P: Copy>(
        &'a self,
        part: usize,
        outboxes: &'a [Outbox<S, P>],
    ) -> impl Iterator<Item = (&'a [Request<K, P>], &'a [u32])> {
        self.lanes().filter(move |&lane| self.part_of(lane) == part).flat_map(move |lane| {
            let senders = outboxes.iter().enumerate();
            senders.flat_map(move |(sender, outbox)| self.answers(sender, outbox, lane))
        })
    }
}

/// Every thread's waiting requests, with states `S` and payloads `P`.
pub(crate) struct Frontier<S: Keep, P: Copy> {
    /// Only the first exists until a wide level comes.
    pub(crate) outboxes: Vec<Outbox<S, P>>,
    pub(crate) merged: Merged<S::Kept>,
}

impl<S: Keep, P: Copy + Send + Sync> Frontier<S, P> {
    /// A frontier with no requests, which up to `threads` threads can share.
    pub(crate) fn new(job: &Job<'_>, threads: usize) -> Self {
        let merged = Merged { all_parts: Vec::new(), lane_count: threads, is_wide: false };
        let mut frontier = Self { outboxes: Vec::new(), merged };
        frontier.staff(job, 1);
        frontier
    }

    fn staff(&mut self, job: &Job<'_>, threads: usize) {
        let (memory, lanes) = (job.memory(), self.merged.lane_count);
        for _ in self.outboxes.len()..threads {
            self.outboxes.push(Outbox::new(memory, lanes));
            self.merged.all_parts.push(Part { states: Numbering::new(memory), starts: Vec::new() });
        }
    }

    /// Merges the topmost level that has requests, and returns it.
    #[inline]
    pub(crate) fn advance(&mut self, job: &Job<'_>) -> Result<Option<u32>> {
        let level = self.outboxes.iter().filter_map(Outbox::next_level).min();
        let Some(level) = level else { return Ok(None) };
        self.merge(job, level)?;
        report_work(LEVEL_STEPS + STATE_STEPS * self.merged.width() as u64);
        Ok(Some(level))
    }

    /// Takes the requests that `level` has so far, and merges them.
    pub(crate) fn merge(&mut self, job: &Job<'_>, level: u32) -> Result<()> {
        for outbox in self.outboxes.iter_mut() {
            outbox.open(level);
        }
        let lane_count = self.merged.lane_count;
        let requests = |outboxes: &[Outbox<S, P>], lanes: Range<usize>| -> usize {
            lanes.flat_map(|lane| outboxes.iter().map(move |outbox| outbox.requests(lane))).sum()
        };
        let total = requests(&self.outboxes, 0..lane_count);
        if total >= MAX_NODES {
            return Err(Error::too_large("edges into one level", MAX_NODES as u64));
        }
        let is_wide = lane_count > 1 && total >= job.tuning.wide;
        let part_count = if is_wide { lane_count } else { 1 };
        self.staff(job, part_count);
        self.merged.is_wide = is_wide;
        let outboxes = &self.outboxes[..];
        let parts = self.merged.all_parts[..part_count].iter_mut().enumerate();
        job.team().run(is_wide, parts, |(index, part)| {
            let lanes = if is_wide { index..index + 1 } else { 0..lane_count };
            let count = if is_wide { requests(outboxes, lanes.clone()) } else { total };
            part.states.restart(count)?;
            part.starts.resize(outboxes.len() * lane_count, 0);
            for lane in lanes {
                for (sender, outbox) in outboxes.iter().enumerate() {
                    part.starts[sender * lane_count + lane] = part.states.places.len();
                    for chunk in outbox.chunks(lane) {
                        if chunk.len() > BLOCK {
                            job.check()?;
                        }
                        part.states.add(chunk)?;
                    }
                }
            }
            Ok(())
        })
    }
}
