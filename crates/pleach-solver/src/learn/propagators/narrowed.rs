//! Any rule on its bounds. A reason has those bounds without which the rule no longer gets as far.

use pleach_base::Span;

use super::{Cost, Fact, History, Propagator, State, Status, Watch};
use crate::learn::store::Reason;
use crate::learn::terms::Term;
use crate::rule::Rule;

/// The tag for a failure. That of a bound is its place among the `views`.
const FAILURE: u32 = u32::MAX;

pub(in crate::learn) struct Narrowed {
    rule: Rule,
    /// Each argument, and then its negation.
    views: Vec<Term>,
    spans: Vec<Span>,
}

impl Narrowed {
    pub(in crate::learn) fn new(rule: Rule, args: &[Term]) -> Self {
        Self { rule, views: args.iter().flat_map(|&arg| [arg, -arg]).collect(), spans: Vec::new() }
    }

    /// Narrows the spans from a lower bound for each view. Returns false if there is no solution.
    fn narrow(&mut self, least: impl Fn(usize, Term) -> i64) -> bool {
        let of = |place: usize| i128::from(least(place, self.views[place]));
        self.spans.clear();
        let span = |at: usize| Span::new(of(at), -of(at + 1));
        self.spans.extend((0..self.views.len()).step_by(2).map(span));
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
        self.views.iter().map(|term| Watch::Least(term.view)).collect()
    }

    fn propagate(&mut self, state: &mut State<'_>) -> Status {
        if !self.narrow(|_, term| state.least(term)) {
            return state.fail(Reason::Lazy(FAILURE));
        }
        for (place, &term) in self.views.iter().enumerate() {
            state.raise(term, self.narrowed(place), Reason::Lazy(place as u32))?;
        }
        Ok(())
    }

    fn explain(&mut self, history: History<'_>, tag: u32, bound: i64, facts: &mut Vec<Fact>) {
        let mut bounds = Vec::from_iter(self.views.iter().map(|&term| history.least(term)));
        for place in 0..bounds.len() {
            let term = self.views[place];
            let least = std::mem::replace(&mut bounds[place], history.store.root(term));
            if least == bounds[place] {
                continue;
            }
            let has_solution = self.narrow(|place, _| bounds[place]);
            if has_solution && (tag == FAILURE || self.narrowed(tag as usize) < bound) {
                bounds[place] = least;
                facts.push(term.at_least(least));
            }
        }
    }

    fn is_quick_to_explain(&self) -> bool {
        false
    }
}
