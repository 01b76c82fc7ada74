//! Numbering the distinct states of some requests, by a hash table.

use std::hash::Hash;
use std::hint::{cold_path, select_unpredictable};

use pleach_base::{Buffer, Memory, Result, high_hash, prefetch, scale};

use super::outbox::Request;
use crate::job::{AHEAD, check_at_most};
use crate::store::MAX_NODES;

/// The buckets of a merge table for each request. At a quarter full a collision is rare, and that is the only branch of
/// a merge.
const BUCKETS_PER_REQUEST: usize = 4;

/// The table for fewer requests than this stays in the first-level cache.
const NEAR_REQUESTS: usize = 2048;

/// The states for a table of more buckets than this have left the second-level cache.
const NEAR_STATES_BUCKETS: usize = 1 << 19;

pub(crate) struct Numbering<K> {
    /// The first `key_count` have numbers. The rest are stale, and are only ever overwritten.
    keys: Buffer<K>,
    key_count: usize,
    /// For each request, its place in `keys`.
    pub(super) places: Buffer<u32>,
    /// A place in `keys` plus one, or 0 where empty.
    table: Buffer<u32>,
}

impl<K> Numbering<K> {
    pub(crate) fn new(memory: &Memory) -> Self {
        Self {
            keys: Buffer::new(memory),
            key_count: 0,
            places: Buffer::new(memory),
            table: Buffer::new(memory),
        }
    }

    /// The distinct states, in the order of their first requests.
    #[inline]
    pub(crate) fn keys(&self) -> &[K] {
        &self.keys[..self.key_count]
    }

    /// Forgets all states, and makes room for so many requests.
    #[inline]
    pub(super) fn restart(&mut self, requests: usize) -> Result<()> {
        self.key_count = 0;
        self.places.clear();
        self.table.reset((requests * BUCKETS_PER_REQUEST).min(u32::MAX as usize))
    }
}

impl<K: Copy + Eq + Hash> Numbering<K> {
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

    /// Appends the places of some of the requests that there is room for.
    #[inline]
    pub(super) fn add<P: Copy>(&mut self, requests: &[Request<K, P>]) -> Result<()> {
        if self.table.len() < NEAR_REQUESTS * BUCKETS_PER_REQUEST {
            return self.merge::<P, false>(requests);
        }
        requests.chunks(8 * AHEAD).try_for_each(|stretch| self.merge::<P, true>(stretch))
    }

    /// Makes room for so many states in all, and keeps those that it has.
    pub(crate) fn expect(&mut self, states: usize) -> Result<()> {
        if (BUCKETS_PER_REQUEST - 1) * states <= self.table.len() {
            return Ok(());
        }
        let buckets = (BUCKETS_PER_REQUEST + 1) * states;
        check_at_most("states of one level", states, MAX_NODES / (BUCKETS_PER_REQUEST + 1))?;
        self.table.reset(buckets)?;
        let (table, keys) = (&mut *self.table, &self.keys[..self.key_count]);
        for (place, key) in (1..).zip(keys) {
            let mut bucket = scale(high_hash(key), buckets);
            while table[bucket] != 0 {
                bucket = if bucket + 1 == buckets { 0 } else { bucket + 1 };
            }
            table[bucket] = place;
        }
        Ok(())
    }

    /// The number of each request's state, which it keeps for good.
    pub(crate) fn number(&mut self, requests: &[Request<K, u32>]) -> Result<&[u32]> {
        self.expect(self.key_count + requests.len())?;
        self.places.clear();
        self.add(requests)?;
        Ok(&self.places)
    }
}
