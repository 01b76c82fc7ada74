//! Counting by listing. Where solutions are few and hard to find, the search wastes most of its steps on empty branches, and a
//! solver that is free to decide as it likes needs far fewer.

use pleach_core::Result;
use pleach_sat::Lit;

use crate::measure::Measure;
use crate::pace::Pace;
use crate::parity::solver_of;
use crate::prepared::Prepared;

/// Listing ends once it has found so many solutions, unless they took the second number of steps each. The search is far quicker
/// where solutions are easy to find.
const FEW: u64 = 200;
const SPARSE_STEPS: u64 = 200_000;

impl Prepared {
    /// The measure of the whole formula, unless it has no solution. It fails as too large once solutions prove to be many.
    pub(crate) fn list<M: Measure>(
        &self,
        measure: &M,
        pace: &mut Pace<'_>,
    ) -> Result<Option<M::Value>> {
        let mut solver = solver_of(self.counted.len(), &self.core.clauses);
        let mut charge = pace.limits.memory().reserve(solver.bytes())?;
        let variables = Vec::from_iter(0..self.counted.len() as u32);
        let (mut sum, mut found, start) = (None, 0, pace.steps());
        while pace.solve(&mut solver, &variables, &[])? {
            found += 1;
            if found > FEW && pace.steps() - start < found * SPARSE_STEPS {
                // It only leaves the race. If it is the last to do so, memory was what ended the others.
                return Err(pace.limits.memory().exceeded());
            }
            let is_counted = |literal: &Lit| self.counted[literal.var()];
            let solution =
                Vec::from_iter(solver.trail().literals().iter().copied().filter(is_counted));
            let value = measure.product(&solution, &[], std::iter::empty())?;
            sum = Some(measure.sum(sum.iter().chain([&value]))?);
            // Values that the ones before them imply need not be in the clause that rules the solution out.
            solver.backtrack(0);
            let mut clause = Vec::new();
            for literal in solution {
                if !solver.trail().is_true(literal) {
                    solver.decide(literal);
                    clause.push(!literal);
                }
            }
            solver.add_clause(&clause);
            charge.set(solver.bytes())?;
            pace.spend(4 * variables.len() as u64)?;
        }
        sum.map(|of_core| self.complete(measure, &of_core)).transpose()
    }
}
