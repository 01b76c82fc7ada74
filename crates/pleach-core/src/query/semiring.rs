//! A weighted count in any semiring. It never divides, so whole numbers stay exact. Floats have `weighted.rs`, where one
//! division gives the weight of any variables that an edge skips.

use std::ops::Range;

use pleach_base::{Result, Semiring, for_each_covering};

use super::Query;
use crate::spec::Fill;
use crate::var::Var;

/// A segment tree of products.
struct RangeProducts<S>(Vec<S>);

impl<S: Semiring> RangeProducts<S> {
    fn new(factors: Vec<S>) -> Self {
        let mut tree = [vec![S::one(); factors.len()], factors].concat();
        for node in (1..tree.len() / 2).rev() {
            let mut product = tree[2 * node].clone();
            product.multiply(&tree[2 * node + 1]);
            tree[node] = product;
        }
        Self(tree)
    }

    fn times(&self, positions: Range<usize>, mut product: S) -> S {
        for_each_covering(self.0.len() / 2, positions, |node| product.multiply(&self.0[node]));
        product
    }
}

impl Query {
    /// The sum over all solutions of the product of `weight(variable, value)`.
    #[doc(hidden)]
    pub fn sum_of_products<S: Semiring>(&self, weight: impl Fn(Var, u32) -> S) -> Result<S> {
        let (snapshot, variables) = (&self.snapshot, self.snapshot.variables());
        let sum = |var: Var, values: Range<u32>| S::sum_of(values.map(|value| weight(var, value)));
        let skipped =
            |&var: &Var| sum(var, 0..if snapshot.fill() == Fill::Free { var.size() } else { 1 });
        let skips = RangeProducts::new(variables.iter().map(skipped).collect());
        let (of_nodes, _charge) = self.evaluate(|position, values, child, below| {
            let mut product = sum(variables[position], values);
            product.multiply(below);
            skips.times(position + 1..snapshot.position(child), product)
        })?;
        Ok(skips.times(
            0..snapshot.position(snapshot.root()),
            of_nodes[snapshot.root().index()].clone(),
        ))
    }
}
