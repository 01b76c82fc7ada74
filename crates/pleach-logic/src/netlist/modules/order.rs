//! Orders of a module's variables, from depth-first walks that each take a gate's operands in another order.

use crate::netlist::{Gates, Node, Wire};
use pleach_base::bits::size;

/// The walks that compare sets of variables are left out where they would take more operations on words than this: about 20 ms.
const MOST_WORK: usize = 50_000_000;

/// Less goes first. It takes the number of an operand's variables, and of those among them that are not yet placed.
type Priority = fn(u32, u32) -> f32;

/// On the Aralia trees, each of these makes the smallest BDD of some, and none is within a factor of ten on all.
const PRIORITIES: [Priority; 4] = [
    |all, new| new as f32 / all as f32 + all as f32 * 1e-6,
    |all, new| new as f32 / all as f32 - all as f32 * 1e-6,
    |all, _| -(all as f32),
    |_, new| new as f32,
];

impl Gates {
    /// For each node, the set of the variables below it.
    fn supports(&self, words: usize) -> Vec<Vec<u64>> {
        let mut supports: Vec<Vec<u64>> = Vec::new();
        for node in &self.nodes {
            let mut support = vec![0; words];
            if let Node::Variable(number) = node {
                support[number / 64] = 1 << (number % 64);
            }
            for operand in node.operands() {
                support.iter_mut().zip(&supports[operand.node()]).for_each(|(a, b)| *a |= b);
            }
            supports.push(support);
        }
        supports
    }

    /// All variables, as a depth-first walk meets them, and then those that it does not.
    fn walk(&self, root: Wire, supports: &[Vec<u64>], priority: Priority) -> Vec<usize> {
        let (mut is_met, mut unplaced) = (vec![false; self.size()], supports[root.node()].clone());
        let (mut order, mut stack) = (Vec::new(), vec![root.node()]);
        while let Some(&node) = stack.last() {
            is_met[node] = true;
            if let Node::Variable(number) = self.nodes[node] {
                unplaced[number / 64] &= !(1 << (number % 64));
                order.push(number);
            }
            let ranked = |operand: usize| {
                let new =
                    supports[operand].iter().zip(&unplaced).map(|(a, b)| (a & b).count_ones());
                (priority(size(&supports[operand]) as u32, new.sum()), operand)
            };
            let operands = self.nodes[node].operands().iter().map(|wire| wire.node());
            let unmet = operands.filter(|&operand| !is_met[operand]).map(ranked);
            match unmet.min_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((_, operand)) => stack.push(operand),
                None => drop(stack.pop()),
            }
        }
        order.extend((0..self.variables).filter(|&number| !is_met[1 + number]));
        order
    }

    /// The sum over the gates of the levels between their first and their last operand's being known. A BDD has to remember
    /// something of each gate that is open in this way, so less is better.
    fn open_levels(&self, order: &[usize]) -> usize {
        let mut known_at = vec![0; self.size()];
        for (level, &number) in order.iter().enumerate() {
            known_at[1 + number] = level;
        }
        let mut sum = 0;
        for node in 1 + self.variables..self.size() {
            let levels = self.nodes[node].operands().iter().map(|wire| known_at[wire.node()]);
            let (first, last) = levels.fold((usize::MAX, 0), |(a, b), at| (a.min(at), b.max(at)));
            sum += last - first;
            known_at[node] = last;
        }
        sum
    }

    /// Different orders for the BDD of `root`, from the most promising on. There is at least one.
    pub(super) fn promising_orders(&self, root: Wire) -> Vec<Vec<usize>> {
        let (mut orders, words) = (vec![self.static_order(&[root])], self.variables.div_ceil(64));
        let comparisons = self.nodes.iter().map(|node| 8 + node.operands().len().pow(2));
        if comparisons.sum::<usize>().saturating_mul(words) <= MOST_WORK {
            let supports = self.supports(words);
            orders.extend(PRIORITIES.map(|priority| self.walk(root, &supports, priority)));
        }
        orders.sort_by_cached_key(|order| self.open_levels(order));
        orders.dedup();
        orders
    }
}
