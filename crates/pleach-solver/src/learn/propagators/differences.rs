//! All that says "where a guard holds, another view is at least this one plus a gap", for one view. Schedules
//! are mostly made of these.

use pleach_sat::Lit;

use super::{Cost, Fact, History, Link, Propagator, SignedView, State, Status, Watch};
use crate::learn::store::Reason;

pub(in crate::learn) struct Difference {
    pub(in crate::learn) target: SignedView,
    pub(in crate::learn) gap: i64,
    pub(in crate::learn) guard: Lit,
}

pub(in crate::learn) struct Differences {
    pub(in crate::learn) source: SignedView,
    pub(in crate::learn) differences: Vec<Difference>,
}

impl Propagator for Differences {
    fn cost(&self) -> Cost {
        Cost::Constant
    }

    fn watches(&self) -> Vec<Watch> {
        let guards = self.differences.iter().map(|difference| Watch::True(difference.guard));
        guards.chain([Watch::Least(self.source)]).collect()
    }

    /// A tag is twice a difference's place, plus 1 for its guard.
    fn propagate(&mut self, state: &mut State<'_>) -> Status {
        let least = state.least(self.source);
        for (place, &Difference { target, gap, guard }) in (0..).zip(&self.differences) {
            if state.is_true(guard) {
                state.raise(target, least + gap, Reason::Lazy(2 * place))?;
            } else if least + gap > state.most(target) {
                state.assert(!guard, Reason::Lazy(2 * place + 1))?;
            }
        }
        Ok(())
    }

    fn explain(&mut self, history: History<'_>, tag: u32, bound: i64, facts: &mut Vec<Fact>) {
        let Difference { target, gap, guard } = self.differences[tag as usize / 2];
        if tag.is_multiple_of(2) {
            facts.extend([Fact::True(guard), Fact::AtLeast(self.source, bound - gap)]);
        } else {
            let most = history.most(target);
            facts.push(Fact::AtLeast(-target, -most));
            facts.push(Fact::AtLeast(self.source, most + 1 - gap));
        }
    }

    fn link(&self, _: History<'_>, tag: u32, facts: &mut Vec<Fact>) -> Option<Link> {
        let Difference { target, gap, guard } = self.differences[tag as usize / 2];
        facts.push(Fact::True(guard));
        tag.is_multiple_of(2).then_some(Link { source: self.source, target, gap: gap.into() })
    }
}
