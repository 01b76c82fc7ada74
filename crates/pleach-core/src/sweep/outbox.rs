//! One thread's requests to the levels below.
//!
//! Only levels that have requests take room or time, so a small call on a deep manager is cheap.
#![allow(unsafe_code)]

use std::collections::BTreeMap;
use std::hash::Hash;

use pleach_base::{ArenaWords, Charge, Error, Memory, Result, WordArena, hash_of, scale};

use crate::spec::Branch;
use crate::spec::state::Keep;

/// The items in a lane's first chunk, which is small as many levels may wait with few requests each, and in each later one,
/// which is large so that a lane seldom needs another. Chunks are recycled.
const CHUNK_ITEMS: [usize; 2] = [32, 1024];

/// The size of the cache in front of the map from levels to queues. Most edges skip few levels, so a small one serves.
const RECENT: usize = 64;

/// A state that a level is asked for, and what the asker sends along.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub(crate) struct Request<K: Copy, P: Copy> {
    pub(crate) key: K,
    pub(crate) payload: P,
}

type Chunk<S, P> = Vec<Request<<S as Keep>::Kept, P>>;

struct Lane<T> {
    full: Vec<Vec<T>>,
    open: Vec<T>,
}

/// The queues of one thread. A queue is a run of `lane_count` lanes and an arena.
///
/// Keys and payloads may point into their queue's arena. They are valid until the next
/// [`open`](Self::open) after the one that opened their level, and the sweep keeps none longer.
#[repr(align(128))]
pub(crate) struct Outbox<S: Keep, P: Copy> {
    lane_count: usize,
    lanes: Vec<Lane<Request<S::Kept, P>>>,
    arenas: Vec<WordArena>,
    pending: BTreeMap<u32, u32>,
    recent: [(u32, u32); RECENT],
    /// The queue of the level that is being worked on.
    current: Option<usize>,
    idle: Vec<u32>,
    spare: [Vec<Chunk<S, P>>; 2],
    charge: Charge,
}

impl<S: Keep, P: Copy> Outbox<S, P> {
    pub(super) fn new(memory: &Memory, lane_count: usize) -> Self {
        Self {
            lane_count,
            lanes: Vec::new(),
            arenas: Vec::new(),
            pending: BTreeMap::new(),
            recent: [(u32::MAX, 0); RECENT],
            current: None,
            idle: Vec::new(),
            spare: Default::default(),
            charge: memory.charge(),
        }
    }

    /// Asks `level` for `state`.
    #[inline(always)]
    pub(crate) fn request(&mut self, level: u32, state: &S, payload: P) -> Result<()> {
        let queue = self.queue(level)?;
        self.request_in(queue, state, payload)
    }

    #[inline(always)]
    fn request_in(&mut self, queue: usize, state: &S, payload: P) -> Result<()> {
        // SAFETY: the key lives in this queue, whose arena is reset only after its level is done.
        let key = unsafe { state.keep(&mut self.arenas[queue])? };
        self.push(self.lane(queue, || hash_of(&key) as u32), key, payload)
    }

    /// Asks `level` for a state that needs no arena, with the caller's own hash to choose the lane.
    #[inline(always)]
    pub(crate) fn request_flat(
        &mut self,
        level: u32,
        key: S::Kept,
        payload: P,
        lane_hash: impl FnOnce(S::Kept) -> u32,
    ) -> Result<()> {
        let queue = self.queue(level)?;
        self.push(self.lane(queue, || lane_hash(key)), key, payload)
    }

    #[inline(always)]
    fn lane(&self, queue: usize, hash: impl FnOnce() -> u32) -> usize {
        let lanes = self.lane_count;
        if lanes == 1 { queue } else { queue * lanes + scale(hash(), lanes) }
    }

    #[inline(always)]
    fn push(&mut self, lane: usize, key: S::Kept, payload: P) -> Result<()> {
        loop {
            let open = &mut self.lanes[lane].open;
            if open.len() != open.capacity() {
                open.push(Request { key, payload });
                return Ok(());
            }
            self.start_chunk(lane)?;
        }
    }

    #[inline(always)]
    fn queue(&mut self, level: u32) -> Result<usize> {
        let (cached, queue) = self.recent[level as usize % RECENT];
        if cached == level { Ok(queue as usize) } else { self.find_queue(level) }
    }

    #[cold]
    fn find_queue(&mut self, level: u32) -> Result<usize> {
        if self.idle.is_empty() {
            let lane_bytes = size_of::<Lane<Request<S::Kept, P>>>();
            self.charge.add(2 * (size_of::<WordArena>() + self.lane_count * lane_bytes))?;
            self.idle.push(self.arenas.len() as u32);
            self.arenas.push(WordArena::new(self.charge.memory()));
            let lanes = self.arenas.len() * self.lane_count;
            self.lanes.resize_with(lanes, || Lane { full: Vec::new(), open: Vec::new() });
        }
        let queue = *self.pending.entry(level).or_insert_with(|| self.idle.pop().unwrap_or(0));
        self.recent[level as usize % RECENT] = (level, queue);
        Ok(queue as usize)
    }

