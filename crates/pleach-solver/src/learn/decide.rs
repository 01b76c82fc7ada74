//! The next decision of a learning search: by the model's hints or phases, as its present way has it, or by activity.

use pleach_base::Span;
use pleach_sat::Lit;

use super::Learner;
use super::literals::position;
use super::neighbourhood::Inner;
use super::objective::Guide;
use super::schedule::{Style, Way};
use super::terms::{Atom, SignedView, Term, base_of};
use crate::branching::{Guess, Left};
use crate::solver::HINT_FAILURES;

/// With the relaxation, one run in so many decides by activity, and the others on fractions.
const RELAXED_RUNS: u64 = 3;

/// What a way of searching wants next.
pub(super) enum Next {
    Branch(Lit),
    Restart,
    /// It has no decision to make.
    Free,
}

/// A variable of a phase.
#[derive(Clone, Copy)]
pub(crate) struct Branched {
    pub(super) term: Term,
    /// Whether each of its values has a literal.
    pub(super) is_listed: bool,
    /// The constraints that it is in.
    pub(super) degree: u32,
}

impl Learner {
    /// The values that are left, with their literals, if it has those.
    fn equals(&self, Branched { term, .. }: Branched) -> impl Iterator<Item = (i64, Lit)> {
        let (store, trail) = (&self.theory.store, self.sat.trail());
        let (equals, most) = (store.literals.equals(term.view), store.most(term.view));
        let from = equals[position(equals, store.least(term.view))..].iter();
        let within = from.take_while(move |entry| entry.value <= most);
        let left = within.filter(|entry| !trail.is_true(!entry.literal));
        left.map(move |entry| (entry.value + term.offset, entry.literal))
    }
}

impl Left for Learner {
    type Var = Branched;

    fn is_open(&self, var: Branched) -> bool {
        self.theory.store.is_open(var.term)
    }

    fn bounds(&self, var: Branched) -> Span {
        let store = &self.theory.store;
        Span::new(store.least(var.term).into(), store.most(var.term).into())
    }

    fn count(&self, var: Branched) -> u128 {
        if var.is_listed { self.equals(var).count() as u128 } else { self.bounds(var).size() }
    }

    fn listed(&self, var: Branched) -> Option<Vec<i64>> {
        var.is_listed.then(|| self.equals(var).map(|equal| equal.0).collect())
    }

    fn degree(&self, var: Branched) -> u32 {
        var.degree
    }

    /// Recent conflicts stand in for the failures.
    fn weight(&self, var: Branched) -> f32 {
        let activity = |(_, literal): (i64, Lit)| self.sat.activity(literal.var());
        var.degree as f32 * (1.0 + self.equals(var).map(activity).sum::<f32>())
    }
}

impl Learner {
    /// The literal of `term ≥ bound`, which is neither true nor false yet.
    pub(super) fn at_least(&mut self, term: Term, bound: i64) -> Lit {
        let literals = &mut self.theory.store.literals;
        let value = literals.next_value(term.view, bound - term.offset);
        literals.find_bound(term.view, value).unwrap_or_else(|| {
            let literal = literals.take_free().unwrap_or_else(|| self.sat.add_variable());
            literals.lend(term.view, value, literal);
            literals.keep(literal);
            self.sat.rank(literal.var(), 0.0);
            literal
        })
    }

    /// The same for an atom.
    pub(super) fn atom_at_least(&mut self, atom: Atom, bound: i64) -> Lit {
        match atom {
            Atom::View(view) => self.at_least(view.into(), bound),
            Atom::Bit(literal) => literal,
        }
    }

    fn guide(&self) -> Option<&Guide> {
        self.objective.as_ref()?.guide.as_ref()
    }

    /// A decision that gives an open term a value, or is a step to that.
    pub(super) fn towards(&mut self, term: Term, value: i64) -> Lit {
        let store = &self.theory.store;
        let (least, most) = (store.least(term), store.most(term));
        match store.literals.find_equal(term.view, value - term.offset) {
            _ if value <= least => !self.at_least(term, least + 1),
            _ if value >= most => self.at_least(term, most),
            Some(literal) if !self.sat.trail().is_assigned(literal.var()) => literal,
            _ => {
                self.aim = Some((term, value));
                self.at_least(term, value)
            }
        }
    }

    /// The first hint that is still possible. There is none once a solution is found, or the hints have cost too many conflicts.
    fn next_hint(&mut self) -> Option<(Term, i64)> {
        if self.guide().is_some() || self.stats.failures > HINT_FAILURES {
            return None;
        }
        let store = &self.theory.store;
        let is_possible = |&(term, value): &(Term, i64)| {
            store.is_open(term) && (store.least(term)..=store.most(term)).contains(&value)
        };
        let rest = self.hints[self.passed_hints..].iter();
        self.passed_hints += rest.take_while(|hint| !is_possible(hint)).count();
        self.hints.get(self.passed_hints).copied()
    }

