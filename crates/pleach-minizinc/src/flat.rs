//! A FlatZinc model, as it was read.

use std::sync::Arc;

use pleach_base::Set;
use pleach_core::{BigUint, Manager, Result};
use pleach_solver::{Branching, Domain, Goal, IntVar, Model, ValueOrder};

/// A search annotation.
#[derive(Clone, Debug)]
pub(crate) struct Annotation {
    pub(crate) vars: Vec<IntVar>,
    pub(crate) branching: Branching,
    pub(crate) values: ValueOrder,
}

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

/// One variable of an output.
#[derive(Clone, Copy)]
pub(crate) struct OutputCell<'a> {
    pub(crate) output: &'a Output,
    pub(crate) place: usize,
    pub(crate) var: IntVar,
}

/// The names of 1, 2, 3 and so on.
pub(crate) type Enum = Option<Arc<[String]>>;

/// A variable or an array that the modeller declared.
#[derive(Clone, Debug)]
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

impl OutputCell<'_> {
    /// Such as `shift[Ann,3]`.
    pub(crate) fn name(self) -> String {
        let Output { name, dimensions, .. } = self.output;
        let (mut rest, mut indices) = (self.place, Vec::new());
        for dimension in dimensions.iter().rev() {
            let len = dimension.len().max(1);
            indices.insert(0, name_in(&dimension.names, dimension.first + (rest % len) as i64));
            rest /= len;
        }
        if indices.is_empty() { name.clone() } else { format!("{name}[{}]", indices.join(",")) }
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
    pub(crate) model: Model,
    pub(crate) outputs: Vec<Output>,
    pub(crate) declared: Vec<Kept>,
    /// The variables that were declared as Booleans, which have a slot for each of the two values.
    pub(crate) booleans: Set<IntVar>,
    /// The integers that were declared without bounds, and their names in the FlatZinc.
    pub(crate) unbounded: Vec<(IntVar, String)>,
    /// Why the file leaves in doubt which variables tell solutions apart, if it does.
    pub(crate) doubt: Option<String>,
    pub(crate) goal: Option<Goal>,
    pub(crate) annotations: Vec<Annotation>,
    pub(crate) warnings: Vec<String>,
}

impl FlatZinc {
    pub(crate) fn cells(&self) -> impl Iterator<Item = OutputCell<'_>> {
        self.outputs.iter().flat_map(|output| {
            output.vars.iter().enumerate().map(move |(place, &var)| OutputCell {
                output,
                place,
                var,
            })
        })
    }

    /// The values that a cell was declared with, some of which flattening or a constraint may have ruled out.
    pub(crate) fn declared_domain(&self, cell: OutputCell<'_>) -> Result<Domain> {
        Ok(match (cell.output.domains.get(cell.place), &cell.output.values) {
            _ if cell.output.is_boolean => Domain::from(0..=1),
            (Some(domain), _) if domain.bounds().is_some() => domain.clone(),
            (_, Some(names)) => Domain::from(1..=names.len() as i64),
            (_, None) => self.model.domain(cell.var)?,
        })
    }

    pub(crate) fn cell_vars(&self) -> Vec<IntVar> {
        self.cells().map(|cell| cell.var).collect()
    }

    /// The solver's model, under the limits of `manager`.
    pub(crate) fn model_within(&self, manager: &Manager) -> Model {
        let mut model = self.model.clone();
        model.set_limits_of(manager);
        model
    }

    /// Shows `vars`, which has one for each cell. Arrays often share an index, such as the day, so it
    /// offers the orders that take all of them together: by their first index, and by their last.
    pub(crate) fn show_cells(&self, model: &mut Model, vars: &[IntVar]) -> Result<()> {
        let by_first = |cell: OutputCell<'_>| cell.place as f64 / cell.output.vars.len() as f64;
        let by_last = |cell: OutputCell<'_>| {
            let len = cell.output.dimensions.last().map_or(1, Dimension::len).max(1);
            (cell.place % len) as f64 / len as f64
        };
        for key in [by_first, by_last] {
            let mut keyed: Vec<(f64, IntVar)> =
                self.cells().map(key).zip(vars.iter().copied()).collect();
            keyed.sort_by(|a, b| a.0.total_cmp(&b.0));
            model.suggest_order(&Vec::from_iter(keyed.into_iter().map(|(_, var)| var)))?;
        }
        model.show_only(vars)
    }

    /// The number of solutions, within the limits of `manager`. An objective is ignored.
    pub fn count(&self, manager: &Manager) -> Result<BigUint> {
        let mut model = self.model_within(manager);
        self.check_bounded(&model)?;
        self.show_cells(&mut model, &self.cell_vars())?;
        model.count()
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
