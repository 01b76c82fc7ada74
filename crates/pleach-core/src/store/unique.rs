//! The unique table, for the nodes that are not their newest child's first parent.
//!
//! It is written by hand so that a batch can prefetch its buckets and threads can insert together.
//! An entry keeps the hash beside the id, so growing the table reads no node.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use pleach_base::{Buffer, Memory, Result, prefetch, scale};

pub(super) struct UniqueTable {
    /// `hash << 32 | id`, or 0 where empty. Probed linearly, and never more than 2/3 full.
    buckets: Buffer<AtomicU64>,
    pub(super) len: usize,
}

impl UniqueTable {
    pub(super) fn new(memory: &Memory) -> Self {
        Self { buckets: Buffer::new(memory), len: 0 }
    }

    fn roomy_size(entries: usize) -> usize {
        (entries * 3).clamp(64, u32::MAX as usize)
    }

    /// Makes room for `more` entries.
    #[inline]
    pub(super) fn reserve(&mut self, more: usize) -> Result<()> {
        let entries = self.len + more;
        if entries * 3 <= self.buckets.len() * 2 { Ok(()) } else { self.grow(entries) }
    }

    #[cold]
    fn grow(&mut self, entries: usize) -> Result<()> {
        let mut grown = Self::new(self.buckets.memory());
        grown.buckets.reset(Self::roomy_size(entries))?;
        for bucket in self.buckets.iter() {
            let entry = bucket.load(Relaxed);
            if entry != 0 {
                grown.find_or_insert::<false>((entry >> 32) as u32, entry as u32, |_| false);
            }
        }
        self.buckets = grown.buckets;
        Ok(())
    }

    /// Empties the table and sizes it for about `entries`, without taking more memory.
    pub(super) fn clear(&mut self, entries: usize) {
        self.buckets.truncate(Self::roomy_size(entries));
        self.buckets.release(0);
        self.buckets.fill_with(AtomicU64::default);
        self.len = 0;
    }

    /// Sizes an empty table for about `entries`.
    pub(super) fn reset(&mut self, entries: usize) -> Result<()> {
        self.buckets.truncate(Self::roomy_size(entries));
        self.buckets.grow_to(Self::roomy_size(entries))
    }

    /// Empties each bucket, and gives `visit` its id or 0.
    pub(super) fn drain(&mut self, mut visit: impl FnMut(u32)) {
        for bucket in self.buckets.iter_mut() {
            visit(std::mem::take(bucket.get_mut()) as u32);
        }
    }

    #[inline]
    pub(super) fn prefetch(&self, hash: u32) {
        prefetch(&self.buckets, scale(hash, self.buckets.len()));
    }

    /// The id in the first bucket for this hash if it has that hash too, else 0.
    #[inline]
    pub(super) fn guess(&self, hash: u32) -> u32 {
        let entry = self.buckets[scale(hash, self.buckets.len())].load(Relaxed);
        std::hint::select_unpredictable((entry >> 32) as u32 == hash, entry as u32, 0)
    }

    /// The id with this hash that `matches`; if there is none, `fresh`, which is then entered.
    /// `SHARED` says whether other threads insert too. The caller counts new entries in `len`.
    #[inline]
    pub(super) fn find_or_insert<const SHARED: bool>(
        &self,
        hash: u32,
        fresh: u32,
        matches: impl Fn(u32) -> bool,
    ) -> u32 {
        let buckets = &*self.buckets;
        let new_entry = u64::from(hash) << 32 | u64::from(fresh);
        let mut index = scale(hash, buckets.len());
        loop {
            let mut entry = buckets[index].load(Acquire);
            if entry == 0 {
                if !SHARED {
                    buckets[index].store(new_entry, Relaxed);
                    return fresh;
                }
                match buckets[index].compare_exchange(0, new_entry, Release, Acquire) {
                    Ok(_) => return fresh,
                    Err(rival) => entry = rival,
                }
            }
            if (entry >> 32) as u32 == hash && matches(entry as u32) {
                return entry as u32;
            }
            index = if index + 1 == buckets.len() { 0 } else { index + 1 };
        }
    }
}
