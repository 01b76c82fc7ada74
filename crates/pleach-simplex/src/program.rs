//! The program, its basis and the values that go with it.
//!
//! Variables are the columns, and after them a slack for each row, which makes the row's sum 0. All is kept scaled.

use crate::inverse::{Entry, Inverse};

/// How far a value may be past its bound, and a reduced cost on the wrong side of 0.
pub(crate) const PRIMAL_TOLERANCE: f64 = 1e-7;
pub(crate) const DUAL_TOLERANCE: f64 = 1e-9;

/// Costs are moved by about this part of their size, or ties among them would stall the method.
const PERTURBATION: f64 = 2e-7;

/// A column's unit is the root of its range, up to this.
const LARGEST_UNIT: f64 = 1e4;

/// A column's cost, and its bounds.
#[derive(Clone, Copy, Debug)]
pub struct Column {
    /// What a unit of it costs.
    pub cost: f64,
    /// Its least value.
    pub least: f64,
    /// Its greatest.
    pub most: f64,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Variable {
    pub(crate) least: f64,
    pub(crate) most: f64,
    pub(crate) value: f64,
    pub(crate) reduced_cost: f64,
    pub(crate) is_basic: bool,
    pub(crate) is_at_most: bool,
}

impl Variable {
    /// Moves one that is not basic to the bound that its reduced cost asks for. Returns how far.
    #[inline]
    fn settle(&mut self) -> f64 {
        if self.reduced_cost.abs() > DUAL_TOLERANCE {
            self.is_at_most = self.reduced_cost < 0.0;
        }
        let value = if self.is_at_most { self.most } else { self.least };
        value - std::mem::replace(&mut self.value, value)
    }
}

/// A linear program that is to be least.
#[derive(Default)]
pub struct Simplex {
    pub(crate) variables: Vec<Variable>,
    /// For each variable: what one of its units is worth outside, and its steepest-edge weight if it is basic.
    units: Vec<f64>,
    pub(crate) weights: Vec<f64>,
    /// For each column: its cost as it was moved, and as it was given.
    costs: Vec<f64>,
    true_costs: Vec<f64>,
    pub(crate) cost_unit: f64,
    pub(crate) columns: Vec<Vec<Entry>>,
    pub(crate) rows: Vec<Vec<Entry>>,
    /// The basic variable of each row.
    pub(crate) basis: Vec<u32>,
    pub(crate) inverse: Inverse,
    /// The pivots since the factorisation, unless that is due.
    pub(crate) pivots: Option<usize>,
    pub(crate) objective: f64,
    /// What the moves of other variables have added to each row since the basic ones were worked out.
    pub(crate) shifts: Vec<f64>,
    /// The last row of the inverse.
    pub(crate) ray: Vec<f64>,
    pub(crate) row: crate::pivot::PivotRow,
    pub(crate) work: u64,
}

impl Simplex {
    /// A program with no rows.
    pub fn new(columns: &[Column]) -> Self {
        let unit = |column: &Column| (column.most - column.least).sqrt().clamp(1.0, LARGEST_UNIT);
        let units = Vec::from_iter(columns.iter().map(unit));
        let costs = || columns.iter().zip(&units).map(|(column, unit)| column.cost * unit);
        let paying = costs().filter(|&cost| cost != 0.0).count().max(1);
        let cost_unit = (costs().map(f64::abs).sum::<f64>() / paying as f64).max(1.0);
        let mut simplex =
            Self { cost_unit, columns: vec![Vec::new(); columns.len()], ..Self::default() };
        for (number, (cost, (column, unit))) in costs().zip(columns.iter().zip(&units)).enumerate()
        {
            let (cost, least, most) = (cost / cost_unit, column.least / unit, column.most / unit);
            let is_at_most = cost < 0.0 || (cost == 0.0 && most.abs() < least.abs());
            // Multiples of the golden ratio spread evenly.
            let spread = 0.5 + (number as f64 * 0.618_033_988_749_895).fract();
            let step = PERTURBATION * spread * (0.1 + cost.abs()) / (most - least).max(1.0).sqrt();
            simplex.costs.push(if is_at_most { cost - step } else { cost + step });
            simplex.true_costs.push(cost);
            simplex.variables.push(Variable { least, most, is_at_most, ..Variable::default() });
        }
        Self { weights: vec![1.0; units.len()], units, ..simplex }
    }

