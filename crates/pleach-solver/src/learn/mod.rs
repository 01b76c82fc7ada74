//! Lazy clause generation: a search in which every deduction has a reason, and every failure leaves a clause.
//!
//! `encode` turns a statement into clauses and `propagators`. Those read and change the `store`, which keeps
//! the bounds in step with the `literals`. The `theory` runs them for the clause solver.
//!
//! A learner serves one search. So what it learns under a bound, or from a solution that it has ruled out,
//! reaches no other.

mod decide;
mod encode;
mod literals;
mod neighbourhood;
mod propagators;
mod queue;
#[cfg(test)]
pub(crate) mod replay;
mod schedule;
mod store;
mod terms;
mod theory;

use decide::Branched;
use encode::Encoder;
use neighbourhood::{ENTRY_EFFORT, Neighbourhood};
use pleach_base::{Charge, report_work};
use pleach_core::{Result, Sense};
use pleach_sat::{Lit, Solver};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
pub(crate) use schedule::Style;
use schedule::{Schedule, Way};
use terms::{SignedView, TRUE, Term};
use theory::Theory;

use crate::branching::{Branching, Phase, PhaseEnd, ValueOrder};
use crate::engine::SearchStats;
use crate::model::Model;
use crate::search::Step;
use crate::solution::Goal;

/// What a propagator's run, a decision and a conflict cost in steps, beside the clauses' own work. They are fitted to the
/// times of the corpus's MiniZinc suite.
const RUN_STEPS: u64 = 25;
const DECISION_STEPS: u64 = 200;
const CONFLICT_STEPS: u64 = 2000;

/// One propagation takes this many small steps of wide variables, and 16 for each variable. A cycle of bounds would
/// take one for each value.
const PATIENCE: usize = 10_000;

/// After so many better solutions in a row that each came quickly, the search leaps twice as far with each.
/// A wide objective would otherwise be climbed one value at a time.
const STEADY_STREAK: u32 = 8;

/// The conflicts after which a solution is not quick, and a leap is given up.
const QUICK: u64 = 50;

/// Learnt bound literals that no clause has are freed once there are this many, or twice as many as were left the last time.
const FIRST_SWEEP: usize = 5000;

/// Other learners get the clauses of up to this many literals and levels. Every thread pays for each clause.
const SHARED_LENGTH: usize = 8;
const SHARED_GLUE: usize = 3;

/// The best solution, as all the bounds and literals had it.
struct Best {
    views: Vec<i64>,
    literals: Vec<bool>,
}

pub(crate) struct Learner {
    sat: Solver,
    theory: Theory,
    shown: Vec<Term>,
    /// What is to be greatest, and the sign that the model's objective has in it.
    objective: Option<Term>,
    sign: i64,
    best: Option<Best>,
    /// A value of the objective that is tried first, and the quick solutions in a row.
    leap: Option<i64>,
    streak: u32,
    /// The conflicts at the last solution.
    solved_at: u64,
    branched: Vec<Branched>,
    phases: Vec<PhaseEnd>,
    /// No variable of the phases before this one is open, and no view before that.
    first_open: usize,
    first_view: u32,
    /// The values to try first, and how many of them cannot be tried at present.
    hints: Vec<(Term, i64)>,
    passed_hints: usize,
    /// A value that the next decision is to complete.
    aim: Option<(Term, i64)>,
    /// The last variable that was decided on for lack of literals, and whether a conflict followed at once.
    last_bounded: Option<SignedView>,
    has_failed: bool,
    schedule: Schedule,
    near: Neighbourhood,
    rng: Pcg64Mcg,
    next_sweep: usize,
    /// The variables of the clauses that every learner of the model has alike.
    common: usize,
    /// Short clauses on those, if they are wanted.
    pub(crate) exports: Option<Vec<Vec<Lit>>>,
    /// Clauses to add on level 0.
    imports: Vec<Vec<Lit>>,
    /// Solutions to rule out there.
    blocked: Vec<Vec<i64>>,
    stats: SearchStats,
    /// Over all conflicts: the levels of the clause, and those of the trail.
    glue: (u64, u64),
    charge: Charge,
    reported_steps: u64,
}

