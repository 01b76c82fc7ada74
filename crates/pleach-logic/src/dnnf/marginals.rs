//! What each literal has of the solutions, by one pass down.
//!
//! A node's *flow* is the measure of the solutions that pass through it. A product hands all of its flow to each
//! child, and a sum shares it out by its children's values.

use pleach_base::Semiring;
use pleach_core::{BigUint, Result, WideFloat, require};
use pleach_sat::Lit;

use super::Dnnf;
use crate::measure::Weighing;

/// The arithmetic of flows.
trait Flow {
    type Number: Semiring + PartialEq;

    /// Whether only the true literals are added up, as the others can be had by an exact subtraction. Where at most one of many
    /// variables is true, they are far fewer.
    const SUBTRACTS: bool;

    fn of_node(&self, node: u32) -> Self::Number;

    /// `flow` times `part` over `whole`, where `flow` is a multiple of `whole`.
    fn share(flow: &Self::Number, part: &Self::Number, whole: &Self::Number) -> Self::Number;

    /// What a literal has of the flow in which its variable is free.
    fn share_of_free(&self, flow: &Self::Number, literal: Lit) -> Self::Number;
}

struct Exact<'a>(&'a [pleach_base::count::Count]);

impl Flow for Exact<'_> {
    type Number = BigUint;

    const SUBTRACTS: bool = true;

    fn of_node(&self, node: u32) -> BigUint {
        self.0[node as usize].clone().into()
    }

    fn share(flow: &BigUint, part: &BigUint, whole: &BigUint) -> BigUint {
        flow / whole * part
    }

    fn share_of_free(&self, flow: &BigUint, _: Lit) -> BigUint {
        flow >> 1
    }
}

struct Weighted<'a> {
    weighing: &'a Weighing,
    of_nodes: &'a [pleach_core::FineFloat],
}

impl Flow for Weighted<'_> {
    type Number = WideFloat;

    const SUBTRACTS: bool = false;

    fn of_node(&self, node: u32) -> WideFloat {
        self.of_nodes[node as usize].rounded()
    }

    fn share(flow: &WideFloat, part: &WideFloat, whole: &WideFloat) -> WideFloat {
        if *whole == WideFloat::default() { *whole } else { *flow / *whole * *part }
    }

    fn share_of_free(&self, flow: &WideFloat, literal: Lit) -> WideFloat {
        let both = self.weighing.of_free(literal.var() as u32).rounded();
        Self::share(flow, &self.weighing.of(literal).rounded(), &both)
    }
}

impl Dnnf {
    fn flows<F: Flow>(&self, arithmetic: &F) -> Result<Vec<[F::Number; 2]>> {
        let zero = F::Number::ZERO;
        let mut sums = vec![[zero.clone(), zero.clone()]; self.variables];
        let Some(root) = self.root else { return Ok(sums) };
        let (mut flows, mut free) =
            (vec![zero.clone(); root as usize], vec![zero.clone(); self.variables]);
        flows.push(arithmetic.of_node(root));
        while let Some(flow) = flows.pop() {
            let id = flows.len() as u32;
            self.check_at(id)?;
            if flow == zero {
                continue;
            }
            let node = self.nodes.node(id);
            for &child in node.children {
                let share = || F::share(&flow, &arithmetic.of_node(child), &arithmetic.of_node(id));
                flows[child as usize].add(node.is_sum.then(share).as_ref().unwrap_or(&flow));
            }
            for literal in node.literals.iter().filter(|literal| literal.value() || !F::SUBTRACTS) {
                sums[literal.var()][usize::from(literal.value())].add(&flow);
            }
            for &var in node.free {
                free[var as usize].add(&flow);
            }
        }
        for (var, (sums, flow)) in
            sums.iter_mut().zip(&free).enumerate().filter(|(_, (_, flow))| **flow != zero)
        {
            for (sum, value) in sums.iter_mut().zip([false, true]) {
                sum.add(&arithmetic.share_of_free(flow, Lit::new(var, value)));
            }
        }
        Ok(sums)
    }

    /// For each variable, the solutions in which it is false, and those in which it is true.
    pub fn marginals(&self) -> Result<Vec<[BigUint; 2]>> {
        let counts = self.counts()?;
        let each = size_of::<BigUint>() + self.count()?.bits() as usize / 8;
        let _charge =
            self.limits.memory().reserve(2 * counts.charge.bytes() + 3 * self.variables * each)?;
        let (mut sums, total) = (self.flows(&Exact(&counts.of_nodes))?, self.count()?);
        for [without, with] in &mut sums {
            *without = &total - &*with;
        }
        Ok(sums)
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
        self.flows(&Weighted { weighing, of_nodes: &weights.of_nodes })
    }
}
