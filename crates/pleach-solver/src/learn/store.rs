//! The bounds of the integers, kept in step with the trail of literals, and how they came to be.

use pleach_sat::{Lit, Trail};

use super::literals::{Literals, position};
use super::queue::Queue;
use super::terms::{Fact, Side, TRUE, Term};

/// A variable of more values than this can creep: `x < y` and `y < x` take a step for each.
const WIDE: i64 = 4096;

/// The end of a chain of events.
const NO_EVENT: u32 = u32::MAX;

/// The constraints cannot hold. The store has the cause.
#[derive(Debug)]
pub(super) struct Failed;

pub(super) type Held = Result<(), Failed>;

/// How a propagator accounts for what it deduces.
#[derive(Clone, Copy)]
pub(super) enum Why<'a> {
    /// It will explain when it is asked with this tag.
    Ask(u32),
    Because(&'a [Fact]),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Cause {
    /// `bound` is the one that the propagator set, if it set one.
    Ask { propagator: u32, tag: u32, bound: i64 },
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
    Bound(Side, i64),
    Wake(u32),
    /// It makes the others of this group false.
    Excludes(u32),
    /// It takes this slot from the diagrams.
    Removes(u32),
}

/// A rise of a lower bound.
struct Event {
    side: Side,
    old: i64,
    literal: Lit,
    place: u32,
    /// The side's event before.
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
    pub(super) fn add_variable(&mut self, ranges: Vec<(i64, i64)>) -> Side {
        let side = Side(self.bounds.len() as u32);
        for value in [ranges[0].0, -ranges[ranges.len() - 1].1] {
            self.bounds.push(Bound { value, last_event: NO_EVENT });
            self.roots.push(value);
        }
        self.literals.add_variable(ranges);
        self.queue.add_variable();
        side
    }

    pub(super) fn side_count(&self) -> usize {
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
        let Term { side, offset } = term.into();
        self.bounds[side.index()].value + offset
    }

    #[inline(always)]
    pub(super) fn most(&self, term: impl Into<Term>) -> i64 {
        -self.least(-term.into())
    }

    /// The lower bound that needs no reason.
    #[inline(always)]
    pub(super) fn root(&self, term: impl Into<Term>) -> i64 {
        let Term { side, offset } = term.into();
        self.roots[side.index()] + offset
    }

    /// The lower bound that the literals before `place` gave.
    #[inline]
    pub(super) fn least_before(&self, side: Side, place: usize) -> i64 {
        let Bound { mut value, last_event: mut at } = self.bounds[side.index()];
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
        let (side, wanted) = match fact {
            Fact::True(literal) => return (literal != TRUE).then_some(literal),
            Fact::AtLeast(side, wanted) if wanted <= self.roots[side.index()] => return None,
            Fact::AtLeast(side, wanted) => (side, wanted),
        };
        let cuts = self.literals.cuts(side);
        let cut = cuts.get(position(cuts, wanted));
        if let Some(cut) = cut.filter(|cut| cut.value == wanted) {
            return Some(cut.literal);
        }
        let Bound { mut value, last_event } = self.bounds[side.index()];
        let mut event = &self.events[last_event as usize];
        while event.old >= wanted {
            (value, event) = (event.old, &self.events[event.earlier as usize]);
        }
        Some(cut.filter(|cut| cut.value <= value).map_or(event.literal, |cut| cut.literal))
    }

