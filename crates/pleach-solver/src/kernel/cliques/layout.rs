//! Which lane each item has. A step of a gather gives a lane just one item of each chunk, so the items of
//! each list are best in different chunks.

use super::blocks::{CHUNK, LANES};

/// The most swaps that are tried in order to part items. Any layout is correct, and a better one only saves shuffles.
const MAX_SWAPS: usize = 128;

/// The lane of each item, in as few blocks as hold them.
pub(super) struct Layout(pub(super) Vec<usize>);

/// A layout that is being made.
struct Seating {
    /// For each two items, whether some list has both.
    are_rivals: Vec<Vec<bool>>,
    items: Vec<Option<usize>>,
}

impl Seating {
    /// The rivals that an item would have in the chunk of a lane, if it took that lane.
    fn rivals(&self, item: Option<usize>, lane: usize) -> isize {
        let Some(item) = item else { return 0 };
        let others = (lane / CHUNK * CHUNK..).take(CHUNK).filter(|&other| other != lane);
        let others = others.filter_map(|other| self.items[other]);
        others.filter(|&other| other != item && self.are_rivals[item][other]).count() as isize
    }

    /// Swaps the item of a lane with one of another chunk, unless each such swap adds rivals. The search
    /// starts at the lane `first`.
    fn swap_away(&mut self, lane: usize, first: usize) {
        let (item, count) = (self.items[lane], self.items.len());
        let added = |&other: &usize| {
            let after = self.rivals(item, other) + self.rivals(self.items[other], lane);
            after - self.rivals(item, lane) - self.rivals(self.items[other], other)
        };
        let others = (first..first + count).map(|other| other % count);
        let best = others.filter(|other| other / CHUNK != lane / CHUNK).min_by_key(added);
        if let Some(best) = best.filter(|best| added(best) <= 0) {
            self.items.swap(lane, best);
        }
    }
}

impl Layout {
    pub(super) fn new(lists: &[Vec<usize>], count: usize) -> Self {
        let mut are_rivals = vec![vec![false; count]; count];
        for list in lists {
            for &item in list {
                for &other in list {
                    are_rivals[item][other] = true;
                }
            }
        }
        let lane_count = count.next_multiple_of(LANES);
        let mut seating = Seating { are_rivals, items: vec![None; lane_count] };
        for item in (0..count).map(Some) {
            let first_free =
                |chunk: usize| (chunk..chunk + CHUNK).find(|&lane| seating.items[lane].is_none());
            let free = (0..lane_count).step_by(CHUNK).filter_map(first_free);
            let lane = free.min_by_key(|&lane| seating.rivals(item, lane));
            seating.items[lane.expect("a lane for each item")] = item;
        }
        let mut lane = 0;
        for swap in 1..=MAX_SWAPS {
            let mut next = (lane + 1..=lane + lane_count).map(|lane| lane % lane_count);
            let is_crowded = |&lane: &usize| seating.rivals(seating.items[lane], lane) > 0;
            let Some(crowded) = next.find(is_crowded) else { break };
            lane = crowded;
            seating.swap_away(lane, 7 * swap);
        }
        let mut lanes = vec![0; count];
        for (lane, item) in seating.items.into_iter().enumerate() {
            if let Some(item) = item {
                lanes[item] = lane;
            }
        }
        Self(lanes)
    }

    pub(super) fn lane_count(&self) -> usize {
        self.0.len().next_multiple_of(LANES)
    }

    /// Something of each item in that item's lane, and the default in the other lanes.
    pub(super) fn place<T: Clone + Default>(&self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut placed = vec![T::default(); self.lane_count()];
        for (item, &lane) in items.into_iter().zip(&self.0) {
            placed[lane] = item;
        }
        placed
    }

    /// Lists of items, as lists of their lanes.
    pub(super) fn lanes_of(&self, lists: &[Vec<usize>]) -> Vec<Vec<usize>> {
        lists.iter().map(|list| list.iter().map(|&item| self.0[item]).collect()).collect()
    }
}

/// For each of `count` members, the lists that have it.
pub(super) fn inverse(lists: &[Vec<usize>], count: usize) -> Vec<Vec<usize>> {
    let mut holders = vec![Vec::new(); count];
    for (holder, list) in lists.iter().enumerate() {
        for &member in list {
            holders[member].push(holder);
        }
    }
    holders
}
