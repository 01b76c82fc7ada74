//! What the three kinds of diagram have in common.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use pleach::formats::{AnyDiagram, Archive, Condition};
use pleach::kind::{BddKind, Kind, MddKind, ZddKind};
use pleach::{BigUint, BinaryOp, Diagram as Typed, Expression, WideFloat};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::{IntoPyObjectExt, PyClass};

use crate::calls::{Stream, long, quick};
use crate::errors::{Fault, Result, misuse};
use crate::kinds::{Bdd, Mdd, Zdd};
use crate::manager::{Manager, Var, var_of, vars_of};
use crate::{Arg, Class, Dict, Made, Object};

/// Evaluates an expression on a diagram of whichever kind.
macro_rules! on_any {
    ($any:expr, $name:ident => $body:expr) => {
        match $any {
            pleach::formats::AnyDiagram::Bdd($name) => $body,
            pleach::formats::AnyDiagram::Zdd($name) => $body,
            pleach::formats::AnyDiagram::Mdd($name) => $body,
        }
    };
}
pub(crate) use on_any;

/// The diagram of the same kind that an expression makes of `$this`, as a Python object.
macro_rules! derived {
    ($this:expr, $py:expr, $name:ident => $body:expr) => {
        $this.derive($py, &|| on_any!(&$this.root, $name => Ok($body?.into())))
    };
}

/// Evaluates an expression with `K` as the kind of a class.
macro_rules! of_class {
    ($class:expr, $body:expr) => {
        if $class.is_subclass_of::<Bdd>()? {
            type K = BddKind;
            $body
        } else if $class.is_subclass_of::<Zdd>()? {
            type K = ZddKind;
            $body
        } else if $class.is_subclass_of::<Mdd>()? {
            type K = MddKind;
            $body
        } else {
            Err(PyTypeError::new_err("expected the class Bdd, Zdd or Mdd"))
        }
    };
}

/// A set of assignments to a manager's variables. It never changes, and `==` takes no time.
///
/// `&`, `|`, `^` and `-` combine two of one kind. It is true unless it has no solution. A solution is a list of values,
/// by the variables' indices.
#[pyclass(module = "pleach", frozen, subclass)]
pub(crate) struct Diagram {
    pub(crate) root: AnyDiagram,
    /// The manager that it is in.
    #[pyo3(get)]
    pub(crate) manager: Py<Manager>,
}

pub(crate) fn wrap(manager: &Bound<'_, Manager>, root: impl Into<AnyDiagram>) -> Made {
    fn object<C: PyClass<BaseType = Diagram>>(py: Python<'_>, base: Diagram, class: C) -> Made {
        Ok(Py::new(py, PyClassInitializer::from(base).add_subclass(class))?.into_any())
    }
    let py = manager.py();
    let base = Diagram { root: root.into(), manager: manager.clone().unbind() };
    match base.root {
        AnyDiagram::Bdd(_) => object(py, base, Bdd),
        AnyDiagram::Zdd(_) => object(py, base, Zdd),
        AnyDiagram::Mdd(_) => object(py, base, Mdd),
    }
}

fn mixed_kinds() -> Fault {
    Fault(pleach::ProblemError::Misuse("the diagrams are of different kinds: convert one".into()))
}

fn assignment_of(dd: &pleach::Manager, values: &Dict<'_>) -> PyResult<Vec<(pleach::Var, u32)>> {
    values.iter().map(|(var, value)| Ok((var_of(dd, &var)?, value.extract()?))).collect()
}

/// A number for the value 1 of each variable that is a key, or a list with one for each value.
fn numbers_of(
    dd: &pleach::Manager,
    given: &Dict<'_>,
    of_boolean: fn(f64) -> Vec<f64>,
) -> PyResult<HashMap<pleach::Var, Vec<f64>>> {
    let entry = |(var, numbers): (Arg<'_>, Arg<'_>)| {
        let var = var_of(dd, &var)?;
        let numbers =
            numbers.extract().map(of_boolean).or_else(|_: PyErr| numbers.extract::<Vec<f64>>())?;
        if numbers.len() != var.size() as usize {
            return Err(misuse(format!("variable {} needs {} numbers", var.index(), var.size())));
        }
        Ok((var, numbers))
    };
    given.iter().map(entry).collect()
}

impl Diagram {
    pub(crate) fn dd(&self) -> &pleach::Manager {
        &self.manager.get().dd
    }

