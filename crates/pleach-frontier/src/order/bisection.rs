//! Linear arrangement by recursive multilevel bisection, with Fiduccia-Mattheyses refinement.

use std::collections::BinaryHeap;

use pleach_base::report_work;
use pleach_core::{Limits, Result};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::Hypergraph;

/// Vertices 0 and 1 of a part stand for all that lies before it and after it. They never move.
const ANCHORS: usize = 2;

/// A graph this small is split from random starts, and not coarsened further.
const COARSEST: usize = 24;

/// Nets with more pins say too little about which two vertices belong together.
const LONGEST_MATCHED_NET: usize = 32;

/// A refinement pass ends after this many moves without a better cut, so it need not move every vertex.
const PATIENCE: usize = 100;

/// A hypergraph with weighted vertices, to be cut in two.
struct Part {
    graph: Hypergraph,
    weights: Vec<usize>,
}

/// For each vertex, 0 or 1.
type Sides = Vec<usize>;

impl Part {
    fn movable(&self) -> std::ops::Range<u32> {
        ANCHORS as u32..self.weights.len() as u32
    }

    /// Merges vertices in pairs that share the most small nets. Returns each one's new vertex.
    fn coarsen(&self, rng: &mut Pcg64Mcg) -> (Self, Vec<u32>) {
        let heaviest = self.weights.iter().sum::<usize>() / 6;
        let mut coarse = vec![u32::MAX; self.weights.len()];
        (coarse[0], coarse[1]) = (0, 1);
        let (mut weights, mut scores) = (vec![0; ANCHORS], vec![0usize; coarse.len()]);
        let (mut shuffled, mut near) = (Vec::from_iter(self.movable()), Vec::new());
        shuffled.shuffle(rng);
        for vertex in shuffled {
            if coarse[vertex as usize] != u32::MAX {
                continue;
            }
            coarse[vertex as usize] = weights.len() as u32;
            let mut weight = self.weights[vertex as usize];
            let nets = self.graph.nets_of(vertex).iter().map(|&net| self.graph.pins(net));
            for pins in nets.filter(|pins| pins.len() <= LONGEST_MATCHED_NET) {
                for other in pins.iter().map(|&other| other as usize) {
                    if coarse[other] == u32::MAX && weight + self.weights[other] <= heaviest {
                        scores[other] += 4096 / (pins.len() - 1);
                        near.push(other);
                    }
                }
            }
            let best = near.iter().max_by_key(|&&other| scores[other] / self.weights[other]);
            if let Some(&mate) = best {
                coarse[mate] = weights.len() as u32;
                weight += self.weights[mate];
            }
            for other in near.drain(..) {
                scores[other] = 0;
            }
            weights.push(weight);
        }
        let nets = self.graph.nets().map(|net| net.iter().map(|&vertex| coarse[vertex as usize]));
        (Self { graph: Hypergraph::new(weights.len(), nets), weights }, coarse)
    }

    /// A small cut, and how good it is: lower is better.
    fn bisect(&self, rng: &mut Pcg64Mcg) -> (Cost, Sides) {
        if self.weights.len() > COARSEST {
            let (smaller, coarse) = self.coarsen(rng);
            if smaller.weights.len() * 10 < self.weights.len() * 9 {
                let sides = smaller.bisect(rng).1;
                return self.refine(coarse.iter().map(|&vertex| sides[vertex as usize]).collect());
            }
        }
        let starts = (0..self.weights.len().min(COARSEST) / 6 + 1).map(|_| {
            let random = self.movable().map(|_| usize::from(rng.random::<bool>()));
            self.refine([0, 1].into_iter().chain(random).collect())
        });
        starts.min().unwrap_or_default()
    }

    fn refine(&self, mut sides: Sides) -> (Cost, Sides) {
        loop {
            let (before, after) = Pass::new(self, &mut sides).run();
            if after >= before {
                return (after, sides);
            }
        }
    }
}

/// The weight by which the heavier side is too heavy, then the nets that are cut.
type Cost = (usize, isize);

/// One pass: each vertex moves at most once, best gain first, and the best prefix is kept.
struct Pass<'a> {
    part: &'a Part,
    sides: &'a mut Sides,
    /// For each net, its pins on each side.
    pins: Vec<[u32; 2]>,
    weight: [usize; 2],
    gains: Vec<isize>,
    locked: Vec<bool>,
    /// For each side, its vertices by gain. Entries go stale and are skipped.
    queues: [BinaryHeap<(isize, u32)>; 2],
}

impl<'a> Pass<'a> {
    fn new(part: &'a Part, sides: &'a mut Sides) -> Self {
        let count = |net: &[u32]| {
            let far = net.iter().map(|&vertex| sides[vertex as usize] as u32).sum();
            [net.len() as u32 - far, far]
        };
        let pins: Vec<[u32; 2]> = part.graph.nets().map(count).collect();
        let (mut weight, mut gains) = ([0; 2], vec![0; sides.len()]);
        let mut queues = [BinaryHeap::new(), BinaryHeap::new()];
        for vertex in part.movable() {
            let (index, side) = (vertex as usize, sides[vertex as usize]);
            for net in part.graph.nets_of(vertex).iter().map(|&net| pins[net as usize]) {
                gains[index] += isize::from(net[side] == 1) - isize::from(net[1 - side] == 0);
            }
            weight[side] += part.weights[index];
            queues[side].push((gains[index], vertex));
        }
        let locked = (0..sides.len()).map(|vertex| vertex < ANCHORS).collect();
        Self { part, sides, pins, weight, gains, locked, queues }
    }

