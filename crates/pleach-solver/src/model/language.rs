//! The constraints that are stated in the variables' own values, and given their form after presolve.

use std::ops::RangeInclusive;
use std::sync::Arc;

use pleach_base::{Ranges, Span};
use pleach_core::{Result, require};

use super::Model;
use crate::domain::Domain;
use crate::lists::sorted_set;
use crate::rule::{Automaton, Operation, Rule, Transition};
use crate::statement::{Constraint, TRUE, ranges_bytes};
use crate::variable::IntVar;

/// The factor and the variable of each term of a sum.
type Terms = Vec<(i64, usize)>;

/// The sizes of a sum's coefficients add up to less than this, so that no sum outgrows 128 bits.
const FACTOR_LIMIT: u128 = 1 << 62;

/// Sliding sums with more states than this are posted a window at a time. That allows 13 Booleans, as a state holds all but one.
const WINDOW_STATES: u128 = 4096;

/// The constraint that `bit` says whether a sum is allowed, unless the coefficients are too large.
pub(super) fn checked_sum(terms: Terms, allowed: Ranges, bit: usize) -> Result<Constraint> {
    let factors: u128 = terms.iter().map(|term| u128::from(term.0.unsigned_abs())).sum();
    require!(factors < FACTOR_LIMIT, "coefficients that add up to 2^62 or more are not supported");
    Ok(Constraint::sum(terms, allowed, bit))
}

impl Model {
    pub(super) fn add_constraint(
        &mut self,
        constraint: Constraint,
        more_bytes: usize,
    ) -> Result<()> {
        self.change(constraint.bytes() + more_bytes)?.constraints.push(constraint);
        Ok(())
    }

    pub(super) fn add_implied(&mut self, constraint: Constraint) -> Result<()> {
        self.change(constraint.bytes())?.implied.push(constraint);
        Ok(())
    }

    pub(super) fn add_rule(&mut self, rule: Rule, args: &[IntVar]) -> Result<()> {
        let bytes = match &rule {
            Rule::Table(rows) => {
                rows.len() * (2 * size_of::<Vec<i128>>() + args.len() * size_of::<i128>())
            }
            Rule::Automaton(automaton) => size_of_val(&automaton.transitions[..]),
            _ => 0,
        };
        self.add_constraint(Constraint { rule, args: self.numbers(args)? }, bytes)
    }

    pub(super) fn add_sum(&mut self, terms: Terms, allowed: Ranges, bit: usize) -> Result<()> {
        self.add_constraint(checked_sum(terms, allowed, bit)?, 0)
    }

    pub(super) fn terms(&self, terms: &[(i64, IntVar)]) -> Result<Terms> {
        terms.iter().map(|&(factor, var)| Ok((factor, self.number(var)?))).collect()
    }

    pub(super) fn bit(&self, var: IntVar) -> Result<usize> {
        let number = self.number(var)?;
        let Span { least, most } = self.statement.domains[number].hull();
        require!(least >= 0 && most <= 1, "expected a Boolean, with no values but 0 and 1");
        Ok(number)
    }

    pub(super) fn helper(&mut self, values: Span) -> Result<usize> {
        let domain = values.into();
        Ok(self.change(super::VARIABLE_BYTES + ranges_bytes(&domain))?.add_var(domain, None))
    }

    /// A new helper that says whether a sum is allowed.
    pub(super) fn whether(&mut self, terms: Terms, allowed: Ranges) -> Result<usize> {
        let bit = self.helper(Span::new(0, 1))?;
        self.add_sum(terms, allowed, bit)?;
        Ok(bit)
    }

    /// The same for whether `var` has `value`. Presolve turns it into a view of `var`.
    pub(super) fn indicator(&mut self, var: usize, value: i128) -> Result<usize> {
        self.whether(vec![(1, var)], Span::of(value).into())
    }

    /// The sum over `(coefficient, variable)` is one of `allowed`, such as `0`, `..=10` or
    /// `Domain::from(3).complement()`. The coefficients' sizes must add up to less than 2^62.
    pub fn sum_in(&mut self, terms: &[(i64, IntVar)], allowed: impl Into<Domain>) -> Result<()> {
        self.add_sum(self.terms(terms)?, allowed.into().0, TRUE)
    }

