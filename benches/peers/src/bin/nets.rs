//! Pleach's side of `nets.py`.
//!
//! A net's *plain form* is a list of numbers. It starts with the numbers of places and of transitions, and the tokens of each place from
//! the top level down. Each transition then has its number of arcs, and for each from the bottom up a place, what it takes and what it gives.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::Parser;
use pleach::states::{System, Update};
use pleach::{Manager, Problem};

#[derive(Parser)]
enum Job {
    /// Write a PNML net in plain form, in the order that Pleach chooses. Print the seconds with the choice, and in that order alone
    Order { net: PathBuf, plain: PathBuf },
    /// Print the seconds of saturation on a plain form, with a level for each place, and the number of states
    Saturate { plain: PathBuf },
}

fn order(net: &Path, plain: &Path, dd: &Manager) -> Result<(), Box<dyn Error>> {
    let problem = Problem::open(net)?;
    let system = problem.system().ok_or("expected a Petri net")?;
    let start = Instant::now();
    let levels = system.explore(dd)?.levels().to_vec();
    let with_choice = start.elapsed();
    system.explore_in(dd, &levels)?;
    println!("{} {}", with_choice.as_secs_f64(), (start.elapsed() - with_choice).as_secs_f64());

    let (order, mut numbers) =
        (levels.concat(), vec![system.variables().len() as i64, system.events().len() as i64]);
    let mut level_of = vec![0; order.len()];
    for (level, &place) in (0..).zip(&order) {
        level_of[place] = level;
        numbers.push(system.initial()[place]);
    }
    for event in 0..system.events().len() {
        let arcs = system.arcs(event).ok_or("expected a Petri net")?;
        let mut arcs = Vec::from_iter(
            arcs.into_iter().map(|(place, taken, given)| [level_of[place], taken, given]),
        );
        arcs.sort_unstable();
        numbers.push(arcs.len() as i64);
        numbers.extend(arcs.into_iter().rev().flatten());
    }
    Ok(std::fs::write(plain, Vec::from_iter(numbers.iter().map(i64::to_string)).join(" "))?)
}

fn saturate(plain: &Path, dd: &Manager) -> Result<(), Box<dyn Error>> {
    let text = std::fs::read_to_string(plain)?;
    let mut numbers =
        text.split(' ').map(|word| word.parse::<i64>().expect("the form has only numbers"));
    let mut next = || numbers.next().expect("the form is whole");
    let (places, transitions, mut system) = (next(), next(), System::new());
    for place in 0..places {
        system.add_variable(place.to_string(), next())?;
    }
    for transition in 0..transitions {
        let arcs = (0..next()).map(|_| (next() as usize, next(), next()));
        let updates = arcs.flat_map(|(place, taken, given)| {
            [Update::take(place, taken), Update::give(place, given)]
        });
        system.add_event(transition.to_string(), updates)?;
    }
    let start = Instant::now();
    let space =
        system.explore_in(dd, &Vec::from_iter((0..places as usize).map(|place| vec![place])))?;
    println!("{} {}", start.elapsed().as_secs_f64(), space.reachable().count()?);
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let dd = Manager::builder().threads(1).build();
    match Job::parse() {
        Job::Order { net, plain } => order(&net, &plain, &dd),
        Job::Saturate { plain } => saturate(&plain, &dd),
    }
}
