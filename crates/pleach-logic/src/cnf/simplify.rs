//! Simplification that keeps the function: units, failed and equivalent literals, vivification.

use std::cmp::Reverse;

use pleach_base::Charge;
use pleach_core::{Manager, Result, make_room};
use pleach_frontier::Order;

use super::{Cnf, Lit, Propagator};

/// The propagation steps that simplification may take: this many, and as many for each literal.
const WORK: (u64, u64) = (30_000_000, 50);

/// Measured bytes for each variable and for each literal or clause: of simplifying a formula, and
/// of the orders, copies and indices that the racers make of its core.
const SIMPLIFYING_BYTES: [usize; 2] = [160, 64];
const RACING_BYTES: [usize; 2] = [400, 120];

/// The clauses that are left, over variables that are numbered anew.
pub(super) struct Core {
    /// The original number, from 0, of each variable.
    pub(super) variables: Vec<usize>,
    /// No clause has a variable twice.
    pub(super) clauses: Vec<Vec<Lit>>,
}

/// What became of an original variable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    /// It is in the core, or free.
    Kept,
    Fixed(bool),
    /// It equals a literal of an earlier variable.
    Equal(Lit),
}

/// A formula as a core, and variables that follow from the core's.
pub(super) struct Simplified {
    /// What is left to compile.
    pub(super) core: Core,
    pub(super) fates: Vec<Fate>,
    _charge: Charge,
}

struct Simplifier<'a> {
    manager: &'a Manager,
    fates: Vec<Fate>,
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
    fn substitute(&mut self, clauses: &mut Vec<Vec<Lit>>) {
        clauses.retain_mut(|clause| {
            let mut satisfied = false;
            clause.retain_mut(|literal| {
                *literal = self.representative(*literal);
                satisfied |= self.fates[literal.var()] == Fate::Fixed(literal.value());
                self.fates[literal.var()] == Fate::Kept
            });
            clause.sort_unstable();
            clause.dedup();
            !satisfied && clause.windows(2).all(|pair| pair[0] != !pair[1])
        });
        clauses.sort_unstable_by(|a, b| (Reverse(a.len()), a).cmp(&(Reverse(b.len()), b)));
        clauses.dedup();
    }

    fn has_work(&self, propagator: &Propagator, share: u64) -> Result<bool> {
        self.manager.limits().check()?;
        Ok(propagator.work < self.work_left / share)
    }

    /// Tries both values of each variable. What follows from both is a unit, and what follows with
    /// opposite signs is equivalent to the variable. Returns `None` if neither value is possible.
    fn probe(&self, propagator: &mut Propagator) -> Result<Option<Vec<(Lit, Lit)>>> {
        let (mut equal, mut tied) = (Vec::new(), vec![false; self.fates.len()]);
        for var in 0..self.fates.len() {
            if propagator.is_assigned(var) || tied[var] || self.fates[var] != Fate::Kept {
                continue;
            }
            if !self.has_work(propagator, 2)? {
                break;
            }
            let (probe, base) = (Lit::new(var, true), propagator.trail().len());
            let follow = propagator.assume(probe).then(|| propagator.trail()[base + 1..].to_vec());
            propagator.undo(base);
            let mut units = Vec::new();
            match follow {
                None => units.push(!probe),
                Some(_) if !propagator.assume(!probe) => units.push(probe),
                Some(follow) => {
                    units.extend(follow.iter().filter(|&&literal| propagator.is_true(literal)));
                    for &literal in follow.iter().filter(|&&literal| propagator.is_true(!literal)) {
                        equal.push((probe, literal));
                        tied[literal.var()] = true;
                    }
                }
            }
            propagator.undo(base);
            if !units.into_iter().all(|unit| propagator.assume(unit)) {
                return Ok(None);
            }
        }
        Ok(Some(equal))
    }

    /// Drops each clause that the others imply by propagation, and each literal that they rule out.
    fn vivify(&mut self, propagator: &mut Propagator) -> Result<Vec<Vec<Lit>>> {
        let (mut kept, base) = (Vec::new(), propagator.trail().len());
        for index in 0..propagator.clauses().len() {
            let mut clause = propagator.clauses()[index].clone();
            let (mut implied, length) = (false, clause.len());
            if self.has_work(propagator, 1)? {
                propagator.disabled[index] = true;
                clause.sort_unstable();
                clause.retain(|&literal| {
                    let needed = !propagator.is_true(!literal);
                    implied = implied || !propagator.assume(!literal);
                    needed
                });
                propagator.undo(base);
                propagator.disabled[index] = implied;
            }
            if !implied {
                self.changed |= clause.len() < length;
                kept.push(clause);
            }
        }
        Ok(kept)
    }

    /// One round. Returns `None` if the formula has no solution.
    fn round(&mut self, clauses: Vec<Vec<Lit>>) -> Result<Option<Vec<Vec<Lit>>>> {
        let size = (self.fates.len() + clauses.iter().map(Vec::len).sum::<usize>()) as u64;
        let Some(mut propagator) = Propagator::new(self.fates.len(), clauses) else {
            return Ok(None);
        };
        let Some(equal) = self.probe(&mut propagator)? else { return Ok(None) };
        self.changed = !equal.is_empty() || !propagator.trail().is_empty();
        let clauses = if self.changed {
            propagator.clauses().to_vec()
        } else {
            self.vivify(&mut propagator)?
        };
        for unit in propagator.trail() {
            self.fates[unit.var()] = Fate::Fixed(unit.value());
        }
        for (a, b) in equal {
            if propagator.is_assigned(a.var()) || propagator.is_assigned(b.var()) {
                continue;
            }
            let (a, b) = (self.representative(a), self.representative(b));
            if a == !b {
                return Ok(None);
            } else if a != b {
                self.fates[a.max(b).var()] = Fate::Equal(a.min(b).signed(a.max(b).value()));
            }
        }
        self.work_left = self.work_left.saturating_sub(propagator.work + 4 * size);
        Ok(Some(clauses))
    }
}

