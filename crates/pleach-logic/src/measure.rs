//! What a search or a circuit adds up: a count, a weight, or the circuit itself.

use pleach_base::count::Count;
use pleach_core::{FineFloat, Result};
use pleach_sat::Lit;

/// A value for sets of assignments, built from that of smaller sets.
pub(crate) trait Measure: Sync {
    type Value: Clone + Send + Sync;

    /// The assignments that have `literals`, any values for `free`, and one of each part. No two of
    /// these share a variable.
    fn product<'a>(
        &self,
        literals: &[Lit],
        free: &[u32],
        parts: impl Iterator<Item = &'a Self::Value>,
    ) -> Result<Self::Value>
    where
        Self::Value: 'a;

    /// The union of sets over the same variables, of which no two share an assignment.
    fn sum<'a>(&self, terms: impl Iterator<Item = &'a Self::Value>) -> Result<Self::Value>
    where
        Self::Value: 'a;

    /// The bytes that a value has allocated.
    fn heap_bytes(_: &Self::Value) -> usize {
        0
    }
}

/// The exact number of assignments.
pub(crate) struct Counting;

impl Measure for Counting {
    type Value = Count;

    #[inline]
    fn product<'a>(
        &self,
        _: &[Lit],
        free: &[u32],
        parts: impl Iterator<Item = &'a Count>,
    ) -> Result<Count> {
        let mut product = Count::ONE;
        for part in parts {
            product *= part;
        }
        product <<= free.len();
        Ok(product)
    }

    #[inline]
    fn sum<'a>(&self, terms: impl Iterator<Item = &'a Count>) -> Result<Count> {
        let mut sum = Count::ZERO;
        for term in terms {
            sum += term;
        }
        Ok(sum)
    }

    fn heap_bytes(count: &Count) -> usize {
        count.heap_bytes()
    }
}

/// The sum over the assignments of the product of their literals' weights.
pub(crate) struct Weighing {
    /// For each variable: the weight of false, that of true, and their sum.
    weights: Vec<[FineFloat; 3]>,
}

impl Weighing {
    pub(crate) fn new(weights: impl Iterator<Item = [FineFloat; 2]>) -> Self {
        Self { weights: weights.map(|[low, high]| [low, high, low + high]).collect() }
    }

    #[inline]
    pub(crate) fn of(&self, literal: Lit) -> FineFloat {
        self.weights[literal.var()][usize::from(literal.value())]
    }

    #[inline]
    pub(crate) fn of_free(&self, var: u32) -> FineFloat {
        self.weights[var as usize][2]
    }
}

impl Measure for Weighing {
    type Value = FineFloat;

    fn product<'a>(
        &self,
        literals: &[Lit],
        free: &[u32],
        parts: impl Iterator<Item = &'a FineFloat>,
    ) -> Result<FineFloat> {
        let own = literals.iter().map(|&literal| self.of(literal));
        let factors = own.chain(free.iter().map(|&var| self.of_free(var))).chain(parts.copied());
        let product = factors.filter(|&factor| factor != FineFloat::ONE).reduce(|a, b| a * b);
        Ok(product.unwrap_or(FineFloat::ONE))
    }

    fn sum<'a>(&self, terms: impl Iterator<Item = &'a FineFloat>) -> Result<FineFloat> {
        Ok(terms.copied().reduce(|a, b| a + b).unwrap_or(FineFloat::ZERO))
    }
}
