//! The engines for constraint models.

use pleach_core::{Manager, Result, Stop};
use pleach_formats::Archive;
use pleach_solver::{Goal, NamedModel, Recorded, SolveOptions};

use super::offer::{Answer, Case, Engine, Fit, Offer, RIVAL, SEARCH, Task, offer};
use crate::problem::compiled::Compiled;
use crate::problem::question::Question;
use crate::problem::source::Source;

fn takes_all(case: Case<'_>) -> bool {
    case.source.forms.model.is_some() && case.question.bounds.is_empty()
}

/// The source's model with the assumptions and the conditions.
pub(crate) fn narrowed(
    source: &Source,
    question: &Question,
    limits: &Manager,
) -> Result<NamedModel> {
    let mut model =
        source.forms.model.as_ref().expect("the source has a model").get(limits)?.within(limits);
    question.assumed.iter().try_for_each(|&(place, number)| model.assume(place, number))?;
    for constraint in &question.conditions {
        let (diagram, places) = constraint.condition.alone(limits)?;
        model.post(&diagram, &places)?;
    }
    Ok(model)
}

pub(super) fn count(case: Case<'_>) -> Result<Option<Offer<'_>>> {
    if !matches!(case.task, Task::Count) || !takes_all(case) {
        return Ok(None);
    }
    let reason = "a search for independent parts of the model races its sweeps";
    Ok(offer(Engine::ComponentSearch, case.general_fit(), reason, move |dd| {
        let model = narrowed(case.source, case.question, dd)?;
        model.count(case.question.kept.as_deref()).map(Answer::Count)
    }))
}

/// A model with a natural order is a puzzle of all-different constraints, from whose conflicts there is little to learn.
pub(super) fn restart(case: Case<'_>) -> Result<Option<Offer<'_>>> {
    let suits =
        matches!(case.task, Task::Satisfy | Task::Solve) && !case.source.has_automatic_order;
    if !suits || !takes_all(case) {
        return Ok(None);
    }
    let fit = if case.wants_first_in_order() { Fit::Rival(SEARCH) } else { case.general_fit() };
    Ok(offer(Engine::Search, fit, "it propagates, and restarts with random values", move |dd| {
        let NamedModel { model, vars, .. } = narrowed(case.source, case.question, dd)?;
        let solution = model.solver()?.seed(0).solve()?;
        Ok(Answer::found(solution.map(|solution| vars.iter().map(|&var| solution[var]).collect())))
    }))
}

pub(super) fn search(case: Case<'_>) -> Result<Option<Offer<'_>>> {
    if !matches!(case.task, Task::Satisfy | Task::Solve) || !takes_all(case) {
        return Ok(None);
    }
    let fit = if case.source.has_automatic_order { case.general_fit() } else { Fit::Possible };
    Ok(offer(Engine::Search, fit, "it propagates and learns, and keeps one solution", move |dd| {
        let mut model = narrowed(case.source, case.question, dd)?;
        let mut options = SolveOptions::default();
        options.is_free = matches!(case.task, Task::Satisfy);
        model.goal.take_if(|_| options.is_free);
        let mut last = None;
        let verdict = model.solve(&options, &mut |found| last.insert(found).objective.is_some())?;
        if verdict.was_stopped {
            return Err(dd.limits().check().err().unwrap_or(Stop::Deadline.into()));
        } else if model.goal.is_some() || last.is_none() {
            verdict.check_bounded()?;
        }
        Ok(Answer::Found(last))
    }))
}

pub(super) fn rank(case: Case<'_>) -> Result<Option<Offer<'_>>> {
    let (Task::Rank(sense), true) = (case.task, takes_all(case)) else { return Ok(None) };
    let mut model = narrowed(case.source, case.question, case.limits)?;
    model.goal = model.goal.map(|goal| Goal { sense, ..goal });
    let Some(ranking) = model.ranking()? else { return Ok(None) };
    let fit = if model.suits_diagram()? { Fit::Rival(RIVAL) } else { Fit::Best };
    let reason = "it finds only the solutions that are asked for, by a search or by a sweep";
    Ok(offer(Engine::Search, fit, reason, |_| Ok(Answer::Ranking(ranking.started()?.into()))))
}

pub(super) fn build(case: Case<'_>) -> Result<Option<Offer<'_>>> {
    let Case { source, question, .. } = case;
    // A bound may be on the costs of the objective, which are those of the whole model's diagram.
    if source.forms.model.is_none() || (case.is_narrowed && !takes_all(case)) {
        return Ok(None);
    }
    // A file keeps the objective if the projection keeps its costs.
    let keeps_objective = source.sense.is_some() && matches!(case.task, Task::Export(_));
    let kept = question.kept.as_deref().filter(|_| !keeps_objective);
    let reason = "it records a search or a sweep of the model";
    Ok(offer(Engine::Diagram, case.general_fit(), reason, move |dd| {
        let model = narrowed(source, question, dd)?;
        let recorded = if case.takes_sweep() {
            model.record(kept)
        } else {
            let compiled = model.compile(kept, case.order);
            compiled.map(|(root, vars, names)| Recorded::Diagram(root, vars, names.into()))
        };
        let (root, vars, names) = match recorded? {
            Recorded::Diagram(root, vars, names) => (root, vars, *names),
            Recorded::Swept(swept) => return Ok(Answer::of(Compiled::Swept(swept))),
        };
        let archive = Archive::named(root.manager(), &vars, names)?
            .with_roots([(String::new(), root.into())])?;
        Ok(if kept.is_some() { Answer::of(archive) } else { Answer::Built(archive) })
    }))
}
