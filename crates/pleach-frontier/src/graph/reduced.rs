//! A family on a graph: the edges that can be chosen at all, and what is plain from the start.

use pleach_base::Set;
use pleach_core::{Manager, Result, require};

use super::Graph;
use super::family::{Degree, Family, Parts, Shape};
use super::paths::{MAX_VERTICES, Paths};
use crate::adjacency::{Edge, UNREACHED, breadth_first, distances_from, neighbours};
use crate::blocks::blocks;
use crate::order::{EdgeList, Growth, Order};
use crate::strong::{strong_components, successors};

/// Edges that no path can use are sought again at most so often, as each round reads the whole graph.
const ROUNDS: usize = 8;

pub(super) struct Reduced<'a> {
    pub(super) graph: &'a Graph,
    pub(super) shape: Shape,
    pub(super) degrees: Vec<Degree>,
    /// Where arcs are followed: for each vertex in turn, how many may leave it, and how many may lead to it.
    pub(super) arc_degrees: Option<Vec<Degree>>,
    /// The most edges, if that rules out anything.
    pub(super) bound: Option<usize>,
    pub(super) is_live: Vec<bool>,
    /// Whether it is plain from the start that there is no solution.
    pub(super) is_refuted: bool,
    /// For paths along arcs that form no cycle: a number for each vertex, which each live arc raises.
    pub(super) ranks: Option<Vec<usize>>,
}

fn arc_degrees(graph: &Graph, family: &Family, shape: &Shape) -> Option<Vec<Degree>> {
    let (most_out, sources, targets) = match shape {
        _ if !graph.is_directed => return None,
        Shape::Path | Shape::Cycle => (1, &family.sources, &family.targets[..]),
        Shape::RootedForest(roots) => (usize::MAX, roots, &[][..]),
        _ => return None,
    };
    let mut degrees = [(0, most_out), (0, 1)].repeat(graph.vertices);
    let heads = sources.iter().map(|vertex| 2 * vertex + 1);
    for half in heads.chain(targets.iter().map(|vertex| 2 * vertex)) {
        degrees[half].1 = 0;
    }
    Some(degrees)
}

impl<'a> Reduced<'a> {
    pub(super) fn new(graph: &'a Graph, family: &Family) -> Result<Self> {
        let mut shape = family.shape.clone();
        let mut degrees = vec![family.every_degree; graph.vertices];
        if let Shape::RootedForest(listed) | Shape::Connected(Some(listed)) = &mut shape {
            listed.iter().try_for_each(|&vertex| graph.check_vertex(vertex))?;
            listed.sort_unstable();
            listed.dedup();
        }
        if let Shape::Partition(Parts { weights: Some(weights), .. }) = &shape {
            let (given, wanted) = (weights.len(), graph.vertices);
            require!(given == wanted, "{given} weights were given for {wanted} vertices");
        }
        let is_trivial_path = shape == Shape::Path
            && (matches!(family.ends[..], [a, b] if a == b)
                || (family.is_hamiltonian && graph.vertices == 1));
        let end = if is_trivial_path { (0, 0) } else { (1, 1) };
        let ends = family.ends.iter().map(|&vertex| (vertex, end));
        for (vertex, (least, most)) in family.degrees.iter().copied().chain(ends) {
            graph.check_vertex(vertex)?;
            degrees[vertex] = (degrees[vertex].0.max(least), degrees[vertex].1.min(most));
        }
        let mut bound = Some(family.max_edges);
        if is_trivial_path {
            (shape, bound) = (Shape::Any, Some(0));
        } else if matches!(&shape, Shape::Connected(Some(terminals)) if terminals.len() < 2) {
            shape = Shape::Any;
        }
        let visits_all = family.is_hamiltonian && !(is_trivial_path && graph.vertices == 1);
        // A vertex of a path or cycle has at most two edges.
        let most = if matches!(shape, Shape::Path | Shape::Cycle) { 2 } else { usize::MAX };
        for degree in &mut degrees {
            *degree = (degree.0.max(visits_all.into()), degree.1.min(most));
        }
        let is_live = vec![true; graph.edges.len()];
        let arc_degrees = arc_degrees(graph, family, &shape);
        let mut problem = Self {
            graph,
            shape,
            degrees,
            arc_degrees,
            bound,
            is_live,
            is_refuted: false,
            ranks: None,
        };
        for _ in 0..ROUNDS {
            let before = problem.live().count();
            problem.drop_edges();
            if problem.live().count() == before {
                break;
            }
        }
        problem.is_refuted = problem.has_no_solution();
        if problem.shape == Shape::Path && problem.arc_degrees.is_some() {
            let ranks = problem.strong_components();
            let is_acyclic = problem.live().all(|(tail, head)| ranks[tail] < ranks[head]);
            problem.ranks = is_acyclic.then_some(ranks);
        }
        let longest = if problem.allows_any_cycles() {
            usize::MAX
        } else {
            graph.vertices - usize::from(problem.shape != Shape::Cycle).min(graph.vertices)
        };
        problem.bound = bound.filter(|&bound| bound < longest.min(problem.live().count()));
        Ok(problem)
    }

