//! Garbage collection: mark, then slide the live nodes down.
//!
//! Children come before their parents in the arena, so each is one scan with no stack. Sliding
//! keeps that order, and a node's new id is its rank among the marks.

use pleach_base::prefetch;

use super::arena::{Arena, first_parent_or};
use super::node::{Content, Edge, Node};
use crate::job::AHEAD;

/// A bit for each node.
struct Marks(Vec<u64>);

impl Marks {
    fn new(nodes: usize) -> Self {
        Self(vec![0; nodes.div_ceil(64)])
    }

    #[inline]
    fn set(&mut self, id: u32, on: bool) {
        self.0[id as usize / 64] |= u64::from(on) << (id % 64);
    }

    /// The marked ids, upwards.
    fn iter(&self) -> impl Iterator<Item = usize> + Clone {
        self.0.iter().enumerate().flat_map(|(index, &word)| {
            pleach_base::ones(word).map(move |bit| index * 64 + bit as usize)
        })
    }
}

/// Where each live node has moved.
pub(super) struct Moves {
    marks: Marks,
    /// The number of marks before each word.
    ranks: Vec<u32>,
}

impl Moves {
    fn new(marks: Marks) -> Self {
        let mut total = 0;
        let rank = |word: &u64| {
            total += word.count_ones();
            total - word.count_ones()
        };
        Self { ranks: marks.0.iter().map(rank).collect(), marks }
    }

    #[inline(always)]
    pub(super) fn forward(&self, edge: Edge) -> Edge {
        let (word, bit) = (edge.node() as usize / 64, edge.node() % 64);
        edge.redirect(self.ranks[word] + (self.marks.0[word] & ((1 << bit) - 1)).count_ones())
    }
}

impl Arena {
    /// Keeps only what `roots` reach. This cannot fail: it takes under half a byte a node, which
    /// is not held against the limit, because it is how a full manager gets room again.
    pub(super) fn collect(&mut self, roots: impl Iterator<Item = Edge>) -> Moves {
        let moves = Moves::new(self.mark(roots));
        if self.len > 1 {
            let overflow = pleach_base::with_bit_instructions(
                #[inline(always)]
                || self.slide(&moves),
            );
            self.refill_table(&overflow);
        }
        moves
    }

    fn mark(&self, roots: impl Iterator<Item = Edge>) -> Marks {
        let (view, mut marks) = (self.view(), Marks::new(self.len));
        for root in roots.chain([Edge::FALSE]) {
            marks.set(root.node(), true);
        }
        for word in (0..marks.0.len()).rev() {
            // Marking a node can set lower bits of its own word, so the word is read again.
            let mut seen = 0;
            while marks.0[word] != seen {
                let mut todo = marks.0[word] & !seen;
                seen |= todo;
                while todo != 0 {
                    let bit = todo.ilog2();
                    todo ^= 1 << bit;
                    let content = view.nodes[word * 64 + bit as usize].content();
                    view.for_each_child(content, |child| marks.set(child.node(), true));
                }
            }
        }
        marks
    }

    /// Moves the live nodes down and links first parents. Returns the nodes left for the table.
    #[inline(always)]
    fn slide(&mut self, moves: &Moves) -> Marks {
        /// Nodes are linked this many moves late, when their owners have reached the cache.
        const LAG: usize = 2 * AHEAD;
        let nodes = &*self.nodes;
        let runs = &mut *self.runs;
        let mut overflow = Marks::new(self.len);
        let mut link = |id: usize, owner: u32| {
            let first = first_parent_or::<false>(&nodes[owner as usize], id as u32);
            overflow.set(id as u32, first != id as u32);
        };
        let (mut owners, mut len, mut run_count) = ([0; LAG], 1, 0);
        nodes[0].write(Node::terminal().content());
        for old in moves.marks.iter().skip(1) {
            let mut content = nodes[old].content();
            let mut newest = Edge::FALSE;
            let mut forward = |edge: Edge| {
                let moved = moves.forward(edge);
                newest = newest.max(moved);
                moved
            };
            if content.has_runs() {
                let start = run_count;
                for index in content.run_range() {
                    runs[run_count] = runs[index];
                    runs[run_count].child = forward(runs[index].child);
                    run_count += 1;
                }
                content = Content::tagged(content.tag, [start as u32, run_count as u32]);
            } else {
                let [low, high] = content.words();
                content =
                    Content::tagged(content.tag, [forward(Edge(low)).0, forward(Edge(high)).0]);
            }
            nodes[len].write(content);
            prefetch(nodes, newest.node() as usize);
            if len > LAG {
                link(len - LAG, owners[len % LAG]);
            }
            owners[len % LAG] = newest.node();
            len += 1;
        }
        for id in len.saturating_sub(LAG).max(1)..len {
            link(id, owners[id % LAG]);
        }
        self.len = len;
        self.runs.truncate(run_count);
        overflow
    }

    /// There are never more entries than before, as each node keeps its owner.
    fn refill_table(&mut self, overflow: &Marks) {
        let entries = overflow.0.iter().map(|word| word.count_ones() as usize).sum();
        self.table.clear(entries);
        let (view, table) = (self.view(), &self.table);
        let mut waiting = [(0, 0); AHEAD];
        let insert = |(hash, id): (u32, u32)| {
            if id != 0 {
                table.find_or_insert::<false>(hash, id, |_| false);
            }
        };
        for (place, id) in overflow.iter().enumerate() {
            let hash = view.hash(view.nodes[id].content());
            table.prefetch(hash);
            insert(std::mem::replace(&mut waiting[place % AHEAD], (hash, id as u32)));
        }
        waiting.into_iter().for_each(insert);
        self.table.len = entries;
    }

    /// Gives back the memory past what `spare` more bytes of nodes need.
    pub(super) fn release(&mut self, spare: usize) {
        self.nodes.truncate(self.len + spare / size_of::<Node>());
        self.nodes.release(0);
        self.runs.release(spare);
    }
}
