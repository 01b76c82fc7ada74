//! The cheap source: a restricted diagram whose states are ranked by a relaxed one.
//!
//! A rank is the cost so far, less the prices of the items used, plus an estimate of the rest: the
//! negative log-probability, in the relaxed diagram, of the state's node and of each unused item
//! still being needed.

use foldhash::HashSet;
use pleach_core::{Charge, Error, Layered, Manager, Mdd, Result, Spec, Step, require};
use pleach_search::{Beam, Offers, Space, key_of};

use super::prices::Prices;
use super::{Assignment, Item};

/// An item is numbered by a byte, and the largest board has as many cells.
const MAX_ITEMS: usize = 256;
const MAX_VALUES: usize = 32;
const MAX_WIDTH: u64 = 1 << 17;

/// The rounds of pricing before the first draw.
const ROUNDS: usize = 18;

/// The unused items of a value that are tried at a position, and by how many temperatures they may
/// be dearer than the first.
const ITEMS_TRIED: usize = 3;
const MARGIN: f32 = 1.5;

/// What the relaxed diagram takes to be impossible is ranked as if it had this chance.
const LEAST_CHANCE: f64 = 1e-12;

/// The solutions that are handed out. They are few because each takes an exact matching.
const KEPT: usize = 100;

/// The units of a rank in a unit of cost. Ranks are integers, and prices are not.
const RANK_SCALE: f32 = 16.0;

/// The edges of the relaxed diagram that take about as long to weigh as a state does to expand.
const EDGES_PER_STEP: usize = 60;

/// Solutions of a spec that use each item once, and cost little. A draw has the cheapest first. It
/// is a heuristic: it can miss the optimum, and can come up empty where there are solutions.
pub(crate) struct Priced<S: Spec> {
    manager: Manager,
    spec: S,
    relaxed: Layered,
    items: Vec<Item>,
    prices: Prices,
    rounds: usize,
    steps: u64,
    _charge: Charge,
}

impl<S: Spec> Priced<S> {
    /// `relaxed` is a diagram over the variables of `spec` that has all its solutions, and is small
    /// because it has others too. The steps of `spec` are `Next` or `Reject`. There is an item for
    /// each position. A path that costs `temperature` more is e times less likely.
    pub(crate) fn new(
        manager: &Manager,
        spec: S,
        relaxed: &Mdd,
        items: Vec<Item>,
        temperature: f64,
    ) -> Result<Self> {
        let vars = spec.variables();
        if vars.len() > MAX_ITEMS {
            return Err(Error::too_large("items", MAX_ITEMS as u64));
        } else if vars.iter().any(|var| var.size() as usize > MAX_VALUES) {
            return Err(Error::too_large("values of an item", MAX_VALUES as u64));
        }
        let snapshot = relaxed.within(&manager.limits().budget()).snapshot_over(vars)?;
        require!(snapshot.variables() == vars, "the relaxed diagram has another order");
        require!(!relaxed.is_empty(), "the relaxed diagram has no solution");
        let most = manager.limits().memory().available() / Layered::BYTES_PER_EDGE;
        let relaxed = Layered::new(&snapshot, most);
        // Past the most, it is the charge that fails, so that the error names the memory limit.
        let edges = relaxed.as_ref().map_or(most + 1, |relaxed| relaxed.edges().len());
        let _charge = manager.limits().memory().reserve(edges * Layered::BYTES_PER_EDGE)?;
        let mut priced = Self {
            manager: manager.clone(),
            prices: Prices::new(vars.len(), temperature),
            spec,
            relaxed: relaxed?,
            items: Vec::new(),
            rounds: ROUNDS,
            steps: 10 * (edges / EDGES_PER_STEP) as u64,
            _charge,
        };
        priced.set_items(items)?;
        Ok(priced)
    }

    /// Replaces the items. Each keeps the price of the one that was in its place, so the new ones
    /// should be the old ones as a symmetry of the spec shows them.
    pub(crate) fn set_items(&mut self, items: Vec<Item>) -> Result<()> {
        let sizes = self.relaxed.sizes();
        let fits = |item: &Item| {
            item.costs.len() == sizes.len() && sizes.iter().all(|&size| item.value < size)
        };
        let all_fit = items.len() == sizes.len() && items.iter().all(fits);
        require!(all_fit, "expected an item for each position, with a cost at each");
        self.items = items;
        Ok(())
    }

    /// Multiplies the temperature, up to `most`. At a higher one, fewer draws come up empty.
    pub(crate) fn heat(&mut self, factor: f64, most: f64) {
        self.prices.temperature = (self.prices.temperature * factor).min(most);
        self.rounds = self.rounds.max(ROUNDS / 2);
    }

