//! Costs as the searches take them: negated for a maximum, so that less is always better.

use pleach_core::{Error, Sense};

use crate::program::Program;

/// Every cost is smaller than this in size, so that the sum of a few cannot overflow.
pub const LARGEST: i64 = 1 << 60;

/// Worse and better than any cost.
pub(crate) const WORST: i64 = 1 << 61;
pub(crate) const BEST: i64 = -WORST;

pub(crate) fn gaining_cycle() -> Error {
    Error::InvalidArgument("the program has a cycle of moves that gains for ever".into())
}

/// How the costs of a solution's steps make its cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Combine {
    /// They add up.
    Sum,
    /// The greatest counts, as for a bottleneck.
    Greatest,
}

#[derive(Clone, Copy, PartialEq)]
enum Join {
    Sum,
    Max,
    Min,
}

#[derive(Clone, Copy)]
pub(crate) struct Costs {
    sign: i64,
    join: Join,
    /// Without a bound, a state's estimate only ranks it, and proves nothing.
    pub(crate) has_bound: bool,
}

impl Costs {
    pub(crate) fn of(program: &impl Program) -> Self {
        let sign = if program.sense() == Sense::Maximize { -1 } else { 1 };
        let join = match (program.combine(), sign) {
            (Combine::Sum, _) => Join::Sum,
            (Combine::Greatest, 1) => Join::Max,
            (Combine::Greatest, _) => Join::Min,
        };
        Self { sign, join, has_bound: program.bound(&program.root()).is_some() }
    }

    /// From a program's cost to a search's, and back.
    #[inline]
    pub(crate) fn signed(self, cost: i64) -> i64 {
        cost.clamp(-LARGEST, LARGEST) * self.sign
    }

    #[inline]
    pub(crate) fn is_sum(self) -> bool {
        self.join == Join::Sum
    }

    /// That of no step.
    #[inline]
    pub(crate) fn nothing(self) -> i64 {
        match self.join {
            Join::Sum => 0,
            Join::Max => BEST,
            Join::Min => WORST,
        }
    }

    #[inline]
    pub(crate) fn join(self, a: i64, b: i64) -> i64 {
        match self.join {
            Join::Sum => a + b,
            Join::Max => a.max(b),
            Join::Min => a.min(b),
        }
    }

    /// A cost and then the rest, which may be `WORST` for none, or `BEST` for unknown.
    #[inline]
    pub(crate) fn then(self, cost: i64, rest: i64) -> i64 {
        if rest.abs() == WORST { rest } else { self.join(cost, rest).clamp(-LARGEST, LARGEST) }
    }

    /// The least cost so far with which a further `cost` reaches `limit`.
    #[inline]
    pub(crate) fn before(self, limit: i64, cost: i64) -> i64 {
        match self.join {
            _ if cost == WORST => BEST,
            _ if limit.abs() == WORST => limit,
            Join::Sum => (limit - cost).clamp(BEST, WORST),
            Join::Max if cost >= limit => BEST,
            Join::Min if cost < limit => WORST,
            Join::Max | Join::Min => limit,
        }
    }

    /// The bound on the rest that is in the estimate of a state which has cost so much.
    #[inline]
    pub(crate) fn rest_in(self, estimate: i64, spent: i64) -> i64 {
        if self.join == Join::Sum { estimate - spent } else { estimate }
    }

    /// What an estimate proves.
    #[inline]
    pub(crate) fn proved(self, estimate: i64) -> i64 {
        if self.has_bound { estimate } else { BEST }
    }

    /// The estimate of a state that has cost nothing.
    pub(crate) fn estimate<P: Program>(self, program: &P, state: &P::State) -> i64 {
        program
            .bound(state)
            .map_or(self.nothing(), |bound| self.signed(bound))
            .clamp(-LARGEST, LARGEST)
    }
}
