//! What each literal has of the solutions, by one pass down.
//!
//! A node's *flow* is the measure of the solutions that pass through it. A product hands all of its flow to each
//! child, and a sum shares it out by its children's values.

use std::sync::Arc;

use pleach_base::Map;
use pleach_base::count::Count;
use pleach_core::{BigUint, Result, WideFloat, require};
use pleach_sat::Lit;

use super::Dnnf;
use crate::measure::Weighing;

/// So many results of [`Exact`] are remembered before all are forgotten.
const REMEMBERED: usize = 4096;

/// The arithmetic of flows.
trait Flow {
    type Number: Clone;

    /// Whether only the true literals are added up, as the others can be had by an exact subtraction. Where at most one of many
    /// variables is true, they are far fewer.
    const SUBTRACTS: bool;

    fn of_root(&self, root: u32) -> Self::Number;

    fn add(sum: &mut Self::Number, term: &Self::Number);

    /// What a child has of the flow of a sum.
    fn share(&mut self, flow: &Self::Number, child: u32, sum: u32) -> Self::Number;

    /// What a literal has of the flow in which its variable is free.
    fn share_of_free(&mut self, flow: &Self::Number, literal: Lit) -> Self::Number;
}

/// A feature model has thousands of variables with counts of hundreds of digits, of which few differ. So equal numbers are
/// shared, and the same fraction of the same number is worked out once.
struct Exact<'a> {
    counts: &'a [Count],
    /// By the address of a number and a fraction: that number, which keeps the address in use, and the product.
    products: Map<(*const BigUint, u64, u64), [Arc<BigUint>; 2]>,
}

impl Exact<'_> {
    fn times(&mut self, flow: &Arc<BigUint>, part: u64, whole: u64) -> Arc<BigUint> {
        if self.products.len() >= REMEMBERED {
            self.products.clear();
        }
        let product = self.products.entry((Arc::as_ptr(flow), part, whole));
        product.or_insert_with(|| [flow.clone(), (&**flow / whole * part).into()])[1].clone()
    }
}

impl Flow for Exact<'_> {
    type Number = Arc<BigUint>;

    const SUBTRACTS: bool = true;

    fn of_root(&self, root: u32) -> Arc<BigUint> {
        Arc::new(self.counts[root as usize].clone().into())
    }

    fn add(sum: &mut Arc<BigUint>, term: &Arc<BigUint>) {
        *Arc::make_mut(sum) += &**term;
    }

    fn share(&mut self, flow: &Arc<BigUint>, child: u32, sum: u32) -> Arc<BigUint> {
        let [part, whole] = [child, sum].map(|node| &self.counts[node as usize]);
        match (part.as_word(), whole.as_word()) {
            (Some(part), Some(whole)) if flow.bits() > 64 => self.times(flow, part, whole),
            _ => (&**flow / BigUint::from(whole.clone()) * BigUint::from(part.clone())).into(),
        }
    }

    fn share_of_free(&mut self, flow: &Arc<BigUint>, _: Lit) -> Arc<BigUint> {
        self.times(flow, 1, 2)
    }
}

struct Weighted<'a> {
    weighing: &'a Weighing,
    of_nodes: &'a [pleach_core::FineFloat],
}

/// `flow` times `part` over `whole`.
fn share(flow: WideFloat, part: WideFloat, whole: WideFloat) -> WideFloat {
    if whole == WideFloat::ZERO { whole } else { flow / whole * part }
}

impl Flow for Weighted<'_> {
    type Number = WideFloat;

    const SUBTRACTS: bool = false;

    fn of_root(&self, root: u32) -> WideFloat {
        self.of_nodes[root as usize].rounded()
    }

    fn add(sum: &mut WideFloat, term: &WideFloat) {
        *sum = *sum + *term;
    }

    fn share(&mut self, flow: &WideFloat, child: u32, sum: u32) -> WideFloat {
        let [part, whole] = [child, sum].map(|node| self.of_nodes[node as usize].rounded());
        share(*flow, part, whole)
    }

    fn share_of_free(&mut self, flow: &WideFloat, literal: Lit) -> WideFloat {
        let both = self.weighing.of_free(literal.var() as u32).rounded();
        share(*flow, self.weighing.of(literal).rounded(), both)
    }
}

