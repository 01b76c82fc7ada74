//! A FlatZinc model, as it was read.

use std::sync::Arc;

use pleach_core::Result;
use pleach_names::{Array, Label, Names, Objective, Values};
use pleach_solver::{Domain, IntVar, NamedModel, label_of};

/// One dimension of an array: its first and its last index, and their names.
#[derive(Clone, Debug)]
pub(crate) struct Dimension {
    pub(crate) first: i64,
    pub(crate) last: i64,
    pub(crate) names: Enum,
}

impl Dimension {
    pub(crate) fn len(&self) -> usize {
        let len = i128::from(self.last) - i128::from(self.first) + 1;
        len.clamp(0, usize::MAX as i128) as usize
    }
}

/// The names of 1, 2, 3 and so on.
pub(crate) type Enum = Option<Arc<[String]>>;

/// A variable or an array that the modeller declared.
#[derive(Clone, Debug, Default)]
pub(crate) struct Output {
    pub(crate) name: String,
    pub(crate) is_boolean: bool,
    pub(crate) values: Enum,
    pub(crate) dimensions: Vec<Dimension>,
    pub(crate) vars: Vec<IntVar>,
    /// The declared values of each cell. The list or a domain is empty where they are not known.
    pub(crate) domains: Vec<Domain>,
}

impl Output {
    /// Its own name, and those of its values and indices.
    pub(crate) fn names(&self) -> impl Iterator<Item = &String> {
        let enums = self.dimensions.iter().map(|dimension| &dimension.names).chain([&self.values]);
        enums.flatten().flat_map(|names| names.iter()).chain([&self.name])
    }

    /// Such as `shift[Ann,3]`.
    fn name_of(&self, cell: usize) -> String {
        let (name, mut rest, mut indices) = (&self.name, cell, Vec::new());
        for dimension in self.dimensions.iter().rev() {
            let len = dimension.len().max(1);
            indices.insert(0, name_in(&dimension.names, dimension.first + (rest % len) as i64));
            rest /= len;
        }
        if indices.is_empty() { name.clone() } else { format!("{name}[{}]", indices.join(",")) }
    }

    /// A cell has the values that it was declared with, of which flattening has `left` only some.
    fn label(&self, cell: usize, left: &Domain) -> Label {
        let declared = match (self.domains.get(cell), &self.values) {
            _ if self.is_boolean => return Label::new(self.name_of(cell), Values::Boolean),
            (Some(domain), _) if domain.bounds().is_some() => domain,
            (_, Some(names)) => &Domain::from(1..=names.len() as i64),
            (_, None) => left,
        };
        let mut label = label_of(self.name_of(cell), declared, left);
        if self.values.is_some() && !label.has_more_values && label.values.size() > 0 {
            let named = |number| (number, name_in(&self.values, number));
            label.values = Values::Named(declared.values().map(named).collect());
            let members =
                self.values.as_deref().filter(|all| all.len() as u128 > label.values.size());
            label.whole_enum = members.map(|all| Values::of_names(all.iter().cloned()));
        }
        label
    }
}

/// What a `pleach_output` constraint kept, until it is named.
#[derive(Clone, Debug)]
pub(crate) struct Kept {
    /// Whether its cells say that optional values occur.
    pub(crate) is_occurrence: bool,
    /// The place of its leaf among those of the declarations.
    pub(crate) leaf: usize,
    /// Its indices in the arrays of tuples, records or arrays that it is part of.
    pub(crate) at: Vec<i64>,
    pub(crate) output: Output,
}

pub(crate) fn name_in(names: &Enum, value: i64) -> String {
    let name = || names.as_ref()?.get(usize::try_from(value).ok()?.checked_sub(1)?);
    name().cloned().unwrap_or_else(|| value.to_string())
}

/// A flat model with integer and Boolean variables.
#[derive(Debug, Default)]
pub struct FlatZinc {
    /// It has no labels until the outputs are settled.
    pub(crate) named: NamedModel,
    pub(crate) outputs: Vec<Output>,
    pub(crate) declared: Vec<Kept>,
    /// What was odd in the model, but could be read.
    pub warnings: Vec<String>,
}

impl FlatZinc {
    /// The model whose solutions are the distinct assignments to the output variables.
    pub fn into_named(self) -> Result<NamedModel> {
        let (mut named, mut names) = (self.named, Names::default());
        for output in self.outputs {
            for (cell, &var) in output.vars.iter().enumerate() {
                names.push(output.label(cell, &named.model.domain(var)?));
            }
            let ends = |dimension: &Dimension| (dimension.first, dimension.last);
            let dimensions = output.dimensions.iter().map(ends).collect();
            names.arrays.push(Array { name: output.name, dimensions, len: output.vars.len() });
            named.vars.extend(output.vars);
        }
        let objective = |sense| Objective { sense, costs: None, has_own_label: false };
        names.objective = named.goal.map(|goal| objective(goal.sense));
        named.infer_bounds()?;
        Ok(NamedModel { names: names.into(), ..named })
    }
}
