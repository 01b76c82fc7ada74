//! A search near a solution: most variables take the values that they have there, and the rest are searched briefly. Those
//! are only decisions, so every clause that is learnt holds for the whole model.
//!
//! A neighbourhood has three traits: which variables are `free`, what the others keep, and how it is searched. A `bandit`
//! chooses each by how it has done.

mod bandit;
mod free;

use bandit::Bandit;
use free::Likeness;
pub(super) use free::Structure;
use pleach_sat::Lit;
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::objective::{Guide, Objective};
use super::terms::Term;
use super::{Learner, Style};

/// The conflicts after which a neighbourhood is given up. They are few, so that even a short turn tries several, but grow by
/// one after so many neighbourhoods without a better solution, up to the last number.
const PATIENCE: u64 = 40;
const PATIENCE_GROWTH: u64 = 4;
const MOST_PATIENCE: u64 = 1000;

/// The share of the variables that are free at first, and the factor by which that changes. The start is only a guess.
const FIRST_SHARE: f64 = 0.15;
const STEP: f64 = 1.1;

/// After so many neighbourhoods without a gain, a roaming learner takes equal solutions too, and after the second number, a worse one.
const LEVEL_AFTER: u64 = 8;
const WORSE_AFTER: u64 = 60;

/// One neighbourhood in so many takes an equal solution. A step down goes about the second number of gains deep.
const LEVEL_EVERY: u64 = 3;
const DEPTH: f64 = 3.0;

/// A decision that holds while it can.
#[derive(Clone, Copy)]
pub(super) enum Kept {
    Value(Term, i64),
    AtLeast(Term, i64),
    True(Lit),
}

/// What the variables that are not free keep.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Keeping {
    Values,
    /// Times keep only their order, so that they can move together.
    Orders,
    /// Times may become earlier.
    Ceilings,
}

/// How the free ones are searched.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Inner {
    Activity,
    /// Each penalty in turn is made as small as it can be.
    Cheapest,
    Phases,
    Relaxed,
}

const KEEPINGS: [Keeping; 3] = [Keeping::Values, Keeping::Orders, Keeping::Ceilings];
const INNERS: [Inner; 4] = [Inner::Activity, Inner::Cheapest, Inner::Phases, Inner::Relaxed];

/// The places of a neighbourhood's traits.
#[derive(Clone, Copy)]
struct Traits {
    likeness: usize,
    keeping: usize,
    inner: usize,
}

pub(super) struct Neighbourhood {
    pub(super) structure: Structure,
    kept: Vec<Kept>,
    /// None before this one can still be decided.
    first_open: usize,
    /// The same among the penalties.
    first_penalty: usize,
    /// No decision up to this level is a free one.
    level: usize,
    conflicts: u64,
    is_over: bool,
    /// Those of the last, unless it only follows a solution or is no search for a gain. Then the steps at its start, and whether it gained.
    traits: Option<Traits>,
    is_for_gain: bool,
    start: u64,
    has_gained: bool,
    /// The neighbourhoods since the last gain or step down, and about the size of a gain.
    idle: u64,
    gain: f64,
    /// The best solution of a roaming learner.
    home: Option<Guide>,
    /// Whether the next is the whole model, cheapest first.
    starts_greedily: bool,
    bandits: [Bandit; 3],
    /// For each likeness and keeping, without the relaxation and with it.
    shares: [[[f64; 2]; KEEPINGS.len()]; Likeness::ALL.len()],
}

impl Neighbourhood {
    pub(super) fn new(structure: Structure) -> Self {
        Self {
            starts_greedily: structure.has(Likeness::Cost),
            structure,
            kept: Vec::new(),
            first_open: 0,
            first_penalty: 0,
            level: 0,
            conflicts: 0,
            is_over: true,
            traits: None,
            is_for_gain: false,
            start: 0,
            has_gained: false,
            idle: 0,
            gain: 1.0,
            home: None,
            bandits: [Likeness::ALL.len(), KEEPINGS.len(), INNERS.len()].map(Bandit::new),
            shares: [[[FIRST_SHARE; _]; _]; _],
        }
    }

    pub(super) fn is_over(&self) -> bool {
        self.is_over
    }

    pub(super) fn leave(&mut self) {
        self.is_over = true;
    }

    /// On level 0: starts with these decisions.
    pub(super) fn follow(&mut self, kept: Vec<Kept>) {
        (self.kept, self.traits, self.first_penalty) = (kept, None, 0);
        (self.first_open, self.level, self.conflicts, self.is_over, self.has_gained) =
            (0, 0, 0, false, false);
    }

