//! Hidden variables that the counted ones define. Counting them too changes nothing, and lets the search
//! branch on them, which splits the formula far sooner.

use std::collections::VecDeque;

use pleach_core::Result;
use pleach_sat::{Goal, Lit, Outcome, Solver};

use super::occurrences::Occurrences;
use super::{Reduced, Role, gate};
use crate::cnf::variables_of;
use crate::pace::Pace;

/// The steps of the question about one variable.
const QUESTION_STEPS: u64 = 500_000;

impl Reduced {
    /// Promotes the outputs of gates whose inputs are counted, from the inputs on.
    pub(super) fn promote_by_gates(&mut self, pace: &mut Pace<'_>) -> Result<()> {
        let clauses = Occurrences::new(self.roles.len(), self.clauses.clone());
        let (end, roles) = (pace.steps() + self.steps(), &mut self.roles);
        let mut queue: VecDeque<usize> = (0..roles.len()).collect();
        let mut is_queued = vec![true; roles.len()];
        while let Some(var) = queue.pop_front().filter(|_| pace.steps() < end) {
            is_queued[var] = false;
            if roles[var] != Role::Hidden {
                continue;
            }
            let is_input =
                |literal: &Lit| literal.var() == var || roles[literal.var()] != Role::Hidden;
            let known = clauses.of(var).filter(|(_, clause)| clause.iter().all(is_input));
            let mut work = 3 * clauses.of(var).count() as u64;
            let is_defined = gate::find(var, known, &mut work).is_some();
            pace.spend(work)?;
            if is_defined {
                roles[var] = Role::Defined;
                for literal in clauses.of(var).flat_map(|(_, clause)| clause) {
                    if !std::mem::replace(&mut is_queued[literal.var()], true) {
                        queue.push_back(literal.var());
                    }
                }
            }
        }
        Ok(())
    }

    /// Promotes each variable on which no two solutions differ that agree on the counted ones. The second
    /// solution has a copy of each hidden variable.
    pub(super) fn promote_by_search(&mut self, steps: u64, pace: &mut Pace<'_>) -> Result<()> {
        let (clauses, roles) = (&self.clauses, &mut self.roles);
        let mut variables = variables_of(clauses);
        let hidden =
            variables.iter().map(|&var| var as usize).filter(|&var| roles[var] == Role::Hidden);
        let mut candidates: Vec<usize> = hidden.rev().collect();
        if candidates.is_empty() {
            return Ok(());
        }
        let mut solver = Solver::with_clauses(roles.len(), clauses);
        let mut copies: Vec<Lit> = (0..roles.len()).map(|var| Lit::new(var, true)).collect();
        for &var in &candidates {
            copies[var] = solver.add_variable();
            variables.push(copies[var].var() as u32);
        }
        for clause in clauses {
            let copy =
                Vec::from_iter(clause.iter().map(|lit| copies[lit.var()].signed(lit.value())));
            if copy != *clause {
                solver.add_clause(&copy);
            }
        }
        let end = pace.steps() + steps;
        while let Some(var) = candidates.pop().filter(|_| pace.steps() < end) {
            let (original, copy) = (Lit::new(var, true), copies[var]);
            let goal = Goal {
                variables: &variables,
                assumptions: &[original, !copy],
                steps: QUESTION_STEPS,
            };
            match pace.search(&mut solver, goal)? {
                Outcome::Unsatisfiable => {
                    roles[var] = Role::Defined;
                    solver.add_clause(&[!original, copy]);
                    solver.add_clause(&[original, !copy]);
                }
                Outcome::Satisfiable => {
                    let holds = |literal: Lit| solver.trail().is_true(literal);
                    candidates.retain(|&var| holds(Lit::new(var, true)) == holds(copies[var]));
                }
                Outcome::Unknown => {}
            }
            solver.backtrack(0);
        }
        Ok(())
    }
}
