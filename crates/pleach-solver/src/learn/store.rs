//! The bounds of the integers, kept in step with the trail of literals, and how they came to be.

use pleach_sat::{Lit, Trail};

use super::literals::{Literals, position};
use super::queue::Queue;
use super::terms::{Fact, SignedView, TRUE, Term};

/// A variable of more values than this can creep: `x < y` and `y < x` take a step for each. It is the size
/// past which the plain search keeps only bounds, too.
const WIDE: i64 = 4096;

/// The end of a chain of events.
const NO_EVENT: u32 = u32::MAX;

/// The constraints cannot hold. The store has the cause.
#[derive(Debug)]
pub(super) struct Failed;

pub(super) type Status = Result<(), Failed>;

/// How a propagator accounts for what it deduces.
#[derive(Clone, Copy)]
pub(super) enum Reason<'a> {
    /// It will explain when it is asked with this tag.
    Lazy(u32),
    Eager(&'a [Fact]),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Cause {
    /// `bound` is the one that the propagator set, if it set one.
    Lazy { propagator: u32, tag: u32, bound: i64 },
    /// These of the store's facts.
    Facts { start: u32, end: u32 },
}

impl Default for Cause {
    fn default() -> Self {
        Self::Facts { start: 0, end: 0 }
    }
}

/// What a literal does when it becomes true, beside what its clauses and its own bound do.
#[derive(Clone, Copy)]
pub(super) enum Effect {
    Bound(SignedView, i64),
    Wake(u32),
    /// It makes the others of this group false.
    Excludes(u32),
    /// It takes this slot from the diagrams.
    Removes(u32),
}

/// A rise of a lower bound.
struct Event {
    view: SignedView,
    old: i64,
    literal: Lit,
    place: u32,
    /// The view's event before.
    earlier: u32,
}

#[derive(Clone, Copy)]
struct Bound {
    value: i64,
    last_event: u32,
}

#[derive(Default)]
pub(super) struct Store {
    bounds: Vec<Bound>,
    /// The lower bounds on level 0.
    roots: Vec<i64>,
    events: Vec<Event>,
    pub(super) literals: Literals,
    pub(super) queue: Queue,
    /// Literals of which one at most is true.
    pub(super) groups: Vec<Box<[Lit]>>,
    /// The slots that the diagrams have lost and not yet heard of.
    pub(super) removed: Vec<u32>,
    /// For each place on the trail at which a propagator implied a literal.
    pub(super) causes: Vec<Cause>,
    pub(super) facts: Vec<Fact>,
    /// The place on the trail from which each run of `facts` is needed, and where it starts.
    fact_runs: Vec<(u32, u32)>,
    /// The last failure: a cause, and a fact that contradicts what that gives.
    pub(super) failure: (Cause, Option<Fact>),
    /// The literals that have had their effects.
    absorbed: usize,
    pub(super) running: u32,
    /// The steps of wide variables that are left before only those that halve one are taken.
    pub(super) patience: usize,
}

impl Store {
    /// Adds a variable with the values of these ranges, of which there are some.
    pub(super) fn add_variable(&mut self, ranges: Vec<(i64, i64)>) -> SignedView {
        let view = SignedView(self.bounds.len() as u32);
        for value in [ranges[0].0, -ranges[ranges.len() - 1].1] {
            self.bounds.push(Bound { value, last_event: NO_EVENT });
            self.roots.push(value);
        }
        self.literals.add_variable(ranges);
        self.queue.add_variable();
        view
    }

    pub(super) fn view_count(&self) -> usize {
        self.bounds.len()
    }

    /// About the bytes that grow in a search.
    pub(super) fn bytes(&self) -> usize {
        self.events.capacity() * size_of::<Event>()
            + self.facts.capacity() * size_of::<Fact>()
            + self.literals.bytes()
    }

    #[inline(always)]
    pub(super) fn least(&self, term: impl Into<Term>) -> i64 {
        let Term { view, offset } = term.into();
        self.bounds[view.index()].value + offset
    }