    pub(super) fn inner(&self) -> Inner {
        self.traits.map_or(Inner::Activity, |traits| INNERS[traits.inner])
    }

    fn share(&mut self, Traits { likeness, keeping, inner }: Traits) -> &mut f64 {
        &mut self.shares[likeness][keeping][usize::from(INNERS[inner] == Inner::Relaxed)]
    }

    /// Hears of a conflict on one level, after which the search is on another. The next of its sort is larger if
    /// this one has no better solution, and smaller if that is too hard to tell.
    pub(super) fn note_conflict(&mut self, level: usize, after: usize) {
        let is_exhausted = level <= self.level;
        (self.level, self.first_open, self.first_penalty) = (self.level.min(after), 0, 0);
        self.conflicts += 1;
        let patience = MOST_PATIENCE.min(PATIENCE + self.idle / PATIENCE_GROWTH);
        if is_exhausted || self.conflicts >= patience {
            self.end(if is_exhausted { STEP } else { 1.0 / STEP });
        }
    }

    /// Ends one that takes too long, unless it only follows a solution.
    pub(super) fn give_up(&mut self) {
        if self.traits.is_some() {
            self.end(1.0 / STEP);
        }
    }

    fn end(&mut self, growth: f64) {
        self.is_over = true;
        if let Some(traits) = self.traits.filter(|_| self.is_for_gain) {
            let share = self.share(traits);
            *share = (*share * growth).clamp(0.001, 0.95);
        }
    }

    /// Hears of a solution that is so much better than the last.
    pub(super) fn note_solution(&mut self, gain: Option<i64>) {
        let Some(gain) = gain.filter(|&gain| gain != 0) else { return };
        (self.idle, self.has_gained) = (0, gain > 0 && !self.is_over);
        if self.has_gained && self.traits.is_some() {
            self.gain += (gain as f64 - self.gain) / 8.0;
        }
    }
}

impl Learner {
    fn choose_traits(&mut self) -> Traits {
        let (steps, near) = (self.steps(), &mut self.near);
        if let Some(Traits { likeness, keeping, inner }) = near.traits.filter(|_| near.is_for_gain)
        {
            for (bandit, arm) in near.bandits.iter_mut().zip([likeness, keeping, inner]) {
                bandit.note(arm, near.has_gained, steps - near.start);
            }
        }
        (near.start, near.idle) = (steps, near.idle + 1);
        let ([likenesses, keepings, inners], structure) = (&near.bandits, &near.structure);
        let likeness = likenesses.choose(&mut self.rng, |arm| structure.has(Likeness::ALL[arm]));
        let keeping = keepings.choose(&mut self.rng, |arm| match KEEPINGS[arm] {
            Keeping::Values => true,
            Keeping::Orders => !structure.orders.is_empty(),
            Keeping::Ceilings => structure.has_times,
        });
        let has_relaxation = self.theory.relaxation.is_some() && self.standing.trusts_relaxation();
        let inner = inners.choose(&mut self.rng, |arm| match INNERS[arm] {
            Inner::Relaxed => has_relaxation,
            Inner::Cheapest => structure.has(Likeness::Cost),
            Inner::Activity | Inner::Phases => true,
        });
        Traits { likeness, keeping, inner }
    }

    /// The least value that a roaming learner takes next. Before a step down, it goes back to its best solution if it has strayed.
    fn next_floor(&mut self) -> Option<i64> {
        let (near, Objective { term, guide: Some(guide), .. }) =
            (&mut self.near, self.objective.as_mut()?)
        else {
            return None;
        };
        let home = near.home.get_or_insert_with(|| guide.clone());
        if guide.at(*term) > home.at(*term) {
            home.clone_from(guide);
        }
        if near.idle > WORSE_AFTER && near.idle.is_multiple_of(2) {
            let depth = near.gain * DEPTH;
            if (home.at(*term) - guide.at(*term)) as f64 > depth * self.rng.random::<f64>() {
                guide.clone_from(home);
            }
            let drop = (depth * self.rng.random::<f64>() * near.idle as f64 / WORSE_AFTER as f64)
                .min(1e17) as i64;
            return Some(guide.at(*term) - 1 - drop);
        }
        Some(
            guide.at(*term)
                + i64::from(near.idle <= LEVEL_AFTER || !near.idle.is_multiple_of(LEVEL_EVERY)),
        )
    }

