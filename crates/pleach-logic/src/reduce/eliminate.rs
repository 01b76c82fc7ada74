//! Resolving variables away.
//!
//! That keeps the count if the variable is hidden, or if the other counted variables define it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use pleach_core::Result;
use pleach_sat::Lit;

use super::occurrences::Occurrences;
use super::oracle::Oracle;
use super::{Role, gate};
use crate::cnf::Clauses;
use crate::pace::Pace;

/// The most pairs of clauses that are resolved for one variable. With more, the resolvents can hardly be as few as the clauses.
const MOST_PAIRS: usize = 2000;

/// No resolvent may have more literals than this, or than its longer parent.
const LONGEST: usize = 12;

/// The variables of a longer clause stay. To read it for each of them would take quadratic time.
const LONGEST_READ: usize = 1000;

pub(super) struct Eliminator<'a> {
    pub(super) clauses: Occurrences,
    pub(super) roles: &'a mut [Role],
    /// Settles what no gate does.
    pub(super) oracle: Option<&'a mut Oracle>,
    /// By how many clauses the formula may grow for each variable.
    pub(super) growth: usize,
    /// The last of the roles whose variables may go.
    pub(super) highest: Role,
}

/// The resolvent of two sorted clauses, unless it is always true.
fn resolve(var: usize, a: &[Lit], b: &[Lit]) -> Option<Vec<Lit>> {
    let mut both = Vec::from_iter(a.iter().chain(b).copied().filter(|lit| lit.var() != var));
    Lit::tidy(&mut both).then_some(both)
}

impl Eliminator<'_> {
    fn sides(&self, var: usize) -> [&[u32]; 2] {
        [false, true].map(|value| self.clauses.with(Lit::new(var, value)))
    }

    fn pairs(&self, var: usize) -> usize {
        self.sides(var).map(<[u32]>::len).into_iter().product()
    }

    fn occurs(&self, var: usize) -> bool {
        self.clauses.of(var).next().is_some()
    }

    /// The clauses that would replace those of `var`, if they are few and short enough. Where it has a
    /// gate, the resolvents of two other clauses follow from the rest.
    fn resolvents(&self, var: usize, gate: Option<&[usize]>, work: &mut u64) -> Option<Clauses> {
        let [negative, positive] = self.sides(var);
        let is_needed = |id: u32| gate.is_none_or(|gate| gate.contains(&(id as usize)));
        let mut resolvents = Vec::new();
        for &a in negative {
            for &b in positive.iter().filter(|&&b| is_needed(a) || is_needed(b)) {
                let (a, b) = (self.clauses.clause(a), self.clauses.clause(b));
                *work += 8 + (a.len() + b.len()) as u64;
                let Some(resolvent) = resolve(var, a, b) else { continue };
                if resolvent.len() > LONGEST.max(a.len()).max(b.len())
                    || resolvents.len() == negative.len() + positive.len() + self.growth
                {
                    return None;
                }
                resolvents.push(resolvent);
            }
        }
        Some(resolvents)
    }

    fn try_to_eliminate(&mut self, var: usize, pace: &mut Pace<'_>) -> Result<()> {
        if self.clauses.of(var).any(|(_, clause)| clause.len() > LONGEST_READ) {
            return Ok(());
        }
        let is_counted = self.roles[var] == Role::Counted;
        let may_define = |(_, clause): &(usize, &[Lit])| {
            !is_counted || clause.iter().all(|it| self.roles[it.var()] != Role::Hidden)
        };
        let mut work = 0;
        let gate = gate::find(var, self.clauses.of(var).filter(may_define), &mut work);
        let is_in_doubt = is_counted && gate.is_none();
        if is_in_doubt && !self.clauses.of(var).all(|clause| may_define(&clause)) {
            return pace.spend(work);
        }
        let may_be_defined = |oracle: &Oracle| oracle.may_be_defined(var, &self.clauses);
        let has_hope = !is_in_doubt || self.oracle.as_deref().is_some_and(may_be_defined);
        let resolvents =
            has_hope.then(|| self.resolvents(var, gate.as_deref(), &mut work)).flatten();
        pace.spend(work + std::mem::take(&mut self.clauses.work))?;
        let Some(resolvents) = resolvents else { return Ok(()) };
        if is_in_doubt
            && let Some(oracle) = &mut self.oracle
            && !oracle.is_defined(var, &self.clauses, pace)?
        {
            return Ok(());
        }
        for id in self.sides(var).concat() {
            let is_defining =
                is_counted && gate.as_ref().is_none_or(|gate| gate.contains(&(id as usize)));
            // What defines a counted variable takes its place in telling solutions apart.
            for literal in self.clauses.remove(id).into_iter().filter(|_| is_defining) {
                self.roles[literal.var()] = self.roles[literal.var()].max(Role::Counted);
            }
        }
        for resolvent in resolvents {
            self.clauses.add(resolvent);
        }
        self.roles[var] = Role::Eliminated;
        Ok(())
    }

    /// Eliminates the cheapest variables first, until none is left that may go or `steps` are spent.
    pub(super) fn run(&mut self, steps: u64, pace: &mut Pace<'_>) -> Result<()> {
        let end = pace.steps() + steps;
        let mut queue = BinaryHeap::new();
        let mut is_due = vec![false; self.roles.len()];
        self.clauses.touched = (0..self.roles.len() as u32).collect();
        while pace.steps() < end {
            let mut touched = std::mem::take(&mut self.clauses.touched);
            touched.sort_unstable();
            touched.dedup();
            for var in touched.into_iter().map(|var| var as usize) {
                let may_go = self.roles[var] <= self.highest;
                if may_go && self.occurs(var) && self.pairs(var) <= MOST_PAIRS {
                    is_due[var] = true;
                    queue.push(Reverse((self.pairs(var), var)));
                }
            }
            let Some(Reverse((pairs, var))) = queue.pop() else { break };
            if pairs == self.pairs(var) && std::mem::take(&mut is_due[var]) && self.occurs(var) {
                self.try_to_eliminate(var, pace)?;
            }
        }
        Ok(())
    }
}
