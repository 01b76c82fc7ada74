//! Sums: as a literal, as clauses, as a difference, or with a propagator of their own.

use pleach_base::{Ranges, Span};
use pleach_sat::Lit;

use super::Encoder;
use crate::learn::propagators::{Difference, Differs, Linear};
use crate::learn::terms::{SignedView, TRUE};
use crate::rule::{Rule, Sum};
use crate::statement::Constraint;

/// A bound on up to so many terms is clauses if all but one have two values. Each further term doubles the clauses.
const MAX_SPLIT: u128 = 4;

/// Two terms that are equal, or differ, get clauses for each value if they have up to so many, as each costs a literal.
const MAX_MATCHED: u128 = 32;

/// A factor, and a root that is not fixed.
type Addend = (i128, usize);

/// A sum over distinct roots, plus a constant.
struct Form {
    terms: Vec<Addend>,
    constant: i128,
}

fn negated(terms: &[Addend]) -> Vec<Addend> {
    terms.iter().map(|&(factor, root)| (-factor, root)).collect()
}

impl Encoder<'_> {
    fn form(&self, given: impl IntoIterator<Item = (i128, usize)>) -> Form {
        let (mut terms, mut constant) = (Vec::new(), 0);
        for (factor, var) in given {
            let alias = self.aliases[var];
            if let Some(value) = self.span(var).value() {
                constant += factor * value;
            } else {
                constant += factor * alias.offset;
                terms.push((factor * alias.sign, alias.root));
            }
        }
        terms.sort_by_key(|term| term.1);
        terms.dedup_by(|next, kept| {
            kept.0 += if next.1 == kept.1 { next.0 } else { 0 };
            next.1 == kept.1
        });
        terms.retain(|term| term.0 != 0);
        Form { terms, constant }
    }

    fn form_of(&self, sum: &Sum, args: &[usize]) -> Form {
        self.form(sum.factors.iter().map(|&factor| factor.into()).zip(args.iter().copied()))
    }

    fn reach(&self, terms: &[Addend]) -> Span {
        let spans = terms.iter().map(|&(factor, root)| self.span(root).scaled(factor));
        spans.fold(Span::of(0), Span::plus)
    }

    fn spread(&self, term: Addend) -> i128 {
        self.reach(&[term]).size() as i128 - 1
    }

    /// The literal that says that one term is among `allowed`.
    fn term_within(&mut self, (factor, root): Addend, allowed: &Ranges) -> Lit {
        let near = allowed.within(self.reach(&[(factor, root)]));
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
        let Form { terms, constant } = self.form_of(sum, args);
        let [term] = terms[..] else { return false };
        let literal = self.term_within(term, &sum.sums_for(1).shifted(-constant));
        self.equate(args[sum.factors.len()], literal);
        true
    }

    pub(super) fn post_sum(&mut self, sum: &Sum, args: &[usize]) {
        let (form, holds) = (self.form_of(sum, args), self.at_least(args[sum.factors.len()], 1));
        self.imply_form(holds, &form, sum.sums_for(1));
        self.imply_form(!holds, &form, sum.sums_for(0));
    }

    /// Where `guard` holds, the sum over `(factor, variable)` is among `allowed`.
    pub(super) fn imply_sum(
        &mut self,
        guard: Lit,
        terms: impl IntoIterator<Item = (i128, usize)>,
        allowed: &Ranges,
    ) {
        self.imply_form(guard, &self.form(terms), allowed);
    }

    fn imply_form(&mut self, guard: Lit, Form { terms, constant }: &Form, allowed: &Ranges) {
        if self.sat.trail().is_true(!guard) {
            return;
        }
        let guard = if self.sat.trail().is_true(guard) { TRUE } else { guard };
        let allowed = allowed.shifted(-constant);
        let pieces = Vec::from_iter(allowed.within(self.reach(terms)));
        let (Some(first), Some(last)) = (pieces.first(), pieces.last()) else {
            return self.add_clause([!guard]);
        };
        if let [term] = terms[..] {
            let literal = self.term_within(term, &allowed);
            return self.add_clause([!guard, literal]);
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

    /// If there are two terms of few values: says for each value of one what the other must be, or must not
    /// be. Returns whether it did.
    fn match_values(&mut self, guard: Lit, terms: &[Addend], total: i128, is_equal: bool) -> bool {
        let &[a, b] = terms else { return false };
        let size = self.size(a.1).max(self.size(b.1));
        // For two values, bounds say as much of an equation.
        if size > MAX_MATCHED || (is_equal && size == 2) || !self.can_spare(2 * size) {
            return false;
        }
        for &(term, other) in &[(a, b), (b, a)][..1 + usize::from(is_equal)] {
            for value in self.values(term.1) {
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
            self.add(Differs { terms, value, guard, has_equals, facts: Vec::new() });
        }
    }

    /// A term with a factor above 0.
    fn upwards(&mut self, (factor, root): Addend) -> (i64, SignedView) {
        let view = self.view(root);
        (factor.abs() as i64, if factor > 0 { view } else { -view })
    }

    /// Adds `clause` with a bound on the last term, for each way that the others, of two values, can be high.
    fn split(&mut self, clause: &mut Vec<Lit>, terms: &[Addend], most: i128) {
        let reach = self.reach(terms);
        match *terms {
            _ if reach.most <= most => {}
            _ if reach.least > most => self.add_clause(clause.iter().copied()),
            [] => {}
            [last] => {
                let literal = self.term_at_most(last, most);
                self.add_clause(clause.iter().copied().chain([literal]));
            }
            [first, ref rest @ ..] => {
                let range = self.reach(&[first]);
                self.split(clause, rest, most - range.least);
                clause.push(self.term_at_most(first, range.least));
                self.split(clause, rest, most - range.most);
                clause.pop();
            }
        }
    }

    fn imply_at_most(&mut self, guard: Lit, given: Vec<Addend>, mut most: i128) {
        let slack = most - self.reach(&given).least;
        let mut terms = Vec::new();
        for term in given {
            if self.size(term.1) == 2 && self.spread(term) > slack {
                let least = self.reach(&[term]).least;
                let literal = self.term_at_most(term, least);
                self.add_clause([!guard, literal]);
                most -= least;
            } else {
                terms.push(term);
            }
        }
        let excess = self.reach(&terms).most - most;
        if excess <= 0 {
            return;
        }
        let wide = terms.iter().filter(|term| self.size(term.1) > 2).count();
        let is_heavy = |&term: &Addend| 2 * self.spread(term) > slack;
        if terms.iter().all(|term| term.0.abs() >= excess) {
            let lower = |term: Addend| self.term_at_most(term, self.reach(&[term]).most - 1);
            let clause = Vec::from_iter(terms.into_iter().map(lower).chain([!guard]));
            self.add_clause(clause);
        } else if terms.len() == 1 || wide <= 1 && self.is_within(terms.len() as u128, MAX_SPLIT) {
            terms.sort_by_key(|&term| (self.size(term.1), -self.spread(term)));
            self.split(&mut vec![!guard], &terms, most);
        } else if wide == 0 && guard == TRUE && terms.iter().all(is_heavy) {
            let higher = |term: Addend| !self.term_at_most(term, self.reach(&[term]).least);
            let literals = terms.into_iter().map(higher).collect();
            self.add_at_most_one(literals);
        } else if let [a, b] = terms[..]
            && a.0.abs() == b.0.abs()
        {
            let gap = -most.div_euclid(a.0.abs()) as i64;
            let (a, b) = (self.upwards(a).1, self.upwards(b).1);
            for (source, target) in [(a, -b), (b, -a)] {
                self.differences.entry(source).or_default().push(Difference { target, gap, guard });
            }
        } else {
            let addend = |term: Addend| {
                let (factor, view) = self.upwards(term);
                (factor, view, self.span(term.1).size() as i64 - 1)
            };
            let terms = Vec::from_iter(terms.into_iter().map(addend));
            self.add(Linear::new(&terms, most, guard));
        }
    }
}
