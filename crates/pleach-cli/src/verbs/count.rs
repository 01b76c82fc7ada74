//! `pleach count`.

use std::f64::consts::LOG10_E;

use pleach::problem::Guarantee;
use pleach::{BigInt, BigRational, BigUint, Problem, WideFloat, complement};
use serde_json::{Value, json};

use crate::args::{CountArgs, Order};
use crate::context::Context;
use crate::failure::{Result, refuse};
use crate::source::with_problem_read_by;
use crate::table::Table;

fn log10(count: &BigUint) -> f64 {
    let shift = count.bits().saturating_sub(64);
    let top = u64::try_from(count >> shift).unwrap_or(u64::MAX);
    (top as f64).log10() + shift as f64 * std::f64::consts::LOG10_2
}

/// A count of any kind, as it is printed.
struct Counted {
    text: String,
    /// How the competition's format describes it.
    form: &'static str,
    is_exact: bool,
    is_negative: bool,
    /// That of its size.
    log10: f64,
}

impl Counted {
    fn whole(count: &BigUint, is_exact: bool) -> Self {
        Self {
            text: count.to_string(),
            form: "arb int",
            is_exact,
            is_negative: false,
            log10: log10(count),
        }
    }

    fn rounded(weight: WideFloat) -> Self {
        let is_negative = weight.is_negative();
        let size = if is_negative { WideFloat::ZERO - weight } else { weight };
        Self {
            text: weight.to_string(),
            form: "double float",
            is_exact: false,
            is_negative,
            log10: size.ln() * LOG10_E,
        }
    }

    fn fraction(weight: &BigRational) -> Self {
        let log10 = log10(weight.numer().magnitude()) - log10(weight.denom().magnitude());
        let form = if weight.is_integer() { "arb int" } else { "arb frac" };
        Self {
            text: weight.to_string(),
            form,
            is_exact: true,
            is_negative: *weight.numer() < BigInt::ZERO,
            log10,
        }
    }
}

fn count(
    problem: &Problem,
    args: &CountArgs,
    guarantee: Guarantee,
    context: &Context,
) -> Result<Counted> {
    let asks_for_weights = args.competition && problem.task().is_some_and(|task| task.is_weighted);
    let is_weighted = asks_for_weights || args.weighted || problem.is_weighted();
    let advise = |advice| {
        if problem.can_be_estimated() {
            context.advise(advice);
        }
    };
    match (is_weighted, args.approximate) {
        (true, true) if args.competition => refuse(
            "the file asks for a weighted count, which has no estimate: leave out --approximate",
        ),
        (true, true) => refuse(
            "the file asks for a weighted count, which has no estimate: leave out --approximate, or give --unweighted",
        ),
        (true, false) if args.exact => Ok(Counted::fraction(&problem.exact_weighted_count()?)),
        (true, false) => Ok(Counted::rounded(problem.weighted_count()?)),
        (false, true) => {
            advise("A greater --epsilon or --delta takes less work");
            let estimate = problem.estimate(guarantee)?;
            Ok(Counted::whole(&estimate.count, estimate.is_exact))
        }
        (false, false) => {
            advise("For an estimate, give --approximate");
            Ok(Counted::whole(&problem.count()?, true))
        }
    }
}

fn competition(problem: &Problem, counted: Counted, context: &Context) -> Result {
    let (task, Counted { text, form, is_exact, is_negative, log10 }) =
        (problem.task().unwrap_or_default(), counted);
    // Solutions may weigh nothing, or cancel each other.
    let is_satisfiable = log10.is_finite() || (task.is_weighted && problem.solve()?.is_some());
    let status = if is_satisfiable { "SATISFIABLE" } else { "UNSATISFIABLE" };
    let logarithm = if is_negative { "neglog10-estimate" } else { "log10-estimate" };
    let header = format!("s {status}\nc s type {task}\nc s {logarithm} {log10}");
    let json = json!({ "count": text, "type": task.to_string(), "satisfiable": is_satisfiable, "exact": is_exact });
    context.print(
        format_args!("{header}\nc s {} {form} {text}", if is_exact { "exact" } else { "approx" }),
        json,
    )
}

fn estimate(
    Counted { text, is_exact, .. }: Counted,
    guarantee: Guarantee,
    context: &Context,
) -> Result {
    if is_exact {
        return context
            .print(format_args!("{text} (exact)"), json!({ "count": text, "exact": true }));
    }
    let (epsilon, delta) = (guarantee.epsilon(), guarantee.delta());
    let (factor, chance) = (complement(-epsilon), complement(delta));
    context.print(
        format_args!(
            "{text} (an estimate: within a factor of {factor}, with probability {chance})"
        ),
        json!({ "count": text, "exact": false, "epsilon": epsilon, "delta": delta }),
    )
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
    let guarantee = Guarantee::new(args.epsilon, args.delta)?.seeded(args.seed);
    with_problem_read_by(reading, &args.source, Order::Auto, context, |problem| {
        if args.by_size {
            return distribution("size", problem.count_by_size()?, context);
        } else if args.by_cost {
            return distribution("cost", problem.count_by_cost()?, context);
        }
        let counted = count(problem, args, guarantee, context)?;
        if args.competition {
            competition(problem, counted, context)
        } else if args.approximate {
            estimate(counted, guarantee, context)
        } else {
            context.print(&counted.text, json!({ "count": counted.text }))
        }
    })
}
