//! Variables, and their values as their source has them.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::{DefaultHasher, Hash, Hasher};

use pleach::Values;
use pleach::formats::Label;
use pleach::problem::Value;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyRange, PyString};

use crate::diagram::{Diagram, on_any};
use crate::errors::{Fault, misuse, unknown_name};
use crate::manager::{Manager, archive_of, declared};
use crate::{Arg, Dict, Made, Object};

/// A variable of a manager.
///
/// Wherever a variable is wanted, its name will do, and so will the BDD that `Manager.bool_vars` gave for it.
#[pyclass(module = "pleach", frozen)]
pub(crate) struct Var {
    pub(crate) var: pleach::Var,
    manager: Py<Manager>,
}

impl Var {
    pub(crate) fn new(manager: &Bound<'_, Manager>, var: pleach::Var) -> Self {
        Self { var, manager: manager.clone().unbind() }
    }

    pub(crate) fn list(manager: &Bound<'_, Manager>, vars: Vec<pleach::Var>) -> Vec<Self> {
        vars.into_iter().map(|var| Self::new(manager, var)).collect()
    }
}

#[pymethods]
impl Var {
    /// Its place among the manager's variables, in the order of declaration.
    #[getter]
    fn index(&self) -> usize {
        self.var.index()
    }

    /// The number of its values.
    #[getter]
    fn size(&self) -> u32 {
        self.var.size()
    }

    /// Its name. A variable that was declared without one is `x0`, `x1` and so on, by its index.
    #[getter]
    fn name(&self, py: Python<'_>) -> String {
        py.detach(|| self.manager.get().dd.label_or_default(self.var).name)
    }

    /// Its values, in order. They are 0 to `size - 1`, unless it was declared with others or came from a source.
    #[getter]
    fn values(&self, py: Python<'_>) -> Made {
        let values = py.detach(|| self.manager.get().dd.values_of(self.var));
        if let Values::Boolean | Values::Range(..) = values {
            let first = i128::from(values.number(0));
            let range = py.get_type::<PyRange>().call1((first, first + i128::from(self.size())))?;
            return Ok(range.unbind());
        }
        let listed = (0..self.size()).map(|slot| value_object(py, &values, slot));
        listed.collect::<PyResult<Vec<_>>>()?.into_py_any(py)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.var == other.var
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.var.hash(&mut hasher);
        hasher.finish()
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        format!("<Var {}>", self.name(py).escape_debug())
    }

    fn __reduce__(&self, py: Python<'_>) -> PyResult<(Object, (usize,))> {
        Ok((self.manager.getattr(py, "_var_at")?, (self.index(),)))
    }
}

pub(crate) fn var_named(dd: &pleach::Manager, name: &str) -> PyResult<pleach::Var> {
    if let Ok((var, _)) = dd.find_named(name) {
        return Ok(var);
    }
    // This one has the variables that were declared without names too.
    let archive = archive_of(dd)?;
    Ok(archive.variables()[archive.names().find(name).map_err(unknown_name)?])
}

/// A `Var`, a name, or the diagram in `dd` that says of a variable that it is 1, such as those of `bool_vars`.
pub(crate) fn var_of(dd: &pleach::Manager, object: &Arg<'_>) -> PyResult<pleach::Var> {
    if let Ok(var) = object.cast::<Var>() {
        return Ok(var.get().var);
    } else if let Ok(name) = object.extract::<String>() {
        return object.py().detach(|| var_named(dd, &name));
    }
    let Ok(diagram) = object.cast::<Diagram>() else {
        let found = object.get_type().name()?;
        return Err(PyTypeError::new_err(format!(
            "expected a variable or its name, found {found}"
        )));
    };
    let root = &diagram.get().root;
    let var = object.py().detach(|| on_any!(root, root => {
        root.top_var().filter(|&var| pleach::Diagram::literal(dd, var, 1).is_ok_and(|literal| literal == *root))
    }));
    let cause = "expected a variable, or the diagram in this manager that says it is 1";
    var.ok_or_else(|| misuse(cause))
}

/// Several variables, or one.
pub(crate) fn vars_of(dd: &pleach::Manager, items: &Arg<'_>) -> PyResult<Vec<pleach::Var>> {
    if items.is_instance_of::<PyString>()
        || items.is_instance_of::<Var>()
        || items.is_instance_of::<Diagram>()
    {
        return Ok(vec![var_of(dd, items)?]);
    }
    items.try_iter()?.map(|item| var_of(dd, &item?)).collect()
}

