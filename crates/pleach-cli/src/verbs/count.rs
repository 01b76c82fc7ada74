//! `pleach count`.

use std::f64::consts::LOG10_E;

use pleach::{BigUint, Problem, WideFloat};
use serde_json::{Value, json};

use crate::args::{CountArgs, Order};
use crate::context::Context;
use crate::failure::Result;
use crate::source::with_problem_read_by;
use crate::table::Table;

fn log10(count: &BigUint) -> f64 {
    let shift = count.bits().saturating_sub(64);
    let top = u64::try_from(count >> shift).unwrap_or(u64::MAX);
    (top as f64).log10() + shift as f64 * std::f64::consts::LOG10_2
}

fn competition(problem: &Problem, context: &Context) -> Result {
    let task = problem.task().unwrap_or_default();
    let (count, form, is_satisfiable, is_negative, logarithm);
    if task.is_weighted {
        let weight = problem.weighted_count()?;
        is_negative = weight.is_negative();
        let sign =
            WideFloat::from_decimal(if is_negative { -1.0 } else { 1.0 }, 0).unwrap_or_default();
        // Solutions may weigh nothing, or cancel each other.
        is_satisfiable = weight != WideFloat::default() || problem.solve()?.is_some();
        (count, form, logarithm) =
            (weight.to_string(), "double float", (weight * sign).ln() * LOG10_E);
    } else {
        let exact = problem.count()?;
        (is_satisfiable, is_negative) = (exact != BigUint::ZERO, false);
        (count, form, logarithm) = (exact.to_string(), "arb int", log10(&exact));
    }
    let status = if is_satisfiable { "SATISFIABLE" } else { "UNSATISFIABLE" };
    let estimate = if is_negative { "neglog10-estimate" } else { "log10-estimate" };
    let header = format!("s {status}\nc s type {task}\nc s {estimate} {logarithm}");
    let json = json!({ "count": count, "type": task.to_string(), "satisfiable": is_satisfiable });
    context.print(format_args!("{header}\nc s exact {form} {count}"), json)
}

fn distribution<T: ToString + Into<Value> + Copy>(
    title: &str,
    rows: Vec<(T, BigUint)>,
    context: &Context,
) -> Result {
    let mut table = Table::new(context, false, [title, "count"])?;
    if rows.is_empty() {
        context.warn("there is no solution");
    }
    for (key, count) in rows {
        let count = count.to_string();
        table.row([&key.to_string(), &count], || json!({ title: key.into(), "count": count }))?;
    }
    table.flush()
}

pub(crate) fn run(args: &CountArgs, context: &Context) -> Result {
    let mut reading = args.source.options.reading.options();
    reading.follow_task = args.competition;
    with_problem_read_by(reading, &args.source, Order::Auto, context, |problem| {
        let count = if args.competition {
            return competition(problem, context);
        } else if args.by_size {
            return distribution("size", problem.count_by_size()?, context);
        } else if args.by_cost {
            return distribution("cost", problem.count_by_cost()?, context);
        } else if args.weighted || problem.is_weighted() {
            problem.weighted_count()?.to_string()
        } else {
            problem.count()?.to_string()
        };
        context.print(&count, json!({ "count": count }))
    })
}
