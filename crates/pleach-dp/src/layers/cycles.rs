//! The graph of a program that may have cycles. Each state has one node, at whatever depths it is met.

use std::fmt::Debug;
use std::hash::Hash;

use pleach_base::{Limits, Map};
use pleach_core::{Error, MAX_VARS, Result, require};

use super::{BATCH, Depth, Edge, Layers};
use crate::children::Children;
use crate::costs::{WORST, gaining_cycle};
use crate::program::Program;

/// Adds every state that can be reached within the cutoff, with its least cost so far, by the Bellman–Ford method.
fn close<P: Program>(
    all: &mut Depth<P>,
    children: &mut Children<'_, P>,
    state_bytes: usize,
    limits: &Limits,
) -> Result<()> {
    let (mut improved, mut rounds, mut charge) = (vec![0], 0, limits.memory().charge());
    while !improved.is_empty() {
        rounds += 1;
        if rounds > 2 * all.states.len() {
            return Err(gaining_cycle());
        }
        for places in std::mem::take(&mut improved).chunks(BATCH) {
            let states = Vec::from_iter(places.iter().map(|&place| all.states[place].clone()));
            limits.spend(
                2 * children.expand(&states, places.iter().map(|&place| all.costs[place]), None)?,
            )?;
            charge.set((all.states.len() + children.list.len()) * state_bytes)?;
            for child in children.list.drain(..) {
                let is_better = all
                    .places
                    .get(&child.state)
                    .is_none_or(|&place| child.spent < all.costs[place as usize].0);
                if is_better {
                    improved.push(all.place_of(child.state, child.spent, child.estimate) as usize);
                }
            }
        }
        improved.sort_unstable();
        improved.dedup();
    }
    Ok(())
}

impl<M: Copy + Eq + Hash + Debug> Layers<M> {
    pub(super) fn with_cycles<P: Program<Move = M>>(
        program: &P,
        limit: i64,
        limits: &Limits,
    ) -> Result<Self> {
        let (mut graph, mut all, mut children) = Self::begin(program, limit, limits);
        let state_bytes = Depth::bytes_of(program, &all.states[0]);
        close(&mut all, &mut children, state_bytes, limits)?;
        let _charge = limits.memory().reserve(all.states.len() * state_bytes)?;
        let states = std::mem::take(&mut all.states);
        graph.ways = all.costs.iter().map(|&(spent, _)| (spent, u32::MAX)).collect();
        for (states, known) in states.chunks(BATCH).zip(all.costs.clone().chunks(BATCH)) {
            limits.spend(2 * children.expand(states, known.iter().copied(), None)?)?;
            graph.add_nodes(&mut children, &mut all)?;
        }
        while graph.lower_rests() {
            limits.spend(graph.edges.len())?;
        }
        while graph.shorten_rests() {
            limits.spend(graph.edges.len())?;
        }
        Ok(graph)
    }
}

impl<M: Copy> Layers<M> {
    fn is_on_cheapest_rest(&self, node: u32, edge: &Edge) -> bool {
        self.costs.then(edge.cost, self.rest(edge.to)) == self.rest(node)
    }

    /// One pass over the steps of the cheapest rests. Returns whether any has changed.
    fn shorten_rests(&mut self) -> bool {
        let mut has_changed = false;
        for node in (0..self.nodes.len() as u32).rev() {
            let edges =
                self.edges_of(node).iter().filter(|edge| self.is_on_cheapest_rest(node, edge));
            let own = if self.finish(node) == self.rest(node) { 0 } else { u32::MAX };
            let steps =
                edges.map(|edge| self.steps_left(edge.to)).fold(own, u32::min).saturating_add(1);
            has_changed |= std::mem::replace(&mut self.ways[node as usize].1, steps) != steps;
        }
        has_changed
    }

    /// What keeps a search from going round a cycle that costs nothing. It is 0 in a graph that has none.
    pub(crate) fn steps_left(&self, node: u32) -> u32 {
        self.ways.get(node as usize).map_or(0, |way| way.1)
    }

    /// Whether some solution within the limit can go round a cycle any number of times.
    fn has_free_cycle(&self) -> bool {
        let is_used =
            |node: u32| self.costs.then(self.ways[node as usize].0, self.rest(node)) <= self.limit;
        let free_edges = |node: u32| {
            let is_free = move |edge: &&Edge| {
                let spent = self.costs.join(self.ways[node as usize].0, edge.cost);
                if self.costs.is_sum() {
                    self.is_on_cheapest_rest(node, edge)
                } else {
                    self.costs.then(spent, self.rest(edge.to)) <= self.limit
                }
            };
            self.edges_of(node)
                .iter()
                .filter(move |edge| is_used(node) && is_used(edge.to))
                .filter(is_free)
        };
        let (nodes, mut entries) = (0..self.nodes.len() as u32, vec![0; self.nodes.len()]);
        nodes.clone().flat_map(free_edges).for_each(|edge| entries[edge.to as usize] += 1);
        let mut sources = Vec::from_iter(nodes.filter(|&node| entries[node as usize] == 0));
        while let Some(node) = sources.pop() {
            for edge in free_edges(node) {
                entries[edge.to as usize] -= 1;
                sources.extend((entries[edge.to as usize] == 0).then_some(edge.to));
            }
        }
        entries.iter().any(|&count| count > 0)
    }

    /// A number above the moves of any solution within the limit.
    pub(crate) fn depths_needed(&self, limits: &Limits) -> Result<usize> {
        if self.ways.is_empty() {
            return Ok(self.depths);
        }
        require!(
            !self.has_free_cycle(),
            "there is no end to the solutions within the gap, as some can go round a cycle of moves for free"
        );
        let mut present = Map::from_iter([(0, self.costs.nothing())]);
        for depth in 1..MAX_VARS {
            let mut next = Map::default();
            for (node, spent) in present {
                limits.spend(4 * self.edges_of(node).len())?;
                for edge in self.edges_of(node) {
                    let spent = self.costs.join(spent, edge.cost);
                    if self.costs.then(spent, self.rest(edge.to)) <= self.limit {
                        let least = next.entry(edge.to).or_insert(WORST);
                        *least = spent.min(*least);
                    }
                }
            }
            if next.is_empty() {
                return Ok(depth);
            }
            present = next;
        }
        Err(Error::too_large("moves in a solution", MAX_VARS as u64))
    }
}