impl Simplified {
    /// Simplifies to a fixpoint, or until a budget of steps is spent. With [`Order::Input`], every
    /// variable stays in the core, in its place.
    pub(super) fn new(manager: &Manager, cnf: &Cnf, order: Order) -> Result<Self> {
        manager.limits().report("simplifying", 0, 0);
        make_room(manager);
        let bytes = |[variable, literal]: [usize; 2], variables: usize, literals: usize| {
            variable * variables + literal * literals
        };
        let mut charge = manager.limits().memory().reserve(bytes(
            SIMPLIFYING_BYTES,
            cnf.variables,
            cnf.literals.len(),
        ))?;
        let literal = |&number: &i32| Lit::new(number.unsigned_abs() as usize - 1, number > 0);
        let mut clauses: Vec<Vec<Lit>> =
            cnf.clauses().map(|clause| clause.iter().map(literal).collect()).collect();
        let (fates, work_left) =
            (vec![Fate::Kept; cnf.variables], WORK.0 + WORK.1 * cnf.literals.len() as u64);
        let mut simplifier = Simplifier { manager, fates, work_left, changed: true };
        simplifier.substitute(&mut clauses);
        while simplifier.changed && simplifier.work_left > 0 {
            clauses = simplifier.round(clauses)?.unwrap_or_else(|| {
                simplifier.changed = false;
                vec![Vec::new()]
            });
            simplifier.substitute(&mut clauses);
        }
        for var in 0..cnf.variables {
            let found = simplifier.representative(Lit::new(var, true));
            if let Fate::Fixed(value) = simplifier.fates[found.var()] {
                simplifier.fates[var] = Fate::Fixed(value == found.value());
            }
        }
        let mut fates = simplifier.fates;
        let core = match order {
            Order::Input => Core::whole(clauses, &mut fates),
            _ => Core::renumbered(clauses, fates.len()),
        };
        let literals = core.clauses.iter().map(|clause| clause.len() + 1).sum();
        charge.set(
            bytes(SIMPLIFYING_BYTES, cnf.variables, 0)
                + bytes(RACING_BYTES, core.variables.len(), literals),
        )?;
        Ok(Self { core, fates, _charge: charge })
    }

    /// The variables that are neither in the core nor follow from others. Each doubles the count.
    pub(super) fn free_variables(&self) -> usize {
        self.fates.iter().filter(|&&fate| fate == Fate::Kept).count() - self.core.variables.len()
    }
}

impl Core {
    /// Over all variables, with their fates as clauses again.
    fn whole(mut clauses: Vec<Vec<Lit>>, fates: &mut [Fate]) -> Self {
        for (var, fate) in fates.iter_mut().enumerate() {
            let this = Lit::new(var, true);
            match std::mem::replace(fate, Fate::Kept) {
                Fate::Kept => {}
                Fate::Fixed(value) => clauses.push(vec![this.signed(value)]),
                Fate::Equal(other) => clauses.extend([vec![other, !this], vec![!other, this]]),
            }
        }
        Self { variables: (0..fates.len()).collect(), clauses }
    }

    /// Over only the variables that the clauses have.
    fn renumbered(clauses: Vec<Vec<Lit>>, count: usize) -> Self {
        let mut variables: Vec<usize> =
            clauses.iter().flatten().map(|literal| literal.var()).collect();
        variables.sort_unstable();
        variables.dedup();
        Self::over(clauses, count, variables)
    }

    fn over(mut clauses: Vec<Vec<Lit>>, count: usize, variables: Vec<usize>) -> Self {
        let mut numbers = vec![0; count];
        for (new, &old) in variables.iter().enumerate() {
            numbers[old] = new;
        }
        for literal in clauses.iter_mut().flatten() {
            *literal = Lit::new(numbers[literal.var()], literal.value());
        }
        Self { variables, clauses }
    }

    /// The same clauses with the variables in `order`, and the deepest literal of each first.
    pub(super) fn reordered(&self, order: &[u32]) -> Self {
        let order = order.iter().map(|&var| var as usize).collect();
        let mut core = Self::over(self.clauses.clone(), self.variables.len(), order);
        for var in core.variables.iter_mut() {
            *var = self.variables[*var];
        }
        for clause in core.clauses.iter_mut() {
            clause.sort_unstable_by(|a, b| b.cmp(a));
        }
        core
    }
}
