//! Integers that have no bounds.
//!
//! Such an integer starts with all values of 64 bits, and inference passes those ends on to others:
//! where `y = 3 * x`, `x` gets a third of them. A bound of that sort is no part of the model. It is
//! told from a true one by inferring twice, as only it moves when the ends do.

use std::ops::RangeInclusive;

use pleach_base::{Set, Span};
use pleach_core::{Error, Result};
use pleach_solver::{IntVar, Model, inferred_bounds};

use crate::flat::FlatZinc;

/// A variable that lacks a bound on one side or both.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Open {
    pub(crate) var: IntVar,
    inferred: Span,
    is_open_below: bool,
    is_open_above: bool,
}

impl Open {
    /// Its values that lie within `reach` of 0, or of the bound that it has.
    pub(crate) fn window(&self, reach: i128) -> RangeInclusive<i64> {
        let Span { least, most } = self.inferred;
        let lower = if self.is_open_below { least.max(most.min(0) - reach) } else { least };
        let upper = if self.is_open_above { most.min(least.max(0) + reach) } else { most };
        lower as i64..=upper as i64
    }
}

impl FlatZinc {
    /// The model with each missing bound at half of where it was.
    fn halved(&self, model: &Model) -> Result<Model> {
        let mut halved = model.clone();
        for &var in &self.unbounded {
            if let Some((least, most)) = model.domain(var)?.bounds()
                && most.abs_diff(least) >= 1 << 62
            {
                let lower = if least == i64::MIN { least / 2 } else { least };
                let upper = if most == i64::MAX { most / 2 } else { most };
                halved.restrict(var, lower..=upper)?;
            }
        }
        Ok(halved)
    }

    /// Those of `vars` that lack a bound. There are none if inference shows that there is no solution.
    pub(crate) fn find_open(&self, model: &Model, vars: &[IntVar]) -> Result<Vec<Open>> {
        let listed = Set::from_iter(vars);
        let vars: Vec<IntVar> =
            self.unbounded.iter().copied().filter(|var| listed.contains(var)).collect();
        if vars.is_empty() {
            return Ok(Vec::new());
        }
        let Some(whole) = inferred_bounds(model, &vars)? else { return Ok(Vec::new()) };
        // If this has no solution, some value is past 2^62, and there is nothing to compare with.
        let half = inferred_bounds(&self.halved(model)?, &vars)?;
        let mut open = Vec::new();
        for (place, (var, inferred)) in vars.into_iter().zip(whole).enumerate() {
            let (least, most) = model.domain(var)?.bounds().unwrap_or_default();
            let half = half.as_ref().map(|spans| spans[place]);
            let is_open_below =
                least == i64::MIN && half.is_none_or(|half| half.least != inferred.least);
            let is_open_above =
                most == i64::MAX && half.is_none_or(|half| half.most != inferred.most);
            if (is_open_below || is_open_above) && inferred.value().is_none() {
                open.push(Open { var, inferred, is_open_below, is_open_above });
            }
        }
        Ok(open)
    }

    /// Fails if an output variable lacks a bound.
    pub(crate) fn check_bounded(&self, model: &Model) -> Result<()> {
        let open: Set<IntVar> =
            self.find_open(model, &self.cell_vars())?.iter().map(|open| open.var).collect();
        match self.cells().find(|cell| open.contains(&cell.var)) {
            Some(cell) => Err(Error::InvalidArgument(format!(
                "{} has no bounds, and none could be inferred: declare some",
                cell.name()
            ))),
            None => Ok(()),
        }
    }
}
