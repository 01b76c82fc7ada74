//! The ways to sweep a net, and the plan of each.

use std::sync::Arc;

use pleach_base::Set;
use pleach_core::Result;

use super::net::{Net, translate};
use super::order::{Incidence, Ordering, indices, line};
use super::plan::Plan;
use super::viewpoints::{by_count, by_digit, by_value, by_visit};
use super::{Purpose, Request};
use crate::model::Model;

/// A way to sweep a net.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Strategy {
    /// One of the net's own orders.
    Given(usize),
    Greedy,
    IndicesFirst,
    Decomposition,
    ByCount,
    ByVisit,
    ByValue,
    ByDigit,
    Bisection,
    Reversed,
}

/// A net, with what all its strategies share.
pub(super) struct Prepared {
    pub(super) net: Arc<Net>,
    pub(super) incidence: Incidence,
    purpose: Purpose,
    digits_from: i64,
}

impl Prepared {
    pub(super) fn new(model: &Model, request: &Request<'_>) -> Result<Self> {
        let net = translate(model, request, model.manager.limits())?;
        Ok(Self {
            incidence: Incidence::of(&net)?,
            net: net.into(),
            purpose: request.purpose,
            digits_from: model.methods.digits_from,
        })
    }

    pub(super) fn only_counts(&self) -> bool {
        self.purpose == Purpose::Count && !self.net.has_witnesses()
    }

    /// Whether the graph is to become a diagram, which takes a line of the net's own variables.
    fn needs_diagram(&self) -> bool {
        self.purpose == Purpose::Diagram || self.net.has_witnesses()
    }

    pub(super) fn strategies(&self, keeps_order: bool) -> Vec<Strategy> {
        use Strategy::*;
        let mut all = vec![Given(0)];
        if !keeps_order {
            all.extend([IndicesFirst].into_iter().filter(|_| !indices(&self.net).is_empty()));
            all.extend([ByCount, ByDigit].into_iter().filter(|_| self.only_counts()));
            all.extend([ByVisit, ByValue].into_iter().filter(|_| !self.needs_diagram()));
            all.extend([Decomposition, Greedy]);
            all.extend((1..self.net.orders.len()).map(Given).chain([Bisection, Reversed]));
        }
        all
    }

    /// The plan of a strategy, unless that does not apply, or comes to an order that has been `tried`.
    pub(super) fn plan(
        &self,
        strategy: Strategy,
        tried: &mut Set<Vec<usize>>,
    ) -> Result<Option<Plan>> {
        let (net, incidence) = (&*self.net, &self.incidence);
        let in_own_order = |other: Option<Net>| {
            let Some(net) = &other else { return Ok(None) };
            let incidence = Incidence::of(net)?;
            let order = Ordering::starting_with(net, &incidence, &[]).order;
            Plan::new(net, &incidence, &line(&order), self.only_counts()).map(Some)
        };
        let starting_with = |first: &[usize]| Ordering::starting_with(net, incidence, first).order;
        net.limits.spend(20 * incidence.scopes.iter().map(Vec::len).sum::<usize>())?;
        let mut order = match strategy {
            Strategy::ByCount => return in_own_order(by_count(net)?),
            Strategy::ByVisit => return in_own_order(by_visit(net)?),
            Strategy::ByValue => return in_own_order(by_value(net, incidence)?),
            Strategy::ByDigit => return in_own_order(by_digit(net, self.digits_from)?),
            Strategy::Given(place) => starting_with(&net.orders[place]),
            Strategy::Greedy => Ordering::greedy(net, incidence).order,
            Strategy::IndicesFirst => starting_with(&indices(net)),
            Strategy::Decomposition => starting_with(&incidence.by_decomposition(net)?),
            Strategy::Bisection => starting_with(&incidence.by_bisection(net)?),
            Strategy::Reversed => {
                starting_with(&Vec::from_iter(net.orders[0].iter().rev().copied()))
            }
        };
        if strategy == Strategy::Decomposition && !self.needs_diagram() {
            let nodes = incidence.tree(&order);
            if nodes.len() > order.len() + 1 {
                return Plan::new(net, incidence, &nodes, self.only_counts()).map(Some);
            }
        }
        if net.variables.iter().all(|variable| !variable.is_pinned) {
            incidence.group_parts(&mut order);
        }
        let plan = || Plan::new(net, incidence, &line(&order), self.only_counts());
        tried.insert(order.clone()).then(plan).transpose()
    }
}
