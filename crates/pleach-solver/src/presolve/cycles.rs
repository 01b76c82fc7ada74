//! Cycles of differences that cannot hold, such as `x < y` and `y < x`. Bounds would need a step for each value to refute one.

use pleach_base::{Limits, Span};
use pleach_core::Result;

use super::{CONSTRAINT_STEPS, MAX_PASSES, Presolved};
use crate::rule::Rule;
use crate::statement::Constraint;

/// `to` is at most `from` plus `most`.
struct Arc {
    from: usize,
    to: usize,
    most: i128,
}

impl Presolved<'_> {
    /// What a sum says of the difference of two open variables, if its other terms are fixed.
    fn arcs_of(&self, Constraint { rule, args }: &Constraint) -> Option<impl Iterator<Item = Arc>> {
        let Rule::Sum(sum) = rule else { return None };
        let (mut open, mut constant) = (Vec::new(), 0);
        for (&factor, &arg) in sum.factors.iter().zip(args) {
            match self.fixed(arg) {
                Some(value) => constant += i128::from(factor) * value,
                None => open.push((factor, arg)),
            }
        }
        let ([(1, plus), (-1, minus)] | [(-1, minus), (1, plus)]) = open[..] else { return None };
        let allowed = sum.sums_for(self.fixed(args[sum.factors.len()])?);
        let Span { least, most } =
            allowed.shifted(-constant).clip(Span::WORD.plus(Span::WORD.scaled(-1)))?;
        Some(
            [Arc { from: minus, to: plus, most }, Arc { from: plus, to: minus, most: -least }]
                .into_iter(),
        )
    }

    /// Whether some rounds of the Bellman–Ford method show such a cycle: the arcs that last lowered each distance form one.
    pub(super) fn has_negative_cycle(&self, limits: &Limits) -> Result<bool> {
        let _lists = limits
            .memory()
            .reserve(2 * self.constraints.len() * size_of::<Arc>() + 48 * self.roots.len())?;
        let mut arcs =
            Vec::from_iter(self.constraints.iter().filter_map(|each| self.arcs_of(each)).flatten());
        let (mut distances, mut parents) =
            (vec![0; self.roots.len()], vec![None; self.roots.len()]);
        limits.spend(CONSTRAINT_STEPS * self.constraints.len())?;
        for _ in 0..MAX_PASSES {
            limits.spend(2 * arcs.len())?;
            for &Arc { from, to, most } in &arcs {
                if distances[from] + most < distances[to] {
                    (distances[to], parents[to]) = (distances[from] + most, Some(from));
                }
            }
            arcs.reverse();
        }
        // Each variable is marked by the start of the first walk that meets it.
        let mut marks = vec![None; parents.len()];
        Ok((0..parents.len()).any(|start| {
            let mut walk = std::iter::successors(Some(start), |&var| parents[var]);
            walk.find_map(|var| marks[var].or_else(|| marks[var].replace(start))) == Some(start)
        }))
    }
}
