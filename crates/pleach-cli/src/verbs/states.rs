//! `pleach reach` and `pleach trace`.

use pleach::formats::distinct;
use pleach::problem::{ReachFigures, Solution, Trace, Value};
use serde_json::json;

use super::compile::{Style, write};
use crate::args::{Order, ReachArgs, SourceArgs};
use crate::context::Context;
use crate::failure::{Result, refuse};
use crate::output_file::OutputFile;
use crate::shown;
use crate::source::with_problem;
use crate::table::solution_json;

fn print_figures(figures: &ReachFigures, context: &Context) -> Result {
    let ReachFigures { states, transitions, most_in_place, most_in_marking, .. } = figures;
    let json = json!({
        "states": states.to_string(),
        "transitions": transitions.to_string(),
        "most_in_place": most_in_place.to_string(),
        "most_in_marking": most_in_marking.to_string(),
    });
    context.print(format_args!("states {states}\ntransitions {transitions}\nmost-in-place {most_in_place}\nmost-in-marking {most_in_marking}"), json)
}

pub(crate) fn reach(args: &ReachArgs, context: &Context) -> Result {
    let formats = ["pleach", "dddmp", "dot", "svg"];
    let file = OutputFile::if_given(args.output.as_deref(), &formats, context)?;
    let style = Style { has_names: true, has_false_terminal: args.false_terminal };
    style.check(file.as_ref())?;
    with_problem(&args.source, args.order, context, |problem| {
        let save = |states: &pleach::Problem| {
            file.as_ref().map_or(Ok(()), |file| write(&states.compile(None, None)?, file, style))
        };
        if problem.system().is_some() {
            let figures = problem.reach_figures()?;
            save(problem)?;
            return print_figures(&figures, context);
        } else if args.source.options.root.is_some() {
            return refuse("--root has no meaning here: the states do not depend on the outputs");
        }
        let reachable = problem.reach()?;
        let (states, depth) = (reachable.states.count()?.to_string(), reachable.depth);
        save(&reachable.states)?;
        context.print(
            format_args!("states {states}\ndepth {depth}"),
            json!({ "states": states, "depth": depth }),
        )
    })
}

/// The first fields, and then the variables whose values differ from those `before`. Without that, it has those that are not 0.
fn line(head: &[&str], names: &[String], state: &Solution, before: Option<&Solution>) -> String {
    let mut earlier = before.into_iter().flat_map(Solution::iter);
    let values = names.iter().zip(state.iter()).filter(|(_, (_, value))| match earlier.next() {
        Some((_, earlier)) => earlier != *value,
        None => !matches!(value, Value::Bool(false) | Value::Int(0)),
    });
    shown::fields(
        head.iter()
            .map(|&field| field.to_owned())
            .chain(values.map(|(name, (_, value))| format!("{name}={value}"))),
    )
}

/// A step of a net shows what has changed, as a net may have thousands of places. A moment of a circuit shows all.
fn lines(Trace { states, events, .. }: &Trace, names: &[String], is_net: bool) -> Vec<String> {
    let mut lines = vec![format!("steps {}", states.len() - 1)];
    if is_net {
        lines.push(line(&["start"], names, &states[0], None));
        for ((step, event), pair) in (1u64..).zip(events).zip(states.windows(2)) {
            lines.push(line(&[&step.to_string(), event], names, &pair[1], Some(&pair[0])));
        }
        lines.push(line(&["end"], names, &states[events.len()], None));
    } else {
        for (moment, state) in states.iter().enumerate() {
            let values =
                names.iter().zip(state.iter()).map(|(name, (_, value))| format!("{name}={value}"));
            lines.push(shown::fields(std::iter::once(moment.to_string()).chain(values)));
        }
    }
    lines
}

pub(crate) fn trace(args: &SourceArgs, context: &Context) -> Result {
    with_problem(args, Order::Auto, context, |problem| {
        let Some(trace) = problem.trace()? else {
            return context.print("unreachable", json!({ "reachable": false }));
        };
        let names = distinct(problem.names()?);
        if !context.options.json {
            return context
                .print(lines(&trace, &names, problem.system().is_some()).join("\n"), json!(null));
        }
        let states = Vec::from_iter(trace.states.iter().map(|state| solution_json(&names, state)));
        context.print("", json!({ "reachable": true, "steps": states.len() - 1, "events": trace.events, "states": states }))
    })
}
