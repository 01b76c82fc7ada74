//! A BDD as a sum of products.

use std::fmt;

use num_bigint::BigUint;
use pleach_base::{Result, require};

use super::{Bdd, NodeId};
use crate::apply::{Choice, CubeGraph, CubeId};
use crate::var::Var;

/// What is still to be listed: some cubes, after so many literals of the last one and perhaps one more.
struct Pending {
    cubes: CubeId,
    shared: usize,
    literal: Option<(Var, u32)>,
}

/// Cubes, each as the values of some variables from the top down. It owns what it needs.
#[must_use]
pub struct Cubes {
    graph: CubeGraph,
    pending: Vec<Pending>,
    last: Vec<(Var, u32)>,
}

impl fmt::Debug for Cubes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cubes({})", self.total())
    }
}

impl Cubes {
    fn new(graph: CubeGraph) -> Self {
        let pending = vec![Pending { cubes: graph.root, shared: 0, literal: None }];
        Self { graph, pending, last: Vec::new() }
    }

    /// How many there are from the first on, found without listing them.
    pub fn total(&self) -> BigUint {
        let mut counts = vec![BigUint::ZERO, BigUint::from(1u8)];
        for choice in &self.graph.choices {
            counts.push(choice.ways.iter().map(|way| &counts[way.0]).sum());
        }
        counts.swap_remove(self.graph.root.0)
    }
}

impl Iterator for Cubes {
    type Item = Vec<(Var, u32)>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let Pending { cubes, shared, literal } = self.pending.pop()?;
            self.last.truncate(shared);
            self.last.extend(literal);
            if cubes == CubeId::EMPTY {
                return Some(self.last.clone());
            } else if cubes != CubeId::NONE {
                let Choice { var, ways } = self.graph.choices[cubes.0 - 2];
                let literals = [Some((var, 0)), Some((var, 1)), None];
                for (cubes, literal) in ways.into_iter().zip(literals).rev() {
                    self.pending.push(Pending { cubes, shared: self.last.len(), literal });
                }
            }
        }
    }
}

impl Bdd {
    /// The paths to true, as cubes that share no solution.
    #[doc(alias = "paths")]
    pub fn cubes(&self) -> Result<Cubes> {
        let (snapshot, memory) = (self.snapshot()?, self.manager.limits().memory());
        let mut graph = CubeGraph::new(memory);
        graph.charge.set(snapshot.node_count() * (size_of::<Choice>() + size_of::<CubeId>()))?;
        let mut ids = vec![CubeId::NONE; snapshot.node_count() + 2];
        ids[NodeId::TRUE.index()] = CubeId::EMPTY;
        for (position, &var) in snapshot.variables().iter().enumerate().rev() {
            for node in snapshot.level(position) {
                let mut ways = [CubeId::NONE; 3];
                for (value, child) in snapshot.edges(node) {
                    ways[value as usize] = ids[child.index()];
                }
                ids[node.index()] = graph.add(Choice { var, ways });
            }
        }
        graph.root = ids[snapshot.root().index()];
        Ok(Cubes::new(graph))
    }

    /// Cubes that together are this function. None can be left out, and none can lose a literal.
    #[doc(alias("isop", "dnf"))]
    pub fn cover(&self) -> Result<Cubes> {
        self.cover_within(self)
    }

    /// Like [`cover`](Self::cover), but the cubes may have any other solutions of `upper` too. Fails unless this
    /// function implies that one.
    pub fn cover_within(&self, upper: &Self) -> Result<Cubes> {
        require!(self.is_subset(upper)?, "the function does not imply its upper bound");
        let graph =
            self.manager.inspect(|applier| applier.cover(self.root.edge(), upper.root.edge()));
        graph.map(Cubes::new)
    }
}
