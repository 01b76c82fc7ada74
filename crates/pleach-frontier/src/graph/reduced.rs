//! A family on a graph: the edges that can be chosen at all, and the rule and state that suit it.

use pleach_core::{Fill, Intersection, Manager, Result, Spec, Step, Var, Words};

use super::Graph;
use super::components::Components;
use super::degrees::Degrees;
use super::family::{Degree, Family, Shape};
use super::frontier::Frontier;
use super::mates::Mates;
use super::spec::{BOUNDABLE, EdgeSpec, Layout, Rule, UNBOUNDED};
use super::tabulated::Tabulated;
use crate::adjacency::{UNREACHED, breadth_first, distances_from, neighbours};
use crate::order::{Order, by_frontier};

/// Something to do with a spec, whatever its type.
pub(super) trait SpecUser {
    type Output;

    fn run(self, spec: &impl Spec) -> Result<Self::Output>;
}

pub(super) struct Reduced<'a> {
    graph: &'a Graph,
    shape: Shape,
    degrees: Vec<Degree>,
    /// The most edges, if that rules out anything.
    bound: Option<usize>,
    is_live: Vec<bool>,
    /// Whether it is plain from the start that there is no solution.
    is_refuted: bool,
}

/// A rule that has its answer before the first edge.
struct Constant(Step);

impl Rule for Constant {
    fn words(&self) -> usize {
        0
    }

    fn start(&self, _: &mut [u64]) -> Step {
        self.0
    }

    fn is_blocked(&self, _: usize, _: &[u64]) -> bool {
        false
    }

    fn step(&self, _: usize, _: &mut [u64], _: bool) -> Step {
        self.0
    }
}

type AnyRule = Box<dyn Rule + Send>;

impl Rule for AnyRule {
    fn words(&self) -> usize {
        (**self).words()
    }

    fn start(&self, words: &mut [u64]) -> Step {
        (**self).start(words)
    }

    fn is_blocked(&self, edge: usize, words: &[u64]) -> bool {
        (**self).is_blocked(edge, words)
    }

    fn step(&self, edge: usize, words: &mut [u64], is_chosen: bool) -> Step {
        (**self).step(edge, words, is_chosen)
    }

    fn accepts_at_end(&self) -> bool {
        (**self).accepts_at_end()
    }
}

type Wide = EdgeSpec<AnyRule, Words>;

