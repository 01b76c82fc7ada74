//! Lazy clause generation: a search in which every deduction has a reason, and every failure leaves a clause.
//!
//! `encode` turns a statement into clauses and `propagators`. Those read and change the `store`, which keeps
//! the bounds in step with the `literals`. The `theory` runs them for the clause solver.
//!
//! The `schedule` gives turns to several ways of searching, by their `shares`. Some are for an `objective`: with the linear
//! `relaxation`, by `cores`, and in a `neighbourhood` of a solution.
//!
//! A learner serves one search. So what it learns under a bound, or from a solution that it has ruled out,
//! reaches no other.

mod cores;
mod cycles;
mod decide;
mod encode;
mod literals;
mod neighbourhood;
mod objective;
mod probing;
mod propagators;
mod queue;
mod relaxation;
mod relaxed;
#[cfg(test)]
pub(crate) mod replay;
mod schedule;
mod shares;
mod start;
mod store;
mod tallies;
mod terms;
mod theory;

use cores::Cores;
use decide::{Branched, Next};
use neighbourhood::Neighbourhood;
use objective::Objective;
use pleach_base::{Charge, report_work};
use pleach_core::Result;
use pleach_sat::{Lit, Solver};
use probing::Probing;
use rand::Rng;
use rand_pcg::Pcg64Mcg;
use relaxed::Tightening;
use schedule::{Effort, Schedule};
pub(crate) use schedule::{Style, Way};
use shares::Standing;
use terms::{Fact, SignedView, TRUE, Term};
use theory::Theory;

use crate::branching::PhaseEnd;
use crate::engine::SearchStats;
use crate::search::Step;

/// What a decision and a conflict cost in steps, beside the work of the clauses and the propagators.
const DECISION_STEPS: u64 = 60;
const CONFLICT_STEPS: u64 = 600;

/// One propagation takes this many small steps of wide variables, and 16 for each variable. A cycle of bounds would
/// take one for each value.
const PATIENCE: usize = 10_000;

/// The limits are checked, and the scheduler is told of the work, after so many steps.
const REPORT_STEPS: u64 = 20_000;

/// Learnt bound literals that no clause has are freed once there are this many, or twice as many as were left the last time.
const FIRST_SWEEP: usize = 5000;

/// A conflict that would undo more levels than this undoes one.
const LONGEST_JUMP: usize = 100;

/// Other learners get the clauses of up to this many literals and levels. Every thread pays for each clause.
const SHARED_LENGTH: usize = 8;
const SHARED_GLUE: usize = 3;

pub(crate) struct Learner {
    sat: Solver,
    theory: Theory,
    shown: Vec<Term>,
    objective: Option<Objective>,
    style: Style,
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
    /// Whether the trail is a solution, ends in a conflict that a probe has met, or is that of a neighbourhood which is over.
    is_at_solution: bool,
    is_in_conflict: bool,
    has_left_neighbourhood: bool,
    schedule: Schedule,
    standing: Standing,
    near: Neighbourhood,
    tightening: Tightening,
    cores: Cores,
    has_cores_to_add: bool,
    probing: Probing,
    rng: Pcg64Mcg,
    next_sweep: usize,
    /// The variables of the clauses that every learner of the model has alike.
    common: usize,
    /// Short clauses on those, if they are wanted.
    pub(crate) exports: Option<Vec<Vec<Lit>>>,
    /// Clauses to add on level 0.
    imports: Vec<Vec<Lit>>,
    /// A bound on the objective to impose there, and solutions to rule out.
    waiting_bound: Option<Fact>,
    blocked: Vec<Vec<i64>>,
    stats: SearchStats,
    /// Over all conflicts: the levels of the clause, and those of the trail.
    glue: (u64, u64),
    charge: Charge,
    /// The steps that no other count has.
    extra_steps: u64,
    reported_steps: u64,
}

