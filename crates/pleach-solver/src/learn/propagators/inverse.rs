//! Two permutations that undo each other, on bounds alone. It needs no literal for each pair of items.

use super::{Cost, Fact, Propagator, State, Status, Watch};
use crate::learn::store::Reason;
use crate::learn::terms::Term;

/// The items of both lists, whose values are places in the other list from 0.
pub(in crate::learn) struct Inverse(pub(in crate::learn) [Vec<Term>; 2]);

/// Raises `end`, which is the item at `place` times `sign`, past the partners that cannot point back to it.
fn skip(state: &mut State<'_>, end: Term, sign: i64, place: i64, partners: &[Term]) -> Status {
    loop {
        let bound = state.least(end);
        let partner = partners[(sign * bound) as usize];
        let points_elsewhere = if state.least(partner) > place {
            partner.at_least(place + 1)
        } else if state.most(partner) < place {
            partner.at_most(place - 1)
        } else {
            return Ok(());
        };
        state.raise(end, bound + 1, Reason::Eager(&[end.at_least(bound), points_elsewhere]))?;
        if state.least(end) == bound {
            return Ok(());
        }
    }
}

impl Propagator for Inverse {
    fn cost(&self) -> Cost {
        Cost::Higher
    }

    fn watches(&self) -> Vec<Watch> {
        self.0.iter().flatten().flat_map(|item| [item.view, -item.view]).map(Watch::Least).collect()
    }

    fn propagate(&mut self, state: &mut State<'_>) -> Status {
        let [forward, back] = &self.0;
        for (items, partners) in [(forward, back), (back, forward)] {
            for (place, &item) in (0..).zip(items) {
                skip(state, item, 1, place, partners)?;
                skip(state, -item, -1, place, partners)?;
                if !state.store.is_open(item) {
                    let value = state.least(item);
                    let facts: [Fact; 2] = [item.at_least(value), item.at_most(value)];
                    state.raise(partners[value as usize], place, Reason::Eager(&facts))?;
                    state.lower(partners[value as usize], place, Reason::Eager(&facts))?;
                }
            }
        }
        Ok(())
    }
}
