//! For a caller that runs the loop of a search itself, with [`Solver::propagate`], [`Solver::learn`] and
//! [`Solver::branch`], and goes back only with [`Solver::jump_back`].

use crate::{Lit, Propagator, Solver};

impl Solver {
    /// Has [`most_active`](Self::most_active) offer a variable, as if it had been in so many recent conflicts.
    pub fn rank(&mut self, var: usize, conflicts: f32) {
        self.activity.rank_one(var, conflicts);
    }

    /// The most active variable that has no value, with the one that it last had. It is offered again only
    /// after it has lost a value.
    #[inline]
    pub fn most_active(&mut self) -> Option<Lit> {
        loop {
            let var = self.activity.take_or_resting()?;
            if !self.trail.is_assigned(var) {
                return Some(Lit::new(var, self.phases[var]));
            }
        }
    }

    /// The decisions that imply a true literal.
    pub fn decisions_behind(&mut self, literal: Lit, outside: &mut impl Propagator) -> &[Lit] {
        self.core.clear();
        self.find_core(!literal, outside);
        &self.core[1..]
    }

    /// The literals that a true one implies by a clause of two.
    #[inline]
    pub fn implied_by(&self, literal: Lit) -> &[Lit] {
        self.clauses.implied_by(literal)
    }

    /// The clause that propagation has just found false.
    pub fn conflict(&self) -> &[Lit] {
        &self.conflict
    }

    /// The clause that was just learnt, and the number of its levels.
    #[inline]
    pub fn last_learnt(&self) -> (&[Lit], usize) {
        (&self.analysis.clause, self.analysis.levels.len())
    }

    /// For each variable: whether some clause of two or more literals has it.
    pub fn used_variables(&self) -> Vec<bool> {
        self.clauses.used_variables()
    }
}
