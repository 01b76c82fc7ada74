//! The paths between two vertices, or the cycles, from the shortest on, by Yen's method.
//!
//! Each route that is handed out splits those that are left into *branches*: the routes that follow it up to some vertex,
//! and leave it there. One run of Dijkstra's method gives every vertex's distance to the target. Those distances bound each
//! branch, so that only a few are ever searched, and they guide that search, which is A*.
//!
//! A cycle is a route from the head of its first edge back to the tail. So the cycles start as one branch for each edge, and
//! have no distances to guide them.
//!
//! A route's filters become *stages*. A node of the search is a vertex together with the required vertices and edges that
//! have been passed, and the number of edges so far. A shortest walk may then visit a vertex in two stages. The branch is
//! searched again twice, with the vertex banned from one stage or the other.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use pleach_base::Lists;
use pleach_base::{Map, Set};
use pleach_core::{Charge, Limits, Result};

use super::Terms;
use crate::adjacency::Edge;
use crate::graph::family::Shape;
use crate::graph::{Family, Graph};

/// The most nodes, unless the graph alone has more. Their distances take about a second, and the filters that get no stage
/// are only checked.
const MOST_NODES: usize = 1 << 22;

/// The most required vertices and edges that get stages. Each doubles the nodes.
const MOST_STAGED: usize = 12;

/// The nodes that a branch's first search reaches before it gives way to a branch with a lower bound. They are enough for
/// the way round a block of houses. A branch that is cut off from the target would otherwise search the whole graph.
const FIRST_ALLOWANCE: usize = 32;

/// What it costs to take a node from a queue and follow its arcs, as measured on a grid of a million edges.
const NODE_STEPS: usize = 40;

/// About what an edge takes in the lists of arcs, and a node in a search's table and queue.
const EDGE_BYTES: usize = 80;
const NODE_BYTES: usize = 128;

const UNREACHED: i128 = i128::MAX;

/// What a family asks of a route.
pub(super) struct Ends {
    /// Its source and its target, unless it is a cycle.
    terminals: Option<Edge>,
    through: Vec<usize>,
    avoided: Set<usize>,
    max_edges: usize,
}

impl Ends {
    pub(super) fn new(graph: &Graph, family: &Family) -> Option<Self> {
        let terminals = match (&family.ends[..], &family.sources[..], &family.targets[..]) {
            _ if family.is_hamiltonian || graph.vertices == 0 => return None,
            ([], ..) if family.shape == Shape::Cycle => None,
            _ if family.shape != Shape::Path => return None,
            (&[a, b], ..) if a == b => return None,
            (&[_, _], &[source], &[target]) => Some((source, target)),
            (&[a, b], ..) if !graph.is_directed => Some((a, b)),
            _ => return None,
        };
        let (mut through, mut avoided) = (Vec::new(), Set::default());
        for &(vertex, degree) in &family.degrees {
            match degree {
                (0, 0) => drop(avoided.insert(vertex)),
                (1, usize::MAX) if family.ends.contains(&vertex) => {}
                (1, usize::MAX) => through.push(vertex),
                _ => return None,
            }
        }
        Some(Self { terminals, through, avoided, max_edges: family.max_edges })
    }

    /// Whether the routes are all paths between two vertices.
    pub(super) fn is_plain(&self) -> bool {
        self.terminals.is_some() && self.through.is_empty() && self.max_edges == usize::MAX
    }
}

/// An edge, and the vertex that it leads to.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Arc {
    edge: u32,
    head: u32,
}

impl Arc {
    fn new(edge: usize, head: usize) -> Self {
        Self { edge: edge as u32, head: head as u32 }
    }

    /// An arc beside its tail, the other way round.
    fn turned(&(tail, arc): &(usize, Self)) -> (usize, Self) {
        (arc.head as usize, Self { head: tail as u32, ..arc })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Required {
    Vertex(usize),
    Edge(usize),
}

impl Required {
    fn is_met_by(self, arc: Arc) -> bool {
        self == Self::Vertex(arc.head as usize) || self == Self::Edge(arc.edge as usize)
    }
}

/// A vertex in a stage.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Node {
    vertex: u32,
    /// A bit for each staged requirement that has been met.
    met: u32,
    /// The edges so far, if those are counted.
    edges: u32,
}

/// How nodes follow each other.
struct Stages {
    vertices: usize,
    required: Vec<Required>,
    /// The most edges, if those are counted.
    max_edges: Option<u32>,
}

impl Stages {
    fn node_count(&self) -> usize {
        (self.vertices << self.required.len()) * (self.max_edges.unwrap_or(0) as usize + 1)
    }

