//! A FlatZinc model, as it was read.

use std::sync::Arc;

use pleach_solver::{Branching, ValueOrder};

use crate::domain::Domain;
use crate::rule::Rule;

/// Variables are numbered, and a constant is a variable with one value.
#[derive(Clone, Debug)]
pub(crate) struct Constraint {
    pub(crate) rule: Rule,
    pub(crate) args: Vec<usize>,
}

/// The names of 1, 2, 3 and so on.
pub(crate) type Enum = Option<Arc<[String]>>;

/// A variable or an array that the modeller declared.
#[derive(Clone, Debug)]
pub(crate) struct Output {
    pub(crate) name: String,
    pub(crate) is_boolean: bool,
    pub(crate) values: Enum,
    /// The first and the last index of each dimension, and their names.
    pub(crate) dimensions: Vec<(i128, i128, Enum)>,
    pub(crate) vars: Vec<usize>,
}

/// What a `pleach_output` constraint kept, until it is named.
#[derive(Clone, Debug)]
pub(crate) struct Kept {
    /// Whether its cells say that optional values occur.
    pub(crate) is_occurrence: bool,
    /// The place of its leaf among those of the declarations.
    pub(crate) leaf: usize,
    /// Its indices in the arrays of tuples, records or arrays that it is part of.
    pub(crate) at: Vec<i128>,
    pub(crate) output: Output,
}

pub(crate) fn name_in(names: &Enum, value: i128) -> String {
    let name = names
        .as_ref()
        .zip(usize::try_from(value - 1).ok())
        .and_then(|(names, place)| names.get(place));
    name.cloned().unwrap_or_else(|| value.to_string())
}

impl Output {
    /// The name of the variable at a place in `vars`, such as `shift[Ann,3]`.
    pub(crate) fn cell_name(&self, place: usize) -> String {
        let (mut rest, mut indices) = (place as i128, Vec::new());
        for (first, last, names) in self.dimensions.iter().rev() {
            indices.insert(0, name_in(names, first + rest % (last - first + 1)));
            rest /= last - first + 1;
        }
        if indices.is_empty() {
            self.name.clone()
        } else {
            format!("{}[{}]", self.name, indices.join(","))
        }
    }
}

/// A flat model with integer and Boolean variables.
///
/// Its solutions are the distinct assignments to its output variables.
///
/// ```
/// # use pleach_core::Manager;
/// # use pleach_formats::Input;
/// # use pleach_minizinc::FlatZinc;
/// let text = "var 1..4: a :: output_var; var 1..4: b :: output_var;
///     constraint int_lt(a, b); solve satisfy;";
/// let model = FlatZinc::read(Input::new("pair.fzn", text.as_bytes()))?;
/// assert_eq!(model.count(&Manager::new())?, 6u8.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct FlatZinc {
    pub(crate) domains: Vec<Domain>,
    pub(crate) constraints: Vec<Constraint>,
    pub(crate) outputs: Vec<Output>,
    pub(crate) declared: Vec<Kept>,
    /// The objective, and whether it is to be greatest.
    pub(crate) goal: Option<(usize, bool)>,
    pub(crate) phases: Vec<(Vec<usize>, Branching, ValueOrder)>,
    pub(crate) warnings: Vec<String>,
}

impl FlatZinc {
    pub(crate) fn add_var(&mut self, domain: Domain) -> usize {
        self.domains.push(domain);
        self.domains.len() - 1
    }

    /// What was odd in the model, but could be read.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Whether the model minimises or maximises something.
    pub fn has_objective(&self) -> bool {
        self.goal.is_some()
    }
}
