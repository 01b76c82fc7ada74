//! Where a guard holds, a sum is not a constant.

use pleach_sat::Lit;

use super::{Cost, Fact, Propagator, SignedView, State, Status, Watch};
use crate::learn::store::Reason;

pub(in crate::learn) struct Differs {
    pub(in crate::learn) terms: Vec<(i64, SignedView)>,
    pub(in crate::learn) value: i128,
    pub(in crate::learn) guard: Lit,
    /// Whether each value of each term has a literal.
    pub(in crate::learn) has_equals: bool,
    pub(in crate::learn) facts: Vec<Fact>,
}

impl Differs {
    /// Lists the values of the terms that are fixed.
    fn list_fixed(&mut self, state: &State<'_>) {
        self.facts.clear();
        for &(_, view) in self.terms.iter().filter(|term| !state.store.is_open(term.1)) {
            let value = state.least(view);
            let bounds = [Fact::AtLeast(view, value), Fact::AtLeast(-view, -value)];
            match state.store.literals.find_equal(view, value) {
                Some(literal) if state.is_true(literal) => self.facts.push(Fact::True(literal)),
                _ => self.facts.extend(bounds),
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
        for &(_, view) in &self.terms {
            if self.has_equals {
                watches.push(Watch::Fixed(view));
            } else {
                watches.extend([Watch::Least(view), Watch::Least(-view)]);
            }
        }
        watches
    }

    fn propagate(&mut self, state: &mut State<'_>) -> Status {
        if state.is_false(self.guard) {
            return Ok(());
        }
        let (mut rest, mut open) = (self.value, None);
        for &(factor, view) in &self.terms {
            let wide = i128::from(factor);
            if !state.store.is_open(view) {
                rest -= wide * i128::from(state.least(view));
            } else if !state.is_true(self.guard) || open.replace((wide, view)).is_some() {
                return Ok(());
            }
        }
        let Some((factor, view)) = open else {
            if rest != 0 {
                return Ok(());
            }
            self.list_fixed(state);
            return state.assert(!self.guard, Reason::Eager(&self.facts));
        };
        let (least, most) = (state.least(view), state.most(view));
        let value = if factor == 1 { rest } else { rest / factor };
        if value * factor != rest || value < least.into() || value > most.into() {
            return Ok(());
        }
        let value = value as i64;
        self.list_fixed(state);
        self.facts.push(Fact::True(self.guard));
        if let Some(literal) = state.store.literals.find_equal(view, value) {
            return state.assert(!literal, Reason::Eager(&self.facts));
        }
        let (view, value) = if value == most { (-view, -value) } else { (view, value) };
        if value != state.least(view) {
            return Ok(());
        }
        self.facts.push(Fact::AtLeast(view, value));
        state.raise(view, value + 1, Reason::Eager(&self.facts))
    }
}
