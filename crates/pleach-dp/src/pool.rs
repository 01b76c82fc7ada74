//! States side by side in one array, of which none dominates another that has cost as much or more.

use pleach_base::{prefetch, scale};

use crate::children::Child;
use crate::costs::WORST;
use crate::program::Program;

const NONE: u32 = u32::MAX;

/// A new state is compared with up to so many that have its key. With more, the pool is *crowded*, and is sorted instead.
const MOST_COMPARED: usize = 32;

/// In that order, a state is compared with so many before it. One is enough if dominance goes by a single number.
const NEIGHBOURS: usize = 4;

#[derive(Clone, Copy)]
pub(crate) struct Node<M> {
    pub(crate) spent: i64,
    /// It is `WORST` once another state dominates this one.
    pub(crate) estimate: i64,
    pub(crate) parent: u32,
    pub(crate) step: Option<M>,
    hash: u32,
    /// The next in its bucket.
    next: u32,
}

impl<M> Node<M> {
    pub(crate) fn is_alive(&self) -> bool {
        self.estimate < WORST
    }

    /// Of two with one estimate, the one with less of it left to come is better.
    fn rank(&self) -> (i64, i64) {
        (self.estimate, -self.spent)
    }
}

/// The part of a key that a pool goes by.
#[inline]
pub(crate) fn short_hash(key: u64) -> u32 {
    (pleach_base::mix(key) >> 32) as u32
}

pub(crate) struct Pool<P: Program> {
    pub(crate) states: Vec<P::State>,
    pub(crate) nodes: Vec<Node<P::Move>>,
    buckets: Vec<u32>,
    is_crowded: bool,
    order: Vec<(u32, i64, u32)>,
    ranks: Vec<(i64, i64)>,
}

impl<P: Program> Pool<P> {
    /// What a state takes here, without its own allocations.
    pub(crate) const BYTES: usize = size_of::<P::State>() + size_of::<Node<P::Move>>() + 48;

