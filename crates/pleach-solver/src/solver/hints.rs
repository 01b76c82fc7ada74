//! A first solution near the values that a model's hints suggest.

use pleach_core::Result;

use super::{Solver, Walk};
use crate::search::{Pause, Step};
use crate::solution::Solution;
use crate::variable::IntVar;

/// Hints that take more failures than this to complete are given up. It is about a millisecond's work on a small model.
pub(crate) const HINT_FAILURES: u64 = 1000;

impl Solver {
    /// A solution that has each hinted value, unless propagation rules that out after the hints before it.
    pub(super) fn follow_hints(&mut self, hints: &[(IntVar, i64)]) -> Result<Option<Solution>> {
        let depth = self.saved.len();
        let found = self.dive(hints);
        while self.saved.len() > depth {
            self.pop();
        }
        found
    }

    fn dive(&mut self, hints: &[(IntVar, i64)]) -> Result<Option<Solution>> {
        for &(var, value) in hints {
            self.push()?;
            self.assign(var, value)?;
            if !self.propagate()? {
                self.pop();
            }
        }
        let (mut walk, pause) =
            (Walk::new(self), Pause::after(&self.engine, HINT_FAILURES, u64::MAX));
        let step = walk.advance(self, pause);
        let found = (step == Ok(Step::Solution)).then(|| Solution::of(&self.engine));
        walk.finish(self);
        step.map(|_| found)
    }
}
