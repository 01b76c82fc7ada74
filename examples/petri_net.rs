//! The markings of a Petri net: the Kanban system of four cells, with a hundred cards in each.

use pleach::states::{System, Update};
use pleach::{Error, Manager};

/// The places of a cell: its free cards, and its parts at the machine, sent back and done.
const PLACES: [&str; 4] = ["cards", "machine", "back", "done"];
const CARDS: usize = 0;
const MACHINE: usize = 1;
const BACK: usize = 2;
const DONE: usize = 3;

/// Moves a token in each of some cells, from one place to another.
fn moves(moves: &[(usize, usize, usize)]) -> impl Iterator<Item = Update> {
    moves.iter().flat_map(|&(cell, from, to)| {
        [Update::take(4 * cell + from, 1), Update::give(4 * cell + to, 1)]
    })
}

fn kanban(cards: i64) -> Result<System, Error> {
    let mut net = System::new();
    for cell in 0..4 {
        for (place, name) in PLACES.iter().enumerate() {
            net.add_variable(format!("{name}{cell}"), if place == CARDS { cards } else { 0 })?;
        }
        for (name, from, to) in
            [("reject", MACHINE, BACK), ("redo", BACK, MACHINE), ("accept", MACHINE, DONE)]
        {
            net.add_event(format!("{name}{cell}"), moves(&[(cell, from, to)]))?;
        }
    }
    net.add_event("enter", moves(&[(0, CARDS, MACHINE)]))?;
    net.add_event("fork", moves(&[(0, DONE, CARDS), (1, CARDS, MACHINE), (2, CARDS, MACHINE)]))?;
    net.add_event("join", moves(&[(1, DONE, CARDS), (2, DONE, CARDS), (3, CARDS, MACHINE)]))?;
    net.add_event("leave", moves(&[(3, DONE, CARDS)]))?;
    Ok(net)
}

fn main() -> Result<(), Error> {
    let space = kanban(100)?.explore(&Manager::new())?;
    let reachable = space.reachable();
    println!(
        "{} markings, of which {} are deadlocks",
        reachable.count()?,
        reachable.deadlocks()?.count()?
    );

    let first_part_done = reachable.having(4 * 3 + DONE, 1..)?;
    if let Some(run) = space.initial()?.run_to(&first_part_done)? {
        let names = Vec::from_iter(space.system().events());
        println!(
            "a first part is done after {:?}",
            Vec::from_iter(run.events.iter().map(|&event| names[event]))
        );
    }
    Ok(())
}

#[test]
fn the_counts_are_the_published_ones() -> Result<(), Error> {
    for (cards, count) in (1..).zip([160u32, 4600, 58_400, 454_475, 2_546_432]) {
        assert_eq!(kanban(cards)?.explore(&Manager::new())?.reachable().count()?, count.into());
    }
    Ok(())
}
