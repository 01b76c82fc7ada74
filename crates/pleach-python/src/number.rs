//! Python's numbers as leaves, and back.

use pleach::{BigInt, Number};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyFloat;

use crate::errors::Fault;
use crate::{Arg, Made};

/// An `int`, a `Fraction` and a `Decimal` are exact. So are their like in other packages. Any other real number is a double.
pub(crate) fn number_of(object: &Arg<'_>) -> PyResult<Number> {
    let py = object.py();
    let is_a = |module: &str, class: &str| object.is_instance(&py.import(module)?.getattr(class)?);
    if let Ok(float) = object.cast::<PyFloat>() {
        return Ok(float.value().into());
    } else if let Ok(small) = object.extract::<i64>() {
        return Ok(small.into());
    }
    let (numerator, denominator): (BigInt, BigInt) = if is_a("numbers", "Rational")? {
        (object.getattr("numerator")?.extract()?, object.getattr("denominator")?.extract()?)
    } else if is_a("decimal", "Decimal")? {
        object.call_method0("as_integer_ratio")?.extract()?
    } else if is_a("numbers", "Real")? {
        return Ok(object.extract::<f64>()?.into());
    } else {
        let found = object.get_type().fully_qualified_name()?;
        return Err(PyTypeError::new_err(format!("expected a number, found {found}")));
    };
    Ok(Number::fraction(numerator, denominator).map_err(Fault::from)?)
}

/// An `int`, a `Fraction` or a `float`.
pub(crate) fn number_object(py: Python<'_>, number: &Number) -> Made {
    if let Some(small) = number.to_i64() {
        return small.into_py_any(py);
    } else if !number.is_exact() {
        return number.to_f64().into_py_any(py);
    }
    let fraction = number.to_fraction().expect("an exact number is a fraction");
    if fraction.is_integer() {
        return fraction.numer().into_py_any(py);
    }
    Ok(py.import("fractions")?.getattr("Fraction")?.call1(fraction.into_raw())?.unbind())
}
