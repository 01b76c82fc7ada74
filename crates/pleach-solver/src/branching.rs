//! The ways in which a search can be told to choose.

use pleach_base::Span;
use rand::Rng;
use rand_pcg::Pcg64Mcg;

/// Which variable the search chooses next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Branching {
    /// Failure-weighted, but the order of a spec's terms where one is expanded lazily, and a smallest domain
    /// in a small model of all-different constraints alone.
    #[default]
    Auto,
    /// The first that is not fixed.
    InputOrder,
    /// The first of those with the fewest values.
    SmallestDomain,
    /// The one with the most failures in its constraints for each value that it has.
    FailureWeighted,
    /// The first of those with the most values.
    LargestDomain,
    /// The first of those with the least value.
    SmallestValue,
    /// The first of those with the greatest value.
    LargestValue,
    /// The first of those that are in the most constraints.
    MostConstraints,
    /// Among those with the fewest values, the first of those that are in the most constraints.
    SmallestDomainThenMostConstraints,
    /// The first of those whose two least values are furthest apart.
    LargestRegret,
}

/// What the search tries first for a variable. It then tries the opposite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ValueOrder {
    /// The least.
    #[default]
    Smallest,
    /// The greatest.
    Largest,
    /// The middle one, or the lesser of two.
    Median,
    /// Any, if the solver has a seed, and else the least.
    Random,
    /// The one nearest to the mean of the bounds, or the lesser of two.
    Middle,
    /// The values up to the mean of the bounds.
    LowerHalf,
    /// The values above that.
    UpperHalf,
    /// Either of those halves, if the solver has a seed, and else the lower.
    RandomHalf,
    /// The values up to the first hole, or the lower half if there is none.
    FirstRange,
    /// All but the least.
    NotSmallest,
    /// All but the greatest.
    NotLargest,
    /// All but the median.
    NotMedian,
    /// All but a random one.
    NotRandom,
}

/// Variables that a search takes before the others, in its own ways.
#[derive(Clone, Debug)]
pub(crate) struct Phase<V> {
    pub(crate) vars: Vec<V>,
    pub(crate) branching: Branching,
    pub(crate) values: ValueOrder,
}

/// Where a phase ends among the variables of all phases, and its ways.
pub(crate) struct PhaseEnd {
    pub(crate) end: usize,
    pub(crate) branching: Branching,
    pub(crate) values: ValueOrder,
}

/// What the first branch of a choice says of its variable. The second says the opposite.
#[derive(Clone, Copy)]
pub(crate) enum Guess {
    Value(i64),
    Other(i64),
    AtMost(i64),
    Above(i64),
}

/// What a search has left of its variables.
pub(crate) trait Left {
    type Var: Copy;

    fn is_open(&self, var: Self::Var) -> bool;
    fn bounds(&self, var: Self::Var) -> Span;
    fn count(&self, var: Self::Var) -> u128;
    /// The values from the least, unless only the bounds are kept.
    fn listed(&self, var: Self::Var) -> Option<Vec<i64>>;
    fn degree(&self, var: Self::Var) -> u32;
    /// The degree, and more for each failure.
    fn weight(&self, var: Self::Var) -> f32;
}

impl Branching {
    /// Whether it needs to know which values between the bounds are left.
    pub(crate) fn looks_within(self) -> bool {
        use Branching::*;
        !matches!(self, InputOrder | SmallestValue | LargestValue | MostConstraints)
    }

    /// The first open one of `vars` that suits it best.
    pub(crate) fn best<L: Left>(
        self,
        left: &L,
        vars: impl Iterator<Item = L::Var>,
    ) -> Option<L::Var> {
        let mut open = vars.filter(|&var| left.is_open(var));
        let key = |&var: &L::Var| match self {
            Self::SmallestDomain => left.count(var) as i128,
            Self::LargestDomain => -(left.count(var) as i128),
            Self::SmallestValue => left.bounds(var).least,
            Self::LargestValue => -left.bounds(var).most,
            Self::MostConstraints => -i128::from(left.degree(var)),
            Self::SmallestDomainThenMostConstraints => {
                ((left.count(var) as i128) << 32) - i128::from(left.degree(var))
            }
            Self::LargestRegret => {
                left.listed(var).map_or(-1, |values| i128::from(values[0]) - i128::from(values[1]))
            }
            _ => -i128::from((left.weight(var) / left.count(var) as f32).to_bits()),
        };
        if self == Self::InputOrder { open.next() } else { open.min_by_key(key) }
    }
}

impl ValueOrder {
    pub(crate) fn looks_within(self) -> bool {
        use ValueOrder::*;
        matches!(self, Median | Random | Middle | FirstRange | NotMedian | NotRandom)
    }

    pub(crate) fn is_random(self) -> bool {
        matches!(self, Self::Random | Self::RandomHalf | Self::NotRandom)
    }

    /// The guess for an open variable. If only its bounds are kept, a value may be one that it lacks.
    pub(crate) fn guess<L: Left>(self, left: &L, var: L::Var, rng: Option<&mut Pcg64Mcg>) -> Guess {
        use ValueOrder::*;
        let bounds = left.bounds(var);
        let (least, most) = (bounds.least as i64, bounds.most as i64);
        let middle = (bounds.least + bounds.most).div_euclid(2) as i64;
        let listed = if self.looks_within() { left.listed(var) } else { None };
        let value = match (self, listed, rng) {
            (UpperHalf, ..) => return Guess::Above(middle),
            (RandomHalf, _, Some(rng)) => {
                return if rng.random() { Guess::Above(middle) } else { Guess::AtMost(middle) };
            }
            (FirstRange, Some(values), _) => {
                let hole = values.windows(2).find(|pair| pair[0] + 1 < pair[1]);
                return Guess::AtMost(hole.map_or(middle, |pair| pair[0]));
            }
            (LowerHalf | RandomHalf | FirstRange, ..) => return Guess::AtMost(middle),
            (Largest | NotLargest, ..) => most,
            (Median | NotMedian, Some(values), _) => values[(values.len() - 1) / 2],
            (Middle, Some(values), _) => {
                let distance =
                    |&value: &i64| (2 * i128::from(value) - bounds.least - bounds.most).abs();
                values.into_iter().min_by_key(distance).unwrap_or(least)
            }
            (Median | NotMedian | Middle, None, _) => middle,
            (Random | NotRandom, Some(all), Some(rng)) => all[rng.random_range(0..all.len())],
            (Random | NotRandom, None, Some(rng)) => rng.random_range(least..=most),
            _ => least,
        };
        let is_negated = matches!(self, NotSmallest | NotLargest | NotMedian | NotRandom);
        if is_negated { Guess::Other(value) } else { Guess::Value(value) }
    }
}
