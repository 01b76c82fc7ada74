//! The apply cache: a lossy memory of results, which lasts from one call to the next.

use pleach_base::{Buffer, Memory, hash_of, scale};

use super::operator::{CODES, Operands};
use crate::store::Edge;

/// The most entries. Only small calls use the cache, and they want it in the processor's own.
const MAX_ENTRIES: usize = 1 << 15;

/// The operands, and for a binary operator its code. No open call has a key of zeros.
pub(super) type Key = Operands<3>;

#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Entry {
    key: [Edge; 3],
    result: Edge,
}

pub(super) struct Cache {
    entries: Buffer<Entry>,
}

impl Cache {
    pub(super) fn new(memory: &Memory) -> Self {
        Self { entries: Buffer::new(memory) }
    }

    /// The key of a call. A code takes the place of a condition that leads to the last nodes of a
    /// full arena, which `fits` rules out.
    #[inline(always)]
    pub(super) fn key<const N: usize>(code: u32, Operands(operands): Operands<N>) -> Key {
        let first = if N == 3 { operands[0] } else { Edge(!code) };
        Operands([operands[N - 2], operands[N - 1], first])
    }

    /// Grows with the arena, and says whether the cache can be used.
    #[inline]
    pub(super) fn fits(&mut self, nodes: usize) -> bool {
        if self.entries.len() < nodes.min(MAX_ENTRIES) {
            let _keeps_its_size = self.entries.grow_to((nodes * 4).clamp(256, MAX_ENTRIES));
        }
        !self.entries.is_empty() && nodes < (!CODES / 2) as usize - crate::job::MAX_STEPS
    }

    #[inline(always)]
    pub(super) fn bucket(&self, key: Key) -> usize {
        scale(hash_of(&key) as u32, self.entries.len())
    }

    #[inline(always)]
    pub(super) fn get(&self, bucket: usize, key: Key) -> Option<Edge> {
        let entry = &self.entries[bucket];
        (entry.key == key.0).then_some(entry.result)
    }

    #[inline(always)]
    pub(super) fn set(&mut self, bucket: usize, key: Key, result: Edge) {
        self.entries[bucket] = Entry { key: key.0, result };
    }

    pub(super) fn clear(&mut self) {
        self.entries.fill(Entry::default());
    }
}
