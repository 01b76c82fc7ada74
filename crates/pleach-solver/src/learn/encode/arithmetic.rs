//! Products, quotients, remainders, powers and extremes.

use pleach_base::{Ranges, Span};

use super::Encoder;
use crate::learn::propagators::{Choice, Narrowed, Product};
use crate::learn::terms::{MAX_VALUE, TRUE};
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
        self.add(Choice { result, items });
    }

    fn post_product(&mut self, a: usize, b: usize, result: usize) {
        let (a, b) = if self.size(a) <= self.size(b) { (a, b) } else { (b, a) };
        let (of_a, of_b) = (self.span(a), self.span(b));
        if self.size(a) <= 2 {
            for value in self.values(a) {
                let guard = self.equal(a, value);
                self.imply_sum(guard, [(value, b), (-1, result)], &Span::of(0).into());
            }
        }
        if of_a.value().is_some() || (self.size(a) == 2 && self.size(b) == 2) {
            return;
        }
        if of_a.least >= 0 && of_b.least >= 0 && of_a.most * of_b.most <= MAX_VALUE {
            let [a, b, result] = [a, b, result].map(|var| self.term(var));
            self.add(Product { factors: [a, b], result });
        } else {
            self.post_narrowed(Operation::Times, [a, b, result]);
        }
    }

    fn post_narrowed(&mut self, operation: Operation, args: [usize; 3]) {
        let terms = args.map(|arg| self.term(arg));
        self.add(Narrowed::new(Rule::Operation(operation), &terms));
    }

    /// `a = b × quotient + remainder`, where `a` is not negative and `b` is above 0.
    fn post_division(&mut self, a: usize, b: usize, quotient: usize, remainder: usize) {
        let zero = Ranges::from(Span::of(0));
        self.imply_sum(TRUE, [(1, remainder)], &Span::at_least(0).into());
        self.imply_sum(TRUE, [(1, remainder), (-1, b)], &Span::at_most(-1).into());
        if let Some(divisor) = self.span(b).value() {
            return self.imply_sum(TRUE, [(divisor, quotient), (1, remainder), (-1, a)], &zero);
        }
        let whole = self.add_var(Span::new(0, self.span(a).most));
        self.post_product(b, quotient, whole);
        self.imply_sum(TRUE, [(1, whole), (1, remainder), (-1, a)], &zero);
    }

    /// Returns whether the operation is on one variable of few values.
    fn tabulate(&mut self, operation: Operation, [a, b, result]: [usize; 3]) -> bool {
        let var = if self.size(a) == 1 { b } else { a };
        let is_unary = a == b || self.size(a).min(self.size(b)) == 1;
        if !is_unary || !self.is_within(self.size(var).max(self.size(result)), MAX_TABULATED) {
            return false;
        }
        let row = |value: i128| {
            let [a, b] = [a, b].map(|arg| if arg == var { value } else { self.span(arg).least });
            Some(vec![value, operation.of(a, b).filter(|result| result.abs() <= MAX_VALUE)?])
        };
        let rows = Vec::from_iter(self.values(var).into_iter().filter_map(row));
        self.post_rows(&[var, result], &rows);
        true
    }

    pub(super) fn post_operation(&mut self, operation: Operation, args: [usize; 3]) {
        let [a, b, result] = args;
        let (of_a, of_b) = (self.span(a), self.span(b));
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
