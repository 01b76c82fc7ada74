//! Narrower eliminations than the min-fill rule finds on meshes.
//!
//! That rule opens many holes at once, and they meet in one wide bag. A sweep keeps its first, small steps, and
//! then grows one hole from a vertex, always by the neighbour that adds the least to its rim.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use pleach_base::mix;
use pleach_core::{Limits, Result};

use super::min_fill::{Forest, LONGEST_NET};
use super::{Hypergraph, places_in};

/// The most neighbour lookups of all sweeps.
const MAX_WORK: f64 = 8e6;

/// No search could gain from a decomposition of more than this width, however much better it is.
const HOPELESS: usize = 80;

/// About the states of a search that follows an elimination.
pub(super) fn states(forest: &Forest) -> f64 {
    forest.steps.iter().map(|step| (step.1.len() as f64).exp2()).sum()
}

/// The graph that some steps of an elimination leave.
struct Remainder {
    /// Those steps.
    steps: Vec<(u32, Vec<u32>)>,
    vertices: Vec<u32>,
    neighbours: Vec<Vec<u32>>,
}

impl Remainder {
    /// After the subtrees of a forest in which no step has more than `most` neighbours.
    fn new(hypergraph: &Hypergraph, forest: &Forest, most: usize) -> Self {
        let count = forest.steps.len();
        let (mut is_kept, mut is_left) = (vec![false; count], vec![false; count]);
        let (mut steps, mut vertices) = (Vec::new(), Vec::new());
        for (step, (vertex, around)) in forest.steps.iter().enumerate() {
            is_kept[step] =
                around.len() <= most && forest.children[step].iter().all(|&child| is_kept[child]);
            if is_kept[step] {
                steps.push((*vertex, around.clone()));
            } else {
                is_left[*vertex as usize] = true;
                vertices.push(*vertex);
            }
        }
        let mut neighbours = vec![Vec::new(); count];
        let nets = hypergraph.nets().filter(|net| net.len() <= LONGEST_NET);
        for clique in nets.chain(steps.iter().map(|step| &step.1[..])) {
            let left = clique.iter().filter(|&&vertex| is_left[vertex as usize]);
            for &vertex in left.clone() {
                neighbours[vertex as usize].extend(left.clone().filter(|&&other| other != vertex));
            }
        }
        for list in &mut neighbours {
            list.sort_unstable();
            list.dedup();
        }
        Self { steps, vertices, neighbours }
    }

    /// The vertices in the order of a sweep. `seed` picks its start and settles its ties.
    fn sweep(&self, seed: u64, work: &mut f64) -> Vec<u32> {
        // For each vertex, the neighbours that are neither in the hole nor on its rim.
        let mut outside: Vec<usize> = self.neighbours.iter().map(Vec::len).collect();
        let (mut arrivals, mut is_gone) = (vec![None; outside.len()], vec![false; outside.len()]);
        let mut starts = self.vertices.clone();
        starts.sort_by_cached_key(|&vertex| {
            (mix(seed ^ u64::from(vertex)) >> 40) * outside[vertex as usize] as u64
        });
        let (mut order, mut rim) = (Vec::new(), BinaryHeap::new());
        let mut starts = starts.iter();
        loop {
            let arriving = match rim.pop() {
                Some(Reverse((_, _, vertex))) if is_gone[vertex as usize] => continue,
                Some(Reverse((_, _, vertex))) => {
                    is_gone[vertex as usize] = true;
                    order.push(vertex);
                    &self.neighbours[vertex as usize][..]
                }
                None => match starts.next() {
                    Some(start) => std::slice::from_ref(start),
                    None => return order,
                },
            };
            for &vertex in arriving {
                if arrivals[vertex as usize].is_some() {
                    continue;
                }
                let noise = (mix(seed.wrapping_add(vertex.into())) % (1 + seed % 32)) as usize;
                arrivals[vertex as usize] = Some(order.len() + noise);
                for &other in &self.neighbours[vertex as usize] {
                    outside[other as usize] -= 1;
                }
                for &changed in self.neighbours[vertex as usize].iter().chain(&[vertex]) {
                    if let Some(arrival) = arrivals[changed as usize]
                        && !is_gone[changed as usize]
                    {
                        rim.push(Reverse((outside[changed as usize], arrival, changed)));
                    }
                }
                *work += 8.0 * self.neighbours[vertex as usize].len() as f64;
            }
        }
    }

    /// The steps that eliminate the vertices in this order, unless they have `most` states or more.
    fn eliminate(&self, order: &[u32], most: f64, work: &mut f64) -> Option<Vec<(u32, Vec<u32>)>> {
        let turns = places_in(self.neighbours.len(), order.iter().map(|&vertex| vertex as usize));
        let mut inherited: Vec<Vec<u32>> = vec![Vec::new(); order.len()];
        let (mut steps, mut states) = (Vec::new(), 0.0);
        for (turn, &vertex) in order.iter().enumerate() {
            let mut around = std::mem::take(&mut inherited[turn]);
            around.extend(&self.neighbours[vertex as usize]);
            *work += 20.0 + 4.0 * around.len() as f64;
            around.retain(|&other| turns[other as usize] > turn);
            around.sort_unstable();
            around.dedup();
            states += (around.len() as f64).exp2();
            if states >= most {
                return None;
            }
            if let Some(parent) = around.iter().map(|&other| turns[other as usize]).min() {
                inherited[parent].extend(&around);
            }
            steps.push((vertex, around));
        }
        Some([&self.steps[..], &steps].concat())
    }
}

/// The elimination with the fewest states, of a forest and of sweeps. They take no more work than it has.
pub(super) fn improve(hypergraph: &Hypergraph, forest: Forest, limits: &Limits) -> Result<Forest> {
    let width = forest.steps.iter().map(|step| step.1.len()).max().unwrap_or(0);
    let (mut least, mut best, mut work) = (states(&forest), None, 0.0);
    if forest.clique > 0 || width > HOPELESS || least < 1e5 {
        return Ok(forest);
    }
    let remainders =
        [2, width / 4, width / 2].map(|most| Remainder::new(hypergraph, &forest, most));
    for (round, remainder) in (1..).zip(remainders.iter().cycle()) {
        if work > least.min(MAX_WORK) {
            break;
        }
        limits.check()?;
        work += 10.0 * forest.steps.len() as f64;
        let order = remainder.sweep(mix(round), &mut work);
        if let Some(steps) = remainder.eliminate(&order, least, &mut work) {
            let swept = Forest::new(steps, 0);
            if states(&swept) < least {
                least = states(&swept);
                best = Some(swept);
            }
        }
    }
    Ok(best.unwrap_or(forest))
}

#[test]
fn a_grid_is_swept_about_as_narrowly_as_its_side() {
    let right = (0..400).filter(|cell| cell % 20 < 19).map(|cell| [cell, cell + 1]);
    let grid = Hypergraph::new(400, right.chain((0..380).map(|cell| [cell, cell + 20])));
    let found = super::Decomposition::thorough(&grid, &Limits::new(1, usize::MAX)).unwrap();
    assert!((21..=22).contains(&found.width), "{}", found.width);
    let mut order = found.order;
    order.sort_unstable();
    assert!(order.into_iter().eq(0..400));
}
