//! Diagrams with numeric leaves.

use std::borrow::Cow;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use pleach::formats::{Archive, Input};
use pleach::kind::{BddKind, Kind, MddKind, ZddKind};
use pleach::{Number, Values};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::calls::{long, quick};
use crate::diagram::{Diagram, Root, draw, of_class, wrap};
use crate::errors::{Fault, misuse};
use crate::kinds::{Bdd, Mdd, Zdd};
use crate::manager::{Manager, archive_of, limited};
use crate::number::{number_object, number_of};
use crate::variable::{
    Var, assignment_of, pairs_of, partners_of, slot_of, slots_of, var_of, vars_of,
};
use crate::{Arg, Class, Dict, Made, Object};

type Binary = fn(&pleach::Mtdd, &pleach::Mtdd) -> pleach::Result<pleach::Mtdd>;

/// A multi-terminal decision diagram: a number for each assignment to a manager's variables.
///
/// Its leaves are all exact, as `int` and `Fraction`, or all `float`. A result is exact if all that it was made from is.
/// `+`, `-`, `*`, `/` and `abs` work at each assignment, on diagrams and numbers. `==` says in constant time whether two
/// diagrams are the same, and an exact one is never the same as one of floats. To compare with a number, use `at_least` or
/// `equal_to`.
#[pyclass(module = "pleach", frozen)]
pub(crate) struct Mtdd {
    pub(crate) root: pleach::Mtdd,
    /// The manager that it is in.
    #[pyo3(get)]
    manager: Py<Manager>,
}

impl Mtdd {
    pub(crate) fn new(manager: &Bound<'_, Manager>, root: pleach::Mtdd) -> Self {
        Self { root, manager: manager.clone().unbind() }
    }

    fn made(
        manager: &Bound<'_, Manager>,
        make: &(dyn Fn() -> pleach::Result<pleach::Mtdd> + Sync),
    ) -> PyResult<Self> {
        let dd = &manager.get().dd;
        let root =
            quick(manager.py(), || make().map_err(|error| Fault::from(error).with_names(dd)))?;
        Ok(Self::new(manager, root))
    }

    fn dd(&self) -> &pleach::Manager {
        &self.manager.get().dd
    }

    fn derive(
        &self,
        py: Python<'_>,
        make: &(dyn Fn() -> pleach::Result<pleach::Mtdd> + Sync),
    ) -> PyResult<Self> {
        Self::made(self.manager.bind(py), make)
    }

    /// A diagram, or the constant of a number.
    fn operand(manager: &Bound<'_, Manager>, given: &Arg<'_>) -> PyResult<pleach::Mtdd> {
        if let Ok(diagram) = given.cast::<Self>() {
            return Ok(diagram.get().root.clone());
        } else if given.is_instance_of::<Diagram>() {
            let cause = "expected a number or an Mtdd: `Mtdd.indicator` makes one of this diagram";
            return Err(PyTypeError::new_err(cause));
        }
        Ok(Self::constant(manager, given)?.root)
    }

    fn combine(&self, other: &Arg<'_>, operation: Binary) -> PyResult<Self> {
        let (py, other) = (other.py(), Self::operand(self.manager.bind(other.py()), other)?);
        self.derive(py, &|| operation(&self.root, &other))
    }

    fn number(&self, py: Python<'_>, find: &(dyn Fn() -> pleach::Result<Number> + Sync)) -> Made {
        let named = |error| Fault::from(error).with_names(self.dd());
        number_object(py, &quick(py, || find().map_err(named))?)
    }