    pub(super) fn is_line(&self) -> bool {
        matches!(self.shape, Shape::Path | Shape::Cycle)
    }

    pub(super) fn allows_any_cycles(&self) -> bool {
        matches!(self.shape, Shape::Any | Shape::Connected(_) | Shape::Partition(_))
            || self.shape == Shape::Single { is_acyclic: false }
    }

    /// Whether a solution is one for each block, or for a cycle one of some block, whatever the other blocks have.
    pub(super) fn falls_into_blocks(&self) -> bool {
        let most = match self.shape {
            Shape::Cycle => 2,
            _ if self.bound.is_some() => return false,
            Shape::Forest | Shape::SpanningTree | Shape::Connected(None) => usize::MAX,
            _ => return false,
        };
        !self.is_refuted && self.degrees.iter().all(|&degree| degree == (0, most))
    }

    /// The vertices that must be ends of a path.
    pub(super) fn terminals(&self) -> Vec<usize> {
        (0..self.degrees.len()).filter(|&vertex| self.degrees[vertex] == (1, 1)).collect()
    }

    /// Whether a vertex can have exactly one chosen edge, where `terminals` must.
    pub(super) fn may_end(&self, vertex: usize, terminals: &[usize]) -> bool {
        self.shape == Shape::Path && (terminals.len() < 2 || terminals[..2].contains(&vertex))
    }

    pub(super) fn live(&self) -> impl Iterator<Item = Edge> {
        self.graph.edges.iter().zip(&self.is_live).filter(|edge| *edge.1).map(|edge| *edge.0)
    }

    /// The live ones among the edges at these places, in turn.
    pub(super) fn live_among(&self, places: &[usize]) -> Vec<Edge> {
        places.iter().filter(|&&at| self.is_live[at]).map(|&at| self.graph.edges[at]).collect()
    }

    fn keep(&mut self, is_kept: impl Fn(usize, usize) -> bool) {
        for (&(a, b), is_live) in self.graph.edges.iter().zip(&mut self.is_live) {
            *is_live &= is_kept(a, b);
        }
    }

    fn strong_components(&self) -> Vec<usize> {
        strong_components(self.graph.vertices, &Vec::from_iter(self.live()))
    }

    /// For each vertex, those that a live edge leads to from it, or `backwards` those from which one leads to it.
    fn onward(&self, backwards: bool) -> Vec<Vec<usize>> {
        let turned = self.live().map(|(a, b)| if backwards { (b, a) } else { (a, b) });
        match self.arc_degrees {
            Some(_) => successors(self.graph.vertices, turned),
            None => neighbours(self.graph.vertices, turned),
        }
    }

    /// A cycle stays in one strong component. A path's arc lies on a walk from its source, and on one to its target.
    fn drop_arcs(&mut self) {
        if self.shape == Shape::Cycle {
            let components = self.strong_components();
            return self.keep(|tail, head| components[tail] == components[head]);
        }
        // An end of a path is its source if no arc leads to it, and its target if none leaves it.
        let (terminals, onward) = (self.terminals(), [false, true].map(|way| self.onward(way)));
        let [from_source, to_target] = [0, 1].map(|way| {
            match terminals.iter().find(|&&end| onward[1 - way][end].is_empty()) {
                Some(&end) => distances_from(&onward[way], end),
                None => vec![0; self.graph.vertices],
            }
        });
        let bound = self.bound.unwrap_or(usize::MAX).min(UNREACHED as usize);
        self.keep(|tail, head| ((from_source[tail] + to_target[head]) as usize) < bound);
    }

