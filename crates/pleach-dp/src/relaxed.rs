//! A relaxed diagram below one state. Where a depth has too many states, the worst are merged into one, so its best path is a bound.
//!
//! A node is *exact* if no path to it has passed a merged state. The *cutset* has the exact nodes with a child that is not. Every
//! solution that the diagram has not found passes through one of those, so they are the subproblems that are left.

use hashbrown::HashTable;
use pleach_base::{Limits, Map, hash_of};
use pleach_core::Result;

use crate::children::Children;
use crate::costs::{BEST, LARGEST, WORST};
use crate::program::Program;

/// A diagram ends at the depth where it has so many nodes, as one of a program with cycles may have no end.
const MAX_NODES: usize = 1 << 21;

/// What a node costs beside its expansion, for its share of the merging and of the pass upwards.
const NODE_STEPS: usize = 10;

/// For each state: the cost so far from which a visit to it is of no use.
pub(crate) type Thresholds<P> = Map<<P as Program>::State, i64>;

/// The parent and the move of a node on its cheapest way.
pub(crate) type Link<M> = (u32, Option<M>);

#[derive(Clone, Copy)]
struct Node<M> {
    spent: i64,
    estimate: i64,
    link: Link<M>,
    is_exact: bool,
    /// From the pass upwards: whether a child is not exact, the least cost of the rest, and its threshold.
    has_inexact_child: bool,
    rest: i64,
    threshold: i64,
}

struct Edge {
    from: u32,
    to: u32,
    cost: i64,
}

/// A state that is yet to be searched.
pub(crate) struct Subproblem<P: Program> {
    pub(crate) state: P::State,
    pub(crate) spent: i64,
    pub(crate) bound: i64,
    /// The place of its last link.
    pub(crate) link: u32,
}

/// What a diagram leaves. Its links are numbered from 1, and 0 stands for the way to its root.
pub(crate) struct Findings<P: Program> {
    pub(crate) links: Vec<Link<P::Move>>,
    pub(crate) subproblems: Vec<Subproblem<P>>,
    pub(crate) thresholds: Vec<(P::State, i64)>,
    /// The cost and the link of a solution that beats the cutoff.
    pub(crate) solution: Option<(i64, u32)>,
    pub(crate) steps: usize,
}

pub(crate) struct Relaxed<'a, P: Program> {
    program: &'a P,
    children: Children<'a, P>,
    states: Vec<P::State>,
    nodes: Vec<Node<P::Move>>,
    edges: Vec<Edge>,
    table: HashTable<u32>,
    /// For the nodes of a depth: their ranks, and then their places after merging. Later, the number of each node's link.
    ranks: Vec<(i64, i64, u32)>,
    places: Vec<u32>,
    spare: Vec<(P::State, Node<P::Move>)>,
}

impl<'a, P: Program> Relaxed<'a, P> {
    pub(crate) fn new(program: &'a P) -> Self {
        Self {
            program,
            children: Children::new(program),
            states: Vec::new(),
            nodes: Vec::new(),
            edges: Vec::new(),
            table: HashTable::new(),
            ranks: Vec::new(),
            places: Vec::new(),
            spare: Vec::new(),
        }
    }

    fn push(
        &mut self,
        state: P::State,
        spent: i64,
        estimate: i64,
        link: Link<P::Move>,
        is_exact: bool,
    ) {
        self.states.push(state);
        self.nodes.push(Node {
            spent,
            estimate,
            link,
            is_exact,
            has_inexact_child: false,
            rest: WORST,
            threshold: BEST,
        });
    }

