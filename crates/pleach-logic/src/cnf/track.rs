//! A core in one order of its variables, with a private manager to build it in.

use pleach_core::{Bdd, Limits, Manager, Result, Var, sweeping_sibling};
use pleach_frontier::Order;
use pleach_frontier::order::Hypergraph;

use super::Core;

/// The diagram of a core, in a manager of its own.
pub(crate) struct Built {
    /// Over exactly the core's variables.
    pub(crate) diagram: Bdd,
    /// The original number of each level's variable.
    pub(crate) variables: Vec<usize>,
}

type Heuristic = fn(&Hypergraph, &Limits) -> Result<Vec<u32>>;

pub(super) struct Track {
    pub(super) manager: Manager,
    pub(super) vars: Vec<Var>,
    pub(super) core: Core,
}

impl Track {
    /// In the core's own order for [`Order::Input`], and else in that of the heuristic.
    pub(super) fn new(
        manager: &Manager,
        core: &Core,
        order: Order,
        heuristic: Heuristic,
    ) -> Result<Self> {
        manager.limits().report("ordering", 0, 0);
        let order = match order {
            Order::Input => (0..core.variables.len() as u32).collect(),
            _ => heuristic(&core.hypergraph(), manager.limits())?,
        };
        Self::in_order(manager, core, &order)
    }

    pub(super) fn in_order(manager: &Manager, core: &Core, order: &[u32]) -> Result<Self> {
        let manager = sweeping_sibling(manager);
        Ok(Self {
            vars: manager.add_vars(&vec![2; order.len()])?,
            manager,
            core: core.reordered(order),
        })
    }

    pub(super) fn built(&self, diagram: &Bdd) -> Built {
        let diagram = diagram.within(&self.manager.limits().budget());
        Built { diagram, variables: self.core.variables.clone() }
    }
}
