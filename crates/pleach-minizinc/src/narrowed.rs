//! A model in its declared names: narrowing it, and counting it with no diagram.

use pleach_core::{BigUint, Manager, Mdd, Result, Var};
use pleach_formats::{Archive, Label, Values};

use crate::flat::{FlatZinc, OutputCell, name_in};

/// The most values that a diagram's variable may have for a cell.
pub(crate) const MOST_VALUES: u64 = 1 << 16;

/// A cell's declared bounds, or if those are too far apart, the ones that flattening has left it.
fn declared_bounds(flat: &FlatZinc, cell: OutputCell<'_>) -> Result<Option<(i64, i64)>> {
    let declared = flat.declared_domain(cell)?.bounds();
    let is_narrow = |(first, last): &(i64, i64)| last.abs_diff(*first) < MOST_VALUES;
    Ok(declared.filter(is_narrow).or(flat.model.domain(cell.var)?.bounds()))
}

/// The output cells with their declared ranges, as an archive with no diagram, unless one has no value or too
/// many. `manager` must be new.
pub fn declared_names(flat: &FlatZinc, manager: &Manager) -> Result<Option<Archive>> {
    let mut labels = Vec::new();
    for cell in flat.cells() {
        let Some((first, last)) = declared_bounds(flat, cell)?
            .filter(|(first, last)| last.abs_diff(*first) < MOST_VALUES)
        else {
            return Ok(None);
        };
        let values = match &cell.output.values {
            _ if cell.output.is_boolean => Values::Boolean,
            None => Values::From(first),
            names => Values::Named((first..=last).map(|value| name_in(names, value)).collect()),
        };
        let var = manager.add_vars(&[last.abs_diff(first) as u32 + 1])?[0];
        labels.push(Label::new(var, cell.name(), values));
    }
    Archive::with_labels(manager, labels).map(Some)
}

/// The number that a cell's first value in [`declared_names`] stands for.
fn first_value(flat: &FlatZinc, cell: OutputCell<'_>) -> Result<i64> {
    Ok(declared_bounds(flat, cell)?.map_or(0, |bounds| bounds.0))
}

/// The model with a further constraint, which is in the terms of [`declared_names`].
pub fn satisfying(flat: &FlatZinc, condition: &Mdd) -> Result<FlatZinc> {
    let (mut narrowed, cells, mut pairs) = (flat.clone(), Vec::from_iter(flat.cells()), Vec::new());
    for var in condition.support()? {
        let cell = cells[var.index()];
        pairs.push((var, cell.var - first_value(flat, cell)?));
    }
    narrowed.model.set_limits_of(condition.manager());
    narrowed.model.post(condition, pairs)?;
    Ok(narrowed)
}

/// The model with the assumed values, which are in the terms of [`declared_names`]. It keeps its objective only
/// if it `is_to_be_best`.
pub fn assuming(flat: &FlatZinc, assumed: &[(Var, u32)], is_to_be_best: bool) -> Result<FlatZinc> {
    let (mut narrowed, cells) = (flat.clone(), Vec::from_iter(flat.cells()));
    for &(var, value) in assumed {
        let cell = &cells[var.index()];
        narrowed.model.restrict(cell.var, first_value(flat, *cell)? + i64::from(value))?;
    }
    narrowed.goal = flat.goal.filter(|_| is_to_be_best);
    Ok(narrowed)
}

/// The number of solutions that have the assumed values, over the `kept` variables if those are given. Both are in
/// the terms of [`declared_names`].
pub fn count_narrowed(
    flat: &FlatZinc,
    manager: &Manager,
    assumed: &[(Var, u32)],
    kept: Option<&[Var]>,
) -> Result<BigUint> {
    flat.check_bounded(&flat.model_within(manager))?;
    let (mut model, cells) =
        (assuming(flat, assumed, false)?.model_within(manager), Vec::from_iter(flat.cells()));
    flat.show_cells(&mut model, &flat.cell_vars())?;
    if let Some(kept) = kept {
        model.show_only(&Vec::from_iter(kept.iter().map(|var| cells[var.index()].var)))?;
    }
    model.count()
}

/// The name of each output cell.
pub fn cell_names(flat: &FlatZinc) -> Vec<String> {
    flat.cells().map(|cell| cell.name()).collect()
}
