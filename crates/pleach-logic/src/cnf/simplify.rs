//! Simplification that keeps the function: units, failed and equivalent literals, vivification.

use std::cmp::Reverse;

use pleach_base::Charge;
use pleach_core::{Limits, Manager, Result, make_room};
use pleach_frontier::Order;
use pleach_sat::{ClauseId, Lit, Solver};

use super::{Cnf, Core, literals};
use crate::footprint::Footprint;

/// The propagation steps that simplification may take: so many, and more for each literal.
const STEPS: u64 = 30_000_000;
const STEPS_PER_LITERAL: u64 = 50;

/// Measured bytes for each variable and for each literal or clause: of simplifying a formula, and
/// of the orders, copies and indices that the racers make of its core.
const SIMPLIFYING_BYTES: Footprint = Footprint { variable: 160, literal: 64 };
const RACING_BYTES: Footprint = Footprint { variable: 400, literal: 120 };

pub(crate) type Clauses = Vec<Vec<Lit>>;

/// What became of an original variable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fate {
    /// It is in the core, or free.
    Kept,
    Fixed(bool),
    /// It equals a literal of an earlier variable.
    Equal(Lit),
}

/// A formula as a core, and variables that follow from the core's.
pub(crate) struct Simplified {
    /// What is left to compile.
    pub(crate) core: Core,
    pub(crate) fates: Vec<Fate>,
    _charge: Charge,
}

/// Simplifies to a fixpoint, or until `steps` are spent. Each variable that equals another then names
/// one that is kept. A formula with no solution may be left as one empty clause.
pub(crate) fn simplify(
    limits: &Limits,
    fates: &mut [Fate],
    mut clauses: Clauses,
    steps: u64,
) -> Result<Clauses> {
    let mut simplifier = Simplifier { limits, fates, work_left: steps, changed: true };
    simplifier.substitute(&mut clauses);
    while simplifier.changed && simplifier.work_left > 0 {
        clauses = simplifier.round(clauses)?.unwrap_or_else(|| {
            simplifier.changed = false;
            vec![Vec::new()]
        });
        simplifier.substitute(&mut clauses);
    }
    for var in 0..simplifier.fates.len() {
        let found = simplifier.representative(Lit::new(var, true));
        if let Fate::Fixed(value) = simplifier.fates[found.var()] {
            simplifier.fates[var] = Fate::Fixed(value == found.value());
        }
    }
    Ok(clauses)
}

struct Simplifier<'a> {
    limits: &'a Limits,
    fates: &'a mut [Fate],
    work_left: u64,
    changed: bool,
}

