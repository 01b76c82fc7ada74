//! An order from a tree decomposition, found by the min-fill rule.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use pleach_base::{Set, report_work};
use pleach_core::{Limits, Result};

use super::{Hypergraph, places_in};

/// Longer nets are left out: their cliques would hide the structure of the rest.
pub(super) const LONGEST_NET: usize = 12;

/// The neighbour lookups, and the edges, after which the graph counts as having no small width.
const MAX_WORK: usize = 60_000_000;

/// It also ends at a vertex with more neighbours than this, and than a third of all. No order of the rest is of use.
const WIDEST: usize = 100;

/// What it costs to sort and queue a vertex whose fill has changed, where a look at a neighbour is one step.
const SORTING_STEPS: usize = 4;
const MAX_FILL_EDGES: usize = 400_000;

/// A graph that knows how many edges each vertex's neighbours lack to be a clique.
struct Graph {
    neighbours: Vec<Set<u32>>,
    fill: Vec<usize>,
    /// The vertices whose fill or degree changed.
    changed: Vec<u32>,
    work: usize,
    edges_added: usize,
}

impl Graph {
    fn join(&mut self, a: u32, b: u32) {
        let [of_a, of_b] = [a, b].map(|vertex| &self.neighbours[vertex as usize]);
        self.work += 1;
        if of_a.contains(&b) {
            return;
        }
        self.work += of_a.len().min(of_b.len());
        let mut shared = 0;
        for &common in of_a.intersection(of_b) {
            self.fill[common as usize] -= 1;
            self.changed.push(common);
            shared += 1;
        }
        for (vertex, other) in [(a, b), (b, a)] {
            self.fill[vertex as usize] += self.neighbours[vertex as usize].len() - shared;
            self.neighbours[vertex as usize].insert(other);
        }
        self.edges_added += 1;
    }

    fn make_clique(&mut self, vertices: &[u32]) {
        for (place, &a) in vertices.iter().enumerate() {
            for &b in vertices[..place].iter() {
                self.join(a, b);
            }
        }
    }

    /// Removes a vertex after joining its neighbours, and returns them.
    fn eliminate(&mut self, vertex: u32) -> Vec<u32> {
        let around: Vec<u32> = self.neighbours[vertex as usize].iter().copied().collect();
        if self.fill[vertex as usize] > 0 {
            self.make_clique(&around);
        }
        for &other in &around {
            self.fill[other as usize] -= self.neighbours[other as usize].len() - around.len();
            self.neighbours[other as usize].remove(&vertex);
        }
        self.neighbours[vertex as usize] = Set::default();
        self.changed.extend(&around);
        around
    }

    fn rank(&self, vertex: u32) -> (usize, usize, u32) {
        (self.fill[vertex as usize], self.neighbours[vertex as usize].len(), vertex)
    }
}

/// The forest of an elimination. Its nodes are the steps, and one more stands above all roots.
pub(super) struct Forest {
    /// The vertex of each step, with the neighbours that it had then.
    pub(super) steps: Vec<(u32, Vec<u32>)>,
    /// The last so many steps are one clique, but each lists only the next as its neighbour.
    pub(super) clique: usize,
    /// A step's parent is that of the first of its neighbours to be eliminated after it.
    pub(super) parents: Vec<usize>,
    pub(super) children: Vec<Vec<usize>>,
    /// The nodes of each subtree.
    pub(super) sizes: Vec<usize>,
}

impl Forest {
    pub(super) fn new(steps: Vec<(u32, Vec<u32>)>, clique: usize) -> Self {
        let top = steps.len();
        let turn = places_in(top, steps.iter().map(|&(vertex, _)| vertex as usize));
        let (mut children, mut sizes) = (vec![Vec::new(); top + 1], vec![1usize; top + 1]);
        let mut parents = Vec::with_capacity(top);
        for (step, (_, around)) in steps.iter().enumerate() {
            let parent = around.iter().map(|&other| turn[other as usize]).min().unwrap_or(top);
            parents.push(parent);
            children[parent].push(step);
            sizes[parent] += sizes[step];
        }
        Self { steps, clique, parents, children, sizes }
    }
}

pub(super) fn eliminate_all(hypergraph: &Hypergraph, limits: &Limits) -> Result<Forest> {
    let count = hypergraph.vertex_count();
    let (neighbours, fill) = (vec![Set::default(); count], vec![0; count]);
    let mut graph = Graph { neighbours, fill, changed: Vec::new(), work: 0, edges_added: 0 };
    for net in hypergraph.nets().filter(|net| net.len() <= LONGEST_NET) {
        limits.check()?;
        if graph.work < MAX_WORK {
            let before = graph.work;
            graph.make_clique(net);
            report_work((graph.work - before) as u64);
            graph.changed.clear();
        }
    }
    graph.edges_added = 0;
    let mut queue: BinaryHeap<_> = (0..count as u32).map(|v| Reverse(graph.rank(v))).collect();
    let (mut gone, mut steps) = (vec![false; count], Vec::new());
    while graph.work < 2 * MAX_WORK && graph.edges_added < MAX_FILL_EDGES + 8 * count {
        let Some(Reverse(rank @ (_, _, vertex))) = queue.pop() else { break };
        if !gone[vertex as usize] && rank == graph.rank(vertex) {
            limits.check()?;
            if rank.1 > WIDEST.max(count / 3) {
                break;
            }
            gone[vertex as usize] = true;
            let before = graph.work;
            steps.push((vertex, graph.eliminate(vertex)));
            let mut changed = std::mem::take(&mut graph.changed);
            report_work((graph.work - before + SORTING_STEPS * changed.len()) as u64);
            changed.sort_unstable();
            changed.dedup();
            queue.extend(changed.into_iter().map(|other| Reverse(graph.rank(other))));
        }
    }
    // What is left is taken as one clique, with the best connected vertex last.
    let mut core: Vec<u32> = (0..count as u32).filter(|&vertex| !gone[vertex as usize]).collect();
    core.sort_by_key(|&vertex| graph.neighbours[vertex as usize].len());
    let after = |place: usize| Vec::from_iter(core.get(place + 1).copied());
    steps.extend((0..core.len()).map(|place| (core[place], after(place))));
    Ok(Forest::new(steps, core.len()))
}

/// The forest of the elimination in preorder, smallest subtree first, so a large subtree waits for nothing.
pub fn by_min_fill(hypergraph: &Hypergraph, limits: &Limits) -> Result<Vec<u32>> {
    let Forest { steps, mut children, sizes, .. } = eliminate_all(hypergraph, limits)?;
    let top = steps.len();
    let (mut order, mut stack) = (Vec::with_capacity(top), vec![top]);
    while let Some(step) = stack.pop() {
        order.extend(steps.get(step).map(|&(vertex, _)| vertex));
        children[step].sort_by_key(|&child| Reverse((sizes[child], child)));
        stack.extend(&children[step]);
    }
    Ok(order)
}
