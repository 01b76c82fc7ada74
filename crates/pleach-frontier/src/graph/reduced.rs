//! A family on a graph: the edges that can be chosen at all, and what is plain from the start.

use pleach_base::Set;
use pleach_core::{Manager, Result, require};

use super::Graph;
use super::family::{Degree, Family, Parts, Shape};
use super::paths::{MAX_VERTICES, Paths};
use crate::adjacency::{UNREACHED, breadth_first, distances_from, neighbours};
use crate::blocks::blocks;
use crate::order::{Order, by_frontier, log_cost};

/// Edges that no path can use are sought again at most so often.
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
}

fn arc_degrees(graph: &Graph, family: &Family, shape: &Shape) -> Option<Vec<Degree>> {
    let (most_out, sources, targets) = match shape {
        _ if !graph.is_directed => return None,
        Shape::Path | Shape::Cycle => (1, &family.sources, &family.targets[..]),
        Shape::RootedForest(roots) => (usize::MAX, roots, &[][..]),
        _ => return None,
    };
    let mut degrees = [(0, most_out), (0, 1)].repeat(graph.vertices);
    for half in
        sources.iter().map(|vertex| 2 * vertex + 1).chain(targets.iter().map(|vertex| 2 * vertex))
    {
        degrees[half].1 = 0;
    }
    Some(degrees)
}

impl<'a> Reduced<'a> {
    pub(super) fn new(graph: &'a Graph, family: &Family) -> Result<Self> {
        let (mut shape, mut degrees) =
            (family.shape.clone(), vec![family.every_degree; graph.vertices]);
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
        let mut bound = family.max_edges;
        if is_trivial_path {
            (shape, bound) = (Shape::Any, 0);
        } else if matches!(&shape, Shape::Connected(Some(terminals)) if terminals.len() < 2) {
            shape = Shape::Any;
        }
        if family.is_hamiltonian && !(is_trivial_path && graph.vertices == 1) {
            for degree in degrees.iter_mut() {
                degree.0 = degree.0.max(1);
            }
        }
        let is_live = vec![true; graph.edges.len()];
        let arc_degrees = arc_degrees(graph, family, &shape);
        let mut problem = Self {
            graph,
            shape,
            degrees,
            arc_degrees,
            bound: Some(bound),
            is_live,
            is_refuted: false,
        };
        problem.tighten_degrees();
        for _ in 0..ROUNDS {
            let before = problem.live().count();
            problem.drop_edges();
            if problem.live().count() == before {
                break;
            }
        }
        problem.is_refuted = problem.has_no_solution();
        let longest = if problem.allows_any_cycles() {
            usize::MAX
        } else {
            graph.vertices - usize::from(problem.shape != Shape::Cycle).min(graph.vertices)
        };
        problem.bound = Some(bound).filter(|&bound| bound < longest.min(problem.live().count()));
        Ok(problem)
    }

    pub(super) fn is_line(&self) -> bool {
        matches!(self.shape, Shape::Path | Shape::Cycle)
    }

    fn allows_any_cycles(&self) -> bool {
        matches!(
            self.shape,
            Shape::Any
                | Shape::Connected(_)
                | Shape::Single { is_acyclic: false }
                | Shape::Partition(_)
        )
    }

    /// Whether a solution is one for each block, or for a cycle one of some block, whatever the other blocks have.
    pub(super) fn falls_into_blocks(&self) -> bool {
        let (most, has_bound) = match self.shape {
            Shape::Cycle => (2, false),
            Shape::Forest | Shape::SpanningTree | Shape::Connected(None) => {
                (usize::MAX, self.bound.is_some())
            }
            _ => return false,
        };
        !self.is_refuted && !has_bound && self.degrees.iter().all(|&degree| degree == (0, most))
    }

    /// The vertices that must be ends of a path.
    pub(super) fn terminals(&self) -> Vec<usize> {
        (0..self.degrees.len()).filter(|&vertex| self.degrees[vertex] == (1, 1)).collect()
    }

    /// A vertex of a path or cycle has at most two edges.
    fn tighten_degrees(&mut self) {
        if self.is_line() {
            for degree in self.degrees.iter_mut() {
                degree.1 = degree.1.min(2);
            }
        }
    }

    /// Whether a vertex can have exactly one chosen edge, where `terminals` must.
    pub(super) fn may_end(&self, vertex: usize, terminals: &[usize]) -> bool {
        self.shape == Shape::Path && (terminals.len() < 2 || terminals[..2].contains(&vertex))
    }

