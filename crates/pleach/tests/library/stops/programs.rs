//! The searches of a dynamic program.

use pleach::dp::{Children, Method, Program, Search};
use pleach::{Error, Sense};

use super::{Given, Job, text};

const ITEMS: usize = 18;

/// A knapsack whose items are each worth a little more than they weigh. A state is the next item, and the room that is left.
struct Knapsack;

fn weight(item: usize) -> i64 {
    (item * item * 37 % 211 + 20) as i64
}

impl Program for Knapsack {
    type State = (usize, i64);
    type Move = bool;

    fn root(&self) -> Self::State {
        (0, 900)
    }

    fn children(&self, &(item, room): &Self::State, children: &mut Children<'_, Self>) {
        if item < ITEMS {
            children.push(false, 0, (item + 1, room));
            if weight(item) <= room {
                children.push(true, weight(item) + 9, (item + 1, room - weight(item)));
            }
        }
    }

    fn finish(&self, &(item, _): &Self::State) -> Option<i64> {
        (item == ITEMS).then_some(0)
    }

    fn sense(&self) -> Sense {
        Sense::Maximize
    }

    fn bound(&self, &(item, room): &Self::State) -> Option<i64> {
        Some(room + 9 * (ITEMS - item) as i64)
    }

    fn merge(&self, state: &mut Self::State, other: &Self::State) -> bool {
        state.1 = state.1.max(other.1);
        true
    }
}

fn search(given: &Given) -> Search<'static, Knapsack> {
    Search::new(&Knapsack).limits_of(&given.dd)
}

/// A search that is stopped must still keep the optimum between its solution and its bound.
fn optimum(given: &Given, method: Method) -> Result<String, Error> {
    let mut most = [0; 901];
    for weight in (0..ITEMS).map(weight) {
        for room in (weight as usize..most.len()).rev() {
            most[room] = most[room].max(most[room - weight as usize] + weight + 9);
        }
    }
    let outcome = search(given).method(method).run()?;
    assert!(outcome.bound.is_none_or(|bound| bound >= most[900]));
    assert!(outcome.best.as_ref().is_none_or(|best| best.cost <= most[900]));
    if outcome.is_proved { text(outcome.best.unwrap().cost) } else { Err(Error::OutOfMemory) }
}

pub(super) const JOBS: &[(&str, Job)] = &[
    ("beams", |g| optimum(g, Method::Beams)),
    ("best first", |g| optimum(g, Method::BestFirst)),
    ("relaxed diagrams", |g| optimum(g, Method::Relaxation)),
    ("near the optimum", |g| text(search(g).within(30)?.count()?)),
    ("the best few", |g| text(Vec::from_iter(search(g).best(20)?.iter().map(|best| best.cost)))),
];
