//! Saturation, for systems of events.

use pleach_core::Result;
use pleach_formats::Archive;
use pleach_frontier::Order;

use super::offer::{Answer, Case, Engine, Fit, Offer, Task, offer};

pub(super) fn count(case: Case<'_>) -> Result<Option<Offer<'_>>> {
    let Case { source, question, .. } = case;
    let suits =
        matches!(case.task, Task::Count) && question.kept.is_none() && question.bounds.is_empty();
    let Some(form) = source.forms.system.as_ref().filter(|_| suits) else { return Ok(None) };
    let fit = case.unless_ordered(Fit::Best);
    if !case.is_narrowed && !form.wants_deadlocks && form.space.get().is_none() {
        let reason = "it makes the net smaller, and tries several orders";
        return Ok(offer(Engine::Saturation, fit, reason, |dd| {
            form.system.count(dd).map(Answer::Count)
        }));
    }
    Ok(offer(Engine::Saturation, fit, "it counts among the reachable states", |dd| {
        form.states(question, source.names.get(dd)?, dd)?.count().map(Answer::Count)
    }))
}

pub(super) fn build(case: Case<'_>) -> Result<Option<Offer<'_>>> {
    let Some(form) = &case.source.forms.system else { return Ok(None) };
    Ok(offer(Engine::Diagram, Fit::Best, "saturation finds the reachable states", move |dd| {
        let names = case.source.names.get(dd)?;
        let (root, vars) = form.states(case.question, names, dd)?.diagram_in(dd, names.labels())?;
        if case.order == Order::Input {
            dd.reorder(&vars)?;
        }
        Archive::named(dd, &vars, names.clone())?
            .with_roots([(String::new(), root.into())])
            .map(Answer::Built)
    }))
}
