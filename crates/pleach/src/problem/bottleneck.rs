//! What makes a problem hard, for the message of a job that has met a limit.

use std::time::Duration;

use pleach_core::{Budget, Manager, Result};
use pleach_frontier::order::{Decomposition, Hypergraph};

use super::{Engine, Problem};

/// The search for the cause gets this long. It starts once the user's own limit has been reached.
const PATIENCE: Duration = Duration::from_millis(250);

/// With a smaller tree width, even the ways to connect a bag's vertices are under a million, so width is not what makes it hard.
const WIDE: usize = 12;

const SHORT_OF_MEMORY: &str = "The count has used much of its memory. It repeats its work when that is short, so a higher memory limit may help";

/// What to say of a graph of constraints, if it is wide.
fn of_width(
    graph: &Hypergraph,
    what: &str,
    members: &str,
    limits: &Manager,
) -> Result<Option<String>> {
    let width = Decomposition::quick(graph, limits.limits())?.width;
    Ok((width >= WIDE).then(|| {
        format!(
            "The {what} is wide: the best tree decomposition that was found has {width} {members} in one bag, and each multiplies the \
             work. Try a narrower part of it"
        )
    }))
}

impl Problem {
    fn find_bottleneck(&self, limits: &Manager) -> Result<Option<String>> {
        let forms = &self.source().forms;
        if let Some(family) = &forms.graph {
            let graph = &family.network.graph;
            let _lists = limits
                .limits()
                .memory()
                .reserve(256 * graph.vertex_count() + 64 * graph.edges().len())?;
            let ends = graph.edges().iter().map(|&(a, b)| [a as u32, b as u32]);
            return of_width(
                &Hypergraph::new(graph.vertex_count(), ends),
                "graph",
                "vertices",
                limits,
            );
        } else if let Some(model) = &forms.model {
            return model.get(limits)?.within(limits).bottleneck();
        }
        let Some(clauses) = &forms.clauses else { return Ok(None) };
        let cnf = clauses.get(limits)?;
        let _lists = limits
            .limits()
            .memory()
            .reserve(256 * cnf.variable_count() + 64 * cnf.clauses().count())?;
        let scopes =
            cnf.clauses().map(|clause| clause.iter().map(|literal| literal.unsigned_abs() - 1));
        let what = if forms.netlist.is_some() { "circuit" } else { "formula" };
        of_width(&Hypergraph::new(cnf.variable_count(), scopes), what, "variables", limits)
    }

    /// What is too wide about the problem, or else in short supply, and what to try, if that can be told in a moment. It is
    /// meant for after a question has met a limit.
    pub fn bottleneck(&self) -> Option<String> {
        // A search for single solutions builds no diagram, so width is not what stops it.
        let plan = self.plan();
        if plan.engine == Some(Engine::Search) && plan.candidates.is_empty() {
            return None;
        }
        let (memory, is_stopped) =
            (self.manager().limits().memory(), self.manager().limits().check().is_err());
        // The search's cache takes half of the memory that is left, and then forgets.
        if plan.engine == Some(Engine::ComponentSearch)
            && is_stopped
            && memory.peak() > memory.limit() / 3
        {
            return Some(SHORT_OF_MEMORY.into());
        }
        let limits = self.manager().sibling().within(&Budget::new().time_limit(PATIENCE));
        self.find_bottleneck(&limits).ok().flatten()
    }
}