    /// The price of each item.
    pub(crate) fn prices(&mut self) -> Result<&[f64]> {
        loop {
            self.manager.limits().check()?;
            self.prices.weigh(&self.relaxed, &self.items);
            self.steps += (self.relaxed.edges().len() / EDGES_PER_STEP) as u64;
            let Some(left) = self.rounds.checked_sub(1) else { return Ok(&self.prices.prices) };
            self.prices.adjust();
            self.rounds = left;
        }
    }

    /// The least weight of a path of the relaxed diagram, which no solution is under. `weigh` gets a
    /// position and a weight for each value, which is infinite until it lowers it.
    pub(crate) fn least_relaxed(&self, weigh: impl Fn(usize, &mut [f64])) -> f64 {
        let mut least = vec![f64::INFINITY; self.relaxed.node_count()];
        least[0] = 0.0;
        for position in 0..self.items.len() {
            let mut weights = [f64::INFINITY; MAX_VALUES];
            weigh(position, &mut weights);
            for edge in &self.relaxed.edges()[self.relaxed.layer(position)] {
                let (through, to) =
                    (least[edge.from as usize] + weights[edge.value as usize], edge.to as usize);
                least[to] = if through < least[to] { through } else { least[to] };
            }
        }
        least[least.len() - 1]
    }

    /// The steps of work so far, which are the same on every machine.
    pub(crate) fn steps(&self) -> u64 {
        self.steps
    }

    /// Distinct solutions from about so many steps, each as a value for every position.
    pub(crate) fn draw(&mut self, steps: u64) -> Result<Vec<Vec<u32>>> {
        self.prices()?;
        let bytes = Beam::<Partial<S::State>, Pick>::bytes_per_state(12);
        let width = (steps / self.items.len().max(1) as u64).min(MAX_WIDTH) as usize;
        let width = width.min(self.manager.limits().memory().available() / 4 / bytes);
        let _charge = self.manager.limits().memory().reserve(width * bytes)?;
        let mut left = [0; MAX_VALUES];
        for item in self.items.iter() {
            left[item.value as usize] += 1;
        }
        let (mut state, used) = (self.spec.root(), [0; MAX_ITEMS / 8]);
        self.spec.start(&mut state);
        let root = Partial { state, used, left, node: 0, cost: 0.0, used_key: 0, values_key: 0 };
        let mut beam = Beam::new(&Level::new(self, 0), vec![root]);
        let mut states = 0;
        while beam.depth() < self.items.len() {
            self.manager.limits().check()?;
            if !beam.step(&Level::new(self, beam.depth() + 1), width) {
                break;
            }
            states += beam.states().len() as u64;
        }
        self.steps += states;
        let finished = if beam.depth() == self.items.len() { beam.states() } else { &[] };
        let mut places = Vec::from_iter(0..finished.len());
        places.sort_by(|&a, &b| finished[a].cost.total_cmp(&finished[b].cost));
        let mut met = HashSet::default();
        let paths = places.into_iter().filter_map(|place| beam.path(place));
        let value = |pick: &Pick| self.items[usize::from(pick.item)].value;
        let solutions = paths.map(|path| Vec::from_iter(path.moves.iter().map(value)));
        let distinct = solutions.filter(|values| met.insert(values.clone()));
        let mut solutions: Vec<_> = distinct.take(KEPT).collect();
        solutions.sort_by_cached_key(|values| {
            Assignment::cheapest(&self.items, values).map(|assignment| assignment.cost)
        });
        Ok(solutions)
    }
}

/// A state of the restricted diagram.
#[derive(Clone)]
struct Partial<T> {
    state: T,
    /// A bit for each item.
    used: [u8; MAX_ITEMS / 8],
    /// The unused items of each value.
    left: [u8; MAX_VALUES],
    /// Where the relaxed diagram stands.
    node: u32,
    /// The costs so far, less their prices.
    cost: f32,
    /// Hashes of the used items, and of the values so far.
    used_key: u64,
    values_key: u64,
}

#[derive(Clone, Copy)]
struct Pick {
    item: u8,
    node: u32,
}

/// What an item adds to a hash of the used ones, which must not be 0 or a small state's hash.
#[inline]
fn item_key(item: u8) -> u64 {
    key_of(&key_of(&(u32::from(item) + 1)))
}

