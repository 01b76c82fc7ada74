//! The bounds of the integers, kept in step with the trail of literals, and how they came to be.

mod state;

use pleach_sat::{Lit, Trail};
pub(super) use state::State;

use super::literals::{Literals, position};
use super::queue::Queue;
use super::tallies::Tallies;
use super::terms::{Atom, Fact, SignedView, TRUE, Term, base_of};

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
    /// It adds so much to this tally.
    Weighs(u32, i64),
}

/// A rise of a lower bound.
struct Event {
    view: SignedView,
    old: i64,
    literal: Lit,
    place: u32,
    /// The view's event before, and its number among the view's events from 1.
    earlier: u32,
    depth: u32,
    /// The view's event whose number is this one's without its lowest bit. A creeping bound has so many events that to walk back
    /// through all for each reason would take quadratic time.
    skip: u32,
    /// The view's events on this level so far.
    rises: u32,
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
    pub(super) tallies: Tallies,
    /// The views whose bound may be a value that is ruled out, or their only one.
    unsettled: Vec<SignedView>,
    /// A view that has just risen suspiciously often.
    pub(super) suspect: Option<SignedView>,
    /// Literals of which one at most is true.
    pub(super) groups: Vec<Box<[Lit]>>,
    /// The slots that the diagrams have lost and not yet heard of.
    pub(super) removed: Vec<u32>,
    /// For each place on the trail at which a propagator implied a literal.
    pub(super) causes: Vec<Cause>,
    pub(super) facts: Vec<Fact>,
    /// The place on the trail from which each run of `facts` is needed, and where it starts.
    fact_runs: Vec<(u32, u32)>,
    scratch: Vec<Fact>,
    /// The last failure: a cause, and a fact that contradicts what that gives.
    pub(super) failure: (Cause, Option<Fact>),
    /// The literals that have had their effects.
    absorbed: usize,
    pub(super) running: u32,
    /// The work of absorbing literals.
    pub(super) steps: u64,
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
        self.tallies.add_variable();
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
            + self.tallies.bytes()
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
        let first = self.first_event(view, |event| event.place as usize >= place);
        first.map_or(self.bounds[view.index()].value, |event| event.old)
    }

    /// The first of a view's events that are late. All after a late one are late too.
    #[inline(always)]
    fn first_event(&self, view: SignedView, is_late: impl Fn(&Event) -> bool) -> Option<&Event> {
        let late = |at: u32| self.events.get(at as usize).filter(|event| is_late(event));
        let mut first = late(self.bounds[view.index()].last_event)?;
        while let Some(earlier) = late(first.earlier) {
            first = late(first.skip).unwrap_or(earlier);
        }
        Some(first)
    }

    /// The views that have risen since level 0, some perhaps several times.
    pub(super) fn risen(&self) -> impl Iterator<Item = SignedView> {
        self.events.iter().map(|event| event.view)
    }

    /// On level 0: has these atoms no longer count for the tally of a propagator.
    pub(super) fn drop_tally(&mut self, propagator: u32, atoms: &[Atom]) {
        let Some(tally) = self.tallies.of(propagator) else { return };
        for &atom in atoms {
            match atom {
                Atom::View(view) => self.tallies.unwatch(view, tally),
                Atom::Bit(literal) => self.literals.drop_effect(
                    literal,
                    |it| matches!(*it, Effect::Weighs(its, _) if its == tally),
                ),
            }
        }
    }

    /// Where on the trail a view last rose before `place`, unless it has not risen since level 0.
    pub(super) fn last_rise(&self, view: SignedView, place: usize) -> Option<usize> {
        let after = self.first_event(view, |event| event.place as usize >= place);
        let last = after.map_or(self.bounds[view.index()].last_event, |event| event.earlier);
        Some(self.events.get(last as usize)?.place as usize)
    }

    #[inline(always)]
    pub(super) fn least_of(&self, atom: Atom, trail: &Trail) -> i64 {
        match atom {
            Atom::View(view) => self.least(view),
            Atom::Bit(literal) => base_of(literal) + i64::from(trail.is_true(literal)),
        }
    }

    #[inline(always)]
    pub(super) fn most_of(&self, atom: Atom, trail: &Trail) -> i64 {
        -self.least_of(-atom, trail)
    }

    /// The lower bound that needs no reason.
    #[inline(always)]
    pub(super) fn root_of(&self, atom: Atom, trail: &Trail) -> i64 {
        match atom {
            Atom::View(view) => self.root(view),
            Atom::Bit(bit) => {
                base_of(bit) + i64::from(trail.is_true(bit) && trail.level_of(bit) == 0)
            }
        }
    }

    /// The store as it is before the literals that have yet to have their effects.
    pub(super) fn present<'a>(&'a self, trail: &'a Trail) -> History<'a> {
        History { store: self, trail, place: self.absorbed }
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
        let past = self.first_event(view, |event| event.old >= wanted);
        let Bound { value, last_event } = match past {
            Some(past) => Bound { value: past.old, last_event: past.earlier },
            None => self.bounds[view.index()],
        };
        let event = &self.events[last_event as usize];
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
        self.tallies.undo(kept);
        self.queue.clear();
        self.unsettled.clear();
        self.suspect = None;
        self.removed.clear();
        true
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
    pub(super) fn least_of(&self, atom: Atom) -> i64 {
        match atom {
            Atom::View(view) => self.least(view),
            Atom::Bit(literal) => base_of(literal) + i64::from(self.is_true(literal)),
        }
    }

    #[inline(always)]
    pub(super) fn root_of(&self, atom: Atom) -> i64 {
        self.store.root_of(atom, self.trail)
    }

    #[inline(always)]
    pub(super) fn is_true(&self, literal: Lit) -> bool {
        self.trail.is_true(literal) && self.trail.place_of(literal) < self.place
    }
}
