//! The BDDs of a netlist's wires, gate by gate.

use std::cmp::Reverse;

use pleach_core::{Bdd, Error, Manager, Result, Var};
use pleach_frontier::Order;

use super::{Gates, Node, Wire};

/// The trial of an order may make so many nodes, and so many more for each gate.
const TRIAL_NODES: usize = 10_000;
const TRIAL_NODES_PER_GATE: usize = 4;

/// A trial conjoins so many operands in turn. In a bad order each rebuilds the result, so a whole wide gate would take quadratic
/// time.
const GROUP: usize = 16;

/// The conjunction of some operands, under their own limit on nodes.
fn conjoin_in_groups(operands: &[Bdd]) -> Result<Bdd> {
    if operands.len() <= GROUP {
        return operands[1..]
            .iter()
            .try_fold(operands[0].clone(), |all, operand| operand.and(&all));
    }
    let (first, second) = operands.split_at(operands.len() / 2);
    conjoin_in_groups(first)?.and(&conjoin_in_groups(second)?)
}

/// Builds gates as they are asked for, and drops each once all that use it are built.
pub(super) struct Builder<'a> {
    gates: &'a Gates,
    manager: &'a Manager,
    vars: &'a [Var],
    built: Vec<Option<Bdd>>,
    uses: Vec<u32>,
    done: usize,
    total: usize,
    /// It gives up once the manager has more nodes than this.
    most_nodes: Option<usize>,
    /// Each gate is cut down to these assignments.
    pub(super) care: Option<Bdd>,
}

impl<'a> Builder<'a> {
    /// Each of the roots may then be taken once.
    pub(super) fn new(
        gates: &'a Gates,
        manager: &'a Manager,
        vars: &'a [Var],
        roots: &[Wire],
    ) -> Self {
        let uses = gates.uses(roots.iter().copied());
        let total = uses.iter().filter(|&&uses| uses > 0).count();
        let built = vec![None; uses.len()];
        Self { gates, manager, vars, built, uses, done: 0, total, most_nodes: None, care: None }
    }

    /// The function of a wire that is built.
    fn take(&mut self, wire: Wire) -> Result<Bdd> {
        let (node, budget) = (wire.node(), self.manager.limits().budget());
        self.uses[node] -= 1;
        let built =
            if self.uses[node] == 0 { self.built[node].take() } else { self.built[node].clone() };
        let built = built.expect("operands are built first");
        let built = if wire.is_negated() { built.not()? } else { built }.within(&budget);
        Ok(self.most_nodes.map_or_else(|| built.clone(), |most| built.with_node_limit(most)))
    }

    fn make(&mut self, node: &Node) -> Result<Bdd> {
        let operands =
            node.operands().iter().map(|&wire| self.take(wire)).collect::<Result<Vec<_>>>()?;
        match (node, &operands[..]) {
            (Node::False, _) => Ok(self.manager.constant(false)),
            (Node::Variable(number), _) => Bdd::literal(self.manager, self.vars[*number], 1),
            (Node::Xor(_), [a, b]) => a.xor(b),
            (Node::Choice(_), [a, b, c]) => a.ite(b, c),
            (_, [a, b]) => a.and(b),
            _ if self.most_nodes.is_some() => conjoin_in_groups(&operands),
            _ => Bdd::and_all(self.manager, operands),
        }
    }

    pub(super) fn build(&mut self, root: Wire) -> Result<Bdd> {
        let mut stack = vec![root.node()];
        while let Some(&node) = stack.last() {
            if self.built[node].is_none() {
                let (gate, before) = (&self.gates.nodes[node], stack.len());
                let operands = gate.operands().iter().map(|wire| wire.node()).rev();
                stack.extend(operands.filter(|&operand| self.built[operand].is_none()));
                if stack.len() > before {
                    continue;
                }
                let made = self.make(gate)?;
                let is_variable = matches!(gate, Node::Variable(_));
                self.built[node] = Some(if is_variable { made } else { self.cut_down(made)? });
                self.done += 1;
                if let Some(most) = self.most_nodes
                    && self.manager.stats().nodes > most
                {
                    return Err(Error::too_large("nodes", most as u64));
                }
                self.manager.limits().report("building", self.done, self.total);
            }
            stack.pop();
        }
        let built = self.take(root)?;
        self.cut_down(built)
    }

    fn cut_down(&self, function: Bdd) -> Result<Bdd> {
        self.care.as_ref().map_or_else(|| Ok(function.clone()), |care| function.and(care))
    }
}

/// Less is better: the gates that are built before the nodes of a trial are spent, and the nodes that it made.
type Rank = (Reverse<usize>, usize);

impl Gates {
    fn try_order(&self, manager: &Manager, roots: &[Wire], order: &[Var]) -> Result<Rank> {
        let scratch = manager.sibling();
        let vars = scratch.add_vars(&vec![2; self.variables])?;
        scratch.reorder(order)?;
        let mut builder = Builder::new(self, &scratch, &vars, roots);
        builder.most_nodes = Some(TRIAL_NODES + TRIAL_NODES_PER_GATE * builder.total);
        match roots.iter().try_for_each(|&root| builder.build(root).map(drop)) {
            Ok(()) | Err(Error::TooLarge { .. }) => {
                Ok((Reverse(builder.done), scratch.stats().nodes))
            }
            Err(error) => Err(error),
        }
    }

    /// Declares the variables in a new manager. In the automatic order, it is left reordering by itself.
    pub(super) fn declare(
        &self,
        manager: &Manager,
        roots: &[Wire],
        order: Order,
    ) -> Result<Vec<Var>> {
        let vars = manager.add_vars(&vec![2; self.variables])?;
        if order == Order::Auto {
            // Outputs share more where what they have in common is at the bottom, but one alone may do better the
            // other way round.
            let forward = Vec::from_iter(self.static_order(roots).into_iter().map(|at| vars[at]));
            let backward = Vec::from_iter(forward.iter().rev().copied());
            let is_backward = self.try_order(manager, roots, &backward)?
                < self.try_order(manager, roots, &forward)?;
            manager.reorder(if is_backward { &backward } else { &forward })?;
            manager.set_auto_reorder(true);
        }
        Ok(vars)
    }

    /// The functions of `roots`, in a new manager that then has the variables in turn.
    pub fn compile(&self, manager: &Manager, roots: &[Wire], order: Order) -> Result<Vec<Bdd>> {
        let vars = self.declare(manager, roots, order)?;
        let mut builder = Builder::new(self, manager, &vars, roots);
        let built = roots.iter().map(|&root| builder.build(root)).collect();
        manager.set_auto_reorder(false);
        built
    }

    /// An assignment that makes one of the wires 1, unless none can be. `manager` is new.
    pub fn find_solution(&self, manager: &Manager, wires: &[Wire]) -> Result<Option<Vec<bool>>> {
        let vars = self.declare(manager, wires, Order::Auto)?;
        let mut builder = Builder::new(self, manager, &vars, wires);
        for &wire in wires {
            if let Some(values) = builder.build(wire)?.solution() {
                return Ok(Some(values.iter().map(|&value| value == 1).collect()));
            }
        }
        Ok(None)
    }
}
