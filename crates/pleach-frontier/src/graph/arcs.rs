//! The rule that makes a path, a cycle or a rooted forest follow arcs. It is enough to bound the arcs into each vertex, and
//! those out of it.

use pleach_core::Step;

use super::degrees::Degrees;
use super::distances::Distances;
use super::family::Degree;
use super::frontier::Frontier;
use super::spec::{AnyRule, Rule};

/// A state has the words of the shape, and then those of the arcs.
pub(super) struct Directed {
    shape: AnyRule,
    /// On the graph in which vertex `2v` has the arcs out of `v`, and `2v + 1` those into it.
    arcs: Degrees<1>,
    split: usize,
}

impl Directed {
    /// No degree has a least above 0, or a most above 1 unless it has none.
    pub(super) fn new(shape: AnyRule, arcs: &[(usize, usize)], degrees: &[Degree]) -> Self {
        let halves = Vec::from_iter(arcs.iter().map(|&(from, to)| (2 * from, 2 * to + 1)));
        let frontier = Frontier::of_edges(degrees.len(), &halves, false);
        Self { split: shape.words(), shape, arcs: Degrees::new(&frontier, degrees, None) }
    }
}

impl Rule for Directed {
    fn words(&self) -> usize {
        self.split + self.arcs.words()
    }

    fn start(&self, words: &mut [u64]) -> Step {
        self.shape.start(&mut words[..self.split])
    }

    fn is_blocked(&self, edge: usize, words: &[u64]) -> bool {
        self.arcs.is_blocked(edge, &words[self.split..])
            || self.shape.is_blocked(edge, &words[..self.split])
    }

    fn step(&self, edge: usize, words: &mut [u64], is_chosen: bool) -> Step {
        self.arcs.step(edge, &mut words[self.split..], is_chosen);
        self.shape.step(edge, &mut words[..self.split], is_chosen)
    }

    fn accepts_at_end(&self) -> bool {
        self.shape.accepts_at_end()
    }

    fn least_to_go(&self, distances: &Distances, edge: usize, words: &[u64]) -> u32 {
        self.shape.least_to_go(distances, edge, &words[..self.split])
    }
}
