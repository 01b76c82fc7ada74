//! All that says "where a guard holds, another side is at least this one plus a gap", for one side. Schedules
//! are mostly made of these.

use pleach_sat::Lit;

use super::{Cost, Fact, Held, Now, Propagator, Side, Then, Watch};
use crate::learn::store::Why;

pub(in crate::learn) struct Difference {
    pub(in crate::learn) target: Side,
    pub(in crate::learn) gap: i64,
    pub(in crate::learn) guard: Lit,
}

pub(in crate::learn) struct Differences {
    pub(in crate::learn) source: Side,
    pub(in crate::learn) differences: Vec<Difference>,
}

impl Propagator for Differences {
    fn cost(&self) -> Cost {
        Cost::Constant
    }

    fn watches(&self) -> Vec<Watch> {
        let guards = self.differences.iter().map(|own| Watch::True(own.guard));
        guards.chain([Watch::Least(self.source)]).collect()
    }

    /// A tag is twice a difference's place, plus 1 for its guard.
    fn propagate(&mut self, now: &mut Now<'_>) -> Held {
        let least = now.least(self.source);
        for (place, &Difference { target, gap, guard }) in (0..).zip(&self.differences) {
            if now.is_true(guard) {
                now.raise(target, least + gap, Why::Ask(2 * place))?;
            } else if least + gap > now.most(target) {
                now.assert(!guard, Why::Ask(2 * place + 1))?;
            }
        }
        Ok(())
    }

    fn explain(&mut self, then: Then<'_>, tag: u32, bound: i64, facts: &mut Vec<Fact>) {
        let Difference { target, gap, guard } = self.differences[tag as usize / 2];
        if tag.is_multiple_of(2) {
            facts.extend([Fact::True(guard), Fact::AtLeast(self.source, bound - gap)]);
        } else {
            let most = then.most(target);
            facts.extend([
                Fact::AtLeast(-target, -most),
                Fact::AtLeast(self.source, most + 1 - gap),
            ]);
        }
    }
}
