//! Preprocessing that keeps the count but not the function: the backbone, and resolving away the variables
//! that are hidden or that others define.

mod eliminate;
mod gate;
mod occurrences;
mod oracle;
mod parity;
mod promote;
mod sparsify;
mod support;

use eliminate::Eliminator;
use occurrences::Occurrences;
use oracle::Oracle;
use pleach_core::Result;
use pleach_sat::Lit;

use crate::cnf::{Core, Fate, simplify, variables_of};
use crate::pace::Pace;

/// The steps of each stage: so many, and more for each literal.
const STEPS: u64 = 20_000_000;
const STEPS_PER_LITERAL: u64 = 100;

/// What a variable is to the result. Variables that are equal have the last of their roles in this list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    /// Its values do not tell solutions apart.
    Hidden,
    /// Nor do they, but the counted variables define it. So it may be counted too, or go like a hidden one.
    Defined,
    /// They do, but nothing else depends on which it has.
    Counted,
    /// The result depends on its value, so it must stay.
    Pinned,
    /// It was resolved away.
    Eliminated,
}

/// By how many clauses the formula may grow for each variable that goes, at the most.
const GROWTH: usize = 16;

/// A formula with as many solutions over its counted variables as the one that it came from.
#[derive(Clone)]
pub(crate) struct Reduced {
    clauses: Vec<Vec<Lit>>,
    pub(crate) fates: Vec<Fate>,
    /// That of a variable which is kept is also that of those which equal it.
    pub(crate) roles: Vec<Role>,
    /// The variables that tell solutions apart, in order.
    pub(crate) shown: Vec<usize>,
}

impl Reduced {
    pub(crate) fn new(core: &Core, fates: &[Fate], roles: Vec<Role>, shown: Vec<usize>) -> Self {
        let original = |literal: &Lit| Lit::new(core.variables[literal.var()], literal.value());
        let clauses =
            core.clauses.iter().map(|clause| clause.iter().map(original).collect()).collect();
        let mut this = Self { clauses, fates: fates.to_vec(), roles, shown };
        this.merge_roles();
        this
    }

    pub(crate) fn core(&self) -> Core {
        Core::renumbered(self.clauses.clone(), self.fates.len())
    }

    /// Those that are in any clause, in order.
    pub(crate) fn variables(&self) -> Vec<u32> {
        variables_of(&self.clauses)
    }

    fn merge_roles(&mut self) {
        for (var, fate) in self.fates.iter().enumerate() {
            if let Fate::Equal(leader) = fate {
                self.roles[leader.var()] = self.roles[leader.var()].max(self.roles[var]);
            }
        }
    }

    /// Whether any variable of the clauses has this role.
    fn has(&self, role: Role) -> bool {
        self.clauses.iter().flatten().any(|literal| self.roles[literal.var()] == role)
    }

    fn steps(&self) -> u64 {
        STEPS + STEPS_PER_LITERAL * self.clauses.iter().map(Vec::len).sum::<usize>() as u64
    }

    fn simplify(&mut self, steps: u64, pace: &Pace<'_>) -> Result<()> {
        self.clauses =
            simplify(pace.limits, &mut self.fates, std::mem::take(&mut self.clauses), steps)?;
        self.merge_roles();
        Ok(())
    }

    /// Returns whether any variable went.
    fn eliminate(
        &mut self,
        oracle: Option<&mut Oracle>,
        (growth, highest): (usize, Role),
        pace: &mut Pace<'_>,
    ) -> Result<bool> {
        let (steps, before) = (2 * self.steps(), self.roles.clone());
        let clauses = Occurrences::new(self.roles.len(), std::mem::take(&mut self.clauses));
        let mut eliminator =
            Eliminator { clauses, roles: &mut self.roles, oracle, growth, highest };
        eliminator.run(steps, pace)?;
        self.clauses = eliminator.clauses.into_clauses();
        Ok(self.roles != before)
    }

    /// Does what needs no search.
    pub(crate) fn by_gates(&mut self, pace: &mut Pace<'_>) -> Result<()> {
        pace.limits.report("simplifying", 0, 0);
        if self.eliminate_in_xors(pace)? {
            self.simplify(self.steps() / 8, pace)?;
        }
        if self.has(Role::Hidden) {
            self.promote_by_gates(pace)?;
        }
        if self.eliminate(None, (0, Role::Counted), pace)? {
            self.simplify(self.steps() / 8, pace)?;
        }
        Ok(())
    }

    /// Does what needs one.
    pub(crate) fn by_search(&mut self, pace: &mut Pace<'_>) -> Result<()> {
        pace.limits.report("simplifying", 0, 0);
        let steps = self.steps();
        let units = Oracle::new(self.roles.len(), &self.clauses, steps).backbone(pace)?;
        if !units.is_empty() {
            self.clauses.extend(units);
            self.simplify(steps, pace)?;
        }
        self.promote_by_search(steps, pace)?;
        self.eliminate_hidden(steps, pace)?;
        self.eliminate_defined(0, steps, pace).map(drop)
    }

    /// Lets the formula grow ever more for each hidden variable that goes, and thins it out in between.
    fn eliminate_hidden(&mut self, steps: u64, pace: &mut Pace<'_>) -> Result<()> {
        for growth in [0, 2, 4, 8, GROWTH] {
            if !self.has(Role::Hidden) && !self.has(Role::Defined) {
                return Ok(());
            }
            if self.eliminate(None, (growth, Role::Defined), pace)? || growth == 0 {
                self.simplify(steps, pace)?;
                self.sparsify(steps, pace)?;
            }
        }
        self.promote_by_search(steps, pace)
    }

    /// Eliminates with an oracle's help, in up to two rounds. Returns whether any variable went.
    fn eliminate_defined(
        &mut self,
        growth: usize,
        steps: u64,
        pace: &mut Pace<'_>,
    ) -> Result<bool> {
        for round in 0..2 {
            let mut oracle = Oracle::new(self.roles.len(), &self.clauses, steps);
            if !self.eliminate(Some(&mut oracle), (growth, Role::Counted), pace)? {
                return Ok(round > 0);
            }
            self.simplify(steps, pace)?;
        }
        Ok(true)
    }

    /// The same formula with fewer variables and more clauses, unless no more can go.
    pub(crate) fn denser(&self, pace: &mut Pace<'_>) -> Result<Option<Self>> {
        let mut denser = self.clone();
        Ok(denser.eliminate_defined(GROWTH, self.steps(), pace)?.then_some(denser))
    }
}
