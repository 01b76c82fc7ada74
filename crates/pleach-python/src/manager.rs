//! Managers.

use pleach::Values;
use pleach::formats::{Archive, Input, Names};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyRange, PySet, PyString};

use crate::calls::{long, quick};
use crate::diagram::wrap;
use crate::errors::{Fault, Result, misuse};
use crate::mtdd::Mtdd;
use crate::variable::{Var, var_named, var_of, vars_of};
use crate::{Arg, Class, Dict, Made, Object};

/// The value of a keyword that takes a whole number. `wanted` says what it must be.
fn amount(given: Option<&Bound<'_, PyAny>>, wanted: &str) -> PyResult<Option<usize>> {
    let Some(value) = given else { return Ok(None) };
    value.extract().map_err(|error: PyErr| {
        let cause = format!("{wanted}, but found {value:?}");
        if error.is_instance_of::<PyTypeError>(value.py()) {
            PyTypeError::new_err(cause)
        } else {
            misuse(cause)
        }
    })
}

/// The threads and the bytes that the keywords of those names give.
pub(crate) fn limits_from(
    threads: Option<&Bound<'_, PyAny>>,
    memory_limit: Option<&Bound<'_, PyAny>>,
) -> PyResult<(Option<usize>, Option<usize>)> {
    Ok((
        amount(threads, "threads must be a whole number, such as 4")?,
        amount(memory_limit, "memory_limit must be a whole number of bytes, such as 2**30")?,
    ))
}

pub(crate) fn limited((threads, memory_limit): (Option<usize>, Option<usize>)) -> pleach::Manager {
    pleach::limits::spare_memory(memory_limit.unwrap_or(usize::MAX));
    let bytes = memory_limit.unwrap_or_else(pleach::limits::default_memory_limit);
    pleach::Manager::builder().threads(threads.unwrap_or(0)).memory_limit(bytes).build()
}

/// Fails unless so many bytes fit in the memory limit.
#[pyfunction]
pub(crate) fn require_memory(bytes: usize, memory_limit: Option<&Arg<'_>>) -> PyResult<()> {
    let manager = limited(limits_from(None, memory_limit)?);
    manager.limits().memory().reserve(bytes).map_err(Fault::from)?;
    Ok(())
}

/// The variables by their indices.
pub(crate) fn declared(dd: &pleach::Manager) -> Vec<pleach::Var> {
    let mut vars = dd.variables();
    vars.sort_unstable();
    vars
}

pub(crate) fn archive_of(dd: &pleach::Manager) -> Result<Archive> {
    Ok(Archive::with_names_of(dd)?)
}

/// Numbers from the least, a set of numbers, or names.
fn values_of(given: &Arg<'_>) -> PyResult<Values> {
    if given.is_instance_of::<PyRange>() && given.getattr("step")?.eq(1)? {
        let (start, stop): (i64, i64) =
            (given.getattr("start")?.extract()?, given.getattr("stop")?.extract()?);
        if stop.saturating_sub(start) > 2 {
            return Ok(Values::Range(start, stop - 1));
        }
    }
    let items = given.try_iter()?.collect::<PyResult<Vec<_>>>()?;
    if let Ok(names) = items.iter().map(|item| item.extract()).collect::<PyResult<Vec<String>>>() {
        return Ok(Values::of_names(names));
    }
    let mut numbers: Vec<i64> = items.iter().map(|item| item.extract()).collect::<PyResult<_>>()?;
    if given.is_instance_of::<PySet>() {
        numbers.sort_unstable();
    } else if !numbers.is_sorted_by(|a, b| a < b) {
        return Err(misuse(
            "list each of `values` once, from the least: lists of costs and chances go by that order",
        ));
    }
    Ok(if numbers == [0, 1] { Values::Boolean } else { Values::of_numbers(numbers) })
}

type Limits = (Option<usize>, Option<usize>);

/// The limits, whether each variable has a name, and an archive with the order and the labels.
type Pickled = (Limits, Vec<bool>, Vec<u8>);

/// Holds diagrams and their variables. Only diagrams of one manager can be combined.
///
/// `threads` is by default all cores. `memory_limit` is in bytes, and by default three quarters of the memory.
#[pyclass(module = "pleach", frozen)]
pub(crate) struct Manager {
    pub(crate) dd: pleach::Manager,
    limits: Limits,
}

