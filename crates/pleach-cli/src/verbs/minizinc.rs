//! `pleach minizinc`, and `pleach solve` on a model.

use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::time::{Duration, Instant};

use pleach::formats::{Format, distinct};
use pleach::minizinc::{SolveOptions, Verdict, install, user_folder};
use pleach::problem::Solution;
use pleach::solver::Bounds;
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

fn print(
    solution: &Solution,
    bounds: Option<Bounds>,
    by_protocol: bool,
    context: &Context,
) -> Result {
    if by_protocol {
        return context.print_lines(&(solution.to_flatzinc() + "----------\n"));
    }
    let names = distinct(solution.iter().map(|(name, _)| name.into()).collect());
    let mut json =
        json!({ "objective": solution.objective(), "solution": solution_json(&names, solution) });
    if let Some(bounds) = bounds {
        (json["bound"], json["gap"]) = (json!(bounds.bound), json!(bounds.gap()));
    }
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

fn statistic(name: &str, value: impl Display) -> String {
    format!("%%%mzn-stat: {name}={value}\n")
}

/// The end of a block of statistics.
fn standing(objective: Option<i64>, bounds: Option<Bounds>, time: Duration) -> String {
    let lines = [
        objective.map(|objective| statistic("objective", objective)),
        bounds.map(|bounds| statistic("objectiveBound", bounds.bound)),
        bounds.and_then(|bounds| bounds.gap()).map(|gap| statistic("gap", gap)),
        Some(statistic("solveTime", format_args!("{:.6}", time.as_secs_f64()))),
    ];
    String::from_iter(lines.into_iter().flatten()) + "%%%mzn-stat-end\n"
}

fn work(verdict: &Verdict, found: u64) -> String {
    let mut lines = statistic("solutions", found);
    lines += &statistic("nodes", verdict.stats.nodes);
    lines += &statistic("failures", verdict.stats.failures);
    lines += &statistic("propagations", verdict.stats.propagations);
    lines + &statistic("restarts", verdict.stats.restarts)
}

fn in_words(bounds: Bounds) -> String {
    match bounds.best.zip(bounds.gap()) {
        // Rounded up, so that only a proof shows as 0.
        Some((best, gap)) => {
            format!("best {best}, bound {}, gap {:.2}%", bounds.bound, (gap * 1e4).ceil() / 100.0)
        }
        None => format!("no solution yet, bound {}", bounds.bound),
    }
}

/// Shows new bounds beside the progress bar, and among the statistics if those were asked for.
fn report(
    bounds: Bounds,
    time: Duration,
    by_protocol: bool,
    args: &ProtocolArgs,
    context: &Context,
) -> Result {
    context.bar.set_prefix(format!("({})", in_words(bounds)));
    if by_protocol && args.statistics {
        return context.print_lines(&standing(bounds.best, Some(bounds), time));
    } else if args.statistics || context.options.stats {
        context.note(format_args!("{:.3} s: {}", time.as_secs_f64(), in_words(bounds)));
    }
    Ok(())
}

/// The failure of a search that a limit has ended. It says what is known by then.
fn stopped(failure: impl Into<Failure>, found: u64, bounds: Option<Bounds>) -> Failure {
    let known = match bounds {
        _ if found == 0 => bounds.map(|bounds| format!("There is {}", in_words(bounds))),
        Some(bounds) => {
            Some(format!("There may be better solutions than those printed: {}", in_words(bounds)))
        }
        None => Some("There may be other or better solutions than those printed".into()),
    };
    failure.into().explained(|| known)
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
    let (mut found, mut last, printed, bounds) = (0, None, RefCell::new(Ok(())), Cell::new(None));
    let watch = &mut |new| {
        bounds.set(Some(new));
        if let Err(failure) = report(new, started.elapsed(), by_protocol, args, context) {
            *printed.borrow_mut() = Err(failure);
        }
    };
    let visit = &mut |answer| {
        if prints_each && let Err(failure) = print(&answer, bounds.get(), by_protocol, context) {
            *printed.borrow_mut() = Err(failure);
        }
        found += 1;
        last = Some(answer);
        printed.borrow().is_ok() && found < limit
    };
    let verdict = problem.search_watching(&options, visit, watch);
    printed.into_inner()?;
    let bounds = verdict.as_ref().map_or(bounds.get(), |verdict| verdict.bounds);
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
        print(best, bounds, by_protocol, context)?;
    }
    let verdict = verdict.map_err(|error| stopped(error, found, bounds))?;
    if by_protocol {
        let mut lines = status_line(&verdict, found).to_owned();
        if args.statistics {
            let objective = last.and_then(|best| best.objective());
            lines += &(work(&verdict, found) + &standing(objective, bounds, started.elapsed()));
        }
        return context.print_lines(&lines);
    }
    if verdict.was_stopped {
        return Err(stopped(
            Error::from(budget.check().err().unwrap_or(Stop::Deadline)),
            found,
            bounds,
        ));
    } else if found == 0 {
        context.warn("there is no solution");
    }
    Ok(())
}
