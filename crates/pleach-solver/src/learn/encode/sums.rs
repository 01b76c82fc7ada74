//! Sums: as a literal, as clauses, as a difference, or with a propagator of their own.

use pleach_base::{Ranges, Span};
use pleach_sat::Lit;

use super::Encoder;
use crate::learn::propagators::{Difference, Differs};
use crate::learn::terms::{SignedView, TRUE, Weighted};
use crate::reduced::{Addend, Form, Need};
use crate::rule::{Rule, Sum};
use crate::statement::Constraint;

/// A bound on up to so many terms is clauses if all but one have two values. Each further term doubles the clauses.
const MAX_SPLIT: u128 = 4;

/// Two terms that are equal, or differ, get clauses for each value if they have up to so many, as each costs a literal.
const MAX_MATCHED: u128 = 32;

/// Comparisons of up to so many terms are checked against up to the second number of others on the same terms.
const MAX_COMPARED_TERMS: usize = 3;
const MAX_COMPARISONS: usize = 8;

fn negated(terms: &[Addend]) -> Vec<Addend> {
    terms.iter().map(|&(factor, root)| (-factor, root)).collect()
}

impl Encoder<'_> {
    /// The literal that says that one term is among `allowed`.
    fn term_within(&mut self, (factor, root): Addend, allowed: &Ranges) -> Lit {
        let near = allowed.within(self.vars.reach(&[(factor, root)]));
        self.within(root, &near.map(|span| span.divided(factor)).collect())
    }

    fn term_at_most(&mut self, (factor, root): Addend, most: i128) -> Lit {
        let bound = most.div_euclid(factor.abs());
        if factor > 0 { !self.at_least(root, bound + 1) } else { self.at_least(root, -bound) }
    }

    /// Where a Boolean only says something of one variable, it becomes that variable's literal. Returns
    /// whether that is all of the constraint.
    pub(super) fn name_literal(&mut self, Constraint { rule, args }: &Constraint) -> bool {
        let Rule::Sum(sum) = rule else { return false };
        let Form { terms, constant } = self.vars.form_of(sum, args);
        let total = self
            .vars
            .fixed(args[sum.factors.len()])
            .and_then(|bit| sum.sums_for(bit).hull().value());
        if let (&[a, b], Some(total)) = (&terms[..], total) {
            return self.join_bits(a, b, total - constant);
        }
        let [term] = terms[..] else { return false };
        let literal = self.term_within(term, &sum.sums_for(1).shifted(-constant));
        self.equate(args[sum.factors.len()], literal);
        true
    }

    /// Gives two terms of two values one literal, if each value of one makes the `total` with one of the other.
    fn join_bits(&mut self, a: Addend, b: Addend, total: i128) -> bool {
        let [of_a, of_b] = [a, b].map(|term| self.vars.reach(&[term]));
        let are_bits = self.vars.size(a.1) == 2 && self.vars.size(b.1) == 2;
        if !are_bits || of_a.least + of_b.most != total || of_a.most + of_b.least != total {
            return false;
        }
        let (a, b) = if self.made[a.1].bit.is_some() { (a, b) } else { (b, a) };
        let is_greater = self.at_least(a.1, self.vars.span(a.1).most);
        self.equate(b.1, is_greater.signed((a.0 > 0) != (b.0 > 0)));
        true
    }

    /// The sum need only follow from the values of its Boolean that something relies on.
    pub(super) fn post_sum(&mut self, sum: &Sum, args: &[usize], need: Need) {
        let (form, holds) =
            (self.vars.form_of(sum, args), self.at_least(args[sum.factors.len()], 1));
        if need.high {
            self.imply_form(holds, &form, sum.sums_for(1));
        }
        if need.low {
            self.imply_form(!holds, &form, sum.sums_for(0));
        }
    }

    /// Adds a clause for each earlier guard that wants the same terms to have other sums.
    fn compare(&mut self, guard: Lit, terms: &[Addend], allowed: &Ranges) {
        let sign = terms[0].0.signum();
        let key = terms.iter().map(|&(factor, root)| (sign * factor, root)).collect();
        let allowed: Ranges =
            allowed.within(self.vars.reach(terms)).map(|span| span.scaled(sign)).collect();
        let earlier = self.comparisons.entry(key).or_default();
        let at_odds = earlier.iter().filter(|other| other.1.intersection(&allowed).is_empty());
        let clauses = Vec::from_iter(at_odds.map(|other| [!guard, !other.0]));
        if earlier.len() < MAX_COMPARISONS {
            earlier.push((guard, allowed));
        }
        for clause in clauses {
            self.add_clause(clause);
        }
    }

    /// Tells the relaxation that where `guard` holds, a sum is within `sums`.
    pub(super) fn relax(&mut self, guard: Lit, terms: &[Addend], sums: Span) {
        if self.rows.is_wanted() {
            let sum = self.weighted(terms);
            self.rows.add(guard, &sum, sums);
        }
    }

    /// Where `guard` holds, the sum over `(factor, variable)` is among `allowed`.
    pub(super) fn imply_sum(
        &mut self,
        guard: Lit,
        terms: impl IntoIterator<Item = (i128, usize)>,
        allowed: &Ranges,
    ) {
        self.imply_form(guard, &self.vars.form(terms), allowed);
    }

    fn imply_form(&mut self, guard: Lit, Form { terms, constant }: &Form, allowed: &Ranges) {
        if self.sat.trail().is_true(!guard) {
            return;
        }
        let guard = if self.sat.trail().is_true(guard) { TRUE } else { guard };
        let allowed = allowed.shifted(-constant);
        let pieces = Vec::from_iter(allowed.within(self.vars.reach(terms)));
        let (Some(first), Some(last)) = (pieces.first(), pieces.last()) else {
            return self.add_clause([!guard]);
        };
        if let [term] = terms[..] {
            let literal = self.term_within(term, &allowed);
            return self.add_clause([!guard, literal]);
        }
        if guard != TRUE
            && terms.len() <= MAX_COMPARED_TERMS
            && !terms.is_empty()
            && self.has_wide(terms)
        {
            self.compare(guard, terms, &allowed);
        }
        if first.least == last.most {
            if guard == TRUE && self.post_index_sum(terms, last.most) {
                return;
            }
            self.match_values(guard, terms, last.most, true);
        }
        self.imply_at_most(guard, terms.clone(), last.most);
        self.imply_at_most(guard, negated(terms), -first.least);
        for pair in pieces.windows(2) {
            if pair[0].most + 2 == pair[1].least {
                self.imply_differs(guard, terms, pair[0].most + 1);
                continue;
            }
            let (below, above) = (self.new_literal(), self.new_literal());
            self.add_clause([!guard, below, above]);
            self.imply_at_most(below, terms.clone(), pair[0].most);
            self.imply_at_most(above, negated(terms), -pair[1].least);
        }
    }

    fn has_wide(&self, terms: &[Addend]) -> bool {
        terms.iter().any(|term| self.vars.size(term.1) > 2)
    }

    /// If there are two terms of few values: says for each value of one what the other must be, or must not
    /// be. Returns whether it did.
    fn match_values(&mut self, guard: Lit, terms: &[Addend], total: i128, is_equal: bool) -> bool {
        let &[a, b] = terms else { return false };
        let size = self.vars.size(a.1).max(self.vars.size(b.1));
        // Bounds say as much of an equation where there are two values, or nothing asks for single ones.
        let is_needless = is_equal && (size == 2 || !(self.is_valued(a.1) || self.is_valued(b.1)));
        if size > MAX_MATCHED || is_needless || !self.can_spare(2 * size) {
            return false;
        }
        for &(term, other) in &[(a, b), (b, a)][..1 + usize::from(is_equal)] {
            for value in self.vars.values(term.1) {
                let rest = total - term.0 * value;
                let partner =
                    if rest % other.0 == 0 { self.equal(other.1, rest / other.0) } else { !TRUE };
                let clause = [!guard, !self.equal(term.1, value), partner.signed(is_equal)];
                self.add_clause(clause);
            }
        }
        true
    }

    fn imply_differs(&mut self, guard: Lit, terms: &[Addend], value: i128) {
        if !self.match_values(guard, terms, value, false) {
            let has_equals = terms.iter().all(|term| self.list(term.1));
            let terms = terms.iter().map(|&term| self.upwards(term)).collect();
            self.theory.add(Differs { terms, value, guard, has_equals, facts: Vec::new() });
        }
    }

    /// A term with a factor above 0.
    fn upwards(&mut self, (factor, root): Addend) -> (i64, SignedView) {
        let view = self.view(root);
        (factor.abs() as i64, if factor > 0 { view } else { -view })
    }

    /// Adds `clause` with a bound on the last term, for each way that the others, of two values, can be high.
    fn split(&mut self, clause: &mut Vec<Lit>, terms: &[Addend], most: i128) {
        let reach = self.vars.reach(terms);
        match *terms {
            _ if reach.most <= most => {}
            _ if reach.least > most => self.add_unrelaxed(clause.iter().copied()),
            [] => {}
            [last] => {
                let literal = self.term_at_most(last, most);
                self.add_unrelaxed(clause.iter().copied().chain([literal]));
            }
            [first, ref rest @ ..] => {
                let range = self.vars.reach(&[first]);
                self.split(clause, rest, most - range.least);
                clause.push(self.term_at_most(first, range.least));
                self.split(clause, rest, most - range.most);
                clause.pop();
            }
        }
    }

    fn imply_at_most(&mut self, guard: Lit, given: Vec<Addend>, mut most: i128) {
        let slack = most - self.vars.reach(&given).least;
        let mut terms = Vec::new();
        for term in given {
            if self.vars.size(term.1) == 2 && self.vars.spread(term) > slack {
                let least = self.vars.reach(&[term]).least;
                let literal = self.term_at_most(term, least);
                self.add_clause([!guard, literal]);
                most -= least;
            } else {
                terms.push(term);
            }
        }
        let excess = self.vars.reach(&terms).most - most;
        if excess <= 0 {
            return;
        }
        let wide = terms.iter().filter(|term| self.vars.size(term.1) > 2).count();
        let is_heavy = |&term: &Addend| 2 * self.vars.spread(term) > slack;
        if terms.iter().all(|term| term.0.abs() >= excess) {
            if wide > 0 {
                self.relax(guard, &terms, Span::at_most(most));
            }
            let lower = |term: Addend| self.term_at_most(term, self.vars.reach(&[term]).most - 1);
            let clause = Vec::from_iter(terms.into_iter().map(lower).chain([!guard]));
            self.add_clause(clause);
        } else if terms.len() == 1 || wide <= 1 && self.is_within(terms.len() as u128, MAX_SPLIT) {
            self.relax(guard, &terms, Span::at_most(most));
            terms.sort_by_key(|&term| (self.vars.size(term.1), -self.vars.spread(term)));
            self.split(&mut vec![!guard], &terms, most);
        } else if wide == 0 && guard == TRUE && terms.iter().all(is_heavy) {
            let higher = |term: Addend| !self.term_at_most(term, self.vars.reach(&[term]).least);
            let literals = terms.into_iter().map(higher).collect();
            self.add_at_most_one(literals);
        } else if let [a, b] = terms[..]
            && a.0.abs() == b.0.abs()
        {
            self.relax(guard, &terms, Span::at_most(most));
            self.orders.extend((guard != TRUE).then_some((guard, [a.1, b.1])));
            let gap = -most.div_euclid(a.0.abs()) as i64;
            let (a, b) = (self.upwards(a).1, self.upwards(b).1);
            for (source, target) in [(a, -b), (b, -a)] {
                self.differences.entry(source).or_default().push(Difference { target, gap, guard });
            }
        } else {
            let sum = self.weighted(&terms);
            self.rows.add(guard, &sum, Span::at_most(most));
            let Weighted { terms, constant } = sum;
            self.theory.add_linear(terms, most - constant, guard, self.sat.trail());
        }
    }
}
