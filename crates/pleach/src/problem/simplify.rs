//! A problem as a small CNF, for other counters.

use pleach_core::BigInt;
use pleach_formats::Dimacs;
use pleach_logic::Weighted;
use pleach_names::WeightsUse;

use super::Problem;
use super::engines::clauses;
use super::engines::offer::Task;
use super::error::{ProblemError, Result, misuse};

impl Problem {
    /// A CNF with the same count, after all the preprocessing of a count. If the source's weights are in use, it has the same
    /// weighted count instead. Its variables are numbered anew, and it shows an independent support.
    pub fn simplified(&self) -> Result<Dimacs> {
        self.check_one_root()?;
        self.check_weights_are_used("a simplified formula keeps only the `c p weight` lines")?;
        let (case, dd) = (self.case(Task::Count)?, &self.manager().sibling());
        if case.source.forms.clauses.is_none() {
            return Err(misuse!(
                "this source has no clauses to simplify: a CNF, a circuit, a fault tree or a feature model has"
            ));
        } else if let Some(bound) = self.bounds.first() {
            return Err(ProblemError::misplaced(
                bound.setting,
                "a bound is not written as clauses",
            ));
        } else if !clauses::takes_all(case)? {
            return Err(misuse!("a condition is too large to be written as clauses"));
        }
        let is_weighted = self.weights_use() != WeightsUse::Ignored;
        let weighted = if is_weighted {
            self.exact_weights()?
        } else {
            Weighted { pairs: Vec::new(), multiplier: BigInt::from(self.factor()).into() }
        };
        let preprocessed =
            clauses::formula(case.source, case.question, dd)?.preprocessed(dd, &weighted)?;
        Ok(Dimacs::of_preprocessed(preprocessed, is_weighted)?)
    }
}
