//! The options that pick a family of subgraphs.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use pleach::problem::{FamilyName, Subgraphs};

#[derive(Args, Default)]
pub(crate) struct GraphArgs {
    /// The edge sets that are wanted
    #[arg(long, ignore_case = true, value_name = "F", value_parser = family_parser(), help_heading = HEADING)]
    family: Option<FamilyName>,
    /// One end of each path
    #[arg(long, value_name = "V", allow_negative_numbers = true, help_heading = HEADING)]
    from: Option<String>,
    /// The other end of each path
    #[arg(long, value_name = "V", allow_negative_numbers = true, help_heading = HEADING)]
    to: Option<String>,
    /// With forests: every vertex is joined to exactly one of these
    #[arg(long, value_name = "A,B,…", help_heading = HEADING)]
    roots: Vec<String>,
    /// With connected: only these must be joined
    #[arg(long, value_name = "A,B,…", help_heading = HEADING)]
    terminals: Vec<String>,
    /// Keep the sets of at most L edges
    #[arg(long, value_name = "L", help_heading = HEADING)]
    max_edges: Option<usize>,
    /// Keep the sets with an edge at V. May be repeated
    #[arg(long, value_name = "V", allow_negative_numbers = true, help_heading = HEADING)]
    through: Vec<String>,
    /// Keep the sets with no edge at V. May be repeated
    #[arg(long, value_name = "V", allow_negative_numbers = true, help_heading = HEADING)]
    avoid: Vec<String>,
}

const HEADING: &str = "Options for graphs";

fn family_parser() -> impl TypedValueParser<Value = FamilyName> {
    let families = || FamilyName::ALL.iter().copied();
    PossibleValuesParser::new(families().map(FamilyName::name)).try_map(move |text| {
        families().find(|family| family.name().eq_ignore_ascii_case(&text)).ok_or("no such family")
    })
}

impl GraphArgs {
    pub(crate) fn subgraphs(&self) -> Subgraphs {
        let mut subgraphs = self.family.map_or_else(Subgraphs::default, Subgraphs::new);
        if let Some(vertex) = &self.from {
            subgraphs = subgraphs.from(vertex);
        }
        if let Some(vertex) = &self.to {
            subgraphs = subgraphs.to(vertex);
        }
        if let Some(edges) = self.max_edges {
            subgraphs = subgraphs.max_edges(edges);
        }
        subgraphs = self.roots.iter().fold(subgraphs, Subgraphs::root);
        subgraphs = self.terminals.iter().fold(subgraphs, Subgraphs::terminal);
        subgraphs = self.through.iter().fold(subgraphs, Subgraphs::through);
        self.avoid.iter().fold(subgraphs, Subgraphs::avoid)
    }
}
