//! The verbs and options.

pub(crate) mod graph;
pub(crate) mod query;
mod reading;
pub(crate) mod sliding;
mod words;

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use pleach::formats::{Charset, Format};
use pleach::problem::{DiagramKind, Matching};
use pleach::{Encoding, Problem};

use graph::GraphArgs;
use query::{
    BestArgs, CoverArgs, FindingArgs, ImportanceArgs, ListArgs, MarginalsArgs, ProbabilityArgs,
    SampleArgs, SolveArgs,
};
use reading::ReadingArgs;
use sliding::SlidingVerb;
use words::Words;

use crate::memory;

pub(crate) const SOURCES: &str = "\
Sources:
  FILE.cnf      DIMACS CNF. Any file may be packed with gzip or xz, and - is standard input
  FILE.uvl      the configurations of a feature model; also FeatureIDE's .xml
  FILE.xml      the states in which an Open-PSA fault tree's top event occurs, with any further files
  FILE.gml      with --family, the subgraphs of a graph; also .graphml, .json, .col, .gr, .csv and .txt
  grid:RxC      with --family, the subgraphs of a grid whose vertices are 1 to R×C
  FILE.mzn      a MiniZinc model, with any DATA.dzn and -D ASSIGNMENTS; also FILE.fzn
  FILE.aig      a circuit, with a diagram for each output; also .aag, .blif and .bench
  FILE.pnml     the reachable markings of a Petri net, or with --deadlocks those in which nothing can fire
  FILE.pleach   a saved diagram or decision-DNNF; also .dddmp, and d4's .nnf
  queens:N      N queens
  alldiff:N     N distinct values of 1 to N
  latin:N       Latin squares of order N
  sudoku:FILE   the solutions of the file's one puzzle
  trees:N       sliding-puzzle boards of any tiles that are one tree, blank bottom right
  sliding:FILE  the perfect boards that this board's tiles make, blank anywhere";

/// Counts and compiles with decision diagrams, exactly.
#[derive(Parser)]
#[command(name = "pleach", version, after_help = SOURCES)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) verb: Verb,
    #[command(flatten)]
    pub(crate) everywhere: Everywhere,
}