    /// No side should have more than three fifths of the weight.
    fn excess(weight: [usize; 2]) -> usize {
        let total = weight[0] + weight[1];
        weight[0].max(weight[1]).saturating_sub((total * 3 / 5).max(total.div_ceil(2)))
    }

    fn best_move(&mut self, side: usize) -> Option<(isize, u32)> {
        while let Some(&(gain, vertex)) = self.queues[side].peek() {
            if !self.locked[vertex as usize] && self.gains[vertex as usize] == gain {
                let would_tip =
                    Self::excess(self.weight) > 0 && self.weight[side] < self.weight[1 - side];
                return (!would_tip).then_some((gain, vertex));
            }
            self.queues[side].pop();
        }
        None
    }

    fn adjust(&mut self, net: u32, side: usize, change: isize) {
        for &vertex in self.part.graph.pins(net) {
            let index = vertex as usize;
            if !self.locked[index] && self.sides[index] == side {
                self.gains[index] += change;
                self.queues[side].push((self.gains[index], vertex));
            }
        }
    }

    fn shift(&mut self, vertex: u32) {
        let index = vertex as usize;
        let (from, to) = (self.sides[index], 1 - self.sides[index]);
        (self.locked[index], self.sides[index]) = (true, to);
        self.weight[from] -= self.part.weights[index];
        self.weight[to] += self.part.weights[index];
        for &net in self.part.graph.nets_of(vertex) {
            let pins = &mut self.pins[net as usize];
            let (arrived, left) = (pins[to], pins[from] - 1);
            (pins[to], pins[from]) = (arrived + 1, left);
            match arrived {
                0 => self.adjust(net, from, 1),
                1 => self.adjust(net, to, -1),
                _ => {}
            }
            match left {
                0 => self.adjust(net, to, -1),
                1 => self.adjust(net, from, 1),
                _ => {}
            }
        }
    }

    /// Returns the cost before and after.
    fn run(mut self) -> (Cost, Cost) {
        let mut cut = self.pins.iter().filter(|pins| pins[0] > 0 && pins[1] > 0).count() as isize;
        let before = (Self::excess(self.weight), cut);
        let (mut best, mut since_best) = (before, Vec::new());
        while since_best.len() < PATIENCE {
            let Some((gain, vertex)) = self.best_move(0).max(self.best_move(1)) else { break };
            self.shift(vertex);
            cut -= gain;
            since_best.push(vertex as usize);
            if (Self::excess(self.weight), cut) < best {
                best = (Self::excess(self.weight), cut);
                since_best.clear();
            }
        }
        for vertex in since_best {
            self.sides[vertex] ^= 1;
        }
        (before, best)
    }
}

/// What a cut costs for each pin, over all its levels and passes: about half a microsecond on the CNFs of the benchmarks.
const PIN_STEPS: u64 = 100;

/// Cuts `graph` in two, then each half, and so on down to single vertices.
pub(super) fn arrange(graph: &Hypergraph, limits: &Limits) -> Result<Vec<u32>> {
    let mut rng = Pcg64Mcg::seed_from_u64(0);
    let past_anchors = |net: &[u32]| Vec::from_iter(net.iter().map(|v| v + ANCHORS as u32));
    // The vertices of each part, and its nets in the part's own numbers.
    let nets = Vec::from_iter(graph.nets().map(past_anchors));
    let mut todo = vec![(Vec::from_iter(0..graph.vertex_count() as u32), nets)];
    let mut order = Vec::new();
    while let Some((vertices, nets)) = todo.pop() {
        limits.check()?;
        if vertices.len() < 3 || nets.is_empty() {
            order.extend(vertices);
            continue;
        }
        report_work(PIN_STEPS * nets.iter().map(Vec::len).sum::<usize>() as u64);
        let weights = [vec![0; ANCHORS], vec![1; vertices.len()]].concat();
        let part = Part { graph: Hypergraph::new(weights.len(), nets), weights };
        let sides = part.bisect(&mut rng).1;
        for side in [1, 0] {
            let mut half = Vec::new();
            let rename = |(vertex, &lies_on): (usize, &usize)| {
                if vertex < ANCHORS || lies_on != side {
                    return lies_on as u32;
                }
                half.push(vertices[vertex - ANCHORS]);
                (half.len() + ANCHORS - 1) as u32
            };
            let renamed: Vec<u32> = sides.iter().enumerate().map(rename).collect();
            let nets =
                part.graph.nets().map(|net| net.iter().map(|&v| renamed[v as usize]).collect());
            // A net that reaches both anchors is cut wherever the half is.
            let matters = |net: &Vec<u32>| {
                net.iter().any(|&v| v >= ANCHORS as u32) && !(net.contains(&0) && net.contains(&1))
            };
            todo.push((half, nets.filter(matters).collect()));
        }
    }
    debug_assert_eq!(order.len(), graph.vertex_count(), "each vertex is in one half");
    Ok(order)
}
