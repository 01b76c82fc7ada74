//! Mixed-integer rounding cuts, from one row or from a row of the tableau, where they are Gomory's. All is in whole numbers.

use pleach_base::{Map, Span};

use super::Relaxation;
use super::pool::Entry;

/// A rounded factor is a multiple of one in so many.
const PRECISION: i128 = 1024;

/// The multipliers of a row of the tableau are scaled so that the greatest factor of their sum is about this.
const TABLEAU_SCALE: f64 = (1u64 << 54) as f64;

/// So many divisors are tried.
const DIVISORS: usize = 6;

/// A weaker cut is not worth a row.
const LEAST_EFFECT: f64 = 0.002;

/// A cut may have this many entries, and one for every five live columns.
const SHORT_CUT: usize = 100;

#[derive(Clone, Copy)]
enum Origin {
    Column(u32),
    /// The sum of this row of the pool.
    Row(usize),
}

/// The distance of a column or of a row's sum from the bound that it is nearer to.
struct Distance {
    origin: Origin,
    /// It is `sign` times the difference from `bound`.
    sign: i128,
    bound: i128,
    factor: i128,
    value: f64,
}

/// A function that is superadditive, so it may be applied to both sides of an inequality over distances.
struct Rounding {
    divisor: i128,
    remainder: i128,
}

impl Rounding {
    fn of(&self, number: i128) -> i128 {
        let (quotient, rest) = (number.div_euclid(self.divisor), number.rem_euclid(self.divisor));
        PRECISION * quotient
            + PRECISION * (rest - self.remainder).max(0) / (self.divisor - self.remainder)
    }
}

impl Relaxation {
    /// The sum of some rows of the pool, as distances that add up to at most a number.
    fn distances(&self, multipliers: &[(usize, i128)]) -> (Vec<Distance>, i128) {
        let (mut factors, mut parts) = (Map::<u32, i128>::default(), Vec::new());
        for &(number, multiplier) in multipliers {
            let row = &self.pool.rows[number];
            for &(column, factor) in &row.entries {
                *factors.entry(column).or_default() += multiplier * i128::from(factor);
            }
            parts.push((Origin::Row(number), -multiplier, row.sums, row.sum_at(&self.values)));
        }
        for (column, factor) in factors {
            let (span, value) = (self.pool.spans[column as usize], self.values[column as usize]);
            parts.push((Origin::Column(column), factor, span, value));
        }
        let largest = parts.iter().map(|part| part.1.abs()).max().unwrap_or(0);
        let (mut distances, mut most) = (Vec::new(), 0);
        for (origin, factor, span, value) in parts {
            let reach = span.scaled(factor);
            // What is left of a factor that should have cancelled would be rounded to far more than it is.
            if reach.most - reach.least <= largest >> 16 {
                most -= reach.least;
                continue;
            }
            let (above, below) = (value - span.least as f64, span.most as f64 - value);
            let (sign, bound) = if above <= below { (1, span.least) } else { (-1, span.most) };
            most -= factor * bound;
            distances.push(Distance {
                origin,
                sign,
                bound,
                factor: sign * factor,
                value: above.min(below),
            });
        }
        (distances, most)
    }

    /// Adds the best rounding of a sum of rows to the pool, if it cuts the solution off.
    fn round(&mut self, multipliers: &[(usize, i128)]) {
        let (mut distances, most) = self.distances(multipliers);
        self.work += multipliers
            .iter()
            .map(|it| 20 * self.pool.rows[it.0].entries.len() as u64)
            .sum::<u64>();
        distances.sort_by(|a, b| b.value.total_cmp(&a.value));
        let inner = &distances[..distances.partition_point(|it| it.value > 1e-6)];
        let mut divisors = Vec::from_iter(inner.iter().take(DIVISORS).map(|it| it.factor.abs()));
        divisors.extend(divisors.first().map(|first| [first / 2, first / 4]).into_iter().flatten());
        let effect = |rounding: &Rounding| {
            let rounded = |it: &Distance| rounding.of(it.factor) as f64;
            let sum: f64 = inner.iter().map(|it| rounded(it) * it.value).sum();
            let norm: f64 = inner.iter().map(|it| rounded(it) * rounded(it)).sum();
            (sum - rounding.of(most) as f64) / (norm + 1.0).sqrt()
        };
        let roundings = divisors
            .into_iter()
            .filter(|&divisor| divisor > 1)
            .map(|divisor| Rounding { divisor, remainder: most.rem_euclid(divisor) });
        let usable = roundings.filter(|it| (it.divisor - it.remainder) * 100 > it.divisor);
        let best = usable.map(|it| (effect(&it), it)).max_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, rounding)) = best.filter(|best| best.0 > LEAST_EFFECT) else { return };
        let (mut factors, mut most) = (Map::<u32, i128>::default(), rounding.of(most));
        for &Distance { origin, sign, bound, factor, .. } in &distances {
            let factor = sign * rounding.of(factor);
            if factor.abs() > PRECISION << 20 {
                return;
            }
            most += factor * bound;
            match origin {
                Origin::Column(column) => *factors.entry(column).or_default() += factor,
                Origin::Row(row) => {
                    for &(column, inner) in
                        self.pool.rows[row].entries.iter().filter(|_| factor != 0)
                    {
                        *factors.entry(column).or_default() += factor * i128::from(inner);
                    }
                }
            }
        }
        let entries: Vec<Entry> = factors.into_iter().filter(|entry| entry.1 != 0).collect();
        self.work += 100 * distances.len() as u64;
        let at = |&(column, factor): &Entry| factor as f64 * self.values[column as usize];
        let norm = entries.iter().map(|entry| (entry.1 as f64).powi(2)).sum::<f64>().sqrt();
        let excess = entries.iter().map(at).sum::<f64>() - most as f64;
        if entries.len() <= SHORT_CUT + self.live.len() / 5 && excess > LEAST_EFFECT * norm {
            self.pool.add(entries, Span::at_most(most));
        }
    }

    /// Rounds each tight row that has a factor above 1.
    pub(super) fn round_rows(&mut self) {
        for place in 0..self.active.len() {
            let number = self.active[place].row;
            if !self.simplex.is_slack(place) && self.pool.rows[number].largest > 1.0 {
                self.round(&[(number, 1)]);
                self.round(&[(number, -1)]);
            }
        }
    }

    /// Rounds the row of the tableau of a column whose value is a fraction.
    pub(super) fn round_tableau(&mut self, column: usize) {
        let multipliers = self.simplex.isolating(column);
        let rows = multipliers.iter().map(|&(place, it)| (self.active[place].row, it));
        let largest: f64 =
            rows.clone().map(|(row, it)| it.abs() * self.pool.rows[row].largest).sum();
        let scale = TABLEAU_SCALE / largest.max(1.0);
        let rounded = Vec::from_iter(rows.map(|(row, it)| (row, (it * scale).round() as i128)));
        self.round(&rounded);
    }
}
