//! `pleach marginals`.

use pleach::BigUint;
use pleach::problem::Marginals;
use serde_json::json;

use crate::args::query::QueryArgs;
use crate::context::Context;
use crate::failure::Failure;
use crate::shown;
use crate::source::with_problem;
use crate::table::{Table, value_json};

fn print(marginals: &Marginals, is_csv: bool, context: &Context) -> Result<(), Failure> {
    let mut table = Table::new(context, is_csv, ["variable", "value", "count", "in"])?;
    let names = shown::distinct(marginals.iter().map(|(name, _)| name.into()).collect());
    for (name, (_, values)) in names.iter().zip(marginals.iter()) {
        for (value, count) in values {
            let flag = if *count == BigUint::ZERO {
                Some("none")
            } else {
                (count == marginals.total()).then_some("all")
            };
            let count = count.to_string();
            let json = || json!({ "variable": name, "value": value_json(value), "count": count, "in": flag });
            if is_csv {
                table.row([name, &value.to_string(), &count, flag.unwrap_or("")], json)?;
            } else {
                table.row([&format!("{name}={value}"), &*count].into_iter().chain(flag), json)?;
            }
        }
    }
    table.flush()
}

pub(crate) fn run(args: &QueryArgs, context: &Context) -> Result<(), Failure> {
    with_problem(&args.source, args.order, context, |problem| {
        print(&problem.marginals()?, args.csv, context)
    })
}
