//! The iterations: dual steepest edge picks the row, and a ratio test that flips bounds picks the column.

use crate::Simplex;
use crate::program::{DUAL_TOLERANCE, PRIMAL_TOLERANCE};

/// The basis is factorised anew after so many pivots.
const MAX_PIVOTS: usize = 48;

/// A smaller entry of the pivot row is taken for 0.
const TINY: f64 = 1e-9;

/// If the row and the column disagree on the pivot by this part, the factors have gone bad.
const DRIFT: f64 = 1e-5;

/// How a solve ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The values are a least solution.
    Optimal,
    /// There is no solution.
    Infeasible,
    /// The objective has passed the cutoff.
    CutOff,
    /// The work was spent. Another solve goes on from here.
    Unfinished,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    Pivoted,
    Unstable,
    Optimal,
    Infeasible,
}

/// A variable that could enter the basis.
#[derive(Clone, Copy)]
struct Candidate {
    variable: u32,
    /// The size of its entry, and the step at which its reduced cost changes sign.
    size: f64,
    ratio: f64,
}

/// Working space: the row of the tableau whose variable leaves.
#[derive(Default)]
pub(crate) struct PivotRow {
    dense: Vec<f64>,
    touched: Vec<u32>,
    /// Those of the variables that are not basic.
    entries: Vec<(u32, f64)>,
    candidates: Vec<Candidate>,
    flipped: Vec<u32>,
    column: Vec<f64>,
}

impl Simplex {
    /// The row that is furthest out of its bounds for its weight, and by how much its variable is too large.
    fn leaving_row(&self) -> Option<(usize, f64)> {
        let (mut leaving, mut best) = (None, 0.0);
        for (row, &number) in self.basis.iter().enumerate() {
            let variable = &self.variables[number as usize];
            let excess = variable.value - variable.value.max(variable.least).min(variable.most);
            if excess.abs() > PRIMAL_TOLERANCE
                && excess * excess > best * self.weights[number as usize]
            {
                (leaving, best) =
                    (Some((row, excess)), excess * excess / self.weights[number as usize]);
            }
        }
        leaving
    }

    /// Works out a row of the inverse and of the tableau, both times `sign`.
    fn price(&mut self, row: usize, sign: f64) {
        self.ray.clear();
        self.ray.resize(self.rows.len(), 0.0);
        self.ray[row] = sign;
        self.inverse.backward(&mut self.ray);
        let PivotRow { dense, touched, entries, .. } = &mut self.row;
        dense.resize(self.columns.len(), 0.0);
        entries.clear();
        for (at, &multiplier) in self.ray.iter().enumerate().filter(|it| *it.1 != 0.0) {
            for &(column, factor) in &self.rows[at] {
                if dense[column as usize] == 0.0 {
                    touched.push(column);
                }
                dense[column as usize] += multiplier * factor;
            }
            entries.push(((self.columns.len() + at) as u32, multiplier));
            self.work += self.rows[at].len() as u64;
        }
        entries.extend(touched.drain(..).map(|it| (it, std::mem::take(&mut dense[it as usize]))));
        entries.retain(|&(number, entry)| {
            entry.abs() > TINY && !self.variables[number as usize].is_basic
        });
        self.work += 6 * entries.len() as u64;
    }

    /// The variable to enter. Those that the step passes are to flip, as long as that leaves some of the `excess`. Among steps
    /// that the tolerance cannot tell apart, the largest entry is the safest.
    fn ratio_test(&mut self, mut excess: f64) -> Option<Candidate> {
        let PivotRow { entries, candidates, flipped, .. } = &mut self.row;
        let range = |it: &Candidate| {
            self.variables[it.variable as usize].most - self.variables[it.variable as usize].least
        };
        candidates.clear();
        flipped.clear();
        for &(number, entry) in entries.iter() {
            let variable = &self.variables[number as usize];
            if variable.least < variable.most && (entry < 0.0) == variable.is_at_most {
                let ratio = (variable.reduced_cost / entry).max(0.0);
                candidates.push(Candidate { variable: number, size: entry.abs(), ratio });
            }
        }
        while !candidates.is_empty() {
            self.work += 2 * candidates.len() as u64;
            let steps = candidates.iter().map(|it| it.ratio + DUAL_TOLERANCE / it.size);
            let step = steps.fold(f64::INFINITY, f64::min);
            let reached = || candidates.iter().filter(|it| it.ratio <= step);
            excess -= reached().map(|it| it.size * range(it)).sum::<f64>();
            if excess <= PRIMAL_TOLERANCE || !step.is_finite() {
                return reached().max_by(|a, b| a.size.total_cmp(&b.size)).copied();
            }
            flipped.extend(reached().map(|it| it.variable));
            candidates.retain(|it| it.ratio > step);
        }
        None
    }

    /// The column of the tableau.
    fn solve_column(&mut self, variable: usize) {
        let column = &mut self.row.column;
        column.clear();
        column.resize(self.rows.len(), 0.0);
        match self.columns.get(variable) {
            Some(entries) => {
                for &(row, factor) in entries {
                    column[row as usize] = factor;
                }
            }
            None => column[variable - self.columns.len()] = 1.0,
        }
        self.inverse.forward(column);
    }

