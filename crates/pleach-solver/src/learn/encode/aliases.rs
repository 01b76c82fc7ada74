//! Variables that an equation makes one: `x = y + 3`, a Boolean and its integer, or a Boolean and its negation.

use pleach_base::{Ranges, Span};

use super::Encoder;
use crate::rule::Rule;
use crate::statement::Constraint;

/// `sign` times a root, plus `offset`.
#[derive(Clone, Copy)]
pub(super) struct Alias {
    pub(super) root: usize,
    pub(super) sign: i128,
    pub(super) offset: i128,
}

impl Alias {
    pub(super) fn root(root: usize) -> Self {
        Self { root, sign: 1, offset: 0 }
    }

    /// The same, where its root is the alias `inner`.
    fn through(self, inner: Self) -> Self {
        Self { root: inner.root, sign: self.sign * inner.sign, offset: self.at(inner.offset) }
    }

    pub(super) fn at(self, of_root: i128) -> i128 {
        self.sign * of_root + self.offset
    }

    pub(super) fn span(self, of_root: Span) -> Span {
        of_root.scaled(self.sign).plus(Span::of(self.offset))
    }

    /// The values of the root that give it these.
    pub(super) fn back(self, values: &Ranges) -> Ranges {
        values
            .spans()
            .iter()
            .map(|span| span.plus(Span::of(-self.offset)).scaled(self.sign))
            .collect()
    }
}

impl Encoder<'_> {
    /// Has a variable point straight at its root.
    fn find(&mut self, var: usize) -> Alias {
        let mut path = vec![var];
        while let Some(&last) = path.last().filter(|&&last| self.aliases[last].root != last) {
            path.push(self.aliases[last].root);
        }
        for pair in path.windows(2).rev() {
            self.aliases[pair[0]] = self.aliases[pair[0]].through(self.aliases[pair[1]]);
        }
        self.aliases[var]
    }

    /// Makes one variable an alias of another if a constraint says just that. Returns whether it did.
    pub(super) fn join(&mut self, Constraint { rule, args }: &Constraint) -> bool {
        let (Rule::Sum(sum), Some((&bit, vars))) = (rule, args.split_last()) else { return false };
        let fixed = |var: usize| self.domains[var].hull().value();
        let total = fixed(bit).and_then(|bit| sum.sums_for(bit).hull().value());
        let Some(mut total) = total else { return false };
        let mut open = Vec::new();
        for (&factor, &var) in sum.factors.iter().zip(vars) {
            match fixed(var) {
                Some(value) => total -= i128::from(factor) * value,
                None => open.push((i128::from(factor), var)),
            }
        }
        let [(of_a @ (1 | -1), a), (of_b @ (1 | -1), b)] = open[..] else { return false };
        let (a, b) = (self.find(a), self.find(b));
        if a.root == b.root {
            return false;
        }
        total -= of_a * a.offset + of_b * b.offset;
        let (of_a, of_b) = (of_a * a.sign, of_b * b.sign);
        self.aliases[b.root] = Alias { root: a.root, sign: -of_a * of_b, offset: of_b * total };
        true
    }

    /// Leaves each root the values that all its aliases have. Returns false if one has none.
    pub(super) fn settle_aliases(&mut self) -> bool {
        for var in 0..self.aliases.len() {
            if self.aliases[var].root != var {
                let alias = self.find(var);
                let allowed = alias.back(&self.domains[var]);
                self.domains[alias.root] = allowed.intersection(&self.domains[alias.root]);
            }
        }
        !self.domains.iter().any(Ranges::is_empty)
    }
}
