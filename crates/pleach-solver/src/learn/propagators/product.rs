//! A product of two terms that are not negative.

use super::{Cost, Propagator, State, Status, Watch};
use crate::learn::store::Reason::Eager;
use crate::learn::terms::Term;

/// The product of the factors' greatest values fits 64 bits.
pub(in crate::learn) struct Product {
    pub(in crate::learn) factors: [Term; 2],
    pub(in crate::learn) result: Term,
}

impl Propagator for Product {
    fn cost(&self) -> Cost {
        Cost::Constant
    }

    fn watches(&self) -> Vec<Watch> {
        let terms = self.factors.iter().chain([&self.result]);
        terms.flat_map(|term| [Watch::Least(term.view), Watch::Least(-term.view)]).collect()
    }

    fn propagate(&mut self, state: &mut State<'_>) -> Status {
        let ([a, b], result) = (self.factors, self.result);
        let (of_a, of_b) = (state.least(a), state.least(b));
        state.raise(result, of_a * of_b, Eager(&[a.at_least(of_a), b.at_least(of_b)]))?;
        match (state.most(a), state.most(b)) {
            (0, _) => state.lower(result, 0, Eager(&[a.at_most(0)]))?,
            (_, 0) => state.lower(result, 0, Eager(&[b.at_most(0)]))?,
            (of_a, of_b) => {
                state.lower(result, of_a * of_b, Eager(&[a.at_most(of_a), b.at_most(of_b)]))?;
            }
        }
        for (factor, other) in [(a, b), (b, a)] {
            let most = state.most(other);
            if most > 0 && state.least(factor) * most < state.least(result) {
                let below = (state.least(result) - 1) / most;
                let facts = [other.at_most(most), result.at_least(below * most + 1)];
                state.raise(factor, below + 1, Eager(&facts[usize::from(below == 0)..]))?;
            }
            let least = state.least(other);
            if least > 0 && state.most(factor) * least > state.most(result) {
                let bound = state.most(result) / least;
                let facts = [other.at_least(least), result.at_most((bound + 1) * least - 1)];
                state.lower(factor, bound, Eager(&facts))?;
            }
        }
        Ok(())
    }
}
