//! An order of the edges that keeps the frontier small.

use pleach_base::hash_of;
use pleach_core::{Limits, Result};
use pleach_search::{Beam, Offers, Space};

use super::places_in;
use crate::adjacency::{Edge, UNREACHED, breadth_first, degrees, distances_from, neighbours};

/// A vertex on the frontier is taken to multiply the states by the first of these, or by the second
/// if it has several edges behind it and several ahead.
#[derive(Clone, Copy)]
pub(crate) struct Growth([f64; 2]);

impl Growth {
    /// On a path, such a vertex may be unused, an end or full. That ranks a grid's rows above its diagonals.
    pub(crate) const OF_PATHS: Self = Self([2.4, 3.0]);
    /// In a tree or a matching it has hardly more states than another, so the diagonals are better.
    pub(crate) const OF_OTHERS: Self = Self([2.7, 2.8]);
}

/// An order must beat the best so far by more than rounding can.
pub(super) const TIE: f64 = 1e-6;

/// With no more states than this for each edge, a large graph is built sooner than another order is found.
pub(super) const FEW_STATES: f64 = 2000.0;

/// The narrowest and the widest beam.
pub(super) const WIDTHS: (f64, f64) = (8.0, 1000.0);

/// A state of the beam takes about as long as this many states of a build, were it to take a
/// twentieth of the build's time.
const STATES_PER_BEAM_STATE: f64 = 400.0;

/// About what a state of the beam costs, with its offers.
const BEAM_STATE_STEPS: usize = 100;

/// The beam copies no more than about this many vertices in all.
const MAX_COPIED: f64 = 2e8;

/// A state offers only this many of the vertices that it met last, so that a hub does not make each step slow.
const MAX_OFFERS: usize = 64;

/// Edges that are to be ordered. An order is a list of their places.
#[derive(Clone, Copy)]
pub(crate) struct EdgeList<'a> {
    pub(crate) growth: Growth,
    pub(crate) vertices: usize,
    pub(crate) edges: &'a [Edge],
    /// Whether no beam is worth its time, as the walk will visit only a few states of each level.
    pub(crate) is_hasty: bool,
}

/// Each component breadth first, from a vertex that is far from another.
pub(crate) fn by_breadth(around: &[Vec<usize>]) -> Vec<usize> {
    let (mut distances, mut order) = (vec![UNREACHED; around.len()], Vec::new());
    for vertex in 0..around.len() {
        if distances[vertex] == UNREACHED && !around[vertex].is_empty() {
            let met = breadth_first(around, &[vertex], &mut distances);
            for &vertex in met.iter() {
                distances[vertex] = UNREACHED;
            }
            order.extend(breadth_first(around, &[met[met.len() - 1]], &mut distances));
        }
    }
    order
}

/// Two orders that start from a whole side of a mesh, where the others start from a corner. `by_breadth` is that
/// order, and only its first component is changed.
fn from_sides(around: &[Vec<usize>], by_breadth: &[usize]) -> Vec<Vec<usize>> {
    let Some(&first) = by_breadth.first() else { return Vec::new() };
    let farthest_and_distances = |starts: &[usize]| {
        let mut distances = vec![UNREACHED; around.len()];
        let met = breadth_first(around, starts, &mut distances);
        (met[met.len() - 1], distances)
    };
    let (opposite, from_first) = farthest_and_distances(&[first]);
    let nearer = |&vertex: &usize| {
        around[vertex].iter().copied().find(|&next| from_first[next] < from_first[vertex])
    };
    let diameter = Vec::from_iter(std::iter::successors(Some(opposite), nearer));
    let (off_diameter, _) = farthest_and_distances(&diameter);
    let (third, _) = farthest_and_distances(&[off_diameter]);
    let from_third = distances_from(around, third);
    // The sum of the distances from two corners is least all along the side between them.
    Vec::from([from_first, distances_from(around, opposite)].map(|from_corner| {
        let mut order = by_breadth.to_vec();
        order.sort_by_key(|&v| (from_corner[v] + from_third[v], from_corner[v]));
        order
    }))
}

/// Grows an order of vertices, and ranks it by the sum of the squared frontier sizes.
struct Growing<'a> {
    around: &'a [Vec<usize>],
    /// Where a new component is started.
    starts: &'a [usize],
}

/// In [`Grown::open`], the bit of a vertex that is placed, and of one that is placed or beside one.
const PLACED: u32 = 1 << 31;
const MET: u32 = 1 << 30;

#[derive(Clone, Default)]
struct Grown {
    /// For each vertex, its neighbours that are not placed.
    open: Vec<u32>,
    /// The vertices beside placed ones.
    fringe: Vec<u32>,
    next_start: usize,
    frontier: i32,
    /// The edges between placed vertices and others, which break ties.
    cut: i32,
    key: u64,
    sum: i64,
}

impl Growing<'_> {
    /// The frontier and the cut once `vertex` is placed.
    fn after(&self, state: &Grown, vertex: usize) -> (i32, i32) {
        let (around, open) = (&self.around[vertex], (state.open[vertex] % MET) as i32);
        let closed = around.iter().filter(|&&next| state.open[next] == PLACED | MET | 1).count();
        let frontier = state.frontier + i32::from(open > 0) - closed as i32;
        (frontier, state.cut + 2 * open - around.len() as i32)
    }

    fn root(&self, start: usize) -> Grown {
        let mut open: Vec<u32> = self.around.iter().map(|next| next.len() as u32).collect();
        open[start] |= MET;
        Grown { open, fringe: vec![start as u32], ..Grown::default() }
    }
}

