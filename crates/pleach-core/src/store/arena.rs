//! The hash-consed nodes of all kinds.
//!
//! Nodes are appended to one array, so a child's id is always below its parent's. To find a
//! node, look at its newest child first: that child was usually just made, so it is in the cache,
//! and its `first_parent` word settles most lookups. Only the rest go to the unique table.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use pleach_base::{Buffer, Memory, Result, hash_of, prefetch_at};

use super::marks::Marks;
use super::node::{Branches, Content, Edge, MAX_NODES, Node, Run, cofactors};
use super::unique::UniqueTable;
use crate::job::{AHEAD, check_at_most};
use crate::kind::Kind;
use crate::var::Order;

pub(crate) struct Arena {
    /// The first `len` places are taken. A few of those may be gaps that no edge leads to.
    pub(super) nodes: Buffer<Node>,
    pub(super) len: usize,
    pub(super) runs: Buffer<Run>,
    pub(super) table: UniqueTable,
    /// The nodes that belong in the table, if a build has left it empty.
    pub(super) unlisted: Marks,
}

/// What the reduction rules make of two edges.
pub(super) enum Reduced {
    /// No node is needed.
    Skipped(Edge),
    /// The node, and the complement bit of the edge to it.
    Node(Content, Edge),
}

/// Applies the reduction rules of a binary kind.
#[inline]
pub(super) fn reduce_pair<K: Kind>(level: u32, [low, high]: [Edge; 2]) -> Reduced {
    if high == if K::ZERO_SUPPRESSED { Edge::FALSE } else { low } {
        return Reduced::Skipped(low);
    }
    let complement = if K::ZERO_SUPPRESSED { Edge::FALSE } else { low.complement() };
    let words = [(low ^ complement).0, (high ^ complement).0];
    Reduced::Node(Content::new::<K>(level, words), complement)
}

/// Applies the rules of an MDD: the first edge is plain, and neighbours with one child are one run.
/// Returns those runs, and the complement bit of the edge to them.
#[inline]
pub(super) fn merge_runs(runs: &mut [Run]) -> (&[Run], Edge) {
    debug_assert!(runs.is_sorted_by(|a, b| a.end < b.end));
    let complement = runs[0].child.complement();
    let (mut count, mut previous) = (0, None);
    for index in 0..runs.len() {
        let Run { end, child } = runs[index];
        count += usize::from(previous != Some(child));
        runs[count - 1] = Run { end, child: child ^ complement };
        previous = Some(child);
    }
    (&runs[..count], complement)
}

/// The newest child of a binary node.
#[inline]
pub(super) fn pair_owner([low, high]: [u32; 2]) -> u32 {
    Edge(low.max(high)).node()
}

#[inline]
pub(super) fn pair_hash(content: Content) -> u32 {
    hash_of(&(content.packed, content.tag)) as u32
}

#[inline]
pub(super) fn runs_hash(tag: u32, runs: &[Run]) -> u32 {
    hash_of(&(tag, runs)) as u32
}

/// The first parent of `owner`; if it has none, `fresh`, which then becomes it.
/// `SHARED` says whether other threads make nodes too.
#[inline]
pub(super) fn first_parent_or<const SHARED: bool>(owner: &Node, fresh: u32) -> u32 {
    let word = &owner.first_parent;
    let parent = word.load(Acquire);
    if !SHARED {
        let parent = std::hint::select_unpredictable(parent == 0, fresh, parent);
        word.store(parent, Relaxed);
        parent
    } else if parent == 0 {
        word.compare_exchange(0, fresh, Release, Acquire).err().unwrap_or(fresh)
    } else {
        parent
    }
}

impl Arena {
    pub(crate) fn new(memory: &Memory) -> Self {
        let (nodes, runs) = (Buffer::new(memory), Buffer::new(memory));
        Self { nodes, len: 1, runs, table: UniqueTable::new(memory), unlisted: Marks::default() }
    }

