//! The literals that are true, in the order in which they became so, each with its reason.

use crate::Lit;

/// Why a literal is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    Decision,
    /// It is a clause on its own.
    Unit,
    /// A clause of it and this literal, which is false.
    Binary(Lit),
    /// The clause at this place, which has it first.
    Long(u32),
    /// The outside propagator says why when it is asked.
    Outside,
    /// It has said so, and the solver keeps that by the literal's place.
    Explained,
}

#[derive(Clone, Copy)]
pub(crate) struct Origin {
    pub(crate) level: u32,
    pub(crate) place: u32,
    pub(crate) reason: Reason,
}

/// A partial assignment. Each decision starts a level.
#[derive(Clone, Default)]
pub struct Trail {
    /// For each literal.
    truth: Vec<bool>,
    pub(crate) origins: Vec<Origin>,
    pub(crate) literals: Vec<Lit>,
    /// Where each level but level 0 starts.
    starts: Vec<u32>,
    /// The literals whose clauses have been visited.
    pub(crate) propagated: usize,
    /// The literals that have stood since the outside propagator last ended a run.
    pub(crate) announced: usize,
}

impl Trail {
    pub(crate) fn grow_to(&mut self, variables: usize) {
        self.truth.resize(2 * variables, false);
        self.origins.resize(variables, Origin { level: 0, place: 0, reason: Reason::Decision });
    }

    /// Whether a literal is on the trail.
    #[inline(always)]
    pub fn is_true(&self, literal: Lit) -> bool {
        self.truth[literal.index()]
    }

    /// Whether either of a variable's literals is.
    #[inline(always)]
    pub fn is_assigned(&self, var: usize) -> bool {
        self.truth[2 * var + 1] | self.truth[2 * var]
    }

    /// The true literals, oldest first.
    #[inline]
    pub fn literals(&self) -> &[Lit] {
        &self.literals
    }

    /// The number of decisions.
    #[inline]
    pub fn level(&self) -> usize {
        self.starts.len()
    }

    /// The true literals of all levels up to `level`.
    #[inline]
    pub fn up_to(&self, level: usize) -> &[Lit] {
        &self.literals[..self.starts.get(level).map_or(self.literals.len(), |&end| end as usize)]
    }

    /// For an outside propagator: makes a literal true whose variable has no value.
    #[inline]
    pub fn imply(&mut self, literal: Lit) {
        self.push(literal, Reason::Outside);
    }

    /// The same, where one true literal is the whole reason.
    #[inline]
    pub fn imply_by(&mut self, literal: Lit, cause: Lit) {
        self.push(literal, Reason::Binary(!cause));
    }

    /// For an outside propagator: adds a variable, and returns its positive literal.
    pub fn add_variable(&mut self) -> Lit {
        let var = self.origins.len();
        self.grow_to(var + 1);
        Lit::new(var, true)
    }

    /// Whether a true literal was implied by an outside propagator, which has yet to give the reason.
    pub fn is_from_outside(&self, literal: Lit) -> bool {
        self.origins[literal.var()].reason == Reason::Outside
    }

    /// The level on which a literal's variable got its value.
    #[inline(always)]
    pub fn level_of(&self, literal: Lit) -> usize {
        self.origins[literal.var()].level as usize
    }

    /// Where among the [`literals`](Self::literals) it got that.
    #[inline(always)]
    pub fn place_of(&self, literal: Lit) -> usize {
        self.origins[literal.var()].place as usize
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, literal: Lit, reason: Reason) {
        debug_assert!(!self.is_assigned(literal.var()));
        self.truth[literal.index()] = true;
        let (level, place) = (self.starts.len() as u32, self.literals.len() as u32);
        self.origins[literal.var()] = Origin { level, place, reason };
        self.literals.push(literal);
    }

    #[inline]
    pub(crate) fn open_level(&mut self) {
        self.starts.push(self.literals.len() as u32);
    }

    /// Keeps the levels up to `level`, and calls `visit` on each literal that goes.
    #[inline]
    pub(crate) fn backtrack(&mut self, level: usize, mut visit: impl FnMut(Lit)) {
        let kept = self.up_to(level).len();
        for &literal in &self.literals[kept..] {
            self.truth[literal.index()] = false;
            visit(literal);
        }
        self.literals.truncate(kept);
        self.starts.truncate(level);
        self.propagated = self.propagated.min(kept);
        self.announced = self.announced.min(kept);
    }
}
