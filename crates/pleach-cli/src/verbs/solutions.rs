//! `pleach list`, `sample`, `best` and `solve`.

use std::hash::{BuildHasher, RandomState};

use pleach::formats::{Format, distinct};
use pleach::problem::Solution;
use pleach::{ProblemError, Sense, WideFloat};

use crate::args::query::{BestArgs, ListArgs, ProtocolArgs, QueryArgs, SampleArgs, SolveArgs};
use crate::context::Context;
use crate::failure::{Result, refuse};
use crate::source::with_problem;
use crate::table::Table;

const PROBABILITY: &str = "probability";

/// A sum without the digits that rounding leaves at its end.
fn tidy(cost: f64) -> String {
    let is_exact = cost.fract() == 0.0 && cost.abs() <= (1u64 << f64::MANTISSA_DIGITS) as f64;
    let rounded = if is_exact { cost } else { format!("{cost:.14e}").parse().unwrap_or(cost) };
    (rounded + 0.0).to_string()
}

/// Solutions on their way to standard output.
struct Listing<'a> {
    names: Vec<String>,
    limit: usize,
    /// What a solution's cost is called, if that is shown.
    cost_title: Option<&'static str>,
    args: &'a QueryArgs,
    context: &'a Context,
}

impl<'a> Listing<'a> {
    fn new(names: Vec<String>, limit: usize, args: &'a QueryArgs, context: &'a Context) -> Self {
        Self { names: distinct(names), limit, cost_title: None, args, context }
    }

    /// What was printed stays if a limit ends the run.
    fn print(self, found: impl Iterator<Item = Result<Solution, ProblemError>>) -> Result {
        let header = self.cost_title.into_iter().chain(self.names.iter().map(String::as_str));
        let mut table = Table::new(self.context, self.args.csv, header)?;
        let mut is_empty = self.limit > 0;
        let printed = found.take(self.limit).try_for_each(|solution| {
            let solution = solution?;
            is_empty = false;
            let cost = self.cost_title.zip(solution.cost()).map(|(title, cost)| match title {
                PROBABILITY => (title, WideFloat::new(cost, 0).to_string()),
                _ => (title, tidy(cost)),
            });
            table.solution(&self.names, &solution, cost)
        });
        table.flush().and(printed)?;
        if is_empty {
            self.context.warn("there is no solution");
        }
        Ok(())
    }
}

pub(crate) fn list(ListArgs { query, limit }: &ListArgs, context: &Context) -> Result {
    with_problem(&query.source, query.order, context, |problem| {
        let solutions = match *limit {
            Some(count) => problem.first_solutions(count)?,
            None => problem.solutions()?,
        };
        Listing::new(problem.names()?, limit.unwrap_or(usize::MAX), query, context).print(solutions)
    })
}

pub(crate) fn solve(SolveArgs { query, protocol }: &SolveArgs, context: &Context) -> Result {
    // A search says for itself what a limit has left open. What is too wide for a diagram is no cause of that.
    let mut searched = Ok(());
    with_problem(&query.source, query.order, context, |problem| {
        let is_model = matches!(problem.format(), Some(Format::MiniZinc | Format::FlatZinc));
        if is_model && !query.source.options.is_narrowed() && !query.csv {
            searched = super::minizinc::solve(problem, protocol, context);
            return Ok(());
        } else if *protocol != ProtocolArgs::default() {
            let cause =
                "MiniZinc's options need a model, and neither --csv nor an option that narrows it";
            return refuse(cause);
        }
        let solution = problem.solve()?;
        let names = match &solution {
            Some(solution) => solution.iter().map(|(name, _)| name.into()).collect(),
            None if query.csv => problem.names()?,
            None => Vec::new(),
        };
        Listing::new(names, 1, query, context).print(solution.into_iter().map(Ok))
    })?;
    searched
}

pub(crate) fn sample(SampleArgs { query, count, seed }: &SampleArgs, context: &Context) -> Result {
    with_problem(&query.source, query.order, context, |problem| {
        let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(0));
        let samples = problem.samples(seed)?;
        if context.options.stats {
            context.note(format_args!("seed: {seed}"));
        }
        Listing::new(problem.names()?, *count, query, context).print(samples)
    })
}

pub(crate) fn best(BestArgs { query, count, maximize }: &BestArgs, context: &Context) -> Result {
    with_problem(&query.source, query.order, context, |problem| {
        let best = problem.best_solutions(*count, maximize.then_some(Sense::Maximize))?;
        let listing = Listing::new(problem.names()?, *count, query, context);
        Listing {
            cost_title: Some(if problem.ranks_by_probability() { PROBABILITY } else { "cost" }),
            ..listing
        }
        .print(best)
    })
}
