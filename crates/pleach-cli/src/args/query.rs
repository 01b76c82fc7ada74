//! The options of the verbs that query a diagram.

use clap::Args;

use super::{ORDERS, Order, SourceArgs};

#[derive(Args)]
pub(crate) struct QueryArgs {
    #[command(flatten)]
    pub(crate) source: SourceArgs,
    /// Who orders the variables
    #[arg(long, ignore_case = true, default_value = "auto", value_parser = ORDERS)]
    pub(crate) order: Order,
    /// Print a table with commas and a header
    #[arg(long)]
    pub(crate) csv: bool,
}

#[derive(Args)]
pub(crate) struct ListArgs {
    #[command(flatten)]
    pub(crate) query: QueryArgs,
    /// Stop after K solutions [default: all]
    #[arg(short = 'n', long, value_name = "K")]
    pub(crate) limit: Option<usize>,
}

#[derive(Args)]
pub(crate) struct SampleArgs {
    #[command(flatten)]
    pub(crate) query: QueryArgs,
    /// How many to draw. A solution may come more than once
    #[arg(short = 'n', long = "limit", value_name = "K", default_value_t = 1)]
    pub(crate) count: usize,
    /// The same seed gives the same samples [default: a new one, which --stats prints]
    #[arg(long, value_name = "S")]
    pub(crate) seed: Option<u64>,
}

#[derive(Args)]
pub(crate) struct BestArgs {
    #[command(flatten)]
    pub(crate) query: QueryArgs,
    /// How many to print
    #[arg(short = 'n', long = "limit", value_name = "K", default_value_t = 1)]
    pub(crate) count: usize,
    /// Start from the dearest
    #[arg(long)]
    pub(crate) maximize: bool,
}

#[derive(Args)]
pub(crate) struct ProbabilityArgs {
    #[command(flatten)]
    pub(crate) source: SourceArgs,
    /// Who orders the variables
    #[arg(long, ignore_case = true, default_value = "auto", value_parser = ORDERS)]
    pub(crate) order: Order,
    /// The chance that a Boolean variable is true, where --weights has none
    #[arg(long, value_name = "P", value_parser = chance, allow_negative_numbers = true)]
    pub(crate) each: Option<f64>,
}

#[derive(Args)]
pub(crate) struct MarginalsArgs {
    #[command(flatten)]
    pub(crate) query: QueryArgs,
    /// Print only the values that all solutions have, or none
    #[arg(long)]
    pub(crate) fixed: bool,
    /// Print each value's share of the weighted count, by a CNF's `c p weight` lines
    #[arg(long, conflicts_with_all = ["each", "unweighted"])]
    pub(crate) weighted: bool,
    /// Print counts, even for a fault tree, which has chances of its own
    #[arg(long, conflicts_with_all = ["each", "weighted"])]
    pub(crate) counts: bool,
    /// Print each value's chance among the solutions, where a Boolean variable is true with this chance
    #[arg(long, value_name = "P", value_parser = chance, allow_negative_numbers = true)]
    pub(crate) each: Option<f64>,
}

#[derive(Args)]
pub(crate) struct ImportanceArgs {
    #[command(flatten)]
    pub(crate) query: QueryArgs,
    /// The chance that a Boolean variable is true, where --weights has none
    #[arg(long, value_name = "P", value_parser = chance, allow_negative_numbers = true)]
    pub(crate) each: Option<f64>,
}

#[derive(Args)]
pub(crate) struct FindingArgs {
    #[command(flatten)]
    pub(crate) source: SourceArgs,
    /// Also print the assumptions, and the rules or clauses, that make it so
    #[arg(long)]
    pub(crate) why: bool,
}

#[derive(Args)]
pub(crate) struct CoverArgs {
    #[command(flatten)]
    pub(crate) source: SourceArgs,
    /// How many values a combination has: 1, 2 or 3
    #[arg(short = 't', long, value_name = "T", default_value_t = 2)]
    pub(crate) strength: usize,
    /// Start with the rows of this CSV file, which are tested already, and report their coverage
    #[arg(long, value_name = "FILE")]
    pub(crate) start: Option<std::path::PathBuf>,
    /// Search this many times as long for a smaller sample. 0 keeps the first, and --time-limit ends the search
    #[arg(long, value_name = "E", default_value_t = 1.0)]
    pub(crate) effort: f64,
    /// Another seed gives another sample
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub(crate) seed: u64,
    /// Print only the figures: rows, lower bound, combinations and the coverage of --start
    #[arg(long)]
    pub(crate) summary: bool,
    /// Print a table with commas and a header
    #[arg(long, conflicts_with = "summary")]
    pub(crate) csv: bool,
}

pub(super) fn chance(text: &str) -> Result<f64, &'static str> {
    let chance = text.parse().ok().filter(|chance| (0.0..=1.0).contains(chance));
    let chance: f64 = chance.ok_or("expected a number from 0 to 1")?;
    let digits = text.split(['e', 'E']).next().unwrap_or(text);
    if !chance.is_normal() && digits.contains(|c| matches!(c, '1'..='9')) {
        return Err("a double does not hold so small a number");
    }
    Ok(chance)
}

#[derive(Args)]
pub(crate) struct SolveArgs {
    #[command(flatten)]
    pub(crate) query: QueryArgs,
    #[command(flatten)]
    pub(crate) protocol: ProtocolArgs,
}

const MODELS: &str = "Options for models, as MiniZinc passes them";

#[derive(Args, Default, PartialEq, Eq)]
pub(crate) struct ProtocolArgs {
    /// Print all solutions, or each better one
    #[arg(short = 'a', help_heading = MODELS)]
    pub(crate) all: bool,
    /// Print each better solution
    #[arg(short = 'i', help_heading = MODELS)]
    pub(crate) intermediate: bool,
    /// Stop after K solutions
    #[arg(short = 'n', value_name = "K", help_heading = MODELS)]
    pub(crate) limit: Option<u64>,
    /// Take the search annotations only as advice
    #[arg(short = 'f', help_heading = MODELS)]
    pub(crate) free: bool,
    /// Print statistics
    #[arg(short = 's', help_heading = MODELS)]
    pub(crate) statistics: bool,
    /// Stop after this long
    #[arg(short = 't', value_name = "MILLISECONDS", help_heading = MODELS)]
    pub(crate) milliseconds: Option<u64>,
    /// The seed of random choices
    #[arg(short = 'r', value_name = "SEED", allow_negative_numbers = true, help_heading = MODELS)]
    pub(crate) seed: Option<i128>,
    /// Threads, each with a search of its own [default: 1 for FlatZinc, and else as --threads]
    #[arg(short = 'p', value_name = "THREADS", help_heading = MODELS)]
    pub(crate) parallel: Option<u32>,
}
