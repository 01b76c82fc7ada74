//! The options of `pleach sliding`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use pleach::sliding::{Blank, Boards, Method};

use super::words::Words;

const BLANKS: Words<Blank> = Words(&[("anywhere", Blank::Anywhere), ("corner", Blank::Corner)]);
const METHODS: Words<Method> = Words(&[("beam", Method::Beam), ("pieces", Method::Pieces)]);
const BOARDS: Words<Boards> = Words(&[("priced", Boards::Priced), ("search", Boards::Search)]);

#[derive(Subcommand)]
pub(crate) enum SlidingVerb {
    /// Print a short route to a perfect board: the best found in 3 s, or by --time-limit or Ctrl-C
    #[command(after_help = "Example:\n  pleach sliding solve board.txt --time-limit 1")]
    Solve(PlanArgs),
    /// Print the best next move, bounds on the moves left, and whether it is proved, within 3 s
    #[command(after_help = "Example:\n  pleach sliding hint board.txt --time-limit 10")]
    Hint {
        /// The board; - is standard input
        #[arg(default_value = "-")]
        file: PathBuf,
    },
    /// Print perfect boards that a board's tiles make, with an empty line after each
    #[command(after_help = "Example:\n  pleach sliding boards board.txt -n 3 --pin 1,1=c")]
    Boards {
        /// The board; - is standard input
        file: PathBuf,
        /// Stop after K boards [default: all]
        #[arg(short = 'n', long, value_name = "K")]
        limit: Option<u64>,
        /// Where a perfect board may have its blank
        #[arg(long, ignore_case = true, default_value = "anywhere", value_parser = BLANKS)]
        blank: Blank,
        /// Keep a tile on a cell. Rows and columns count from 1. May be repeated
        #[arg(long, value_name = "ROW,COLUMN=TILE", value_parser = pin)]
        pin: Vec<Pin>,
        /// Another seed gives another order
        #[arg(long, value_name = "S", default_value_t = 0)]
        seed: u64,
    },
    /// Print the number of perfect boards that a board's tiles make
    #[command(after_help = "Example:\n  pleach sliding count board.txt --blank corner")]
    Count {
        /// The board; - is standard input
        file: PathBuf,
        /// Where a perfect board may have its blank
        #[arg(long, ignore_case = true, default_value = "anywhere", value_parser = BLANKS)]
        blank: Blank,
    },
    /// Print the contest score of a route
    #[command(after_help = "Example:\n  pleach sliding score board.txt moves.txt")]
    Score {
        /// The board; - is standard input
        file: PathBuf,
        /// The moves of the blank, as the letters U, D, L and R; - is standard input
        moves_file: PathBuf,
    },
    /// Draw a board, after the moves if any are given, or write an SVG that plays them
    #[command(after_help = "Example:\n  pleach sliding show board.txt moves.txt -o route.svg")]
    Show {
        /// The board; - is standard input
        file: PathBuf,
        /// The moves of the blank, as the letters U, D, L and R; - is standard input
        moves_file: Option<PathBuf>,
        /// Write an SVG that plays the moves and colours the largest tree
        #[arg(long, short, value_name = "OUT.svg")]
        output: Option<PathBuf>,
    },
    /// Print a random instance
    #[command(after_help = "Example:\n  pleach sliding gen --size 6 --seed 1")]
    Gen {
        /// The cells in a row, from 2 to 16
        #[arg(long, value_name = "N")]
        size: usize,
        /// The same seed gives the same instance
        #[arg(long, value_name = "S", default_value_t = 0)]
        seed: u64,
    },
}

#[derive(Args)]
pub(crate) struct PlanArgs {
    /// The board; - is standard input
    #[arg(default_value = "-")]
    pub(crate) file: PathBuf,
    /// How moves are found
    #[arg(long, ignore_case = true, default_value = "beam", value_parser = METHODS)]
    pub(crate) planner: Method,
    /// Where target boards come from, after the first
    #[arg(long, ignore_case = true, default_value = "priced", value_parser = BOARDS)]
    pub(crate) boards: Boards,
    /// The seed of the planner's random choices
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub(crate) seed: u64,
    /// Do a fixed amount of work, in units of about a millisecond, so that the route is repeatable
    #[arg(long, value_name = "UNITS")]
    pub(crate) work: Option<u64>,
}

#[derive(Clone, Copy)]
pub(crate) struct Pin {
    pub(crate) row: usize,
    pub(crate) column: usize,
    pub(crate) tile: u8,
}

fn pin(text: &str) -> Result<Pin, &'static str> {
    let parse = || {
        let (cell, tile) = text.split_once('=')?;
        let (row, column) = cell.split_once(',')?;
        let tile = u8::from_str_radix(tile.trim(), 16).ok().filter(|&tile| tile < 16)?;
        Some(Pin { row: row.trim().parse().ok()?, column: column.trim().parse().ok()?, tile })
    };
    parse().ok_or("expected a row, a column and a hexadecimal digit, such as 1,1=c")
}
