//! Small labels packed into words, for states that say which parts of a frontier are joined.

/// A label of `BITS` bits for each slot of a [`Frontier`](super::Frontier), as many as fit in every
/// word of a state. The bits above them are left alone.
///
/// Name a component by its first slot plus one, as [`rename`](Self::rename) does. Equal partitions
/// are then equal words, and a join renames only the components that it touches. Label 0 is for a
/// slot in no component.
#[derive(Debug)]
pub struct Labels<const BITS: usize>;

impl<const BITS: usize> Labels<BITS> {
    /// The slots in a word.
    pub const PER_WORD: usize = 64 / BITS;

    /// The greatest label.
    pub const MAX: u64 = (1 << BITS) - 1;

    /// A 1 in every slot.
    const ONES: u64 = (u64::MAX >> (64 % BITS)) / Self::MAX;

    /// The label in a slot.
    #[inline(always)]
    pub fn get(words: &[u64], slot: usize) -> u64 {
        let (word, shift) = Self::locate(words, slot);
        words[word] >> shift & Self::MAX
    }

    /// Puts a label in a slot.
    #[inline(always)]
    pub fn set(words: &mut [u64], slot: usize, label: u64) {
        let (word, shift) = Self::locate(words, slot);
        if words.len() > 2 {
            words[word] = words[word] & !(Self::MAX << shift) | label << shift;
            return;
        }
        // With no index into them, one or two words stay in registers.
        for (index, bits) in words.iter_mut().enumerate() {
            let changed = *bits & !(Self::MAX << shift) | label << shift;
            *bits = if index == word { changed } else { *bits };
        }
    }

    #[inline(always)]
    fn locate(words: &[u64], slot: usize) -> (usize, usize) {
        let word = if words.len() == 1 { 0 } else { slot / Self::PER_WORD };
        (word, (slot - word * Self::PER_WORD) * BITS)
    }

    /// A 1 in every slot of `word` that has `label`.
    #[inline(always)]
    fn matches(word: u64, label: u64) -> u64 {
        let (differs, low) = (word ^ (label * Self::ONES), Self::ONES * (Self::MAX >> 1));
        !((differs & low).wrapping_add(low) | differs) >> (BITS - 1) & Self::ONES
    }

    /// Gives every slot that has `old` the label `new`.
    #[inline(always)]
    pub fn replace(words: &mut [u64], old: u64, new: u64) {
        for word in words.iter_mut() {
            *word ^= Self::matches(*word, old) * (old ^ new);
        }
    }

    /// The first slot that has a label.
    #[inline(always)]
    pub fn first(words: &[u64], label: u64) -> Option<usize> {
        words.iter().enumerate().rev().fold(None, |later, (index, &word)| {
            let found = Self::matches(word, label);
            let slot = index * Self::PER_WORD + found.trailing_zeros() as usize / BITS;
            if found == 0 { later } else { Some(slot) }
        })
    }

    /// Renames the component that has `label` after its first slot. Returns false if it has none.
    #[inline(always)]
    pub fn rename(words: &mut [u64], label: u64) -> bool {
        let first = Self::first(words, label);
        Self::replace(words, label, first.map_or(label, |slot| slot as u64 + 1));
        first.is_some()
    }

    /// Whether no slot has a label.
    #[inline(always)]
    pub fn is_clear(words: &[u64]) -> bool {
        words.iter().all(|word| word & (Self::ONES * Self::MAX) == 0)
    }
}
