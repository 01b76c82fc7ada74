//! `pleach minizinc`, and `pleach solve` on a model.

use std::time::{Duration, Instant};

use pleach::minizinc::{Answer, FlatZinc, SolveOptions};
use pleach::{Budget, Error, Stop};
use pleach_minizinc::{install, user_folder};
use serde_json::{Map, Value, json};

use crate::args::MinizincVerb;
use crate::args::query::ProtocolArgs;
use crate::context::Context;
use crate::failure::Failure;
use crate::shown;

pub(crate) fn run(
    MinizincVerb::Install { dir }: &MinizincVerb,
    context: &Context,
) -> Result<(), Failure> {
    let folder = dir
        .clone()
        .or_else(user_folder)
        .ok_or_else(|| Failure::Bad("there is no home folder: give --dir".into()))?;
    let file = std::env::current_exe().and_then(|program| install(&folder, &program));
    let file = file.map_err(|error| {
        Failure::Bad(format!("{}: cannot be written: {error}", folder.display()))
    })?;
    context.print(file.display(), json!({ "file": file.to_string_lossy() }))
}

fn print(answer: &Answer<'_>, by_protocol: bool, context: &Context) -> Result<(), Failure> {
    if by_protocol {
        return context.print_lines(&format!("{answer}----------\n"));
    }
    let names = shown::distinct(answer.cells().map(|cell| cell.name).collect());
    let (mut fields, mut solution) = (Vec::new(), Map::new());
    for (name, cell) in names.into_iter().zip(answer.cells()) {
        match &cell.value_name {
            _ if cell.is_boolean && cell.value == 0 => {}
            _ if cell.is_boolean => fields.push(name.clone()),
            Some(text) => fields.push(format!("{name}={text}")),
            None => fields.push(format!("{name}={}", cell.value)),
        }
        solution.insert(name, cell.value_name.map_or(cell.value.into(), Value::from));
    }
    let json = json!({ "objective": answer.objective(), "solution": solution });
    context.print(shown::fields(fields), json)
}

/// FlatZinc is answered by MiniZinc's solver protocol, and a `.mzn` model in its own names.
pub(crate) fn solve(
    model: &FlatZinc,
    was_flat: bool,
    args: &ProtocolArgs,
    context: &Context,
) -> Result<(), Failure> {
    let deadline = args
        .milliseconds
        .filter(|&time| time > 0)
        .and_then(|time| context.started.checked_add(Duration::from_millis(time)));
    let (budget, by_protocol) = (
        deadline.into_iter().fold(context.budget.clone(), Budget::deadline),
        was_flat && !context.options.json,
    );
    // MiniZinc interrupts a solver to get its best solution so far.
    context.signals.answer_early();
    let mut options = SolveOptions::default();
    (options.is_free, options.seed) = (args.free, args.seed.map(|seed| seed as u64));
    let prints_each =
        !model.has_objective() || args.all || args.intermediate || args.limit.is_some();
    let limit =
        args.limit.map_or(if args.all || model.has_objective() { u64::MAX } else { 1 }, |limit| {
            limit.wrapping_sub(1).saturating_add(1)
        });
    let (started, mut found, mut last, mut printed) = (Instant::now(), 0, None, Ok(()));
    let verdict = model.solve(&context.manager().within(&budget), &options, |answer| {
        if prints_each {
            printed = print(&answer, by_protocol, context);
        }
        (found, last) = (found + 1, Some(answer));
        printed.is_ok() && found < limit
    });
    printed?;
    last.as_ref()
        .filter(|_| !prints_each)
        .map_or(Ok(()), |best| print(best, by_protocol, context))?;
    let verdict = verdict?;
    if verdict.was_clamped && found < limit {
        context.warn(if model.has_objective() {
            "an integer has no bounds, so no optimum is proved, and there may be none"
        } else {
            "an integer has no bounds, so there may be other solutions"
        });
    }
    if !by_protocol {
        match found {
            0 if verdict.is_complete => context.warn("there is no solution"),
            0 => return Err(Error::from(budget.check().err().unwrap_or(Stop::Deadline)).into()),
            _ if verdict.was_stopped => {
                context.warn("the search was stopped, so there may be other or better solutions")
            }
            _ => {}
        }
        return Ok(());
    }
    let mut lines = match (verdict.is_complete, found) {
        (true, 0) => "=====UNSATISFIABLE=====\n",
        (true, _) => "==========\n",
        (false, 0) => "=====UNKNOWN=====\n",
        (false, _) => "",
    }
    .to_owned();
    if args.statistics {
        let stats = verdict.stats;
        let counts = [
            ("solutions", found),
            ("nodes", stats.nodes),
            ("failures", stats.failures),
            ("propagations", stats.propagations),
            ("restarts", stats.restarts),
        ];
        lines.extend(counts.map(|(name, count)| format!("%%%mzn-stat: {name}={count}\n")));
        lines.extend(
            last.and_then(|best| best.objective())
                .map(|value| format!("%%%mzn-stat: objective={value}\n")),
        );
        lines += &format!(
            "%%%mzn-stat: solveTime={:.6}\n%%%mzn-stat-end\n",
            started.elapsed().as_secs_f64()
        );
    }
    context.print_lines(&lines)
}