    /// The places taken, garbage and the terminal included.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// The bytes that those places and their runs fill.
    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        self.len * size_of::<Node>() + self.runs.len() * size_of::<Run>()
    }

    #[inline]
    pub(crate) fn view(&self) -> View<'_> {
        // A new arena holds no memory, so that making a manager cannot fail.
        static ONLY_TERMINAL: [Node; 1] = [Node::terminal()];
        let nodes = if self.nodes.is_empty() { &ONLY_TERMINAL } else { &*self.nodes };
        View { nodes, runs: &self.runs }
    }

    /// Makes room for `more` nodes.
    #[inline]
    pub(super) fn reserve(&mut self, more: usize) -> Result<()> {
        if self.len + more <= self.nodes.len() { Ok(()) } else { self.grow(self.len + more) }
    }

    #[cold]
    fn grow(&mut self, needed: usize) -> Result<()> {
        check_at_most("nodes", needed, MAX_NODES)?;
        if self.nodes.is_empty() {
            self.nodes.push(Node::terminal())?;
        }
        self.nodes.grow_to(needed.next_multiple_of(64))
    }

    /// Whether every node is the first parent of its newest child.
    pub(crate) fn has_empty_table(&self) -> bool {
        self.table.len == 0 && self.unlisted.is_unused()
    }

    /// Makes the unique table whole, with room for `more` entries.
    #[inline]
    pub(super) fn reserve_in_table(&mut self, more: usize) -> Result<()> {
        if !self.unlisted.is_unused() {
            self.list_nodes(more)?;
        }
        self.table.reserve(more)
    }

    #[cold]
    fn list_nodes(&mut self, more: usize) -> Result<()> {
        self.table.reset(self.unlisted.count() + more)?;
        let unlisted = std::mem::take(&mut self.unlisted);
        self.enter::<false>(unlisted.iter());
        self.table.len = unlisted.count();
        Ok(())
    }

    /// Enters nodes in a table that has room for them, and none of them yet.
    pub(super) fn enter<const SHARED: bool>(&self, ids: impl Iterator<Item = usize>) {
        let (view, table) = (self.view(), &self.table);
        let mut waiting = [(0, 0); AHEAD];
        let insert = |(hash, id): (u32, u32)| {
            if id != 0 {
                table.find_or_insert::<SHARED>(hash, id, |_| false);
            }
        };
        for (place, id) in ids.enumerate() {
            let hash = view.hash(view.nodes[id].content());
            table.prefetch(hash);
            insert(std::mem::replace(&mut waiting[place % AHEAD], (hash, id as u32)));
        }
        waiting.into_iter().for_each(insert);
    }

    /// The reduced function whose edges at `level` are `runs`, which it may overwrite.
    #[inline]
    pub(crate) fn make<K: Kind>(&mut self, level: u32, runs: &mut [Run]) -> Result<Edge> {
        if K::BINARY {
            self.make_pair::<K>(level, [runs[0].child, runs[runs.len() - 1].child])
        } else {
            self.make_runs::<K>(level, runs)
        }
    }

    /// The reduced function of a binary kind with these two edges.
    #[inline(always)]
    pub(crate) fn make_pair<K: Kind>(&mut self, level: u32, pair: [Edge; 2]) -> Result<Edge> {
        Ok(match reduce_pair::<K>(level, pair) {
            Reduced::Skipped(edge) => edge,
            Reduced::Node(content, complement) => {
                let owner = pair_owner(content.words());
                Edge::to(self.intern(content, owner, |_, other| other == content)?) ^ complement
            }
        })
    }

    fn make_runs<K: Kind>(&mut self, level: u32, runs: &mut [Run]) -> Result<Edge> {
        let (runs, complement) = merge_runs(runs);
        if let [only] = runs {
            return Ok(only.child ^ complement);
        }
        Ok(self.intern_runs::<K>(level, runs)? ^ complement)
    }

    /// The node with just these runs.
    #[inline(always)]
    pub(super) fn intern_runs<K: Kind>(&mut self, level: u32, runs: &[Run]) -> Result<Edge> {
        let (start, end) = (self.runs.len(), self.runs.len() + runs.len());
        check_at_most("edges", end, u32::MAX as usize)?;
        self.runs.extend(runs.iter().copied())?;
        let content = Content::new::<K>(level, [start as u32, end as u32]);
        let fresh = self.len;
        let id = self.intern(content, self.view().owner(content), |all_runs, other| {
            other.tag == content.tag && all_runs[other.run_range()] == *runs
        });
        if self.len == fresh {
            self.runs.truncate(start);
        }
        Ok(Edge::to(id?))
    }

    /// The id of the node that is `same` as `content`, which is added if there is none.
    #[inline(always)]
    pub(super) fn intern(
        &mut self,
        content: Content,
        owner: u32,
        same: impl Fn(&[Run], Content) -> bool,
    ) -> Result<u32> {
        self.reserve(1)?;
        let (nodes, fresh) = (&self.nodes[..], self.len as u32);
        nodes[fresh as usize].write(content);
        let word = &nodes[owner as usize].first_parent;
        match word.load(Relaxed) {
            0 => {
                word.store(fresh, Relaxed);
                self.len += 1;
                Ok(fresh)
            }
            parent if same(&self.runs, nodes[parent as usize].content()) => Ok(parent),
            _ => self.intern_in_table(content, same),
        }
    }

    /// The same for a node that is written in the next place, and is no first parent.
    #[inline(always)]
    fn intern_in_table(
        &mut self,
        content: Content,
        same: impl Fn(&[Run], Content) -> bool,
    ) -> Result<u32> {
        self.reserve_in_table(1)?;
        let (view, fresh) = (View { nodes: &self.nodes, runs: &self.runs }, self.len as u32);
        let matches = |id: u32| same(view.runs, view.nodes[id as usize].content());
        let id = self.table.find_or_insert::<false>(view.hash(content), fresh, matches);
        self.table.len += usize::from(id == fresh);
        self.len += usize::from(id == fresh);
        Ok(id)
    }

    /// The function that is `child` where the variable on `level`, of `size` values, is in
    /// `values`, and false elsewhere.
    pub(crate) fn make_guard<K: Kind>(
        &mut self,
        level: u32,
        size: u32,
        values: std::ops::Range<u32>,
        child: Edge,
    ) -> Result<Edge> {
        let mut runs = [Run { end: 0, child }; 3];
        let (mut count, mut start) = (0, 0);
        for (end, child) in [(values.start, Edge::FALSE), (values.end, child), (size, Edge::FALSE)]
        {
            if end > start {
                runs[count] = Run { end, child };
                (count, start) = (count + 1, end);
            }
        }
        self.make::<K>(level, &mut runs[..count])
    }

    /// The function that gives some levels these values, which are sorted by level.
    pub(crate) fn make_cube<K: Kind>(
        &mut self,
        order: &Order,
        values: &[(u32, u32)],
    ) -> Result<Edge> {
        values.iter().rev().try_fold(Edge::TRUE, |below, &(level, value)| {
            self.make_guard::<K>(level, order.size(level), value..value + 1, below)
        })
    }
}

