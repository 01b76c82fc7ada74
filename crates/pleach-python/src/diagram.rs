//! What the three kinds of diagram have in common.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use pleach::formats::{AnyDiagram, Archive, Condition};
use pleach::kind::{BddKind, Kind, MddKind, ZddKind};
use pleach::{BigUint, BinaryOp, Diagram as Typed, Expression, Picture, Values, WideFloat};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use pyo3::{IntoPyObjectExt, PyClass};

use crate::calls::{long, quick};
use crate::errors::{Fault, Result, bad_expression, misuse};
use crate::kinds::{Bdd, Mdd, Zdd};
use crate::manager::{Manager, archive_of, declared};
use crate::mtdd::Mtdd;
use crate::rows::{Rows, all_values, row_object};
use crate::variable::{
    Var, assignment_of, pairs_of, partners_of, slot_of, slots_of, value_object, var_of, vars_of,
};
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
pub(crate) use of_class;

/// A set of assignments to a manager's variables. `Bdd`, `Zdd` and `Mdd` have all of its methods.
///
/// A diagram never changes. `&`, `|`, `^` and `-` combine two diagrams of one kind, and `~` gives the complement. `==` says
/// in constant time whether two diagrams have the same solutions. Like a set, a diagram is true unless it is empty, so `and`,
/// `or` and `not` do not combine diagrams.
///
/// A solution is a list with a value for each variable of the manager, by `Var.index`. `Manager.by_name` makes a dict of it.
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

/// For each variable that is a key, a number for each of its values. The dict has a list of those, or a dict by value, or for a
/// Boolean the number of the value 1.
fn numbers_of(
    dd: &pleach::Manager,
    given: &Dict<'_>,
    of_boolean: fn(f64) -> Vec<f64>,
) -> PyResult<HashMap<pleach::Var, Vec<f64>>> {
    let entry = |(var, given): (Arg<'_>, Arg<'_>)| {
        let var = var_of(dd, &var)?;
        let (label, size) = (dd.label_or_default(var), var.size() as usize);
        let numbers = if let Ok(by_value) = given.cast::<PyDict>() {
            let mut numbers = vec![0.0; size];
            for (value, number) in by_value {
                numbers[slot_of(dd, var, &value)? as usize] = number.extract()?;
            }
            numbers
        } else if let Ok(number) = given.extract() {
            if is_from_zero(&label.values) { of_boolean(number) } else { vec![] }
        } else {
            given.extract()?
        };
        if numbers.len() != size {
            return Err(misuse(format!(
                "{:?} needs {size} numbers, one for each value",
                label.name
            )));
        }
        Ok((var, numbers))
    };
    given.iter().map(entry).collect()
}

fn is_from_zero(values: &Values) -> bool {
    matches!(values, Values::Boolean | Values::Range(0, _))
}

/// Whatever can be drawn.
#[derive(FromPyObject)]
pub(crate) enum Root {
    Set(Py<Diagram>),
    Numeric(Py<Mtdd>),
}

