//! A search near the best solution: most variables take the values that they have there, and the rest are searched
//! briefly. Those are only decisions, so every clause that is learnt holds for the whole model.

use pleach_sat::Lit;
use rand::Rng;
use rand::seq::SliceRandom;

use super::Learner;
use super::terms::Term;

/// The conflicts after which a neighbourhood is given up. They are few, so that even a short turn tries several.
const PATIENCE: u64 = 40;

/// Getting into a neighbourhood costs about as much as this many conflicts.
pub(super) const ENTRY_EFFORT: u64 = 4;

/// The share of the variables that are free at first, and the factor by which that changes. The start is only a guess.
const FIRST_SHARE: f64 = 0.15;
const STEP: f64 = 1.08;

/// Which variables are free together.
#[derive(Clone, Copy)]
enum Likeness {
    None,
    /// Neighbours in the model's own order.
    Place,
    /// Those with values near each other, such as the tasks of one day.
    Value,
}

const LIKENESSES: [Likeness; 3] = [Likeness::None, Likeness::Place, Likeness::Value];

#[derive(Default)]
pub(super) struct Neighbourhood {
    /// The terms that are not free, with their values.
    kept: Vec<(Term, i64)>,
    /// None before this one can still take its value.
    pub(super) first_open: usize,
    /// No decision up to this level is a free one.
    level: usize,
    /// How many have been entered, and the conflicts in the last.
    pub(super) count: u64,
    conflicts: u64,
    pub(super) is_over: bool,
    /// For each likeness.
    shares: [f64; LIKENESSES.len()],
}

impl Neighbourhood {
    pub(super) fn new() -> Self {
        Self { is_over: true, shares: [FIRST_SHARE; _], ..Self::default() }
    }

    fn likeness(&self) -> usize {
        self.count as usize % LIKENESSES.len()
    }

    /// Hears of a conflict on one level, after which the search is on another. The next of its sort is larger if
    /// this one has no better solution, and smaller if that is too hard to tell.
    pub(super) fn note_conflict(&mut self, level: usize, after: usize) {
        let is_exhausted = level <= self.level;
        (self.level, self.first_open) = (self.level.min(after), 0);
        self.conflicts += 1;
        if !self.is_over && (is_exhausted || self.conflicts >= PATIENCE) {
            let share = &mut self.shares[self.likeness()];
            *share = (if is_exhausted { *share * STEP } else { *share / STEP }).clamp(0.001, 0.9);
            self.is_over = true;
        }
    }
}

impl Learner {
    /// On level 0: draws the variables that keep their values.
    pub(super) fn enter_neighbourhood(&mut self) {
        let (Some(best), near) = (&self.best, &mut self.near) else { return };
        near.count += 1;
        (near.first_open, near.level, near.conflicts, near.is_over) = (0, 0, 0, false);
        let terms = self.branched.iter().map(|var| var.term);
        near.kept.clear();
        near.kept.extend(terms.map(|term| (term, best.views[term.view.index()] + term.offset)));
        let likeness = LIKENESSES[near.likeness()];
        if !matches!(likeness, Likeness::Place) {
            near.kept.shuffle(&mut self.rng);
        }
        if matches!(likeness, Likeness::Value) {
            near.kept.sort_by_key(|kept| kept.1);
        }
        let free = (near.shares[near.likeness()] * near.kept.len() as f64).ceil() as usize;
        // Two stretches, so that they can trade.
        for length in [free / 2, free - free / 2] {
            let start = self.rng.random_range(0..=near.kept.len() - length);
            near.kept.drain(start..start + length);
        }
        near.kept.shuffle(&mut self.rng);
    }

    /// A decision that gives a variable its kept value, while any can still take that.
    pub(super) fn by_neighbourhood(&mut self) -> Option<Lit> {
        let (store, trail) = (&self.theory.store, self.sat.trail());
        let is_open = |&(term, value): &(Term, i64)| {
            let (least, most) = (store.least(term), store.most(term));
            let literal = || store.literals.find_equal(term.view, value - term.offset);
            least < most
                && (least..=most).contains(&value)
                && literal().is_none_or(|literal| !trail.is_true(!literal))
        };
        let near = &mut self.near;
        let rest = near.kept[near.first_open..].iter();
        near.first_open += rest.take_while(|kept| !is_open(kept)).count();
        let &(term, value) = near.kept.get(near.first_open)?;
        near.level = trail.level() + 1;
        let literal = self.towards(term, value);
        self.aim = None;
        Some(literal)
    }
}
