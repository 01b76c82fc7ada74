//! The options that settle what a file leaves in doubt.

use clap::Args;
use pleach::formats::{DecimalMark, InitialValue, ReadOptions, VertexNames};

use super::words::Words;

const HEADING: &str = "Options for reading files";

const NAMES: Words<VertexNames> = Words(&[("id", VertexNames::Id), ("label", VertexNames::Label)]);
const YES_OR_NO: Words<bool> = Words(&[("yes", true), ("no", false)]);
const MARKS: Words<DecimalMark> =
    Words(&[("point", DecimalMark::Point), ("comma", DecimalMark::Comma)]);
const INITIAL_VALUES: Words<InitialValue> =
    Words(&[("zero", InitialValue::Zero), ("any", InitialValue::Any)]);

#[derive(Args, Default)]
pub(crate) struct ReadingArgs {
    /// What names a vertex in GML, GraphML or JSON [default: its id], or a node in PNML [default: its name]. The other selects it too
    #[arg(long, ignore_case = true, value_parser = NAMES, help_heading = HEADING)]
    names: Option<VertexNames>,
    /// The columns of an edge list that hold the ends: titles, or numbers from 1
    #[arg(long, value_name = "A,B", value_parser = two_columns, help_heading = HEADING)]
    ends: Option<[String; 2]>,
    /// Whether the first row of an edge list has the titles of its columns
    #[arg(long, ignore_case = true, value_parser = YES_OR_NO, help_heading = HEADING)]
    titles: Option<bool>,
    /// In an edge list, a line that starts with a word such as #jazz is an edge
    #[arg(long, help_heading = HEADING)]
    hash_names: bool,
    /// In an edge list, such a line is a comment
    #[arg(long, conflicts_with = "hash_names", help_heading = HEADING)]
    hash_comments: bool,
    /// In an edge list, 2 and 2.0, Bergen and bergen, or NA are all different vertices
    #[arg(long, help_heading = HEADING)]
    exact_names: bool,
    /// Merge parallel edges and drop loops
    #[arg(long, help_heading = HEADING)]
    simple: bool,
    /// An edge that is listed twice is two parallel edges
    #[arg(long, help_heading = HEADING)]
    multigraph: bool,
    /// Read a directed file's arcs as edges, and two opposite arcs as one
    #[arg(long, help_heading = HEADING)]
    undirected: bool,
    /// Read each edge as an arc from its first vertex to its second
    #[arg(long, help_heading = HEADING)]
    directed: bool,
    /// The decimal mark, for numbers such as 1,200 and 1.200
    #[arg(long, ignore_case = true, value_parser = MARKS, help_heading = HEADING)]
    decimal: Option<DecimalMark>,
    /// Accept a DIMACS file that may be cut off, as it does not match its header
    #[arg(long, help_heading = HEADING)]
    ignore_header: bool,
    /// Set aside a CNF's weights, whatever its `c t` line says
    #[arg(long, help_heading = HEADING)]
    unweighted: bool,
    /// Whether a CNF's `c ind` and `c p show` lines project it, or a FlatZinc file's outputs do
    #[arg(long, ignore_case = true, value_parser = YES_OR_NO, help_heading = HEADING)]
    project: Option<bool>,
    /// The number of variables of an .nnf file that Pleach did not write
    #[arg(long, value_name = "N", help_heading = HEADING)]
    variables: Option<usize>,
    /// The model of a BLIF file that is the circuit [default: the one that no other uses]
    #[arg(long, value_name = "MODEL", help_heading = HEADING)]
    top: Option<String>,
    /// Where a latch starts that has no initial value in its file
    #[arg(long, ignore_case = true, value_parser = INITIAL_VALUES, help_heading = HEADING)]
    initial: Option<InitialValue>,
    /// Step all latches of a circuit together, whatever their types and clocks
    #[arg(long, help_heading = HEADING)]
    ignore_clocks: bool,
}

fn two_columns(text: &str) -> Result<[String; 2], &'static str> {
    match text.split(',').map(str::trim).collect::<Vec<_>>()[..] {
        [a, b] if !a.is_empty() && !b.is_empty() => Ok([a.into(), b.into()]),
        _ => Err("expected two columns, such as from,to or 2,3"),
    }
}

impl ReadingArgs {
    pub(crate) fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.names = self.names;
        options.ends = self.ends.clone();
        options.titles = self.titles;
        options.hash_names = self.hash_names;
        options.hash_comments = self.hash_comments;
        options.exact_names = self.exact_names;
        options.simple = self.simple;
        options.multigraph = self.multigraph;
        options.unweighted = self.unweighted;
        options.undirected = self.undirected;
        options.directed = self.directed;
        options.decimal = self.decimal;
        options.variables = self.variables;
        options.top = self.top.clone();
        options.initial = self.initial;
        options.ignore_clocks = self.ignore_clocks;
        options.ignore_header = self.ignore_header;
        options.project = self.project;
        options
    }
}
