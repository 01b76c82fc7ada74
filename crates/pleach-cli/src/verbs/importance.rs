//! `pleach importance`.

use pleach::WideFloat;
use pleach::problem::Importance;
use serde_json::{Value, json};

use crate::args::query::ImportanceArgs;
use crate::context::Context;
use crate::failure::Result;
use crate::source::with_problem;
use crate::table::Table;

const TITLES: [&str; 7] =
    ["variable", "probability", "birnbaum", "criticality", "fussell_vesely", "raw", "rrw"];

/// Ten digits, as the last few of a difference are only rounding.
fn text(number: WideFloat) -> String {
    let rounded =
        format!("{:.9e}", number.to_f64()).parse().ok().filter(|near: &f64| near.is_normal());
    rounded.map_or(number, |near| WideFloat::new(near, 0)).to_string()
}

pub(crate) fn run(ImportanceArgs { query, each }: &ImportanceArgs, context: &Context) -> Result {
    with_problem(&query.source, query.order, context, |problem| {
        let importances = problem.importance(*each)?;
        let mut table = Table::new(context, query.csv, TITLES)?;
        if !query.csv && !context.options.json {
            table.row(TITLES, Value::default)?;
        }
        for event @ Importance { name, value, .. } in &importances.events {
            let name =
                value.as_ref().map_or_else(|| name.clone(), |value| format!("{name}={value}"));
            let numbers = event.figures().into_iter();
            let fields = numbers.clone().map(|number| number.map_or("inf".into(), text));
            table.row(std::iter::once(name.clone()).chain(fields), || {
                let values = numbers.map(|number| json!(number.map(WideFloat::to_f64)));
                TITLES.into_iter().zip(std::iter::once(json!(name)).chain(values)).collect()
            })?;
        }
        table.flush()
    })
}
