//! Garbage collection: mark, then slide the live nodes down.
//!
//! Children come before their parents in the arena, so each is one scan with no stack. Sliding
//! keeps that order, and a node's new id is its rank among the marks.

use std::ops::Range;

use pleach_base::{Team, prefetch, with_bit_instructions};

use super::arena::{Arena, first_parent_or};
use super::marks::Marks;
use super::node::{Content, Edge, Node, Run};
use crate::job::AHEAD;

/// The words of marks that a thread takes at a time: 16,384 places, as many as make a level worth sharing.
const SHARE_WORDS: usize = 256;

/// The threads of a collection, and the fewest nodes that are worth sharing.
#[derive(Clone, Copy)]
pub(super) struct Crew<'a> {
    pub(super) team: &'a Team,
    pub(super) wide: usize,
}

impl Crew<'_> {
    fn shares(self, nodes: usize) -> bool {
        self.team.size() > 1 && nodes / 4 >= self.wide
    }

    fn run<T: Send>(self, items: impl Iterator<Item = T>, work: impl Fn(T) + Sync) {
        let _never_fails = self.team.run(true, items, |item| {
            work(item);
            Ok(())
        });
    }
}

fn shares_of(words: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    words.clone().step_by(SHARE_WORDS).map(move |start| start..words.end.min(start + SHARE_WORDS))
}

/// Where each live node has moved.
pub(super) struct Moves {
    marks: Marks,
    /// The number of marks before each word, and in all.
    ranks: Vec<u32>,
}

impl Moves {
    fn new(marks: Marks) -> Self {
        let mut total = 0;
        let rank = |word: &u64| {
            total += word.count_ones();
            total - word.count_ones()
        };
        Self { ranks: marks.0.iter().chain([&0]).map(rank).collect(), marks }
    }

    #[inline(always)]
    pub(super) fn forward(&self, edge: Edge) -> Edge {
        let (word, bit) = (edge.node() as usize / 64, edge.node() % 64);
        debug_assert!(self.marks.0[word] >> bit & 1 == 1, "the node is live");
        edge.redirect(self.ranks[word] + (self.marks.0[word] & ((1 << bit) - 1)).count_ones())
    }
}

/// Moves the nodes that some words mark, and their runs to after the first `run_count`.
fn move_nodes(
    nodes: &[Node],
    runs: &mut [Run],
    run_count: &mut usize,
    moves: &Moves,
    words: Range<usize>,
) {
    let new_ids = moves.ranks[words.start] as usize..;
    with_bit_instructions(
        #[inline(always)]
        || {
            for (new, old) in new_ids.zip(moves.marks.within(words)) {
                let content = nodes[old].content();
                let moved = if content.is_pair() {
                    let [low, high] = content.words();
                    [moves.forward(Edge(low)).0, moves.forward(Edge(high)).0]
                } else if content.has_runs() {
                    let start = *run_count;
                    for index in content.run_range() {
                        runs[*run_count] =
                            Run { child: moves.forward(runs[index].child), ..runs[index] };
                        *run_count += 1;
                    }
                    [start as u32, *run_count as u32]
                } else {
                    content.words()
                };
                nodes[new].write(Content::tagged(content.tag, moved));
            }
        },
    );
}

impl Arena {
    /// Keeps only what `roots` reach. This cannot fail: it takes under half a byte a node, which
    /// is not held against the limit, because it is how a full manager gets room again.
    /// The unique table keeps room for `room` entries, if it has that.
    pub(super) fn collect(
        &mut self,
        roots: impl Iterator<Item = Edge>,
        room: usize,
        crew: Crew<'_>,
    ) -> Moves {
        let moves = Moves::new(self.mark(roots));
        if self.len > 1 {
            self.slide(&moves, crew);
            let overflow = self.link(crew);
            self.refill_table(overflow, room, crew);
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

    /// Moves the live nodes down. Threads share the nodes that all go to places that are free already.
    fn slide(&mut self, moves: &Moves, crew: Crew<'_>) {
        let (words, rank) = (moves.marks.0.len(), |word: usize| moves.ranks[word] as usize);
        let (mut start, mut run_count) = (0, 0);
        while start < words {
            let end = moves.ranks.partition_point(|&rank| rank as usize <= 64 * start) - 1;
            if end > start && self.runs.is_empty() && crew.shares(rank(end) - rank(start)) {
                crew.run(shares_of(start..end), |share| {
                    move_nodes(&self.nodes, &mut [], &mut 0, moves, share)
                });
                start = end;
            } else {
                let end = words.min(start + SHARE_WORDS);
                move_nodes(&self.nodes, &mut self.runs, &mut run_count, moves, start..end);
                start = end;
            }
        }
        self.len = rank(words);
        self.runs.truncate(run_count);
    }

    /// Links each node as a first parent, or else marks it. The first of `overflow` is the word `first`.
    fn link_some<const SHARED: bool>(&self, first: usize, overflow: &mut [u64]) {
        let view = self.view();
        for (start, word) in (64 * first..).step_by(64).zip(overflow) {
            let (ids, mut owners) = (start.max(1)..self.len.min(start + 64), [0; 64]);
            for id in ids.clone() {
                owners[id % 64] = view.owner(view.nodes[id].content()) as usize;
                prefetch(view.nodes, owners[id % 64]);
                prefetch(view.nodes, id + 8 * AHEAD);
            }
            for id in ids {
                let parent = first_parent_or::<SHARED>(&view.nodes[owners[id % 64]], id as u32);
                *word |= u64::from(parent != id as u32) << (id % 64);
            }
        }
    }

    /// Links the first parents, and returns the nodes that are left for the table.
    fn link(&self, crew: Crew<'_>) -> Marks {
        let mut overflow = Marks::new(self.len);
        if crew.shares(self.len) {
            let shares = (0..).step_by(SHARE_WORDS).zip(overflow.0.chunks_mut(SHARE_WORDS));
            crew.run(shares, |(first, words)| self.link_some::<true>(first, words));
        } else {
            self.link_some::<false>(0, &mut overflow.0);
        }
        overflow
    }

    /// There are never more entries than before, as each node keeps its owner.
    fn refill_table(&mut self, overflow: Marks, room: usize, crew: Crew<'_>) {
        let entries = overflow.count();
        if !self.unlisted.is_unused() {
            self.table.clear(0);
            self.unlisted = if entries > 0 { overflow } else { Marks::default() };
            return;
        }
        debug_assert!(entries <= self.table.len);
        self.table.clear(entries.max(room));
        if crew.shares(entries) {
            crew.run(shares_of(0..overflow.0.len()), |share| {
                self.enter::<true>(overflow.within(share))
            });
        } else {
            self.enter::<false>(overflow.iter());
        }
        self.table.len = entries;
    }

    /// Gives back the memory past what `spare` more bytes of nodes need.
    pub(super) fn release(&mut self, spare: usize) {
        self.nodes.truncate(self.len + spare / size_of::<Node>());
        self.nodes.release(0);
        self.runs.release(spare);
    }
}