    /// Makes a node of each distinct child of the nodes from `first` on, unless its threshold rules it out.
    fn add_children(&mut self, first: usize, thresholds: Option<&Thresholds<P>>) {
        let (costs, mut list) = (self.children.costs, std::mem::take(&mut self.children.list));
        self.table.clear();
        for child in list.drain(..) {
            let from = first as u32 + child.parent;
            if let Some(&threshold) = thresholds
                .and_then(|all| all.get(&child.state))
                .filter(|&&threshold| child.spent >= threshold)
            {
                let parent = &mut self.nodes[from as usize];
                parent.threshold = parent.threshold.max(costs.before(threshold, child.cost));
                continue;
            }
            let (states, is_exact) = (&self.states, self.nodes[from as usize].is_exact);
            let is_same = |&node: &u32| states[node as usize] == child.state;
            let entry = self
                .table
                .entry(hash_of(&child.state), is_same, |&node| hash_of(&states[node as usize]));
            let to = *entry.or_insert(states.len() as u32).get();
            self.edges.push(Edge { from, to, cost: child.cost });
            let Some(node) = self.nodes.get_mut(to as usize) else {
                self.push(child.state, child.spent, child.estimate, (from, child.step), is_exact);
                continue;
            };
            node.is_exact &= is_exact;
            node.estimate = node.estimate.min(child.estimate);
            if child.spent < node.spent {
                (node.spent, node.link) = (child.spent, (from, child.step));
            }
        }
        self.children.list = list;
    }

    /// Merges all but the best `width - 1` of the nodes from `first` on, whose edges start at `first_edge`.
    fn merge(&mut self, first: usize, first_edge: usize, width: usize) {
        self.ranks.clear();
        self.ranks.extend(
            (0..).zip(&self.nodes[first..]).map(|(place, node)| (node.spent, node.estimate, place)),
        );
        self.ranks.select_nth_unstable(width - 1);
        self.places.clear();
        self.places.resize(self.ranks.len(), 0);
        let mut merged = None::<(P::State, Node<P::Move>)>;
        for &(.., place) in &self.ranks[width - 1..] {
            let (state, node) =
                (&self.states[first + place as usize], self.nodes[first + place as usize]);
            let (all, whole) =
                merged.get_or_insert_with(|| (state.clone(), Node { is_exact: false, ..node }));
            self.program.merge(all, state);
            (whole.spent, whole.estimate) =
                (whole.spent.min(node.spent), whole.estimate.min(node.estimate));
            self.places[place as usize] = (first + width - 1) as u32;
        }
        for (new, &(.., place)) in (first as u32..).zip(&self.ranks[..width - 1]) {
            self.spare.push((
                self.states[first + place as usize].clone(),
                self.nodes[first + place as usize],
            ));
            self.places[place as usize] = new;
        }
        self.states.truncate(first);
        self.nodes.truncate(first);
        for (state, node) in self.spare.drain(..).chain(merged) {
            self.states.push(state);
            self.nodes.push(node);
        }
        for edge in &mut self.edges[first_edge..] {
            edge.to = self.places[edge.to as usize - first];
        }
    }

    /// The number of a node's link, which is added with those before it unless it has been.
    fn link_of(&mut self, node: u32, links: &mut Vec<Link<P::Move>>) -> u32 {
        let is_new = |&node: &u32| self.places[node as usize] == u32::MAX;
        let way = std::iter::successors(Some(node), |&node| Some(self.nodes[node as usize].link.0));
        for node in Vec::from_iter(way.take_while(is_new)).into_iter().rev() {
            let (parent, step) = self.nodes[node as usize].link;
            self.places[node as usize] = self.places[parent as usize];
            if step.is_some() {
                links.push((self.places[parent as usize], step));
                self.places[node as usize] = links.len() as u32;
            }
        }
        self.places[node as usize]
    }

