//! The engines, by the form that each works on. A new engine is a function that makes an offer, and an entry in a list here.

pub(super) mod clauses;
pub(super) mod first;
mod graph;
mod minimal;
pub(super) mod model;
mod modules;
mod netlist;
pub(super) mod offer;
mod ranked;
mod saved;
mod spec;
mod system;

use offer::{Case, Offer};
use pleach_core::Result;

/// An engine's offer, if it can do a case.
pub(super) type Offering = for<'a> fn(Case<'a>) -> Result<Option<Offer<'a>>>;

/// Those that answer one question, and keep nothing.
pub(super) const SEARCHES: &[Offering] = &[
    spec::count,
    spec::count_by_cost,
    spec::count_filtered,
    spec::search,
    ranked::search,
    ranked::vertices,
    spec::walk,
    graph::decompose,
    graph::determinant,
    graph::draw,
    first::search_model,
    modules::weigh,
    clauses::count,
    clauses::estimate,
    clauses::search,
    model::count,
    model::restart,
    model::search,
    model::rank,
    system::count,
];

/// Those that compile, and so serve every task.
pub(super) const BUILDERS: &[Offering] = &[
    saved::diagram,
    saved::diagram_of_dnnf,
    spec::build,
    spec::build_filtered,
    minimal::build,
    minimal::build_within_bounds,
    modules::build,
    netlist::build,
    clauses::compile,
    clauses::build,
    model::build,
    system::build,
];