    fn index(&self, node: Node) -> usize {
        let stage = (node.edges as usize) << self.required.len() | node.met as usize;
        stage * self.vertices + node.vertex as usize
    }

    fn all_met(&self) -> u32 {
        (1 << self.required.len()) - 1
    }

    fn met_by(&self, arc: Arc) -> u32 {
        let bits = self.required.iter().map(|required| u32::from(required.is_met_by(arc)));
        bits.fold(0, |met, bit| met << 1 | bit)
    }

    fn after(&self, node: Node, arc: Arc) -> Option<Node> {
        let (met, edges) = (self.met_by(arc), node.edges + u32::from(self.max_edges.is_some()));
        let is_allowed = node.met & met == 0 && edges <= self.max_edges.unwrap_or(0);
        is_allowed.then_some(Node { vertex: arc.head, met: node.met | met, edges })
    }

    /// The node at `tail` from which `edge` leads to `node`.
    fn before(&self, node: Node, edge: u32, tail: u32) -> Option<Node> {
        let met = self.met_by(Arc { edge, head: node.vertex });
        let edges = node.edges.checked_sub(self.max_edges.is_some().into())?;
        (node.met & met == met).then_some(Node { vertex: tail, met: node.met ^ met, edges })
    }
}

/// A route that has been handed out, and the branch that it was the shortest of. Or else the beginning of a first branch.
struct Route {
    source: u32,
    arcs: Vec<Arc>,
    /// How many of its arcs the whole branch has, and the edges that none has next.
    shared: usize,
    excluded: Vec<u32>,
}

impl Route {
    /// The edges that the branch which leaves it after so many arcs does not have next.
    fn excluded_after(&self, shared: usize) -> Vec<u32> {
        let inherited = if shared == self.shared { &self.excluded[..] } else { &[] };
        inherited.iter().copied().chain(self.arcs.get(shared).map(|arc| arc.edge)).collect()
    }
}

/// What is known of a branch. A route that has been found goes before a bound that is no lower.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Progress {
    Found(Vec<Arc>),
    /// It is to be searched without these vertices, each in the stages that have met just those requirements.
    Open {
        banned: Vec<(u32, u32)>,
        allowance: usize,
    },
}

impl Progress {
    const UNSEARCHED: Self = Self::Open { banned: Vec::new(), allowance: FIRST_ALLOWANCE };
}

/// The routes that follow number `route` for `shared` arcs, and then leave it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Branch {
    /// None of them is shorter.
    bound: i128,
    progress: Progress,
    route: usize,
    shared: usize,
}

enum Outcome {
    /// The shortest walk and its length.
    Walk(Vec<(Arc, Node)>, i128),
    /// The search gave way, and no walk is shorter than this.
    Bound(i128),
    NoWalk,
}

pub(super) struct Routes {
    ends: Ends,
    required: Vec<Required>,
    costs: Vec<i128>,
    /// Whether all edges cost the same, so that no route has fewer edges than an earlier one.
    is_uniform: bool,
    out: Lists<Arc>,
    stages: Stages,
    /// From each node to the target. For cycles they are 0.
    distances: Vec<i128>,
    /// For each edge, whether a cycle may begin with it.
    may_be_first: Vec<bool>,
    routes: Vec<Route>,
    branches: BinaryHeap<Reverse<Branch>>,
    /// The branches whose shortest route has been handed out.
    settled: Set<(usize, usize)>,
    limits: Limits,
    charge: Charge,
}

