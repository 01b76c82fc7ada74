//! A solution as a walk from the root, which makes a choice at each sum and each free variable.

use pleach_base::Odometer;
use pleach_core::{BigUint, Result, uniform_below};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::Dnnf;

/// Where a walk has a choice. Earlier choices decide which forks it meets, and in which order.
#[derive(Clone, Copy)]
pub(super) enum Fork<'a> {
    /// A node, and its children.
    Sum(u32, &'a [u32]),
    /// Way 1 makes this variable true.
    Free(u32),
}

impl Fork<'_> {
    pub(super) fn ways(self) -> usize {
        match self {
            Self::Sum(_, children) => children.len(),
            Self::Free(_) => 2,
        }
    }
}

impl Dnnf {
    pub(super) fn walk(&self, root: u32, mut choose: impl FnMut(Fork<'_>) -> usize) -> Vec<bool> {
        let (mut solution, mut stack) = (vec![false; self.variables], vec![root]);
        while let Some(id) = stack.pop() {
            let node = self.nodes.node(id);
            if node.is_sum {
                stack.push(node.children[choose(Fork::Sum(id, node.children))]);
                continue;
            }
            for literal in node.literals {
                solution[literal.var()] = literal.value();
            }
            for &var in node.free {
                solution[var as usize] = choose(Fork::Free(var)) == 1;
            }
            stack.extend(node.children);
        }
        solution
    }

    /// Every solution, each found only when it is asked for.
    pub fn solutions(&self) -> impl Iterator<Item = Vec<bool>> + use<> {
        let (dnnf, mut odometer) = (self.clone(), Odometer::default());
        std::iter::from_fn(move || {
            let root = dnnf.root.filter(|_| odometer.start())?;
            Some(dnnf.walk(root, |fork| {
                odometer.way(|last| {
                    Some(last.map_or(0, |way| way + 1)).filter(|&way| way < fork.ways())
                })
            }))
        })
    }

    /// Solutions without end, each drawn independently and exactly uniformly, or none if there is none. The
    /// same seed gives the same ones from the same decision-DNNF.
    pub fn samples(&self, seed: u64) -> Result<impl Iterator<Item = Vec<bool>> + use<>> {
        self.counts()?;
        let (dnnf, mut rng) = (self.clone(), Pcg64Mcg::seed_from_u64(seed));
        Ok(std::iter::from_fn(move || {
            let counts = &dnnf.counts.get()?.of_nodes;
            let count = |node: u32| BigUint::from(counts[node as usize].clone());
            Some(dnnf.walk(dnnf.root?, |fork| {
                let Fork::Sum(node, children) = fork else { return rng.random::<bool>().into() };
                let (mut rank, mut way) = (uniform_below(&count(node), &mut rng), 0);
                while way + 1 < children.len() {
                    let below = count(children[way]);
                    if rank < below {
                        break;
                    }
                    (rank, way) = (rank - below, way + 1);
                }
                way
            }))
        }))
    }
}