/// The picture of some named diagrams, as DOT or else as SVG.
#[pyfunction]
pub(crate) fn draw(
    py: Python<'_>,
    roots: Vec<(String, Root)>,
    false_terminal: bool,
    as_dot: bool,
) -> PyResult<String> {
    let picture = roots.iter().fold(Picture::new(), |picture, (name, root)| match root {
        Root::Set(set) => picture.root(name, &set.get().root),
        Root::Numeric(numeric) => picture.root(name, &numeric.get().root),
    });
    let picture = picture.false_terminal(false_terminal);
    quick(py, || Ok(if as_dot { picture.to_dot() } else { picture.to_svg() }?))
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
        wrap(
            self.manager.bind(py),
            quick(py, || make().map_err(|fault| fault.with_names(self.dd())))?,
        )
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
        Ok(archive_of(self.dd())?.with_roots([(String::new(), self.root.clone())])?)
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

    /// The diagram in which these variables have these values. The other variables are free in a BDD or MDD, and 0 in a ZDD.
    #[classmethod]
    fn cube(class: &Class<'_>, manager: &Bound<'_, Manager>, values: &Dict<'_>) -> Made {
        let (py, dd) = (class.py(), &manager.get().dd);
        let values = assignment_of(dd, values)?;
        of_class!(class, wrap(manager, quick(py, || Ok(Typed::<K>::cube(dd, &values)?))?))
    }

    /// The diagram of a constraint of your own, which is written as a `Spec`.
    #[classmethod]
    fn build(class: &Class<'_>, manager: &Bound<'_, Manager>, spec: &Arg<'_>) -> Made {
        let dd = &manager.get().dd;
        of_class!(class, wrap(manager, crate::spec::build::<K>(dd, spec)?))
    }

    /// The diagram of an expression over named variables, such as `motor -> gear in {1..3}`.
    #[classmethod]
    fn parse(class: &Class<'_>, manager: &Bound<'_, Manager>, expression: &str) -> Made {
        if class.is_subclass_of::<Zdd>()? {
            let built = Self::parse(&class.py().get_type::<Mdd>(), manager, expression)?;
            return built.bind(class.py()).cast::<Self>()?.get().convert(class);
        }
        let dd = &manager.get().dd;
        let archive = quick(class.py(), || archive_of(dd))?;
        let read = || Condition::new(&Expression::parse(expression)?, archive.names(), dd);
        let condition = class.py().detach(read).map_err(|error| match error {
            pleach::ExpressionError::Engine(error) => Fault::from(error).into(),
            other => bad_expression(other),
        })?;
        let build = || condition.diagram(dd, archive.variables(), archive.names().labels());
        of_class!(class, {
            let convert = |built: pleach::Mdd| Ok(built.convert::<K>(&built.support()?)?);
            wrap(manager, quick(class.py(), || convert(build()?))?)
        })
    }

    /// The same solutions as a diagram of the class `kind`.
    ///
    /// A BDD or ZDD needs a manager whose variables are all Boolean. To encode other variables in bits, write `to_bytes()` to a
    /// file, and call `pleach.open(path).compile(kind="bdd")`.
    fn convert(&self, kind: &Class<'_>) -> Made {
        let vars = declared(self.dd());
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

    /// Implication: `~self | other`.
    fn implies(&self, py: Python<'_>, other: &Self) -> Made {
        (self.__sub__(py, other)?).bind(py).cast::<Self>()?.get().__invert__(py)
    }

    /// Equivalence: `~(self ^ other)`.
    fn iff(&self, py: Python<'_>, other: &Self) -> Made {
        (self.__xor__(py, other)?).bind(py).cast::<Self>()?.get().__invert__(py)
    }

    /// Whether `other` has every solution of this diagram. It builds nothing, and stops at the first that `other` lacks.
    fn is_subset(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        quick(py, || Ok(on_any!(&self.root, root => root.is_subset(other.typed()?))?))
    }

    /// Whether the two diagrams share no solution. It builds nothing, and stops at the first that they share.
    fn is_disjoint(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        quick(py, || Ok(on_any!(&self.root, root => root.is_disjoint(other.typed()?))?))
    }

    /// One solution as a diagram, in which each of these variables has one value. It is empty if this diagram is.
    fn pick(&self, variables: &Arg<'_>) -> Made {
        let vars = vars_of(self.dd(), variables)?;
        derived!(self, variables.py(), root => root.pick(&vars))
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

    /// Existential quantification: the assignments that are a solution for some values of these variables. In the result, these
    /// variables are free in a BDD or MDD, and 0 in a ZDD.
    fn exists(&self, variables: &Arg<'_>) -> Made {
        let vars = vars_of(self.dd(), variables)?;
        derived!(self, variables.py(), root => root.exists(&vars))
    }

    /// Universal quantification: like `exists`, but for all values of these variables.
    fn forall(&self, variables: &Arg<'_>) -> Made {
        let vars = vars_of(self.dd(), variables)?;
        derived!(self, variables.py(), root => root.forall(&vars))
    }

    /// The solutions that have these values.
    fn assume(&self, values: &Dict<'_>) -> Made {
        let assignment = assignment_of(self.dd(), values)?;
        derived!(self, values.py(), root => root.assume(&assignment))
    }

    /// The cofactor: what is left when these variables take these values. In the result, they are free in a BDD or MDD, and
    /// 0 in a ZDD.
    fn restrict(&self, values: &Dict<'_>) -> Made {
        let assignment = assignment_of(self.dd(), values)?;
        derived!(self, values.py(), root => root.restrict(&assignment))
    }

    /// The diagram with each key of `pairs` replaced by its value, all at once. Both are variables.
    ///
    /// They must have the same values, and no two variables of the diagram may become one. To merge variables, use `substitute`.
    fn rename(&self, pairs: &Dict<'_>) -> Made {
        let renamed = pairs_of(self.dd(), self.dd(), pairs)?;
        derived!(self, pairs.py(), root => root.rename(&renamed))
    }

    /// The BDD or MDD with each key of `functions`, a Boolean variable, replaced by its diagram, all at once.
    fn substitute(&self, functions: &Dict<'_>) -> Made {
        let entry = |(var, function): (Arg<'_>, Arg<'_>)| {
            Ok((var_of(self.dd(), &var)?, function.cast_into::<Self>()?.unbind()))
        };
        let given: Vec<(pleach::Var, Py<Self>)> =
            functions.iter().map(entry).collect::<PyResult<_>>()?;
        fn typed<K: Kind>(
            given: &[(pleach::Var, Py<Diagram>)],
        ) -> Result<Vec<(pleach::Var, Typed<K>)>> {
            given
                .iter()
                .map(|(var, function)| Ok((*var, function.get().typed()?.clone())))
                .collect()
        }
        self.derive(functions.py(), &|| match &self.root {
            AnyDiagram::Bdd(bdd) => Ok(bdd.substitute(&typed(&given)?)?.into()),
            AnyDiagram::Mdd(mdd) => Ok(mdd.substitute(&typed(&given)?)?.into()),
            AnyDiagram::Zdd(_) => Err(Fault(pleach::ProblemError::Misuse(
                "a ZDD has no substitution: convert it to a Bdd".into(),
            ))),
        })
    }

    /// The states that one step leads to from the states of this diagram.
    ///
    /// `relation` holds for a state and a next state exactly when one step leads from the first to the second. `pairs` maps
    /// each variable of a state to its copy in the next state. The result is in terms of the keys. A variable that is in no
    /// pair keeps its value, so remove inputs with `exists`.
    fn image(&self, relation: &Self, pairs: &Dict<'_>) -> Made {
        let copies = pairs_of(self.dd(), self.dd(), pairs)?;
        derived!(self, pairs.py(), root => root.image(relation.typed()?, &copies))
    }

    /// The states from which one step can lead to a state of this diagram. The arguments are those of `image`.
    fn preimage(&self, relation: &Self, pairs: &Dict<'_>) -> Made {
        let copies = pairs_of(self.dd(), self.dd(), pairs)?;
        derived!(self, pairs.py(), root => root.preimage(relation.typed()?, &copies))
    }

    /// The same diagram in another manager, which may order its variables differently.
    ///
    /// Each variable becomes the variable of the same name there, unless `pairs` maps it to another.
    #[pyo3(signature = (manager, pairs=None))]
    fn copy_to(&self, manager: &Bound<'_, Manager>, pairs: Option<&Dict<'_>>) -> Made {
        let (py, to) = (manager.py(), &manager.get().dd);
        let pairs =
            partners_of(self.dd(), manager, pairs, quick(py, || Ok(self.root.support()?))?)?;
        wrap(manager, quick(py, || Ok(self.root.copy_to(to, &pairs)?))?)
    }

    /// The variable that the root node tests, or None if the diagram is a terminal. `bool()` tells the two terminals apart.
    #[getter]
    fn top_var(&self, py: Python<'_>) -> Option<Var> {
        let var = py.detach(|| on_any!(&self.root, root => root.top_var()))?;
        Some(Var::new(self.manager.bind(py), var))
    }

    /// The diagram below the root for each of `top_var.values`, in turn. A terminal has none.
    ///
    /// For a BDD or ZDD that is `low, high`. The call takes the same time in a diagram of any size.
    fn children(&self, py: Python<'_>) -> PyResult<Vec<Object>> {
        let children: Vec<AnyDiagram> = quick(py, || {
            Ok(on_any!(&self.root, root => root.children()?.into_iter().map(Into::into).collect()))
        })?;
        children.into_iter().map(|child| wrap(self.manager.bind(py), child)).collect()
    }

    /// The exact number of solutions, over all of the manager's variables or those of `over`.
    ///
    /// `over` must have every variable that the diagram depends on. To project, call `exists` first.
    #[pyo3(signature = (over=None))]
    fn count(&self, py: Python<'_>, over: Option<&Arg<'_>>) -> PyResult<BigUint> {
        let Some(over) = over else {
            return quick(py, || Ok(on_any!(&self.root, root => root.count())?));
        };
        let vars = vars_of(self.dd(), over)?;
        let count = || on_any!(&self.root, root => root.count_over(&vars));
        quick(py, || count().map_err(|error| Fault::from(error).with_names(self.dd())))
    }

    /// The number of nodes, without the terminals.
    fn node_count(&self, py: Python<'_>) -> usize {
        py.detach(|| on_any!(&self.root, root => root.node_count()))
    }

    /// The variables that it has nodes for.
    fn support(&self, py: Python<'_>) -> PyResult<Vec<Var>> {
        Ok(Var::list(self.manager.bind(py), quick(py, || Ok(self.root.support()?))?))
    }

    /// Whether these values are a solution. They are a list like a solution, or a dict with a value for every variable.
    fn evaluate(&self, values: &Arg<'_>) -> PyResult<bool> {
        let (py, slots) = (values.py(), slots_of(self.dd(), values)?);
        Ok(py.detach(|| on_any!(&self.root, root => root.evaluate(&slots))).map_err(Fault::from)?)
    }

    /// One solution, or None.
    fn solution(&self, py: Python<'_>) -> PyResult<Option<Object>> {
        let slots = py.detach(|| on_any!(&self.root, root => root.solution()));
        slots.map(|slots| row_object(py, &all_values(py, self.dd()), &slots)).transpose()
    }

    /// Every solution.
    fn solutions(&self, py: Python<'_>) -> PyResult<Rows> {
        let query = long(py, None, || Ok(self.root.query()?))?;
        Ok(Rows::new(py, self.dd(), query.solutions().map(|row| Ok((None, row)))))
    }

    /// `count` solutions, each drawn uniformly at random. The same seed gives the same ones.
    #[pyo3(signature = (count, seed=None))]
    fn samples(&self, py: Python<'_>, count: usize, seed: Option<u64>) -> PyResult<Rows> {
        let samples = long(py, None, || Ok(self.root.query()?.samples(seed_or_new(seed))?))?;
        Ok(Rows::new(py, self.dd(), samples.take(count).map(|row| Ok((None, row)))))
    }

    /// Pairs of a cost and a solution, from the cheapest on.
    ///
    /// `costs` maps a Boolean to the cost of being true, and any variable to a dict or a list with a cost for each value.
    fn cheapest(&self, costs: &Dict<'_>) -> PyResult<Rows> {
        let table = numbers_of(self.dd(), costs, |cost| vec![0.0, cost])?;
        let cost = move |var: pleach::Var, value: u32| {
            table.get(&var).map_or(0.0, |costs| costs[value as usize])
        };
        let found = long(costs.py(), None, || Ok(self.root.query()?.cheapest(cost)?))?;
        Ok(Rows::new(
            costs.py(),
            self.dd(),
            found.map(|found| Ok(found.map(|(cost, row)| (Some(cost), row))?)),
        ))
    }

    /// How many solutions have each value of each variable, as `marginals()[var.index][value]`.
    fn marginals(&self, py: Python<'_>) -> PyResult<Vec<Object>> {
        let counts = long(py, None, || Ok(self.root.query()?.marginals()?))?;
        let by_value = |(counts, values): (Vec<BigUint>, Values)| {
            if is_from_zero(&values) {
                return counts.into_py_any(py);
            }
            let dict = PyDict::new(py);
            for (slot, count) in (0..).zip(counts) {
                dict.set_item(value_object(py, &values, slot)?, count)?;
            }
            dict.into_py_any(py)
        };
        counts.into_iter().zip(all_values(py, self.dd())).map(by_value).collect()
    }

    /// The probability of getting a solution if each variable's value is drawn independently.
    ///
    /// `chances` maps a Boolean to its probability of being true, and any variable to a dict or a list with a probability for
    /// each value. The values of the other variables are equally likely. The result is a `Decimal` if it is too small for a float.
    fn probability(&self, chances: &Dict<'_>) -> Made {
        let table =
            numbers_of(self.dd(), chances, |chance| vec![pleach::complement(chance), chance])?;
        let chance = |var: pleach::Var, value: u32| {
            table.get(&var).map_or(1.0 / f64::from(var.size()), |chances| chances[value as usize])
        };
        let py = chances.py();
        let named = |error| Fault::from(error).with_names(self.dd());
        chance_object(py, long(py, None, || self.root.query()?.probability(chance).map_err(named))?)
    }

    /// The content of a `.pleach` file, which `pleach.open` and the command line read.
    fn to_bytes(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        quick(py, || {
            let mut bytes = Vec::new();
            self.archive()?.save(&mut bytes)?;
            Ok(bytes)
        })
    }

    /// A picture in Graphviz's DOT language. `false_terminal` adds the false terminal and the edges to it.
    #[pyo3(signature = (false_terminal=false))]
    fn to_dot(this: Py<Self>, py: Python<'_>, false_terminal: bool) -> PyResult<String> {
        draw(py, vec![(String::new(), Root::Set(this))], false_terminal, true)
    }

    /// A picture as SVG, which is also how a notebook shows a diagram. `draw` has the details, and takes several diagrams.
    #[pyo3(signature = (false_terminal=false))]
    fn to_svg(this: Py<Self>, py: Python<'_>, false_terminal: bool) -> PyResult<String> {
        draw(py, vec![(String::new(), Root::Set(this))], false_terminal, false)
    }

    fn _repr_svg_(this: Py<Self>, py: Python<'_>) -> PyResult<String> {
        Self::to_svg(this, py, false)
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