    /// Goes up the diagram to find each node's least rest and its threshold, and lists the subproblems that could beat the cutoff.
    fn conclude(
        &mut self,
        root: &Subproblem<P>,
        findings: &mut Findings<P>,
        keeps_thresholds: bool,
    ) {
        let (costs, cutoff) = (self.children.costs, self.children.cutoff);
        self.places.clear();
        self.places.resize(self.nodes.len(), u32::MAX);
        self.places[0] = 0;
        findings.solution =
            findings.solution.map(|(cost, node)| (cost, self.link_of(node, &mut findings.links)));
        for place in (0..self.nodes.len()).rev() {
            while let Some(edge) = self.edges.pop_if(|edge| edge.from as usize >= place) {
                let (child, parent) =
                    (self.nodes[edge.to as usize], &mut self.nodes[edge.from as usize]);
                parent.threshold = parent.threshold.max(costs.before(child.threshold, edge.cost));
                parent.rest = parent.rest.min(costs.then(edge.cost, child.rest));
                parent.has_inexact_child |= !child.is_exact;
            }
            let node = self.nodes[place];
            let bound =
                costs.then(node.spent, node.rest).max(costs.proved(node.estimate)).max(root.bound);
            if node.is_exact && node.has_inexact_child && node.spent < node.threshold {
                self.nodes[place].threshold = node.spent;
                if bound < cutoff {
                    let link = self.link_of(place as u32, &mut findings.links);
                    findings.subproblems.push(Subproblem {
                        state: self.states[place].clone(),
                        spent: node.spent,
                        bound,
                        link,
                    });
                }
            }
            if node.is_exact && keeps_thresholds {
                findings.thresholds.push((
                    self.states[place].clone(),
                    self.nodes[place].threshold.min(node.spent),
                ));
            }
        }
    }

    /// Builds the diagram of a subproblem. The first depth is never merged, so that every subproblem that is left is a deeper one.
    pub(crate) fn search(
        &mut self,
        root: &Subproblem<P>,
        (width, cutoff): (usize, i64),
        thresholds: Option<&Thresholds<P>>,
        limits: &Limits,
    ) -> Result<Findings<P>> {
        let (links, subproblems, costs) = (Vec::new(), Vec::new(), self.children.costs);
        let mut findings =
            Findings { links, subproblems, thresholds: Vec::new(), solution: None, steps: 0 };
        let (mut charge, mut first) = (limits.memory().charge(), 0);
        let bytes = 2
            * (size_of::<P::State>()
                + self.program.heap_bytes(&root.state)
                + size_of::<Node<P::Move>>());
        self.states.clear();
        self.nodes.clear();
        self.edges.clear();
        self.push(root.state.clone(), root.spent, -LARGEST, (0, None), true);
        self.children.cutoff = cutoff;
        while first < self.nodes.len()
            && (self.nodes.len() < MAX_NODES || self.nodes[first].link.0 == 0)
        {
            let (states, end, first_edge) =
                (&self.states[first..], self.nodes.len(), self.edges.len());
            let (known, variable) = (
                self.nodes[first..].iter().map(|node| (node.spent, node.estimate)),
                self.program.choose(states.iter()),
            );
            findings.steps +=
                self.children.expand(states, known, variable)? + NODE_STEPS * states.len();
            for (place, (node, parent)) in
                (first as u32..).zip(self.nodes[first..].iter_mut().zip(&self.children.parents))
            {
                let cost = costs.then(node.spent, parent.finish);
                if node.is_exact && cost < self.children.cutoff {
                    (self.children.cutoff, findings.solution) = (cost, Some((cost, place)));
                }
                (node.rest, node.threshold) = (
                    parent.finish,
                    costs.before(self.children.cutoff, parent.finish.min(parent.pruned)),
                );
            }
            self.add_children(first, thresholds);
            if first > 0 && self.nodes.len() - end > width {
                self.merge(end, first_edge, width);
            }
            first = end;
            if self.nodes.len() * bytes + self.edges.len() * 2 * size_of::<Edge>() > charge.bytes()
            {
                charge.set(
                    2 * (self.nodes.len() * bytes + self.edges.len() * 2 * size_of::<Edge>()),
                )?;
                limits.check()?;
            }
        }
        for node in &mut self.nodes[first..] {
            (node.is_exact, node.rest, node.threshold) = (false, BEST, WORST);
        }
        // A program that expands in batches may give the children of its states in any order.
        self.edges.sort_by_key(|edge| edge.from);
        self.conclude(root, &mut findings, thresholds.is_some());
        Ok(findings)
    }
}
