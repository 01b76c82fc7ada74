//! Improving an order by moving one vertex at a time to where the cuts add up to least.

use pleach_base::report_work;
use pleach_core::{Limits, Result};

use super::{Hypergraph, places_in};

/// How far a vertex looks in each direction, and how often. Both are fixed so that the time is linear in the pins.
const REACH: usize = 48;
const MAX_ROUNDS: usize = 4;

/// The nets visited after which the order stays as it is.
const MAX_WORK: usize = 30_000_000;

struct Arrangement<'a> {
    graph: &'a Hypergraph,
    order: &'a mut [u32],
    places: Vec<usize>,
    /// Each net's first and last vertex.
    ends: Vec<[u32; 2]>,
    work: usize,
}

impl Arrangement<'_> {
    /// Swaps the vertices at `place` and the next, and returns the change in the cut between them.
    fn swap(&mut self, place: usize) -> isize {
        let pair = [self.order[place], self.order[place + 1]];
        let mut change = 0;
        // The left vertex can only hand over a net's first place, and the right one its last.
        for (end, vertex, other) in [(0, pair[0], pair[1]), (1, pair[1], pair[0])] {
            let nets = self.graph.nets_of(vertex);
            self.work += nets.len();
            for &net in nets {
                let ends = &mut self.ends[net as usize];
                if !ends.contains(&vertex) {
                    continue;
                }
                if self.graph.pins(net).len() == 2 && ends.contains(&other) {
                    *ends = [pair[1], pair[0]];
                } else if self.graph.pins(net).binary_search(&other).is_ok() {
                    ends[end] = if ends[end] == vertex { other } else { ends[end] };
                } else {
                    change += if ends[end] == vertex { -1 } else { 1 };
                }
            }
        }
        self.order.swap(place, place + 1);
        (self.places[pair[0] as usize], self.places[pair[1] as usize]) = (place + 1, place);
        change
    }

    /// Moves a vertex to `target`, and keeps the lowest cost on the way in `best`.
    fn walk(&mut self, vertex: usize, target: usize, cost: &mut isize, best: &mut (isize, usize)) {
        while self.places[vertex] != target {
            let place = self.places[vertex];
            *cost += self.swap(if place < target { place } else { place - 1 });
            if *cost < best.0 {
                *best = (*cost, self.places[vertex]);
            }
        }
    }
}

pub(super) fn improve(graph: &Hypergraph, order: &mut [u32], limits: &Limits) -> Result<()> {
    let count = order.len();
    let places = places_in(count, order.iter().map(|&vertex| vertex as usize));
    let ends_of = |net: &[u32]| {
        let all = net.iter().map(|&vertex| places[vertex as usize]);
        [all.clone().min(), all.max()].map(|place| order[place.unwrap_or(0)])
    };
    let ends = graph.nets().map(ends_of).collect();
    let mut line = Arrangement { graph, order, places, ends, work: 0 };
    for _ in 0..MAX_ROUNDS {
        let mut gained = false;
        for vertex in 0..count {
            limits.check()?;
            if line.work > MAX_WORK {
                return Ok(());
            }
            let (home, before) = (line.places[vertex], line.work);
            let (mut cost, mut best) = (0, (0, home));
            line.walk(vertex, home.saturating_sub(REACH), &mut cost, &mut best);
            line.walk(vertex, (home + REACH).min(count - 1), &mut cost, &mut best);
            line.walk(vertex, best.1, &mut cost, &mut best);
            report_work((line.work - before) as u64);
            gained |= cost < 0;
        }
        if !gained {
            break;
        }
    }
    Ok(())
}
