//! Integers that have no bounds.
//!
//! Such an integer starts with all values of 64 bits, and inference passes those ends on to others:
//! where `y = 3 * x`, `x` gets a third of them. A bound of that sort is no part of the model. It is
//! told from a true one by inferring twice, as only it moves when the ends do. That cannot judge
//! bounds past 2^62, nor see a result that overflows, so the solver's exact bounds are asked first.

use std::ops::RangeInclusive;

use pleach_base::{Set, Span};
use pleach_core::{Error, Result};

use super::NamedModel;
use crate::model::Model;
use crate::variable::IntVar;

/// A variable that lacks a bound on one side or both.
#[derive(Clone, Copy, Debug)]
pub(super) struct Open {
    pub(super) var: IntVar,
    inferred: Span,
    is_open_below: bool,
    is_open_above: bool,
}

impl Open {
    /// Its values that lie within `reach` of 0, or of the bound that it has.
    pub(super) fn window(&self, reach: i128) -> RangeInclusive<i64> {
        let Span { least, most } = self.inferred;
        let lower = if self.is_open_below { least.max(most.min(0) - reach) } else { least };
        let upper = if self.is_open_above { most.min(least.max(0) + reach) } else { most };
        lower as i64..=upper as i64
    }
}

impl NamedModel {
    /// Gives each integer without bounds those that it would have at any size, if they fit in 64 bits. It is then like any other.
    pub fn infer_bounds(&mut self) -> Result<()> {
        let vars = Vec::from_iter(self.unbounded.iter().map(|&(var, _)| var));
        if vars.is_empty() {
            return Ok(());
        }
        let Some(spans) = self.model.exact_bounds(&vars, true)? else { return Ok(()) };
        for ((var, name), span) in std::mem::take(&mut self.unbounded).into_iter().zip(spans) {
            if span.meet(Span::WORD) == Some(span) {
                self.model.restrict(var, span.least as i64..=span.most as i64)?;
            } else {
                self.unbounded.push((var, name));
            }
        }
        Ok(())
    }

    /// The model with each missing bound at half of where it was.
    fn halved(&self, model: &Model) -> Result<Model> {
        let mut halved = model.clone();
        for &(var, _) in &self.unbounded {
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

    /// The bounds that each integer without any would have at any size. None is listed if there is no solution.
    fn exact_bounds(&self, model: &Model) -> Result<Vec<(IntVar, Span)>> {
        let vars = Vec::from_iter(self.unbounded.iter().map(|&(var, _)| var));
        if vars.is_empty() {
            return Ok(Vec::new());
        }
        let spans = model.exact_bounds(&vars, false)?.unwrap_or_default();
        Ok(vars.into_iter().zip(spans).collect())
    }

    /// What the modeller calls an integer without bounds.
    fn name_of(&self, var: IntVar) -> String {
        let place = self.vars.iter().position(|&labelled| labelled == var);
        let declared = self.unbounded.iter().find(|declared| declared.0 == var);
        match (place, declared) {
            (Some(place), _) => self.names.labels()[place].name.clone(),
            (None, Some((_, Some(name)))) => name.clone(),
            _ if self.goal.is_some_and(|goal| goal.objective == var) => "the objective".into(),
            _ => "an intermediate result".into(),
        }
    }

    /// The complaint about a variable that lacks a bound.
    pub(super) fn lacks_bounds(&self, var: IntVar) -> String {
        format!("{} has no bounds, and none could be inferred: declare some", self.name_of(var))
    }

    /// The complaint about a variable whose bounds are past 64 bits, if there is one. Solutions may be lost to it.
    pub(super) fn find_overflow(&self, model: &Model) -> Result<Option<String>> {
        let is_past = |end: i128| !Span::WORD.contains(end) && end.abs() != Span::ENDLESS.most;
        let exact = self.exact_bounds(model)?;
        let overflow = exact.iter().find(|(_, span)| is_past(span.least) || is_past(span.most));
        Ok(overflow.map(|&(var, _)| {
            let name = self.name_of(var);
            format!("{name} may not fit in 64 bits: declare bounds for it, or tighter ones for its operands")
        }))
    }

    /// Those of `vars` that lack a bound. There are none if inference shows that there is no solution.
    pub(super) fn find_open(&self, model: &Model, vars: &[IntVar]) -> Result<Vec<Open>> {
        let listed = Set::from_iter(vars);
        if !self.unbounded.iter().any(|(var, _)| listed.contains(var)) {
            return Ok(Vec::new());
        }
        let mut exact = self.exact_bounds(model)?;
        exact.retain(|(var, span)| listed.contains(var) && span.meet(Span::WORD) != Some(*span));
        let vars = Vec::from_iter(exact.iter().map(|&(var, _)| var));
        if vars.is_empty() {
            return Ok(Vec::new());
        }
        let Some(whole) = model.inferred_bounds(&vars)? else { return Ok(Vec::new()) };
        // If this has no solution, some value is past 2^62, and there is nothing to compare with.
        let half = self.halved(model)?.inferred_bounds(&vars)?;
        let mut open = Vec::new();
        for (place, (var, inferred)) in vars.into_iter().zip(whole).enumerate() {
            let Span { least, most } = exact[place].1;
            let half = half.as_ref().map(|spans| spans[place]);
            let is_open_below =
                least < Span::WORD.least && half.is_none_or(|half| half.least != inferred.least);
            let is_open_above =
                most > Span::WORD.most && half.is_none_or(|half| half.most != inferred.most);
            if (is_open_below || is_open_above) && inferred.value().is_none() {
                open.push(Open { var, inferred, is_open_below, is_open_above });
            }
        }
        Ok(open)
    }

    /// Fails unless the solutions are a definite, finite set: where the file leaves in doubt what they are, an
    /// output variable lacks a bound, or a result may overflow.
    pub(super) fn check_bounded(&self) -> Result<()> {
        if let Some(doubt) = &self.doubt {
            return Err(Error::Unsettled(doubt.clone()));
        }
        if let Some(overflow) = self.find_overflow(&self.model)? {
            return Err(Error::InvalidArgument(overflow));
        }
        let open = self.find_open(&self.model, &self.vars)?;
        open.first().map_or(Ok(()), |open| Err(Error::InvalidArgument(self.lacks_bounds(open.var))))
    }
}
