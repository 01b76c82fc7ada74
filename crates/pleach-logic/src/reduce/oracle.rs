//! What only a search can tell of a formula: its backbone, and which variables the others define.

use pleach_core::Result;
use pleach_sat::{Goal, Lit, Outcome, Solver};

use super::occurrences::Occurrences;
use crate::cnf::variables_of;
use crate::pace::Pace;
use crate::parity::solver_of;

/// The steps of one question.
const QUESTION_STEPS: u64 = 1_000_000;

pub(super) struct Oracle {
    solver: Solver,
    /// The variables that are in any clause.
    variables: Vec<u32>,
    /// For each literal, a bit for each of the last 64 solutions that has it.
    solutions: Vec<u64>,
    found: u32,
    /// The variables that some solution can change alone.
    is_loose: Vec<bool>,
    steps_left: u64,
    /// What the questions that succeed may still earn.
    reserve: u64,
}

impl Oracle {
    pub(super) fn new(variables: usize, clauses: &[Vec<Lit>], steps: u64) -> Self {
        Self {
            solver: solver_of(variables, clauses),
            variables: variables_of(clauses),
            solutions: vec![0; 2 * variables],
            found: 0,
            is_loose: vec![false; variables],
            steps_left: steps / 4,
            reserve: steps,
        }
    }

    /// A solution that is found stays on the trail.
    fn ask(&mut self, assumptions: &[Lit], steps: u64, pace: &mut Pace<'_>) -> Result<Outcome> {
        if self.steps_left == 0 {
            return Ok(Outcome::Unknown);
        }
        self.solver.backtrack(0);
        let (before, steps) = (pace.steps(), steps.min(self.steps_left));
        let goal = Goal { variables: &self.variables, assumptions, steps };
        let outcome = pace.search(&mut self.solver, goal)?;
        if outcome == Outcome::Satisfiable {
            let bit = 1 << (self.found % 64);
            self.found += 1;
            for &var in &self.variables {
                let literal = Lit::new(var as usize, true);
                let literal = literal.signed(self.solver.trail().is_true(literal));
                self.solutions[literal.index()] |= bit;
                self.solutions[(!literal).index()] &= !bit;
            }
            pace.spend(self.variables.len() as u64)?;
        }
        self.steps_left = self.steps_left.saturating_sub(pace.steps() - before);
        if outcome == Outcome::Unsatisfiable {
            let earned = self.reserve.min(QUESTION_STEPS);
            (self.steps_left, self.reserve) = (self.steps_left + earned, self.reserve - earned);
        }
        Ok(outcome)
    }

    /// Clauses of one literal for what every solution has, as far as the steps reach. If there is no
    /// solution, that may be an empty clause.
    pub(super) fn backbone(&mut self, pace: &mut Pace<'_>) -> Result<Vec<Vec<Lit>>> {
        let mut candidates = Vec::new();
        if self.ask(&[], u64::MAX, pace)? == Outcome::Satisfiable {
            candidates = self.solver.trail().literals().to_vec();
            candidates.reverse();
        }
        while let Some(candidate) = candidates.pop().filter(|_| self.steps_left > 0) {
            // A solution that differs in many candidates rules them all out.
            self.solver.backtrack(0);
            if self.solver.trail().is_true(candidate) {
                continue;
            }
            for &other in &candidates {
                self.solver.prefer(!other);
            }
            match self.ask(&[!candidate], QUESTION_STEPS, pace)? {
                Outcome::Satisfiable => candidates.retain(|&lit| self.solver.trail().is_true(lit)),
                Outcome::Unsatisfiable => _ = self.solver.add_clause(&[candidate]),
                Outcome::Unknown => {}
            }
        }
        self.solver.backtrack(0);
        if self.solver.is_refuted() {
            return Ok(vec![Vec::new()]);
        }
        Ok(self.solver.trail().literals().iter().map(|&unit| vec![unit]).collect())
    }

    /// False if a known solution can change `var` alone.
    pub(super) fn may_be_defined(&self, var: usize, clauses: &Occurrences) -> bool {
        let satisfying = |(_, clause): (usize, &[Lit])| {
            let others = clause.iter().filter(|literal| literal.var() != var);
            others.fold(0, |bits, literal| bits | self.solutions[literal.index()])
        };
        self.steps_left > 0
            && !self.is_loose[var]
            && clauses.of(var).map(satisfying).fold(u64::MAX, |all, bits| all & bits) == 0
    }

    /// Whether it proves that no solution can change `var` alone. `clauses` are the oracle's own, but
    /// for variables that were resolved away.
    pub(super) fn is_defined(
        &mut self,
        var: usize,
        clauses: &Occurrences,
        pace: &mut Pace<'_>,
    ) -> Result<bool> {
        let switch = self.solver.add_variable();
        for (_, clause) in clauses.of(var) {
            let others = clause.iter().copied().filter(|literal| literal.var() != var);
            self.solver.add_clause(&others.chain([!switch]).collect::<Vec<Lit>>());
        }
        let is_defined = self.ask(&[switch], QUESTION_STEPS / 10, pace)? == Outcome::Unsatisfiable;
        self.solver.add_clause(&[!switch]);
        self.is_loose[var] = !is_defined;
        Ok(is_defined)
    }
}