    pub(crate) fn typed<K: Kind>(&self) -> Result<&Typed<K>> {
        self.root.as_kind().ok_or_else(mixed_kinds)
    }

    pub(crate) fn derive(
        &self,
        py: Python<'_>,
        make: &(dyn Fn() -> Result<AnyDiagram> + Sync),
    ) -> Made {
        wrap(self.manager.bind(py), quick(py, make)?)
    }

    fn combine(&self, py: Python<'_>, op: BinaryOp, other: &Self) -> Made {
        self.derive(py, &|| {
            Ok(match (&self.root, &other.root) {
                (AnyDiagram::Bdd(a), AnyDiagram::Bdd(b)) => a.apply(op, b)?.into(),
                (AnyDiagram::Mdd(a), AnyDiagram::Mdd(b)) => a.apply(op, b)?.into(),
                (AnyDiagram::Zdd(a), AnyDiagram::Zdd(b)) => match op {
                    BinaryOp::And => a.and(b),
                    BinaryOp::Or => a.or(b),
                    BinaryOp::Xor => a.xor(b),
                    _ => a.difference(b),
                }?
                .into(),
                _ => return Err(mixed_kinds()),
            })
        })
    }

    fn archive(&self) -> Result<Archive> {
        Ok(self.manager.get().archive()?.with_roots([(String::new(), self.root.clone())])?)
    }
}

#[pymethods]
impl Diagram {
    /// The diagram with no solution.
    #[classmethod]
    fn empty(class: &Class<'_>, manager: &Bound<'_, Manager>) -> Made {
        of_class!(class, wrap(manager, Typed::<K>::empty(&manager.get().dd)))
    }

    /// Every assignment to these variables. For a ZDD, that is all sets of them.
    #[classmethod]
    fn all(class: &Class<'_>, manager: &Bound<'_, Manager>, variables: &Arg<'_>) -> Made {
        let (py, dd) = (class.py(), &manager.get().dd);
        let vars = vars_of(dd, variables)?;
        of_class!(class, wrap(manager, quick(py, || Ok(Typed::<K>::all(dd, &vars)?))?))
    }

    /// The diagram in which these variables have these values. The others are free, or absent from a ZDD.
    #[classmethod]
    fn cube(class: &Class<'_>, manager: &Bound<'_, Manager>, values: &Dict<'_>) -> Made {
        let (py, dd) = (class.py(), &manager.get().dd);
        let values = assignment_of(dd, values)?;
        of_class!(class, wrap(manager, quick(py, || Ok(Typed::<K>::cube(dd, &values)?))?))
    }

    /// The diagram of a `Spec`.
    #[classmethod]
    fn build(class: &Class<'_>, manager: &Bound<'_, Manager>, spec: &Arg<'_>) -> Made {
        let dd = &manager.get().dd;
        of_class!(class, wrap(manager, crate::spec::build::<K>(dd, spec)?))
    }

    /// The BDD or MDD of an expression over named variables, such as `motor -> gear in {1..3}`.
    #[classmethod]
    fn parse(class: &Class<'_>, manager: &Bound<'_, Manager>, expression: &str) -> Made {
        if class.is_subclass_of::<Zdd>()? {
            let built = Self::parse(&class.py().get_type::<Mdd>(), manager, expression)?;
            return built.bind(class.py()).cast::<Self>()?.get().convert(class);
        }
        let owner = manager.get();
        let build = || -> Result<pleach::Mdd> {
            let (archive, dd) = (owner.archive()?, &owner.dd);
            let condition = Condition::new(&Expression::parse(expression)?, archive.names(), dd)?;
            Ok(condition.diagram(dd, archive.variables(), archive.names().labels())?)
        };
        of_class!(class, {
            let convert = |built: pleach::Mdd| Ok(built.convert::<K>(&built.support()?)?);
            wrap(manager, quick(class.py(), || convert(build()?))?)
        })
    }

    /// The same solutions as a diagram of the class `kind`.
    fn convert(&self, kind: &Class<'_>) -> Made {
        let vars = self.manager.get().declared();
        of_class!(kind, derived!(self, kind.py(), root => root.convert::<K>(&vars)))
    }

    fn __and__(&self, py: Python<'_>, other: &Self) -> Made {
        self.combine(py, BinaryOp::And, other)
    }