impl Manager {
    pub(crate) fn of(dd: &pleach::Manager) -> Self {
        Self { dd: dd.clone(), limits: (None, None) }
    }
}

#[pymethods]
impl Manager {
    #[new]
    #[pyo3(signature = (threads=None, memory_limit=None))]
    fn new(
        threads: Option<&Bound<'_, PyAny>>,
        memory_limit: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let limits = limits_from(threads, memory_limit)?;
        Ok(Self { dd: limited(limits), limits })
    }

    /// Declares a variable below all others.
    ///
    /// Its values are 0 to `size - 1`, and by default it is Boolean. In place of a size, `values` gives other numbers from the least, such as
    /// `range(1, 10)`, or names, such as `["day", "night"]`.
    #[pyo3(signature = (size=None, name=None, *, values=None))]
    fn add_var(
        this: &Bound<'_, Self>,
        size: Option<&Arg<'_>>,
        name: Option<String>,
        values: Option<&Arg<'_>>,
    ) -> PyResult<Var> {
        let size = amount(size, "size must be a number of values, and a name goes in `name=`")?;
        let size = size.map(u32::try_from).transpose()?;
        if size.is_some() && values.is_some() {
            return Err(misuse("give only one of `size` and `values`"));
        }
        let (dd, size, values) =
            (&this.get().dd, size.unwrap_or(2), values.map(values_of).transpose()?);
        let var = this.py().detach(|| match (name, values) {
            (None, None) => Ok(dd.add_vars(&[size])?[0]),
            (Some(name), None) => dd.add_named_var(&name, size),
            (name, Some(values)) => dd.add_var_with(
                &name.unwrap_or_else(|| format!("x{}", dd.variables().len())),
                values,
            ),
        });
        Ok(Var::new(this, var.map_err(Fault::from)?))
    }

    /// Declares one variable for each size, with the values 0 to `size - 1`.
    fn add_vars(this: &Bound<'_, Self>, sizes: Vec<u32>) -> Result<Vec<Var>> {
        let dd = &this.get().dd;
        Ok(Var::list(this, this.py().detach(|| dd.add_vars(&sizes))?))
    }

    /// Declares Boolean variables, given their number or a list of their names. Returns for each the BDD that is true when
    /// the variable is.
    fn bool_vars(this: &Bound<'_, Self>, count_or_names: &Arg<'_>) -> PyResult<Vec<Object>> {
        let (py, dd) = (this.py(), &this.get().dd);
        let declared = if count_or_names.is_instance_of::<PyString>()
            || count_or_names.try_iter().is_err()
        {
            let count =
                amount(Some(count_or_names), "expected a count of 0 or more, or a list of names")?;
            py.detach(|| dd.bool_vars(count.unwrap_or(0)))
        } else {
            let (names, mut met): (Vec<String>, _) =
                (count_or_names.extract()?, std::collections::HashSet::new());
            if let Some(name) =
                names.iter().find(|&name| !met.insert(name) || dd.var_named(name).is_some())
            {
                return Err(misuse(format!("there is a variable named {name:?} already")));
            }
            py.detach(|| names.iter().map(|name| Ok(dd.named_bool_var(name)?.1)).collect())
        };
        declared.map_err(Fault::from)?.into_iter().map(|bdd| wrap(this, bdd)).collect()
    }

    /// The BDD that is always true, or always false.
    fn constant(this: &Bound<'_, Self>, value: bool) -> Made {
        wrap(this, this.get().dd.constant(value))
    }

    /// The variables in their present order, from the top level down.
    #[getter]
    fn variables(this: &Bound<'_, Self>) -> Vec<Var> {
        let dd = &this.get().dd;
        Var::list(this, this.py().detach(|| dd.variables()))
    }

    /// The variable that has this name.
    fn var(this: &Bound<'_, Self>, name: &str) -> PyResult<Var> {
        let dd = &this.get().dd;
        Ok(Var::new(this, this.py().detach(|| var_named(dd, name))?))
    }

