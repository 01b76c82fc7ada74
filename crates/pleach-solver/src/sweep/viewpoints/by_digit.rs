//! Very wide variables by their binary digits, with the highest digit of each first. A sum then has about as many states as
//! terms, however large its numbers. This serves only counts.

use pleach_base::{Map, Ranges};
use pleach_core::Result;

use super::{is_untouched, restated};
use crate::sweep::net::{Argument, Image, Meaning, Net, Relation, Values};

/// There is no such net unless some variable has more values than `wide`.
pub(in crate::sweep) fn by_digit(model: &Net, wide: i64) -> Result<Option<Net>> {
    let mut is_linear = vec![true; model.variables.len()];
    for relation in &model.relations {
        relation
            .arguments()
            .iter()
            .filter_map(|arg| arg.var)
            .for_each(|var| is_linear[var] = false);
        if let Relation::Sum(sum) = relation {
            sum.terms.iter().for_each(|term| is_linear[term.var] &= term.image.slope().is_some());
        }
    }
    let split =
        Vec::from_iter(model.live().filter(|&var| is_linear[var] && model.values(var).size() > 2));
    if split.iter().all(|&var| model.values(var).size() <= wide) {
        return Ok(None);
    }
    // A variable is its least value plus its digits.
    let (mut net, mut digits) =
        (model.with_same_variables()?, Map::<usize, Vec<(i128, Argument)>>::default());
    for power in (0..i64::BITS - 1).rev().map(|bit| 1 << bit) {
        for &var in &split {
            if model.values(var).last().value - model.values(var).first().value >= power {
                let digit = net.add_pinned(Values::below(2), Meaning::Opaque)?;
                digits
                    .entry(var)
                    .or_default()
                    .push((power.into(), Argument::of(digit, Image::SAME)));
            }
        }
    }
    for &var in &split {
        net.variables[var].is_dropped = true;
        let values = Ranges::from_iter(model.values(var).spans());
        net.add_sum(&digits[&var], &values.shifted(-values.hull().least))?;
    }
    for relation in &model.relations {
        let relation = match relation {
            Relation::Sum(sum) if !is_untouched(&net, relation) => {
                Relation::Sum(restated(&mut net, sum, |_, arg| {
                    let (digits, slope) =
                        (arg.var.and_then(|var| digits.get(&var)), arg.image.slope().unwrap_or(0));
                    let scaled = |(power, digit): &(i128, Argument)| {
                        (power * i128::from(slope), digit.clone())
                    };
                    Ok(digits.map(|digits| digits.iter().map(scaled).collect()))
                })?)
            }
            other => other.clone(),
        };
        net.add(relation)?;
    }
    Ok(Some(net))
}
