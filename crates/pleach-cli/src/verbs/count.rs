//! `pleach count`.

use serde_json::json;

use crate::args::{CountArgs, Order};
use crate::context::Context;
use crate::failure::Failure;
use crate::question::{Question, warn_of_weights};
use crate::source::{Source, only_root};

pub(crate) fn run(args: &CountArgs, context: &Context) -> Result<(), Failure> {
    let source = Source::open_to_count(&args.source, context)?;
    let multiplier = source.multiplier()?;
    if args.weighted && !source.has_literal_weights() && multiplier.is_none() {
        return Err(Failure::Bad(
            "--weighted has no meaning here: the source has no `c p weight` lines".into(),
        ));
    }
    let mut factor = None;
    if let Some(multiplier) = &multiplier {
        let left_out =
            format!("the multiplier {multiplier} of the `c MUST MULTIPLY BY` line is left out");
        if !args.source.over.is_empty() {
            context
                .warn(format_args!("{left_out}: --over counts only the variables that it names"));
        } else if multiplier.whole().is_none() && !args.weighted {
            context.warn(format_args!("{left_out}: it is a weight, which only --weighted uses"));
        } else {
            factor = multiplier.whole();
        }
    }
    let ask = || Question::new(&source, &args.source, Order::Auto, None, context);
    let count = if args.weighted {
        ask()?.archive.weighted_count()?.to_string()
    } else {
        warn_of_weights(&source, context);
        let direct =
            if args.source.is_narrowed() { None } else { source.count(&context.manager())? };
        let mut count = match direct {
            Some(count) => count,
            None => only_root(&ask()?.archive)?.summary()?.count,
        };
        if let Some(factor) = factor {
            count *= factor;
        }
        count.to_string()
    };
    context.print(&count, json!({ "count": count }))
}