impl Routes {
    pub(super) fn new(graph: &Graph, ends: Ends, terms: Terms<'_>) -> Result<Self> {
        let (Terms { costs, fixed, limits }, vertices) = (terms, graph.vertices);
        let mut required = Vec::from_iter(ends.through.iter().copied().map(Required::Vertex));
        required.extend(fixed.iter().filter(|fixed| fixed.1).map(|fixed| Required::Edge(fixed.0)));
        required.sort_unstable();
        required.dedup();
        let is_uniform = costs.iter().all(|&cost| cost > 0 && cost == costs[0]);
        let most_stages = (MOST_NODES / vertices).max(1);
        let staged = required.len().min(most_stages.ilog2() as usize).min(MOST_STAGED);
        let is_counted = !is_uniform && ends.max_edges < vertices.min(most_stages >> staged);
        let max_edges = is_counted.then_some(ends.max_edges as u32);
        let stages = Stages { vertices, required: required[..staged].to_vec(), max_edges };
        let bytes = graph.edges.len() * EDGE_BYTES + stages.node_count() * size_of::<i128>();
        let charge = limits.memory().reserve(bytes)?;

        let forbidden = Set::from_iter(fixed.iter().filter(|fixed| !fixed.1).map(|fixed| fixed.0));
        let is_avoided = |vertex: usize| ends.avoided.contains(&vertex);
        let edges = graph.edges.iter().copied().enumerate();
        let edges = edges.filter(|&(edge, (a, b))| {
            !is_avoided(a) && !is_avoided(b) && !forbidden.contains(&edge)
        });
        let edges = Vec::from_iter(edges.map(|(edge, (a, b))| (a, Arc::new(edge, b))));
        let turned = edges.iter().filter(|_| !graph.is_directed).map(Arc::turned);
        let arcs = edges.iter().copied().chain(turned).filter(|&(tail, arc)| {
            let head = arc.head as usize;
            tail != head && ends.terminals.is_none_or(|ends| head != ends.0 && tail != ends.1)
        });
        let (out, terminals) = (Lists::grouped(vertices, arcs.clone()), ends.terminals);
        let into = terminals.map(|_| Lists::grouped(vertices, arcs.map(|arc| Arc::turned(&arc))));
        let mut routes = Self {
            distances: vec![0; stages.node_count()],
            ends,
            required,
            costs,
            is_uniform,
            out,
            stages,
            may_be_first: Vec::new(),
            routes: Vec::new(),
            branches: BinaryHeap::new(),
            settled: Set::default(),
            limits: limits.clone(),
            charge,
        };
        match terminals.zip(into) {
            Some(((source, target), into)) => {
                routes.measure(target, &into)?;
                routes.begin(source, Vec::new())?;
            }
            None => routes.begin_cycles(&edges)?,
        }
        Ok(routes)
    }

    /// Queues the branch of all routes that begin with these arcs.
    fn begin(&mut self, source: usize, arcs: Vec<Arc>) -> Result<()> {
        let (source, shared) = (source as u32, arcs.len());
        let bound = arcs.iter().map(|arc| self.costs[arc.edge as usize]).sum();
        let is_loop = arcs.last().is_some_and(|arc| arc.head == source);
        let progress = if is_loop { Progress::Found(arcs.clone()) } else { Progress::UNSEARCHED };
        self.limits.spend(NODE_STEPS)?;
        self.charge.add(2 * size_of::<Route>())?;
        self.routes.push(Route { source, arcs, shared, excluded: Vec::new() });
        self.enqueue(Branch { bound, progress, route: self.routes.len() - 1, shared })
    }

    /// A cycle begins with its first edge, or if anything is required, with the first that meets one requirement.
    fn begin_cycles(&mut self, edges: &[(usize, Arc)]) -> Result<()> {
        self.may_be_first = vec![false; self.costs.len()];
        for edge @ &(tail, arc) in edges {
            let is_met =
                |need: &Required| need.is_met_by(arc) || need.is_met_by(Arc::turned(edge).1);
            if self.required.first().is_none_or(is_met) && self.ends.max_edges > 0 {
                self.may_be_first[arc.edge as usize] = true;
                self.begin(tail, vec![arc])?;
            }
        }
        Ok(())
    }

