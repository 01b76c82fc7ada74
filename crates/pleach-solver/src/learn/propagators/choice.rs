//! Some item whose guard holds is at least the result. That is half of a maximum, where every guard is true,
//! and of an element, where just one is.

use pleach_sat::Lit;

use super::{Cost, Fact, History, Link, Propagator, State, Status, Watch};
use crate::learn::store::Reason;
use crate::learn::terms::{TRUE, Term};

/// The tag for the result. That of an item is twice its place, plus 1 for its guard.
const RESULT: u32 = u32::MAX;

pub(in crate::learn) struct SomeItemAtLeast {
    pub(in crate::learn) result: Term,
    pub(in crate::learn) items: Vec<(Lit, Term)>,
}

impl SomeItemAtLeast {
    /// Why no item, but the one at `spared`, is chosen with a value above `most`.
    fn none_above(&self, history: History<'_>, most: i64, spared: usize, facts: &mut Vec<Fact>) {
        for (place, &(guard, item)) in self.items.iter().enumerate() {
            if place != spared && -history.store.root(-item) > most {
                let is_out = history.is_true(!guard);
                facts.push(if is_out { Fact::True(!guard) } else { item.at_most(most) });
            }
        }
    }
}

impl Propagator for SomeItemAtLeast {
    fn cost(&self) -> Cost {
        if self.items.len() <= 2 { Cost::Constant } else { Cost::Linear }
    }

    fn watches(&self) -> Vec<Watch> {
        let of_item =
            |&(guard, item): &(Lit, Term)| [Watch::True(!guard), Watch::Least(-item.view)];
        self.items.iter().flat_map(of_item).chain([Watch::Least(self.result.view)]).collect()
    }

    fn propagate(&mut self, state: &mut State<'_>) -> Status {
        let least = state.least(self.result);
        let (mut greatest, mut fitting, mut last) = (least - 1, 0, 0);
        for (place, &(guard, item)) in (0..).zip(&self.items) {
            if state.is_false(guard) {
                continue;
            }
            let most = state.most(item);
            if most >= least {
                (greatest, fitting, last) = (greatest.max(most), fitting + 1, place);
            } else if guard != TRUE {
                state.assert(!guard, Reason::Lazy(2 * place + 1))?;
            }
        }
        state.lower(self.result, greatest, Reason::Lazy(RESULT))?;
        if fitting == 1 {
            state.raise(self.items[last as usize].1, least, Reason::Lazy(2 * last))?;
        }
        Ok(())
    }

    fn explain(&mut self, history: History<'_>, tag: u32, bound: i64, facts: &mut Vec<Fact>) {
        let place = tag as usize / 2;
        let is_chosen = |&&(guard, _): &&(Lit, Term)| guard != TRUE && history.is_true(guard);
        match self.items.get(place) {
            None if let Some(&(guard, item)) = self.items.iter().find(is_chosen)
                && history.most(item) <= -bound =>
            {
                facts.extend([Fact::True(guard), item.at_most(-bound)]);
            }
            None => self.none_above(history, -bound, place, facts),
            Some(&(_, item)) if tag % 2 == 1 => {
                let most = history.most(item);
                facts.extend([item.at_most(most), self.result.at_least(most + 1)]);
            }
            Some(&(guard, _)) if guard != TRUE && history.is_true(guard) => {
                facts.extend([Fact::True(guard), self.result.at_least(bound)]);
            }
            Some(_) => {
                let least = history.least(self.result);
                facts.push(self.result.at_least(least));
                self.none_above(history, least - 1, place, facts);
            }
        }
    }

    /// There is one where only one item can be chosen.
    fn link(&self, history: History<'_>, tag: u32, facts: &mut Vec<Fact>) -> Option<Link> {
        let least = history.least(self.result);
        let fits = |&(_, &(guard, item)): &(usize, &(Lit, Term))| {
            !history.is_true(!guard) && history.most(item) >= least
        };
        let mut fitting = self.items.iter().enumerate().filter(fits);
        let (Some((place, &(guard, item))), None) = (fitting.next(), fitting.next()) else {
            return None;
        };
        if guard != TRUE && history.is_true(guard) {
            facts.push(Fact::True(guard));
        } else {
            facts.push(self.result.at_least(least));
            self.none_above(history, least - 1, place, facts);
        }
        let (source, target) =
            if tag == RESULT { (-item, -self.result) } else { (self.result, item) };
        let gap = (source.offset - target.offset).into();
        Some(Link { source: source.view, target: target.view, gap })
    }
}