/// Gives states the position before `position`, and ranks their moves at `position`.
struct Level<'a, S: Spec> {
    priced: &'a Priced<S>,
    position: usize,
    /// What each item costs at the position before, less its price.
    last_costs: Vec<f32>,
    /// For each value, its items beside what they add to a rank, cheapest first.
    choices: Vec<Vec<(u8, f32)>>,
    /// For each byte of `used`, what its unused items add to a rank.
    unused: Vec<[f32; 256]>,
    /// What each node of the next layer adds to a rank.
    to_go: Vec<f32>,
    /// Near the end, different solutions must stop merging, or only one would be left.
    keeps_apart: bool,
}

impl<'a, S: Spec> Level<'a, S> {
    fn new(priced: &'a Priced<S>, position: usize) -> Self {
        let Priced { items, prices, relaxed, .. } = priced;
        let net = |item: usize, at: usize| f64::from(items[item].costs[at]) - prices.prices[item];
        let last_costs = (0..items.len()).map(|item| net(item, position.max(1) - 1) as f32);
        let mut level = Self {
            priced,
            position,
            last_costs: last_costs.collect(),
            choices: Vec::new(),
            unused: Vec::new(),
            to_go: Vec::new(),
            keeps_apart: 8 * position >= 7 * items.len(),
        };
        let Some(&values) = relaxed.sizes().get(position) else { return level };
        let neg_log_chance = |chance: f64| -prices.temperature * (chance + LEAST_CHANCE).ln();
        let later = |item: usize| prices.uses[position + 1..].iter().map(|uses| uses[item]).sum();
        let lags: Vec<f64> = (0..items.len()).map(|item| neg_log_chance(later(item))).collect();
        for lags in lags.chunks(8) {
            let mut sums = [lags.iter().sum::<f64>() as f32; 256];
            for byte in 1..1usize << lags.len() {
                sums[byte] = sums[byte & (byte - 1)] - lags[byte.trailing_zeros() as usize] as f32;
            }
            level.unused.push(sums);
        }
        for value in 0..values {
            let alike = (0..items.len()).filter(|&item| items[item].value == value);
            let choice = |item: usize| (item as u8, (net(item, position) - lags[item]) as f32);
            let mut choices: Vec<_> = alike.map(choice).collect();
            choices.sort_by(|a, b| a.1.total_cmp(&b.1));
            level.choices.push(choices);
        }
        let nodes = relaxed.nodes(position + 1);
        level.to_go.extend(nodes.map(|node| neg_log_chance(prices.below[node as usize]) as f32));
        level
    }
}

impl<S: Spec> Space for Level<'_, S> {
    type State = Partial<S::State>;
    type Move = Pick;

    #[inline]
    fn offer(&self, partial: &Self::State, offers: &mut Offers<Pick>) {
        let Priced { spec, relaxed, .. } = self.priced;
        let lags = self.unused.iter().zip(partial.used).map(|(sums, byte)| sums[usize::from(byte)]);
        let rank = partial.cost + lags.sum::<f32>();
        let first_node = relaxed.nodes(self.position).end;
        for edge in relaxed.edges_from(partial.node) {
            let (value, mut state) = (edge.value as usize, partial.state.clone());
            let left = usize::from(partial.left[value]);
            if left == 0 || spec.child(self.position, &mut state, edge.value) != Step::Next {
                continue;
            }
            let rank = rank + self.to_go[(edge.to - first_node) as usize];
            let history = if self.keeps_apart { partial.values_key } else { 0 };
            let key = key_of(&(state, history)) ^ partial.used_key;
            let is_unused = |&&(item, _): &&(u8, f32)| {
                partial.used[usize::from(item / 8)] >> (item % 8) & 1 == 0
            };
            let mut limit = f32::INFINITY;
            let unused = self.choices[value].iter().filter(is_unused);
            for &(item, cost) in unused.take(ITEMS_TRIED.min(left)) {
                if cost > limit {
                    break;
                }
                limit = limit.min(cost + MARGIN * self.priced.prices.temperature as f32);
                let rank = ((rank + cost) * RANK_SCALE) as i32;
                offers.push(Pick { item, node: edge.to }, rank, key ^ item_key(item));
            }
        }
    }

    #[inline]
    fn apply(&self, partial: &mut Self::State, Pick { item, node }: Pick, _rank: i32) {
        let value = self.priced.items[usize::from(item)].value;
        self.priced.spec.child(self.position - 1, &mut partial.state, value);
        partial.used[usize::from(item / 8)] |= 1 << (item % 8);
        partial.left[value as usize] -= 1;
        partial.node = node;
        partial.cost += self.last_costs[usize::from(item)];
        partial.used_key ^= item_key(item);
        partial.values_key = key_of(&(partial.values_key, value + 1));
    }
}