/// Each key with its value. The keys are variables of `from`, and the values are variables of `to`.
pub(crate) fn pairs_of(
    from: &pleach::Manager,
    to: &pleach::Manager,
    pairs: &Dict<'_>,
) -> PyResult<Vec<(pleach::Var, pleach::Var)>> {
    let pair = |(old, new): (Arg<'_>, Arg<'_>)| {
        let (old, new) = (var_of(from, &old)?, var_of(to, &new)?);
        pairs
            .py()
            .detach(|| check_same_values(&from.label_or_default(old), &to.label_or_default(new)))?;
        Ok((old, new))
    };
    pairs.iter().map(pair).collect()
}

/// The variable of `to` for each of `vars` and each key of `pairs`: the one that `pairs` gives, or else its namesake.
pub(crate) fn partners_of(
    from: &pleach::Manager,
    to: &Bound<'_, Manager>,
    pairs: Option<&Dict<'_>>,
    vars: Vec<pleach::Var>,
) -> PyResult<Vec<(pleach::Var, pleach::Var)>> {
    let (py, to) = (to.py(), &to.get().dd);
    let given = pairs.map_or(Ok(Vec::new()), |pairs| pairs_of(from, to, pairs))?;
    let mut partners: HashMap<_, _> = given.into_iter().collect();
    let targets = py.detach(|| archive_of(to))?;
    for var in vars {
        if let Entry::Vacant(partner) = partners.entry(var) {
            let label = from.label_or_default(var);
            let place = targets.names().find(&label.name).map_err(Fault::from)?;
            check_same_values(&label, &targets.names().labels()[place])?;
            partner.insert(targets.variables()[place]);
        }
    }
    Ok(Vec::from_iter(partners))
}

/// A few values, for a message.
fn first_values(label: &Label) -> String {
    let shown = label.values.size().min(8);
    let texts = Vec::from_iter(
        (0..shown as u32).map(|slot| label.values.text(slot).escape_debug().to_string()),
    );
    format!("[{}{}]", texts.join(", "), if shown < label.values.size() { ", …" } else { "" })
}

/// One variable can take the place of another only if no value changes its meaning.
fn check_same_values(old: &Label, new: &Label) -> PyResult<()> {
    let is_same = match (&old.values, &new.values) {
        (Values::Boolean, Values::Range(0, 1)) | (Values::Range(0, 1), Values::Boolean) => true,
        (old, new) => old == new,
    };
    let cause = || {
        let ([old_values, new_values], old, new) =
            ([old, new].map(first_values), &old.name, &new.name);
        misuse(format!("{old:?} and {new:?} have different values: {old_values} and {new_values}"))
    };
    is_same.then_some(()).ok_or_else(cause)
}

/// A number, or the text of a value that has a name. A Boolean is 0 or 1.
pub(crate) fn value_object(py: Python<'_>, values: &Values, slot: u32) -> Made {
    match values.value(values.number(slot)) {
        Value::Name(name) => name.into_py_any(py),
        _ => values.number(slot).into_py_any(py),
    }
}

/// Where a value is among those of a variable.
pub(crate) fn slot_of(dd: &pleach::Manager, var: pleach::Var, value: &Arg<'_>) -> PyResult<u32> {
    let label = value.py().detach(|| dd.label_or_default(var));
    let text = match &label.values {
        Values::Named(_) => value.str()?.to_string(),
        _ => value.extract::<i128>()?.to_string(),
    };
    let slot = label.values.slot(label.number_named(&text).map_err(misuse)?);
    slot.ok_or_else(|| misuse(format!("{:?} has no value {text}", label.name)))
}

pub(crate) fn assignment_of(
    dd: &pleach::Manager,
    values: &Dict<'_>,
) -> PyResult<Vec<(pleach::Var, u32)>> {
    let pair = |(var, value): (Arg<'_>, Arg<'_>)| {
        let var = var_of(dd, &var)?;
        Ok((var, slot_of(dd, var, &value)?))
    };
    values.iter().map(pair).collect()
}

/// A value for each variable by its index, from a list like a solution or from a dict with every variable.
pub(crate) fn slots_of(dd: &pleach::Manager, values: &Arg<'_>) -> PyResult<Vec<u32>> {
    let vars = values.py().detach(|| declared(dd));
    if let Ok(given) = values.cast::<PyDict>() {
        let given: HashMap<_, _> = assignment_of(dd, given)?.into_iter().collect();
        let lacks =
            |var| misuse(format!("{:?} has been given no value", dd.label_or_default(var).name));
        return vars.iter().map(|var| given.get(var).copied().ok_or_else(|| lacks(*var))).collect();
    }
    let given: Vec<Arg<'_>> = values.extract()?;
    if given.len() != vars.len() {
        return Err(misuse(format!("expected {} values, found {}", vars.len(), given.len())));
    }
    vars.iter().zip(&given).map(|(&var, value)| slot_of(dd, var, value)).collect()
}