    /// `root` with what `change` makes of each leaf.
    fn with_leaves<'py>(
        &self,
        py: Python<'py>,
        root: &pleach::Mtdd,
        change: &dyn Fn(&Number) -> PyResult<Arg<'py>>,
    ) -> PyResult<Self> {
        let values = quick(py, || Ok(root.values()?))?;
        let replace = |value| py.check_signals().and_then(|()| number_of(&change(value)?));
        let replacements = values.iter().map(replace).collect::<PyResult<Vec<_>>>()?;
        self.derive(py, &|| root.replaced(&values, &replacements))
    }

    fn passing(
        &self,
        py: Python<'_>,
        bound: Number,
        class: Option<&Class<'_>>,
        holds: fn(&Number, &Number) -> bool,
    ) -> Made {
        let is_boolean = || self.dd().variables().iter().all(|var| var.size() == 2);
        let kind = match class {
            Some(class) => of_class!(class, PyResult::Ok(K::VALUE))?,
            None if py.detach(is_boolean) => BddKind::VALUE,
            None => MddKind::VALUE,
        };
        let set = || self.root.passing(kind, &|number| holds(number, &bound));
        let named = |error| Fault::from(error).with_names(self.dd());
        wrap(self.manager.bind(py), quick(py, || set().map_err(named))?)
    }
}

#[pymethods]
impl Mtdd {
    /// The diagram that is `number` everywhere.
    #[staticmethod]
    fn constant(manager: &Bound<'_, Manager>, number: &Arg<'_>) -> PyResult<Self> {
        let (dd, number) = (&manager.get().dd, number_of(number)?);
        Self::made(manager, &|| pleach::Mtdd::constant(dd, &number))
    }

    /// The diagram that is 1 at the solutions of a `Bdd`, `Zdd` or `Mdd`, and 0 elsewhere.
    #[staticmethod]
    fn indicator(py: Python<'_>, diagram: &Diagram) -> PyResult<Self> {
        Self::made(diagram.manager.bind(py), &|| pleach::Mtdd::indicator(&diagram.root))
    }

    /// If-then-else: `then` at the solutions of a `Bdd`, `Zdd` or `Mdd`, and `otherwise` elsewhere. Each is a number or an `Mtdd`.
    #[staticmethod]
    fn ite(condition: &Diagram, then: &Arg<'_>, otherwise: &Arg<'_>) -> PyResult<Self> {
        let manager = condition.manager.bind(then.py());
        let (then, otherwise) = (Self::operand(manager, then)?, Self::operand(manager, otherwise)?);
        Self::made(manager, &|| pleach::Mtdd::ite(&condition.root, &then, &otherwise))
    }

    /// The diagram whose number is the value of a variable.
    #[staticmethod]
    fn value_of(manager: &Bound<'_, Manager>, variable: &Arg<'_>) -> PyResult<Self> {
        let dd = &manager.get().dd;
        let var = var_of(dd, variable)?;
        let label = manager.py().detach(|| dd.label_or_default(var));
        if let Values::Named(_) = label.values {
            let name = &label.name;
            return Err(misuse(format!(
                "the values of {name:?} are names: give each a number with `from_table`"
            )));
        }
        let numbers = || (0..var.size()).map(|slot| label.values.number(slot));
        Self::made(manager, &|| pleach::Mtdd::from_table(dd, &[var], numbers()))
    }

    /// The diagram with a flat list of numbers at the assignments to `variables`, of which the last changes fastest.
    #[staticmethod]
    fn from_table(
        manager: &Bound<'_, Manager>,
        variables: &Arg<'_>,
        numbers: &Arg<'_>,
    ) -> PyResult<Self> {
        let dd = &manager.get().dd;
        let vars = vars_of(dd, variables)?;
        let numbers: Vec<Number> =
            numbers.try_iter()?.map(|item| number_of(&item?)).collect::<PyResult<_>>()?;
        Self::made(manager, &|| pleach::Mtdd::from_table(dd, &vars, &numbers))
    }

