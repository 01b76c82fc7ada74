//! Constraint models.

use pleach_core::{Result, Sense};
use pleach_names::{Label, Names, Objective, Values};
use pleach_solver::{Goal, IntVar, Model, NamedModel, label_of};

use crate::problem::source::{Forms, Lazy, Source};

pub(super) fn source(model: NamedModel) -> Source {
    let names = model.names.clone();
    let forms = Forms { model: Some(Lazy::Ready(model)), ..Forms::default() };
    Source { is_boolean: false, ..Source::new(names, forms) }
}

/// A model in memory, with a label for some of its variables.
pub(crate) fn labelled(
    model: &Model,
    variables: Vec<(String, IntVar)>,
    objective: Option<(Sense, IntVar)>,
) -> Result<Source> {
    let (mut names, mut vars) = (Names::default(), Vec::new());
    for (name, var) in variables {
        let domain = model.domain(var)?;
        let is_boolean = domain.bounds() == Some((0, 1));
        names.push(if is_boolean {
            Label::new(name, Values::Boolean)
        } else {
            label_of(name, &domain, &domain)
        });
        vars.push(var);
    }
    names.objective =
        objective.map(|(sense, _)| Objective { sense, costs: None, has_own_label: false });
    let goal = objective.map(|(sense, objective)| Goal { objective, sense });
    let names = names.into();
    Ok(source(NamedModel { model: model.clone(), names, vars, goal, ..NamedModel::default() }))
}
