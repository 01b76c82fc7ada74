//! `pleach simplify`.

use std::io;

use serde_json::json;

use crate::args::{Order, SimplifyArgs};
use crate::context::Context;
use crate::failure::{Result, refuse};
use crate::output_file::OutputFile;
use crate::source::with_problem;

pub(crate) fn run(args: &SimplifyArgs, context: &Context) -> Result {
    let file = OutputFile::if_given(args.output.as_deref(), &["cnf"], context)?;
    if file.is_none() && context.options.json {
        return refuse("--json is for the figures of a file: give -o FILE.cnf");
    }
    with_problem(&args.source, Order::Auto, context, |problem| {
        let simplified = problem.simplified()?;
        let Some(file) = file else { return Ok(simplified.write(io::stdout())?) };
        file.write_with(|output| Ok(simplified.write(output)?))?;
        let (variables, clauses) = (simplified.cnf.variable_count(), simplified.cnf.clause_count());
        let support = simplified.shown.map_or(0, |support| support.len());
        let multiplier = simplified.multiplier.unwrap_or_default().to_string();
        context.print(
            format_args!("variables: {variables}\nclauses: {clauses}\nsupport: {support}\nmultiplier: {multiplier}"),
            json!({ "variables": variables, "clauses": clauses, "support": support, "multiplier": multiplier }),
        )
    })
}
