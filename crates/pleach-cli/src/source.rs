//! From the arguments that name a source to a problem.

use std::path::{Path, PathBuf};

use pleach::Problem;
use pleach::ProblemError::{self, Misuse};
use pleach::formats::{ReadOptions, excerpt};
use pleach::problem::ProblemBuilder;

use crate::args::{EquivalentArgs, Order, SourceArgs, SourceOptions};
use crate::context::Context;
use crate::failure::{Result, refuse};

fn open(
    source: &Path,
    data: &[PathBuf],
    args: &SourceOptions,
    mut reading: ReadOptions,
    context: &Context,
) -> Result<Problem, ProblemError> {
    reading.charset = context.options.charset;
    let mut builder = Problem::builder(source)
        .limits_of(&context.manager())
        .reading(reading)
        .subgraphs(args.graph.subgraphs())
        .on_warning(context.warner());
    if let Some(format) = args.format {
        builder = builder.format(format);
    }
    if let Some(root) = &args.root {
        builder = builder.root(root);
    }
    if let Some(hours) = args.mission_time {
        builder = builder.mission_time(hours);
    }
    if args.deadlocks {
        builder = builder.deadlocks();
    }
    builder = data.iter().fold(builder, ProblemBuilder::data);
    builder = args.define.iter().fold(builder, ProblemBuilder::define);
    if builder.runs_minizinc() {
        context.signals.deferred(|| builder.open())
    } else {
        builder.open()
    }
}

fn narrowed(mut problem: Problem, args: &SourceOptions) -> Result<Problem> {
    for expression in &args.conditions {
        problem = problem.satisfying(expression)?;
    }
    if let Some(weights) = &args.weights {
        problem = problem.weighted_by(weights);
    }
    if let Some(cost) = args.missing_cost {
        problem = problem.with_missing_cost(cost);
    }
    if let Some(most) = args.max_cost {
        problem = problem.costing_at_most(most)?;
    }
    for text in &args.assume {
        let Some((name, value)) = text.rsplit_once('=') else {
            return refuse(format!("--assume: expected NAME=VALUE, found {}", excerpt(text)));
        };
        problem = problem.assuming(name, value);
    }
    if !args.over.is_empty() {
        problem = problem.over(&args.over);
    }
    if args.minimal {
        problem =
            args.containing.iter().fold(problem.minimal()?, |sets, name| sets.assuming(name, true));
    }
    if let Some(most) = args.max_size {
        problem = problem.with_max_size(most)?;
    }
    Ok(match args.min_probability {
        Some(least) => problem.with_min_probability(least)?,
        None => problem,
    })
}

/// Opens two sources. One for which the options of reading have no meaning is opened with none, if the other takes them.
pub(crate) fn open_both(args: &EquivalentArgs, context: &Context) -> Result<[Problem; 2]> {
    let EquivalentArgs { first, second, data, options, .. } = args;
    let plainly = |source: &Path| {
        open(source, &[], &SourceOptions::default(), ReadOptions::default(), context)
    };
    let fully = |source: &Path| open(source, data, options, options.reading.options(), context);
    let (first, second) = match [fully(first), fully(second)] {
        [Err(error @ Misuse(_)), Ok(other)] => (plainly(first).or(Err(error))?, other),
        [Ok(other), Err(error @ Misuse(_))] => (other, plainly(second).or(Err(error))?),
        [first, second] => (first?, second?),
    };
    Ok([narrowed(first, options)?, narrowed(second, options)?])
}

pub(crate) fn in_order(problem: &Problem, order: Order) -> Problem {
    match order {
        Order::Auto => problem.clone(),
        Order::Input => problem.ordered(pleach::Order::Input),
        Order::Sift => problem.sifted(),
    }
}

pub(crate) fn note_plan(problem: &Problem, context: &Context) {
    if context.options.stats {
        problem.plan().to_string().lines().for_each(|line| context.note(line));
    }
}

/// Opens the source for a verb. The statistics have the plan, however the verb ends.
pub(crate) fn with_problem(
    args: &SourceArgs,
    order: Order,
    context: &Context,
    verb: impl FnOnce(&Problem) -> Result,
) -> Result {
    with_problem_read_by(args.options.reading.options(), args, order, context, verb)
}

/// The same, with other options for reading than the arguments have.
pub(crate) fn with_problem_read_by(
    reading: ReadOptions,
    args: &SourceArgs,
    order: Order,
    context: &Context,
    verb: impl FnOnce(&Problem) -> Result,
) -> Result {
    let problem = open(&args.source, &args.data, &args.options, reading, context)?;
    let problem = in_order(&narrowed(problem, &args.options)?, order);
    let outcome = verb(&problem);
    note_plan(&problem, context);
    outcome.map_err(|failure| failure.explained(|| problem.bottleneck()))
}
