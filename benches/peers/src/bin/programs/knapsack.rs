//! The 0-1 knapsack, with Dantzig's bound, and dominance by the room that is left.

use pleach::Sense;
use pleach::dp::{Children, Program};

pub struct Knapsack {
    /// The profit and the weight of each, from the most profit for its weight on.
    items: Vec<(i64, i64)>,
    /// Their sums before each item, and in all.
    sums: Vec<(i64, i64)>,
    capacity: i64,
}

impl Knapsack {
    pub fn new(mut items: Vec<(i64, i64)>, capacity: i64) -> Self {
        items.sort_by(|a, b| (b.0 * a.1).cmp(&(a.0 * b.1)));
        let mut sums = vec![(0, 0)];
        for (place, (profit, weight)) in items.iter().enumerate() {
            sums.push((sums[place].0 + profit, sums[place].1 + weight));
        }
        Self { items, sums, capacity }
    }
}

impl Program for Knapsack {
    /// The next item, and the room.
    type State = (usize, i64);
    type Move = bool;

    fn root(&self) -> Self::State {
        (0, self.capacity)
    }

    fn children(&self, &(item, room): &Self::State, children: &mut Children<'_, Self>) {
        let Some(&(profit, weight)) = self.items.get(item) else { return };
        if weight <= room {
            children.push(true, profit, (item + 1, room - weight));
        }
        children.push(false, 0, (item + 1, room));
    }

    fn finish(&self, &(item, _): &Self::State) -> Option<i64> {
        (item == self.items.len()).then_some(0)
    }

    fn sense(&self) -> Sense {
        Sense::Maximize
    }

    fn bound(&self, &(item, room): &Self::State) -> Option<i64> {
        let most = self.sums[item].1 + room;
        // The items that fit whole are mostly few, so the search for the last starts near the first.
        let reach = (0..)
            .map(|power| item + (1 << power))
            .find(|&end| self.sums.get(end).is_none_or(|sums| sums.1 > most))?;
        let split = item
            + self.sums[item + 1..reach.min(self.sums.len())]
                .partition_point(|sums| sums.1 <= most);
        let part = self
            .items
            .get(split)
            .map_or(0, |(profit, weight)| (most - self.sums[split].1) * profit / weight);
        Some(self.sums[split].0 - self.sums[item].0 + part)
    }

    fn dominates(&self, state: &Self::State, other: &Self::State) -> bool {
        state.1 >= other.1
    }

    fn key(&self, &(item, _): &Self::State) -> u64 {
        item as u64
    }
}
