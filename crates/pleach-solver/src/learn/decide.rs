//! The next decision of a learning search: by the model's phases, near the best solution, or by activity.

use pleach_base::Span;
use pleach_sat::Lit;

use super::Learner;
use super::literals::position;
use super::schedule::Way;
use super::store::Store;
use super::terms::{Side, Term};
use crate::branching::{Guess, Left};

/// The variables of the phases, as a way of branching sees them. Each is known by its place among them.
struct Phased<'a> {
    learner: &'a Learner,
}

/// A variable of a phase.
#[derive(Clone, Copy)]
pub(super) struct Branched {
    pub(super) term: Term,
    /// Whether each of its values has a literal.
    pub(super) is_listed: bool,
    /// The constraints that it is in.
    pub(super) degree: u32,
}

impl Phased<'_> {
    fn store(&self) -> &Store {
        &self.learner.theory.store
    }

    /// The values that are left, with their literals, if it has those.
    fn equals(&self, Branched { term, .. }: Branched) -> impl Iterator<Item = (i64, Lit)> {
        let (equals, trail) = (self.store().literals.equals(term.side), self.learner.sat.trail());
        let (least, most) = (self.store().least(term.side), self.store().most(term.side));
        let within =
            equals[position(equals, least)..].iter().take_while(move |own| own.value <= most);
        within
            .filter(|own| !trail.is_true(!own.literal))
            .map(move |own| (own.value + term.offset, own.literal))
    }
}

impl Left for Phased<'_> {
    type Var = Branched;

    fn is_open(&self, var: Branched) -> bool {
        self.store().least(var.term) < self.store().most(var.term)
    }

    fn bounds(&self, var: Branched) -> Span {
        Span::new(self.store().least(var.term).into(), self.store().most(var.term).into())
    }

    fn count(&self, var: Branched) -> u128 {
        if var.is_listed { self.equals(var).count() as u128 } else { self.bounds(var).size() }
    }

    fn listed(&self, var: Branched) -> Option<Vec<i64>> {
        var.is_listed.then(|| self.equals(var).map(|own| own.0).collect())
    }

    fn degree(&self, var: Branched) -> u32 {
        var.degree
    }

    /// Recent conflicts stand in for the failures.
    fn weight(&self, var: Branched) -> f32 {
        let activity = |own: (i64, Lit)| self.learner.sat.activity(own.1.var());
        var.degree as f32 * (1.0 + self.equals(var).map(activity).sum::<f32>())
    }
}

impl Learner {
    /// The literal of `term ≥ bound`, which is neither true nor false yet.
    pub(super) fn at_least(&mut self, term: Term, bound: i64) -> Lit {
        let literals = &mut self.theory.store.literals;
        let value = literals.next_value(term.side, bound - term.offset);
        literals.find_cut(term.side, value).unwrap_or_else(|| {
            let literal = literals.take_free().unwrap_or_else(|| self.sat.add_variable());
            literals.lend(term.side, value, literal);
            literals.keep(literal);
            self.sat.rank(literal.var(), 0.0);
            literal
        })
    }

    /// A decision that gives an open term a value, or is a step to that.
    pub(super) fn towards(&mut self, term: Term, value: i64) -> Lit {
        let store = &self.theory.store;
        let (least, most) = (store.least(term), store.most(term));
        match store.literals.find_equal(term.side, value - term.offset) {
            _ if value <= least => !self.at_least(term, least + 1),
            _ if value >= most => self.at_least(term, most),
            Some(literal) if !self.sat.trail().is_assigned(literal.var()) => literal,
            _ => {
                self.aim = Some((term, value));
                self.at_least(term, value)
            }
        }
    }

    fn by_phases(&mut self) -> Option<Lit> {
        let left = Phased { learner: self };
        let fixed =
            self.branched[self.first_open..].iter().take_while(|&&var| !left.is_open(var)).count();
        let first = self.first_open + fixed;
        let mut rng = self.rng.clone();
        let chosen = self.phases.iter().find(|phase| phase.end > first).and_then(|phase| {
            let var =
                phase.branching.best(&left, self.branched[first..phase.end].iter().copied())?;
            Some((var.term, phase.values.guess(&left, var, Some(&mut rng))))
        });
        (self.first_open, self.rng) = (first, rng);
        let (term, guess) = chosen?;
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
        let saved = std::iter::from_fn(|| self.sat.most_active())
            .find(|own| literals.is_lasting(own.var()))?;
        let literal = Lit::new(saved.var(), true);
        let Some(best) = self.best.as_ref().filter(|_| self.schedule.is_guided) else {
            return Some(saved);
        };
        Some(literal.signed(match literals.meaning(literal).0 {
            Some((side, value)) => best.sides[side.index()] >= value,
            None => best.literals[literal.var()],
        }))
    }

    /// For a variable that has no literal left to decide on.
    fn by_bounds(&mut self) -> Option<Lit> {
        let store = &self.theory.store;
        let sides = (self.first_side..store.side_count() as u32).step_by(2).map(Side);
        let side = sides.into_iter().find(|&side| store.least(side) < store.most(side))?;
        self.first_side = side.0;
        let term = self.objective.filter(|own| own.side == -side).unwrap_or(side.into());
        let value = match (&self.best, self.objective) {
            (_, Some(objective)) if objective.side == term.side => store.most(term),
            (Some(best), _) => best.sides[side.index()],
            (None, _) => store.least(term),
        };
        // An end that keeps failing would be passed one value at a time.
        if self.last_bounded.replace(side) == Some(side) && self.has_failed {
            let middle = (store.least(term) + store.most(term)).div_euclid(2);
            return Some(self.at_least(term, middle + 1).signed(value > middle));
        }
        Some(self.towards(term, value))
    }

    /// The next decision, unless every variable has a value.
    pub(super) fn decide(&mut self) -> Option<Lit> {
        let store = &self.theory.store;
        if let Some((term, value)) = self.aim.take()
            && store.least(term) >= value
            && store.least(term) < store.most(term)
        {
            return Some(self.towards(term, value));
        }
        if let (Some(objective), Some(wanted)) = (self.objective, self.leap)
            && store.least(objective) < wanted
        {
            if wanted <= store.most(objective) {
                return Some(self.at_least(objective, wanted));
            }
            (self.leap, self.streak) = (None, 0);
        }
        let first = match self.schedule.way() {
            Way::Phases => self.by_phases(),
            Way::Neighbourhoods if self.near.count.is_multiple_of(2) => {
                self.by_neighbourhood().or_else(|| self.by_phases())
            }
            Way::Neighbourhoods => self.by_neighbourhood(),
            Way::Steady | Way::Quick => None,
        };
        first.or_else(|| self.by_activity()).or_else(|| self.by_bounds())
    }
}
