//! `pleach probability`.

use pleach::WideFloat;
use serde_json::json;

use crate::args::query::ProbabilityArgs;
use crate::context::Context;
use crate::failure::Result;
use crate::source::with_problem;

pub(crate) fn run(args: &ProbabilityArgs, context: &Context) -> Result {
    with_problem(&args.source, args.order, context, |problem| {
        let probability = problem.probability(args.each)?;
        // A reader of JSON would take a number below a double's range for 0.
        let number = Some(probability.to_f64())
            .filter(|number| number.is_normal() || probability == WideFloat::default());
        let json = json!({ "probability": number, "decimal": probability.to_string() });
        context.print(probability, json)
    })
}
