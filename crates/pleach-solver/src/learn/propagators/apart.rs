//! One of many rectangles overlaps no other. It needs no literal for each pair, which would take quadratic memory.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Cost, Fact, Propagator, State, Status, Task, Watch};
use crate::learn::store::Reason::Eager;

/// A task along each axis.
pub(in crate::learn) type Rectangle = [Task; 2];

pub(in crate::learn) struct Apart {
    pub(in crate::learn) all: Arc<[Rectangle]>,
    pub(in crate::learn) own: usize,
}

/// Of two rectangles with an area, one must end before the other starts on some axis. Imposes that where one way is left.
fn keep_apart(a: &Rectangle, b: &Rectangle, state: &mut State<'_>) -> Status {
    let ways = [(&a[0], &b[0]), (&b[0], &a[0]), (&a[1], &b[1]), (&b[1], &a[1])];
    let is_possible =
        |(first, second): &(&Task, &Task)| state.least(first.end) <= state.most(second.start);
    let mut possible = ways.into_iter().filter(is_possible);
    let (only, None) = (possible.next(), possible.next()) else { return Ok(()) };
    let is_imposed = |(first, second): (&Task, &Task)| {
        state.least(first.end) <= state.least(second.start)
            && state.most(first.end) <= state.most(second.start)
    };
    if only.is_some_and(is_imposed) || a.iter().chain(b).any(|task| state.least(task.duration) == 0)
    {
        return Ok(());
    }
    let mut facts =
        SmallVec::<[Fact; 12]>::from_iter(a.iter().chain(b).map(|task| task.duration.at_least(1)));
    for (first, second) in ways.into_iter().filter(|way| !is_possible(way)) {
        let most = state.most(second.start);
        facts.extend([first.end.at_least(most + 1), second.start.at_most(most)]);
    }
    let Some((first, second)) = only else { return state.fail(Eager(&facts)) };
    for (from, to) in [(first.end, second.start), (-second.start, -first.end)] {
        let least = state.least(from);
        facts.push(from.at_least(least));
        state.raise(to, least, Eager(&facts))?;
        facts.pop();
    }
    Ok(())
}

impl Propagator for Apart {
    fn cost(&self) -> Cost {
        Cost::Linear
    }

    fn watches(&self) -> Vec<Watch> {
        let terms =
            self.all[self.own].iter().flat_map(|task| [task.end, -task.start, task.duration]);
        terms.map(|term| Watch::Least(term.view)).collect()
    }

    fn propagate(&mut self, state: &mut State<'_>) -> Status {
        state.store.steps += self.all.len() as u64;
        let (before, [own, after @ ..]) = self.all.split_at(self.own) else {
            unreachable!("it is among all")
        };
        before.iter().chain(after).try_for_each(|other| keep_apart(own, other, state))
    }
}
