//! The results of applying relations to nodes. None is lost between two collections, as that could take exponential time.
//!
//! Each level has its own tables, so that little memory is needed twice when one grows or is renewed.

use std::hash::Hash;

use pleach_base::{Charge, Map, Memory};
use pleach_core::Result;

use crate::engine::ANYWHERE;
use crate::forest::Node;

/// A node, a piece of a relation, and the set to stay within.
pub(crate) type Key = [u32; 3];

#[derive(Default)]
struct Level {
    /// Most keys have no set to stay within, and are kept without one.
    anywhere: Map<(Node, u32), Node>,
    within: Map<Key, Node>,
}

impl Level {
    fn entries(&self) -> impl Iterator<Item = (Key, Node)> {
        let anywhere =
            self.anywhere.iter().map(|(&(node, piece), &result)| ([node, piece, ANYWHERE], result));
        anywhere.chain(self.within.iter().map(|(&key, &result)| (key, result)))
    }
}

/// Pays for a table before it grows.
#[inline]
fn insert<K: Hash + Eq>(
    table: &mut Map<K, Node>,
    key: K,
    result: Node,
    charge: &mut Charge,
) -> Result<()> {
    if table.len() == table.capacity() {
        let (others, old) = (charge.bytes() - table.allocation_size(), table.allocation_size());
        charge.add(2 * old)?;
        table.reserve(1);
        charge.force(others + table.allocation_size());
    }
    table.insert(key, result);
    Ok(())
}

pub(crate) struct Cache {
    levels: Vec<Level>,
    charge: Charge,
}

impl Cache {
    pub(crate) fn new(levels: usize, memory: &Memory) -> Self {
        Self { levels: (0..levels).map(|_| Level::default()).collect(), charge: memory.charge() }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.charge.bytes()
    }

    pub(crate) fn clear(&mut self) {
        self.levels.fill_with(Level::default);
        self.charge.force(0);
    }

    #[inline(always)]
    pub(crate) fn get(&self, level: usize, key @ [node, piece, within]: Key) -> Option<Node> {
        let level = &self.levels[level];
        if within == ANYWHERE { level.anywhere.get(&(node, piece)) } else { level.within.get(&key) }
            .copied()
    }

    #[inline]
    pub(crate) fn insert(
        &mut self,
        level: usize,
        key @ [node, piece, within]: Key,
        result: Node,
    ) -> Result<()> {
        if within == ANYWHERE {
            insert(&mut self.levels[level].anywhere, (node, piece), result, &mut self.charge)
        } else {
            insert(&mut self.levels[level].within, key, result, &mut self.charge)
        }
    }

    /// From the top level down.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (Key, Node)> {
        self.levels.iter().flat_map(Level::entries)
    }

    /// Replaces each entry by what `renew` makes of it. One for which there is no memory is dropped.
    pub(crate) fn renew(&mut self, renew: impl Fn((Key, Node)) -> Option<(Key, Node)>) {
        for level in 0..self.levels.len() {
            let old = std::mem::take(&mut self.levels[level]);
            let _all_or_some = old
                .entries()
                .filter_map(&renew)
                .try_for_each(|(key, result)| self.insert(level, key, result));
            self.charge.force(
                self.charge.bytes() - old.anywhere.allocation_size() - old.within.allocation_size(),
            );
        }
    }
}
