//! What a count is multiplied by where a path skips free variables.

use std::ops::Range;

use num_bigint::BigUint;
use pleach_base::count::words::multiply;

use crate::var::Var;

/// The number of assignments to any range of a list of variables.
pub(crate) struct Assignments {
    /// Before each position: the factors of two in all sizes, and how many odd factors there are.
    before: Vec<(u32, u32)>,
    odd_factors: Vec<u32>,
}

impl Assignments {
    pub(crate) fn new(vars: &[Var]) -> Self {
        let (mut before, mut odd_factors, mut twos) = (vec![(0, 0)], Vec::new(), 0);
        for var in vars {
            let odd = var.size() >> var.size().trailing_zeros();
            twos += var.size().trailing_zeros();
            if odd > 1 {
                odd_factors.push(odd);
            }
            before.push((twos, odd_factors.len() as u32));
        }
        Self { before, odd_factors }
    }

    /// Gives `factor` times the odd factors from one count of them to another, as few words as fit.
    #[inline]
    fn for_each_word(&self, mut factor: u64, odd: Range<u32>, mut visit: impl FnMut(u64)) {
        for &odd in &self.odd_factors[odd.start as usize..odd.end as usize] {
            factor = factor.checked_mul(odd.into()).unwrap_or_else(|| {
                visit(factor);
                odd.into()
            });
        }
        if factor > 1 {
            visit(factor);
        }
    }

    /// `number` times the assignments to the positions `from..to`.
    #[inline]
    pub(crate) fn times(&self, number: &BigUint, from: usize, to: usize) -> BigUint {
        let (start, end) = (self.before[from], self.before[to]);
        let mut product = number << (end.0 - start.0);
        self.for_each_word(1, start.1..end.1, |factor| product *= factor);
        product
    }

    /// Multiplies `number` by the assignments to the positions `from..to`.
    #[inline]
    pub(super) fn scale(&self, number: &mut Vec<u64>, from: usize, to: usize) {
        if number.is_empty() {
            return;
        }
        let (start, end) = (self.before[from], self.before[to]);
        let twos = end.0 - start.0;
        self.for_each_word(1 << (twos % 64), start.1..end.1, |factor| multiply(number, factor));
        if twos >= 64 {
            number.splice(..0, std::iter::repeat_n(0, twos as usize / 64));
        }
    }
}
