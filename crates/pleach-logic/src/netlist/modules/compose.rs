//! One diagram over all variables, from those of the modules.

use pleach_core::{Bdd, Diagram, Kind, Manager, NodeId, Result, Var, Zdd};

use super::{Leaf, Module, ModuleDiagrams, Modules};
use crate::netlist::{Node, Wire};

/// A node from what its variable stands for, and its children for 0 and for 1.
type MakeNode<K> = fn(&Diagram<K>, [&Diagram<K>; 2]) -> Result<Diagram<K>>;

impl ModuleDiagrams {
    /// Declares the variables in a new manager, with those of each module side by side, in the module's place.
    fn declare(&self, manager: &Manager) -> Result<Vec<Var>> {
        let (vars, mut order) = (manager.add_vars(&vec![2; self.variables])?, Vec::new());
        let mut is_placed = vec![false; self.variables];
        let mut stack = vec![Leaf::Module(self.parts.len() - 1)];
        while let Some(leaf) = stack.pop() {
            match leaf {
                Leaf::Module(module) => stack.extend(self.parts[module].leaves.iter().rev()),
                Leaf::Variable(number) => {
                    is_placed[number] = true;
                    order.push(vars[number]);
                }
            }
        }
        order.extend(vars.iter().filter(|var| !is_placed[var.index()]));
        manager.reorder(&order)?;
        Ok(vars)
    }

    fn compose<K: Kind>(&self, manager: &Manager, make: MakeNode<K>) -> Result<Diagram<K>> {
        let (vars, mut modules) = (self.declare(manager)?, Vec::<Diagram<K>>::new());
        let empty = Diagram::empty(manager);
        for part in &self.parts {
            let count = part.snapshot.node_count() + 2;
            let _charge = manager.limits().memory().reserve(count * 2 * size_of_val(&empty))?;
            let mut nodes = vec![empty.clone(); count];
            nodes[NodeId::TRUE.index()] = Diagram::all(manager, &[])?;
            for (position, leaf) in part.leaves.iter().enumerate().rev() {
                let leaf = match *leaf {
                    Leaf::Variable(number) => Diagram::literal(manager, vars[number], 1)?,
                    Leaf::Module(module) => std::mem::replace(&mut modules[module], empty.clone()),
                };
                for node in part.snapshot.level(position) {
                    let children = part.children(node).map(|child| &nodes[child.index()]);
                    nodes[node.index()] = make(&leaf, children)?;
                }
            }
            modules.push(nodes.swap_remove(part.snapshot.root().index()));
        }
        Ok(modules.pop().unwrap_or(empty))
    }

    /// The BDD of the whole function, in a new manager that then has the variables in turn.
    pub fn to_bdd(&self, manager: &Manager) -> Result<Bdd> {
        self.compose(manager, |leaf: &Bdd, [low, high]| leaf.ite(high, low))
    }
}

impl Module {
    /// Whether its gates show that no variable's becoming true can make it false.
    fn is_monotone(&self) -> bool {
        // For each node: whether it never falls as a variable rises, and whether it never rises.
        let mut trends: Vec<[bool; 2]> = Vec::new();
        let has = |trends: &[[bool; 2]], wire: Wire, trend: usize| {
            trends[wire.node()][trend ^ usize::from(wire.is_negated())]
        };
        for node in &self.gates.nodes {
            trends.push(match node {
                Node::False => [true; 2],
                Node::Variable(_) => [true, false],
                Node::And(wires) => {
                    [0, 1].map(|trend| wires.iter().all(|&wire| has(&trends, wire, trend)))
                }
                Node::Xor(_) | Node::Choice(_) => [false; 2],
            });
        }
        has(&trends, self.root, 0)
    }
}

impl Modules {
    /// The solutions whose set of true variables contains no other's, in a new manager that then has the variables in turn.
    ///
    /// Each module is false where all its variables are. So in such a solution it has either no true variable, or one of its own
    /// minimal solutions, even if there are negations.
    pub fn minimal_solutions(&self, manager: &Manager) -> Result<Zdd> {
        let minimal = self.compile_by(manager, |module, bdd| {
            let minimal = if module.is_monotone() {
                bdd.minimal_solutions_of_monotone()
            } else {
                bdd.minimal_solutions()
            };
            minimal?.snapshot()
        })?;
        minimal.compose(manager, |leaf: &Zdd, [low, high]| leaf.join(high)?.or(low))
    }
}
