//! The requests that wait below the sweep, and the merging of equal ones.

use std::hash::Hash;

use super::outbox::{Outbox, Request};
use super::{AHEAD, Job};
use crate::error::{Result, too_large};
use crate::hash::{hash_of, scale};
use crate::memory::{Buffer, prefetch};
use crate::spec::state::Keep;
use crate::store::MAX_NODES;

/// The slots of a merge table for each request.
const SLOTS_PER_REQUEST: usize = 3;

/// The distinct states of the lanes that one thread merged.
#[repr(align(128))]
pub(crate) struct Part<K> {
    /// In the order of their first requests.
    pub(crate) keys: Buffer<K>,
    /// For each request, its place in `keys`.
    places: Buffer<u32>,
    /// Where each outbox's each lane starts in `places`.
    starts: Vec<usize>,
    /// A place in `keys` plus one, or 0 where empty.
    table: Buffer<u32>,
}

impl<K: Copy + Eq + Hash> Part<K> {
    fn merge<P: Copy>(&mut self, chunk: &[Request<K, P>]) -> Result<()> {
        let (table, start) = (&mut *self.table, self.places.len());
        let slots = table.len();
        let slot_of = |key: K| scale((hash_of(&key) >> 32) as u32, slots) as u32;
        self.places.extend(chunk.iter().map(|request| slot_of(request.key)))?;
        let places = &mut self.places[start..];
        places.iter().take(2 * AHEAD).for_each(|&slot| prefetch(table, slot as usize));

        // Each key is written as if it were new, and then counted or not. Whether it is new cannot
        // be predicted, and this way the only branch is on a collision.
        let mut count = self.keys.len();
        self.keys.extend(chunk.iter().map(|request| request.key))?;
        let keys = &mut *self.keys;
        for (index, request) in chunk.iter().enumerate() {
            if let Some(&far) = places.get(index + 2 * AHEAD) {
                prefetch(table, far as usize);
                prefetch(keys, table[places[index + AHEAD] as usize].wrapping_sub(1) as usize);
            }
            let (key, mut slot) = (request.key, places[index] as usize);
            keys[count] = key;
            loop {
                let is_new = table[slot] == 0;
                let entry = std::hint::select_unpredictable(is_new, count as u32 + 1, table[slot]);
                if keys[entry as usize - 1] == key || is_new_unequal(is_new) {
                    (table[slot], places[index]) = (entry, entry - 1);
                    count += usize::from(is_new);
                    break;
                }
                slot = if slot + 1 == slots { 0 } else { slot + 1 };
            }
        }
        self.keys.truncate(count);
        Ok(())
    }
}

/// Ends the probe for a key that is unequal to itself, as under a faulty `Eq`. Out of line, so
/// that the compiler does not test `is_new` first.
#[cold]
#[inline(never)]
fn is_new_unequal(is_new: bool) -> bool {
    std::hint::black_box(is_new)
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
        self.parts().iter().map(|part| part.keys.len()).sum()
    }

    #[inline]
    pub(crate) fn lanes(&self) -> std::ops::Range<usize> {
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
        let (memory, lanes) = (job.memory, self.merged.lane_count);
        for _ in self.outboxes.len()..threads {
            self.outboxes.push(Outbox::new(memory, lanes));
            self.merged.all_parts.push(Part {
                keys: Buffer::new(memory),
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
        level.map(|level| self.merge(job, level).map(|()| level)).transpose()
    }

    /// Takes the requests that `level` has so far, and merges them.
    pub(crate) fn merge(&mut self, job: &Job<'_>, level: u32) -> Result<()> {
        self.outboxes.iter_mut().for_each(|outbox| outbox.open(level));
        let lane_count = self.merged.lane_count;
        let requests = |outboxes: &[Outbox<S, P>], lanes: std::ops::Range<usize>| -> usize {
            let chunks = lanes.flat_map(|lane| outboxes.iter().flat_map(move |o| o.chunks(lane)));
            chunks.map(<[_]>::len).sum()
        };
        let total = requests(&self.outboxes, 0..lane_count);
        if total >= MAX_NODES {
            return Err(too_large("edges into one level", MAX_NODES as u64));
        }
        let is_wide = lane_count > 1 && total >= job.wide;
        let part_count = if is_wide { lane_count } else { 1 };
        self.staff(job, part_count);
        self.merged.is_wide = is_wide;
        let outboxes = &self.outboxes[..];
        let parts = self.merged.all_parts[..part_count].iter_mut().enumerate();
        job.team.run(is_wide, parts, |(index, part)| {
            let lanes = if is_wide { index..index + 1 } else { 0..lane_count };
            let count = if is_wide { requests(outboxes, lanes.clone()) } else { total };
            part.keys.clear();
            part.places.clear();
            part.starts.resize(outboxes.len() * lane_count, 0);
            part.table.reset((count * SLOTS_PER_REQUEST).min(u32::MAX as usize))?;
            for lane in lanes {
                for (sender, outbox) in outboxes.iter().enumerate() {
                    part.starts[sender * lane_count + lane] = part.places.len();
                    for chunk in outbox.chunks(lane) {
                        if chunk.len() > super::BLOCK {
                            job.check()?;
                        }
                        part.merge(chunk)?;
                    }
                }
            }
            Ok(())
        })
    }
}
