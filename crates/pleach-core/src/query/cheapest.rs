//! Solutions from the cheapest up.
//!
//! Each one after the first leaves an earlier one at some position, and goes on from there in the
//! cheapest way. So a solution that is handed out offers its detours past its own, in one queue.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use pleach_base::decimal::{BigInt, Scale, Units};
use pleach_base::{Buffer, Charge, Least, Result};

use super::Query;
use crate::diagram::NodeId;
use crate::spec::Fill;
use crate::var::Var;

/// A solution that has the values of number `earlier` before `position`, and then `value`. Of two that cost the same,
/// the one that leaves the earlier solution, and then the one that leaves it later, comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Detour<T> {
    cost: T,
    earlier: usize,
    position: Reverse<usize>,
    value: u32,
}

type Listing = Box<dyn Iterator<Item = Result<(f64, Vec<u32>)>> + Send + Sync>;

struct Cheapest<T> {
    query: Query,
    scale: Scale,
    costs: Vec<Vec<T>>,
    /// Before each position, the least cost of skipping all so far.
    skipping: Vec<T>,
    /// For each node, the least cost from its own position down.
    least: Vec<Least<T>>,
    /// The values of every solution so far, by position.
    found: Buffer<u32>,
    queue: BinaryHeap<Reverse<Detour<T>>>,
    queue_charge: Charge,
    _charges: [Charge; 2],
}

impl<T: Units> Cheapest<T> {
    fn new(query: &Query, costs: &[Buffer<f64>], scale: Scale) -> Result<Self> {
        let (memory, nodes) = (query.manager.job().memory(), query.snapshot.node_count() + 2);
        let numbers = costs.iter().map(|row| row.len() + 1).sum::<usize>();
        let digits = nodes * (scale.bytes() - size_of::<T>());
        let tables_charge = memory.reserve(numbers * scale.bytes() + digits)?;
        let in_units =
            |row: &Buffer<f64>| Vec::from_iter(row.iter().map(|&cost| scale.units(cost)));
        let costs: Vec<Vec<T>> = costs.iter().map(in_units).collect();
        let mut skipping = vec![T::default()];
        for row in &costs {
            let allowed = if query.snapshot.fill() == Fill::Free { row } else { &row[..1] };
            let least = allowed.iter().min().cloned().unwrap_or_default();
            skipping.push(skipping[skipping.len() - 1].clone() + least);
        }
        let (least, charge) = query.evaluate(|position, values, child, below: &Least<T>| {
            let skipped =
                skipping[query.snapshot.position(child)].clone() - skipping[position + 1].clone();
            let cheapest = costs[position][values.start as usize..values.end as usize].iter().min();
            Least(cheapest.map(|cost| cost.clone() + skipped + below.cost()))
        })?;
        let (found, queue) = (Buffer::new(memory), BinaryHeap::new());
        let (queue_charge, _charges) = (memory.charge(), [tables_charge, charge]);
        let query = query.clone();
        Ok(Self { query, scale, costs, skipping, least, found, queue, queue_charge, _charges })
    }

    fn below(&self, position: usize, node: NodeId) -> T {
        let reached = self.query.snapshot.position(node);
        self.least[node.index()].cost() + self.skipping[reached].clone()
            - self.skipping[position].clone()
    }

    /// Each way on from `node` at `position`: the least cost from there, the value and the child.
    fn options(&self, position: usize, node: NodeId) -> impl Iterator<Item = (T, u32, NodeId)> {
        self.query.runs_at(position, node).flat_map(move |(values, child)| {
            let (costs, below) = (&self.costs[position], self.below(position + 1, child));
            values.map(move |value| (costs[value as usize].clone() + below.clone(), value, child))
        })
    }

    fn take(&mut self, detour: Option<Detour<T>>) -> Result<(f64, Vec<u32>)> {
        let (len, start) = (self.query.len(), self.found.len());
        let (mut node, mut cost, mut offers) =
            (self.query.snapshot.root(), T::default(), Vec::new());
        self.query.manager.job().check()?;
        for position in 0..len {
            let given = detour.as_ref().and_then(|detour| match position.cmp(&detour.position.0) {
                Ordering::Less => Some(self.found[detour.earlier * len + position]),
                order => order.is_eq().then_some(detour.value),
            });
            let allowed = self
                .options(position, node)
                .filter(|option| given.is_none_or(|value| value == option.1));
            let (_, value, child) =
                allowed.min_by(|a, b| a.0.cmp(&b.0)).unwrap_or((T::default(), 0, node));
            if given.is_none() {
                let others = self.options(position, node).filter(|option| option.1 != value);
                offers.extend(others.map(|(rest, value, _)| Detour {
                    cost: cost.clone() + rest,
                    earlier: start / len,
                    position: Reverse(position),
                    value,
                }));
            }
            self.found.push(value)?;
            (node, cost) = (child, cost + self.costs[position][value as usize].clone());
        }
        let detour_bytes = size_of::<Detour<()>>() + self.scale.bytes();
        self.queue_charge.set(2 * (self.queue.len() + offers.len()) * detour_bytes)?;
        self.queue.extend(offers.into_iter().map(Reverse));
        Ok((self.scale.cost(cost), self.query.arrange(self.found[start..].iter().copied())))
    }

    fn listing(mut self) -> Listing {
        let mut is_first = self.query.snapshot.root() != NodeId::FALSE;
        Box::new(std::iter::from_fn(move || {
            let detour =
                if std::mem::take(&mut is_first) { None } else { Some(self.queue.pop()?.0) };
            Some(self.take(detour).inspect_err(|_| self.queue.clear()))
        }))
    }
}

impl Query {
    /// Every solution beside the sum of its `cost(variable, value)`, from the cheapest up, and each
    /// found only when it is asked for. Negate the costs for the dearest. An error is the last item.
    ///
    /// Costs add up exactly, as decimals, so a huge one hides no small one. Only the sum that is given is rounded.
    pub fn cheapest<F: Fn(Var, u32) -> f64>(
        &self,
        cost: F,
    ) -> Result<impl Iterator<Item = Result<(f64, Vec<u32>)>> + use<F>> {
        self.cheapest_by(&self.tabulate("cost", cost)?)
    }

    fn cheapest_by(&self, costs: &[Buffer<f64>]) -> Result<Listing> {
        let scale = Scale::of(costs.iter().flat_map(|row| row.iter().copied()));
        Ok(if scale.is_narrow() {
            Cheapest::<i128>::new(self, costs, scale)?.listing()
        } else {
            Cheapest::<BigInt>::new(self, costs, scale)?.listing()
        })
    }
}
