//! `pleach compare`.

use std::fmt::Display;
use std::time::Instant;

use pleach::formats::{Bar, bar_chart};
use pleach::problem::DiagramKind;
use pleach::{BigUint, Encoding, Problem};
use serde_json::{Value, json};

use crate::args::{CompareArgs, ENCODINGS, FORMS, Form, ORDERS, Order};
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::memory::format_size;
use crate::output_file::OutputFile;
use crate::source::{in_order, with_problem};

/// One way to compile a source.
#[derive(Clone, Copy)]
struct Variant {
    kind: DiagramKind,
    encoding: Option<Encoding>,
    order: Order,
}

struct Figures {
    /// Unless there are several outputs.
    count: Option<BigUint>,
    nodes: usize,
    width: usize,
    tree_size: BigUint,
    bytes: usize,
    seconds: f64,
}

fn variants(problem: &Problem) -> Vec<Variant> {
    let mut variants = Vec::new();
    for kind in [DiagramKind::Bdd, DiagramKind::Zdd, DiagramKind::Mdd] {
        let is_encoded = kind != DiagramKind::Mdd && !problem.is_boolean();
        let encodings: &[_] =
            if is_encoded { &[Some(Encoding::OneHot), Some(Encoding::Binary)] } else { &[None] };
        for &encoding in encodings {
            for order in [Order::Input, Order::Auto] {
                variants.push(Variant { kind, encoding, order });
            }
        }
    }
    variants
}

/// Compiles one variant in its share of the time, which is split among the `left` to come.
fn measure(problem: &Problem, variant: Variant, left: u32, context: &Context) -> Result<Figures> {
    let mut budget = context.budget.clone();
    if let Some(time) = budget.remaining() {
        budget = budget.time_limit(time / left);
    }
    let (dd, start) = (context.manager().within(&budget), Instant::now());
    let problem = in_order(problem, variant.order).with_limits_of(&dd);
    let archive = problem.compile(Some(variant.kind), variant.encoding)?;
    let (seconds, bytes) = (start.elapsed().as_secs_f64(), dd.stats().peak_bytes);
    let tree_size = archive.roots().iter().map(|root| root.1.tree_size()).sum::<Result<_, _>>()?;
    let (count, nodes, width) = if let [(_, root)] = archive.roots() {
        let summary = root.summary()?;
        let count = &summary.count * archive.names().literal_weights.factor();
        (Some(count), summary.nodes(), summary.width())
    } else {
        let shared = archive.shared_nodes()?;
        (None, shared.nodes(), shared.width())
    };
    Ok(Figures { count, nodes, width, tree_size, bytes, seconds })
}

/// A number in at most twelve characters.
fn brief(number: &BigUint) -> String {
    let digits = number.to_string();
    if digits.len() <= 12 {
        digits
    } else {
        format!("{}.{}e{}", &digits[..1], &digits[1..3], digits.len() - 1)
    }
}

fn columns([nodes, tree_size, width, memory, time]: [&dyn Display; 5]) -> String {
    format!("{nodes:>10}  {tree_size:>12}  {width:>9}  {memory:>11}  {time:>9}")
}

fn describe(figures: &Figures) -> (String, Value) {
    let Figures { count, nodes, width, tree_size, bytes, seconds } = figures;
    let (memory, time) = (format_size(*bytes), format!("{seconds:.3} s"));
    let json = json!({
        "count": count.as_ref().map(BigUint::to_string),
        "nodes": nodes,
        "tree_size": tree_size.to_string(),
        "width": width,
        "bytes": bytes,
        "seconds": seconds,
    });
    (columns([nodes, &brief(tree_size), width, &memory, &time]), json)
}

/// Prints the row of a variant, and returns its bar.
fn print_row(
    variant: Variant,
    outcome: &Result<Figures, String>,
    context: &Context,
) -> Result<Bar> {
    let kind = FORMS.spelling(Form::Diagram(variant.kind));
    let encoding = variant.encoding.map(|encoding| ENCODINGS.spelling(encoding));
    let order = ORDERS.spelling(variant.order);
    let (text, mut json) = match outcome {
        Ok(figures) => describe(figures),
        Err(limit) => (limit.clone(), json!({ "limit": limit })),
    };
    json["kind"] = json!(kind);
    json["encoding"] = json!(encoding);
    json["order"] = json!(order);
    let row = format!("{kind:<6}{:<10}{order:<7}{text}", encoding.unwrap_or("-"));
    context.print(row, json)?;
    let label = match encoding {
        Some(encoding) => format!("{}, {encoding}, {order}", kind.to_uppercase()),
        None => format!("{}, {order}", kind.to_uppercase()),
    };
    let value = outcome.as_ref().map(|figures| figures.nodes).map_err(Clone::clone);
    Ok(Bar { label, value, colour: variant.kind as usize })
}

fn compare(problem: &Problem, context: &Context) -> Result<Vec<Bar>> {
    if !context.options.json {
        let titles = columns([&"nodes", &"tree size", &"width", &"memory", &"time"]);
        context.print_lines(&format!("kind  encoding  order  {titles}\n"))?;
    }
    // Where both orders are the same, one build fills both rows.
    let variants = variants(problem);
    let builds = variants.chunks(if problem.has_automatic_order() { 1 } else { 2 });
    let mut bars = Vec::new();
    for (left, rows) in (1..=builds.len() as u32).rev().zip(builds) {
        let outcome = match measure(problem, rows[0], left, context) {
            Err(Failure::Limit { limit, .. }) => Err(limit),
            outcome => Ok(outcome?),
        };
        for &variant in rows {
            bars.push(print_row(variant, &outcome, context)?);
        }
    }
    Ok(bars)
}

pub(crate) fn run(args: &CompareArgs, context: &Context) -> Result {
    let chart = OutputFile::if_given(args.output.as_deref(), &["svg"], context)?;
    with_problem(&args.source, Order::Auto, context, |problem| {
        let groups = [(args.source.source.display().to_string(), compare(problem, context)?)];
        chart.map_or(Ok(()), |file| file.write(bar_chart(&groups).as_bytes()))
    })
}
