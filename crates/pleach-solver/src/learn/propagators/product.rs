//! A product of two terms that are not negative.

use super::{Cost, Held, Now, Propagator, Watch};
use crate::learn::store::Why::Because;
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
        terms.flat_map(|term| [Watch::Least(term.side), Watch::Least(-term.side)]).collect()
    }

    fn propagate(&mut self, now: &mut Now<'_>) -> Held {
        let ([a, b], result) = (self.factors, self.result);
        let (of_a, of_b) = (now.least(a), now.least(b));
        now.raise(result, of_a * of_b, Because(&[a.at_least(of_a), b.at_least(of_b)]))?;
        match (now.most(a), now.most(b)) {
            (0, _) => now.lower(result, 0, Because(&[a.at_most(0)]))?,
            (_, 0) => now.lower(result, 0, Because(&[b.at_most(0)]))?,
            (of_a, of_b) => {
                now.lower(result, of_a * of_b, Because(&[a.at_most(of_a), b.at_most(of_b)]))?;
            }
        }
        for (own, other) in [(a, b), (b, a)] {
            let most = now.most(other);
            if most > 0 && now.least(own) * most < now.least(result) {
                let below = (now.least(result) - 1) / most;
                let facts = [other.at_most(most), result.at_least(below * most + 1)];
                now.raise(own, below + 1, Because(&facts[usize::from(below == 0)..]))?;
            }
            let least = now.least(other);
            if least > 0 && now.most(own) * least > now.most(result) {
                let bound = now.most(result) / least;
                let facts = [other.at_least(least), result.at_most((bound + 1) * least - 1)];
                now.lower(own, bound, Because(&facts))?;
            }
        }
        Ok(())
    }
}
