//! Numbers for the values of variables: attributes, an objective, and the weights of a CNF.

use std::collections::BTreeMap;

use pleach_base::{BigUint, Message, WideFloat};

use crate::multiplier::Multiplier;
use pleach_base::Factor;

/// Whether the least is best, or the greatest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Sense {
    /// The least.
    #[default]
    Minimize,
    /// The greatest.
    Maximize,
}

/// Costs or chances for some values of some variables.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Weights {
    /// By a variable's place and a value's number. A weight is NaN where a file has text in its place.
    pub entries: BTreeMap<(usize, i64), f64>,
    /// What every solution costs beside its values.
    pub constant: f64,
    /// Why they cannot be used, if their file can be read in two ways.
    pub doubt: Option<Message>,
}

impl FromIterator<((usize, i64), f64)> for Weights {
    fn from_iter<I: IntoIterator<Item = ((usize, i64), f64)>>(entries: I) -> Self {
        Self { entries: entries.into_iter().collect(), ..Self::default() }
    }
}

impl Weights {
    /// The weight of a value, which is 0 where there is none.
    pub fn of(&self, place: usize, number: i64) -> f64 {
        self.entries.get(&(place, number)).copied().unwrap_or(0.0)
    }

    /// The number and the weight of each value of a variable that has one.
    pub fn of_variable(&self, place: usize) -> impl Iterator<Item = (i64, f64)> + Clone {
        let entries = self.entries.range((place, i64::MIN)..=(place, i64::MAX));
        entries.map(|(&(_, number), &weight)| (number, weight))
    }

    /// The first place with a cost that is not among `kept`, which ascend.
    pub fn first_lost(&self, kept: &[usize]) -> Option<usize> {
        let priced = self.entries.iter().filter(|(_, cost)| **cost != 0.0);
        priced.map(|(&(place, _), _)| place).find(|place| kept.binary_search(place).is_err())
    }

    pub(crate) fn over(&self, kept: &[usize]) -> Self {
        Self { entries: over(&self.entries, kept), doubt: self.doubt.clone(), ..*self }
    }
}

/// The entries of the places in `kept`, which ascend, under their places in that.
fn over<T: Clone>(
    entries: &BTreeMap<(usize, i64), T>,
    kept: &[usize],
) -> BTreeMap<(usize, i64), T> {
    let moved = |(&(place, number), weight): (&(usize, i64), &T)| {
        Some(((kept.binary_search(&place).ok()?, number), weight.clone()))
    };
    entries.iter().filter_map(moved).collect()
}

/// What a model minimises or maximises.
#[derive(Clone, Debug, PartialEq)]
pub struct Objective {
    /// Which of the two.
    pub sense: Sense,
    /// The objective as a sum over the variables of a diagram. It is known once there is one.
    pub costs: Option<Weights>,
    /// Whether it is no such sum, so that the diagram has a last label for it, which no answer shows.
    pub has_own_label: bool,
}

impl Objective {
    /// The name of that label.
    pub const LABEL: &str = "_objective";
}

/// Whether a plain count of a CNF is by its weights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WeightsUse {
    /// Its `c t` line says so.
    Counted,
    /// That line or an option says not.
    #[default]
    Ignored,
    /// Nothing says.
    Unstated,
}

/// The numbers of a CNF, which a weighted count multiplies.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LiteralWeights {
    /// By a variable's place and its value, from lines `c p weight`.
    pub entries: BTreeMap<(usize, i64), Factor>,
    /// What a preprocessor took out of the count, if that is not 1.
    pub multiplier: Option<Multiplier>,
    /// Whether a plain count is by the weights.
    pub usage: WeightsUse,
}

impl LiteralWeights {
    /// The weight of a value, which is 1 where there is none.
    pub fn of(&self, place: usize, number: i64) -> WideFloat {
        self.entries.get(&(place, number)).map_or(WideFloat::ONE, Factor::wide)
    }

    /// The weights of false and true.
    #[doc(hidden)]
    pub fn pair(&self, place: usize) -> Option<[Factor; 2]> {
        let pair = [0, 1].map(|number| self.entries.get(&(place, number)));
        (pair != [None; 2]).then(|| pair.map(|weight| weight.cloned().unwrap_or_default()))
    }

    /// What a weighted count is to be multiplied by.
    #[doc(hidden)]
    pub fn exact_factor(&self) -> Factor {
        self.multiplier.as_ref().map(|multiplier| multiplier.factor.clone()).unwrap_or_default()
    }

    /// What a plain count is to be multiplied by: the multiplier, if that is a whole number. Any other is a weight.
    pub fn factor(&self) -> BigUint {
        self.multiplier.as_ref().and_then(Multiplier::whole).cloned().unwrap_or(1u8.into())
    }

    /// [`usage`](Self::usage), if there is anything to use.
    pub fn usage_if_any(&self) -> WeightsUse {
        let has_fraction = self.multiplier.as_ref().is_some_and(|factor| factor.whole().is_none());
        if has_fraction || !self.entries.is_empty() { self.usage } else { WeightsUse::Ignored }
    }

    pub(crate) fn over(&self, kept: &[usize]) -> Self {
        Self { entries: over(&self.entries, kept), multiplier: self.multiplier.clone(), ..*self }
    }
}
