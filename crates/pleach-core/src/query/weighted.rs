//! Weighted counts and probabilities.

use std::ops::Range;

use pleach_base::{Buffer, Charge, RangeSums, Result, Semiring, WideFloat, require};

use super::Query;
use crate::diagram::{NodeId, Snapshot};
use crate::spec::Fill;
use crate::var::Var;

/// By how much the chances of a variable's values may miss a sum of 1.
const TOLERANCE: f64 = 1e-6;

/// The weight of the solutions below each node.
struct Totals<'a> {
    snapshot: &'a Snapshot,
    /// Before each position: how many skipped variables would weigh 0, and the product of the others.
    before: Vec<(usize, WideFloat)>,
    of_nodes: Vec<WideFloat>,
    _charge: Charge,
}

impl Totals<'_> {
    fn of_skip(&self, positions: Range<usize>) -> WideFloat {
        let (from, to) = (self.before[positions.start], self.before[positions.end]);
        if from.0 == to.0 { to.1 / from.1 } else { WideFloat::ZERO }
    }

    fn below(&self, position: usize, node: NodeId) -> WideFloat {
        self.of_nodes[node.index()] * self.of_skip(position..self.snapshot.position(node))
    }
}

impl Query {
    /// A finite number for each value of each position.
    pub(super) fn tabulate(
        &self,
        what: &str,
        number: impl Fn(Var, u32) -> f64,
    ) -> Result<Vec<Buffer<f64>>> {
        let rows = self.tabulate_any(number)?;
        for (row, var) in rows.iter().zip(self.snapshot.variables()) {
            let fault = row.iter().position(|number| !number.is_finite());
            let value = fault.unwrap_or(0);
            require!(fault.is_none(), "the {what} of {var} being {value} is not finite");
        }
        Ok(rows)
    }

    /// The sum over all solutions of the product of `weight(variable, value)`.
    pub fn weighted_count(&self, weight: impl Fn(Var, u32) -> f64) -> Result<WideFloat> {
        self.weigh(&self.tabulate("weight", weight)?, |weight| WideFloat::new(weight, 0))
    }

    /// [`weighted_count`](Self::weighted_count), for weights beyond the range of an `f64`.
    pub fn wide_weighted_count(&self, weight: impl Fn(Var, u32) -> WideFloat) -> Result<WideFloat> {
        self.weigh(&self.tabulate_any(weight)?, |weight| weight)
    }

    fn tabulate_any<T: Copy>(&self, weight: impl Fn(Var, u32) -> T) -> Result<Vec<Buffer<T>>> {
        let row = |&var: &Var| {
            let mut row = Buffer::new(self.manager.job().memory());
            row.extend((0..var.size()).map(|value| weight(var, value)))?;
            Ok(row)
        };
        self.snapshot.variables().iter().map(row).collect()
    }

    /// For each variable and each of its values, the weight of the solutions that have it. Fails if a weight
    /// is negative.
    pub fn weighted_marginals(
        &self,
        weight: impl Fn(Var, u32) -> WideFloat,
    ) -> Result<Vec<Vec<WideFloat>>> {
        let (snapshot, weights) = (&*self.snapshot, self.tabulate_any(weight)?);
        for (row, var) in weights.iter().zip(snapshot.variables()) {
            let has_negative = row.iter().any(|weight| weight.is_negative());
            require!(!has_negative, "a weight of {var} is negative");
        }
        let totals = self.totals(&weights, |weight| weight)?;
        let mut marginals: Vec<_> =
            weights.iter().map(|row| vec![WideFloat::ZERO; row.len()]).collect();
        let mut skipping = RangeSums::new(self.len());
        let mut above = Buffer::new(self.manager.job().memory());
        above.reset(totals.of_nodes.len())?;
        let mut lead =
            |paths: WideFloat, position: usize, node: NodeId, above: &mut [WideFloat]| {
                let skipped = position..snapshot.position(node);
                above[node.index()] = above[node.index()] + paths * totals.of_skip(skipped.clone());
                skipping.add(skipped, paths * totals.below(position, node));
            };
        lead(WideFloat::ONE, 0, snapshot.root(), &mut above);
        self.for_each_node(false, |position, node| {
            for (values, child) in snapshot.runs(node) {
                let (paths, below) = (above[node.index()], totals.below(position + 1, child));
                let mut of_run = WideFloat::ZERO;
                for value in values.map(|value| value as usize) {
                    let through = paths * weights[position][value];
                    marginals[position][value] = marginals[position][value] + through * below;
                    of_run = of_run + through;
                }
                lead(of_run, position + 1, child, &mut above);
            }
            Ok(())
        })?;
        for (position, row) in marginals.iter_mut().enumerate() {
            let whole = totals.of_skip(position..position + 1);
            let sharing = if snapshot.fill() == Fill::Free { row.len() } else { 1 };
            if whole != WideFloat::ZERO {
                let each = skipping.at(position) / whole;
                for (marginal, &weight) in row[..sharing].iter_mut().zip(weights[position].iter()) {
                    *marginal = *marginal + each * weight;
                }
            }
        }
        Ok(self.arrange(marginals))
    }

    /// The chance that values which are drawn independently are a solution. Fails unless each
    /// variable's `chance(variable, value)` are between 0 and 1 and add up to 1.
    pub fn probability(&self, chance: impl Fn(Var, u32) -> f64) -> Result<WideFloat> {
        let chances = self.tabulate("chance", chance)?;
        for (row, var) in chances.iter().zip(self.snapshot.variables()) {
            let are_chances = row.iter().all(|chance| (0.0..=1.0).contains(chance));
            require!(are_chances, "a chance of {var} is outside 0 to 1");
            let sum: f64 = row.iter().sum();
            require!((sum - 1.0).abs() <= TOLERANCE, "the chances of {var} do not add up to 1");
        }
        self.weigh(&chances, |chance| WideFloat::new(chance, 0))
    }

    fn weigh<T: Copy>(
        &self,
        weights: &[Buffer<T>],
        widen: impl Fn(T) -> WideFloat,
    ) -> Result<WideFloat> {
        Ok(self.totals(weights, widen)?.below(0, self.snapshot.root()))
    }

    fn totals<T: Copy>(
        &self,
        weights: &[Buffer<T>],
        widen: impl Fn(T) -> WideFloat,
    ) -> Result<Totals<'_>> {
        let snapshot = &self.snapshot;
        let sum = |weights: &[T]| WideFloat::sum_of(weights.iter().map(|&weight| widen(weight)));
        let mut before = vec![(0, WideFloat::ONE)];
        for row in weights {
            let (zeros, product) = before[before.len() - 1];
            let factor = sum(if snapshot.fill() == Fill::Free { row } else { &row[..1] });
            before.push(if factor == WideFloat::ZERO {
                (zeros + 1, product)
            } else {
                (zeros, product * factor)
            });
        }
        let charge = self.manager.job().memory().charge();
        let mut totals = Totals { snapshot, before, of_nodes: Vec::new(), _charge: charge };
        (totals.of_nodes, totals._charge) = self.evaluate(|position, values, child, &below| {
            let of_run = sum(&weights[position][values.start as usize..values.end as usize]);
            of_run * (below * totals.of_skip(position + 1..snapshot.position(child)))
        })?;
        Ok(totals)
    }
}
