//! What a search gives.

use std::ops::Index;
use std::sync::Arc;

use pleach_base::Span;
use pleach_core::Sense;

use crate::domain::Domain;
use crate::engine::Engine;
use crate::variable::IntVar;

/// A value for every variable that is shown. Index it by an [`IntVar`], of which only the index counts.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Solution {
    values: Vec<i64>,
    places: Option<Arc<[usize]>>,
}

impl std::fmt::Debug for Solution {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Solution").field(&self.values).finish()
    }
}

impl Solution {
    pub(crate) fn new(values: Vec<i64>, places: Option<Arc<[usize]>>) -> Self {
        Self { values, places }
    }

    /// The solution that is in the domains.
    pub(crate) fn of(Engine { network, domains, .. }: &Engine) -> Self {
        let values = network.shown.iter().map(|&var| domains.least(var)).collect();
        Self { values, places: network.places.clone() }
    }

    pub(crate) fn into_values(self) -> Vec<i64> {
        self.values
    }

    /// The values, by [`IntVar::index`], or in the order that [`Model::show_only`](crate::Model::show_only)
    /// was given.
    pub fn values(&self) -> &[i64] {
        &self.values
    }
}

impl Index<IntVar> for Solution {
    type Output = i64;

    /// Panics if the solution has no such variable.
    fn index(&self, var: IntVar) -> &i64 {
        &self.values[self.places.as_ref().map_or(var.index(), |places| places[var.index()])]
    }
}

/// The best solution that [`Solver::minimize`](crate::Solver::minimize) or
/// [`Solver::maximize`](crate::Solver::maximize) found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Optimum {
    /// The solution.
    pub solution: Solution,
    /// Whether none is better. If not, the budget ended the search first.
    pub is_proved: bool,
    /// Its value, and how much better a solution could be.
    pub bounds: Bounds,
}

/// Where the optimum is known to lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bounds {
    /// The objective's value in the best solution so far, if there is one.
    pub best: Option<i64>,
    /// It is proved that no solution is better than this.
    pub bound: i64,
}

impl Bounds {
    /// The distance between the two, as a part of the larger of their sizes. It is 0 once the best solution is proved.
    pub fn gap(&self) -> Option<f64> {
        let size = self.best?.unsigned_abs().max(self.bound.unsigned_abs()).max(1);
        Some(self.best?.abs_diff(self.bound) as f64 / size as f64)
    }
}

/// What a search reports as it goes.
pub(crate) enum News<'a> {
    /// One that is new, or better than all before.
    Solution(&'a Solution),
    /// No solution that is better than the best so far is better than this.
    Bound(i64),
}

/// What is to be least or greatest.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// The variable.
    pub objective: IntVar,
    /// Which of the two.
    pub sense: Sense,
}

impl Goal {
    /// The bounds before any search, where the objective has these values.
    pub(crate) fn first_bounds(self, values: &Domain) -> Bounds {
        let (least, most) = values.bounds().unwrap_or_default();
        Bounds { best: None, bound: if self.sense == Sense::Minimize { least } else { most } }
    }

    /// Narrows the bounds by some news. Returns whether that changed them.
    pub(crate) fn narrow(self, bounds: &mut Bounds, news: &News<'_>) -> bool {
        let before = *bounds;
        match *news {
            News::Solution(solution) => bounds.best = Some(solution[self.objective]),
            News::Bound(bound) if self.better_than(bound).contains(bounds.bound) => {
                bounds.bound = bound
            }
            News::Bound(_) => {}
        }
        if let Some(best) =
            bounds.best.filter(|&best| self.better_than(bounds.bound).contains(best))
        {
            bounds.bound = best;
        }
        *bounds != before
    }

    /// The values of the objective that are better than `value`.
    pub fn better_than(self, value: i64) -> Domain {
        let value = i128::from(value);
        Domain(match self.sense {
            Sense::Minimize => Span::at_most(value - 1).into(),
            Sense::Maximize => Span::at_least(value + 1).into(),
        })
    }
}

/// Where each of so many variables is in a solution that has those `in_turn`, unless all are at their index.
pub(crate) fn places_of(in_turn: &[IntVar], variables: usize) -> Option<Arc<[usize]>> {
    let mut places = vec![usize::MAX; variables];
    for (place, var) in in_turn.iter().enumerate() {
        places[var.index()] = place;
    }
    (!places.iter().copied().eq(0..variables)).then(|| places.into())
}