impl Learner {
    /// A learner, unless the model does not suit one, or plainly has no solution.
    pub(crate) fn new(
        model: &Model,
        goal: Option<Goal>,
        style: Style,
        seed: Option<u64>,
    ) -> Result<Option<Self>> {
        let Some(mut encoder) = Encoder::of(model)? else { return Ok(None) };
        let shown = model.numbers(&model.shown)?;
        let sign = if goal.is_some_and(|goal| goal.sense == Sense::Minimize) { -1 } else { 1 };
        let objective = goal.map(|goal| model.number(goal.objective)).transpose()?;
        let mut stated = model.phases.clone();
        if stated.is_empty() {
            let vars = shown.iter().copied().filter(|&var| Some(var) != objective).collect();
            let branching = Branching::InputOrder;
            stated.push(Phase { vars, branching, values: ValueOrder::Smallest });
        }
        let degrees = model.statement.degrees();
        let (mut branched, mut phases) = (Vec::new(), Vec::new());
        for Phase { vars, branching, values } in stated {
            let looks_within = branching.looks_within() || values.looks_within();
            for var in vars {
                let is_listed = looks_within && encoder.list(var);
                let term = encoder.term(var);
                branched.push(Branched { term, is_listed, degree: degrees[var] });
            }
            phases.push(PhaseEnd { end: branched.len(), branching, values });
        }
        let objective =
            objective.map(|var| if sign == 1 { encoder.term(var) } else { -encoder.term(var) });
        let shown = shown.into_iter().map(|var| encoder.term(var)).collect();
        let hint = |(var, value)| Ok((encoder.term(model.number(var)?), value));
        let hints = model.hints().into_iter().map(hint).collect::<Result<_>>()?;

        let Encoder { mut sat, theory, charge, .. } = encoder;
        let common = theory.store.literals.count();
        let mut rng = Pcg64Mcg::seed_from_u64(seed.unwrap_or(0));
        for var in 0..common {
            let rank = if seed.is_some() { rng.random() } else { 1.0 / (1 + var) as f32 };
            sat.rank(var, rank / 1024.0);
        }
        Ok(Some(Self {
            sat,
            theory,
            shown,
            objective,
            sign,
            best: None,
            leap: None,
            streak: 0,
            solved_at: 0,
            branched,
            phases,
            first_open: 0,
            first_view: 0,
            hints,
            passed_hints: 0,
            aim: None,
            last_bounded: None,
            has_failed: false,
            schedule: Schedule::new(style, !model.phases.is_empty()),
            near: Neighbourhood::new(),
            rng,
            next_sweep: FIRST_SWEEP,
            common,
            exports: None,
            imports: Vec::new(),
            blocked: Vec::new(),
            stats: SearchStats { nodes: 1, ..SearchStats::default() },
            glue: (0, 0),
            charge,
            reported_steps: 0,
        }))
    }

    pub(crate) fn stats(&self) -> SearchStats {
        SearchStats { propagations: self.theory.runs, ..self.stats }
    }

    /// The share of the decisions that its clauses rest on. Near 1, they say little that backtracking would not.
    pub(crate) fn blamed_share(&self) -> f64 {
        self.glue.0 as f64 / self.glue.1.max(1) as f64
    }

    /// The values of the shown variables, after a step to a solution.
    pub(crate) fn values(&self) -> Vec<i64> {
        self.shown.iter().map(|&term| self.theory.store.least(term)).collect()
    }

    /// From now on, solutions must be better than `value`.
    pub(crate) fn beat(&mut self, value: i64) {
        if let Some(objective) = self.objective
            && self.theory.store.root(objective) <= self.sign * value
        {
            self.theory.demand = Some(objective.at_least(self.sign * value + 1));
            self.restart();
        }
    }

    /// From now on, the shown variables must not have these values.
    pub(crate) fn block(&mut self, values: &[i64]) {
        self.blocked.push(values.to_vec());
        self.restart();
    }

    /// Takes a clause from another learner of the same search, at the next restart.
    pub(crate) fn import(&mut self, clause: &[Lit]) {
        self.imports.push(clause.to_vec());
    }

    /// After a jump back, any variable may be open again.
    fn forget_decisions(&mut self) {
        (self.first_open, self.first_view, self.passed_hints, self.aim) = (0, 0, 0, None);
    }

    fn restart(&mut self) {
        self.sat.jump_back(0);
        self.forget_decisions();
        self.near.is_over = true;
    }

    /// Returns false if the conflict needs no decision.
    fn learn(&mut self) -> bool {
        self.stats.failures += 1;
        let level = self.sat.trail().level();
        if !self.sat.learn(0, &mut self.theory) {
            return false;
        }
        self.forget_decisions();
        self.has_failed = true;
        self.near.note_conflict(level, self.sat.trail().level());
        for literal in self.theory.kept.drain(..) {
            self.sat.rank(literal.var(), 1.0);
        }
        let (clause, glue) = self.sat.last_learnt();
        self.glue = (self.glue.0 + glue as u64, self.glue.1 + level as u64);
        if let Some(exports) = &mut self.exports
            && clause.len() <= SHARED_LENGTH
            && glue <= SHARED_GLUE
            && clause.iter().all(|literal| literal.var() < self.common)
        {
            exports.push(clause.to_vec());
        }
        true
    }

    /// On level 0: the literal of `term ≥ bound`.
    fn root_literal(&mut self, term: Term, bound: i64) -> Lit {
        let store = &self.theory.store;
        if bound <= store.least(term) || bound > store.most(term) {
            return TRUE.signed(bound <= store.least(term));
        }
        self.at_least(term, bound)
    }