    /// Finds the distances by Dijkstra's method. `into` has the arcs turned round.
    fn measure(&mut self, target: usize, into: &Lists<Arc>) -> Result<()> {
        let (stages, mut queue) = (&self.stages, BinaryHeap::new());
        self.distances.fill(UNREACHED);
        for edges in 0..=stages.max_edges.unwrap_or(0) {
            let goal = Node { vertex: target as u32, met: stages.all_met(), edges };
            self.distances[stages.index(goal)] = 0;
            queue.push(Reverse((0, goal)));
        }
        while let Some(Reverse((distance, node))) = queue.pop() {
            if distance > self.distances[stages.index(node)] {
                continue;
            }
            self.limits.spend(NODE_STEPS)?;
            for arc in into.of(node.vertex as usize) {
                let Some(before) = stages.before(node, arc.edge, arc.head) else { continue };
                let distance = distance + self.costs[arc.edge as usize];
                if distance < self.distances[stages.index(before)] {
                    self.distances[stages.index(before)] = distance;
                    queue.push(Reverse((distance, before)));
                }
            }
        }
        Ok(())
    }

    /// Each node of a route from the source on, with the length up to it.
    fn nodes(&self, source: u32, arcs: &[Arc]) -> Vec<(Node, i128)> {
        let mut nodes = vec![(Node { vertex: source, met: 0, edges: 0 }, 0)];
        for &arc in arcs {
            let (node, length) = nodes[nodes.len() - 1];
            let next = self.stages.after(node, arc).expect("a search has found the route");
            nodes.push((next, length + self.costs[arc.edge as usize]));
        }
        nodes
    }

    fn target(&self, route: &Route) -> u32 {
        self.ends.terminals.map_or(route.source, |(_, target)| target as u32)
    }

    /// The arcs from a node that lead on to the target, each with its next node and the distance from there.
    fn onward(&self, route: &Route, node: Node) -> impl Iterator<Item = (Arc, Node, i128)> {
        let (target, first) = (self.target(route), route.arcs.first().map(|arc| arc.edge));
        self.out.of(node.vertex as usize).iter().filter_map(move |&arc| {
            let next = self.stages.after(node, arc)?;
            let distance = self.distances[self.stages.index(next)];
            let is_before_first =
                self.may_be_first.get(arc.edge as usize) == Some(&true) && Some(arc.edge) <= first;
            let ends_early = arc.head == target && next.met != self.stages.all_met();
            (distance != UNREACHED && !is_before_first && !ends_early)
                .then_some((arc, next, distance))
        })
    }

    /// Searches a branch by A*, from where it leaves its route.
    fn search(&self, branch: &Branch, banned: &[(u32, u32)], allowance: usize) -> Result<Outcome> {
        let route = &self.routes[branch.route];
        let (nodes, excluded) = (
            self.nodes(route.source, &route.arcs[..branch.shared]),
            route.excluded_after(branch.shared),
        );
        let visited = Set::from_iter(nodes[1..].iter().map(|(node, _)| node.vertex));
        self.limits.spend(NODE_STEPS + 4 * nodes.len())?;
        let rival = self.branches.peek().map_or(UNREACHED, |rival| rival.0.bound);
        let (start, so_far) = nodes[branch.shared];
        // For each node: the length up to it, and the node and the arc before.
        let mut reached = Map::from_iter([(start, (so_far, start, Arc::default()))]);
        // Of two with the same bound, the one nearer to the target goes first.
        let mut queue = BinaryHeap::from([Reverse((so_far, 0, start))]);
        let mut charge = self.limits.memory().charge();
        while let Some(Reverse((bound, distance, mut node))) = queue.pop() {
            let length = bound - distance;
            if length > reached[&node].0 {
                continue;
            } else if node.vertex == self.target(route) {
                let mut walk = Vec::new();
                while node != start {
                    walk.push((reached[&node].2, node));
                    node = reached[&node].1;
                }
                walk.reverse();
                return Ok(Outcome::Walk(walk, length));
            } else if reached.len() > allowance && bound > rival {
                return Ok(Outcome::Bound(bound));
            }
            self.limits.spend(2 * NODE_STEPS)?;
            charge.set(reached.len() * NODE_BYTES)?;
            for (arc, next, distance) in self.onward(route, node) {
                let length = length + self.costs[arc.edge as usize];
                let is_barred = visited.contains(&arc.head)
                    || banned.contains(&(arc.head, next.met))
                    || (node == start && excluded.contains(&arc.edge));
                if !is_barred && reached.get(&next).is_none_or(|known| length < known.0) {
                    reached.insert(next, (length, node, arc));
                    queue.push(Reverse((length + distance, distance, next)));
                }
            }
        }
        Ok(Outcome::NoWalk)
    }

