//! `pleach marginals`.

use pleach::formats::distinct;
use pleach::problem::Marginals;
use pleach::{BigUint, WideFloat};
use serde_json::json;

use crate::args::query::MarginalsArgs;
use crate::context::Context;
use crate::failure::Result;
use crate::source::with_problem;
use crate::table::{Table, value_json};

/// `title` names the column that `text` fills.
fn print<T: Default + PartialEq>(
    marginals: &Marginals<T>,
    (title, text): (&str, impl Fn(&T) -> String),
    args: &MarginalsArgs,
    context: &Context,
) -> Result {
    let mut table = Table::new(context, args.query.csv, ["variable", "value", title, "in"])?;
    let names = distinct(marginals.iter().map(|(name, _)| name.into()).collect());
    let zero = T::default();
    for (name, (_, values)) in names.iter().zip(marginals.iter()) {
        let values = Vec::from_iter(values);
        let possible = values.iter().filter(|(_, amount)| **amount != zero).count();
        for (value, amount) in values {
            let flag =
                if *amount == zero { Some("none") } else { (possible == 1).then_some("all") };
            if args.fixed && flag.is_none() {
                continue;
            }
            let amount = text(amount);
            let json = || json!({ "variable": name, "value": value_json(value), title: amount, "in": flag });
            if args.query.csv {
                table.row([name, &value.to_string(), &amount, flag.unwrap_or("")], json)?;
            } else {
                table.row([&format!("{name}={value}"), &*amount].into_iter().chain(flag), json)?;
            }
        }
    }
    table.flush()
}

pub(crate) fn run(args: &MarginalsArgs, context: &Context) -> Result {
    with_problem(&args.query.source, args.query.order, context, |problem| {
        let options = &args.query.source.options;
        let is_given = options.weights.is_some() && options.max_cost.is_none() && !options.minimal;
        let has_chances = (is_given || problem.has_chances()) && !args.counts;
        if !has_chances && !args.weighted && args.each.is_none() {
            return print(&problem.marginals()?, ("count", BigUint::to_string), args, context);
        }
        let shares = problem.weighted_marginals(args.each)?.shares();
        print(&shares, ("chance", WideFloat::to_string), args, context)
    })
}
