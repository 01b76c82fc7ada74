//! Which engine answers which question. The choices that depend on the kind of source are made here, and a
//! verb has its own only where they depend on its arguments, such as the size of the costs.
//!
//! A diagram or a circuit answers everything, and any number of times. But it must fit in memory, so a question
//! that has a cheaper way takes that:
//!
//! | Question | Source | Engine | Why |
//! |---|---|---|---|
//! | any | one that is compiled already, or saved | diagram or circuit | the work is done |
//! | count | graph, queens, sliding boards | frontier count | it keeps two levels, not all |
//! | count by cost, or within a small one | graph | frontier count | a state has a count for each cost |
//! | count | CNF, model, other puzzles | component search | independent parts need no common order |
//! | solve | CNF | search | it learns clauses, and stops at one solution |
//! | solve | model | search | it learns, and stops at one solution |
//! | best | model whose diagram promises to be too large | search | it needs only the solutions that are asked for |
//! | solve | puzzle with many solutions | search | the diagram is far larger than the search |
//! | explain | CNF | search | its refutation names the clauses |
//! | equivalent | two CNFs | search | each clause of one is refuted or not under the other |
//! | any other | CNF, in the automatic order | diagram or circuit | they race, and a small diagram goes first |
//!
//! Assumptions and projection go in before the work of a count, and of any question about a CNF. That would be paid
//! again for each question, so at the second such question, the fourth, the eighth and so on, the whole source gets a
//! try at being compiled, with a budget like what those have cost.

use pleach_core::{Error, Manager, Var};
use pleach_minizinc::declared_names;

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
    /// A decision-DNNF, which is kept for later questions.
    Dnnf,
}

impl std::fmt::Display for Engine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Diagram => "diagram",
            Self::FrontierCount => "frontier count",
            Self::ComponentSearch => "component search",
            Self::Search => "search",
            Self::Dnnf => "decision-DNNF",
        })
    }
}

/// What a choice depends on, beside the source.
#[derive(Clone, Copy)]
pub(super) struct Situation {
    pub(super) is_compiled: bool,
    pub(super) has_assumptions: bool,
    pub(super) has_conditions: bool,
    pub(super) is_projected: bool,
    /// Whether the order of the variables is the user's choice, or a condition is still to be applied.
    pub(super) needs_diagram: bool,
}

/// The engine of a count that nothing compiled can give.
pub(super) fn for_count(source: &Source, assumed: &[(Var, u32)], is_projected: bool) -> Engine {
    match source {
        Source::Cnf(_) | Source::Model(_) => Engine::ComponentSearch,
        _ if is_projected => Engine::Diagram,
        Source::Graph(own) if own.can_count(assumed) => Engine::FrontierCount,
        Source::Puzzle(Puzzle::Trees(_) | Puzzle::Sliding(_)) => Engine::FrontierCount,
        Source::Puzzle(Puzzle::Queens(_)) if assumed.is_empty() => Engine::FrontierCount,
        Source::Puzzle(_) => Engine::ComponentSearch,
        _ => Engine::Diagram,
    }
}

/// Whether a question that needs a diagram or a circuit may get the circuit.
pub(super) fn may_use_dnnf(source: &Source, situation: Situation) -> bool {
    !situation.needs_diagram
        && match source {
            Source::Cnf(_) => !situation.is_compiled,
            Source::Dnnf(_) => !situation.is_projected,
            _ => false,
        }
}

pub(super) fn for_solve(
    source: &Source,
    situation: Situation,
    limits: &Manager,
) -> Result<Engine, Error> {
    let is_searched = !situation.is_compiled
        && match source {
            Source::Cnf(_) => !situation.needs_diagram,
            _ if situation.is_projected || situation.has_conditions => false,
            Source::Model(model) => {
                !situation.has_assumptions || declared_names(model, &limits.sibling())?.is_some()
            }
            Source::Puzzle(puzzle) => puzzle.is_large(limits)?,
            _ => false,
        };
    Ok(if is_searched { Engine::Search } else { Engine::Diagram })
}