    fn enqueue(&mut self, branch: Branch) -> Result<()> {
        let listed = match &branch.progress {
            Progress::Found(arcs) => size_of_val(&arcs[..]),
            Progress::Open { banned, .. } => size_of_val(&banned[..]),
        };
        self.charge.add(2 * size_of::<Branch>() + listed)?;
        self.branches.push(Reverse(branch));
        Ok(())
    }

    /// Searches an open branch, and queues it again with what that shows.
    fn explore(&mut self, branch: &Branch, banned: &[(u32, u32)], allowance: usize) -> Result<()> {
        let with = |bound, progress| Branch { bound, progress, ..*branch };
        let (walk, length) = match self.search(branch, banned, allowance)? {
            Outcome::Walk(walk, length) => (walk, length),
            Outcome::Bound(bound) => {
                let progress = Progress::Open { banned: banned.into(), allowance: 4 * allowance };
                return self.enqueue(with(bound.max(branch.bound), progress));
            }
            Outcome::NoWalk => return Ok(()),
        };
        let lasts = Map::from_iter(walk.iter().enumerate().map(|(at, (arc, _))| (arc.head, at)));
        let (mut arcs, mut place) = (self.routes[branch.route].arcs[..branch.shared].to_vec(), 0);
        while let Some(&(arc, node)) = walk.get(place) {
            // A loop that meets no requirement costs nothing, and is left out.
            place = lasts[&arc.head];
            let again = walk[place].1;
            if again.met != node.met {
                return [node.met, again.met].into_iter().try_for_each(|met| {
                    let banned = [banned, &[(arc.head, met)]].concat();
                    self.enqueue(with(length, Progress::Open { banned, allowance }))
                });
            }
            arcs.push(arc);
            place += 1;
        }
        self.enqueue(with(length, Progress::Found(arcs)))
    }

    /// Keeps a route, and queues the rest of its branch as branches of its own.
    fn split(&mut self, route: Route) -> Result<()> {
        let (nodes, mut visited) = (self.nodes(route.source, &route.arcs), Set::default());
        self.limits.spend(NODE_STEPS * nodes.len())?;
        let last = route.arcs.len().min(self.ends.max_edges);
        for (shared, &(node, length)) in nodes[..last].iter().enumerate() {
            visited.extend((shared > 0).then_some(node.vertex));
            if shared < route.shared {
                continue;
            }
            let excluded = route.excluded_after(shared);
            let ways = self
                .onward(&route, node)
                .filter(|(arc, ..)| !visited.contains(&arc.head) && !excluded.contains(&arc.edge));
            let rest = ways.map(|(arc, _, distance)| self.costs[arc.edge as usize] + distance);
            if let Some(bound) = rest.min().map(|rest| length + rest) {
                let progress = Progress::UNSEARCHED;
                self.enqueue(Branch { bound, progress, route: self.routes.len(), shared })?;
            }
        }
        self.routes.push(route);
        Ok(())
    }

    /// The edges of the shortest route that is left.
    pub(super) fn next(&mut self) -> Result<Option<Vec<usize>>> {
        while let Some(Reverse(branch)) = self.branches.pop() {
            let Branch { route, shared, .. } = branch;
            let arcs = match branch.progress {
                _ if self.settled.contains(&(route, shared)) => continue,
                Progress::Open { ref banned, allowance } => {
                    self.explore(&branch, banned, allowance)?;
                    continue;
                }
                Progress::Found(arcs) => arcs,
            };
            let is_short = arcs.len() <= self.ends.max_edges;
            if !is_short && self.is_uniform {
                break;
            }
            let is_met = |required: &Required| arcs.iter().any(|&arc| required.is_met_by(arc));
            let edges = (is_short && self.required.iter().all(is_met))
                .then(|| arcs.iter().map(|arc| arc.edge as usize).collect());
            self.settled.insert((route, shared));
            let excluded = self.routes[route].excluded_after(shared);
            self.split(Route { source: self.routes[route].source, arcs, shared, excluded })?;
            if edges.is_some() {
                return Ok(edges);
            }
        }
        Ok(None)
    }
}
