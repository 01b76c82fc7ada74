//! Answers in the source's own names.

use std::fmt;
use std::sync::Arc;

use pleach_base::{Pooled, WideFloat};
use pleach_core::BigUint;
use pleach_names::{Names, Value};
use pleach_solver::Assignment;

use super::compiled::Stream;
use super::error::Result;

/// A value for each variable of a problem. It prints as the names of the Booleans that are true and
/// `name=value` for the other variables, with spaces between them.
#[derive(Clone)]
pub struct Solution {
    pub(super) names: Arc<Names>,
    /// That of each label's value.
    pub(super) numbers: Vec<i64>,
    pub(super) cost: Option<f64>,
    pub(super) objective: Option<i64>,
}

impl Solution {
    pub(super) fn new(names: &Arc<Names>, numbers: Vec<i64>) -> Self {
        Self { names: Arc::clone(names), numbers, cost: None, objective: None }
    }

    pub(super) fn of_search(names: &Arc<Names>, found: Assignment) -> Self {
        let Assignment { values, objective } = found;
        Self { cost: objective.map(|value| value as f64), objective, ..Self::new(names, values) }
    }

    /// Each variable's name and value, in the source's order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, Value<'_>)> + Clone {
        let labelled = self.names.shown().iter().zip(&self.numbers);
        labelled.map(|(label, &number)| (&*label.name, label.values.value(number)))
    }

    /// The value of the first variable of this name.
    pub fn get(&self, name: &str) -> Option<Value<'_>> {
        self.iter().nth(self.names.place_named(name)?).map(|(_, value)| value)
    }

    /// Its cost, if it comes from [`Problem::best`](crate::Problem::best), or is an optimum.
    pub fn cost(&self) -> Option<f64> {
        self.cost
    }

    /// The same as a whole number of any size, if it comes from the search of a model.
    #[doc(hidden)]
    pub fn objective(&self) -> Option<i64> {
        self.objective
    }

    /// A model's solution as MiniZinc's solver protocol has it, without the line of dashes.
    #[doc(hidden)]
    pub fn to_flatzinc(&self) -> String {
        let text = |(_, value): (&str, Value<'_>)| match value {
            Value::Bool(is_true) => is_true.to_string(),
            other => other.to_string(),
        };
        let (mut values, mut lines) = (self.iter().map(text), String::new());
        for array in &self.names.arrays {
            let (name, items) =
                (&array.name, Vec::from_iter(values.by_ref().take(array.len)).join(", "));
            let ranges: String =
                array.dimensions.iter().map(|(first, last)| format!("{first}..{last}, ")).collect();
            lines += &match array.dimensions.len() {
                0 => format!("{name} = {items};\n"),
                count => format!("{name} = array{count}d({ranges}[{items}]);\n"),
            };
        }
        lines
    }
}

impl PartialEq for Solution {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter()) && self.cost == other.cost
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

/// Solutions, each found only when it is asked for. It owns what it needs, so it can outlive its
/// problem and move to another thread. An error is the last item.
#[must_use]
pub struct Solutions {
    pub(super) found: Box<dyn Iterator<Item = Result<Solution>> + Send + Sync>,
}

impl Solutions {
    pub(super) fn new(names: &Arc<Names>, found: Stream) -> Self {
        let names = Arc::clone(names);
        let named = move |(cost, numbers)| Solution { cost, ..Solution::new(&names, numbers) };
        Self { found: Box::new(found.map(move |found| Ok(found.map(&named)?))) }
    }
}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").finish_non_exhaustive()
    }
}

impl Iterator for Solutions {
    type Item = Result<Solution>;

    fn next(&mut self) -> Option<Result<Solution>> {
        self.found.next()
    }
}

/// How many solutions have each value of each variable, or what those weigh.
#[derive(Clone)]
pub struct Marginals<T = BigUint> {
    pub(super) names: Arc<Names>,
    /// For each value of each variable, in turn.
    pub(super) counts: Pooled<T>,
    pub(super) total: T,
}

impl<T> Marginals<T> {
    /// The number or the weight of all solutions.
    pub fn total(&self) -> &T {
        &self.total
    }

    /// Each variable's name in the source's order, and each of its values with its count.
    pub fn iter(&self) -> impl Iterator<Item = (&str, impl Iterator<Item = (Value<'_>, &T)>)> {
        let mut rest = &self.counts.places[..];
        self.names.shown().iter().map(move |label| {
            let places = rest.split_off(..label.values.size() as usize).unwrap_or_default();
            let values = label.values.numbers().map(|number| label.values.value(number));
            (
                &*label.name,
                values.zip(places.iter().map(|&place| &self.counts.values[place as usize])),
            )
        })
    }

    /// The same with what `convert` makes of each count. It is called once for counts that are shared.
    #[doc(hidden)]
    pub fn try_map<U, E>(&self, convert: impl Fn(&T) -> Result<U, E>) -> Result<Marginals<U>, E> {
        let values = self.counts.values.iter().map(&convert).collect::<Result<_, E>>()?;
        let counts = Pooled { values, places: self.counts.places.clone() };
        Ok(Marginals { names: Arc::clone(&self.names), counts, total: convert(&self.total)? })
    }

    /// The count of one value of the first variable of this name.
    pub fn get(&self, name: &str, value: Value<'_>) -> Option<&T> {
        let (_, mut counts) = self.iter().nth(self.names.place_named(name)?)?;
        counts.find(|(other, _)| *other == value).map(|(_, count)| count)
    }
}

impl<T: fmt::Debug> fmt::Debug for Marginals<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries = self.iter().map(|(name, counts)| (name, Vec::from_iter(counts)));
        f.debug_map().entries(entries).finish()
    }
}

impl Marginals<WideFloat> {
    /// Each weight as a share of the total, which is the chance of that value in a solution. All are 0 if the total is.
    #[must_use]
    pub fn shares(mut self) -> Self {
        if self.total != WideFloat::ZERO {
            self.counts.values.iter_mut().for_each(|weight| *weight = *weight / self.total);
            self.total = WideFloat::ONE;
        }
        self
    }
}
