//! `pleach list`, `sample`, `best` and `solve`.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use pleach::Error;
use pleach::formats::{Label, Values};
use pleach::minizinc::FlatZinc;

use crate::args::query::{BestArgs, ListArgs, ProtocolArgs, QueryArgs, SampleArgs, SolveArgs};
use crate::context::Context;
use crate::failure::Failure;
use crate::question::{Question, WEIGHTS, warn_of_weights};
use crate::source::{Source, assumed};
use crate::table::{Table, with_distinct_names};

type Found = Result<(Option<f64>, Vec<u32>), Error>;

fn ask(
    source: &Source,
    args: &QueryArgs,
    weights: Option<&Path>,
    context: &Context,
) -> Result<Question, Failure> {
    Question::new(source, &args.source, args.order, weights, context)
}

/// A sum without the digits that rounding leaves at its end.
fn tidy(cost: f64) -> String {
    (format!("{cost:.14e}").parse().unwrap_or(cost) + 0.0).to_string()
}

/// Prints up to `limit` solutions. What was printed stays if a limit ends the run.
fn print(
    labels: &[Label],
    found: impl Iterator<Item = Found>,
    (limit, has_cost): (usize, bool),
    args: &QueryArgs,
    context: &Context,
) -> Result<(), Failure> {
    let labels = &with_distinct_names(labels);
    let header = has_cost
        .then_some("cost")
        .into_iter()
        .chain(labels.iter().map(|label| label.name.as_str()));
    let (mut table, mut is_empty) = (Table::new(context, args.csv, header)?, limit > 0);
    let printed = found.take(limit).try_for_each(|found| {
        let (cost, values) = found?;
        is_empty = false;
        table.solution(labels, &values, cost.map(tidy).as_deref())
    });
    table.flush().and(printed)?;
    if is_empty {
        context.warn("there is no solution");
    }
    Ok(())
}

fn plain(values: Vec<u32>) -> Found {
    Ok((None, values))
}

fn list_from(
    source: &Source,
    limit: usize,
    args: &QueryArgs,
    context: &Context,
) -> Result<(), Failure> {
    let question = ask(source, args, None, context)?;
    print(
        question.labels(),
        question.query()?.solutions().map(plain),
        (limit, false),
        args,
        context,
    )
}

pub(crate) fn list(args: &ListArgs, context: &Context) -> Result<(), Failure> {
    list_from(
        &Source::open(&args.query.source, context)?,
        args.limit.unwrap_or(usize::MAX),
        &args.query,
        context,
    )
}

pub(crate) fn solve(
    SolveArgs { query: args, protocol }: &SolveArgs,
    context: &Context,
) -> Result<(), Failure> {
    let (source, dd) = (Source::open(&args.source, context)?, context.manager());
    match &source {
        Source::Model { model, was_flat } if !args.source.is_narrowed() && !args.csv => {
            return super::minizinc::solve(model, *was_flat, protocol, context);
        }
        _ if *protocol != ProtocolArgs::default() => {
            return Err(Failure::Bad(
                "MiniZinc's options need a model, and none of --assume, --over and --csv".into(),
            ));
        }
        _ if source.has_objective() && args.source.over.is_empty() => {
            return cheapest(&source, (1, false, false), None, args, context);
        }
        _ => {}
    }
    if let Source::Puzzle(puzzle) = &source
        && args.source.over.is_empty()
        && let Some(names) = puzzle.names_if_large(&dd)?
    {
        let found = puzzle.search(&dd, &assumed(&args.source, &names.finder())?)?;
        return print(names.labels(), found.into_iter().map(plain), (1, false), args, context);
    }
    list_from(&source, 1, args, context)
}

pub(crate) fn sample(args: &SampleArgs, context: &Context) -> Result<(), Failure> {
    let source = Source::open(&args.query.source, context)?;
    warn_of_weights(&source, context);
    let (question, seed) = (
        ask(&source, &args.query, None, context)?,
        args.seed.unwrap_or_else(|| RandomState::new().hash_one(0)),
    );
    if context.options.stats {
        context.note(format_args!("seed: {seed}"));
    }
    print(
        question.labels(),
        question.query()?.samples(seed)?.map(plain),
        (args.count, false),
        &args.query,
        context,
    )
}

/// Prints `count` solutions by cost: that of `weights`, or else the objective, or else the true variables.
fn cheapest(
    source: &Source,
    (count, maximize, shows_cost): (usize, bool, bool),
    weights: Option<&Path>,
    args: &QueryArgs,
    context: &Context,
) -> Result<(), Failure> {
    if weights.is_none() && source.has_objective() && !args.source.over.is_empty() {
        return Err(Failure::Bad(
            "--over would drop part of the objective: give --weights too".into(),
        ));
    }
    let question = ask(source, args, weights, context)?;
    let goal = question
        .archive
        .notes
        .get(FlatZinc::OBJECTIVE)
        .filter(|_| weights.is_none())
        .and_then(|goal| goal.split_once(' '));
    let mut costs = question.numbers(if goal.is_some() { FlatZinc::OBJECTIVE } else { WEIGHTS })?;
    if weights.is_none() && goal.is_none() {
        let booleans = question.labels().iter().filter(|label| label.values == Values::Boolean);
        costs.extend(booleans.map(|label| ((label.var, 1), 1.0)));
        if costs.is_empty() && !question.labels().is_empty() {
            context.warn("no variable is Boolean, so without --weights every solution costs 0");
        }
    }
    let constant: f64 = goal.and_then(|goal| goal.1.parse().ok()).unwrap_or(0.0);
    let (query, sign) = (
        question.query()?,
        if maximize || goal.is_some_and(|goal| goal.0 == "maximize") { -1.0 } else { 1.0 },
    );
    let found = query.cheapest(|var, value| sign * costs.get(&(var, value)).unwrap_or(&0.0))?;
    let found = found.map(|found| {
        found.map(|(cost, values)| (shows_cost.then_some(sign * cost + constant), values))
    });
    print(question.labels(), found, (count, shows_cost), args, context)
}

pub(crate) fn best(args: &BestArgs, context: &Context) -> Result<(), Failure> {
    let source = Source::open(&args.query.source, context)?;
    cheapest(
        &source,
        (args.count, args.maximize, true),
        args.weights.as_deref(),
        &args.query,
        context,
    )
}
