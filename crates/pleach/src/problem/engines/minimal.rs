//! The builders of another problem's minimal solutions.

use pleach_core::{AnyDiagram, Bdd, BddKind, Error, Manager, Result, Var, Zdd};
use pleach_frontier::Order;
use pleach_logic::netlist::{Gates, Modules, Wire};

use super::offer::{Case, Engine, Fit, Offer, Task, offer};
use super::spec::has_only_assumptions;
use crate::problem::question::Bound;
use crate::problem::{Problem, ProblemError};

/// The gates are cut down to a coarse form of each bound, in which the most that a solution may cost has so many steps. Finer
/// steps cut more, but each adds states to every gate.
const STEPS: i128 = 16;

fn engine_error(error: ProblemError) -> Error {
    match error {
        ProblemError::Engine(error) => error,
        other => Error::Unsettled(other.message()),
    }
}

/// The gates that are true just in the solutions of `base`, if it is a netlist under at most some assumptions.
fn gates_of(base: &Problem, order: Order) -> Result<Option<(Gates, Wire)>> {
    let (forms, question) = (&base.source().forms, base.question().map_err(engine_error)?);
    let is_plain = has_only_assumptions(question);
    let Some(netlist) = forms.netlist.as_ref().filter(|_| is_plain && order == Order::Auto) else {
        return Ok(None);
    };
    let (mut gates, wires) = super::netlist::assuming(netlist, &question.assumed);
    let literal = |&(place, value): &(usize, i64)| gates.variable(place) ^ (value == 0);
    let parts = Vec::from_iter(question.assumed.iter().map(literal).chain(wires));
    let root = gates.to_mut().and(parts);
    Ok(Some((gates.into_owned(), root)))
}

fn of_diagram(base: &Problem, order: Order) -> Result<(Zdd, Vec<Var>)> {
    let base = if order == base.order { base } else { &base.ordered(order) };
    let archive = base.shown_roots(Task::Export(None)).map_err(engine_error)?;
    let minimal = match &archive.roots()[0].1 {
        AnyDiagram::Zdd(sets) => sets.minimal()?,
        AnyDiagram::Bdd(function) => function.minimal_solutions()?,
        AnyDiagram::Mdd(function) => {
            function.convert::<BddKind>(archive.variables())?.minimal_solutions()?
        }
    };
    Ok((minimal, archive.variables().to_vec()))
}

pub(super) fn build(case: Case<'_>) -> Result<Option<Offer<'_>>> {
    let Some(base) = case.source.forms.minimal_of.as_ref().filter(|_| !case.is_narrowed) else {
        return Ok(None);
    };
    let reason = "it takes the minimal solutions of each module of gates, or else of the diagram";
    Ok(offer(Engine::Diagram, Fit::Best, reason, move |dd| {
        let (minimal, vars) = match gates_of(base, case.order)? {
            Some((gates, root)) => (
                Modules::of(&gates, root, dd.limits())?.minimal_solutions(dd)?,
                Var::list(vec![2; case.source.variables]),
            ),
            None if case.has_other_limits => of_diagram(&base.with_limits_of(dd), case.order)?,
            None => of_diagram(base, case.order)?,
        };
        case.built((minimal.into(), vars))
    }))
}

/// Assignments that include all that meet the bounds, and with each one all that have fewer true variables.
fn roughly_within(bounds: &[&Bound], dd: &Manager, vars: &[Var]) -> Result<Bdd> {
    bounds.iter().try_fold(Bdd::all(dd, vars)?, |within, Bound { units, .. }| {
        let unit = (units.most + STEPS - 1).max(STEPS) / STEPS;
        let cost = |var: Var, value: u32| (units.of(var.index(), value.into()) / unit) as i64;
        within.costing_at_most(cost, (units.most / unit) as i64)
    })
}

/// Where only true variables cost anything, a solution within the bounds is minimal among those just if it is among all.
pub(super) fn build_within_bounds(case: Case<'_>) -> Result<Option<Offer<'_>>> {
    let is_monotone =
        |bound: &&Bound| (0..case.source.variables).all(|place| bound.units.of(place, 0) == 0);
    let bounds =
        Vec::from_iter(case.question.bounds.iter().map(|bound| &**bound).filter(is_monotone));
    let Some(base) = case.source.forms.minimal_of.as_ref().filter(|_| !bounds.is_empty()) else {
        return Ok(None);
    };
    let Some((gates, root)) = gates_of(base, case.order)? else { return Ok(None) };
    Ok(offer(
        Engine::Diagram,
        Fit::Rival(1.0),
        "each gate keeps only the sets within the limits",
        move |dd| {
            let within =
                gates.compile_within(dd, root, &|dd, vars| roughly_within(&bounds, dd, vars))?;
            case.built((
                within.minimal_solutions()?.into(),
                Var::list(vec![2; case.source.variables]),
            ))
        },
    ))
}
