//! Four words at a time: in AVX2 where the processor has it, and portably where not.
#![allow(unsafe_code)]

use pleach_base::{has_bit_instructions, ones};

/// The operations that the mask-and-shift kernels are written in.
pub(crate) trait Lanes: Copy {
    type Quad: Copy;

    fn load(self, words: &[u64; 4]) -> Self::Quad;
    fn store(self, quad: Self::Quad) -> [u64; 4];
    fn splat(self, word: u64) -> Self::Quad;
    fn and(self, a: Self::Quad, b: Self::Quad) -> Self::Quad;
    fn or(self, a: Self::Quad, b: Self::Quad) -> Self::Quad;
    /// A shift by 64 or more gives zero.
    fn shift_left(self, quad: Self::Quad, by: Self::Quad) -> Self::Quad;
    fn shift_right(self, quad: Self::Quad, by: Self::Quad) -> Self::Quad;
    /// The lanes of `quad` in which `test` is not zero.
    fn unless_zero(self, quad: Self::Quad, test: Self::Quad) -> Self::Quad;
    /// A bit for each lane that is zero.
    fn zeros(self, quad: Self::Quad) -> u32;
    /// The union of the lanes, in every lane.
    fn spread(self, quad: Self::Quad) -> Self::Quad;
    /// The bits of `word` under `mask`, moved together.
    fn pack(self, word: u64, mask: u64) -> u64;
    /// The low bits of `word`, moved apart to the places in `mask`.
    fn unpack(self, word: u64, mask: u64) -> u64;

    /// The union of the lanes.
    #[inline(always)]
    fn union(self, quad: Self::Quad) -> u64 {
        self.store(self.spread(quad))[0]
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Portable;

#[inline(always)]
fn zip(a: [u64; 4], b: [u64; 4], op: impl Fn(u64, u64) -> u64) -> [u64; 4] {
    std::array::from_fn(|lane| op(a[lane], b[lane]))
}

impl Lanes for Portable {
    type Quad = [u64; 4];

    methods! { plain;
        fn load(words: &[u64; 4]) -> [u64; 4] = *words;
        fn store(quad: [u64; 4]) -> [u64; 4] = quad;
        fn splat(word: u64) -> [u64; 4] = [word; 4];
        fn and(a: [u64; 4], b: [u64; 4]) -> [u64; 4] = zip(a, b, |a, b| a & b);
        fn or(a: [u64; 4], b: [u64; 4]) -> [u64; 4] = zip(a, b, |a, b| a | b);
        fn shift_left(a: [u64; 4], by: [u64; 4]) -> [u64; 4] = zip(a, by, |a, by| a.unbounded_shl(by as u32));
        fn shift_right(a: [u64; 4], by: [u64; 4]) -> [u64; 4] = zip(a, by, |a, by| a.unbounded_shr(by as u32));
        fn unless_zero(a: [u64; 4], test: [u64; 4]) -> [u64; 4] = zip(a, test, |a, test| a * u64::from(test != 0));
        fn zeros(a: [u64; 4]) -> u32 = (0..4).map(|lane| u32::from(a[lane] == 0) << lane).sum();
        fn spread(a: [u64; 4]) -> [u64; 4] = [a[0] | a[1] | a[2] | a[3]; 4];
        fn pack(word: u64, mask: u64) -> u64 =
            ones(mask).enumerate().map(|(to, from)| (word >> from & 1) << to).sum();
        fn unpack(word: u64, mask: u64) -> u64 =
            ones(mask).enumerate().map(|(from, to)| (word >> from & 1) << to).sum();
    }
}

/// The processor's own vectors. A value exists only where it has them.
#[derive(Clone, Copy)]
pub(crate) struct Vectors(());

impl Vectors {
    pub(crate) fn detect() -> Option<Self> {
        has_bit_instructions().then_some(Self(()))
    }

    /// The lanes, for use inside `with_bit_instructions`.
    #[inline(always)]
    pub(crate) fn lanes(self) -> impl Lanes {
        #[cfg(target_arch = "x86_64")]
        return self;
        #[cfg(not(target_arch = "x86_64"))]
        return Portable;
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    macro_rules! detected {
        ($body:expr) => {
            // SAFETY: a `Vectors` proves that AVX2 and BMI2 are there. The two transmutes are
            // between types of 32 bytes for which every bit pattern is valid.
            unsafe { $body }
        };
    }

    impl super::Lanes for super::Vectors {
        type Quad = __m256i;

        methods! { detected;
            fn load(words: &[u64; 4]) -> __m256i = transmute::<[u64; 4], __m256i>(*words);
            fn store(quad: __m256i) -> [u64; 4] = transmute::<__m256i, [u64; 4]>(quad);
            fn splat(word: u64) -> __m256i = _mm256_set1_epi64x(word as i64);
            fn and(a: __m256i, b: __m256i) -> __m256i = _mm256_and_si256(a, b);
            fn or(a: __m256i, b: __m256i) -> __m256i = _mm256_or_si256(a, b);
            fn shift_left(a: __m256i, by: __m256i) -> __m256i = _mm256_sllv_epi64(a, by);
            fn shift_right(a: __m256i, by: __m256i) -> __m256i = _mm256_srlv_epi64(a, by);
            fn unless_zero(a: __m256i, test: __m256i) -> __m256i =
                _mm256_andnot_si256(_mm256_cmpeq_epi64(test, _mm256_setzero_si256()), a);
            fn zeros(a: __m256i) -> u32 =
                _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(a, _mm256_setzero_si256()))) as u32;
            fn spread(a: __m256i) -> __m256i = {
                let halves = _mm256_or_si256(a, _mm256_permute2x128_si256::<1>(a, a));
                _mm256_or_si256(halves, _mm256_shuffle_epi32::<0b0100_1110>(halves))
            };
            fn pack(word: u64, mask: u64) -> u64 = _pext_u64(word, mask);
            fn unpack(word: u64, mask: u64) -> u64 = _pdep_u64(word, mask);
        }
    }
}
