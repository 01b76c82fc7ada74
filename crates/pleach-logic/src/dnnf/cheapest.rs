//! Solutions from the cheapest up.

use pleach_base::decimal::{BigInt, Scale, Units};
use pleach_base::{Detours, Least};
use pleach_core::{Result, require};
use pleach_sat::Lit;

use super::walk::Fork;
use super::{Dnnf, Values};
use crate::measure::Weighing;

type Listing = Box<dyn Iterator<Item = Result<(f64, Vec<bool>)>> + Send + Sync>;

struct Cheapest<T> {
    dnnf: Dnnf,
    scale: Scale,
    costs: Weighing<Least<T>>,
    least: Values<Least<T>>,
    detours: Detours<T, usize>,
}

impl<T: Units> Cheapest<T> {
    fn new(dnnf: &Dnnf, costs: &[[f64; 2]], scale: Scale) -> Result<Self> {
        let costs =
            Weighing::new(costs.iter().map(|both| both.map(|cost| Least(Some(scale.units(cost))))));
        let digit_bytes = scale.bytes() - size_of::<T>();
        let _digits = dnnf.limits.memory().reserve(dnnf.nodes.len() * digit_bytes)?;
        let least = dnnf.evaluate(&costs)?;
        let detours = Detours::new(dnnf.limits.memory().charge(), scale.bytes());
        Ok(Self { dnnf: dnnf.clone(), scale, costs, least, detours })
    }

    fn next(&mut self) -> Result<Option<(f64, Vec<bool>)>> {
        let (Some(root), Some(extra)) = (self.dnnf.root, self.detours.start()) else {
            return Ok(None);
        };
        let solution = self.dnnf.walk(root, |fork| {
            let cost = |way: usize| match fork {
                Fork::Sum(_, children) => self.least.of_nodes[children[way] as usize].cost(),
                Fork::Free(var) => self.costs.of(Lit::new(var as usize, way == 1)).cost(),
            };
            self.detours.way((0..fork.ways()).map(|way| (way, cost(way))))
        });
        self.detours.finish(&self.dnnf.limits)?;
        Ok(Some((self.scale.cost(self.least.of_nodes[root as usize].cost() + extra), solution)))
    }

    fn listing(mut self) -> Listing {
        Box::new(std::iter::from_fn(move || self.next().transpose()))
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
