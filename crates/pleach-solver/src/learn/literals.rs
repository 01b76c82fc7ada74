//! What the literals say of the integers.
//!
//! A bound that no clause of the model names borrows a literal while it is on the trail. If a learnt clause takes that literal, it
//! stays until no clause has it.

use pleach_sat::{Lit, Trail};

use super::store::Effect;
use super::terms::SignedView;

/// A literal that says that a view is at least, or just, a value.
#[derive(Clone, Copy)]
pub(super) struct Valued {
    pub(super) value: i64,
    pub(super) literal: Lit,
}

/// The place in a sorted list of the first entry for `value` or more.
#[inline(always)]
pub(super) fn position(list: &[Valued], value: i64) -> usize {
    let Some(first) = list.first().filter(|first| first.value < value) else { return 0 };
    // Most lists have no gaps.
    let guess = (value - first.value) as usize;
    match list.get(guess) {
        Some(entry) if entry.value == value => guess,
        _ => list.partition_point(|entry| entry.value < value),
    }
}

#[inline(always)]
fn find(list: &[Valued], value: i64) -> Option<Lit> {
    list.get(position(list, value)).filter(|entry| entry.value == value).map(|entry| entry.literal)
}

fn insert(list: &mut Vec<Valued>, value: i64, literal: Lit) {
    list.insert(position(list, value), Valued { value, literal });
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tenure {
    /// The model needs it.
    Given,
    Learnt,
    Borrowed,
    Free,
}

struct Lists {
    bounds: Vec<Valued>,
    equals: Vec<Valued>,
    /// The values that it was declared with, if they have holes.
    ranges: Box<[(i64, i64)]>,
}

/// How a literal relates a view and a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Claim {
    Nothing,
    AtLeast,
    Equal,
    Differs,
}

#[derive(Clone, Copy)]
pub(super) struct Meaning {
    pub(super) claim: Claim,
    pub(super) view: SignedView,
    pub(super) value: i64,
    pub(super) has_effects: bool,
}

const NO_MEANING: Meaning =
    Meaning { claim: Claim::Nothing, view: SignedView(0), value: 0, has_effects: false };

#[derive(Default)]
pub(super) struct Literals {
    views: Vec<Lists>,
    /// For each literal.
    meanings: Vec<Meaning>,
    effects: Vec<Vec<Effect>>,
    /// For each variable of the clauses.
    tenures: Vec<Tenure>,
    free: Vec<Lit>,
    /// How many bound literals were made for learnt clauses and decisions.
    pub(super) learnt: usize,
}

impl Literals {
    pub(super) fn add_variable(&mut self, mut ranges: Vec<(i64, i64)>) {
        if ranges.len() == 1 {
            ranges.clear();
        }
        let negated = ranges.iter().rev().map(|&(least, most)| (-most, -least)).collect();
        for ranges in [ranges.into(), negated] {
            self.views.push(Lists { bounds: Vec::new(), equals: Vec::new(), ranges });
        }
    }

    /// Makes room for the variable of a new literal.
    pub(super) fn grow_to(&mut self, literal: Lit) {
        let count = literal.var() + 1;
        if count > self.tenures.len() {
            self.meanings.resize(2 * count, NO_MEANING);
            self.effects.resize(2 * count, Vec::new());
            self.tenures.resize(count, Tenure::Given);
        }
    }

    /// The variables of the clauses.
    pub(super) fn count(&self) -> usize {
        self.tenures.len()
    }

    pub(super) fn bytes(&self) -> usize {
        let each = size_of::<Meaning>() + size_of::<Vec<Effect>>() + size_of::<Valued>();
        self.meanings.len() * each
    }

    #[inline(always)]
    pub(super) fn bounds(&self, view: SignedView) -> &[Valued] {
        &self.views[view.index()].bounds
    }

    #[inline(always)]
    pub(super) fn equals(&self, view: SignedView) -> &[Valued] {
        &self.views[view.index()].equals
    }

    #[inline(always)]
    pub(super) fn find_bound(&self, view: SignedView, value: i64) -> Option<Lit> {
        find(self.bounds(view), value)
    }

    #[inline(always)]
    pub(super) fn find_equal(&self, view: SignedView, value: i64) -> Option<Lit> {
        find(self.equals(view), value)
    }

    /// The first declared value from `value` on, which is not past the last.
    #[inline(always)]
    pub(super) fn next_value(&self, view: SignedView, value: i64) -> i64 {
        let ranges = &self.views[view.index()].ranges;
        let after = ranges.get(ranges.partition_point(|range| range.1 < value));
        after.map_or(value, |range| range.0.max(value))
    }

    #[inline(always)]
    pub(super) fn meaning(&self, literal: Lit) -> Meaning {
        self.meanings[literal.index()]
    }

