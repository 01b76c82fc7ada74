//! Making a Petri net smaller, so that each of its markings stands for a known number of the old ones.
//!
//! | Rule | Why the count can be restored |
//! |---|---|
//! | A transition that is dead, changes nothing or repeats another is dropped | The markings stay the same |
//! | Places that every transition changes alike become one | They differ by a constant |
//! | Places on a cycle of *plain moves*, which each take one token to another place, become one | Their tokens can be spread in any way |
//! | So does a place that only one plain move fills, with that move's source | A token can wait in the source until it is needed |

use std::collections::{BTreeMap, BTreeSet};

use pleach_base::{Limits, Map, Set};
use pleach_core::Result;
use pleach_frontier::strong_components;

use crate::system::{System, Update, overflow};
use crate::weights::{Part, Parts};

/// Each round goes over the whole net, and undoes about one level of forks inside each other.
const MAX_ROUNDS: usize = 64;

/// What an arc takes in memory, and in steps for each round.
const ARC_BYTES: usize = 256;
const ARC_STEPS: usize = 60;

/// The tokens that a transition takes from a place, and those that it gives.
type Arc = (i64, i64);

struct Place {
    tokens: i64,
    transitions: BTreeSet<usize>,
    /// What it stands for, until it is merged into another.
    part: Option<usize>,
}

struct Net {
    places: Vec<Place>,
    /// One that was dropped has no arcs.
    transitions: Vec<BTreeMap<usize, Arc>>,
    parts: Vec<Part>,
    /// Counts the rules that were applied.
    changes: usize,
}

impl Net {
    fn of(system: &System) -> Option<Self> {
        let place = |(number, &tokens): (usize, &i64)| {
            (tokens >= 0).then(|| Place {
                tokens,
                transitions: BTreeSet::new(),
                part: Some(number),
            })
        };
        let places = system.initial.iter().enumerate().map(place).collect::<Option<_>>()?;
        let (transitions, parts) =
            (vec![BTreeMap::new(); system.events.len()], vec![Part::Place; system.names.len()]);
        let mut net = Self { places, transitions, parts, changes: 0 };
        for transition in 0..system.events.len() {
            for (place, taken, given) in system.arcs(transition)? {
                net.set_arc(transition, place, (taken, given));
            }
        }
        Some(net)
    }

    fn arc(&self, transition: usize, place: usize) -> Arc {
        self.transitions[transition].get(&place).copied().unwrap_or_default()
    }

    fn set_arc(&mut self, transition: usize, place: usize, arc: Arc) {
        if arc == (0, 0) {
            self.transitions[transition].remove(&place);
            self.places[place].transitions.remove(&transition);
        } else {
            self.transitions[transition].insert(place, arc);
            self.places[place].transitions.insert(transition);
        }
    }

    fn drop_transition(&mut self, transition: usize) {
        for place in std::mem::take(&mut self.transitions[transition]).into_keys() {
            self.places[place].transitions.remove(&transition);
            self.changes += 1;
        }
    }

    /// A transition may fire only if each of its places has enough tokens at first, or gains from one that may fire.
    fn drop_needless_transitions(&mut self) {
        let lacks = |place: usize, (taken, _): Arc| taken > self.places[place].tokens;
        let mut lacking = Vec::from_iter(
            self.transitions
                .iter()
                .map(|arcs| arcs.iter().filter(|&(&place, &arc)| lacks(place, arc)).count()),
        );
        let (mut waiting, mut gains) = (
            Vec::from_iter((0..lacking.len()).filter(|&transition| lacking[transition] == 0)),
            vec![false; self.places.len()],
        );
        while let Some(transition) = waiting.pop() {
            for (&place, &(taken, given)) in &self.transitions[transition] {
                if given > taken && !std::mem::replace(&mut gains[place], true) {
                    for &user in self.places[place]
                        .transitions
                        .iter()
                        .filter(|&&user| lacks(place, self.arc(user, place)))
                    {
                        lacking[user] -= 1;
                        waiting.extend((lacking[user] == 0).then_some(user));
                    }
                }
            }
        }
        let mut seen = Set::default();
        let needless = self.transitions.iter().enumerate().filter(|&(transition, arcs)| {
            lacking[transition] > 0
                || arcs.values().all(|(taken, given)| taken == given)
                || !seen.insert(arcs)
        });
        let needless = Vec::from_iter(needless.map(|(transition, _)| transition));
        drop(seen);
        for transition in needless {
            self.drop_transition(transition);
        }
    }

    /// Has `kept` stand for `gone` too. `joint` takes an arc of each, and gives the new one.
    fn merge(
        &mut self,
        [kept, gone]: [usize; 2],
        part: impl FnOnce([usize; 2]) -> Part,
        joint: impl Fn(Arc, Arc) -> Option<Arc>,
    ) -> Result<()> {
        for transition in self.places[gone].transitions.clone() {
            self.set_arc(
                transition,
                kept,
                joint(self.arc(transition, kept), self.arc(transition, gone))
                    .ok_or_else(overflow)?,
            );
            self.set_arc(transition, gone, (0, 0));
        }
        self.parts.push(part(
            [kept, gone]
                .map(|place| self.places[place].part.take().expect("it has not been merged")),
        ));
        (self.places[kept].part, self.changes) = (Some(self.parts.len() - 1), self.changes + 1);
        Ok(())
    }

