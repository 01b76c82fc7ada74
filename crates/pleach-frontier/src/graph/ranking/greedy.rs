//! Spanning trees, forests and connected sets from the cheapest on.
//!
//! Kruskal's method finds the cheapest set that has some edges and lacks others. The second cheapest drops one edge and
//! may take a replacement, or else adds one edge. So a *part* of the family splits in two at that edge, as in Gabow's
//! method: the cheapest set stays the cheapest of one half, and the second is the cheapest of the other.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use pleach_base::Lists;
use pleach_base::Set;
use pleach_core::{Charge, Limits, Result};

use super::Terms;
use super::parents::Parents;
use crate::adjacency::Edge;
use crate::graph::family::Shape;
use crate::graph::{Family, Graph};

/// About what one pass costs for each edge, and what its tables take for each edge and each vertex.
const EDGE_STEPS: usize = 10;
const ITEM_BYTES: usize = 96;

/// What a family asks of a set.
pub(super) struct Goal {
    is_acyclic: bool,
    is_spanning: bool,
    /// The vertices that count as one.
    roots: Vec<usize>,
}

impl Goal {
    pub(super) fn new(graph: &Graph, family: &Family) -> Option<Self> {
        let (is_acyclic, is_spanning, roots) = match &family.shape {
            _ if family.has_filters() => return None,
            Shape::SpanningTree => (true, true, Vec::new()),
            Shape::Forest => (true, false, Vec::new()),
            Shape::Connected(None) => (false, true, Vec::new()),
            Shape::RootedForest(roots) if !graph.is_directed && !roots.is_empty() => {
                (true, true, roots.clone())
            }
            _ => return None,
        };
        Some(Self { is_acyclic, is_spanning, roots })
    }
}

/// The sets that have some edges and lack others.
type Part = Vec<(usize, bool)>;

/// The cheapest set of a part.
struct Cheapest {
    is_chosen: Vec<bool>,
    is_fixed: Vec<bool>,
    /// A spanning forest of the set.
    tree: Vec<usize>,
    /// The other edges that the part allows: those that it requires, and then from the cheapest on.
    others: Vec<usize>,
    components: Parents,
}

pub(super) struct Greedy {
    goal: Goal,
    vertices: usize,
    /// The edges of a spanning tree.
    rank: usize,
    edges: Vec<Edge>,
    costs: Vec<i128>,
    by_cost: Vec<usize>,
    /// The part whose cheapest set is to be handed out next.
    fresh: Option<Part>,
    /// The parts whose cheapest set has been handed out, and whose second has not been sought.
    waiting: Vec<Part>,
    /// The cost of each other part's second set, and the part with one more edge fixed as that set has it.
    queue: BinaryHeap<Reverse<(i128, Part)>>,
    limits: Limits,
    charge: Charge,
}

impl Greedy {
    pub(super) fn new(graph: &Graph, goal: Goal, terms: Terms<'_>) -> Result<Self> {
        let (Terms { costs, fixed, limits }, vertices) = (terms, graph.vertices);
        let charge = limits.memory().reserve((vertices + graph.edges.len()) * ITEM_BYTES)?;
        let roots = Set::from_iter(goal.roots.iter().copied());
        let merged = |vertex: usize| if roots.contains(&vertex) { goal.roots[0] } else { vertex };
        let edges = Vec::from_iter(graph.edges.iter().map(|&(a, b)| (merged(a), merged(b))));
        let mut by_cost = Vec::from_iter(0..edges.len());
        by_cost.sort_by_cached_key(|&edge| costs[edge]);
        let fixed = Set::from_iter(fixed.iter().copied());
        let is_consistent = fixed.iter().all(|&(edge, is_in)| !fixed.contains(&(edge, !is_in)));
        Ok(Self {
            goal,
            vertices,
            rank: vertices.saturating_sub(roots.len().max(1)),
            edges,
            costs,
            by_cost,
            fresh: is_consistent.then(|| fixed.into_iter().collect()),
            waiting: Vec::new(),
            queue: BinaryHeap::new(),
            limits: limits.clone(),
            charge,
        })
    }

    /// Kruskal's method. Ties always fall the same way, so to fix an edge as the result has it changes nothing.
    fn cheapest(&self, part: &Part) -> Result<Option<Cheapest>> {
        self.limits.spend(EDGE_STEPS * (self.vertices + self.edges.len()))?;
        let (mut is_fixed, mut components) =
            (vec![false; self.edges.len()], Parents::new(self.vertices));
        let (mut is_chosen, mut tree, mut others) = (is_fixed.clone(), Vec::new(), Vec::new());
        for &(edge, _) in part {
            is_fixed[edge] = true;
        }
        let required = part.iter().filter(|fixed| fixed.1).map(|fixed| fixed.0);
        for edge in required.chain(self.by_cost.iter().copied().filter(|&edge| !is_fixed[edge])) {
            let is_wanted = is_fixed[edge] || self.costs[edge] < 0;
            if (is_wanted || self.goal.is_spanning) && components.join(self.edges[edge]) {
                is_chosen[edge] = true;
                tree.push(edge);
            } else if is_fixed[edge] && self.goal.is_acyclic {
                return Ok(None);
            } else {
                is_chosen[edge] = is_wanted && !self.goal.is_acyclic;
                others.push(edge);
            }
        }
        let is_whole = !self.goal.is_spanning || tree.len() == self.rank;
        Ok(is_whole.then_some(Cheapest { is_chosen, is_fixed, tree, others, components }))
    }