    fn update_weights(&mut self, row: usize, entering: usize, sign: f64) {
        let (column, weight) = (&self.row.column, self.ray.iter().map(|it| it * it).sum::<f64>());
        self.inverse.forward(&mut self.ray);
        for ((&entry, &product), &number) in column.iter().zip(&self.ray).zip(&self.basis) {
            if entry != 0.0 {
                let (ratio, old) = (entry / column[row], &mut self.weights[number as usize]);
                *old = (*old + ratio * (ratio * weight - 2.0 * sign * product)).max(1e-4);
            }
        }
        self.weights[entering] = (weight / (column[row] * column[row])).max(1e-4);
    }

    /// Exchanges the variable of a row, which is too large if `sign` is 1, for the one whose column has been solved.
    fn pivot(&mut self, row: usize, sign: f64, Candidate { variable, ratio, .. }: Candidate) {
        let (entering, leaving) = (variable as usize, self.basis[row] as usize);
        for at in 0..self.row.flipped.len() {
            let number = self.row.flipped[at] as usize;
            let variable = &mut self.variables[number];
            variable.is_at_most = !variable.is_at_most;
            let value = if variable.is_at_most { variable.most } else { variable.least };
            let step = value - std::mem::replace(&mut variable.value, value);
            self.shift(number, step);
        }
        self.follow_shifts();
        let old = self.variables[leaving];
        let bound = if sign > 0.0 { old.most } else { old.least };
        let step = (old.value - bound) / self.row.column[row];
        for (&entry, &number) in self.row.column.iter().zip(&self.basis).filter(|it| *it.0 != 0.0) {
            self.variables[number as usize].value -= step * entry;
        }
        self.objective += step * self.variables[entering].reduced_cost;
        for &(number, entry) in &self.row.entries {
            self.variables[number as usize].reduced_cost -= ratio * entry;
        }
        self.update_weights(row, entering, sign);
        let new = &mut self.variables[entering];
        (new.value, new.reduced_cost, new.is_basic) = (new.value + step, 0.0, true);
        let old = &mut self.variables[leaving];
        (old.value, old.reduced_cost) = (bound, -sign * ratio);
        (old.is_basic, old.is_at_most) = (false, sign > 0.0);
        self.basis[row] = variable;
        self.inverse.replace(row, &self.row.column);
    }

    /// After a solution: the objective after a few pivots with other bounds for a column, which is endless if those leave no
    /// solution. All is then as it was.
    pub fn probe(&mut self, column: usize, least: f64, most: f64, pivots: usize) -> f64 {
        if self.pivots.is_none_or(|done| done + pivots >= MAX_PIVOTS) {
            self.refresh();
        }
        let before = (self.variables.clone(), self.weights.clone(), self.basis.clone());
        let (objective, done, etas) = (self.objective, self.pivots, self.inverse.len());
        self.work += 3 * self.variables.len() as u64;
        self.set_bounds(column, least, most);
        let mut steps = (0..pivots).map(|_| self.step()).filter(|&step| step != Step::Pivoted);
        let probed =
            if steps.next() == Some(Step::Infeasible) { f64::INFINITY } else { self.objective() };
        (self.variables, self.weights, self.basis) = before;
        (self.objective, self.pivots) = (objective, done);
        self.shifts.fill(0.0);
        self.inverse.truncate(etas);
        probed
    }

    /// Goes on from the last basis, until it has an answer, the objective is above `cutoff`, or about `work` is done.
    pub fn solve(&mut self, cutoff: f64, work: u64) -> Outcome {
        let end = self.work.saturating_add(work);
        loop {
            if self.pivots.is_none_or(|pivots| pivots >= MAX_PIVOTS) {
                self.refresh();
            }
            if self.objective() > cutoff {
                return Outcome::CutOff;
            }
            match self.step() {
                Step::Optimal => return Outcome::Optimal,
                Step::Infeasible => return Outcome::Infeasible,
                _ if self.work >= end => return Outcome::Unfinished,
                Step::Pivoted | Step::Unstable => {}
            }
        }
    }

    fn step(&mut self) -> Step {
        self.follow_shifts();
        self.work += 20 + 2 * self.rows.len() as u64;
        let Some((row, excess)) = self.leaving_row() else { return Step::Optimal };
        self.work += (100 + 2 * self.inverse.size() + 6 * self.rows.len()) as u64;
        self.price(row, excess.signum());
        let Some(entering) = self.ratio_test(excess.abs()) else { return Step::Infeasible };
        self.solve_column(entering.variable as usize);
        if (self.row.column[row].abs() - entering.size).abs() < DRIFT * entering.size {
            self.pivot(row, excess.signum(), entering);
            self.pivots = self.pivots.map(|pivots| pivots + 1);
            return Step::Pivoted;
        } else if self.pivots == Some(0) {
            // Even fresh factors are no good for this row, so others go first.
            self.weights[self.basis[row] as usize] *= 1e3;
        } else {
            self.pivots = None;
        }
        Step::Unstable
    }
}
