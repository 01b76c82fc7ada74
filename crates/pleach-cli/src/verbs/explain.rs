//! `pleach explain`, `core`, `dead` and `false-optional`.

use pleach::problem::{Explanation, Finding, Rule};
use pleach::{Problem, ProblemError};
use serde_json::{Value, json};

use crate::args::query::FindingArgs;
use crate::args::{Order, SourceArgs};
use crate::context::Context;
use crate::failure::{Result, refuse};
use crate::source::with_problem;
use crate::table::Table;

/// A rule as fields of text, and as JSON.
pub(super) fn rule_row(Rule { file, line, text, .. }: &Rule) -> (Vec<String>, Value) {
    (
        vec![format!("{file}:{line}"), text.clone()],
        json!({ "file": **file, "line": line, "rule": text }),
    )
}

/// The same for each assumption, clause and rule.
fn rows(explanation: &Explanation) -> Vec<(Vec<String>, Value)> {
    let mut rows = Vec::new();
    for (name, value) in &explanation.assumptions {
        rows.push((vec![format!("{name}={value}")], json!({ "variable": name, "value": value })));
    }
    for clause in &explanation.clauses {
        let literals = clause.literals.iter();
        let fields = literals.clone().map(|(name, value)| format!("{name}={}", u8::from(*value)));
        let objects = literals.map(|(name, value)| json!({ "variable": name, "value": value }));
        let json = json!({ "clause": clause.number, "literals": Vec::from_iter(objects) });
        rows.push((
            std::iter::once(format!("clause {}", clause.number)).chain(fields).collect(),
            json,
        ));
    }
    rows.extend(explanation.rules.iter().map(rule_row));
    if explanation.needs_narrowing {
        rows.push((
            vec!["the options that narrow the source".into()],
            json!({ "narrowing": true }),
        ));
    }
    rows
}

fn print(explanation: &Explanation, context: &Context) -> Result {
    let mut table = Table::new(context, false, [""; 0])?;
    for (fields, json) in rows(explanation) {
        table.row(fields, || json)?;
    }
    table.flush()
}

/// Prints what `find` finds. In text, the reasons for each are indented under it.
pub(crate) fn findings(
    find: fn(&Problem) -> Result<Vec<Finding>, ProblemError>,
    args: &FindingArgs,
    context: &Context,
) -> Result {
    with_problem(&args.source, Order::Auto, context, |problem| {
        let (found, mut table) = (find(problem)?, Table::new(context, false, [""; 0])?);
        let reasons = if args.why { problem.reasons(&found)? } else { Vec::new() };
        for (place, finding) in found.iter().enumerate() {
            let (lines, objects): (Vec<_>, Vec<_>) =
                reasons.get(place).into_iter().flat_map(rows).unzip();
            table.row([finding.to_string()], || {
                let mut json = json!({ "variable": finding.name });
                let optional = [("value", &finding.value), ("parent", &finding.parent)];
                for (key, text) in optional.into_iter().filter(|(_, text)| text.is_some()) {
                    json[key] = json!(text);
                }
                if args.why {
                    json["why"] = objects.into();
                }
                json
            })?;
            for fields in lines.into_iter().filter(|_| !context.options.json) {
                table.row(std::iter::once(String::new()).chain(fields), Value::default)?;
            }
        }
        table.flush()
    })
}

pub(crate) fn run(args: &SourceArgs, context: &Context) -> Result {
    if !args.options.over.is_empty() {
        return refuse("--over has no meaning here: a clash is about all variables");
    } else if args.options.minimal {
        return refuse(
            "--minimal has no meaning here: where there is a solution, there is a minimal one",
        );
    }
    with_problem(args, Order::Auto, context, |problem| {
        let Some(explanation) = problem.explain()? else {
            context.warn("there is a solution, so nothing clashes");
            return Ok(());
        };
        if explanation.assumptions.is_empty() {
            let is_plain = args.options.conditions.is_empty() && !args.options.is_bounded();
            let within = if is_plain {
                ""
            } else {
                " within --where and the limits on cost, size and probability"
            };
            context.warn(format_args!("the source has no solution{within}, whatever is assumed"));
        }
        print(&explanation, context)
    })
}
