//! Deductions, and their effects on the bounds, the other literals and the propagators that wait.

use pleach_sat::{Lit, Trail};

use super::{Bound, Cause, Effect, Event, Failed, Reason, Status, Store};
use crate::learn::literals::{Claim, Meaning, position};
use crate::learn::terms::{Fact, SignedView, TRUE, Term};

/// A variable of more values than this can creep: `x < y` and `y < x` take a step for each. It is the size
/// past which the plain search keeps only bounds, too.
const WIDE: i64 = 4096;

/// A bound that has risen this often on one level may be going round a cycle.
const SUSPECT_RISES: u32 = 8;

/// The steps of a literal and of a bound's rise, each with its undoing.
const LITERAL_STEPS: u64 = 3;
const RISE_STEPS: u64 = 10;

/// The store and the trail, as a propagator reads and changes them.
pub(in crate::learn) struct State<'a> {
    pub(in crate::learn) store: &'a mut Store,
    pub(in crate::learn) trail: &'a mut Trail,
}

impl State<'_> {
    #[inline(always)]
    pub(in crate::learn) fn least(&self, term: impl Into<Term>) -> i64 {
        self.store.least(term)
    }

    #[inline(always)]
    pub(in crate::learn) fn most(&self, term: impl Into<Term>) -> i64 {
        self.store.most(term)
    }

    #[inline(always)]
    pub(in crate::learn) fn is_true(&self, literal: Lit) -> bool {
        self.trail.is_true(literal)
    }

    #[inline(always)]
    pub(in crate::learn) fn is_false(&self, literal: Lit) -> bool {
        self.trail.is_true(!literal)
    }

    /// Keeps a cause until the literal at `place` is taken back.
    #[inline]
    fn cause(&mut self, reason: Reason<'_>, bound: i64, place: usize) -> Cause {
        match reason {
            Reason::Lazy(tag) => Cause::Lazy { propagator: self.store.running, tag, bound },
            Reason::Eager(facts) => {
                let start = self.store.facts.len() as u32;
                self.store.fact_runs.push((place as u32, start));
                self.store.facts.extend_from_slice(facts);
                Cause::Facts { start, end: self.store.facts.len() as u32 }
            }
        }
    }

    #[cold]
    fn contradict(&mut self, reason: Reason<'_>, bound: i64, fact: Fact) -> Status {
        let cause = self.cause(reason, bound, self.trail.literals().len() - 1);
        self.store.failure = (cause, Some(fact));
        Err(Failed)
    }

    /// Adds a literal to the trail. It is to be absorbed before anything else is deduced.
    #[inline]
    fn push(&mut self, literal: Lit, reason: Reason<'_>, bound: i64) {
        let place = self.trail.literals().len();
        let cause = self.cause(reason, bound, place);
        if self.store.causes.len() <= place {
            self.store.causes.resize(2 * place + 1, Cause::default());
        }
        self.store.causes[place] = cause;
        self.trail.imply(literal);
    }

    /// Makes a literal true.
    #[inline]
    pub(in crate::learn) fn assert(&mut self, literal: Lit, reason: Reason<'_>) -> Status {
        if self.is_true(literal) {
            Ok(())
        } else if self.is_false(literal) {
            self.contradict(reason, 0, Fact::True(!literal))
        } else {
            self.push(literal, reason, 0);
            self.absorb()
        }
    }

    pub(in crate::learn) fn fail(&mut self, reason: Reason<'_>) -> Status {
        self.assert(!TRUE, reason)
    }

    /// Has a term be `min` or more.
    #[inline]
    pub(in crate::learn) fn raise(
        &mut self,
        term: impl Into<Term>,
        min: i64,
        reason: Reason<'_>,
    ) -> Status {
        let term = term.into();
        if min <= self.least(term) {
            return Ok(());
        }
        self.raise_further(term, min, reason)?;
        self.absorb()
    }

    /// Has a term be `max` or less. An explanation is asked for the bound of its negation.
    #[inline]
    pub(in crate::learn) fn lower(
        &mut self,
        term: impl Into<Term>,
        max: i64,
        reason: Reason<'_>,
    ) -> Status {
        self.raise(-term.into(), -max, reason)
    }

    fn raise_further(&mut self, term: Term, bound: i64, reason: Reason<'_>) -> Status {
        let (least, most) = (self.least(term), self.most(term));
        if bound > most {
            return self.contradict(reason, most + 1, term.at_most(most));
        }
        if most - least > WIDE {
            if self.store.patience == 0 && bound - least < most - bound {
                return Ok(());
            }
            self.store.patience = self.store.patience.saturating_sub(1);
        }
        let (view, literals) = (term.view, &mut self.store.literals);
        let value = literals.next_value(view, bound - term.offset);
        let literal = match literals.find_bound(view, value) {
            Some(literal) => literal,
            None if self.trail.level() == 0 => return self.move_bound(view, value, TRUE),
            None => literals.borrow(view, value, self.trail),
        };
        self.push(literal, reason, bound);
        Ok(())
    }

    #[inline(always)]
    fn follow(&mut self, literal: Lit, cause: Lit) -> Status {
        if self.is_false(literal) {
            return self.contradict(Reason::Eager(&[Fact::True(cause)]), 0, Fact::True(!literal));
        } else if !self.is_true(literal) {
            self.trail.imply_by(literal, cause);
        }
        Ok(())
    }

    /// Raises a bound, and sets the literals of the values that it passes.
    fn move_bound(&mut self, view: SignedView, value: i64, literal: Lit) -> Status {
        let Bound { value: old, last_event: earlier } = self.store.bounds[view.index()];
        debug_assert!(value > old, "a lower bound only rises");
        let most = self.most(view);
        if value > most {
            let below = Fact::AtLeast(-view, 1 - value);
            return self.contradict(Reason::Eager(&[Fact::True(literal)]), 0, below);
        }
        let store = &mut *self.store;
        let mut place = None;
        store.steps += RISE_STEPS;
        if let Some(below) = self.trail.level().checked_sub(1) {
            let at = *place.insert(self.trail.place_of(literal) as u32);
            let start = self.trail.up_to(below).len() as u32;
            let before = store.events.get(earlier as usize).filter(|event| event.place >= start);
            let rises = before.map_or(1, |event| event.rises + 1);
            if rises >= SUSPECT_RISES && rises.is_power_of_two() {
                store.suspect = Some(view);
            }
            store.bounds[view.index()] = Bound { value, last_event: store.events.len() as u32 };
            let depth = store.events.get(earlier as usize).map_or(1, |event| event.depth + 1);
            let skip =
                (0..depth.trailing_zeros()).fold(earlier, |at, _| store.events[at as usize].skip);
            store.events.push(Event { view, old, literal, place: at, earlier, depth, skip, rises });
        } else {
            store.bounds[view.index()].value = value;
            store.roots[view.index()] = value;
        }
        store.queue.wake_bound(view, value == most);
        store.tallies.hear_rise(view, value - old, place, &mut store.queue);
        let mut at = position(store.literals.bounds(view), old + 1);
        while let Some(entry) = self.store.literals.bounds(view).get(at)
            && entry.value <= value
        {
            self.follow(entry.literal, literal)?;
            at += 1;
        }
        let mut at = position(self.store.literals.equals(view), old);
        while let Some(&equal) = self.store.literals.equals(view).get(at)
            && equal.value <= value
        {
            if equal.value < value {
                self.follow(!equal.literal, literal)?;
            } else if !self.is_true(equal.literal)
                && (value == most || self.is_false(equal.literal))
            {
                self.store.unsettled.push(view);
            }
            at += 1;
        }
        Ok(())
    }

    /// Moves a bound past the values that are ruled out, or sets the literal of the only one.
    fn settle(&mut self, view: SignedView) -> Status {
        let (least, most) = (self.least(view), self.most(view));
        let (store, trail) = (&mut *self.store, &*self.trail);
        let equals = store.literals.equals(view);
        let (mut facts, mut bound) = (std::mem::take(&mut store.scratch), least);
        facts.clear();
        facts.push(Fact::AtLeast(view, least));
        let mut only = None;
        for equal in &equals[position(equals, least)..] {
            if equal.value != bound || bound > most {
                break;
            } else if !trail.is_true(!equal.literal) {
                only = (least == most && !trail.is_true(equal.literal)).then_some(equal.literal);
                break;
            }
            facts.push(Fact::True(!equal.literal));
            bound = store.literals.next_value(view, bound + 1);
        }
        let mut status = Ok(());
        if let Some(literal) = only {
            facts.push(Fact::AtLeast(-view, -most));
            self.push(literal, Reason::Eager(&facts), 0);
        } else if bound > least {
            status = self.raise_further(view.into(), bound, Reason::Eager(&facts));
        }
        self.store.scratch = facts;
        status
    }

    #[inline]
    fn take_effect(&mut self, literal: Lit, effect: Effect) -> Status {
        match effect {
            Effect::Bound(view, value) if value > self.least(view) => {
                self.move_bound(view, value, literal)?;
            }
            Effect::Bound(..) => {}
            Effect::Wake(propagator) => self.store.queue.wake(propagator),
            Effect::Removes(slot) => self.store.removed.push(slot),
            Effect::Weighs(tally, amount) => {
                let place = (self.trail.level() > 0).then_some(self.store.absorbed as u32 - 1);
                self.store.tallies.weigh(tally, amount, place, &mut self.store.queue);
            }
            Effect::Excludes(group) => {
                for member in 0..self.store.groups[group as usize].len() {
                    let other = self.store.groups[group as usize][member];
                    if other != literal {
                        self.follow(!other, literal)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Gives the new literals of the trail their effects.
    pub(in crate::learn) fn absorb(&mut self) -> Status {
        loop {
            let Some(&literal) = self.trail.literals().get(self.store.absorbed) else {
                let Some(view) = self.store.unsettled.pop() else { return Ok(()) };
                self.settle(view)?;
                continue;
            };
            (self.store.absorbed, self.store.steps) =
                (self.store.absorbed + 1, self.store.steps + LITERAL_STEPS);
            let Meaning { claim, view, value, has_effects } = self.store.literals.meaning(literal);
            match claim {
                Claim::AtLeast if value > self.least(view) => {
                    self.move_bound(view, value, literal)?
                }
                Claim::Equal => {
                    self.take_effect(literal, Effect::Bound(view, value))?;
                    self.take_effect(literal, Effect::Bound(-view, -value))?;
                }
                Claim::Differs if value == self.least(view) => self.store.unsettled.push(view),
                Claim::Differs if value == self.most(view) => self.store.unsettled.push(-view),
                _ => {}
            }
            if has_effects {
                for at in 0..self.store.literals.effects(literal).len() {
                    self.take_effect(literal, self.store.literals.effects(literal)[at])?;
                }
            }
        }
    }
}
