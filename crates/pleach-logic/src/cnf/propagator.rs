//! Unit propagation with two watched literals.

use std::ops::Not;

/// A variable, counted from 0, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Lit(u32);

impl Lit {
    /// The literal that is true where `var` has `value`.
    #[inline]
    pub(super) fn new(var: usize, value: bool) -> Self {
        Self((var as u32) << 1 | u32::from(value))
    }

    /// The variable.
    #[inline]
    pub(super) fn var(self) -> usize {
        self.0 as usize >> 1
    }

    /// The variable's value where the literal is true.
    #[inline]
    pub(super) fn value(self) -> bool {
        self.0 & 1 == 1
    }

    /// A dense number, below twice the number of variables.
    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }

    /// This literal if `same`, else its negation.
    #[inline]
    pub(super) fn signed(self, same: bool) -> Self {
        if same { self } else { !self }
    }
}

impl Not for Lit {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Clauses, and a stack of literals that are assumed or follow from those by unit propagation.
pub(super) struct Propagator {
    /// The first two literals of each are watched.
    clauses: Vec<Vec<Lit>>,
    /// Clauses that propagation passes over.
    pub(super) disabled: Vec<bool>,
    /// For each literal, the clauses that watch it, each with another of its literals.
    watches: Vec<Vec<(u32, Lit)>>,
    truth: Vec<bool>,
    trail: Vec<Lit>,
    /// The watches and literals visited so far.
    pub(super) work: u64,
}

impl Propagator {
    /// Takes clauses without repeated variables. Gives `None` if units alone refute them.
    pub(super) fn new(variables: usize, mut clauses: Vec<Vec<Lit>>) -> Option<Self> {
        let short: Vec<Vec<Lit>> = clauses.extract_if(.., |clause| clause.len() < 2).collect();
        let mut watches = vec![Vec::new(); 2 * variables];
        for (index, clause) in (0..).zip(&clauses) {
            watches[clause[0].index()].push((index, clause[1]));
            watches[clause[1].index()].push((index, clause[0]));
        }
        let (disabled, truth) = (vec![false; clauses.len()], vec![false; 2 * variables]);
        let mut this = Self { clauses, disabled, watches, truth, trail: Vec::new(), work: 0 };
        let is_consistent =
            short.iter().all(|clause| clause.first().is_some_and(|&unit| this.assume(unit)));
        is_consistent.then_some(this)
    }

    /// Whether a literal is on the trail.
    #[inline]
    pub(super) fn is_true(&self, literal: Lit) -> bool {
        self.truth[literal.index()]
    }

    /// Whether either of a variable's literals is.
    #[inline]
    pub(super) fn is_assigned(&self, var: usize) -> bool {
        self.truth[2 * var] | self.truth[2 * var + 1]
    }

    /// The true literals, oldest first.
    #[inline]
    pub(super) fn trail(&self) -> &[Lit] {
        &self.trail
    }

    /// The clauses of two or more literals. The order within each changes.
    #[inline]
    pub(super) fn clauses(&self) -> &[Vec<Lit>] {
        &self.clauses
    }

    /// Keeps only the first `len` literals of the trail.
    #[inline]
    pub(super) fn undo(&mut self, len: usize) {
        for literal in self.trail.drain(len..) {
            self.truth[literal.index()] = false;
        }
    }

    /// Makes a literal true, with all that follows. Returns false on a conflict, which the caller
    /// then undoes.
    pub(super) fn assume(&mut self, literal: Lit) -> bool {
        if self.is_assigned(literal.var()) {
            return self.is_true(literal);
        }
        let mut next = self.trail.len();
        self.push(literal);
        while let Some(&made_true) = self.trail.get(next) {
            next += 1;
            let mut watches = std::mem::take(&mut self.watches[(!made_true).index()]);
            let mut is_consistent = true;
            self.work += 1 + watches.len() as u64;
            watches.retain_mut(|watch| {
                !is_consistent || self.visit(!made_true, watch, &mut is_consistent)
            });
            self.watches[(!made_true).index()] = watches;
            if !is_consistent {
                return false;
            }
        }
        true
    }

    #[inline]
    fn push(&mut self, literal: Lit) {
        self.truth[literal.index()] = true;
        self.trail.push(literal);
    }

    /// Handles a clause whose watched literal became false. Returns whether it still watches it.
    #[inline]
    fn visit(
        &mut self,
        falsified: Lit,
        (index, other): &mut (u32, Lit),
        is_consistent: &mut bool,
    ) -> bool {
        if self.is_true(*other) || self.disabled[*index as usize] {
            return true;
        }
        let clause = &mut self.clauses[*index as usize];
        if clause[0] == falsified {
            clause.swap(0, 1);
        }
        *other = clause[0];
        if self.truth[other.index()] {
            return true;
        }
        let free = (2..clause.len()).find(|&place| !self.truth[(!clause[place]).index()]);
        self.work += free.unwrap_or(clause.len()) as u64;
        if let Some(place) = free {
            clause.swap(1, place);
            self.watches[clause[1].index()].push((*index, *other));
            return false;
        }
        *is_consistent = !self.is_true(!*other);
        if *is_consistent {
            self.push(*other);
        }
        true
    }
}
