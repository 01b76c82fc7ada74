//! Counts as slices of words, lowest first.
//!
//! A level's counts lie side by side in one array. A `BigUint` each would mean an allocation for
//! every state, which costs more than the rest of the sweep.

use num_bigint::BigUint;

/// Adds `addend` to `sum`, which is at least as long. Returns whether the result did not fit.
#[inline(always)]
pub fn add(sum: &mut [u64], addend: &[u64]) -> bool {
    let (low, high) = sum.split_at_mut(addend.len());
    let mut carry = false;
    for (word, &other) in low.iter_mut().zip(addend) {
        (*word, carry) = word.carrying_add(other, carry);
    }
    for word in high {
        if !carry {
            break;
        }
        (*word, carry) = word.overflowing_add(1);
    }
    carry
}

/// Adds `addend` to `sum`, which grows as needed.
#[inline]
pub fn add_growing(sum: &mut Vec<u64>, addend: &[u64]) {
    sum.resize(sum.len().max(addend.len()) + 1, 0);
    add(sum, addend);
    sum.truncate(trim(sum).len());
}

/// The number without its leading zeros.
#[inline]
pub fn trim(mut number: &[u64]) -> &[u64] {
    while let [rest @ .., 0] = number {
        number = rest;
    }
    number
}

/// Multiplies by a factor that is not zero.
#[inline]
pub fn multiply(number: &mut Vec<u64>, factor: u64) {
    if factor > 1 {
        let mut carry = 0;
        for word in number.iter_mut() {
            (*word, carry) = word.carrying_mul(factor, carry);
        }
        if carry > 0 {
            number.push(carry);
        }
    }
}

/// The number as a `BigUint`.
pub fn to_big(number: &[u64]) -> BigUint {
    BigUint::new(number.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]).collect())
}