    /// The bound that a literal stands for, if any.
    #[inline(always)]
    pub(super) fn bound_of(&self, literal: Lit) -> Option<(SignedView, i64)> {
        let Meaning { claim, view, value, .. } = self.meaning(literal);
        (claim == Claim::AtLeast).then_some((view, value))
    }

    #[inline(always)]
    pub(super) fn effects(&self, literal: Lit) -> &[Effect] {
        &self.effects[literal.index()]
    }

    pub(super) fn add_effect(&mut self, literal: Lit, effect: Effect) {
        self.effects[literal.index()].push(effect);
        self.meanings[literal.index()].has_effects = true;
    }

    pub(super) fn drop_effect(&mut self, literal: Lit, is_it: impl Fn(&Effect) -> bool) {
        self.effects[literal.index()].retain(|effect| !is_it(effect));
    }

    /// Has a literal stand for `view ≥ value`, where that is a declared value and not the first.
    pub(super) fn add_bound(&mut self, view: SignedView, value: i64, literal: Lit) {
        let below = self.next_value(-view, 1 - value);
        for (view, value, literal) in [(view, value, literal), (-view, below, !literal)] {
            insert(&mut self.views[view.index()].bounds, value, literal);
            let meaning = &mut self.meanings[literal.index()];
            if meaning.claim == Claim::Nothing
                || (meaning.claim, meaning.view) == (Claim::AtLeast, view)
            {
                *meaning = Meaning { claim: Claim::AtLeast, view, value, ..*meaning };
            } else {
                self.add_effect(literal, Effect::Bound(view, value));
            }
        }
    }

    /// Has a literal stand for `view = value`. It is a new one, or at an end of the values, a bound literal.
    pub(super) fn add_equal(&mut self, view: SignedView, value: i64, literal: Lit, is_new: bool) {
        if is_new {
            for (claim, literal) in [(Claim::Equal, literal), (Claim::Differs, !literal)] {
                self.meanings[literal.index()] = Meaning { claim, view, value, has_effects: false };
            }
        }
        insert(&mut self.views[view.index()].equals, value, literal);
        insert(&mut self.views[(-view).index()].equals, -value, literal);
    }

    /// A literal that is no longer in use.
    pub(super) fn take_free(&mut self) -> Option<Lit> {
        self.free.pop()
    }

    /// Has a new or free literal stand for a bound until it is released.
    #[inline]
    pub(super) fn lend(&mut self, view: SignedView, value: i64, literal: Lit) {
        self.grow_to(literal);
        debug_assert!(self.effects[literal.index()].is_empty(), "the model's are never lent");
        self.meanings[literal.index()] =
            Meaning { claim: Claim::AtLeast, view, value, has_effects: false };
        self.tenures[literal.var()] = Tenure::Borrowed;
    }

    #[inline]
    pub(super) fn borrow(&mut self, view: SignedView, value: i64, trail: &mut Trail) -> Lit {
        let literal = self.take_free().unwrap_or_else(|| trail.add_variable());
        self.lend(view, value, literal);
        literal
    }

    /// Hears that a bound's literal has left the trail.
    #[inline]
    pub(super) fn release(&mut self, literal: Lit) {
        if self.tenures[literal.var()] == Tenure::Borrowed {
            self.tenures[literal.var()] = Tenure::Free;
            self.free.push(literal);
        }
    }

    /// Makes a bound literal of a literal that is borrowed. Returns whether it was.
    #[inline]
    pub(super) fn keep(&mut self, literal: Lit) -> bool {
        let is_borrowed = self.tenures[literal.var()] == Tenure::Borrowed;
        if is_borrowed {
            let positive = Lit::new(literal.var(), true);
            let Meaning { view, value, .. } = self.meanings[positive.index()];
            self.meanings[(!positive).index()] = NO_MEANING;
            self.add_bound(view, value, positive);
            self.tenures[literal.var()] = Tenure::Learnt;
            self.learnt += 1;
        }
        is_borrowed
    }

    /// Whether a search may decide on a variable of the clauses.
    #[inline]
    pub(super) fn is_lasting(&self, var: usize) -> bool {
        matches!(self.tenures[var], Tenure::Given | Tenure::Learnt)
    }

    /// On level 0: frees the learnt bound literals that are open and in no clause.
    pub(super) fn sweep(&mut self, is_used: &[bool], trail: &Trail) {
        for (var, tenure) in self.tenures.iter_mut().enumerate() {
            if *tenure == Tenure::Learnt && !is_used[var] && !trail.is_assigned(var) {
                *tenure = Tenure::Free;
                self.free.push(Lit::new(var, true));
                self.learnt -= 1;
            }
        }
        for lists in &mut self.views {
            lists.bounds.retain(|entry| self.tenures[entry.literal.var()] != Tenure::Free);
        }
    }
}
