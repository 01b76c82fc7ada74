//! The engines that split a netlist's one output into modules.

use pleach_core::{Manager, Result, Var};
use pleach_formats::Archive;
use pleach_frontier::Order;
use pleach_logic::netlist::{Influence, ModuleDiagrams, Modules};

use super::offer::{Answer, Case, Engine, Fit, Offer, RIVAL, Task, offer};
use super::spec::has_only_assumptions;
use crate::problem::kept::once;
use crate::problem::source::{ModuleForm, Source};

fn diagrams<'a>(
    source: &Source,
    form: &'a ModuleForm,
    limits: &Manager,
) -> Result<&'a ModuleDiagrams> {
    let netlist = source.forms.netlist.as_ref().expect("modules are those of a netlist");
    once(&form.diagrams, || {
        Modules::of(&netlist.gates, netlist.outputs[0].1.wire, limits.limits())?.compile(limits)
    })
}

/// A netlist's weights are always chances, and those of an assumed variable make its value certain.
pub(super) fn weigh(case: Case<'_>) -> Result<Option<Offer<'_>>> {
    let Case { source, question, .. } = case;
    let is_plain = has_only_assumptions(question);
    let (Some(form), Task::Weigh(chance) | Task::Influence(chance), true) =
        (&source.forms.modules, case.task, is_plain)
    else {
        return Ok(None);
    };
    let is_best = form.is_first_choice || form.diagrams.get().is_some();
    let fit = case.unless_ordered(if is_best { Fit::Best } else { Fit::Rival(RIVAL) });
    Ok(offer(
        Engine::Modules,
        fit,
        "independent parts of the gates need no common BDD",
        move |dd| {
            let chances =
                (0..source.variables).map(|place| [0, 1].map(|value| chance(place, value)));
            let (chances, diagrams) = (Vec::from_iter(chances), diagrams(source, form, dd)?);
            if question
                .assumed
                .iter()
                .any(|&(place, value)| chance(place, value) == Default::default())
            {
                // The assumptions contradict each other.
                let none = Influence::default();
                return Ok(match case.task {
                    Task::Weigh(_) => Answer::Weight(Default::default()),
                    _ => Answer::Influences(Default::default(), vec![none; source.variables]),
                });
            } else if matches!(case.task, Task::Weigh(_)) {
                return diagrams.probability(&chances, dd.limits()).map(Answer::Weight);
            }
            let (probability, influences) = diagrams.influences(&chances, dd.limits())?;
            Ok(Answer::Influences(probability, influences))
        },
    ))
}

/// Whether the source's BDD is best put together from those of its modules.
pub(super) fn builds(case: Case<'_>) -> bool {
    case.order == Order::Auto
        && case.source.forms.modules.as_ref().is_some_and(|form| form.is_first_choice)
}

pub(super) fn build(case: Case<'_>) -> Result<Option<Offer<'_>>> {
    let forms = &case.source.forms;
    let (Some(form), Some(netlist), true) =
        (&forms.modules, &forms.netlist, builds(case) && !case.is_narrowed)
    else {
        return Ok(None);
    };
    Ok(offer(Engine::Diagram, Fit::Best, "it puts the BDDs of the modules together", move |dd| {
        let root = diagrams(case.source, form, dd)?.to_bdd(dd)?;
        let vars = Var::list(vec![2; case.source.variables]);
        let archive = Archive::named(dd, &vars, case.source.names.get(dd)?.clone())?;
        archive.with_roots([(netlist.outputs[0].0.clone(), root.into())]).map(Answer::Built)
    }))
}
