//! Answers in the source's own names.

use std::fmt;
use std::sync::Arc;

use pleach_base::Set;
use pleach_core::{BigUint, Error};
use pleach_formats::{Label, Values};
use pleach_minizinc::Answer;

use super::error::Result;

/// The value of a variable. It prints as the command line does, so true is `1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value<'a> {
    /// Of a CNF's variable, an edge or another Boolean.
    Bool(bool),
    /// A number.
    Int(i128),
    /// A value that has a name, such as that of an enum.
    Name(&'a str),
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(is_true) => u8::from(*is_true).fmt(f),
            Self::Int(number) => number.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}

/// A variable's names, and where a diagram's solutions have its value.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Column {
    name: String,
    values: Values,
    place: usize,
}

impl Column {
    pub(super) fn of(labels: &[Label]) -> Arc<[Self]> {
        let column = |label: &Label| Self {
            name: label.name.clone(),
            values: label.values.clone(),
            place: label.var.index(),
        };
        labels.iter().map(column).collect()
    }

    pub(super) fn names(columns: &[Self]) -> Vec<String> {
        columns.iter().map(|column| column.name.clone()).collect()
    }

    fn value(&self, number: u32) -> Value<'_> {
        match &self.values {
            Values::Boolean => Value::Bool(number == 1),
            Values::From(first) => Value::Int(i128::from(*first) + i128::from(number)),
            Values::Named(names) => Value::Name(&names[number as usize]),
            _ => Value::Int(number.into()),
        }
    }
}

/// A value for each variable of a problem. It prints as the names of the Booleans that are true and
/// `name=value` for the other variables, with spaces between them.
#[derive(Clone, PartialEq)]
pub struct Solution {
    pub(super) columns: Arc<[Column]>,
    pub(super) numbers: Vec<u32>,
    pub(super) cost: Option<f64>,
}

impl Solution {
    /// Each variable's name and value, in the source's order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, Value<'_>)> + Clone {
        self.columns.iter().map(|column| (&*column.name, column.value(self.numbers[column.place])))
    }

    /// The value of the first variable of this name.
    pub fn get(&self, name: &str) -> Option<Value<'_>> {
        self.iter().find(|own| own.0 == name).map(|own| own.1)
    }

    /// Only the variables of these names.
    pub(super) fn over(self, names: &[String]) -> Self {
        let names = Set::from_iter(names);
        let columns =
            self.columns.iter().filter(|column| names.contains(&column.name)).cloned().collect();
        Self { columns, ..self }
    }

    /// Its cost, if it comes from [`Problem::best`](crate::Problem::best), or is an optimum.
    pub fn cost(&self) -> Option<f64> {
        self.cost
    }
}

impl From<&Answer<'_>> for Solution {
    fn from(answer: &Answer<'_>) -> Self {
        let mut columns = Vec::new();
        let mut numbers = Vec::new();
        for (place, cell) in answer.cells().enumerate() {
            let values = match cell.value_name {
                _ if cell.is_boolean => Values::Boolean,
                Some(name) => Values::Named(vec![name]),
                None => Values::From(cell.value),
            };
            columns.push(Column { name: cell.name, values, place });
            numbers.push(u32::from(cell.is_boolean && cell.value == 1));
        }
        Self {
            columns: columns.into(),
            numbers,
            cost: answer.objective().map(|value| value as f64),
        }
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for (name, value) in self.iter() {
            match value {
                Value::Bool(false) => continue,
                Value::Bool(true) => write!(f, "{separator}{name}")?,
                _ => write!(f, "{separator}{name}={value}")?,
            }
            separator = " ";
        }
        Ok(())
    }
}

/// The values of a solution by the variables' indices, after its cost if it has one.
pub(super) type Found = std::result::Result<(Option<f64>, Vec<u32>), Error>;

/// Solutions, each found only when it is asked for. It owns what it needs, so it can outlive its
/// problem and move to another thread. An error is the last item.
#[must_use]
pub struct Solutions {
    pub(super) variables: usize,
    pub(super) found: Box<dyn Iterator<Item = Result<Solution>> + Send + Sync>,
}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Solutions({} variables)", self.variables)
    }
}

impl Iterator for Solutions {
    type Item = Result<Solution>;

    fn next(&mut self) -> Option<Result<Solution>> {
        self.found.next()
    }
}

/// How many solutions have each value of each variable, or what those weigh.
#[derive(Clone, Debug)]
pub struct Marginals<T = BigUint> {
    pub(super) columns: Arc<[Column]>,
    pub(super) counts: Vec<Vec<T>>,
    pub(super) total: T,
}

impl<T> Marginals<T> {
    /// The number or the weight of all solutions.
    pub fn total(&self) -> &T {
        &self.total
    }

    /// Each variable's name in the source's order, and each of its values with its count.
    pub fn iter(&self) -> impl Iterator<Item = (&str, impl Iterator<Item = (Value<'_>, &T)>)> {
        self.columns.iter().map(|column| {
            let values = (0..).zip(&self.counts[column.place]);
            (&*column.name, values.map(|(number, count)| (column.value(number), count)))
        })
    }

    /// The count of one value of the first variable of this name.
    pub fn get(&self, name: &str, value: Value<'_>) -> Option<&T> {
        let (_, mut values) = self.iter().find(|own| own.0 == name)?;
        values.find(|own| own.0 == value).map(|own| own.1)
    }
}
