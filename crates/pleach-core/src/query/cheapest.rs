//! Solutions from the cheapest up.
//!
//! Each one after the first leaves an earlier one at some position, and goes on from there in the
//! cheapest way. So a solution that is handed out offers its detours past its own, in one queue.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use pleach_base::{Buffer, Charge, Result, require};

use super::Query;
use crate::diagram::NodeId;
use crate::spec::Fill;
use crate::var::Var;

/// Whether the least is best, or the greatest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Sense {
    /// The least.
    #[default]
    Minimize,
    /// The greatest.
    Maximize,
}

/// A solution that has the values of number `earlier` before `position`, and then `value`.
#[derive(PartialEq)]
struct Detour {
    cost: f64,
    earlier: usize,
    position: usize,
    value: u32,
}

impl Eq for Detour {}

impl PartialOrd for Detour {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Detour {
    /// The cheapest is the greatest.
    fn cmp(&self, other: &Self) -> Ordering {
        let order = |detour: &Self| (detour.earlier, usize::MAX - detour.position, detour.value);
        other.cost.total_cmp(&self.cost).then(order(other).cmp(&order(self)))
    }
}

struct Cheapest {
    query: Query,
    costs: Vec<Buffer<f64>>,
    /// Before each position, the least cost of skipping all so far.
    skipping: Vec<f64>,
    /// For each node, the least cost from its own position down.
    least: Buffer<f64>,
    /// The values of every solution so far, by position.
    found: Buffer<u32>,
    queue: BinaryHeap<Detour>,
    charge: Charge,
}

impl Cheapest {
    fn below(&self, position: usize, node: NodeId) -> f64 {
        self.least[node.index()]
            + (self.skipping[self.query.snapshot.position(node)] - self.skipping[position])
    }

    /// Each way on from `node` at `position`: the least cost from there, the value and the child.
    fn options(&self, position: usize, node: NodeId) -> impl Iterator<Item = (f64, u32, NodeId)> {
        self.query.runs_at(position, node).flat_map(move |(values, child)| {
            let below = self.below(position + 1, child);
            values.map(move |value| (self.costs[position][value as usize] + below, value, child))
        })
    }

    fn take(&mut self, detour: Option<Detour>) -> Result<(f64, Vec<u32>)> {
        let (len, start) = (self.query.len(), self.found.len());
        let (mut node, mut cost, mut offers) = (self.query.snapshot.root(), 0.0, Vec::new());
        self.query.manager.job().check()?;
        for position in 0..len {
            let given = detour.as_ref().and_then(|detour| match position.cmp(&detour.position) {
                Ordering::Less => Some(self.found[detour.earlier * len + position]),
                order => order.is_eq().then_some(detour.value),
            });
            let allowed = self
                .options(position, node)
                .filter(|option| given.is_none_or(|value| value == option.1));
            let (_, value, child) =
                allowed.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, 0, node));
            if given.is_none() {
                let others = self.options(position, node).filter(|option| option.1 != value);
                offers.extend(others.map(|(rest, value, _)| Detour {
                    cost: cost + rest,
                    earlier: start / len,
                    position,
                    value,
                }));
            }
            self.found.push(value)?;
            (node, cost) = (child, cost + self.costs[position][value as usize]);
        }
        self.charge.set(2 * (self.queue.len() + offers.len()) * size_of::<Detour>())?;
        self.queue.extend(offers);
        Ok((cost, self.query.arrange(self.found[start..].iter().copied())))
    }
}

impl Query {
    /// Every solution beside the sum of its `cost(variable, value)`, from the cheapest up, and each
    /// found only when it is asked for. Negate the costs for the dearest. An error is the last item.
    pub fn cheapest<F: Fn(Var, u32) -> f64>(
        &self,
        cost: F,
    ) -> Result<impl Iterator<Item = Result<(f64, Vec<u32>)>> + use<F>> {
        let (costs, memory) = (self.tabulate("cost", cost)?, self.manager.job().memory());
        let most: f64 =
            costs.iter().map(|row| row.iter().fold(0.0, |most, cost| cost.abs().max(most))).sum();
        require!((4.0 * most).is_finite(), "the costs are too large to add up");
        let mut skipping = vec![0.0];
        for row in &costs {
            let allowed = if self.snapshot.fill() == Fill::Free { row } else { &row[..1] };
            skipping.push(
                skipping[skipping.len() - 1]
                    + allowed.iter().copied().fold(f64::INFINITY, f64::min),
            );
        }
        let (least, found, queue) = (Buffer::new(memory), Buffer::new(memory), BinaryHeap::new());
        let mut search = Cheapest {
            query: self.clone(),
            costs,
            skipping,
            least,
            found,
            queue,
            charge: memory.charge(),
        };
        search.least.reset(self.snapshot.node_count() + 2)?;
        self.for_each_node(true, |position, node| {
            search.least[node.index()] = search
                .options(position, node)
                .fold(f64::INFINITY, |least, option| least.min(option.0));
            Ok(())
        })?;
        let mut is_first = self.snapshot.root() != NodeId::FALSE;
        Ok(std::iter::from_fn(move || {
            let detour =
                if std::mem::take(&mut is_first) { None } else { Some(search.queue.pop()?) };
            Some(search.take(detour).inspect_err(|_| search.queue.clear()))
        }))
    }
}
