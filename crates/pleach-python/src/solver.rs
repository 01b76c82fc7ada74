//! `Solver` with its variables as numbers. `solver.py` gives it its manners.

use std::sync::{Mutex, PoisonError};

use pleach::solver::{IntVar, Reason};
use pyo3::prelude::*;

use crate::calls::long;
use crate::model::Model;

/// The names of constraints, and choices: each a variable, a value, and whether that was assigned.
type PlainReason = (Vec<String>, Vec<(usize, i64, bool)>);

fn plain(reason: Reason) -> PlainReason {
    let choices =
        reason.choices.iter().map(|choice| (choice.var.index(), choice.value, choice.is_taken));
    (reason.constraints, choices.collect())
}

#[pyclass(module = "pleach._native")]
pub(crate) struct Solver {
    /// The mutex is never locked. It only makes the solver `Sync`, as a Python class must be.
    solver: Mutex<pleach::solver::Solver>,
    vars: Vec<IntVar>,
}

impl Solver {
    fn run<T: Send>(
        &mut self,
        py: Python<'_>,
        seconds: Option<f64>,
        call: impl FnOnce(&mut pleach::solver::Solver, &[IntVar]) -> pleach::Result<T> + Send,
    ) -> PyResult<T> {
        let solver = self.solver.get_mut().unwrap_or_else(PoisonError::into_inner);
        long(py, seconds, || Ok(call(solver, &self.vars)?))
    }
}

#[pymethods]
impl Solver {
    #[new]
    fn new(py: Python<'_>, model: &Model) -> PyResult<Self> {
        let solver = long(py, None, || Ok(model.model.solver()?))?;
        Ok(Self { solver: solver.into(), vars: model.vars.clone() })
    }

    /// Makes a choice that one `undo` takes back. A call that fails makes none.
    fn choose(&mut self, py: Python<'_>, var: usize, value: i64, is_taken: bool) -> PyResult<()> {
        let (solver, var) =
            (self.solver.get_mut().unwrap_or_else(PoisonError::into_inner), self.vars[var]);
        let chosen = py.detach(|| {
            solver.push()?;
            if is_taken { solver.assign(var, value) } else { solver.exclude(var, value) }
        });
        Ok(chosen.map_err(crate::errors::Fault::from)?)
    }

    fn undo(&mut self) {
        self.solver.get_mut().unwrap_or_else(PoisonError::into_inner).pop();
    }

    fn propagate(&mut self, py: Python<'_>) -> PyResult<bool> {
        self.run(py, None, |solver, _| solver.propagate())
    }

    fn domain(&mut self, py: Python<'_>, var: usize) -> PyResult<Vec<i64>> {
        self.run(py, None, |solver, vars| solver.domain(vars[var]))
    }

    fn bounds(&mut self, py: Python<'_>, var: usize) -> PyResult<Option<(i64, i64)>> {
        self.run(py, None, |solver, vars| solver.bounds(vars[var]))
    }

    fn solve(&mut self, py: Python<'_>, seconds: Option<f64>) -> PyResult<Option<Vec<i64>>> {
        self.run(py, seconds, |solver, _| Ok(solver.solve()?.map(|found| found.values().to_vec())))
    }

    fn why_not(
        &mut self,
        py: Python<'_>,
        var: usize,
        value: i64,
        seconds: Option<f64>,
    ) -> PyResult<Option<PlainReason>> {
        self.run(py, seconds, |solver, vars| Ok(solver.why_not(vars[var], value)?.map(plain)))
    }

    fn why_unsolvable(
        &mut self,
        py: Python<'_>,
        seconds: Option<f64>,
    ) -> PyResult<Option<PlainReason>> {
        self.run(py, seconds, |solver, _| Ok(solver.why_unsolvable()?.map(plain)))
    }
}
