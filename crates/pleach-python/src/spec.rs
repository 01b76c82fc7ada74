//! A spec that is written in Python.

use std::sync::OnceLock;

use pleach::kind::Kind;
use pleach::{Diagram, Manager, Spec, Step, Values, Var};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::Arg;
use crate::errors::Result;
use crate::variable::{value_object, vars_of};

/// A state is the number of a Python object. Equal objects have one number.
struct PythonSpec {
    vars: Vec<Var>,
    values: Vec<Values>,
    child: Py<PyAny>,
    states: Py<PyList>,
    numbers: Py<PyDict>,
    /// The first exception, after which every step rejects.
    raised: OnceLock<PyErr>,
}

impl PythonSpec {
    fn step(
        &self,
        py: Python<'_>,
        position: usize,
        state: u64,
        value: u32,
    ) -> PyResult<Option<u64>> {
        py.check_signals()?;
        let (states, numbers) = (self.states.bind(py), self.numbers.bind(py));
        let value = value_object(py, &self.values[position], value)?;
        let child =
            self.child.bind(py).call1((position, states.get_item(state as usize)?, value))?;
        if child.is_none() {
            return Ok(None);
        } else if let Some(number) = numbers.get_item(&child)? {
            return number.extract().map(Some);
        }
        let number = states.len();
        states.append(&child)?;
        numbers.set_item(child, number)?;
        Ok(Some(number as u64))
    }
}

impl Spec for PythonSpec {
    type State = u64;

    fn variables(&self) -> &[Var] {
        &self.vars
    }

    fn root(&self) -> u64 {
        0
    }

    fn child(&self, position: usize, state: &mut u64, value: u32) -> Step {
        if self.raised.get().is_some() {
            return Step::Reject;
        }
        let stepped = Python::attach(|py| self.step(py, position, *state, value));
        let stepped = stepped.map_err(|error| self.raised.get_or_init(|| error));
        let Ok(Some(child)) = stepped else { return Step::Reject };
        *state = child;
        Step::Next
    }
}

pub(crate) fn build<K: Kind>(manager: &Manager, spec: &Arg<'_>) -> PyResult<Diagram<K>> {
    let py = spec.py();
    let vars = vars_of(manager, &spec.getattr("variables")?)?;
    let walk = PythonSpec {
        values: vars.iter().map(|&var| manager.values_of(var)).collect(),
        vars,
        child: spec.getattr("child")?.unbind(),
        states: PyList::new(py, [spec.call_method0("root")?])?.unbind(),
        numbers: PyDict::new(py).unbind(),
        raised: OnceLock::new(),
    };
    // The walk has a manager of its own, so `child` runs on the caller's thread, and may use diagrams.
    let walker =
        Manager::builder().threads(1).memory_limit(manager.limits().memory().limit()).build();
    let built = py.detach(|| -> Result<Diagram<K>> {
        let mut vars = manager.variables();
        let pairs = Vec::from_iter(vars.iter().map(|&var| (var, var)));
        vars.sort_unstable();
        walker.add_vars(&Vec::from_iter(vars.iter().map(|var| var.size())))?;
        walker.reorder(&manager.variables())?;
        Ok(Diagram::<K>::build(&walker, &walk)?.copy_to(manager, &pairs)?)
    });
    walk.raised.into_inner().map_or_else(|| Ok(built?), Err)
}