// The options of all verbs together take 3 ms to set up, which is longer than many answers do.
#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Verb {
    /// Print the exact number of solutions
    #[command(after_help = format!("{SOURCES}\n\nExample:\n  pleach count queens:8"))]
    Count(CountArgs),
    /// Build the reduced diagram, and print its count, nodes and width
    #[command(after_help = format!("{SOURCES}\n\nExample:\n  pleach compile queens:8 --kind zdd"))]
    Compile(CompileArgs),
    /// Print nodes, tree size, width, memory and time for each kind, encoding and order
    #[command(after_help = format!("{SOURCES}\n\nExample:\n  pleach compare alldiff:9 -o row.svg"))]
    Compare(CompareArgs),
    /// Print the solutions, one on each line
    #[command(after_help = format!("{SOURCES}\n\nExample:\n  pleach list queens:6"))]
    List(ListArgs),
    /// Print solutions that are drawn exactly uniformly
    #[command(after_help = format!("{SOURCES}\n\nExample:\n  pleach sample model.cnf -n 5"))]
    Sample(SampleArgs),
    /// Print the cheapest solutions, each after its cost
    #[command(after_help = format!("{SOURCES}\n\nExample:\n  pleach best model.cnf -n 3"))]
    Best(BestArgs),
    /// Print how many solutions have each value of each variable
    #[command(after_help = format!("{SOURCES}\n\nExample:\n  pleach marginals model.cnf"))]
    Marginals(MarginalsArgs),
    /// Print the chance that independently drawn values are a solution
    #[command(after_help = format!("{SOURCES}\n\nExample:\n  pleach probability net.gml --family connected --each 0.9"))]
    Probability(ProbabilityArgs),
    /// Print how much that chance depends on each variable, from the most critical on
    #[command(after_help = format!("{SOURCES}\n\nExample:\n  pleach importance cooling.xml"))]
    Importance(ImportanceArgs),
    /// Print few solutions that between them have every possible pair of values
    #[command(after_help = format!("{SOURCES}\n\nExample:\n  pleach cover bike.uvl -t 2 --csv"))]
    Cover(CoverArgs),
    /// Print the features that every configuration has, or the values that every solution has
    #[command(after_help = format!("{SOURCES}\n\nExample:\n  pleach core bike.uvl"))]
    Core(FindingArgs),
    /// Print the features that no configuration has, or the values that no solution has
    #[command(after_help = format!("{SOURCES}\n\nExample:\n  pleach dead bike.uvl --why"))]
    Dead(FindingArgs),
    /// Print the features that seem optional, but always come with their parent
    #[command(after_help = "Example:\n  pleach false-optional bike.uvl --why")]
    FalseOptional(FindingArgs),
    /// Print one solution, or the optimum of a model
    #[command(after_help = format!("{SOURCES}\n\nExample:\n  pleach solve queens:30"))]
    Solve(SolveArgs),
    /// Print a minimal set of the assumptions, and of a feature model's rules or a CNF's clauses, that no solution has
    #[command(after_help = format!("{SOURCES}\n\nExample:\n  pleach explain model.cnf --assume 3=1 --assume 7=0"))]
    Explain(SourceArgs),
    /// Print whether two sources have the same solutions or outputs, or else where they differ
    #[command(after_help = format!("{SOURCES}\n\nExample:\n  pleach equivalent adder.aig adder.blif"))]
    Equivalent(EquivalentArgs),
    /// Print the variables and the solutions that two versions of a source do not share
    #[command(after_help = format!("{SOURCES}\n\nExample:\n  pleach diff old.uvl new.uvl"))]
    Diff(EquivalentArgs),
    /// Print how many states a circuit or a Petri net can reach, with other figures of them
    #[command(after_help = "Example:\n  pleach reach counter.bench")]
    Reach(ReachArgs),
    /// Print a shortest run of a Petri net or a circuit into the states that --where describes
    #[command(after_help = "Example:\n  pleach trace philosophers.pnml --deadlocks")]
    Trace(SourceArgs),
    /// Print lines of arguments for `count`, whose counts add up to the source's
    #[command(after_help = format!("{SOURCES}\n\nExample:\n  pleach split queens:12 -n 8 | xargs -L 1 pleach count"))]
    Split(SplitArgs),
    /// Write a smaller CNF with the same count, with its multiplier and independent support
    #[command(after_help = "Example:\n  pleach simplify model.cnf -o small.cnf")]
    Simplify(SimplifyArgs),
    /// Work with MiniZinc
    #[command(subcommand)]
    Minizinc(MinizincVerb),

    /// Solve or count every puzzle of a file
    #[command(subcommand)]
    Sudoku(SudokuVerb),
    /// Solve, make, draw, score and count boards of the sliding tree puzzle
    #[command(subcommand)]
    Sliding(SlidingVerb),
    /// Print the script that makes a shell complete these commands
    #[command(after_help = "Example:\n  pleach completions bash")]
    Completions {
        /// The shell
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

impl Verb {
    /// Whether --weights is given, though nothing would use it.
    pub(crate) fn has_idle_weights(&self) -> bool {
        let options = match self {
            Self::Count(args) if !args.by_cost => &args.source.options,
            Self::Marginals(args) if args.weighted => &args.query.source.options,
            Self::Compile(CompileArgs { source, .. })
            | Self::Compare(CompareArgs { source, .. })
            | Self::Reach(ReachArgs { source, .. })
            | Self::Split(SplitArgs { source, .. })
            | Self::Simplify(SimplifyArgs { source, .. })
            | Self::Trace(source)
            | Self::Explain(source) => &source.options,
            Self::List(ListArgs { query, .. })
            | Self::Sample(SampleArgs { query, .. })
            | Self::Solve(SolveArgs { query, .. }) => &query.source.options,
            Self::Marginals(args) if args.query.source.options.minimal => {
                &args.query.source.options
            }
            Self::Cover(CoverArgs { source, .. })
            | Self::Core(FindingArgs { source, .. })
            | Self::Dead(FindingArgs { source, .. })
            | Self::FalseOptional(FindingArgs { source, .. }) => &source.options,
            Self::Equivalent(args) | Self::Diff(args) => &args.options,
            _ => return false,
        };
        options.weights.is_some() && options.max_cost.is_none() && options.min_probability.is_none()
    }
}

#[derive(Subcommand)]
pub(crate) enum MinizincVerb {
    /// Make this program a solver that `minizinc --solver pleach` finds
    #[command(after_help = "Example:\n  pleach minizinc install")]
    Install {
        /// Where to write the solver's files [default: the folder of the user's solvers]
        #[arg(long, value_name = "FOLDER")]
        dir: Option<PathBuf>,
    },
}

fn box_shape(text: &str) -> Result<(usize, usize), &'static str> {
    let sides = text.split_once(['x', 'X', '×']);
    let shape = sides.and_then(|(rows, columns)| rows.parse().ok().zip(columns.parse().ok()));
    shape.ok_or("expected rows and columns, such as 4x3")
}

