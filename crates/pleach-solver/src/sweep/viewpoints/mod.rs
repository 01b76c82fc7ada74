//! Other nets for the same solutions, whose variables ask other questions. Each keeps the numbers of the model's own variables,
//! drops those that it replaces, and is only made if it can restate every relation on them.

mod by_digit;
mod by_value;
mod by_visit;
mod pairs;

pub(super) use by_digit::by_digit;
pub(super) use by_value::by_value;
pub(super) use by_visit::by_visit;
use pleach_core::Result;

use super::net::{Argument, Net, Relation, Sum};

/// A sum with other terms in place of some of its own. `restate` gives those for a term, or `None` if that stays.
fn restated(
    net: &mut Net,
    sum: &Sum,
    mut restate: impl FnMut(&Net, &Argument) -> Result<Option<Vec<(i128, Argument)>>>,
) -> Result<Sum> {
    let mut terms = Vec::new();
    for (factor, arg) in sum.arguments() {
        terms.extend(restate(net, &arg)?.unwrap_or_else(|| vec![(factor, arg)]));
    }
    Ok(Sum { modulus: sum.modulus, verdict: sum.verdict, ..net.sum(&terms, &sum.allowed)? })
}

/// Whether a relation has none of the variables that `net` has dropped.
fn is_untouched(net: &Net, relation: &Relation) -> bool {
    relation.scope().into_iter().all(|var| !net.variables[var].is_dropped)
}