    fn by_phases(&mut self) -> Option<Lit> {
        let rest = self.branched[self.first_open..].iter();
        self.first_open += rest.take_while(|&&var| !self.is_open(var)).count();
        let phase = self.phases.iter().find(|phase| phase.end > self.first_open)?;
        let vars = self.branched[self.first_open..phase.end].iter().copied();
        let var @ Branched { term, .. } = phase.branching.best(self, vars)?;
        let mut rng = self.rng.clone();
        let guess = phase.values.guess(self, var, Some(&mut rng));
        self.rng = rng;
        Some(match guess {
            Guess::Value(value) => self.towards(term, value),
            Guess::Other(value) => {
                let literal = self.towards(term, value);
                self.aim = None;
                !literal
            }
            Guess::AtMost(value) => !self.at_least(term, value + 1),
            Guess::Above(value) => self.at_least(term, value + 1),
        })
    }

    fn by_activity(&mut self) -> Option<Lit> {
        let literals = &self.theory.store.literals;
        let mut active = std::iter::from_fn(|| self.sat.most_active());
        let saved = active.find(|literal| literals.is_lasting(literal.var()))?;
        let literal = Lit::new(saved.var(), true);
        let bound = literals.bound_of(literal);
        let relaxed = || {
            let of_bound = || {
                bound.and_then(|(view, value)| {
                    Some(self.relaxed_value(Atom::View(view))? > value as f64 - 0.5)
                })
            };
            self.relaxed_value(Atom::Bit(literal))
                .map(|value| value - base_of(literal) as f64 > 0.5)
                .or_else(of_bound)
        };
        let guided = || {
            let guide = self.guide().filter(|_| self.style != Style::Restless)?;
            guide.has(literal).or_else(|| {
                bound.and_then(|(view, value)| Some(guide.value_of(Atom::View(view))? >= value))
            })
        };
        Some(relaxed().or_else(guided).map_or(saved, |holds| literal.signed(holds)))
    }

    /// For a variable that has no literal left to decide on.
    fn by_bounds(&mut self) -> Option<Lit> {
        let store = &self.theory.store;
        let mut views = (self.first_view..store.view_count() as u32).step_by(2).map(SignedView);
        let view = views.find(|&view| store.is_open(view))?;
        self.first_view = view.0;
        let objective = self.objective.as_ref().map(|objective| objective.term);
        let term = objective.filter(|objective| objective.view == -view).unwrap_or(view.into());
        let relaxed = || Some(self.relaxed_value(Atom::View(view))?.round() as i64);
        let value = match objective {
            Some(objective) if objective.view == term.view => store.most(term),
            _ => relaxed()
                .or_else(|| self.guide()?.value_of(Atom::View(view)))
                .unwrap_or(store.least(term)),
        };
        // An end that keeps failing would be passed one value at a time.
        if self.last_bounded.replace(view) == Some(view) && self.has_failed {
            let middle = (store.least(term) + store.most(term)).div_euclid(2);
            return Some(self.at_least(term, middle + 1).signed(value > middle));
        }
        Some(self.towards(term, value))
    }

    fn in_neighbourhood(&mut self) -> Option<Lit> {
        self.by_neighbourhood().or_else(|| match self.near.inner() {
            Inner::Activity => None,
            Inner::Cheapest => self.by_cheapest(),
            Inner::Phases => self.by_phases(),
            Inner::Relaxed => {
                self.switch_relaxation(true);
                self.by_fraction()
            }
        })
    }

    /// It is free only if every variable has a value.
    pub(super) fn decide(&mut self) -> Next {
        let store = &self.theory.store;
        if let Some((term, value)) = self.aim.take()
            && store.least(term) >= value
            && store.is_open(term)
        {
            return Next::Branch(self.towards(term, value));
        }
        let first = match self.schedule.way() {
            _ if !self.near.is_over() => self.in_neighbourhood(),
            Way::Cores => match self.by_cores() {
                Next::Free => None,
                next => return next,
            },
            _ if let Some((term, value)) = self.next_hint() => Some(self.towards(term, value)),
            Way::Relaxed if self.stats.restarts % RELAXED_RUNS != 1 => self.by_fraction(),
            Way::Phases => self.by_leap().or_else(|| self.by_phases()),
            _ => self.by_leap(),
        };
        first
            .or_else(|| self.by_activity())
            .or_else(|| self.by_bounds())
            .map_or(Next::Free, Next::Branch)
    }
}
