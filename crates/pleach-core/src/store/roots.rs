//! The root table: one root for each function that a handle names.
//!
//! A handle is a reference count on its root and nothing more, so cloning, dropping, comparing and
//! hashing take no lock. Whatever moves nodes rewrites the edges in the roots.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use hashbrown::HashTable;
use pleach_base::{Charge, Memory, Result, hash_of};

use super::node::Edge;

/// A root's allocation, and its share of the table while that doubles.
const ROOT_BYTES: usize = 32 + 64;

/// The fewest new roots between two prunings: enough to pay for rebuilding the table, and few enough that it stays in
/// the cache.
const MIN_ROOM: usize = 1024;

/// A function's present edge. It is read and written only under the store's lock.
#[derive(Debug)]
pub(crate) struct Root(AtomicU32);

impl Root {
    #[inline]
    pub(crate) fn edge(&self) -> Edge {
        Edge(self.0.load(Relaxed))
    }
}

pub(crate) struct Roots {
    /// The roots of false and true, which live as long as the manager.
    pub(crate) constants: [Arc<Root>; 2],
    table: HashTable<(Edge, Arc<Root>)>,
    /// Roots that no handle names, for reuse.
    spare: Vec<Arc<Root>>,
    /// The length at which `table` is next pruned.
    prune_at: usize,
    charge: Charge,
}

impl Roots {
    pub(super) fn new(memory: &Memory) -> Self {
        let constants = [0, 1].map(|edge| Arc::new(Root(edge.into())));
        let charge = memory.charge();
        Self { constants, table: HashTable::new(), spare: Vec::new(), prune_at: 0, charge }
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        self.table.len() * ROOT_BYTES
    }

    /// The root of a function, made if it has none.
    #[inline]
    pub(crate) fn root(&mut self, edge: Edge) -> Result<Arc<Root>> {
        if edge.is_terminal() {
            return Ok(Arc::clone(&self.constants[edge.0 as usize]));
        }
        let hash = hash_of(&edge);
        if let Some((_, root)) = self.table.find(hash, |entry| entry.0 == edge) {
            return Ok(Arc::clone(root));
        }
        if self.table.len() >= self.prune_at {
            self.make_room()?;
        }
        let root = self.spare.pop().unwrap_or_else(|| Arc::new(Root(0.into())));
        root.0.store(edge.0, Relaxed);
        self.table.insert_unique(hash, (edge, Arc::clone(&root)), |entry| hash_of(&entry.0));
        Ok(root)
    }

    /// Most handles are short-lived. Pruning before growing keeps the table in the cache, and
    /// reusing their roots spares the allocator.
    #[cold]
    fn make_room(&mut self) -> Result<()> {
        self.prune();
        let live = self.table.len();
        let affordable = self.charge.memory().available() / ROOT_BYTES / 4 + 16;
        let more = (live / 2).max(MIN_ROOM).min(affordable);
        self.spare.truncate(more);
        self.charge.set((live + more) * ROOT_BYTES)?;
        // Inserting into a table without tombstones is faster than letting it clean up itself.
        self.rebuild(live + more, |edge| edge);
        self.prune_at = live + more;
        Ok(())
    }

    /// Forgets the roots that no handle names. Only a holder of the lock could name them again.
    pub(super) fn prune(&mut self) {
        let unnamed = self.table.extract_if(|(_, root)| Arc::strong_count(root) == 1);
        self.spare.extend(unnamed.map(|(_, root)| root));
    }

    pub(super) fn has_unnamed(&self) -> bool {
        self.table.iter().any(|(_, root)| Arc::strong_count(root) == 1)
    }

    pub(super) fn edges(&self) -> impl Iterator<Item = Edge> {
        self.table.iter().map(|entry| entry.0)
    }

    /// Points every root at the place that its function has moved to.
    pub(super) fn forward(&mut self, moved: impl Fn(Edge) -> Edge) {
        self.rebuild(self.table.len(), moved);
        (self.spare, self.prune_at) = (Vec::new(), 0);
        self.charge.force(self.bytes());
    }

    fn rebuild(&mut self, capacity: usize, moved: impl Fn(Edge) -> Edge) {
        for (edge, root) in std::mem::replace(&mut self.table, HashTable::with_capacity(capacity)) {
            let edge = moved(edge);
            root.0.store(edge.0, Relaxed);
            self.table.insert_unique(hash_of(&edge), (edge, root), |entry| hash_of(&entry.0));
        }
    }
}
