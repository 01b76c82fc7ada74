//! Prices for items, from a relaxed diagram that may use each of them any number of times.
//!
//! A path weighs exp(−cost / temperature), less the prices of its items. A backward and a forward
//! pass give each item's expected use, and its price moves until that is 1.

use pleach_core::Layered;

use super::Item;

/// The share of an item's log use that one round corrects.
const STEP: f64 = 0.7;

/// A round takes the log use to be at most this far from 0, as that of an unused item is infinite.
const LOG_USE_LIMIT: f64 = 2.0;

const MOMENTUM: f64 = 0.6;

pub(super) struct Prices {
    pub(super) temperature: f64,
    /// By item.
    pub(super) prices: Vec<f64>,
    velocities: Vec<f64>,
    /// By position, then by item: the chance that it stands there.
    pub(super) uses: Vec<Vec<f64>>,
    /// By node: the weight of the paths below it, scaled so that each layer adds up to 1.
    pub(super) below: Vec<f64>,
    above: Vec<f64>,
}

fn normalize(numbers: &mut [f64]) {
    let scale = 1.0 / numbers.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    for number in numbers.iter_mut() {
        *number *= scale;
    }
}

impl Prices {
    pub(super) fn new(items: usize, temperature: f64) -> Self {
        let (prices, velocities) = (vec![0.0; items], vec![0.0; items]);
        Self { temperature, prices, velocities, uses: vec![], below: vec![], above: vec![] }
    }

    /// Sets `uses` and `below` for the present prices.
    pub(super) fn weigh(&mut self, relaxed: &Layered, items: &[Item]) {
        let nodes =
            |layer: usize| relaxed.nodes(layer).start as usize..relaxed.nodes(layer).end as usize;
        let Self { uses, below, above, .. } = self;
        let weight = |position: usize, (item, price): (&Item, &f64)| {
            let gain = price - f64::from(item.costs[position]);
            (gain / self.temperature).clamp(-200.0, 200.0).exp()
        };
        let layers = 0..relaxed.sizes().len();
        let of_items = |layer| items.iter().zip(&self.prices).map(|i| weight(layer, i)).collect();
        *uses = layers.clone().map(of_items).collect();
        let mut weights: Vec<_> = relaxed.sizes().iter().map(|&n| vec![0.0; n as usize]).collect();
        for (weights, uses) in weights.iter_mut().zip(&*uses) {
            for (item, weight) in items.iter().zip(uses) {
                weights[item.value as usize] += weight;
            }
        }
        for sums in [&mut *below, &mut *above] {
            sums.clear();
            sums.resize(relaxed.node_count(), 0.0);
        }
        (above[0], below[relaxed.node_count() - 1]) = (1.0, 1.0);
        for layer in layers.clone().rev() {
            let weights = &weights[layer][..];
            for edge in &relaxed.edges()[relaxed.layer(layer)] {
                below[edge.from as usize] += weights[edge.value as usize] * below[edge.to as usize];
            }
            normalize(&mut below[nodes(layer)]);
        }
        for layer in layers {
            let weights = &weights[layer][..];
            let mut through = vec![0.0; weights.len()];
            for edge in &relaxed.edges()[relaxed.layer(layer)] {
                let (from, to) = (above[edge.from as usize], edge.to as usize);
                above[to] += from * weights[edge.value as usize];
                through[edge.value as usize] += from * below[to];
            }
            normalize(&mut above[nodes(layer + 1)]);
            for (item, chance) in items.iter().zip(&mut uses[layer]) {
                *chance *= through[item.value as usize];
            }
            normalize(&mut uses[layer]);
        }
    }

    /// Moves the prices against the uses that were last weighed.
    pub(super) fn adjust(&mut self) {
        let moving = self.prices.iter_mut().zip(&mut self.velocities);
        for (item, (price, velocity)) in moving.enumerate() {
            let used: f64 = self.uses.iter().map(|uses| uses[item]).sum();
            let excess = used.ln().clamp(-LOG_USE_LIMIT, LOG_USE_LIMIT);
            *velocity = MOMENTUM * *velocity - STEP * self.temperature * excess;
            *price += *velocity;
        }
    }
}