    pub(crate) fn new() -> Self {
        Self {
            states: Vec::new(),
            nodes: Vec::new(),
            buckets: vec![NONE; 16],
            is_crowded: false,
            order: Vec::new(),
            ranks: Vec::new(),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Empties it for about so many states.
    pub(crate) fn clear(&mut self, expected: usize) {
        self.states.clear();
        self.nodes.clear();
        self.index(expected);
    }

    fn index(&mut self, expected: usize) {
        self.buckets.clear();
        self.buckets.resize(
            if self.is_crowded { 1 } else { 2 * expected.max(self.nodes.len()).max(8) },
            NONE,
        );
        for (place, node) in (0..).zip(&mut self.nodes) {
            let bucket = scale(node.hash, self.buckets.len());
            node.next = std::mem::replace(&mut self.buckets[bucket], place);
        }
    }

    #[inline]
    pub(crate) fn prefetch(&self, hash: u32) {
        prefetch(&self.buckets, scale(hash, self.buckets.len()));
    }

    /// Adds a state without comparing it.
    #[inline]
    pub(crate) fn append(&mut self, child: Child<P>, hash: u32) {
        let Child { state, step, parent, spent, estimate, .. } = child;
        let bucket = scale(hash, self.buckets.len());
        let next = std::mem::replace(&mut self.buckets[bucket], self.nodes.len() as u32);
        self.nodes.push(Node { spent, estimate, parent, step, hash, next });
        self.states.push(state);
        if self.nodes.len() > self.buckets.len() && !self.is_crowded {
            self.index(self.nodes.len() * 2);
        }
    }

    /// Compares a child with the states that have its hash, and marks those that it dominates. `dominates` takes the place of the
    /// state in the pool, whether the two have cost the same, and then both states in the order that is asked about.
    #[inline]
    pub(crate) fn compare(
        &mut self,
        child: &Child<P>,
        hash: u32,
        mut dominates: impl FnMut(usize, bool, &P::State, &P::State) -> bool,
    ) -> Compared {
        let (mut place, mut compared, mut vacant) =
            (self.buckets[scale(hash, self.buckets.len())], 0, None);
        while let Some(node) = self.nodes.get_mut(place as usize) {
            let (at, state) = (place as usize, &self.states[place as usize]);
            if node.hash == hash && node.is_alive() {
                let is_tie = node.spent == child.spent;
                if node.spent <= child.spent && dominates(at, is_tie, state, &child.state) {
                    return Compared::Dominated;
                } else if child.spent <= node.spent && dominates(at, is_tie, &child.state, state) {
                    (node.estimate, vacant) = (WORST, Some(at));
                }
                compared += 1;
                if compared == MOST_COMPARED {
                    return Compared::Crowded;
                }
            }
            place = node.next;
        }
        Compared::Needed(vacant)
    }

    /// Adds a child to a pool of one depth, unless it is dominated.
    #[inline]
    pub(crate) fn insert(&mut self, program: &P, child: Child<P>, hash: u32) {
        if self.is_crowded {
            return self.append(child, hash);
        }
        match self.compare(&child, hash, |_, _, a, b| program.dominates(a, b)) {
            Compared::Dominated => {}
            Compared::Needed(Some(place)) => {
                let Child { state, step, parent, spent, estimate, .. } = child;
                self.nodes[place] = Node { spent, estimate, parent, step, ..self.nodes[place] };
                self.states[place] = state;
            }
            outcome => {
                self.is_crowded = matches!(outcome, Compared::Crowded);
                self.append(child, hash);
            }
        }
    }

    /// Marks dominated states by sorting those of each key by their costs.
    fn thin_out(&mut self, program: &P) {
        let Self { states, nodes, order, .. } = self;
        order.clear();
        order.extend(
            (0..)
                .zip(&*nodes)
                .filter(|(_, node)| node.is_alive())
                .map(|(place, node)| (node.hash, node.spent, place)),
        );
        order.sort_unstable();
        let mut largest = 0;
        for group in order.chunk_by_mut(|a, b| a.0 == b.0) {
            let mut kept = 0;
            for at in 0..group.len() {
                let (_, spent, place) = group[at];
                let (state, earlier) =
                    (&states[place as usize], &group[kept - kept.min(NEIGHBOURS)..kept]);
                if earlier
                    .iter()
                    .rev()
                    .any(|other| program.dominates(&states[other.2 as usize], state))
                {
                    nodes[place as usize].estimate = WORST;
                    continue;
                }
                while kept > 0
                    && group[kept - 1].1 == spent
                    && program.dominates(state, &states[group[kept - 1].2 as usize])
                {
                    kept -= 1;
                    nodes[group[kept].2 as usize].estimate = WORST;
                }
                group[kept] = group[at];
                kept += 1;
            }
            largest = kept.max(largest);
        }
        self.is_crowded = 2 * largest > MOST_COMPARED;
    }

    /// Keeps the best `width` states that could beat `cutoff`, and returns the least estimate of those that did not fit. The pool
    /// can take more states only if it `goes_on`.
    pub(crate) fn trim(&mut self, program: &P, width: usize, cutoff: i64, goes_on: bool) -> i64 {
        if self.is_crowded {
            self.thin_out(program);
        }
        let (mut edge, mut ties) = ((cutoff, i64::MIN), 0);
        let mut least_cut = WORST;
        if self.len() > width {
            self.ranks.clear();
            self.ranks.extend(self.nodes.iter().map(Node::rank).filter(|rank| rank.0 < cutoff));
            if self.ranks.len() > width {
                let (better, &mut first_cut, _) = self.ranks.select_nth_unstable(width);
                (edge, least_cut) = (first_cut, first_cut.0);
                ties = better.iter().filter(|&&rank| rank == edge).count();
            }
        }
        let mut kept = 0;
        for place in 0..self.len() {
            let rank = self.nodes[place].rank();
            if rank < edge || (rank == edge && ties > 0) {
                ties -= usize::from(rank == edge);
                self.nodes[kept] = self.nodes[place];
                self.states.swap(kept, place);
                kept += 1;
            }
        }
        self.nodes.truncate(kept);
        self.states.truncate(kept);
        if goes_on {
            self.index(2 * width);
        }
        least_cut
    }
}

pub(crate) enum Compared {
    Dominated,
    /// With the place of a state that it dominates, if there is one.
    Needed(Option<usize>),
    Crowded,
}
