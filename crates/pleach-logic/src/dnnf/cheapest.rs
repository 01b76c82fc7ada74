//! Solutions from the cheapest up.
//!
//! Each one after the first makes the choices of an earlier one up to some fork, takes a dearer way there, and
//! goes on in the cheapest way. So a solution that is handed out offers its detours past its own, in one queue.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use pleach_core::{Result, require};
use pleach_sat::Lit;

use super::walk::Fork;
use super::{Dnnf, Node, Values};

/// A solution that leaves number `earlier` of those handed out at a fork, which is counted along the walk.
#[derive(Clone, Copy)]
struct Detour {
    cost: f64,
    earlier: usize,
    fork: usize,
    way: usize,
}

impl Ord for Detour {
    fn cmp(&self, other: &Self) -> Ordering {
        let order = |own: &Self| (own.earlier, own.fork, own.way);
        self.cost.total_cmp(&other.cost).then(order(self).cmp(&order(other)))
    }
}

impl PartialOrd for Detour {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Detour {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Detour {}

struct Cheapest {
    dnnf: Dnnf,
    /// Of false and true, for each variable.
    costs: Vec<[f64; 2]>,
    least: Values<f64>,
    /// The first is no detour, and stands for the cheapest solution.
    handed_out: Vec<Detour>,
    queue: BinaryHeap<Reverse<Detour>>,
}

impl Cheapest {
    fn next(&mut self) -> Result<Option<(f64, Vec<bool>)>> {
        let (Some(root), Some(Reverse(detour))) = (self.dnnf.root, self.queue.pop()) else {
            return Ok(None);
        };
        self.dnnf.limits.check()?;
        let (number, queued) = (self.handed_out.len(), self.queue.len());
        self.handed_out.push(detour);
        // The detours that it is made of, with the first one last.
        let (mut detours, mut link) = (Vec::new(), number);
        while link > 0 {
            detours.push(self.handed_out[link]);
            link = self.handed_out[link].earlier;
        }
        let mut forks = 0;
        let solution = self.dnnf.walk(root, |fork| {
            forks += 1;
            if let Some(taken) = detours.pop_if(|own| own.fork == forks) {
                return taken.way;
            }
            let cost = |way: usize| match fork {
                Fork::Sum(_, children) => self.least.of_nodes[children[way] as usize],
                Fork::Free(var) => self.costs[var as usize][way],
            };
            let best = (0..fork.ways()).min_by(|&a, &b| cost(a).total_cmp(&cost(b))).unwrap_or(0);
            for way in (0..fork.ways()).filter(|&way| way != best && detours.is_empty()) {
                let cost = detour.cost + (cost(way) - cost(best));
                self.queue.push(Reverse(Detour { cost, earlier: number, fork: forks, way }));
            }
            best
        });
        self.least.charge.add(2 * (self.queue.len() - queued) * size_of::<Detour>())?;
        let cost =
            solution.iter().zip(&self.costs).map(|(&value, costs)| costs[usize::from(value)]).sum();
        Ok(Some((cost, solution)))
    }
}

impl Dnnf {
    /// Every solution after its cost, from the cheapest up. That is the sum of `cost(literal)`, which must be
    /// finite. An error is the last item.
    pub fn cheapest<F: Fn(i32) -> f64>(
        &self,
        cost: F,
    ) -> Result<impl Iterator<Item = Result<(f64, Vec<bool>)>> + use<F>> {
        let costs: Vec<[f64; 2]> =
            (1..=self.variables as i32).map(|var| [cost(-var), cost(var)]).collect();
        let size: f64 = costs.iter().flatten().map(|cost| cost.abs()).sum();
        require!(size.is_finite(), "the costs do not add up to a finite number");
        let of_literal = |literal: &Lit| costs[literal.var()][usize::from(literal.value())];
        let of_free = |&var: &u32| costs[var as usize][0].min(costs[var as usize][1]);
        let of_node = |node: Node<'_>, least: &[f64]| {
            let children = node.children.iter().map(|&child| least[child as usize]);
            if node.is_sum {
                return Ok(children.fold(f64::INFINITY, f64::min));
            }
            Ok(children
                .chain(node.literals.iter().map(of_literal))
                .chain(node.free.iter().map(of_free))
                .sum())
        };
        let least = self.upwards(|_| 0, of_node)?;
        let queue = BinaryHeap::from([Reverse(Detour { cost: 0.0, earlier: 0, fork: 0, way: 0 })]);
        let mut search =
            Cheapest { dnnf: self.clone(), costs, least, handed_out: Vec::new(), queue };
        Ok(std::iter::from_fn(move || {
            search.next().inspect_err(|_| search.queue.clear()).transpose()
        }))
    }
}
