//! A model's diagram, before and after it has variables in the manager that it is meant for.

use pleach_base::Map;
use pleach_core::{
    DiagramBuilder, Manager, Mdd, MddKind, NodeId, Result, Snapshot, Translation, Var,
};

use crate::slots::Slots;
use crate::variable::IntVar;

/// The result of [`Solver::compile`](crate::Solver::compile) or [`Model::compile`](crate::Model::compile).
#[derive(Clone)]
pub struct CompiledModel {
    diagram: Mdd,
    /// For each variable that is shown, by its index: the diagram's variable, and what its values stand for.
    levels: std::sync::Arc<Map<usize, (Var, Slots)>>,
}

impl std::fmt::Debug for CompiledModel {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("CompiledModel").field(&self.diagram).finish()
    }
}

impl CompiledModel {
    /// The solutions.
    pub fn diagram(&self) -> &Mdd {
        &self.diagram
    }

    /// The diagram's variable for one of the model's, and what its values stand for.
    pub(crate) fn find(&self, var: IntVar) -> Option<(Var, &Slots)> {
        self.levels.get(&var.index()).map(|(level, slots)| (*level, slots))
    }

    /// The diagram's variable for one of the model's that is shown.
    pub fn var(&self, var: IntVar) -> Option<Var> {
        Some(self.find(var)?.0)
    }

    /// What a value of that diagram variable stands for in the model.
    pub fn value(&self, var: IntVar, value: u32) -> Option<i64> {
        let (_, slots) = self.find(var)?;
        (value < slots.len()).then(|| slots.value(value))
    }
}

pub(crate) enum Nodes {
    /// With the root. Their variables are those of [`Var::list`].
    Unreduced(DiagramBuilder<MddKind>, NodeId),
    Snapshot(Snapshot),
}

/// Engines with different orders race, so only the winner may declare variables.
pub(crate) struct Draft {
    /// From the top down.
    pub(crate) levels: Vec<(IntVar, Slots)>,
    pub(crate) nodes: Nodes,
}

impl Draft {
    /// Declares the variables in `manager`, which the nodes were made for.
    pub(crate) fn finish(self, manager: &Manager) -> Result<CompiledModel> {
        let vars =
            manager.add_vars(&Vec::from_iter(self.levels.iter().map(|(_, slots)| slots.len())))?;
        let diagram = match self.nodes {
            Nodes::Unreduced(builder, root) => builder.renamed(&vars).finish(root)?,
            Nodes::Snapshot(snapshot) => {
                let new =
                    Map::from_iter(snapshot.variables().iter().copied().zip(vars.iter().copied()));
                snapshot.translated(manager, &|var| Translation { var: new[&var], values: None })?
            }
        };
        let levels = self
            .levels
            .into_iter()
            .zip(vars)
            .map(|((var, slots), level)| (var.index(), (level, slots)));
        Ok(CompiledModel { diagram, levels: std::sync::Arc::new(levels.collect()) })
    }
}
