//! `pleach sudoku solve` and `pleach sudoku count`.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::io::{self, IsTerminal};
use std::sync::{Mutex, PoisonError};

use pleach::formats::ReadError;
use pleach::sudoku::{Answer, Clash, Grid, Puzzles, Rules, SudokuSolver};
use pleach::{Error, Manager};
use rayon::prelude::*;
use serde_json::json;

use crate::args::SudokuVerb;
use crate::context::Context;
use crate::failure::{Failure, Result, refuse, worded};

/// Puzzles are read, answered and printed in batches that double up to this size. The first
/// answers then come at once, and later a batch is long beside the wait for its slowest puzzle.
const LARGEST_BATCH: usize = 4096;

/// One thread's solvers, by the rows and the columns of a box.
type Solvers = Mutex<HashMap<(usize, usize), SudokuSolver>>;

/// What to print for one puzzle.
struct Reply {
    line: String,
    clash: Option<Clash>,
    nodes: u64,
    failures: u64,
}

struct Run<'a> {
    verb: &'a SudokuVerb,
    /// What messages call the input.
    name: String,
    context: &'a Context,
    manager: Manager,
    solvers: Vec<Solvers>,
    is_drawn: bool,
}

impl Run<'_> {
    fn place_of(&self, puzzle: &Grid) -> String {
        format!("{}:{}", self.name, puzzle.line().unwrap_or(1))
    }

    fn answer(&self, puzzle: &Grid) -> Result<Reply, Error> {
        let thread = rayon::current_thread_index().unwrap_or(0) % self.solvers.len();
        let mut solvers = self.solvers[thread].lock().unwrap_or_else(PoisonError::into_inner);
        let solver = match solvers.entry(puzzle.box_shape()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                new.insert(SudokuSolver::new(Rules::for_puzzle(puzzle)?, &self.manager)?)
            }
        };
        let (line, has_none) = match self.verb {
            SudokuVerb::Solve(_) => {
                let answer = solver.solve(puzzle)?;
                (self.solution_line(puzzle, &answer), answer == Answer::None)
            }
            SudokuVerb::Count { limit, .. } => {
                let count = match limit {
                    Some(limit) => solver.count_up_to(puzzle, *limit)?.to_string(),
                    None => solver.count(puzzle)?.to_string(),
                };
                let json = || json!({ "line": puzzle.line(), "count": count });
                (self.context.line(&count, json), count == "0")
            }
        };
        if has_none {
            SudokuSolver::check_boxes(puzzle, &self.manager)?;
        }
        let clash = if has_none { solver.rules().clash(puzzle) } else { None };
        let stats = solver.stats();
        Ok(Reply { line, clash, nodes: stats.nodes, failures: stats.failures })
    }

    fn solution_line(&self, puzzle: &Grid, answer: &Answer) -> String {
        let (status, grid) = match answer {
            Answer::None => ("none", None),
            Answer::Unique(grid) => ("unique", Some(grid)),
            Answer::Multiple(grid) => ("multiple", Some(grid)),
        };
        let mark = if matches!(answer, Answer::Multiple(_)) { " multiple" } else { "" };
        let text = match grid {
            None => status.into(),
            Some(grid) if self.is_drawn => format!("{grid:#}{mark}"),
            Some(grid) => format!("{grid}{mark}"),
        };
        self.context.line(text, || json!({ "line": puzzle.line(), "status": status, "solution": grid.map(Grid::to_string) }))
    }

    /// Reports a puzzle that cannot be answered, and gives the line that stands in its place.
    fn invalid(&self, place: &str, line: Option<u64>, cause: &str) -> String {
        self.context.note(format_args!("error: {place}: {cause}"));
        self.context.line("invalid", || json!({ "line": line, "error": cause }))
    }

    /// Prints a batch in order. It stops at a puzzle that reached a limit.
    fn print(&self, batch: Vec<Result<Grid, ReadError>>, totals: &mut Totals) -> Result {
        let replies: Vec<_> = batch
            .par_iter()
            .map(|read| read.as_ref().map(|puzzle| (puzzle, self.answer(puzzle))))
            .collect();
        let mut lines = String::new();
        let outcome = replies.into_iter().try_for_each(|reply| {
            lines += &match reply {
                Ok((puzzle, Ok(reply))) => {
                    if let Some(clash) = reply.clash {
                        self.context.warn(format_args!("{}: {clash}", self.place_of(puzzle)));
                    }
                    totals.nodes += reply.nodes;
                    totals.failures += reply.failures;
                    reply.line
                }
                Ok((puzzle, Err(Error::InvalidArgument(cause)))) => {
                    totals.malformed += 1;
                    self.invalid(&self.place_of(puzzle), puzzle.line(), &cause)
                }
                Ok((puzzle, Err(error))) => Err(Failure::from(error).at(&self.place_of(puzzle)))?,
                Err(fault) if fault.is_limit() || fault.line().is_none() => Err(fault.clone())?,
                Err(fault) => {
                    totals.malformed += 1;
                    self.invalid(&fault.place(), fault.line(), &worded(fault.cause().clone()))
                }
            };
            totals.puzzles += 1;
            Ok(())
        });
        self.context.print_lines(&lines).and(outcome)
    }
}

#[derive(Default)]
struct Totals {
    puzzles: u64,
    malformed: u64,
    nodes: u64,
    failures: u64,
}

pub(crate) fn run(verb: &SudokuVerb, context: &Context) -> Result {
    let (SudokuVerb::Solve(source) | SudokuVerb::Count { source, .. }) = verb;
    let input = context.open(&source.file)?;
    let name = input.name().to_owned();
    let mut puzzles = Puzzles::new(input);
    if let Some((rows, columns)) = source.box_shape {
        puzzles = puzzles.with_boxes(rows, columns)?;
    }
    let threads =
        rayon::ThreadPoolBuilder::new().num_threads(context.options.threads.map_or(0, usize::from));
    let pool = threads.build().map_err(|error| {
        Failure::limit(format!("threads cannot be started ({error})"), "lower --threads")
    })?;
    let mut batch: Vec<_> = puzzles.by_ref().take(2).collect();
    let mut totals = Totals::default();
    let solvers = (0..pool.current_num_threads()).map(|_| Solvers::default()).collect();
    let is_drawn = batch.len() == 1 && io::stdout().is_terminal();
    let run = Run { verb, name, context, manager: context.manager(), solvers, is_drawn };
    while !batch.is_empty() {
        // The next batch is read while this one is solved.
        let next = puzzles.by_ref().take(LARGEST_BATCH.min(2 * batch.len()));
        let printed;
        (printed, batch) = pool.join(|| run.print(batch, &mut totals), || next.collect());
        printed?;
        context.budget.report("solving", totals.puzzles, 0);
    }
    let Totals { puzzles, malformed, nodes, failures } = totals;
    if context.options.stats {
        context
            .note(format_args!("puzzles: {puzzles}\nsearch nodes: {nodes}\nfailures: {failures}"));
    }
    if malformed > 0 {
        return refuse(format!("{malformed} of {puzzles} puzzles could not be read"));
    }
    Ok(())
}