    /// Makes the Boolean `bit` true exactly when the sum is one of `allowed`. That reifies any comparison,
    /// and as Booleans are 0 and 1, any clause too.
    pub fn sum_iff(
        &mut self,
        terms: &[(i64, IntVar)],
        allowed: impl Into<Domain>,
        bit: IntVar,
    ) -> Result<()> {
        self.add_sum(self.terms(terms)?, allowed.into().0, self.bit(bit)?)
    }

    /// The sum is one of `allowed` whenever the Boolean `bit` is true. If `bit` is false, the sum is free.
    #[doc(alias = "half reification")]
    pub fn sum_if(
        &mut self,
        terms: &[(i64, IntVar)],
        allowed: impl Into<Domain>,
        bit: IntVar,
    ) -> Result<()> {
        let (bit, holds) = (self.bit(bit)?, self.whether(self.terms(terms)?, allowed.into().0)?);
        self.add_sum(vec![(1, bit), (-1, holds)], Span::at_most(0).into(), TRUE)
    }

    /// `a × b = result`.
    pub fn product(&mut self, a: IntVar, b: IntVar, result: IntVar) -> Result<()> {
        self.add_rule(Rule::Operation(Operation::Times), &[a, b, result])
    }

    /// `a / b = result`, rounded towards zero. `b` is not 0.
    pub fn quotient(&mut self, a: IntVar, b: IntVar, result: IntVar) -> Result<()> {
        self.add_rule(Rule::Operation(Operation::Quotient), &[a, b, result])
    }

    /// `a % b = result`, which has the sign of `a`. `b` is not 0.
    pub fn remainder(&mut self, a: IntVar, b: IntVar, result: IntVar) -> Result<()> {
        self.add_rule(Rule::Operation(Operation::Remainder), &[a, b, result])
    }

    /// `a` to the power `b` is `result`. A negative power is rounded towards zero, and 0 has none.
    pub fn power(&mut self, a: IntVar, b: IntVar, result: IntVar) -> Result<()> {
        self.add_rule(Rule::Operation(Operation::Power), &[a, b, result])
    }

    /// `|a| = result`.
    pub fn absolute(&mut self, a: IntVar, result: IntVar) -> Result<()> {
        self.add_rule(Rule::Operation(Operation::Absolute), &[a, a, result])
    }

    /// The least of the items is `result`. With no items there is no solution.
    pub fn minimum(&mut self, items: &[IntVar], result: IntVar) -> Result<()> {
        self.add_rule(Rule::Extreme { sign: -1 }, &[&[result], items].concat())
    }

    /// The greatest of the items is `result`. With no items there is no solution.
    pub fn maximum(&mut self, items: &[IntVar], result: IntVar) -> Result<()> {
        self.add_rule(Rule::Extreme { sign: 1 }, &[&[result], items].concat())
    }

    /// The item at `index` is `result`, where the items are numbered from `first`.
    pub fn element(
        &mut self,
        items: &[IntVar],
        first: i64,
        index: IntVar,
        result: IntVar,
    ) -> Result<()> {
        let first = i128::from(first);
        let row =
            |(at, item): (_, usize)| Some(vec![at, self.statement.domains[item].hull().value()?]);
        match (first..).zip(self.numbers(items)?).map(row).collect() {
            Some(rows) => self.add_rule(Rule::table(rows), &[index, result]),
            None => self.add_rule(Rule::Element { first }, &[&[index, result], items].concat()),
        }
    }

    /// The variables have the values of one of the rows.
    pub fn table(
        &mut self,
        vars: &[IntVar],
        rows: impl IntoIterator<Item = impl AsRef<[i64]>>,
    ) -> Result<()> {
        let mut wide_rows = Vec::new();
        for (index, row) in rows.into_iter().enumerate() {
            let (given, wanted) = (row.as_ref().len(), vars.len());
            require!(given == wanted, "row {index} has {given} values for {wanted} variables");
            wide_rows.push(row.as_ref().iter().map(|&value| value.into()).collect());
        }
        self.add_rule(Rule::table(wide_rows), vars)
    }

