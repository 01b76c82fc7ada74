//! `pleach compile`.

use serde_json::json;

use crate::args::{CompileArgs, Kind, spelling};
use crate::context::Context;
use crate::failure::Failure;
use crate::source::{Source, Variant};

pub(crate) fn run(args: &CompileArgs, context: &Context) -> Result<(), Failure> {
    let source = Source::open(&args.source, context)?;
    let kind = args.kind.unwrap_or(source.default_kind());
    if args.encoding.is_some() && (source.is_boolean() || kind == Kind::Mdd) {
        let reason = if source.is_boolean() {
            "this source's variables are Boolean"
        } else {
            "add --kind bdd or --kind zdd"
        };
        return Err(Failure::Bad(format!("--encoding has no meaning here: {reason}")));
    }
    let variant = Variant { kind, encoding: args.encoding, order: args.order };
    let summary = source.compile(variant, &context.manager())?.summary(&context.budget)?;
    let (count, nodes, width) = (summary.count.to_string(), summary.nodes(), summary.width());
    let json = json!({
        "count": count,
        "nodes": nodes,
        "width": width,
        "kind": spelling(kind),
        "variables": summary.widths.len(),
        "seconds": context.started.elapsed().as_secs_f64(),
    });
    context.print(format_args!("count {count}\nnodes {nodes}\nwidth {width}"), json)
}
