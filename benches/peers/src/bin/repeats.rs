//! What a small call costs when it is repeated, in a small manager and in a crowded one.

use std::hint::black_box;
use std::time::Instant;

use pleach::{Bdd, Manager, Pairing, Result, Var, VarSet};

const CALLS: usize = 200_000;
const RUNS: usize = 9;

/// The bits of a counter, whose states and steps are the small diagrams.
const BITS: usize = 5;

/// The median nanoseconds of a call.
fn time<T>(call: impl Fn() -> Result<T>) -> Result<f64> {
    let mut runs = Vec::new();
    for _ in 0..RUNS {
        let start = Instant::now();
        for _ in 0..CALLS {
            black_box(call()?);
        }
        runs.push(start.elapsed().as_secs_f64() * 1e9 / CALLS as f64);
    }
    runs.sort_by(f64::total_cmp);
    Ok(runs[RUNS / 2])
}

/// Times each call, after `crowd` has filled the manager.
fn measure(crowd: fn(&Manager) -> Result<Bdd>) -> Result<Vec<(&'static str, f64)>> {
    let dd = Manager::builder().threads(1).build();
    let _kept = crowd(&dd)?;
    let vars = dd.add_vars(&[2; 2 * BITS])?;
    let pairs = Vec::from_iter(vars.chunks(2).map(|pair| (pair[0], pair[1])));
    let present: Vec<Var> = pairs.iter().map(|pair| pair.0).collect();
    let (mut step, mut carry, mut states) =
        (dd.constant(true), dd.constant(true), dd.constant(false));
    for &(now, next) in &pairs {
        let bit = Bdd::literal(&dd, now, 1)?;
        step &= Bdd::literal(&dd, next, 1)?.iff(&(&bit ^ &carry))?;
        carry &= &bit;
        states ^= bit;
    }
    let (pairing, set) = (Pairing::new(&dd, &pairs)?, VarSet::new(&dd, &present)?);
    Ok(vec![
        ("`and`", time(|| states.and(&step))?),
        ("`image`, with a `Pairing`", time(|| pairing.image(&states, &step))?),
        ("`preimage`, with a `Pairing`", time(|| pairing.preimage(&states, &step))?),
        ("`image`, with a slice", time(|| states.image(&step, &pairs))?),
        ("`preimage`, with a slice", time(|| states.preimage(&step, &pairs))?),
        ("`and_exists`, with a `VarSet`", time(|| set.and_exists(&states, &step))?),
        ("`is_subset`", time(|| states.is_subset(&step))?),
        ("`pick`", time(|| set.pick(&states))?),
        ("`rename`", time(|| states.rename(&pairs))?),
        ("`node_count`", time(|| Ok(states.node_count()))?),
        ("`support`", time(|| states.support())?),
        ("`count`, with a `VarSet`", time(|| set.count(&states))?),
    ])
}

/// Declares 20,000 variables, and keeps three million nodes: two words are equal, in the worst order.
fn crowd(dd: &Manager) -> Result<Bdd> {
    let x = dd.bool_vars(20_000)?;
    (0..20).try_fold(dd.constant(true), |all, bit| all.and(&x[bit].iff(&x[20 + bit])?))
}

fn main() -> Result<()> {
    println!("| Call | Small manager, ns | Crowded manager, ns |\n|---|--:|--:|");
    let (small, crowded) = (measure(|dd| Ok(dd.constant(true)))?, measure(crowd)?);
    for ((call, small), (_, crowded)) in small.into_iter().zip(crowded) {
        println!("| {call} | {small:.0} | {crowded:.0} |");
    }
    Ok(())
}