    fn __or__(&self, py: Python<'_>, other: &Self) -> Made {
        self.combine(py, BinaryOp::Or, other)
    }

    fn __xor__(&self, py: Python<'_>, other: &Self) -> Made {
        self.combine(py, BinaryOp::Xor, other)
    }

    fn __sub__(&self, py: Python<'_>, other: &Self) -> Made {
        self.combine(py, BinaryOp::Greater, other)
    }

    fn __invert__(&self, py: Python<'_>) -> Made {
        self.derive(py, &|| {
            Ok(match &self.root {
                AnyDiagram::Bdd(bdd) => bdd.not()?.into(),
                AnyDiagram::Mdd(mdd) => mdd.not()?.into(),
                AnyDiagram::Zdd(zdd) => zdd.complement(&zdd.manager().variables())?.into(),
            })
        })
    }

    /// The assignments that are solutions of `other`, or are none of this.
    fn implies(&self, py: Python<'_>, other: &Self) -> Made {
        (self.__sub__(py, other)?).bind(py).cast::<Self>()?.get().__invert__(py)
    }

    /// The assignments that are solutions of both, or of neither.
    fn iff(&self, py: Python<'_>, other: &Self) -> Made {
        (self.__xor__(py, other)?).bind(py).cast::<Self>()?.get().__invert__(py)
    }

    fn __bool__(&self) -> bool {
        on_any!(&self.root, root => !root.is_empty())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.root == other.root
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        on_any!(&self.root, root => root.hash(&mut hasher));
        hasher.finish()
    }

    /// The assignments that some values of these variables make a solution. They are then free, or absent from a ZDD.
    fn exists(&self, variables: &Arg<'_>) -> Made {
        let vars = vars_of(self.dd(), variables)?;
        derived!(self, variables.py(), root => root.exists(&vars))
    }

    /// The assignments that all values of these variables make a solution. They are then free, or absent from a ZDD.
    fn forall(&self, variables: &Arg<'_>) -> Made {
        let vars = vars_of(self.dd(), variables)?;
        derived!(self, variables.py(), root => root.forall(&vars))
    }

    /// The solutions that have these values.
    fn assume(&self, values: &Dict<'_>) -> Made {
        let assignment = assignment_of(self.dd(), values)?;
        derived!(self, values.py(), root => root.assume(&assignment))
    }

    /// What is left when these variables take their values. They are then free, or absent from a ZDD.
    fn restrict(&self, values: &Dict<'_>) -> Made {
        let assignment = assignment_of(self.dd(), values)?;
        derived!(self, values.py(), root => root.restrict(&assignment))
    }

    /// The diagram with each key of `pairs` replaced by its value.
    fn rename(&self, pairs: &Dict<'_>) -> Made {
        let old = vars_of(self.dd(), &pairs.keys())?;
        let renamed = Vec::from_iter(old.into_iter().zip(vars_of(self.dd(), &pairs.values())?));
        derived!(self, pairs.py(), root => root.rename(&renamed))
    }

    /// The exact number of solutions, over all of the manager's variables or those of `over`.
    #[pyo3(signature = (over=None))]
    fn count(&self, py: Python<'_>, over: Option<&Arg<'_>>) -> PyResult<BigUint> {
        let Some(over) = over else {
            return quick(py, || Ok(on_any!(&self.root, root => root.count())?));
        };
        let vars = vars_of(self.dd(), over)?;
        quick(py, || Ok(on_any!(&self.root, root => root.count_over(&vars))?))
    }

    /// The number of decision nodes.
    fn node_count(&self, py: Python<'_>) -> usize {
        py.detach(|| on_any!(&self.root, root => root.node_count()))
    }

    /// The variables that it has nodes for.
    fn support(&self, py: Python<'_>) -> PyResult<Vec<Var>> {
        Ok(quick(py, || Ok(self.root.support()?))?.into_iter().map(Var).collect())
    }

    /// Whether these values are a solution.
    fn evaluate(&self, py: Python<'_>, values: Vec<u32>) -> Result<bool> {
        Ok(py.detach(|| on_any!(&self.root, root => root.evaluate(&values)))?)
    }

    /// One solution, or None.
    fn solution(&self, py: Python<'_>) -> Option<Vec<u32>> {
        py.detach(|| on_any!(&self.root, root => root.solution()))
    }

