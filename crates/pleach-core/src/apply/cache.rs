//! A lossy memory of results, which lasts from one call to the next.

use pleach_base::{Buffer, Memory, Result, prefetch, scale};

use crate::store::Edge;

/// The fewest entries: one page of 4 KiB, so that a manager of small calls stays small.
const MIN_ENTRIES: usize = 256;

/// A call in its normal form.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Key {
    pub(super) operands: [Edge; 2],
    /// The condition of an if-then-else, which is even and not 0, or else an odd word for a code.
    pub(super) third: u32,
}

impl Key {
    #[inline(always)]
    pub(super) fn new(code: u32, operands: [Edge; 2]) -> Self {
        Self { operands, third: 2 * code + 1 }
    }

    #[inline(always)]
    pub(super) fn code(self) -> u32 {
        self.third / 2
    }

    #[inline(always)]
    fn hash(self) -> u32 {
        let [f, g] = self.operands.map(|edge| u64::from(edge.0));
        let word =
            (f << 32 | g).wrapping_add(u64::from(self.third).wrapping_mul(0xc2b2_ae3d_27d4_eb4f));
        (word.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
    }
}

#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Entry {
    key: Key,
    result: Edge,
}

pub(super) struct Cache {
    entries: Buffer<Entry>,
    /// The results that were ever entered, and how many of those before it last grew or was cleared.
    pub(super) total: usize,
    earlier: usize,
}

impl Cache {
    pub(super) fn new(memory: &Memory) -> Self {
        Self { entries: Buffer::new(memory), total: 0, earlier: 0 }
    }

    /// The results that were entered since it last grew or was cleared.
    #[inline]
    pub(super) fn entered(&self) -> usize {
        self.total - self.earlier
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    /// Gives it its first entries, without which it cannot be used.
    #[inline]
    pub(super) fn prepare(&mut self) -> Result<()> {
        if self.entries.is_empty() { self.entries.reset(MIN_ENTRIES) } else { Ok(()) }
    }

    /// Doubles it, and keeps what it has. An entry only moves up, so that is done in place.
    #[cold]
    pub(super) fn double(&mut self) -> Result<()> {
        let len = self.len();
        self.entries.grow_to(2 * len)?;
        for place in (0..len).rev() {
            let entry = std::mem::take(&mut self.entries[place]);
            if entry.key.third != 0 {
                self.entries[scale(entry.key.hash(), 2 * len)] = entry;
            }
        }
        self.earlier = self.total;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: Key) {
        prefetch(&self.entries, scale(key.hash(), self.len()));
    }

    #[inline(always)]
    pub(super) fn get(&self, key: Key) -> Option<Edge> {
        let entry = &self.entries[scale(key.hash(), self.len())];
        (entry.key == key).then_some(entry.result)
    }

    #[inline(always)]
    pub(super) fn set(&mut self, key: Key, result: Edge) {
        let place = scale(key.hash(), self.len());
        self.entries[place] = Entry { key, result };
        self.total += 1;
    }

    /// Forgets everything. If it was hardly used, it gives its memory back too.
    pub(super) fn clear(&mut self) {
        if self.entered() < self.len() / 16 {
            self.entries = Buffer::new(self.entries.memory());
        }
        self.entries.fill(Entry::default());
        self.earlier = self.total;
    }
}
