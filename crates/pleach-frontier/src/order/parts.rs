//! An order of the edges of a graph that has cut vertices or chains. Each block is ordered alone, with each chain as
//! one edge. What hangs from a block comes amid it, but for the heaviest part, which comes after. So a tree has a
//! frontier of about the logarithm of its size.

use pleach_base::Set;
use pleach_core::{Limits, Result};

use super::edges::{Growth, by_search};
use crate::blocks::{blocks, incidences, renumbered};

/// A block of up to so many edges has no order worth a search.
const TINY: usize = 3;

/// A path through vertices that have no other edges.
struct Chain {
    ends: (usize, usize),
    edges: Vec<usize>,
}

/// The chains of a block, where an edge between two other vertices is one too.
fn chains(vertices: usize, edges: &[(usize, usize)]) -> Vec<Chain> {
    let (around, mut is_taken, mut chains) =
        (incidences(vertices, edges), vec![false; edges.len()], Vec::new());
    let is_cycle = around.iter().all(|own| own.len() == 2);
    let is_inner = |vertex: usize| around[vertex].len() == 2 && !(is_cycle && vertex == 0);
    for (first, &(a, b)) in edges.iter().enumerate() {
        let (start, mut end) = if is_inner(a) { (b, a) } else { (a, b) };
        if is_taken[first] || is_inner(start) {
            continue;
        }
        let mut own = vec![first];
        while is_inner(end) {
            let edge;
            (edge, end) = around[end][usize::from(own.last() == Some(&around[end][0].0))];
            own.push(edge);
        }
        is_taken[own[own.len() - 1]] = true;
        chains.push(Chain { ends: (start, end), edges: own });
    }
    chains
}

fn order_block(
    limits: &Limits,
    growth: Growth,
    all: &[(usize, usize)],
    block: &[usize],
) -> Result<Vec<usize>> {
    if block.len() <= TINY {
        return Ok(block.to_vec());
    }
    let (vertices, edges) = renumbered(block.iter().map(|&edge| all[edge]));
    let mut chains = chains(vertices, &edges);
    let (count, ends) = renumbered(chains.iter().map(|chain| chain.ends));
    let (order, mut turns, mut ordered) =
        (by_search(limits, growth, count, &ends)?, vec![None; count], Vec::new());
    let mut left = vec![0; count];
    for vertex in ends.iter().flat_map(|&(a, b)| [a, b]) {
        left[vertex] += 1;
    }
    for (turn, place) in order.into_iter().enumerate() {
        let (a, b) = ends[place];
        left[a] -= 1;
        left[b] -= 1;
        // A chain is walked from a vertex that is on the frontier, and best from one that then leaves it.
        if turns[b].is_some() && (turns[a].is_none() || left[b] == 0) {
            chains[place].edges.reverse();
        }
        (turns[a], turns[b]) = (Some(turn), Some(turn));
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
    edges: &'a [(usize, usize)],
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
            let own = &mut self.blocks[block];
            let is_hooked = |&edge: &usize| hook.is_some_and(|hook| ends(edge).contains(&hook));
            if own.iter().position(is_hooked) > own.iter().rev().position(is_hooked) {
                own.reverse();
            }
            self.children[block].clear();
            for (after, &edge) in own.iter().enumerate().rev() {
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

/// The places of `edges` in that order.
pub(super) fn by_parts(
    limits: &Limits,
    growth: Growth,
    vertices: usize,
    edges: &[(usize, usize)],
) -> Result<Vec<usize>> {
    let mut blocks = blocks(vertices, edges);
    let mut at = vec![Vec::new(); vertices];
    for (number, block) in blocks.iter_mut().enumerate() {
        *block = order_block(limits, growth, edges, block)?;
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

/// Whether a graph has a cut vertex, or a good share of vertices in chains.
pub(super) fn has_parts(vertices: usize, edges: &[(usize, usize)]) -> bool {
    let inner = incidences(vertices, edges).iter().filter(|own| own.len() == 2).count();
    inner > 4 + vertices / 10 || blocks(vertices, edges).len() > 1
}