impl Learner {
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
        self.cores.forget_decisions();
        if let Some(relaxation) = &mut self.theory.relaxation {
            relaxation.forget_decision();
        }
    }

    fn restart(&mut self) {
        self.sat.jump_back(0);
        self.forget_decisions();
        self.near.leave();
        if self.schedule.way() != Way::Relaxed {
            self.switch_relaxation(false);
        }
    }

    /// Returns false if the conflict needs no decision.
    fn learn(&mut self) -> bool {
        self.stats.failures += 1;
        let level = self.sat.trail().level();
        if !self.sat.learn_within(0, LONGEST_JUMP, &mut self.theory) {
            return false;
        }
        self.forget_decisions();
        self.has_failed = true;
        if !self.near.is_over() {
            self.near.note_conflict(level, self.sat.trail().level());
            self.has_left_neighbourhood = self.near.is_over();
        }
        for literal in self.theory.kept.drain(..) {
            self.sat.rank(literal.var(), 1.0);
        }
        let (clause, glue) = self.sat.last_learnt();
        self.standing.note_conflict(glue);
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

    fn steps(&self) -> u64 {
        (self.sat.work() + self.theory.steps() + self.cores.steps + self.extra_steps)
            + DECISION_STEPS * self.stats.nodes
            + CONFLICT_STEPS * self.stats.failures
    }

    /// Tells the scheduler of the work so far, and checks the limits.
    fn report_work(&mut self) -> Result<()> {
        let steps = self.steps();
        report_work(steps - std::mem::replace(&mut self.reported_steps, steps));
        self.theory.limits.check()?;
        let rows = self.tightening.rows.as_ref().map_or(0, |rows| rows.bytes());
        self.charge.set(self.theory.bytes_with(&self.sat) + rows)
    }

    fn next_turn(&mut self) {
        self.review_turn();
        let (last, standing) = (self.schedule.way(), self.standing);
        let now = Effort { conflicts: self.stats.failures, steps: self.steps() };
        self.schedule.next_turn(now, |slot| standing.share_of(slot));
        self.schedule.start_run(now.conflicts);
        self.restart();
        self.has_cores_to_add = true;
        self.tightening.renew();
        if last == Way::Phases {
            // With the values that the phases left, activity would search the same region again.
            for var in 0..self.common {
                self.sat.prefer(Lit::new(var, self.rng.random()));
            }
        }
    }

    /// Restarts if it is time to. A neighbourhood is searched to its end first.
    fn takes_restart(&mut self) -> bool {
        let now = Effort { conflicts: self.stats.failures, steps: self.steps() };
        if !self.near.is_over() && self.schedule.is_far_over(now) {
            self.near.give_up();
        }
        if !self.near.is_over() {
            return false;
        } else if self.schedule.is_turn_over(now) {
            self.next_turn();
        } else if std::mem::take(&mut self.has_left_neighbourhood)
            | self.drops_leap()
            | self.schedule.takes_restart(now.conflicts, || self.sat.takes_restart())
        {
            self.restart();
        } else {
            return false;
        }
        self.stats.restarts += 1;
        true
    }

    /// At a fixpoint of level 0: does what has to come before a decision. Returns whether there is more to propagate.
    fn prepare(&mut self) -> Result<bool> {
        if self.demand_better() || self.add_waiting() {
            return Ok(true);
        } else if !self.near.is_over() {
            return Ok(false);
        } else if std::mem::take(&mut self.has_cores_to_add)
            && (self.add_cores() | self.post_penalties())
        {
            return Ok(true);
        }
        match self.schedule.way() {
            Way::Relaxed => return self.tighten_relaxation(),
            Way::Neighbourhoods => self.enter_neighbourhood(),
            Way::Probing => {
                match self.probe() {
                    Some(true) => {}
                    Some(false) => self.is_in_conflict = true,
                    None => self.next_turn(),
                }
                return Ok(true);
            }
            _ => {}
        }
        Ok(false)
    }

    /// Searches until a solution that is new or better, the end, or some time after `is_over` says so. Without an objective, the
    /// caller is to [`block`](Self::block) each solution.
    pub(crate) fn advance(&mut self, is_over: &dyn Fn() -> bool) -> Result<Step> {
        if std::mem::take(&mut self.is_at_solution) && self.near.is_over() {
            self.restart();
        }
        while !self.sat.is_refuted() {
            self.theory.store.patience = PATIENCE + 8 * self.theory.store.view_count();
            if std::mem::take(&mut self.is_in_conflict) || !self.sat.propagate(&mut self.theory) {
                if !self.learn() {
                    break;
                }
                continue;
            } else if let Some(error) = self.theory.error.clone() {
                return Err(error);
            }
            self.extra_steps += 1;
            if self.steps() - self.reported_steps >= REPORT_STEPS {
                self.report_work()?;
                if is_over() {
                    return Ok(Step::Paused);
                }
            }
            self.sat.tidy();
            if self.takes_restart() || (self.sat.trail().level() == 0 && self.prepare()?) {
                continue;
            }
            match self.decide() {
                Next::Branch(literal) => {
                    self.has_failed = false;
                    self.stats.nodes += 1;
                    self.sat.branch(literal);
                }
                Next::Restart => self.restart(),
                Next::Free if self.note_solution() => {
                    self.near.leave();
                    self.is_at_solution = true;
                    return Ok(Step::Solution);
                }
                Next::Free => self.restart(),
            }
        }
        Ok(Step::Exhausted)
    }
}
