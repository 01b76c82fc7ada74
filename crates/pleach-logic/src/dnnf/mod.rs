//! Decision-DNNF: the record of a counting search, which answers every question in time for its size.

mod cheapest;
mod convert;
mod gates;
mod marginals;
mod nodes;
mod overlap;
mod walk;

use std::sync::{Arc, OnceLock};

pub use convert::{from_diagram, to_diagram};
pub use gates::{Gate, GateReader, Wire, for_each_gate};
pub(crate) use nodes::{Classes, Recorder};
use nodes::{Node, Nodes};
pub use overlap::overlapping_sum;
use pleach_base::Semiring;
use pleach_base::count::Count;
use pleach_core::{BigUint, Charge, Limits, Result, WideFloat, require};
use pleach_sat::Lit;

use crate::measure::{Counting, Measure, Weighing};

/// The solutions of a formula as a graph of decisions and of products of independent parts. Unlike a
/// diagram it follows no one order of the variables, so it can be far smaller.
///
/// Its variables are `1..=n`, and a negative number is a negated one, as in a [`Cnf`](crate::Cnf). A solution
/// has variable 1 first. It keeps the limits that it was made under, and its clones and iterators share it.
///
/// ```
/// # use pleach_core::Manager;
/// # use pleach_logic::Cnf;
/// let mut cnf = Cnf::new(3)?;
/// cnf.add_clause(&[1, -2])?;
/// let dnnf = cnf.to_dnnf(&Manager::new())?;
/// assert_eq!(dnnf.count()?, 6u8.into());
/// assert!(dnnf.assuming(&[2])?.solutions().all(|solution| solution[0]));
/// # Ok::<(), pleach_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Dnnf {
    nodes: Arc<Nodes>,
    /// It has every variable. There is none if there is no solution.
    root: Option<u32>,
    variables: usize,
    limits: Limits,
    counts: Arc<OnceLock<Values<Count>>>,
}

/// A value for each node.
struct Values<T> {
    of_nodes: Vec<T>,
    charge: Charge,
}

impl std::fmt::Debug for Dnnf {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Dnnf").field("variables", &self.variables).finish_non_exhaustive()
    }
}

impl Dnnf {
    /// The number of variables.
    pub fn variable_count(&self) -> usize {
        self.variables
    }

    /// The number of decisions and products.
    pub fn node_count(&self) -> usize {
        self.reached().into_iter().filter(|&is_reached| is_reached).count()
    }

    /// Whether the root leads to each node.
    fn reached(&self) -> Vec<bool> {
        let mut reached = vec![false; self.nodes.len()];
        for node in (0..self.nodes.len() as u32).rev() {
            reached[node as usize] |= Some(node) == self.root;
            if reached[node as usize] {
                for &child in self.nodes.node(node).children {
                    reached[child as usize] = true;
                }
            }
        }
        reached
    }

    #[inline]
    fn check_at(&self, node: u32) -> Result<()> {
        if node.is_multiple_of(256) { self.limits.check() } else { Ok(()) }
    }

    /// A value for each node, from the node and the values before it. `bytes` is what one has allocated.
    fn upwards<T>(
        &self,
        bytes: fn(&T) -> usize,
        mut value: impl FnMut(Node<'_>, &[T]) -> Result<T>,
    ) -> Result<Values<T>> {
        let mut charge = self.limits.memory().reserve(self.nodes.len() * size_of::<T>())?;
        let mut of_nodes = Vec::with_capacity(self.nodes.len());
        for node in 0..self.nodes.len() as u32 {
            self.check_at(node)?;
            charge.add(bytes(of_nodes.push_mut(value(self.nodes.node(node), &of_nodes)?)))?;
        }
        Ok(Values { of_nodes, charge })
    }

    fn evaluate<M: Measure>(&self, measure: &M) -> Result<Values<M::Value>> {
        self.upwards(M::heap_bytes, |node, values| {
            let children = node.children.iter().map(|&child| &values[child as usize]);
            if node.is_sum {
                measure.sum(children)
            } else {
                measure.product(node.literals, node.free, children)
            }
        })
    }

    fn counts(&self) -> Result<&Values<Count>> {
        if let Some(counts) = self.counts.get() {
            return Ok(counts);
        }
        let counts = self.evaluate(&Counting)?;
        Ok(self.counts.get_or_init(|| counts))
    }

    /// The exact number of solutions.
    pub fn count(&self) -> Result<BigUint> {
        let Some(root) = self.root else { return Ok(BigUint::ZERO) };
        Ok(self.counts()?.of_nodes[root as usize].clone().into())
    }

    fn weighing(&self, weight: impl Fn(i32) -> WideFloat) -> Weighing {
        let both = |var: i32| [weight(-var).into(), weight(var).into()];
        Weighing::new((1..=self.variables as i32).map(both))
    }

    /// The sum over the solutions of the product of `weight(literal)`. Where the two weights of each variable
    /// add up to 1, that is the chance of a solution.
    pub fn weighted_count(&self, weight: impl Fn(i32) -> WideFloat) -> Result<WideFloat> {
        Ok(self.weigh(&self.weighing(weight))?.rounded())
    }

    pub(crate) fn weigh<S: Semiring + PartialEq>(&self, weighing: &Weighing<S>) -> Result<S> {
        let mut weights = self.evaluate(weighing)?.of_nodes;
        Ok(self.root.map_or(S::ZERO, |root| weights.swap_remove(root as usize)))
    }

    /// The decision-DNNF of only the solutions that have these literals.
    pub fn assuming(&self, literals: &[i32]) -> Result<Self> {
        let mut is_assumed = vec![false; 2 * self.variables];
        for &literal in literals {
            let (variable, last) = (literal.unsigned_abs() as usize, self.variables);
            require!((1..=last).contains(&variable), "{literal} is not a literal of 1 to {last}");
            is_assumed[Lit::from_dimacs(literal).index()] = true;
        }
        let recorder = Recorder::new(&self.limits);
        let (mut fixed, mut free, mut children) = (Vec::new(), Vec::new(), Vec::new());
        let copy = |node: Node<'_>, copies: &[Option<u32>]| {
            children.clear();
            children.extend(node.children.iter().filter_map(|&child| copies[child as usize]));
            if node.is_sum && children.len() > 1 {
                return recorder.sum(children.iter()).map(Some);
            } else if node.is_sum {
                return Ok(children.first().copied());
            }
            fixed.clear();
            fixed.extend(node.literals);
            free.clear();
            for &var in node.free {
                let both = [false, true].map(|value| Lit::new(var as usize, value));
                match both.into_iter().find(|literal| is_assumed[literal.index()]) {
                    Some(literal) => fixed.push(literal),
                    None => free.push(var),
                }
            }
            let is_possible = |literal: &Lit| !is_assumed[(!*literal).index()];
            if children.len() < node.children.len() || !fixed.iter().all(is_possible) {
                return Ok(None);
            }
            recorder.product(&fixed, &free, children.iter()).map(Some)
        };
        let copies = self.upwards(|_| 0, copy)?.of_nodes;
        Ok(recorder.finish(self.variables, self.root.and_then(|root| copies[root as usize])))
    }
}
