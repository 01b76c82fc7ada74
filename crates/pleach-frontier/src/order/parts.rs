//! An order of the edges of a graph that has cut vertices or chains. Each block is ordered alone, with each chain as
//! one edge. What hangs from a block comes amid it, but for the heaviest part, which comes after. So a tree has a
//! frontier of about the logarithm of its size.

use pleach_base::Set;
use pleach_core::{Limits, Result};

use super::edges::{EdgeList, FEW_STATES, TIE, WIDTHS};
use crate::adjacency::{Edge, degrees};
use crate::blocks::{blocks, incidences, renumbered};

/// A block of up to so many edges has at most three vertices, and so no order worth a search.
const TINY: usize = 3;

/// A path through vertices that have no other edges.
struct Chain {
    ends: Edge,
    edges: Vec<usize>,
}

/// The chains of a block, where an edge between two other vertices is one too.
fn chains(vertices: usize, edges: &[Edge]) -> Vec<Chain> {
    let around = incidences(vertices, edges);
    let (mut is_taken, mut chains) = (vec![false; edges.len()], Vec::new());
    let is_cycle = around.iter().all(|edges| edges.len() == 2);
    let is_inner = |vertex: usize| around[vertex].len() == 2 && !(is_cycle && vertex == 0);
    for (first, &(a, b)) in edges.iter().enumerate() {
        let (start, mut end) = if is_inner(a) { (b, a) } else { (a, b) };
        if is_taken[first] || is_inner(start) {
            continue;
        }
        let mut path = vec![first];
        while is_inner(end) {
            let edge;
            (edge, end) = around[end][usize::from(path.last() == Some(&around[end][0].0))];
            path.push(edge);
        }
        is_taken[path[path.len() - 1]] = true;
        chains.push(Chain { ends: (start, end), edges: path });
    }
    chains
}

fn order_block(limits: &Limits, all: EdgeList<'_>, block: &[usize]) -> Result<Vec<usize>> {
    if block.len() <= TINY {
        return Ok(block.to_vec());
    }
    let (vertices, edges) = renumbered(block.iter().map(|&edge| all.edges[edge]));
    let mut chains = chains(vertices, &edges);
    let (count, ends) = renumbered(chains.iter().map(|chain| chain.ends));
    let order = EdgeList { vertices: count, edges: &ends, ..all }.by_search(limits)?;
    let (mut left, mut is_met) = (degrees(count, &ends), vec![false; count]);
    let mut ordered = Vec::new();
    for place in order {
        let (a, b) = ends[place];
        left[a] -= 1;
        left[b] -= 1;
        // A chain is walked from a vertex that is on the frontier, and best from one that then leaves it.
        if is_met[b] && (!is_met[a] || left[b] == 0) {
            chains[place].edges.reverse();
        }
        (is_met[a], is_met[b]) = (true, true);
        ordered.extend(chains[place].edges.iter().map(|&edge| block[edge]));
    }
    Ok(ordered)
}

/// A block that hangs from another, and the place there of the last edge at their vertex.
#[derive(Clone, Copy)]
struct Child {
    block: usize,
    after: usize,
}

/// The blocks, each with its edges in order, as they hang from some of them.
struct Tree<'a> {
    edges: &'a [Edge],
    blocks: Vec<Vec<usize>>,
    /// The blocks at each vertex.
    at: Vec<Vec<usize>>,
    /// For each block, with the heaviest last.
    children: Vec<Vec<Child>>,
    /// The edges of each block and of all that hangs from it, or 0 before it is hung.
    weights: Vec<usize>,
}

enum Task {
    Edge(usize),
    Block(usize),
}

