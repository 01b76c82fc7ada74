//! 32 sets of up to 16 values at a time, in AVX2 or portably, with the same results.
#![allow(unsafe_code)]

use crate::kernel::{Portable, Vectors};

pub(super) const LANES: usize = 32;

/// The neighbouring lanes that one shuffle chooses from, and how many such chunks a block has.
pub(super) const CHUNK: usize = 8;
pub(super) const CHUNKS: usize = LANES / CHUNK;

#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub(super) struct Block(pub(super) [u16; LANES]);

/// What the control of a shuffle has in a lane that is to get nothing.
pub(super) const NOTHING: u16 = u16::MAX;

/// What it has in a lane that is to get a place of the chunk: the numbers of its two bytes.
pub(super) fn control_of(place: usize) -> u16 {
    0x0100 + 0x0202 * place as u16
}

pub(super) trait Blocks: Copy {
    type Vector: Copy;

    /// Gives each lane what `control` names in one chunk of `source`.
    fn pick(self, source: &Block, chunk: usize, control: &Block) -> Self::Vector;
    fn load(self, block: &Block) -> Self::Vector;
    fn store(self, vector: Self::Vector) -> Block;
    fn splat(self, set: u16) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a` without the bits of `b`.
    fn without(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Each lane without its lowest bit.
    fn rest(self, a: Self::Vector) -> Self::Vector;
    /// All bits in the lanes that are zero, and none in the others.
    fn where_zero(self, a: Self::Vector) -> Self::Vector;
    /// A bit for each lane that is not zero.
    fn nonzero(self, a: Self::Vector) -> u32;
    fn is_zero(self, a: Self::Vector) -> bool;
}

#[inline(always)]
fn zip(a: Block, b: Block, op: impl Fn(u16, u16) -> u16) -> Block {
    Block(std::array::from_fn(|lane| op(a.0[lane], b.0[lane])))
}

impl Blocks for Portable {
    type Vector = Block;

    #[inline(always)]
    fn pick(self, source: &Block, chunk: usize, control: &Block) -> Block {
        let mut picked = Block::default();
        for (place, &set) in source.0[chunk * CHUNK..][..CHUNK].iter().enumerate() {
            let wanted = control_of(place);
            picked =
                zip(picked, *control, |old, control| if control == wanted { set } else { old });
        }
        picked
    }

    methods! { plain;
        fn load(block: &Block) -> Block = *block;
        fn store(block: Block) -> Block = block;
        fn splat(set: u16) -> Block = Block([set; LANES]);
        fn and(a: Block, b: Block) -> Block = zip(a, b, |a, b| a & b);
        fn or(a: Block, b: Block) -> Block = zip(a, b, |a, b| a | b);
        fn without(a: Block, b: Block) -> Block = zip(a, b, |a, b| a & !b);
        fn rest(a: Block) -> Block = zip(a, a, |a, _| a & a.wrapping_sub(1));
        fn where_zero(a: Block) -> Block = zip(a, a, |a, _| if a == 0 { u16::MAX } else { 0 });
        fn nonzero(a: Block) -> u32 = (0..LANES).map(|lane| u32::from(a.0[lane] != 0) << lane).sum();
        fn is_zero(a: Block) -> bool = a.0 == [0; LANES];
    }
}

/// Work that is compiled once for each kind of code.
pub(super) trait Work: Sized {
    type Output;

    fn on<B: Blocks>(self, blocks: B) -> Self::Output;

    #[inline]
    fn run(self, vectors: Option<Vectors>) -> Self::Output {
        match vectors {
            #[cfg(target_arch = "x86_64")]
            Some(vectors) => pleach_base::with_bit_instructions(
                #[inline(always)]
                || self.on(vectors),
            ),
            _ => self.on(Portable),
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{Block, Blocks, CHUNK, Vectors};

    macro_rules! detected {
        ($body:expr) => {
            // SAFETY: a `Vectors` proves that AVX2 is there. The transmutes are between types of one
            // size for which every bit pattern is valid.
            unsafe { $body }
        };
    }

    type Halves = [__m256i; 2];

    /// An operation on both halves.
    macro_rules! both {
        ($op:ident, $a:expr, $b:expr) => {
            [$op($a[0], $b[0]), $op($a[1], $b[1])]
        };
    }

    impl Blocks for Vectors {
        type Vector = Halves;

        methods! { detected;
            fn pick(source: &Block, chunk: usize, control: &Block) -> Halves = {
                let lanes = transmute::<[u16; CHUNK], __m128i>(source.0.as_chunks().0[chunk]);
                let twice = [_mm256_broadcastsi128_si256(lanes); 2];
                let control = transmute::<Block, Halves>(*control);
                both!(_mm256_shuffle_epi8, twice, control)
            };
            fn load(block: &Block) -> Halves = transmute::<Block, Halves>(*block);
            fn store(vector: Halves) -> Block = transmute::<Halves, Block>(vector);
            fn splat(set: u16) -> Halves = [_mm256_set1_epi16(set as i16); 2];
            fn and(a: Halves, b: Halves) -> Halves = both!(_mm256_and_si256, a, b);
            fn or(a: Halves, b: Halves) -> Halves = both!(_mm256_or_si256, a, b);
            fn without(a: Halves, b: Halves) -> Halves = both!(_mm256_andnot_si256, b, a);
            fn rest(a: Halves) -> Halves = {
                let less = both!(_mm256_sub_epi16, a, [_mm256_set1_epi16(1); 2]);
                both!(_mm256_and_si256, a, less)
            };
            fn where_zero(a: Halves) -> Halves = both!(_mm256_cmpeq_epi16, a, [_mm256_setzero_si256(); 2]);
            fn nonzero(a: Halves) -> u32 = {
                let [low, high] = both!(_mm256_cmpeq_epi16, a, [_mm256_setzero_si256(); 2]);
                let bytes = _mm256_permute4x64_epi64::<0b1101_1000>(_mm256_packs_epi16(low, high));
                !_mm256_movemask_epi8(bytes) as u32
            };
            fn is_zero(a: Halves) -> bool = {
                let any = _mm256_or_si256(a[0], a[1]);
                _mm256_testz_si256(any, any) != 0
            };
        }
    }
}
