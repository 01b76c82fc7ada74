//! Where a guard holds, a sum is at most a constant.

use pleach_sat::Lit;

use super::{Cost, Fact, Held, Now, Propagator, Side, Then, Watch};
use crate::learn::store::Why;

/// The tag for the guard. That of a term is its place.
const GUARD: u32 = u32::MAX;

/// A sum of more terms is worth explaining only for a conflict's own sake.
const FEW_TERMS: usize = 32;

struct Addend {
    /// Above 0.
    factor: i64,
    side: Side,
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
    /// Each term is a factor above 0, a side of a variable that no other has, and its greatest value less its least.
    pub(in crate::learn) fn new(terms: Vec<(i64, Side, i64)>, most: i128, guard: Lit) -> Self {
        let addend = |(factor, side, width)| Addend { factor, side, spread: times(factor, width) };
        let mut terms = Vec::from_iter(terms.into_iter().map(addend));
        terms.sort_by_key(|term| -term.spread);
        Self { terms, most, guard }
    }
}

impl Propagator for Linear {
    fn cost(&self) -> Cost {
        if self.terms.len() <= 3 { Cost::Constant } else { Cost::Linear }
    }

    fn watches(&self) -> Vec<Watch> {
        let bounds = self.terms.iter().map(|term| Watch::Least(term.side));
        bounds.chain([Watch::True(self.guard)]).collect()
    }

    fn propagate(&mut self, now: &mut Now<'_>) -> Held {
        if now.is_false(self.guard) {
            return Ok(());
        }
        let least: i128 =
            self.terms.iter().map(|term| times(term.factor, now.least(term.side))).sum();
        let slack = self.most - least;
        if slack < 0 {
            return now.assert(!self.guard, Why::Ask(GUARD));
        } else if !now.is_true(self.guard) {
            return Ok(());
        }
        for (tag, term) in (0..).zip(&self.terms).take_while(|(_, term)| term.spread > slack) {
            let least = now.least(term.side);
            if times(term.factor, now.most(term.side) - least) > slack {
                now.lower(term.side, least + over(slack, term.factor), Why::Ask(tag))?;
            }
        }
        Ok(())
    }

    /// What the bounds have to spare goes to leaving terms out, and then to weakening the others.
    fn explain(&mut self, then: Then<'_>, tag: u32, bound: i64, facts: &mut Vec<Fact>) {
        let mut spare = -self.most - 1;
        if let Some(own) = self.terms.get(tag as usize) {
            spare += times(own.factor, 1 - bound);
        }
        // Until the last step, a fact has a term's place for its side.
        for (place, term) in
            (0..self.terms.len() as u32).zip(&self.terms).rev().filter(|own| own.0 != tag)
        {
            let least = then.least(term.side);
            spare += times(term.factor, least);
            if least > then.store.root(term.side) {
                facts.push(Fact::AtLeast(Side(place), least));
            }
        }
        facts.retain(|fact| {
            let &Fact::AtLeast(place, least) = fact else { return true };
            let term = &self.terms[place.index()];
            let gain = times(term.factor, least - then.store.root(term.side));
            let is_needed = gain > spare;
            spare -= if is_needed { 0 } else { gain };
            is_needed
        });
        for fact in facts.iter_mut() {
            if let Fact::AtLeast(place, least) = *fact {
                let term = &self.terms[place.index()];
                let weaker = if spare < term.factor.into() { 0 } else { over(spare, term.factor) };
                spare -= times(term.factor, weaker);
                *fact = Fact::AtLeast(term.side, least - weaker);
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
