//! The nodes, their order and their roots, and when to collect them.

mod arena;
mod batch;
#[cfg(test)]
mod check;
mod collect;
mod leaves;
mod marks;
mod node;
mod reached;
mod reorder;
mod roots;
mod staged;
mod trigger;
mod unique;

use pleach_base::{Limits, Team};

pub(crate) use arena::{Arena, View};
pub(crate) use batch::{Batch, Place};
pub(crate) use leaves::Leaves;
pub(crate) use node::{BOTTOM, Branches, Edge, MAX_NODES, Run, cofactors};
pub(crate) use reached::Reached;
pub(crate) use roots::Root;

use crate::sweep::Tally;
use crate::var::Order;
use roots::Roots;
use trigger::Trigger;

/// No collection comes before the store has grown by this many bytes. Fixpoints of small calls were a tenth slower at
/// 8 MiB, where the arena leaves the processor's cache.
const MIN_GROWTH: usize = 2 << 20;

/// A collection empties the caches. It is put off by up to so many bytes while that would lose much.
const MOST_DELAY: usize = 16 << 20;

/// The unique table keeps room for so many entries, so that a small store does not grow it anew after each collection.
const KEPT_ENTRIES: usize = 1 << 15;

/// A call counts as this many bytes of growth, so that a manager that has stopped growing still
/// notices, sooner or later, that its large diagrams were dropped.
const CALL_BYTES: usize = 4;

pub(crate) struct Store {
    pub(crate) arena: Arena,
    pub(crate) order: Order,
    pub(crate) roots: Roots,
    /// Edges from before the last of either are stale.
    pub(crate) collections: u64,
    pub(crate) reorderings: u64,
    /// The root and the tally of a ZDD whose builder counted as it went, and the collections and reorderings before it.
    tallied: Option<(Edge, [u64; 2], Tally)>,
    trigger: Trigger,
    calls: usize,
    collect_at: usize,
    /// The threads that share a collection, if it has some times `wide` nodes.
    limits: Limits,
    wide: usize,
}

impl Store {
    pub(crate) fn new(limits: &Limits, wide: usize) -> Self {
        let memory = limits.memory();
        Self {
            arena: Arena::new(memory),
            order: Order::new(memory),
            roots: Roots::new(memory),
            collections: 0,
            reorderings: 0,
            tallied: None,
            trigger: Trigger::default(),
            calls: 0,
            collect_at: MIN_GROWTH,
            limits: limits.clone(),
            wide,
        }
    }

    pub(crate) fn remember_tally(&mut self, root: Edge, tally: Tally) {
        self.tallied = Some((root, [self.collections, self.reorderings], tally));
    }

    /// The tally of a ZDD over all levels, if its builder left it.
    pub(crate) fn remembered_tally(&self, root: Edge) -> Option<Tally> {
        let (own, moment, tally) = self.tallied.as_ref()?;
        (*own == root && *moment == [self.collections, self.reorderings]).then(|| tally.clone())
    }

    #[inline]
    fn bytes(&self) -> usize {
        self.arena.bytes() + self.roots.bytes()
    }

    /// Counts a call, and says whether it is time to collect. `is_untimely` says whether the caches are dear just now.
    #[inline]
    pub(crate) fn is_due(&mut self, is_untimely: impl FnOnce() -> bool) -> bool {
        self.calls += 1;
        let excess = (self.bytes() + self.calls * CALL_BYTES).checked_sub(self.collect_at);
        excess.is_some_and(|excess| excess > MOST_DELAY || !is_untimely())
    }

    /// Collects. Returns whether the time for that came from many calls, and not from large ones.
    #[cold]
    pub(crate) fn collect_in_time(&mut self) -> bool {
        let before = self.bytes();
        let growth = self.collect(KEPT_ENTRIES);
        self.arena.release(2 * growth);
        std::mem::take(&mut self.calls) * CALL_BYTES * 4 > before
    }

    /// Says that the last `bytes` were made with no garbage. If they are most of the store, the next
    /// call does not collect for their sake.
    pub(crate) fn note_live(&mut self, bytes: usize) {
        if bytes >= self.bytes() / 4 * 3 {
            self.collect_at = self.collect_at.max(self.bytes() + MIN_GROWTH);
        }
    }

    /// Whether anything has happened that could have left garbage.
    pub(crate) fn may_have_garbage(&self) -> bool {
        self.calls > 0 || self.roots.has_unnamed()
    }

    /// Collects, and gives back all the memory that live diagrams do not need.
    pub(crate) fn shrink(&mut self) {
        self.collect(0);
        self.arena.release(0);
        self.calls = 0;
    }

    /// Returns how many bytes the store may grow by until the next collection.
    #[cold]
    fn collect(&mut self, room: usize) -> usize {
        self.roots.prune();
        let crew = collect::Crew { team: Team::of(&self.limits), wide: self.wide };
        let moves = self.arena.collect(self.roots.edges(), room, crew);
        self.roots.forward(|edge| moves.forward(edge));
        self.collections += 1;
        let growth = (self.bytes() * 2).max(MIN_GROWTH);
        self.collect_at = self.bytes() + growth;
        growth
    }
}
