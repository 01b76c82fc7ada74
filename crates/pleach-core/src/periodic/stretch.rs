//! Finding the positions that repeat.

use std::ops::Range;

/// The longest period that is looked for. That bounds the search by so many passes over the positions.
const MAX_PERIOD: usize = 4096;

/// With fewer periods than this, the sweep's look-ahead and threads gain more than the matrices do.
const MIN_PERIODS: usize = 4;

/// Positions of which each steps like the one a period before it, and one more period in which some do.
pub(super) struct Stretch {
    /// The positions before that last period.
    whole: Range<usize>,
    period: usize,
    /// For each position of the last period, whether it repeats.
    last: Vec<bool>,
}

impl Stretch {
    /// The stretch with the shortest period that has half of all `len` positions.
    pub(super) fn find(len: usize, steps_alike: &dyn Fn(usize, usize) -> bool) -> Option<Self> {
        let middle = len / 2;
        (1..=MAX_PERIOD.min(len / MIN_PERIODS)).find_map(|period| {
            let repeats = |&position: &usize| steps_alike(position - period, position);
            let start = middle - period - (period..middle).rev().take_while(repeats).count();
            let end = middle + (middle..len).take_while(repeats).count();
            (end - start >= middle.max(MIN_PERIODS * period)).then(|| {
                let last =
                    (end..len.min(end + period)).map(|position| repeats(&position)).collect();
                Self { whole: start..end, period, last }
            })
        })
    }

    fn end(&self) -> usize {
        self.whole.end + self.last.len()
    }

    /// The first position whose states have the same numbers.
    pub(super) fn numbered_like(&self, position: usize) -> usize {
        let start = self.whole.start;
        if (start..=self.end()).contains(&position) {
            start + (position - start) % self.period
        } else {
            position
        }
    }

    /// The first position that has the same matrix.
    pub(super) fn stepped_like(&self, position: usize) -> usize {
        let repeats = position
            .checked_sub(self.whole.end)
            .is_none_or(|past| self.last.get(past) == Some(&true));
        if repeats { self.numbered_like(position) } else { position }
    }

    /// Whether the position a period later has the same numbers.
    pub(super) fn recurs(&self, position: usize) -> bool {
        position >= self.whole.start && position + self.period <= self.end()
    }
}
