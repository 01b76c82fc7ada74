//! Showing that a system has no end of states.
//!
//! A *pump* is a run that lowers no variable and raises some. If more of a variable never hinders its events, it can be repeated for
//! ever. Every unbounded Petri net has one. Random walks seek it, and mostly follow the tokens that they have just made, so that
//! one process goes round its loop while the others stand still.

use pleach_base::{Limits, excerpt};
use pleach_core::{Error, Result};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::system::{Effect, System, Update};

/// The chance that a walk follows its last tokens, and how often it tries to.
const FOLLOWING: f64 = 0.85;
const TRIES: usize = 4;

/// Each step looks so far back for the start of a pump. Every second looks twice as far, every fourth four times, and so on.
const WINDOW: usize = 8;

/// The longest walk, as a binary logarithm.
const LONGEST: u32 = 20;

/// A message names so many events of a pump.
const NAMED: usize = 6;

pub(crate) struct Walker<'a> {
    system: &'a System,
    /// The events that more of a variable never hinders, each with its number, and for each variable the places of those that need it.
    events: Vec<(usize, &'a [Update])>,
    users: Vec<Vec<usize>>,
    state: Vec<i64>,
    /// The places of the events of the present walk, and its greatest length.
    walk: Vec<usize>,
    length: usize,
    walks: u32,
    /// It is all zeros between two looks back.
    changes: Vec<i128>,
    rng: Pcg64Mcg,
    steps: usize,
}

fn change_of(update: &Update) -> i128 {
    if let Effect::Add(change) = update.effect { change.into() } else { 0 }
}

impl<'a> Walker<'a> {
    /// There is none if no such event raises the sum of the variables.
    pub(crate) fn new(system: &'a System) -> Option<Self> {
        let cases =
            system.events.iter().enumerate().flat_map(|(number, event)| {
                event.cases.iter().map(move |case| (number, &case[..]))
            });
        let events = Vec::from_iter(
            cases.filter(|(_, case)| case.iter().all(|update| update.plain_change().is_some())),
        );
        let mut users = vec![Vec::new(); system.names.len()];
        for (place, (_, case)) in events.iter().enumerate() {
            case.iter()
                .filter(|update| update.least > i64::MIN)
                .for_each(|update| users[update.variable].push(place));
        }
        let can_raise = events.iter().any(|(_, case)| case.iter().map(change_of).sum::<i128>() > 0);
        let (state, changes, rng) =
            (system.initial.clone(), vec![0; users.len()], Pcg64Mcg::seed_from_u64(0));
        can_raise.then_some(Self {
            system,
            events,
            users,
            state,
            walk: Vec::new(),
            length: 0,
            walks: 0,
            changes,
            rng,
            steps: 0,
        })
    }

    fn can_happen(&mut self, place: usize) -> bool {
        self.steps += 2;
        self.events[place].1.iter().all(|update| {
            update.allows(self.state[update.variable])
                && update.applied_to(self.state[update.variable]).is_ok()
        })
    }

    fn next_event(&mut self) -> Option<usize> {
        let last = self.walk.last().map_or(&[][..], |&last| self.events[last].1);
        for _ in 0..if self.rng.random_bool(FOLLOWING) { TRIES * last.len() } else { 0 } {
            let made = last.choose(&mut self.rng).filter(|update| change_of(update) >= 0);
            if let Some(&user) =
                made.and_then(|update| self.users[update.variable].choose(&mut self.rng))
                && self.can_happen(user)
            {
                return Some(user);
            }
        }
        let first = self.rng.random_range(0..self.events.len());
        (first..self.events.len()).chain(0..first).find(|&place| self.can_happen(place))
    }

    /// Where a pump starts that ends with the walk, and a variable that it raises.
    fn look_back(&mut self) -> Option<(usize, usize)> {
        let first = self.walk.len().saturating_sub(WINDOW << self.walk.len().trailing_zeros());
        let (mut lowered, mut raised) = (0isize, 0isize);
        for start in (first..self.walk.len()).rev() {
            for update in self.events[self.walk[start]].1 {
                let sum = &mut self.changes[update.variable];
                let before = std::mem::replace(sum, *sum + change_of(update));
                (lowered, raised) = (
                    lowered + isize::from(*sum < 0) - isize::from(before < 0),
                    raised + isize::from(*sum > 0) - isize::from(before > 0),
                );
                self.steps += 1;
            }
            if lowered == 0 && raised > 0 {
                return self
                    .changes
                    .iter()
                    .position(|&change| change > 0)
                    .map(|variable| (start, variable));
            }
        }
        self.walk[first..]
            .iter()
            .flat_map(|&place| self.events[place].1)
            .for_each(|update| self.changes[update.variable] = 0);
        None
    }

    fn verdict(&self, start: usize, variable: usize) -> Error {
        let names =
            self.walk[start..].iter().map(|&place| &self.system.events[self.events[place].0].name);
        let names = Vec::from_iter(names.filter(|name| !name.is_empty()).map(|name| excerpt(name)));
        let round = match names.len() {
            0 => String::new(),
            1..=NAMED => format!(", as it grows with each round of {}", names.join(", ")),
            all => format!(
                ", as it grows with each round of {} and {} more",
                names[..NAMED].join(", "),
                all - NAMED
            ),
        };
        let name = excerpt(&self.system.names[variable]);
        Error::InvalidArgument(format!("there is no end to the states: {name} is unbounded{round}"))
    }

    /// Walks for about so many steps of work. A pump is an error.
    pub(crate) fn advance(&mut self, steps: usize, limits: &Limits) -> Result<()> {
        while self.steps < steps {
            let Some(place) = self.next_event().filter(|_| self.walk.len() < self.length) else {
                self.walks += 1;
                self.length = 1 << self.rng.random_range(4..=LONGEST.min(8 + self.walks.ilog2()));
                self.steps += 10 + self.state.len() / 8;
                self.state.clone_from(&self.system.initial);
                self.walk.clear();
                continue;
            };
            for update in self.events[place].1 {
                self.state[update.variable] = update.applied_to(self.state[update.variable])?;
            }
            self.walk.push(place);
            if let Some((start, variable)) = self.look_back() {
                return Err(self.verdict(start, variable));
            }
        }
        limits.spend(std::mem::take(&mut self.steps))
    }
}
