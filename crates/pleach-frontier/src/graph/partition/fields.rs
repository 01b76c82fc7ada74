//! Numbers of different widths, packed into the words of a state.

/// Some bits of a state, which lie in one word.
#[derive(Clone, Copy)]
pub(super) struct Field {
    word: usize,
    shift: u32,
    mask: u64,
}

impl Field {
    /// With no index into it, a state of one word stays in a register.
    #[inline(always)]
    fn place(self, words: &[u64]) -> usize {
        if words.len() == 1 { 0 } else { self.word }
    }

    #[inline(always)]
    pub(super) fn get(self, words: &[u64]) -> u64 {
        words[self.place(words)] >> self.shift & self.mask
    }

    #[inline(always)]
    pub(super) fn set(self, words: &mut [u64], value: u64) {
        let word = self.place(words);
        words[word] = words[word] & !(self.mask << self.shift) | value << self.shift;
    }
}

/// Hands out the fields of a state, one after another.
#[derive(Default)]
pub(super) struct Fields {
    bits: usize,
}

impl Fields {
    pub(super) fn add(&mut self, greatest: u64) -> Field {
        let bits = (u64::BITS - (greatest | 1).leading_zeros()) as usize;
        let fits = self.bits % 64 + bits <= 64;
        let start = if fits { self.bits } else { self.bits.next_multiple_of(64) };
        self.bits = start + bits;
        Field { word: start / 64, shift: start as u32 % 64, mask: u64::MAX >> (64 - bits) }
    }

    pub(super) fn words(&self) -> usize {
        self.bits.div_ceil(64)
    }
}