    /// Each edge of the tree with the first of the others that would join its two sides, if any would.
    fn replacements(&self, set: &mut Cheapest) -> Vec<(usize, Option<usize>)> {
        let ends = set.tree.iter().flat_map(|&edge| {
            let (a, b) = self.edges[edge];
            [(a, (edge, b)), (b, (edge, a))]
        });
        let around = Lists::grouped(self.vertices, ends);
        // For each vertex: its depth from 1, and the edge and the vertex above it.
        let (mut depths, mut above) = (vec![0; self.vertices], vec![None; self.vertices]);
        for root in 0..self.vertices {
            let mut stack = Vec::from_iter((depths[root] == 0).then_some((root, 1)));
            while let Some((vertex, depth)) = stack.pop() {
                depths[vertex] = depth;
                for &(edge, next) in around.of(vertex).iter().filter(|arc| depths[arc.1] == 0) {
                    above[next] = Some((edge, vertex));
                    stack.push((next, depth + 1));
                }
            }
        }
        // An edge that has its replacement is contracted, so each is passed once.
        let (mut tops, mut replacements) = (Parents::new(self.vertices), vec![None; self.vertices]);
        for &other in &set.others {
            let (a, b) = self.edges[other];
            let is_within = set.components.find(a) == set.components.find(b);
            let (mut a, mut b) = (tops.find(a), tops.find(b));
            while is_within && a != b {
                if depths[a] < depths[b] {
                    (a, b) = (b, a);
                }
                replacements[a] = Some(other);
                tops.hang(a, above[a].map_or(a, |above| above.1));
                a = tops.find(a);
            }
        }
        above.into_iter().zip(replacements).filter_map(|(up, by)| Some((up?.0, by))).collect()
    }

    /// Queues a part by the cost of its second set, if it has one.
    fn enqueue(&mut self, mut part: Part) -> Result<()> {
        let Some(mut set) = self.cheapest(&part)? else { return Ok(()) };
        self.limits.spend(EDGE_STEPS * (self.vertices + self.edges.len()))?;
        let Goal { is_acyclic, is_spanning, .. } = self.goal;
        // What it adds to the cost to take an edge in or out.
        let mut changes = Vec::new();
        for (edge, replacement) in self.replacements(&mut set) {
            let repair = replacement.map(|by| if set.is_chosen[by] { 0 } else { self.costs[by] });
            let repair = if is_spanning { repair } else { Some(repair.unwrap_or(0).min(0)) };
            changes.extend(repair.map(|repair| (repair - self.costs[edge], edge)));
        }
        for &edge in &set.others {
            let (a, b) = self.edges[edge];
            if !is_acyclic || set.components.find(a) != set.components.find(b) {
                changes.push((self.costs[edge].abs(), edge));
            }
        }
        let free = changes.into_iter().filter(|&(_, edge)| !set.is_fixed[edge]);
        if let Some((change, edge)) = free.min() {
            let chosen = self.costs.iter().zip(&set.is_chosen).filter(|(_, is_chosen)| **is_chosen);
            let cost: i128 = chosen.map(|(cost, _)| cost).sum();
            part.push((edge, !set.is_chosen[edge]));
            self.charge.add(ITEM_BYTES + size_of_val(&part[..]))?;
            self.queue.push(Reverse((cost + change, part)));
        }
        Ok(())
    }

    /// The edges of the cheapest set that is left.
    pub(super) fn next(&mut self) -> Result<Option<Vec<usize>>> {
        while let Some(part) = self.waiting.pop() {
            self.enqueue(part)?;
        }
        if let Some(Reverse((_, part))) = self.queue.pop() {
            let (mut other_half, last) = (part.clone(), part.len() - 1);
            other_half[last].1 ^= true;
            self.waiting.push(other_half);
            self.fresh = Some(part);
        }
        let Some(part) = self.fresh.take() else { return Ok(None) };
        let Some(set) = self.cheapest(&part)? else { return Ok(None) };
        self.waiting.push(part);
        Ok(Some((0..self.edges.len()).filter(|&edge| set.is_chosen[edge]).collect()))
    }
}
