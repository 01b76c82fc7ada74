//! `pleach equivalent` and `pleach reach`.

use pleach::problem::{Difference, Matching};
use serde_json::json;

use super::compile::write;
use crate::args::{EquivalentArgs, ReachArgs};
use crate::context::Context;
use crate::failure::Failure;
use crate::output_file::OutputFile;
use crate::shown;
use crate::source::{note_plan, open_both, with_problem};
use crate::table::solution_json;

fn print(
    Difference { output, assignment, holds_in_first, multipliers, .. }: &Difference,
    context: &Context,
) -> Result<(), Failure> {
    if let Some([first, second]) = multipliers {
        return context.print(
            format_args!(
                "different\nthe multiplier is {first} in the first and {second} in the second"
            ),
            json!({ "equivalent": false, "multipliers": [first, second] }),
        );
    }
    let (first, second) = (u8::from(*holds_in_first), u8::from(!holds_in_first));
    let place = match output {
        Some(name) => format!("output {name} is {first} in the first and {second} in the second"),
        None => format!(
            "only the {} has this solution",
            if *holds_in_first { "first" } else { "second" }
        ),
    };
    let names = shown::distinct(assignment.iter().map(|(name, _)| name.into()).collect());
    let values =
        names.iter().zip(assignment.iter()).map(|(name, (_, value))| format!("{name}={value}"));
    let json = json!({
        "equivalent": false,
        "output": output,
        "first": first,
        "second": second,
        "assignment": solution_json(&names, assignment),
    });
    context.print(
        format_args!("different\n{}\n{}", shown::fields([place]), shown::fields(values)),
        json,
    )
}

pub(crate) fn equivalent(args: &EquivalentArgs, context: &Context) -> Result<(), Failure> {
    let [first, second] = open_both(&args.first, &args.second, &args.data, &args.options, context)?;
    let matching = match (args.by_position, args.by_name) {
        (true, _) => Matching::ByPosition,
        (_, true) => Matching::ByName,
        _ => Matching::Auto,
    };
    let difference = first.difference(&second, matching);
    note_plan(&first, context);
    match difference? {
        Some(difference) => print(&difference, context),
        None => context.print("equivalent", json!({ "equivalent": true })),
    }
}

pub(crate) fn reach(args: &ReachArgs, context: &Context) -> Result<(), Failure> {
    if args.source.options.root.is_some() {
        return Err(Failure::Bad(
            "--root has no meaning here: the states do not depend on the outputs".into(),
        ));
    }
    let formats = ["pleach", "dddmp", "dot", "svg"];
    let file =
        args.output.as_deref().map(|path| OutputFile::new(path, &formats, context)).transpose()?;
    with_problem(&args.source, args.order, context, |problem| {
        let reachable = problem.reach()?;
        let (states, depth) = (reachable.states.count()?.to_string(), reachable.depth);
        if let Some(file) = file {
            write(&reachable.states.compile(None, None)?, &file, true)?;
        }
        context.print(
            format_args!("states {states}\ndepth {depth}"),
            json!({ "states": states, "depth": depth }),
        )
    })
}