    /// Returns the place that has the tokens of both.
    fn add_up(&mut self, mut pair: [usize; 2]) -> Result<usize> {
        pair.sort_by_key(|&place| std::cmp::Reverse(self.places[place].transitions.len()));
        self.places[pair[0]].tokens = self.places[pair[0]]
            .tokens
            .checked_add(self.places[pair[1]].tokens)
            .ok_or_else(overflow)?;
        self.merge(pair, Part::Sum, |a, b| a.0.checked_add(b.0).zip(a.1.checked_add(b.1)))?;
        Ok(pair[0])
    }

    fn live_places(&self) -> impl Iterator<Item = usize> {
        (0..self.places.len()).filter(|&place| self.places[place].part.is_some())
    }

    fn merge_copies(&mut self) -> Result<()> {
        let (mut originals, mut places) = (Map::default(), Vec::from_iter(self.live_places()));
        places.sort_by_key(|&place| self.places[place].tokens);
        for place in places {
            let changes = self.places[place]
                .transitions
                .iter()
                .map(|&transition| (transition, self.arc(transition, place)));
            let changes = Vec::from_iter(
                changes
                    .map(|(transition, (taken, given))| (transition, given - taken))
                    .filter(|change| change.1 != 0),
            );
            if changes.is_empty() {
                for transition in self.places[place].transitions.clone() {
                    if self.arc(transition, place).0 <= self.places[place].tokens {
                        self.set_arc(transition, place, (0, 0));
                    }
                }
            }
            let original = *originals.entry(changes).or_insert(place);
            let more = self.places[place].tokens - self.places[original].tokens;
            if original != place {
                self.merge(
                    [original, place],
                    |parts| Part::Copy(parts, more),
                    |(taken, given), copy| {
                        let needed = taken.max(copy.0 - more);
                        Some((needed, given.checked_add(needed - taken)?))
                    },
                )?;
            }
        }
        Ok(())
    }

    /// The source and the target of a plain move.
    fn plain_move(&self, transition: usize) -> Option<(usize, usize)> {
        let arcs = Some(&self.transitions[transition]).filter(|arcs| arcs.len() == 2)?;
        let with =
            |wanted: Arc| arcs.iter().find(|(_, arc)| **arc == wanted).map(|(&place, _)| place);
        with((1, 0)).zip(with((0, 1)))
    }

    fn merge_cycles(&mut self) -> Result<()> {
        let moves = Vec::from_iter(
            (0..self.transitions.len()).filter_map(|transition| self.plain_move(transition)),
        );
        let (components, mut holders) =
            (strong_components(self.places.len(), &moves), Map::default());
        for place in Vec::from_iter(self.live_places()) {
            let holder = holders
                .get(&components[place])
                .map_or(Ok(place), |&holder| self.add_up([holder, place]))?;
            holders.insert(components[place], holder);
        }
        Ok(())
    }

    fn merge_chains(&mut self) -> Result<()> {
        for transition in 0..self.transitions.len() {
            let Some((source, target)) = self.plain_move(transition) else { continue };
            let Place { tokens, transitions, .. } = &self.places[target];
            if *tokens == 0
                && transitions
                    .iter()
                    .all(|&other| other == transition || self.arc(other, target).1 == 0)
            {
                self.drop_transition(transition);
                self.add_up([source, target])?;
            }
        }
        Ok(())
    }

    /// The places keep their names, and the units keep the places that are left. A transition may stand for several, so it has no name.
    fn into_system(self, old: &System) -> Result<(System, Parts)> {
        let (mut system, mut numbers, mut roots) = (System::new(), Map::default(), Vec::new());
        for place in self.live_places() {
            numbers
                .insert(place, system.add_variable(&old.names[place], self.places[place].tokens)?);
            roots.extend(self.places[place].part);
        }
        for arcs in self.transitions.iter().filter(|arcs| !arcs.is_empty()) {
            let updates = arcs.iter().flat_map(|(place, &(taken, given))| {
                [Update::take(numbers[place], taken), Update::give(numbers[place], given)]
            });
            system.add_event("", updates)?;
        }
        system.units = old
            .units
            .iter()
            .map(|unit| unit.iter().filter_map(|place| numbers.get(place).copied()).collect())
            .collect();
        Ok((system, Parts { all: self.parts, roots }))
    }
}

/// The smaller net and what its places stand for, unless the system is no Petri net.
pub(crate) fn reduce(system: &System, limits: &Limits) -> Result<Option<(System, Parts)>> {
    let _charge = limits.memory().reserve(system.size() * ARC_BYTES)?;
    let Some(mut net) = Net::of(system) else { return Ok(None) };
    for _ in 0..MAX_ROUNDS {
        limits.spend(system.size() * ARC_STEPS)?;
        net.drop_needless_transitions();
        net.changes = 0;
        net.merge_copies()?;
        net.merge_cycles()?;
        net.merge_chains()?;
        if net.changes == 0 {
            break;
        }
    }
    net.into_system(system).map(Some)
}
