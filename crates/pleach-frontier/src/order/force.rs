//! The FORCE heuristic of Aloul, Markov and Sakallah: each vertex is pulled to the middle of its nets, again and again.

use pleach_core::{Limits, Result};

use super::{Hypergraph, places_in};

/// It ends after so many rounds, or after the second number in which the nets got no shorter.
const ROUNDS: [usize; 2] = [200, 12];

/// The order with the shortest nets that it comes to from `order`.
pub fn by_force(graph: &Hypergraph, mut order: Vec<u32>, limits: &Limits) -> Result<Vec<u32>> {
    let (mut best, mut idle) = ((usize::MAX, Vec::new()), 0);
    for _ in 0..ROUNDS[0] {
        let places = places_in(order.len(), order.iter().map(|&vertex| vertex as usize));
        let (mut middles, mut spans) = (Vec::new(), 0);
        for net in graph.nets() {
            let pins = net.iter().map(|&vertex| places[vertex as usize]);
            middles.push(pins.clone().sum::<usize>() as f64 / net.len() as f64);
            spans += pins.clone().max().unwrap_or(0) - pins.min().unwrap_or(0);
            limits.spend(3 * net.len())?;
        }
        idle += 1;
        if spans < best.0 {
            (best, idle) = ((spans, order.clone()), 0);
        } else if idle == ROUNDS[1] {
            break;
        }
        let pull = |vertex: u32| match graph.nets_of(vertex) {
            [] => places[vertex as usize] as f64,
            nets => nets.iter().map(|&net| middles[net as usize]).sum::<f64>() / nets.len() as f64,
        };
        let pulls = Vec::from_iter((0..order.len() as u32).map(pull));
        order.sort_by(|&a, &b| pulls[a as usize].total_cmp(&pulls[b as usize]));
        limits.spend(8 * order.len())?;
    }
    Ok(best.1)
}
