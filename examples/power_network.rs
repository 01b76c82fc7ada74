//! The two problems of Graphillion's tutorial: paths across a grid, and the switches of a power network.

use pleach::graph::{Family, Graph};
use pleach::kind::ZddKind;
use pleach::{BigUint, Error, Manager, Order, Zdd};

/// The vertices of a 9 by 9 grid, from 0.
const START: usize = 0;
const GOAL: usize = 80;
const KEY: usize = 63;
const TREASURE: usize = 17;
const GENERATORS: [usize; 4] = [0, 8, 72, 80];

/// A generator feeds no more houses than this.
const MOST_HOUSES: usize = 23;

/// All paths from corner to corner, and those that pick up the key and then the treasure.
fn treasure_hunt() -> Result<[BigUint; 2], Error> {
    let (dd, grid, from_start) =
        (Manager::new(), Graph::grid(9, 9)?, Family::paths().end_at(START));
    let all = grid.compile::<ZddKind>(&dd, &from_start.clone().end_at(GOAL), Order::Auto)?;
    let build = |family: Family| grid.build::<ZddKind>(&dd, &family, &all.variables);
    let to_key = build(from_start.clone().end_at(KEY).avoid(TREASURE))?;
    let by_treasure = build(from_start.end_at(GOAL).through(TREASURE))?;
    Ok([all.diagram.count()?, by_treasure.supersets_of(&to_key)?.count()?])
}

/// The grid without about a third of its lines. Each that is left has a switch.
fn network() -> Result<Graph, Error> {
    let mut network = Graph::new(81)?;
    for (place, &(a, b)) in Graph::grid(9, 9)?.edges().iter().enumerate() {
        if ![1, 4, 6, 8].contains(&(place % 11)) {
            network.add_edge(a, b)?;
        }
    }
    Ok(network)
}

/// The ways to feed each house from one generator, those that overload none, and the fewest switches to turn from an
/// overloaded one to a safe one.
fn power_flows() -> Result<(BigUint, BigUint, f64), Error> {
    let (dd, network) = (Manager::new(), network()?);
    let flows =
        network.compile::<ZddKind>(&dd, &Family::rooted_forests(GENERATORS), Order::Auto)?;
    let mut safe = flows.diagram.clone();
    for generator in GENERATORS {
        let trees: Zdd =
            network.build(&dd, &Family::trees().through(generator), &flows.variables)?;
        safe = safe.non_supersets_of(&trees.with_sizes(MOST_HOUSES + 1..)?)?;
    }
    let now = flows.diagram.difference(&safe)?.solution().unwrap_or_default();
    let mut nearest =
        safe.query()?.cheapest(|var, value| f64::from(now.get(var.index()) != Some(&value)))?;
    let turns = nearest.next().transpose()?.map_or(f64::INFINITY, |found| found.0);
    Ok((flows.diagram.count()?, safe.count()?, turns))
}

fn main() -> Result<(), Error> {
    let [paths, hunts] = treasure_hunt()?;
    println!("Of {paths} paths, {hunts} find the key and then the treasure.");
    let (flows, safe, turns) = power_flows()?;
    println!("Of {flows} flows, {safe} are safe. One that is not is mended by {turns} switches.");
    Ok(())
}

#[test]
fn the_counts_are_those_of_graphillion() {
    assert_eq!(treasure_hunt().unwrap(), [3266598486981642u64, 789438891932744].map(BigUint::from));
    let (flows, safe, turns) = power_flows().unwrap();
    assert_eq!([flows, safe], [459522275260u64, 766942864].map(BigUint::from));
    assert!(turns.is_finite() && turns >= 2.0);
}
