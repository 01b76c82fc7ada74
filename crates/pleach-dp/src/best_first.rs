//! Best-first search, which remembers every state. It suits programs that reach one state by ways of different lengths, or that have
//! cycles, where a search by depths would meet that state again and again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use pleach_base::{Charge, Limits, Map, Team, hash_of};
use pleach_core::Result;

use crate::children::{Child, Children};
use crate::costs::{Costs, WORST, gaining_cycle};
use crate::pool::{Compared, Pool, short_hash};
use crate::program::Program;
use crate::search::{Incumbent, Searcher};
use crate::ways;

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
    /// Whether a state was dropped by a rule that holds only while all ways to a state are equally long.
    has_relied_on_depths: bool,
    /// The depth at which a way is next searched for a cycle.
    suspect_depth: u32,
    charge: Charge,
}

impl<'a, P: Program> BestFirst<'a, P> {
    pub(crate) fn new(program: &'a P, limits: &'a Limits) -> Self {
        let mut search = Self {
            program,
            costs: Costs::of(program),
            limits,
            pool: Pool::new(),
            depths: Vec::new(),
            open: BinaryHeap::new(),
            children: Children::new(program),
            chooses: program.choose(std::iter::once(&program.root())).is_some(),
            has_uneven_ways: false,
            has_relied_on_depths: false,
            suspect_depth: 64,
            charge: limits.memory().charge(),
        };
        search.start();
        search
    }

    fn start(&mut self) {
        (self.pool, self.depths, self.open) = (Pool::new(), Vec::new(), BinaryHeap::new());
        self.has_relied_on_depths = false;
        self.charge.force(0);
        let state = self.program.root();
        let (spent, estimate) = (self.costs.nothing(), self.costs.estimate(self.program, &state));
        self.add(Child { state, step: None, parent: 0, cost: spent, spent, estimate }, 0);
    }

    /// Across depths only equal states are merged, as a state may well dominate its own descendants. Once that has happened, the best
    /// way from a state may pass through one that it dominates. So that one is dropped only if it is strictly worse.
    fn add(&mut self, child: Child<P>, depth: u32) {
        let Self { program, costs, pool, depths, has_uneven_ways, has_relied_on_depths, .. } = self;
        let mut covers = |place: usize, is_tie: bool, a: &P::State, b: &P::State| {
            if a == b {
                *has_uneven_ways |= depths[place] != depth;
                return true;
            }
            let is_strict = !is_tie && costs.is_sum();
            let covers = depths[place] == depth
                && (is_strict || !*has_uneven_ways)
                && program.dominates(a, b);
            *has_relied_on_depths |= covers && !is_strict;
            covers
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
        let nodes = &self.pool.nodes;
        ways::moves_to(place, |place| (nodes[place].parent as usize, nodes[place].step))
    }

    /// Whether the way to a state meets some state twice, and for less the second time.
    fn has_gaining_cycle(&self, place: usize) -> bool {
        let mut later = Map::default();
        self.costs.is_sum()
            && ways::way_to(place, |place| self.pool.nodes[place].parent as usize).any(|place| {
                let spent = self.pool.nodes[place].spent;
                later.insert(&self.pool.states[place], spent).is_some_and(|later| later < spent)
            })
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
        if self.has_uneven_ways && self.has_relied_on_depths {
            self.start();
        } else if let Some(&place) =
            places.iter().find(|&&place| self.depths[place] >= self.suspect_depth)
        {
            self.suspect_depth = self.suspect_depth.saturating_mul(2);
            if self.has_gaining_cycle(place) {
                return Err(gaining_cycle());
            }
        }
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