    /// Adds that a sum over `(column, factor)` is within two bounds. No column stands twice.
    pub fn add_row(
        &mut self,
        entries: impl IntoIterator<Item = (u32, f64)>,
        least: f64,
        most: f64,
    ) {
        let scaled = |(column, factor): Entry| (column, factor * self.units[column as usize]);
        let mut row = Vec::from_iter(entries.into_iter().map(scaled));
        let unit = row.iter().map(|entry| entry.1.abs()).fold(1.0, f64::max);
        for (column, factor) in &mut row {
            *factor /= unit;
            self.columns[*column as usize].push((self.rows.len() as u32, *factor));
        }
        self.basis.push(self.variables.len() as u32);
        let (least, most) = (-most / unit, -least / unit);
        self.variables.push(Variable { least, most, is_basic: true, ..Variable::default() });
        self.units.push(unit);
        self.weights.push(1.0);
        self.shifts.push(0.0);
        self.rows.push(row);
        self.pivots = None;
    }

    /// Whether a row plays no part in the basis, and so may be dropped.
    pub fn is_slack(&self, row: usize) -> bool {
        self.variables[self.columns.len() + row].is_basic
    }

    /// Drops the rows that are not kept, which are all slack. The others keep their order.
    pub fn keep_rows(&mut self, is_kept: &[bool]) {
        fn keep<T>(items: &mut Vec<T>, is_kept: &[bool]) {
            let mut kept = std::iter::repeat_n(&true, items.len() - is_kept.len()).chain(is_kept);
            items.retain(|_| kept.next() == Some(&true));
        }
        for &(column, _) in self.rows.iter().flatten() {
            self.columns[column as usize].clear();
        }
        keep(&mut self.rows, is_kept);
        keep(&mut self.variables, is_kept);
        for numbers in [&mut self.units, &mut self.weights, &mut self.shifts] {
            keep(numbers, is_kept);
        }
        for (row, entries) in (0..).zip(&self.rows) {
            for &(column, factor) in entries {
                self.columns[column as usize].push((row, factor));
            }
        }
        self.basis = (0..).zip(&self.variables).filter(|it| it.1.is_basic).map(|it| it.0).collect();
        self.pivots = None;
    }

    /// Gives a column other bounds.
    #[inline]
    pub fn set_bounds(&mut self, column: usize, least: f64, most: f64) {
        let (variable, unit) = (&mut self.variables[column], self.units[column]);
        (variable.least, variable.most) = (least / unit, most / unit);
        if !variable.is_basic {
            let step = variable.settle();
            self.shift(column, step);
        }
    }

    /// Notes that a variable which is not basic has moved.
    #[inline]
    pub(crate) fn shift(&mut self, variable: usize, step: f64) {
        if step == 0.0 {
            return;
        }
        self.objective += step * self.variables[variable].reduced_cost;
        let Some(entries) = self.columns.get(variable) else {
            return self.shifts[variable - self.columns.len()] += step;
        };
        for &(row, factor) in entries {
            self.shifts[row as usize] += step * factor;
        }
    }

    /// Has the basic variables make up for the shifts.
    pub(crate) fn follow_shifts(&mut self) {
        if self.shifts.iter().any(|&shift| shift != 0.0) {
            self.inverse.forward(&mut self.shifts);
            for (shift, &variable) in self.shifts.iter_mut().zip(&self.basis) {
                self.variables[variable as usize].value -= std::mem::take(shift);
            }
            self.work += (self.inverse.size() / 2 + self.rows.len()) as u64;
        }
    }

