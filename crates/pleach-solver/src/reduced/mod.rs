//! Presolve for the methods that want a solution or an optimum, and never a count.
//!
//! Equations make `aliases` of variables, `definitions` tell which are functions of others, `images` leave those only the
//! values that they can take, and `needs` tell which way each may safely move.

mod aliases;
mod definitions;
mod images;
mod needs;

pub(crate) use aliases::{Addend, Alias, Form, Variables};
pub(crate) use definitions::Graph;
pub(crate) use needs::Need;
use pleach_base::{Ranges, Span};
use pleach_core::{Result, Sense};

use crate::global::Global;
use crate::model::Model;
use crate::presolve::{CONSTRAINT_STEPS, Presolved};
use crate::solution::Goal;
use crate::statement::Constraint;

/// Values stay within this of 0, so that a sum of up to eight fits 64 bits.
pub(crate) const MAX_VALUE: i128 = 1 << 59;

/// Why a method does not start on a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    /// It plainly has no solution.
    Refuted,
    /// Its values are too large, or too many.
    TooLarge,
}

pub(crate) struct Reduced<'a> {
    /// It has no constraints.
    pub(crate) presolved: Presolved<'a>,
    pub(crate) vars: Variables,
    pub(crate) constraints: Vec<Constraint>,
    pub(crate) graph: Graph,
    /// What is to be least.
    pub(crate) cost: Option<usize>,
    /// For each root, where the shown variables must keep their values.
    pub(crate) needs: Vec<Need>,
}

impl<'a> Reduced<'a> {
    /// With a goal, it may lack solutions that are no better than one which it has.
    pub(crate) fn of(model: &'a Model, goal: Option<Goal>) -> Result<Result<Self, Obstacle>> {
        let (statement, limits) = (&*model.statement, model.manager.limits());
        let mut presolved = Presolved::inferred(statement, limits)?;
        let is_too_large = |hull: Span| hull.most.max(-hull.least) > MAX_VALUE;
        let is_too_heavy = |global: &Global| {
            let Global::Cumulative { tasks, .. } = global else { return false };
            tasks.iter().map(|task| presolved.span(task.demand).most).sum::<i128>() > MAX_VALUE
        };
        if presolved.is_refuted {
            return Ok(Err(Obstacle::Refuted));
        } else if presolved.domains.iter().map(Ranges::hull).any(is_too_large)
            || statement.globals.iter().any(is_too_heavy)
        {
            return Ok(Err(Obstacle::TooLarge));
        }
        let mut constraints = std::mem::take(&mut presolved.constraints);
        let restated = statement.restated.iter().flatten();
        constraints.extend(restated.chain(&statement.implied).cloned());
        let Some(mut vars) = Variables::joined(presolved.domains.clone(), &mut constraints) else {
            return Ok(Err(Obstacle::Refuted));
        };
        limits.spend(CONSTRAINT_STEPS * constraints.len())?;
        let mut cost = None;
        if let Some(Goal { objective, sense }) = goal {
            let sign = if sense == Sense::Minimize { 1 } else { -1 };
            cost = Some(vars.moved(model.number(objective)?, sign, 0));
        }
        let mut branched =
            Vec::from_iter(model.phases.iter().flat_map(|phase| &phase.vars).copied());
        let graph = Graph::new(&vars, &constraints, statement, &branched, cost);
        let mut reduced = Self { presolved, vars, constraints, graph, cost, needs: Vec::new() };
        if !reduced.keep_images(limits)? {
            return Ok(Err(Obstacle::Refuted));
        }
        if let Some(cost) = cost {
            reduced.fix_unneeded(&reduced.find_needs(&[cost], Need::LOW));
        }
        branched.extend(model.numbers(&model.shown)?);
        let needs = reduced.find_needs(&branched, Need::BOTH);
        reduced.fix_unneeded(&needs);
        limits.spend(CONSTRAINT_STEPS * reduced.constraints.len())?;
        Ok(Ok(Self { needs, ..reduced }))
    }
}
