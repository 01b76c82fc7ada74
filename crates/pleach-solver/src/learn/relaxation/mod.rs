//! The linear relaxation, as a propagator.
//!
//! The encoder notes `rows`, from which `build` fills a `pool`. The simplex method gets the rows that its solutions break, and
//! `cuts`. It works in doubles, and only suggests multipliers. Those are rounded, and the rows are added up in whole numbers
//! into one inequality, which propagates and explains like any other. So rounding can weaken a deduction, but never falsify one.

mod branching;
mod build;
mod cuts;
mod pool;
mod rounding;
mod rows;

use branching::PseudoCosts;
use build::Builder;
use pleach_base::{Limits, Span};
use pleach_core::Result;
use pleach_sat::Lit;
use pleach_simplex::{Column, Outcome, Simplex};
use pool::{Entry, Pool};
pub(super) use rows::Rows;

use super::propagators::{Diagrams, Linear, Propagator};
use super::store::{History, State, Status};
use super::terms::{Atom, Fact, TRUE, Term, Weighted};

/// The work of one solve. A solve that ends early still gives a bound, and the next goes on from there.
const SOLVE_WORK: u64 = 4_000_000;

/// A step of the scheduler is about so much of that work.
const WORK_PER_STEP: u64 = 5;

/// There is no relaxation if the objective's terms can add up to more than this.
const MAX_COST: i128 = 1 << 60;

/// Multipliers are scaled by at most this, and so that no factor of their sum passes the second number.
const MAX_SCALE: f64 = (1u64 << 40) as f64;
const MAX_FACTOR: f64 = (1u64 << 60) as f64;

/// A term that can move the objective by less than one in so many is left out of a deduction.
const NEGLIGIBLE: i128 = 1 << 16;

/// A row is broken if a solution is this far outside.
const BROKEN: f64 = 1e-5;

/// One round takes in so many rows, and half as many as there are already.
const NEW_ROWS: usize = 200;

/// A row leaves once it has been slack in so many rounds.
const IDLE_ROUNDS: u32 = 12;

/// Below level 0, the pool is looked through after this many times as much other work as that takes.
const SCAN_GAP: u64 = 2;

/// An inequality that has made deductions which still stand.
struct Derived {
    place: usize,
    first_tag: u32,
    linear: Linear,
}

struct Active {
    row: usize,
    idle_rounds: u32,
}

pub(super) struct Relaxation {
    pool: Pool,
    circuits: Vec<Vec<Vec<(usize, Lit)>>>,
    simplex: Simplex,
    /// For each row of the simplex method.
    active: Vec<Active>,
    /// The columns that have a cost or have been in such a row. For each column: whether it is one, and its last bounds.
    live: Vec<u32>,
    is_live: Vec<bool>,
    bounds: Vec<(i64, i64)>,
    /// The objective, and its negation as a sum plus a constant.
    objective: Term,
    costs: Vec<Entry>,
    constant: i128,
    /// Whether it takes part in propagation.
    pub(super) is_on: bool,
    /// The objective's least value in the last solve, unless that is out of date, and whether that solve ended with a solution.
    solved_for: Option<i64>,
    pub(super) has_solution: bool,
    /// The most that the sum could be in that solve.
    cutoff: f64,
    /// The last bound on the cost on level 0.
    pub(super) root_cost: f64,
    derived: Vec<Derived>,
    pseudo_costs: PseudoCosts,
    /// Working space for each column.
    values: Vec<f64>,
    factors: Vec<i64>,
    /// The work beside that of the simplex method, and the total at which the pool may next be looked through.
    work: u64,
    next_scan: u64,
}

