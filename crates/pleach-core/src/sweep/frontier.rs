//! The requests that wait below the sweep, and the merging of equal ones.

use std::hash::Hash;
use std::hint::{cold_path, select_unpredictable};
use std::ops::Range;

use pleach_base::{Buffer, Error, Result, high_hash, prefetch, report_work, scale};

use super::outbox::{Outbox, Request};
use crate::job::{AHEAD, BLOCK, Job};
use crate::spec::state::Keep;
use crate::store::MAX_NODES;

/// The buckets of a merge table for each request. At a quarter full a collision is rare, and that is the only branch of
/// a merge.
const BUCKETS_PER_REQUEST: usize = 4;

/// The table for fewer requests than this stays in the first-level cache.
const NEAR_REQUESTS: usize = 2048;

/// The states for a table of more buckets than this have left the second-level cache.
const NEAR_STATES_BUCKETS: usize = 1 << 19;

/// What a level and each of its states cost in steps of work, if the states are plain, as those of an apply are.
const LEVEL_STEPS: u64 = 40;
const STATE_STEPS: u64 = 12;

/// The distinct states of the lanes that one thread merged.
#[repr(align(128))]
pub(crate) struct Part<K> {
    /// The first `key_count` are this level's. The rest are stale, and are only ever overwritten.
    keys: Buffer<K>,
    key_count: usize,
    /// For each request, its place in `keys`.
    places: Buffer<u32>,
    /// Where each outbox's each lane starts in `places`.
    starts: Vec<usize>,
    /// A place in `keys` plus one, or 0 where empty.
    table: Buffer<u32>,
}

impl<K: Copy + Eq + Hash> Part<K> {
    /// `FAR` says whether the table is too large for the nearest caches.
    #[inline(never)]
    fn merge<P: Copy, const FAR: bool>(&mut self, chunk: &[Request<K, P>]) -> Result<()> {
        let (table, start, mut count) = (&mut *self.table, self.places.len(), self.key_count);
        let buckets = table.len();
        self.places.extend(chunk.iter().map(|request| {
            let bucket = scale(high_hash(&{ request.key }), buckets);
            if FAR {
                prefetch(table, bucket);
            }
            bucket as u32
        }))?;
        // Each key is written as if it were new, and then counted or not. Whether it is new cannot
        // be predicted, and this way the only branch is on a collision.
        let missing = (count + chunk.len()).saturating_sub(self.keys.len());
        self.keys.extend(chunk[..missing].iter().map(|request| request.key))?;
        let keys = &mut *self.keys;
        if FAR && buckets > NEAR_STATES_BUCKETS {
            for &bucket in &self.places[start..] {
                prefetch(keys, table[bucket as usize].wrapping_sub(1) as usize);
            }
        }
        for (request, place) in chunk.iter().zip(&mut self.places[start..]) {
            let (key, mut bucket) = (request.key, *place as usize);
            keys[count] = key;
            loop {
                let is_new = table[bucket] == 0;
                let found =
                    select_unpredictable(is_new, count as u32, table[bucket].wrapping_sub(1));
                if keys[found as usize] == key || {
                    cold_path();
                    is_new
                } {
                    (table[bucket], *place) = (found + 1, found);
                    count += usize::from(is_new);
                    break;
                }
                bucket = if bucket + 1 == buckets { 0 } else { bucket + 1 };
            }
        }
        self.key_count = count;
        Ok(())
    }
}

impl<K> Part<K> {
    /// The distinct states, in the order of their first requests.
    #[inline]
    pub(crate) fn keys(&self) -> &[K] {
        &self.keys[..self.key_count]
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
        self.parts().iter().map(|part| part.key_count).sum()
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
            (chunk, &part.places[start - chunk.len()..start])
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
            self.merged.all_parts.push(Part {
                keys: Buffer::new(memory),
                key_count: 0,
                places: Buffer::new(memory),
                starts: Vec::new(),
                table: Buffer::new(memory),
            });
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
            part.key_count = 0;
            part.places.clear();
            part.starts.resize(outboxes.len() * lane_count, 0);
            part.table.reset((count * BUCKETS_PER_REQUEST).min(u32::MAX as usize))?;
            for lane in lanes {
                for (sender, outbox) in outboxes.iter().enumerate() {
                    part.starts[sender * lane_count + lane] = part.places.len();
                    for chunk in outbox.chunks(lane) {
                        if chunk.len() > BLOCK {
                            job.check()?;
                        }
                        if count < NEAR_REQUESTS {
                            part.merge::<P, false>(chunk)?;
                        } else {
                            let mut stretches = chunk.chunks(8 * AHEAD);
                            stretches.try_for_each(|stretch| part.merge::<P, true>(stretch))?;
                        }
                    }
                }
            }
            Ok(())
        })
    }
}
