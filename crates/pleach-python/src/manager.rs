//! Managers and their variables.

use pleach::formats::{Archive, Input, Label, Names, Values};
use pyo3::prelude::*;

use crate::calls::{long, quick};
use crate::diagram::{Diagram, on_any, wrap};
use crate::errors::{Fault, Result, misuse};
use crate::{Arg, Class, Made, Object};

/// A variable of a manager, whose values are 0 to `size - 1`.
#[pyclass(module = "pleach", frozen, eq, hash, from_py_object)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Var(pub(crate) pleach::Var);

#[pymethods]
impl Var {
    /// Its place among the manager's variables, in the order of declaration.
    #[getter]
    fn index(&self) -> usize {
        self.0.index()
    }

    /// The number of its values.
    #[getter]
    fn size(&self) -> u32 {
        self.0.size()
    }

    fn __repr__(&self) -> String {
        format!("<Var {} of {} values>", self.0.index(), self.0.size())
    }

    #[classmethod]
    fn _restore(_class: &Class<'_>, index: usize, size: u32) -> Self {
        Self(pleach::Var::list(vec![size; index + 1])[index])
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (usize, u32))> {
        Ok((this.get_type().getattr("_restore")?, (this.get().index(), this.get().size())))
    }
}

/// A `Var`, or the diagram in `dd` that says of one that it is 1, such as those of `bool_vars`.
pub(crate) fn var_of(dd: &pleach::Manager, object: &Arg<'_>) -> PyResult<pleach::Var> {
    let Ok(diagram) = object.cast::<Diagram>() else { return Ok(object.cast::<Var>()?.get().0) };
    let root = &diagram.get().root;
    let var = object.py().detach(|| on_any!(root, root => {
        root.top_var().filter(|&var| pleach::Diagram::literal(dd, var, 1).is_ok_and(|literal| literal == *root))
    }));
    let cause = "expected a variable, or the diagram in this manager that says it is 1";
    var.ok_or_else(|| misuse(cause))
}

pub(crate) fn vars_of(dd: &pleach::Manager, items: &Arg<'_>) -> PyResult<Vec<pleach::Var>> {
    items.try_iter()?.map(|item| var_of(dd, &item?)).collect()
}

pub(crate) fn limited(threads: Option<usize>, memory_limit: Option<usize>) -> pleach::Manager {
    pleach::limits::spare_memory(memory_limit.unwrap_or(usize::MAX));
    let bytes = memory_limit.unwrap_or_else(pleach::limits::default_memory_limit);
    pleach::Manager::builder().threads(threads.unwrap_or(0)).memory_limit(bytes).build()
}

/// Each variable's name and size, as they were declared.
type Declared = Vec<(Option<String>, u32)>;
type Limits = (Option<usize>, Option<usize>);
/// The bytes are an archive with the order and the labels.
type Pickled = (Limits, Declared, Vec<u8>);

/// Holds diagrams and their variables. `memory_limit` is in bytes, and by default most of what there is.
/// `threads` is all cores by default.
#[pyclass(module = "pleach", frozen)]
pub(crate) struct Manager {
    pub(crate) dd: pleach::Manager,
    limits: Limits,
    /// The names of the source that it was compiled from, or of its pickle.
    labels: Vec<(pleach::Var, Label)>,
}

fn labels_of(archive: &Archive) -> Vec<(pleach::Var, Label)> {
    archive.variables().iter().copied().zip(archive.names().labels().iter().cloned()).collect()
}

impl Manager {
    pub(crate) fn of_archive(archive: &Archive) -> Self {
        let labels = if archive.encoding().is_some() { Vec::new() } else { labels_of(archive) };
        Self { dd: archive.manager().clone(), limits: (None, None), labels }
    }

    pub(crate) fn declared(&self) -> Vec<pleach::Var> {
        let mut vars = self.dd.variables();
        vars.sort_unstable();
        vars
    }

    /// With no diagram yet.
    pub(crate) fn archive(&self) -> Result<Archive> {
        let mut labels = self.labels.clone();
        for var in self.declared().into_iter().skip(labels.len()) {
            let name = self.dd.name_of(var).unwrap_or_else(|| format!("x{}", var.index()));
            labels.push((var, Label::new(name, Values::of_size(var.size()))));
        }
        let (vars, names): (Vec<_>, Vec<_>) = labels.into_iter().unzip();
        Ok(Archive::named(&self.dd, &vars, Names::from_iter(names))?)
    }
}

#[pymethods]
impl Manager {
    #[new]
    #[pyo3(signature = (threads=None, memory_limit=None))]
    fn new(threads: Option<usize>, memory_limit: Option<usize>) -> Self {
        let dd = limited(threads, memory_limit);
        Self { dd, limits: (threads, memory_limit), labels: Vec::new() }
    }