    /// The diagram that is 0 except at some assignments, like a sparse matrix. `entries` maps a tuple with a value for each
    /// of `variables` to a number.
    #[staticmethod]
    fn from_entries(
        manager: &Bound<'_, Manager>,
        variables: &Arg<'_>,
        entries: &Dict<'_>,
    ) -> PyResult<Self> {
        let dd = &manager.get().dd;
        let vars = vars_of(dd, variables)?;
        let entry = |(key, number): (Arg<'_>, Arg<'_>)| {
            let values: Vec<Arg<'_>> = key.extract().unwrap_or_else(|_| vec![key.clone()]);
            if values.len() != vars.len() {
                let (key, wanted) = (key.repr()?, vars.len());
                return Err(misuse(format!(
                    "the entry {key} needs {wanted} values, one for each variable"
                )));
            }
            let slots = vars.iter().zip(&values).map(|(&var, value)| slot_of(dd, var, value));
            Ok((slots.collect::<PyResult<Vec<_>>>()?, number_of(&number)?))
        };
        let entries = entries.iter().map(entry).collect::<PyResult<Vec<_>>>()?;
        let rows = || entries.iter().map(|(slots, number)| (slots, number));
        Self::made(manager, &|| pleach::Mtdd::from_entries(dd, &vars, rows()))
    }

    /// Reads the content of a `.pleach` file into a new manager. If the file has several such diagrams, `name` chooses one.
    #[staticmethod]
    #[pyo3(signature = (content, name=None))]
    fn from_bytes(py: Python<'_>, content: Cow<'_, [u8]>, name: Option<&str>) -> PyResult<Self> {
        let load =
            || Ok(Archive::load(Input::new("the bytes", &*content), &limited((None, None)))?);
        let archive = long(py, None, load)?;
        let names = Vec::from_iter(archive.mtdds().iter().map(|(name, _)| name));
        let mut chosen =
            archive.mtdds().iter().filter(|(own, _)| name.is_none_or(|name| name == own));
        let root = match (chosen.next(), chosen.next()) {
            (Some((_, root)), None) => root.clone(),
            _ if names.is_empty() => {
                return Err(misuse("the file has no diagram with numeric leaves"));
            }
            _ => return Err(misuse(format!("`name` must choose one of the diagrams {names:?}"))),
        };
        Ok(Self::new(&Bound::new(py, Manager::of(archive.manager()))?, root))
    }

    fn __add__(&self, other: &Arg<'_>) -> PyResult<Self> {
        self.combine(other, |this, other| this.plus(other))
    }

    fn __radd__(&self, other: &Arg<'_>) -> PyResult<Self> {
        self.combine(other, |this, other| other.plus(this))
    }

    fn __sub__(&self, other: &Arg<'_>) -> PyResult<Self> {
        self.combine(other, |this, other| this.minus(other))
    }

    fn __rsub__(&self, other: &Arg<'_>) -> PyResult<Self> {
        self.combine(other, |this, other| other.minus(this))
    }

    fn __mul__(&self, other: &Arg<'_>) -> PyResult<Self> {
        self.combine(other, |this, other| this.times(other))
    }

    fn __rmul__(&self, other: &Arg<'_>) -> PyResult<Self> {
        self.combine(other, |this, other| other.times(this))
    }

    fn __truediv__(&self, other: &Arg<'_>) -> PyResult<Self> {
        self.combine(other, |this, other| this.divided_by(other))
    }

    fn __rtruediv__(&self, other: &Arg<'_>) -> PyResult<Self> {
        self.combine(other, |this, other| other.divided_by(this))
    }

    fn __neg__(&self, py: Python<'_>) -> PyResult<Self> {
        self.derive(py, &|| self.root.times(-1))
    }

    fn __abs__(&self, py: Python<'_>) -> PyResult<Self> {
        self.derive(py, &|| self.root.abs())
    }

    fn __eq__(&self, other: &Arg<'_>) -> PyResult<bool> {
        if number_of(other).is_ok() {
            let cause = "an Mtdd is no number: use `equal_to`, or compare `as_constant()`";
            return Err(PyTypeError::new_err(cause));
        }
        Ok(other.cast::<Self>().is_ok_and(|other| self.root == other.get().root))
    }

