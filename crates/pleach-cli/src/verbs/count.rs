//! `pleach count`.

use serde_json::json;

use crate::args::{CountArgs, Order};
use crate::context::Context;
use crate::failure::Failure;
use crate::source::with_problem;

pub(crate) fn run(args: &CountArgs, context: &Context) -> Result<(), Failure> {
    with_problem(&args.source, Order::Auto, context, |problem| {
        let count = if args.weighted {
            problem.weighted_count()?.to_string()
        } else {
            problem.count()?.to_string()
        };
        context.print(&count, json!({ "count": count }))
    })
}
