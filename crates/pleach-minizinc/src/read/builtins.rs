//! FlatZinc's builtins and the library's globals, as rules. Every comparison and Boolean operator is a
//! sum that is in a set.

use std::collections::BTreeMap;

use super::syntax::Expr;
use super::{Checked, Reader, Value, unsupported};
use crate::domain::{Domain, ENDLESS};
use crate::problem::{Constraint, Kept, Output};
use crate::rule::{Operation, Rule};

/// The sizes of a sum's factors add up to less than this, so that no sum outgrows 128 bits.
const FACTOR_LIMIT: i128 = 1 << 62;

/// The most transitions of an automaton.
const MAX_TRANSITIONS: u128 = 1 << 24;

/// Sliding sums with more states than this are posted a window at a time.
const WINDOW_STATES: u128 = 4096;

/// The factors and the variables of a sum.
type Terms = Vec<(i128, usize)>;

fn compared(relation: &str, constant: i128) -> Option<Domain> {
    match relation {
        "eq" => Some(Domain::range(constant, constant)),
        "ne" => Some(Domain::range(constant, constant).complement()),
        "le" => Some(Domain::range(-ENDLESS, constant)),
        "lt" => Some(Domain::range(-ENDLESS, constant - 1)),
        "ge" => Some(Domain::range(constant, ENDLESS)),
        _ => None,
    }
}

/// Whether two lists go together.
fn paired<A, B>(first: Vec<A>, second: Vec<B>) -> Checked<Vec<(A, B)>> {
    if first.len() == second.len() {
        Ok(first.into_iter().zip(second).collect())
    } else {
        Err("two arrays differ in length".into())
    }
}

fn with_factor(factor: i128, vars: Vec<usize>) -> Terms {
    vars.into_iter().map(|var| (factor, var)).collect()
}

impl Reader {
    fn fixed(&self, var: usize) -> Option<i128> {
        Some(self.model.domains[var].span()).filter(|span| span.0 == span.1).map(|span| span.0)
    }

    fn number(&self, value: &Value) -> Checked<i128> {
        self.fixed(value.var()?).ok_or("expected a fixed number".into())
    }

    fn numbers(&self, value: &Value) -> Checked<Vec<i128>> {
        value.list()?.iter().map(|item| self.number(item)).collect()
    }

    fn add(&mut self, rule: Rule, args: Vec<usize>) -> Checked<()> {
        self.model.constraints.push(Constraint { rule, args });
        Ok(())
    }

    fn bit(&mut self, var: usize) -> Checked<usize> {
        let (least, most) = self.model.domains[var].span();
        if least >= 0 && most <= 1 { Ok(var) } else { Err("expected a Boolean".into()) }
    }

    /// The sum is in `set`, or `bit` says whether it is.
    fn sum(&mut self, terms: Terms, set: Domain, bit: Option<usize>) -> Checked<()> {
        let (factors, mut args): (Vec<i128>, Vec<usize>) = terms.into_iter().unzip();
        if factors.iter().map(|factor| factor.abs()).sum::<i128>() >= FACTOR_LIMIT {
            return Err("coefficients that add up to 2^62 or more are not supported".into());
        }
        let bit = bit.unwrap_or_else(|| self.constant(1));
        args.push(self.bit(bit)?);
        self.add(Rule::linear(factors, set), args)
    }

    /// A new bit that says whether `var` has `value`. Folding turns it back into a view of `var`.
    fn indicator(&mut self, var: usize, value: i128) -> Checked<usize> {
        let bit = self.model.add_var(Domain::range(0, 1));
        self.sum(vec![(1, var)], Domain::range(value, value), Some(bit)).map(|()| bit)
    }

    fn occurrences(&mut self, vars: &[usize], value: i128) -> Checked<Terms> {
        vars.iter().map(|&var| Ok((1, self.indicator(var, value)?))).collect()
    }

