//! The module `pleach._native`. The package around it is in `python/pleach`.
#![cfg(feature = "extension")]

mod calls;
mod diagram;
mod dp;
mod errors;
mod kinds;
mod manager;
mod model;
mod mtdd;
mod number;
mod options;
mod problem;
mod reports;
mod rows;
mod solver;
mod spec;
mod states;
mod variable;

use pyo3::prelude::*;

type Arg<'py> = Bound<'py, PyAny>;
type Class<'py> = Bound<'py, pyo3::types::PyType>;
type Dict<'py> = Bound<'py, pyo3::types::PyDict>;
type Object = Py<PyAny>;
/// A new Python object, or an exception.
type Made = PyResult<Object>;

#[pyfunction]
fn distinct(names: Vec<String>) -> Vec<String> {
    pleach::formats::distinct(names)
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<manager::Manager>()?;
    module.add_class::<variable::Var>()?;
    module.add_class::<diagram::Diagram>()?;
    module.add_class::<kinds::Bdd>()?;
    module.add_class::<kinds::Zdd>()?;
    module.add_class::<kinds::Mdd>()?;
    module.add_class::<mtdd::Mtdd>()?;
    module.add_class::<model::Model>()?;
    module.add_class::<solver::Solver>()?;
    module.add_function(wrap_pyfunction!(diagram::draw, module)?)?;
    module.add_function(wrap_pyfunction!(distinct, module)?)?;
    module.add_function(wrap_pyfunction!(manager::require_memory, module)?)?;
    module.add_class::<dp::Program>()?;
    module.add_class::<dp::Near>()?;
    module.add_class::<dp::Paths>()?;
    module.add_class::<states::System>()?;
    module.add_class::<states::States>()?;
    module.add_class::<problem::Problem>()?;
    module.add_class::<problem::Solutions>()
}
