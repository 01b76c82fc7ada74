//! How often each value is used.

use std::ops::RangeInclusive;

use pleach_core::{Result, Spec, Step, Var, Words, require};

use super::picked;

/// Each listed value is taken by a number of variables within its range. Others are not limited.
#[derive(Clone, Debug)]
#[doc(alias = "global cardinality")]
pub struct ValueCounts {
    vars: Vec<Var>,
    /// `(value, least, most)`, by value.
    limits: Vec<(u32, u64, u64)>,
}

impl ValueCounts {
    /// Fails if a value is listed twice.
    pub fn new(
        vars: &[Var],
        counts: impl IntoIterator<Item = (u32, RangeInclusive<usize>)>,
    ) -> Result<Self> {
        let limit = |(value, uses): (u32, RangeInclusive<usize>)| {
            (value, *uses.start() as u64, *uses.end() as u64)
        };
        let mut limits: Vec<_> = counts.into_iter().map(limit).collect();
        limits.sort_unstable();
        for pair in limits.windows(2) {
            require!(pair[0].0 != pair[1].0, "the value {} is listed twice", pair[0].0);
        }
        Ok(Self { vars: vars.to_vec(), limits })
    }

    /// Rejects if too few variables are left. A count that can no longer miss its range is set to
    /// the range's start, so that more states merge.
    #[inline]
    fn step(&self, next: usize, counts: &mut [u64]) -> Step {
        let (left, mut needed) = ((self.vars.len() - next) as u64, 0u64);
        for (count, &(_, least, most)) in counts.iter_mut().zip(&self.limits) {
            if *count > most {
                return Step::Reject;
            } else if *count >= least && *count + left <= most {
                *count = least;
            }
            needed = needed.saturating_add(least.saturating_sub(*count));
        }
        Step::next_if(needed <= left)
    }
}

impl Spec for ValueCounts {
    /// The uses of each listed value so far.
    type State = Words;

    fn variables(&self) -> &[Var] {
        &self.vars
    }

    fn root(&self) -> Words {
        vec![0; self.limits.len()].into()
    }

    fn rearranged(&self, positions: &[usize]) -> Option<Self> {
        Some(Self { vars: picked(&self.vars, positions), limits: self.limits.clone() })
    }

    fn start(&self, counts: &mut Words) -> Step {
        self.step(0, counts)
    }

    #[inline]
    fn child(&self, position: usize, counts: &mut Words, value: u32) -> Step {
        if let Ok(place) = self.limits.binary_search_by_key(&value, |limit| limit.0) {
            counts[place] += 1;
        }
        self.step(position + 1, counts)
    }

    fn same_until(&self, _: usize, _: &Words, value: u32) -> u32 {
        let next = self.limits.partition_point(|limit| limit.0 < value);
        self.limits.get(next).map_or(u32::MAX, |limit| limit.0)
    }
}
