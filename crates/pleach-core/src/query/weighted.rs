//! Weighted counts and probabilities.

use pleach_base::{Buffer, Result, require};

use super::{Query, WideFloat};
use crate::diagram::NodeId;
use crate::spec::Fill;
use crate::var::Var;

/// By how much the chances of a variable's values may miss a sum of 1.
const TOLERANCE: f64 = 1e-6;

impl Query {
    /// A finite number for each value of each position.
    pub(super) fn tabulate(
        &self,
        what: &str,
        number: impl Fn(Var, u32) -> f64,
    ) -> Result<Vec<Buffer<f64>>> {
        let row = |&var: &Var| {
            let mut row = Buffer::new(self.manager.job().memory());
            row.extend((0..var.size()).map(|value| number(var, value)))?;
            let fault = row.iter().position(|number: &f64| !number.is_finite());
            require!(
                fault.is_none(),
                "the {what} of {var} being {} is not finite",
                fault.unwrap_or(0)
            );
            Ok(row)
        };
        self.snapshot.variables().iter().map(row).collect()
    }

    /// The sum over all solutions of the product of `weight(variable, value)`.
    pub fn weighted_count(&self, weight: impl Fn(Var, u32) -> f64) -> Result<WideFloat> {
        self.weigh(&self.tabulate("weight", weight)?, |weight| WideFloat::new(weight, 0))
    }

    /// [`weighted_count`](Self::weighted_count), for weights beyond the range of an `f64`.
    pub fn wide_weighted_count(&self, weight: impl Fn(Var, u32) -> WideFloat) -> Result<WideFloat> {
        let mut weights = Vec::new();
        for &var in self.snapshot.variables() {
            let mut row = Buffer::new(self.manager.job().memory());
            row.extend((0..var.size()).map(|value| weight(var, value)))?;
            weights.push(row);
        }
        self.weigh(&weights, |weight| weight)
    }

    /// The chance that values which are drawn independently are a solution. Fails unless each
    /// variable's `chance(variable, value)` are between 0 and 1 and add up to 1.
    pub fn probability(&self, chance: impl Fn(Var, u32) -> f64) -> Result<WideFloat> {
        let chances = self.tabulate("chance", chance)?;
        for (row, var) in chances.iter().zip(self.snapshot.variables()) {
            require!(
                row.iter().all(|chance| (0.0..=1.0).contains(chance)),
                "a chance of {var} is outside 0 to 1"
            );
            require!(
                (row.iter().sum::<f64>() - 1.0).abs() <= TOLERANCE,
                "the chances of {var} do not add up to 1"
            );
        }
        self.weigh(&chances, |chance| WideFloat::new(chance, 0))
    }

    fn weigh<T: Copy>(
        &self,
        weights: &[Buffer<T>],
        widen: impl Fn(T) -> WideFloat,
    ) -> Result<WideFloat> {
        let snapshot = &self.snapshot;
        let sum = |weights: &[T]| {
            weights.iter().fold(WideFloat::ZERO, |sum, &weight| sum + widen(weight))
        };
        // Before each position: how many skipped variables would weigh 0, and the product of the others.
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
        let mut totals = Buffer::new(self.manager.job().memory());
        totals.reset(snapshot.node_count() + 2)?;
        totals[NodeId::TRUE.index()] = WideFloat::ONE;
        let below = |totals: &[WideFloat], position: usize, node: NodeId| {
            let (from, to) = (before[position], before[snapshot.position(node)]);
            if from.0 == to.0 { totals[node.index()] * (to.1 / from.1) } else { WideFloat::ZERO }
        };
        self.for_each_node(true, |position, node| {
            totals[node.index()] =
                snapshot.runs(node).fold(WideFloat::ZERO, |total, (values, child)| {
                    let own = sum(&weights[position][values.start as usize..values.end as usize]);
                    total + own * below(&totals, position + 1, child)
                });
            Ok(())
        })?;
        Ok(below(&totals, 0, snapshot.root()))
    }
}
