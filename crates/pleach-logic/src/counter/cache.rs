//! The values of the parts that were counted, for all threads. It forgets rather than grow too large.
//!
//! It has two generations. When the young one is full, the old one goes and the young one becomes it, and
//! what is found in the old one is copied to the young. So what is in use stays.

use std::sync::Mutex;

use pleach_base::{Memo, Memory, Packed, hash_of, lock};

/// The shards for each thread past the first: enough that two threads seldom want the same lock.
const SHARDS: usize = 16;

#[repr(align(128))]
struct Shard<V>(Mutex<Generations<V>>);

/// The young one comes first.
type Generations<V> = [Memo<V>; 2];

pub(super) struct Cache<V> {
    shards: Vec<Shard<V>>,
    /// What one generation of one shard may take.
    generation_bytes: usize,
    memory: Memory,
}

impl<V: Packed> Cache<V> {
    /// A cache of up to `bytes`.
    pub(super) fn new(memory: &Memory, bytes: usize, threads: usize) -> Self {
        let count = (SHARDS * (threads - 1)).max(1).next_power_of_two();
        let shard = |_| Shard(Mutex::new([Memo::new(memory), Memo::new(memory)]));
        let shards = (0..count).map(shard).collect();
        Self { shards, generation_bytes: bytes / 2 / count, memory: memory.clone() }
    }

    #[inline]
    fn shard(&self, hash: u64) -> &Mutex<Generations<V>> {
        &self.shards[(hash >> 32) as usize & (self.shards.len() - 1)].0
    }

    #[inline]
    pub(super) fn get(&self, part: &[u64]) -> Option<V> {
        let hash = hash_of(part);
        let generations = &mut *lock(self.shard(hash));
        if let Some(value) = generations[0].get(part, hash) {
            return Some(value);
        }
        let value = generations[1].get(part, hash)?;
        self.enter(generations, part, hash, &value);
        Some(value)
    }

    #[inline]
    pub(super) fn put(&self, part: &[u64], value: &V) {
        let hash = hash_of(part);
        self.enter(&mut lock(self.shard(hash)), part, hash, value);
    }

    fn enter(&self, both: &mut Generations<V>, part: &[u64], hash: u64, value: &V) {
        let [young, old] = both;
        let entered = young.book(part, hash).and_then(|ticket| young.insert(ticket, value));
        if entered.is_err() || young.bytes() > self.generation_bytes {
            *old = std::mem::replace(young, Memo::new(&self.memory));
        }
    }
}
