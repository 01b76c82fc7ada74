//! What a learner knows of the objective: the best value, a solution that guides it, and the bound.

use pleach_sat::Lit;

use super::neighbourhood::Kept;
use super::terms::{Atom, SignedView, Term, Weighted, base_of};
use super::{Learner, Style};

/// After so many better solutions in a row that each came quickly, the search leaps twice as far with each.
/// A wide objective would otherwise be climbed one value at a time.
const STEADY_STREAK: u32 = 8;

/// The conflicts after which a solution is not quick, and a leap is given up.
const QUICK: u64 = 50;

/// A solution, as all the bounds and literals had it.
#[derive(Clone)]
pub(super) struct Guide {
    views: Vec<i64>,
    literals: Vec<bool>,
}

impl Guide {
    /// `None` for what was made after it.
    pub(super) fn value_of(&self, atom: Atom) -> Option<i64> {
        match atom {
            Atom::View(view) => self.views.get(view.index()).copied(),
            Atom::Bit(literal) => Some(base_of(literal) + i64::from(self.has(literal)?)),
        }
    }

    pub(super) fn has(&self, literal: Lit) -> Option<bool> {
        Some(*self.literals.get(literal.var())? == literal.value())
    }

    /// For a term of the model.
    pub(super) fn at(&self, term: Term) -> i64 {
        self.views[term.view.index()] + term.offset
    }
}

pub(super) struct Objective {
    /// What is to be greatest, and the sign that the model's objective has in it.
    pub(super) term: Term,
    sign: i64,
    first_most: i64,
    /// Its negation.
    pub(super) cost: Weighted,
    /// Its greatest value in any solution so far, and in a learner's own.
    pub(super) record: Option<i64>,
    pub(super) guide: Option<Guide>,
    /// A value that is tried first, the quick solutions in a row, and the conflicts at the last solution.
    leap: Option<i64>,
    streak: u32,
    solved_at: u64,
}

impl Objective {
    pub(super) fn new(term: Term, sign: i64, first_most: i64, cost: Weighted) -> Self {
        Self {
            term,
            sign,
            first_most,
            cost,
            record: None,
            guide: None,
            leap: None,
            streak: 0,
            solved_at: 0,
        }
    }
}

impl Learner {
    /// No solution is better than both this and the best so far.
    pub(crate) fn bound(&self) -> Option<i64> {
        self.objective.as_ref().map(|it| -it.sign * self.theory.store.root(-it.term))
    }

    /// The bound that it had before any search.
    pub(crate) fn first_bound(&self) -> Option<i64> {
        self.objective.as_ref().map(|it| it.sign * it.first_most)
    }

    /// Takes such a bound from another method.
    pub(crate) fn hear_bound(&mut self, bound: i64) {
        if let Some(Objective { term, sign, .. }) = self.objective
            && self.style != Style::Roaming
            && sign * bound < -self.theory.store.root(-term)
        {
            self.waiting_bound = Some(term.at_most(sign * bound));
        }
    }

    /// Takes the shown values of a solution that another method has found. If it is the best, the search first follows it, so
    /// that it can guide the later ones.
    pub(crate) fn hear_solution(&mut self, value: i64, values: &[i64]) {
        let Some(objective) = &mut self.objective else { return };
        let (term, value) = (objective.term, objective.sign * value);
        if objective.record >= Some(value) {
            return;
        }
        objective.record = Some(value);
        self.restart();
        if self.style != Style::Strict {
            let shown =
                self.shown.iter().zip(values).map(|(&term, &value)| Kept::Value(term, value));
            self.near.follow([Kept::AtLeast(term, value)].into_iter().chain(shown).collect());
        }
    }

    /// On level 0: demands a better solution than the best, unless the search is yet to follow that. Returns whether that is new.
    pub(super) fn demand_better(&mut self) -> bool {
        self.theory.demands.extend(self.waiting_bound.take());
        if let Some(Objective { term, record: Some(record), .. }) = self.objective
            && self.style != Style::Roaming
            && self.near.is_over()
            && self.theory.store.root(term) <= record
        {
            self.theory.demands.push(term.at_least(record + 1));
        }
        !self.theory.demands.is_empty()
    }

    /// Returns whether the solution on the trail is news.
    pub(super) fn note_solution(&mut self) -> bool {
        let (store, Some(objective)) = (&self.theory.store, &mut self.objective) else {
            return true;
        };
        let views =
            (0..store.view_count() as u32).map(|view| store.least(SignedView(view))).collect();
        let literals =
            (0..self.common).map(|var| self.sat.trail().is_true(Lit::new(var, true))).collect();
        let value = store.least(objective.term);
        let before =
            objective.guide.replace(Guide { views, literals }).map(|it| it.at(objective.term));
        self.near.note_solution(before.map(|before| value - before));
        self.cores.note_solution();
        if objective.record >= Some(value) {
            return false;
        }
        objective.record = Some(value);
        self.schedule.note_improvement();
        let is_quick = self.stats.failures - objective.solved_at <= QUICK;
        objective.streak = if is_quick { objective.streak + 1 } else { 0 };
        objective.solved_at = self.stats.failures;
        let further = objective.streak.checked_sub(STEADY_STREAK);
        objective.leap = further.map(|bits| value + (2 << bits.min(60)));
        true
    }

    /// Whether a leap has just been given up.
    pub(super) fn drops_leap(&mut self) -> bool {
        let failures = self.stats.failures;
        self.objective
            .as_mut()
            .is_some_and(|it| failures - it.solved_at > QUICK && it.leap.take().is_some())
    }

    pub(super) fn by_leap(&mut self) -> Option<Lit> {
        let (store, objective) = (&self.theory.store, self.objective.as_mut()?);
        let (term, wanted) = (objective.term, objective.leap?);
        if wanted > store.most(term) {
            (objective.leap, objective.streak) = (None, 0);
            return None;
        }
        (store.least(term) < wanted).then(|| self.at_least(term, wanted))
    }
}
