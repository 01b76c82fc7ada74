//! Why a problem has no solution.

use pleach_base::minimal_subset;
use pleach_formats::Dimacs;

use super::error::Result;
use super::question::literal_of;
use super::source::Source;
use super::{Engine, Problem, engine};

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
        if let Source::Cnf(dimacs) = self.source()
            && !self.narrowing.has_conditions()
        {
            return self.explain_clauses(dimacs);
        }
        if self.has_solution(&self.narrowing.assumptions)? {
            return Ok(None);
        }
        let clashes = |some: &[(String, String)]| self.has_solution(some).map(|has| !has);
        let assumptions = minimal_subset(self.narrowing.assumptions.clone(), clashes)?;
        Ok(Some(Explanation { assumptions, clauses: Vec::new() }))
    }

    /// Whether there is one under these assumptions, in place of its own.
    pub(super) fn has_solution(&self, assumptions: &[(String, String)]) -> Result<bool> {
        let mut problem = self.asked_anew();
        (problem.narrowing.assumptions, problem.narrowing.over) = (assumptions.to_vec(), None);
        match (
            engine::for_solve(self.source(), problem.situation(), self.manager())?,
            self.source(),
        ) {
            (Engine::Search, Source::Cnf(dimacs)) => Ok(problem.solve_clauses(dimacs)?.is_some()),
            (Engine::Search, Source::Model(model)) => {
                Ok(problem.solve_model(model, false)?.is_some())
            }
            (Engine::Search, _) => Ok(problem.solve()?.is_some()),
            _ => problem.question()?.solutions()?.next().transpose().map(|found| found.is_some()),
        }
    }

    fn explain_clauses(&self, dimacs: &Dimacs) -> Result<Option<Explanation>> {
        self.start(Engine::Search);
        let assumed = Vec::from_iter(self.resolved()?.assumed.iter().map(literal_of));
        let Some(clash) = pleach_logic::explain(self.manager().limits(), &dimacs.cnf, &assumed)?
        else {
            return Ok(None);
        };
        self.check_names()?;
        let (names, all) = (self.own_names()?, Vec::from_iter(dimacs.cnf.clauses()));
        let named = |&literal: &i32| {
            (names.labels()[literal.unsigned_abs() as usize - 1].name.clone(), literal > 0)
        };
        let clause = |&place: &usize| Clause {
            number: place + 1,
            literals: all[place].iter().map(named).collect(),
        };
        Ok(Some(Explanation {
            assumptions: clash
                .assumptions
                .iter()
                .map(|&place| self.narrowing.assumptions[place].clone())
                .collect(),
            clauses: clash.clauses.iter().map(clause).collect(),
        }))
    }
}
