//! One solution of a CNF, or why it has none.

use std::collections::BTreeSet;

use pleach_base::Set;
use pleach_core::{Charge, Limits, Result};
use pleach_sat::{Goal, Lit, Outcome, Solver};

use crate::Cnf;
use crate::cnf::literals;
use crate::footprint::Footprint;
use crate::pace::Pace;

/// The bytes of a solver for each variable or clause, and for each literal.
const SOLVING_BYTES: Footprint = Footprint { variable: 200, literal: 16 };

/// Assumptions and clauses that no solution has together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clash {
    /// Their places among the assumptions. The whole formula has a solution without any one of them.
    pub assumptions: Vec<usize>,
    /// Their places in the formula. Those assumptions have a solution without any one of them.
    pub clauses: Vec<usize>,
}

struct Prover<'a> {
    solver: Solver,
    variables: Vec<u32>,
    pace: Pace<'a>,
    _charge: Charge,
}

impl<'a> Prover<'a> {
    /// With the formula's variables, and none of its clauses.
    fn new(limits: &'a Limits, cnf: &Cnf) -> Result<Self> {
        limits.report("solving", 0, 0);
        let (variables, literals) = (cnf.variable_count(), cnf.clauses().flatten().count());
        let bytes = SOLVING_BYTES.of(variables + cnf.clause_count(), literals);
        Ok(Self {
            _charge: limits.memory().reserve(bytes)?,
            solver: Solver::new(variables),
            variables: (0..variables as u32).collect(),
            pace: Pace::new(limits),
        })
    }

    fn with_clauses(limits: &'a Limits, cnf: &Cnf) -> Result<Self> {
        let mut prover = Self::new(limits, cnf)?;
        for clause in cnf.clauses() {
            prover.add(literals(clause))?;
        }
        Ok(prover)
    }

    fn add(&mut self, mut clause: Vec<Lit>) -> Result<()> {
        if Lit::tidy(&mut clause) {
            self.solver.add_clause(&clause);
        }
        self.pace.spend(10 * clause.len() as u64)
    }

    fn solve(&mut self, assumptions: &[Lit]) -> Result<bool> {
        self.solver.backtrack(0);
        self.pace.solve(&mut self.solver, &self.variables, assumptions)
    }

    /// Those of the solution that was just found.
    fn values(&self) -> Vec<bool> {
        let is_true = |&var: &u32| self.solver.trail().is_true(Lit::new(var as usize, true));
        self.variables.iter().map(is_true).collect()
    }

    /// The places of a minimal set of `assumptions` that has no solution, unless all of them have one.
    fn minimal_core(&mut self, assumptions: &[Lit]) -> Result<Option<Vec<usize>>> {
        let (mut needed, mut doubtful) = (Vec::new(), Vec::from_iter(0..assumptions.len()));
        let mut left_out = None;
        loop {
            let tried =
                Vec::from_iter(needed.iter().chain(&doubtful).map(|&place| assumptions[place]));
            if self.solve(&tried)? {
                let Some(place) = left_out else { return Ok(None) };
                needed.push(place);
            } else {
                let core: Set<Lit> = self.solver.core().iter().copied().collect();
                doubtful.retain(|&place| core.contains(&assumptions[place]));
            }
            left_out = doubtful.pop();
            if left_out.is_none() {
                needed.reverse();
                return Ok(Some(needed));
            }
        }
    }
}

/// Many short questions about one formula, which share a solver and what it learns.
pub struct Probe<'a>(Prover<'a>);

impl<'a> Probe<'a> {
    /// A probe that keeps to `limits`.
    pub fn new(limits: &'a Limits, cnf: &Cnf) -> Result<Self> {
        Prover::with_clauses(limits, cnf).map(Self)
    }

    /// False if a search of so many steps proves that no solution has the assumed literals.
    pub fn may_have(&mut self, assumed: &[i32], steps: u64) -> Result<bool> {
        let Prover { solver, variables, pace, .. } = &mut self.0;
        solver.backtrack(0);
        let goal = Goal { variables, assumptions: &literals(assumed), steps };
        Ok(pace.search(solver, goal)? != Outcome::Unsatisfiable)
    }

    /// For each variable from 0: whether propagation leaves it a choice under the assumed literals.
    pub fn open_variables(&mut self, assumed: &[i32]) -> Vec<bool> {
        let Prover { solver, variables, .. } = &mut self.0;
        solver.backtrack(0);
        let holds = literals(assumed).into_iter().all(|literal| solver.decide(literal));
        variables.iter().map(|&var| holds && !solver.trail().is_assigned(var as usize)).collect()
    }
}

/// A solution that has the assumed literals, which are the formula's own, if there is any.
pub(crate) fn solve(limits: &Limits, cnf: &Cnf, assumed: &[i32]) -> Result<Option<Vec<bool>>> {
    let mut prover = Prover::with_clauses(limits, cnf)?;
    Ok(prover.solve(&literals(assumed))?.then(|| prover.values()))
}

/// A solution of `cnf` that is none of `other`, which has the same variables, if there is any.
pub fn solve_without(limits: &Limits, cnf: &Cnf, other: &Cnf) -> Result<Option<Vec<bool>>> {
    let sorted = |clause: &[i32]| BTreeSet::from_iter(clause.iter().copied());
    let mut prover = Prover::with_clauses(limits, cnf)?;
    let known = Set::from_iter(cnf.clauses().map(sorted));
    for clause in other.clauses().filter(|clause| !known.contains(&sorted(clause))) {
        if prover.solve(&Vec::from_iter(literals(clause).into_iter().map(|literal| !literal)))? {
            return Ok(Some(prover.values()));
        }
    }
    Ok(None)
}

/// Why no solution has the assumed literals, which are the formula's own, unless one does.
pub fn explain(limits: &Limits, cnf: &Cnf, assumed: &[i32]) -> Result<Option<Clash>> {
    let assumed = literals(assumed);
    let Some(assumptions) = Prover::with_clauses(limits, cnf)?.minimal_core(&assumed)? else {
        return Ok(None);
    };
    // Each clause holds only where a switch of its own is assumed.
    let (mut prover, mut switches) = (Prover::new(limits, cnf)?, Vec::new());
    for &place in &assumptions {
        prover.add(vec![assumed[place]])?;
    }
    for clause in cnf.clauses() {
        let switch = prover.solver.add_variable();
        prover.add([literals(clause), vec![!switch]].concat())?;
        switches.push(switch);
    }
    Ok(prover.minimal_core(&switches)?.map(|clauses| Clash { assumptions, clauses }))
}
