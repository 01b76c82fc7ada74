//! `pleach minizinc`, and `pleach solve` on a model.

use std::time::{Duration, Instant};

use pleach::formats::Format;
use pleach::minizinc::{SolveOptions, Verdict, install, user_folder};
use pleach::problem::Solution;
use pleach::{Error, Problem, Stop};
use serde_json::json;

use crate::args::MinizincVerb;
use crate::args::query::ProtocolArgs;
use crate::context::Context;
use crate::failure::{Failure, Result, refuse};
use crate::shown;
use crate::table::{solution_json, text_fields};

pub(crate) fn run(MinizincVerb::Install { dir }: &MinizincVerb, context: &Context) -> Result {
    let Some(folder) = dir.clone().or_else(user_folder) else {
        return refuse("there is no home folder: give --dir");
    };
    match std::env::current_exe().and_then(|program| install(&folder, &program)) {
        Ok(file) => context.print(file.display(), json!({ "file": file.to_string_lossy() })),
        Err(error) => refuse(format!("{}: cannot be written: {error}", folder.display())),
    }
}

fn print(solution: &Solution, by_protocol: bool, context: &Context) -> Result {
    if by_protocol {
        return context.print_lines(&(solution.to_flatzinc() + "----------\n"));
    }
    let names = shown::distinct(solution.iter().map(|(name, _)| name.into()).collect());
    let json =
        json!({ "objective": solution.objective(), "solution": solution_json(&names, solution) });
    context.print(shown::fields(text_fields(&names, solution)), json)
}

/// The protocol's last line, if a search that found so many solutions gets one.
fn status_line(verdict: &Verdict, found: u64) -> &'static str {
    match (verdict.is_complete, found) {
        (true, 0) => "=====UNSATISFIABLE=====\n",
        (true, _) => "==========\n",
        (false, 0) => "=====UNKNOWN=====\n",
        (false, _) => "",
    }
}

fn statistics(verdict: &Verdict, found: u64, objective: Option<i64>, time: Duration) -> String {
    let line = |name: &str, value: &dyn std::fmt::Display| format!("%%%mzn-stat: {name}={value}\n");
    let mut lines = line("solutions", &found);
    lines += &line("nodes", &verdict.stats.nodes);
    lines += &line("failures", &verdict.stats.failures);
    lines += &line("propagations", &verdict.stats.propagations);
    lines += &line("restarts", &verdict.stats.restarts);
    if let Some(objective) = objective {
        lines += &line("objective", &objective);
    }
    lines + &line("solveTime", &format_args!("{:.6}", time.as_secs_f64())) + "%%%mzn-stat-end\n"
}

/// FlatZinc is answered by MiniZinc's solver protocol, and a `.mzn` model in its own names.
pub(crate) fn solve(problem: &Problem, args: &ProtocolArgs, context: &Context) -> Result {
    let mut budget = context.budget.clone();
    if let Some(time @ 1..) = args.milliseconds
        && let Some(deadline) = context.started.checked_add(Duration::from_millis(time))
    {
        budget = budget.deadline(deadline);
    }
    let by_protocol = problem.format() == Some(Format::FlatZinc) && !context.options.json;
    // By the protocol, a solver has one thread unless it is given more.
    let threads = args.parallel.or(context.options.threads.map(u32::from));
    let manager = context.manager_for(threads.unwrap_or(by_protocol.into()) as usize);
    let problem = problem.with_limits_of(&manager.within(&budget));
    let has_objective = problem.has_objective();
    let prints_each = !has_objective || args.all || args.intermediate || args.limit.is_some();
    let limit = match args.limit {
        Some(limit @ 1..) => limit,
        None if !args.all && !has_objective => 1,
        _ => u64::MAX,
    };
    let mut options = SolveOptions::default();
    options.is_free = args.free;
    options.seed = args.seed.map(|seed| seed as u64);
    // MiniZinc interrupts a solver to get its best solution so far.
    context.signals.answer_early();

    let started = Instant::now();
    let (mut found, mut last, mut printed) = (0, None, Ok(()));
    let verdict = problem.search(&options, &mut |answer| {
        if prints_each {
            printed = print(&answer, by_protocol, context);
        }
        found += 1;
        last = Some(answer);
        printed.is_ok() && found < limit
    });
    printed?;
    let unproved = match &verdict {
        Ok(verdict) if found < limit && !verdict.was_stopped => verdict.check_bounded().err(),
        _ => None,
    };
    // Only the protocol can say that a solution is not the last word, by leaving out its final line.
    if let Some(error) = unproved {
        if !by_protocol {
            return Err(error.into());
        }
        context.warn(format_args!("the search is not complete, as {error}"));
    }
    if let Some(best) = last.as_ref().filter(|_| !prints_each) {
        print(best, by_protocol, context)?;
    }
    let verdict = verdict?;
    if by_protocol {
        let mut lines = status_line(&verdict, found).to_owned();
        if args.statistics {
            let objective = last.and_then(|best| best.objective());
            lines += &statistics(&verdict, found, objective, started.elapsed());
        }
        return context.print_lines(&lines);
    }
    if verdict.was_stopped {
        let failure = Failure::from(Error::from(budget.check().err().unwrap_or(Stop::Deadline)));
        let advice = "there may be other or better solutions than those printed";
        return Err(match failure {
            Failure::Limit { limit, .. } if found > 0 => Failure::limit(limit, advice),
            failure => failure,
        });
    } else if found == 0 {
        context.warn("there is no solution");
    }
    Ok(())
}
