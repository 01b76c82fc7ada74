//! Exact counts. All arithmetic that does not go through `BigUint` is here, in two forms that spare
//! an allocation for each count: [`Count`] for one on its own, and [`words`] for many side by side.

pub mod words;

use std::ops::{AddAssign, MulAssign, ShlAssign, SubAssign};

use num_bigint::BigUint;

use crate::{Buffer, Packed, Result};

/// A count that allocates only once it outgrows a word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count(Form);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Form {
    Small(u64),
    /// More than any word.
    Big(Box<BigUint>),
}

impl Count {
    /// No solution.
    pub const ZERO: Self = Self(Form::Small(0));
    /// One solution.
    pub const ONE: Self = Self(Form::Small(1));

    /// The count, if one word holds it.
    #[inline]
    pub fn as_word(&self) -> Option<u64> {
        if let Form::Small(small) = self.0 { Some(small) } else { None }
    }

    /// About the bytes that the count has allocated.
    pub fn heap_bytes(&self) -> usize {
        match &self.0 {
            Form::Small(_) => 0,
            Form::Big(big) => 64 + big.bits() as usize / 8,
        }
    }

    /// This count in the form that a result past a word needs.
    fn big(&mut self) -> &mut BigUint {
        if let Form::Small(small) = self.0 {
            self.0 = Form::Big(Box::new(small.into()));
        }
        let Form::Big(big) = &mut self.0 else { unreachable!("it was just made big") };
        big
    }
}

impl AddAssign<&Self> for Count {
    #[inline]
    fn add_assign(&mut self, other: &Self) {
        match (&mut self.0, &other.0) {
            (Form::Small(small), &Form::Small(other))
                if let Some(sum) = small.checked_add(other) =>
            {
                *small = sum;
            }
            (_, Form::Small(other)) => *self.big() += *other,
            (_, Form::Big(other)) => *self.big() += &**other,
        }
    }
}

/// The other count must not be greater.
impl SubAssign<&Self> for Count {
    #[inline]
    fn sub_assign(&mut self, other: &Self) {
        match (&mut self.0, &other.0) {
            (Form::Small(small), Form::Small(other)) => return *small -= other,
            (_, Form::Small(other)) => *self.big() -= *other,
            (_, Form::Big(other)) => *self.big() -= &**other,
        }
        if let Ok(small) = u64::try_from(&*self.big()) {
            self.0 = Form::Small(small);
        }
    }
}

impl MulAssign<&Self> for Count {
    #[inline]
    fn mul_assign(&mut self, other: &Self) {
        match (&mut self.0, &other.0) {
            (Form::Small(0), _) | (_, Form::Small(0)) => *self = Self::ZERO,
            (Form::Small(small), &Form::Small(other))
                if let Some(all) = small.checked_mul(other) =>
            {
                *small = all;
            }
            (_, Form::Small(other)) => *self.big() *= *other,
            (_, Form::Big(other)) => *self.big() *= &**other,
        }
    }
}

impl ShlAssign<usize> for Count {
    #[inline]
    fn shl_assign(&mut self, bits: usize) {
        match &mut self.0 {
            Form::Small(0) => {}
            Form::Small(small) if bits <= small.leading_zeros() as usize => *small <<= bits,
            _ => *self.big() <<= bits,
        }
    }
}

impl Packed for Count {
    #[inline]
    fn pack(&self, words: &mut Buffer<u64>) -> Result<()> {
        match &self.0 {
            Form::Small(small) => words.push(*small),
            Form::Big(big) => words.extend(big.iter_u64_digits()),
        }
    }

    #[inline]
    fn unpack(words: &[u64]) -> Self {
        if let &[small] = words { small.into() } else { words::to_big(words).into() }
    }
}

impl From<u64> for Count {
    #[inline]
    fn from(count: u64) -> Self {
        Self(Form::Small(count))
    }
}

impl From<BigUint> for Count {
    fn from(count: BigUint) -> Self {
        Self(u64::try_from(&count).map_or_else(|_| Form::Big(count.into()), Form::Small))
    }
}

impl From<Count> for BigUint {
    fn from(count: Count) -> Self {
        match count.0 {
            Form::Small(small) => small.into(),
            Form::Big(big) => *big,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_agree_with_big_integers_across_the_end_of_a_word() {
        let small = [0, 1, 3, 1 << 32, u64::MAX].map(Count::from);
        let mut counts = small.to_vec();
        for mut count in small {
            count *= &u64::MAX.into();
            counts.push(count);
        }
        let big = |count: &Count| BigUint::from(count.clone());
        for a in &counts {
            for bits in [0, 1, 31, 32, 63, 64, 200] {
                let mut shifted = a.clone();
                shifted <<= bits;
                assert_eq!(big(&shifted), big(a) << bits);
            }
            for b in &counts {
                let (mut sum, mut product) = (a.clone(), a.clone());
                sum += b;
                product *= b;
                assert_eq!((big(&sum), big(&product)), (big(a) + big(b), big(a) * big(b)));
                sum -= b;
                assert_eq!(sum, *a);
                assert_eq!(product == Count::ZERO, *a == Count::ZERO || *b == Count::ZERO);
            }
        }
    }
}
