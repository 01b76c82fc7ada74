//! What the literals say of the integers.
//!
//! A variable of few values has a literal, a cut, between each two. A wider one borrows a literal for a
//! bound while that is on the trail. If a learnt clause takes it, it stays until no clause has it.

use pleach_sat::{Lit, Trail};

use super::store::Effect;
use super::terms::Side;

/// A literal that says that a side is at least, or just, a value.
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

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tenure {
    /// The model needs it.
    #[default]
    Given,
    Learnt,
    Borrowed,
    Free,
}

struct Lists {
    cuts: Vec<Valued>,
    equals: Vec<Valued>,
    /// The values that it was declared with, if they have holes.
    ranges: Box<[(i64, i64)]>,
}

#[derive(Clone, Copy)]
struct Meaning {
    /// The bound that it stands for, unless the side is `NO_SIDE`.
    value: i64,
    side: Side,
    effects: u32,
}

const NO_SIDE: Side = Side(u32::MAX);

#[derive(Default)]
pub(super) struct Literals {
    sides: Vec<Lists>,
    /// For each literal.
    meanings: Vec<Meaning>,
    effects: Vec<Vec<Effect>>,
    /// For each variable of the clauses.
    tenures: Vec<Tenure>,
    free: Vec<Lit>,
    /// How many cuts were made for learnt clauses and decisions.
    pub(super) learnt: usize,
}

impl Literals {
    pub(super) fn add_variable(&mut self, mut ranges: Vec<(i64, i64)>) {
        if ranges.len() == 1 {
            ranges.clear();
        }
        let negated = ranges.iter().rev().map(|&(least, most)| (-most, -least)).collect();
        for ranges in [ranges.into(), negated] {
            self.sides.push(Lists { cuts: Vec::new(), equals: Vec::new(), ranges });
        }
    }

    /// Makes room for the variable of a new literal.
    pub(super) fn grow_to(&mut self, literal: Lit) {
        let count = literal.var() + 1;
        if count > self.tenures.len() {
            self.meanings.resize(2 * count, Meaning { value: 0, side: NO_SIDE, effects: 0 });
            self.effects.resize(2 * count, Vec::new());
            self.tenures.resize(count, Tenure::Given);
        }
    }

    /// The variables of the clauses.
    pub(super) fn count(&self) -> usize {
        self.tenures.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.meanings.len()
            * (size_of::<Meaning>() + size_of::<Vec<Effect>>() + size_of::<Valued>())
    }

    #[inline(always)]
    pub(super) fn cuts(&self, side: Side) -> &[Valued] {
        &self.sides[side.index()].cuts
    }

    #[inline(always)]
    pub(super) fn equals(&self, side: Side) -> &[Valued] {
        &self.sides[side.index()].equals
    }

    #[inline(always)]
    pub(super) fn find_cut(&self, side: Side, value: i64) -> Option<Lit> {
        find(self.cuts(side), value)
    }

    #[inline(always)]
    pub(super) fn find_equal(&self, side: Side, value: i64) -> Option<Lit> {
        find(self.equals(side), value)
    }

    /// The first declared value from `value` on, which is not past the last.
    #[inline(always)]
    pub(super) fn next_value(&self, side: Side, value: i64) -> i64 {
        let ranges = &self.sides[side.index()].ranges;
        let after = ranges.get(ranges.partition_point(|range| range.1 < value));
        after.map_or(value, |range| range.0.max(value))
    }

    /// The bound that a literal stands for, if any, and the number of its effects.
    #[inline(always)]
    pub(super) fn meaning(&self, literal: Lit) -> (Option<(Side, i64)>, usize) {
        let Meaning { value, side, effects } = self.meanings[literal.index()];
        ((side != NO_SIDE).then_some((side, value)), effects as usize)
    }

    #[inline(always)]
    pub(super) fn effect(&self, literal: Lit, at: usize) -> Effect {
        self.effects[literal.index()][at]
    }

    pub(super) fn add_effect(&mut self, literal: Lit, effect: Effect) {
        self.effects[literal.index()].push(effect);
        self.meanings[literal.index()].effects += 1;
    }

    /// Has a literal stand for `side ≥ value`, where that is a declared value and not the first.
    pub(super) fn add_cut(&mut self, side: Side, value: i64, literal: Lit) {
        let below = self.next_value(-side, 1 - value);
        for (side, value, literal) in [(side, value, literal), (-side, below, !literal)] {
            insert(&mut self.sides[side.index()].cuts, value, literal);
            match &mut self.meanings[literal.index()] {
                own if own.side == NO_SIDE || own.side == side => {
                    (own.side, own.value) = (side, value)
                }
                _ => self.add_effect(literal, Effect::Bound(side, value)),
            }
        }
    }

    pub(super) fn add_equal(&mut self, side: Side, value: i64, literal: Lit) {
        insert(&mut self.sides[side.index()].equals, value, literal);
        insert(&mut self.sides[(-side).index()].equals, -value, literal);
    }

    /// A literal that is no longer in use.
    pub(super) fn take_free(&mut self) -> Option<Lit> {
        self.free.pop()
    }

    /// Has a new or free literal stand for a bound until it is released.
    #[inline]
    pub(super) fn lend(&mut self, side: Side, value: i64, literal: Lit) {
        self.grow_to(literal);
        self.meanings[literal.index()] = Meaning { value, side, effects: 0 };
        self.tenures[literal.var()] = Tenure::Borrowed;
    }

    #[inline]
    pub(super) fn borrow(&mut self, side: Side, value: i64, trail: &mut Trail) -> Lit {
        let literal = self.take_free().unwrap_or_else(|| trail.add_variable());
        self.lend(side, value, literal);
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

    /// Makes a cut of a literal that is borrowed. Returns whether it was.
    #[inline]
    pub(super) fn keep(&mut self, literal: Lit) -> bool {
        let is_borrowed = self.tenures[literal.var()] == Tenure::Borrowed;
        if is_borrowed {
            let positive = Lit::new(literal.var(), true);
            let Meaning { side, value, .. } = self.meanings[positive.index()];
            self.meanings[(!positive).index()].side = NO_SIDE;
            self.add_cut(side, value, positive);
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

    /// On level 0: frees the learnt cuts that are open and in no clause.
    pub(super) fn sweep(&mut self, is_used: &[bool], trail: &Trail) {
        for (var, tenure) in self.tenures.iter_mut().enumerate() {
            if *tenure == Tenure::Learnt && !is_used[var] && !trail.is_assigned(var) {
                *tenure = Tenure::Free;
                self.free.push(Lit::new(var, true));
                self.learnt -= 1;
            }
        }
        for lists in &mut self.sides {
            lists.cuts.retain(|cut| self.tenures[cut.literal.var()] != Tenure::Free);
        }
    }
}
