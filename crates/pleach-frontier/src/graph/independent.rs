//! The cheapest independent sets, cliques and vertex covers, by branch and bound on relaxed diagrams. A clique is an independent
//! set of the complement, and a cover is what an independent set leaves out.

use std::cmp::Reverse;

use pleach_core::{Limits, Result, Sense};
use pleach_dp::{BitSet, Children, Program, Search};

use super::{Graph, VertexFamily};

/// The words of a state for a small graph, and for the largest. No search proves an optimum of a dense graph past that.
const WORDS: [usize; 2] = [4, 16];

/// The vertices are numbered from the greatest gain on.
struct IndependentSets<const N: usize> {
    neighbours: Vec<BitSet<N>>,
    gains: Vec<i64>,
    gaining: BitSet<N>,
    root: BitSet<N>,
}

impl<const N: usize> Program for IndependentSets<N> {
    /// The vertices that can still be taken.
    type State = BitSet<N>;
    type Move = (u16, bool);

    fn root(&self) -> BitSet<N> {
        self.root
    }

    fn children(&self, free: &BitSet<N>, children: &mut Children<'_, Self>) {
        let vertex = children.variable();
        if !free.contains(vertex) {
            return children.pass(free);
        }
        let (rest, keeps_ties, gains) =
            (free.without(vertex), children.keeps_ties(), self.gaining.contains(vertex));
        children.spend(N * free.len() / 2);
        if gains || keeps_ties {
            children.push(
                (vertex as u16, true),
                self.gains[vertex],
                rest - self.neighbours[vertex],
            );
        }
        if !gains || keeps_ties || !(rest & self.neighbours[vertex]).is_empty() {
            children.push((vertex as u16, false), 0, rest);
        }
    }

    fn finish(&self, free: &BitSet<N>) -> Option<i64> {
        free.is_empty().then_some(0)
    }

    fn sense(&self) -> Sense {
        Sense::Maximize
    }

    /// The vertices are covered greedily by cliques, of which a set has one vertex at most.
    fn bound(&self, free: &BitSet<N>) -> Option<i64> {
        let (mut left, mut bound) = (*free & self.gaining, 0);
        while let Some(first) = left.first() {
            let mut joining = left;
            while let Some(vertex) = joining.first() {
                (left, joining) = (left.without(vertex), joining & self.neighbours[vertex]);
            }
            bound += self.gains[first];
        }
        Some(bound)
    }

    fn merge(&self, free: &mut BitSet<N>, other: &BitSet<N>) -> bool {
        *free = *free | *other;
        true
    }

    fn choose<'a>(&self, states: impl Iterator<Item = &'a BitSet<N>>) -> Option<usize> {
        Some(BitSet::rarest(states).unwrap_or(0))
    }

    fn variable_of(&self, (vertex, _): Self::Move) -> usize {
        vertex.into()
    }
}

/// Finds the sets of a family of vertices from the cheapest on.
#[derive(Debug)]
pub struct VertexRanker<'a> {
    graph: &'a Graph,
    is_complement: bool,
    is_cover: bool,
}

impl<'a> VertexRanker<'a> {
    /// There is none for another family, or for too large a graph.
    pub fn new(graph: &'a Graph, family: VertexFamily) -> Option<Self> {
        let (is_complement, is_cover) =
            (family == VertexFamily::Cliques, family == VertexFamily::VertexCovers);
        let suits = is_complement || is_cover || family == VertexFamily::IndependentSets;
        (suits && graph.vertex_count() <= 64 * WORDS[1]).then_some(Self {
            graph,
            is_complement,
            is_cover,
        })
    }

    /// The mean number of vertices that a vertex rules out.
    pub fn mean_conflicts(&self) -> usize {
        let degree = 2 * self.graph.edges().len() / self.graph.vertex_count().max(1);
        if self.is_complement { self.graph.vertex_count().saturating_sub(degree) } else { degree }
    }

    /// The cheapest so many sets. `costs` has that of each vertex, and `fixed` says which must be in a set or out of it.
    pub fn sets(
        &self,
        costs: &[i64],
        fixed: &[(usize, bool)],
        count: usize,
        limits: &Limits,
    ) -> Result<Vec<Vec<usize>>> {
        if self.graph.vertex_count() <= 64 * WORDS[0] {
            self.sets_in::<{ WORDS[0] }>(costs, fixed, count, limits)
        } else {
            self.sets_in::<{ WORDS[1] }>(costs, fixed, count, limits)
        }
    }

    /// For each vertex: those that cannot be taken with it. It has itself if it cannot be taken at all.
    fn conflicts<const N: usize>(&self) -> Vec<BitSet<N>> {
        let all = BitSet::from_iter(0..self.graph.vertex_count());
        let mut conflicts = vec![BitSet::EMPTY; self.graph.vertex_count()];
        for &(a, b) in self.graph.edges() {
            conflicts[a] = conflicts[a].with(b);
            conflicts[b] = conflicts[b].with(a);
        }
        for (vertex, others) in conflicts.iter_mut().enumerate().filter(|_| self.is_complement) {
            *others = all.without(vertex) - *others;
        }
        conflicts
    }

    fn sets_in<const N: usize>(
        &self,
        costs: &[i64],
        fixed: &[(usize, bool)],
        count: usize,
        limits: &Limits,
    ) -> Result<Vec<Vec<usize>>> {
        let (conflicts, all) = (self.conflicts::<N>(), BitSet::from_iter(0..costs.len()));
        let [required, forbidden] = [!self.is_cover, self.is_cover].map(|value| {
            BitSet::from_iter(fixed.iter().filter(|fixed| fixed.1 == value).map(|fixed| fixed.0))
        });
        let looped =
            BitSet::from_iter(all.iter().filter(|&vertex| conflicts[vertex].contains(vertex)));
        let ruled_out =
            required.iter().fold(forbidden | looped, |out, vertex| out | conflicts[vertex]);
        if !(required & ruled_out).is_empty() {
            return Ok(Vec::new());
        }
        let gain = |vertex: usize| if self.is_cover { costs[vertex] } else { -costs[vertex] };
        let mut open = Vec::from_iter((all - required - ruled_out).iter());
        open.sort_by_key(|&vertex| (Reverse(gain(vertex)), conflicts[vertex].len()));
        let places = |holds: &dyn Fn(usize) -> bool| {
            BitSet::<N>::from_iter((0..open.len()).filter(|&place| holds(open[place])))
        };
        let program = IndependentSets {
            neighbours: open
                .iter()
                .map(|&vertex| places(&|other| conflicts[vertex].contains(other)))
                .collect(),
            gains: open.iter().map(|&vertex| gain(vertex)).collect(),
            gaining: places(&|vertex| gain(vertex) > 0),
            root: places(&|_| true),
        };
        let sets = Search::new(&program).under(limits).best(count)?.into_iter().map(|solution| {
            let taken =
                solution.moves.iter().filter(|step| step.1).map(|step| open[usize::from(step.0)]);
            let set = taken.fold(required, BitSet::with);
            if self.is_cover { all - set } else { set }.iter().collect()
        });
        Ok(sets.collect())
    }
}
