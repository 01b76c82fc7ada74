//! The states of a Petri net as an MDD: the Kanban system of four cells, with five tokens in each.

use pleach::{BigUint, Error, Manager, Mdd, Var};

/// The places of a cell: its free cards, and its parts at the machine, sent back and done.
const CARDS: usize = 0;
const MACHINE: usize = 1;
const BACK: usize = 2;
const DONE: usize = 3;

/// Each event moves a token in some cells, from one place to another.
fn events() -> Vec<Vec<(usize, usize, usize)>> {
    let mut events = vec![
        vec![(0, CARDS, MACHINE)],
        vec![(0, DONE, CARDS), (1, CARDS, MACHINE), (2, CARDS, MACHINE)],
        vec![(1, DONE, CARDS), (2, DONE, CARDS), (3, CARDS, MACHINE)],
        vec![(3, DONE, CARDS)],
    ];
    for cell in 0..4 {
        let moves = [(MACHINE, BACK), (BACK, MACHINE), (MACHINE, DONE)];
        events.extend(moves.map(|(from, to)| vec![(cell, from, to)]));
    }
    events
}

/// The second variable is one more than the first.
fn successor(dd: &Manager, less: Var, more: Var) -> Result<Mdd, Error> {
    let steps = (1..less.size()).map(|tokens| Mdd::cube(dd, &[(less, tokens - 1), (more, tokens)]));
    Mdd::or_all(dd, steps.collect::<Result<Vec<_>, _>>()?)
}

fn kanban(tokens: u32) -> Result<BigUint, Error> {
    let dd = Manager::new();
    // Each place is next to its copy in the next state.
    let vars = dd.add_vars(&[tokens + 1; 32])?;
    let places = Vec::from_iter(vars.chunks(2).map(|pair| (pair[0], pair[1])));
    let mut relations = Vec::new();
    for event in events() {
        let (mut relation, mut touched) = (!Mdd::empty(&dd), Vec::new());
        for (cell, from, to) in event {
            let (from, to) = (places[4 * cell + from], places[4 * cell + to]);
            relation &= successor(&dd, from.1, from.0)? & successor(&dd, to.0, to.1)?;
            touched.extend([from, to]);
        }
        relations.push((relation, touched));
    }
    let start =
        |(place, pair): (usize, &(Var, Var))| (pair.0, if place % 4 == CARDS { tokens } else { 0 });
    let mut states = Mdd::cube(&dd, &Vec::from_iter(places.iter().enumerate().map(start)))?;
    let mut before = Mdd::empty(&dd);
    while states != before {
        before = states.clone();
        for (relation, touched) in &relations {
            states |= states.image(relation, touched)?;
        }
    }
    states.count_over(&Vec::from_iter(places.iter().map(|pair| pair.0)))
}

fn main() -> Result<(), Error> {
    println!("{} states", kanban(5)?);
    Ok(())
}

#[test]
fn the_counts_are_the_published_ones() {
    let counts = [160u32, 4600, 58_400, 454_475, 2_546_432].map(BigUint::from);
    assert_eq!([1, 2, 3, 4, 5].map(|tokens| kanban(tokens).unwrap()), counts);
}
