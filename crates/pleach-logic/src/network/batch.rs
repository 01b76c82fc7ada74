//! A few counted variables, and which of their assignments have no solution yet. One search settles them all, so it need not
//! refute each on its own.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use pleach_sat::Lit;

use super::encoding::Values;

/// For each of the first six variables: the assignments of a word in which it is true.
const PATTERNS: [u64; 6] = [
    0xaaaa_aaaa_aaaa_aaaa,
    0xcccc_cccc_cccc_cccc,
    0xf0f0_f0f0_f0f0_f0f0,
    0xff00_ff00_ff00_ff00,
    0xffff_0000_ffff_0000,
    0xffff_ffff_0000_0000,
];

/// A Boolean of the formula, with the values that make it false and true.
#[derive(Clone, Copy)]
pub(super) struct Boolean {
    pub(super) var: usize,
    pub(super) values: [Values; 2],
}

impl Boolean {
    #[inline(always)]
    pub(super) fn may_be(&self, value: bool, domains: &[u64]) -> bool {
        let Values { word, bits } = self.values[usize::from(value)];
        domains[word] & bits != 0
    }

    pub(super) fn is_open(&self, domains: &[u64]) -> bool {
        self.may_be(false, domains) && self.may_be(true, domains)
    }

    /// Its literal, where it is not open.
    pub(super) fn literal(&self, domains: &[u64]) -> Lit {
        Lit::new(self.var, self.may_be(true, domains))
    }
}

/// For false and for true: a bit for each variable of a batch that may have it.
pub(super) type Cube = [usize; 2];

pub(super) struct Batch {
    pub(super) booleans: Vec<Boolean>,
    /// A bit for each assignment that is still wanted. The first variable is the lowest bit of its place.
    wanted: Vec<AtomicU64>,
}

impl Batch {
    pub(super) fn new(booleans: Vec<Boolean>) -> Self {
        let words = 1 << booleans.len().saturating_sub(6);
        let all = u64::MAX >> (64 - (1 << booleans.len().min(6)));
        Self { booleans, wanted: (0..words).map(|_| all.into()).collect() }
    }

    #[inline(always)]
    pub(super) fn cube(&self, domains: &[u64]) -> Cube {
        let mut cube = [0; 2];
        for (place, boolean) in self.booleans.iter().enumerate() {
            cube[0] |= usize::from(boolean.may_be(false, domains)) << place;
            cube[1] |= usize::from(boolean.may_be(true, domains)) << place;
        }
        cube
    }

    /// The least cube that has all wanted assignments of this one, if there are any.
    #[inline(always)]
    pub(super) fn wanted_of(&self, [falses, trues]: Cube) -> Option<Cube> {
        let mut within = u64::MAX;
        for (place, pattern) in PATTERNS.into_iter().enumerate() {
            let spread = |bits: usize| (bits as u64 >> place & 1).wrapping_neg();
            within &= spread(trues) & pattern | spread(falses | !trues) & !pattern;
        }
        let (fixed, free) = ((trues & !falses) >> 6, (trues & falses) >> 6);
        let (mut any, mut least, mut subset) = (0, [0; 2], 0usize);
        loop {
            let place = fixed | subset;
            let wanted = self.wanted[place].load(Relaxed) & within;
            let is_used = usize::from(wanted != 0).wrapping_neg();
            (any, least) =
                (any | wanted, [least[0] | !place & is_used, least[1] | place & is_used]);
            subset = subset.wrapping_sub(free) & free;
            if subset == 0 {
                break;
            }
        }
        let mut least = least.map(|bits| bits << 6);
        for (place, pattern) in PATTERNS.into_iter().enumerate() {
            least[0] |= usize::from(any & !pattern != 0) << place;
            least[1] |= usize::from(any & pattern != 0) << place;
        }
        (any != 0).then_some([least[0] & falses, least[1] & trues])
    }

    /// Notes that an assignment has a solution.
    #[inline(always)]
    pub(super) fn note(&self, assignment: usize) {
        self.wanted[assignment / 64].fetch_and(!(1 << (assignment % 64)), Relaxed);
    }

    /// Whether an assignment is known to have a solution.
    #[inline(always)]
    pub(super) fn has(&self, assignment: usize) -> bool {
        self.wanted[assignment / 64].load(Relaxed) >> (assignment % 64) & 1 == 0
    }

    /// The assignments that are known to have one.
    pub(super) fn found(&self) -> impl Iterator<Item = usize> {
        let all = u64::MAX >> (64 - (1 << self.booleans.len().min(6)));
        self.wanted.iter().enumerate().flat_map(move |(word, wanted)| {
            pleach_base::ones(!wanted.load(Relaxed) & all).map(move |bit| 64 * word + bit as usize)
        })
    }
}