impl Relaxation {
    /// At a fixpoint of level 0. `cost` is the negation of `objective`.
    pub(super) fn new(
        rows: Rows,
        diagrams: Option<&Diagrams>,
        (objective, cost): (Term, &Weighted),
        root: History<'_>,
        limits: &Limits,
    ) -> Result<Option<Self>> {
        let mut pool = Pool::default();
        let costs = Vec::from_iter(cost.terms.iter().map(|it| pool.entry(it.0.into(), it.1, root)));
        if pool.size_of(&costs).saturating_add(cost.constant.abs()) > MAX_COST {
            return Ok(None);
        }
        // If the costs say what the objective is, its equation would only be a dense row.
        let spare = Some(Atom::View(objective.view)).filter(|&atom| pool.find(atom).is_none());
        let mut builder = Builder { pool: &mut pool, root, limits };
        builder.add_rows(&rows, spare)?;
        if let Some(diagrams) = diagrams {
            builder.add_flows(diagrams)?;
        }
        builder.add_ties()?;
        let ends = |span: &Span| (span.least as i64, span.most as i64);
        let bounds = Vec::from_iter(pool.spans.iter().map(ends));
        let free = |&(least, most): &(i64, i64)| Column {
            cost: 0.0,
            least: least as f64,
            most: most as f64,
        };
        let mut columns = Vec::from_iter(bounds.iter().map(free));
        for &(column, factor) in &costs {
            columns[column as usize].cost += factor as f64;
        }
        let live = Vec::from_iter((0..).zip(&columns).filter(|it| it.1.cost != 0.0).map(|it| it.0));
        Ok(Some(Self {
            simplex: Simplex::new(&columns),
            circuits: rows.circuits,
            active: Vec::new(),
            live,
            is_live: columns.iter().map(|column| column.cost != 0.0).collect(),
            bounds,
            objective,
            costs,
            constant: cost.constant,
            is_on: false,
            solved_for: None,
            has_solution: false,
            cutoff: 0.0,
            root_cost: f64::NEG_INFINITY,
            derived: Vec::new(),
            pseudo_costs: PseudoCosts::new(columns.len()),
            values: vec![0.0; columns.len()],
            factors: vec![0; columns.len()],
            work: 100 * (pool.size + columns.len()) as u64,
            next_scan: 0,
            pool,
        }))
    }

    pub(super) fn steps(&self) -> u64 {
        (self.work + self.simplex.work()) / WORK_PER_STEP
    }

    pub(super) fn bytes(&self) -> usize {
        // The simplex method has its rows twice, and a derived inequality may have every live column.
        3 * self.pool.bytes()
            + self.simplex.bytes()
            + 32 * self.derived.last().map_or(0, Derived::end_tag) as usize
    }

    /// Has the next propagation solve it again.
    pub(super) fn wake(&mut self) {
        self.solved_for = None;
    }

    /// Gives the simplex method the bounds of the atoms. Returns whether any has changed. The objective keeps its first bounds,
    /// as a solution that merely sat at a later one would have no multipliers.
    fn follow(&mut self, now: History<'_>) -> bool {
        let mut has_changed = false;
        for &column in &self.live {
            let Some(atom) = self.pool.atoms[column as usize] else { continue };
            let bounds = (now.store.least_of(atom, now.trail), now.store.most_of(atom, now.trail));
            if bounds != std::mem::replace(&mut self.bounds[column as usize], bounds)
                && !matches!(atom, Atom::View(view) if view.0 / 2 == self.objective.view.0 / 2)
            {
                self.simplex.set_bounds(column as usize, bounds.0 as f64, bounds.1 as f64);
                has_changed = true;
            }
        }
        self.work += 4 * self.live.len() as u64;
        has_changed
    }

    /// Reads the solution. A column that is not live is as near to 0 as it can be.
    fn read_values(&mut self, now: History<'_>) {
        for (column, value) in self.values.iter_mut().enumerate() {
            *value = match self.pool.atoms[column] {
                Some(atom) if !self.is_live[column] => 0
                    .clamp(now.store.least_of(atom, now.trail), now.store.most_of(atom, now.trail))
                    as f64,
                _ => self.simplex.value(column),
            };
        }
        self.work += 3 * self.values.len() as u64;
    }

