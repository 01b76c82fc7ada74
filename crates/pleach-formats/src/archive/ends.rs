//! The vertices of a saved family, which only the names of its edges tell.

use pleach_core::{Result, Var, require};

use super::finder::IDS_AND_LABELS;
use super::{Archive, Label};
use crate::excerpt;

/// The note of a directed graph in which this vertex has `->` or `#`, so that an arc's name may part in two ways.
pub(super) const UNPARTED: &str = "a vertex with a mark of arcs";

/// What stands before the number of a parallel edge, and that number with its mark.
fn numbered(name: &str) -> Option<(&str, &str)> {
    let (stem, number) = name.split_at(name.rfind('#')?);
    number[1..].parse::<u32>().is_ok().then_some((stem, number))
}

/// The vertices of an edge, by each name that they have. An edge has its name both ways round, which shows where it parts.
fn ends(label: &Label) -> Vec<&str> {
    let names = Vec::from_iter([&label.name].into_iter().chain(&label.aliases));
    let mut found = Vec::new();
    for (stem, number) in
        names.iter().flat_map(|name| [(name.as_str(), "")].into_iter().chain(numbered(name)))
    {
        for (place, _) in stem.match_indices('-').filter(|own| stem[own.0..].starts_with("--")) {
            let (a, b) = (&stem[..place], &stem[place + 2..]);
            if names.contains(&&format!("{b}--{a}{number}")) {
                found.push(a);
            }
        }
    }
    if found.is_empty() {
        let arcs = names
            .iter()
            .filter_map(|name| numbered(name).map_or(name.as_str(), |own| own.0).split_once("->"));
        found.extend(arcs.flat_map(|(a, b)| [a, b]));
    }
    found
}

/// The edges of a graph's archive that are at a vertex. There is at least one.
pub fn edges_at(archive: &Archive, vertex: &str) -> Result<Vec<Var>> {
    let note = |key: &str| archive.notes.get(key).map(|name| excerpt(name)).unwrap_or_default();
    let (doubtful, marked) = (note(IDS_AND_LABELS), note(UNPARTED));
    require!(
        doubtful.is_empty(),
        "{doubtful} is one vertex's id and another's label: compile the graph with --names id or --names label"
    );
    require!(
        marked.is_empty(),
        "the vertex {marked} makes the names of arcs ambiguous: filter the graph itself"
    );
    let at = archive.labels().iter().filter(|label| ends(label).contains(&vertex));
    let edges = Vec::from_iter(at.map(|label| label.var));
    require!(!edges.is_empty(), "no saved edge has the vertex {}", excerpt(vertex));
    Ok(edges)
}
