//! The terms and the literals of the variables.

use pleach_base::{Ranges, Span};
use pleach_sat::Lit;

use super::aliases::Alias;
use super::{Encoder, Made};
use crate::learn::terms::{SignedView, TRUE, Term};

/// A variable of up to so many values has all its bound literals from the start, so that activity can choose them.
const MAX_EAGER: u128 = 128;

/// One of up to so many gets a literal for each value where that helps, but is not needed. Each takes three clauses.
const MAX_LISTED: u128 = 512;

impl Encoder<'_> {
    fn add_alias(&mut self, alias: Alias, domain: Ranges) -> usize {
        self.aliases.push(alias);
        self.domains.push(domain);
        self.made.push(Made::default());
        self.aliases.len() - 1
    }

    pub(super) fn add_var(&mut self, values: Span) -> usize {
        self.add_alias(Alias::root(self.aliases.len()), values.into())
    }

    /// A variable that is `sign` times another, plus `offset`.
    pub(super) fn moved(&mut self, var: usize, sign: i128, offset: i128) -> usize {
        let old = self.aliases[var];
        let alias = Alias { sign: sign * old.sign, offset: sign * old.offset + offset, ..old };
        self.add_alias(alias, Ranges::default())
    }

    pub(super) fn span(&self, var: usize) -> Span {
        let alias = self.aliases[var];
        alias.span(self.domains[alias.root].hull())
    }

    pub(super) fn size(&self, var: usize) -> u128 {
        self.domains[self.aliases[var].root].size()
    }

    pub(super) fn values(&self, var: usize) -> Vec<i128> {
        let alias = self.aliases[var];
        self.domains[alias.root].values().map(|value| alias.at(value)).collect()
    }

    pub(super) fn has(&self, var: usize, value: i128) -> bool {
        let Alias { root, sign, offset } = self.aliases[var];
        self.domains[root].contains(sign * (value - offset))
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
        let domain = self.domains[root].clone();
        let ranges = domain.spans().iter().map(|span| (span.least as i64, span.most as i64));
        let view = self.theory.store.add_variable(ranges.collect());
        self.theory.fixed_bytes += 320;
        self.made[root].view = Some(view);
        if domain.size() == 2 {
            let literal = self.bit(root);
            self.theory.store.literals.add_bound(view, domain.hull().most as i64, literal);
        } else if self.is_within(domain.size(), MAX_EAGER) {
            for value in domain.values().skip(1) {
                self.bound_literal(root, value);
            }
        }
        view
    }

    pub(in crate::learn) fn term(&mut self, var: usize) -> Term {
        let Alias { root, sign, offset } = self.aliases[var];
        let view = self.view(root);
        Term { view: if sign == 1 { view } else { -view }, offset: offset as i64 }
    }

    /// The literal of `root ≥ bound`.
    fn bound_literal(&mut self, root: usize, bound: i128) -> Lit {
        let domain = &self.domains[root];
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
        let Alias { root, sign, offset } = self.aliases[var];
        if sign == 1 {
            self.bound_literal(root, bound - offset)
        } else {
            !self.bound_literal(root, offset - bound + 1)
        }
    }

    pub(super) fn equal(&mut self, var: usize, value: i128) -> Lit {
        if !self.has(var, value) {
            return !TRUE;
        }
        let Alias { root, sign, offset } = self.aliases[var];
        let value = sign * (value - offset);
        let (from, past) = (self.bound_literal(root, value), self.bound_literal(root, value + 1));
        let at_end = if from == TRUE { Some(!past) } else { (past == !TRUE).then_some(from) };
        let Some(view) = self.made[root].view else { return at_end.unwrap_or(TRUE) };
        if let Some(literal) = self.theory.store.literals.find_equal(view, value as i64) {
            return literal;
        }
        let literal = at_end.unwrap_or_else(|| {
            let literal = self.new_literal();
            self.add_clause([!literal, from]);
            self.add_clause([!literal, !past]);
            self.add_clause([literal, !from, past]);
            literal
        });
        self.theory.store.literals.add_equal(view, value as i64, literal);
        literal
    }

    /// Gives each value a literal if there are few. Returns whether there are.
    pub(in crate::learn) fn list(&mut self, var: usize) -> bool {
        let root = self.aliases[var].root;
        if !self.made[root].is_listed && self.is_within(self.size(root), MAX_LISTED) {
            self.made[root].is_listed = true;
            self.view(root);
            for value in self.values(root) {
                self.equal(root, value);
            }
        }
        self.made[root].is_listed
    }

    /// The literal that says that a root has one of some values.
    pub(super) fn within(&mut self, root: usize, values: &Ranges) -> Lit {
        let domain = self.domains[root].clone();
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

    /// Makes a Boolean the same as a literal.
    pub(super) fn equate(&mut self, bit: usize, literal: Lit) {
        let Alias { root, sign, .. } = self.aliases[bit];
        if self.made[root].bit.is_none() && self.size(root) == 2 {
            self.made[root].bit = Some(literal.signed(sign == 1));
        } else {
            let holds = self.at_least(bit, 1);
            self.add_clause([!holds, literal]);
            self.add_clause([holds, !literal]);
        }
    }
}