    /// The terms and the set of a constraint that is a sum.
    fn as_sum(&mut self, name: &str, args: &[Value]) -> Checked<Option<(Terms, Domain)>> {
        let relation = name.rsplit('_').next().unwrap_or(name);
        let (terms, relation, constant) = match (name, args) {
            (
                "int_eq" | "int_ne" | "int_le" | "int_lt" | "bool_eq" | "bool_ne" | "bool_le"
                | "bool_lt",
                [a, b],
            ) => (vec![(1, a.var()?), (-1, b.var()?)], relation, 0),
            ("bool2int", [a, b]) => (vec![(1, a.var()?), (-1, b.var()?)], "eq", 0),
            ("bool_not" | "bool_xor", [a, b]) => (vec![(1, a.var()?), (1, b.var()?)], "eq", 1),
            ("bool_and" | "bool_or", [a, b]) => {
                (vec![(1, a.var()?), (1, b.var()?)], "ge", 1 + i128::from(name == "bool_and"))
            }
            ("array_bool_and", [bits]) => {
                (with_factor(1, bits.vars()?), "ge", bits.list()?.len() as i128)
            }
            ("array_bool_or", [bits]) => (with_factor(1, bits.vars()?), "ge", 1),
            ("bool_clause", [plain, negated]) => (
                [with_factor(1, plain.vars()?), with_factor(-1, negated.vars()?)].concat(),
                "ge",
                1 - negated.list()?.len() as i128,
            ),
            ("int_plus", [a, b, sum]) => {
                (vec![(1, a.var()?), (1, b.var()?), (-1, sum.var()?)], "eq", 0)
            }
            (
                "int_lin_eq" | "int_lin_ne" | "int_lin_le" | "pleach_lin_le" | "bool_lin_eq"
                | "bool_lin_le",
                [factors, vars, other],
            ) => {
                let mut terms = paired(self.numbers(factors)?, vars.vars()?)?;
                let constant = self.fixed(other.var()?);
                terms.extend(constant.is_none().then_some((-1, other.var()?)));
                (terms, relation, constant.unwrap_or(0))
            }
            ("set_in", [var, set]) => return Ok(Some((vec![(1, var.var()?)], set.set()?))),
            ("pleach_count", [vars, value, count]) => {
                let mut terms = self.occurrences(&vars.vars()?, self.number(value)?)?;
                terms.push((-1, count.var()?));
                (terms, "eq", 0)
            }
            _ => return Ok(None),
        };
        Ok(compared(relation, constant).map(|set| (terms, set)))
    }

    fn table(&mut self, args: Vec<usize>, mut rows: Vec<Vec<i128>>) -> Checked<()> {
        rows.sort_unstable();
        rows.dedup();
        self.add(Rule::Table(rows), args)
    }

    fn element(&mut self, index: usize, items: Vec<usize>, result: usize) -> Checked<()> {
        match (1..).zip(&items).map(|(at, &item)| Some(vec![at, self.fixed(item)?])).collect() {
            Some(rows) => self.table(vec![index, result], rows),
            None => self.add(Rule::Element, [vec![index, result], items].concat()),
        }
    }

    fn automaton(
        &mut self,
        vars: Vec<usize>,
        edges: Vec<(i128, Domain, i128)>,
        first: i128,
        accepting: Domain,
    ) -> Checked<()> {
        if edges.iter().fold(0, |size, edge| edge.1.size().saturating_add(size)) > MAX_TRANSITIONS {
            return Err(format!("more than {MAX_TRANSITIONS} transitions are not supported"));
        }
        let mut next = BTreeMap::new();
        for (from, values, to) in &edges {
            if values
                .values()
                .any(|value| next.insert((*from, value), *to).is_some_and(|other| other != *to))
            {
                return Err(format!("the state {from} has two transitions for one value"));
            }
        }
        self.add(Rule::Automaton(next, first, accepting), vars)
    }