    #[inline(always)]
    pub(super) fn most(&self, term: impl Into<Term>) -> i64 {
        -self.least(-term.into())
    }

    #[inline(always)]
    pub(super) fn is_open(&self, term: impl Into<Term> + Copy) -> bool {
        self.least(term) < self.most(term)
    }

    /// The lower bound that needs no reason.
    #[inline(always)]
    pub(super) fn root(&self, term: impl Into<Term>) -> i64 {
        let Term { view, offset } = term.into();
        self.roots[view.index()] + offset
    }

    /// The lower bound that the literals before `place` gave.
    #[inline]
    pub(super) fn least_before(&self, view: SignedView, place: usize) -> i64 {
        let Bound { mut value, last_event: mut at } = self.bounds[view.index()];
        while let Some(event) = self.events.get(at as usize)
            && event.place as usize >= place
        {
            (value, at) = (event.old, event.earlier);
        }
        value
    }

    /// The weakest true literal that implies a fact which holds, unless that needs none.
    #[inline]
    pub(super) fn literal_for(&self, fact: Fact) -> Option<Lit> {
        let (view, wanted) = match fact {
            Fact::True(literal) => return (literal != TRUE).then_some(literal),
            Fact::AtLeast(view, wanted) if wanted <= self.roots[view.index()] => return None,
            Fact::AtLeast(view, wanted) => (view, wanted),
        };
        let bounds = self.literals.bounds(view);
        let entry = bounds.get(position(bounds, wanted));
        if let Some(entry) = entry.filter(|entry| entry.value == wanted) {
            return Some(entry.literal);
        }
        let Bound { mut value, last_event } = self.bounds[view.index()];
        let mut event = &self.events[last_event as usize];
        while event.old >= wanted {
            (value, event) = (event.old, &self.events[event.earlier as usize]);
        }
        let weaker = entry.filter(|entry| entry.value <= value);
        Some(weaker.map_or(event.literal, |entry| entry.literal))
    }

    /// Takes back all that rests on literals from `kept` on. Returns whether there were any.
    pub(super) fn undo(&mut self, kept: usize) -> bool {
        if kept >= self.absorbed {
            return false;
        }
        self.absorbed = kept;
        while let Some(event) = self.events.pop_if(|event| event.place as usize >= kept) {
            self.bounds[event.view.index()] = Bound { value: event.old, last_event: event.earlier };
            self.literals.release(event.literal);
        }
        while let Some((_, start)) = self.fact_runs.pop_if(|run| run.0 as usize >= kept) {
            self.facts.truncate(start as usize);
        }
        self.queue.clear();
        self.removed.clear();
        true
    }
}

/// The store and the trail, as a propagator reads and changes them.
pub(super) struct State<'a> {
    pub(super) store: &'a mut Store,
    pub(super) trail: &'a mut Trail,
}

