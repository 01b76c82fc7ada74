//! Making a whole level of binary nodes at once, with prefetching and on several threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use pleach_base::{Buffer, Result, Team, prefetch};

use super::arena::{Arena, Reduced, first_parent_or, pair_hash, pair_owner, reduce_pair};
use super::node::{Edge, MAX_NODES, Node};
use super::unique::UniqueTable;
use crate::job::AHEAD;
use crate::kind::Kind;

/// A thread takes node ids this many at a time. What it leaves over is a gap in the arena.
const ID_BLOCK: usize = 256;

/// One thread's share of a level.
pub(crate) struct Batch<'a> {
    /// The edges of each node to make.
    pub(crate) pairs: &'a [[Edge; 2]],
    /// Receives the edge to each.
    pub(crate) results: &'a mut [Edge],
    /// Scratch: the pairs that their first parent did not settle.
    pub(crate) deferred: &'a mut Buffer<u32>,
}

/// Hands out the ids of new nodes to one thread.
struct Ids<'a, const SHARED: bool> {
    next: usize,
    end: usize,
    free: &'a AtomicUsize,
}

impl<'a, const SHARED: bool> Ids<'a, SHARED> {
    fn new(free: &'a AtomicUsize) -> Self {
        Self { next: if SHARED { 0 } else { free.load(Relaxed) }, end: 0, free }
    }

    /// The id that the next new node gets.
    #[inline]
    fn peek(&mut self) -> usize {
        if SHARED && self.next == self.end {
            self.next = self.free.fetch_add(ID_BLOCK, Relaxed);
            self.end = self.next + ID_BLOCK;
        }
        self.next
    }

    fn finish(self) {
        if !SHARED {
            self.free.store(self.next, Relaxed);
        }
    }
}

impl Batch<'_> {
    /// Settles each pair that needs no node, or whose node is its owner's first parent.
    #[inline(never)]
    fn by_first_parent<K: Kind, const SHARED: bool>(
        &mut self,
        level: u32,
        nodes: &[Node],
        free: &AtomicUsize,
    ) -> Result<()> {
        let pairs = self.pairs;
        let owner_of = |pair: &[Edge; 2]| pair_owner([pair[0].0, pair[1].0]) as usize;
        let mut ids = Ids::<SHARED>::new(free);
        let results = &mut self.results[..pairs.len()];
        for (index, pair) in pairs.iter().enumerate() {
            if let Some(far) = pairs.get(index + 2 * AHEAD) {
                prefetch(nodes, owner_of(far));
            }
            results[index] = match reduce_pair::<K>(level, *pair) {
                Reduced::Skipped(edge) => edge,
                Reduced::Node(content, complement) => {
                    // Writing the node before it is known to be new saves a branch.
                    let fresh = ids.peek();
                    nodes[fresh].write(content);
                    let id = first_parent_or::<SHARED>(&nodes[owner_of(pair)], fresh as u32);
                    ids.next += usize::from(id as usize == fresh);
                    if nodes[id as usize].content() != content {
                        self.deferred.push(index as u32)?;
                    }
                    Edge::to(id) ^ complement
                }
            };
        }
        ids.finish();
        Ok(())
    }

    /// Settles the deferred pairs, and returns how many of them are new.
    #[inline(never)]
    fn by_table<K: Kind, const SHARED: bool>(
        &mut self,
        level: u32,
        nodes: &[Node],
        table: &UniqueTable,
        free: &AtomicUsize,
    ) -> usize {
        let node_of = |index: u32| match reduce_pair::<K>(level, self.pairs[index as usize]) {
            Reduced::Node(content, complement) => (content, complement),
            Reduced::Skipped(_) => unreachable!("only pairs that need a node are deferred"),
        };
        let (mut ids, mut added) = (Ids::<SHARED>::new(free), 0);
        // Three passes over a short stretch: fetch the buckets, fetch the nodes they name, look up.
        for stretch in self.deferred.chunks(4 * AHEAD) {
            let mut hashes = [0; 4 * AHEAD];
            for (hash, &index) in hashes.iter_mut().zip(stretch) {
                *hash = pair_hash(node_of(index).0);
                table.prefetch(*hash);
            }
            for &hash in hashes[..stretch.len()].iter() {
                prefetch(nodes, table.guess(hash) as usize);
            }
            for (&hash, &index) in hashes.iter().zip(stretch) {
                let (content, complement) = node_of(index);
                let fresh = ids.peek();
                nodes[fresh].write(content);
                let matches = |id: u32| nodes[id as usize].content() == content;
                let id = table.find_or_insert::<SHARED>(hash, fresh as u32, matches);
                let is_new = usize::from(id as usize == fresh);
                ids.next += is_new;
                added += is_new;
                self.results[index as usize] = Edge::to(id) ^ complement;
            }
        }
        ids.finish();
        added
    }
}

impl Arena {
    /// Makes the nodes of every batch, all on `level`. `SHARED` gives each batch a thread.
    pub(crate) fn make_level<K: Kind, const SHARED: bool>(
        &mut self,
        level: u32,
        batches: &mut [Batch<'_>],
        team: &Team,
    ) -> Result<()> {
        let gaps = if SHARED { 2 * ID_BLOCK * batches.len() } else { 0 };
        let more = batches.iter().map(|batch| batch.pairs.len()).sum::<usize>() + gaps;
        if SHARED && !self.nodes.is_empty() && self.len + more <= MAX_NODES / 2 {
            self.nodes.grow_together(self.len + more, team)?;
        }
        self.reserve(more)?;
        // Whatever can fail is done first or in between: a node that is linked must be counted.
        batches.iter_mut().try_for_each(|batch| {
            batch.deferred.clear();
            batch.deferred.reserve(batch.pairs.len())
        })?;
        let (nodes, free) = (&*self.nodes, AtomicUsize::new(self.len));
        team.run(SHARED, batches.iter_mut(), |batch| {
            batch.by_first_parent::<K, SHARED>(level, nodes, &free)
        })?;
        self.len = free.load(Relaxed);

        let deferred: usize = batches.iter().map(|batch| batch.deferred.len()).sum();
        if deferred > 0 {
            self.table.reserve(deferred)?;
            let (table, added) = (&self.table, AtomicUsize::new(0));
            team.run(SHARED, batches.iter_mut(), |batch| {
                added.fetch_add(batch.by_table::<K, SHARED>(level, nodes, table, &free), Relaxed);
                Ok(())
            })?;
            self.table.len += added.into_inner();
            self.len = free.into_inner();
        }
        Ok(())
    }
}
