//! What each literal has of the solutions, by one pass down.
//!
//! A node's *flow* is the measure of the solutions that pass through it. A product hands all of its flow to each
//! child, and a sum shares it out by its children's values.

use std::rc::Rc;

use hashbrown::hash_map::Entry;
use pleach_base::count::Count;
use pleach_base::{Map, Pooled};
use pleach_core::{BigUint, Result, WideFloat, require};
use pleach_sat::Lit;

use super::Dnnf;
use crate::measure::Weighing;

/// So many results of [`Exact`] are remembered before all are forgotten.
const REMEMBERED: usize = 16_384;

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
    products: Map<(*const BigUint, u64, u64), [Rc<BigUint>; 2]>,
    /// Those products, each value once.
    distinct: Map<Rc<BigUint>, ()>,
}

impl Exact<'_> {
    fn times(&mut self, flow: &Rc<BigUint>, part: u64, whole: u64) -> Rc<BigUint> {
        if let Some([_, product]) = self.products.get(&(Rc::as_ptr(flow), part, whole)) {
            return product.clone();
        } else if self.products.len() >= REMEMBERED {
            self.products.clear();
            self.distinct.clear();
        }
        // The first step is shared by all parts of one whole.
        let value = if part == 1 { &**flow / whole } else { &*self.times(flow, 1, whole) * part };
        let mut product = Rc::new(value);
        match self.distinct.entry(product.clone()) {
            Entry::Occupied(known) => product = known.key().clone(),
            Entry::Vacant(unknown) => drop(unknown.insert(())),
        }
        self.products.insert((Rc::as_ptr(flow), part, whole), [flow.clone(), product.clone()]);
        product
    }
}

impl Flow for Exact<'_> {
    type Number = Rc<BigUint>;

    const SUBTRACTS: bool = true;

    fn of_root(&self, root: u32) -> Rc<BigUint> {
        Rc::new(self.counts[root as usize].clone().into())
    }

    fn add(sum: &mut Rc<BigUint>, term: &Rc<BigUint>) {
        *Rc::make_mut(sum) += &**term;
    }

    fn share(&mut self, flow: &Rc<BigUint>, child: u32, sum: u32) -> Rc<BigUint> {
        let [part, whole] = [child, sum].map(|node| &self.counts[node as usize]);
        match (part.as_word(), whole.as_word()) {
            (Some(part), Some(whole)) if flow.bits() > 64 => self.times(flow, part, whole),
            _ => (&**flow / BigUint::from(whole.clone()) * BigUint::from(part.clone())).into(),
        }
    }

    fn share_of_free(&mut self, flow: &Rc<BigUint>, _: Lit) -> Rc<BigUint> {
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
        let pooled = self.pooled_marginals()?;
        Ok((0..self.variables)
            .map(|var| [0, 1].map(|value| pooled[2 * var + value].clone()))
            .collect())
    }

    /// The same in one list.
    #[doc(hidden)]
    pub fn pooled_marginals(&self) -> Result<Pooled<BigUint>> {
        let (counts, total) = (self.counts()?, self.count()?);
        let each = 2 * size_of::<BigUint>() + total.bits() as usize / 8;
        let numbers = 3 * self.variables + 2 * REMEMBERED.min(self.nodes.len());
        let _charge = self.limits.memory().reserve(2 * counts.charge.bytes() + numbers * each)?;
        let mut exact =
            Exact { counts: &counts.of_nodes, products: Map::default(), distinct: Map::default() };
        exact.products.reserve(REMEMBERED.min(self.nodes.len()));
        exact.distinct.reserve(REMEMBERED.min(self.nodes.len()));
        let sums = self.flows(exact)?;
        let (zero, mut pooled) = (BigUint::ZERO, Pooled::default());
        let (mut by_address, mut by_value) =
            (Map::<*const BigUint, u32>::default(), Map::<&BigUint, u32>::default());
        for [_, with] in &sums {
            let with = with.as_deref().unwrap_or(&zero);
            let add_pair = || {
                pooled.values.extend([&total - with, with.clone()]);
                pooled.values.len() as u32 - 2
            };
            let first = *by_address
                .entry(with)
                .or_insert_with(|| *by_value.entry(with).or_insert_with(add_pair));
            pooled.places.extend([first, first + 1]);
        }
        Ok(pooled)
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
