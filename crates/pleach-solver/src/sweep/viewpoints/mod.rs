//! Other nets for the same solutions, whose variables ask other questions. Each keeps the numbers of the model's own variables,
//! drops those that it replaces, and is only made if it can restate every relation on them.

mod by_count;
mod by_digit;
mod by_value;
mod by_visit;
mod pairs;

use std::collections::BTreeMap;

pub(super) use by_count::by_count;
pub(super) use by_digit::by_digit;
pub(super) use by_value::by_value;
pub(super) use by_visit::by_visit;
use pleach_base::{Ranges, Span};
use pleach_core::Result;

use super::net::{Argument, Image, Net, Relation, Sum};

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

/// The sum of an argument over `size` variables like its own, where `takers` say how many of them have each of its values.
///
/// One result counts as a constant, and needs no term. That is the last if it repeats, so that the sum ends early.
fn spread(model: &Net, arg: &Argument, takers: &[usize], size: usize) -> Vec<(i128, Argument)> {
    let results = Vec::from_iter(
        model.values_behind(arg).iter().map(|choice| i128::from(arg.image.at(choice))),
    );
    let common = match results[..] {
        [.., before, last] if before == last => last,
        _ => results[0],
    };
    let terms = results.iter().zip(takers).filter(|(result, _)| **result != common);
    let terms = terms.map(|(result, &taker)| (result - common, Argument::of(taker, Image::SAME)));
    terms.chain([(common * size as i128, Argument::ONE)]).collect()
}

/// Adds an all-different as a sum for each value. `takers` gives for a variable those that say how often each of its values is
/// taken. Returns false if it has none for some variable.
fn distinct_by_value<'a>(
    net: &mut Net,
    model: &Net,
    args: &[Argument],
    takers: impl Fn(usize) -> Option<&'a [usize]>,
) -> Result<bool> {
    let mut sums = BTreeMap::<i64, Vec<(i128, Argument)>>::new();
    for arg in args {
        let own = match arg.var.map(&takers) {
            None => vec![Argument::ONE],
            Some(Some(takers)) => {
                takers.iter().map(|&taker| Argument::of(taker, Image::SAME)).collect()
            }
            Some(None) => return Ok(false),
        };
        for (choice, taker) in model.values_behind(arg).iter().zip(own) {
            sums.entry(arg.image.at(choice)).or_default().push((1, taker));
        }
    }
    let allowed = Ranges::from(Span::new((sums.len() <= args.len()).into(), 1));
    sums.values().try_for_each(|terms| net.add_sum(terms, &allowed)).map(|()| true)
}
