//! Disjoint sets.

use crate::adjacency::Edge;

/// The parent of each member. A set is named by the one that is its own.
pub(super) struct Parents(Vec<usize>);

impl Parents {
    /// So many sets of one member each.
    pub(super) fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    /// The name of a member's set.
    pub(super) fn find(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    /// Adds the set of this name to that of `parent`.
    pub(super) fn hang(&mut self, name: usize, parent: usize) {
        self.0[name] = parent;
    }

    /// Returns whether the two were apart.
    pub(super) fn join(&mut self, (a, b): Edge) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.hang(a.max(b), a.min(b));
        a != b
    }
}
