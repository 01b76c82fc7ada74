//! Solutions from the cheapest up.
//!
//! Each one after the first makes the choices of an earlier one up to some fork, takes a dearer way there, and
//! goes on in the cheapest way. So a solution that is handed out offers its detours past its own, in one queue.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use pleach_base::Least;
use pleach_base::decimal::{BigInt, Scale, Units};
use pleach_core::{Result, require};
use pleach_sat::Lit;

use super::walk::Fork;
use super::{Dnnf, Values};
use crate::measure::Weighing;

/// A solution that leaves number `earlier` of those handed out at a fork, which is counted along the walk.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Detour<T> {
    /// Above that of the cheapest solution.
    cost: T,
    earlier: usize,
    fork: usize,
    way: usize,
}

type Listing = Box<dyn Iterator<Item = Result<(f64, Vec<bool>)>> + Send + Sync>;

struct Cheapest<T> {
    dnnf: Dnnf,
    scale: Scale,
    costs: Weighing<Least<T>>,
    least: Values<Least<T>>,
    /// The first is no detour, and stands for the cheapest solution.
    handed_out: Vec<Detour<T>>,
    queue: BinaryHeap<Reverse<Detour<T>>>,
}

impl<T: Units> Cheapest<T> {
    fn new(dnnf: &Dnnf, costs: &[[f64; 2]], scale: Scale) -> Result<Self> {
        let costs =
            Weighing::new(costs.iter().map(|both| both.map(|cost| Least(Some(scale.units(cost))))));
        let digit_bytes = scale.bytes() - size_of::<T>();
        let _digits = dnnf.limits.memory().reserve(dnnf.nodes.len() * digit_bytes)?;
        let least = dnnf.evaluate(&costs)?;
        let queue = BinaryHeap::from([Reverse(Detour::default())]);
        Ok(Self { dnnf: dnnf.clone(), scale, costs, least, handed_out: Vec::new(), queue })
    }

    fn next(&mut self) -> Result<Option<(f64, Vec<bool>)>> {
        let (Some(root), Some(Reverse(detour))) = (self.dnnf.root, self.queue.pop()) else {
            return Ok(None);
        };
        self.dnnf.limits.check()?;
        let (number, queued, extra) =
            (self.handed_out.len(), self.queue.len(), detour.cost.clone());
        self.handed_out.push(detour);
        // The detours that it is made of, with the first one last.
        let (mut detours, mut link) = (Vec::new(), number);
        while link > 0 {
            detours.push(&self.handed_out[link]);
            link = self.handed_out[link].earlier;
        }
        let mut forks = 0;
        let solution = self.dnnf.walk(root, |fork| {
            forks += 1;
            if let Some(taken) = detours.pop_if(|detour| detour.fork == forks) {
                return taken.way;
            }
            let cost = |way: usize| match fork {
                Fork::Sum(_, children) => self.least.of_nodes[children[way] as usize].cost(),
                Fork::Free(var) => self.costs.of(Lit::new(var as usize, way == 1)).cost(),
            };
            let best = (0..fork.ways()).min_by_key(|&way| cost(way)).unwrap_or(0);
            for way in (0..fork.ways()).filter(|&way| way != best && detours.is_empty()) {
                let cost = extra.clone() + cost(way) - cost(best);
                self.queue.push(Reverse(Detour { cost, earlier: number, fork: forks, way }));
            }
            best
        });
        let detour_bytes = size_of::<Detour<()>>() + self.scale.bytes();
        self.least.charge.add(2 * (self.queue.len() - queued) * detour_bytes)?;
        Ok(Some((self.scale.cost(self.least.of_nodes[root as usize].cost() + extra), solution)))
    }

    fn listing(mut self) -> Listing {
        Box::new(std::iter::from_fn(move || {
            self.next().inspect_err(|_| self.queue.clear()).transpose()
        }))
    }
}

impl Dnnf {
    /// Every solution after its cost, from the cheapest up. That is the sum of `cost(literal)`, which must be
    /// finite. Costs add up exactly, as decimals. An error is the last item.
    pub fn cheapest<F: Fn(i32) -> f64>(
        &self,
        cost: F,
    ) -> Result<impl Iterator<Item = Result<(f64, Vec<bool>)>> + use<F>> {
        let costs = (1..=self.variables as i32).map(|var| [cost(-var), cost(var)]);
        self.cheapest_by(&Vec::from_iter(costs))
    }

    fn cheapest_by(&self, costs: &[[f64; 2]]) -> Result<Listing> {
        require!(costs.iter().flatten().all(|cost| cost.is_finite()), "a cost is not finite");
        let scale = Scale::of(costs.iter().flatten().copied());
        Ok(if scale.is_narrow() {
            Cheapest::<i128>::new(self, costs, scale)?.listing()
        } else {
            Cheapest::<BigInt>::new(self, costs, scale)?.listing()
        })
    }
}
