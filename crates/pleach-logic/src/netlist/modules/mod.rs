//! One function of gates, such as a fault tree, as its modules.
//!
//! A *module* is a gate whose variables occur nowhere else. To the gates above it, it is one variable, so each module gets a BDD
//! of its own, in an order of its own.

mod chances;
mod compose;
mod order;
mod split;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

pub use chances::Influence;
use pleach_base::{Race, job};
use pleach_core::{Bdd, Charge, Limits, Manager, NodeId, Result, Snapshot, Var};
use pleach_frontier::Order;
use split::Visits;

use super::build::Builder;
use super::{Gates, Wire};

/// A module of up to so many gates and variables is built at once in any order.
const SMALL: usize = 32;

/// The steps that the most promising order gets before the others start: about 100 ms. The others then each have this share of
/// the work, as the order that looks best is seldom ten times slower than the best.
const HEAD_START: f64 = 20_000_000.0;
const RIVAL_SHARE: f64 = 0.25;

/// So many fixed orders race. Beside them runs one builder that reorders as it goes.
const RACING_ORDERS: usize = 2;

/// What a variable of a module stands for.
#[derive(Clone, Copy, Debug)]
enum Leaf {
    Variable(usize),
    /// An earlier one. It is false where all variables are.
    Module(usize),
}

struct Module {
    gates: Gates,
    root: Wire,
    leaves: Vec<Leaf>,
}

/// The modules of a function. The last is the function itself.
pub struct Modules {
    modules: Vec<Module>,
    variables: usize,
    _charge: Charge,
}

/// A diagram of one module, and what each of its positions stands for.
struct Part {
    snapshot: Snapshot,
    leaves: Vec<Leaf>,
}

/// A diagram for each module.
pub struct ModuleDiagrams {
    parts: Vec<Part>,
    variables: usize,
}

impl Gates {
    /// The BDD of `root` with the variables in this order, in a new manager. `care` gives the assignments that it is cut down to.
    fn build_in_order(
        &self,
        manager: &Manager,
        root: Wire,
        order: &[usize],
        care: Option<Care<'_>>,
    ) -> Result<Bdd> {
        let vars = manager.add_vars(&vec![2; self.variables])?;
        manager.reorder(&Vec::from_iter(order.iter().map(|&number| vars[number])))?;
        let mut builder = Builder::new(self, manager, &vars, &[root]);
        builder.care = care.map(|care| care(manager, &vars)).transpose()?;
        builder.build(root)
    }

    /// The BDD of only those solutions of `root` that `care` has, in a new manager that then has the variables in turn. Each gate
    /// is cut down to them, so a function that is too large can still be built for its smallest solutions.
    pub fn compile_within(&self, manager: &Manager, root: Wire, care: Care<'_>) -> Result<Bdd> {
        let _charge = manager.limits().memory().reserve(self.rewriting_bytes())?;
        let (gates, root) = self.modularised(root);
        gates.build_in_order(manager, root, &gates.promising_orders(root)[0], Some(care))
    }
}

/// Gives some assignments to the variables of a manager.
type Care<'a> = &'a dyn Fn(&Manager, &[Var]) -> Result<Bdd>;

impl Module {
    fn build(&self, limits: &Manager) -> Result<Bdd> {
        let Self { gates, root, .. } = self;
        let in_order =
            |order: &[usize]| gates.build_in_order(&limits.sibling(), *root, order, None);
        if gates.size() <= SMALL || gates.size() == gates.variables + 2 {
            return in_order(&gates.static_order(&[*root]));
        }
        let orders = gates.promising_orders(*root);
        std::thread::scope(|scope| {
            let mut race = Race::of_steppers(limits.limits().memory());
            race.enter(job(scope, || in_order(&orders[0])), 1.0).head_start = HEAD_START;
            for order in orders.iter().take(RACING_ORDERS).skip(1) {
                race.enter(job(scope, || in_order(order)), RIVAL_SHARE);
            }
            let reordering =
                || Ok(gates.compile(&limits.sibling(), &[*root], Order::Auto)?.remove(0));
            race.enter(job(scope, reordering), RIVAL_SHARE);
            race.run()
        })
    }
}

impl Modules {
    /// Those of the function `root`.
    pub fn of(gates: &Gates, root: Wire, limits: &Limits) -> Result<Self> {
        let _charge = limits.memory().reserve(gates.rewriting_bytes())?;
        let (gates, root) = gates.modularised(root);
        let is_module = Visits::of(&gates, root).is_module;
        let at_zero = gates.simulate(&vec![0; gates.variables]);
        let at_zero = |node: usize| at_zero[node] != 0;
        let (mut modules, mut wires) = (Vec::new(), vec![Wire::FALSE; gates.size()]);
        let mut as_leaves =
            Vec::from_iter((0..gates.size()).map(|node| Leaf::Variable(node.max(1) - 1)));
        let is_inner_module = |&node: &usize| is_module[node] && node != root.node();
        let inner_modules = (1 + gates.variables..gates.size()).filter(is_inner_module);
        for top in inner_modules.map(|node| Wire::of(node) ^ at_zero(node)).chain([root]) {
            let is_leaf = |node: usize| {
                node > 0 && (node <= gates.variables || (is_module[node] && node != top.node()))
            };
            let (mut members, mut stack) = (BTreeSet::new(), vec![top.node()]);
            while let Some(node) = stack.pop() {
                if members.insert(node) && !is_leaf(node) {
                    stack.extend(gates.nodes[node].operands().iter().map(|wire| wire.node()));
                }
            }
            let (leaves, inner): (Vec<_>, Vec<_>) =
                members.iter().partition(|&&node| is_leaf(node));
            let mut of_module = Gates::new(leaves.len());
            for (number, &node) in leaves.iter().enumerate() {
                wires[node] = of_module.variable(number) ^ at_zero(node);
            }
            for node in inner {
                wires[node] = of_module.add_moved(&gates.nodes[node], &wires);
            }
            let leaves = leaves.into_iter().map(|node: usize| as_leaves[node]).collect();
            as_leaves[top.node()] = Leaf::Module(modules.len());
            modules.push(Module { gates: of_module, root: top.moved(&wires), leaves });
        }
        Ok(Self { modules, variables: gates.variables, _charge })
    }

    fn compile_by(
        &self,
        limits: &Manager,
        finish: fn(&Module, Bdd) -> Result<Snapshot>,
    ) -> Result<ModuleDiagrams> {
        let mut parts = Vec::new();
        for module in &self.modules {
            let snapshot = finish(module, module.build(limits)?)?;
            let leaves = snapshot.variables().iter().map(|var| module.leaves[var.index()]);
            parts.push(Part { leaves: leaves.collect(), snapshot });
        }
        Ok(ModuleDiagrams { parts, variables: self.variables })
    }

    /// The BDD of each.
    pub fn compile(&self, limits: &Manager) -> Result<ModuleDiagrams> {
        self.compile_by(limits, |_, bdd| bdd.snapshot())
    }
}

impl Part {
    /// The children of a node for 0 and for 1.
    #[inline]
    fn children(&self, node: NodeId) -> [NodeId; 2] {
        let mut children = [NodeId::FALSE; 2];
        for (value, child) in self.snapshot.edges(node) {
            children[value as usize] = child;
        }
        children
    }
}
