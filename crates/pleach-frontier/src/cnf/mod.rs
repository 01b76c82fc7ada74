//! Formulas in conjunctive normal form, and their compilation.
//!
//! The formula is simplified, two builders race on what is left, each in the order that suits it,
//! and the removed variables are put back.

mod bottom_up;
mod propagator;
mod race;
mod restore;
mod simplify;
mod top_down;

use pleach_core::{Diagram, Error, Kind, MAX_VARS, Manager, Result, Var, require};
pub use propagator::{Lit, Propagator};
pub use race::{Built, Racer, Rival, race};
pub use simplify::{Core, Simplified};

use crate::Order;

/// A conjunction of clauses over the variables `1..=n`. A negative number is a negated variable.
///
/// ```
/// # use pleach_core::{BddKind, Manager};
/// # use pleach_frontier::{Order, cnf::Cnf};
/// let mut cnf = Cnf::new(3)?;
/// cnf.add_clause(&[1, -2])?;
/// let compiled = cnf.compile::<BddKind>(&Manager::new(), Order::Auto)?;
/// assert_eq!(compiled.diagram.count()?, 6u8.into());
/// # Ok::<(), pleach_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cnf {
    variables: usize,
    /// Each clause, followed by 0.
    literals: Vec<i32>,
    clauses: usize,
}

/// The result of [`Cnf::compile`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CompiledCnf<K: Kind> {
    /// The formula's solutions.
    pub diagram: Diagram<K>,
    /// The manager's variable for each of the formula's: variable 1 comes first.
    pub variables: Vec<Var>,
}

impl Cnf {
    /// The formula with no clauses. Fails if no manager could hold that many variables.
    pub fn new(variables: usize) -> Result<Self> {
        if variables > MAX_VARS {
            return Err(Error::too_large("variables", MAX_VARS as u64));
        }
        Ok(Self { variables, ..Self::default() })
    }

    /// Adds a clause. Fails if a literal is zero or names a variable past the last.
    pub fn add_clause(&mut self, literals: &[i32]) -> Result<()> {
        for literal in literals {
            let (variable, last) = (literal.unsigned_abs() as usize, self.variables);
            require!((1..=last).contains(&variable), "{literal} is not a literal of 1 to {last}");
        }
        self.literals.extend(literals.iter().chain(&[0]));
        self.clauses += 1;
        Ok(())
    }

    /// The number of variables, those in no clause included.
    pub fn variable_count(&self) -> usize {
        self.variables
    }

    /// The number of clauses.
    pub fn clause_count(&self) -> usize {
        self.clauses
    }

    /// The clauses, as they were added.
    pub fn clauses(&self) -> impl Iterator<Item = &[i32]> {
        self.literals.split(|&literal| literal == 0).take(self.clauses)
    }

    /// Declares the formula's variables in `manager`, below any others, and builds its diagram.
    /// They may stay declared if a limit stops the call, so try again in a new manager.
    pub fn compile<K: Kind>(&self, manager: &Manager, order: Order) -> Result<CompiledCnf<K>> {
        let simplified = Simplified::new(manager, self, order)?;
        let built = race(manager, &simplified.core, order, Ok, None)?;
        restore::restore(manager, &simplified, &built)
    }
}
