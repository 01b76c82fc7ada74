//! Small tools for words as sets of bits.

/// The places of a word's set bits, lowest first.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = u32> + Clone {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        bit
    })
}

/// The same for a set of several words.
#[inline(always)]
pub fn members(words: &[u64]) -> impl Iterator<Item = usize> {
    let of_word =
        |(index, &word): (usize, &u64)| ones(word).map(move |bit| 64 * index + bit as usize);
    words.iter().enumerate().flat_map(of_word)
}

/// Whether a set has a member, for which it must have room.
#[inline(always)]
pub fn has(set: &[u64], member: usize) -> bool {
    set[member / 64] >> (member % 64) & 1 == 1
}

/// Adds a member.
#[inline(always)]
pub fn insert(set: &mut [u64], member: usize) {
    set[member / 64] |= 1 << (member % 64);
}

/// Takes a member out.
#[inline(always)]
pub fn remove(set: &mut [u64], member: usize) {
    set[member / 64] &= !(1 << (member % 64));
}

/// The number of members.
#[inline(always)]
pub fn size(set: &[u64]) -> usize {
    set.iter().map(|word| word.count_ones() as usize).sum()
}

/// Whether the processor has AVX2 and the bit instructions of that generation.
#[inline(always)]
pub fn has_bit_instructions() -> bool {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::is_x86_feature_detected as has;
        has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt")
    }
    #[cfg(not(target_arch = "x86_64"))]
    false
}

/// Runs `work`, compiled once more for processors that [`has_bit_instructions`] finds. Only code
/// that is inlined into `work` gains, so mark it `#[inline(always)]`.
#[inline(always)]
#[allow(unsafe_code)]
pub fn with_bit_instructions<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if has_bit_instructions() {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn modern<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the processor has every feature that `modern` is compiled for.
        return unsafe { modern(work) };
    }
    work()
}
