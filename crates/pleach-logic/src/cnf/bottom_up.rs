//! A CNF by conjunction, from the deepest clauses up. It wins on loose formulas.

use std::collections::VecDeque;

use pleach_base::report_work;
use pleach_core::{Bdd, Manager, Result, Var};

use super::{Core, Lit};

/// What a conjunction costs before its first level, in steps.
const CALL_STEPS: u64 = 360;

/// Clauses with the same top variable form a bucket. A bucket is conjoined in a balanced tree, and then with everything
/// below it. Each of `core`'s clauses has its deepest literal first.
pub(super) fn conjoin(manager: &Manager, vars: &[Var], core: &Core) -> Result<Bdd> {
    let top = |clause: &[Lit]| clause.last().map(|literal| literal.var());
    let mut clauses = Vec::from_iter(core.clauses.iter().map(Vec::as_slice));
    clauses.sort_by_key(|clause| (top(clause), clause.first().map(|literal| literal.var())));
    clauses.reverse();

    let (mut below, budget) = (manager.constant(true), manager.limits().budget());
    for clauses in clauses.chunk_by(|a, b| top(a) == top(b)) {
        let done = vars.len() - top(clauses[0]).unwrap_or(0);
        manager.limits().report("conjoining", done, vars.len());
        let mut bucket = VecDeque::new();
        for clause in clauses {
            let falsified = |literal: &Lit| (vars[literal.var()], u32::from(!literal.value()));
            let pairs = Vec::from_iter(clause.iter().map(falsified));
            bucket.push_back(Bdd::cube(manager, &pairs)?.not()?);
        }
        while let Some(first) = bucket.pop_front() {
            report_work(CALL_STEPS);
            match bucket.pop_front() {
                Some(second) => bucket.push_back(first.within(&budget).and(&second)?),
                None => below = first.within(&budget).and(&below)?,
            }
        }
        if below.is_empty() {
            break;
        }
    }
    Ok(below)
}
