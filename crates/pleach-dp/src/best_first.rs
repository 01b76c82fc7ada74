//! Best-first search, which remembers every state. It suits programs that reach one state by ways of different lengths, or that have
//! cycles, where a search by depths would meet that state again and again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use pleach_base::{Charge, Limits, Team, hash_of};
use pleach_core::Result;

use crate::children::{Child, Children};
use crate::costs::{Costs, WORST};
use crate::pool::{Compared, Pool, short_hash};
use crate::program::Program;
use crate::search::{Incumbent, Searcher};

/// The best so many states are expanded together. That is few enough to keep close to the best-first order.
const BATCH: usize = 16;

/// What a child costs here beside a beam's, for its place in the queue and its misses of the cache.
const CHILD_STEPS: usize = 80;

/// Its share of the time beside that of the beams, until it has met a state at two depths. That says nothing of a
/// program that chooses its variables.
const SHARE_IN_LAYERS: f64 = 1.0 / 32.0;

pub(crate) struct BestFirst<'a, P: Program> {
    program: &'a P,
    costs: Costs,
    limits: &'a Limits,
    pool: Pool<P>,
    depths: Vec<u32>,
    /// The estimate, the negated cost so far, and the place of each state that is yet to be expanded.
    open: BinaryHeap<Reverse<(i64, i64, u32)>>,
    children: Children<'a, P>,
    /// A chosen variable may be closed in some states of a batch, so they are expanded one by one.
    chooses: bool,
    has_uneven_ways: bool,
    charge: Charge,
}

impl<'a, P: Program> BestFirst<'a, P> {
    pub(crate) fn new(program: &'a P, limits: &'a Limits) -> Self {
        let (costs, state) = (Costs::of(program), program.root());
        let mut search = Self {
            program,
            costs,
            limits,
            pool: Pool::new(),
            depths: Vec::new(),
            open: BinaryHeap::new(),
            children: Children::new(program),
            chooses: program.choose(std::iter::once(&state)).is_some(),
            has_uneven_ways: false,
            charge: limits.memory().charge(),
        };
        let (spent, estimate) = (costs.nothing(), costs.estimate(program, &state));
        search.add(Child { state, step: None, parent: 0, cost: spent, spent, estimate }, 0);
        search
    }

    /// Across depths only equal states are merged, as a state may well dominate its own descendants.
    fn add(&mut self, child: Child<P>, depth: u32) {
        let Self { program, pool, depths, has_uneven_ways, .. } = self;
        let mut covers = |place: usize, a: &P::State, b: &P::State| {
            *has_uneven_ways |= depths[place] != depth && a == b;
            if depths[place] == depth { program.dominates(a, b) } else { a == b }
        };
        // The states of a key that has too many are found by their whole hash.
        let mut hash = short_hash(program.key(&child.state));
        let mut compared = pool.compare(&child, hash, &mut covers);
        if let Compared::Crowded = compared {
            hash = short_hash(hash_of(&child.state));
            compared = pool.compare(&child, hash, &mut covers);
        }
        if !matches!(compared, Compared::Dominated) {
            self.open.push(Reverse((child.estimate, -child.spent, self.pool.len() as u32)));
            self.depths.push(depth);
            self.pool.append(child, hash);
        }
    }

    fn moves_to(&self, place: usize) -> Vec<P::Move> {
        let places = std::iter::successors(Some(place), |&place| {
            (place > 0).then(|| self.pool.nodes[place].parent as usize)
        });
        let mut moves = Vec::from_iter(places.filter_map(|place| self.pool.nodes[place].step));
        moves.reverse();
        moves
    }
}

impl<P: Program> Searcher<P> for BestFirst<'_, P> {
    fn advance(&mut self, incumbent: &mut Incumbent<P::Move>) -> Result<()> {
        let mut places = Vec::new();
        while places.len() < if self.chooses { 1 } else { BATCH }
            && let Some(Reverse((estimate, _, place))) = self.open.pop()
        {
            if self.pool.nodes[place as usize].is_alive()
                && self.costs.proved(estimate) < incumbent.cost
            {
                places.push(place as usize);
            }
        }
        let states = Vec::from_iter(places.iter().map(|&place| self.pool.states[place].clone()));
        let nodes = places.iter().map(|&place| &self.pool.nodes[place]);
        let (costs, variable) =
            (nodes.map(|node| (node.spent, node.estimate)), self.program.choose(states.iter()));
        self.children.cutoff = incumbent.cost;
        let steps = self.children.expand(&states, costs, variable)?;
        if let Some((cost, parent)) = self.children.best_finish() {
            incumbent.offer(cost, || self.moves_to(places[parent]));
        }
        let mut list = std::mem::take(&mut self.children.list);
        let count = list.len();
        let bytes = 2
            * (Pool::<P>::BYTES + states.first().map_or(0, |state| self.program.heap_bytes(state)));
        self.charge.add(count * bytes)?;
        let before = self.pool.len();
        for child in list.drain(..) {
            let parent = places[child.parent as usize];
            self.add(Child { parent: parent as u32, ..child }, self.depths[parent] + 1);
        }
        self.charge.force(self.charge.bytes() - (before + count - self.pool.len()) * bytes);
        self.children.list = list;
        self.limits.spend(steps + CHILD_STEPS * count)
    }

    fn bound(&self) -> i64 {
        self.open.peek().map_or(WORST, |Reverse((estimate, ..))| self.costs.proved(*estimate))
    }

    fn share(&self, _: i64) -> f64 {
        if self.has_uneven_ways && !self.chooses {
            2.0
        } else {
            SHARE_IN_LAYERS / Team::of(self.limits).size() as f64
        }
    }
}
