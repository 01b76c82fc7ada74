//! `pleach compare`.

use std::time::Instant;

use pleach::{BigUint, Summary};
use pleach_formats::{Bar, bar_chart};
use serde_json::{Value, json};

use crate::args::{CompareArgs, Encoding, Kind, Order, SourceArgs, spelling};
use crate::context::Context;
use crate::failure::Failure;
use crate::memory::format_size;
use crate::output_file::OutputFile;
use crate::source::{Source, Variant, only_root};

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
                kind: Some(kind),
                encoding,
                order,
            }));
        }
    }
    variants
}

/// Compiles one variant in its share of the time, which is split among the `left` to come.
fn measure(
    (source, args): (&Source, &SourceArgs),
    variant: Variant,
    context: &Context,
    left: u32,
) -> Result<Figures, Failure> {
    let share = context.budget.remaining().map(|time| time / left);
    let budget = share.into_iter().fold(context.budget.clone(), pleach::Budget::time_limit);
    let (dd, start) = (context.manager().within(&budget), Instant::now());
    let archive =
        source.again(&dd)?.as_ref().unwrap_or(source).compile(variant, args, &dd, context)?;
    let diagram = only_root(&archive)?;
    let (seconds, bytes) = (start.elapsed().as_secs_f64(), dd.stats().peak_bytes);
    Ok(Figures { summary: diagram.summary()?, tree_size: diagram.tree_size()?, bytes, seconds })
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

fn describe(outcome: &Result<Figures, String>) -> (String, Value) {
    match outcome {
        Err(limit) => (limit.clone(), json!({ "limit": limit })),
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
    let chart =
        args.output.as_deref().map(|path| OutputFile::new(path, &["svg"], context)).transpose()?;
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
        let outcome = match measure((&source, &args.source), rows[0], context, left) {
            // A row has the limit's name, without the advice after it.
            Err(Failure::Limit(text)) => Err(text
                .split(": ")
                .find(|part| part.contains("limit") || part.contains("memory"))
                .unwrap_or(&text)
                .to_owned()),
            outcome => Ok(outcome?),
        };
        for variant in rows {
            let own_kind = variant.kind.unwrap_or(Kind::Bdd);
            let (kind, encoding, order) =
                (spelling(own_kind), variant.encoding.map(spelling), spelling(variant.order));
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
            let value =
                outcome.as_ref().map(|figures| figures.summary.nodes()).map_err(Clone::clone);
            bars.push(Bar { label, value, colour: own_kind as usize });
        }
    }
    let heading = args.source.source.display().to_string();
    chart.map_or(Ok(()), |file| file.write(bar_chart(&[(heading, bars)]).as_bytes()))
}
