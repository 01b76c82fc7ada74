//! The options that pick a family of subgraphs.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use pleach::problem::{FamilyName, Subgraphs};

#[derive(Args, Default)]
pub(crate) struct GraphArgs {
    /// The sets that are wanted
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
    /// With connected: only these must be joined. With trees and connected-subgraphs: these must be in it
    #[arg(long, value_name = "A,B,…", help_heading = HEADING)]
    terminals: Vec<String>,
    /// With partitions: the number of parts
    #[arg(long, value_name = "K", help_heading = HEADING)]
    parts: Option<usize>,
    /// With partitions: the least and the most vertices of a part
    #[arg(long, value_name = "LO..HI", value_parser = sizes, help_heading = HEADING)]
    part_size: Option<RangeInclusive<u64>>,
    /// With --part-size: a vertex attribute, or a file of NAME,NUMBER rows, whose sum is a part's size
    #[arg(long, value_name = "NAME|FILE", help_heading = HEADING)]
    vertex_weights: Option<PathBuf>,
    /// With colourings: the number of colours
    #[arg(long, alias = "colors", value_name = "K", help_heading = HEADING)]
    colours: Option<u32>,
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
    let names = FamilyName::ALL.iter().map(|family| family.name());
    PossibleValuesParser::new(names)
        .try_map(|text| FamilyName::named(&text).ok_or("no such family"))
}

/// One size, or a range that may lack either end.
fn sizes(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    let bound = |end: &str, open: u64| {
        if end.is_empty() && !text.is_empty() { Ok(open) } else { end.trim().parse() }
    };
    match (bound(least, 0), bound(most, u64::MAX)) {
        (Ok(least), Ok(most)) if least <= most => Ok(least..=most),
        _ => Err("expected two whole numbers with the less first, such as 3..5"),
    }
}

impl GraphArgs {
    pub(crate) fn subgraphs(&self) -> Subgraphs {
        let mut subgraphs = self.family.map_or_else(Subgraphs::default, Subgraphs::new);
        subgraphs = self.from.iter().fold(subgraphs, Subgraphs::from);
        subgraphs = self.to.iter().fold(subgraphs, Subgraphs::to);
        subgraphs = self.max_edges.into_iter().fold(subgraphs, Subgraphs::max_edges);
        subgraphs = self.parts.into_iter().fold(subgraphs, Subgraphs::parts);
        subgraphs = self.part_size.iter().cloned().fold(subgraphs, Subgraphs::part_size);
        subgraphs = self.vertex_weights.iter().fold(subgraphs, Subgraphs::vertex_weights);
        subgraphs = self.colours.into_iter().fold(subgraphs, Subgraphs::colours);
        subgraphs = self.roots.iter().fold(subgraphs, Subgraphs::root);
        subgraphs = self.terminals.iter().fold(subgraphs, Subgraphs::terminal);
        subgraphs = self.through.iter().fold(subgraphs, Subgraphs::through);
        self.avoid.iter().fold(subgraphs, Subgraphs::avoid)
    }
}
