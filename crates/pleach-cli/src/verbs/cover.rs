//! `pleach cover`.

use pleach::formats::distinct;
use pleach::problem::{Cover, CoverOptions};
use serde_json::{Value, json};

use crate::args::Order;
use crate::args::query::CoverArgs;
use crate::context::Context;
use crate::failure::{Result, refuse};
use crate::source::with_problem;
use crate::table::Table;

/// Each figure after its name.
fn figures(cover: &Cover) -> Vec<(&'static str, u128)> {
    let mut figures = vec![
        ("rows", cover.rows().len() as u128),
        ("lower-bound", cover.lower_bound() as u128),
        ("combinations", cover.combinations()),
    ];
    if cover.given_rows() > 0 {
        figures.extend([
            ("given-rows", cover.given_rows() as u128),
            ("given-combinations", cover.covered_by_given()),
        ]);
    }
    figures
}

fn sentence(cover: &Cover) -> String {
    let (rows, least, all) = (cover.rows().len(), cover.lower_bound(), cover.combinations());
    let bound = if least == rows {
        "no sample has fewer".into()
    } else {
        format!("no sample has fewer than {least}")
    };
    let mut sentence = format!("{rows} rows cover all {all} combinations, and {bound}");
    if cover.given_rows() > 0 {
        // It is rounded down, so that only all is 100%.
        let (covered, given) = (cover.covered_by_given(), cover.given_rows());
        let share = (1000 * covered).checked_div(all).unwrap_or(1000) as f64 / 10.0;
        sentence += &format!(". The {given} given rows cover {covered} of them ({share}%)");
    }
    sentence
}

pub(crate) fn run(args: &CoverArgs, context: &Context) -> Result {
    if args.effort.is_infinite() && context.options.time_limit.is_none() {
        return refuse("--effort inf needs --time-limit, as the search might never end");
    }
    with_problem(&args.source, Order::Auto, context, |problem| {
        let options =
            CoverOptions::default().strength(args.strength).effort(args.effort).seed(args.seed);
        let options = args.start.iter().fold(options, CoverOptions::starting_with_file);
        let names = distinct(problem.names()?);
        context.advise("A lower -t, or fewer variables with --over, needs fewer rows");
        let cover = problem.cover(&options)?;
        // The sample is complete, so it is printed even if the time limit ended the search for a smaller one.
        context.lift_time_limit();
        if args.summary {
            let lines = Vec::from_iter(
                figures(&cover).into_iter().map(|(name, figure)| format!("{name} {figure}")),
            );
            let object = figures(&cover)
                .into_iter()
                .map(|(name, figure)| (name.replace('-', "_"), json!(figure)));
            return context.print(lines.join("\n"), Value::from_iter(object));
        }
        let mut table = Table::new(context, args.csv, &names)?;
        cover.rows().try_for_each(|row| table.solution(&names, &row, None))?;
        table.flush()?;
        if cover.rows().len() == 0 {
            context.warn("there is no solution");
        } else if !context.options.quiet {
            context.note(sentence(&cover));
        }
        Ok(())
    })
}
