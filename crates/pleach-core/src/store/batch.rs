//! Making a whole level of nodes at once, with prefetching and on several threads.

use std::marker::PhantomData;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use pleach_base::{Buffer, Result, prefetch};

use super::arena::{Arena, Reduced, first_parent_or, pair_hash, pair_owner, reduce_pair};
use super::node::{Content, Edge, MAX_NODES, Node, Run};
use super::unique::UniqueTable;
use crate::job::{AHEAD, Job};
use crate::kind::Kind;

/// A thread takes node ids a page at a time, so that threads seldom meet at the counter. What it leaves over is a gap
/// in the arena.
const ID_BLOCK: usize = 256;

/// The level that is being made.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(crate) level: u32,
    /// The values of its variable.
    pub(crate) size: u32,
    /// Whether the unique table would have no node of this level. The new ones are then left out of it
    /// too, until some call needs them.
    pub(crate) is_fresh: bool,
}

/// One thread's share of a level.
pub(crate) struct Batch<'a> {
    /// The edges of each node to make, and for an MDD the ends of their runs.
    pub(crate) edges: &'a [Edge],
    pub(crate) ends: &'a [u32],
    /// Receives the edge to each.
    pub(crate) results: &'a mut [Edge],
    /// Scratch: the nodes that their first parent did not settle.
    pub(crate) deferred: &'a mut Buffer<u32>,
}

/// The nodes that one thread is to make, by their places in its batch.
pub(super) trait Rows: Copy + Send {
    fn reduced(self, index: usize) -> Reduced;
    /// The newest child. Any index is allowed.
    fn owner(self, index: usize) -> u32;
    fn hash(self, content: Content) -> u32;
    /// `runs` are the arena's.
    fn is_same(self, content: Content, other: Content, runs: &[Run]) -> bool;
}

#[derive(Clone, Copy)]
struct Pairs<'a, K>(u32, &'a [[Edge; 2]], PhantomData<K>);

