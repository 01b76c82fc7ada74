//! The methods that give a graph's sets from the cheapest on, with no diagram of the family: those of the textbooks for routes,
//! cycles, spanning trees and assignments, and relaxed diagrams for independent sets.

use std::sync::Arc;

use pleach_core::{Manager, NodeId, Result, Sense, Snapshot};
use pleach_frontier::graph::{AnyFamily, Ranker, VertexRanker};

use super::first::{Rest, Sparse, of_set};
use super::offer::{Case, Engine, FEW_EDGES, Fit, Offer, RIVAL, SEARCH, offer};
use super::spec::has_only_assumptions;
use crate::problem::question::{Bound, Question};

/// A diagram gives each further set sooner than these methods do, so past so many its builder gets turns too.
const FEW_SETS: usize = 1000;

/// Where a vertex rules out so many others, no frontier is narrow, and relaxed diagrams prune well.
const MANY_CONFLICTS: usize = 8;

/// A question's conditions and bounds, which the methods leave to be checked.
struct Sieve {
    /// Each with the place of the edge at each of its positions.
    conditions: Vec<(Snapshot, Vec<usize>)>,
    /// Each with the units of the empty set.
    bounds: Vec<(Arc<Bound>, i128)>,
}

/// How many more units an edge takes if it is chosen.
fn units_of(bound: &Bound, edge: usize) -> i128 {
    bound.units.of(edge, 1) - bound.units.of(edge, 0)
}

impl Sieve {
    fn new(question: &Question, edges: usize, limits: &Manager) -> Result<Self> {
        let mut conditions = Vec::new();
        for constraint in &question.conditions {
            let (diagram, places) = constraint.condition.alone(limits)?;
            let snapshot = diagram.snapshot()?;
            let places = snapshot.variables().iter().map(|var| places[var.index()].1).collect();
            conditions.push((snapshot, places));
        }
        let with_empty = |bound: &Arc<Bound>| {
            (Arc::clone(bound), (0..edges).map(|edge| bound.units.of(edge, 0)).sum())
        };
        Ok(Self { conditions, bounds: question.bounds.iter().map(with_empty).collect() })
    }

    fn is_within(&self, bound: usize, set: &Sparse) -> bool {
        let (bound, empty) = &self.bounds[bound];
        empty + set.iter().map(|&(edge, _)| units_of(bound, edge)).sum::<i128>() <= bound.units.most
    }

    fn admits(&self, set: &Sparse) -> bool {
        let holds = |(snapshot, places): &(Snapshot, Vec<usize>)| {
            let mut node = snapshot.root();
            while !node.is_terminal() {
                let value =
                    u32::from(set.binary_search(&(places[snapshot.position(node)], 1)).is_ok());
                let edge = snapshot.edges(node).find(|edge| edge.0 == value);
                node = edge.map_or(NodeId::FALSE, |edge| edge.1);
            }
            node == NodeId::TRUE
        };
        self.conditions.iter().all(holds)
            && (0..self.bounds.len()).all(|bound| self.is_within(bound, set))
    }
}

pub(super) fn search(case: Case<'_>) -> Result<Option<Offer<'_>>> {
    Ok(ranked(case))
}

pub(super) fn ranked(case: Case<'_>) -> Option<Offer<'_>> {
    let (form, wanted) = (case.source.forms.graph.as_ref()?, case.wanted()?);
    let AnyFamily::Edges(family) = &form.family else { return None };
    let (Question { assumed, conditions, bounds, .. }, edges) =
        (case.question, case.source.variables);
    // If the sets come in the order of a bound's costs, then the first that is past it ends them.
    let (costs, ending) = match (wanted.prices, bounds.first()) {
        (Some(prices), _) => {
            let ending = bounds.iter().position(|bound| bound.costs == prices.costs);
            (prices.of_booleans(edges), ending.filter(|_| prices.sense == Sense::Minimize))
        }
        (None, Some(bound)) => ((0..edges).map(|edge| units_of(bound, edge)).collect(), Some(0)),
        (None, None) => (vec![1; edges], None),
    };
    let ranker = Ranker::new(&form.network.graph, family, costs.iter().any(|&cost| cost < 0))?;
    let fixed = Vec::from_iter(assumed.iter().map(|&(edge, value)| (edge, value == 1)));
    let has_short_delay = conditions.is_empty()
        && bounds.len() == usize::from(ending.is_some())
        && ranker.has_short_delay(fixed.iter().filter(|fixed| fixed.1).count());
    let is_best = has_short_delay && edges > FEW_EDGES && wanted.count <= FEW_SETS;
    let fit = case.unless_ordered(if is_best { Fit::Best } else { Fit::Rival(SEARCH) });
    offer(Engine::Search, fit, ranker.reason(), move |dd| {
        let sieve = Arc::new(Sieve::new(case.question, edges, dd)?);
        let (sets, last) = (ranker.sets(costs, &fixed, dd.limits())?, Arc::clone(&sieve));
        let goes_on = move |set: &Sparse| ending.is_none_or(|bound| last.is_within(bound, set));
        let mut rest: Rest = Box::new(
            sets.map(|set| set.map(of_set))
                .take_while(move |set| set.as_ref().map_or(true, &goes_on))
                .filter(move |set| set.as_ref().map_or(true, |set| sieve.admits(set))),
        );
        let (mut found, mut charge) = (Vec::new(), dd.limits().memory().charge());
        for set in rest.by_ref().take(wanted.count) {
            charge.add(size_of::<Sparse>() + size_of_val(&found.push_mut(set?)[..]))?;
        }
        Ok(case.searched(found, has_short_delay.then_some(rest)))
    })
}

pub(super) fn vertices(case: Case<'_>) -> Result<Option<Offer<'_>>> {
    Ok(ranked_vertices(case))
}

pub(super) fn ranked_vertices(case: Case<'_>) -> Option<Offer<'_>> {
    let (form, wanted) = (case.source.forms.graph.as_ref()?, case.wanted()?);
    let AnyFamily::Vertices(family) = form.family else { return None };
    let prices = wanted
        .prices
        .filter(|prices| prices.suit_programs() && has_only_assumptions(case.question))?;
    let ranker = VertexRanker::new(&form.network.graph, family)?;
    let share = if ranker.mean_conflicts() >= MANY_CONFLICTS { 4.0 * SEARCH } else { RIVAL / 2.0 };
    let reason = "restricted and relaxed diagrams bound the best sets";
    offer(Engine::Search, case.unless_ordered(Fit::Rival(share)), reason, move |dd| {
        let costs = Vec::from_iter(
            prices.of_booleans(case.source.variables).into_iter().map(|cost| cost as i64),
        );
        let fixed = Vec::from_iter(
            case.question.assumed.iter().map(|&(vertex, value)| (vertex, value == 1)),
        );
        let sets = ranker.sets(&costs, &fixed, wanted.count, dd.limits())?;
        Ok(case.searched(sets.into_iter().map(of_set).collect(), None))
    })
}