impl Space for Growing<'_> {
    type State = Grown;
    type Move = u32;

    fn offer(&self, state: &Grown, offers: &mut Offers<u32>) {
        if state.fringe.is_empty() {
            offers.finish(state.sum.min(i32::MAX.into()) as i32);
        }
        for &vertex in state.fringe.iter().rev().take(MAX_OFFERS) {
            let (frontier, cut) = self.after(state, vertex as usize);
            let rank = 4 * (state.sum + i64::from(frontier).pow(2)) + i64::from(cut);
            let key = state.key ^ hash_of(&(vertex + 1, 1));
            offers.push(vertex, rank.min(i32::MAX.into()) as i32, key);
        }
    }

    fn apply(&self, state: &mut Grown, vertex: u32, _rank: i32) {
        (state.frontier, state.cut) = self.after(state, vertex as usize);
        state.sum += i64::from(state.frontier).pow(2);
        state.key ^= hash_of(&(vertex + 1, 1));
        state.open[vertex as usize] |= PLACED;
        if let Some(place) = state.fringe.iter().rposition(|&other| other == vertex) {
            state.fringe.remove(place);
        }
        for &next in &self.around[vertex as usize] {
            if state.open[next] & MET == 0 {
                state.fringe.push(next as u32);
            }
            state.open[next] = (state.open[next] - 1) | MET;
        }
        while state.fringe.is_empty()
            && let Some(&start) = self.starts.get(state.next_start)
        {
            state.next_start += 1;
            if state.open[start] & MET == 0 {
                state.fringe.push(start as u32);
            }
            state.open[start] |= MET;
        }
    }
}

/// The vertices in the order that a beam places them.
pub(super) fn by_beam<S: Space<Move = u32>>(
    limits: &Limits,
    space: &S,
    roots: Vec<S::State>,
    width: usize,
) -> Result<Option<Vec<usize>>> {
    let mut beam = Beam::new(space, roots);
    while beam.goal().is_none() && beam.step(space, width) {
        limits.spend(width * BEAM_STATE_STEPS)?;
    }
    let path = beam.goal().and_then(|goal| beam.path(goal));
    Ok(path.map(|path| path.moves.into_iter().map(|vertex| vertex as usize).collect()))
}

impl EdgeList<'_> {
    /// The logarithm of about how many states a walk has that takes the edges in this order.
    pub(crate) fn log_cost(self, order: &[usize]) -> f64 {
        let degrees = degrees(self.vertices, self.edges);
        let growth = [0.0, self.growth.0[0].ln(), self.growth.0[1].ln()];
        let (mut left, mut size, mut sizes) = (degrees.clone(), 0.0, Vec::new());
        for &place in order {
            for vertex in <[usize; 2]>::from(self.edges[place]) {
                let share = |left: usize| growth[left.min(degrees[vertex] - left).min(2)];
                size += share(left[vertex] - 1) - share(left[vertex]);
                left[vertex] -= 1;
            }
            sizes.push(size);
        }
        super::log_sum(&sizes)
    }

    /// Two orders that follow one of the vertices: by each edge's later end, and by its earlier.
    fn following(self, vertices: &[usize]) -> [Vec<usize>; 2] {
        let turns = places_in(self.vertices, vertices.iter().copied());
        [true, false].map(|by_later| {
            let mut order = Vec::from_iter(0..self.edges.len());
            order.sort_by_key(|&place| {
                let (a, b) = (turns[self.edges[place].0], turns[self.edges[place].1]);
                if by_later { (a.max(b), a.min(b)) } else { (a.min(b), a.max(b)) }
            });
            order
        })
    }

    /// The best of the given order, breadth-first orders, sweeps from a side and a beam's.
    /// The beam is as wide as the build that the others would lead to is long.
    pub(super) fn by_search(self, limits: &Limits) -> Result<Vec<usize>> {
        let Self { vertices, edges, .. } = self;
        let mut around = neighbours(vertices, edges.iter().copied().filter(|(a, b)| a != b));
        for list in &mut around {
            list.sort_unstable();
            list.dedup();
        }
        let given = Vec::from_iter(0..edges.len());
        let mut best = (self.log_cost(&given), given);
        let mut consider = |order: &[usize]| {
            for order in self.following(order) {
                let cost = self.log_cost(&order);
                if cost + TIE < best.0 {
                    best = (cost, order);
                }
            }
            best.0.exp()
        };
        let starts = by_breadth(&around);
        let (space, count) = (Growing { around: &around, starts: &starts }, starts.len() as f64);
        for order in from_sides(&around, &starts) {
            consider(&order);
        }
        let (mut states, mut tried) = (consider(&starts), 0.0);
        let most = (MAX_COPIED / count / vertices as f64).clamp(1.0, WIDTHS.1);
        // A narrow beam first tells how long the build will be.
        for limit in [4.0 * WIDTHS.0, most].into_iter().filter(|_| !self.is_hasty) {
            let width = (states / count / STATES_PER_BEAM_STATE).max(WIDTHS.0).min(limit).min(most);
            let roots = starts.iter().step_by(starts.len().div_ceil(width as usize).max(1));
            let roots = roots.map(|&start| space.root(start));
            if width > 2.0 * tried
                && let Some(order) = by_beam(limits, &space, roots.collect(), width as usize)?
            {
                (states, tried) = (consider(&order), width);
            }
        }
        Ok(best.1)
    }
}
