//! Products, quotients, remainders, powers and extremes.

use pleach_base::{Ranges, Span};

use super::Encoder;
use crate::learn::propagators::{Narrowed, Product, SomeItemAtLeast};
use crate::learn::terms::TRUE;
use crate::reduced::MAX_VALUE;
use crate::rule::{Operation, Rule};

/// An operation on one variable is a table if that and the result have up to so many values. Such
/// variables have all their bound literals anyway.
const MAX_TABULATED: u128 = 128;

impl Encoder<'_> {
    pub(super) fn post_extreme(&mut self, sign: i128, result: usize, items: &[usize]) {
        for &item in items {
            self.imply_sum(TRUE, [(sign, item), (-sign, result)], &Span::at_most(0).into());
        }
        let mut signed = |var: usize| if sign == 1 { self.term(var) } else { -self.term(var) };
        let result = signed(result);
        let items = items.iter().map(|&item| (TRUE, signed(item))).collect();
        self.theory.add(SomeItemAtLeast { result, items });
    }

    fn post_product(&mut self, a: usize, b: usize, result: usize) {
        let (a, b) = if self.vars.size(a) <= self.vars.size(b) { (a, b) } else { (b, a) };
        let (of_a, of_b) = (self.vars.span(a), self.vars.span(b));
        if self.vars.size(a) <= 2 {
            for value in self.vars.values(a) {
                let guard = self.equal(a, value);
                self.imply_sum(guard, [(value, b), (-1, result)], &Span::of(0).into());
            }
        }
        if self.rows.is_wanted() && of_a.value().is_none() {
            self.relax_product(a, b, result);
        }
        if of_a.value().is_some() || (self.vars.size(a) == 2 && self.vars.size(b) == 2) {
            return;
        }
        if of_a.least >= 0 && of_b.least >= 0 && of_a.most * of_b.most <= MAX_VALUE {
            let [a, b, result] = [a, b, result].map(|var| self.term(var));
            self.theory.add(Product { factors: [a, b], result });
        } else {
            self.post_narrowed(Operation::Times, [a, b, result]);
        }
    }

    /// McCormick's envelope: `(a − p)(b − q)` has a known sign where `p` and `q` are bounds.
    fn relax_product(&mut self, a: usize, b: usize, result: usize) {
        let ends = |span: Span| [(span.least, 1), (span.most, -1)];
        for (p, of_p) in ends(self.vars.span(a)) {
            for (q, of_q) in ends(self.vars.span(b)) {
                let sign = of_p * of_q;
                let form = self.vars.form([(sign, result), (-sign * q, a), (-sign * p, b)]);
                self.relax(TRUE, &form.terms, Span::at_least(-sign * p * q - form.constant));
            }
        }
    }

    fn post_narrowed(&mut self, operation: Operation, args: [usize; 3]) {
        let terms = args.map(|arg| self.term(arg));
        self.theory.add(Narrowed::new(Rule::Operation(operation), &terms));
    }

    /// `a = b × quotient + remainder`, where `a` is not negative and `b` is above 0.
    fn post_division(&mut self, a: usize, b: usize, quotient: usize, remainder: usize) {
        let zero = Ranges::from(Span::of(0));
        self.imply_sum(TRUE, [(1, remainder)], &Span::at_least(0).into());
        self.imply_sum(TRUE, [(1, remainder), (-1, b)], &Span::at_most(-1).into());
        if let Some(divisor) = self.vars.span(b).value() {
            return self.imply_sum(TRUE, [(divisor, quotient), (1, remainder), (-1, a)], &zero);
        }
        let whole = self.add_var(Span::new(0, self.vars.span(a).most));
        self.post_product(b, quotient, whole);
        self.imply_sum(TRUE, [(1, whole), (1, remainder), (-1, a)], &zero);
    }

    /// Returns whether the operation is on one variable of few values.
    fn tabulate(&mut self, operation: Operation, [a, b, result]: [usize; 3]) -> bool {
        let var = if self.vars.size(a) == 1 { b } else { a };
        let is_unary = a == b || self.vars.size(a).min(self.vars.size(b)) == 1;
        if !is_unary
            || !self.is_within(self.vars.size(var).max(self.vars.size(result)), MAX_TABULATED)
        {
            return false;
        }
        let row = |value: i128| {
            let [a, b] =
                [a, b].map(|arg| if arg == var { value } else { self.vars.span(arg).least });
            Some(vec![value, operation.of(a, b).filter(|result| result.abs() <= MAX_VALUE)?])
        };
        let rows = Vec::from_iter(self.vars.values(var).into_iter().filter_map(row));
        self.post_rows(&[var, result], &rows);
        true
    }

    pub(super) fn post_operation(&mut self, operation: Operation, args: [usize; 3]) {
        let [a, b, result] = args;
        let (of_a, of_b) = (self.vars.span(a), self.vars.span(b));
        let is_natural = of_a.least >= 0 && of_b.least > 0;
        match operation {
            Operation::Absolute => {
                let negated = self.moved(a, -1, 0);
                self.imply_sum(TRUE, [(1, result)], &Span::at_least(0).into());
                self.post_extreme(1, result, &[a, negated]);
                self.tabulate(operation, args);
            }
            _ if self.tabulate(operation, args) => {}
            Operation::Times => self.post_product(a, b, result),
            Operation::Quotient if is_natural => {
                let remainder = self.add_var(Span::new(0, of_b.most - 1));
                self.post_division(a, b, result, remainder);
            }
            Operation::Remainder if is_natural => {
                let quotient = self.add_var(Span::new(0, of_a.most / of_b.least));
                self.post_division(a, b, quotient, result);
            }
            _ => self.post_narrowed(operation, args),
        }
    }
}
