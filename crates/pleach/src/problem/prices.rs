//! The costs that a search ranks solutions by, as whole numbers.

use pleach_base::decimal::Scale;
use pleach_core::Sense;
use pleach_names::Weights;

use super::question::Question;
use super::source::Literal;

/// Costs in units of one power of ten, negated if the greatest is best. So the least price always is.
pub(crate) struct Prices {
    /// By the places of the source.
    pub(super) costs: Weights,
    pub(super) sense: Sense,
    scale: Scale,
    /// By the places that are kept, which ascend, as do the numbers of each.
    pub(super) entries: Vec<(Literal, i128)>,
}

impl Prices {
    /// The prices, or the costs back if their sums need more than a machine's integer.
    pub(super) fn new(costs: Weights, sense: Sense, question: &Question) -> Result<Self, Weights> {
        let scale = Scale::of(costs.entries.values().copied());
        if !scale.is_narrow() {
            return Err(costs);
        }
        let sign = if sense == Sense::Minimize { 1 } else { -1 };
        let entries = costs.entries.iter().filter_map(|(&(place, number), &cost)| {
            Some(((question.kept_place(place)?, number), sign * scale.units::<i128>(cost)))
        });
        Ok(Self { entries: entries.collect(), costs, sense, scale })
    }

    pub(super) fn of(&self, literal: Literal) -> i128 {
        let found = self.entries.binary_search_by_key(&literal, |entry| entry.0);
        found.map_or(0, |at| self.entries[at].1)
    }

    /// The sum of their sizes.
    pub(super) fn total(&self) -> u128 {
        self.entries.iter().map(|entry| entry.1.unsigned_abs()).sum()
    }

    /// Whether a dynamic program can add them up, and their differences too.
    pub(super) fn suit_programs(&self) -> bool {
        self.total() < pleach_dp::LARGEST as u128 / 2
    }

    /// How much more each of so many Booleans costs if it is true.
    pub(super) fn of_booleans(&self, count: usize) -> Vec<i128> {
        let mut prices = vec![0; count];
        for &((place, number), price) in &self.entries {
            prices[place] += if number == 1 { price } else { -price };
        }
        prices
    }

    /// What a solution costs.
    pub(super) fn cost(&self, numbers: &[i64]) -> f64 {
        let paid = self.entries.iter().filter(|((place, number), _)| numbers[*place] == *number);
        let price: i128 = paid.map(|entry| entry.1).sum();
        self.scale.cost(if self.sense == Sense::Minimize { price } else { -price })
            + self.costs.constant
    }
}
