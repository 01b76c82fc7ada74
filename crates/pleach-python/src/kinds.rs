//! The three kinds of diagram, and what only one of them does.

use pleach::formats::AnyDiagram;
use pyo3::prelude::*;

use crate::calls::{long, quick};
use crate::diagram::{Diagram, mixed_kinds, wrap};
use crate::errors::{Result, misuse};
use crate::manager::{Manager, var_of, vars_of};

type Made = PyResult<Py<PyAny>>;

/// A binary decision diagram: a Boolean function.
#[pyclass(module = "pleach", frozen, extends = Diagram)]
pub(crate) struct Bdd;

/// A zero-suppressed decision diagram: a family of sets.
#[pyclass(module = "pleach", frozen, extends = Diagram)]
pub(crate) struct Zdd;

/// A multi-valued decision diagram, over variables of any size.
#[pyclass(module = "pleach", frozen, extends = Diagram)]
pub(crate) struct Mdd;

fn bdd(root: &AnyDiagram) -> Result<&pleach::Bdd> {
    if let AnyDiagram::Bdd(own) = root { Ok(own) } else { Err(mixed_kinds()) }
}

fn zdd(root: &AnyDiagram) -> Result<&pleach::Zdd> {
    if let AnyDiagram::Zdd(own) = root { Ok(own) } else { Err(mixed_kinds()) }
}

#[pymethods]
impl Bdd {
    /// `then` where this is true, and `otherwise` elsewhere.
    fn ite(this: &Bound<'_, Self>, then: &Diagram, otherwise: &Diagram) -> Made {
        this.as_super().get().derive(this.py(), &|root| {
            Ok(bdd(root)?.ite(bdd(&then.root)?, bdd(&otherwise.root)?)?.into())
        })
    }

    /// `(self & other).exists(variables)`, without building the conjunction.
    fn and_exists(this: &Bound<'_, Self>, other: &Diagram, variables: &Bound<'_, PyAny>) -> Made {
        let vars = vars_of(this.as_super().get().dd(), variables)?;
        this.as_super()
            .get()
            .derive(this.py(), &|root| Ok(bdd(root)?.and_exists(bdd(&other.root)?, &vars)?.into()))
    }

    /// The function with `other` in place of a variable.
    fn compose(this: &Bound<'_, Self>, variable: &Bound<'_, PyAny>, other: &Diagram) -> Made {
        let var = var_of(this.as_super().get().dd(), variable)?;
        this.as_super()
            .get()
            .derive(this.py(), &|root| Ok(bdd(root)?.compose(var, bdd(&other.root)?)?.into()))
    }

    /// The least solutions of a monotone function, as a ZDD.
    fn minimal_solutions(this: &Bound<'_, Self>) -> Made {
        this.as_super().get().derive(this.py(), &|root| Ok(bdd(root)?.minimal_solutions()?.into()))
    }
}

fn of_one(
    this: &Bound<'_, Zdd>,
    op: impl Fn(&pleach::Zdd) -> pleach::Result<pleach::Zdd> + Sync,
) -> Made {
    this.as_super().get().derive(this.py(), &|root| Ok(op(zdd(root)?)?.into()))
}

fn of_two(
    this: &Bound<'_, Zdd>,
    other: &Diagram,
    op: fn(&pleach::Zdd, &pleach::Zdd) -> pleach::Result<pleach::Zdd>,
) -> Made {
    let other = zdd(&other.root)?;
    of_one(this, |own| op(own, other))
}

#[pymethods]
impl Zdd {
    /// The family of these sets of variables.
    #[staticmethod]
    fn from_sets(manager: &Bound<'_, Manager>, sets: &Bound<'_, PyAny>) -> Made {
        let dd = &manager.get().own;
        let sets = sets.try_iter()?.map(|set| vars_of(dd, &set?)).collect::<PyResult<Vec<_>>>()?;
        wrap(manager, long(manager.py(), None, || Ok(pleach::Zdd::from_sets(dd, sets)?))?)
    }

    /// The sets of `least` to `most` members.
    fn with_sizes(this: &Bound<'_, Self>, least: usize, most: usize) -> Made {
        of_one(this, |own| own.with_sizes(least..=most))
    }

    /// The sets of these variables that meet every set of this family.
    fn hitting_sets(this: &Bound<'_, Self>, variables: &Bound<'_, PyAny>) -> Made {
        let vars = vars_of(this.as_super().get().dd(), variables)?;
        of_one(this, |own| own.hitting_sets(&vars))
    }

    /// The sets that contain no other.
    fn minimal(this: &Bound<'_, Self>) -> Made {
        of_one(this, pleach::Zdd::minimal)
    }

    /// The sets that no other contains.
    fn maximal(this: &Bound<'_, Self>) -> Made {
        of_one(this, pleach::Zdd::maximal)
    }

    /// The least sets that meet every set of this family.
    fn minimal_hitting_sets(this: &Bound<'_, Self>) -> Made {
        of_one(this, pleach::Zdd::minimal_hitting_sets)
    }

    /// Every union of a set of this family with one of `other`.
    fn join(this: &Bound<'_, Self>, other: &Diagram) -> Made {
        of_two(this, other, pleach::Zdd::join)
    }

    /// Every intersection of a set of this family with one of `other`.
    fn meet(this: &Bound<'_, Self>, other: &Diagram) -> Made {
        of_two(this, other, pleach::Zdd::meet)
    }

    /// The sets that are apart from each set of `other`, and with each make one of this family.
    fn quotient(this: &Bound<'_, Self>, other: &Diagram) -> Made {
        of_two(this, other, pleach::Zdd::quotient)
    }

    /// The sets that the join of `other` and the quotient lacks.
    fn remainder(this: &Bound<'_, Self>, other: &Diagram) -> Made {
        of_two(this, other, pleach::Zdd::remainder)
    }

    /// The sets that are within some set of `other`.
    fn subsets_of(this: &Bound<'_, Self>, other: &Diagram) -> Made {
        of_two(this, other, pleach::Zdd::subsets_of)
    }

    /// The sets that contain some set of `other`.
    fn supersets_of(this: &Bound<'_, Self>, other: &Diagram) -> Made {
        of_two(this, other, pleach::Zdd::supersets_of)
    }

    /// The sets that are within no set of `other`.
    fn non_subsets_of(this: &Bound<'_, Self>, other: &Diagram) -> Made {
        of_two(this, other, pleach::Zdd::non_subsets_of)
    }

    /// The sets that contain no set of `other`.
    fn non_supersets_of(this: &Bound<'_, Self>, other: &Diagram) -> Made {
        of_two(this, other, pleach::Zdd::non_supersets_of)
    }
}

#[pymethods]
impl Mdd {
    /// The diagram in which a variable has one of the values `least` to `most`.
    #[staticmethod]
    fn between(
        manager: &Bound<'_, Manager>,
        variable: &Bound<'_, PyAny>,
        least: u32,
        most: u32,
    ) -> Made {
        let dd = &manager.get().own;
        let var = var_of(dd, variable)?;
        if most >= var.size() {
            return Err(misuse(format!(
                "the variable has {} values, so none is {most}",
                var.size()
            )));
        }
        wrap(manager, quick(manager.py(), || Ok(pleach::Mdd::range(dd, var, least..most + 1)?))?)
    }
}
