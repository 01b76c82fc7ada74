//! A solution as a walk from the first layer, which takes one value at each choice and all parts of each split. It is given as the
//! rank of each of so many variables.

use pleach_base::count::Count;
use pleach_base::decimal::Units;
use pleach_base::{Detours, Least, Odometer};
use pleach_core::{BigUint, Result, uniform_below};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::{Graph, Layer};
use crate::sweep::layer::Edges;
use crate::sweep::net::Meaning;

/// The rank of a value, and the state that it leads to.
type Way = (i64, usize);

/// Where a walk has a choice.
struct Fork<'a> {
    layer: usize,
    state: usize,
    meaning: &'a Meaning,
    edges: &'a Edges,
}

impl Graph {
    fn walk(&self, variables: usize, mut choose: impl FnMut(Fork<'_>) -> Way) -> Vec<i64> {
        let (mut ranks, mut stack) = (vec![0; variables], vec![(0, 0)]);
        while let Some((layer, state)) = stack.pop() {
            let Layer::Choice { meaning, edges } = &self.layers()[layer] else {
                stack.extend(self.layers()[layer].parts_of(state).rev());
                continue;
            };
            let (rank, to) = choose(Fork { layer, state, meaning, edges });
            if let Some((var, rank)) = meaning.of(rank).filter(|&(var, _)| var < variables) {
                ranks[var] = rank;
            }
            stack.push((layer + 1, to));
        }
        ranks
    }

    /// The counts, once they have been worked out, unless there is no solution.
    fn known_counts(&self) -> Option<&[super::Row<Count>]> {
        let counts = self.shared.counts.get()?;
        counts[0].first().is_some_and(|count| *count != Count::ZERO).then_some(counts)
    }

    pub(in crate::sweep) fn solutions(
        &self,
        variables: usize,
    ) -> Result<impl Iterator<Item = Vec<i64>> + use<>> {
        self.counts()?;
        let (graph, mut odometer) = (self.clone(), Odometer::default());
        Ok(std::iter::from_fn(move || {
            let counts = graph.known_counts().filter(|_| odometer.start())?;
            Some(graph.walk(variables, |Fork { layer, state, edges, .. }| {
                odometer.way(|last: Option<Way>| {
                    let mut later = edges.ways(state, last.map_or(0, |last| last.0 + 1));
                    later.find(|&(_, to)| counts[layer + 1][to] != Count::ZERO)
                })
            }))
        }))
    }

    /// Solutions without end, each drawn independently and exactly uniformly.
    pub(in crate::sweep) fn samples(
        &self,
        variables: usize,
        seed: u64,
    ) -> Result<impl Iterator<Item = Vec<i64>> + use<>> {
        self.counts()?;
        let (graph, mut rng) = (self.clone(), Pcg64Mcg::seed_from_u64(seed));
        Ok(std::iter::from_fn(move || {
            let counts = graph.known_counts()?;
            Some(graph.walk(variables, |Fork { layer, state, edges, .. }| {
                let (big, below) =
                    (|count: &Count| BigUint::from(count.clone()), &counts[layer + 1]);
                let mut point = uniform_below(&big(&counts[layer][state]), &mut rng);
                for &edge in edges.of(state) {
                    // The values of a diagonal edge each have a share of their own, and those of another all have the same.
                    let (shares, values) =
                        if edge.is_diagonal() { (edge.len(), 1) } else { (1, edge.len()) };
                    for offset in 0..shares {
                        let to = edges.target(edge, offset);
                        let share = big(&below[to]) * values;
                        if point < share {
                            let more = i64::try_from(point % values).expect("it is below a length");
                            return (edge.rank + offset as i64 + more, to);
                        }
                        point -= share;
                    }
                }
                unreachable!("the shares add up to the state's count")
            }))
        }))
    }

    /// Every solution after its cost, from the cheapest up. `cost` takes a variable and a rank, and a cost takes so many bytes.
    pub(in crate::sweep) fn cheapest<T: Units, F: Fn(usize, i64) -> Option<T>>(
        &self,
        variables: usize,
        cost: F,
        cost_bytes: usize,
    ) -> Result<impl Iterator<Item = Result<(T, Vec<i64>)>> + use<T, F>> {
        let states: usize = self.layers().iter().map(Layer::states).sum();
        let digits =
            self.limits.memory().reserve(states * cost_bytes.saturating_sub(size_of::<T>()))?;
        let least =
            self.weigh_rows(&|var, rank| cost(var, rank).map(|cost| Least(Some(cost))), true)?;
        let (graph, mut detours) = (self.clone(), Detours::new(digits, cost_bytes));
        Ok(std::iter::from_fn(move || {
            let total = least[0].first()?.0.clone()? + detours.start()?;
            let ranks = graph.walk(variables, |Fork { layer, state, meaning, edges }| {
                detours.way(edges.ways(state, 0).filter_map(|way @ (rank, to)| {
                    let own = meaning
                        .of(rank)
                        .and_then(|(var, rank)| cost(var, rank))
                        .unwrap_or_default();
                    Some((way, least[layer + 1][to].0.clone()? + own))
                }))
            });
            Some(detours.finish(&graph.limits).map(|()| (total, ranks)))
        }))
    }
}
