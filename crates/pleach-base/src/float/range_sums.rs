//! Sums over ranges of positions.

use std::ops::Range;

use super::WideFloat;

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
        let (mut start, mut end) =
            (positions.start + self.0.len() / 2, positions.end + self.0.len() / 2);
        while start < end {
            if start % 2 == 1 {
                self.0[start] = self.0[start] + term;
            }
            if end % 2 == 1 {
                self.0[end - 1] = self.0[end - 1] + term;
            }
            (start, end) = (start.div_ceil(2), end / 2);
        }
    }

    /// The sum at one position.
    pub fn at(&self, position: usize) -> WideFloat {
        let leaf = position + self.0.len() / 2;
        (0..=leaf.ilog2()).fold(WideFloat::ZERO, |sum, up| sum + self.0[leaf >> up])
    }
}
