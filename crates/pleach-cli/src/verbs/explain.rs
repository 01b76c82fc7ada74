//! `pleach explain`.

use pleach::problem::Explanation;
use serde_json::json;

use crate::args::{Order, SourceArgs};
use crate::context::Context;
use crate::failure::{Result, refuse};
use crate::source::with_problem;
use crate::table::Table;

fn print(explanation: &Explanation, context: &Context) -> Result {
    let mut table = Table::new(context, false, [""; 0])?;
    for (name, value) in &explanation.assumptions {
        table.row([format!("{name}={value}")], || json!({ "variable": name, "value": value }))?;
    }
    for clause in &explanation.clauses {
        let literals = clause.literals.iter();
        let fields = literals.clone().map(|(name, value)| format!("{name}={}", u8::from(*value)));
        let objects = literals.map(|(name, value)| json!({ "variable": name, "value": value }));
        let json = || json!({ "clause": clause.number, "literals": Vec::from_iter(objects) });
        table.row(std::iter::once(format!("clause {}", clause.number)).chain(fields), json)?;
    }
    table.flush()
}

pub(crate) fn run(args: &SourceArgs, context: &Context) -> Result {
    if !args.options.over.is_empty() {
        return refuse("--over has no meaning here: a clash is about all variables");
    }
    with_problem(args, Order::Auto, context, |problem| {
        let Some(explanation) = problem.explain()? else {
            context.warn("there is a solution, so nothing clashes");
            return Ok(());
        };
        if explanation.assumptions.is_empty() {
            let is_plain = args.options.conditions.is_empty() && args.options.max_cost.is_none();
            let within = if is_plain { "" } else { " within --where and --max-cost" };
            context.warn(format_args!("the source has no solution{within}, whatever is assumed"));
        }
        print(&explanation, context)
    })
}
