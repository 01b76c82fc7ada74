//! The walks from the root to the states of one level: which states they reach, and how many reach each.

use std::hint::cold_path;

use num_bigint::BigUint;
use pleach_base::count::words;
use pleach_base::{Buffer, Memory, Result, ones, with_bit_instructions};

pub(super) struct Walks {
    /// A bit for each number, which says whether a walk has it. Rejected walks are left out.
    reached: Buffer<u64>,
    /// A count for each number, all in the fewest words that hold the greatest. With no words, nothing is counted.
    counts: Buffer<u64>,
    words: usize,
    /// The same for the next level, with a byte for each bit.
    marks: Buffer<u8>,
    sums: Buffer<u64>,
}

/// The low bits of 64 bytes.
fn pack(bytes: &[[u8; 8]; 8]) -> u64 {
    // The product moves each of eight into the top byte.
    let gather = |eight: [u8; 8]| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080);
    u64::from_le_bytes(bytes.map(|eight| (gather(eight) >> 56) as u8))
}

impl Walks {
    /// One walk, to the number `root`.
    pub(super) fn new(memory: &Memory, root: usize) -> Result<Self> {
        let [mut reached, mut counts, sums] = [(); 3].map(|()| Buffer::new(memory));
        reached.push(1 << root)?;
        counts.grow_to(root)?;
        counts.push(1)?;
        Ok(Self { reached, counts, words: 1, marks: Buffer::new(memory), sums })
    }

    pub(super) fn reached(&self) -> &[u64] {
        &self.reached
    }

    pub(super) fn words(&self) -> usize {
        self.words
    }

    pub(super) fn stop_counting(&mut self) {
        self.words = 0;
    }

    pub(super) fn count(&self, number: usize) -> Option<BigUint> {
        (self.words > 0).then(|| words::to_big(&self.counts[number * self.words..][..self.words]))
    }

    /// Marks the children of the reached states, and calls `visit` with the number of each parent and child.
    #[inline(always)]
    fn follow(
        reached: &[u64],
        children: &[[u32; 2]],
        marks: &mut [u8],
        mut visit: impl FnMut(usize, usize),
    ) {
        for (first, &word) in (0..).step_by(64).zip(reached) {
            for number in ones(word).map(|bit| first + bit as usize) {
                for child in children[number].map(|child| child as usize) {
                    marks[child] = 1;
                    visit(number, child);
                }
            }
        }
    }

    /// Also adds each count to those of its children, which have `wider` words. Returns whether all sums fit. Those of
    /// rejected walks need not.
    fn spread(&mut self, children: &[[u32; 2]], [own, wider]: [usize; 2]) -> bool {
        let (counts, sums, mut overflows) = (&*self.counts, &mut *self.sums, false);
        Self::follow(&self.reached, children, &mut self.marks, |number, child| {
            overflows |=
                words::add(&mut sums[child * wider..][..wider], &counts[number * own..][..own])
                    && child != 0;
        });
        !overflows
    }

    /// The same for short counts that keep their length.
    fn spread_short<const N: usize>(&mut self, children: &[[u32; 2]]) -> bool {
        let counts = self.counts.as_chunks::<N>().0;
        let (sums, mut overflows) = (self.sums.as_chunks_mut::<N>().0, false);
        let marks = &mut self.marks[..sums.len()];
        with_bit_instructions(
            #[inline(always)]
            || {
                Self::follow(&self.reached, children, marks, |number, child| {
                    let mut sum = sums[child];
                    if words::add(&mut sum, &counts[number]) {
                        cold_path();
                        overflows |= child != 0;
                    }
                    sums[child] = sum;
                });
            },
        );
        !overflows
    }

    /// Goes down a level, to one with `len` numbers.
    pub(super) fn advance(&mut self, children: &[[u32; 2]], len: usize) -> Result<()> {
        self.marks.reset(len.next_multiple_of(64))?;
        self.sums.reset(len * self.words)?;
        let fits = match self.words {
            0 => {
                Self::follow(&self.reached, children, &mut self.marks, |_, _| {});
                true
            }
            1 => self.spread_short::<1>(children),
            2 => self.spread_short::<2>(children),
            3 => self.spread_short::<3>(children),
            4 => self.spread_short::<4>(children),
            words => self.spread(children, [words; 2]),
        };
        if !fits {
            self.words += 1;
            self.sums.reset(len * self.words)?;
            self.spread(children, [self.words - 1, self.words]);
        }
        std::mem::swap(&mut self.counts, &mut self.sums);
        self.marks[0] = 0;
        self.reached.clear();
        self.reached.extend(self.marks.as_chunks().0.as_chunks().0.iter().map(pack))
    }
}
