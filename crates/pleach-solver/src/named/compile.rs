//! A model as one diagram over its labels, with its objective as their costs.

use pleach_base::Set;
use pleach_core::{Manager, Mdd, Result, Sense, Translation, Var};
use pleach_frontier::Order;
use pleach_names::{Label, Names, Objective, Values, Weights};

use super::{NamedModel, at};
use crate::costs::compile_with_costs;
use crate::count::CompiledModel;
use crate::model::Model;
use crate::variable::IntVar;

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

/// The numbers that presolve has left a variable, and its level.
fn left_of(compiled: &CompiledModel, var: IntVar) -> Option<(Var, Values)> {
    let (level, slots) = compiled.find(var)?;
    Some((level, Values::of_numbers(slots.values().collect())))
}

/// The diagram over the values of the labels. Presolve takes away values that no solution has, but those still have
/// chances, costs and marginals, and a saved file has no model to ask.
fn widened(diagram: Mdd, levels: &[(Var, Values)], labels: &[Label]) -> Result<(Mdd, Vec<Var>)> {
    let (mut sizes, mut slots) = (vec![0; levels.len()], vec![None; levels.len()]);
    for ((level, left), label) in levels.iter().zip(labels) {
        sizes[level.index()] = label.values.slot_count()?;
        if !label.values.numbers().eq(left.numbers()) {
            slots[level.index()] =
                Some(label.values.numbers().map(|number| left.slot(number)).collect());
        }
    }
    if slots.iter().all(Option::is_none) {
        return Ok((diagram, levels.iter().map(|(level, _)| *level).collect()));
    }
    let target = diagram.manager().sibling();
    let vars = target.add_vars(&sizes)?;
    let translation =
        |level: Var| Translation { var: vars[level.index()], values: slots[level.index()].clone() };
    let widened = diagram.snapshot()?.translated(&target, &translation)?;
    Ok((widened, levels.iter().map(|(level, _)| vars[level.index()]).collect()))
}

impl NamedModel {
    /// A variable for each label that no other label has.
    pub(super) fn distinct_vars(&self, model: &mut Model) -> Result<Vec<IntVar>> {
        let (mut met, mut vars) = (Set::default(), self.vars.clone());
        for var in vars.iter_mut().filter(|var| !met.insert(**var)) {
            let original = std::mem::replace(var, model.var_in(model.domain(*var)?)?);
            model.sum_in(&[(1, original), (-1, *var)], 0)?;
        }
        Ok(vars)
    }

    /// All solutions as an MDD in a new manager, its variable for each label, and the labels. With `kept` places, it is
    /// projected on those and has no objective.
    ///
    /// A variable with over 65,536 values gets just those that presolve leaves, which must be no more.
    pub fn compile(&self, kept: Option<&[usize]>, order: Order) -> Result<(Mdd, Vec<Var>, Names)> {
        self.check_bounded()?;
        let (mut model, target) = (self.model.clone(), self.model.manager.sibling());
        let all = self.distinct_vars(&mut model)?;
        let (vars, goal) = (at(&all, kept), self.goal.filter(|_| kept.is_none()));
        self.suggest_orders(&mut model, &all)?;
        model.show_only(&vars)?;
        let order = if self.order == Order::Input { self.order } else { order };
        let (compiled, costs) = match goal {
            None => (model.compile(&target, order)?, Default::default()),
            Some(goal) => compile_with_costs(&model, goal.objective, &target, order)?,
        };

        let mut names =
            kept.map_or_else(|| Names::clone(&self.names), |kept| self.names.over(kept));
        let left = |&var: &IntVar| left_of(&compiled, var).expect("a shown variable has a level");
        let (mut levels, mut diagram) =
            (Vec::from_iter(vars.iter().map(left)), compiled.diagram().clone());
        for (label, (_, left)) in names.labels_mut().iter_mut().zip(&levels) {
            if label.has_more_values || label.values.size() == 0 {
                label.values = left.clone();
            }
        }
        if let Some(goal) = goal {
            let hidden =
                left_of(&compiled, goal.objective).filter(|_| !vars.contains(&goal.objective));
            let has_own_label = hidden.is_some();
            if let Some((level, values)) = hidden {
                diagram = only_best(&diagram, level, goal.sense, &target)?;
                names.push(Label::new(Objective::LABEL, values.clone()));
                levels.push((level, values));
            }
            let mut weights = Weights { constant: costs.constant as f64, ..Weights::default() };
            for (place, ((level, left), label)) in levels.iter().zip(names.labels()).enumerate() {
                for (&(_, slot), &cost) in costs.values.range((*level, 0)..=(*level, u32::MAX)) {
                    let number = Some(left.number(slot))
                        .filter(|&number| label.values.slot(number).is_some());
                    weights.entries.extend(number.map(|number| ((place, number), cost)));
                }
            }
            names.objective =
                Some(Objective { sense: goal.sense, costs: Some(weights), has_own_label });
        }
        let (diagram, vars) = widened(diagram, &levels, names.labels())?;
        Ok((diagram, vars, names))
    }

    /// The name of a variable that has too many values for a diagram, if there is one.
    pub(super) fn too_wide(&self) -> Result<Option<&str>> {
        let place = self.model.first_too_wide(&self.vars)?;
        Ok(place.map(|place| &*self.names.labels()[place].name))
    }
}
