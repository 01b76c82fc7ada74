//! A solver that keeps to the limits, for many short questions about one formula.

use pleach_core::{Charge, Limits, Result};
use pleach_sat::{Goal, Lit, Outcome, Solver};

use crate::Cnf;
use crate::cnf::literals;
use crate::footprint::Footprint;
use crate::pace::Pace;
use crate::parity::systems;

/// The bytes of a solver for each variable or clause, and for each literal.
const SOLVING_BYTES: Footprint = Footprint { variable: 200, literal: 40 };

/// The steps for each variable that a greedy choice gets, and then its search. That is a few times what one solution takes.
const GREEDY_STEPS: u64 = 100;

/// Steering has failed once a solution settles less than this part of the open sets.
const FEW: usize = 16;

/// Whether a short search finds a solution with the first of these sets, and with each later one that propagation allows.
fn solve_greedily<'a>(
    solver: &mut Solver,
    variables: &[u32],
    cubes: impl Iterator<Item = &'a Vec<Lit>>,
    pace: &mut Pace<'_>,
) -> Result<bool> {
    let (mut assumptions, start) = (Vec::new(), solver.work());
    let steps = GREEDY_STEPS * variables.len() as u64;
    for (place, cube) in cubes.enumerate() {
        let level = solver.trail().level();
        if cube.iter().all(|&literal| solver.decide(literal)) {
            assumptions.extend(cube);
        } else {
            solver.backtrack(level);
        }
        if (place == 0 && assumptions.len() < cube.len()) || solver.work() - start > steps {
            break;
        }
    }
    solver.backtrack(0);
    pace.spend(solver.work() - start)?;
    let goal = Goal { variables, assumptions: &assumptions, steps };
    Ok(!assumptions.is_empty() && pace.search(solver, goal)? == Outcome::Satisfiable)
}

/// For each of these sets of literals, whether some solution has it. Each search is steered towards all that are still open, so
/// few are needed.
pub(crate) fn possible_cubes(
    solver: &mut Solver,
    variables: &[u32],
    cubes: &[Vec<Lit>],
    pace: &mut Pace<'_>,
) -> Result<Vec<bool>> {
    let (mut is_possible, mut open) = (vec![false; cubes.len()], Vec::from_iter(0..cubes.len()));
    let (mut is_steered, mut is_greedy) = (false, false);
    while let Some(next) = open.pop() {
        solver.backtrack(0);
        if !std::mem::replace(&mut is_steered, true) {
            open.iter()
                .flat_map(|&place| &cubes[place])
                .for_each(|&literal| solver.prefer(literal));
        }
        if std::mem::take(&mut is_greedy) {
            let wanted = [&next].into_iter().chain(&open).map(|&place| &cubes[place]);
            is_possible[next] = solve_greedily(solver, variables, wanted, pace)?;
        }
        if !is_possible[next] {
            solver.backtrack(0);
            is_possible[next] = pace.solve(solver, variables, &cubes[next])?;
        }
        if is_possible[next] {
            let before = open.len();
            pace.spend((variables.len() + open.len()) as u64)?;
            open.retain(|&place| {
                is_possible[place] =
                    cubes[place].iter().all(|&literal| solver.trail().is_true(literal));
                !is_possible[place]
            });
            (is_steered, is_greedy) = (false, FEW * (before - open.len()) < before);
        } else if let [only] = cubes[next][..] {
            solver.add_clause(&[!only]);
        }
    }
    Ok(is_possible)
}

/// Many short questions about one formula, which share a solver and what it learns.
pub struct Probe<'a> {
    pub(crate) solver: Solver,
    variables: Vec<u32>,
    pace: Pace<'a>,
    _charge: Charge,
}

impl<'a> Probe<'a> {
    /// With the formula's variables, and none of its clauses.
    pub(crate) fn without_clauses(limits: &'a Limits, cnf: &Cnf) -> Result<Self> {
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

    /// A probe that keeps to `limits`.
    pub fn new(limits: &'a Limits, cnf: &Cnf) -> Result<Self> {
        let mut probe = Self::without_clauses(limits, cnf)?;
        let tidy = |clause: &[i32]| {
            Some(literals(clause)).and_then(|mut clause| Lit::tidy(&mut clause).then_some(clause))
        };
        let clauses = Vec::from_iter(cnf.clauses().filter_map(tidy));
        let systems = systems(&clauses);
        clauses.into_iter().try_for_each(|clause| probe.add(clause))?;
        for system in &systems {
            system.add_to(&mut probe.solver);
        }
        Ok(probe)
    }

    pub(crate) fn add(&mut self, mut clause: Vec<Lit>) -> Result<()> {
        if Lit::tidy(&mut clause) {
            self.solver.add_clause(&clause);
        }
        self.pace.spend(10 * clause.len() as u64)
    }

    pub(crate) fn solve(&mut self, assumptions: &[Lit]) -> Result<bool> {
        self.solver.backtrack(0);
        self.pace.solve(&mut self.solver, &self.variables, assumptions)
    }

    /// Those of the solution that was just found.
    pub(crate) fn values(&self) -> Vec<bool> {
        let is_true = |&var: &u32| self.solver.trail().is_true(Lit::new(var as usize, true));
        self.variables.iter().map(is_true).collect()
    }

    /// False if a search of so many steps proves that no solution has the assumed literals.
    pub fn may_have(&mut self, assumed: &[i32], steps: u64) -> Result<bool> {
        let Self { solver, variables, pace, .. } = self;
        solver.backtrack(0);
        let goal = Goal { variables, assumptions: &literals(assumed), steps };
        Ok(pace.search(solver, goal)? != Outcome::Unsatisfiable)
    }

    /// For each variable from 0: whether propagation leaves it a choice under the assumed literals.
    pub fn open_variables(&mut self, assumed: &[i32]) -> Vec<bool> {
        let Self { solver, variables, .. } = self;
        solver.backtrack(0);
        let holds = literals(assumed).into_iter().all(|literal| solver.decide(literal));
        variables.iter().map(|&var| holds && !solver.trail().is_assigned(var as usize)).collect()
    }

    /// For each of these sets of literals, whether some solution has it.
    pub fn possible(&mut self, cubes: &[Vec<i32>]) -> Result<Vec<bool>> {
        let cubes = Vec::from_iter(cubes.iter().map(|cube| literals(cube)));
        possible_cubes(&mut self.solver, &self.variables, &cubes, &mut self.pace)
    }
}