/// The nodes, for reading. Hot loops keep one of these in registers.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub(crate) nodes: &'a [Node],
    pub(super) runs: &'a [Run],
}

impl<'a> View<'a> {
    #[inline(always)]
    pub(crate) fn node(self, edge: Edge) -> &'a Node {
        &self.nodes[edge.node() as usize]
    }

    #[inline]
    pub(crate) fn level(self, edge: Edge) -> u32 {
        self.node(edge).level()
    }

    #[inline]
    pub(crate) fn prefetch(self, edge: Edge) {
        // An edge, complement bit and all, counts half nodes, which saves a shift.
        prefetch_at(self.nodes.as_ptr().cast::<u64>().wrapping_add(edge.0 as usize));
    }

    /// The level and the two children of a binary function that is not constant.
    #[inline(always)]
    pub(crate) fn split(self, edge: Edge) -> (u32, [Edge; 2]) {
        let content = self.node(edge).content();
        let [low, high] = content.words();
        (content.tag >> 2, [Edge(low) ^ edge.complement(), Edge(high) ^ edge.complement()])
    }

    /// The two cofactors of a binary function at `level`, which is not below its own.
    #[inline]
    pub(crate) fn cofactors<K: Kind>(self, edge: Edge, level: u32) -> [Edge; 2] {
        let content = self.node(edge).content();
        cofactors::<K>(edge, content.tag, content.words(), level)
    }

    /// The edges of a function at `level`, which is not below its own and has `size` values.
    #[inline]
    pub(crate) fn branches<K: Kind>(self, edge: Edge, level: u32, size: u32) -> Branches<'a> {
        if K::BINARY {
            Branches::Pair(self.cofactors::<K>(edge, level))
        } else if self.level(edge) == level {
            self.own_branches::<K>(edge)
        } else {
            Branches::Whole(Run { end: size, child: edge })
        }
    }

    /// The edges of a function that is not constant, at its own level.
    #[inline]
    pub(crate) fn own_branches<K: Kind>(self, edge: Edge) -> Branches<'a> {
        let content = self.node(edge).content();
        if K::BINARY {
            Branches::Pair(content.words().map(|word| Edge(word) ^ edge.complement()))
        } else {
            Branches::Runs(&self.runs[content.run_range()], edge.complement())
        }
    }

    /// The levels and values of the first path from `edge` to true, if there is any.
    pub(crate) fn first_path<K: Kind>(self, mut edge: Edge) -> impl Iterator<Item = (u32, u32)> {
        std::iter::from_fn(move || {
            let branches = (!edge.is_terminal()).then(|| self.own_branches::<K>(edge))?;
            let (level, first) = (self.level(edge), branches.run(0));
            let is_barred = first.child == Edge::FALSE;
            edge = branches.run(usize::from(is_barred)).child;
            Some((level, if is_barred { first.end } else { 0 }))
        })
    }

    /// Calls `visit` on each edge of a node of any kind.
    #[inline]
    pub(super) fn for_each_child(self, content: Content, mut visit: impl FnMut(Edge)) {
        if content.is_pair() {
            for word in content.words() {
                visit(Edge(word));
            }
        } else if content.has_runs() {
            for run in self.runs[content.run_range()].iter() {
                visit(run.child);
            }
        }
    }

    /// The newest child of a node of any kind.
    #[inline]
    pub(super) fn owner(self, content: Content) -> u32 {
        let mut newest = Edge::FALSE;
        self.for_each_child(content, |child| newest = newest.max(child));
        newest.node()
    }

    /// The unique table's hash of a node of any kind.
    #[inline]
    pub(super) fn hash(self, content: Content) -> u32 {
        if content.has_runs() {
            runs_hash(content.tag, &self.runs[content.run_range()])
        } else {
            pair_hash(content)
        }
    }
}
