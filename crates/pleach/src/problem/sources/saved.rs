//! Diagrams and decision-DNNFs that were saved.

use pleach_base::Set;
use pleach_base::Setting::{Avoid, Family, MaxEdges, Root, Through, Unweighted, Variables};
use pleach_formats::{Archive, DnnfArchive, Format, Saved};
use pleach_names::FamilyName;

use super::kind::Kind;
use crate::problem::error::{ProblemError, Result, misuse};
use crate::problem::options::ProblemBuilder;
use crate::problem::source::{Forms, Source};
use crate::problem::subgraphs::{Subgraphs, for_vertices};

pub(super) const KINDS: &[Kind] = &[
    Kind::file(
        Format::Pleach,
        "a saved diagram",
        &["pleach"],
        &[Root, Unweighted, Family],
        |input, _, options| match Saved::load(input, &options.manager)? {
            Saved::Diagrams(archive) => diagrams(archive, options),
            Saved::Dnnf(archive) => dnnf(&archive, options),
        },
    ),
    Kind::file(Format::Dddmp, "a saved diagram", &["dddmp"], &[Root], |input, _, options| {
        diagrams(Archive::read_dddmp(input, &options.manager)?, options)
    }),
    Kind::file(Format::Nnf, "a decision-DNNF", &["nnf"], &[Variables], |input, _, options| {
        dnnf(&DnnfArchive::read_nnf(input, &options.manager)?, options)
    }),
];

pub(crate) fn source(archive: Archive) -> Source {
    let kind = archive.roots().first().map(|(_, root)| root.kind());
    let kind = kind.filter(|_| archive.encoding().is_some());
    let names = archive.names().clone();
    Source { kind, ..Source::new(names, Forms { diagram: Some(archive), ..Forms::default() }) }
}

fn diagrams(archive: Archive, options: &ProblemBuilder) -> Result<Source> {
    archive.check_no_mtdds()?;
    let roots = options.chosen(archive.roots())?;
    Ok(source(filtered(archive.with_roots(roots)?, &options.subgraphs)?))
}

fn dnnf(archive: &DnnfArchive, options: &ProblemBuilder) -> Result<Source> {
    if options.root.is_some() {
        return Err(ProblemError::misplaced(Root, "the source is a decision-DNNF"));
    } else if options.subgraphs.given().next().is_some() {
        return diagrams(archive.to_diagram(&options.manager.sibling())?, options);
    }
    let forms = Forms { dnnf: Some(archive.dnnf().clone()), ..Forms::default() };
    Ok(Source::new(archive.names().clone(), forms))
}

/// A saved family with only the sets that pass the filters.
fn filtered(mut archive: Archive, subgraphs: &Subgraphs) -> Result<Archive> {
    let names = archive.names().clone();
    for setting in subgraphs.given() {
        if names.family.is_none_or(FamilyName::is_of_vertices) {
            return Err(ProblemError::misplaced(setting, "the source is not a graph"));
        } else if ![MaxEdges, Through, Avoid].contains(&setting) {
            return Err(misuse!(
                "a saved family takes only the filters {}, {} and {}",
                MaxEdges,
                Through,
                Avoid
            ));
        }
    }
    let filters = [(Avoid, &subgraphs.avoid, 1, 0), (Through, &subgraphs.through, -1, -1)];
    let edges_at = |vertex: &str| names.edges_at(vertex).map(Set::from_iter);
    for (option, entries, each, most) in filters {
        for edges in for_vertices(option, entries, edges_at)? {
            let cost = |edge, value| each * i128::from(value == 1 && edges.contains(&edge));
            archive = archive.costing_at_most(&cost, most)?;
        }
    }
    if let Some(edges) = subgraphs.max_edges {
        archive = archive.costing_at_most(&|_, value| value.into(), edges as i128)?;
    }
    Ok(archive)
}
