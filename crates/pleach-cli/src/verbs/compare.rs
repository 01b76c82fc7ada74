//! `pleach compare`.

use std::time::Instant;

use pleach::{BigUint, Error, Summary};
use pleach_formats::{Bar, bar_chart};
use serde_json::{Value, json};

use crate::args::{CompareArgs, Encoding, Kind, Order, spelling};
use crate::context::Context;
use crate::failure::{Failure, limit_text};
use crate::memory::format_size;
use crate::output_file::OutputFile;
use crate::source::{Source, Variant};

struct Figures {
    summary: Summary,
    tree_size: BigUint,
    bytes: usize,
    seconds: f64,
}

fn variants(source: &Source) -> Vec<Variant> {
    let mut variants = Vec::new();
    for kind in [Kind::Bdd, Kind::Zdd, Kind::Mdd] {
        let is_encoded = kind != Kind::Mdd && !source.is_boolean();
        let encodings: &[_] =
            if is_encoded { &[Some(Encoding::OneHot), Some(Encoding::Binary)] } else { &[None] };
        for &encoding in encodings {
            variants.extend([Order::Input, Order::Auto].map(|order| Variant {
                kind,
                encoding,
                order,
            }));
        }
    }
    variants
}

/// Compiles one variant in its share of the time, which is split among the `left` to come.
fn measure(
    source: &Source,
    variant: Variant,
    context: &Context,
    left: u32,
) -> Result<Figures, Error> {
    let share = context.budget.remaining().map(|time| time / left);
    let budget = share.into_iter().fold(context.budget.clone(), pleach::Budget::time_limit);
    let (dd, start) = (context.manager().within(&budget), Instant::now());
    let diagram = source.compile(variant, &dd)?;
    let (seconds, bytes) = (start.elapsed().as_secs_f64(), dd.stats().peak_bytes);
    Ok(Figures {
        summary: diagram.summary(&budget)?,
        tree_size: diagram.tree_size(&budget)?,
        bytes,
        seconds,
    })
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

fn columns([nodes, tree_size, width, memory, time]: [&str; 5]) -> String {
    format!("{nodes:>10}  {tree_size:>12}  {width:>9}  {memory:>11}  {time:>9}")
}

fn describe(outcome: &Result<Figures, Error>) -> (String, Value) {
    match outcome {
        Err(limit) => (limit_text(limit), json!({ "limit": limit_text(limit) })),
        Ok(Figures { summary, tree_size, bytes, seconds }) => {
            let (nodes, width) = (summary.nodes(), summary.width());
            let cells = [
                nodes.to_string(),
                brief(tree_size),
                width.to_string(),
                format_size(*bytes),
                format!("{seconds:.3} s"),
            ];
            let json = json!({
                "count": summary.count.to_string(),
                "nodes": nodes,
                "tree_size": tree_size.to_string(),
                "width": width,
                "bytes": bytes,
                "seconds": seconds,
            });
            (columns(cells.each_ref().map(String::as_str)), json)
        }
    }
}

pub(crate) fn run(args: &CompareArgs, context: &Context) -> Result<(), Failure> {
    let chart = args.output.as_deref().map(|path| OutputFile::new(path, "svg")).transpose()?;
    let source = Source::open(&args.source, context)?;
    if !context.options.json {
        context.print_lines(&format!(
            "kind  encoding  order  {}\n",
            columns(["nodes", "tree size", "width", "memory", "time"])
        ))?;
    }
    // Where both orders are the same, one build fills both rows.
    let variants = variants(&source);
    let builds = variants.chunks(if source.is_reordered() { 1 } else { 2 });
    let mut bars = Vec::new();
    for (left, rows) in (1..=builds.len() as u32).rev().zip(builds) {
        let outcome = match measure(&source, rows[0], context, left) {
            Err(error) if !error.is_limit() => return Err(error.into()),
            outcome => outcome,
        };
        for variant in rows {
            let (kind, encoding, order) =
                (spelling(variant.kind), variant.encoding.map(spelling), spelling(variant.order));
            let (text, mut json) = describe(&outcome);
            (json["kind"], json["encoding"], json["order"]) =
                (json!(kind), json!(encoding), json!(order));
            context.print(
                format_args!("{kind:<6}{:<10}{order:<7}{text}", encoding.as_deref().unwrap_or("-")),
                json,
            )?;
            let label = [kind.to_uppercase()]
                .into_iter()
                .chain(encoding)
                .chain([order])
                .collect::<Vec<_>>()
                .join(", ");
            let value = outcome.as_ref().map(|figures| figures.summary.nodes()).map_err(limit_text);
            bars.push(Bar { label, value, colour: variant.kind as usize });
        }
    }
    let heading = args.source.source.display().to_string();
    chart.map_or(Ok(()), |file| file.write(bar_chart(&[(heading, bars)]).as_bytes()))
}
