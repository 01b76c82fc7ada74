//! Variables that only give a sum a name.

use pleach_base::{Ranges, Span};

use super::Presolved;
use crate::rule::Rule;
use crate::statement::{Constraint, TRUE};

/// An equation, as seen from a root that is in just one of its terms: `factor` times the root plus
/// the other terms is `total`.
pub(crate) struct Definition {
    pub(crate) factor: i64,
    pub(crate) others: Vec<(i64, usize)>,
    pub(crate) total: i128,
}

impl Presolved<'_> {
    pub(crate) fn definition(&self, constraint: &Constraint, root: usize) -> Option<Definition> {
        let Constraint { rule, args } = constraint;
        let (Rule::Sum(sum), Some((&bit, terms))) = (rule, args.split_last()) else { return None };
        let total = sum.sums_for(self.fixed(bit)?).hull().value()?;
        let terms = sum.factors.iter().copied().zip(terms.iter().copied());
        let (on_root, others): (Vec<_>, Vec<_>) =
            terms.partition(|&(_, arg)| self.roots[arg] == root);
        let [(factor, arg)] = on_root[..] else { return None };
        let total = total - i128::from(factor) * self.views[arg].offset()?;
        (factor != 0).then_some(Definition { factor, others, total })
    }

    /// A helper that only names a sum goes, and its domain becomes that of the sum. For a count, so
    /// does a shown variable that names a sum of shown ones.
    pub(crate) fn drop_named_sums(&mut self, is_counting: bool) {
        let uses = self.uses();
        for index in 0..self.constraints.len() {
            let constraint = &self.constraints[index];
            let roots = self.open_roots(&constraint.args);
            let is_implied = is_counting && roots.iter().all(|&root| self.is_shown[root]);
            let is_spare = |&root: &usize| (is_implied || !self.is_shown[root]) && uses[root] == 1;
            let named = |root: usize| Some((root, self.definition(constraint, root)?));
            let found = roots.into_iter().filter(is_spare).find_map(named);
            let Some((root, Definition { factor, others, total })) = found else { continue };
            if factor.abs() == 1 {
                let rest = |span: &Span| span.scaled((-factor).into()).plus(Span::of(total));
                let allowed: Ranges = self.domains[root].spans().iter().map(rest).collect();
                self.constraints[index] = Constraint::sum(others, allowed, TRUE);
                self.is_shown[root] = false;
            }
        }
    }
}
