//! Some item whose guard holds is at least the result. That is half of a maximum, where every guard is true,
//! and of an element, where just one is.

use pleach_sat::Lit;

use super::{Cost, Fact, Held, Now, Propagator, Then, Watch};
use crate::learn::store::Why;
use crate::learn::terms::{TRUE, Term};

/// The tag for the result. That of an item is twice its place, plus 1 for its guard.
const RESULT: u32 = u32::MAX;

pub(in crate::learn) struct Choice {
    pub(in crate::learn) result: Term,
    pub(in crate::learn) items: Vec<(Lit, Term)>,
}

impl Choice {
    /// Why no item, but the one at `spared`, is chosen with a value above `most`.
    fn none_above(&self, then: Then<'_>, most: i64, spared: usize, facts: &mut Vec<Fact>) {
        for (place, &(guard, item)) in self.items.iter().enumerate() {
            if place != spared && -then.store.root(-item) > most {
                let is_out = then.is_true(!guard);
                facts.push(if is_out { Fact::True(!guard) } else { item.at_most(most) });
            }
        }
    }
}

impl Propagator for Choice {
    fn cost(&self) -> Cost {
        if self.items.len() <= 2 { Cost::Constant } else { Cost::Linear }
    }

    fn watches(&self) -> Vec<Watch> {
        let own = |&(guard, item): &(Lit, Term)| [Watch::True(!guard), Watch::Least(-item.side)];
        self.items.iter().flat_map(own).chain([Watch::Least(self.result.side)]).collect()
    }

    fn propagate(&mut self, now: &mut Now<'_>) -> Held {
        let least = now.least(self.result);
        let (mut greatest, mut fitting, mut last) = (least - 1, 0, 0);
        for (place, &(guard, item)) in (0..).zip(&self.items) {
            if now.is_false(guard) {
                continue;
            }
            let most = now.most(item);
            if most >= least {
                (greatest, fitting, last) = (greatest.max(most), fitting + 1, place);
            } else if guard != TRUE {
                now.assert(!guard, Why::Ask(2 * place + 1))?;
            }
        }
        now.lower(self.result, greatest, Why::Ask(RESULT))?;
        if fitting == 1 {
            now.raise(self.items[last as usize].1, least, Why::Ask(2 * last))?;
        }
        Ok(())
    }

    fn explain(&mut self, then: Then<'_>, tag: u32, bound: i64, facts: &mut Vec<Fact>) {
        let place = tag as usize / 2;
        match self.items.get(place) {
            None if let Some(&(guard, item)) =
                self.items.iter().find(|own| own.0 != TRUE && then.is_true(own.0))
                && then.most(item) <= -bound =>
            {
                facts.extend([Fact::True(guard), item.at_most(-bound)]);
            }
            None => self.none_above(then, -bound, place, facts),
            Some(&(_, item)) if tag % 2 == 1 => {
                let most = then.most(item);
                facts.extend([item.at_most(most), self.result.at_least(most + 1)]);
            }
            Some(&(guard, _)) if guard != TRUE && then.is_true(guard) => {
                facts.extend([Fact::True(guard), self.result.at_least(bound)]);
            }
            Some(_) => {
                let least = then.least(self.result);
                facts.push(self.result.at_least(least));
                self.none_above(then, least - 1, place, facts);
            }
        }
    }
}