    /// A diagram's solution, which is a list, as a dict from each variable's name to its value.
    fn by_name<'py>(&self, py: Python<'py>, solution: Vec<Object>) -> PyResult<Dict<'py>> {
        let archive = py.detach(|| archive_of(&self.dd))?;
        let (vars, named) = (archive.variables(), PyDict::new(py));
        if solution.len() != vars.len() {
            return Err(misuse(format!(
                "expected {} values, found {}",
                vars.len(),
                solution.len()
            )));
        }
        let names = archive.names().labels().iter().map(|label| label.name.clone());
        for (var, name) in vars.iter().zip(pleach::formats::distinct(names.collect())) {
            named.set_item(name, &solution[var.index()])?;
        }
        Ok(named)
    }

    fn _variable(this: &Bound<'_, Self>, variable: &Arg<'_>) -> PyResult<Var> {
        Ok(Var::new(this, var_of(&this.get().dd, variable)?))
    }

    fn _var_at(this: &Bound<'_, Self>, index: usize) -> PyResult<Var> {
        let var = declared(&this.get().dd).get(index).copied();
        Ok(Var::new(this, var.ok_or_else(|| misuse("the pickle's manager lacks its variable"))?))
    }

    /// Puts all variables in this order, from the top. Every diagram keeps its meaning.
    fn reorder(&self, variables: &Arg<'_>) -> PyResult<()> {
        let vars = vars_of(&self.dd, variables)?;
        long(variables.py(), None, || Ok(self.dd.reorder(&vars)?))
    }

    /// Looks for an order of the variables that needs fewer nodes, by moving each in turn to its best level.
    fn sift(&self, py: Python<'_>) -> PyResult<()> {
        long(py, None, || Ok(self.dd.sift()?))
    }

    /// Sets whether the manager sifts by itself as its diagrams grow. At first it does not.
    fn set_auto_reorder(&self, py: Python<'_>, is_on: bool) {
        py.detach(|| self.dd.set_auto_reorder(is_on));
    }

    /// A diagram of this manager that `Diagram.to_bytes` gave.
    fn _load(this: &Bound<'_, Self>, bytes: &[u8]) -> Made {
        let dd = &this.get().dd;
        let (set, numeric) = quick(this.py(), || {
            let archive = Archive::load(Input::new("the pickle", bytes), dd)?;
            let vars = archive.manager().variables();
            let pairs = Vec::from_iter(vars.into_iter().map(|var| (var, var)));
            let set = archive.roots().first().map(|(_, root)| root.copy_to(dd, &pairs));
            let numeric = archive.mtdds().first().map(|(_, root)| root.copy_to(dd, &pairs));
            Ok((set.transpose()?, numeric.transpose()?))
        })?;
        match (set, numeric) {
            (Some(root), _) => wrap(this, root),
            (_, Some(root)) => Ok(Py::new(this.py(), Mtdd::new(this, root))?.into_any()),
            _ => Err(misuse("the pickle has no diagram")),
        }
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, Pickled)> {
        let Self { dd, limits } = this.get();
        let pickled = quick(this.py(), || {
            let has_names = declared(dd).into_iter().map(|var| dd.name_of(var).is_some());
            let mut saved = Vec::new();
            let root = (String::new(), dd.constant(true).into());
            archive_of(dd)?.with_roots([root])?.save(&mut saved)?;
            Ok((*limits, has_names.collect(), saved))
        })?;
        Ok((this.get_type().getattr("_restore")?, pickled))
    }

    #[classmethod]
    fn _restore(
        class: &Class<'_>,
        limits: Limits,
        has_names: Vec<bool>,
        saved: &[u8],
    ) -> PyResult<Self> {
        let dd = quick(class.py(), || {
            let archive = Archive::load(Input::new("the pickle", saved), &limited(limits))?;
            let labels =
                archive.variables().iter().copied().zip(archive.names().labels().iter().cloned());
            let (vars, labels): (Vec<_>, Vec<_>) =
                labels.filter(|(var, _)| has_names[var.index()]).unzip();
            archive.manager().set_names(&vars, Names::from_iter(labels).into());
            Ok(archive.manager().clone())
        })?;
        Ok(Self { dd, limits })
    }

    fn __repr__(&self) -> String {
        format!("<Manager of {} variables>", self.dd.variables().len())
    }
}
