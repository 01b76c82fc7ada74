//! From the arguments that name a source to a problem.

use pleach::Problem;
use pleach::formats::{ReadOptions, excerpt};

use crate::args::{Order, SourceArgs};
use crate::context::Context;
use crate::failure::Failure;

fn open(args: &SourceArgs, reading: ReadOptions, context: &Context) -> Result<Problem, Failure> {
    let mut builder = Problem::builder(&args.source)
        .limits_of(&context.manager())
        .reading(reading)
        .subgraphs(args.graph.subgraphs())
        .on_warning(context.warner());
    if let Some(format) = args.format {
        builder = builder.format(format.into());
    }
    if let Some(root) = &args.root {
        builder = builder.root(root);
    }
    for file in &args.data {
        builder = builder.data(file);
    }
    for assignments in &args.define {
        builder = builder.define(assignments);
    }
    let mut problem = if builder.runs_minizinc() {
        context.signals.deferred(|| builder.open())?
    } else {
        builder.open()?
    };
    for text in &args.assume {
        let Some((name, value)) = text.rsplit_once('=') else {
            return Err(Failure::Bad(format!(
                "--assume: expected NAME=VALUE, found {}",
                excerpt(text)
            )));
        };
        problem = problem.assuming(name, value);
    }
    Ok(if args.over.is_empty() { problem } else { problem.over(&args.over) })
}

pub(crate) fn in_order(problem: &Problem, order: Order) -> Problem {
    match order {
        Order::Auto => problem.clone(),
        Order::Input => problem.ordered(pleach::Order::Input),
        Order::Sift => problem.sifted(),
    }
}

/// Opens the source for a verb. The statistics name the engine, however the verb ends.
pub(crate) fn with_problem(
    args: &SourceArgs,
    order: Order,
    context: &Context,
    verb: impl FnOnce(&Problem) -> Result<(), Failure>,
) -> Result<(), Failure> {
    with_problem_read_by(args.reading.options(), args, order, context, verb)
}

/// The same, with other options for reading than the arguments have.
pub(crate) fn with_problem_read_by(
    reading: ReadOptions,
    args: &SourceArgs,
    order: Order,
    context: &Context,
    verb: impl FnOnce(&Problem) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let problem = in_order(&open(args, reading, context)?, order);
    let outcome = verb(&problem);
    if let Some(engine) = problem.engine().filter(|_| context.options.stats) {
        context.note(format_args!("engine: {engine}"));
    }
    outcome
}
