//! The chance that a function is true, and how that depends on each variable.
//!
//! Each node has both its chance of being false and that of being true, so nothing is ever subtracted from 1.

use pleach_base::{Buffer, RangeSums};
use pleach_core::{Limits, NodeId, Result, WideFloat};

use super::{Leaf, ModuleDiagrams, Part};

/// The chances of 0 and of 1.
type Chances = [WideFloat; 2];

/// How the chance of a solution depends on one Boolean.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Influence {
    /// That chance where the Boolean is known to be 0, and where it is known to be 1.
    pub given: [WideFloat; 2],
    /// The second less the first. It can have more right digits than their difference would.
    pub slope: WideFloat,
}

fn mix(chances: Chances, outcomes: [WideFloat; 2]) -> WideFloat {
    chances[0] * outcomes[0] + chances[1] * outcomes[1]
}

/// How much more likely the second is to be true than the first, from whichever of their chances are the smaller.
fn rise([low, high]: [Chances; 2]) -> WideFloat {
    if (low[1] - low[0]).is_negative() { high[1] - low[1] } else { low[0] - high[0] }
}

/// The chances of a module's leaves, by their positions, and of its nodes.
struct Evaluated {
    leaves: Vec<Chances>,
    nodes: Buffer<Chances>,
    root: Chances,
}

impl Part {
    fn evaluate(&self, leaves: Vec<Chances>, limits: &Limits) -> Result<Evaluated> {
        let mut nodes = Buffer::new(limits.memory());
        nodes.reset(self.snapshot.node_count() + 2)?;
        nodes[NodeId::FALSE.index()] = [WideFloat::ONE, WideFloat::ZERO];
        nodes[NodeId::TRUE.index()] = [WideFloat::ZERO, WideFloat::ONE];
        for (position, &leaf) in leaves.iter().enumerate().rev() {
            limits.spend(4 * self.snapshot.level(position).len())?;
            for node in self.snapshot.level(position) {
                let [low, high] = self.children(node).map(|child| nodes[child.index()]);
                nodes[node.index()] = [0, 1].map(|value| mix(leaf, [low[value], high[value]]));
            }
        }
        Ok(Evaluated { root: nodes[self.snapshot.root().index()], leaves, nodes })
    }

    /// The influence of each leaf, from that of the module.
    fn influences(
        &self,
        module: Influence,
        Evaluated { leaves, nodes, .. }: &Evaluated,
        limits: &Limits,
    ) -> Result<Vec<Influence>> {
        let (snapshot, root) = (&self.snapshot, self.snapshot.root());
        // The chance of a walk through each node, and that of a solution by a walk that skips each position.
        let mut reach = Buffer::<WideFloat>::new(limits.memory());
        reach.reset(nodes.len())?;
        let mut skipping = RangeSums::new(leaves.len());
        reach[root.index()] = WideFloat::ONE;
        skipping.add(0..snapshot.position(root), mix(nodes[root.index()], module.given));
        let mut influences = Vec::new();
        for (position, leaf) in leaves.iter().enumerate() {
            limits.spend(16 * snapshot.level(position).len())?;
            let (mut given, mut slope) = ([skipping.at(position); 2], WideFloat::ZERO);
            for node in snapshot.level(position) {
                let (children, paths) = (self.children(node), reach[node.index()]);
                let chances = children.map(|child| nodes[child.index()]);
                slope = slope + paths * rise(chances);
                for (value, child) in children.into_iter().enumerate() {
                    let through = paths * mix(chances[value], module.given);
                    given[value] = given[value] + through;
                    reach[child.index()] = reach[child.index()] + paths * leaf[value];
                    if through != WideFloat::ZERO {
                        skipping.add(position + 1..snapshot.position(child), through * leaf[value]);
                    }
                }
            }
            influences.push(Influence { given, slope: slope * module.slope });
        }
        Ok(influences)
    }
}

impl ModuleDiagrams {
    fn evaluate(&self, chances: &[Chances], limits: &Limits) -> Result<Vec<Evaluated>> {
        let mut modules: Vec<Evaluated> = Vec::new();
        for part in &self.parts {
            let of_leaf = |leaf: &Leaf| match *leaf {
                Leaf::Variable(number) => chances[number],
                Leaf::Module(module) => modules[module].root,
            };
            modules.push(part.evaluate(part.leaves.iter().map(of_leaf).collect(), limits)?);
        }
        Ok(modules)
    }

    /// The chance of a solution. `chances` has those of 0 and 1 for each variable, which add up to 1.
    pub fn probability(&self, chances: &[Chances], limits: &Limits) -> Result<WideFloat> {
        Ok(self.evaluate(chances, limits)?[self.parts.len() - 1].root[1])
    }

    /// That, and the influence of each variable.
    pub fn influences(
        &self,
        chances: &[Chances],
        limits: &Limits,
    ) -> Result<(WideFloat, Vec<Influence>)> {
        let evaluated = self.evaluate(chances, limits)?;
        let probability = evaluated[self.parts.len() - 1].root[1];
        let none = Influence { given: [probability; 2], slope: WideFloat::ZERO };
        let whole = Influence { given: [WideFloat::ZERO, WideFloat::ONE], slope: WideFloat::ONE };
        let (mut of_variables, mut of_modules) =
            (vec![none; self.variables], vec![none; self.parts.len()]);
        of_modules[self.parts.len() - 1] = whole;
        for (module, part) in self.parts.iter().enumerate().rev() {
            let influences = part.influences(of_modules[module], &evaluated[module], limits)?;
            for (leaf, influence) in part.leaves.iter().zip(influences) {
                match *leaf {
                    Leaf::Variable(number) => of_variables[number] = influence,
                    Leaf::Module(module) => of_modules[module] = influence,
                }
            }
        }
        Ok((probability, of_variables))
    }
}
