//! What a search or a decision-DNNF adds up: a value of a [`Semiring`], or the decision-DNNF itself.

use pleach_base::Semiring;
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
pub(crate) struct Weighing<S = FineFloat> {
    /// For each variable: the weight of false, that of true, and their sum.
    weights: Vec<[S; 3]>,
}

impl<S: Semiring> Weighing<S> {
    pub(crate) fn new(weights: impl Iterator<Item = [S; 2]>) -> Self {
        let with_sum = |[low, high]: [S; 2]| [low.clone(), high.clone(), S::sum_of([low, high])];
        Self { weights: weights.map(with_sum).collect() }
    }

    #[inline]
    pub(crate) fn of(&self, literal: Lit) -> S {
        self.weights[literal.var()][usize::from(literal.value())].clone()
    }

    #[inline]
    pub(crate) fn of_free(&self, var: u32) -> S {
        self.weights[var as usize][2].clone()
    }
}

impl<S: Semiring + PartialEq> Measure for Weighing<S> {
    type Value = S;

    fn product<'a>(
        &self,
        literals: &[Lit],
        free: &[u32],
        parts: impl Iterator<Item = &'a S>,
    ) -> Result<S>
    where
        S: 'a,
    {
        let fixed = literals.iter().map(|&literal| self.of(literal));
        let factors = fixed.chain(free.iter().map(|&var| self.of_free(var))).chain(parts.cloned());
        let mut factors = factors.filter(|factor| *factor != S::one());
        let mut product = factors.next().unwrap_or_else(S::one);
        factors.for_each(|factor| product.multiply(&factor));
        Ok(product)
    }

    fn sum<'a>(&self, terms: impl Iterator<Item = &'a S>) -> Result<S>
    where
        S: 'a,
    {
        Ok(S::sum_of(terms.cloned()))
    }

    fn heap_bytes(value: &S) -> usize {
        value.heap_bytes()
    }
}
