//! Pleach's side of `programs.py`: it reads an instance of a dynamic program, and prints its optimum as JSON.

#[allow(dead_code, reason = "the example has a `main` of its own")]
#[path = "../../../../../examples/independent_set.rs"]
mod independent_set;
mod knapsack;
mod ordering;
mod talent;
#[allow(dead_code, reason = "the example has a `main` of its own")]
#[path = "../../../../../examples/tours.rs"]
mod tours;

use std::error::Error;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Parser, ValueEnum};
use pleach::Manager;
use pleach::dp::{Method, Program, Search, replay};

#[derive(Clone, Copy, ValueEnum)]
enum Model {
    Knapsack,
    IndependentSet,
    Ordering,
    /// With no bound on the pay for waiting, as RPID's model has none.
    Talent,
    /// With the bound of ddo's model.
    TalentBounded,
    Tours,
}

#[derive(Clone, Copy, ValueEnum)]
enum Only {
    Beams,
    BestFirst,
    Relaxation,
}

#[derive(Parser)]
struct Args {
    model: Model,
    file: PathBuf,
    #[arg(long, default_value_t = 1)]
    threads: usize,
    #[arg(long, default_value_t = 10.0)]
    seconds: f64,
    /// Use one method, in place of Pleach's own choice.
    #[arg(long)]
    only: Option<Only>,
}

fn solve(program: &impl Program, args: &Args) -> Result<(), Box<dyn Error>> {
    let method = args.only.map_or(Method::Auto, |only| match only {
        Only::Beams => Method::Beams,
        Only::BestFirst => Method::BestFirst,
        Only::Relaxation => Method::Relaxation,
    });
    let search = Search::new(program).limits_of(&Manager::builder().threads(args.threads).build());
    let outcome = search.method(method).time_limit(Duration::from_secs_f64(args.seconds)).run()?;
    let best = outcome.best.ok_or("there is no solution")?;
    assert_eq!(replay(program, &best.moves), Ok(best.cost));
    println!(r#"{{"cost": {}, "is_proved": {}}}"#, best.cost, outcome.is_proved);
    Ok(())
}

/// The words of a text that are whole numbers.
fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace().filter_map(|word| word.parse().ok()).collect()
}

fn rows(numbers: &[i64], count: usize, length: usize) -> Vec<Vec<i64>> {
    numbers.chunks(length).take(count).map(<[i64]>::to_vec).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let args = &Args::parse();
    let text = std::fs::read_to_string(&args.file)?;
    let all = numbers(text.rsplit("EDGE_WEIGHT_SECTION").next().unwrap_or_default());
    let size = all[0] as usize;
    match args.model {
        Model::Knapsack => {
            let items = all[2..].chunks(2).take(size).map(|item| (item[0], item[1]));
            solve(&knapsack::Knapsack::new(items.collect(), all[1]), args)
        }
        Model::IndependentSet => {
            let lines = |kind| text.lines().filter(move |line| line.starts_with(kind)).map(numbers);
            let vertices = lines('p').next().ok_or("there is no header")?[0] as usize;
            let edges = lines('e').map(|ends| (ends[0] as usize - 1, ends[1] as usize - 1));
            match vertices {
                ..=256 => solve(&independent_set::IndependentSets::<4>::new(vertices, edges), args),
                _ => solve(&independent_set::IndependentSets::<8>::new(vertices, edges), args),
            }
        }
        Model::Ordering => solve(&ordering::Ordering::new(rows(&all[1..], size, size)), args),
        Model::Talent | Model::TalentBounded => {
            let actors = rows(&all[2..], all[1] as usize, size + 1);
            let days = &all[2 + actors.len() * (size + 1)..][..size];
            solve(
                &talent::Talent::new(&actors, days, matches!(args.model, Model::TalentBounded)),
                args,
            )
        }
        Model::Tours => {
            let windows =
                all[1 + size * size..].chunks(2).take(size).map(|window| [window[0], window[1]]);
            let travel = rows(&all[1..], size, size);
            match size {
                ..=64 => solve(&tours::Tours::<1>::new(travel, windows.collect()), args),
                _ => solve(&tours::Tours::<4>::new(travel, windows.collect()), args),
            }
        }
    }
}
