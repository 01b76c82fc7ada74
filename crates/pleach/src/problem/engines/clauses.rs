//! The engines for clauses.

use pleach_core::{DiagramKind, Manager, Result};
use pleach_formats::{Archive, DnnfArchive};
use pleach_logic::{Formula, Weights};
use pleach_names::{Label, Names, Values};

use super::offer::{Answer, Case, Engine, Fit, Offer, Task, offer};
use crate::problem::compiled::{Compiled, numbers_of};
use crate::problem::question::{Question, dimacs_literal};
use crate::problem::source::{Rooted, Source};

/// The share of an estimate beside the best exact engine. Whoever asks for one expects that engine to fail.
const ESTIMATE: f64 = 2.0;

/// Whether the source has clauses that can say all of the question.
pub(crate) fn takes_all(case: Case<'_>) -> Result<bool> {
    let mut takes_all = case.source.forms.clauses.is_some() && case.question.bounds.is_empty();
    for constraint in &case.question.conditions {
        takes_all = takes_all && constraint.clauses(case.limits)?.is_some();
    }
    Ok(takes_all)
}

/// The source's clauses, and then those of the conditions and assumptions that can be had. It is over all their variables,
/// unless the question is projected.
pub(crate) fn formula<'a>(
    source: &'a Source,
    question: &Question,
    limits: &Manager,
) -> Result<Formula<'a>> {
    let cnf = source.forms.clauses.as_ref().expect("the source has clauses").get(limits)?;
    let mut formula = Formula::new(cnf);
    for constraint in &question.conditions {
        for clause in constraint.clauses(limits)?.into_iter().flatten() {
            formula.add_clause(clause)?;
        }
    }
    for literal in &question.assumed {
        formula.add_clause(&[dimacs_literal(literal)])?;
    }
    Ok(question.kept.clone().into_iter().fold(formula, Formula::over))
}

pub(super) fn count(case: Case<'_>) -> Result<Option<Offer<'_>>> {
    if !matches!(case.task, Task::Count | Task::Weigh(_) | Task::WeighLiterals { .. })
        || !takes_all(case)?
    {
        return Ok(None);
    }
    let Case { source, question, .. } = case;
    let reason = "independent parts of the clauses need no common order";
    Ok(offer(Engine::ComponentSearch, case.general_fit(), reason, move |dd| {
        let formula = formula(source, question, dd)?;
        match case.task {
            Task::Weigh(weight) => {
                let labels = question.kept.as_ref().map_or(source.variables, Vec::len);
                let pairs =
                    (0..labels).map(|place| [0, 1].map(|value| weight(place, value).into()));
                Ok(Answer::Weight(
                    Weights::Fine(pairs.collect()).of_formula(&formula, dd)?.fine().rounded(),
                ))
            }
            Task::WeighLiterals { weights, .. } => {
                weights.of_formula(&formula, dd).map(Answer::LiteralWeight)
            }
            _ => formula.count(dd).map(Answer::Count),
        }
    }))
}

pub(super) fn estimate(case: Case<'_>) -> Result<Option<Offer<'_>>> {
    let (Task::Count, Some(guarantee)) = (case.task, case.guarantee) else { return Ok(None) };
    if !takes_all(case)? {
        return Ok(None);
    }
    Ok(offer(Engine::Hashing, Fit::Rival(ESTIMATE), "an estimate will do", move |dd| {
        formula(case.source, case.question, dd)?.estimate(dd, guarantee).map(Answer::Estimate)
    }))
}

pub(super) fn search(case: Case<'_>) -> Result<Option<Offer<'_>>> {
    if !matches!(case.task, Task::Satisfy | Task::Solve) || !takes_all(case)? {
        return Ok(None);
    }
    let fit = if case.is_ordered { Fit::Possible } else { case.general_fit() };
    Ok(offer(Engine::Search, fit, "it learns clauses, and stops at one solution", move |dd| {
        let values = formula(case.source, case.question, dd)?.solve(dd.limits())?;
        Ok(Answer::found(values.map(numbers_of)))
    }))
}

/// The answer from a diagram that may have helpers too.
fn built(case: Case<'_>, (root, vars): Rooted) -> Result<Answer> {
    if vars.len() == case.source.variables {
        return case.built((root, vars));
    }
    let names = Names::from_iter(vars.iter().map(|_| Label::new("", Values::Boolean)));
    let archive =
        Archive::named(root.manager(), &vars, names)?.with_roots([(String::new(), root)])?;
    let archive = archive.over(&Vec::from_iter(0..case.source.variables))?;
    case.built((archive.roots()[0].1.clone(), archive.variables().to_vec()))
}

pub(super) fn compile(case: Case<'_>) -> Result<Option<Offer<'_>>> {
    if !case.takes_dnnf() || !takes_all(case)? {
        return Ok(None);
    }
    let (Case { source, question, .. }, fit) = (case, case.general_fit());
    let races_builders = case.has_one_form() && !matches!(case.task, Task::Dnnf);
    let reason = if races_builders {
        "it races the builders of diagrams, which go first on a small formula"
    } else {
        "it records the search for components"
    };
    Ok(offer(Engine::Dnnf, fit, reason, move |dd| {
        let kept = question.kept.clone().unwrap_or_else(|| (0..source.variables).collect());
        let formula = formula(source, question, dd)?.over(kept);
        match if races_builders {
            formula.compile(dd)?
        } else {
            pleach_logic::Compiled::Dnnf(formula.dnnf(dd)?)
        } {
            pleach_logic::Compiled::Diagram(root, vars) => built(case, (root, vars)),
            pleach_logic::Compiled::Dnnf(dnnf) => {
                let names = question.names(source.names.get(dd)?);
                Ok(Answer::of(Compiled::Dnnf(DnnfArchive::new(names, dnnf)?)))
            }
        }
    }))
}

pub(super) fn build(case: Case<'_>) -> Result<Option<Offer<'_>>> {
    let gains = !case.question.assumed.is_empty() || !case.question.conditions.is_empty();
    if case.source.forms.clauses.is_none() || !case.has_one_form() || (case.is_narrowed && !gains) {
        return Ok(None);
    }
    let fit = if case.takes_dnnf() && takes_all(case)? { Fit::Possible } else { Fit::Best };
    Ok(offer(Engine::Diagram, fit, "the builders of diagrams race on the clauses", move |dd| {
        let kind = case.shape().kind.unwrap_or(DiagramKind::Bdd);
        built(case, formula(case.source, case.question, dd)?.diagram(kind, dd, case.order)?)
    }))
}
