//! `pleach diff`.

use pleach::formats::distinct;
use pleach::problem::{Diff, DiffPart};
use serde_json::{Value, json};

use super::explain::rule_row;
use crate::args::EquivalentArgs;
use crate::context::Context;
use crate::failure::Result;
use crate::shown;
use crate::source::{note_plan, open_both};
use crate::table::text_fields;

fn example(part: &DiffPart) -> Option<Vec<String>> {
    let example = part.example.as_ref()?;
    let names = distinct(example.iter().map(|(name, _)| name.into()).collect());
    Some(text_fields(&names, example).map(String::from).collect())
}

fn print(
    Diff { added, removed, only_first, only_second, both, .. }: &Diff,
    context: &Context,
) -> Result {
    let line = |head: &str, fields: &[String]| {
        shown::fields(std::iter::once(head).chain(fields.iter().map(|field| &**field)))
    };
    let mut lines = Vec::from_iter(added.iter().map(|name| shown::fields(["added", name])));
    lines.extend(removed.iter().map(|name| shown::fields(["removed", name])));
    let mut json = json!({ "added": added, "removed": removed });
    let parts = [("only-first", only_first), ("only-second", only_second), ("both", both)];
    lines.extend(parts.map(|(title, part)| line(title, &[part.count.to_string()])));
    for (title, part) in parts {
        let (example, (rule, rule_json)) =
            (example(part), part.broken.as_ref().map(rule_row).unzip());
        lines.extend(example.as_ref().map(|example| line(&format!("example of {title}"), example)));
        lines.extend(rule.map(|rule| line("which breaks", &rule)));
        let count = Value::from(part.count.to_string());
        json[title.replace('-', "_")] =
            json!({ "count": count, "example": example, "breaks": rule_json });
    }
    context.print(lines.join("\n"), json)
}

pub(crate) fn run(args: &EquivalentArgs, context: &Context) -> Result {
    let [first, second] = open_both(args, context)?;
    let diff = first.diff(&second, args.matching());
    note_plan(&first, context);
    print(&diff?, context)
}
