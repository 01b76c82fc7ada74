//! A CNF by conjunction, from the deepest clauses up. It wins on loose formulas.

use std::collections::VecDeque;

use pleach_core::metering::metered_and;
use pleach_core::{Bdd, Manager, Result, Var};

use super::{Core, Lit};

/// What a conjunction costs before its first row, in rows.
const CALL_ROWS: u64 = 30;

/// Clauses with the same top variable form a bucket. A bucket is conjoined in a balanced tree, and
/// then with everything below it.
pub(super) struct BottomUp {
    manager: Manager,
    vars: Vec<Var>,
    /// The clauses that are not yet in a bucket, the deepest last.
    clauses: Vec<Vec<Lit>>,
    bucket: VecDeque<Bdd>,
    below: Bdd,
    rows: u64,
}

impl BottomUp {
    /// Each of `core`'s clauses has its deepest literal first.
    pub(super) fn new(manager: Manager, vars: Vec<Var>, core: &Core) -> Self {
        let mut clauses = core.clauses.clone();
        clauses
            .sort_by_key(|clause| [clause.last(), clause.first()].map(|end| end.map(|l| l.var())));
        Self {
            below: manager.constant(true),
            manager,
            vars,
            clauses,
            bucket: VecDeque::new(),
            rows: 0,
        }
    }

    fn fill_bucket(&mut self) -> Result<()> {
        let top = |clause: &Vec<Lit>| clause.last().map(|literal| literal.var());
        let level = self.clauses.last().and_then(top);
        self.manager.limits().report(
            "conjoining",
            self.vars.len() - level.unwrap_or(0),
            self.vars.len(),
        );
        while let Some(clause) = self.clauses.pop_if(|clause| top(clause) == level) {
            let falsified = |literal: &Lit| (self.vars[literal.var()], u32::from(!literal.value()));
            let cube = Bdd::cube(&self.manager, &clause.iter().map(falsified).collect::<Vec<_>>())?;
            self.bucket.push_back(cube.not()?);
        }
        Ok(())
    }

    /// Works until the sweeps have had `rows` rows in all. Returns the diagram once it is whole.
    pub(super) fn advance(&mut self, rows: u64) -> Result<Option<Bdd>> {
        while self.rows < rows {
            if self.below.is_empty() || (self.bucket.is_empty() && self.clauses.is_empty()) {
                return Ok(Some(self.below.clone()));
            }
            if self.bucket.is_empty() {
                self.fill_bucket()?;
            }
            let (first, second) = (&self.bucket[0], self.bucket.get(1).unwrap_or(&self.below));
            // A conjunction that is cut short is lost, so it may overdraw by a half.
            let allowed = rows - self.rows + rows / 2;
            let Some((both, used)) =
                metered_and(&first.within(&self.manager.limits().budget()), second, allowed)?
            else {
                break;
            };
            self.rows += used + CALL_ROWS;
            self.bucket.pop_front();
            match self.bucket.pop_front() {
                Some(_) => self.bucket.push_back(both),
                None => self.below = both,
            }
        }
        Ok(None)
    }
}
