//! Whether two problems have the same solutions. Circuits are joined gate by gate, CNFs and feature models are searched, and anything
//! else is compared as diagrams.

mod circuits;
mod clauses;
mod diagrams;
mod diff;
mod pairing;

use pleach_names::{Label, Names, Values};

use super::Problem;
use super::compiled::numbers_of;
use super::error::Result;
use super::solution::Solution;
use clauses::JointClauses;
pub use diff::{Diff, DiffPart};
pub use pairing::Matching;

/// Where two problems differ.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// The first problem's name for the output or the root, if it has one. Circuits can also differ in `next(NAME)`
    /// of a latch, `initial state`, `clock edge` and `all constraints`.
    pub output: Option<String>,
    /// A value for each variable of the first problem, and then for those that only the second has.
    pub assignment: Solution,
    /// Whether it is the first in which that is a solution, or makes the output 1.
    pub holds_in_first: bool,
    /// The multiplier of each, if they differ only in those. The assignment is then a solution of both.
    pub multipliers: Option<[String; 2]>,
}

impl Difference {
    fn new(output: Option<String>, assignment: Solution, holds_in_first: bool) -> Self {
        Self { output, assignment, holds_in_first, multipliers: None }
    }
}

fn boolean_solution(names: &[String], values: Vec<bool>) -> Solution {
    let names = Names::from_iter(names.iter().map(|name| Label::new(name, Values::Boolean)));
    Solution::new(&names.into(), numbers_of(values))
}

impl Problem {
    /// An assignment on which the two problems differ, unless they are equivalent. A variable that one of them lacks
    /// is free there, or absent if that is a family of sets or a feature model.
    ///
    /// Two circuits must agree on every output, wherever their constraints hold and neither has a don't-care. Unless a
    /// root was chosen, their constraints and clocks must agree too, and their latches must start and step alike, in all
    /// states and not just those that are reached.
    #[doc(alias("equivalent", "counterexample"))]
    pub fn difference(&self, other: &Self, matching: Matching) -> Result<Option<Difference>> {
        self.check_names()?;
        other.check_names()?;
        match self.difference_of_solutions(other, matching)? {
            None => self.difference_of_multipliers(other),
            difference => Ok(difference),
        }
    }

    /// A multiplier stands for solutions too: those of the variables that a preprocessor took out.
    fn difference_of_multipliers(&self, other: &Self) -> Result<Option<Difference>> {
        let both = [self, other].map(|problem| problem.multiplier().cloned().unwrap_or_default());
        if both[0].is_equal_to(&both[1]) {
            return Ok(None);
        }
        let Some(assignment) = self.solve()? else { return Ok(None) };
        let multipliers = Some(both.map(|multiplier| multiplier.to_string()));
        Ok(Some(Difference { output: None, assignment, holds_in_first: true, multipliers }))
    }

    fn difference_of_solutions(
        &self,
        other: &Self,
        matching: Matching,
    ) -> Result<Option<Difference>> {
        let [first, second] = [self, other].map(|problem| &problem.source().forms);
        if let (Some(first), Some(second)) = (&first.netlist, &second.netlist) {
            return self.difference_of_circuits(other, [first, second], matching);
        }
        self.check_only_outputs_matter(other)?;
        if !self.has_plain_clauses()? || !other.has_plain_clauses()? {
            return self.difference_of_diagrams(other, matching);
        }
        let union = self.union([self.names()?, other.names()?], matching)?;
        let are_models = [self, other].map(|problem| problem.source().rules.is_some());
        let joint = JointClauses::new([self, other], &union, are_models)?;
        for side in [0, 1] {
            if let Some((assignment, _)) = joint.solution_of_only(side)? {
                let difference = Some(Difference::new(None, assignment, side == 0));
                return union.unless_renamed(difference, matching, |_| are_models != [true; 2]);
            }
        }
        Ok(None)
    }
}
