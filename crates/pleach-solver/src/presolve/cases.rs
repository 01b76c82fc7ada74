//! Bounds by cases. An integer that an if-then-else defines has a bound in each branch, and none from any one constraint.

use std::collections::VecDeque;

use pleach_base::Lists;
use pleach_base::{Limits, Span};
use pleach_core::Result;

use super::CONSTRAINT_STEPS;
use super::exact::narrow;
use crate::rule::Rule;
use crate::statement::Constraint;

/// To show that one of the cases holds, up to so many arguments of constraints are looked at, and the second number for each case.
const EFFORT: usize = 1000;
const CASE_EFFORT: usize = 50;

pub(super) struct Cases<'a> {
    constraints: &'a [Constraint],
    /// The constraints of each variable.
    uses: Lists<u32>,
}

impl<'a> Cases<'a> {
    pub(super) fn new(constraints: &'a [Constraint], variables: usize) -> Self {
        let mut scopes = Lists::default();
        for constraint in constraints {
            scopes.push(constraint.args.iter().map(|&arg| arg as u32));
        }
        Self { constraints, uses: scopes.transposed(variables) }
    }

    /// Each value of a sum's Boolean under which `sign` times the variable has an upper bound, with that bound.
    fn of(&self, var: usize, sign: i128, bounds: &[Span]) -> Vec<(usize, i128, i128)> {
        let mut cases = Vec::new();
        for Constraint { rule, args } in
            self.uses.of(var).iter().map(|&at| &self.constraints[at as usize])
        {
            let (Rule::Sum(_), [terms @ .., bit]) = (rule, &args[..]) else { continue };
            let Some(place) = terms.iter().position(|&arg| arg == var) else { continue };
            for value in (0..=1).filter(|_| bounds[*bit].value().is_none()) {
                let mut spans =
                    Vec::from_iter(terms.iter().map(|&arg| bounds[arg]).chain([Span::of(value)]));
                let most = narrow(rule, &mut spans).map(|()| spans[place].scaled(sign).most);
                cases.extend(
                    most.filter(|&most| most != Span::ENDLESS.most).map(|most| (*bit, value, most)),
                );
            }
        }
        cases
    }

    /// Whether a little propagation shows that the Booleans cannot have these values. The bounds end as they were.
    fn refutes(&self, assumed: Vec<(usize, Span)>, bounds: &mut [Span]) -> bool {
        let mut effort = EFFORT + CASE_EFFORT * assumed.len();
        let (mut news, mut waiting, mut undo) = (assumed, VecDeque::new(), Vec::new());
        let is_refuted = 'search: loop {
            for (var, span) in news.drain(..) {
                let Some(narrowed) = bounds[var].meet(span) else { break 'search true };
                if narrowed != bounds[var] {
                    undo.push((var, std::mem::replace(&mut bounds[var], narrowed)));
                    waiting.extend(self.uses.of(var).iter().take(effort).copied());
                }
            }
            let Some(next) = waiting.pop_front().filter(|_| effort > 0) else { break false };
            let Constraint { rule, args } = &self.constraints[next as usize];
            if args.len() > effort {
                continue;
            }
            effort -= args.len();
            let mut spans = Vec::from_iter(args.iter().map(|&arg| bounds[arg]));
            if narrow(rule, &mut spans).is_none() {
                break true;
            }
            news.extend(args.iter().copied().zip(spans));
        };
        for (var, span) in undo.into_iter().rev() {
            bounds[var] = span;
        }
        is_refuted
    }

    /// Gives each endless end of `vars` the loosest of its cases' bounds, if one case must hold. Returns whether any has changed.
    pub(super) fn narrow(
        &self,
        vars: &[usize],
        bounds: &mut [Span],
        limits: &Limits,
    ) -> Result<bool> {
        let mut has_changed = false;
        for (var, sign) in vars.iter().flat_map(|&var| [(var, 1), (var, -1)]) {
            if bounds[var].scaled(sign).most != Span::ENDLESS.most {
                continue;
            }
            limits.spend(CONSTRAINT_STEPS * self.uses.of(var).len())?;
            let cases = self.of(var, sign, bounds);
            let Some(most) = cases.iter().map(|case| case.2).max() else { continue };
            let none_holds = cases.iter().map(|&(bit, value, _)| (bit, Span::of(1 - value)));
            if self.refutes(none_holds.collect(), bounds)
                && let Some(narrowed) = bounds[var].meet(Span::at_most(most).scaled(sign))
            {
                (bounds[var], has_changed) = (narrowed, true);
            }
        }
        Ok(has_changed)
    }
}
