//! Values as words, so that many can lie in one buffer with no allocation of their own.

use num_bigint::{BigInt, Sign};

use crate::count::words::to_big;
use crate::{Buffer, Result};

/// A value that can be written as words, and read back.
pub trait Packed: Sized {
    /// Appends its words.
    fn pack(&self, words: &mut Buffer<u64>) -> Result<()>;

    /// The value that has appended just these.
    fn unpack(words: &[u64]) -> Self;
}

impl Packed for u32 {
    #[inline]
    fn pack(&self, words: &mut Buffer<u64>) -> Result<()> {
        words.push((*self).into())
    }

    #[inline]
    fn unpack(words: &[u64]) -> Self {
        words[0] as Self
    }
}

impl Packed for BigInt {
    fn pack(&self, words: &mut Buffer<u64>) -> Result<()> {
        words.push((self.sign() == Sign::Minus).into())?;
        words.extend(self.iter_u64_digits())
    }

    fn unpack(words: &[u64]) -> Self {
        let sign = if words[0] == 1 { Sign::Minus } else { Sign::Plus };
        Self::from_biguint(sign, to_big(&words[1..]))
    }
}

#[cfg(test)]
mod tests {
    use std::fmt::Debug;

    use super::*;
    use crate::count::Count;
    use crate::{FineFloat, Memo, Memory, WideFloat};

    fn come_back_from_a_memo<V: Packed + PartialEq + Debug>(values: &[V]) {
        let mut memo = Memo::new(&Memory::new(1 << 20));
        let book = |key| memo.find(&[key]).unwrap().unwrap_err();
        let tickets = Vec::from_iter((0..values.len() as u64).map(book));
        for (ticket, value) in tickets.into_iter().zip(values).rev() {
            memo.insert(ticket, value).unwrap();
        }
        for (key, value) in (0..).zip(values) {
            assert_eq!(memo.find(&[key]).unwrap().ok().as_ref(), Some(value));
        }
    }

    #[test]
    fn values_of_any_length_and_sign_come_back_whole() {
        let powers = [0, 1, 63, 64, 65, 128, 1000].map(|bits| BigInt::from(1) << bits);
        let near = |power: &BigInt| [power - 1, power.clone(), -power, 1 - power];
        let numbers = Vec::from_iter(powers.iter().flat_map(near));
        come_back_from_a_memo(&numbers);
        let counts = numbers.iter().map(|number| Count::from(number.magnitude().clone()));
        come_back_from_a_memo(&Vec::from_iter(counts));
        let tiny = FineFloat::from(WideFloat::new(-0.1, -5000));
        come_back_from_a_memo(&[FineFloat::ZERO, FineFloat::ONE, tiny, tiny * tiny]);
        come_back_from_a_memo(&[0, 7, u32::MAX]);
    }
}
