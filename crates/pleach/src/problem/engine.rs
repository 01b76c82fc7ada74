//! Which engine answers which question. Every such choice is made here.
//!
//! A diagram answers everything, and any number of times. But it must fit in memory under one order
//! of the variables, so a question that has a cheaper way takes that:
//!
//! | Question | Source | Engine | Why |
//! |---|---|---|---|
//! | any | one that is compiled already, or saved | diagram | the work is done |
//! | count | graph, queens, sliding boards | frontier count | it keeps two levels, not all |
//! | count | CNF, model, other puzzles | component search | independent parts need no common order |
//! | solve | model | search | it follows the model's own strategy, and stops at one solution |
//! | solve | puzzle with many solutions | search | the diagram is far larger than the search |
//!
//! Assumptions and projection are applied to a diagram, except in the search of a puzzle.

use pleach_core::{BigUint, Error, Manager};
use pleach_frontier::Order;

use super::puzzle::Puzzle;
use super::source::Source;

/// What answered a question. It prints as `--stats` shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// A decision diagram, which is kept for later questions.
    Diagram,
    /// A sweep that adds up counts and keeps no nodes.
    FrontierCount,
    /// A search that counts independent parts apart and equal ones once. For a CNF, it takes turns
    /// with the builders of diagrams.
    ComponentSearch,
    /// Propagation and backtracking.
    Search,
}

impl std::fmt::Display for Engine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Diagram => "diagram",
            Self::FrontierCount => "frontier count",
            Self::ComponentSearch => "component search",
            Self::Search => "search",
        })
    }
}

/// What a choice depends on, beside the source.
#[derive(Clone, Copy)]
pub(super) struct Situation {
    pub(super) is_compiled: bool,
    pub(super) has_assumptions: bool,
    pub(super) is_projected: bool,
}

type Count<'a> = dyn FnOnce(&Manager) -> Result<BigUint, Error> + 'a;

/// A way to count that builds no diagram.
pub(super) struct Counter<'a> {
    pub(super) engine: Engine,
    pub(super) count: Box<Count<'a>>,
}

/// The counter, unless the diagram is to give the count.
pub(super) fn for_count(source: &Source, situation: Situation) -> Option<Counter<'_>> {
    if situation.is_compiled || situation.has_assumptions || situation.is_projected {
        return None;
    }
    Some(match source {
        Source::Cnf(dimacs) if dimacs.shown.is_none() => Counter {
            engine: Engine::ComponentSearch,
            count: Box::new(|dd| pleach_logic::count(dd, &dimacs.cnf)),
        },
        Source::Graph(own) => Counter {
            engine: Engine::FrontierCount,
            count: Box::new(|dd| own.network.graph.count(dd, &own.family, Order::Auto)),
        },
        Source::Puzzle(puzzle) => {
            let is_spec =
                matches!(puzzle, Puzzle::Queens(_) | Puzzle::Trees(_) | Puzzle::Sliding(_));
            let engine = if is_spec { Engine::FrontierCount } else { Engine::ComponentSearch };
            Counter { engine, count: Box::new(|dd| puzzle.count(dd)) }
        }
        Source::Model(model) => {
            Counter { engine: Engine::ComponentSearch, count: Box::new(|dd| model.count(dd)) }
        }
        Source::Cnf(_) | Source::Saved(_) => return None,
    })
}

pub(super) fn for_solve(
    source: &Source,
    situation: Situation,
    limits: &Manager,
) -> Result<Engine, Error> {
    let is_searched = !situation.is_compiled
        && !situation.is_projected
        && match source {
            Source::Model(_) => !situation.has_assumptions,
            Source::Puzzle(puzzle) => puzzle.is_large(limits)?,
            _ => false,
        };
    Ok(if is_searched { Engine::Search } else { Engine::Diagram })
}