    /// At a fixpoint of level 0: adds the clauses that wait. Returns whether there were any.
    fn add_waiting(&mut self) -> bool {
        debug_assert_eq!(self.sat.trail().level(), 0);
        let mut clauses = std::mem::take(&mut self.imports);
        for values in std::mem::take(&mut self.blocked) {
            let mut clause = Vec::new();
            for (term, value) in self.shown.clone().into_iter().zip(values) {
                match self.theory.store.literals.find_equal(term.view, value - term.offset) {
                    Some(literal) => clause.push(!literal),
                    None => {
                        clause.push(!self.root_literal(term, value));
                        clause.push(self.root_literal(term, value + 1));
                    }
                }
            }
            if Lit::tidy(&mut clause) {
                clauses.push(clause);
            }
        }
        for clause in &clauses {
            self.sat.add_clause(clause);
        }
        let literals = &mut self.theory.store.literals;
        if clauses.is_empty() && literals.learnt > self.next_sweep {
            literals.sweep(&self.sat.used_variables(), self.sat.trail());
            self.next_sweep = FIRST_SWEEP.max(2 * literals.learnt);
        }
        !clauses.is_empty()
    }

    fn note_solution(&mut self) {
        let (store, Some(objective)) = (&self.theory.store, self.objective) else { return };
        let views =
            (0..store.view_count() as u32).map(|view| store.least(SignedView(view))).collect();
        let literals =
            (0..self.common).map(|var| self.sat.trail().is_true(Lit::new(var, true))).collect();
        self.best = Some(Best { views, literals });
        self.schedule.note_improvement();
        let is_quick = self.stats.failures - self.solved_at <= QUICK;
        self.streak = if is_quick { self.streak + 1 } else { 0 };
        self.solved_at = self.stats.failures;
        let further = self.streak.checked_sub(STEADY_STREAK);
        self.leap = further.map(|bits| store.least(objective) + (2 << bits.min(60)));
    }

    /// Tells the scheduler of the work so far.
    fn report_work(&mut self) {
        let steps = self.sat.work()
            + RUN_STEPS * self.theory.runs
            + DECISION_STEPS * self.stats.nodes
            + CONFLICT_STEPS * self.stats.failures;
        report_work(steps - std::mem::replace(&mut self.reported_steps, steps));
        if let Some(diagrams) = &mut self.theory.diagrams {
            diagrams.engine.report_work();
        }
    }

    fn has_left_neighbourhood(&self) -> bool {
        self.schedule.way() == Way::Neighbourhoods && self.near.is_over
    }

    fn takes_restart(&mut self) -> bool {
        let conflicts = self.stats.failures;
        let is_stuck = conflicts - self.solved_at > QUICK && self.leap.take().is_some();
        let effort = conflicts + ENTRY_EFFORT * self.near.count;
        let was_by_phases = self.schedule.way() == Way::Phases;
        let is_due = self.schedule.takes_restart(effort, || self.sat.takes_restart());
        if was_by_phases && self.schedule.way() != Way::Phases {
            // With the values that the phases left, activity would search the same region again.
            self.restart();
            for var in 0..self.common {
                self.sat.prefer(Lit::new(var, self.rng.random()));
            }
        }
        is_stuck || is_due || (self.has_left_neighbourhood() && self.sat.trail().level() > 0)
    }

    /// Searches until a solution, the end, or some time after `is_over` says so. After a solution, the caller
    /// is to [`beat`](Self::beat) or [`block`](Self::block) it.
    pub(crate) fn advance(&mut self, is_over: &dyn Fn() -> bool) -> Result<Step> {
        for turn in 1u64.. {
            self.theory.store.patience = PATIENCE + 8 * self.theory.store.view_count();
            if self.sat.is_refuted() {
                break;
            } else if !self.sat.propagate(&mut self.theory) {
                if !self.learn() {
                    break;
                }
                continue;
            } else if let Some(error) = self.theory.error.clone() {
                return Err(error);
            }
            if turn.is_multiple_of(32) {
                self.report_work();
                self.theory.limits.check()?;
                self.charge.set(self.theory.bytes_with(&self.sat))?;
                if is_over() {
                    return Ok(Step::Paused);
                }
            }
            self.sat.tidy();
            if self.takes_restart() {
                self.stats.restarts += 1;
                self.restart();
                continue;
            }
            if self.sat.trail().level() == 0 && self.add_waiting() {
                continue;
            }
            if self.has_left_neighbourhood() {
                self.enter_neighbourhood();
            }
            let Some(literal) = self.decide() else {
                self.note_solution();
                return Ok(Step::Solution);
            };
            self.has_failed = false;
            self.stats.nodes += 1;
            self.sat.branch(literal);
        }
        Ok(Step::Exhausted)
    }
}