    /// Drops edges that no solution has, since they would only widen the frontier.
    fn drop_edges(&mut self) {
        let (vertices, degrees) = (self.graph.vertices, self.degrees.clone());
        let has_loops = self.allows_any_cycles() || self.shape == Shape::Cycle;
        let least = if self.shape == Shape::Cycle { 2 } else { 1 };
        // A walk that has joined its terminals leaves every later edge free, so those must all stay. In a partition, an
        // edge that is left out still keeps its ends apart.
        if !matches!(self.shape, Shape::Connected(Some(_)) | Shape::Partition(_)) {
            self.keep(|a, b| degrees[a].1.min(degrees[b].1) >= if a == b { 2 } else { least });
        }
        self.keep(|a, b| a != b || has_loops);
        if let Some(bounds) = self.arc_degrees.clone() {
            self.keep(|from, to| bounds[2 * from].1 > 0 && bounds[2 * to + 1].1 > 0);
        }
        if !self.is_line() {
            return;
        } else if self.arc_degrees.is_some() {
            self.drop_arcs();
        }
        self.drop_blocks();
        let (terminals, bound) = (self.terminals(), self.bound.unwrap_or(usize::MAX));
        let around = neighbours(vertices, self.live());
        // No path goes on through its other end.
        let from_end = |&end: &usize| {
            let mut around = around.clone();
            for &other in terminals.iter().filter(|&&other| other != end) {
                around[other].clear();
            }
            distances_from(&around, end)
        };
        let from: Vec<_> = terminals.iter().take(2).map(from_end).collect();
        let shortest = |a: usize, b: usize| match &from[..] {
            [start, end] => (start[a] + end[b]).min(start[b] + end[a]),
            [start] => start[a].min(start[b]),
            _ => 0,
        };
        self.keep(|a, b| (shortest(a, b) as usize) < bound.min(UNREACHED as usize));
        let around = neighbours(vertices, self.live());
        let mut left: Vec<usize> = around.iter().map(Vec::len).collect();
        let mut dead_ends = Vec::from_iter(0..vertices);
        while let Some(vertex) = dead_ends.pop() {
            if left[vertex] == 1 && !self.may_end(vertex, &terminals) {
                left[vertex] = 0;
                for &next in &around[vertex] {
                    left[next] = left[next].saturating_sub(1);
                    dead_ends.push(next);
                }
            }
        }
        self.keep(|a, b| left[a] > 0 && left[b] > 0);
    }

    /// A cycle has no bridge. A path between two ends stays in the block that an edge between those would be in.
    fn drop_blocks(&mut self) {
        let places = Vec::from_iter((0..self.is_live.len()).filter(|&edge| self.is_live[edge]));
        let mut edges = Vec::from_iter(self.live());
        match (&self.shape, &self.terminals()[..]) {
            (Shape::Path, &[start, end]) => edges.push((start, end)),
            (Shape::Cycle, _) => {}
            _ => return,
        }
        for block in blocks(self.graph.vertices, &edges) {
            let is_dead = match (&self.shape, &block[..]) {
                (Shape::Cycle, &[only]) => edges[only].0 != edges[only].1,
                (shape, _) => *shape == Shape::Path && block.last() != Some(&places.len()),
            };
            for &edge in block.iter().filter(|_| is_dead) {
                self.is_live[places[edge]] = false;
            }
        }
    }

    fn has_no_solution(&self) -> bool {
        let around = neighbours(self.graph.vertices, self.live());
        let is_short =
            |(&(least, most), next): (&Degree, &Vec<usize>)| least > most.min(next.len());
        let mut distances = vec![UNREACHED; around.len()];
        let starts = match &self.shape {
            Shape::RootedForest(roots) => &roots[..],
            Shape::Connected(Some(terminals)) => &terminals[..1],
            _ => &[0][..around.len().min(1)],
        };
        let arcs = self.arc_degrees.is_some().then(|| self.onward(false));
        breadth_first(arcs.as_ref().unwrap_or(&around), starts, &mut distances);
        let is_cut_off = |&vertex: &usize| distances[vertex] == UNREACHED;
        let is_apart = match &self.shape {
            Shape::Connected(Some(terminals)) => terminals.iter().any(is_cut_off),
            Shape::SpanningTree | Shape::RootedForest(_) | Shape::Connected(None) => {
                distances.contains(&UNREACHED)
            }
            Shape::Path => self.terminals().len() > 2,
            _ => false,
        };
        is_apart || self.degrees.iter().zip(&around).any(is_short)
    }

