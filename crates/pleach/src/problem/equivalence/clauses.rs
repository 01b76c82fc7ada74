//! Two problems as clauses over the variables that either has.

use std::ops::Range;

use pleach_core::{BigUint, Manager};
use pleach_formats::Rule;
use pleach_logic::{Cnf, Formula, solve_without};

use super::boolean_solution;
use super::pairing::Union;
use crate::problem::engines::clauses;
use crate::problem::error::Result;
use crate::problem::solution::Solution;
use crate::problem::{Engine, Problem};

impl Problem {
    /// Whether the clauses of its file can say all of its question, and hide no variable that has a name.
    pub(super) fn has_plain_clauses(&self) -> Result<bool> {
        Ok(self.can_name_clauses()? && self.question()?.kept.is_none())
    }
}

/// The variables are those of the union, then the first problem's helpers, and then the second's.
pub(super) struct JointClauses<'a> {
    problems: [&'a Problem; 2],
    names: &'a [String],
    formulas: [Cnf; 2],
    /// The places of the clauses that define each formula's helpers.
    definitions: [Range<usize>; 2],
}

impl<'a> JointClauses<'a> {
    /// `is_closed` says of each problem whether the variables that it lacks are false, or else free.
    pub(super) fn new(
        problems: [&'a Problem; 2],
        union: &'a Union,
        is_closed: [bool; 2],
    ) -> Result<Self> {
        problems[0].start(Engine::Search);
        let formula = |problem: &'a Problem| -> Result<Formula<'a>> {
            Ok(clauses::formula(problem.source(), problem.question()?, problem.manager())?)
        };
        let given = [formula(problems[0])?, formula(problems[1])?];
        let helpers =
            [0, 1].map(|side| given[side].cnf().variable_count() - union.places[side].len());
        let empty = Cnf::new(union.names.len() + helpers[0] + helpers[1])?;
        let (mut formulas, mut definitions) = ([empty.clone(), empty], [0..0, 0..0]);
        for (side, cnf) in formulas.iter_mut().enumerate() {
            let first_helper = union.names.len() + side * helpers[0];
            let places = Vec::from_iter(
                union.places[side].iter().copied().chain((first_helper..).take(helpers[side])),
            );
            let moved = |literal: &i32| {
                literal.signum() * (places[literal.unsigned_abs() as usize - 1] as i32 + 1)
            };
            for clause in given[side].cnf().clauses() {
                cnf.add_clause(&Vec::from_iter(clause.iter().map(moved)))?;
            }
            for place in union.unpaired(1 - side).into_iter().filter(|_| is_closed[side]) {
                cnf.add_clause(&[-(place as i32 + 1)])?;
            }
            let source = problems[side].source();
            if let (Some(rules), Some(all)) = (&source.rules, &source.forms.clauses) {
                definitions[side] = rules.ends[rules.ends.len() - 1]
                    ..all.get(problems[side].manager())?.clause_count();
            }
        }
        Ok(Self { problems, names: &union.names, formulas, definitions })
    }

    fn limits(&self) -> &Manager {
        self.problems[0].manager()
    }

    fn solution(&self, mut values: Vec<bool>) -> Solution {
        values.truncate(self.names.len());
        boolean_solution(self.names, values)
    }

    /// A solution that the other problem lacks, if there is any, with the rule of that which it breaks, if it is one of a feature
    /// model.
    pub(super) fn solution_of_only(&self, side: usize) -> Result<Option<(Solution, Option<Rule>)>> {
        let (other, definitions) = (&self.formulas[1 - side], self.definitions[1 - side].clone());
        let found =
            solve_without(self.limits().limits(), &self.formulas[side], other, definitions)?;
        Ok(found.map(|(values, clause)| {
            let rules = self.problems[1 - side].source().rules.as_ref();
            let rule = rules.and_then(|rules| {
                rules.listed.get(rules.ends.partition_point(|&end| end <= clause))
            });
            (self.solution(values), rule.cloned())
        }))
    }

    fn both(&self) -> Result<Formula<'_>> {
        let mut both = Formula::new(&self.formulas[0]);
        self.formulas[1].clauses().try_for_each(|clause| both.add_clause(clause))?;
        Ok(both)
    }

    pub(super) fn solution_of_both(&self) -> Result<Option<Solution>> {
        Ok(self.both()?.solve(self.limits().limits())?.map(|values| self.solution(values)))
    }

    pub(super) fn count_of_both(&self) -> Result<BigUint> {
        Ok(self.both()?.count(&self.limits().sibling())?)
    }
}
