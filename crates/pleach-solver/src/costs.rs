//! A model's diagram, with an objective as costs on its edges where that can be done. As a level of
//! its own, a sum would put its partial sums into every other level.

use std::collections::BTreeMap;

use pleach_core::{Error, Manager, Result, Var};
use pleach_frontier::Order;

use crate::count::CompiledModel;
use crate::model::Model;
use crate::presolve::{Definition, Presolved};
use crate::statement::Constraint;
use crate::variable::IntVar;
use crate::view::View;

/// Costs are doubles, which add whole numbers exactly up to this.
pub(crate) const EXACT_COSTS: u64 = 1 << 53;

/// An objective over the variables of a diagram.
#[derive(Clone, Debug, Default)]
pub(crate) struct Costs {
    /// What every solution costs beside its values.
    pub(crate) constant: i64,
    /// The cost of each value that has one.
    pub(crate) values: BTreeMap<(Var, u32), f64>,
}

/// A constant plus a sum over `(factor, variable)`.
struct Objective {
    constant: i128,
    terms: Vec<(i64, usize)>,
}

/// The objective as a sum over other shown variables, if some constraint says that it is one.
fn as_sum(presolved: &Presolved<'_>, objective: usize) -> Option<Objective> {
    if let Some(constant) = presolved.fixed(objective) {
        return Some(Objective { constant, terms: Vec::new() });
    }
    let defined = |constraint: &Constraint| {
        let Definition { factor: sign, others, total } =
            presolved.definition(constraint, objective).filter(|sum| sum.factor.abs() == 1)?;
        let roots = presolved.open_roots(&constraint.args);
        let is_shown = roots.iter().all(|&root| presolved.is_shown[root]);
        let terms = others.iter().map(|&(factor, arg)| (-factor * sign, arg)).collect();
        is_shown.then(|| Objective { constant: total * i128::from(sign), terms })
    };
    presolved.constraints.iter().find_map(defined)
}

/// Like [`Model::compile`], with the costs of `objective`. If that is a helper and no sum over shown
/// variables, the diagram has a variable for it too.
pub(crate) fn compile_with_costs(
    model: &Model,
    objective: IntVar,
    manager: &Manager,
    order: Order,
) -> Result<(CompiledModel, Costs)> {
    let number = model.number(objective)?;
    let is_helper = !model.shown.contains(&objective);
    let mut shown = model.shown.clone();
    if is_helper {
        shown.push(objective);
    }
    let mut presolved = model.presolve(&shown, Vec::new())?;
    let sum = if is_helper { as_sum(&presolved, number) } else { None };
    presolved.is_shown[number] = sum.is_none();
    shown.pop_if(|_| sum.is_some());
    let Objective { mut constant, terms } =
        sum.unwrap_or(Objective { constant: 0, terms: vec![(1, number)] });

    // For each root, the factor and the view of each term on it.
    let mut on_roots: BTreeMap<usize, Vec<(i128, View)>> = BTreeMap::new();
    for (factor, arg) in terms {
        let term = (factor.into(), presolved.views[arg].clone());
        match presolved.fixed(arg) {
            Some(value) => constant += i128::from(factor) * value,
            None => on_roots.entry(presolved.roots[arg]).or_default().push(term),
        }
    }
    let compiled = model.compile_presolved(presolved, &shown, manager, order)?;

    let mut values = BTreeMap::new();
    let mut size = constant.unsigned_abs();
    for var in shown {
        let Some(terms) = on_roots.get(&model.number(var)?) else { continue };
        let Some((level, slots)) = compiled.find(var) else { continue };
        let mut largest = 0;
        for (slot, value) in (0..).zip(slots.values()) {
            let image = |view: &View| view.at(value.into()).unwrap_or(0);
            let cost: i128 = terms.iter().map(|(factor, view)| factor * image(view)).sum();
            largest = cost.unsigned_abs().max(largest);
            values.insert((level, slot), cost as f64);
        }
        size += largest;
    }
    if size > EXACT_COSTS.into() {
        let what = "as the size of an objective in a diagram";
        return Err(Error::too_large(what, EXACT_COSTS));
    }
    Ok((compiled, Costs { constant: constant as i64, values }))
}
