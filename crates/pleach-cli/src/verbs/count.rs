//! `pleach count`.

use serde_json::json;

use crate::args::SourceArgs;
use crate::context::Context;
use crate::failure::Failure;
use crate::source::Source;

pub(crate) fn run(args: &SourceArgs, context: &Context) -> Result<(), Failure> {
    let count = Source::open(args, context)?.count(&context.manager())?.to_string();
    context.print(&count, json!({ "count": count }))
}
