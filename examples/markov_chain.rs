//! A Markov chain: the chance that a gambler reaches a goal before going broke.
//!
//! Each round wins a coin with the chance 0.49, and otherwise loses one.

use pleach::{Manager, Mdd, Mtdd, Result};

const GOAL: u32 = 40;
const WIN: f64 = 0.49;

/// The chance of reaching the goal from each number of coins.
fn chances() -> Result<Mtdd> {
    let dd = Manager::new();
    let coins = dd.add_named_var("coins", GOAL + 1)?;
    let next = dd.add_named_var("next", GOAL + 1)?;
    let rounds = (1..GOAL).flat_map(|now| [([now, now + 1], WIN), ([now, now - 1], 1.0 - WIN)]);
    let step = Mtdd::from_entries(&dd, &[coins, next], rounds)?;
    let is_done = Mdd::literal(&dd, coins, GOAL)?;

    // After n turns of the loop, this is the chance of reaching the goal within n rounds.
    let mut chance = Mtdd::indicator(&is_done)?.to_float()?;
    loop {
        let longer = Mtdd::ite(&is_done, 1.0, step.times_vector(&chance, &[(coins, next)])?)?;
        if longer == chance {
            return Ok(chance);
        }
        chance = longer;
    }
}

fn main() -> Result<()> {
    let chance = chances()?.evaluate(&[GOAL / 2, 0])?.to_f64();
    println!("With {} coins, the chance of reaching {GOAL} is {chance:.6}", GOAL / 2);
    Ok(())
}

#[test]
fn the_chances_are_those_of_the_formula() {
    let (chances, odds) = (chances().unwrap(), (1.0 - WIN) / WIN);
    for coins in 0..=GOAL {
        let wanted = (1.0 - odds.powi(coins as i32)) / (1.0 - odds.powi(GOAL as i32));
        assert!((chances.evaluate(&[coins, 0]).unwrap().to_f64() - wanted).abs() < 1e-12);
    }
}
