//! Sums over ranges of positions.

use std::ops::Range;

use super::WideFloat;

/// Visits the fewest nodes of a segment tree that have just these positions below them. The children of node n are 2n and 2n + 1,
/// and the leaves come last.
#[inline]
pub fn for_each_covering(leaves: usize, positions: Range<usize>, mut visit: impl FnMut(usize)) {
    let (mut start, mut end) = (positions.start + leaves, positions.end + leaves);
    while start < end {
        if start % 2 == 1 {
            visit(start);
        }
        if end % 2 == 1 {
            visit(end - 1);
        }
        (start, end) = (start.div_ceil(2), end / 2);
    }
}

/// A number for each position, to which whole ranges are added. It is a segment tree, as a running sum would
/// have to subtract, and lose small numbers beside large ones.
#[derive(Debug)]
pub struct RangeSums(Vec<WideFloat>);

impl RangeSums {
    /// So many zeros.
    pub fn new(positions: usize) -> Self {
        Self(vec![WideFloat::ZERO; 2 * positions])
    }

    /// Adds a term at each of the positions.
    #[inline]
    pub fn add(&mut self, positions: Range<usize>, term: WideFloat) {
        for_each_covering(self.0.len() / 2, positions, |node| self.0[node] = self.0[node] + term);
    }

    /// The sum at one position.
    pub fn at(&self, position: usize) -> WideFloat {
        let leaf = position + self.0.len() / 2;
        (0..=leaf.ilog2()).fold(WideFloat::ZERO, |sum, up| sum + self.0[leaf >> up])
    }
}