#[derive(Args)]
pub(crate) struct PuzzleArgs {
    /// The puzzles; - is standard input
    pub(crate) file: PathBuf,
    /// The rows and columns of a box, such as 4x3 [default: as drawn, or else wider than tall]
    #[arg(long = "box", value_name = "RxC", value_parser = box_shape)]
    pub(crate) box_shape: Option<(usize, usize)>,
}

#[derive(Subcommand)]
pub(crate) enum SudokuVerb {
    /// Print each puzzle's solution, with `multiple` after it if there are others, or `none`
    #[command(after_help = "Example:\n  pleach sudoku solve puzzles.txt")]
    Solve(PuzzleArgs),
    /// Print each puzzle's number of solutions
    #[command(after_help = "Example:\n  pleach sudoku count puzzles.txt --limit 2")]
    Count {
        #[command(flatten)]
        source: PuzzleArgs,
        /// Stop at K solutions of a puzzle
        #[arg(long, value_name = "K", value_parser = clap::value_parser!(u64).range(1..))]
        limit: Option<u64>,
    },
}

#[derive(Args)]
pub(crate) struct CompareArgs {
    #[command(flatten)]
    pub(crate) source: SourceArgs,
    /// Also draw the node counts as a bar chart
    #[arg(long, short, value_name = "FILE.svg")]
    pub(crate) output: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "Options of every verb")]
pub(crate) struct Everywhere {
    /// Threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    pub(crate) threads: Option<u16>,
    /// Stop after this long, with exit code 3 if the answer is not complete
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub(crate) time_limit: Option<Duration>,
    /// Stop with exit code 3 at this much memory, such as 512M [default: most of what there is]
    #[arg(long, global = true, value_name = "SIZE", value_parser = memory::parse_size)]
    pub(crate) memory_limit: Option<usize>,
    /// The encoding of text files, such as windows-1252 [default: what a file says, or else UTF-8]
    #[arg(long, global = true, value_name = "LABEL")]
    pub(crate) charset: Option<Charset>,
    /// Print no warnings and no progress
    #[arg(long, short, global = true)]
    pub(crate) quiet: bool,
    /// Print one JSON object for each result
    #[arg(long, global = true)]
    pub(crate) json: bool,
    /// Print the engine, time and memory on standard error
    #[arg(long, global = true)]
    pub(crate) stats: bool,
}

fn seconds(text: &str) -> Result<Duration, String> {
    let number = text.strip_suffix('s').unwrap_or(text).parse::<f64>().ok();
    let number = number.filter(|&number| number >= 0.0).ok_or("expected seconds, such as 2.5")?;
    Ok(Duration::try_from_secs_f64(number).unwrap_or(Duration::MAX))
}

#[derive(Args)]
pub(crate) struct SourceArgs {
    /// A file, or a problem such as queens:8
    pub(crate) source: PathBuf,
    /// Data files of a MiniZinc model, or further files of a fault tree
    pub(crate) data: Vec<PathBuf>,
    #[command(flatten)]
    pub(crate) options: SourceOptions,
}

