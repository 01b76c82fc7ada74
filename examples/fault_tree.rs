//! A fault tree: the chance that cooling is lost, and the least sets of failures that cause it.

use pleach::{Bdd, Expression, Manager};

const EVENTS: [(&str, f64); 6] = [
    ("grid", 0.02),
    ("diesel", 0.05),
    ("pump_a", 0.01),
    ("pump_b", 0.01),
    ("valve_b", 0.003),
    ("leak", 0.0001),
];

const TOP: &str = "leak | (grid & diesel) | (pump_a & (pump_b | valve_b | grid))";

fn analyse() -> Result<(f64, Vec<String>), Box<dyn std::error::Error>> {
    let dd = Manager::new();
    for (name, _) in EVENTS {
        dd.add_named_var(name, 2)?;
    }
    let top: Bdd = Expression::parse(TOP)?.build(&dd)?;
    let chance = top.query()?.weighted_count(|var, fails| {
        let chance = EVENTS[var.index()].1;
        if fails == 1 { chance } else { 1.0 - chance }
    })?;
    let mut cut_sets = Vec::new();
    for set in top.minimal_solutions()?.query()?.solutions() {
        let failed = EVENTS.iter().zip(set).filter(|(_, fails)| *fails == 1);
        cut_sets.push(Vec::from_iter(failed.map(|(event, _)| event.0)).join(" and "));
    }
    Ok((chance.to_f64(), cut_sets))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (chance, cut_sets) = analyse()?;
    println!("Cooling is lost with a chance of {chance:.6}, by:\n{}", cut_sets.join("\n"));
    Ok(())
}

#[test]
fn the_answers_are_those_worked_out_by_cases() {
    let (chance, mut cut_sets) = analyse().unwrap();
    let holds = 0.9999 * (0.02 * 0.95 * 0.99 + 0.98 * (0.99 + 0.01 * 0.99 * 0.997));
    assert!((chance + holds - 1.0).abs() < 1e-12);
    cut_sets.sort();
    assert_eq!(
        cut_sets,
        ["grid and diesel", "grid and pump_a", "leak", "pump_a and pump_b", "pump_a and valve_b"]
    );
}
