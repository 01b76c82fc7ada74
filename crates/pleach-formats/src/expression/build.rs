//! The diagram of an expression.

use std::ops::Range;

use pleach_core::{Diagram, Error, FreeKind, Manager, Mdd};

use super::{Comparison, Expression, ExpressionError, Item, Word};
use crate::suggest::unknown;
use crate::{Archive, Label, Values, excerpt, value_named};

type Result<T> = std::result::Result<T, ExpressionError>;

struct Builder<'a, K> {
    expression: &'a Expression,
    manager: &'a Manager,
    find: &'a dyn Fn(&str) -> std::result::Result<Label, Error>,
    kind: std::marker::PhantomData<K>,
}

/// The number of a variable's first value, unless its values have names.
fn first_number(label: &Label) -> Option<i128> {
    match label.values {
        Values::Boolean => Some(0),
        Values::From(first) => Some(first.into()),
        Values::Named(_) => None,
    }
}

/// The place that the first value of `own` has on the scale of `other`, if their names overlap like two parts of one list.
fn offset_of(own: &Label, other: &Label) -> Option<i128> {
    let (Values::Named(own), Values::Named(other)) = (&own.values, &other.values) else {
        return None;
    };
    let start_in = |part: &[String], whole: &[String]| {
        let start = whole.iter().position(|name| Some(name) == part.first())?;
        part.iter().zip(&whole[start..]).all(|(a, b)| a == b).then_some(start as i128)
    };
    start_in(own, other).or_else(|| start_in(other, own).map(|start| -start))
}

impl<K: FreeKind> Builder<'_, K> {
    fn label(&self, name: &Word) -> Result<Label> {
        (self.find)(&name.text).map_err(|error| self.expression.fault(name.column, error))
    }

    /// The place of a value among those of a variable. Unless it `must_exist`, a number may lie beyond them.
    fn place(&self, label: &Label, text: &str, column: usize, must_exist: bool) -> Result<i128> {
        match first_number(label).zip(text.parse::<i64>().ok()) {
            Some((first, number)) if !must_exist => Ok(i128::from(number) - first),
            _ => Ok(value_named(label, text)
                .map_err(|error| self.expression.fault(column, error))?
                .into()),
        }
    }

    fn range(&self, label: &Label, places: Range<i128>) -> Result<Diagram<K>> {
        let clamp = |place: i128| place.clamp(0, label.var.size().into()) as u32;
        Ok(Diagram::range(self.manager, label.var, clamp(places.start)..clamp(places.end))?)
    }

    fn any(&self, diagrams: impl Iterator<Item = Result<Diagram<K>>>) -> Result<Diagram<K>> {
        Ok(Diagram::or_all(self.manager, diagrams.collect::<Result<Vec<_>>>()?)?)
    }

    fn against(
        &self,
        label: &Label,
        Comparison { less, equal, greater }: Comparison,
        place: i128,
    ) -> Result<Diagram<K>> {
        let parts = [(less, 0..place), (equal, place..place + 1), (greater, place + 1..i128::MAX)];
        self.any(parts.into_iter().filter(|own| own.0).map(|own| self.range(label, own.1)))
    }

    /// A value of the left variable wins over another variable of that name.
    fn compared(&self, name: &Word, comparison: Comparison, right: &Word) -> Result<Diagram<K>> {
        let label = self.label(name)?;
        let is_number = right.text.parse::<i64>().is_ok() && !right.is_quoted;
        let other = match self.place(
            &label,
            &right.text,
            right.column,
            comparison.less == comparison.greater,
        ) {
            Ok(place) => return self.against(&label, comparison, place),
            Err(error) => (self.find)(&right.text).ok().filter(|_| !is_number).ok_or(error)?,
        };
        let (budget, offset) = (self.manager.limits().budget(), offset_of(&other, &label));
        let at_value = |value: u32| {
            let place = match offset {
                Some(offset) => offset + i128::from(value),
                None => match self.place(&label, &other.value_name(value), right.column, false) {
                    // Values with names are compared by those, and one that the left lacks equals none of its own.
                    Err(_) if comparison.less == comparison.greater => -1,
                    place => place?,
                },
            };
            let own = Diagram::literal(self.manager, other.var, value)?.within(&budget);
            Ok(own.and(&self.against(&label, comparison, place)?)?)
        };
        self.any((0..other.var.size()).map(at_value))
    }

    fn among(&self, label: &Label, value: &Word) -> Result<Diagram<K>> {
        let place =
            |text: &str, must_exist: bool| self.place(label, text, value.column, must_exist);
        match value.text.split_once("..").filter(|_| !value.is_quoted) {
            Some((first, last)) => self.range(label, place(first, false)?..place(last, false)? + 1),
            None => place(&value.text, true).and_then(|place| self.range(label, place..place + 1)),
        }
    }

    fn boolean(&self, name: &Word) -> Result<Diagram<K>> {
        let label = self.label(name)?;
        if first_number(&label) != Some(0) || label.var.size() != 2 {
            let cause = format!(
                "{} is not Boolean: compare it with a value, such as {}",
                excerpt(&label.name),
                label.value_name(0)
            );
            return Err(self.expression.fault(name.column, cause));
        }
        self.range(&label, 1..2)
    }

    fn build(&self) -> Result<Diagram<K>> {
        let (mut stack, budget) = (Vec::new(), self.manager.limits().budget());
        let pop =
            |stack: &mut Vec<Diagram<K>>| stack.pop().expect("each operator has its operands");
        for item in &self.expression.items {
            let diagram = match item {
                Item::Constant(false) => Diagram::empty(self.manager),
                Item::Constant(true) => Diagram::empty(self.manager).not()?,
                Item::Boolean(name) => self.boolean(name)?,
                Item::Compared(name, comparison, right) => {
                    self.compared(name, *comparison, right)?
                }
                Item::Among(name, values) => {
                    let label = self.label(name)?;
                    self.any(values.iter().map(|value| self.among(&label, value)))?
                }
                Item::Not => pop(&mut stack).not()?,
                Item::Apply(op) => {
                    let second = pop(&mut stack);
                    pop(&mut stack).within(&budget).apply(*op, &second)?
                }
            };
            stack.push(diagram);
        }
        Ok(pop(&mut stack))
    }
}

impl Expression {
    /// The BDD or MDD over the variables that were declared with names. Their values are numbered from 0.
    pub fn build<K: FreeKind>(&self, manager: &Manager) -> Result<Diagram<K>> {
        let find = |name: &str| match manager.var_named(name) {
            Some(var) if var.size() == 2 => Ok(Label::new(var, name, Values::Boolean)),
            Some(var) => Ok(Label::new(var, name, Values::From(0))),
            None => {
                let names = Vec::from_iter(
                    manager.variables().into_iter().filter_map(|var| manager.name_of(var)),
                );
                Err(Error::InvalidArgument(unknown(
                    "variable",
                    name,
                    names.iter().map(String::as_str),
                )))
            }
        };
        Builder { expression: self, manager, find: &find, kind: std::marker::PhantomData }.build()
    }
}

/// An expression in the names of an archive that is not encoded, and in its manager.
pub fn expression_over(expression: &Expression, archive: &Archive) -> Result<Mdd> {
    let finder = archive.finder();
    let find = |name: &str| finder.label(name).cloned();
    Builder { expression, manager: archive.manager(), find: &find, kind: std::marker::PhantomData }
        .build()
}