#[derive(Args, Default)]
pub(crate) struct SourceOptions {
    /// Assignments to the parameters of a MiniZinc model, such as "n=8;k=3". May be repeated
    #[arg(short = 'D', value_name = "ASSIGNMENTS")]
    pub(crate) define: Vec<String>,
    /// Read SOURCE as a file of this format, whatever its name
    #[arg(long, ignore_case = true, value_parser = format_parser())]
    pub(crate) format: Option<Format>,
    /// Keep the solutions in which a variable has a value. May be repeated
    #[arg(long, value_name = "NAME=VALUE", allow_hyphen_values = true)]
    pub(crate) assume: Vec<String>,
    /// Keep the solutions that satisfy an expression, such as 'motor & !(belt | hub)'. May be repeated
    #[arg(long = "where", value_name = "EXPRESSION")]
    pub(crate) conditions: Vec<String>,
    /// Costs or chances: an attribute of a graph or a feature model, or a file of NAME[=VALUE],NUMBER rows [default cost: 1 for each true variable or token]
    #[arg(long, value_name = "NAME|FILE")]
    pub(crate) weights: Option<PathBuf>,
    /// The cost of a Boolean that --weights leaves out [default: 0, but an error for an edge or a vertex]
    #[arg(long, value_name = "C", requires = "weights", allow_negative_numbers = true)]
    pub(crate) missing_cost: Option<f64>,
    /// Keep the solutions whose --weights add up to at most C
    #[arg(long, value_name = "C", allow_negative_numbers = true)]
    pub(crate) max_cost: Option<f64>,
    /// Project on these variables, which commas separate. May be repeated
    #[arg(long, value_name = "NAMES")]
    pub(crate) over: Vec<String>,
    /// Of the solutions that the options above leave, keep those whose set of true variables contains no other's, such as minimal cut sets
    #[arg(long)]
    pub(crate) minimal: bool,
    /// Keep the minimal solutions in which this variable is true. May be repeated
    #[arg(long, value_name = "NAME", requires = "minimal", allow_hyphen_values = true)]
    pub(crate) containing: Vec<String>,
    /// Keep the solutions with at most K true variables, such as the cut sets up to that order
    #[arg(long, value_name = "K")]
    pub(crate) max_size: Option<usize>,
    /// Keep the solutions whose true variables have chances with a product of at least P
    #[arg(long, value_name = "P", value_parser = query::chance, allow_negative_numbers = true)]
    pub(crate) min_probability: Option<f64>,
    /// The hours for which a fault tree's system is to work, which its failure rates need
    #[arg(long, value_name = "HOURS", allow_negative_numbers = true)]
    pub(crate) mission_time: Option<f64>,
    /// Keep the markings of a Petri net in which no transition can fire
    #[arg(long)]
    pub(crate) deadlocks: bool,
    /// The diagram or net to take from a file that has several, a circuit's output or a fault tree's gate: its name, or #1 for the first
    #[arg(long, value_name = "NAME")]
    pub(crate) root: Option<String>,
    #[command(flatten)]
    pub(crate) graph: GraphArgs,
    #[command(flatten)]
    pub(crate) reading: ReadingArgs,
}

impl SourceOptions {
    pub(crate) fn is_narrowed(&self) -> bool {
        !self.assume.is_empty() || !self.over.is_empty() || self.minimal || self.is_bounded()
    }

    pub(crate) fn is_bounded(&self) -> bool {
        self.max_cost.is_some() || self.max_size.is_some() || self.min_probability.is_some()
    }
}

#[derive(Args)]
pub(crate) struct EquivalentArgs {
    /// A file, or a problem such as queens:8
    #[arg(value_name = "A")]
    pub(crate) first: PathBuf,
    /// Another. An option applies to each of the two that it has a meaning for
    #[arg(value_name = "B")]
    pub(crate) second: PathBuf,
    /// Data files of MiniZinc models
    pub(crate) data: Vec<PathBuf>,
    /// Pair variables and outputs by their order, and not by their names
    #[arg(long)]
    pub(crate) by_position: bool,
    /// Variables with other names are other variables, even if each source has some that the other lacks
    #[arg(long, conflicts_with = "by_position")]
    pub(crate) by_name: bool,
    #[command(flatten)]
    pub(crate) options: SourceOptions,
}

impl EquivalentArgs {
    pub(crate) fn matching(&self) -> Matching {
        match (self.by_position, self.by_name) {
            (true, _) => Matching::ByPosition,
            (_, true) => Matching::ByName,
            _ => Matching::Auto,
        }
    }
}

#[derive(Args)]
pub(crate) struct ReachArgs {
    #[command(flatten)]
    pub(crate) source: SourceArgs,
    /// Who orders the variables
    #[arg(long, ignore_case = true, default_value = "auto", value_parser = ORDERS)]
    pub(crate) order: Order,
    /// Also save the states as .pleach or .dddmp, or draw them as .dot or .svg
    #[arg(long, short, value_name = "FILE")]
    pub(crate) output: Option<PathBuf>,
    /// In a drawing, also show the false terminal and the edges to it
    #[arg(long, requires = "output")]
    pub(crate) false_terminal: bool,
}

