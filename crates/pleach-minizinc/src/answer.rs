//! A solution, in FlatZinc's terms and in the model's.

use std::fmt;

use crate::flat::{FlatZinc, name_in};

/// One solution. It prints as MiniZinc's solver protocol has it, without the line of dashes.
#[derive(Clone, Debug)]
pub struct Answer<'a> {
    pub(crate) model: &'a FlatZinc,
    /// Of every output cell in turn.
    pub(crate) values: Vec<i64>,
    pub(crate) objective: Option<i64>,
}

/// One variable of an [`Answer`], in the model's own terms.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cell {
    /// Its name, such as `shift[Ann,3]`.
    pub name: String,
    /// Its value. False is 0 and true is 1, and an enum's values count from 1.
    pub value: i64,
    /// The name of that value, if the variable is of an enum.
    pub value_name: Option<String>,
    /// Whether the variable is Boolean.
    pub is_boolean: bool,
}

impl Answer<'_> {
    /// The value of the objective, if the model has one.
    pub fn objective(&self) -> Option<i64> {
        self.objective
    }

    /// Each output variable in turn, with an array's items by rows.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.model.cells().zip(&self.values).map(|(cell, &value)| Cell {
            name: cell.name(),
            value,
            value_name: cell.output.values.as_ref().map(|_| name_in(&cell.output.values, value)),
            is_boolean: cell.output.is_boolean,
        })
    }
}

impl fmt::Display for Answer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut values = self.values.iter();
        for output in &self.model.outputs {
            let text = |value: &i64| {
                if output.is_boolean { (*value == 1).to_string() } else { value.to_string() }
            };
            let items =
                values.by_ref().take(output.vars.len()).map(text).collect::<Vec<_>>().join(", ");
            let ranges: String = output
                .dimensions
                .iter()
                .map(|own| format!("{}..{}, ", own.first, own.last))
                .collect();
            match output.dimensions.len() {
                0 => writeln!(f, "{} = {items};", output.name),
                count => writeln!(f, "{} = array{count}d({ranges}[{items}]);", output.name),
            }?;
        }
        Ok(())
    }
}
