//! Why a problem has no solution.

use pleach_base::minimal_subset;

use super::Problem;
use super::engines::clauses;
use super::engines::offer::{Engine, Task};
use super::error::Result;
use super::question::{Question, dimacs_literal};

/// Assumptions, and for a CNF clauses, that no solution has together.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// Each name and value, as they were given. Without any one of them, the rest have a solution. There is none
    /// if the source itself has no solution.
    pub assumptions: Vec<(String, String)>,
    /// Without any one of them, the rest have a solution under those assumptions.
    pub clauses: Vec<Clause>,
}

/// A clause of a CNF.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clause {
    /// Its place in the file, from 1. The clauses that stand for XOR lines and conditions come after all others.
    pub number: usize,
    /// The name of each variable, and the value that satisfies the clause.
    pub literals: Vec<(String, bool)>,
}

impl Problem {
    /// Why there is no solution under the assumptions, unless there is one.
    pub fn explain(&self) -> Result<Option<Explanation>> {
        if self.task().is_some() && clauses::takes_all(self.case(Task::Satisfy)?)? {
            return self.explain_clauses();
        } else if self.has_solution(&self.assumptions)? {
            return Ok(None);
        }
        let clashes = |some: &[(String, String)]| self.has_solution(some).map(|has| !has);
        let assumptions = minimal_subset(self.assumptions.clone(), clashes)?;
        Ok(Some(Explanation { assumptions, clauses: Vec::new() }))
    }

    /// Whether there is one under these assumptions, in place of its own.
    pub(super) fn has_solution(&self, assumptions: &[(String, String)]) -> Result<bool> {
        let problem = Self { assumptions: assumptions.to_vec(), over: None, ..self.asked_anew() };
        Ok(problem.one_solution(Task::Satisfy)?.is_some())
    }

    /// By a refutation, which names the clauses that it uses.
    fn explain_clauses(&self) -> Result<Option<Explanation>> {
        self.start(Engine::Search);
        let question = self.question()?;
        let unassumed = Question { assumed: Vec::new(), ..question.clone() };
        let formula = clauses::formula(self.source(), &unassumed, self.manager())?;
        let assumed = Vec::from_iter(question.assumed.iter().map(dimacs_literal));
        let Some(clash) = pleach_logic::explain(self.manager().limits(), formula.cnf(), &assumed)?
        else {
            return Ok(None);
        };
        self.check_names()?;
        let (labels, all) =
            (self.source_names()?.labels(), Vec::from_iter(formula.cnf().clauses()));
        let named = |&literal: &i32| {
            (labels[literal.unsigned_abs() as usize - 1].name.clone(), literal > 0)
        };
        let clause = |&place: &usize| Clause {
            number: place + 1,
            literals: all[place].iter().map(named).collect(),
        };
        let assumptions = clash.assumptions.iter().map(|&place| self.assumptions[place].clone());
        let clauses = clash.clauses.iter().map(clause).collect();
        Ok(Some(Explanation { assumptions: assumptions.collect(), clauses }))
    }
}
