//! Filters on a family that was saved, where only the names of the edges tell of the vertices.

use pleach_base::Set;
use pleach_core::{Manager, Var};
use pleach_formats::{Archive, Label, costing_at_most, excerpt};
use pleach_frontier::Order;

use super::{FamilyName, Subgraphs};
use crate::problem::error::{ProblemError, Result};
use crate::problem::source::{FAMILY_NOTE, Source};

/// A name, and what is left of it if it ends like that of a parallel edge.
fn with_stem(name: &str) -> impl Iterator<Item = (&str, &str)> {
    let split = name.rfind('#').map(|mark| name.split_at(mark));
    [(name, "")].into_iter().chain(split.filter(|(_, number)| number[1..].parse::<u32>().is_ok()))
}

/// An edge has its name both ways round, which shows where it parts even if a vertex has `--` in its own.
fn is_at(label: &Label, vertex: &str, all: &Set<&str>) -> bool {
    let names = || [&label.name].into_iter().chain(&label.aliases);
    names().flat_map(|name| with_stem(name)).any(|(stem, number)| {
        let rest = stem.strip_prefix(vertex);
        let is_edge = rest.and_then(|rest| rest.strip_prefix("--")).is_some_and(|other| {
            let turned = format!("{other}--{vertex}{number}");
            names().any(|name| *name == turned)
        });
        let is_head = stem.strip_suffix(vertex).is_some_and(|tail| tail.ends_with("->"));
        let is_arc = is_head || rest.is_some_and(|rest| rest.starts_with("->"));
        is_edge || (is_arc && (number.is_empty() || all.contains(stem)))
    })
}

/// The edges at each vertex of a list.
fn edges_at(archive: &Archive, option: &'static str, entries: &[String]) -> Result<Vec<Set<Var>>> {
    let labels = archive.labels();
    let all = Set::from_iter(
        labels
            .iter()
            .flat_map(|label| label.aliases.iter().chain([&label.name]))
            .map(String::as_str),
    );
    let find = |vertex: &str| {
        let edges = Set::from_iter(
            labels.iter().filter(|label| is_at(label, vertex, &all)).map(|label| label.var),
        );
        let cause = || format!("no saved edge has the vertex {}", excerpt(vertex));
        if edges.is_empty() {
            Err(ProblemError::UnknownName { option, cause: cause() })
        } else {
            Ok(edges)
        }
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
                    &|var, value| each * i64::from(value == 1 && edges.contains(&var)),
                    most,
                )?;
            }
        }
        if let Some(edges) = self.max_edges {
            archive = costing_at_most(
                archive,
                &|_, value| value.into(),
                edges.try_into().unwrap_or(i64::MAX),
            )?;
        }
        Ok(Source::Saved(archive))
    }
}
