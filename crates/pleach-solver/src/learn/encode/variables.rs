//! The terms and the literals of the variables.

use pleach_base::{Ranges, Span};
use pleach_sat::Lit;

use super::{Encoder, Made};
use crate::learn::terms::{Atom, SignedView, TRUE, Term, Weighted};
use crate::reduced::{Addend, Alias};

/// A variable of up to so many values gets a literal for each value where that helps, but is not needed.
const MAX_LISTED: u128 = 512;

impl Encoder<'_> {
    pub(super) fn add_var(&mut self, values: Span) -> usize {
        self.made.push(Made::default());
        self.vars.add(values)
    }

    /// A variable that is `sign` times another, plus `offset`.
    pub(super) fn moved(&mut self, var: usize, sign: i128, offset: i128) -> usize {
        self.made.push(Made::default());
        self.vars.moved(var, sign, offset)
    }

    /// The literal of the greater of a root's two values.
    fn bit(&mut self, root: usize) -> Lit {
        let literal = self.made[root].bit.unwrap_or_else(|| self.new_literal());
        *self.made[root].bit.insert(literal)
    }

    pub(super) fn view(&mut self, root: usize) -> SignedView {
        if let Some(view) = self.made[root].view {
            return view;
        }
        let domain = self.vars.domains[root].clone();
        let ranges = domain.spans().iter().map(|span| (span.least as i64, span.most as i64));
        let view = self.theory.store.add_variable(ranges.collect());
        self.theory.fixed_bytes += 320;
        self.made[root].view = Some(view);
        if domain.size() == 2 {
            let literal = self.bit(root);
            self.theory.store.literals.add_bound(view, domain.hull().most as i64, literal);
        }
        view
    }

    /// A sum whose factors fit 63 bits, over atoms.
    pub(in crate::learn) fn weighted(&mut self, terms: &[Addend]) -> Weighted {
        let mut sum = Weighted { terms: Vec::with_capacity(terms.len()), constant: 0 };
        for &(factor, root) in terms {
            let Span { least, most } = self.vars.span(root);
            let step = factor * (most - least);
            if self.vars.size(root) == 2 && step.abs() < 1 << 62 {
                sum.constant += factor * least;
                sum.add_literal(step as i64, self.bit(root));
            } else {
                sum.terms.push((factor as i64, Atom::View(self.view(root))));
            }
        }
        sum
    }

    pub(in crate::learn) fn term(&mut self, var: usize) -> Term {
        let Alias { root, sign, offset } = self.vars.aliases[var];
        let view = self.view(root);
        Term { view: if sign == 1 { view } else { -view }, offset: offset as i64 }
    }

    /// The literal of `root ≥ bound`.
    fn bound_literal(&mut self, root: usize, bound: i128) -> Lit {
        let domain = &self.vars.domains[root];
        let Some(above) = domain.clip(Span::at_least(bound)) else { return !TRUE };
        if above.least == domain.hull().least {
            return TRUE;
        } else if domain.spans().len() <= 2 && domain.size() == 2 {
            return self.bit(root);
        }
        let (view, value) = (self.view(root), above.least as i64);
        self.theory.store.literals.find_bound(view, value).unwrap_or_else(|| {
            let literal = self.new_literal();
            self.theory.store.literals.add_bound(view, value, literal);
            literal
        })
    }

    pub(super) fn at_least(&mut self, var: usize, bound: i128) -> Lit {
        let Alias { root, sign, offset } = self.vars.aliases[var];
        if sign == 1 {
            self.bound_literal(root, bound - offset)
        } else {
            !self.bound_literal(root, offset - bound + 1)
        }
    }

    pub(super) fn equal(&mut self, var: usize, value: i128) -> Lit {
        if !self.vars.has(var, value) {
            return !TRUE;
        }
        let Alias { root, sign, offset } = self.vars.aliases[var];
        let value = sign * (value - offset);
        let Span { least, most } = self.vars.span(root);
        let at_end = |this: &mut Self| match value {
            _ if value == least => Some(!this.bound_literal(root, value + 1)),
            _ if value == most => Some(this.bound_literal(root, value)),
            _ => None,
        };
        if self.made[root].view.is_none() && self.vars.size(root) <= 2 {
            return at_end(self).unwrap_or(TRUE);
        }
        let view = self.view(root);
        self.theory.store.literals.find_equal(view, value as i64).unwrap_or_else(|| {
            let bound = at_end(self);
            let literal = bound.unwrap_or_else(|| self.new_literal());
            self.theory.store.literals.add_equal(view, value as i64, literal, bound.is_none());
            literal
        })
    }

    /// Gives each value a literal if there are few. Returns whether there are.
    pub(in crate::learn) fn list(&mut self, var: usize) -> bool {
        let root = self.vars.aliases[var].root;
        if !self.made[root].is_listed && self.is_within(self.vars.size(root), MAX_LISTED) {
            self.made[root].is_listed = true;
            self.view(root);
            for value in self.vars.values(root) {
                self.equal(root, value);
            }
        }
        self.made[root].is_listed
    }

    /// The literal that says that a root has one of some values.
    pub(super) fn within(&mut self, root: usize, values: &Ranges) -> Lit {
        let domain = self.vars.domains[root].clone();
        let (inside, outside) =
            (values.intersection(&domain), values.complement().intersection(&domain));
        for (part, other, holds) in [(&inside, &outside, true), (&outside, &inside, false)] {
            if part.is_empty() {
                return TRUE.signed(!holds);
            } else if !other.is_empty() && part.hull().least > other.hull().most {
                return self.bound_literal(root, part.hull().least).signed(holds);
            }
        }
        for (part, holds) in [(&inside, true), (&outside, false)] {
            if let Some(value) = part.hull().value() {
                return self.equal(root, value).signed(holds);
            }
        }
        if let Some(&literal) = self.memberships.get(&(root, inside.clone())) {
            return literal;
        }
        let literal = self.new_literal();
        for (part, holds) in [(&inside, literal), (&outside, !literal)] {
            if self.list(root) {
                let equals = Vec::from_iter(part.values().map(|value| self.equal(root, value)));
                for &equal in &equals {
                    self.add_clause([!equal, holds]);
                }
                self.add_clause(equals.into_iter().chain([!holds]));
                continue;
            }
            for span in part.spans() {
                let clause = [
                    !self.bound_literal(root, span.least),
                    self.bound_literal(root, span.most + 1),
                    holds,
                ];
                self.add_clause(clause);
            }
        }
        self.memberships.insert((root, inside), literal);
        literal
    }

    /// Has a literal say that a variable has the greater of its two values, or that a Boolean is true.
    pub(super) fn equate(&mut self, bit: usize, literal: Lit) {
        let Alias { root, sign, .. } = self.vars.aliases[bit];
        if self.made[root].bit.is_none() && self.vars.size(root) == 2 {
            self.made[root].bit = Some(literal.signed(sign == 1));
        } else {
            let holds =
                self.at_least(bit, self.vars.fixed(bit).map_or(self.vars.span(bit).most, |_| 1));
            self.add_clause([!holds, literal]);
            self.add_clause([holds, !literal]);
        }
    }
}
