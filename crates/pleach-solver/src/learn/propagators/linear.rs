//! Where a guard holds, a sum is at most a constant.

use pleach_sat::Lit;

use super::{Cost, Fact, History, Propagator, SignedView, State, Status, Watch};
use crate::learn::store::Reason;

/// The tag for the guard. That of a term is its place.
const GUARD: u32 = u32::MAX;

/// An explanation reads every term, so a sum of more is worth explaining only for a conflict's own sake.
const FEW_TERMS: usize = 32;

struct Addend {
    /// Above 0.
    factor: i64,
    view: SignedView,
    /// How far the product can vary.
    spread: i128,
}

pub(in crate::learn) struct Linear {
    /// By falling spread.
    terms: Vec<Addend>,
    most: i128,
    guard: Lit,
}

#[inline(always)]
fn times(factor: i64, value: i64) -> i128 {
    i128::from(factor) * i128::from(value)
}

/// The quotient of a number that is not negative, where that fits 64 bits. A wider division is slow.
#[inline(always)]
fn over(number: i128, factor: i64) -> i64 {
    match i64::try_from(number) {
        Ok(number) if factor == 1 => number,
        Ok(number) => number / factor,
        Err(_) => (number / i128::from(factor)) as i64,
    }
}

impl Linear {
    /// Each term is a factor above 0, a view of a variable that no other has, and its greatest value less its least.
    pub(in crate::learn) fn new(terms: &[(i64, SignedView, i64)], most: i128, guard: Lit) -> Self {
        let addend = |(factor, view, width)| Addend { factor, view, spread: times(factor, width) };
        let mut terms = Vec::from_iter(terms.iter().copied().map(addend));
        terms.sort_by_key(|term| -term.spread);
        Self { terms, most, guard }
    }
}

impl Propagator for Linear {
    fn cost(&self) -> Cost {
        if self.terms.len() <= 3 { Cost::Constant } else { Cost::Linear }
    }

    fn watches(&self) -> Vec<Watch> {
        let bounds = self.terms.iter().map(|term| Watch::Least(term.view));
        bounds.chain([Watch::True(self.guard)]).collect()
    }

    fn propagate(&mut self, state: &mut State<'_>) -> Status {
        if state.is_false(self.guard) {
            return Ok(());
        }
        let least: i128 =
            self.terms.iter().map(|term| times(term.factor, state.least(term.view))).sum();
        let slack = self.most - least;
        if slack < 0 {
            return state.assert(!self.guard, Reason::Lazy(GUARD));
        } else if !state.is_true(self.guard) {
            return Ok(());
        }
        for (tag, term) in (0..).zip(&self.terms).take_while(|(_, term)| term.spread > slack) {
            let least = state.least(term.view);
            if times(term.factor, state.most(term.view) - least) > slack {
                state.lower(term.view, least + over(slack, term.factor), Reason::Lazy(tag))?;
            }
        }
        Ok(())
    }

    /// What the bounds have to spare goes to leaving terms out, and then to weakening the others.
    fn explain(&mut self, history: History<'_>, tag: u32, bound: i64, facts: &mut Vec<Fact>) {
        let mut spare = -self.most - 1;
        if let Some(lowered) = self.terms.get(tag as usize) {
            spare += times(lowered.factor, 1 - bound);
        }
        // Until the last step, a fact has a term's place for its view.
        let terms = (0..self.terms.len() as u32).zip(&self.terms);
        for (place, term) in terms.rev().filter(|&(place, _)| place != tag) {
            let least = history.least(term.view);
            spare += times(term.factor, least);
            if least > history.store.root(term.view) {
                facts.push(Fact::AtLeast(SignedView(place), least));
            }
        }
        facts.retain(|fact| {
            let &Fact::AtLeast(place, least) = fact else { return true };
            let term = &self.terms[place.index()];
            let gain = times(term.factor, least - history.store.root(term.view));
            let is_needed = gain > spare;
            spare -= if is_needed { 0 } else { gain };
            is_needed
        });
        for fact in facts.iter_mut() {
            if let Fact::AtLeast(place, least) = *fact {
                let term = &self.terms[place.index()];
                let weaker = if spare < term.factor.into() { 0 } else { over(spare, term.factor) };
                spare -= times(term.factor, weaker);
                *fact = Fact::AtLeast(term.view, least - weaker);
            }
        }
        if tag != GUARD {
            facts.push(Fact::True(self.guard));
        }
    }

    fn is_quick_to_explain(&self) -> bool {
        self.terms.len() <= FEW_TERMS
    }
}
