//! An order of the vertices that keeps the classes of the frontier few. A class is the vertices behind that have the
//! same neighbours ahead.

use pleach_base::hash_of;
use pleach_core::{Limits, Result};
use pleach_search::{Offers, Space};

use super::edges::{by_beam, by_breadth};

/// A class is taken to multiply the states by this, times its size to the power of the second.
const GROWTH: f64 = 2.6;
const SIZE_POWER: f64 = 1.2;

/// The most classes on a frontier that a count takes. An order with more is of no use.
pub(crate) const MAX_CLASSES: usize = 64;

/// The first beam, and the widest.
const WIDTHS: [usize; 2] = [4, 256];

/// A state of the beam takes about as long as this many states of a count, were it to take a fifth of the count's time.
const STATES_PER_BEAM_STATE: f64 = 200.0;

/// A state offers only this many of the vertices that it met last.
const MAX_OFFERS: usize = 48;

/// A rank is a logarithm times this.
const RANK_UNIT: f64 = 1e5;

struct Placing<'a> {
    /// Sorted.
    around: &'a [Vec<usize>],
    /// Where a new component is started.
    starts: &'a [usize],
}

/// A class, by the sum of the keys of its neighbours ahead.
#[derive(Clone, Copy)]
struct Class {
    ahead: u64,
    member: u32,
    size: u32,
}

#[derive(Clone, Default)]
struct Placed {
    /// For each vertex, the sum of the keys of its neighbours that are not placed.
    ahead: Vec<u64>,
    is_met: Vec<bool>,
    fringe: Vec<u32>,
    classes: Vec<Class>,
    key: u64,
    states: f64,
}

fn key_of(vertex: usize) -> u64 {
    pleach_base::mix(hash_of(&(vertex + 1, 1)))
}

impl Placing<'_> {
    /// Makes the classes once `vertex` is placed, and returns their states.
    fn after(&self, state: &Placed, vertex: usize, classes: &mut Vec<Class>) -> f64 {
        classes.clear();
        let new = Class { ahead: state.ahead[vertex], member: vertex as u32, size: 1 };
        for mut class in state.classes.iter().copied().chain([new]) {
            if self.around[vertex].binary_search(&(class.member as usize)).is_ok() {
                class.ahead = class.ahead.wrapping_sub(key_of(vertex));
            }
            match classes.iter_mut().find(|other| other.ahead == class.ahead) {
                Some(other) => other.size += class.size,
                None if class.ahead != 0 => classes.push(class),
                None => {}
            }
        }
        let sizes: f64 = classes.iter().map(|class| f64::from(class.size)).product();
        (GROWTH.powi(classes.len() as i32) * sizes.powf(SIZE_POWER)).min(1e300)
    }

    fn root(&self, start: usize) -> Placed {
        let add_key = |sum: u64, &next: &usize| sum.wrapping_add(key_of(next));
        let ahead = self.around.iter().map(|list| list.iter().fold(0, add_key)).collect();
        let is_met = (0..self.around.len()).map(|vertex| vertex == start).collect();
        Placed { ahead, is_met, fringe: vec![start as u32], states: 1.0, ..Placed::default() }
    }
}

impl Space for Placing<'_> {
    type State = Placed;
    type Move = u32;

    fn offer(&self, state: &Placed, offers: &mut Offers<u32>) {
        let (rank, mut classes) = (|states: f64| (states.ln() * RANK_UNIT) as i32, Vec::new());
        if state.fringe.is_empty() {
            offers.finish(rank(state.states));
        }
        for &vertex in state.fringe.iter().rev().take(MAX_OFFERS) {
            // A frontier that is wide now is wide for some steps to come.
            let states = state.states + 8.0 * self.after(state, vertex as usize, &mut classes);
            if classes.len() <= MAX_CLASSES {
                offers.push(vertex, rank(states), state.key ^ key_of(vertex as usize));
            }
        }
    }

    fn apply(&self, state: &mut Placed, vertex: u32, _rank: i32) {
        let mut classes = Vec::new();
        state.states += self.after(state, vertex as usize, &mut classes);
        (state.classes, state.key) = (classes, state.key ^ key_of(vertex as usize));
        state.fringe.retain(|&other| other != vertex);
        for &next in &self.around[vertex as usize] {
            state.ahead[next] = state.ahead[next].wrapping_sub(key_of(vertex as usize));
            if !std::mem::replace(&mut state.is_met[next], true) {
                state.fringe.push(next as u32);
            }
        }
        if state.fringe.is_empty()
            && let Some(&start) = self.starts.iter().find(|&&start| !state.is_met[start])
        {
            state.is_met[start] = true;
            state.fringe.push(start as u32);
        }
    }
}

/// The vertices that have neighbours, and about how many states a walk in that order has. It tries a wider beam while
/// those are many, but fewer than `hopeless`.
pub(crate) fn by_classes(
    limits: &Limits,
    around: &[Vec<usize>],
    hopeless: f64,
) -> Result<(Vec<usize>, f64)> {
    let starts = by_breadth(around);
    let space = Placing { around, starts: &starts };
    let (mut best, mut width) = ((starts.clone(), f64::INFINITY), WIDTHS[0]);
    while !starts.is_empty() {
        let ends = [starts[0], starts[starts.len() - 1]].into_iter();
        let roots = ends.chain(starts.iter().copied().step_by(starts.len().div_ceil(width / 2)));
        let roots = roots.map(|start| space.root(start)).collect();
        if let Some(order) = by_beam(limits, &space, roots, width)? {
            let mut state = space.root(order[0]);
            for &vertex in &order {
                space.apply(&mut state, vertex as u32, 0);
            }
            if state.states < best.1 {
                best = (order, state.states);
            }
        }
        width *= 4;
        let is_worth_it = best.1 >= (width * starts.len()) as f64 * STATES_PER_BEAM_STATE;
        if width > WIDTHS[1] || best.1 > hopeless || !is_worth_it {
            break;
        }
    }
    Ok(best)
}
