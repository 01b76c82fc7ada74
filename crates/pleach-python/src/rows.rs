//! Iterators over a diagram's solutions and cubes.

use pleach::Values;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::calls::Stream;
use crate::errors::Result;
use crate::manager::{Manager, declared};
use crate::variable::{Var, value_object};
use crate::{Dict, Made, Object};

/// The values of each variable, by its index.
pub(crate) fn all_values(py: Python<'_>, dd: &pleach::Manager) -> Vec<Values> {
    py.detach(|| declared(dd).into_iter().map(|var| dd.values_of(var)).collect())
}

/// The list of the values in these slots.
pub(crate) fn row_object(py: Python<'_>, values: &[Values], slots: &[u32]) -> Made {
    let row = values.iter().zip(slots).map(|(values, &slot)| value_object(py, values, slot));
    row.collect::<PyResult<Vec<_>>>()?.into_py_any(py)
}

/// A solution, after its cost if it has one.
type Row = (Option<f64>, Vec<u32>);

/// An iterator over solutions.
#[pyclass(module = "pleach._native")]
pub(crate) struct Rows {
    found: Stream<Row>,
    values: Vec<Values>,
}

impl Rows {
    pub(crate) fn new(
        py: Python<'_>,
        dd: &pleach::Manager,
        found: impl Iterator<Item = Result<Row>> + Send + 'static,
    ) -> Self {
        Self { found: Stream::new(found), values: all_values(py, dd) }
    }
}

#[pymethods]
impl Rows {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Object>> {
        let Some((cost, slots)) = self.found.next(py)? else { return Ok(None) };
        let row = row_object(py, &self.values, &slots)?;
        Ok(Some(if let Some(cost) = cost { (cost, row).into_py_any(py)? } else { row }))
    }
}

/// An iterator over cubes.
#[pyclass(module = "pleach._native")]
pub(crate) struct Cubes {
    pub(crate) cubes: pleach::Cubes,
    pub(crate) manager: Py<Manager>,
}

#[pymethods]
impl Cubes {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Dict<'py>>> {
        py.check_signals()?;
        let Some(literals) = self.cubes.next() else { return Ok(None) };
        let (manager, cube) = (self.manager.bind(py), PyDict::new(py));
        for (var, slot) in literals {
            cube.set_item(
                Var::new(manager, var),
                value_object(py, &manager.get().dd.values_of(var), slot)?,
            )?;
        }
        Ok(Some(cube))
    }
}