    fn sliding_sum(
        &mut self,
        vars: Vec<usize>,
        length: i128,
        (least, most): (i128, i128),
    ) -> Checked<()> {
        let length = usize::try_from(length).map_err(|_| "expected a length of 0 or more")?;
        if length == 0 {
            return self.sum(Vec::new(), Domain::range(least, most), None);
        } else if length > vars.len() {
            return Ok(());
        }
        let all: Domain = vars.iter().map(|&var| self.model.domains[var].span()).collect();
        let width = all.span().1.abs_diff(all.span().0) + 1;
        if length <= 13 && width <= 256 && width.pow(length as u32 - 1) <= WINDOW_STATES {
            return self.add(Rule::Window(length, (least, most)), vars);
        }
        vars.windows(length).try_for_each(|window| {
            self.sum(with_factor(1, window.to_vec()), Domain::range(least, most), None)
        })
    }

    fn inverse(&mut self, sides: [(Vec<usize>, i128); 2]) -> Checked<()> {
        for (own, other) in [(&sides[0], &sides[1]), (&sides[1], &sides[0])] {
            let indices = Domain::range(other.1, other.1 + other.0.len() as i128 - 1);
            own.0.iter().try_for_each(|&var| self.sum(vec![(1, var)], indices.clone(), None))?;
            self.add(Rule::Distinct, own.0.clone())?;
        }
        for (i, &forward) in (sides[0].1..).zip(&sides[0].0) {
            for (j, &back) in (sides[1].1..).zip(&sides[1].0) {
                let bit = self.indicator(forward, j)?;
                self.sum(vec![(1, back)], Domain::range(i, i), Some(bit))?;
            }
        }
        Ok(())
    }

    fn global(&mut self, name: &str, args: &[Value]) -> Checked<()> {
        match (name, args) {
            ("pleach_output_int" | "pleach_output_bool", [key, ends, cells]) => {
                let key = self.numbers(key)?;
                let [part, leaf, ref at @ ..] = key[..] else {
                    return Err("expected a key of two numbers or more".into());
                };
                let dimensions = self
                    .numbers(ends)?
                    .chunks_exact(2)
                    .map(|ends| (ends[0], ends[1], None))
                    .collect();
                let output = Output {
                    name: String::new(),
                    is_boolean: name.ends_with("bool"),
                    values: None,
                    dimensions,
                    vars: cells.vars()?,
                };
                let (is_occurrence, leaf, at) = (part == 1, leaf as usize, at.to_vec());
                self.model.declared.push(Kept { is_occurrence, leaf, at, output });
                Ok(())
            }
            ("fzn_all_different_int", [vars]) => self.add(Rule::Distinct, vars.vars()?),
            ("pleach_table_int" | "pleach_table_bool", [vars, cells]) => {
                let (vars, cells) = (vars.vars()?, self.numbers(cells)?);
                if vars.is_empty() || !cells.len().is_multiple_of(vars.len()) {
                    return Err("the table does not have a column for each variable".into());
                }
                self.table(vars.clone(), cells.chunks(vars.len()).map(<[_]>::to_vec).collect())
            }
            ("pleach_regular", [vars, first_value, values, next, first, accepting]) => {
                let (first_value, values) =
                    (self.number(first_value)?, self.number(values)?.max(1));
                let edge = |(place, to): (i128, i128)| {
                    (place / values + 1, Domain::of([first_value + place % values]), to)
                };
                let edges =
                    (0..).zip(self.numbers(next)?).filter(|edge| edge.1 != 0).map(edge).collect();
                self.automaton(vars.vars()?, edges, self.number(first)?, accepting.set()?)
            }
            ("pleach_mdd", [vars, from, labels, to]) => {
                let labels = labels.list()?.iter().map(Value::set).collect::<Checked<_>>()?;
                let edges = paired(paired(self.numbers(from)?, labels)?, self.numbers(to)?)?;
                self.automaton(
                    vars.vars()?,
                    edges.into_iter().map(|((from, label), to)| (from, label, to)).collect(),
                    1,
                    Domain::of([0]),
                )
            }
            ("fzn_global_cardinality", [vars, cover, counts]) => {
                paired(cover.list()?.to_vec(), counts.list()?.to_vec())?.into_iter().try_for_each(
                    |(value, count)| self.post("pleach_count", &[vars.clone(), value, count]),
                )
            }
            ("fzn_global_cardinality_low_up", [vars, cover, least, most]) => {
                for (value, (least, most)) in paired(
                    self.numbers(cover)?,
                    paired(self.numbers(least)?, self.numbers(most)?)?,
                )? {
                    let terms = self.occurrences(&vars.vars()?, value)?;
                    self.sum(terms, Domain::range(least, most), None)?;
                }
                Ok(())
            }
            ("fzn_sliding_sum", [least, most, length, vars]) => self.sliding_sum(
                vars.vars()?,
                self.number(length)?,
                (self.number(least)?, self.number(most)?),
            ),
            ("pleach_inverse", [forward, first, back, back_first]) => self.inverse([
                (forward.vars()?, self.number(first)?),
                (back.vars()?, self.number(back_first)?),
            ]),
            _ => Err(format!("this constraint, with {} arguments, is not supported", args.len())),
        }
    }

