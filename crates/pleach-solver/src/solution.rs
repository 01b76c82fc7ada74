//! What a search gives.

use std::ops::Index;
use std::sync::Arc;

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
    /// The solution that is in the domains.
    pub(crate) fn of(Engine { network, domains, .. }: &Engine) -> Self {
        let values = network.shown.iter().map(|&var| domains.least(var)).collect();
        Self { values, places: network.places.clone() }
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
}
