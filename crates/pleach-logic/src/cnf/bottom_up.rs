//! A CNF by conjunction, from the deepest clauses up. It wins on loose formulas.

use std::collections::VecDeque;

use pleach_base::{Set, report_work};
use pleach_core::{Bdd, Manager, Result, Var};

use super::track::Track;
use super::{Core, Lit};

/// What a conjunction costs before its first level, in steps.
const CALL_STEPS: u64 = 360;

fn top(clause: &[Lit]) -> usize {
    clause.last().map_or(0, |literal| literal.var())
}

/// The clauses by their top variables, from the deepest up. Each of `core`'s clauses has its deepest literal first.
fn from_deepest(core: &Core) -> Vec<&[Lit]> {
    let mut clauses = Vec::from_iter(core.clauses.iter().map(Vec::as_slice));
    clauses.sort_by_key(|clause| (top(clause), clause.first().map(|literal| literal.var())));
    clauses.reverse();
    clauses
}

/// Clauses with the same top variable form a bucket. This conjoins one, in a balanced tree.
fn of_bucket(manager: &Manager, vars: &[Var], bucket: &[&[Lit]]) -> Result<Bdd> {
    manager.limits().report("conjoining", vars.len() - top(bucket[0]), vars.len());
    let (mut queue, budget) = (VecDeque::new(), manager.limits().budget());
    for clause in bucket {
        let falsified = |literal: &Lit| (vars[literal.var()], u32::from(!literal.value()));
        let pairs = Vec::from_iter(clause.iter().map(falsified));
        queue.push_back(Bdd::cube(manager, &pairs)?.not()?);
    }
    loop {
        report_work(CALL_STEPS);
        let first = queue.pop_front().expect("a bucket has a clause").within(&budget);
        let Some(second) = queue.pop_front() else { return Ok(first) };
        queue.push_back(first.and(&second)?);
    }
}

/// Each bucket is conjoined with everything below it. A hidden variable is quantified at the last bucket that has it.
/// `on_level` is told the level of each bucket before its turn.
pub(super) fn conjoin(track: &Track, hidden: &Set<usize>, on_level: impl Fn(usize)) -> Result<Bdd> {
    let Track { manager, vars, core } = track;
    let (mut below, mut uses) = (manager.constant(true), vec![0usize; vars.len()]);
    for literal in core.clauses.iter().flatten() {
        uses[literal.var()] += 1;
    }
    for bucket in from_deepest(core).chunk_by(|a, b| top(a) == top(b)) {
        on_level(top(bucket[0]));
        let mut finished = Vec::new();
        for level in bucket.iter().copied().flatten().map(|literal| literal.var()) {
            uses[level] -= 1;
            if uses[level] == 0 && hidden.contains(&core.variables[level]) {
                finished.push(vars[level]);
            }
        }
        below = of_bucket(manager, vars, bucket)?.and(&below)?;
        if below.is_empty() {
            break;
        } else if !finished.is_empty() {
            below = below.exists(&finished)?;
        }
    }
    Ok(below)
}
