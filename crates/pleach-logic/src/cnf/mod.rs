//! Formulas in conjunctive normal form, and their diagrams.
//!
//! The formula is simplified, two builders race on what is left, each in the order that suits it,
//! and the removed variables are put back.

mod bottom_up;
mod core;
mod projection;
mod race;
mod restore;
mod simplify;
mod top_down;
mod track;

pub(crate) use self::core::Core;
use pleach_base::{Map, Set};
use pleach_core::{Diagram, Error, Kind, MAX_VARS, Manager, Result, Var, check_distinct, require};
use pleach_frontier::Order;
use pleach_sat::Lit;
pub(crate) use projection::project;
pub(crate) use race::{build, first_steps};
pub(crate) use simplify::{Clauses, Fate, Simplified, simplify};
pub(crate) use track::Built;

use crate::parity::add_xor;
use crate::{Dnnf, Formula};

/// A conjunction of clauses over the variables `1..=n`. A negative number is a negated variable.
///
/// ```
/// # use pleach_core::{BddKind, Manager};
/// # use pleach_frontier::Order;
/// # use pleach_logic::Cnf;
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

/// The literals of DIMACS numbers.
pub(crate) fn literals(numbers: &[i32]) -> Vec<Lit> {
    numbers.iter().copied().map(Lit::from_dimacs).collect()
}

/// The DIMACS numbers of literals.
pub(crate) fn numbers(literals: &[Lit]) -> Vec<i32> {
    literals.iter().map(|literal| literal.to_dimacs()).collect()
}

/// The variables that are in any clause, in order.
pub(crate) fn variables_of(clauses: &[Vec<Lit>]) -> Vec<u32> {
    let mut variables =
        Vec::from_iter(clauses.iter().flatten().map(|literal| literal.var() as u32));
    variables.sort_unstable();
    variables.dedup();
    variables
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
            require!(
                variable > 0,
                "0 is not a literal: variables count from 1, and a clause needs no 0 at its end"
            );
            require!((1..=last).contains(&variable), "{literal} is not a literal of 1 to {last}");
        }
        self.literals.extend(literals.iter().chain(&[0]));
        self.clauses += 1;
        Ok(())
    }

    /// Adds clauses that have an odd number of these literals true. Any variables that it gains come last, and the others define them.
    #[doc(hidden)]
    pub fn add_xor(&mut self, xor: &[i32]) -> Result<()> {
        let (mut variables, mut clauses) = (self.variables, Vec::new());
        add_xor(literals(xor), &mut variables, &mut clauses);
        self.variables = Self::new(variables)?.variables;
        clauses.iter().try_for_each(|clause| self.add_clause(&numbers(clause)))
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

    /// The formula's solutions as a decision-DNNF, which can succeed where [`compile`](Self::compile) cannot. The
    /// manager lends only its limits.
    pub fn to_dnnf(&self, manager: &Manager) -> Result<Dnnf> {
        Formula::new(self).dnnf(manager)
    }

    /// Declares the formula's variables in `manager`, below any others, and builds its diagram.
    /// They may stay declared if a limit stops the call, so try again in a new manager.
    pub fn compile<K: Kind>(&self, manager: &Manager, order: Order) -> Result<CompiledCnf<K>> {
        let (diagram, variables) = Formula::new(self).diagram(K::VALUE, manager, order)?;
        Ok(CompiledCnf { diagram: diagram.into_kind(), variables })
    }

    /// The formula's diagram over Boolean variables that are declared already, in whatever order they
    /// have. Variable 1 of the formula is the first of `variables`.
    ///
    /// ```
    /// # use pleach_core::{Bdd, Manager};
    /// # use pleach_logic::Cnf;
    /// let dd = Manager::new();
    /// let ((a, is_a), (b, is_b)) = (dd.bool_var()?, dd.bool_var()?);
    /// let mut cnf = Cnf::new(2)?;
    /// cnf.add_clause(&[-1, 2])?;
    /// let built: Bdd = cnf.build(&dd, &[b, a])?;
    /// assert_eq!(built, is_b.implies(&is_a)?);
    /// # Ok::<(), pleach_core::Error>(())
    /// ```
    pub fn build<K: Kind>(&self, manager: &Manager, variables: &[Var]) -> Result<Diagram<K>> {
        let (given, wanted) = (variables.len(), self.variables);
        require!(given == wanted, "{given} variables were given for a formula of {wanted}");
        check_distinct(variables)?;
        let listed: Set<Var> = variables.iter().copied().collect();
        let mut by_level = manager.variables();
        by_level.retain(|var| var.size() == 2 && listed.contains(var));
        let numbers: Map<Var, i32> = by_level.iter().copied().zip(1..).collect();
        for var in variables {
            require!(numbers.contains_key(var), "{var} is not a Boolean variable of this manager");
        }
        let mut renumbered = self.clone();
        for literal in renumbered.literals.iter_mut().filter(|literal| **literal != 0) {
            *literal = literal.signum() * numbers[&variables[literal.unsigned_abs() as usize - 1]];
        }
        let simplified = Simplified::new(manager, &renumbered, Order::Input)?;
        let built = build(manager, &simplified.core, Order::Input)?;
        Ok(simplified.restore(K::VALUE, manager, &built, Some(by_level))?.0.into_kind())
    }
}
