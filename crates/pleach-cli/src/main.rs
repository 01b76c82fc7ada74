//! The `pleach` command: arguments and printing. The algorithms are all in the library.

mod allocator;
mod args;
mod context;
mod failure;
mod memory;
mod output_file;
mod shown;
mod signals;
mod source;
mod table;
mod verbs;
mod watch;

use std::process::ExitCode;

use args::{Cli, Verb};
use clap::Parser;
use context::Context;
use failure::{Result, refuse};

fn run(verb: &Verb, context: &Context) -> Result {
    if verb.has_idle_weights() {
        return refuse("--weights has no meaning here without --max-cost");
    }
    match verb {
        Verb::Count(args) => verbs::count::run(args, context),
        Verb::Compile(args) => verbs::compile::run(args, context),
        Verb::Compare(args) => verbs::compare::run(args, context),
        Verb::List(args) => verbs::solutions::list(args, context),
        Verb::Sample(args) => verbs::solutions::sample(args, context),
        Verb::Best(args) => verbs::solutions::best(args, context),
        Verb::Solve(args) => verbs::solutions::solve(args, context),
        Verb::Marginals(args) => verbs::marginals::run(args, context),
        Verb::Probability(args) => verbs::probability::run(args, context),
        Verb::Importance(args) => verbs::importance::run(args, context),
        Verb::Cover(args) => verbs::cover::run(args, context),
        Verb::Core(args) => verbs::explain::findings(pleach::Problem::core, args, context),
        Verb::Dead(args) => verbs::explain::findings(pleach::Problem::dead, args, context),
        Verb::FalseOptional(args) => {
            verbs::explain::findings(pleach::Problem::false_optional, args, context)
        }
        Verb::Diff(args) => verbs::diff::run(args, context),
        Verb::Explain(args) => verbs::explain::run(args, context),
        Verb::Equivalent(args) => verbs::equivalent::run(args, context),
        Verb::Reach(args) => verbs::states::reach(args, context),
        Verb::Trace(args) => verbs::states::trace(args, context),
        Verb::Simplify(args) => verbs::simplify::run(args, context),
        Verb::Split(args) => verbs::split::run(args, context),
        Verb::Minizinc(verb) => verbs::minizinc::run(verb, context),
        Verb::Completions { shell } => verbs::completions::run(*shell, context),
        Verb::Sliding(verb) => verbs::sliding::run(verb, context),
        Verb::Sudoku(verb) => verbs::sudoku::run(verb, context),
    }
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    pleach::limits::spare_memory(cli.everywhere.memory_limit.unwrap_or(usize::MAX));
    let context = Context::new(cli.everywhere);
    let outcome = watch::watched(&context, || run(&cli.verb, &context));
    ExitCode::from(outcome.map_or_else(|failure| context.report(failure), |()| 0))
}