impl<K: Kind> Rows for Pairs<'_, K> {
    #[inline(always)]
    fn reduced(self, index: usize) -> Reduced {
        reduce_pair::<K>(self.0, self.1[index])
    }

    #[inline(always)]
    fn owner(self, index: usize) -> u32 {
        self.1.get(index).map_or(0, |pair| pair_owner([pair[0].0, pair[1].0]))
    }

    #[inline(always)]
    fn hash(self, content: Content) -> u32 {
        pair_hash(content)
    }

    #[inline(always)]
    fn is_same(self, content: Content, other: Content, _: &[Run]) -> bool {
        content == other
    }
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
    /// Settles each row that needs no node, or whose node is its owner's first parent.
    #[inline(never)]
    fn by_first_parent<const SHARED: bool>(
        &mut self,
        rows: impl Rows,
        arena: &Arena,
        free: &AtomicUsize,
    ) -> Result<()> {
        let (nodes, mut ids): (&[Node], _) = (&arena.nodes, Ids::<SHARED>::new(free));
        for (index, result) in self.results.iter_mut().enumerate() {
            prefetch(nodes, rows.owner(index + 2 * AHEAD) as usize);
            *result = match rows.reduced(index) {
                Reduced::Skipped(edge) => edge,
                Reduced::Node(content, complement) => {
                    // Writing the node before it is known to be new saves a branch.
                    let (fresh, owner) = (ids.peek(), rows.owner(index));
                    nodes[fresh].write(content);
                    let id = first_parent_or::<SHARED>(&nodes[owner as usize], fresh as u32);
                    ids.next += usize::from(id as usize == fresh);
                    if !rows.is_same(content, nodes[id as usize].content(), &arena.runs) {
                        self.deferred.push(index as u32)?;
                    }
                    Edge::to(id) ^ complement
                }
            };
        }
        ids.finish();
        Ok(())
    }

    /// Settles the deferred rows, and returns how many of them are new.
    #[inline(never)]
    fn by_table<const SHARED: bool>(
        &mut self,
        rows: impl Rows,
        arena: &Arena,
        free: &AtomicUsize,
    ) -> usize {
        let (nodes, table): (&[Node], &UniqueTable) = (&arena.nodes, &arena.table);
        let node_of = |index: u32| match rows.reduced(index as usize) {
            Reduced::Node(content, complement) => (content, complement),
            Reduced::Skipped(_) => unreachable!("only rows that need a node are deferred"),
        };
        let (mut ids, mut added) = (Ids::<SHARED>::new(free), 0);
        // Three passes over a short stretch: fetch the buckets, fetch the nodes they name, look up.
        for stretch in self.deferred.chunks(4 * AHEAD) {
            let mut hashes = [0; 4 * AHEAD];
            for (hash, &index) in hashes.iter_mut().zip(stretch) {
                *hash = rows.hash(node_of(index).0);
                table.prefetch(*hash);
            }
            for &hash in &hashes[..stretch.len()] {
                prefetch(nodes, table.guess(hash) as usize);
            }
            for (&hash, &index) in hashes.iter().zip(stretch) {
                let (content, complement) = node_of(index);
                let fresh = ids.peek();
                nodes[fresh].write(content);
                let matches =
                    |id: u32| rows.is_same(content, nodes[id as usize].content(), &arena.runs);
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
    /// Makes the nodes of every batch. `SHARED` gives each batch a thread.
    pub(crate) fn make_level<K: Kind, const SHARED: bool>(
        &mut self,
        job: &Job<'_>,
        place: Place,
        batches: &mut [Batch<'_>],
    ) -> Result<()> {
        if !K::BINARY && SHARED {
            return self.make_staged(job, place, batches);
        } else if !K::BINARY {
            return batches.iter_mut().try_for_each(|batch| self.make_in_turn(job, place, batch));
        }
        let pairs = |_, edges| Pairs::<K>(place.level, <[Edge]>::as_chunks(edges).0, PhantomData);
        self.make_rows::<_, SHARED>(job, place.is_fresh, batches, pairs)
    }

    /// `rows_of` gets the number of a batch, and its edges.
    pub(super) fn make_rows<'a, R: Rows, const SHARED: bool>(
        &mut self,
        job: &Job<'_>,
        is_fresh: bool,
        batches: &mut [Batch<'a>],
        rows_of: impl Fn(usize, &'a [Edge]) -> R + Sync,
    ) -> Result<()> {
        let gaps = if SHARED { 2 * ID_BLOCK * batches.len() } else { 0 };
        let more = batches.iter().map(|batch| batch.results.len()).sum::<usize>() + gaps;
        if SHARED && !self.nodes.is_empty() && self.len + more <= MAX_NODES / 2 {
            self.nodes.grow_together(self.len + more, job.team())?;
        }
        self.reserve(more)?;
        // Whatever can fail is done first or in between: a node that is linked must be counted.
        for batch in batches.iter_mut() {
            batch.deferred.clear();
            batch.deferred.reserve(batch.results.len())?;
        }
        let free = AtomicUsize::new(self.len);
        job.team().run(SHARED, batches.iter_mut().enumerate(), |(number, batch)| {
            batch.by_first_parent::<SHARED>(rows_of(number, batch.edges), self, &free)
        })?;
        self.len = free.load(Relaxed);

        let deferred: usize = batches.iter().map(|batch| batch.deferred.len()).sum();
        if deferred == 0 {
            return Ok(());
        } else if is_fresh {
            self.table.reset(deferred)?;
        } else {
            self.reserve_in_table(deferred)?;
        }
        let added = AtomicUsize::new(0);
        job.team().run(SHARED, batches.iter_mut().enumerate(), |(number, batch)| {
            let new = batch.by_table::<SHARED>(rows_of(number, batch.edges), self, &free);
            added.fetch_add(new, Relaxed);
            Ok(())
        })?;
        self.len = free.into_inner();
        if is_fresh {
            self.unlisted.grow_to(self.len);
            self.table.drain(|id| self.unlisted.set(id, id != 0));
        } else {
            self.table.len += added.into_inner();
        }
        Ok(())
    }
}
