//! The root table: one slot for each function that a handle names.
//!
//! A handle is a reference count on its slot and nothing more, so cloning, dropping, comparing and
//! hashing take no lock. Whatever moves nodes rewrites the edges in the slots.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use hashbrown::HashTable;
use pleach_base::{Charge, Memory, Result, hash_of};

use super::node::Edge;

/// A slot's allocation, and its share of the table while that doubles.
const SLOT_BYTES: usize = 32 + 64;

/// The fewest new slots between two prunings.
const MIN_ROOM: usize = 1024;

/// A function's present edge. It is read and written only under the store's lock.
#[derive(Debug)]
pub(crate) struct Slot(AtomicU32);

impl Slot {
    #[inline]
    pub(crate) fn edge(&self) -> Edge {
        Edge(self.0.load(Relaxed))
    }
}

pub(crate) struct Roots {
    /// The slots of false and true, which live as long as the manager.
    constants: [Arc<Slot>; 2],
    slots: HashTable<(Edge, Arc<Slot>)>,
    /// Slots that no handle names, for reuse.
    spare: Vec<Arc<Slot>>,
    /// The length at which `slots` is next pruned.
    prune_at: usize,
    charge: Charge,
}

impl Roots {
    pub(super) fn new(memory: &Memory) -> Self {
        let constants = [0, 1].map(|edge| Arc::new(Slot(edge.into())));
        Self {
            constants,
            slots: HashTable::new(),
            spare: Vec::new(),
            prune_at: 0,
            charge: memory.charge(),
        }
    }

    pub(crate) fn constants(&self) -> [Arc<Slot>; 2] {
        self.constants.clone()
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        self.slots.len() * SLOT_BYTES
    }

    /// The slot of a function, made if it has none.
    #[inline]
    pub(crate) fn slot(&mut self, edge: Edge) -> Result<Arc<Slot>> {
        if edge.is_terminal() {
            return Ok(Arc::clone(&self.constants[edge.0 as usize]));
        }
        let hash = hash_of(&edge);
        if let Some((_, slot)) = self.slots.find(hash, |entry| entry.0 == edge) {
            return Ok(Arc::clone(slot));
        }
        if self.slots.len() >= self.prune_at {
            self.make_room()?;
        }
        let slot = self.spare.pop().unwrap_or_else(|| Arc::new(Slot(0.into())));
        slot.0.store(edge.0, Relaxed);
        self.slots.insert_unique(hash, (edge, Arc::clone(&slot)), |entry| hash_of(&entry.0));
        Ok(slot)
    }

    /// Most handles are short-lived. Pruning before growing keeps the table in the cache, and
    /// reusing their slots spares the allocator.
    #[cold]
    fn make_room(&mut self) -> Result<()> {
        self.prune();
        let live = self.slots.len();
        let more =
            (live / 2).max(MIN_ROOM).min(self.charge.memory().available() / SLOT_BYTES / 4 + 16);
        self.spare.truncate(more);
        self.charge.set((live + more) * SLOT_BYTES)?;
        // Inserting into a table without tombstones is faster than letting it clean up itself.
        self.rebuild(live + more, |edge| edge);
        self.prune_at = live + more;
        Ok(())
    }

    /// Forgets the slots that no handle names. Only a holder of the lock could name them again.
    pub(super) fn prune(&mut self) {
        let unnamed = self.slots.extract_if(|(_, slot)| Arc::strong_count(slot) == 1);
        self.spare.extend(unnamed.map(|(_, slot)| slot));
    }

    pub(super) fn has_unnamed(&self) -> bool {
        self.slots.iter().any(|(_, slot)| Arc::strong_count(slot) == 1)
    }

    pub(super) fn edges(&self) -> impl Iterator<Item = Edge> {
        self.slots.iter().map(|entry| entry.0)
    }

    /// Points every slot at the place that its function has moved to.
    pub(super) fn forward(&mut self, moved: impl Fn(Edge) -> Edge) {
        self.rebuild(self.slots.len(), moved);
        (self.spare, self.prune_at) = (Vec::new(), 0);
        self.charge.force(self.bytes());
    }

    fn rebuild(&mut self, capacity: usize, moved: impl Fn(Edge) -> Edge) {
        for (edge, slot) in std::mem::replace(&mut self.slots, HashTable::with_capacity(capacity)) {
            let edge = moved(edge);
            slot.0.store(edge.0, Relaxed);
            self.slots.insert_unique(hash_of(&edge), (edge, slot), |entry| hash_of(&entry.0));
        }
    }
}