    fn __bool__(&self) -> PyResult<bool> {
        Err(PyTypeError::new_err("an Mtdd is neither true nor false: use `nonzero()`"))
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.root.hash(&mut hasher);
        hasher.finish()
    }

    /// The lesser of this diagram and another, or a number, at each assignment.
    fn minimum(&self, other: &Arg<'_>) -> PyResult<Self> {
        self.combine(other, |this, other| this.minimum(other))
    }

    /// The greater of this diagram and another, or a number, at each assignment.
    fn maximum(&self, other: &Arg<'_>) -> PyResult<Self> {
        self.combine(other, |this, other| this.maximum(other))
    }

    /// What `function` makes of the number at each assignment. It is called once for each of `values()`.
    fn map(&self, function: &Arg<'_>) -> PyResult<Self> {
        let py = function.py();
        self.with_leaves(py, &self.root, &|leaf| function.call1((number_object(py, leaf)?,)))
    }

    /// What `operator` makes of the numbers of this diagram and `other` at each assignment. It is called once for each pair
    /// that occurs.
    fn apply(&self, other: &Arg<'_>, operator: &Arg<'_>) -> PyResult<Self> {
        let py = operator.py();
        let other = Self::operand(self.manager.bind(py), other)?;
        let (pairs, read) = quick(py, || Ok(self.root.paired(&other)?))?;
        self.with_leaves(py, &pairs, &|pair| {
            let [a, b] = read(pair);
            operator.call1((number_object(py, &a)?, number_object(py, &b)?))
        })
    }

    /// The diagram with each leaf rounded to the nearest `float`.
    fn to_float(&self, py: Python<'_>) -> PyResult<Self> {
        self.derive(py, &|| self.root.to_float())
    }

    /// Whether the leaves are integers and fractions, and not floats.
    #[getter]
    fn is_exact(&self) -> bool {
        self.root.is_exact()
    }

    /// The assignments whose number is `bound` or more, as a diagram of the class `kind`, such as `Zdd`.
    ///
    /// That is `Bdd` by default, or `Mdd` if the manager has a variable that is not Boolean.
    #[pyo3(signature = (bound, kind=None))]
    fn at_least(&self, bound: &Arg<'_>, kind: Option<&Class<'_>>) -> Made {
        self.passing(bound.py(), number_of(bound)?, kind, Number::ge)
    }

    /// The assignments whose number is `bound` or less.
    #[pyo3(signature = (bound, kind=None))]
    fn at_most(&self, bound: &Arg<'_>, kind: Option<&Class<'_>>) -> Made {
        self.passing(bound.py(), number_of(bound)?, kind, Number::le)
    }

    /// The assignments whose number is more than `bound`.
    #[pyo3(signature = (bound, kind=None))]
    fn above(&self, bound: &Arg<'_>, kind: Option<&Class<'_>>) -> Made {
        self.passing(bound.py(), number_of(bound)?, kind, Number::gt)
    }

    /// The assignments whose number is less than `bound`.
    #[pyo3(signature = (bound, kind=None))]
    fn below(&self, bound: &Arg<'_>, kind: Option<&Class<'_>>) -> Made {
        self.passing(bound.py(), number_of(bound)?, kind, Number::lt)
    }

    /// The assignments that have this number.
    #[pyo3(signature = (number, kind=None))]
    fn equal_to(&self, number: &Arg<'_>, kind: Option<&Class<'_>>) -> Made {
        self.passing(number.py(), number_of(number)?, kind, Number::eq)
    }

    /// The assignments whose number is not 0.
    #[pyo3(signature = (kind=None))]
    fn nonzero(&self, py: Python<'_>, kind: Option<&Class<'_>>) -> Made {
        self.passing(py, 0.into(), kind, Number::ne)
    }

    /// The sum over all values of these variables, as a function of the others.
    fn sum_out(&self, variables: &Arg<'_>) -> PyResult<Self> {
        let vars = vars_of(self.dd(), variables)?;
        self.derive(variables.py(), &|| self.root.sum_out(&vars))
    }