#[derive(Args)]
pub(crate) struct CountArgs {
    #[command(flatten)]
    pub(crate) source: SourceArgs,
    /// Weigh each solution by a CNF's `c p weight` lines [default: as its `c t` line says]
    #[arg(long, conflicts_with = "unweighted")]
    pub(crate) weighted: bool,
    /// Follow a CNF's `c t` line, and print the result lines of the model counting competition
    #[arg(long, conflicts_with_all = ["weighted", "unweighted", "over", "project"])]
    pub(crate) competition: bool,
    /// Print the count for each number of true variables, such as each length of a path
    #[arg(long, conflicts_with_all = ["weighted", "competition"])]
    pub(crate) by_size: bool,
    /// Print the count for each sum of --weights
    #[arg(long, conflicts_with_all = ["weighted", "competition", "by_size"])]
    pub(crate) by_cost: bool,
    /// Print a weighted count as a fraction in lowest terms
    #[arg(long)]
    pub(crate) exact: bool,
    /// Print an estimate with a guarantee, unless the exact count is found first
    #[arg(long, conflicts_with_all = ["weighted", "exact", "by_size", "by_cost"])]
    pub(crate) approximate: bool,
    /// The estimate is within a factor of 1 + E of the count
    #[arg(
        long,
        value_name = "E",
        default_value_t = 0.8,
        requires = "approximate",
        allow_negative_numbers = true
    )]
    pub(crate) epsilon: f64,
    /// The chance that the estimate is further off is at most D
    #[arg(
        long,
        value_name = "D",
        default_value_t = 0.2,
        requires = "approximate",
        allow_negative_numbers = true
    )]
    pub(crate) delta: f64,
    /// Another seed gives another estimate
    #[arg(long, value_name = "S", default_value_t = 0, requires = "approximate")]
    pub(crate) seed: u64,
}

#[derive(Args)]
pub(crate) struct SimplifyArgs {
    #[command(flatten)]
    pub(crate) source: SourceArgs,
    /// The .cnf file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    pub(crate) output: Option<PathBuf>,
}

#[derive(Args)]
pub(crate) struct SplitArgs {
    #[command(flatten)]
    pub(crate) source: SourceArgs,
    /// About how many lines to print
    #[arg(short = 'n', value_name = "K", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub(crate) lines: u32,
}

#[derive(Args)]
pub(crate) struct CompileArgs {
    #[command(flatten)]
    pub(crate) source: SourceArgs,
    /// The kind of diagram [default: the source's own]
    #[arg(long, ignore_case = true, value_parser = FORMS)]
    pub(crate) kind: Option<Form>,
    /// Who orders the variables
    #[arg(long, ignore_case = true, default_value = "auto", value_parser = ORDERS)]
    pub(crate) order: Order,
    /// How a BDD or ZDD holds a variable of many values [default: one-hot]
    #[arg(long, ignore_case = true, value_parser = ENCODINGS)]
    pub(crate) encoding: Option<Encoding>,
    /// Also save the diagram as .pleach, .dddmp or .nnf, or draw it as .dot or .svg
    #[arg(long, short, value_name = "FILE")]
    pub(crate) output: Option<PathBuf>,
    /// Name the file's variables x1, x2 and so on
    #[arg(long, requires = "output")]
    pub(crate) no_names: bool,
    /// In a drawing, also show the false terminal and the edges to it
    #[arg(long, requires = "output")]
    pub(crate) false_terminal: bool,
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    let names =
        Problem::formats().map(|(format, aliases)| PossibleValue::new(format.0).aliases(aliases));
    PossibleValuesParser::new(names)
        .try_map(|text| Problem::format_named(&text).ok_or("no such format"))
}

/// What `compile` makes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Diagram(DiagramKind),
    Dnnf,
}

pub(crate) const FORMS: Words<Form> = Words(&[
    ("bdd", Form::Diagram(DiagramKind::Bdd)),
    ("zdd", Form::Diagram(DiagramKind::Zdd)),
    ("mdd", Form::Diagram(DiagramKind::Mdd)),
    ("dnnf", Form::Dnnf),
]);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    Auto,
    Input,
    Sift,
}

pub(crate) const ORDERS: Words<Order> =
    Words(&[("auto", Order::Auto), ("input", Order::Input), ("sift", Order::Sift)]);

pub(crate) const ENCODINGS: Words<Encoding> =
    Words(&[("one-hot", Encoding::OneHot), ("binary", Encoding::Binary)]);
