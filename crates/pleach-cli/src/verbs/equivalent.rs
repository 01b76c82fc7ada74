//! `pleach equivalent`.

use pleach::formats::distinct;
use pleach::problem::Difference;
use serde_json::json;

use crate::args::EquivalentArgs;
use crate::context::Context;
use crate::failure::Result;
use crate::shown;
use crate::source::{note_plan, open_both};
use crate::table::solution_json;

fn print(difference: &Difference, context: &Context) -> Result {
    let Difference { output, assignment, holds_in_first, multipliers, .. } = difference;
    if let Some([first, second]) = multipliers {
        let place = format!("the multiplier is {first} in the first and {second} in the second");
        let json = json!({ "equivalent": false, "multipliers": [first, second] });
        return context.print(format_args!("different\n{place}"), json);
    }
    let (first, second) = (u8::from(*holds_in_first), u8::from(!holds_in_first));
    let place = match output {
        Some(name) => format!("output {name} is {first} in the first and {second} in the second"),
        None if *holds_in_first => "only the first has this solution".into(),
        None => "only the second has this solution".into(),
    };
    let names = distinct(assignment.iter().map(|(name, _)| name.into()).collect());
    let values =
        names.iter().zip(assignment.iter()).map(|(name, (_, value))| format!("{name}={value}"));
    let json = json!({
        "equivalent": false,
        "output": output,
        "first": first,
        "second": second,
        "assignment": solution_json(&names, assignment),
    });
    let text = format!("different\n{}\n{}", shown::fields([place]), shown::fields(values));
    context.print(text, json)
}

pub(crate) fn run(args: &EquivalentArgs, context: &Context) -> Result {
    let [first, second] = open_both(args, context)?;
    let difference = first.difference(&second, args.matching());
    note_plan(&first, context);
    match difference? {
        Some(difference) => print(&difference, context),
        None => context.print("equivalent", json!({ "equivalent": true })),
    }
}