impl<'a> Reduced<'a> {
    pub(super) fn new(graph: &'a Graph, family: &Family) -> Result<Self> {
        let (mut shape, mut degrees) =
            (family.shape.clone(), vec![family.every_degree; graph.vertices]);
        if let Shape::RootedForest(listed) | Shape::Connected(Some(listed)) = &mut shape {
            listed.iter().try_for_each(|&vertex| graph.check_vertex(vertex))?;
            listed.sort_unstable();
            listed.dedup();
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
        let mut problem =
            Self { graph, shape, degrees, bound: Some(bound), is_live, is_refuted: false };
        problem.tighten_degrees();
        problem.drop_edges();
        problem.is_refuted = problem.has_no_solution();
        let has_cycles = matches!(problem.shape, Shape::Any | Shape::Connected(_));
        let longest = if has_cycles {
            usize::MAX
        } else {
            graph.vertices - usize::from(problem.shape != Shape::Cycle).min(graph.vertices)
        };
        problem.bound = Some(bound).filter(|&bound| bound < longest.min(problem.live().count()));
        Ok(problem)
    }

    fn is_line(&self) -> bool {
        matches!(self.shape, Shape::Path | Shape::Cycle)
    }

    /// The vertices that must be ends of a path.
    fn terminals(&self) -> Vec<usize> {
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
    fn may_end(&self, vertex: usize, terminals: &[usize]) -> bool {
        self.shape == Shape::Path && (terminals.len() < 2 || terminals[..2].contains(&vertex))
    }

    fn live(&self) -> impl Iterator<Item = (usize, usize)> {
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
        let has_loops = matches!(self.shape, Shape::Any | Shape::Cycle | Shape::Connected(_));
        let least = if self.shape == Shape::Cycle { 2 } else { 1 };
        // A walk that has joined its terminals leaves every later edge free, so those must all stay.
        if !matches!(self.shape, Shape::Connected(Some(_))) {
            self.keep(|a, b| degrees[a].1.min(degrees[b].1) >= if a == b { 2 } else { least });
        }
        self.keep(|a, b| a != b || has_loops);
        if !self.is_line() {
            return;
        }
        let (terminals, bound) = (self.terminals(), self.bound.unwrap_or(usize::MAX));
        let around = neighbours(vertices, self.live());
        let from: Vec<_> =
            terminals.iter().take(2).map(|&end| distances_from(&around, end)).collect();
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

    fn has_no_solution(&self) -> bool {
        let around = neighbours(self.graph.vertices, self.live());
        let is_short = |(&(least, most), own): (&Degree, &Vec<usize>)| least > most.min(own.len());
        let mut distances = vec![UNREACHED; around.len()];
        let starts = match &self.shape {
            Shape::RootedForest(roots) => &roots[..],
            Shape::Connected(Some(terminals)) => &terminals[..1],
            _ => &[0][..around.len().min(1)],
        };
        for &start in starts.iter() {
            drop(breadth_first(&around, start, &mut distances));
        }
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
        let places =
            by_frontier(manager.limits(), self.graph.vertices, &self.live().collect::<Vec<_>>())?;
        Ok(places.into_iter().map(|place| live[place]).chain(dead).collect())
    }

    fn lay_out(&self, edges: &[usize], vars: Vec<Var>) -> (Layout, Frontier) {
        let (mut layout, mut live) =
            (Layout { vars, positions: vec![], edges: vec![] }, Vec::new());
        for (position, &edge) in (0..).zip(edges) {
            layout.edges.push(live.len() as u32);
            if self.is_live[edge] {
                layout.positions.push(position);
                live.push(self.graph.edges[edge]);
            }
        }
        (layout, Frontier::of_edges(self.graph.vertices, &live, self.is_line()))
    }

    fn mates<const BITS: usize, const MAY_BE_BOUNDED: bool>(
        &self,
        frontier: &Frontier,
    ) -> Mates<BITS, MAY_BE_BOUNDED> {
        let terminals = self.terminals();
        let may_end: Vec<bool> =
            (0..self.degrees.len()).map(|v| self.may_end(v, &terminals)).collect();
        Mates::new(frontier, (&self.degrees, &may_end), self.shape == Shape::Cycle, self.bound)
    }

    fn components<const BITS: usize>(&self, frontier: &Frontier) -> Components<BITS> {
        Components::new(frontier, self.graph.vertices, &self.shape)
    }

    /// Whether a rule for components needs one for degrees beside it.
    fn is_filtered(&self) -> bool {
        self.bound.is_some() || self.degrees.iter().any(|&degree| degree != (0, usize::MAX))
    }

    /// The rule of the shape, and the one for any filters that it does not see to.
    fn wide_rules(&self, frontier: &Frontier) -> (AnyRule, Option<AnyRule>) {
        let (width, any) = (frontier.width, usize::MAX);
        let degrees = || -> AnyRule {
            if Degrees::<8, BOUNDABLE>::fits(width, any, &self.degrees) {
                Box::new(Degrees::<8, BOUNDABLE>::new(frontier, &self.degrees, self.bound))
            } else {
                Box::new(Degrees::<32, BOUNDABLE>::new(frontier, &self.degrees, self.bound))
            }
        };
        let shape: AnyRule = match &self.shape {
            _ if self.is_refuted => return (Box::new(Constant(Step::Reject)), None),
            Shape::Any => return (degrees(), None),
            _ if self.is_line() && Mates::<8>::fits(width, any, false) => {
                return (Box::new(self.mates::<8, BOUNDABLE>(frontier)), None);
            }
            _ if self.is_line() => return (Box::new(self.mates::<32, BOUNDABLE>(frontier)), None),
            shape if Components::<8>::fits(width, any, shape) => {
                Box::new(self.components::<8>(frontier))
            }
            _ => Box::new(self.components::<32>(frontier)),
        };
        (shape, self.is_filtered().then(degrees))
    }

    /// The spec that serves every family and width.
    pub(super) fn general(
        &self,
        edges: &[usize],
        vars: Vec<Var>,
    ) -> Result<Intersection<Wide, Wide>> {
        let (layout, frontier) = self.lay_out(edges, vars);
        let (shape, filters) = self.wide_rules(&frontier);
        let filters = filters.unwrap_or(Box::new(Constant(Step::Accept(Fill::Free))));
        Intersection::new(EdgeSpec::new(shape, layout.clone()), EdgeSpec::new(filters, layout))
    }

    /// Runs `user` on the spec with the smallest state that will do.
    pub(super) fn run<J: SpecUser>(
        &self,
        edges: &[usize],
        vars: Vec<Var>,
        user: J,
    ) -> Result<J::Output> {
        let (layout, frontier) = self.lay_out(edges, vars);
        let (width, shape, is_cycle) = (frontier.width, &self.shape, self.shape == Shape::Cycle);
        match shape {
            _ if self.is_refuted || self.bound.is_some() => {}
            Shape::Any if Degrees::<1>::fits(width, 1, &self.degrees) => {
                return user.run(&EdgeSpec::<_, u64>::new(
                    Degrees::<1>::new(&frontier, &self.degrees, None),
                    layout,
                ));
            }
            Shape::Path | Shape::Cycle if Mates::<4>::fits(width, 1, is_cycle) => {
                return match Tabulated::new(
                    self.mates::<4, UNBOUNDED>(&frontier),
                    width,
                    frontier.edges.len(),
                ) {
                    Ok(tables) => user.run(&EdgeSpec::<_, u64>::new(tables, layout)),
                    Err(rule) => user.run(&EdgeSpec::<_, u64>::new(*rule, layout)),
                };
            }
            Shape::Path | Shape::Cycle if Mates::<5>::fits(width, 2, is_cycle) => {
                return user.run(&EdgeSpec::<_, [u64; 2]>::new(
                    self.mates::<5, UNBOUNDED>(&frontier),
                    layout,
                ));
            }
            Shape::Any | Shape::Path | Shape::Cycle => {}
            _ if self.is_filtered() => {}
            _ if Components::<4>::fits(width, 1, shape) => {
                return user.run(&EdgeSpec::<_, u64>::new(self.components::<4>(&frontier), layout));
            }
            _ if Components::<6>::fits(width, 2, shape) => {
                return user
                    .run(&EdgeSpec::<_, [u64; 2]>::new(self.components::<6>(&frontier), layout));
            }
            _ => {}
        }
        match self.wide_rules(&frontier) {
            (rule, None) => user.run(&Wide::new(rule, layout)),
            _ => user.run(&self.general(edges, layout.vars)?),
        }
    }
}