    pub(super) fn live(&self) -> impl Iterator<Item = (usize, usize)> {
        self.graph.edges.iter().zip(&self.is_live).filter(|edge| *edge.1).map(|edge| *edge.0)
    }

    fn keep(&mut self, is_kept: impl Fn(usize, usize) -> bool) {
        let edges = self.graph.edges.iter().zip(&mut self.is_live);
        for (&(a, b), is_live) in edges {
            *is_live &= is_kept(a, b);
        }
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
        let is_short = |(&(least, most), own): (&Degree, &Vec<usize>)| least > most.min(own.len());
        let mut distances = vec![UNREACHED; around.len()];
        let starts = match &self.shape {
            Shape::RootedForest(roots) => &roots[..],
            Shape::Connected(Some(terminals)) => &terminals[..1],
            _ => &[0][..around.len().min(1)],
        };
        breadth_first(&around, starts, &mut distances);
        let is_apart = match &self.shape {
            Shape::Connected(Some(terminals)) => {
                terminals.iter().any(|&v| distances[v] == UNREACHED)
            }
            Shape::SpanningTree | Shape::RootedForest(_) | Shape::Connected(None) => {
                distances.contains(&UNREACHED)
            }
            Shape::Path => self.terminals().len() > 2,
            _ => false,
        };
        is_apart || self.degrees.iter().zip(&around).any(is_short)
    }

    /// Every edge, in the order that a walk should take them.
    pub(super) fn order(&self, manager: &Manager, order: Order) -> Result<Vec<usize>> {
        let all = 0..self.graph.edges.len();
        if order == Order::Input || self.is_refuted {
            return Ok(all.collect());
        }
        let (live, dead): (Vec<usize>, Vec<usize>) = all.partition(|&edge| self.is_live[edge]);
        let places = by_frontier(
            manager.limits(),
            self.shape.growth(),
            self.graph.vertices,
            &self.live().collect::<Vec<_>>(),
        )?;
        Ok(places.into_iter().map(|place| live[place]).chain(dead).collect())
    }

    /// About the states of a walk that takes the edges in this order.
    pub(super) fn states(&self, edges: &[usize]) -> f64 {
        let live = Vec::from_iter(
            edges.iter().filter(|&&edge| self.is_live[edge]).map(|&edge| self.graph.edges[edge]),
        );
        log_cost(self.shape.growth(), self.graph.vertices, &live, &Vec::from_iter(0..live.len()))
            .exp()
    }

    /// The live edges alone, if the family is all their paths between any given ends, and no two of them are parallel.
    pub(super) fn simple_paths(&self, cost: u64) -> Option<Paths> {
        let is_free =
            |&(least, most): &Degree| (least, most) == (1, 1) || (least == 0 && most != 1);
        if self.shape != Shape::Path || self.is_refuted || !self.degrees.iter().all(is_free) {
            return None;
        }
        let mut vertices = Vec::from_iter(Set::from_iter(self.live().flat_map(|(a, b)| [a, b])));
        vertices.sort_unstable();
        let number = |vertex: usize| vertices.partition_point(|&own| own < vertex);
        let (mut out, mut into) =
            (vec![Vec::new(); vertices.len()], vec![Vec::new(); vertices.len()]);
        let is_directed = self.arc_degrees.is_some();
        for (a, b) in self
            .live()
            .flat_map(|(a, b)| [(a, b), (b, a)].into_iter().take(if is_directed { 1 } else { 2 }))
        {
            out[number(a)].push(number(b));
            into[number(b)].push(number(a));
        }
        for list in out.iter_mut().chain(&mut into) {
            list.sort_unstable();
        }
        let mut ends = Vec::from_iter(self.terminals().into_iter().map(number));
        let has_one_way = |&end: &usize| out[end].is_empty() || into[end].is_empty();
        let has_parallels = out.iter().any(|list| list.windows(2).any(|pair| pair[0] == pair[1]));
        if vertices.len() > MAX_VERTICES
            || has_parallels
            || (is_directed && !ends.iter().all(has_one_way))
        {
            return None;
        }
        // The search starts where arcs only leave, or else goes against them.
        ends.sort_by_key(|&end| out[end].is_empty());
        if ends.first().is_some_and(|&first| out[first].is_empty()) {
            std::mem::swap(&mut out, &mut into);
        }
        Some(Paths {
            out,
            into,
            is_directed,
            source: ends.first().copied(),
            target: ends.get(1).copied(),
            cost,
        })
    }
}