    /// On level 0: draws the next neighbourhood.
    pub(super) fn enter_neighbourhood(&mut self) {
        if std::mem::take(&mut self.near.starts_greedily) && self.style != Style::Roaming {
            // A first solution is often so poor that it is better to start afresh.
            self.near.follow(Vec::new());
            (self.near.traits, self.near.is_for_gain) =
                (Some(Traits { likeness: 0, keeping: 0, inner: 1 }), false);
            return;
        }
        let traits = self.choose_traits();
        if INNERS[traits.inner] == Inner::Cheapest {
            self.near.structure.shuffle_penalties(&mut self.rng);
        }
        let floor = if self.style == Style::Roaming { self.next_floor() } else { None };
        let Some(Objective { term: objective, guide: Some(guide), .. }) = &self.objective else {
            return;
        };
        let (near, rng, store) = (&mut self.near, &mut self.rng, &self.theory.store);
        let count = (*near.share(traits) * near.structure.decisions.len() as f64).ceil() as usize;
        let costly = |atom| guide.value_of(atom) > Some(store.root_of(atom, self.sat.trail()));
        let is_free =
            near.structure.draw(Likeness::ALL[traits.likeness], count, guide, costly, rng);
        let (structure, keeping) = (&near.structure, KEEPINGS[traits.keeping]);
        let (mut kept, mut free) = (Vec::new(), Vec::new());
        for decision in &structure.decisions {
            let (term, value) = (decision.term, guide.at(decision.term));
            match keeping {
                _ if is_free[decision.root] => free.push(term),
                Keeping::Orders if decision.is_time => {}
                Keeping::Ceilings if decision.is_time => kept.push(Kept::AtLeast(-term, -value)),
                _ => kept.push(Kept::Value(term, value)),
            }
        }
        for &(literal, roots) in structure.orders.iter().filter(|_| keeping == Keeping::Orders) {
            if guide.has(literal) == Some(true) && !roots.iter().any(|&root| is_free[root]) {
                kept.push(Kept::True(literal));
            }
        }
        kept.shuffle(rng);
        near.is_for_gain = floor.is_none_or(|floor| floor > guide.at(*objective));
        let mut first = Vec::from_iter(floor.map(|floor| Kept::AtLeast(*objective, floor)));
        if let Some(&term) = free.choose(rng).filter(|_| !near.is_for_gain) {
            let value = guide.at(term);
            let goes_up = value == store.root(term) || (value < -store.root(-term) && rng.random());
            let away = if goes_up {
                Kept::AtLeast(term, value + 1)
            } else {
                Kept::AtLeast(-term, 1 - value)
            };
            first.push(away);
        }
        self.extra_steps += (structure.size() + 8 * kept.len()) as u64;
        near.follow([first, kept].concat());
        near.traits = Some(traits);
    }

    pub(super) fn by_cheapest(&mut self) -> Option<Lit> {
        let (store, trail, near) = (&self.theory.store, self.sat.trail(), &mut self.near);
        let rest = near.structure.penalties[near.first_penalty..].iter();
        let passed = rest
            .take_while(|it| store.least_of(it.atom, trail) == store.most_of(it.atom, trail))
            .count();
        (near.first_penalty, self.extra_steps) =
            (near.first_penalty + passed, self.extra_steps + passed as u64);
        let atom = near.structure.penalties.get(near.first_penalty)?.atom;
        Some(self.atom_at_least(-atom, -store.least_of(atom, trail)))
    }

    /// The next decision that the neighbourhood keeps, while any can still be made.
    pub(super) fn by_neighbourhood(&mut self) -> Option<Lit> {
        let (store, trail) = (&self.theory.store, self.sat.trail());
        let is_open = |kept: &Kept| match *kept {
            Kept::Value(term, value) => {
                let (least, most) = (store.least(term), store.most(term));
                let literal = || store.literals.find_equal(term.view, value - term.offset);
                least < most
                    && (least..=most).contains(&value)
                    && literal().is_none_or(|literal| !trail.is_true(!literal))
            }
            Kept::AtLeast(term, value) => store.least(term) < value && value <= store.most(term),
            Kept::True(literal) => !trail.is_assigned(literal.var()),
        };
        let near = &mut self.near;
        let rest = near.kept[near.first_open..].iter();
        near.first_open += rest.take_while(|kept| !is_open(kept)).count();
        let &kept = near.kept.get(near.first_open)?;
        near.level = trail.level() + 1;
        let literal = match kept {
            Kept::Value(term, value) => self.towards(term, value),
            Kept::AtLeast(term, value) => self.at_least(term, value),
            Kept::True(literal) => literal,
        };
        self.aim = None;
        Some(literal)
    }
}