impl Tree<'_> {
    /// Hangs a component from one of its blocks. Each block is turned so as to start near the vertex that it hangs from.
    fn hang(&mut self, root: usize) {
        let (mut met, mut done, mut is_met) = (vec![(root, None)], 0, Set::default());
        while let Some(&(block, hook)) = met.get(done) {
            let ends = |edge: usize| <[usize; 2]>::from(self.edges[edge]);
            let edges = &mut self.blocks[block];
            let is_hooked = |&edge: &usize| hook.is_some_and(|hook| ends(edge).contains(&hook));
            if edges.iter().position(is_hooked) > edges.iter().rev().position(is_hooked) {
                edges.reverse();
            }
            self.children[block].clear();
            for (after, &edge) in edges.iter().enumerate().rev() {
                for vertex in ends(edge).into_iter().filter(|&vertex| is_met.insert(vertex)) {
                    for &other in self.at[vertex].iter().filter(|&&other| other != block) {
                        self.children[block].push(Child { block: other, after });
                        met.push((other, Some(vertex)));
                    }
                }
            }
            done += 1;
        }
        for &(block, _) in met.iter().rev() {
            self.children[block].sort_by_key(|child| self.weights[child.block]);
            let below = self.children[block].iter().map(|child| self.weights[child.block]);
            self.weights[block] = self.blocks[block].len() + below.sum::<usize>();
        }
    }

    /// Adds the edges of the component of a block to `order`.
    fn walk(&mut self, mut root: usize, order: &mut Vec<usize>) {
        // From the middle of a row of blocks, one half would come amid the first.
        self.hang(root);
        while let Some(heaviest) = self.children[root].last() {
            root = heaviest.block;
        }
        self.hang(root);
        let mut tasks = vec![Task::Block(root)];
        while let Some(task) = tasks.pop() {
            let block = match task {
                Task::Block(block) => block,
                Task::Edge(edge) => {
                    order.push(edge);
                    continue;
                }
            };
            let children = &mut self.children[block];
            tasks.extend(children.pop().map(|heaviest| Task::Block(heaviest.block)));
            children.sort_by_key(|child| child.after);
            for (place, &edge) in self.blocks[block].iter().enumerate().rev() {
                while let Some(child) = children.pop_if(|child| child.after == place) {
                    tasks.push(Task::Block(child.block));
                }
                tasks.push(Task::Edge(edge));
            }
        }
    }
}

/// The order that goes block by block.
fn by_parts(limits: &Limits, list: EdgeList<'_>) -> Result<Vec<usize>> {
    let EdgeList { vertices, edges, .. } = list;
    let mut blocks = blocks(vertices, edges);
    let mut at = vec![Vec::new(); vertices];
    for (number, block) in blocks.iter_mut().enumerate() {
        *block = order_block(limits, list, block)?;
        for vertex in block.iter().flat_map(|&edge| <[usize; 2]>::from(edges[edge])) {
            if at[vertex].last() != Some(&number) {
                at[vertex].push(number);
            }
        }
    }
    let count = blocks.len();
    let mut tree =
        Tree { edges, blocks, at, children: vec![Vec::new(); count], weights: vec![0; count] };
    let mut order = Vec::new();
    for block in 0..count {
        if tree.weights[block] == 0 {
            tree.walk(block, &mut order);
        }
    }
    Ok(order)
}

impl EdgeList<'_> {
    /// Whether the graph has a cut vertex, or a good share of vertices in chains.
    fn has_parts(self) -> bool {
        let around = incidences(self.vertices, self.edges);
        let inner = around.iter().filter(|edges| edges.len() == 2).count();
        inner > 4 + self.vertices / 10 || blocks(self.vertices, self.edges).len() > 1
    }

    /// The best order that is found, for the graph's parts or for the whole.
    pub(crate) fn by_frontier(self, limits: &Limits) -> Result<Vec<usize>> {
        if !self.has_parts() {
            return self.by_search(limits);
        }
        let parted = by_parts(limits, self)?;
        let (cost, count) = (self.log_cost(&parted), self.edges.len());
        // The search copies all vertices at each step, which a large graph with few states is not worth.
        let is_enough = cost < (FEW_STATES * count as f64).ln() && self.vertices as f64 > WIDTHS.1;
        let whole = if is_enough { (0..count).collect() } else { self.by_search(limits)? };
        Ok(if cost + TIE < self.log_cost(&whole) { parted } else { whole })
    }
}