    /// The least number over all values of these variables, as a function of the others.
    fn min_out(&self, variables: &Arg<'_>) -> PyResult<Self> {
        let vars = vars_of(self.dd(), variables)?;
        self.derive(variables.py(), &|| self.root.min_out(&vars))
    }

    /// The greatest number over all values of these variables, as a function of the others.
    fn max_out(&self, variables: &Arg<'_>) -> PyResult<Self> {
        let vars = vars_of(self.dd(), variables)?;
        self.derive(variables.py(), &|| self.root.max_out(&vars))
    }

    /// `(self * other).sum_out(variables)`, without the diagram in between. That is the product of two matrices, if
    /// `variables` are the columns of this one and the rows of `other`.
    fn sum_of_products(&self, other: &Self, variables: &Arg<'_>) -> PyResult<Self> {
        let vars = vars_of(self.dd(), variables)?;
        self.derive(variables.py(), &|| self.root.sum_of_products(&other.root, &vars))
    }

    /// This matrix times a column vector. `pairs` maps each variable of the rows to its copy in the columns. `vector` and the
    /// result are both in terms of the keys.
    fn times_vector(&self, vector: &Self, pairs: &Dict<'_>) -> PyResult<Self> {
        let copies = pairs_of(self.dd(), self.dd(), pairs)?;
        self.derive(pairs.py(), &|| self.root.times_vector(&vector.root, &copies))
    }

    /// This row vector times a matrix, with the `pairs` of `times_vector`. For a Markov chain, that takes a distribution one
    /// step on.
    fn times_matrix(&self, matrix: &Self, pairs: &Dict<'_>) -> PyResult<Self> {
        let copies = pairs_of(self.dd(), self.dd(), pairs)?;
        self.derive(pairs.py(), &|| self.root.times_matrix(&matrix.root, &copies))
    }

    /// What is left when these variables take these values.
    fn restrict(&self, values: &Dict<'_>) -> PyResult<Self> {
        let assignment = assignment_of(self.dd(), values)?;
        self.derive(values.py(), &|| self.root.restrict(&assignment))
    }

    /// The diagram with each key of `pairs` replaced by its value, all at once. Both are variables, with the same values.
    ///
    /// Exchanging the rows and the columns transposes a matrix. Where two variables become one, the result is the diagonal.
    fn rename(&self, pairs: &Dict<'_>) -> PyResult<Self> {
        let renamed = pairs_of(self.dd(), self.dd(), pairs)?;
        self.derive(pairs.py(), &|| self.root.rename(&renamed))
    }

    /// The same diagram in another manager, as for `Diagram.copy_to`.
    #[pyo3(signature = (manager, pairs=None))]
    fn copy_to(&self, manager: &Bound<'_, Manager>, pairs: Option<&Dict<'_>>) -> PyResult<Self> {
        let support = quick(manager.py(), || Ok(self.root.support()?))?;
        let (to, pairs) = (&manager.get().dd, partners_of(self.dd(), manager, pairs, support)?);
        Self::made(manager, &|| self.root.copy_to(to, &pairs))
    }

    /// The number at an assignment. That is a list with a value for each variable of the manager, or a dict with a value for
    /// each variable that matters there.
    fn evaluate(&self, values: &Arg<'_>) -> Made {
        let py = values.py();
        let Ok(given) = values.cast() else {
            let slots = slots_of(self.dd(), values)?;
            return self.number(py, &|| self.root.evaluate(&slots));
        };
        let given: HashMap<_, _> = assignment_of(self.dd(), given)?.into_iter().collect();
        self.number(py, &|| {
            let mut below = self.root.clone();
            while let Some(var) = below.top_var() {
                let lacks =
                    || pleach::Error::InvalidArgument(format!("{var} has been given no value"));
                let slot = given.get(&var).ok_or_else(lacks)?;
                let run = below.runs()?.into_iter().find(|(slots, _)| slots.contains(slot));
                below = run.expect("the runs cover the values").1;
            }
            Ok(below.as_constant().expect("it has no variable"))
        })
    }

