//! The orders that are worth a trial. A *recipe* says which variables share a level, what ties the levels together, and which
//! heuristic arranges them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use pleach_base::Limits;
use pleach_core::Result;
use pleach_frontier::order::{Hypergraph, by_cuts, by_force, by_min_fill, by_moves};

use super::invariants::{Terms, invariants};
use crate::relations::{Layout, MAX_LEVEL};
use crate::system::System;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Grouping {
    /// Each variable has its own level.
    None,
    /// The system's units.
    Given,
    /// Places that have one token between them, and pairs of which one follows from the other.
    Found,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ties {
    Events,
    /// Those, and the invariants and the units.
    All,
    /// The same, where an invariant counts for several events.
    Invariants,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Heuristic {
    Input,
    Bisection,
    MinFill,
    /// FORCE, from the order of the input.
    Force,
    /// The order in which tokens arrive.
    Flow,
    /// FORCE, from that.
    FlowForce,
    /// The same, and then single moves.
    FlowMoves,
}

pub(super) type Recipe = (Grouping, Ties, Heuristic);

/// Each of the first few was the best to add to those before it, on the nets of the benchmark.
pub(super) const RECIPES: [Recipe; 14] = [
    (Grouping::Given, Ties::Events, Heuristic::Input),
    (Grouping::Found, Ties::Events, Heuristic::Bisection),
    (Grouping::Found, Ties::Events, Heuristic::MinFill),
    (Grouping::None, Ties::All, Heuristic::FlowMoves),
    (Grouping::Given, Ties::Invariants, Heuristic::FlowForce),
    (Grouping::None, Ties::All, Heuristic::Bisection),
    (Grouping::Given, Ties::Events, Heuristic::FlowMoves),
    (Grouping::Found, Ties::All, Heuristic::Bisection),
    (Grouping::Given, Ties::Events, Heuristic::Flow),
    (Grouping::None, Ties::All, Heuristic::Force),
    (Grouping::Found, Ties::Events, Heuristic::FlowMoves),
    (Grouping::None, Ties::Events, Heuristic::Bisection),
    (Grouping::Given, Ties::Invariants, Heuristic::Bisection),
    (Grouping::Given, Ties::Events, Heuristic::MinFill),
];

/// An invariant counts for so many events, where it counts for several.
const INVARIANT_WEIGHT: usize = 6;

/// Levels that have each variable once. The unit with the most variables that are left gets the next.
fn levels_of(count: usize, units: &[Vec<usize>]) -> Layout {
    let (mut is_taken, mut levels) = (vec![false; count], Layout::new());
    let mut open = BinaryHeap::from_iter(
        units.iter().enumerate().map(|(unit, variables)| (variables.len(), Reverse(unit))),
    );
    while let Some((size, Reverse(unit))) = open.pop() {
        let mut left =
            Vec::from_iter(units[unit].iter().copied().filter(|&variable| !is_taken[variable]));
        left.sort_unstable();
        left.dedup();
        if left.len() < size {
            open.push((left.len(), Reverse(unit)));
        } else {
            for &variable in &left {
                is_taken[variable] = true;
            }
            levels.extend(left.chunks(MAX_LEVEL).map(<[usize]>::to_vec));
        }
    }
    levels
        .extend((0..count).filter(|&variable| !is_taken[variable]).map(|variable| vec![variable]));
    levels.extend((count == 0).then(Vec::new));
    levels.sort_unstable();
    levels
}

pub(super) struct Planner<'a> {
    system: &'a System,
    limits: &'a Limits,
    invariants: Option<Vec<Terms>>,
}

impl<'a> Planner<'a> {
    pub(super) fn new(system: &'a System, limits: &'a Limits) -> Self {
        Self { system, limits, invariants: None }
    }

    /// The variables of the invariants that pass a test.
    fn invariants(&mut self, passes: impl Fn(&Terms) -> bool) -> Result<Vec<Vec<usize>>> {
        if self.invariants.is_none() {
            self.invariants = Some(invariants(self.system, self.limits)?);
        }
        let passing = self.invariants.iter().flatten().filter(|terms| passes(terms));
        Ok(passing.map(|terms| terms.iter().map(|term| term.0).collect()).collect())
    }

    fn levels(&mut self, grouping: Grouping) -> Result<Layout> {
        let initial = &self.system.initial;
        let has_one_token = |terms: &Terms| {
            terms.iter().all(|term| term.1 == terms[0].1)
                && terms.iter().map(|term| initial[term.0].unsigned_abs().min(2)).sum::<u64>() == 1
        };
        let units = match grouping {
            Grouping::None => Vec::new(),
            Grouping::Given => self.system.units.clone(),
            Grouping::Found => self.invariants(|terms| terms.len() == 2 || has_one_token(terms))?,
        };
        Ok(levels_of(initial.len(), &units))
    }

    /// The variables in the order in which tokens first come to them, if no token were ever used up. The newest event goes first,
    /// so that a process is followed to its end.
    fn by_flow(&self) -> Vec<usize> {
        let System { initial, events, .. } = self.system;
        let (mut users, mut lacking) = (vec![Vec::new(); initial.len()], vec![0; events.len()]);
        for (number, event) in events.iter().enumerate() {
            for update in event
                .cases
                .iter()
                .take(1)
                .flatten()
                .filter(|update| !update.allows(initial[update.variable]))
            {
                users[update.variable].push(number);
                lacking[number] += 1;
            }
        }
        let (mut ready, mut order) = (
            Vec::from_iter((0..events.len()).rev().filter(|&event| lacking[event] == 0)),
            Vec::new(),
        );
        while let Some(event) = ready.pop() {
            let mut updates = Vec::from_iter(events[event].cases.iter().take(1).flatten());
            updates.sort_by_key(|update| update.effect);
            for update in updates {
                order.push(update.variable);
                for user in std::mem::take(&mut users[update.variable]).into_iter().rev() {
                    lacking[user] -= 1;
                    ready.extend((lacking[user] == 0).then_some(user));
                }
            }
        }
        order.extend(0..initial.len());
        order
    }

    pub(super) fn layout(&mut self, (grouping, ties, heuristic): Recipe) -> Result<Layout> {
        let (system, limits, levels) = (self.system, self.limits, self.levels(grouping)?);
        let _charge = limits.memory().reserve(256 * system.size())?;
        limits.spend(20 * system.size())?;
        let mut level_of = vec![0; system.names.len()];
        for (level, variables) in (0..).zip(&levels) {
            for &variable in variables {
                level_of[variable] = level;
            }
        }
        let mut nets =
            Vec::from_iter(system.events.iter().map(|event| Vec::from_iter(event.variables())));
        if ties != Ties::Events {
            let (invariants, weight) =
                (self.invariants(|_| true)?, if ties == Ties::All { 1 } else { INVARIANT_WEIGHT });
            nets.extend(std::iter::repeat_n(invariants, weight).flatten());
            nets.extend(system.units.iter().cloned());
        }
        let graph = Hypergraph::new(
            levels.len(),
            nets.iter().map(|net| net.iter().map(|&variable| level_of[variable])),
        );
        let input = || Vec::from_iter(0..levels.len() as u32);
        let flow = || {
            let mut is_met = vec![false; levels.len()];
            let all = self.by_flow().into_iter().map(|variable| level_of[variable]);
            Vec::from_iter(
                all.filter(|&level| !std::mem::replace(&mut is_met[level as usize], true)),
            )
        };
        let order = match heuristic {
            Heuristic::Input => input(),
            Heuristic::Flow => flow(),
            Heuristic::Bisection => by_cuts(&graph, limits)?,
            Heuristic::Force => by_force(&graph, input(), limits)?,
            Heuristic::FlowForce => by_force(&graph, flow(), limits)?,
            Heuristic::FlowMoves => by_moves(&graph, by_force(&graph, flow(), limits)?, limits)?,
            Heuristic::MinFill => by_min_fill(&graph, limits)?,
        };
        Ok(order.into_iter().map(|level| levels[level as usize].clone()).collect())
    }
}
