//! How many more edges the fragments of a path or cycle need at least, over the edges to come.

use super::family::Degree;
use super::frontier::{Frontier, Stay};
use crate::adjacency::{UNREACHED, breadth_first};

/// Past this many steps of breadth-first search, or entries (16 MB), every distance is taken to be 1.
const MAX_STEPS: usize = 1 << 27;
const MAX_ENTRIES: usize = 1 << 22;

/// Only this many open ends are looked at, as each is compared with all others. With more, each pair just needs an edge.
const MAX_OPEN: usize = 24;

pub(super) struct Distances {
    width: usize,
    /// The vertices that must be ends of the path.
    terminals: Vec<Stay>,
    is_cycle: bool,
    /// After each edge, between any two of the slots and then the terminals.
    table: Vec<u32>,
    /// After each edge, the vertices that still have one to come.
    vertices_left: Vec<u64>,
}

impl Distances {
    pub(super) fn new(frontier: &Frontier, degrees: &[Degree], is_cycle: bool) -> Self {
        let fixed = Vec::from_iter((0..degrees.len()).filter(|&v| degrees[v] == (1, 1)).take(2));
        let stays = frontier.stays(degrees.len());
        let terminals = fixed.iter().map(|&vertex| stays[vertex]).collect();
        let (count, side) = (frontier.edges.len(), frontier.width + fixed.len());
        let is_small = count.saturating_mul(count).saturating_mul(side) <= MAX_STEPS
            && count.saturating_mul(side * side) <= MAX_ENTRIES;
        let mut table = vec![UNREACHED; if is_small { count * side * side } else { 0 }];
        // The edges are undone from the last, so the graph of those to come grows.
        let mut holders: Vec<_> =
            vec![None; frontier.width].into_iter().chain(fixed.iter().copied().map(Some)).collect();
        let (mut neighbours, mut distances) =
            (vec![Vec::new(); degrees.len()], vec![UNREACHED; degrees.len()]);
        let (mut vertices_left, mut left) = (vec![0; count], 0);
        for (edge, ends) in frontier.edges.iter().enumerate().rev() {
            vertices_left[edge] = left;
            for (from, start) in holders.iter().enumerate().filter(|_| is_small) {
                let Some(start) = *start else { continue };
                let met = breadth_first(&neighbours, &[start], &mut distances);
                let row = table[(edge * side + from) * side..].iter_mut().zip(&holders);
                for (entry, to) in row {
                    *entry = to.map_or(UNREACHED, |to| distances[to]);
                }
                for vertex in met {
                    distances[vertex] = UNREACHED;
                }
            }
            for (end, other) in [(ends[1], ends[0]), (ends[0], ends[1])] {
                left += u64::from(neighbours[end.vertex].is_empty());
                neighbours[end.vertex].push(other.vertex);
                holders[end.slot] = (!end.enters).then_some(end.vertex);
            }
        }
        Self { width: frontier.width, terminals, is_cycle, table, vertices_left }
    }

    /// The most edges that can still be chosen after `edge`.
    #[inline]
    pub(super) fn most_to_go(&self, edge: usize) -> u64 {
        self.vertices_left[edge]
    }

    /// The fewest. Each open end and each terminal without an edge has to reach another such, unless
    /// it becomes an end of the path. `mate` gives the label of a slot that is an open end.
    #[inline]
    pub(super) fn least_to_go(
        &self,
        edge: usize,
        tied: usize,
        mate: impl Fn(usize) -> Option<u64>,
        is_untouched: impl Fn(usize) -> bool,
    ) -> u32 {
        let waits = |terminal: &Stay| {
            edge < terminal.enters || (edge < terminal.leaves && is_untouched(terminal.slot))
        };
        let terminals = (self.width..).zip(&self.terminals).filter(|(_, terminal)| waits(terminal));
        let (mut open, mut count) = ([(0, 0); MAX_OPEN], 0);
        let ends = (0..self.width).filter_map(|slot| Some((slot, mate(slot)?)));
        for end in ends.chain(terminals.clone().map(|(place, _)| (place, 0))) {
            open[count % MAX_OPEN] = end;
            count += 1;
        }
        let free = if self.is_cycle { 0 } else { 2usize.saturating_sub(tied + terminals.count()) };
        // A state that goes on with no edge left to choose could still finish, but only by ending.
        let least = u32::from(free == 0 || count == 0);
        if self.table.is_empty() || count > MAX_OPEN {
            return least.max(count.saturating_sub(free).div_ceil(2) as u32);
        }
        let (open, side) = (&open[..count], self.width + self.terminals.len());
        let (mut sum, mut longest) = (0u64, [0; 2]);
        for &(from, mate) in open {
            let row = &self.table[(edge * side + from) * side..][..side];
            let is_other = |&&(to, _): &&(usize, u64)| {
                to != from && (to as u64 + 1 != mate || (self.is_cycle && count == 2))
            };
            let nearest =
                open.iter().filter(is_other).map(|&(to, _)| row[to]).min().unwrap_or(UNREACHED);
            sum += u64::from(nearest);
            longest = [longest[0].max(nearest), longest[1].max(longest[0].min(nearest))];
        }
        let excused: u64 = longest[..free].iter().map(|&distance| u64::from(distance)).sum();
        least.max((sum - excused).div_ceil(2).min(UNREACHED.into()) as u32)
    }
}
