//! A bit for each node.

use std::ops::Range;

use pleach_base::members;

#[derive(Default)]
pub(super) struct Marks(pub(super) Vec<u64>);

impl Marks {
    pub(super) fn new(nodes: usize) -> Self {
        Self(vec![0; nodes.div_ceil(64)])
    }

    /// Whether it has no room for any mark.
    #[inline]
    pub(super) fn is_unused(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn grow_to(&mut self, nodes: usize) {
        self.0.resize(nodes.div_ceil(64), 0);
    }

    #[inline]
    pub(super) fn set(&mut self, id: u32, on: bool) {
        self.0[id as usize / 64] |= u64::from(on) << (id % 64);
    }

    pub(super) fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The marked ids in some of the words, upwards.
    #[inline(always)]
    pub(super) fn within(&self, words: Range<usize>) -> impl Iterator<Item = usize> {
        let first = 64 * words.start;
        members(&self.0[words]).map(move |id| first + id)
    }

    /// All the marked ids, upwards.
    pub(super) fn iter(&self) -> impl Iterator<Item = usize> {
        self.within(0..self.0.len())
    }
}
