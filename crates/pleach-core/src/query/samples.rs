//! Exactly uniform sampling, with hardly any arithmetic on big numbers.
//!
//! At a node, the run is chosen by where a uniform point of 0 to 1 falls among the runs' shares. The
//! first 32 bits of the point settle that, unless they equal those of a border between two runs. Only
//! then is the rest of the point drawn, and compared exactly.

use num_bigint::BigUint;
use pleach_base::{Buffer, Result};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::Query;
use crate::diagram::NodeId;
use crate::spec::Fill;

/// One run of a node. A node's runs lie together.
#[derive(Clone, Copy, Default)]
struct Share {
    /// The first bits of the share of this run and those before it. The last run's is all ones.
    border: u32,
    first_value: u32,
    values: u32,
    /// The child's position, and the place of its first run.
    position: u32,
    next: u32,
    child: u32,
}

pub(super) struct Sampler {
    query: Query,
    /// The first leads to the root.
    shares: Buffer<Share>,
    /// The bits of a point that are drawn at first. Tests use few, so that borders are met.
    bits: u32,
}

/// A number below `bound`, which is not 0. Each is exactly as likely.
pub fn uniform_below(bound: &BigUint, rng: &mut Pcg64Mcg) -> BigUint {
    let words = bound.bits().div_ceil(32);
    loop {
        let drawn =
            BigUint::new((0..words).map(|_| rng.random()).collect()) >> (32 * words - bound.bits());
        if drawn < *bound {
            return drawn;
        }
    }
}

impl Sampler {
    pub(super) fn new(query: &Query, bits: u32) -> Result<Self> {
        let (counts, snapshot, memory) =
            (query.counts()?, &query.snapshot, query.manager.job().memory());
        let (mut shares, mut starts) = (Buffer::new(memory), Buffer::<u32>::new(memory));
        starts.reset(snapshot.node_count() + 2)?;
        shares.push(Share::default())?;
        let lead_to = |child: NodeId, starts: &[u32]| {
            let (position, next) = (snapshot.position(child) as u32, starts[child.index()]);
            let child = child.index() as u32;
            Share { border: u32::MAX, first_value: 0, values: 1, position, next, child }
        };
        query.for_each_node(true, |position, node| {
            starts[node.index()] = shares.len() as u32;
            let (mut runs, mut so_far) = (snapshot.runs(node).peekable(), BigUint::ZERO);
            while let Some((values, child)) = runs.next() {
                let mut share = lead_to(child, &starts);
                (share.first_value, share.values) = (values.start, values.len() as u32);
                if runs.peek().is_some() {
                    so_far += query.below(counts, position + 1, child) * values.len();
                    let border = (&so_far << bits) / query.below(counts, position, node);
                    share.border = u32::try_from(border).unwrap_or(u32::MAX);
                }
                shares.push(share)?;
            }
            Ok(())
        })?;
        shares[0] = lead_to(snapshot.root(), &starts);
        Ok(Self { query: query.clone(), shares, bits })
    }

    /// The run after `from` for a point that starts with `start`, which is on a border.
    #[cold]
    fn settle(&self, from: Share, start: u32, rng: &mut Pcg64Mcg) -> Share {
        let counts = self.query.counts.get().expect("the counts were made with the sampler");
        let (position, node) = (from.position as usize, NodeId::at(from.child));
        let total = self.query.below(counts, position, node);
        let rank = (&total * start + uniform_below(&total, rng)) >> self.bits;
        let value = self.query.step_by_rank(counts, position, node, rank).map_or(0, |step| step.0);
        let mut runs = self.shares[from.next as usize..].iter();
        runs.find(|run| value < run.first_value + run.values).copied().unwrap_or(from)
    }

    pub(super) fn draw(&self, rng: &mut Pcg64Mcg) -> Vec<u32> {
        let Query { snapshot, places, .. } = &self.query;
        let (mut solution, mut share, mut position) = (vec![0; places.len()], self.shares[0], 0);
        loop {
            let skipped = position..share.position as usize;
            position = skipped.end;
            // Every position takes one number, so that each kind of diagram gives the same samples.
            for at in skipped {
                let start = rng.random::<u32>();
                solution[places[at]] = match self.query.size(at) {
                    _ if snapshot.fill() == Fill::Zero => 0,
                    2 => start >> 31,
                    size => uniform(size, rng),
                };
            }
            let Some(&place) = places.get(position) else { return solution };
            let (start, mut run) = (rng.random::<u32>() >> (32 - self.bits), share.next as usize);
            while self.shares[run].border < start {
                run += 1;
            }
            share = if self.shares[run].border == start {
                self.settle(share, start, rng)
            } else {
                self.shares[run]
            };
            solution[place] = share.first_value + uniform(share.values, rng);
            position += 1;
        }
    }
}

/// A number below `bound`. Drawing again where needed leaves no bias at all.
#[inline]
fn uniform(bound: u32, rng: &mut Pcg64Mcg) -> u32 {
    let mask = u32::MAX.checked_shr((bound - 1).leading_zeros()).unwrap_or(0);
    std::iter::repeat_with(|| if mask == 0 { 0 } else { rng.random::<u32>() & mask })
        .find(|&n| n < bound)
        .unwrap_or(0)
}

impl Query {
    /// Solutions without end, each drawn independently and exactly uniformly, or none if there is
    /// none. The same seed gives the same ones from the same set in the same order.
    pub fn samples(&self, seed: u64) -> Result<impl Iterator<Item = Vec<u32>> + use<>> {
        let sampler = Sampler::new(self, 32)?;
        let mut rng = Pcg64Mcg::seed_from_u64(seed);
        let has_solutions = self.snapshot.root() != NodeId::FALSE;
        Ok(std::iter::from_fn(move || has_solutions.then(|| sampler.draw(&mut rng))))
    }
}

#[test]
fn draws_on_a_border_are_uniform_too() {
    use crate::{Manager, Mdd};

    let dd = Manager::new();
    let vars = dd.add_vars(&[5, 3]).unwrap();
    let [a, b] =
        [(0, 1..3), (1, 0..1)].map(|(var, values)| Mdd::range(&dd, vars[var], values).unwrap());
    let query = (a | b).query().unwrap();
    let (sampler, mut drawn) = (Sampler::new(&query, 1).unwrap(), [0.0f64; 9]);
    let rng = &mut Pcg64Mcg::seed_from_u64(1);
    for _ in 0..9000 {
        drawn[usize::try_from(query.rank(&sampler.draw(rng)).unwrap().unwrap()).unwrap()] += 1.0
    }
    // With 8 degrees of freedom, one seed in a thousand passes 26.1.
    assert!(drawn.iter().map(|count| (count - 1000.0).powi(2) / 1000.0).sum::<f64>() < 26.1);
}
