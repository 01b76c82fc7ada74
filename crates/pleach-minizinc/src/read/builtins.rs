//! FlatZinc's builtins. Every comparison and Boolean operator is a sum that is in a set.

use pleach_solver::{Domain, IntVar, Model};

use super::syntax::Expr;
use super::{Checked, Reader, Value, unsupported};

/// A sum over `(factor, variable)`, and the values that it may have.
type Sum = (Vec<(i64, IntVar)>, Domain);

fn compared(relation: &str, constant: i64) -> Option<Domain> {
    match relation {
        "eq" => Some(constant.into()),
        "ne" => Some(Domain::from(constant).complement()),
        "le" => Some((..=constant).into()),
        "lt" => Some((..constant).into()),
        "ge" => Some((constant..).into()),
        _ => None,
    }
}

/// Two lists that go together.
pub(super) fn paired<A, B>(first: Vec<A>, second: Vec<B>) -> Checked<Vec<(A, B)>> {
    if first.len() != second.len() {
        return Err("two arrays differ in length".into());
    }
    Ok(first.into_iter().zip(second).collect())
}

fn with_factor(factor: i64, vars: &Value) -> Checked<Vec<(i64, IntVar)>> {
    Ok(vars.vars()?.into_iter().map(|var| (factor, var)).collect())
}

impl Reader {
    fn fixed(&self, var: IntVar) -> Option<i64> {
        if let Some(&number) = self.numbers.get(&var) {
            return Some(number);
        }
        let (least, most) = self.model.domain(var).ok()?.bounds()?;
        (least == most).then_some(least)
    }

    pub(super) fn number(&self, value: &Value) -> Checked<i64> {
        Ok(self.fixed(value.var()?).ok_or("expected a fixed number")?)
    }

    pub(super) fn numbers(&self, value: &Value) -> Checked<Vec<i64>> {
        value.list()?.iter().map(|item| self.number(item)).collect()
    }

    fn as_sum(&self, name: &str, args: &[Value]) -> Checked<Option<Sum>> {
        let relation = name.rsplit('_').next().unwrap_or(name);
        let (terms, relation, constant) = match (name, args) {
            (
                "int_eq" | "int_ne" | "int_le" | "int_lt" | "bool_eq" | "bool_ne" | "bool_le"
                | "bool_lt",
                [a, b],
            ) => (vec![(1, a.var()?), (-1, b.var()?)], relation, 0),
            ("bool2int", [a, b]) => (vec![(1, a.var()?), (-1, b.var()?)], "eq", 0),
            ("bool_not" | "bool_xor", [a, b]) => (vec![(1, a.var()?), (1, b.var()?)], "eq", 1),
            ("bool_and", [a, b]) => (vec![(1, a.var()?), (1, b.var()?)], "ge", 2),
            ("bool_or", [a, b]) => (vec![(1, a.var()?), (1, b.var()?)], "ge", 1),
            ("array_bool_and", [bits]) => (with_factor(1, bits)?, "ge", bits.list()?.len() as i64),
            ("array_bool_or", [bits]) => (with_factor(1, bits)?, "ge", 1),
            ("bool_clause", [plain, negated]) => {
                let terms = [with_factor(1, plain)?, with_factor(-1, negated)?].concat();
                (terms, "ge", 1 - negated.list()?.len() as i64)
            }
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
                if constant.is_none() {
                    terms.push((-1, other.var()?));
                }
                (terms, relation, constant.unwrap_or(0))
            }
            ("set_in", [var, set]) => return Ok(Some((vec![(1, var.var()?)], set.set()?))),
            _ => return Ok(None),
        };
        Ok(compared(relation, constant).map(|allowed| (terms, allowed)))
    }

    fn post(&mut self, name: &str, args: &[Value]) -> Checked<()> {
        // These operators are reified without saying so.
        let has_result = matches!(
            (name, args.len()),
            ("bool_and" | "bool_or" | "bool_xor", 3) | ("array_bool_and" | "array_bool_or", 2)
        );
        let reified = if has_result { Some(name) } else { name.strip_suffix("_reif") };
        if let Some(plain) = reified.or(name.strip_suffix("_imp"))
            && let Some((bit, operands)) = args.split_last()
        {
            if let Some((terms, allowed)) = self.as_sum(plain, operands)? {
                let post = if reified.is_some() { Model::sum_iff } else { Model::sum_if };
                return Ok(post(&mut self.model, &terms, allowed, bit.var()?)?);
            }
        } else if let Some((terms, allowed)) = self.as_sum(name, args)? {
            return Ok(self.model.sum_in(&terms, allowed)?);
        }
        let model = &mut self.model;
        match (name, args) {
            ("int_times", [a, b, result]) => model.product(a.var()?, b.var()?, result.var()?),
            ("int_div", [a, b, result]) => model.quotient(a.var()?, b.var()?, result.var()?),
            ("int_mod", [a, b, result]) => model.remainder(a.var()?, b.var()?, result.var()?),
            ("int_pow" | "int_pow_fixed", [a, b, result]) => {
                model.power(a.var()?, b.var()?, result.var()?)
            }
            ("int_abs", [a, result]) => model.absolute(a.var()?, result.var()?),
            ("int_max", [a, b, result]) => model.maximum(&[a.var()?, b.var()?], result.var()?),
            ("int_min", [a, b, result]) => model.minimum(&[a.var()?, b.var()?], result.var()?),
            ("array_int_maximum", [result, items]) => model.maximum(&items.vars()?, result.var()?),
            ("array_int_minimum", [result, items]) => model.minimum(&items.vars()?, result.var()?),
            ("array_bool_xor", [bits]) => model.parity(&bits.vars()?),
            (
                "array_int_element"
                | "array_bool_element"
                | "array_var_int_element"
                | "array_var_bool_element",
                [index, items, result],
            ) => model.element(&items.vars()?, 1, index.var()?, result.var()?),
            _ => return self.global(name, args),
        }?;
        Ok(())
    }

    pub(super) fn constrain(&mut self, name: &str, args: &[Expr]) -> Checked<()> {
        if name.contains("float") {
            return Err(unsupported("floats"));
        }
        let args = args.iter().map(|arg| self.value(arg)).collect::<Checked<Vec<_>>>()?;
        self.post(name, &args)
    }
}