    fn post(&mut self, name: &str, args: &[Value]) -> Checked<()> {
        // These operators are reified without saying so.
        let has_result = matches!(
            (name, args.len()),
            ("bool_and" | "bool_or" | "bool_xor", 3) | ("array_bool_and" | "array_bool_or", 2)
        );
        let (plain, operands, bit) =
            match (name.strip_suffix("_reif").or(has_result.then_some(name)), args.split_last()) {
                (Some(plain), Some((bit, operands))) => (plain, operands, Some(bit.var()?)),
                _ => (name, args, None),
            };
        if let Some((terms, set)) = self.as_sum(plain, operands)? {
            return self.sum(terms, set, bit);
        }
        let operations = [
            ("int_times", Operation::Times),
            ("int_div", Operation::Quotient),
            ("int_mod", Operation::Remainder),
            ("int_pow", Operation::Power),
            ("int_pow_fixed", Operation::Power),
        ];
        let sign = if name.contains("max") { 1 } else { -1 };
        match (name, args) {
            (_, [a, b, result])
                if let Some(found) = operations.iter().find(|own| own.0 == name) =>
            {
                self.add(Rule::Operation(found.1), vec![a.var()?, b.var()?, result.var()?])
            }
            ("int_abs", [a, result]) => self
                .add(Rule::Operation(Operation::Absolute), vec![a.var()?, a.var()?, result.var()?]),
            ("int_max" | "int_min", [a, b, result]) => {
                self.add(Rule::Extreme(sign), vec![result.var()?, a.var()?, b.var()?])
            }
            ("array_int_maximum" | "array_int_minimum", [result, items]) => {
                self.add(Rule::Extreme(sign), [vec![result.var()?], items.vars()?].concat())
            }
            ("array_bool_xor", [bits]) => {
                let bits =
                    bits.vars()?.into_iter().map(|var| self.bit(var)).collect::<Checked<_>>()?;
                self.add(Rule::Parity, bits)
            }
            (
                "array_int_element"
                | "array_bool_element"
                | "array_var_int_element"
                | "array_var_bool_element",
                [index, items, result],
            ) => self.element(index.var()?, items.vars()?, result.var()?),
            _ => self.global(name, args),
        }
    }

    pub(super) fn constrain(&mut self, name: &str, args: &[Expr]) -> Checked<()> {
        if name.contains("float") {
            return Err(unsupported("floats"));
        }
        let args = args.iter().map(|arg| self.value(arg)).collect::<Checked<Vec<_>>>()?;
        self.post(name, &args)
    }
}
