//! Why a problem has no solution.

use pleach_base::minimal_subset;
use pleach_formats::Rule;
use pleach_logic::Explainer;

use super::Problem;
use super::engines::clauses;
use super::engines::offer::{Engine, Task};
use super::error::Result;
use super::question::{Question, dimacs_literal};

/// Assumptions, and a CNF's clauses or a feature model's rules, that no solution has together.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// Each name and value, as they were given. Without any one of them, the rest have a solution. There is none
    /// if the source itself has no solution.
    pub assumptions: Vec<(String, String)>,
    /// Without any one of them, the rest have a solution under those assumptions.
    pub clauses: Vec<Clause>,
    /// The same for a feature model, by their lines.
    pub rules: Vec<Rule>,
    /// In the [reason](Problem::reasons) for a finding: whether it also takes the problem's conditions, its bounds or its being
    /// minimal, which are not named.
    pub needs_narrowing: bool,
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
        if self.can_name_clauses()? {
            return Ok(self.explain_clauses(&[Vec::new()])?.remove(0));
        } else if self.has_solution(&self.assumptions)? {
            return Ok(None);
        }
        let clashes = |some: &[(String, String)]| self.has_solution(some).map(|has| !has);
        let assumptions = minimal_subset(self.assumptions.clone(), clashes)?;
        Ok(Some(Explanation { assumptions, ..Explanation::default() }))
    }

    /// Whether the source's own clauses can say all of the question.
    pub(super) fn can_name_clauses(&self) -> Result<bool> {
        Ok(self.source().has_own_clauses() && clauses::takes_all(self.case(Task::Satisfy)?)?)
    }

    /// Whether there is one under these assumptions, in place of its own.
    pub(super) fn has_solution(&self, assumptions: &[(String, String)]) -> Result<bool> {
        let problem = Self { assumptions: assumptions.to_vec(), over: None, ..self.asked_anew() };
        Ok(problem.one_solution(Task::Satisfy)?.is_some())
    }

    /// For each list of literals: why no solution has those too, unless one does. A refutation names the clauses that it uses.
    pub(super) fn explain_clauses(&self, cases: &[Vec<i32>]) -> Result<Vec<Option<Explanation>>> {
        self.start(Engine::Search);
        let (question, rules) = (self.question()?, self.source().rules.as_ref());
        let unassumed = Question { assumed: Vec::new(), ..question.clone() };
        let formula = clauses::formula(self.source(), &unassumed, self.manager())?;
        let all = Vec::from_iter(formula.cnf().clauses());
        let ends = rules.map_or_else(|| (1..=all.len()).collect(), |rules| rules.ends.clone());
        let mut explainer = Explainer::new(self.manager().limits(), formula.cnf(), &ends)?;
        let explain = |literals: &Vec<i32>| {
            let assumed = Vec::from_iter(question.assumed.iter().map(dimacs_literal));
            let Some(clash) = explainer.explain(literals, &assumed)? else { return Ok(None) };
            self.check_names()?;
            let assumptions =
                clash.assumptions.iter().map(|&place| self.assumptions[place].clone());
            let mut explanation =
                Explanation { assumptions: assumptions.collect(), ..Explanation::default() };
            let labels = self.source_names()?.labels();
            let named = |&literal: &i32| {
                (labels[literal.unsigned_abs() as usize - 1].name.clone(), literal > 0)
            };
            for place in clash.rules {
                match rules {
                    Some(rules) => explanation.rules.push(rules.listed[place].clone()),
                    None => explanation.clauses.push(Clause {
                        number: place + 1,
                        literals: all[place].iter().map(named).collect(),
                    }),
                }
            }
            explanation.rules.sort_by_key(|rule| (rule.file.clone(), rule.line));
            Ok(Some(explanation))
        };
        cases.iter().map(explain).collect()
    }
}