    /// Its number, if that is the same at every assignment, and otherwise None.
    fn as_constant(&self, py: Python<'_>) -> PyResult<Option<Object>> {
        py.detach(|| self.root.as_constant()).map(|number| number_object(py, &number)).transpose()
    }

    /// The numbers that it has at some assignment, each once, from the least.
    fn values(&self, py: Python<'_>) -> PyResult<Vec<Object>> {
        quick(py, || Ok(self.root.values()?))?
            .iter()
            .map(|number| number_object(py, number))
            .collect()
    }

    /// The least of its numbers. `equal_to` tells where that is.
    fn min(&self, py: Python<'_>) -> Made {
        self.number(py, &|| self.root.min())
    }

    /// The greatest of its numbers.
    fn max(&self, py: Python<'_>) -> Made {
        self.number(py, &|| self.root.max())
    }

    /// The sum of its numbers over all assignments to the manager's variables, or to those of `over`.
    ///
    /// `over` must have every variable that the diagram depends on.
    #[pyo3(signature = (over=None))]
    fn sum(&self, py: Python<'_>, over: Option<&Arg<'_>>) -> Made {
        let vars = over.map(|over| vars_of(self.dd(), over)).transpose()?;
        self.number(py, &|| {
            vars.as_ref().map_or_else(|| self.root.sum(), |vars| self.root.sum_over(vars))
        })
    }

    /// The variable that the root node tests, or None if the diagram is a constant.
    #[getter]
    fn top_var(&self, py: Python<'_>) -> Option<Var> {
        Some(Var::new(self.manager.bind(py), py.detach(|| self.root.top_var())?))
    }

    /// The diagram below the root for each of `top_var.values`, in turn. A constant has none.
    fn children(&self, py: Python<'_>) -> PyResult<Vec<Self>> {
        let runs = quick(py, || Ok(self.root.runs()?))?.into_iter();
        let children = runs.flat_map(|(slots, child)| std::iter::repeat_n(child, slots.len()));
        Ok(children.map(|child| Self::new(self.manager.bind(py), child)).collect())
    }

    /// The number of nodes, without the leaves.
    fn node_count(&self, py: Python<'_>) -> PyResult<usize> {
        quick(py, || Ok(self.root.node_count()?))
    }

    /// The variables that it depends on.
    fn support(&self, py: Python<'_>) -> PyResult<Vec<Var>> {
        Ok(Var::list(self.manager.bind(py), quick(py, || Ok(self.root.support()?))?))
    }

    /// The content of a `.pleach` file, which `from_bytes` reads.
    fn to_bytes(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        quick(py, || {
            let (mut archive, mut bytes) = (archive_of(self.dd())?, Vec::new());
            archive.add_mtdd("", self.root.clone())?;
            archive.save(&mut bytes)?;
            Ok(bytes)
        })
    }

    /// A picture in Graphviz's DOT language.
    fn to_dot(this: Py<Self>, py: Python<'_>) -> PyResult<String> {
        draw(py, vec![(String::new(), Root::Numeric(this))], false, true)
    }

    /// A picture as SVG, which is also how a notebook shows a diagram.
    fn to_svg(this: Py<Self>, py: Python<'_>) -> PyResult<String> {
        draw(py, vec![(String::new(), Root::Numeric(this))], false, false)
    }

    fn _repr_svg_(this: Py<Self>, py: Python<'_>) -> PyResult<String> {
        Self::to_svg(this, py)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(match py.detach(|| self.root.as_constant()) {
            Some(number) => format!("<Mtdd {number}>"),
            None => format!("<Mtdd of {} nodes>", self.node_count(py)?),
        })
    }

    fn __reduce__(&self, py: Python<'_>) -> PyResult<(Object, (Vec<u8>,))> {
        Ok((self.manager.getattr(py, "_load")?, (self.to_bytes(py)?,)))
    }
}