    /// Every solution.
    fn solutions(&self, py: Python<'_>) -> PyResult<Rows> {
        let query = long(py, None, || Ok(self.root.query()?))?;
        Ok(Rows(Stream::new(query.solutions().map(|row| Ok((None, row))))))
    }

    /// So many solutions, each drawn exactly uniformly. The same seed gives the same ones.
    #[pyo3(signature = (count, seed=None))]
    fn samples(&self, py: Python<'_>, count: usize, seed: Option<u64>) -> PyResult<Rows> {
        let samples = long(py, None, || Ok(self.root.query()?.samples(seed_or_new(seed))?))?;
        Ok(Rows(Stream::new(samples.take(count).map(|row| Ok((None, row))))))
    }

    /// Each solution after its cost, from the cheapest on. A cost is that of being 1, or a list with one for each value.
    fn cheapest(&self, costs: &Dict<'_>) -> PyResult<Rows> {
        let table = numbers_of(self.dd(), costs, |cost| vec![0.0, cost])?;
        let cost = move |var: pleach::Var, value: u32| {
            table.get(&var).map_or(0.0, |costs| costs[value as usize])
        };
        let found = long(costs.py(), None, || Ok(self.root.query()?.cheapest(cost)?))?;
        Ok(Rows(Stream::new(found.map(|found| Ok(found.map(|(cost, row)| (Some(cost), row))?)))))
    }

    /// For each variable by its index, how many solutions have each value.
    fn marginals(&self, py: Python<'_>) -> PyResult<Vec<Vec<BigUint>>> {
        long(py, None, || Ok(self.root.query()?.marginals()?))
    }

    /// The chance that independently drawn values are a solution. A chance is that of being 1, or a list with one for each
    /// value. The values of any other variable are equally likely. It is a `Decimal` if it is too small for a float.
    fn probability(&self, chances: &Dict<'_>) -> Made {
        let table =
            numbers_of(self.dd(), chances, |chance| vec![pleach::complement(chance), chance])?;
        let chance = |var: pleach::Var, value: u32| {
            table.get(&var).map_or(1.0 / f64::from(var.size()), |chances| chances[value as usize])
        };
        let py = chances.py();
        chance_object(py, long(py, None, || Ok(self.root.query()?.probability(chance)?))?)
    }

    /// The content of a `.pleach` file, which `pleach.open` and the command line read.
    fn to_bytes(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        quick(py, || {
            let mut bytes = Vec::new();
            self.archive()?.save(&mut bytes)?;
            Ok(bytes)
        })
    }

    /// A picture in Graphviz's language.
    fn to_dot(&self, py: Python<'_>) -> PyResult<String> {
        quick(py, || Ok(self.archive()?.to_dot()?))
    }

    /// A picture of the nodes, or of the widths if there are too many.
    fn to_svg(&self, py: Python<'_>) -> PyResult<String> {
        quick(py, || Ok(self.archive()?.to_svg()?))
    }

    fn _repr_svg_(&self, py: Python<'_>) -> PyResult<String> {
        self.to_svg(py)
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        Ok(format!("<{} of {} nodes>", this.get_type().name()?, this.get().node_count(this.py())))
    }

    fn __reduce__(&self, py: Python<'_>) -> PyResult<(Object, (Vec<u8>,))> {
        Ok((self.manager.getattr(py, "_load")?, (self.to_bytes(py)?,)))
    }
}

/// A float, or a `Decimal` where a float would lose its digits or be 0.
pub(crate) fn chance_object(py: Python<'_>, chance: WideFloat) -> Made {
    if chance.to_f64().is_normal() || chance == WideFloat::default() {
        return chance.to_f64().into_py_any(py);
    }
    Ok(py.import("decimal")?.getattr("Decimal")?.call1((chance.to_string(),))?.unbind())
}

pub(crate) fn seed_or_new(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0))
}

/// An iterator over solutions, each after its cost if it has one.
#[pyclass(module = "pleach._native")]
pub(crate) struct Rows(pub(crate) Stream<(Option<f64>, Vec<u32>)>);

#[pymethods]
impl Rows {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Object>> {
        let object = |(cost, row): (Option<f64>, Vec<u32>)| match cost {
            Some(cost) => (cost, row).into_py_any(py),
            None => row.into_py_any(py),
        };
        self.0.next(py)?.map(object).transpose()
    }
}
