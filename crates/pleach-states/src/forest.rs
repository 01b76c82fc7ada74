//! The nodes of sets of states. Unlike a manager's, they have no fixed domains, and they can be collected in the middle of a call.
//!
//! Every path has a node at every level, so a node's level follows from its children and is not stored.

use pleach_base::{Buffer, Limits, mix, scale};
use pleach_core::{Error, Result};

/// The place of a node's header. Its children have lower ones.
pub(crate) type Node = u32;

/// The empty set, and the end of every path.
pub(crate) const EMPTY: Node = 0;
pub(crate) const TERMINAL: Node = 1;
const FIRST: usize = 2;

/// The tables start with so many slots. Most trials of an order are short, and must cost little to set up.
const FIRST_SLOTS: usize = 256;

/// An operation looks at the limits after so many steps.
const STEPS_AT_ONCE: usize = 1 << 20;

/// What it costs to look a node up and store it, beside a step for each edge.
const NODE_STEPS: usize = 6;

/// A state of a level, by its number there, and what can follow it. A node's edges ascend, and none leads to [`EMPTY`].
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Edge {
    pub(crate) value: u32,
    pub(crate) child: Node,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Operation {
    #[default]
    Union,
    Intersection,
    Difference,
}

#[derive(Clone, Copy, Default)]
struct Memo {
    operands: [Node; 2],
    operation: Operation,
    result: Node,
}

/// A call of an operation that waits for a child.
#[derive(Clone, Copy)]
struct Call {
    operands: [Node; 2],
    /// The place of the next edge of each, and where its own edges start among the new ones.
    next: [usize; 2],
    start: usize,
}

pub(crate) struct Forest {
    limits: Limits,
    /// A header, and then the node's edges. A header's `value` is their number, and its `child` serves a pass over all nodes.
    edges: Buffer<Edge>,
    nodes: usize,
    /// The hash and the node in each slot, with linear probing.
    unique: Buffer<(u32, Node)>,
    /// A later result pushes out an earlier one.
    memo: Buffer<Memo>,
    calls: Vec<Call>,
    /// The edges of the nodes that are being made.
    pub(crate) new_edges: Vec<Edge>,
    /// The work that has yet to be reported.
    pub(crate) steps: usize,
}

#[inline]
fn hash_of(edges: &[Edge]) -> u32 {
    let add = |hash: u64, edge: &Edge| {
        (hash.rotate_left(23) ^ (u64::from(edge.child) << 32 | u64::from(edge.value)))
            .wrapping_mul(0x517c_c1b7_2722_0a95)
    };
    mix(edges.iter().fold(0, add)) as u32
}

impl Forest {
    pub(crate) fn new(limits: &Limits) -> Result<Self> {
        let (edges, unique, memo) = (
            Buffer::new(limits.memory()),
            Buffer::new(limits.memory()),
            Buffer::new(limits.memory()),
        );
        let mut forest = Self {
            limits: limits.clone(),
            edges,
            nodes: 0,
            unique,
            memo,
            calls: Vec::new(),
            new_edges: Vec::new(),
            steps: 0,
        };
        forest.edges.reset(FIRST)?;
        forest.unique.reset(FIRST_SLOTS)?;
        forest.memo.reset(FIRST_SLOTS)?;
        Ok(forest)
    }

    /// What its nodes take.
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.edges[..]) + self.nodes * 2 * size_of::<(u32, Node)>()
    }

    #[inline]
    fn end_of(&self, node: Node) -> usize {
        node as usize + 1 + self.edges[node as usize].value as usize
    }

    #[inline]
    pub(crate) fn edges(&self, node: Node) -> &[Edge] {
        &self.edges[node as usize + 1..self.end_of(node)]
    }

    #[inline]
    pub(crate) fn child(&self, node: Node, value: u32) -> Node {
        let edges = self.edges(node);
        edges
            .binary_search_by_key(&value, |edge| edge.value)
            .map_or(EMPTY, |place| edges[place].child)
    }

    /// The node that has these edges, or else the slot where it belongs.
    #[inline]
    fn find(&self, hash: u32, edges: &[Edge]) -> Result<Node, usize> {
        let mut slot = scale(hash, self.unique.len());
        loop {
            match self.unique[slot] {
                (_, EMPTY) => return Err(slot),
                (other, node) if other == hash && self.edges(node) == edges => return Ok(node),
                _ => slot = if slot + 1 == self.unique.len() { 0 } else { slot + 1 },
            }
        }
    }

    /// Enters all nodes in a table of so many slots. If that fails, the table keeps its size.
    fn index(&mut self, slots: usize) -> Result<()> {
        self.unique.reserve(slots.saturating_sub(self.unique.len()))?;
        self.unique.reset(slots)?;
        self.unique.release(0);
        let mut node = FIRST;
        while node < self.edges.len() {
            let hash = hash_of(self.edges(node as Node));
            let vacant = (scale(hash, slots)..slots)
                .chain(0..slots)
                .find(|&slot| self.unique[slot].1 == EMPTY);
            self.unique[vacant.expect("the table has room")] = (hash, node as Node);
            node = self.end_of(node as Node);
        }
        self.steps += self.edges.len() / 2 + self.nodes;
        Ok(())
    }

    #[cold]
    fn grow(&mut self) -> Result<()> {
        self.index(self.unique.len() + self.unique.len() / 2)?;
        if self.memo.len() < self.nodes {
            self.memo.reserve(self.nodes - self.memo.len())?;
            self.memo.reset(self.nodes)?;
        }
        Ok(())
    }

    /// The node of the new edges from `start` on, which are then dropped.
    #[inline]
    pub(crate) fn make(&mut self, start: usize) -> Result<Node> {
        if self.new_edges.len() == start {
            return Ok(EMPTY);
        } else if 4 * self.nodes >= 3 * self.unique.len() {
            self.grow()?;
        }
        let edges = &self.new_edges[start..];
        let hash = hash_of(edges);
        self.steps += NODE_STEPS + edges.len() / 2;
        let node = match self.find(hash, edges) {
            Ok(node) => node,
            Err(_) if self.edges.len() + edges.len() >= Node::MAX as usize - 1 => {
                return Err(Error::too_large("edges", Node::MAX.into()));
            }
            Err(slot) => {
                let node = self.edges.len() as Node;
                self.edges.reserve(1 + edges.len())?;
                self.edges.push(Edge { value: edges.len() as u32, child: 0 })?;
                self.edges.extend(edges.iter().copied())?;
                (self.unique[slot], self.nodes) = ((hash, node), self.nodes + 1);
                node
            }
        };
        self.new_edges.truncate(start);
        Ok(node)
    }

    #[inline]
    fn memo_slot(&self, [a, b]: [Node; 2]) -> usize {
        scale((mix(u64::from(a) << 32 | u64::from(b)) >> 32) as u32, self.memo.len())
    }

    /// The result of an operation if that is known, or else its operands in their standard order.
    #[inline(always)]
    fn known(&self, operation: Operation, a: Node, b: Node) -> Result<Node, [Node; 2]> {
        let operands = match operation {
            Operation::Union | Operation::Intersection if a == b => return Ok(a),
            Operation::Union if a == EMPTY || b == EMPTY => return Ok(a | b),
            Operation::Intersection if a == EMPTY || b == EMPTY => return Ok(EMPTY),
            Operation::Difference if a == b || a == EMPTY => return Ok(EMPTY),
            Operation::Difference if b == EMPTY => return Ok(a),
            Operation::Difference => [a, b],
            _ => [a.min(b), a.max(b)],
        };
        let memo = self.memo[self.memo_slot(operands)];
        if memo.operands == operands && memo.operation == operation {
            Ok(memo.result)
        } else {
            Err(operands)
        }
    }

    #[inline]
    pub(crate) fn union(&mut self, a: Node, b: Node) -> Result<Node> {
        self.known(Operation::Union, a, b).or_else(|operands| self.unite(operands))
    }

    #[inline(never)]
    fn unite(&mut self, operands: [Node; 2]) -> Result<Node> {
        self.work_out(Operation::Union, operands)
    }

    /// Of two nodes of one level.
    pub(crate) fn combine(&mut self, operation: Operation, a: Node, b: Node) -> Result<Node> {
        self.known(operation, a, b).or_else(|operands| self.work_out(operation, operands))
    }

    /// Goes through the edges of a call's operands. Returns the operands of a child that is not known, at which it has stopped.
    #[inline(always)]
    fn merge(&mut self, operation: Operation, call: &mut Call) -> Option<[Node; 2]> {
        let ([mut i, mut j], ends) = (call.next, call.operands.map(|node| self.end_of(node)));
        let keeps = [operation != Operation::Intersection, operation == Operation::Union];
        while i < ends[0] && j < ends[1] {
            let (a, b) = (self.edges[i], self.edges[j]);
            if a.value == b.value {
                match self.known(operation, a.child, b.child) {
                    Ok(EMPTY) => {}
                    Ok(child) => self.new_edges.push(Edge { value: a.value, child }),
                    Err(operands) => {
                        call.next = [i, j];
                        return Some(operands);
                    }
                }
                (i, j) = (i + 1, j + 1);
            } else if a.value < b.value {
                self.new_edges.extend(keeps[0].then_some(a));
                i += 1;
            } else {
                self.new_edges.extend(keeps[1].then_some(b));
                j += 1;
            }
        }
        for (side, rest) in [i..ends[0], j..ends[1]].into_iter().enumerate() {
            if keeps[side] && !rest.is_empty() {
                self.new_edges.extend_from_slice(&self.edges[rest]);
            }
        }
        None
    }

    #[inline(always)]
    fn work_out(&mut self, operation: Operation, operands: [Node; 2]) -> Result<Node> {
        let enter = |operands: [Node; 2], start| Call {
            operands,
            next: operands.map(|node| node as usize + 1),
            start,
        };
        let (mut call, mut next_check) = (enter(operands, 0), self.steps + STEPS_AT_ONCE);
        self.calls.clear();
        self.new_edges.clear();
        loop {
            if let Some(operands) = self.merge(operation, &mut call) {
                self.calls
                    .push(std::mem::replace(&mut call, enter(operands, self.new_edges.len())));
                continue;
            }
            // Most unions add nothing to one of their operands, and then need no look-up.
            let edges = &self.new_edges[call.start..];
            self.steps += 3 + edges.len();
            let same = call.operands.into_iter().find(|&node| self.edges(node) == edges);
            let result = same.map_or_else(|| self.make(call.start), Ok)?;
            self.new_edges.truncate(call.start);
            let slot = self.memo_slot(call.operands);
            self.memo[slot] = Memo { operands: call.operands, operation, result };
            let Some(caller) = self.calls.pop() else { return Ok(result) };
            self.new_edges.extend(
                (result != EMPTY)
                    .then_some(Edge { value: self.edges[caller.next[0]].value, child: result }),
            );
            call = Call { next: caller.next.map(|place| place + 1), ..caller };
            if self.steps > next_check {
                next_check += STEPS_AT_ONCE;
                self.limits.check()?;
            }
        }
    }

    /// Calls `visit` with each node, children first.
    fn for_each_node(&mut self, mut visit: impl FnMut(&mut Self, Node)) {
        let mut node = FIRST;
        while node < self.edges.len() {
            let end = self.end_of(node as Node);
            visit(self, node as Node);
            node = end;
        }
        self.steps += self.edges.len() / 2;
    }

    /// The binary logarithm of the states of the largest node, or of the largest of some lists of children.
    pub(crate) fn largest_log_count(
        &mut self,
        rows: impl Iterator<Item = impl Iterator<Item = Node>>,
    ) -> f32 {
        fn log_count(forest: &Forest, children: impl Iterator<Item = Node>) -> f32 {
            let add = |(most, sum): (f32, f32), log: f32| {
                if log > most {
                    (log, 1.0 + sum * (most - log).exp2())
                } else {
                    (most, sum + (log - most).exp2())
                }
            };
            let (most, sum) = children
                .map(|child| f32::from_bits(forest.edges[child as usize].child))
                .fold((0.0, 0.0), add);
            most + sum.log2()
        }
        let mut largest = 0f32;
        self.edges[TERMINAL as usize].child = 0f32.to_bits();
        self.for_each_node(|forest, node| {
            let log = log_count(forest, forest.edges(node).iter().map(|edge| edge.child));
            (forest.edges[node as usize].child, largest) = (log.to_bits(), largest.max(log));
        });
        rows.map(|row| log_count(self, row)).fold(largest, f32::max)
    }

    /// Notes a number with a node, until the next pass over all nodes.
    pub(crate) fn set_place(&mut self, node: Node, place: usize) {
        self.edges[node as usize].child = place as u32;
    }

    /// That number, if it was set. Otherwise it is any number.
    #[inline]
    pub(crate) fn place(&self, node: Node) -> usize {
        self.edges[node as usize].child as usize
    }

    /// Starts a collection. Its next steps are [`mark`](Self::mark), [`relocate`](Self::relocate), [`moved`](Self::moved) for
    /// each node that is held outside, and [`compact`](Self::compact).
    pub(crate) fn clear_marks(&mut self) {
        self.for_each_node(|forest, node| forest.edges[node as usize].child = 0);
        self.edges[TERMINAL as usize].child = TERMINAL;
    }

    #[inline]
    pub(crate) fn is_marked(&self, node: Node) -> bool {
        node == EMPTY || self.edges[node as usize].child != 0
    }

    /// Marks a node and all below it. `waiting` is room for its own use.
    pub(crate) fn mark(&mut self, node: Node, waiting: &mut Vec<Node>) {
        waiting.push(node);
        while let Some(node) = waiting.pop() {
            if !self.is_marked(node) {
                self.edges[node as usize].child = 1;
                waiting.extend(
                    self.edges(node)
                        .iter()
                        .map(|edge| edge.child)
                        .filter(|&child| !self.is_marked(child)),
                );
            }
        }
    }

    /// Gives each marked node its new place.
    pub(crate) fn relocate(&mut self) {
        let mut free = FIRST as Node;
        self.for_each_node(|forest, node| {
            if forest.is_marked(node) {
                for place in node as usize + 1..forest.end_of(node) {
                    forest.edges[place].child = forest.moved(forest.edges[place].child);
                }
                forest.edges[node as usize].child = free;
                free += 1 + forest.edges[node as usize].value;
            }
        });
    }

    #[inline]
    pub(crate) fn moved(&self, node: Node) -> Node {
        self.edges[node as usize].child
    }

    /// Gives back the memory that its nodes do not need.
    pub(crate) fn shrink(&mut self) -> Result<()> {
        self.edges.release(0);
        self.memo.truncate(FIRST_SLOTS.max(self.nodes));
        self.memo.release(0);
        self.index(self.unique.len().min(FIRST_SLOTS + 2 * self.nodes))
    }

    /// Moves the marked nodes, and drops the others.
    pub(crate) fn compact(&mut self) -> Result<()> {
        let mut free = FIRST;
        self.nodes = 0;
        self.for_each_node(|forest, node| {
            if forest.is_marked(node) {
                let whole = node as usize..forest.end_of(node);
                forest.edges.copy_within(whole.clone(), free);
                (free, forest.nodes) = (free + whole.len(), forest.nodes + 1);
            }
        });
        self.edges.truncate(free);
        self.memo.fill(Memo::default());
        self.index(self.unique.len())
    }
}
