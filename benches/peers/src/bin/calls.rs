//! Pleach's side of the comparisons that time calls. It uses only what release 0.1 had.
//!
//! `calls JOB SIZE` prints a count to check, and the seconds of the calls, as JSON.

use std::time::Instant;

use pleach::formats::Network;
use pleach::graph::Family;
use pleach::kind::ZddKind;
use pleach::specs::{Linear, Relation};
use pleach::{BigUint, Error, Manager, Mdd, Order, Zdd};

type Timed = Result<(BigUint, f64), Error>;

/// A product of one sum for each window of `length` neighbours, from the top down.
fn mdd_chain(dd: &Manager, variables: usize, length: usize) -> Timed {
    let mut rules = Vec::new();
    for (place, window) in (0..).zip(dd.add_vars(&vec![4; variables])?.windows(length)) {
        let terms = Vec::from_iter((place..).zip(window).map(|(at, &var)| (at * at % 5 + 1, var)));
        rules.push(Mdd::build(dd, &Linear::new(&terms, Relation::NotEqual, 4 * length as i64))?);
    }
    let start = Instant::now();
    let product = rules[1..].iter().try_fold(rules[0].clone(), |so_far, rule| so_far.and(rule))?;
    let seconds = start.elapsed().as_secs_f64();
    Ok((product.count()?, seconds))
}

fn on_grid(
    dd: &Manager,
    size: usize,
    family: &Family,
    call: fn(&Zdd) -> Result<Zdd, Error>,
) -> Timed {
    let sets =
        Network::grid(size, size)?.graph.compile::<ZddKind>(dd, family, Order::Input)?.diagram;
    let start = Instant::now();
    let result = call(&sets)?;
    let seconds = start.elapsed().as_secs_f64();
    Ok((result.count()?, seconds))
}

/// Three million small calls in all, shared among so many threads of the caller's.
fn small_calls(dd: &Manager, threads: usize) -> Timed {
    let x = &dd.bool_vars(64)?;
    let calls = |thread: usize| {
        let is_empty =
            |round: &usize| (&(&x[round % 64] ^ &x[round % 61]) & &x[round % 59]).is_empty();
        (thread..1_500_000).step_by(threads).filter(is_empty).count()
    };
    let start = Instant::now();
    let empty: usize = std::thread::scope(|scope| {
        let running = Vec::from_iter((0..threads).map(|thread| scope.spawn(move || calls(thread))));
        running.into_iter().map(|thread| thread.join().expect("no call fails")).sum()
    });
    Ok((empty.into(), start.elapsed().as_secs_f64()))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [job, size] = &args[..] else { return Err("usage: calls JOB SIZE".into()) };
    let (dd, size) = (&Manager::builder().threads(1).build(), size.parse()?);
    let (count, seconds) = match job.as_str() {
        "narrow-mdd-chain" => mdd_chain(dd, size, 2)?,
        "wide-mdd-chain" => mdd_chain(dd, size, 6)?,
        "minimal-connected" => on_grid(dd, size, &Family::connected(), Zdd::minimal)?,
        "maximal-matchings" => on_grid(dd, size, &Family::matchings(), Zdd::maximal)?,
        "small-calls" => small_calls(dd, size)?,
        _ => return Err(format!("unknown job {job}").into()),
    };
    println!("{{\"count\": \"{count}\", \"call\": {seconds}}}");
    Ok(())
}
