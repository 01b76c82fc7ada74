//! The frontier method on a spec.

use pleach_core::{BigUint, Result};

use super::offer::{Answer, Case, Engine, Fit, Offer, RIVAL, SEARCH, Task, offer};
use super::ranked::ranked_vertices;
use crate::problem::question::Question;
use crate::problem::source::{Filter, Walk};

/// The share of the search for the cheapest walks. Its bounds are weak, so it wins only where those have few costly values.
const CHEAPEST: f64 = 1.0 / 4.0;

/// Makes the offer of a case that has a spec.
fn with_spec<'a>(
    case: Case<'a>,
    make: impl FnOnce(&'a dyn Walk) -> Option<Offer<'a>>,
) -> Result<Option<Offer<'a>>> {
    Ok(case.source.forms.spec.as_deref().and_then(make))
}

pub(super) fn has_only_assumptions(question: &Question) -> bool {
    question.conditions.is_empty() && question.bounds.is_empty() && question.kept.is_none()
}

fn any_filter(case: Case<'_>) -> Filter<'_> {
    Box::new(move |dd, vars| case.question.filter(dd, vars, case.source.names.get(dd)?.labels()))
}

fn filter(case: Case<'_>) -> Option<Filter<'_>> {
    let is_empty = case.question.assumed.is_empty() && case.question.conditions.is_empty();
    (!is_empty).then(|| any_filter(case))
}

pub(super) fn count(case: Case<'_>) -> Result<Option<Offer<'_>>> {
    with_spec(case, |spec| {
        let suits = matches!(case.task, Task::Count) && has_only_assumptions(case.question);
        let count = spec.count(&case.question.assumed).filter(|_| suits)?;
        offer(Engine::FrontierCount, Fit::Best, "it keeps two levels, and no nodes", |dd| {
            count(dd).map(Answer::Count)
        })
    })
}

/// It serves for a count under one bound too.
pub(super) fn count_by_cost(case: Case<'_>) -> Result<Option<Offer<'_>>> {
    with_spec(case, |spec| {
        let Question { assumed, conditions, bounds, kept, .. } = case.question;
        let bounds_are_in = |units| bounds.iter().all(|bound| std::ptr::eq(&bound.units, units));
        let units = match (case.task, &bounds[..]) {
            _ if !assumed.is_empty() || !conditions.is_empty() || kept.is_some() => return None,
            (Task::Count, [bound]) => &bound.units,
            (Task::CountByCost(units), _) if bounds_are_in(units) => units,
            _ => return None,
        };
        let counts = spec.count_by_cost(units)?;
        offer(Engine::FrontierCount, Fit::Best, "each state has a count for each cost", move |dd| {
            Ok(match (case.task, counts(dd)?) {
                (Task::Count, counts) => Answer::Count(counts.into_iter().sum::<BigUint>()),
                (_, counts) => Answer::Counts(counts),
            })
        })
    })
}

/// It walks the general form of the spec, which is several times as slow for each state. A condition may or may not make up
/// for that.
pub(super) fn count_filtered(case: Case<'_>) -> Result<Option<Offer<'_>>> {
    with_spec(case, |spec| {
        let Question { assumed, conditions, bounds, kept, .. } = case.question;
        let suits = matches!(case.task, Task::Count) && bounds.is_empty() && kept.is_none();
        let count = spec.count_filtered(filter(case).filter(|_| suits)?)?;
        let fit = match (conditions.is_empty(), spec.count(assumed)) {
            (true, Some(_)) => Fit::Possible,
            (true, None) => Fit::Best,
            (false, _) => Fit::Rival(RIVAL),
        };
        offer(Engine::FrontierCount, fit, "it walks only what the question allows", |dd| {
            count(dd).map(Answer::Count)
        })
    })
}

pub(super) fn search(case: Case<'_>) -> Result<Option<Offer<'_>>> {
    with_spec(case, |spec| {
        let wanted = case.wanted().filter(|_| has_only_assumptions(case.question))?;
        let search = spec.search(&case.question.assumed, wanted.count);
        let search = search.filter(|_| wanted.prices.is_none())?;
        let reason = "it stops at the solutions that are asked for";
        offer(Engine::Search, Fit::Rival(SEARCH), reason, move |dd| {
            Ok(case.searched(search(dd)?, None))
        })
    })
}

/// A depth-first walk that wins mostly does so at once, so it needs no large share.
pub(super) fn walk(case: Case<'_>) -> Result<Option<Offer<'_>>> {
    with_spec(case, |spec| {
        let wanted = case.wanted().filter(|_| case.question.bounds.is_empty())?;
        let walk = spec.walk(any_filter(case), wanted)?;
        let (fit, reason) = match wanted.prices {
            Some(prices) if !prices.suit_programs() => return None,
            Some(_) => {
                let fit = if ranked_vertices(case).is_some() {
                    Fit::Possible
                } else {
                    Fit::Rival(CHEAPEST)
                };
                (fit, "diagrams of growing width keep the cheapest states")
            }
            None => (Fit::Rival(RIVAL), "it walks depth first, and remembers the dead states"),
        };
        offer(Engine::Search, case.unless_ordered(fit), reason, move |dd| {
            Ok(case.searched(walk(dd)?, None))
        })
    })
}

pub(super) fn build(case: Case<'_>) -> Result<Option<Offer<'_>>> {
    with_spec(case, |spec| {
        let (shape, assumed) = (case.shape(), &case.question.assumed);
        if !case.is_narrowed {
            let reason = "the frontier method merges equal states";
            let build = move |dd: &_| case.built(spec.build(shape, dd)?);
            return offer(Engine::Diagram, Fit::Best, reason, build);
        }
        let build = spec.build_assuming(shape, assumed).filter(|_| !assumed.is_empty())?;
        let reason = "the assumptions make the spec smaller";
        offer(Engine::Diagram, Fit::Best, reason, move |dd| case.built(build(dd)?))
    })
}

pub(super) fn build_filtered(case: Case<'_>) -> Result<Option<Offer<'_>>> {
    with_spec(case, |spec| {
        let build = spec.build_filtered(case.shape(), filter(case)?)?;
        let gains = !case.question.conditions.is_empty()
            || case.question.assumed.iter().any(|(_, value)| *value != 0);
        let fit = if gains { Fit::Rival(RIVAL / 2.0) } else { Fit::Possible };
        offer(Engine::Diagram, fit, "it builds only what the question allows", move |dd| {
            case.built(build(dd)?)
        })
    })
}
