//! A defined root keeps only the values that its definition can give. A product of a Boolean and a constant is then a Boolean
//! in all but name, and takes one literal.

use pleach_base::{Limits, Ranges, Span};
use pleach_core::Result;

use super::Reduced;
use crate::presolve::CONSTRAINT_STEPS;
use crate::rule::Rule;
use crate::statement::Constraint;

/// An image is worked out from up to so many combinations of values, or ranges of items.
const MAX_COMBINATIONS: u128 = 64;

impl Reduced<'_> {
    /// The values that a root's definition can give it, if they are easy to list.
    fn image(&self, root: usize) -> Option<Ranges> {
        let (vars, Constraint { rule, args }) = (&self.vars, self.definition(root)?);
        let are_few = |inputs: &mut dyn Iterator<Item = usize>| {
            inputs.map(|var| vars.size(var)).fold(1, u128::saturating_mul) <= MAX_COMBINATIONS
        };
        let (result, values) = match rule {
            Rule::Sum(_) => {
                let sum = self.sum_of(root)?;
                let mut totals = are_few(&mut sum.terms.iter().map(|term| term.1))
                    .then(|| vec![sum.constant])?;
                for (factor, var) in sum.terms {
                    let with = |value: i128| totals.iter().map(move |total| total + factor * value);
                    totals = vars.values(var).into_iter().flat_map(with).collect();
                }
                (root, Ranges::of(totals))
            }
            Rule::Operation(operation) if are_few(&mut args[..2].iter().copied()) => {
                let seconds = vars.values(args[1]);
                let with = |a: i128| seconds.iter().filter_map(move |&b| operation.of(a, b));
                (args[2], Ranges::of(vars.values(args[0]).into_iter().flat_map(with)))
            }
            Rule::Table(rows) if args.len() == 2 => {
                let possible = rows.iter().filter(|row| vars.has(args[0], row[0]));
                (args[1], Ranges::of(possible.map(|row| row[1])))
            }
            &Rule::Element { first } => {
                let items = (first..).zip(&args[2..]).filter(|&(at, _)| vars.has(args[0], at));
                let spans = items.flat_map(|(_, &item)| {
                    let spans = vars.domains[vars.root(item)].spans().iter();
                    spans.map(move |&span| vars.aliases[item].span(span))
                });
                let spans: Vec<Span> = spans.take(MAX_COMBINATIONS as usize + 1).collect();
                (spans.len() as u128 <= MAX_COMBINATIONS)
                    .then(|| (args[1], spans.into_iter().collect()))?
            }
            _ => return None,
        };
        let possible: Ranges = values.within(vars.span(result)).collect();
        Some(vars.aliases[result].back(&possible))
    }

    /// Returns false if that leaves a root no value.
    pub(super) fn keep_images(&mut self, limits: &Limits) -> Result<bool> {
        for place in 0..self.graph.order.len() {
            let root = self.graph.order[place] as usize;
            if self.vars.size(root) > 2
                && let Some(image) = self.image(root)
            {
                limits.spend(CONSTRAINT_STEPS)?;
                self.vars.domains[root] = image.intersection(&self.vars.domains[root]);
                if self.vars.domains[root].is_empty() {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}