impl Dnnf {
    /// For each variable and each value, the flow through its literal, if there is any.
    fn flows<F: Flow>(&self, mut arithmetic: F) -> Result<Vec<[Option<F::Number>; 2]>> {
        let mut sums = vec![[None, None]; self.variables];
        let Some(root) = self.root else { return Ok(sums) };
        let add = |sum: &mut Option<F::Number>, term: &F::Number| match sum {
            Some(sum) => F::add(sum, term),
            None => *sum = Some(term.clone()),
        };
        let is_added = |literal: &Lit| literal.value() || !F::SUBTRACTS;
        let (mut flows, mut free) = (vec![None; root as usize], vec![None; self.variables]);
        flows.push(Some(arithmetic.of_root(root)));
        while let Some(flow) = flows.pop() {
            let id = flows.len() as u32;
            self.check_at(id)?;
            let Some(flow) = flow else { continue };
            let node = self.nodes.node(id);
            for &child in node.children {
                let share = node.is_sum.then(|| arithmetic.share(&flow, child, id));
                add(&mut flows[child as usize], share.as_ref().unwrap_or(&flow));
            }
            for literal in node.literals.iter().copied().filter(is_added) {
                add(&mut sums[literal.var()][usize::from(literal.value())], &flow);
            }
            for &var in node.free {
                add(&mut free[var as usize], &flow);
            }
        }
        for (var, flow) in
            free.iter().enumerate().filter_map(|(var, flow)| Some((var, flow.as_ref()?)))
        {
            for literal in
                [false, true].map(|value| Lit::new(var, value)).into_iter().filter(is_added)
            {
                add(
                    &mut sums[var][usize::from(literal.value())],
                    &arithmetic.share_of_free(flow, literal),
                );
            }
        }
        Ok(sums)
    }

    /// For each variable, the solutions in which it is false, and those in which it is true.
    pub fn marginals(&self) -> Result<Vec<[BigUint; 2]>> {
        Ok(self
            .shared_marginals()?
            .into_iter()
            .map(|both| both.map(Arc::unwrap_or_clone))
            .collect())
    }

    /// The same, where numbers that are equal are shared.
    #[doc(hidden)]
    pub fn shared_marginals(&self) -> Result<Vec<[Arc<BigUint>; 2]>> {
        let (counts, total) = (self.counts()?, self.count()?);
        let each = 2 * size_of::<BigUint>() + total.bits() as usize / 8;
        let bytes = 2 * counts.charge.bytes()
            + (3 * self.variables + REMEMBERED.min(self.nodes.len())) * each;
        let _charge = self.limits.memory().reserve(bytes)?;
        let sums = self.flows(Exact { counts: &counts.of_nodes, products: Map::default() })?;
        let (zero, mut pairs) =
            (Arc::new(BigUint::ZERO), Map::<&BigUint, [Arc<BigUint>; 2]>::default());
        let withs = sums.iter().map(|[_, with]| with.as_ref().unwrap_or(&zero));
        Ok(withs
            .map(|with| {
                pairs
                    .entry(with)
                    .or_insert_with(|| [(&total - &**with).into(), with.clone()])
                    .clone()
            })
            .collect())
    }

    /// The same for the solutions' weights, as in [`weighted_count`](Self::weighted_count). Fails if a weight
    /// is negative.
    pub fn weighted_marginals(
        &self,
        weight: impl Fn(i32) -> WideFloat,
    ) -> Result<Vec<[WideFloat; 2]>> {
        for literal in (1..=self.variables as i32).flat_map(|var| [-var, var]) {
            require!(!weight(literal).is_negative(), "the weight of {literal} is negative");
        }
        let weighing = &self.weighing(weight);
        let weights = self.evaluate(weighing)?;
        let _charge = self.limits.memory().reserve(weights.charge.bytes())?;
        let sums = self.flows(Weighted { weighing, of_nodes: &weights.of_nodes })?;
        Ok(sums.into_iter().map(|both| both.map(Option::unwrap_or_default)).collect())
    }
}