    fn drop_idle_rows(&mut self) {
        for (place, active) in self.active.iter_mut().enumerate() {
            active.idle_rounds =
                if self.simplex.is_slack(place) { active.idle_rounds + 1 } else { 0 };
        }
        let is_kept = Vec::from_iter(self.active.iter().map(|it| it.idle_rounds < IDLE_ROUNDS));
        if 8 * is_kept.iter().filter(|&&is_kept| !is_kept).count() > is_kept.len() {
            self.simplex.keep_rows(&is_kept);
            for gone in self.active.extract_if(.., |it| it.idle_rounds >= IDLE_ROUNDS) {
                self.pool.rows[gone.row].is_active = false;
            }
        }
    }

    /// Gives the simplex method the rows that the values break most. Returns whether there are any.
    fn take_broken_rows(&mut self, now: History<'_>) -> bool {
        let waiting = self.pool.rows.iter().enumerate().filter(|(_, row)| !row.is_active);
        let distances = waiting.map(|(number, row)| (row.distance(&self.values), number));
        let mut broken = Vec::from_iter(distances.filter(|it| it.0 > BROKEN));
        let scan = (2 * self.pool.size + 8 * self.pool.rows.len() + 3 * self.values.len()) as u64;
        self.work += scan;
        self.next_scan = self.work + self.simplex.work() + SCAN_GAP * scan;
        if broken.is_empty() {
            return false;
        }
        self.drop_idle_rows();
        broken.sort_by(|a, b| b.0.total_cmp(&a.0));
        for &(_, number) in broken.iter().take(NEW_ROWS + self.active.len() / 2) {
            let row = &mut self.pool.rows[number];
            row.is_active = true;
            let entries = row.entries.iter().map(|&(column, factor)| (column, factor as f64));
            self.simplex.add_row(entries, row.sums.least as f64, row.sums.most as f64);
            self.active.push(Active { row: number, idle_rounds: 0 });
            for &(column, _) in &row.entries {
                if !std::mem::replace(&mut self.is_live[column as usize], true) {
                    self.live.push(column);
                }
            }
        }
        self.follow(now);
        true
    }

    /// The sum of the rows, with these multipliers rounded, and of the cost if it counts.
    fn derive(
        &mut self,
        multipliers: &[(usize, f64)],
        with_cost: bool,
        now: History<'_>,
    ) -> Option<Linear> {
        let rows =
            multipliers.iter().map(|&(place, it)| (&self.pool.rows[self.active[place].row], it));
        let of_costs: f64 = self.costs.iter().map(|cost| cost.1.abs() as f64).sum();
        let largest = rows.clone().map(|(row, it)| it.abs() * row.largest).sum::<f64>();
        let scale = (MAX_FACTOR / (largest + of_costs + 1.0)).min(MAX_SCALE).floor();
        if scale.is_nan() || scale < 1.0 {
            return None;
        }
        let weight = if with_cost { scale as i64 } else { 0 };
        let mut most = -i128::from(weight) * (self.constant + i128::from(self.objective.offset));
        for &(column, cost) in &self.costs {
            self.factors[column as usize] += weight * cost as i64;
        }
        for (row, multiplier) in rows {
            let multiplier = (multiplier * scale).round() as i64;
            most -= row.sums.scaled(multiplier.into()).least;
            for &(column, factor) in &row.entries {
                self.factors[column as usize] -= multiplier * factor;
            }
            self.work += 2 * row.entries.len() as u64;
        }
        let mut terms =
            Vec::from_iter(with_cost.then_some((weight, Atom::View(self.objective.view))));
        for &column in &self.live {
            let factor = std::mem::take(&mut self.factors[column as usize]);
            let reach = self.pool.spans[column as usize].scaled(factor.into());
            match self.pool.atoms[column as usize] {
                Some(atom) if (reach.most - reach.least) * NEGLIGIBLE > weight.into() => {
                    terms.push((factor, atom))
                }
                _ => most -= reach.least,
            }
        }
        self.work += (10 * self.live.len() + 60 * terms.len()) as u64;
        Some(Linear::new(terms, most, TRUE, now))
    }

