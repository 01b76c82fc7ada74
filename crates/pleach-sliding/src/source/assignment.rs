//! Items, and the cheapest way to deal them to the positions of a solution.

use pathfinding::kuhn_munkres::kuhn_munkres_min;
use pathfinding::matrix::Matrix;

/// One of a stock of things, which can stand at any position that has its value.
#[derive(Clone, Debug)]
pub(crate) struct Item {
    /// The value that it supplies.
    pub(crate) value: u32,
    /// What it costs at each position.
    pub(crate) costs: Vec<u32>,
}

/// A position for each item.
#[derive(Clone, Debug)]
pub(crate) struct Assignment {
    /// By item.
    pub(crate) positions: Vec<usize>,
    /// The sum of the items' costs there.
    pub(crate) cost: u64,
}

impl Assignment {
    /// The cheapest that gives each position its value, unless the items have other values.
    pub(crate) fn cheapest(items: &[Item], values: &[u32]) -> Option<Self> {
        let [mut by_value, mut places] = [items.len(), values.len()].map(|n| Vec::from_iter(0..n));
        by_value.sort_by_key(|&item| items[item].value);
        places.sort_by_key(|&position| values[position]);
        let supplied = by_value.iter().map(|&item| items[item].value);
        if !supplied.eq(places.iter().map(|&position| values[position])) {
            return None;
        }
        let (mut positions, mut cost, mut places) = (vec![0; items.len()], 0, &places[..]);
        for alike in by_value.chunk_by(|&a, &b| items[a].value == items[b].value) {
            let dealt = places.split_off(..alike.len())?;
            let costs = Matrix::from_fn(dealt.len(), dealt.len(), |(item, place)| {
                i64::from(items[alike[item]].costs[dealt[place]])
            });
            let (total, matched) = kuhn_munkres_min(&costs);
            for (&item, place) in alike.iter().zip(matched) {
                positions[item] = dealt[place];
            }
            cost += total as u64;
        }
        Some(Self { positions, cost })
    }
}