    /// Takes back all that rests on literals from `kept` on. Returns whether there were any.
    pub(super) fn undo(&mut self, kept: usize) -> bool {
        if kept >= self.absorbed {
            return false;
        }
        self.absorbed = kept;
        while let Some(event) = self.events.pop_if(|event| event.place as usize >= kept) {
            self.bounds[event.side.index()] = Bound { value: event.old, last_event: event.earlier };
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
pub(super) struct Now<'a> {
    pub(super) store: &'a mut Store,
    pub(super) trail: &'a mut Trail,
}

impl Now<'_> {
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
    fn cause(&mut self, why: Why<'_>, bound: i64, place: usize) -> Cause {
        match why {
            Why::Ask(tag) => Cause::Ask { propagator: self.store.running, tag, bound },
            Why::Because(facts) => {
                let start = self.store.facts.len() as u32;
                self.store.fact_runs.push((place as u32, start));
                self.store.facts.extend_from_slice(facts);
                Cause::Facts { start, end: self.store.facts.len() as u32 }
            }
        }
    }

    #[cold]
    fn contradict(&mut self, why: Why<'_>, bound: i64, fact: Fact) -> Held {
        let cause = self.cause(why, bound, self.trail.literals().len() - 1);
        self.store.failure = (cause, Some(fact));
        Err(Failed)
    }

    #[inline]
    fn push(&mut self, literal: Lit, why: Why<'_>, bound: i64) -> Held {
        let place = self.trail.literals().len();
        let cause = self.cause(why, bound, place);
        if self.store.causes.len() <= place {
            self.store.causes.resize(2 * place + 1, Cause::default());
        }
        self.store.causes[place] = cause;
        self.trail.imply(literal);
        self.absorb()
    }

    /// Makes a literal true.
    #[inline]
    pub(super) fn assert(&mut self, literal: Lit, why: Why<'_>) -> Held {
        if self.is_true(literal) {
            Ok(())
        } else if self.is_false(literal) {
            self.contradict(why, 0, Fact::True(!literal))
        } else {
            self.push(literal, why, 0)
        }
    }

    pub(super) fn fail(&mut self, why: Why<'_>) -> Held {
        self.assert(!TRUE, why)
    }

    /// Has a term be `bound` or more.
    #[inline]
    pub(super) fn raise(&mut self, term: impl Into<Term>, bound: i64, why: Why<'_>) -> Held {
        let term = term.into();
        if bound <= self.least(term) { Ok(()) } else { self.raise_further(term, bound, why) }
    }

    /// Has a term be `bound` or less. An explanation is asked for the bound of its negation.
    #[inline]
    pub(super) fn lower(&mut self, term: impl Into<Term>, bound: i64, why: Why<'_>) -> Held {
        self.raise(-term.into(), -bound, why)
    }

    fn raise_further(&mut self, term: Term, bound: i64, why: Why<'_>) -> Held {
        let (least, most) = (self.least(term), self.most(term));
        if bound > most {
            return self.contradict(why, most + 1, term.at_most(most));
        }
        if most - least > WIDE {
            if self.store.patience == 0 && bound - least < most - bound {
                return Ok(());
            }
            self.store.patience = self.store.patience.saturating_sub(1);
        }
        let (side, literals) = (term.side, &mut self.store.literals);
        let value = literals.next_value(side, bound - term.offset);
        match literals.find_cut(side, value) {
            Some(literal) => self.push(literal, why, bound),
            None if self.trail.level() == 0 => {
                self.move_bound(side, value, TRUE)?;
                self.absorb()
            }
            None => {
                let literal = literals.borrow(side, value, self.trail);
                self.push(literal, why, bound)
            }
        }
    }

    #[inline(always)]
    fn follow(&mut self, literal: Lit, cause: Lit) -> Held {
        if self.is_false(literal) {
            return self.contradict(Why::Because(&[Fact::True(cause)]), 0, Fact::True(!literal));
        } else if !self.is_true(literal) {
            self.trail.imply_by(literal, cause);
        }
        Ok(())
    }

    /// Raises a bound, and sets the literals of the values that it passes.
    fn move_bound(&mut self, side: Side, value: i64, literal: Lit) -> Held {
        let Bound { value: old, last_event: earlier } = self.store.bounds[side.index()];
        let most = self.most(side);
        if value > most {
            let below = Fact::AtLeast(-side, 1 - value);
            return self.contradict(Why::Because(&[Fact::True(literal)]), 0, below);
        }
        let store = &mut *self.store;
        if self.trail.level() == 0 {
            store.bounds[side.index()].value = value;
            store.roots[side.index()] = value;
        } else {
            store.bounds[side.index()] = Bound { value, last_event: store.events.len() as u32 };
            let place = self.trail.place_of(literal) as u32;
            store.events.push(Event { side, old, literal, place, earlier });
        }
        store.queue.wake_bound(side, value == most);
        let mut at = position(store.literals.cuts(side), old + 1);
        while let Some(cut) = self.store.literals.cuts(side).get(at).filter(|cut| cut.value < value)
        {
            self.follow(cut.literal, literal)?;
            at += 1;
        }
        let mut at = position(self.store.literals.equals(side), old);
        while let Some(own) =
            self.store.literals.equals(side).get(at).filter(|own| own.value < value)
        {
            self.follow(!own.literal, literal)?;
            at += 1;
        }
        Ok(())
    }

    /// Gives the new literals of the trail their effects.
    pub(super) fn absorb(&mut self) -> Held {
        while let Some(&literal) = self.trail.literals().get(self.store.absorbed) {
            self.store.absorbed += 1;
            let (atom, effects) = self.store.literals.meaning(literal);
            if let Some((side, value)) = atom
                && value > self.least(side)
            {
                self.move_bound(side, value, literal)?;
            }
            for at in 0..effects {
                match self.store.literals.effect(literal, at) {
                    Effect::Bound(side, value) if value > self.least(side) => {
                        self.move_bound(side, value, literal)?;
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
pub(super) struct Then<'a> {
    pub(super) store: &'a Store,
    pub(super) trail: &'a Trail,
    pub(super) place: usize,
}

impl Then<'_> {
    #[inline(always)]
    pub(super) fn least(&self, term: impl Into<Term>) -> i64 {
        let Term { side, offset } = term.into();
        self.store.least_before(side, self.place) + offset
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