    /// The values, in turn, are a word that a deterministic automaton accepts. States are any numbers,
    /// and a transition is `(state, value, next state)`. A value with no transition rejects.
    #[doc(alias = "regular")]
    pub fn automaton(
        &mut self,
        vars: &[IntVar],
        start: u32,
        transitions: impl IntoIterator<Item = (u32, i64, u32)>,
        accepting: impl IntoIterator<Item = u32>,
    ) -> Result<()> {
        let named = |(from, value, to)| Transition { from, value: i128::from(value), to };
        let transitions = sorted_set(transitions.into_iter().map(named).collect());
        for pair in transitions.windows(2) {
            let Transition { from, value, .. } = pair[0];
            let is_alone = (from, value) != (pair[1].from, pair[1].value);
            require!(is_alone, "the state {from} has two transitions for the value {value}");
        }
        let automaton =
            Automaton { start, transitions, accepting: accepting.into_iter().collect() };
        self.add_rule(Rule::Automaton(Arc::new(automaton)), vars)
    }

    /// The values, in turn, match a regular expression as a whole. The syntax is MiniZinc's:
    ///
    /// | Pattern | Matches |
    /// |---|---|
    /// | `3`, `night` | that value, as a number or as one of `names` |
    /// | `.`, `[1 3-5]`, `[^2]` | any value, one of those listed, and any but those |
    /// | `1 2`, `1 \| 2`, `(1 2)` | one after the other, either, and a group |
    /// | `1*`, `1+`, `1?` | any number of times, at least once, and at most once |
    /// | `1{3}`, `1{3,}`, `1{3,5}` | three times, at least three times, and three to five times |
    ///
    /// ```
    /// # use pleach_solver::Model;
    /// let mut model = Model::new();
    /// let week = model.int_vars(7, 0..=1)?;
    /// model.regex(&week, "off* work{4,5} off*", &[("off", 0), ("work", 1)])?;
    /// assert_eq!(model.count()?, 7u8.into());
    /// # Ok::<(), pleach_core::Error>(())
    /// ```
    pub fn regex(&mut self, vars: &[IntVar], pattern: &str, names: &[(&str, i64)]) -> Result<()> {
        let numbers = self.numbers(vars)?;
        let domains = Vec::from_iter(numbers.iter().map(|&var| &self.statement.domains[var]));
        let unrolled = crate::regex::automaton(pattern, names, &domains, self.manager.limits())?;
        self.automaton(vars, 0, unrolled.transitions, unrolled.accepting)
    }

    /// An odd number of the Booleans is 1.
    pub fn parity(&mut self, bits: &[IntVar]) -> Result<()> {
        for &bit in bits {
            self.bit(bit)?;
        }
        self.automaton(bits, 0, [(0, 0, 0), (0, 1, 1), (1, 0, 1), (1, 1, 0)], [1])
    }

    /// The sum of any `length` neighbours is within `sums`.
    pub fn sliding_sum(
        &mut self,
        vars: &[IntVar],
        length: usize,
        sums: RangeInclusive<i64>,
    ) -> Result<()> {
        let numbers = self.numbers(vars)?;
        let sums = Span::new((*sums.start()).into(), (*sums.end()).into());
        if length == 0 {
            return self.add_sum(Vec::new(), sums.into(), TRUE);
        } else if length > vars.len() {
            return Ok(());
        }
        let hulls = numbers.iter().map(|&var| self.statement.domains[var].hull());
        let values = hulls.collect::<Ranges>().hull();
        let width = values.size();
        if length <= 13 && width <= 256 && width.pow(length as u32 - 1) <= WINDOW_STATES {
            return self.add_rule(Rule::Window { length, sums, values }, vars);
        }
        for window in numbers.windows(length) {
            self.manager.limits().check()?;
            self.add_sum(window.iter().map(|&var| (1, var)).collect(), sums.into(), TRUE)?;
        }
        Ok(())
    }

    /// `count` of the variables have `value`.
    pub fn occurrences(&mut self, vars: &[IntVar], value: i64, count: IntVar) -> Result<()> {
        self.manager.limits().check()?;
        let count = self.number(count)?;
        let mut terms = Vec::new();
        for var in self.numbers(vars)? {
            terms.push((1, self.indicator(var, value.into())?));
        }
        terms.push((-1, count));
        self.add_sum(terms, Span::of(0).into(), TRUE)
    }
}
