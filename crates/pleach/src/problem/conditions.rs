//! Keeping the solutions that satisfy an expression.

use pleach_core::{BddKind, BigUint, Mdd};
use pleach_formats::{Dimacs, Expression, expression_over};

use super::Problem;
use super::error::Result;
use super::question::literal_of;
use super::source::Source;

/// An expression that needs more clauses than this is applied to the CNF's diagram.
const MOST_CLAUSES: u32 = 100_000;

/// The file with the clauses of a condition on its variables after its own, unless those are too many.
fn with_clauses(dimacs: &Dimacs, condition: &Mdd) -> Result<Option<Dimacs>> {
    let failures = condition.not()?.convert::<BddKind>(&condition.support()?)?.cover()?;
    if failures.total() > BigUint::from(MOST_CLAUSES) {
        return Ok(None);
    }
    let mut dimacs = dimacs.clone();
    for cube in failures {
        dimacs.cnf.add_clause(&Vec::from_iter(cube.iter().map(|own| -literal_of(own))))?;
    }
    Ok(Some(dimacs))
}

impl Problem {
    /// The problem with only the solutions that satisfy an [`Expression`], such as `motor & !(belt | hub)`. A CNF or
    /// a model that is not compiled yet takes it as a further constraint, before any work.
    #[doc(alias("where", "filter"))]
    pub fn satisfying(&self, expression: &str) -> Result<Self> {
        let expression = Expression::parse(expression)?;
        if let Some(names) = self.source_names()? {
            let condition =
                expression_over(&expression, &names)?.within(&self.manager().limits().budget());
            let source = match self.source() {
                Source::Cnf(dimacs) if !self.whole.is_there() => {
                    with_clauses(dimacs, &condition)?.map(Source::Cnf)
                }
                Source::Model(model) if self.narrowing.bounds.is_empty() => {
                    Some(Source::Model(pleach_minizinc::satisfying(model, &condition)?))
                }
                _ => None,
            };
            if let Some(source) = source {
                return Ok(self.with_source(source));
            }
        }
        let mut problem = self.asked_anew();
        problem.narrowing.conditions.push(expression);
        Ok(problem)
    }
}
