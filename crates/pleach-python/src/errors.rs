//! Which exception stands for which error. The classes are in `errors.py`.

use pleach::{Error, ProblemError, Setting};
use pyo3::prelude::*;

mod classes {
    pyo3::import_exception!(pleach.errors, ExpressionError);
    pyo3::import_exception!(pleach.errors, LimitError);
    pyo3::import_exception!(pleach.errors, MemoryLimitError);
    pyo3::import_exception!(pleach.errors, ReadError);
    pyo3::import_exception!(pleach.errors, TimeLimitError);
    pyo3::import_exception!(pleach.errors, UnknownNameError);
    pyo3::import_exception!(pleach.errors, UsageError);
}

pub(crate) fn misuse(cause: impl ToString) -> PyErr {
    classes::UsageError::new_err(cause.to_string())
}

pub(crate) fn unknown_name(cause: impl ToString) -> PyErr {
    classes::UnknownNameError::new_err(cause.to_string())
}

pub(crate) fn bad_expression(cause: impl ToString) -> PyErr {
    classes::ExpressionError::new_err(cause.to_string())
}

/// An option as a keyword, with the value that Python takes for it.
fn keyword(setting: Setting, value: Option<&str>) -> String {
    let name = match setting {
        Setting::From => "source",
        Setting::To => "target",
        _ => setting.name(),
    };
    match value {
        None if setting.is_switch() => format!("`{name}=True`"),
        None => format!("`{name}`"),
        Some("yes") => format!("`{name}=True`"),
        Some("no") => format!("`{name}=False`"),
        Some(pair) if setting == Setting::Ends => format!("`{name}=({})`", pair.replace(',', ", ")),
        Some(value) => format!("`{name}={value:?}`"),
    }
}

/// Any error of the library, on its way to Python.
pub(crate) struct Fault(pub(crate) ProblemError);

pub(crate) type Result<T = (), E = Fault> = std::result::Result<T, E>;

impl<E: Into<ProblemError>> From<E> for Fault {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl Fault {
    /// The engine knows the variables of `dd` only by their indices. This puts in the names of those that have one.
    pub(crate) fn with_names(self, dd: &pleach::Manager) -> Self {
        let Self(ProblemError::Engine(Error::InvalidArgument(text))) = &self else { return self };
        let (mut parts, vars) = (text.split("variable "), crate::manager::declared(dd));
        let mut named = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let rest = part.trim_start_matches(|digit: char| digit.is_ascii_digit());
            let var = part[..part.len() - rest.len()]
                .parse()
                .ok()
                .and_then(|index: usize| vars.get(index));
            named += &match var.and_then(|&var| dd.name_of(var)) {
                Some(name) => format!("{name:?}{rest}"),
                None => format!("variable {part}"),
            };
        }
        Error::InvalidArgument(named).into()
    }
}

impl From<Fault> for PyErr {
    fn from(Fault(error): Fault) -> Self {
        let text = error.message().worded(keyword);
        match error {
            ProblemError::Engine(Error::MemoryLimit { .. } | Error::OutOfMemory) => {
                classes::MemoryLimitError::new_err(text)
            }
            ProblemError::Engine(Error::Stopped(_)) => classes::TimeLimitError::new_err(text),
            _ if error.is_limit() => classes::LimitError::new_err(text),
            ProblemError::Read(error) => classes::ReadError::new_err((text, error.line())),
            ProblemError::Flatten(_) => classes::ReadError::new_err(text),
            ProblemError::UnknownName { .. } | ProblemError::UnknownSource(_) => {
                classes::UnknownNameError::new_err(text)
            }
            ProblemError::Expression(_) => classes::ExpressionError::new_err(text),
            _ => misuse(text),
        }
    }
}
