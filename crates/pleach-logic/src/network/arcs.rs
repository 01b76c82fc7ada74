//! Arc consistency on all domains at once. They lie side by side in a few words, so a revision is a few ANDs of whole rows.

use pleach_base::{ones, with_bit_instructions};

use super::encoding::{Encoding, Values};

/// A bit for each value that is left.
pub(super) type Domains<const W: usize> = [u64; W];

/// It starts where a vector may, so that it is in as few lines of the cache as can be.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Row<const W: usize>(Domains<W>);

/// A variable is named by the place of its highest bit.
pub(super) struct Arcs<const W: usize> {
    /// The lowest and the highest bit of each field, and all its bits but the highest.
    lows: Domains<W>,
    highs: Domains<W>,
    bodies: Domains<W>,
    /// For each value: the bits of its field, and the values that it clashes with.
    pub(super) fields: [[u64; 64]; W],
    clashes: [[Row<W>; 64]; W],
}

/// Calls `visit` with the word and the place of each bit. It is one loop, so a processor misjudges only one end.
#[inline(always)]
pub(super) fn for_each_bit<const W: usize>(
    mut set: Domains<W>,
    mut visit: impl FnMut(usize, usize),
) {
    let mut words = (0..W).fold(0u64, |used, word| used | u64::from(set[word] != 0) << word);
    while words != 0 {
        let word = (words.trailing_zeros() as usize).min(W - 1);
        let (bits, rest) = (set[word], set[word] & set[word].wrapping_sub(1));
        (set[word], words) = (rest, words ^ u64::from(rest == 0) << word);
        visit(word, bits.trailing_zeros() as usize % 64);
    }
}

impl<const W: usize> Arcs<W> {
    pub(super) fn new(encoding: &Encoding) -> Box<Self> {
        let (none, fields, clashes) = ([0; W], [[0; 64]; W], [[Row([0; W]); 64]; W]);
        let mut this = Box::new(Self { lows: none, highs: none, bodies: none, fields, clashes });
        for &Values { word, bits } in &encoding.fields {
            this.lows[word] |= 1 << bits.trailing_zeros();
            this.highs[word] |= 1 << bits.ilog2();
            this.bodies[word] |= bits & !(1 << bits.ilog2());
            for bit in ones(bits).map(|bit| bit as usize) {
                this.fields[word][bit] = bits;
                this.clashes[word][bit].0.copy_from_slice(&encoding.clashes[64 * word + bit][..W]);
            }
        }
        this
    }

    /// The highest bit of each field that has any of these bits.
    #[inline(always)]
    pub(super) fn touched(&self, word: usize, bits: u64) -> u64 {
        (((bits & self.bodies[word]) + self.bodies[word]) | bits) & self.highs[word]
    }

    /// These values but for the lowest of each field.
    #[inline(always)]
    pub(super) fn rest(&self, word: usize, bits: u64) -> u64 {
        bits & ((bits | self.highs[word]) - self.lows[word])
    }

    /// How many of some values clash with this one.
    #[inline(always)]
    pub(super) fn clashes_among(&self, values: &Domains<W>, word: usize, bit: u32) -> u32 {
        let Row(clashes) = &self.clashes[word][bit as usize % 64];
        let mut count = 0;
        for at in 0..W {
            count += (values[at] & clashes[at]).count_ones();
        }
        count
    }

    /// The variable that has these values.
    #[inline(always)]
    pub(super) fn variable_of(&self, Values { word, bits }: Values) -> usize {
        64 * word + self.touched(word, bits).trailing_zeros() as usize
    }

    /// Narrows `domains`, which are consistent, to `next` and to what follows from that. It fails with a variable that has no
    /// value left. Only domains of up to three values take any from others, as a larger one nearly always supports them all.
    pub(super) fn narrow(
        &self,
        domains: &mut Domains<W>,
        next: &mut Domains<W>,
        work: &mut u64,
    ) -> Result<(), usize> {
        with_bit_instructions(
            #[inline(always)]
            || loop {
                let (mut due, mut empty) = ([0; W], [0; W]);
                for word in 0..W {
                    let past_three = self.rest(word, self.rest(word, self.rest(word, next[word])));
                    due[word] = self.touched(word, domains[word] ^ next[word])
                        & !self.touched(word, past_three);
                    empty[word] = self.touched(word, next[word]) ^ self.highs[word];
                }
                *domains = *next;
                if empty.iter().fold(0, |any, bits| any | bits) != 0 {
                    let word = empty.iter().position(|&bits| bits != 0).unwrap_or(0);
                    return Err(64 * word + empty[word].trailing_zeros() as usize);
                }
                let (mut lost, mut revisions) = ([0; W], 0);
                for_each_bit(
                    due,
                    #[inline(always)]
                    |word, high| {
                        let values = domains[word] & self.fields[word][high];
                        let (first, last) =
                            (values.trailing_zeros(), 63 - values.leading_zeros() % 64);
                        let second = (values & values.wrapping_sub(1)).trailing_zeros().min(last);
                        let row = |bit: u32| &self.clashes[word][bit as usize % 64].0;
                        let (a, b, c) = (row(first), row(second), row(last));
                        (0..W).for_each(|at| lost[at] |= a[at] & b[at] & c[at]);
                        revisions += 1;
                    },
                );
                *work += (4 + revisions) * W as u64 / 6;
                if (0..W).fold(0, |any, word| any | domains[word] & lost[word]) == 0 {
                    return Ok(());
                }
                (0..W).for_each(|word| next[word] &= !lost[word]);
            },
        )
    }

    /// The consistent domains within `allowed`, unless any is empty.
    pub(super) fn start(&self, allowed: &[u64]) -> Option<Domains<W>> {
        let mut allowed = std::array::from_fn(|word| allowed.get(word).copied().unwrap_or(0));
        // Every field counts as changed.
        let mut domains = allowed.map(|bits: u64| !bits);
        self.narrow(&mut domains, &mut allowed, &mut 0).ok().map(|()| domains)
    }
}
