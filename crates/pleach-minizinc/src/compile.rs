//! A model as one diagram over its output variables, with its objective as their weights.

use pleach_base::Set;
use pleach_core::{Manager, Mdd, Result, Sense, Var};
use pleach_formats::{Archive, Label, Objective, Values};
use pleach_frontier::Order;
use pleach_solver::{CompiledModel, IntVar, Model, compile_with_costs};

use crate::flat::{Enum, FlatZinc, name_in};

/// The label of an integer variable, if the diagram has it.
fn label(compiled: &CompiledModel, var: IntVar, name: String, names: &Enum) -> Option<Label> {
    let values: Vec<i64> = (0..).map_while(|slot| compiled.value(var, slot)).collect();
    let (first, last) = (*values.first()?, *values.last()?);
    let values = if names.is_none() && last.abs_diff(first) < values.len() as u64 {
        Values::From(first)
    } else {
        Values::Named(values.iter().map(|&value| name_in(names, value)).collect())
    };
    Some(Label::new(compiled.var(var)?, name, values))
}

/// The diagram with only the best value of `objective` for each assignment to the other variables, so
/// that it tells no two solutions apart.
fn only_best(whole: &Mdd, objective: Var, sense: Sense, manager: &Manager) -> Result<Mdd> {
    manager.limits().budget().scope(|| {
        if whole.exists(&[objective])?.count()? == whole.count()? * objective.size() {
            return Ok(whole.clone());
        }
        let mut values = Vec::from_iter(0..objective.size());
        if sense == Sense::Maximize {
            values.reverse();
        }
        let (mut best, mut better) = (Mdd::empty(manager), Mdd::empty(manager));
        for value in values {
            let first_met = whole.restrict(&[(objective, value)])?.difference(&better)?;
            better = better.or(&first_met)?;
            best = best.or(&first_met.and(&Mdd::literal(manager, objective, value)?)?)?;
        }
        Ok(best)
    })
}

impl FlatZinc {
    /// The name under which [`compile`](Self::compile) keeps the objective: as weights, and as a note
    /// that has `minimize` or `maximize`, a space, and a constant to add.
    pub const OBJECTIVE: &str = pleach_formats::OBJECTIVE;

    /// A variable for each cell that no other cell has, with both values if the cell is Boolean.
    fn own_cell_vars(&self, model: &mut Model) -> Result<Vec<IntVar>> {
        let mut met = Set::default();
        let mut vars = Vec::new();
        for cell in self.cells() {
            let is_boolean = cell.output.is_boolean;
            if is_boolean == self.booleans.contains(&cell.var) && met.insert(cell.var) {
                vars.push(cell.var);
                continue;
            }
            let copy = if is_boolean {
                model.bool_var()?
            } else {
                model.var_in(model.domain(cell.var)?)?
            };
            model.sum_in(&[(1, cell.var), (-1, copy)], 0)?;
            vars.push(copy);
        }
        Ok(vars)
    }

    /// All solutions as an MDD over the output variables, in a new manager that has the limits of
    /// `manager`. Each may have up to 65,536 values.
    pub fn compile(&self, manager: &Manager, order: Order) -> Result<Archive> {
        let mut model = self.model_within(manager);
        self.check_bounded(&model)?;
        let vars = self.own_cell_vars(&mut model)?;
        self.show_cells(&mut model, &vars)?;
        let target = manager.sibling();
        let (compiled, objective) = match self.goal {
            None => (model.compile(&target, order)?, None),
            Some(goal) => {
                let (compiled, costs) = compile_with_costs(&model, goal.objective, &target, order)?;
                let weights =
                    costs.values.into_iter().map(|((var, value), cost)| (var, value, cost));
                let constant = costs.constant as f64;
                (
                    compiled,
                    Some(Objective { sense: goal.sense, constant, costs: weights.collect() }),
                )
            }
        };

        let mut labels = Vec::new();
        for (cell, &var) in self.cells().zip(&vars) {
            labels.extend(if cell.output.is_boolean {
                compiled.var(var).map(|var| Label::new(var, cell.name(), Values::Boolean))
            } else {
                label(&compiled, var, cell.name(), &cell.output.values)
            });
        }
        let mut diagram = compiled.diagram().clone();
        if let Some(goal) = self.goal.filter(|goal| !vars.contains(&goal.objective))
            && let Some(own) = label(&compiled, goal.objective, "_objective".into(), &None)
        {
            diagram = only_best(&diagram, own.var, goal.sense, &target)?;
            labels.push(own);
        }
        let mut archive = Archive::with_labels(&target, labels)?;
        archive.add_root("", diagram)?;
        if let Some(objective) = objective {
            objective.keep_in(&mut archive);
        }
        Ok(archive)
    }
}
