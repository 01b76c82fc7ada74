//! Any rule on its bounds. A reason has those bounds without which the rule no longer gets as far.

use pleach_base::Span;

use super::{Cost, Fact, Held, Now, Propagator, Then, Watch};
use crate::learn::store::Why;
use crate::learn::terms::Term;
use crate::rule::Rule;

/// The tag for a failure. That of a bound is its place among the `sides`.
const FAILURE: u32 = u32::MAX;

pub(in crate::learn) struct Narrowed {
    rule: Rule,
    /// Each argument, and then its negation.
    sides: Vec<Term>,
    spans: Vec<Span>,
}

impl Narrowed {
    pub(in crate::learn) fn new(rule: Rule, args: &[Term]) -> Self {
        Self { rule, sides: args.iter().flat_map(|&arg| [arg, -arg]).collect(), spans: Vec::new() }
    }

    /// Narrows the spans from a lower bound for each side. Returns false if there is no solution.
    fn narrow(&mut self, least: impl Fn(usize, Term) -> i64) -> bool {
        let of = |place: usize| i128::from(least(place, self.sides[place]));
        self.spans.clear();
        self.spans
            .extend((0..self.sides.len()).step_by(2).map(|at| Span::new(of(at), -of(at + 1))));
        self.rule.narrow(&mut self.spans).is_some()
    }

    fn narrowed(&self, place: usize) -> i64 {
        let span = self.spans[place / 2];
        (if place.is_multiple_of(2) { span.least } else { -span.most }) as i64
    }
}

impl Propagator for Narrowed {
    fn cost(&self) -> Cost {
        Cost::Linear
    }

    fn watches(&self) -> Vec<Watch> {
        self.sides.iter().map(|term| Watch::Least(term.side)).collect()
    }

    fn propagate(&mut self, now: &mut Now<'_>) -> Held {
        if !self.narrow(|_, term| now.least(term)) {
            return now.fail(Why::Ask(FAILURE));
        }
        for (place, &term) in self.sides.iter().enumerate() {
            now.raise(term, self.narrowed(place), Why::Ask(place as u32))?;
        }
        Ok(())
    }

    fn explain(&mut self, then: Then<'_>, tag: u32, bound: i64, facts: &mut Vec<Fact>) {
        let mut bounds = Vec::from_iter(self.sides.iter().map(|&term| then.least(term)));
        for place in 0..bounds.len() {
            let term = self.sides[place];
            let own = std::mem::replace(&mut bounds[place], then.store.root(term));
            if own == bounds[place] {
                continue;
            }
            let has_solution = self.narrow(|place, _| bounds[place]);
            if has_solution && (tag == FAILURE || self.narrowed(tag as usize) < bound) {
                bounds[place] = own;
                facts.push(term.at_least(own));
            }
        }
    }

    fn is_quick_to_explain(&self) -> bool {
        false
    }
}