impl Simplifier<'_> {
    /// The literal of a variable that equals no other, which `literal` equals.
    fn representative(&mut self, literal: Lit) -> Lit {
        let mut found = literal;
        while let Fate::Equal(other) = self.fates[found.var()] {
            found = other.signed(found.value());
        }
        let mut step = literal;
        while let Fate::Equal(other) = self.fates[step.var()] {
            self.fates[step.var()] = Fate::Equal(found.signed(step.value()));
            step = other.signed(step.value());
        }
        found
    }

    /// Puts in what is known, and drops satisfied and repeated clauses.
    fn substitute(&mut self, clauses: &mut Clauses) {
        clauses.retain_mut(|clause| {
            let mut satisfied = false;
            clause.retain_mut(|literal| {
                *literal = self.representative(*literal);
                satisfied |= self.fates[literal.var()] == Fate::Fixed(literal.value());
                self.fates[literal.var()] == Fate::Kept
            });
            !satisfied && Lit::tidy(clause)
        });
        clauses.sort_unstable_by(|a, b| (Reverse(a.len()), a).cmp(&(Reverse(b.len()), b)));
        clauses.dedup();
    }

    fn has_work(&self, solver: &Solver, share: u64) -> Result<bool> {
        self.limits.check()?;
        Ok(solver.work() < self.work_left / share)
    }

    /// Tries both values of each variable. What follows from both is a unit, and what follows with
    /// opposite signs is equivalent to the variable.
    fn probe(&self, solver: &mut Solver) -> Result<Vec<(Lit, Lit)>> {
        let (mut equal, mut tied) = (Vec::new(), vec![false; self.fates.len()]);
        for var in 0..self.fates.len() {
            if solver.trail().is_assigned(var) || tied[var] || self.fates[var] != Fate::Kept {
                continue;
            }
            if solver.is_refuted() || !self.has_work(solver, 2)? {
                break;
            }
            let (probe, base) = (Lit::new(var, true), solver.trail().literals().len());
            let follow =
                solver.decide(probe).then(|| solver.trail().literals()[base + 1..].to_vec());
            solver.backtrack(0);
            let mut units = Vec::new();
            match follow {
                None => units.push(!probe),
                Some(_) if !solver.decide(!probe) => units.push(probe),
                Some(follow) => {
                    let trail = solver.trail();
                    units.extend(follow.iter().filter(|&&literal| trail.is_true(literal)));
                    for &literal in follow.iter().filter(|&&literal| trail.is_true(!literal)) {
                        equal.push((probe, literal));
                        tied[literal.var()] = true;
                    }
                }
            }
            solver.backtrack(0);
            for unit in units {
                solver.add_clause(&[unit]);
            }
        }
        Ok(equal)
    }

    /// Drops each clause that the others imply by propagation, and each literal that they rule out. The
    /// solver has the clauses under `ids`, and no unit.
    fn vivify(&mut self, solver: &mut Solver, all: Clauses, ids: Vec<ClauseId>) -> Result<Clauses> {
        let mut kept = Vec::new();
        for (clause, id) in all.into_iter().zip(ids) {
            if !self.has_work(solver, 1)? {
                kept.push(clause);
                continue;
            }
            solver.remove_clause(id);
            let (mut implied, mut shorter) = (false, clause.clone());
            shorter.retain(|&literal| {
                let needed = !solver.trail().is_true(!literal);
                implied = implied || !solver.decide(!literal);
                needed
            });
            solver.backtrack(0);
            if !implied {
                solver.add_clause(&clause);
                self.changed |= shorter.len() < clause.len();
                kept.push(shorter);
            }
        }
        Ok(kept)
    }

    /// One round. Returns `None` if the formula has no solution.
    fn round(&mut self, mut clauses: Clauses) -> Result<Option<Clauses>> {
        let size = (self.fates.len() + clauses.iter().map(Vec::len).sum::<usize>()) as u64;
        let mut solver = Solver::new(self.fates.len());
        let ids = clauses.iter().filter_map(|clause| solver.add_clause(clause)).collect();
        let equal = self.probe(&mut solver)?;
        if solver.is_refuted() {
            return Ok(None);
        }
        self.changed = !equal.is_empty() || !solver.trail().literals().is_empty();
        if !self.changed {
            clauses = self.vivify(&mut solver, clauses, ids)?;
        }
        let trail = solver.trail();
        for unit in trail.literals() {
            self.fates[unit.var()] = Fate::Fixed(unit.value());
        }
        for (a, b) in equal {
            if trail.is_assigned(a.var()) || trail.is_assigned(b.var()) {
                continue;
            }
            let (a, b) = (self.representative(a), self.representative(b));
            if a == !b {
                return Ok(None);
            } else if a != b {
                self.fates[a.max(b).var()] = Fate::Equal(a.min(b).signed(a.max(b).value()));
            }
        }
        self.work_left = self.work_left.saturating_sub(solver.work() + 4 * size);
        Ok(Some(clauses))
    }
}

impl Simplified {
    /// Simplifies to a fixpoint, or until a budget of steps is spent. With [`Order::Input`], every
    /// variable stays in the core, in its place.
    pub(crate) fn new(manager: &Manager, cnf: &Cnf, order: Order) -> Result<Self> {
        let (limits, size) = (manager.limits(), cnf.literals.len());
        limits.report("simplifying", 0, 0);
        make_room(manager);
        let mut charge = limits.memory().reserve(SIMPLIFYING_BYTES.of(cnf.variables, size))?;
        let mut fates = vec![Fate::Kept; cnf.variables];
        let steps = STEPS + STEPS_PER_LITERAL * size as u64;
        let clauses = simplify(limits, &mut fates, cnf.clauses().map(literals).collect(), steps)?;
        let core = match order {
            Order::Input => Core::whole(clauses, &mut fates),
            _ => Core::renumbered(clauses, fates.len()),
        };
        let racing =
            RACING_BYTES.of(core.variables.len(), core.literal_count() + core.clauses.len());
        charge.set(SIMPLIFYING_BYTES.of(cnf.variables, 0) + racing)?;
        Ok(Self { core, fates, _charge: charge })
    }
}
