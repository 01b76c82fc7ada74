//! `pleach marginals`.

use pleach::BigUint;
use serde_json::json;

use crate::args::query::QueryArgs;
use crate::context::Context;
use crate::failure::Failure;
use crate::question::Question;
use crate::source::Source;
use crate::table::{Table, value_json, with_distinct_names};

pub(crate) fn run(args: &QueryArgs, context: &Context) -> Result<(), Failure> {
    let question = Question::new(
        &Source::open(&args.source, context)?,
        &args.source,
        args.order,
        None,
        context,
    )?;
    let query = question.query()?;
    let (marginals, total) = (query.marginals()?, query.count()?);
    let mut table = Table::new(context, args.csv, ["variable", "value", "count", "in"])?;
    for label in &with_distinct_names(question.labels()) {
        for (value, count) in (0..).zip(&marginals[label.var.index()]) {
            let flag = if *count == BigUint::ZERO {
                Some("none")
            } else {
                (*count == total).then_some("all")
            };
            let (name, count) = (label.value_name(value), count.to_string());
            let json = || json!({ "variable": label.name, "value": value_json(label, value), "count": count, "in": flag });
            if args.csv {
                table.row([&label.name, &name, &count, flag.unwrap_or("")], json)?;
            } else {
                table.row(
                    [&format!("{}={name}", label.name), &*count].into_iter().chain(flag),
                    json,
                )?;
            }
        }
    }
    table.flush()
}
