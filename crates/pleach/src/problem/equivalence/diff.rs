//! What has changed between two versions of a problem.

use pleach_base::{Setting, excerpt};
use pleach_core::{BigUint, Mdd};
use pleach_formats::Rule;
use pleach_names::Values;

use super::clauses::JointClauses;
use super::diagrams::{Joint, names_of};
use super::pairing::{Matching, SIDES, Union};
use crate::problem::Problem;
use crate::problem::error::{Result, misuse};
use crate::problem::solution::Solution;

/// The solutions that only one of two problems has, or that both have.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct DiffPart {
    /// How many they are.
    pub count: BigUint,
    /// One of them, over the variables that either problem has.
    pub example: Option<Solution>,
    /// A rule of the other feature model that the example breaks. There is none if its only fault is a feature that the other lacks.
    pub broken: Option<Rule>,
}

/// What has changed from one problem to another.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Diff {
    /// The variables that only the second has.
    pub added: Vec<String>,
    /// The variables that only the first has.
    pub removed: Vec<String>,
    /// The solutions that only the first has.
    pub only_first: DiffPart,
    /// The solutions that only the second has.
    pub only_second: DiffPart,
    /// The solutions that both have.
    pub both: DiffPart,
}

impl Diff {
    fn new(union: &Union, [only_first, only_second, both]: [DiffPart; 3]) -> Self {
        let names = |side| {
            union.unpaired(side).into_iter().map(|place| union.names[place].clone()).collect()
        };
        Self { added: names(1), removed: names(0), only_first, only_second, both }
    }
}

impl Problem {
    /// How the solutions of `other` differ from this problem's. Variables are paired by their names, unless `matching` is by
    /// position. A Boolean that a problem lacks is false in all its solutions, as a feature is that it does not have yet.
    #[doc(alias("compare versions", "evolution"))]
    pub fn diff(&self, other: &Self, matching: Matching) -> Result<Diff> {
        for problem in [self, other] {
            problem.check_one_root()?;
            problem.check_names()?;
            problem.check_unweighted("a comparison of counts")?;
            if problem.multiplier().is_some() {
                return Err(misuse!(
                    "a multiplier stands for variables that are gone, so their solutions cannot be compared"
                ));
            }
        }
        if !self.has_plain_clauses()? || !other.has_plain_clauses()? {
            return self.diff_of_diagrams(other, matching);
        }
        let union = Union::of_variables(&[self.names()?, other.names()?], matching)?;
        let joint = JointClauses::new([self, other], &union, [true; 2])?;
        let only = [joint.solution_of_only(0)?, joint.solution_of_only(1)?];
        let common = match &only {
            [None, _] => self.count()?,
            [_, None] => other.count()?,
            _ => joint.count_of_both()?,
        };
        let part = |problem: &Self, found: Option<(Solution, Option<Rule>)>| -> Result<DiffPart> {
            let Some((example, broken)) = found else { return Ok(DiffPart::default()) };
            Ok(DiffPart { count: problem.count()? - &common, example: Some(example), broken })
        };
        let [first, second] = only;
        let (first, second) = (part(self, first)?, part(other, second)?);
        let both = DiffPart { count: common, example: joint.solution_of_both()?, broken: None };
        Ok(Diff::new(&union, [first, second, both]))
    }

    fn diff_of_diagrams(&self, other: &Self, matching: Matching) -> Result<Diff> {
        let both = [self.narrowed_roots()?, other.narrowed_roots()?];
        let union = Union::of_variables(&names_of(&both), matching)?;
        let joint = Joint::new(&both, &union, [true; 2], self.manager())?;
        for (side, source) in SIDES.into_iter().enumerate() {
            let mut labels =
                union.unpaired(side).into_iter().map(|place| &joint.names.labels()[place]);
            if let Some(label) = labels.find(|label| label.values != Values::Boolean) {
                return Err(misuse!(
                    "only the {source} source has {}, which is not Boolean: compare the other variables with {}",
                    excerpt(&label.name),
                    Setting::Over
                ));
            }
        }
        let (first, second) = (joint.translate(0, &both[0], 0)?, joint.translate(1, &both[1], 0)?);
        let part = |solutions: Mdd| -> Result<DiffPart> {
            let example = solutions.solution().map(|slots| joint.solution(&slots));
            Ok(DiffPart { count: solutions.count()?, example, broken: None })
        };
        let parts = [
            part(first.difference(&second)?)?,
            part(second.difference(&first)?)?,
            part(first.and(&second)?)?,
        ];
        Ok(Diff::new(&union, parts))
    }
}
