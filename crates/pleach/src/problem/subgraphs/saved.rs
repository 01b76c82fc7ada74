//! Filters on a family that was saved.

use pleach_base::Set;
use pleach_core::{Manager, Var};
use pleach_formats::{Archive, costing_at_most};
use pleach_frontier::Order;

use super::{FamilyName, Subgraphs};
use crate::problem::error::{ProblemError, Result};
use crate::problem::source::{FAMILY_NOTE, Source};

/// The edges at each vertex of a list.
fn edges_at(archive: &Archive, option: &'static str, entries: &[String]) -> Result<Vec<Set<Var>>> {
    let find = |vertex: &str| {
        pleach_formats::edges_at(archive, vertex)
            .map(Set::from_iter)
            .map_err(ProblemError::unknown(option))
    };
    let mut found = Vec::new();
    for entry in entries {
        match find(entry) {
            Ok(edges) => found.push(edges),
            Err(_) => {
                for name in entry.split(',') {
                    found.push(find(name.trim())?);
                }
            }
        }
    }
    Ok(found)
}

impl Subgraphs {
    /// A source that is no graph, with only the sets that pass the filters.
    pub(in crate::problem) fn on_saved(&self, source: &Source, limits: &Manager) -> Result<Source> {
        let family =
            source.saved().and_then(|archive| FamilyName::named(archive.notes.get(FAMILY_NOTE)?));
        let Self { max_edges, through, avoid, .. } = self.clone();
        if family.is_none_or(FamilyName::is_of_vertices) {
            let cause = "--family and its options have no meaning here: the source is not a graph";
            return Err(ProblemError::Misuse(cause.into()));
        } else if *self != (Self { max_edges, through, avoid, ..Self::default() }) {
            let cause = "a saved family takes only the filters --max-edges, --through and --avoid";
            return Err(ProblemError::Misuse(cause.into()));
        }
        let mut archive = source.build(None, Order::Auto, limits)?.decoded()?;
        for (option, entries, each, most) in
            [("--avoid", &self.avoid, 1, 0), ("--through", &self.through, -1, -1)]
        {
            for edges in edges_at(&archive, option, entries)? {
                archive = costing_at_most(
                    archive,
                    &|var, value| each * i128::from(value == 1 && edges.contains(&var)),
                    most,
                )?;
            }
        }
        if let Some(edges) = self.max_edges {
            archive = costing_at_most(archive, &|_, value| value.into(), edges as i128)?;
        }
        Ok(Source::Saved(archive))
    }
}
