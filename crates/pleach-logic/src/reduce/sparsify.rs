//! Removing the clauses that the others imply, by search. Resolution leaves many, and each
//! keeps its variables from going.

use pleach_core::Result;
use pleach_sat::{Goal, Lit, Outcome, Solver};

use super::Reduced;
use crate::pace::Pace;

/// The clauses that one solver asks about. Each has a switch, which every question has to assume.
const BATCH: usize = 128;

/// The steps of one question.
const QUESTION_STEPS: u64 = 200_000;

/// It starts with a part of its steps, and gets so many more for each clause that goes.
const EARNED_STEPS: u64 = 300_000;

impl Reduced {
    /// Goes through the clauses from the longest, as far as the steps reach.
    pub(super) fn sparsify(&mut self, steps: u64, pace: &mut Pace<'_>) -> Result<()> {
        let (last, mut end) = (pace.steps() + steps, pace.steps() + steps / 16);
        let variables = self.variables();
        let mut waiting = std::mem::take(&mut self.clauses);
        waiting.sort_by_key(Vec::len);
        let mut phases = Vec::new();
        while !waiting.is_empty() && pace.steps() < end {
            let batch = waiting.split_off(waiting.len().saturating_sub(BATCH));
            let mut solver = Solver::with_clauses(self.roles.len(), &waiting);
            for clause in &self.clauses {
                solver.add_clause(clause);
            }
            pace.spend(10 * (waiting.len() + self.clauses.len()) as u64)?;
            for &literal in &phases {
                solver.prefer(literal);
            }
            let mut switches = Vec::from_iter(batch.iter().map(|_| solver.add_variable()));
            for (clause, &switch) in batch.iter().zip(&switches) {
                solver.add_clause(&[&clause[..], &[!switch]].concat());
            }
            for clause in batch.into_iter().rev() {
                let switch = switches.pop().expect("each clause has one");
                let assumptions =
                    Vec::from_iter(switches.iter().copied().chain(clause.iter().map(|&it| !it)));
                let goal = Goal {
                    variables: &variables,
                    assumptions: &assumptions,
                    steps: QUESTION_STEPS,
                };
                let outcome = if pace.steps() < end {
                    pace.search(&mut solver, goal)?
                } else {
                    Outcome::Unknown
                };
                if outcome == Outcome::Satisfiable {
                    let is_own = |literal: &Lit| literal.var() < self.roles.len();
                    phases = solver.trail().literals().iter().copied().filter(is_own).collect();
                }
                let is_implied = outcome == Outcome::Unsatisfiable;
                end = last.min(end + u64::from(is_implied) * EARNED_STEPS);
                solver.add_clause(&[switch.signed(!is_implied)]);
                self.clauses.extend((!is_implied).then_some(clause));
            }
        }
        self.clauses.append(&mut waiting);
        Ok(())
    }
}
