//! The sets of a family from the cheapest on, where a textbook method finds them with no diagram and no order of the edges.

mod arborescence;
mod assignment;
mod greedy;
mod murty;
mod parents;
mod routes;

use pleach_core::{Limits, Result};

use super::family::Shape;
use super::{Family, Graph};

/// Sets of edges, each found only when it is asked for.
pub type EdgeSets = Box<dyn Iterator<Item = Result<Vec<usize>>> + Send + Sync>;

/// What each edge costs, and the edges that are required or forbidden.
struct Terms<'a> {
    costs: Vec<i128>,
    fixed: &'a [(usize, bool)],
    limits: &'a Limits,
}

enum Method {
    Routes(routes::Ends),
    Greedy(greedy::Goal),
    Assignment(assignment::Sides),
    /// From these roots.
    Arborescences(Vec<usize>),
}

/// A method that suits a family on a graph.
pub struct Ranker<'a> {
    graph: &'a Graph,
    method: Method,
}

/// Calls `next` until it gives no set, or fails.
pub(super) fn until_done(
    next: impl FnMut() -> Result<Option<Vec<usize>>> + Send + Sync + 'static,
) -> EdgeSets {
    let mut next = Some(next);
    Box::new(std::iter::from_fn(move || {
        let found = next.as_mut()?().transpose();
        next.take_if(|_| !matches!(found, Some(Ok(_))));
        found
    }))
}

impl<'a> Ranker<'a> {
    /// The method for `family`, if there is one. The family's vertices are the graph's.
    pub fn new(graph: &'a Graph, family: &Family, has_negative_costs: bool) -> Option<Self> {
        let ends = routes::Ends::new(graph, family).filter(|_| !has_negative_costs);
        let roots = match &family.shape {
            Shape::RootedForest(roots) if !family.has_filters() => Some(roots),
            _ => None,
        };
        let method = ends
            .map(Method::Routes)
            .or_else(|| greedy::Goal::new(graph, family).map(Method::Greedy))
            .or_else(|| roots.filter(|_| graph.is_directed).cloned().map(Method::Arborescences))
            .or_else(|| assignment::Sides::new(graph, family).map(Method::Assignment))?;
        Some(Self { graph, method })
    }

    /// What the method does, in a few words.
    pub fn reason(&self) -> &'static str {
        match self.method {
            Method::Routes(_) => "each route is a shortest detour from an earlier one",
            Method::Greedy(_) => "Kruskal's method finds each set",
            Method::Assignment(_) => "shortest augmenting paths find each matching",
            Method::Arborescences(_) => "Edmonds's method finds each forest",
        }
    }

    /// Whether each further set comes in polynomial time, with so many edges required. A matching or an arborescence may take as
    /// long as the first one does for each vertex.
    pub fn has_short_delay(&self, required: usize) -> bool {
        !matches!(&self.method, Method::Routes(ends) if required > 0 || !ends.is_plain())
    }

    /// The sets by the sum of `costs`, which has one for each edge. They have each edge of `fixed` or lack it, as that says.
    pub fn sets(
        self,
        costs: Vec<i128>,
        fixed: &[(usize, bool)],
        limits: &Limits,
    ) -> Result<EdgeSets> {
        limits.report("searching", 0, 0);
        let terms = Terms { costs, fixed, limits };
        Ok(match self.method {
            Method::Routes(ends) => {
                let mut routes = routes::Routes::new(self.graph, ends, terms)?;
                until_done(move || routes.next())
            }
            Method::Greedy(goal) => {
                let mut sets = greedy::Greedy::new(self.graph, goal, terms)?;
                until_done(move || sets.next())
            }
            Method::Assignment(sides) => {
                let mut matchings = sides.matchings(self.graph, &terms)?;
                until_done(move || matchings.next())
            }
            Method::Arborescences(roots) => {
                let mut forests = arborescence::arborescences(self.graph, &roots, &terms)?;
                until_done(move || forests.next())
            }
        })
    }
}