    #[cold]
    fn start_chunk(&mut self, lane: usize) -> Result<()> {
        let lane = &mut self.lanes[lane];
        let class = usize::from(lane.open.capacity() > 0);
        let mut chunk = self.spare[class].pop().unwrap_or_default();
        if chunk.capacity() == 0 {
            self.charge.add(CHUNK_ITEMS[class] * size_of::<Request<S::Kept, P>>())?;
            chunk.try_reserve_exact(CHUNK_ITEMS[class]).map_err(|_| Error::OutOfMemory)?;
        }
        let before = std::mem::replace(&mut lane.open, chunk);
        if class > 0 {
            lane.full.push(before);
        }
        Ok(())
    }

    /// The topmost level that has requests.
    #[inline]
    pub(super) fn next_level(&self) -> Option<u32> {
        self.pending.first_key_value().map(|(&level, _)| level)
    }

    /// The deepest level that has requests.
    #[inline]
    pub(super) fn last_level(&self) -> Option<u32> {
        self.pending.last_key_value().map(|(&level, _)| level)
    }

    /// Ends the current level, and makes `level` the current one.
    #[inline]
    pub(super) fn open(&mut self, level: u32) {
        self.recycle();
        if let Some(queue) = self.current {
            // With many levels waiting, a large arena would mostly go to one with few requests.
            self.arenas[queue].reset(if self.pending.len() <= 4 { usize::MAX } else { 4096 });
            self.idle.push(queue as u32);
        }
        self.current = self.pending.remove(&level).map(|queue| queue as usize);
        self.recent[level as usize % RECENT].0 = u32::MAX;
    }

    /// The current level's requests in one lane.
    #[inline]
    pub(super) fn chunks(&self, lane: usize) -> impl Iterator<Item = &[Request<S::Kept, P>]> {
        let lane = self.current_lane(lane);
        let (full, open) = lane.map_or((&[][..], None), |lane| (&lane.full, Some(&lane.open)));
        full.iter().chain(open).map(Vec::as_slice)
    }

    /// How many requests those are.
    #[inline]
    pub(super) fn requests(&self, lane: usize) -> usize {
        self.current_lane(lane)
            .map_or(0, |lane| lane.full.iter().map(Vec::len).sum::<usize>() + lane.open.len())
    }

    #[inline]
    fn current_lane(&self, lane: usize) -> Option<&Lane<Request<S::Kept, P>>> {
        self.current.map(|queue| &self.lanes[queue * self.lane_count + lane])
    }

    /// Frees the current level's requests for reuse. Its arena stays.
    #[inline]
    pub(crate) fn recycle(&mut self) {
        let Some(queue) = self.current else { return };
        for lane in &mut self.lanes[queue * self.lane_count..][..self.lane_count] {
            if lane.open.capacity() > 0 {
                let chunks = lane.full.drain(..).chain([std::mem::take(&mut lane.open)]);
                for (place, mut chunk) in chunks.enumerate() {
                    chunk.clear();
                    self.spare[place.min(1)].push(chunk);
                }
            }
        }
    }
}

impl<S: Keep> Outbox<S, u32> {
    /// Asks `level` for the state of each branch, and sends its edge along.
    pub(crate) fn request_all(&mut self, level: u32, branches: &[Branch<S>]) -> Result<()> {
        if branches.is_empty() {
            return Ok(());
        }
        let queue = self.queue(level)?;
        let mut rest = branches;
        while let [first, others @ ..] = rest {
            self.request_in(queue, &first.state, first.edge)?;
            rest = others;
            // With one lane, whatever fits in its open chunk goes there in one copy.
            if self.lane_count == 1 && S::FLAT.is_some() {
                let open = &mut self.lanes[queue].open;
                let now = others.len().min(open.capacity() - open.len());
                open.extend(others[..now].iter().map(|branch| Request {
                    key: S::FLAT.expect("checked above")(&branch.state),
                    payload: branch.edge,
                }));
                rest = &others[now..];
            }
        }
        Ok(())
    }
}

/// What a tally can be told of states that stand for places in memory.
pub(crate) trait Locality<K: Hash>: Sync {
    /// Loads what the states of `next` will read, and what those of `now` will read after that.
    #[inline(always)]
    fn prefetch(&self, _now: &[K], _next: &[K]) {}

    /// The hash that deals a state to a thread.
    #[inline(always)]
    fn lane_hash(&self, key: &K) -> u32 {
        hash_of(key) as u32
    }
}

impl<K: Hash> Locality<K> for () {}

/// A count that waits in a queue's arena.
pub(super) type KeptCount = ArenaWords;

impl<S: Keep> Outbox<S, KeptCount> {
    /// Asks `level` for `state`, and sends a copy of `count` along.
    #[inline(always)]
    pub(super) fn request_counted(
        &mut self,
        level: u32,
        state: &S,
        count: &[u64],
        locality: &impl Locality<S::Kept>,
    ) -> Result<()> {
        let queue = self.queue(level)?;
        let arena = &mut self.arenas[queue];
        // SAFETY: both live in this queue, whose arena is reset only after its level is done.
        let (key, count) = unsafe { (state.keep(arena)?, arena.copy(count)?) };
        self.push(self.lane(queue, || locality.lane_hash(&key)), key, count)
    }
}
