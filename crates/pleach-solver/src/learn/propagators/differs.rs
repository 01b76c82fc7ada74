//! Where a guard holds, a sum is not a constant.

use pleach_sat::Lit;

use super::{Cost, Fact, Held, Now, Propagator, Side, Watch};
use crate::learn::store::Why;

pub(in crate::learn) struct Differs {
    pub(in crate::learn) terms: Vec<(i64, Side)>,
    pub(in crate::learn) value: i128,
    pub(in crate::learn) guard: Lit,
    /// Whether each value of each term has a literal.
    pub(in crate::learn) has_equals: bool,
    pub(in crate::learn) facts: Vec<Fact>,
}

impl Differs {
    /// Lists the values of the terms that are fixed.
    fn list_fixed(&mut self, now: &Now<'_>) {
        self.facts.clear();
        for &(_, side) in self.terms.iter().filter(|term| now.least(term.1) == now.most(term.1)) {
            let value = now.least(side);
            match now.store.literals.find_equal(side, value).filter(|&own| now.is_true(own)) {
                Some(literal) => self.facts.push(Fact::True(literal)),
                None => {
                    self.facts.extend([Fact::AtLeast(side, value), Fact::AtLeast(-side, -value)])
                }
            }
        }
    }
}

impl Propagator for Differs {
    fn cost(&self) -> Cost {
        Cost::Constant
    }

    fn watches(&self) -> Vec<Watch> {
        let mut watches = vec![Watch::True(self.guard)];
        for &(_, side) in &self.terms {
            if self.has_equals {
                watches.push(Watch::Fixed(side));
            } else {
                watches.extend([Watch::Least(side), Watch::Least(-side)]);
            }
        }
        watches
    }

    fn propagate(&mut self, now: &mut Now<'_>) -> Held {
        if now.is_false(self.guard) {
            return Ok(());
        }
        let (mut rest, mut open) = (self.value, None);
        for &(factor, side) in &self.terms {
            if now.least(side) == now.most(side) {
                rest -= i128::from(factor) * i128::from(now.least(side));
            } else if !now.is_true(self.guard) || open.replace((i128::from(factor), side)).is_some()
            {
                return Ok(());
            }
        }
        let Some((factor, side)) = open else {
            if rest != 0 {
                return Ok(());
            }
            self.list_fixed(now);
            return now.assert(!self.guard, Why::Because(&self.facts));
        };
        let (least, most) = (now.least(side), now.most(side));
        let value = if factor == 1 { rest } else { rest / factor };
        if value * factor != rest || value < least.into() || value > most.into() {
            return Ok(());
        }
        let value = value as i64;
        self.list_fixed(now);
        self.facts.push(Fact::True(self.guard));
        if let Some(literal) = now.store.literals.find_equal(side, value) {
            return now.assert(!literal, Why::Because(&self.facts));
        }
        let (side, value) = if value == most { (-side, -value) } else { (side, value) };
        if value != now.least(side) {
            return Ok(());
        }
        self.facts.push(Fact::AtLeast(side, value));
        now.raise(side, value + 1, Why::Because(&self.facts))
    }
}