impl State<'_> {
    #[inline(always)]
    pub(super) fn least(&self, term: impl Into<Term>) -> i64 {
        self.store.least(term)
    }

    #[inline(always)]
    pub(super) fn most(&self, term: impl Into<Term>) -> i64 {
        self.store.most(term)
    }

    #[inline(always)]
    pub(super) fn is_true(&self, literal: Lit) -> bool {
        self.trail.is_true(literal)
    }

    #[inline(always)]
    pub(super) fn is_false(&self, literal: Lit) -> bool {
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

    #[inline]
    fn push(&mut self, literal: Lit, reason: Reason<'_>, bound: i64) -> Status {
        let place = self.trail.literals().len();
        let cause = self.cause(reason, bound, place);
        if self.store.causes.len() <= place {
            self.store.causes.resize(2 * place + 1, Cause::default());
        }
        self.store.causes[place] = cause;
        self.trail.imply(literal);
        self.absorb()
    }

    /// Makes a literal true.
    #[inline]
    pub(super) fn assert(&mut self, literal: Lit, reason: Reason<'_>) -> Status {
        if self.is_true(literal) {
            Ok(())
        } else if self.is_false(literal) {
            self.contradict(reason, 0, Fact::True(!literal))
        } else {
            self.push(literal, reason, 0)
        }
    }

    pub(super) fn fail(&mut self, reason: Reason<'_>) -> Status {
        self.assert(!TRUE, reason)
    }

    /// Has a term be `min` or more.
    #[inline]
    pub(super) fn raise(&mut self, term: impl Into<Term>, min: i64, reason: Reason<'_>) -> Status {
        let term = term.into();
        if min <= self.least(term) { Ok(()) } else { self.raise_further(term, min, reason) }
    }

    /// Has a term be `max` or less. An explanation is asked for the bound of its negation.
    #[inline]
    pub(super) fn lower(&mut self, term: impl Into<Term>, max: i64, reason: Reason<'_>) -> Status {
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
        match literals.find_bound(view, value) {
            Some(literal) => self.push(literal, reason, bound),
            None if self.trail.level() == 0 => {
                self.move_bound(view, value, TRUE)?;
                self.absorb()
            }
            None => {
                let literal = literals.borrow(view, value, self.trail);
                self.push(literal, reason, bound)
            }
        }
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
        if self.trail.level() == 0 {
            store.bounds[view.index()].value = value;
            store.roots[view.index()] = value;
        } else {
            store.bounds[view.index()] = Bound { value, last_event: store.events.len() as u32 };
            let place = self.trail.place_of(literal) as u32;
            store.events.push(Event { view, old, literal, place, earlier });
        }
        store.queue.wake_bound(view, value == most);
        let mut at = position(store.literals.bounds(view), old + 1);
        while let Some(entry) = self.store.literals.bounds(view).get(at)
            && entry.value < value
        {
            self.follow(entry.literal, literal)?;
            at += 1;
        }
        let mut at = position(self.store.literals.equals(view), old);
        while let Some(equal) = self.store.literals.equals(view).get(at)
            && equal.value < value
        {
            self.follow(!equal.literal, literal)?;
            at += 1;
        }
        Ok(())
    }

    /// Gives the new literals of the trail their effects.
    pub(super) fn absorb(&mut self) -> Status {
        while let Some(&literal) = self.trail.literals().get(self.store.absorbed) {
            self.store.absorbed += 1;
            let (atom, effects) = self.store.literals.meaning(literal);
            if let Some((view, value)) = atom
                && value > self.least(view)
            {
                self.move_bound(view, value, literal)?;
            }
            for at in 0..effects {
                match self.store.literals.effect(literal, at) {
                    Effect::Bound(view, value) if value > self.least(view) => {
                        self.move_bound(view, value, literal)?;
                    }
                    Effect::Bound(..) => {}
                    Effect::Wake(propagator) => self.store.queue.wake(propagator),
                    Effect::Removes(slot) => self.store.removed.push(slot),
                    Effect::Excludes(group) => {
                        for member in 0..self.store.groups[group as usize].len() {
                            let other = self.store.groups[group as usize][member];
                            if other != literal {
                                self.follow(!other, literal)?;
                            }
                        }
                    }
                }
            }
        }
        Ok(())
    }
}

/// The store and the trail as they were when a propagator made a deduction. A reason that read later
/// changes could be circular.
#[derive(Clone, Copy)]
pub(super) struct History<'a> {
    pub(super) store: &'a Store,
    pub(super) trail: &'a Trail,
    pub(super) place: usize,
}

impl History<'_> {
    #[inline(always)]
    pub(super) fn least(&self, term: impl Into<Term>) -> i64 {
        let Term { view, offset } = term.into();
        self.store.least_before(view, self.place) + offset
    }

    #[inline(always)]
    pub(super) fn most(&self, term: impl Into<Term>) -> i64 {
        -self.least(-term.into())
    }

    #[inline(always)]
    pub(super) fn is_true(&self, literal: Lit) -> bool {
        self.trail.is_true(literal) && self.trail.place_of(literal) < self.place
    }
}