    fn deduce(&mut self, outcome: Outcome, state: &mut State<'_>) -> Status {
        let has_cost = outcome != Outcome::Infeasible;
        let multipliers =
            if has_cost { self.simplex.multipliers() } else { self.simplex.refutation() };
        let Some(linear) = self.derive(&multipliers, has_cost, state.store.present(state.trail))
        else {
            return Ok(());
        };
        let (place, first_tag) =
            (state.trail.literals().len(), self.derived.last().map_or(0, Derived::end_tag));
        let status = linear.propagate_from(first_tag, state);
        if state.trail.level() > 0 && (status.is_err() || state.trail.literals().len() > place) {
            self.derived.push(Derived { place: place - 1, first_tag, linear });
        }
        status
    }

    /// Whether some column cannot go to its other bound without the cost rising by more than `gap`.
    fn narrows_a_column(&self, gap: f64) -> bool {
        self.live.iter().any(|&column| {
            let (least, most) = self.bounds[column as usize];
            let rise = self.simplex.reduced_cost(column as usize).abs() * (most - least) as f64;
            rise > gap && self.pool.atoms[column as usize].is_some()
        })
    }

    /// Solves it, unless it is off or nothing has changed.
    pub(super) fn propagate(&mut self, state: &mut State<'_>) -> Option<Status> {
        if !self.is_on {
            return None;
        }
        let (now, least) = (state.store.present(state.trail), state.least(self.objective));
        if !self.follow(now) & (self.solved_for.replace(least) == Some(least)) {
            return None;
        }
        let (cutoff, is_root) =
            ((-i128::from(least) - self.constant) as f64, now.trail.level() == 0);
        let margin = 0.01 + 1e-6 * cutoff.abs();
        let mut outcome = self.simplex.solve(cutoff + margin, SOLVE_WORK);
        self.pseudo_costs.note(self.simplex.objective(), outcome, cutoff);
        while outcome == Outcome::Optimal
            && !is_root
            && self.work + self.simplex.work() >= self.next_scan
        {
            self.read_values(now);
            self.cut_subtours();
            if self.take_broken_rows(now) {
                outcome = self.simplex.solve(cutoff + margin, SOLVE_WORK);
                self.next_scan = self.next_scan.max(self.work + self.simplex.work() + 1);
            }
        }
        (self.has_solution, self.cutoff) = (outcome == Outcome::Optimal, cutoff);
        if is_root {
            self.pool.narrow(now);
            self.root_cost = self.root_cost.max(self.simplex.objective() + self.constant as f64);
        }
        let gap = cutoff - self.simplex.objective();
        let is_promising =
            is_root || outcome == Outcome::Infeasible || gap < margin || self.narrows_a_column(gap);
        is_promising.then(|| self.deduce(outcome, state))
    }

    /// Whether these values satisfy each row that has only atoms.
    #[cfg(test)]
    pub(super) fn admits(&self, value_of: impl Fn(Atom) -> i64) -> bool {
        let term = |&(column, factor): &(u32, i64)| {
            Some(i128::from(factor) * i128::from(value_of(self.pool.atoms[column as usize]?)))
        };
        let holds = |row: &pool::Row| {
            row.entries
                .iter()
                .map(term)
                .sum::<Option<i128>>()
                .is_none_or(|sum| row.sums.contains(sum))
        };
        self.pool.rows.iter().all(holds)
    }

    pub(super) fn undo(&mut self, kept: usize) {
        while self.derived.pop_if(|derived| derived.place >= kept).is_some() {}
        (self.solved_for, self.has_solution) = (None, false);
    }

    pub(super) fn explain(
        &mut self,
        history: History<'_>,
        tag: u32,
        bound: i64,
        facts: &mut Vec<Fact>,
    ) {
        let at = self.derived.partition_point(|derived| derived.first_tag <= tag) - 1;
        let Derived { first_tag, linear, .. } = &mut self.derived[at];
        self.work += 6 * u64::from(linear.tags());
        linear.explain(history, tag - *first_tag, bound, facts);
    }
}

impl Derived {
    fn end_tag(&self) -> u32 {
        self.first_tag + self.linear.tags()
    }
}
