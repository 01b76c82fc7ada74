//! Sets of small numbers, for a state that allocates nothing.

use std::ops::{BitAnd, BitOr, Sub};

/// [`BitSet::rarest`] counts in up to so many sets. More would hardly change its choice.
const SAMPLE: usize = 511;

/// A set of numbers below `64 * WORDS`, which is `Copy`. `&`, `|` and `-` combine two sets. A larger number panics.
///
/// ```
/// # use pleach_dp::BitSet;
/// let even = BitSet::<2>::from_iter((0..100).step_by(2));
/// assert_eq!(Vec::from_iter((BitSet::from_iter(0..6) - even).with(70).iter()), [1, 3, 5, 70]);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct BitSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> BitSet<WORDS> {
    /// The set with no member.
    pub const EMPTY: Self = Self([0; WORDS]);

    /// Whether it has a member.
    #[inline]
    pub fn contains(&self, member: usize) -> bool {
        self.0[member / 64] >> (member % 64) & 1 == 1
    }

    /// The set with one more member.
    #[inline]
    #[must_use]
    pub fn with(self, member: usize) -> Self {
        self | Self::only(member)
    }

    /// The set without a member.
    #[inline]
    #[must_use]
    pub fn without(self, member: usize) -> Self {
        self - Self::only(member)
    }

    /// Every word is written, so that the set can stay in registers.
    #[inline]
    fn only(member: usize) -> Self {
        assert!(member < 64 * WORDS, "a member of a BitSet must be below 64 times its words");
        Self(std::array::from_fn(|word| u64::from(word == member / 64) << (member % 64)))
    }

    /// The number of members.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether it has no member.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// Whether `other` has all of its members.
    #[inline]
    pub fn is_subset(&self, other: &Self) -> bool {
        (*self - *other).is_empty()
    }

    /// The least member.
    #[inline]
    pub fn first(&self) -> Option<usize> {
        self.iter().next()
    }

    /// The members, from the least.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = usize> + Clone + use<WORDS> {
        let (words, mut place, mut word) = (self.0, 0, self.0.first().copied().unwrap_or(0));
        std::iter::from_fn(move || {
            while word == 0 {
                place += 1;
                word = *words.get(place)?;
            }
            let member = 64 * place + word.trailing_zeros() as usize;
            word &= word - 1;
            Some(member)
        })
    }

    /// A number that is in few of the sets, but in at least one. It is a good variable to [choose](crate::Program::choose) where a
    /// state is a set of open variables, as few states then branch.
    pub fn rarest<'a>(sets: impl Iterator<Item = &'a Self>) -> Option<usize> {
        // Each has one binary digit of every number's count.
        let mut digits = [Self::EMPTY; SAMPLE.ilog2() as usize + 1];
        for &set in sets.filter(|set| !set.is_empty()).take(SAMPLE) {
            let mut carry = set;
            for digit in &mut digits {
                (*digit, carry) = (digit.zip(carry, |a, b| a ^ b), *digit & carry);
            }
        }
        let mut rarest = digits.iter().fold(Self::EMPTY, |any, &digit| any | digit);
        for &digit in digits.iter().rev() {
            if !rarest.is_subset(&digit) {
                rarest = rarest - digit;
            }
        }
        rarest.first()
    }

    #[inline]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| combine(self.0[word], other.0[word])))
    }
}

impl<const WORDS: usize> FromIterator<usize> for BitSet<WORDS> {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        members.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl<const WORDS: usize> std::fmt::Debug for BitSet<WORDS> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl<const WORDS: usize> BitAnd for BitSet<WORDS> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl<const WORDS: usize> BitOr for BitSet<WORDS> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl<const WORDS: usize> Sub for BitSet<WORDS> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}