    /// Declares a variable with the values 0 to `size - 1`.
    #[pyo3(signature = (size=2, name=None))]
    fn add_var(&self, py: Python<'_>, size: u32, name: Option<&str>) -> Result<Var> {
        py.detach(|| match name {
            Some(name) => Ok(Var(self.dd.add_named_var(name, size)?)),
            None => Ok(Var(self.dd.add_vars(&[size])?[0])),
        })
    }

    /// Declares a variable of each size.
    fn add_vars(&self, py: Python<'_>, sizes: Vec<u32>) -> Result<Vec<Var>> {
        Ok(py.detach(|| self.dd.add_vars(&sizes))?.into_iter().map(Var).collect())
    }

    /// Declares so many Boolean variables, or one for each name, and returns their BDDs.
    fn bool_vars(this: &Bound<'_, Self>, count_or_names: &Arg<'_>) -> PyResult<Vec<Object>> {
        let (py, dd) = (this.py(), &this.get().dd);
        let declared = if let Ok(count) = count_or_names.extract::<usize>() {
            py.detach(|| dd.bool_vars(count))
        } else {
            let names: Vec<String> = count_or_names.extract()?;
            py.detach(|| names.iter().map(|name| Ok(dd.named_bool_var(name)?.1)).collect())
        };
        declared.map_err(Fault::from)?.into_iter().map(|bdd| wrap(this, bdd)).collect()
    }

    /// The BDD that is always true, or always false.
    fn constant(this: &Bound<'_, Self>, value: bool) -> Made {
        wrap(this, this.get().dd.constant(value))
    }

    /// The variables, from the top level down.
    #[getter]
    fn variables(&self, py: Python<'_>) -> Vec<Var> {
        py.detach(|| self.dd.variables()).into_iter().map(Var).collect()
    }

    /// The variable that has this name.
    fn var(&self, py: Python<'_>, name: &str) -> Result<Var> {
        py.detach(|| {
            if let Some(var) = self.dd.var_named(name) {
                return Ok(Var(var));
            }
            let archive = self.archive()?;
            Ok(Var(archive.variables()[archive.names().find(name)?]))
        })
    }

    fn _variable(&self, variable: &Arg<'_>) -> PyResult<Var> {
        var_of(&self.dd, variable).map(Var)
    }

    /// Puts all variables in this order, from the top. All diagrams keep their meaning.
    fn reorder(&self, variables: &Arg<'_>) -> PyResult<()> {
        let vars = vars_of(&self.dd, variables)?;
        long(variables.py(), None, || Ok(self.dd.reorder(&vars)?))
    }

    /// Looks for an order with fewer nodes.
    fn sift(&self, py: Python<'_>) -> PyResult<()> {
        long(py, None, || Ok(self.dd.sift()?))
    }

    /// Whether to sift unasked as the diagrams grow. It is off at first.
    fn set_auto_reorder(&self, py: Python<'_>, is_on: bool) {
        py.detach(|| self.dd.set_auto_reorder(is_on));
    }

    /// A diagram of this manager that `Diagram.to_bytes` gave.
    fn _load(this: &Bound<'_, Self>, bytes: &[u8]) -> Made {
        let dd = &this.get().dd;
        let root = quick(this.py(), || {
            let archive = Archive::load(Input::new("the pickle", bytes), dd)?;
            let vars = archive.manager().variables();
            let pairs = Vec::from_iter(vars.into_iter().map(|var| (var, var)));
            Ok(archive.roots().first().map(|(_, root)| root.copy_to(dd, &pairs)).transpose()?)
        })?;
        wrap(this, root.ok_or_else(|| misuse("the pickle has no diagram"))?)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, Pickled)> {
        let manager = this.get();
        let pickled = quick(this.py(), || {
            let Self { dd, limits, .. } = manager;
            let declared = manager.declared().into_iter().map(|var| (dd.name_of(var), var.size()));
            let mut saved = Vec::new();
            let root = (String::new(), dd.constant(true).into());
            manager.archive()?.with_roots([root])?.save(&mut saved)?;
            Ok((*limits, declared.collect(), saved))
        })?;
        Ok((this.get_type().getattr("_restore")?, pickled))
    }

    #[classmethod]
    fn _restore(
        class: &Class<'_>,
        limits: Limits,
        declared: Declared,
        saved: &[u8],
    ) -> PyResult<Self> {
        let mut manager = Self::new(limits.0, limits.1);
        for (name, size) in declared {
            manager.add_var(class.py(), size, name.as_deref())?;
        }
        manager.labels = quick(class.py(), || {
            let archive = Archive::load(Input::new("the pickle", saved), &manager.dd)?;
            manager.dd.reorder(&archive.manager().variables())?;
            Ok(labels_of(&archive))
        })?;
        Ok(manager)
    }

    fn __repr__(&self) -> String {
        format!("<Manager of {} variables>", self.dd.variables().len())
    }
}