    /// Factorises the basis, and works out the reduced costs and the values anew.
    pub(crate) fn refresh(&mut self) {
        let count = self.columns.len();
        let basic = Vec::from_iter(self.basis.iter().copied().filter(|&it| (it as usize) < count));
        let columns =
            Vec::from_iter(basic.iter().map(|&column| &self.columns[column as usize][..]));
        let is_taken = self.variables[count..].iter().map(|slack| slack.is_basic).collect();
        let rows = self.inverse.factorise(&columns, is_taken);
        self.basis = (count as u32..self.variables.len() as u32).collect();
        for (column, row) in basic.into_iter().zip(rows) {
            match row {
                Some(row) => self.basis[row as usize] = column,
                None => self.variables[column as usize].is_basic = false,
            }
        }
        let cost = |variable: u32| self.costs.get(variable as usize).copied().unwrap_or(0.0);
        let mut duals = Vec::from_iter(self.basis.iter().copied().map(cost));
        self.inverse.backward(&mut duals);
        for &variable in &self.basis {
            let variable = &mut self.variables[variable as usize];
            (variable.is_basic, variable.value, variable.reduced_cost) = (true, 0.0, 0.0);
        }
        self.shifts.fill(0.0);
        self.objective = 0.0;
        for number in 0..self.variables.len() {
            if self.variables[number].is_basic {
                continue;
            }
            let priced = |entries: &Vec<Entry>| {
                self.work += entries.len() as u64;
                self.costs[number]
                    - entries.iter().map(|it| it.1 * duals[it.0 as usize]).sum::<f64>()
            };
            let reduced_cost = self.columns.get(number).map(priced);
            let variable = &mut self.variables[number];
            (variable.reduced_cost, variable.value) =
                (reduced_cost.unwrap_or_else(|| -duals[number - count]), 0.0);
            let value = variable.settle();
            self.shift(number, value);
        }
        self.follow_shifts();
        self.pivots = Some(0);
        self.work +=
            (500 + 3 * self.variables.len() + 40 * self.rows.len() + 10 * self.inverse.size())
                as u64;
    }

    /// A column's value after a solve.
    #[inline]
    pub fn value(&self, column: usize) -> f64 {
        self.variables[column].value * self.units[column]
    }

    /// What a unit of a column would add to the objective. It is 0 for a basic one.
    #[inline]
    pub fn reduced_cost(&self, column: usize) -> f64 {
        self.variables[column].reduced_cost * self.cost_unit / self.units[column]
    }

    /// The bound that the basis gives, but for the slight changes to the costs.
    pub fn objective(&self) -> f64 {
        self.objective * self.cost_unit
    }

    fn unscaled(&self, scaled: impl Iterator<Item = f64>) -> Vec<(usize, f64)> {
        let rows = scaled.zip(&self.units[self.columns.len()..]).enumerate();
        rows.filter(|(_, (value, _))| value.abs() > 1e-9)
            .map(|(row, (value, unit))| (row, value / unit))
            .collect()
    }

    /// The rows that give the bound, each with its multiplier. That is positive for a row at its least sum.
    ///
    /// They are those of the costs as they were given. The moved ones would miss a large optimum by more than 1.
    pub fn multipliers(&mut self) -> Vec<(usize, f64)> {
        let cost =
            |&it: &u32| self.true_costs.get(it as usize).map_or(0.0, |cost| cost * self.cost_unit);
        self.giving(self.basis.iter().map(cost).collect())
    }

    /// The multipliers whose sum of rows has these factors for the basic variables.
    fn giving(&mut self, mut factors: Vec<f64>) -> Vec<(usize, f64)> {
        self.inverse.backward(&mut factors);
        self.work += (self.inverse.size() + 2 * self.rows.len()) as u64;
        self.unscaled(factors.into_iter())
    }

    /// After [`Outcome::Infeasible`](crate::Outcome::Infeasible): multipliers whose rows cannot hold together.
    pub fn refutation(&self) -> Vec<(usize, f64)> {
        self.unscaled(self.ray.iter().copied())
    }

    /// The multipliers whose sum of rows has a basic column, and no other basic variable.
    pub fn isolating(&mut self, column: usize) -> Vec<(usize, f64)> {
        self.giving(self.basis.iter().map(|&it| f64::from(it as usize == column)).collect())
    }

    /// The work so far, in multiplications and visits.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// About what it takes beside its rows.
    pub fn bytes(&self) -> usize {
        120 * self.variables.len() + 32 * self.inverse.size()
    }
}
