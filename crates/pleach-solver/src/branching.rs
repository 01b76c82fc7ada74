//! The ways in which a search can be told to choose.

/// Which variable the search chooses next. It tries a value, and then all the others.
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
}

/// Which value the search tries first.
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
}

/// Variables that a search takes before the others, in its own ways.
#[derive(Clone, Debug)]
pub(crate) struct Phase<V> {
    pub(crate) vars: Vec<V>,
    pub(crate) branching: Branching,
    pub(crate) values: ValueOrder,
}
