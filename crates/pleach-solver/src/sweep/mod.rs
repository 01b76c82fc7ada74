//! Any model as a dynamic program. The variables get their values one at a time, each constraint remembers only what it needs of
//! those so far, and equal states are merged.
//!
//! A model becomes a `net`, perhaps from another of the `viewpoints`. With an `order`, which is a line or a tree, that becomes a
//! `plan`, whose `trackers` read and write the `cells` of a state. The `sweeper` follows it one `layer` at a time, and either counts
//! or records a `graph`. Nothing tells in advance which order suits, or whether a search does better, so they all `race`.
//! For an optimum, a plan is also a `program`, whose searches keep only the states that could beat the best solution.

mod answers;
mod cells;
mod graph;
mod layer;
mod net;
mod order;
mod plan;
mod program;
mod race;
mod strategy;
mod sweeper;
mod trackers;
mod viewpoints;

use std::sync::Arc;

pub(crate) use answers::{Answers, Listing};
use pleach_core::{BigUint, Manager, Result};
use pleach_frontier::Order;
pub(crate) use program::{Exchange, optimize};
pub(crate) use race::LONG_MODEL;
pub(crate) use strategy::Strategy;
use sweeper::Swept;

use crate::count::Draft;
use crate::model::Model;
use crate::variable::IntVar;

/// What a sweep is for. The less that needs, the more variables can be dropped and the more orders serve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Purpose {
    Count,
    /// An MDD.
    Diagram,
    /// Any question about the solutions.
    Queries,
    /// The solutions in the order of the shown variable at this place.
    Ranking {
        objective: usize,
    },
}

struct Request<'a> {
    /// They are distinct.
    shown: &'a [IntVar],
    purpose: Purpose,
    /// Whether to sweep only in the order of `shown`.
    keeps_order: bool,
    /// The steps that the search has taken before this race.
    credit: u64,
}

impl<'a> Request<'a> {
    fn new(shown: &'a [IntVar], purpose: Purpose, order: Order) -> Self {
        Self { shown, purpose, keeps_order: order == Order::Input, credit: 0 }
    }
}

impl Swept {
    fn graph(self) -> graph::Graph {
        let Self::Graph(graph) = self else { unreachable!("only a count keeps no graph") };
        graph
    }
}

/// The number of a model's solutions, by `search` or by a sweep.
pub(crate) fn count(
    model: &Model,
    order: Order,
    search: impl FnOnce() -> Result<BigUint> + Send,
) -> Result<BigUint> {
    race::race(model, &Request::new(&model.shown, Purpose::Count, order), search, &|swept, net| {
        match swept {
            Swept::Count(count) => Ok(count),
            Swept::Graph(graph) if net.has_witnesses() => {
                let scratch = model.manager.sibling();
                graph::draft(&graph, net, &scratch)?.finish(&scratch)?.diagram().count()
            }
            Swept::Graph(graph) => graph.count(),
        }
    })
}

/// The diagram over `shown`, for `target`, by `search` or by a sweep.
pub(crate) fn compile(
    model: &Model,
    shown: &[IntVar],
    order: Order,
    target: &Manager,
    search: impl FnOnce() -> Result<Draft> + Send,
) -> Result<Draft> {
    let (request, budget) =
        (Request::new(shown, Purpose::Diagram, order), target.limits().budget());
    budget.scope(|| {
        race::race(model, &request, search, &|swept, net| graph::draft(&swept.graph(), net, target))
    })
}

/// What `search` gives, or else what `found` makes of a sweep that answers every question about `shown`.
pub(crate) fn record<T: Send>(
    model: &Model,
    shown: &[IntVar],
    order: Order,
    search: impl FnOnce() -> Result<T> + Send,
    found: impl Fn(Answers) -> Result<T> + Sync,
) -> Result<T> {
    let finish = |swept: Swept, net: &Arc<_>| found(Answers::new(swept.graph(), net, shown.len()));
    race::race(model, &Request::new(shown, Purpose::Queries, order), search, &finish)
}

/// The same for a sweep that only ranks the solutions, by the shown variable at the place `objective`. The search has taken
/// `credit` steps already.
pub(crate) fn rank<T: Send>(
    model: &Model,
    objective: usize,
    credit: u64,
    search: impl FnOnce() -> Result<T> + Send,
    found: impl Fn(Answers) -> Result<T> + Sync,
) -> Result<T> {
    let shown = &model.shown;
    let request =
        Request { credit, ..Request::new(shown, Purpose::Ranking { objective }, Order::Auto) };
    race::race(model, &request, search, &|swept, net| {
        found(Answers::new(swept.graph(), net, shown.len()))
    })
}
