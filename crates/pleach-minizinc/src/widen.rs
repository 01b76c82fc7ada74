//! A model's diagram over the values that its variables were declared with.
//!
//! Presolve takes away values that no solution has. But those still have chances, costs and marginals, and a saved file
//! has no model to ask.

use pleach_core::{Fill, Manager, Mdd, NodeId, Result, Snapshot, Spec, Step, Var};

/// A snapshot over variables that have further values, which are in no solution.
struct Widened<'a> {
    snapshot: Snapshot,
    vars: Vec<Var>,
    /// For each position, the wide value of each narrow one. They ascend.
    values: Vec<&'a [u32]>,
    /// From each position, and the end, the first whose variable has gained a value. A walk cannot skip that.
    next_gain: Vec<usize>,
}

impl Widened<'_> {
    fn arrive(&self, position: usize, node: NodeId) -> Step {
        if node == NodeId::FALSE {
            return Step::Reject;
        }
        Step::Skip {
            to: self.snapshot.position(node).min(self.next_gain[position]),
            fill: Fill::Free,
        }
    }
}

impl Spec for Widened<'_> {
    type State = NodeId;

    fn variables(&self) -> &[Var] {
        &self.vars
    }

    fn root(&self) -> NodeId {
        self.snapshot.root()
    }

    fn start(&self, root: &mut NodeId) -> Step {
        self.arrive(0, *root)
    }

    fn child(&self, position: usize, node: &mut NodeId, value: u32) -> Step {
        let Ok(narrow) = self.values[position].binary_search(&value) else { return Step::Reject };
        if self.snapshot.position(*node) == position {
            let mut runs = self.snapshot.runs(*node);
            *node = runs
                .find(|(values, _)| values.contains(&(narrow as u32)))
                .map_or(NodeId::FALSE, |run| run.1);
        }
        self.arrive(position + 1, *node)
    }

    fn same_until(&self, position: usize, _: &NodeId, value: u32) -> u32 {
        match self.values[position].binary_search(&value) {
            Ok(_) => value + 1,
            Err(next) => {
                self.values[position].get(next).copied().unwrap_or(self.vars[position].size())
            }
        }
    }
}

/// The diagram in `target`, whose variables have the indices of its own. Both are in their declared order. `values` has, by those indices, the
/// wide value of each narrow one.
pub(crate) fn widened(diagram: &Mdd, target: &Manager, values: &[Vec<u32>]) -> Result<Mdd> {
    let (snapshot, vars) = (diagram.snapshot()?, target.variables());
    let values = Vec::from_iter(vars.iter().map(|var| &values[var.index()][..]));
    let mut next_gain = vec![vars.len(); vars.len() + 1];
    for (position, var) in vars.iter().enumerate().rev() {
        let has_gained = values[position].len() < var.size() as usize;
        next_gain[position] = if has_gained { position } else { next_gain[position + 1] };
    }
    Mdd::build(target, &Widened { snapshot, vars, values, next_gain })
}
