//! Which value to try next: one of a small domain, of a variable that has failed often and that would force many others.

use pleach_base::with_bit_instructions;

use super::arcs::{Arcs, Domains, for_each_bit};
use super::encoding::Values;

/// What a failure counts for beside the one before it.
const GROWTH: f32 = 1.002;

/// Past this, all failures are scaled down.
const LARGEST: f32 = 1e20;

/// The recent failures that each variable is taken to have beside its own.
const PRESUMED: f32 = 60.0;

#[derive(Clone)]
pub(super) struct Branching<'a, const W: usize> {
    arcs: &'a Arcs<W>,
    failures: [[f32; 64]; W],
    /// What the next failure counts for.
    increment: f32,
}

impl<'a, const W: usize> Branching<'a, W> {
    pub(super) fn new(arcs: &'a Arcs<W>) -> Self {
        Self { arcs, failures: [[0.0; 64]; W], increment: 1.0 }
    }

    #[inline]
    pub(super) fn blame(&mut self, var: usize) {
        self.failures.as_flattened_mut()[var] += self.increment;
        self.increment *= GROWTH;
        if self.increment > LARGEST {
            for failures in self.failures.as_flattened_mut() {
                // Subnormal numbers are slow.
                *failures = if *failures > 1.0 { *failures / LARGEST } else { 0.0 };
            }
            self.increment /= LARGEST;
        }
    }

    #[inline(always)]
    fn weight(&self, word: usize, high: usize) -> f32 {
        self.failures[word][high] + PRESUMED * self.increment
    }

    /// How much easier it is to search narrower domains: the part of each that is gone, weighed by the failures.
    pub(super) fn gain(&self, domains: &Domains<W>, narrower: &Domains<W>) -> f32 {
        with_bit_instructions(
            #[inline(always)]
            || {
                let mut gain = 0.0;
                let changed: Domains<W> = std::array::from_fn(|word| {
                    self.arcs.touched(word, domains[word] ^ narrower[word])
                });
                for_each_bit(
                    changed,
                    #[inline(always)]
                    |word, high| {
                        let size = |domains: &Domains<W>| {
                            (domains[word] & self.arcs.fields[word][high]).count_ones() as f32
                        };
                        gain += (1.0 - size(narrower) / size(domains)) * self.weight(word, high)
                            / self.increment;
                    },
                );
                gain
            },
        )
    }

    /// A cheap guess at what speaks for the variable that has these values.
    pub(super) fn urgency(&self, domains: &Domains<W>, values: Values) -> f32 {
        let high = self.arcs.variable_of(values) % 64;
        self.weight(values.word, high)
            / (domains[values.word] & self.arcs.fields[values.word][high]).count_ones() as f32
    }

    /// The values of the variable to branch on, unless each has just one. If any has two, it is one of those.
    pub(super) fn choose(&self, domains: &Domains<W>, work: &mut u64) -> Option<Values> {
        with_bit_instructions(
            #[inline(always)]
            || {
                let arcs = self.arcs;
                let (mut open, mut twofold, mut pairs) = ([0; W], [0; W], [0; W]);
                for word in 0..W {
                    let rest = arcs.rest(word, domains[word]);
                    open[word] = arcs.touched(word, rest);
                    twofold[word] = open[word] & !arcs.touched(word, arcs.rest(word, rest));
                }
                for_each_bit(
                    twofold,
                    #[inline(always)]
                    |word, high| pairs[word] |= domains[word] & arcs.fields[word][high],
                );
                // Positive floats are in the order of their bits.
                let key = |score: f32, word: usize, high: usize| {
                    u64::from(score.to_bits()) << 32 | (64 * word + high) as u64
                };
                let (mut best, mut visited) = (0, 0);
                for_each_bit(
                    twofold,
                    #[inline(always)]
                    |word, high| {
                        let values = domains[word] & arcs.fields[word][high];
                        let [a, b] = [values.trailing_zeros(), 63 - values.leading_zeros() % 64];
                        let (first, second) = (
                            1 + arcs.clashes_among(&pairs, word, a),
                            1 + arcs.clashes_among(&pairs, word, b),
                        );
                        best = best.max(key(
                            (first * second) as f32 * self.weight(word, high),
                            word,
                            high,
                        ));
                        visited += W / 3;
                    },
                );
                if best == 0 {
                    for_each_bit(
                        open,
                        #[inline(always)]
                        |word, high| {
                            let size = (domains[word] & arcs.fields[word][high]).count_ones();
                            best = best.max(key(self.weight(word, high) / size as f32, word, high));
                            visited += 1;
                        },
                    );
                }
                *work += visited as u64;
                let (word, high) = (best as u32 as usize / 64, best as usize % 64);
                (best != 0).then(|| Values { word, bits: domains[word] & arcs.fields[word][high] })
            },
        )
    }
}
