//! What the relaxation's solution says about the next decision.

use pleach_simplex::Outcome;

use super::Relaxation;
use crate::learn::terms::Atom;

/// A value this near to a whole number is one.
const WHOLE: f64 = 1e-4;

/// A column of more values is branched on only if no other is a fraction. To round it seldom changes much.
const WIDE: i64 = 64;

/// Before a decision, up to so many columns whose pseudo-costs rest on fewer than the second number of rises are probed both
/// ways, with the last number of pivots.
const PROBES: usize = 8;
const RELIABLE: f64 = 2.0;
const PROBE_PIVOTS: usize = 10;

/// How far a value is above a whole number, unless it is one.
pub(super) fn fraction(value: f64) -> Option<f64> {
    Some(value - value.floor()).filter(|part| (WHOLE..1.0 - WHOLE).contains(part))
}

#[derive(Clone, Copy, Default)]
struct Mean {
    sum: f64,
    count: f64,
}

/// A column, and how far its value is above a whole number.
struct Fraction {
    column: usize,
    part: f64,
    is_wide: bool,
}

/// A decision whose effect is yet to be seen.
struct Taken {
    column: usize,
    is_up: bool,
    distance: f64,
    cost: f64,
}

/// For each column: how much the cost rose for each unit that it was pushed down, and up.
pub(super) struct PseudoCosts {
    of_columns: Vec<[Mean; 2]>,
    overall: Mean,
    taken: Option<Taken>,
    /// What strong branching has taken. It gets half of all work at most.
    probe_work: u64,
}

impl PseudoCosts {
    pub(super) fn new(columns: usize) -> Self {
        Self {
            of_columns: vec![Default::default(); columns],
            overall: Mean { sum: 1e-3, count: 1.0 },
            taken: None,
            probe_work: 0,
        }
    }

    /// Hears how a solve ended.
    pub(super) fn note(&mut self, cost: f64, outcome: Outcome, cutoff: f64) {
        let Some(Taken { column, is_up, distance, cost: before }) = self.taken.take() else {
            return;
        };
        self.add(
            column,
            is_up,
            if outcome == Outcome::Infeasible { f64::INFINITY } else { cost - before },
            cutoff - before,
            distance,
        );
    }

    /// Hears of a rise in the cost over a distance. One past the `gap` counts as that, or as a few usual rises if that is less.
    fn add(&mut self, column: usize, is_up: bool, rise: f64, gap: f64, distance: f64) {
        let most = if rise.is_finite() {
            gap
        } else {
            gap.min(8.0 * self.overall.sum / self.overall.count)
        };
        let rise = rise.min(most).max(0.0) / distance.max(0.05);
        for mean in [&mut self.of_columns[column][usize::from(is_up)], &mut self.overall] {
            (mean.sum, mean.count) = (mean.sum + rise, mean.count + 1.0);
        }
    }

    fn expected(&self, column: usize, is_up: bool) -> f64 {
        let (Mean { sum, count }, overall) =
            (self.of_columns[column][usize::from(is_up)], self.overall.sum / self.overall.count);
        (sum + 0.1 * overall) / (count + 0.1)
    }

    /// What a decision on a column promises.
    fn score(&self, &Fraction { column, part, is_wide }: &Fraction) -> (bool, f64) {
        (!is_wide, part * self.expected(column, false) * (1.0 - part) * self.expected(column, true))
    }
}

impl Relaxation {
    /// An atom's value in the solution, if it has one there.
    pub(in crate::learn) fn value_of(&self, atom: Atom) -> Option<f64> {
        let (column, sign) = self.pool.find(atom).filter(|_| self.is_on && self.has_solution)?;
        self.is_live[column as usize].then(|| sign as f64 * self.simplex.value(column as usize))
    }

    fn fractions(&mut self) -> Vec<Fraction> {
        self.work += 4 * self.live.len() as u64;
        let of = |&column: &u32| {
            let (value, (least, most)) =
                (self.simplex.value(column as usize), self.bounds[column as usize]);
            let part = fraction(value).filter(|_| (least as f64) < value && value < most as f64)?;
            self.pool.atoms[column as usize].map(|_| Fraction {
                column: column as usize,
                part,
                is_wide: most - least > WIDE,
            })
        };
        self.live.iter().filter_map(of).collect()
    }

    /// Strong branching, on the most promising of the columns that have seldom been tried.
    fn probe(&mut self, fractions: &[Fraction]) {
        let is_new = |it: &&Fraction| {
            self.pseudo_costs.of_columns[it.column].iter().any(|mean| mean.count < RELIABLE)
        };
        let mut new = Vec::from_iter(
            fractions.iter().filter(is_new).map(|it| (self.pseudo_costs.score(it), it)),
        );
        new.sort_by(|a, b| b.0.0.cmp(&a.0.0).then(b.0.1.total_cmp(&a.0.1)));
        let (cost, gap) = (self.simplex.objective(), self.cutoff - self.simplex.objective());
        let start = self.simplex.work();
        for (_, &Fraction { column, part, .. }) in new.into_iter().take(PROBES) {
            let ((least, most), below) = (self.bounds[column], self.simplex.value(column).floor());
            for (is_up, least, most, distance) in
                [(false, least as f64, below, part), (true, below + 1.0, most as f64, 1.0 - part)]
            {
                let rise = self.simplex.probe(column, least, most, PROBE_PIVOTS) - cost;
                self.pseudo_costs.add(column, is_up, rise, gap, distance);
            }
        }
        self.pseudo_costs.probe_work += self.simplex.work() - start;
    }

    /// A bound that cuts the solution off: of the fraction that is likely to raise the cost most on both sides. It is the side
    /// that has the `preferred` value, or else the nearer one.
    pub(in crate::learn) fn branch(
        &mut self,
        preferred: impl Fn(Atom) -> Option<i64>,
    ) -> Option<(Atom, i64)> {
        let fractions = self.has_solution.then(|| self.fractions())?;
        if 2 * self.pseudo_costs.probe_work < self.work + self.simplex.work() {
            self.probe(&fractions);
        }
        let scored = fractions.iter().map(|it| (self.pseudo_costs.score(it), it));
        let (_, &Fraction { column, part, .. }) =
            scored.reduce(|a, b| if b.0 > a.0 { b } else { a })?;
        let (atom, value) = (self.pool.atoms[column]?, self.simplex.value(column));
        let is_up = preferred(atom).map_or(part > 0.4, |preferred| preferred as f64 > value);
        let (distance, below) = (if is_up { 1.0 - part } else { part }, value.floor() as i64);
        self.pseudo_costs.taken =
            Some(Taken { column, is_up, distance, cost: self.simplex.objective() });
        let (least, most) = self.bounds[column];
        (least..most).contains(&below).then_some(if is_up {
            (atom, below + 1)
        } else {
            (-atom, -below)
        })
    }

    /// After a conflict, the next solve is not that of the last decision.
    pub(in crate::learn) fn forget_decision(&mut self) {
        self.pseudo_costs.taken = None;
    }
}
