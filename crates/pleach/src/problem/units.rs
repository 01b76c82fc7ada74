//! Costs as whole numbers of one unit, with no rounding.

use pleach_base::decimal::{BigInt, Decimal};
use pleach_base::{Map, Setting};
use pleach_names::{Label, Weights};

use super::error::{Result, bad_weights};

/// The bits of the greatest sum of units, which leave an `i128` room for differences. That is 37 digits.
const MOST_BITS: u64 = 123;

/// What each value costs above the cheapest value of its variable.
#[derive(Clone, Debug)]
pub(super) struct Units {
    /// By the place of a variable's label, and a value. `None` stands for the values that have no entry.
    above_least: Map<(usize, Option<i64>), i128>,
    /// What the cheapest values cost together, in tens to the power `tens`, as `unit` is.
    least: BigInt,
    unit: BigInt,
    tens: i32,
    /// The most units that a solution may have. It is -1 where nothing is cheap enough.
    pub(super) most: i128,
}

impl Units {
    /// Under a bound, a value that alone is too dear takes one unit more than is allowed. So a cost such as 1e20, which
    /// stands for "never", does not crowd out the digits of the others.
    pub(super) fn new(costs: &Weights, labels: &[Label], bound: Option<f64>) -> Result<Self> {
        let numbers = costs.entries.values().copied().chain([costs.constant]).chain(bound);
        let tens = numbers.map(|number| Decimal::of(number).tens()).min().unwrap_or(0);
        let whole = |number: f64| Decimal::of(number).in_units(tens);

        let mut rows: Map<usize, Map<Option<i64>, BigInt>> = Map::default();
        for (&(place, value), &cost) in &costs.entries {
            rows.entry(place).or_default().insert(Some(value), whole(cost));
        }
        let mut least = whole(costs.constant);
        for (&place, row) in &mut rows {
            if (row.len() as u128) < labels[place].values.size() || labels[place].has_more_values {
                row.insert(None, BigInt::ZERO);
            }
            let cheapest = row.values().min().cloned().unwrap_or_default();
            for cost in row.values_mut() {
                *cost -= &cheapest;
            }
            least += cheapest;
        }

        let slack = bound.map(|bound| whole(bound) - &least);
        let is_affordable = |cost: &&BigInt| slack.as_ref().is_none_or(|slack| *cost <= slack);
        let affordable = rows.values().flat_map(Map::values).filter(is_affordable);
        let unit = affordable.cloned().fold(BigInt::ZERO, num_integer::gcd).max(1.into());
        let dearest = |row: &Map<_, BigInt>| row.values().filter(is_affordable).max().cloned();
        let all: BigInt = rows.values().filter_map(dearest).sum();
        let most = match &slack {
            Some(slack) if *slack < BigInt::ZERO => BigInt::from(-1),
            Some(slack) => slack.min(&all) / &unit,
            None => all / &unit,
        };

        let in_units = |cost: &BigInt| if is_affordable(&cost) { cost / &unit } else { &most + 1 };
        let total: BigInt = rows.values().filter_map(|row| row.values().map(in_units).max()).sum();
        if total.bits() > MOST_BITS {
            return Err(bad_weights!(
                "{}: from their sum to their finest digit, the costs span over 37 digits: round them",
                Setting::Weights
            ));
        }
        let narrow = |units: BigInt| i128::try_from(units).unwrap_or(i128::MAX);
        let mut above_least = Map::default();
        for (&place, row) in &rows {
            above_least
                .extend(row.iter().map(|(&value, cost)| ((place, value), narrow(in_units(cost)))));
        }
        Ok(Self { above_least, least, unit, tens, most: narrow(most) })
    }

    pub(super) fn of(&self, place: usize, value: i64) -> i128 {
        let listed = self.above_least.get(&(place, Some(value)));
        listed.or_else(|| self.above_least.get(&(place, None))).copied().unwrap_or(0)
    }

    /// The cost of a solution with so many units.
    pub(super) fn cost(&self, units: usize) -> f64 {
        Decimal::new(&self.least + &self.unit * units, self.tens).to_f64()
    }

    /// What each of so many Booleans costs if it is true, unless one costs more for being false, or more than 32 bits hold.
    pub(super) fn of_booleans(&self, count: usize) -> Option<Vec<u64>> {
        let cost = |place| u32::try_from(self.of(place, 1)).ok().filter(|_| self.of(place, 0) == 0);
        (0..count).map(|place| cost(place).map(u64::from)).collect()
    }
}