    fn edge_list<'e>(&self, edges: &'e [Edge]) -> EdgeList<'e> {
        let growth = if self.is_line() { Growth::OF_PATHS } else { Growth::OF_OTHERS };
        EdgeList { growth, vertices: self.graph.vertices, edges, is_hasty: false }
    }

    /// Every edge, in the order that a walk should take them.
    pub(super) fn order(&self, manager: &Manager, order: Order) -> Result<Vec<usize>> {
        match order {
            Order::Input => Ok((0..self.graph.edges.len()).collect()),
            Order::Auto => self.narrow_order(manager, false),
        }
    }

    /// Every edge, in an order with few states. One that `is_hasty` is found by no beam search.
    pub(super) fn narrow_order(&self, manager: &Manager, is_hasty: bool) -> Result<Vec<usize>> {
        let all = 0..self.graph.edges.len();
        if self.is_refuted {
            return Ok(all.collect());
        }
        let (mut live, dead): (Vec<usize>, Vec<usize>) = all.partition(|&edge| self.is_live[edge]);
        if let Some(ranks) = &self.ranks {
            live.sort_by_key(|&arc| ranks[self.graph.edges[arc].0]);
            return Ok([live, dead].concat());
        }
        let edges = self.live_among(&live);
        let places =
            EdgeList { is_hasty, ..self.edge_list(&edges) }.by_frontier(manager.limits())?;
        debug_assert_eq!(places.len(), live.len(), "an order has every edge");
        Ok(places.into_iter().map(|place| live[place]).chain(dead).collect())
    }

    /// About the states of a walk that takes the edges in this order.
    pub(super) fn states(&self, edges: &[usize]) -> f64 {
        let live = self.live_among(edges);
        self.edge_list(&live).log_cost(&Vec::from_iter(0..live.len())).exp()
    }

    /// The live edges alone, if the family is all their paths between any given ends, and no two of them are parallel.
    pub(super) fn simple_paths(&self, cost: u64) -> Option<Paths> {
        let is_free =
            |&(least, most): &Degree| (least, most) == (1, 1) || (least == 0 && most != 1);
        let is_settled = self.is_refuted || self.ranks.is_some();
        if self.shape != Shape::Path || is_settled || !self.degrees.iter().all(is_free) {
            return None;
        }
        let mut vertices = Vec::from_iter(Set::from_iter(self.live().flat_map(|(a, b)| [a, b])));
        vertices.sort_unstable();
        let number = |vertex: usize| vertices.partition_point(|&other| other < vertex);
        let mut out = vec![Vec::new(); vertices.len()];
        let mut into = out.clone();
        let is_directed = self.arc_degrees.is_some();
        let directions = if is_directed { 1 } else { 2 };
        for (a, b) in self.live().flat_map(|(a, b)| [(a, b), (b, a)].into_iter().take(directions)) {
            out[number(a)].push(number(b));
            into[number(b)].push(number(a));
        }
        for list in out.iter_mut().chain(&mut into) {
            list.sort_unstable();
        }
        let mut ends = Vec::from_iter(self.terminals().into_iter().map(number));
        let has_one_way = |&end: &usize| out[end].is_empty() || into[end].is_empty();
        let has_parallels = out.iter().any(|list| list.windows(2).any(|pair| pair[0] == pair[1]));
        let has_open_direction = is_directed && !ends.iter().all(has_one_way);
        if vertices.len() > MAX_VERTICES || has_parallels || has_open_direction {
            return None;
        }
        // The search starts where arcs only leave, or else goes against them.
        ends.sort_by_key(|&end| out[end].is_empty());
        if ends.first().is_some_and(|&first| out[first].is_empty()) {
            std::mem::swap(&mut out, &mut into);
        }
        let (source, target) = (ends.first().copied(), ends.get(1).copied());
        Some(Paths { out, into, is_directed, source, target, cost })
    }
}
