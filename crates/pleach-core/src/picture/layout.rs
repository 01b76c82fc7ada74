//! Places the items of a layered drawing from left to right, by Sugiyama's method: an order with few crossings, and then
//! positions that keep the items apart and the links short.

use pleach_base::{Limits, Result};

/// Sweeps of the barycentre heuristic, alternately down and up. It seldom gains after a dozen.
const ORDER_SWEEPS: usize = 12;

/// Each sweep moves an item towards its neighbours. A picture of twenty ranks has settled after this many.
const POSITION_SWEEPS: usize = 200;

/// Something that takes room on a rank: a node, a label, or the place where an edge passes.
struct Item {
    half_width: f64,
    /// Its neighbours on the rank above and on the rank below.
    above: Vec<usize>,
    below: Vec<usize>,
}

/// Items on ranks, with links between neighbouring ranks. The last rank keeps the order in which its items were added.
pub(super) struct Layers {
    items: Vec<Item>,
    ranks: Vec<Vec<usize>>,
}

fn mean(of: &[usize], values: &[f64]) -> Option<f64> {
    let sum: f64 = of.iter().map(|&item| values[item]).sum();
    (!of.is_empty()).then(|| sum / of.len() as f64)
}

/// The ascending sequence that is nearest to `wanted`, by pooling adjacent violators.
fn nearest_ascending(wanted: &[f64]) -> Vec<f64> {
    let mut pools: Vec<(f64, usize)> = Vec::new();
    for &value in wanted {
        let (mut sum, mut count) = (value, 1);
        while let Some(pool) = pools.pop_if(|pool| pool.0 / pool.1 as f64 > sum / count as f64) {
            (sum, count) = (sum + pool.0, count + pool.1);
        }
        pools.push((sum, count));
    }
    let spread = |(sum, count): (f64, usize)| std::iter::repeat_n(sum / count as f64, count);
    pools.into_iter().flat_map(spread).collect()
}

impl Layers {
    pub(super) fn new(ranks: usize) -> Self {
        Self { items: Vec::new(), ranks: vec![Vec::new(); ranks] }
    }

    /// Returns the item's number. `width` includes the gap to its neighbours.
    pub(super) fn add(&mut self, rank: usize, width: f64) -> usize {
        self.ranks[rank].push(self.items.len());
        self.items.push(Item { half_width: width / 2.0, above: Vec::new(), below: Vec::new() });
        self.items.len() - 1
    }

    pub(super) fn link(&mut self, upper: usize, lower: usize) {
        self.items[upper].below.push(lower);
        self.items[lower].above.push(upper);
    }

    /// Sets each item's place on a rank, as a share of the rank's length.
    fn note_places(&self, rank: usize, places: &mut [f64]) {
        for (place, &item) in self.ranks[rank].iter().enumerate() {
            places[item] = (place as f64 + 0.5) / self.ranks[rank].len() as f64;
        }
    }

    fn crossings(&self, places: &[f64]) -> usize {
        let mut crossings = 0;
        for rank in &self.ranks {
            // The lower ends of the links so far, in ascending order.
            let mut ends: Vec<f64> = Vec::new();
            for &item in rank {
                let lower = || self.items[item].below.iter().map(|&lower| places[lower]);
                let up_to = |ends: &[f64], end: f64| ends.partition_point(|&other| other <= end);
                crossings += lower().map(|end| ends.len() - up_to(&ends, end)).sum::<usize>();
                for end in lower() {
                    ends.insert(up_to(&ends, end), end);
                }
            }
        }
        crossings
    }

    fn order(&mut self, limits: &Limits) -> Result<()> {
        let (mut places, last) = (vec![0.0; self.items.len()], self.ranks.len() - 1);
        for rank in 0..=last {
            self.note_places(rank, &mut places);
        }
        let mut best = (usize::MAX, Vec::new());
        for is_down in (0..ORDER_SWEEPS).map(|sweep| sweep % 2 == 0) {
            limits.check()?;
            for rank in (0..last).map(|step| if is_down { step } else { last - 1 - step }) {
                let centre = |number: usize| {
                    let Item { above, below, .. } = &self.items[number];
                    let (first, other) = if is_down { (above, below) } else { (below, above) };
                    mean(first, &places).or_else(|| mean(other, &places)).unwrap_or(0.5)
                };
                self.ranks[rank].sort_by(|&a, &b| centre(a).total_cmp(&centre(b)));
                self.note_places(rank, &mut places);
            }
            let crossings = self.crossings(&places);
            if crossings < best.0 {
                best = (crossings, self.ranks.clone());
            }
        }
        self.ranks = best.1;
        Ok(())
    }

    /// Moves the items of a rank as near to the middle of their neighbours as they can be without touching.
    fn settle(&self, rank: &[usize], xs: &mut [f64]) {
        let (mut wanted, mut offsets, mut end) = (Vec::new(), Vec::new(), 0.0);
        for &number in rank {
            let Item { half_width, above, below } = &self.items[number];
            let middle = match (mean(above, xs), mean(below, xs)) {
                (Some(upper), Some(lower)) => f64::midpoint(upper, lower),
                (upper, lower) => upper.or(lower).unwrap_or(0.0),
            };
            offsets.push(end + half_width);
            wanted.push(middle - (end + half_width));
            end += 2.0 * half_width;
        }
        for ((&item, start), offset) in rank.iter().zip(nearest_ascending(&wanted)).zip(offsets) {
            xs[item] = start + offset;
        }
    }

    /// The middle of each item, and the width of them all. The leftmost starts at 0.
    pub(super) fn place(mut self, limits: &Limits) -> Result<(Vec<f64>, f64)> {
        self.order(limits)?;
        let mut xs = vec![0.0; self.items.len()];
        for _ in 0..POSITION_SWEEPS / 2 {
            limits.check()?;
            for rank in self.ranks.iter().chain(self.ranks.iter().rev()) {
                self.settle(rank, &mut xs);
            }
        }
        let ends =
            |side: f64| xs.iter().zip(&self.items).map(move |(x, item)| x + side * item.half_width);
        let left = ends(-1.0).fold(f64::INFINITY, f64::min);
        let right = ends(1.0).fold(left, f64::max);
        Ok((xs.iter().map(|x| (x - left).round()).collect(), (right - left).ceil()))
    }
}
