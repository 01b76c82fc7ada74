//! `pleach probability`.

use serde_json::json;

use crate::args::query::ProbabilityArgs;
use crate::context::Context;
use crate::failure::Failure;
use crate::source::with_problem;

pub(crate) fn run(args: &ProbabilityArgs, context: &Context) -> Result<(), Failure> {
    with_problem(&args.source, args.order, context, |problem| {
        let probability = problem.probability(args.each)?;
        let json =
            json!({ "probability": probability.to_f64(), "decimal": probability.to_string() });
        context.print(probability, json)
    })
}
